//! Shows that an answer was a guess, by mines that fit every number and have its cell the other way.

use alloc::vec::Vec;

use crate::logic::memory::Heap;
use crate::logic::rules::{Cell, Position, tile};
use crate::logic::solver::Solver;
use crate::logic::teach::Tag;

/// The numbers that touch `cell`, and their mines in one arrangement where it is a mine, or is not.
pub(super) fn supposing(
    position: Position<'_>,
    cell: Cell,
    is_a_mine: bool,
    solver: &mut Solver<Heap>,
) -> Vec<(Cell, Tag)> {
    let (size, mut tiles) = (position.size(), position.tiles().to_vec());
    let shape = size.shape();
    let numbers = || shape.neighbours(cell).filter(|&near| position.number(near).is_some());
    let mut tags: Vec<_> = numbers().map(|number| (number, Tag::Lit)).collect();
    tags.push((cell, if is_a_mine { Tag::SupposedMine } else { Tag::SupposedSafe }));
    if is_a_mine {
        tiles[shape.index(cell)] = tile::MINE;
    }
    // Each cell becomes a mine if it still can. What is left over is then safe.
    for near in numbers().flat_map(|number| shape.neighbours(number)) {
        let index = shape.index(near);
        if near == cell || tiles[index] != tile::UNREVEALED {
            continue;
        }
        tiles[index] = tile::MINE;
        let odds = solver.odds(Position { size, tiles: &tiles });
        if odds.is_ok_and(|odds| is_a_mine || odds.chance(cell) != Some(1.0)) {
            tags.push((near, Tag::SupposedMine));
        } else {
            tiles[index] = tile::UNREVEALED;
        }
    }
    tags
}
