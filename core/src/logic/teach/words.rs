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
        let Self { fact, clue, outlined, shaded, .. } = *self;
        let (need, bound) = (fact.need, fact.bound());
        let number = fact.number.map(u32::from);
        let has_flags = number != Some(need);
        match (number, bound, fact.shaded) {
            (None, Bound::Safe, 0) => f.write_str("No mine is left to find")?,
            (Some(0), ..) => write!(f, "{clue} touches no mine")?,
            (Some(number), Bound::Safe, 0) => {
                write!(f, "{clue} already touches {number} known mine{}", plural(number))?;
            }
            (Some(number), Bound::Mines, 0) => {
                let flags = if has_flags { ", flags included" } else { "" };
                write!(f, "{clue} touches just {number} covered cell{}{flags}", plural(number))?;
            }
            (Some(_), Bound::Safe, _) => {
                write!(f, "{clue} has its {}", if has_flags { "last " } else { "" })?;
                if need > 1 {
                    write!(f, "{need} ")?;
                }
                write!(f, "mine{} in {shaded}", plural(need))?;
            }
            (.., 0) if fact.spare == 0 => {
                self.need(f)?;
                let them = if need == 1 { "it" } else { "them" };
                return write!(f, ", and only {outlined} can hold {them}.");
            }
            (.., 1..) if fact.side == Side::AtLeast && fact.spare > 0 => {
                self.need(f)?;
                let Fact { shaded_mines, spare, .. } = *fact;
                let verb = if shaded_mines == 1 { "fits" } else { "fit" };
                write!(f, ": {shaded_mines} {verb} in {shaded}, {spare} elsewhere")?;
                if let Bound::AtLeast(mines) = bound {
                    return write!(f, ", leaving {mines} for {outlined}.");
                }
            }
            _ => {
                self.need(f)?;
                self.other_cells(f)?;
            }
        }
        write!(f, ", so {outlined} ")?;
        say(f, bound, fact.cells)?;
        f.write_str(".")
    }

    fn need(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { fact, clue, .. } = *self;
        let need = fact.need;
        match fact.number.map(u32::from) {
            None if need == 1 => f.write_str("1 mine is left"),
            None => write!(f, "{need} mines are left"),
            Some(number) => {
                let more = if need < number { " more" } else { "" };
                write!(f, "{clue} needs {need}{more}")?;
                // A sentence with three groups in it has no room for both words.
                if need < number && fact.shaded > 0 {
                    return Ok(());
                }
                write!(f, " mine{}", plural(need))
            }
        }
    }

    fn other_cells(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Fact { side, shaded, shaded_mines, spare, .. } = *self.fact;
        let bound = match side {
            Side::AtMost if shaded == 0 => return Ok(()),
            Side::AtLeast if shaded == 0 => return write!(f, " and only {spare} can go elsewhere"),
            Side::AtMost if shaded_mines == shaded => Bound::Mines,
            Side::AtMost => Bound::AtLeast(shaded_mines),
            Side::AtLeast if shaded_mines == 0 => Bound::Safe,
            Side::AtLeast => Bound::AtMost(shaded_mines),
        };
        write!(f, ". {} ", self.shaded_capital)?;
        say(f, bound, shaded)
    }
}

/// What a bound says of so many cells, from the verb on.
fn say(f: &mut fmt::Formatter<'_>, bound: Bound, cells: u32) -> fmt::Result {
    f.write_str(match (bound, cells) {
        (Bound::Safe, 1) => "is safe",
        (Bound::Safe, _) => "are safe",
        (Bound::Mines, 1) => "is a mine",
        (Bound::Mines, _) => "are mines",
        _ => return write!(f, "hold {bound}"),
    })
}
