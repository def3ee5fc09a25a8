//! Any position as a puzzle that asks for one answer. It knows no mines, so it can judge only by
//! what the position proves.

mod shown;
mod sketch;

use alloc::vec::Vec;

use super::context::{Event, Events};
use super::exercise::Exercise;
use super::help::{Help, HelpAction};
use super::scene::Pick;
use super::settings::Settings;
use crate::logic::memory::Heap;
use crate::logic::rules::{Board, Cell, Move, Position, Size, tile};
use crate::logic::solver::{FirstDig, Knowledge, SolveError, Solver};
use crate::logic::teach::{Answer, Goal, Tag};

/// What a position asks for: the first of these that it has.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Question {
    SafeCell,
    SureMine,
    SafestGuess,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuizAction {
    Pick(Pick),
    /// Turns the pages of a proof.
    Help(HelpAction),
    FlagMode(bool),
    Hint,
    TryAgain,
    ShowSolution,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum QuizStage {
    Asking,
    /// With the cell that was picked, and what it was worth.
    Answered(Cell, Answer),
    Solution,
}

/// How a puzzle was first met. Nothing that follows changes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FirstTry {
    Solved,
    Missed,
    Helped,
}

#[derive(Clone, Debug)]
pub struct Quiz {
    size: Size,
    /// With only the flags that can be proved.
    tiles: Vec<u8>,
    /// The same, and the player's own flags, which are notes and are never judged.
    board: Board<Heap>,
    exercise: Exercise<Heap>,
    question: Question,
    stage: QuizStage,
    first_try: Option<FirstTry>,
    help: Help<Heap>,
    tags: Vec<(Cell, Tag)>,
    flag_mode: bool,
    settings: Settings,
}

impl Quiz {
    /// `None` if nothing is left to find. Fails if no mines fit the position.
    pub fn new(
        position: Position<'_>,
        solver: &mut Solver<Heap>,
    ) -> Result<Option<Self>, SolveError> {
        let size = position.size();
        let unexploded = |&tile: &u8| if tile == tile::MINE { tile::FLAG } else { tile };
        let mut tiles: Vec<u8> = position.tiles().iter().map(unexploded).collect();
        let known = knowledge(size, &tiles);
        let mut exercise = Exercise::of_position(known, solver.odds(known.position)?);
        for (cell, tile) in size.shape().cells().zip(&mut tiles) {
            if *tile == tile::FLAG && !exercise.give_mine(cell) {
                *tile = tile::UNREVEALED;
            }
        }
        let question = match exercise.goal() {
            Some(Goal::Mine(_)) => Question::SureMine,
            Some(_) => Question::SafeCell,
            None if tiles.contains(&tile::UNREVEALED) => Question::SafestGuess,
            None => return Ok(None),
        };
        if question == Question::SureMine {
            exercise.ask_for_mines();
        }
        let board =
            Board::showing(Position { size, tiles: &tiles }).map_err(|_| SolveError::TooLarge)?;
        Ok(Some(Self {
            size,
            tiles,
            board,
            exercise,
            question,
            stage: QuizStage::Asking,
            first_try: None,
            help: Help::new(),
            tags: Vec::new(),
            flag_mode: false,
            settings: Settings::default(),
        }))
    }

    /// An action that is not on offer does nothing.
    pub fn act(&mut self, action: QuizAction, solver: &mut Solver<Heap>) -> Events {
        let mut events = Events::default();
        match action {
            _ if !self.offers(action).is_open() => {}
            QuizAction::Pick(pick) => self.pick(pick, solver, &mut events),
            QuizAction::Help(action) => self.ask(action, solver),
            QuizAction::FlagMode(on) => self.flag_mode = on,
            QuizAction::Hint => {
                self.first_try.get_or_insert(FirstTry::Helped);
                match self.goal() {
                    Some(Goal::SafeNear(near)) => self.ask(HelpAction::Hint(near), solver),
                    _ => self.explain(self.goal(), solver),
                }
            }
            QuizAction::TryAgain => self.enter(QuizStage::Asking),
            QuizAction::ShowSolution => {
                self.enter(QuizStage::Solution);
                self.explain(self.goal(), solver);
                if self.help.marks().is_none() && !self.help.odds_shown() {
                    self.tags =
                        self.answers().map(|cell| (cell, self.tag_of_an_answer())).collect();
                }
            }
        }
        events
    }

