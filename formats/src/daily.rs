//! A date as a board: the numbered game whose number is the date, so that it needs no server.

use std::fmt;

use mines_core::rules::Size;

use crate::log::size_name;

/// It fits a phone without zooming. Another size would change every day's board.
pub const SIZE: &str = "12x12n28";
const MONTHS: [(&str, u32); 12] = [
    ("January", 31),
    ("February", 28),
    ("March", 31),
    ("April", 30),
    ("May", 31),
    ("June", 30),
    ("July", 31),
    ("August", 31),
    ("September", 30),
    ("October", 31),
    ("November", 30),
    ("December", 31),
];

/// A date from the year 2000 on. It displays as `2 January 2027`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day(u32);

impl Day {
    /// From `2027-01-02`.
    pub fn read(text: &str) -> Option<Self> {
        let form = text.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
        Self::of_number(form.eq(*b"0000-00-00").then(|| text.replace('-', ""))?.parse().ok()?)
    }

    /// The day whose board a numbered game is, if any.
    pub fn of_game(size: Size, number: u32) -> Option<Self> {
        Self::of_number(number).filter(|_| size_name(size) == SIZE)
    }

    fn of_number(number: u32) -> Option<Self> {
        let [year, month, day] = Self(number).parts();
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let days = MONTHS.get(month.checked_sub(1)? as usize)?.1 + u32::from(month == 2 && is_leap);
        ((2000..10_000).contains(&year) && (1..=days).contains(&day)).then_some(Self(number))
    }

    fn parts(self) -> [u32; 3] {
        [self.0 / 10_000, self.0 / 100 % 100, self.0 % 100]
    }

    /// Its game number, such as 20270102.
    pub fn number(self) -> u32 {
        self.0
    }

    /// The link to its page.
    pub fn link(self) -> String {
        let [year, month, day] = self.parts();
        format!("#/train/daily/{year}-{month:02}-{day:02}")
    }
}

impl fmt::Display for Day {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [year, month, day] = self.parts();
        write!(f, "{day} {} {year}", MONTHS[month as usize - 1].0)
    }
}
