//! Changes as words, and back. Every value read is checked before it replaces anything.

use super::Saved;
use super::changes::{Change, Slot};
use crate::calibration::{Calibration, Reading};
use crate::deal::Deal;
use crate::game::{Game, MineMap, Origin, Progress, Record, Setup, fits_the_screen};
use crate::rules::{Move, Size};
use crate::settings::{Settings, ThemeName};
use crate::stats::{BEST_TIMES, Tally};

const SETTINGS: u8 = 1;
const CLEAR_STATS: u8 = 2;
const TALLY: u8 = 3;
const SETUP: u8 = 4;
const MOVES: u8 = 5;
const FINISH: u8 = 6;

const SLOTS: [Slot; 2] = [Slot::Hand, Slot::Last];
const NO_START: u16 = u16::MAX;

fn bytes(bytes: [u8; 4]) -> u32 {
    u32::from_le_bytes(bytes)
}

fn halves(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

fn split(word: u32) -> (u16, u16) {
    (word as u16, (word >> 16) as u16)
}

fn bits<const N: usize>(flags: [bool; N]) -> u8 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u8::from(flag))
}

fn flags<const N: usize>(bits: u8) -> [bool; N] {
    core::array::from_fn(|index| bits >> index & 1 == 1)
}

/// The place of a value in a list, whose order is thereby part of the format.
fn code<T: PartialEq>(list: &[T], value: T) -> u8 {
    list.iter().position(|item| *item == value).unwrap_or(list.len()) as u8
}

fn deal_code(deal: Option<Deal>) -> u8 {
    deal.map_or(Deal::ALL.len() as u8, |deal| code(&Deal::ALL, deal))
}

fn deal(code: u8) -> Option<Deal> {
    Deal::ALL.get(usize::from(code)).copied()
}

fn size_word(size: Size) -> u32 {
    size.shape().width() | size.shape().height() << 8 | size.mines() << 16
}

fn size(word: u32) -> Option<Size> {
    Size::new(word & 0xFF, word >> 8 & 0xFF, word >> 16)
        .ok()
        .filter(|size| fits_the_screen(size.shape()))
}

pub(super) fn encode(change: &Change, saved: &Saved, put: &mut dyn FnMut(u32)) {
    let mut put_all = |words: &[u32]| words.iter().for_each(|&word| put(word));
    match change {
        Change::Settings => {
            let Settings { deal, show_mines, hold_ms, sound, theme, custom, calibration } =
                saved.settings;
            let switches = bits([show_mines, sound, calibration.is_some()]);
            let head =
                bytes([SETTINGS, deal_code(Some(deal)), code(&ThemeName::ALL, theme), switches]);
            put_all(&[head, u32::from(hold_ms), size_word(custom)]);
            if let Some(calibration) = calibration {
                put_all(&calibration.readings().map(|reading| halves(reading.x, reading.y)));
            }
        }
        Change::ClearStats => put_all(&[u32::from(CLEAR_STATS)]),
        Change::Tally(index) => {
            let row = &saved.stats.rows[*index];
            put_all(&[bytes([TALLY, deal_code(row.deal), 0, 0]), row.size.map_or(0, size_word)]);
            put_all(&[row.wins, row.losses, row.streak, row.best_streak, row.speed]);
            put_all(&row.times);
        }
        Change::Setup(slot) => {
            let Some(Record { revision, setup, .. }) = slot.of(saved) else { return };
            let shape = setup.size.shape();
            let numbered = matches!(setup.origin, Origin::Numbered(_));
            let switches = bits([setup.mines.is_some(), numbered, setup.practice]);
            let start = setup.start.map_or(NO_START, |start| shape.index(start) as u16);
            put_all(&[bytes([
                SETUP,
                code(&SLOTS, *slot),
                deal_code(setup.origin.deal()),
                switches,
            ])]);
            put_all(&[u32::from(*revision), size_word(setup.size), halves(start, setup.prelude)]);
            put_all(&[setup.seed as u32, (setup.seed >> 32) as u32]);
            if let Some(MineMap(words)) = &setup.mines {
                put_all(&words[..shape.area().div_ceil(32)]);
            }
        }
        Change::Moves(slot, range) => {
            let Some(Record { revision, progress, log, .. }) = slot.of(saved) else { return };
            let switches = bits([progress.started, progress.assisted, progress.flag_mode]);
            put_all(&[bytes([MOVES, code(&SLOTS, *slot), range.len() as u8, switches])]);
            put_all(&[halves(*revision, range.start as u16), progress.elapsed_ms, progress.clicks]);
            put_all(&log.words[range.clone()]);
        }
        Change::Finish => put_all(&[u32::from(FINISH)]),
    }
}

type Words<'a> = &'a mut dyn Iterator<Item = u32>;

