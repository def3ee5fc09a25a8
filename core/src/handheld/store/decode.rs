//! Words as changes. Every value read is checked before it replaces anything.

use super::Saved;
use super::codes::{
    Codes, DEALS, ENDINGS, GRADES, LESSONS, NO_LESSON, NO_START, POINTERS, SLOTS, Slot, THEMES,
    size, split, switches, tag,
};
use super::encode::Body;
use crate::activity::game::{Game, LARGEST_NUMBER, MINE_WORDS, MineMap, Origin, Progress, Setup};
use crate::activity::history::{Ending, PastGame};
use crate::activity::settings::Settings;
use crate::activity::stats::Tally;
use crate::handheld::calibration::{Calibration, Reading};
use crate::logic::bits::BitSet;
use crate::logic::rules::Size;
use crate::logic::teach::Lesson;

/// How much of an entry made sense, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::handheld) enum Understood {
    All,
    /// Some change was impossible, and was left out.
    Partly,
    /// It has a tag or a code that a later release must have added.
    NotYet,
}

type Checked<T> = Result<T, Understood>;

fn possible<T>(value: Option<T>) -> Checked<T> {
    value.ok_or(Understood::Partly)
}

fn known<T: Copy + PartialEq>(codes: Codes<T>, code: u8) -> Checked<T> {
    codes.value(code).ok_or(Understood::NotYet)
}

/// The first `N` words, and the rest.
fn take<const N: usize>(words: &[u32]) -> Checked<([u32; N], &[u32])> {
    possible(words.split_first_chunk().map(|(first, rest)| (*first, rest)))
}

/// Applies the changes of one entry, of either version.
#[inline(never)] // Its buffers are on the stack only while loading.
pub(in crate::handheld) fn entry(
    words: &mut dyn Iterator<Item = u32>,
    saved: &mut Saved,
) -> Understood {
    let mut understood = Understood::All;
    while let Some(head) = words.next() {
        let mut body = Body::new();
        let tag = match head as u8 {
            ..tag::FIRST => version_1_body(head, words, &mut body),
            tag => read(words, usize::from(split(head).1), &mut body).map(|()| tag),
        };
        // Without its length, nothing after a change can be found.
        let Some(tag) = tag else { return understood.max(Understood::Partly) };
        if let Err(trouble) = apply(tag, &body, saved) {
            understood = understood.max(trouble);
        }
    }
    understood
}

/// Adds `count` words to a body. Any that do not fit are a later release's, and are passed over.
fn read(words: &mut dyn Iterator<Item = u32>, count: usize, body: &mut Body) -> Option<()> {
    for _ in 0..count {
        body.push(words.next()?).ok();
    }
    Some(())
}

/// Version 1 had the small fields in the head, beside the tag, and no length. Returns the tag of
/// the same change today.
fn version_1_body(head: u32, words: &mut dyn Iterator<Item = u32>, body: &mut Body) -> Option<u8> {
    let [old_tag, _, count, bits] = head.to_le_bytes();
    let tag = old_tag + tag::FIRST;
    body.push(head & !0xFF).ok()?;
    match tag {
        tag::SETTINGS => {
            let [_, _, calibrated] = switches(bits);
            read(words, if calibrated { 5 } else { 2 }, body)?;
        }
        tag::TALLY => read(words, 9, body)?,
        tag::SETUP => {
            read(words, 5, body)?;
            let [dealt] = switches(bits);
            if dealt {
                read(words, size(body[2])?.shape().area().div_ceil(32), body)?;
            }
        }
        tag::MOVES => read(words, 3 + usize::from(count), body)?,
        tag::CLEAR_STATS | tag::FINISH => {}
        _ => return None,
    }
    Some(tag)
}

