//! Changes as words. Each is a head with its tag and length, a word of small fields, and the rest.

use super::Saved;
use super::bank::ENTRY_OVERHEAD;
use super::changes::{Change, MOVES_AT_ONCE};
use super::codes::{
    DEALS, ENDINGS, GRADES, LESSONS, NO_LESSON, NO_START, POINTERS, SLOTS, Slot, THEMES, bits,
    halves, size_word, tag,
};
use crate::activity::game::{MINE_WORDS, Origin, Record};
use crate::activity::history::{self, PastGame};
use crate::activity::stats::{self, Tally};
use crate::handheld::sd::lineage::Marks;
use crate::logic::memory::LOG_CAPACITY;
use crate::logic::teach::Lesson;

/// The words of a change after its head.
pub(in crate::handheld) type Body = heapless::Vec<u32, { 4 + MOVES_AT_ONCE }>;

/// The words that the largest state takes, with each change in an entry of its own.
pub(in crate::handheld) const LARGEST_STATE: u32 = {
    const fn entries(count: usize, words_each: usize) -> u32 {
        count as u32 * (ENTRY_OVERHEAD + 1 + words_each as u32)
    }
    let settings = entries(1, 7) + entries(1, Lesson::ALL.len());
    let statistics = entries(1, 0) + entries(stats::ROWS, 10);
    let setup = entries(1, 6 + MINE_WORDS);
    let moves = entries(LOG_CAPACITY.div_ceil(MOVES_AT_ONCE), 4 + MOVES_AT_ONCE);
    let history = entries(1, 0) + entries(history::CAPACITY, 6 + MINE_WORDS);
    let lineage = entries(1, size_of::<Marks>() / 4) + entries(1, 1);
    lineage + settings + statistics + history + 2 * (setup + moves)
};

pub(in crate::handheld) fn change(change: &Change, saved: &Saved, put: &mut dyn FnMut(u32)) {
    let mut body = Body::new();
    let mut add = |words: &[u32]| {
        let fits = body.extend_from_slice(words).is_ok();
        debug_assert!(fits, "a change is longer than a body");
    };
    let tag = match change {
        Change::Marks => {
            add(&saved.lineage.marks);
            tag::MARKS
        }
        Change::SaveCount => {
            add(&[saved.lineage.saves]);
            tag::SAVE_COUNT
        }
        Change::Settings => settings(saved, &mut add),
        Change::Mastery => {
            for &lesson in Lesson::ALL {
                add(&[fields([LESSONS.code(lesson), saved.kept().mastery.run(lesson), 0, 0])]);
            }
            tag::MASTERY
        }
        Change::ClearStats => tag::CLEAR_STATS,
        Change::Tally(index) => tally(&saved.kept().stats.rows[*index], &mut add),
        Change::ClearHistory => tag::CLEAR_HISTORY,
        Change::PastGame(index) => past_game(&saved.kept().history.games()[*index], &mut add),
        Change::Verdict(index) => {
            add(&[past_game_fields(&saved.kept().history.games()[*index])]);
            tag::VERDICT
        }
        Change::Setup(slot) => {
            let Some(record) = saved.record(*slot) else { return };
            setup(*slot, record, &mut add)
        }
        Change::Moves(slot, range) => {
            let Some(Record { revision, progress, log, .. }) = saved.record(*slot) else { return };
            let switches = bits([progress.started, progress.assisted, progress.flag_mode]);
            add(&[fields([0, SLOTS.code(*slot), range.len() as u8, switches])]);
            add(&[halves(*revision, range.start as u16), progress.elapsed_ms, progress.clicks]);
            add(&log.words()[range.clone()]);
            tag::MOVES
        }
        Change::Finish => tag::FINISH,
    };
    put(halves(tag.into(), body.len() as u16));
    body.iter().for_each(|&word| put(word));
}

fn fields(bytes: [u8; 4]) -> u32 {
    u32::from_le_bytes(bytes)
}

fn settings(saved: &Saved, add: &mut dyn FnMut(&[u32])) -> u8 {
    let settings = &saved.kept().settings;
    let switches = bits([
        settings.show_mines,
        settings.sound,
        saved.calibration.is_some(),
        settings.zoom,
        settings.zoom_was_mentioned,
        settings.number_flags_mines,
    ]);
    let (pointer, deal) = (POINTERS.code(settings.pointer), DEALS.code(Some(settings.deal)));
    add(&[fields([pointer, deal, THEMES.code(settings.theme), switches])]);
    add(&[settings.hold_ms.into(), size_word(settings.custom)]);
    let readings = saved.calibration.map(|calibration| calibration.readings());
    add(&readings.unwrap_or_default().map(|reading| halves(reading.x, reading.y)));
    add(&[GRADES.code(settings.grade).into()]);
    tag::SETTINGS
}

fn tally(row: &Tally, add: &mut dyn FnMut(&[u32])) -> u8 {
    add(&[
        fields([GRADES.code(row.grade), DEALS.code(row.deal), 0, 0]),
        row.size.map_or(0, size_word),
    ]);
    add(&[row.wins, row.losses, row.streak, row.best_streak, row.speed]);
    add(&row.times);
    tag::TALLY
}

fn past_game_fields(game: &PastGame) -> u32 {
    let lesson = game.lesson.map_or(NO_LESSON, |lesson| LESSONS.code(lesson));
    fields([GRADES.code(game.grade), DEALS.code(game.deal), ENDINGS.code(game.ending), lesson])
}

fn past_game(game: &PastGame, add: &mut dyn FnMut(&[u32])) -> u8 {
    let switches = bits([game.assisted, game.awaits_verdict]);
    add(&[
        past_game_fields(game),
        size_word(game.size),
        halves(game.start.unwrap_or(NO_START), switches.into()),
        game.time_ms,
        game.clicks,
        halves(game.bbbv, game.solved_bbbv),
    ]);
    add(&game.mines.0[..game.size.shape().area().div_ceil(32)]);
    tag::PAST_GAME
}

fn setup(slot: Slot, Record { revision, setup, .. }: &Record, add: &mut dyn FnMut(&[u32])) -> u8 {
    let shape = setup.size.shape();
    let numbered = matches!(setup.origin, Origin::Numbered(_));
    let switches = bits([setup.mines.is_some(), numbered, setup.practice]);
    let start = setup.start.map_or(NO_START, |start| shape.index(start) as u16);
    add(&[fields([
        GRADES.code(setup.grade),
        SLOTS.code(slot),
        DEALS.code(setup.origin.deal()),
        switches,
    ])]);
    add(&[u32::from(*revision), size_word(setup.size), halves(start, setup.prelude as u16)]);
    add(&[setup.seed as u32, (setup.seed >> 32) as u32]);
    if let Some(mines) = &setup.mines {
        add(mines.words());
    }
    tag::SETUP
}