/// Applies the changes of one entry. False if any of them made no sense and was left out.
#[inline(never)] // Its buffers are on the stack only while loading.
pub(super) fn apply(words: Words<'_>, saved: &mut Saved) -> bool {
    let mut sound = true;
    while let Some(head) = words.next() {
        let [tag, fields @ ..] = head.to_le_bytes();
        let applied = match tag {
            SETTINGS => settings(fields, words).map(|settings| saved.settings = settings),
            CLEAR_STATS => {
                saved.stats.reset();
                Some(())
            }
            TALLY => tally(fields, words).and_then(|tally| saved.stats.put(tally).then_some(())),
            SETUP => setup(fields, words, saved),
            MOVES => moves(fields, words, saved),
            FINISH => saved.keep_as_last(),
            _ => return false,
        };
        sound &= applied.is_some();
    }
    sound
}

fn take<const N: usize>(words: Words<'_>) -> Option<[u32; N]> {
    words.take(N).collect::<heapless::Vec<u32, N>>().into_array().ok()
}

fn settings([deal_code, theme, switches]: [u8; 3], words: Words<'_>) -> Option<Settings> {
    let [show_mines, sound, calibrated] = flags(switches);
    let [hold_ms, custom] = take(words)?;
    let calibration = match calibrated {
        true => Some(Calibration::new(take(words)?.map(split).map(|(x, y)| Reading { x, y }))?),
        false => None,
    };
    Some(Settings {
        deal: deal(deal_code)?,
        show_mines,
        hold_ms: hold_ms.try_into().ok()?,
        sound,
        theme: *ThemeName::ALL.get(usize::from(theme))?,
        custom: size(custom)?,
        calibration,
    })
}

fn tally([deal_code, ..]: [u8; 3], words: Words<'_>) -> Option<Tally> {
    let [size_word, wins, losses, streak, best_streak, speed] = take(words)?;
    let times = take::<BEST_TIMES>(words)?;
    let size = if size_word == 0 { None } else { Some(size(size_word)?) };
    Some(Tally {
        wins,
        losses,
        streak,
        best_streak,
        speed,
        times,
        ..Tally::new(size, deal(deal_code))
    })
}

fn setup([slot, deal_code, switches]: [u8; 3], words: Words<'_>, saved: &mut Saved) -> Option<()> {
    let [dealt, numbered, practice] = flags(switches);
    let [revision, size_word, start_and_prelude, seed_low, seed_high] = take(words)?;
    let (size, (start, prelude)) = (size(size_word)?, split(start_and_prelude));
    let mut map = MineMap::default();
    for word in map.0.iter_mut().take(if dealt { size.shape().area().div_ceil(32) } else { 0 }) {
        *word = words.next()?;
    }
    let origin = match (deal(deal_code), numbered) {
        (Some(deal), false) => Origin::Dealt(deal),
        (Some(deal), true) => Origin::Numbered(deal),
        (None, _) => dealt.then_some(Origin::Loaded)?,
    };
    let start = (start != NO_START).then(|| size.shape().cell(usize::from(start)));
    let seed = u64::from(seed_low) | u64::from(seed_high) << 32;
    let setup = Setup { size, origin, seed, mines: dealt.then_some(map), start, prelude, practice };

    let mines_agree = !dealt || setup.mines().count() == size.mines() as usize;
    if !mines_agree || start.is_some_and(|start| !size.shape().contains(start)) {
        return None;
    }
    match SLOTS.get(usize::from(slot))? {
        Slot::Hand => _ = Game::begin(&mut saved.hand, revision as u16, setup).ok()?,
        Slot::Last => saved.last = Some(Record::new(revision as u16, setup)),
    }
    Some(())
}

fn moves([slot, count, switches]: [u8; 3], words: Words<'_>, saved: &mut Saved) -> Option<()> {
    let [place, elapsed_ms, clicks] = take(words)?;
    let added: heapless::Vec<u32, 255> = words.take(usize::from(count)).collect();
    let (record, board) = match SLOTS.get(usize::from(slot))? {
        Slot::Hand => saved.hand.as_mut().map(|game| (&mut game.record, Some(&mut game.board)))?,
        Slot::Last => (saved.last.as_mut()?, None),
    };
    // After a lost entry, later moves belong to another game or leave a gap.
    let (known_words, known_moves) = (record.log.words.len(), record.moves().count());
    if split(place) != (record.revision, known_words as u16) || added.len() != usize::from(count) {
        return None;
    }
    record.log.words.extend_from_slice(&added).ok()?;
    let is_possible = |(_, action): (u32, Move)| {
        let dealt = record.setup.mines.is_some();
        record.size().shape().contains(action.cell()) && (dealt || matches!(action, Move::Flag(_)))
    };
    if !record.moves().skip(known_moves).all(is_possible) {
        record.log.words.truncate(known_words);
        return None;
    }
    if let Some(board) = board {
        for (_, action) in record.moves().skip(known_moves) {
            board.apply(action);
        }
    }
    let [started, assisted, flag_mode] = flags(switches);
    record.progress = Progress { elapsed_ms, clicks, started, assisted, flag_mode };
    Some(())
}