fn apply(tag: u8, body: &[u32], saved: &mut Saved) -> Checked<()> {
    match tag {
        tag::SETTINGS => (saved.profile.kept.settings, saved.calibration) = settings(body)?,
        tag::MASTERY => {
            for word in body {
                let [lesson, run, ..] = word.to_le_bytes();
                saved.profile.kept.mastery.set_run(known(LESSONS, lesson)?, run);
            }
        }
        tag::CLEAR_STATS => saved.profile.kept.stats.reset(),
        tag::TALLY => possible(saved.profile.kept.stats.put(tally(body)?).then_some(()))?,
        tag::CLEAR_HISTORY => saved.profile.kept.history.clear(),
        tag::PAST_GAME => past_game(body, saved)?,
        tag::VERDICT => {
            let (ending, lesson) = verdict(*possible(body.first())?)?;
            saved.profile.kept.history.give_verdict(ending, lesson);
        }
        tag::SETUP => setup(body, saved)?,
        tag::MOVES => moves(body, saved)?,
        tag::FINISH => {
            let game = possible(
                saved.profile.kept.in_hand.as_ref().filter(|game| game.state().is_over()),
            )?;
            saved.profile.kept.last.keep(&game.record);
        }
        tag::MARKS => saved.lineage.marks = take(body)?.0,
        tag::SAVE_COUNT => saved.lineage.saves = *possible(body.first())?,
        _ if tag >= tag::FIRST_OPTIONAL => {}
        _ => return Err(Understood::NotYet),
    }
    Ok(())
}

fn settings(body: &[u32]) -> Checked<(Settings, Option<Calibration>)> {
    let ([fields, hold_ms, custom], rest) = take(body)?;
    let [pointer, deal, theme, bits] = fields.to_le_bytes();
    let [show_mines, sound, calibrated, zoom, zoom_was_mentioned, number_flags_mines] =
        switches(bits);
    let mut calibration = None;
    if calibrated {
        let readings = take(rest)?.0.map(split).map(|(x, y)| Reading { x, y });
        calibration = Some(possible(Calibration::new(readings))?);
    }
    let settings = Settings {
        deal: possible(known(DEALS, deal)?)?,
        grade: known(GRADES, rest.get(3).map_or(0, |&word| word as u8))?,
        show_mines,
        hold_ms: possible(hold_ms.try_into().ok())?,
        sound,
        theme: known(THEMES, theme)?,
        custom: possible(size(custom))?,
        zoom,
        zoom_was_mentioned,
        number_flags_mines,
        pointer: known(POINTERS, pointer)?,
    };
    Ok((settings, calibration))
}

fn tally(body: &[u32]) -> Checked<Tally> {
    let ([fields, size_word, wins, losses, streak, best_streak, speed], rest) = take(body)?;
    let [grade, deal, ..] = fields.to_le_bytes();
    let (times, _) = take(rest)?;
    let size = if size_word == 0 { None } else { Some(possible(size(size_word))?) };
    let empty = Tally::new(size, known(DEALS, deal)?);
    Ok(Tally {
        grade: known(GRADES, grade)?,
        wins,
        losses,
        streak,
        best_streak,
        speed,
        times,
        ..empty
    })
}

fn verdict(fields: u32) -> Checked<(Ending, Option<Lesson>)> {
    let [.., ending, lesson] = fields.to_le_bytes();
    let lesson = if lesson == NO_LESSON { None } else { Some(known(LESSONS, lesson)?) };
    Ok((known(ENDINGS, ending)?, lesson))
}

fn past_game(body: &[u32], saved: &mut Saved) -> Checked<()> {
    let ([fields, size_word, start_and_bits, time_ms, clicks, measures], rest) = take(body)?;
    let [grade, deal, ..] = fields.to_le_bytes();
    let (grade, deal, (ending, lesson)) =
        (known(GRADES, grade)?, known(DEALS, deal)?, verdict(fields)?);
    let size = possible(size(size_word))?;
    let mines = mine_map(size, rest)?;
    let ((start, bits), (bbbv, solved_bbbv)) = (split(start_and_bits), split(measures));
    let [assisted, awaits_verdict] = switches(bits as u8);
    let (start, area) = ((start != NO_START).then_some(start), size.shape().area() as u16);
    let is_unsafe = |start: u16| start >= area || mines.contains(start.into());
    if solved_bbbv > bbbv || bbbv > area || start.is_some_and(is_unsafe) {
        return Err(Understood::Partly);
    }
    saved.profile.kept.history.push(PastGame {
        size,
        deal,
        grade,
        ending,
        lesson,
        assisted,
        time_ms,
        clicks,
        bbbv,
        solved_bbbv,
        awaits_verdict,
        start,
        mines,
    });
    Ok(())
}

