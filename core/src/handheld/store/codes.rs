//! The numbers that stand for things in the saves. None may ever change its meaning.

use crate::activity::game::fits;
use crate::activity::history::Ending;
use crate::activity::settings::{Pointer, ThemeName};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::Fixed;
use crate::logic::rules::Size;
use crate::logic::teach::Lesson;

/// What a change is about.
pub(super) mod tag {
    pub const SETTINGS: u8 = 0x11;
    pub const CLEAR_STATS: u8 = 0x12;
    pub const TALLY: u8 = 0x13;
    pub const SETUP: u8 = 0x14;
    pub const MOVES: u8 = 0x15;
    pub const FINISH: u8 = 0x16;
    pub const MASTERY: u8 = 0x17;
    pub const CLEAR_HISTORY: u8 = 0x18;
    pub const PAST_GAME: u8 = 0x19;
    pub const VERDICT: u8 = 0x1A;
    pub const MARKS: u8 = 0xB1;
    pub const SAVE_COUNT: u8 = 0xB2;
    /// Tags below this are version 1's, which are each this much lower and carry no length.
    pub const FIRST: u8 = 0x10;
    /// A release that does not know a tag from here on skips its change. One below, it stops at.
    pub const FIRST_OPTIONAL: u8 = 0x80;
}

pub(super) const NO_START: u16 = u16::MAX;
pub(super) const NO_LESSON: u8 = u8::MAX;

/// Values with their codes.
pub(super) struct Codes<T: 'static>(&'static [(u8, T)]);

impl<T: Copy + PartialEq> Codes<T> {
    pub fn code(&self, value: T) -> u8 {
        let entry = self.0.iter().find(|(_, listed)| *listed == value);
        debug_assert!(entry.is_some(), "a value has no code");
        entry.map_or(u8::MAX, |(code, _)| *code)
    }

    /// `None` for a code of a later release.
    pub fn value(&self, code: u8) -> Option<T> {
        self.0.iter().find(|(listed, _)| *listed == code).map(|(_, value)| *value)
    }
}

/// `None` is a loaded board.
pub(super) const DEALS: Codes<Option<Deal>> = Codes(&[
    (0, Some(Deal::NoGuess)),
    (1, Some(Deal::SafeStart)),
    (2, Some(Deal::Classic)),
    (3, None),
]);

pub(super) const GRADES: Codes<Option<Grade>> = Codes(&[
    (0, None),
    (1, Some(Grade::Singles)),
    (2, Some(Grade::Pairs)),
    (3, Some(Grade::Chains)),
    (4, Some(Grade::Counting)),
]);

pub(super) const LESSONS: Codes<Lesson> = Codes(&[
    (0, Lesson::AllMines),
    (1, Lesson::AllSafe),
    (2, Lesson::OneOne),
    (3, Lesson::OneTwo),
    (4, Lesson::Reduction),
    (5, Lesson::OneTwoOne),
    (6, Lesson::Holes),
    (7, Lesson::Triangles),
    (8, Lesson::Counting),
    (9, Lesson::ThreeNumbers),
    (10, Lesson::Chains),
    (11, Lesson::Guessing),
]);

pub(super) const ENDINGS: Codes<Ending> = Codes(&[
    (0, Ending::Won),
    (1, Ending::Mine),
    (2, Ending::WrongFlag),
    (3, Ending::NeedlessGuess),
    (4, Ending::ForcedGuess),
    (5, Ending::UnavoidableGuess),
    (6, Ending::Forfeited),
    (7, Ending::NotJudged),
]);

pub(super) const THEMES: Codes<ThemeName> =
    Codes(&[(0, ThemeName::Light), (1, ThemeName::Dark), (2, ThemeName::ColourSafe)]);

pub(super) const POINTERS: Codes<Pointer> = Codes(&[(0, Pointer::Stylus), (1, Pointer::Mouse)]);

/// Which of the two saved games a change is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::handheld) enum Slot {
    InHand,
    Last,
}

pub(super) const SLOTS: Codes<Slot> = Codes(&[(0, Slot::InHand), (1, Slot::Last)]);

pub(in crate::handheld) fn halves(low: u16, high: u16) -> u32 {
    u32::from(low) | u32::from(high) << 16
}

pub(in crate::handheld) fn split(word: u32) -> (u16, u16) {
    (word as u16, (word >> 16) as u16)
}

/// The first switch is the lowest bit.
pub(super) fn bits<const N: usize>(switches: [bool; N]) -> u8 {
    switches.iter().rev().fold(0, |bits, &on| bits << 1 | u8::from(on))
}

pub(super) fn switches<const N: usize>(bits: u8) -> [bool; N] {
    core::array::from_fn(|index| bits >> index & 1 == 1)
}

pub(super) fn size_word(size: Size) -> u32 {
    size.shape().width() | size.shape().height() << 8 | size.mines() << 16
}

pub(super) fn size(word: u32) -> Option<Size> {
    let size = Size::new(word & 0xFF, word >> 8 & 0xFF, word >> 16).ok()?;
    fits::<Fixed>(size.shape()).then_some(size)
}
