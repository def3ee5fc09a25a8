//! Cells and the rectangle they lie in.

use core::fmt;

use super::BoardError;

/// The steps to the eight neighbours, in reading order: direction `7 - d` is the opposite of `d`.
pub(crate) const DIRECTIONS: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A place on a board, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u32,
    /// The row.
    pub y: u32,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The number of king's moves between two cells.
    #[doc(hidden)]
    pub fn distance(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }
}

/// For people, so counted from 1.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "column {}, row {}", self.x.saturating_add(1), self.y.saturating_add(1))
    }
}

/// A board's width and height, each at least 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub(super) width: u32,
    pub(super) height: u32,
}

impl Shape {
    /// Fails if a side is 0 or the cells cannot be counted in a `usize`.
    pub fn new(width: u32, height: u32) -> Result<Self, BoardError> {
        match (width as usize).checked_mul(height as usize) {
            Some(0) => Err(BoardError::Empty),
            Some(_) => Ok(Self { width, height }),
            None => Err(BoardError::TooLarge),
        }
    }

    /// The number of columns.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The number of cells.
    pub const fn area(self) -> usize {
        self.width as usize * self.height as usize
    }

    /// Whether the cell is on the board.
    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        cell.x < self.width && cell.y < self.height
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The up to eight cells that touch `cell`.
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        DIRECTIONS.iter().filter_map(move |&step| self.step(cell, step))
    }

    #[inline]
    pub(crate) fn step(self, from: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        let to = Cell::new(from.x.wrapping_add_signed(dx), from.y.wrapping_add_signed(dy));
        self.contains(to).then_some(to)
    }

    /// A cell's place in a list that goes row by row.
    #[doc(hidden)]
    #[inline]
    pub fn index(self, cell: Cell) -> usize {
        cell.y as usize * self.width as usize + cell.x as usize
    }

    pub(crate) fn cell(self, index: usize) -> Cell {
        let width = self.width as usize;
        Cell::new((index % width) as u32, (index / width) as u32)
    }

    pub(crate) fn centre(self) -> Cell {
        Cell::new(self.width / 2, self.height / 2)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}
