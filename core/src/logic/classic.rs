//! The contract of the Waterloo CS 136 Minesweeper module, on the handheld's rules.
//!
//! ```
//! let mut board = mines_core::classic::Board::new(3, 3, &[(1, 1)])?;
//! board.reveal(3, 3)?;
//! assert!(board.game_won());
//! # Ok::<(), mines_core::classic::Error>(())
//! ```
//!
//! Coordinates count from 1. There is no size limit, no first-click safety and no chord, a loss
//! shows no other mine, and nothing ends play. `examples/classic_client.rs` is a client.

use crate::logic::memory::Heap;
pub use crate::logic::rules::tile::{FLAG, MINE, REVEALED, UNREVEALED};
use crate::logic::rules::{self, BoardError, Cell, Layout, Move, Shape, State};

/// Why a call was refused. The board is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The coordinates `(x, y)` are not on the board.
    #[error("({0}, {1}) is off the board; coordinates count from 1")]
    OffBoard(u32, u32),
    /// The size or the list of mines makes no board.
    #[error(transparent)]
    Board(#[from] BoardError),
}

/// A board of any size, in two bytes a tile.
#[derive(Clone, Debug, PartialEq)]
pub struct Board(rules::Board<Heap>);

impl Board {
    /// A covered board with mines at the given `(x, y)`, which must be distinct and on it.
    pub fn new(width: u32, height: u32, mines: &[(u32, u32)]) -> Result<Self, Error> {
        let shape = Shape::new(width, height)?;
        mines.iter().try_for_each(|&(x, y)| cell(shape, x, y).map(drop))?;
        let layout = Layout::new(shape, mines.iter().map(|&(x, y)| Cell::new(x - 1, y - 1)))?;
        Ok(Self(rules::Board::new(layout)?))
    }

    /// Flags a covered tile or unflags a flagged one. False, and no change, on any other tile.
    pub fn flag(&mut self, x: u32, y: u32) -> Result<bool, Error> {
        Ok(self.0.apply(Move::Flag(cell(self.0.shape(), x, y)?)))
    }

    /// Reveals a covered tile, even a mine; a zero reveals its neighbours in turn, skipping
    /// flags. False, and no change, on any other tile.
    pub fn reveal(&mut self, x: u32, y: u32) -> Result<bool, Error> {
        Ok(self.0.apply(Move::Dig(cell(self.0.shape(), x, y)?)))
    }

    /// Whether every safe tile is revealed, and no mine.
    pub fn game_won(&self) -> bool {
        self.0.state() == State::Won
    }

    /// Whether a mine is revealed.
    pub fn game_lost(&self) -> bool {
        self.0.state() == State::Lost
    }

    /// The tiles, row by row: `(x, y)` is at `(y - 1) * width + x - 1`.
    pub fn tiles(&self) -> &[u8] {
        self.0.tiles()
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.0.shape().width()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.0.shape().height()
    }
}

fn cell(shape: Shape, x: u32, y: u32) -> Result<Cell, Error> {
    let cell = Cell::new(x.wrapping_sub(1), y.wrapping_sub(1));
    shape.contains(cell).then_some(cell).ok_or(Error::OffBoard(x, y))
}
