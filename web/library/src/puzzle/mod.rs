//! Any position as a puzzle. The page runs this on its own thread, so that a tap shows at once.

mod landmark;
mod link;
mod shown;
mod words;

use mines_core::Heap;
use mines_core::activity::{self, HelpAction, Jingle, Offer, Pick, Quiz, QuizAction};
use mines_core::rules::{Cell, Move};
use mines_core::solver::Solver;
use mines_web_screen::screen::Command;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

pub use link::{Linked, check_puzzle};
pub use shown::PuzzleScreen;

/// One puzzle, from its first sight to its proof.
#[wasm_bindgen]
pub struct PuzzleBoard {
    quiz: Quiz,
    solver: Solver<Heap>,
    /// On a large board, an open cell near the place that matters.
    landmark: Option<Cell>,
    title: String,
    text: String,
    /// What the trainer said of the first try.
    remark: String,
    is_a_storm: bool,
    has_a_mouse: bool,
    is_skipped: bool,
    /// The last pick was of a number.
    tried_a_chord: bool,
    jingle: Option<Jingle>,
}

/// All of a puzzle that counts.
#[derive(Clone, Copy, Serialize, Tsify)]
pub struct FirstTry {
    right: bool,
    helped: bool,
}

#[wasm_bindgen]
impl PuzzleBoard {
    /// `rows` has a `/` between them.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &str, mines: u32) -> Result<Self, JsError> {
        let mut solver = Solver::default();
        let quiz = link::read(&format!("mines={mines}&rows={rows}"), &mut solver)
            .map_err(|error| JsError::new(&format!("{error:#}")))?;
        Ok(Self {
            landmark: landmark::of(&quiz, &mut solver),
            quiz,
            solver,
            title: String::new(),
            text: String::new(),
            remark: String::new(),
            is_a_storm: false,
            has_a_mouse: false,
            is_skipped: false,
            tried_a_chord: false,
            jingle: None,
        })
    }

    /// The heading and the words that come before its question. A Storm has no help.
    pub fn introduce(&mut self, title: String, text: String, is_a_storm: bool, has_a_mouse: bool) {
        (self.title, self.text) = (title, text);
        (self.is_a_storm, self.has_a_mouse) = (is_a_storm, has_a_mouse);
    }

    /// What the first try came to, such as a change of rating.
    pub fn remark(&mut self, remark: String) {
        self.remark = remark;
    }

    /// A cell's main action.
    pub fn tap(&mut self, x: u32, y: u32) {
        self.pick(Pick::Tap(Cell::new(x, y)));
    }

    /// A flag, on or off.
    pub fn flag(&mut self, x: u32, y: u32) {
        self.pick(Pick::Move(Move::Flag(Cell::new(x, y))));
    }

    /// A chord, which is never an answer.
    pub fn chord(&mut self, x: u32, y: u32) {
        self.pick(Pick::Move(Move::Chord(Cell::new(x, y))));
    }

    /// A button or a key.
    pub fn command(&mut self, command: Command) {
        let flags = self.quiz.offers(QuizAction::FlagMode(true)) == Offer::Selected;
        self.act(match command {
            Command::FlagMode => QuizAction::FlagMode(!flags),
            Command::Skip => return self.is_skipped = self.quiz.first_try().is_none(),
            _ if self.is_a_storm => return,
            Command::Hint => QuizAction::Hint,
            Command::TryAgain => QuizAction::TryAgain,
            Command::Solution => QuizAction::ShowSolution,
            Command::Why => QuizAction::Help(HelpAction::Why),
            Command::PreviousStep => QuizAction::Help(HelpAction::StepBack),
            Command::CloseProof => QuizAction::Help(HelpAction::CloseProof),
            _ => return,
        });
    }

    /// Once there has been one, it must be stored before the screen is shown again.
    #[wasm_bindgen(js_name = firstTry)]
    pub fn first_try(&self) -> Result<Option<Ts<FirstTry>>, JsError> {
        Ok(self.tried().map(|first| first.into_ts()).transpose()?)
    }

    /// The screen as it should be now.
    pub fn screen(&self) -> Result<Ts<PuzzleScreen>, JsError> {
        Ok(shown::screen(self).into_ts()?)
    }
}

impl PuzzleBoard {
    fn tried(&self) -> Option<FirstTry> {
        let first =
            self.quiz.first_try().or(self.is_skipped.then_some(activity::FirstTry::Missed))?;
        Some(FirstTry {
            right: first == activity::FirstTry::Solved,
            helped: first == activity::FirstTry::Helped,
        })
    }

    fn pick(&mut self, pick: Pick) {
        let sight = self.quiz.sight();
        let is_a_chord = sight.takes_moves
            && !matches!(pick, Pick::Move(Move::Flag(_)))
            && sight.number(pick.cell()).is_some_and(|number| number > 0);
        self.act(QuizAction::Pick(pick));
        self.tried_a_chord = is_a_chord;
    }

    fn act(&mut self, action: QuizAction) {
        (self.tried_a_chord, self.jingle) = (false, None);
        if !self.is_skipped {
            let events = self.quiz.act(action, &mut self.solver);
            self.jingle = events.all().iter().rev().find_map(|&event| Jingle::of(event));
        }
    }
}
