//! Hints, in words.

use core::fmt::{self, Display};

use super::cell_name;
use crate::activity::help::Advice;
use crate::logic::cold;
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;
use crate::logic::solver::{BestGuess, GuessReason, Hint, Percent};
use crate::logic::teach::Naming;

const A_FLAG_IS_WRONG: &str = "One of your flags is wrong. ";
const ASK_AGAIN: &str = " Press Hint again for the answer.";
const BY_NAME: Naming<'static> = Some(&|f, cell| cell_name(cell).fmt(f));
const TAKE_IT_OFF: &str = " is wrong, and made the chord fatal. Take it off.";

impl<M: Memory> Display for Advice<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (start, end) = match *self {
            Self::Step(step) => return cold::enter(|| step.fmt(f)),
            Self::Proved(hint) => return write_answer(f, hint, false),
            Self::Counted(hint, _) => return write_answer(f, hint, true),
            Self::Tried(_) => ("The ticked cell is safe: ", "a mine there would break a number."),
            Self::Guess(best) if best.safest != best.cell => {
                let (risk, least) = (Percent::of(best.risk), Percent::of(best.least_risk));
                f.write_str("You must guess. The framed cell ")?;
                return match risk == least {
                    true => write!(f, "and ? both risk about {risk}, but ? is the better try."),
                    false => write!(f, "is safest, at {least}, but ? at {risk} is the better try."),
                };
            }
            Self::GuessExplained(best, prospects) => {
                return cold::enter(|| explain_guess(f, best, prospects));
            }
            #[cfg(feature = "alloc")]
            Self::Trying(pencil) => return write_trying(f, pencil, None),
            Self::Unproved(hint) => return hint.fmt(f),
            Self::Guess(best) => return best.fmt(f),
            Self::Clues(hint) if hint.corrects_a_flag() => {
                (A_FLAG_IS_WRONG, "Look at the lit numbers, or press Hint again.")
            }
            Self::Clues(_) => ("Look at the lit numbers. What do they prove?", ASK_AGAIN),
            Self::FatalFlag(_) => ("The crossed flag", TAKE_IT_OFF),
        };
        f.write_str(start)?;
        f.write_str(end)
    }
}

fn write_answer<M: Memory>(
    f: &mut fmt::Formatter<'_>,
    hint: &Hint<M>,
    is_counted: bool,
) -> fmt::Result {
    f.write_str(if hint.corrects_a_flag() {
        "The crossed flag is wrong. "
    } else if hint.safe().count() == 1 {
        "The ticked cell is safe. "
    } else {
        "The ticked cells are safe. "
    })?;
    if is_counted {
        return f.write_str("Counting up to the mine total proves it.");
    }
    f.write_str(match hint.clues().count() {
        1 => "The lit number proves it",
        _ => "The lit numbers prove it",
    })?;
    f.write_str(match hint.mines().count() {
        0 => ".",
        1 => ", with 1 sure mine nearby.",
        _ => ", with the sure mines nearby.",
    })
}

fn explain_guess(
    f: &mut fmt::Formatter<'_>,
    best: &BestGuess,
    prospects: Option<(Percent, Percent)>,
) -> fmt::Result {
    match prospects {
        _ if best.reason == GuessReason::Unavoidable => f.write_str(
            "Nothing can ever settle the 50/50 at ?, so that risk must be taken some time. Taken first, it may spare you the other guess.",
        ),
        Some((own, other)) if own > other => write!(
            f,
            "If ? is safe, its number proves another cell safe {own} of the time. The framed cell's does {other} of the time, and else you guess again."
        ),
        _ => f.write_str("Either may leave another guess to make. With that risk counted too, ? gets you through more often than the framed cell."),
    }
}

#[cfg(feature = "alloc")]
fn write_trying<M: Memory>(
    f: &mut fmt::Formatter<'_>,
    pencil: &crate::activity::Pencil<M>,
    names: Naming<'_>,
) -> fmt::Result {
    let rest = match (&pencil.trial, &pencil.marks[..]) {
        (None, []) => {
            "Pick a covered cell to suppose that it is a mine, and again to suppose it safe. Nothing is dug."
        }
        (None, _) => {
            "Now work out what would follow. Or press Follow it to be shown, which counts as help."
        }
        (Some(trial), _) if trial.broken().is_none() => {
            "The sketches show what would follow. No number breaks, so your marks may be right or wrong."
        }
        (Some(trial), marks) => {
            trial.write_break(f, names)?;
            match marks {
                [(_, true)] => " That cannot be, so the framed cell is safe.",
                [(_, false)] => " That cannot be, so the framed cell is a mine.",
                _ => " That cannot be, so at least one of your framed marks is wrong.",
            }
        }
    };
    f.write_str(rest)
}

impl<M: Memory> Advice<'_, M> {
    pub fn with_names(self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Step(step) => step.write(f, BY_NAME),
            Self::Tried(cell) => {
                write!(f, "{} is safe: a mine there would break a number.", cell_name(cell))
            }
            Self::GuessExplained(best, _) | Self::Guess(best) if best.safest != best.cell => {
                write!(
                    f,
                    "? is on {}, and {} is framed. {self}",
                    cell_name(best.cell),
                    cell_name(best.safest)
                )
            }
            #[cfg(feature = "alloc")]
            Self::Trying(pencil) => write_trying(f, pencil, BY_NAME),

            Self::Clues(hint) => {
                if hint.corrects_a_flag() {
                    f.write_str(A_FLAG_IS_WRONG)?;
                }
                write_cells(f, "Look at", hint.clues())?;
                f.write_str(ASK_AGAIN)
            }
            Self::Proved(hint) | Self::Counted(hint, _) | Self::Unproved(hint) => {
                let safe = if hint.corrects_a_flag() { "A flag is wrong. Safe:" } else { "Safe:" };
                write_cells(f, safe, hint.safe())?;
                write_cells(f, " Mines:", hint.mines())?;
                write_cells(f, " The proof uses", hint.clues())?;
                let Self::Counted(_, total) = self else { return Ok(()) };
                write!(f, " It counts the mine total, {total}.")
            }
            Self::Guess(best) | Self::GuessExplained(best, _) => {
                write!(f, "{}. {best}", cell_name(best.cell))
            }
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
