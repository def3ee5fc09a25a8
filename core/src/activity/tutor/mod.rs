//! A lesson: a few boards that show its rule, and then puzzles without end. The drill mixes those
//! mastered, and First steps teaches the controls.

mod sheet;
mod status;

use core::task::Poll;

pub(super) use sheet::Lead;
use sheet::{Mistake, Sheet};
pub use status::{Mood, Task, Todo, TutorMessage, TutorStatus};

use super::context::{Busy, Context, Event, Offer, Refusal};
use super::help::{Help, HelpAction};
use super::mastery::RUN_TO_MASTER;
use super::profile::Profile;
use super::scene::{Pick, cells_to_flag};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Move, Size};
use crate::logic::teach::{Answer, Example, FIRST_STEPS, Goal, Lesson, Puzzle, PuzzleMaker};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TutorAction {
    Pick(Pick),
    /// Turns the pages of a proof. A lesson has a hint of its own, and no odds to ask for.
    Help(HelpAction),
    FlagMode(bool),
    /// Works one of the lesson's first boards through.
    ShowExample,
    /// Leaves those boards for the puzzles.
    Skip,
    /// Proves something that is still to find, or for a guess shows the odds. The puzzle then does not
    /// add to the run.
    Hint,
    /// The same board from its start. It does not add to the run either.
    TryAgain,
    /// After a wrong answer, marks the right ones, ready for `Why`.
    ShowSolution,
    /// The next of the first boards, or else a puzzle.
    NextPuzzle,
    /// Begins a game that needs the technique.
    PlayARealBoard,
}

#[derive(Clone, Debug)]
enum Stage {
    /// The next of the first boards comes with the next tick.
    Setting,
    Making {
        maker: PuzzleMaker,
        /// It waits a tick, since the last step and a new screen are too much for one frame.
        made: Option<Puzzle>,
    },
    Solving,
    /// At one of the first boards that is only a sketch.
    Looking,
    /// The example's proof has been begun, or for `guessing` its odds show.
    Example,
    /// With the cell of the last answer.
    Right(Cell),
    Wrong(Mistake),
    Solution,
}

#[derive(Clone, Debug)]
pub struct Tutor<M: Memory> {
    /// `None` in the drill. First steps leads to the first lesson.
    lesson: Option<Lesson>,
    is_first_steps: bool,
    /// The first boards that are still to come.
    examples: &'static [Example],
    stage: Stage,
    sheet: Option<Sheet<M>>,
    help: Help<M>,
    flag_mode: bool,
    /// The puzzles solved in a row.
    run: u8,
}

impl<M: Memory> Tutor<M> {
    /// A lesson, or with `None` the drill.
    #[inline(always)] // So that the device builds it in place.
    pub fn new(lesson: Option<Lesson>, profile: &mut Profile<M>) -> Self {
        let run = lesson.map_or(0, |lesson| profile.mastery().run(lesson) % RUN_TO_MASTER);
        let examples = lesson.map_or(&[][..], Lesson::examples);
        let stage = if examples.is_empty() { next_puzzle(lesson, profile) } else { Stage::Setting };
        let help = Help::new();
        Self {
            lesson,
            is_first_steps: false,
            examples,
            stage,
            sheet: None,
            help,
            flag_mode: false,
            run,
        }
    }

    /// Makes a tutor that has just been made for the first lesson teach the controls instead.
    pub fn teach_first_steps(&mut self) {
        (self.is_first_steps, self.examples, self.run) = (true, &FIRST_STEPS, 0);
    }

    pub fn offers(&self, action: TutorAction, _: &Profile<M>) -> Offer {
        let Some(sheet) = &self.sheet else { return Offer::Hidden };
        let (is_solving, is_an_example) =
            (matches!(self.stage, Stage::Solving), sheet.example.is_some());
        let has_failed = matches!(self.stage, Stage::Wrong(_) | Stage::Solution);
        let is_worked = matches!(self.stage, Stage::Example);
        let may_skip = is_an_example && !self.is_first_steps;
        match action {
            TutorAction::Pick(_) => Offer::shown_if(is_solving),
            TutorAction::Help(action) => self.help.offers(action, Offer::Hidden),
            TutorAction::FlagMode(on) => {
                Offer::shown_if(is_solving).selected_if(self.flag_mode == on)
            }
            TutorAction::ShowExample => Offer::shown_if(may_skip && is_solving),
            TutorAction::Skip => Offer::shown_if(may_skip && (is_solving || is_worked)),
            TutorAction::Hint => Offer::shown_if(is_solving && !is_an_example),
            TutorAction::TryAgain => Offer::shown_if(has_failed || is_worked),
            TutorAction::ShowSolution => Offer::shown_if(matches!(self.stage, Stage::Wrong(_))),
            TutorAction::NextPuzzle => {
                let is_the_end = self.is_first_steps && self.examples.is_empty();
                Offer::shown_if(
                    !is_the_end
                        && (has_failed || matches!(self.stage, Stage::Right(_) | Stage::Looking)),
                )
            }
            TutorAction::PlayARealBoard => Offer::shown_if(self.has_just_finished()),
        }
    }

