//! Hints, in words.

use core::fmt::{self, Display};

use super::cell_name;
use crate::activity::help::Advice;
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;
use crate::logic::solver::Hint;

const A_FLAG_IS_WRONG: &str = "One of your flags is wrong. ";
const ASK_AGAIN: &str = " Press Hint again for the answer.";
const TAKE_IT_OFF: &str = " is wrong, and made the chord fatal. Take it off.";

impl<M: Memory> Display for Advice<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = match *self {
            Self::Step(step) => return step.fmt(f),
            Self::Proved(hint) => return write_answer(f, hint),
            Self::Unproved(hint) => return hint.fmt(f),
            Self::Guess(best) => return best.fmt(f),
            Self::Clues(hint) if hint.corrects_a_flag() => {
                (A_FLAG_IS_WRONG, "Look at the marked numbers, or press Hint again.")
            }
            Self::Clues(_) => ("Look at the marked numbers. What do they prove?", ASK_AGAIN),
            Self::FatalFlag(_) => ("The crossed flag", TAKE_IT_OFF),
        };
        f.write_str(start)?;
        f.write_str(end)
    }
}

fn write_answer<M: Memory>(f: &mut fmt::Formatter<'_>, hint: &Hint<M>) -> fmt::Result {
    f.write_str(if hint.corrects_a_flag() {
        "The crossed flag is wrong"
    } else if hint.safe().count() == 1 {
        "The ticked cell is safe"
    } else {
        "The ticked cells are safe"
    })?;
    f.write_str(match hint.mines().count() {
        0 => ".",
        1 => ", and the marked mine is sure.",
        _ => ", and the marked mines are sure.",
    })?;
    f.write_str(match hint.clues().count() {
        0 => " The mine count proves it.",
        1 => " The lit number proves it.",
        _ => " The lit numbers prove it.",
    })
}

impl<M: Memory> Advice<'_, M> {
    pub fn with_names(self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Step(step) => step.with_names(cell_name).fmt(f),
            Self::Clues(hint) => {
                if hint.corrects_a_flag() {
                    f.write_str(A_FLAG_IS_WRONG)?;
                }
                write_cells(f, "Look at", hint.clues())?;
                f.write_str(ASK_AGAIN)
            }
            Self::Proved(hint) | Self::Unproved(hint) => {
                let safe = if hint.corrects_a_flag() { "A flag is wrong. Safe:" } else { "Safe:" };
                write_cells(f, safe, hint.safe())?;
                write_cells(f, " Mines:", hint.mines())?;
                write_cells(f, " The proof uses", hint.clues())
            }
            Self::Guess(best) => write!(f, "{}. {best}", cell_name(best.cell)),
            Self::FatalFlag(flag) => write!(f, "The flag on {}{TAKE_IT_OFF}", cell_name(flag)),
        })
    }
}

/// A sentence that lists cells. Nothing if there are none.
fn write_cells(
    f: &mut fmt::Formatter<'_>,
    lead: &str,
    mut cells: impl Iterator<Item = Cell>,
) -> fmt::Result {
    let Some(first) = cells.next() else { return Ok(()) };
    write!(f, "{lead} {}", cell_name(first))?;
    cells.try_for_each(|cell| write!(f, ", {}", cell_name(cell)))?;
    f.write_str(".")
}
