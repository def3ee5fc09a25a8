//! Entries for what was played elsewhere. Each key is a hash of what the entry tells, so the same
//! game has the same key whenever, and from whichever file, it is imported.

use mines_core::Heap;
use mines_core::activity::game::{Origin, Progress, Setup};
use mines_core::activity::mastery::Mastery;
use mines_core::deal::Deal;
use mines_core::solver::Solver;
use mines_core::store::{Ending, Saved};
use mines_core::teach::Lesson;
use sha1::{Digest, Sha1};

use super::played::{self, Played};
use super::{Entry, Figures, Game, Kind, Replayed, Source};
use crate::text::printable;
use crate::trail::Packed;
use crate::{Document, OFF_BOARD};

/// The entry for a replay whose player's name has been decoded. `None` for a board alone.
pub fn entry_of_replay(
    document: &Document,
    file: &str,
    date: &str,
    solver: &mut Solver<Heap>,
) -> Option<Entry> {
    let replay = document.replay.as_ref()?;
    let mut setup = Setup::loaded(&document.layout, document.start)?;
    if let Some(crate::Origin::Dealt(deal)) = replay.conditions.origin {
        setup.origin = Origin::Dealt(deal);
        setup.grade = replay.conditions.grade.filter(|_| deal == Deal::NoGuess);
    }
    setup.practice = replay.seen_before;
    let on_board = replay.clicks.iter().filter(|(_, action)| action.cell() != OFF_BOARD);
    let progress = Progress {
        elapsed_ms: replay.end_ms.try_into().ok()?,
        clicks: on_board.count() as u32,
        started: true,
        assisted: replay.conditions.assisted == Some(true),
        flag_mode: false,
    };
    let played = Played { setup, progress, moves: replay.clicks.clone() };
    let mut figures = Game::of_record(&played.record()?, solver)?.figures;
    figures.clicks = replay.clicks.len() as u32;
    if replay.mismatch.is_some() && figures.ending != Ending::Won {
        (figures.ending, figures.lesson) = (Ending::NotJudged, None);
    }
    let replayed = Replayed {
        player: replay.player.text(),
        file: printable(file),
        mismatch: replay.mismatch,
        states_deal: replay.conditions.origin.is_some(),
        states_help: replay.conditions.assisted.is_some(),
    };
    let key = key_of(&format!("replay {} {}", figures.id, played::write_moves(&played.moves)));
    let source = Source::Replay(replayed);
    let pointer = Packed::of(&replay.trail).text().map(String::from);
    let game = Game {
        figures,
        source,
        for_records: false,
        played: Some(played),
        pointer,
        hints: Vec::new(),
    };
    Some(Entry::of_game(key, date, game))
}

/// A handheld's history, oldest first, and then its lessons. It has no calendar, so `next_date`
/// gives each entry a date, later than the one before.
pub fn entries_of_handheld(saved: &Saved, mut next_date: impl FnMut() -> String) -> Vec<Entry> {
    let mut entries = Vec::new();
    for figures in saved.history().iter().map(Figures::from) {
        let Figures { id, time_ms, clicks, .. } = &figures;
        // Without the cause, which a later copy of the saves may have judged.
        let key = key_of(&format!("handheld {id} {} {time_ms} {clicks}", figures.outcome()));
        let for_records = was_for_records(&figures, saved);
        let game = Game {
            figures,
            source: Source::Handheld,
            for_records,
            played: None,
            pointer: None,
            hints: Vec::new(),
        };
        entries.push(Entry::of_game(key, &next_date(), game));
    }
    let mastery = saved.mastery();
    if *mastery != Mastery::default() {
        let begun = Lesson::ALL.iter().filter(|&&lesson| mastery.run(lesson) > 0);
        let runs: String = begun.map(|&it| format!(" {it} {}", mastery.run(it))).collect();
        let key = key_of(&format!("lessons{runs}"));
        entries.push(Entry::new("lessons", key, &next_date(), Kind::Lessons(*mastery)));
    }
    entries
}

/// The history does not say whether a game was numbered. One that would have set a record, and
/// did not, must have been.
fn was_for_records(game: &Figures, saved: &Saved) -> bool {
    let mut rows = saved.tallies().iter().chain(saved.graded_tallies());
    let Some(row) = rows.find(|row| game.category.holds(row)) else { return false };
    let fits_the_times = row.best_times_ms().any(|time| time == game.time_ms)
        || row.best_times_ms().nth(2).is_some_and(|third| third < game.time_ms);
    !game.assisted && fits_the_times && game.speed() <= row.best_speed()
}

fn key_of(content: &str) -> String {
    Sha1::digest(content).iter().take(10).map(|byte| format!("{byte:02x}")).collect()
}