    pub fn act(&mut self, action: TutorAction, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        self.offers(action, cx.profile).or_refuse()?;
        let sheet = self.sheet.as_mut().ok_or(Refusal::NotOffered)?;
        let goal = sheet.goal();
        match action {
            TutorAction::Pick(pick) => self.pick(pick, cx)?,
            TutorAction::Help(action) => {
                self.help.act(action, sheet.knowledge(), cx.solver, &mut cx.events)
            }
            TutorAction::FlagMode(on) => self.flag_mode = on,
            TutorAction::ShowExample => {
                self.stage = Stage::Example;
                self.explain(goal, cx);
            }
            TutorAction::Hint => {
                sheet.was_helped = true;
                self.explain(goal, cx);
            }
            TutorAction::TryAgain => {
                let (puzzle, example) = (sheet.puzzle.clone(), sheet.example);
                self.set(puzzle, example, true, cx);
            }
            TutorAction::ShowSolution => {
                self.stage = Stage::Solution;
                if let Some(goal) = goal {
                    self.help.prove(sheet.puzzle.position(), goal, cx.solver);
                }
            }
            TutorAction::NextPuzzle if !self.examples.is_empty() => self.stage = Stage::Setting,
            TutorAction::NextPuzzle | TutorAction::Skip => {
                (self.examples, self.run) = (&[], self.run % RUN_TO_MASTER);
                self.stage = next_puzzle(self.lesson, cx.profile);
            }
            TutorAction::PlayARealBoard => {
                let grade = sheet.puzzle.lesson().grade();
                let size = if grade == Some(Grade::Singles) { Size::BEGINNER } else { Size::EASY };
                let deal = if grade.is_some() { Deal::NoGuess } else { Deal::SafeStart };
                let setup = cx.profile.dealt_setup(size, deal, grade);
                cx.begin(setup)?;
            }
        }
        Ok(())
    }

    /// Makes a little more of the next puzzle.
    pub fn tick(&mut self, _ms: u32, cx: &mut Context<'_, M>) -> Busy {
        match (&mut self.stage, self.examples, self.lesson) {
            (Stage::Setting, [example, later @ ..], Some(lesson)) => {
                self.examples = later;
                self.set(example.puzzle(lesson, cx.solver), Some(example), false, cx);
            }
            (Stage::Making { maker, made }, ..) => match made.take() {
                Some(puzzle) => self.set(puzzle, None, false, cx),
                None => {
                    if let Poll::Ready(puzzle) = maker.step(cx.solver) {
                        *made = Some(puzzle);
                    }
                }
            },
            _ => {}
        }
        self.busy()
    }

    pub fn busy(&self) -> Busy {
        Busy::when(matches!(self.stage, Stage::Setting | Stage::Making { .. }))
    }

    #[inline(never)] // The new board is on the stack only meanwhile.
    fn set(
        &mut self,
        puzzle: Puzzle,
        example: Option<&'static Example>,
        was_helped: bool,
        cx: &mut Context<'_, M>,
    ) {
        let is_a_sketch = example.is_some_and(Example::is_a_sketch);
        self.stage = if is_a_sketch { Stage::Looking } else { Stage::Solving };
        self.help.reset();
        // A switch left on Flag would turn the next board's dig into a wrong answer.
        self.flag_mode &= example.is_none();
        self.sheet = Sheet::new(puzzle, example, was_helped);
        cx.events.add(Event::NewPuzzle);
    }

