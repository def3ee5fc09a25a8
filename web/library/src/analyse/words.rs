//! What Analyse says, beyond the core's proofs and guesses.

use mines_core::activity::words::cell_name;
use mines_core::rules::{Cell, Shape, tile};
use mines_core::solver::Impossible;
use mines_web_screen::LARGEST_BOARD;

use super::blame::Blame;
use crate::{capitalised, counted};

pub const TITLE: &str = "Analyse any position";
pub const PURPOSE: &str = "Choose a number below and paint it on the board, or paste a position. \
    You get each cell's exact chance of a mine, the proofs and the best guess.";
pub const WORKING: &str = "Working out the odds…";
pub const NO_SHORT_PROOF: &str = "The framed cell has no short proof. \
    It is the same in every way of laying the mines that fits all the numbers and the total.";

/// The cells that are not open, by what is known of them.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub safe: u32,
    pub mines: u32,
    pub undecided: u32,
    pub guesses: u32,
    pub wrong_flags: u32,
    pub unproved_flags: u32,
}

/// A title and a text, for a position that needs no guess.
pub fn of_tally(tally: Tally) -> (String, String) {
    let title = match (tally.wrong_flags, tally.safe) {
        (0, 0) if tally.undecided + tally.unproved_flags > 0 => "No safe cell".into(),
        (0, 0) => return ("Solved".into(), "Every cell that is not open is a mine.".into()),
        (0, safe) => counted(safe, "safe cell", "safe cells"),
        (wrong, _) => counted(wrong, "wrong flag", "wrong flags"),
    };
    (title, legend(tally))
}

/// It explains only what is on the board.
pub fn legend(tally: Tally) -> String {
    let sentences = [
        (tally.wrong_flags, "A crossed flag is on a safe cell."),
        (tally.safe, "A tick is safe."),
        (tally.mines, "A diamond is a sure mine."),
        (tally.guesses, "A ? marks the guess."),
        (tally.undecided, "A small figure is the chance of a mine, in percent."),
        (tally.unproved_flags, "A flag proves nothing, and some here may be wrong."),
    ];
    let shown: Vec<_> = sentences.iter().filter(|(count, _)| *count > 0).map(|it| it.1).collect();
    shown.join(" ")
}

pub fn best_guess(cell: Cell) -> String {
    format!("Best guess: {}", cell_name(cell))
}

/// A title and a text, for the cell that was asked about.
pub fn of_cell(cell: Cell, shown: u8, chance: Option<f64>) -> (String, String) {
    const WAYS: &str = "of laying the mines that";
    let (verdict, text) = match chance {
        None => (
            " is open".into(),
            "Ask about a covered cell, or choose a brush to change this one.".into(),
        ),
        _ if shown == tile::MINE => {
            (" is a mine".into(), "The position says so. It needs no proof.".into())
        }
        Some(0.0) => (" is safe".into(), format!("No way {WAYS} fits the numbers has one here.")),
        Some(1.0) => {
            (" is a mine".into(), format!("Every way {WAYS} fits the numbers has one here."))
        }
        Some(chance) => {
            // A risk must never read as none, or as certain.
            let hundredths = ((chance * 10_000.0).round() as u32).clamp(1, 9_999);
            let percent = format!("{}.{:02}%", hundredths / 100, hundredths % 100);
            (
                format!(": {percent} risk"),
                format!("Of all the ways {WAYS} fit the numbers, {percent} have one here."),
            )
        }
    };
    (format!("{}{verdict}", cell_name(cell)), text)
}

pub fn wrong_number(Blame { cell, number, mend }: Blame) -> String {
    let advice = match mend {
        Some(8) => "An 8 there would.".into(),
        Some(other) => format!("A {other} there would."),
        None => "Change it, or a cell near it.".into(),
    };
    format!("The ringed {number} on {} does not fit the cells around it. {advice}", cell_name(cell))
}

pub fn wrong_total(cause: Impossible) -> String {
    let mines = |count| counted(count, "mine", "mines");
    match cause {
        Impossible::TooFewMines { total, fewest } => {
            format!("This position needs at least {}, but the total is {total}.", mines(fewest))
        }
        Impossible::TooManyMines { total, most } => {
            format!("This position has room for at most {}, but the total is {total}.", mines(most))
        }
        _ => format!("{}. Change the total, or a number.", capitalised(&cause.to_string())),
    }
}

pub fn too_complex(has_a_proof: bool) -> String {
    let more = if has_a_proof {
        "A tick is still proved safe."
    } else {
        "Cover some of them, or open the cells between them."
    };
    format!(
        "Too many numbers depend on each other to work out exact odds, so none are shown. {more}"
    )
}

pub fn unreadable(cause: &str) -> String {
    format!("That position cannot be opened: {cause}.")
}

pub fn total_assumed(mines: u32) -> String {
    format!("No mine total was given, so it is taken to be {mines}. Correct it above the board.")
}

pub fn bad_total(shape: Shape) -> String {
    format!("The mine total must be a whole number from 0 to {}.", shape.area())
}

pub fn bad_sides() -> String {
    let (width, height) = LARGEST_BOARD;
    format!(
        "The width and height must be whole numbers, from 1×1 to the limit of {width}×{height}."
    )
}
