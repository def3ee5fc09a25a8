//! The technique that a dig or a flag needed, at a cost that does not grow with the board.

use mines_core::Heap;
use mines_core::rules::{Cell, Move, Position, Size, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};

use super::window::{Window, tile_at};

/// On a board of more cells, only the numbers within [`REACH`] of a cell are looked at.
const WHOLE_BOARD: u32 = 625;
const REACH: u32 = 6;

/// The cells that a move digs, cascades aside. It must be one that changes the board.
pub(super) fn dug_by(position: Position<'_>, action: Move) -> Vec<Cell> {
    match action {
        Move::Dig(cell) => vec![cell],
        Move::Chord(number) => {
            unopened(position, number).filter(|&it| tile_at(position, it) != tile::FLAG).collect()
        }
        Move::Flag(_) => Vec::new(),
    }
}

/// The safe cells that a number still has to open, which the player can count. 0 for no number.
pub(super) fn left_to_open(position: Position<'_>, cell: Cell) -> usize {
    number(position, cell).map_or(0, |mines| unopened(position, cell).count().saturating_sub(mines))
}

/// What shows that `cell` is a mine, or else safe. Single numbers are [`Lesson::AllSafe`] either
/// way. `None` if the position is too complex, or a large board's nearby numbers do not tell.
pub(super) fn needed(
    solver: &mut Solver<Heap>,
    position: Position<'_>,
    cell: Cell,
    is_mine: bool,
) -> Option<Lesson> {
    // Nine moves in ten are this plain, which spares the solver.
    if if is_mine { is_plain_mine(position, cell) } else { is_plainly_safe(position, cell) } {
        return Some(Lesson::AllSafe);
    }
    let goal = if is_mine { Goal::Mine } else { Goal::Safe };
    let lesson = match position.tiles().len() <= WHOLE_BOARD as usize {
        true => solver.technique(position, goal(cell)).ok(),
        false => from_nearby_numbers(solver, position, cell, goal),
    };
    Some(lesson?.max(Lesson::AllSafe))
}

fn from_nearby_numbers(
    solver: &mut Solver<Heap>,
    position: Position<'_>,
    cell: Cell,
    goal: fn(Cell) -> Goal,
) -> Option<Lesson> {
    let board = position.size().shape();
    let width = board.width().min(WHOLE_BOARD / board.height().min(WHOLE_BOARD.isqrt()));
    let mut window = Window::around(position, cell, width, WHOLE_BOARD / width);
    let (cell, shape) = (window.place_of(cell), window.shape);
    // One more than the numbers could use, with room to spare beyond them: the total tells nothing.
    let mut mines = 1;
    for (other, shown) in shape.cells().zip(&mut window.tiles) {
        if other.distance(cell) > REACH {
            *shown = tile::UNREVEALED;
        }
        mines += u32::from(other.distance(cell) <= REACH + 1 && tile::number(*shown).is_none());
    }
    let size = Size::new(shape.width(), shape.height(), mines).ok()?;
    let lesson = solver.technique(Position::new(size, &window.tiles).ok()?, goal(cell)).ok()?;
    (lesson != Lesson::Guessing).then_some(lesson)
}

fn number(position: Position<'_>, cell: Cell) -> Option<usize> {
    tile::number(tile_at(position, cell)).map(usize::from)
}

fn unopened(position: Position<'_>, cell: Cell) -> impl Iterator<Item = Cell> {
    position.size().shape().neighbours(cell).filter(move |&it| number(position, it).is_none())
}

/// Whether a number beside it has no other room for its mines.
fn is_plain_mine(position: Position<'_>, cell: Cell) -> bool {
    let mut around = position.size().shape().neighbours(cell);
    around.any(|it| number(position, it).is_some() && left_to_open(position, it) == 0)
}

/// Whether a number beside it is filled by plain mines.
fn is_plainly_safe(position: Position<'_>, cell: Cell) -> bool {
    position.size().shape().neighbours(cell).any(|near| {
        let mines = unopened(position, near).filter(|&it| is_plain_mine(position, it));
        number(position, near).is_some_and(|number| mines.count() == number)
    })
}
