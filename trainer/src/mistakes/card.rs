//! Cuts the place of a mistake out of its board.
//!
//! A whole Expert board is a search, and nearly always has some easier cell far from the mistake.
//! A part stands as a board of its own: it has the mines that lay in it, and the numbers on its rim
//! count only those.

use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Size, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};

use super::Mistake;
use crate::puzzle::Problem;
use crate::puzzle::tiles::Tiles;

const LONGEST_SIDE: u32 = 12;
/// The sides to try, the most pleasant first.
const SIDES: [u32; 6] = [8, 7, 9, 6, 10, LONGEST_SIDE];
/// How far from the middle the answer may be put, so that its place gives nothing away.
const SHIFTS: [(i32, i32); 9] =
    [(1, 1), (-1, 1), (1, -1), (-1, -1), (0, 0), (2, 0), (-2, 0), (0, 2), (0, -2)];

#[derive(Clone, Copy, PartialEq)]
struct Window {
    corner: Cell,
    width: u32,
    height: u32,
}

impl Window {
    fn around(cell: Cell, side: u32, shift: (i32, i32), tiles: &Tiles) -> Self {
        let place = |at: u32, shift: i32, length: u32| {
            let side = side.min(length);
            (at.saturating_add_signed(shift).saturating_sub(side / 2).min(length - side), side)
        };
        let (x, width) = place(cell.x, shift.0, tiles.shape().width());
        let (y, height) = place(cell.y, shift.1, tiles.shape().height());
        Self { corner: Cell::new(x, y), width, height }
    }

    fn on_board(self, cell: Cell) -> Cell {
        Cell::new(self.corner.x + cell.x, self.corner.y + cell.y)
    }

    fn cut(
        self,
        tiles: &Tiles,
        layout: &Layout<Heap>,
        solver: &mut Solver<Heap>,
    ) -> Option<Problem> {
        let shape = Size::new(self.width, self.height, 0).ok()?.shape();
        let is_mine = |cell: &Cell| layout.is_mine(self.on_board(*cell));
        let size = Size::new(self.width, self.height, shape.cells().filter(is_mine).count() as u32);
        let part = Tiles::new(size.ok()?, |cell| match tiles[self.on_board(cell)] {
            covered @ (tile::UNREVEALED | tile::FLAG) => covered,
            _ => tile::REVEALED[shape.neighbours(cell).filter(is_mine).count()],
        });
        Problem::of(part.position(), solver).ok()
    }
}

impl Mistake {
    /// Makes the card the part that best asks for what was missed.
    pub(super) fn cut_card(&mut self, layout: &Layout<Heap>, solver: &mut Solver<Heap>) {
        let Some(goal @ (Goal::Safe(missed) | Goal::Mine(missed))) = self.missed else { return };
        let Ok(wanted) = solver.technique(self.before.position(), goal) else { return };
        let mut tiles = self.before.tiles().clone();
        if goal == Goal::Mine(missed) && wanted != Lesson::AllMines {
            let sure = self.before.sure.iter().copied();
            tiles = tiles.with_flags(sure.filter(|&cell| tiles.is_plain_mine(cell)));
        }
        let is_small = tiles.shape().width().max(tiles.shape().height()) <= LONGEST_SIDE;
        if is_small && self.before.technique == wanted {
            return;
        }
        // Whether it asks for the same technique, and proves nothing that the board did not.
        let mut best = is_small.then_some((false, true));
        let mut tried = Vec::new();
        for (side, shift) in SIDES.into_iter().flat_map(|side| SHIFTS.map(|shift| (side, shift))) {
            let window = Window::around(missed, side, shift, &tiles);
            if best == Some((true, true)) || tried.contains(&window) {
                continue;
            }
            tried.push(window);
            let Some(part) = window.cut(&tiles, layout, solver) else { continue };
            let answers = || part.answers().iter().map(|&cell| window.on_board(cell));
            let is_faithful = answers().all(|cell| self.before.answers().contains(&cell));
            let merit = Some((part.technique == wanted, is_faithful));
            if merit > best && part.task() == self.before.task() && answers().any(|it| it == missed)
            {
                (self.card, best) = (part, merit);
            }
        }
    }
}

/// The part of a guess that has every cell in doubt, as the odds depend on them all. `None` if
/// they lie too far apart. Its sure mines are flagged.
pub(super) fn of_guess(
    guess: Problem,
    layout: &Layout<Heap>,
    solver: &mut Solver<Heap>,
) -> Option<Problem> {
    let (tiles, shape) = (guess.tiles(), guess.tiles().shape());
    if shape.width().max(shape.height()) <= LONGEST_SIDE {
        return Some(guess);
    }
    let in_doubt = || shape.cells().filter(|&cell| tiles[cell] == tile::UNREVEALED);
    // The rim has the numbers around those cells, and what proves the flags that they touch.
    let span = |along: fn(Cell) -> u32, length: u32| {
        let first = in_doubt().map(along).min()?.saturating_sub(3);
        let side = (in_doubt().map(along).max()? + 4).min(length) - first;
        (side <= LONGEST_SIDE).then_some((first, side))
    };
    let (x, width) = span(|cell| cell.x, shape.width())?;
    let (y, height) = span(|cell| cell.y, shape.height())?;
    let window = Window { corner: Cell::new(x, y), width, height };
    let part = window.cut(tiles, layout, solver)?;
    let answers = part.safest.iter().map(|&cell| window.on_board(cell));
    answers.eq(guess.safest.iter().copied()).then_some(part)
}
