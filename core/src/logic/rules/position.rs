//! All that a player can see, and so all that the solver is given.

use super::tile::{self, FLAG, REVEALED, UNREVEALED};
use super::{BoardError, Cell, Move, Size};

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
            tile::number(byte).is_some() || [UNREVEALED, FLAG, tile::MINE].contains(&byte)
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

    /// The number on an open cell of the board.
    pub(crate) fn number(self, cell: Cell) -> Option<u8> {
        tile::number(self.tiles[self.size.shape().index(cell)])
    }

    pub(crate) fn is_flagged(self, cell: Cell) -> bool {
        self.tiles[self.size.shape().index(cell)] == FLAG
    }

    /// The neighbours that are not open, flagged or not.
    pub(crate) fn unopened_around(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.size.shape().neighbours(cell).filter(move |&near| self.number(near).is_none())
    }

    /// A number that gives this cell away as a mine, by having just that many unopened neighbours.
    #[inline(never)]
    pub(crate) fn number_that_gives_away(self, mine: Cell) -> Option<Cell> {
        self.size.shape().neighbours(mine).find(|&near| {
            self.number(near)
                .is_some_and(|number| self.unopened_around(near).count() == number.into())
        })
    }

    /// The cells that a move would dig, cascades aside.
    pub(crate) fn targets(self, action: Move) -> heapless::Vec<Cell, 8> {
        let shape = self.size.shape();
        let tile = move |cell| shape.contains(cell).then(|| self.tiles[shape.index(cell)]);
        let showing = |wanted| move |cell: &Cell| tile(*cell) == Some(wanted);
        let around = shape.neighbours(action.cell());
        match action {
            Move::Dig(cell) => Some(cell).into_iter().filter(showing(UNREVEALED)).collect(),
            Move::Chord(cell)
                if tile(cell) == Some(REVEALED[around.clone().filter(showing(FLAG)).count()]) =>
            {
                around.filter(showing(UNREVEALED)).collect()
            }
            _ => heapless::Vec::new(),
        }
    }
}