    fn judge(&self, cell: Cell) -> Option<Answer> {
        let is_a_mine = self.question == Question::SureMine;
        self.exercise.judge(if is_a_mine { Move::Flag(cell) } else { Move::Dig(cell) })
    }

    fn goal(&self) -> Option<Goal> {
        let shape = self.size.shape();
        match self.exercise.goal()? {
            Goal::Safe(_) => Some(Goal::SafeNear(Cell::new(shape.width() / 2, shape.height() / 2))),
            mine => Some(mine),
        }
    }

    fn tag_of_an_answer(&self) -> Tag {
        if self.question == Question::SureMine { Tag::Mine } else { Tag::Safe }
    }

    /// A chord is no answer: a finger that only missed its cell would be judged on several others.
    fn pick(&mut self, pick: Pick, solver: &mut Solver<Heap>, events: &mut Events) {
        let Some(answer) = self.judge(pick.cell()) else { return };
        match pick.as_move(&self.board, self.flag_mode) {
            Move::Chord(_) => {}
            // Where only a mine is asked for, a tap on one has found it.
            action if self.question == Question::SureMine => {
                self.answer(action.cell(), answer, solver, events)
            }
            action @ Move::Flag(_) => {
                self.board.apply(action);
                events.add(Event::Flagged);
            }
            action if self.board.would_change(action) => {
                self.answer(action.cell(), answer, solver, events)
            }
            _ => {}
        }
    }

    fn answer(
        &mut self,
        cell: Cell,
        answer: Answer,
        solver: &mut Solver<Heap>,
        events: &mut Events,
    ) {
        let is_right = answer == Answer::Right;
        self.first_try.get_or_insert(if is_right { FirstTry::Solved } else { FirstTry::Missed });
        self.enter(QuizStage::Answered(cell, answer));
        events.add(Event::Answered { is_right });
        match (answer, self.question) {
            (Answer::Disproved(goal), _) => self.explain(Some(goal), solver),
            (_, Question::SafestGuess) => self.explain(None, solver),
            (Answer::Right, Question::SureMine) => self.explain(Some(Goal::Mine(cell)), solver),
            (Answer::Right, Question::SafeCell) => {
                self.explain(Some(Goal::Safe(cell)), solver);
                if !self.help.has_steps() {
                    self.explain(self.goal(), solver);
                }
            }
            (_, question) => {
                let is_a_mine = question == Question::SafeCell;
                self.tags = sketch::supposing(self.position(), cell, is_a_mine, solver);
            }
        }
    }

    /// The notes go, as a wrong one would stand in the way of what is shown or tried next.
    fn enter(&mut self, stage: QuizStage) {
        (self.stage, self.flag_mode) = (stage, false);
        self.help.reset();
        self.tags.clear();
        for (cell, &given) in self.size.shape().cells().zip(&self.tiles) {
            if self.board.tile(cell) != Some(given) {
                self.board.apply(Move::Flag(cell));
            }
        }
    }

    /// Marks the proof of a goal, or for want of one shows the odds.
    fn explain(&mut self, goal: Option<Goal>, solver: &mut Solver<Heap>) {
        match goal {
            Some(goal) => {
                self.help.prove(Position { size: self.size, tiles: &self.tiles }, goal, solver)
            }
            None => self.ask(HelpAction::Odds, solver),
        }
    }

    fn ask(&mut self, action: HelpAction, solver: &mut Solver<Heap>) {
        self.help.act(action, knowledge(self.size, &self.tiles), solver, &mut Events::default());
    }
}

fn knowledge(size: Size, tiles: &[u8]) -> Knowledge<'_> {
    Knowledge { position: Position { size, tiles }, first_dig: FirstDig::Made }
}
