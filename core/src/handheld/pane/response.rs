//! What the player's input to a pane came to.

use crate::logic::memory::Fixed;
use crate::logic::rules::{Board, Cell, Move};
use crate::logic::teach::Lesson;

/// What the player chose to do to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pick {
    Tap(Cell),
    Move(Move),
}

impl Pick {
    pub fn cell(self) -> Cell {
        match self {
            Self::Tap(cell) => cell,
            Self::Move(action) => action.cell(),
        }
    }

    /// A tap digs or flags a covered cell, as the switch says, and chords on a number.
    pub fn as_move(self, board: &Board<Fixed>, flag_mode: bool) -> Move {
        match self {
            Self::Move(action) => action,
            Self::Tap(cell) if board.number(cell).is_some() => Move::Chord(cell),
            Self::Tap(cell) if flag_mode => Move::Flag(cell),
            Self::Tap(cell) => Move::Dig(cell),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Response {
    Same,
    Redraw,
    Picked(Pick),
    /// The player was given a hint or the odds.
    Helped,
    /// The setting should change to this.
    Zoom(bool),
    Learn(Lesson),
}

impl Response {
    pub(super) fn redraw_if(changed: bool) -> Self {
        if changed { Self::Redraw } else { Self::Same }
    }
}
