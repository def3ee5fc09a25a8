//! The sentence of a step: what the clue needs, what its other cells hold, and so what is left.

use core::fmt::{self, Display};

use super::Bound;
use super::proof::Fact;
use super::search::Side;

/// A step, with what to call its number, its cells, and the cells of the steps it uses.
pub(super) struct Sentence<'a> {
    pub fact: &'a Fact,
    pub clue: &'a dyn Display,
    pub outlined: &'a dyn Display,
    pub shaded: &'a dyn Display,
    /// The same, to begin a sentence.
    pub shaded_capital: &'a dyn Display,
}

/// The ending of a noun for `count` things.
fn plural(count: u32) -> &'static str {
    if count == 1 { "" } else { "s" }
}

impl Sentence<'_> {
    pub fn write(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.reason(f)?;
        write!(f, ", so {} ", self.outlined)?;
        match (self.fact.bound(), self.fact.cells) {
            (Bound::Safe, 1) => f.write_str("is safe."),
            (Bound::Safe, _) => f.write_str("are safe."),
            (Bound::Mines, 1) => f.write_str("is a mine."),
            (Bound::Mines, _) => f.write_str("are mines."),
            (bound, _) => write!(f, "hold {bound}."),
        }
    }

    fn reason(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fact, clue, shaded, .. } = *self;
        let Fact { need, spare, shaded_mines, .. } = *fact;
        let number = fact.number.map(u32::from);
        let has_flags = number != Some(need);
        match (number, fact.bound(), fact.shaded) {
            (None, Bound::Safe, 0) => return f.write_str("No mine is left to find"),
            (Some(0), ..) => return write!(f, "{clue} touches no mine"),
            (Some(number), Bound::Safe, 0) => {
                return write!(f, "{clue} already touches {number} known mine{}", plural(number));
            }
            (Some(number), Bound::Mines, 0) => {
                let flags = if has_flags { ", flags included" } else { "" };
                let cells = plural(number);
                return write!(f, "{clue} touches just {number} covered cell{cells}{flags}");
            }
            (Some(_), Bound::Safe, _) => {
                write!(f, "{clue} has its {}", if has_flags { "last " } else { "" })?;
                if need > 1 {
                    write!(f, "{need} ")?;
                }
                return write!(f, "mine{} in {shaded}", plural(need));
            }
            (None, ..) if need == 1 => f.write_str("1 mine is left")?,
            (None, ..) => write!(f, "{need} mines are left")?,
            (Some(_), ..) if has_flags => write!(f, "{clue} needs {need} more")?,
            (Some(_), ..) => write!(f, "{clue} needs {need} mine{}", plural(need))?,
        }
        if fact.shaded == 0 {
            return match (spare, fact.side) {
                (0, _) if number.is_none() => f.write_str(" and as many cells"),
                (0, _) => f.write_str(" and has no other cells"),
                (_, Side::AtMost) => Ok(()),
                (_, Side::AtLeast) => write!(f, " and only {spare} can go elsewhere"),
            };
        }
        write!(f, ". {} ", self.shaded_capital)?;
        match (fact.side, fact.shaded, shaded_mines, spare) {
            (Side::AtMost, 1, ..) => f.write_str("is a mine"),
            (Side::AtMost, count, mines, _) if count == mines => f.write_str("are mines"),
            (Side::AtMost, _, mines, _) => write!(f, "hold {}", Bound::AtLeast(mines)),
            (Side::AtLeast, 1, _, 0) => f.write_str("is safe"),
            (Side::AtLeast, _, 0, 0) => f.write_str("are safe"),
            (Side::AtLeast, _, mines, 0) => write!(f, "hold {}", Bound::AtMost(mines)),
            (Side::AtLeast, count, mines, _) => {
                write!(f, "fit{} {mines}, others {spare}", if count == 1 { "s" } else { "" })
            }
        }
    }
}
