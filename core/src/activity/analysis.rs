//! Help on a position that belongs to no game.

use super::context::{Events, Offer};
use super::help::{Help, HelpAction};
use super::scene::Sight;
use super::settings::Settings;
use crate::logic::memory::Heap;
use crate::logic::rules::{Board, BoardError, Position, Size};
use crate::logic::solver::{FirstDig, Knowledge, Solver};
use crate::logic::teach::Goal;

/// It knows no profile. Before it shows anything, tell the profile with
/// [`note_studied`](super::Profile::note_studied).
#[derive(Clone, Debug)]
pub struct Analysis {
    size: Size,
    /// It has the position's tiles, and no mines.
    board: Board<Heap>,
    help: Help<Heap>,
    settings: Settings,
}

impl Analysis {
    pub fn new(position: Position<'_>) -> Result<Self, BoardError> {
        let board = Board::showing(position)?;
        Ok(Self { size: position.size, board, help: Help::new(), settings: Settings::default() })
    }

    pub fn offers(&self, action: HelpAction) -> Offer {
        self.help.offers(action, Offer::Enabled)
    }

    /// An action that is not offered does nothing.
    pub fn act(&mut self, action: HelpAction, solver: &mut Solver<Heap>) {
        if self.offers(action).is_open() {
            let knowledge = knowledge(self.size, &self.board);
            self.help.act(action, knowledge, solver, &mut Events::default());
        }
    }

    /// Marks a goal's proof, if it has one, ready for `Why`.
    pub fn prove(&mut self, goal: Goal, solver: &mut Solver<Heap>) {
        self.help.prove(knowledge(self.size, &self.board).position, goal, solver);
    }

    pub fn sight(&self) -> Sight<'_, Heap> {
        Sight::new(&self.board, knowledge(self.size, &self.board), &self.help, &self.settings)
    }
}

fn knowledge(size: Size, board: &Board<Heap>) -> Knowledge<'_> {
    Knowledge::new(Position { size, tiles: board.tiles() }, FirstDig::Chance)
}
