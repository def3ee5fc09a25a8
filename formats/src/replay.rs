//! A game as clicks, whatever format it came from.

use anyhow::Result;
use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Measures, Move, State};

use crate::trail::Trail;
use crate::{Conditions, Mismatch, Name};

/// Where a click lands that counts but touches no cell.
pub const OFF_BOARD: Cell = Cell::new(u32::MAX, u32::MAX);

/// Times are milliseconds from the opening of the first cell, and never go back.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Replay {
    /// Who played.
    pub player: Name,
    /// Useless ones too, and none after the game is over.
    pub clicks: Vec<(i64, Move)>,
    /// The pointer, if the file has more of it than the cells that were clicked.
    pub trail: Trail,
    /// The time of the last click, or of the last event of an unfinished game.
    pub end_ms: i64,
    /// The player knew the board already, so the game is no record.
    pub seen_before: bool,
    /// The deal, and whether the player had help.
    pub conditions: Conditions,
    /// If this is set, a review says so and judges no move.
    pub mismatch: Option<Mismatch>,
    /// What gives cause to doubt the reading, such as a result in the file that its events belie.
    pub warnings: Vec<String>,
}

/// What the clicks of a replay lead to.
pub struct Summary {
    /// After the last click.
    pub state: State,
    /// The 3BV, and how much of it is solved.
    pub measures: Measures,
    /// Whether any flag was placed.
    pub used_flags: bool,
}

impl Replay {
    /// A game in which only the start cell has been dug.
    pub(crate) fn of_start(start: Option<Cell>) -> Self {
        Self {
            clicks: start.map(|start| (0, Move::Dig(start))).into_iter().collect(),
            ..Self::default()
        }
    }

    /// Plays the clicks on `layout`.
    pub fn summary(&self, layout: &Layout<Heap>) -> Result<Summary> {
        let (mut board, mut used_flags) = (Board::new(layout.clone())?, false);
        for &(_, action) in &self.clicks {
            used_flags |= board.apply(action) && matches!(action, Move::Flag(_));
        }
        Ok(Summary { state: board.state(), measures: board.measures(), used_flags })
    }
}
