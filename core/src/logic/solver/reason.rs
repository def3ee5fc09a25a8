//! The words of a hint. Each sentence must fit three lines of the handheld's screen.

use core::cmp::Ordering;
use core::fmt;

use crate::logic::rules::Cell;

/// The numbers that a sentence lists before it only counts them.
const LISTED: usize = 5;

/// A chance in whole percent, where 0 and 100 are kept for certainty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[doc(hidden)]
pub struct Percent(pub u8);

impl Percent {
    pub fn of(chance: f64) -> Self {
        Self(match chance {
            0.0 => 0,
            1.0 => 100,
            _ => ((chance * 100.0 + 0.5) as u8).clamp(1, 99),
        })
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// A number as told apart from another: "2", or "left 1" when both are ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Named {
    number: u8,
    place: &'static str,
}

impl Named {
    pub fn beside((number, cell): (u8, Cell), (other_number, other): (u8, Cell)) -> Self {
        let place = match (cell.x.cmp(&other.x), cell.y.cmp(&other.y)) {
            _ if number != other_number => "",
            (_, Ordering::Less) => "upper ",
            (_, Ordering::Greater) => "lower ",
            (Ordering::Less, _) => "left ",
            _ => "right ",
        };
        Self { number, place }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.place, self.number)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Reason {
    FirstTap,
    /// The mines lie already, and only the start cell is sure to be safe.
    MarkedStart,
    /// A number has just that many covered neighbours.
    Crowded(u8),
    /// A number's mines are all flagged, and rightly so.
    Filled(u8),
    FilledBy {
        crowded: Named,
        filled: Named,
    },
    FilledBySeveral(u8),
    /// `by` needs `need` mines, and `shared` of them must lie where `filled` sees them too.
    Pair {
        by: Named,
        filled: Named,
        need: u8,
        shared: u8,
    },
    Several {
        numbers: [u8; LISTED],
        count: usize,
        safe_cells: usize,
    },
    Total {
        total: u32,
        left: u32,
    },
    /// The sum of a proof, whose steps give the reasons.
    Proved {
        title: &'static str,
        by_the_total: bool,
        numbers: usize,
        safe_cells: usize,
    },
    Guess(Percent),
    Finished,
}

impl Reason {
    pub fn several(all: impl Iterator<Item = u8>, safe_cells: usize) -> Self {
        let (mut numbers, mut count) = ([0; LISTED], 0);
        for number in all {
            numbers[count.min(LISTED - 1)] = number;
            count += 1;
        }
        Self::Several { numbers, count, safe_cells }
    }
}

fn write_crowded(f: &mut fmt::Formatter<'_>, name: impl fmt::Display, number: u8) -> fmt::Result {
    match number {
        1 => write!(f, "The {name} has just one covered neighbour: a mine."),
        2 => write!(f, "The {name} has just 2 covered neighbours: both mines."),
        _ => write!(f, "The {name} has just {number} covered neighbours: all mines."),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SO_SAFE: &str = "so its other neighbours are safe.";
        match *self {
            Self::FirstTap => f.write_str("The first cell you dig is always safe. Try this one."),
            Self::MarkedStart => f.write_str("The marked start is safe, so dig it first."),
            Self::Crowded(number) => write_crowded(f, number, number),
            Self::Filled(0) => {
                f.write_str("This cell touches no mine, so its neighbours are safe.")
            }
            Self::Filled(1) => write!(f, "This 1 already touches its mine, {SO_SAFE}"),
            Self::Filled(n) => write!(f, "This {n} already touches its {n} mines, {SO_SAFE}"),
            Self::FilledBy { crowded, filled } => {
                write_crowded(f, crowded, crowded.number)?;
                write!(f, " That fills the {filled}, {SO_SAFE}")
            }
            Self::FilledBySeveral(n) => write!(
                f,
                "The marked mines are sure, as nearby numbers have no other cells. They fill this {n}, {SO_SAFE}"
            ),
            Self::Pair { by, filled, need, shared } => {
                let (last, more) = if need < by.number { ("last ", " more") } else { ("", "") };
                match (need, need - shared) {
                    (1, 0) => write!(f, "The {by}'s {last}mine")?,
                    (_, 0) => write!(f, "The {by}'s {last}{need} mines")?,
                    _ => write!(f, "The {by} needs {need}{more} mines, so at least {shared}")?,
                }
                write!(f, " must also touch the {filled}. That fills the {filled}, {SO_SAFE}")
            }
            Self::Several { numbers, count, safe_cells } => {
                f.write_str("In every way to place mines around ")?;
                match numbers.get(..count) {
                    Some([first, middle @ .., last]) => {
                        write!(f, "the {first}")?;
                        middle.iter().try_for_each(|number| write!(f, ", {number}"))?;
                        write!(f, " and {last}")?;
                    }
                    _ => write!(f, "these {count} numbers")?,
                }
                match safe_cells {
                    1 => f.write_str(" together, the same cell stays clear. So it is safe."),
                    _ => write!(
                        f,
                        " together, the same {safe_cells} cells stay clear. So they are safe."
                    ),
                }
            }
            Self::Total { left: 0, .. } => {
                f.write_str("Count the mines: none is left to find, so every other cell is safe.")
            }
            Self::Total { total, left } => write!(
                f,
                "Count the mines: {left} of {total} still to find. However you fit just {left} to the numbers, the safe cells stay clear."
            ),
            Self::Proved { title, by_the_total, numbers, safe_cells } => {
                let clues = match (by_the_total, numbers) {
                    (true, _) => "the mines left show",
                    (_, 1) => "one number shows",
                    _ => "these numbers show",
                };
                let cells = if safe_cells == 1 { "cell is" } else { "cells are" };
                write!(f, "{title}: {clues} that {safe_cells} {cells} safe.")
            }
            Self::Guess(chance) => write!(
                f,
                "No cell is provably safe, so you must guess. This one is the safest, with a mine chance of {chance}."
            ),
            Self::Finished => f.write_str("There is nothing to dig: every covered cell is a mine."),
        }
    }
}
