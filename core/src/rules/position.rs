//! All that a player can see, and so all that the solver is given.

use super::{BoardError, Size, tile};

/// The tiles on show and the mine total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position<'a> {
    pub(crate) size: Size,
    pub(crate) tiles: &'a [u8],
}

impl<'a> Position<'a> {
    /// `tiles` holds one [`tile`] byte for each cell, row by row.
    pub fn new(size: Size, tiles: &'a [u8]) -> Result<Self, BoardError> {
        let known = |&byte: &u8| {
            tile::number(byte).is_some()
                || [tile::UNREVEALED, tile::FLAG, tile::MINE].contains(&byte)
        };
        if tiles.len() != size.shape().area() || !tiles.iter().all(known) {
            return Err(BoardError::BadTiles);
        }
        Ok(Self { size, tiles })
    }

    /// The shape and the mine total.
    pub fn size(self) -> Size {
        self.size
    }

    /// The tiles, row by row.
    pub fn tiles(self) -> &'a [u8] {
        self.tiles
    }
}
