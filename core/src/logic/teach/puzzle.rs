//! A small position that needs one technique, and its answers.

use super::{Goal, Lesson};
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, BoardError, Cell, Layout, Move, Position, Shape, Size, tile};
use crate::logic::solver::{SolveError, Solver};

/// The cells of the largest puzzle, 7x7.
pub(super) const PUZZLE_CELLS: usize = 49;

/// A set of a puzzle's cells, with a bit for each in reading order.
pub(super) type Cells = u64;

/// A position of at most 7x7 in which every provable cell needs just one technique. Its flags are
/// provable mines. A [`PuzzleMaker`](super::PuzzleMaker) makes them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(super) lesson: Lesson,
    pub(super) size: Size,
    pub(super) tiles: [u8; PUZZLE_CELLS],
    pub(super) mines: Cells,
    pub(super) safe: Cells,
    pub(super) sure: Cells,
    pub(super) safest: Cells,
}

/// What a move in a [`Puzzle`] is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A safe cell is dug, or a sure mine flagged. In `guessing`, one of the safest is dug.
    Right,
    /// The opposite is certain, and [`Solver::prove`] shows it with this goal.
    Disproved(Goal),
    /// The cell could be either, as [`Puzzle::arrangement`] shows.
    Unproved,
    /// In `guessing`, another cell is safer.
    Riskier,
}

/// What can be known of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    /// Nothing is asked about it.
    Settled,
    Safe,
    Mine,
    /// No cell is safe, and none is less likely to be a mine.
    Safest,
    Unsure,
}

impl Truth {
    /// What a move on the cell is worth, in a position where it `must_guess` or can be solved.
    pub fn judge(self, action: Move, must_guess: bool) -> Option<Answer> {
        Some(match (action, self) {
            (Move::Chord(_), _) | (_, Self::Settled) => return None,
            (Move::Flag(_), _) if must_guess => return None,
            (Move::Dig(_), Self::Safe | Self::Safest) | (Move::Flag(_), Self::Mine) => {
                Answer::Right
            }
            (Move::Dig(_), _) if must_guess => Answer::Riskier,
            (_, Self::Safe) => Answer::Disproved(Goal::Safe(action.cell())),
            (_, Self::Mine) => Answer::Disproved(Goal::Mine(action.cell())),
            _ => Answer::Unproved,
        })
    }
}

impl Puzzle {
    /// The lesson that it practises.
    pub fn lesson(&self) -> Lesson {
        self.lesson
    }

    /// The tiles and the mine total.
    pub fn position(&self) -> Position<'_> {
        Position { size: self.size, tiles: &self.tiles[..self.size.shape().area()] }
    }

    /// Every provably safe cell. There is one at least, except in `all-mines` and `guessing`.
    pub fn safe(&self) -> impl Iterator<Item = Cell> + use<> {
        self.list(self.safe)
    }

    /// Every provable mine without a flag.
    pub fn sure(&self) -> impl Iterator<Item = Cell> + use<> {
        self.list(self.sure)
    }

    /// In `guessing`, the cells least likely to be a mine. None in the other lessons.
    pub fn safest(&self) -> impl Iterator<Item = Cell> + use<> {
        self.list(self.safest)
    }

    pub(super) fn list(&self, mut cells: Cells) -> impl Iterator<Item = Cell> + use<> {
        let shape = self.size.shape();
        core::iter::from_fn(move || take_first(&mut cells, shape))
    }

    /// What to prove in a worked example or a hint. `None` in `guessing`.
    pub fn goal(&self) -> Option<Goal> {
        self.safe().next().map(Goal::SafeNear).or(self.sure().next().map(Goal::Mine))
    }

    /// Judges a dig or a flag. `None` for a move that answers nothing: one on a cell that is open,
    /// flagged from the start or off the board, a flag in `guessing`, or a chord, whose digs are
    /// to be judged one by one.
    pub fn judge(&self, action: Move) -> Option<Answer> {
        self.truth(action.cell()).judge(action, self.lesson == Lesson::Guessing)
    }

    pub(crate) fn truth(&self, cell: Cell) -> Truth {
        let shape = self.size.shape();
        if !shape.contains(cell) || self.tiles[shape.index(cell)] != tile::UNREVEALED {
            return Truth::Settled;
        }
        let among = |cells: Cells| cells >> shape.index(cell) & 1 == 1;
        if among(self.safe) {
            Truth::Safe
        } else if among(self.sure) {
            Truth::Mine
        } else if among(self.safest) {
            Truth::Safest
        } else {
            Truth::Unsure
        }
    }

    /// The position as a board to play on. Its mines are one arrangement that fits, so a move that
    /// works on it may still be [unproved](Answer::Unproved).
    pub fn board<M: Memory>(&self) -> Result<Board<M>, BoardError> {
        let shape = self.size.shape();
        let mut board = Board::new(Layout::new(shape, self.list(self.mines))?)?;
        for (index, &tile) in self.position().tiles.iter().enumerate() {
            match tile {
                tile::UNREVEALED => continue,
                tile::FLAG | tile::MINE => board.apply(Move::Flag(shape.cell(index))),
                _ => board.apply(Move::Dig(shape.cell(index))),
            };
        }
        Ok(board)
    }

    /// The mines, flagged ones included, of an arrangement that fits every number and the total,
    /// and in which `cell` is a mine or not as asked. `None` if there is no such arrangement.
    pub fn arrangement<M: Memory>(
        &self,
        cell: Cell,
        is_mine: bool,
        solver: &mut Solver<M>,
    ) -> Result<Option<impl Iterator<Item = Cell> + use<M>>, SolveError> {
        let (shape, mut tiles) = (self.size.shape(), self.tiles);
        let forbidden = if is_mine { 0f64 } else { 1f64 }.to_bits();
        let mut fits = |tiles: &[u8; PUZZLE_CELLS]| match solver
            .odds(Position { size: self.size, tiles: &tiles[..shape.area()] })
        {
            Ok(odds) => Ok(odds.chance(cell).is_some_and(|odds| odds.to_bits() != forbidden)),
            Err(SolveError::Impossible(_)) => Ok(false),
            Err(error) => Err(error),
        };
        if !fits(&tiles)? {
            return Ok(None);
        }
        // Each cell becomes a mine if it still can. What is left over is safe.
        let mut mines: Cells = 0;
        for index in 0..shape.area() {
            if tile::number(tiles[index]).is_none() {
                tiles[index] = tile::MINE;
                if fits(&tiles)? {
                    mines |= 1 << index;
                } else {
                    tiles[index] = tile::UNREVEALED;
                }
            }
        }
        Ok(Some(self.list(mines)))
    }
}

#[inline(never)]
fn take_first(cells: &mut Cells, shape: Shape) -> Option<Cell> {
    let index = (*cells != 0).then(|| cells.trailing_zeros())?;
    *cells &= *cells - 1;
    Some(shape.cell(index as usize))
}
