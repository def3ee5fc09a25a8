//! The rules, once, for the handheld and for boards of millions of tiles. Nothing recurses.
//!
//! ```
//! use mines_core::Fixed;
//! use mines_core::rules::{Board, Cell, Layout, Move, Shape, State};
//!
//! let layout = Layout::<Fixed>::new(Shape::new(4, 1)?, [Cell::new(2, 0)])?;
//! let mut board = Board::new(layout)?;
//! board.apply(Move::Dig(Cell::new(0, 0)));
//! assert_eq!((board.tiles(), board.state()), (&b"01  "[..], State::Playing));
//! # Ok::<(), mines_core::rules::BoardError>(())
//! ```

mod board;
mod grid;
mod layout;
mod position;
mod size;

pub use board::{Board, Measures, Move, State};
pub(crate) use grid::DIRECTIONS;
pub use grid::{Cell, Shape};
pub use layout::Layout;
pub use position::Position;
pub(crate) use size::PRESETS;
pub use size::{ParseSizeError, Size};

/// The bytes that stand for what a player sees on a cell.
pub mod tile {
    /// A covered cell.
    pub const UNREVEALED: u8 = b' ';
    /// A covered cell with a flag on it.
    pub const FLAG: u8 = b'F';
    /// A mine on show.
    pub const MINE: u8 = b'*';
    /// An open cell, by its number of adjacent mines.
    pub const REVEALED: [u8; 9] = *b"012345678";

    /// The number on an open cell.
    #[inline]
    pub fn number(tile: u8) -> Option<u8> {
        Some(tile.wrapping_sub(b'0')).filter(|number| *number <= 8)
    }
}

/// Why a board or position cannot be made. Cells in the messages count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The width or the height is 0.
    #[error("a board needs a width and a height of at least 1")]
    Empty,
    /// The tiles do not fit the memory.
    #[error("the board is too large")]
    TooLarge,
    /// There are more mines than cells.
    #[error("{mines} mines do not fit in {cells} cells")]
    TooManyMines {
        /// The mines asked for.
        mines: u32,
        /// The cells of the board.
        cells: usize,
    },
    /// A mine lies outside the board.
    #[error("the mine at {0} is off the board")]
    MineOffBoard(Cell),
    /// Two mines share a cell.
    #[error("the mine at {0} is listed twice")]
    DuplicateMine(Cell),
    /// A position's tiles are not one known byte for each cell.
    #[error("a position needs one tile (space, F, 0-8 or *) for each cell")]
    BadTiles,
}