/// A bit for each cell, with as many set as the size has mines.
#[inline(never)]
fn mine_map(size: Size, words: &[u32]) -> Checked<BitSet<MINE_WORDS>> {
    let (mut map, mut mines) = (BitSet::default(), 0);
    let area = size.shape().area();
    for (index, &word) in possible(words.get(..area.div_ceil(32)))?.iter().enumerate() {
        let beyond_the_board = (32 * (index + 1)).saturating_sub(area);
        map.0[index] = word & u32::MAX >> beyond_the_board;
        mines += map.0[index].count_ones();
    }
    possible((mines == size.mines()).then_some(map))
}

fn setup(body: &[u32], saved: &mut Saved) -> Checked<()> {
    let ([fields, revision, size_word, start_and_prelude, seed_low, seed_high], rest) = take(body)?;
    let [grade, slot, deal, bits] = fields.to_le_bytes();
    let [dealt, numbered, practice] = switches(bits);
    let size = possible(size(size_word))?;
    let mines =
        if dealt { MineMap::from_words(size.shape(), &mine_map(size, rest)?.0) } else { None };
    let origin = match known(DEALS, deal)? {
        Some(deal) if numbered => Origin::Numbered(deal),
        Some(deal) => Origin::Dealt(deal),
        None => possible(dealt.then_some(Origin::Loaded))?,
    };
    let (start, prelude) = split(start_and_prelude);
    let start = (start != NO_START).then(|| size.shape().cell(usize::from(start)));
    let seed = u64::from(seed_low) | u64::from(seed_high) << 32;
    let setup = Setup {
        size,
        origin,
        grade: known(GRADES, grade)?,
        seed,
        mines,
        start,
        prelude: prelude.into(),
        practice,
    };

    let is_a_number = !numbered || seed <= LARGEST_NUMBER.into();
    if !is_a_number || start.is_some_and(|start| !size.shape().contains(start)) {
        return Err(Understood::Partly);
    }
    match known(SLOTS, slot)? {
        Slot::InHand => {
            _ = possible(Game::begin(&mut saved.profile.kept.in_hand, revision as u16, setup).ok())?
        }
        Slot::Last => _ = saved.profile.kept.last.begin(revision as u16, setup),
    }
    Ok(())
}

fn moves(body: &[u32], saved: &mut Saved) -> Checked<()> {
    let ([fields, place, elapsed_ms, clicks], rest) = take(body)?;
    let [_, slot, count, bits] = fields.to_le_bytes();
    let added = possible(rest.get(..usize::from(count)))?;
    let (record, board) = match known(SLOTS, slot)? {
        Slot::InHand => {
            let game = possible(saved.profile.kept.in_hand.as_mut())?;
            (&mut game.record, Some(&mut game.board))
        }
        Slot::Last => (possible(saved.profile.kept.last.record.as_mut())?, None),
    };
    // After a lost entry, later moves belong to another game or leave a gap.
    let known_words = record.log.words().len();
    if split(place) != (record.revision, known_words as u16) {
        return Err(Understood::Partly);
    }
    let known_moves = record.moves().count();
    possible(record.log.extend(added).ok())?;
    if !record.moves().skip(known_moves).all(|(_, action)| record.allows(action)) {
        record.log.truncate(known_words);
        return Err(Understood::Partly);
    }
    if let Some(board) = board {
        for (_, action) in record.moves().skip(known_moves) {
            board.apply(action);
        }
    }
    let [started, assisted, flag_mode] = switches(bits);
    record.progress = Progress { elapsed_ms, clicks, started, assisted, flag_mode };
    Ok(())
}
