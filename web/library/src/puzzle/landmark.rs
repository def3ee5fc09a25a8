//! Where to look on a board that is too large to search.

use mines_core::Heap;
use mines_core::activity::Quiz;
use mines_core::rules::{Cell, Shape};
use mines_core::solver::Solver;

/// A board with no longer side is taken in at a glance.
const LARGEST_SMALL: u32 = 13;
/// The answer is no further than this from the landmark.
const REACH: u32 = 3;

/// An open cell near the easiest answer. If it can be helped, it is not beside it.
pub(super) fn of(quiz: &Quiz, solver: &mut Solver<Heap>) -> Option<Cell> {
    let sight = quiz.sight();
    let shape = sight.shape();
    if shape.width().max(shape.height()) <= LARGEST_SMALL {
        return None;
    }
    let answer = quiz.easiest_answer(solver)?;
    let distance = |cell: Cell| cell.x.abs_diff(answer.x).max(cell.y.abs_diff(answer.y));
    let open =
        shape.cells().filter(|&cell| distance(cell) <= REACH && sight.number(cell).is_some());
    // Scrambled, so that the answer lies in no one direction.
    let scrambled = |cell: Cell| index(shape, cell).wrapping_mul(0x9E37_79B9);
    open.min_by_key(|&cell| (distance(cell) < 2, sight.number(cell) == Some(0), scrambled(cell)))
}

/// The landmark and two corners of a square that holds the answer.
pub(super) fn view(shape: Shape, at: Cell) -> Vec<u32> {
    let near = Cell::new(at.x.saturating_sub(REACH), at.y.saturating_sub(REACH));
    let far =
        Cell::new((at.x + REACH).min(shape.width() - 1), (at.y + REACH).min(shape.height() - 1));
    [at, near, far].map(|cell| index(shape, cell)).into()
}

pub(super) fn index(shape: Shape, cell: Cell) -> u32 {
    cell.y * shape.width() + cell.x
}
