//! Where the mines are.

use super::{BoardError, Cell, Shape, Size};
use crate::logic::memory::{List, MAX_CELLS, Memory};

const MINE_BIT: u8 = 0x80;

/// The mines of a board: distinct, and all on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout<M: Memory> {
    size: Size,
    /// For each cell its adjacent mines, and `MINE_BIT` if it is one.
    counts: M::List<u8, MAX_CELLS>,
}

impl<M: Memory> Layout<M> {
    /// Fails if a mine is off the board or listed twice, or the memory is too small.
    pub fn new(shape: Shape, mines: impl IntoIterator<Item = Cell>) -> Result<Self, BoardError> {
        let mut layout = Self { size: Size { shape, mines: 0 }, counts: Default::default() };
        layout.counts.refill(shape.area(), 0).map_err(|_| BoardError::TooLarge)?;
        for mine in mines {
            layout.add(mine)?;
        }
        Ok(layout)
    }

    fn add(&mut self, mine: Cell) -> Result<(), BoardError> {
        let shape = self.shape();
        if !shape.contains(mine) {
            return Err(BoardError::MineOffBoard(mine));
        }
        if self.is_mine(mine) {
            return Err(BoardError::DuplicateMine(mine));
        }
        self.counts[shape.index(mine)] |= MINE_BIT;
        for neighbour in shape.neighbours(mine) {
            self.counts[shape.index(neighbour)] += 1;
        }
        self.size.mines = self.size.mines.checked_add(1).ok_or(BoardError::TooLarge)?;
        Ok(())
    }

    /// The shape and the number of mines.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.size.shape
    }

    /// Whether the cell holds a mine; false off the board.
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.shape().contains(cell) && self.number(self.shape().index(cell)).is_none()
    }

    /// The mines, row by row.
    pub fn mines(&self) -> impl Iterator<Item = Cell> + Clone {
        self.shape().cells().filter(|&cell| self.is_mine(cell))
    }

    /// The number a safe cell shows.
    #[inline]
    pub(crate) fn number(&self, index: usize) -> Option<u8> {
        Some(self.counts[index]).filter(|count| count & MINE_BIT == 0)
    }
}
