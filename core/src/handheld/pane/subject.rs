//! What a pane is told of the board that it shows.

use crate::activity::settings::Settings;
use crate::logic::memory::Fixed;
use crate::logic::rules::{Board, Cell, Move};
use crate::logic::solver::Knowledge;

#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub board: &'a Board<Fixed>,
    pub knowledge: Knowledge<'a>,
    pub takes_moves: bool,
    pub settings: &'a Settings,
}

impl Subject<'_> {
    /// What flagging a cell acts on: itself, or if the setting says so a number's sure mines.
    pub fn cells_to_flag(&self, cell: Cell) -> heapless::Vec<Cell, 8> {
        if self.board.would_change(Move::Flag(cell)) {
            heapless::Vec::from_array([cell])
        } else if self.settings.number_flags_mines {
            self.board.sure_mines_around(cell)
        } else {
            heapless::Vec::new()
        }
    }
}