    /// Whether the last answer has mastered the lesson, or ended First steps.
    fn has_just_finished(&self) -> bool {
        let is_done =
            if self.is_first_steps { self.examples.is_empty() } else { self.run == RUN_TO_MASTER };
        is_done && self.lesson.is_some() && matches!(self.stage, Stage::Right(_))
    }

    /// An example may ask for a chord, and so does every second puzzle of `all-safe`.
    fn number_to_chord(&self) -> Option<Cell> {
        let sheet = self.sheet.as_ref().filter(|_| matches!(self.stage, Stage::Solving))?;
        if let Some(example) = sheet.example {
            return example.to_chord();
        }
        let asks = self.lesson == Some(Lesson::AllSafe) && self.run % 2 == 1;
        let (cell, board) = (sheet.digs_left().next().filter(|_| asks)?, &sheet.board);
        board.shape().neighbours(cell).find(|&near| board.would_change(Move::Chord(near)))
    }

    /// Steps through the proof of a goal, or for want of one shows the odds.
    fn explain(&mut self, goal: Option<Goal>, cx: &mut Context<'_, M>) {
        let Some(sheet) = &self.sheet else { return };
        if let Some(goal) = goal {
            self.help.prove(sheet.puzzle.position(), goal, cx.solver);
        }
        let action = match goal {
            Some(_) => HelpAction::Why,
            None if self.help.odds_shown() => return,
            None => HelpAction::Odds,
        };
        self.help.act(action, sheet.knowledge(), cx.solver, &mut cx.events);
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        let sheet = self.sheet.as_ref().ok_or(Refusal::NotOffered)?;
        let action = pick.as_move(&sheet.board, self.flag_mode);
        let is_flag = matches!(action, Move::Flag(_));
        if let Move::Dig(cell) = action {
            if self.number_to_chord().is_some() && sheet.puzzle.judge(action) == Some(Answer::Right)
            {
                return Err(Refusal::ChordInstead);
            }
            // Where only mines are asked for, a tap on one has found it.
            if sheet.digs_left().next().is_none() && sheet.flags_left().any(|mine| mine == cell) {
                return Err(Refusal::FoundAMine(cx.profile.settings().pointer));
            }
        }
        if is_flag && sheet.exercise.must_guess() {
            return Err(Refusal::NoSureMine);
        }
        let cells = if is_flag {
            cells_to_flag(&sheet.board, action.cell(), cx.profile.settings())
        } else {
            sheet.board.targets(action)
        };
        for cell in cells {
            self.judge(if is_flag { Move::Flag(cell) } else { Move::Dig(cell) }, cx);
        }
        Ok(())
    }

    fn judge(&mut self, action: Move, cx: &mut Context<'_, M>) {
        let (Some(sheet), Stage::Solving) = (&mut self.sheet, &self.stage) else { return };
        let Some(answer) = sheet.exercise.answer(action) else { return };
        let (is_flag, is_right) = (matches!(action, Move::Flag(_)), answer == Answer::Right);
        self.help.clear();
        if is_right && is_flag {
            sheet.board.apply(action);
        }
        if is_right && sheet.goal().is_some() {
            return cx.events.add(if is_flag { Event::Flagged } else { Event::Opened });
        }
        if is_right {
            self.stage = Stage::Right(action.cell());
            sheet.reveal();
        } else {
            self.stage = Stage::Wrong(Mistake::new(action, answer, &sheet.puzzle, cx.solver));
        }
        if let Answer::Disproved(goal) = answer {
            self.help.prove(sheet.puzzle.position(), goal, cx.solver);
        }
        cx.events.add(Event::Answered { is_right });
        if sheet.example.is_none() {
            self.run = if is_right { self.run + u8::from(!sheet.was_helped) } else { 0 };
            self.lesson.into_iter().for_each(|lesson| cx.profile.set_run(lesson, self.run));
        }
        if sheet.exercise.must_guess() {
            self.explain(None, cx);
        }
    }
}

fn next_puzzle<M: Memory>(lesson: Option<Lesson>, profile: &mut Profile<M>) -> Stage {
    let (seed, mastery) = (profile.puzzle_seed(), profile.mastery());
    let turn = seed as u32 as usize % mastery.mastered().count().max(1);
    let lesson = lesson.or(mastery.mastered().nth(turn)).unwrap_or(Lesson::AllMines);
    Stage::Making { maker: PuzzleMaker::new(lesson, seed), made: None }
}
