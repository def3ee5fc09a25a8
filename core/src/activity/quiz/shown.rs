//! What a quiz asks, offers and shows.

use super::{FirstTry, Question, Quiz, QuizAction, QuizStage, knowledge};
use crate::activity::context::Offer;
use crate::activity::scene::Sight;
use crate::logic::memory::Heap;
use crate::logic::rules::{Cell, Position};
use crate::logic::solver::{Role, Solver};
use crate::logic::teach::Answer;

impl Quiz {
    pub fn question(&self) -> Question {
        self.question
    }

    pub fn stage(&self) -> QuizStage {
        self.stage
    }

    pub fn first_try(&self) -> Option<FirstTry> {
        self.first_try
    }

    /// Without the player's notes.
    pub fn position(&self) -> Position<'_> {
        Position { size: self.size, tiles: &self.tiles }
    }

    /// Every cell that would be right.
    pub fn answers(&self) -> impl Iterator<Item = Cell> {
        self.size.shape().cells().filter(|&cell| self.judge(cell) == Some(Answer::Right))
    }

    /// The answer that a hint and the solution lead to.
    pub fn easiest_answer(&self, solver: &mut Solver<Heap>) -> Option<Cell> {
        let proof = self.goal().and_then(|goal| solver.prove(self.position(), goal).ok()?);
        proof.and_then(|proof| proof.conclusion().cells().next()).or(self.answers().next())
    }

    pub fn offers(&self, action: QuizAction) -> Offer {
        let is_asking = self.stage == QuizStage::Asking;
        let is_wrong = matches!(self.stage, QuizStage::Answered(_, it) if it != Answer::Right);
        match action {
            // A proof hides the notes, and may move the board under a finger.
            QuizAction::Pick(_) => Offer::shown_if(is_asking && !self.help.shows_a_step()),
            QuizAction::Help(action) => self.help.offers(action, Offer::Hidden),
            QuizAction::FlagMode(on) => {
                Offer::shown_if(is_asking && self.question != Question::SureMine)
                    .selected_if(self.flag_mode == on)
            }
            QuizAction::Hint => {
                let has_more = self.help.is_silent() || self.help.shows_only_clues();
                Offer::shown_if(is_asking && has_more && !self.help.odds_shown())
            }
            QuizAction::TryAgain => Offer::shown_if(is_wrong),
            QuizAction::ShowSolution => {
                Offer::shown_if(is_wrong || (is_asking && self.first_try.is_some()))
            }
        }
    }

    pub fn sight(&self) -> Sight<'_, Heap> {
        let knowledge = knowledge(self.size, &self.tiles);
        let mut sight = Sight::new(&self.board, knowledge, &self.help, &self.settings);
        (sight.takes_moves, sight.tags) = (self.stage == QuizStage::Asking, &self.tags);
        match (self.stage, self.question) {
            (QuizStage::Answered(cell, Answer::Right), Question::SafeCell) => {
                (sight.framed, sight.marked) = (Some(cell), Some((cell, Role::Safe)))
            }
            (QuizStage::Answered(cell, _), _) => sight.framed = Some(cell),
            (QuizStage::Solution, Question::SafestGuess) => sight.framed = self.answers().next(),
            _ => {}
        }
        sight
    }
}
