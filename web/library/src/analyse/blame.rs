//! Which number to blame. The solver names where it ran aground, which may be beside the slip.

use mines_core::Heap;
use mines_core::rules::{Cell, tile};
use mines_core::solver::{Impossible, SolveError, Solver};

use super::Draft;

/// How far from the solver's cell a slip is looked for.
const REACH: u32 = 2;

/// A number that cannot stand.
#[derive(Clone, Copy)]
pub struct Blame {
    pub cell: Cell,
    pub number: u8,
    /// Another number there with which they all agree.
    pub mend: Option<u8>,
}

/// `None` if only the total is at fault. `suspect` is the cell that was painted last.
pub fn blame(
    draft: &Draft,
    cause: Impossible,
    suspect: Option<Cell>,
    solver: &mut Solver<Heap>,
) -> Option<Blame> {
    let named = cell_of(cause)?;
    let is_near = |cell: &Cell| cell.distance(named) <= REACH;
    let mut near: Vec<_> = draft.size.shape().cells().filter(is_near).collect();
    near.sort_by_key(|&cell| cell.distance(named));
    let mut tried = draft.clone();
    for cell in suspect.into_iter().chain(near) {
        let index = draft.index_of(cell) as usize;
        let Some(number) = tile::number(draft.tiles[index]) else { continue };
        let mut others: Vec<u8> = (0..=8).filter(|&other| other != number).collect();
        others.sort_by_key(|other| other.abs_diff(number));
        for other in others {
            tried.tiles[index] = tile::REVEALED[usize::from(other)];
            match solver.odds(tried.position()).err() {
                Some(SolveError::Impossible(cause)) if cell_of(cause).is_some() => {}
                None | Some(SolveError::Impossible(_)) => {
                    return Some(Blame { cell, number, mend: Some(other) });
                }
                // Each further try would take as long.
                Some(_) => return Some(Blame { cell, number, mend: None }),
            }
        }
        tried.tiles[index] = draft.tiles[index];
    }
    let number = tile::number(draft.tiles[draft.index_of(named) as usize])?;
    Some(Blame { cell: named, number, mend: None })
}

fn cell_of(cause: Impossible) -> Option<Cell> {
    match cause {
        Impossible::NoRoom(cell)
        | Impossible::Overfilled(cell)
        | Impossible::Contradiction(cell) => Some(cell),
        _ => None,
    }
}
