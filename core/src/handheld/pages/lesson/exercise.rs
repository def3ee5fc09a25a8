//! One puzzle being solved.

use crate::logic::memory::Fixed;
use crate::logic::rules::{Board, Cell, Move, tile};
use crate::logic::teach::{Answer, Goal, Lesson, Puzzle};

/// A set of a puzzle's cells, by their indices.
pub(super) type Cells = crate::logic::bits::BitSet<2>;

/// A cell that is dug right is only ticked until the end. Its number would prove more than the
/// puzzle asks, and a move that followed from it would be called wrong.
#[derive(Clone, Debug)]
pub(super) struct Exercise {
    pub puzzle: Puzzle,
    pub board: Board<Fixed>,
    pub ticked: Cells,
    /// A hint was taken, so it does not add to the run.
    pub was_helped: bool,
}

impl Exercise {
    pub fn new(puzzle: Puzzle) -> Option<Self> {
        Some(Self {
            board: puzzle.board().ok()?,
            puzzle,
            ticked: Cells::default(),
            was_helped: false,
        })
    }

    pub fn lesson(&self) -> Lesson {
        self.puzzle.lesson()
    }

    pub fn digs_left(&self) -> impl Iterator<Item = Cell> {
        self.puzzle.safe().filter(|&cell| !self.ticked.contains(self.board.shape().index(cell)))
    }

    pub fn flags_left(&self) -> impl Iterator<Item = Cell> {
        self.puzzle.sure().filter(|&cell| self.board.tile(cell) != Some(tile::FLAG))
    }

    /// Something still to find. `None` once all is found, and in `guessing`.
    pub fn goal(&self) -> Option<Goal> {
        self.digs_left().next().map(Goal::Safe).or(self.flags_left().next().map(Goal::Mine))
    }

    /// A number whose chord would dig something that is still to find.
    pub fn number_to_chord(&self) -> Option<Cell> {
        let cell = self.digs_left().next()?;
        self.board.shape().neighbours(cell).find(|&near| self.board.would_change(Move::Chord(near)))
    }

    /// Judges a dig or a flag, and marks it if it is right.
    pub fn answer(&mut self, action: Move) -> Option<Answer> {
        let cell = action.cell();
        let is_new = self.board.tile(cell) == Some(tile::UNREVEALED)
            && !self.ticked.contains(self.board.shape().index(cell));
        let answer = self.puzzle.judge(action).filter(|_| is_new)?;
        match (answer, action) {
            (Answer::Right, Move::Flag(_)) => _ = self.board.apply(action),
            (Answer::Right, _) => self.ticked.insert(self.board.shape().index(cell)),
            _ => {}
        }
        Some(answer)
    }

    /// Opens the safe cells, to show what they were hiding.
    pub fn reveal(&mut self) {
        for cell in self.puzzle.safe() {
            self.board.apply(Move::Dig(cell));
        }
        self.ticked = Cells::default();
    }
}
