//! The best guess, for the hints of `mines hint` and the ASCII game.

use std::io::{self, Write};

use mines_core::Heap;
use mines_core::rules::{Cell, Position};
use mines_core::solver::{BestGuess, Solver};

/// `None` unless a guess is all that is left. Errors are left for the hint to report.
pub fn find(position: Position<'_>) -> Option<BestGuess> {
    Solver::<Heap>::default().weigh_guesses(position).ok().flatten()
}

pub fn write(out: &mut dyn Write, guess: &BestGuess, name: fn(Cell) -> String) -> io::Result<()> {
    writeln!(out, "{guess}\nBest guess: {}", name(guess.cell))?;
    if guess.safest != guess.cell {
        writeln!(out, "Safest: {}", name(guess.safest))?;
    }
    Ok(())
}
