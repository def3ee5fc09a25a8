//! The part of a board around one cell.

use mines_core::rules::{Cell, Position, Shape};

/// A rectangle cut from a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// Its top left cell on the board.
    pub corner: Cell,
    /// Its width and height.
    pub shape: Shape,
    /// Its tiles, row by row.
    pub tiles: Vec<u8>,
}

impl Window {
    /// As near to `centre` and to that size as the board's edges allow.
    pub(super) fn around(position: Position<'_>, centre: Cell, width: u32, height: u32) -> Self {
        let board = position.size().shape();
        let (width, height) = (width.min(board.width()), height.min(board.height()));
        let start = |at: u32, side: u32, all: u32| at.saturating_sub(side / 2).min(all - side);
        let corner = Cell::new(
            start(centre.x, width, board.width()),
            start(centre.y, height, board.height()),
        );
        let shape = Shape::new(width, height).unwrap_or(board);
        let tile = |cell: Cell| tile_at(position, Cell::new(corner.x + cell.x, corner.y + cell.y));
        Self { corner, shape, tiles: shape.cells().map(tile).collect() }
    }

    /// The place among its tiles of a cell of the board.
    pub fn index_of(&self, cell: Cell) -> usize {
        self.shape.index(self.place_of(cell))
    }

    pub(super) fn place_of(&self, cell: Cell) -> Cell {
        Cell::new(cell.x - self.corner.x, cell.y - self.corner.y)
    }
}

pub(super) fn tile_at(position: Position<'_>, cell: Cell) -> u8 {
    position.tiles()[position.size().shape().index(cell)]
}
