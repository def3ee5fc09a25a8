//! What the player knows: the position, and what was promised about the first dig.

use crate::logic::rules::tile::{FLAG, UNREVEALED};
use crate::logic::rules::{Cell, Position};

/// What is known about a game's first dig.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FirstDig {
    /// It has been made, so only the numbers count.
    Made,
    /// The mines will be laid around it.
    SafeAnywhere,
    /// The mines lie already, and this cell is marked as the start.
    SafeAt(Cell),
    /// Nothing keeps it safe.
    Chance,
}

/// All that a player has to go on. Hints, odds and verdicts follow from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knowledge<'a> {
    pub(crate) position: Position<'a>,
    pub(crate) first_dig: FirstDig,
}

impl<'a> Knowledge<'a> {
    /// `promise` holds until a cell is open. From then on the first dig is [`FirstDig::Made`].
    pub fn new(position: Position<'a>, promise: FirstDig) -> Self {
        let untouched = position.tiles.iter().all(|&tile| tile == UNREVEALED || tile == FLAG);
        Self { position, first_dig: if untouched { promise } else { FirstDig::Made } }
    }

    /// A cell that is safe by promise, and not by the numbers.
    pub(crate) fn safe_first_dig(self) -> Option<Cell> {
        match self.first_dig {
            FirstDig::SafeAnywhere => Some(self.position.size.shape().centre()),
            FirstDig::SafeAt(start) => Some(start),
            FirstDig::Made | FirstDig::Chance => None,
        }
    }
}
