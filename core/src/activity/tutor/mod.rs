//! A lesson: its idea, a worked example, and puzzles without end. The drill mixes those mastered.

mod status;

use core::task::Poll;

pub use status::{Mood, Task, TutorMessage, TutorStatus};

use super::context::{Busy, Context, Event, Offer, Refusal};
use super::exercise::Exercise;
use super::help::{Help, HelpAction};
use super::mastery::RUN_TO_MASTER;
use super::profile::Profile;
use super::scene::{Pick, cells_to_flag};
use crate::logic::bits::BitSet;
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, Cell, Move, Size};
use crate::logic::solver::{FirstDig, Knowledge};
use crate::logic::teach::{Answer, Goal, Lesson, Puzzle, PuzzleMaker};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TutorAction {
    Pick(Pick),
    /// Turns the pages of a proof. A lesson has a hint of its own, and no odds to ask for.
    Help(HelpAction),
    FlagMode(bool),
    ShowExample,
    /// Proves something that is still to find. The puzzle then does not add to the run.
    Hint,
    NextPuzzle,
    /// Begins a game that needs the technique.
    PlayARealBoard,
}

#[derive(Clone, Debug)]
enum Stage {
    Making {
        maker: PuzzleMaker,
        /// It waits a tick, since the last step and a new screen are too much for one frame.
        made: Option<Puzzle>,
        is_the_example: bool,
    },
    Idea,
    /// The example's proof has been begun, or for `guessing` its odds show.
    Example,
    Solving,
    /// With the cell of the last answer.
    Right(Cell),
    Wrong(Mistake),
}

#[derive(Clone, Copy, Debug)]
struct Mistake {
    action: Move,
    answer: Answer,
    /// If nothing is certain of the cell, an arrangement that has it the other way.
    mines: BitSet<2>,
}

/// The puzzle on show.
#[derive(Clone, Debug)]
struct Sheet<M: Memory> {
    puzzle: Puzzle,
    board: Board<M>,
    exercise: Exercise<M>,
    was_helped: bool,
    /// Its safe cells have been opened, to show what they were hiding.
    is_solved: bool,
}

impl<M: Memory> Sheet<M> {
    fn knowledge(&self) -> Knowledge<'_> {
        Knowledge { position: self.puzzle.position(), first_dig: FirstDig::Made }
    }
}

#[derive(Clone, Debug)]
pub struct Tutor<M: Memory> {
    /// `None` in the drill.
    lesson: Option<Lesson>,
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
        let stage = match lesson {
            Some(lesson) => Stage::Making {
                maker: PuzzleMaker::example(lesson),
                made: None,
                is_the_example: true,
            },
            None => next_puzzle(None, profile),
        };
        Self { lesson, stage, sheet: None, help: Help::new(), flag_mode: false, run }
    }

    pub fn offers(&self, action: TutorAction, _: &Profile<M>) -> Offer {
        let Some(sheet) = &self.sheet else { return Offer::Hidden };
        let solving = Offer::shown_if(matches!(self.stage, Stage::Solving));
        match action {
            TutorAction::Pick(_) => solving,
            TutorAction::Help(action) => self.help.offers(action, Offer::Hidden),
            TutorAction::FlagMode(on) => solving.selected_if(self.flag_mode == on),
            TutorAction::ShowExample => Offer::shown_if(matches!(self.stage, Stage::Idea)),
            TutorAction::Hint => solving.enabled_if(sheet.exercise.goal().is_some()),
            TutorAction::NextPuzzle => {
                Offer::shown_if(!matches!(self.stage, Stage::Making { .. } | Stage::Solving))
            }
            TutorAction::PlayARealBoard => Offer::shown_if(self.has_just_mastered()),
        }
    }

    pub fn act(&mut self, action: TutorAction, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        self.offers(action, cx.profile).or_refuse()?;
        let sheet = self.sheet.as_mut().ok_or(Refusal::NotOffered)?;
        match action {
            TutorAction::Pick(pick) => self.pick(pick, cx)?,
            TutorAction::Help(action) => {
                self.help.act(action, sheet.knowledge(), cx.solver, &mut cx.events)
            }
            TutorAction::FlagMode(on) => self.flag_mode = on,
            TutorAction::ShowExample => {
                let goal = sheet.puzzle.goal();
                self.stage = Stage::Example;
                self.explain(goal, cx);
            }
            TutorAction::Hint => {
                let goal = sheet.exercise.goal();
                sheet.was_helped = true;
                self.explain(goal, cx);
            }
            TutorAction::NextPuzzle => {
                self.run %= RUN_TO_MASTER;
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
        let Stage::Making { maker, made, is_the_example } = &mut self.stage else {
            return Busy::No;
        };
        let Some(puzzle) = made.take() else {
            if let Poll::Ready(puzzle) = maker.step(cx.solver) {
                *made = Some(puzzle);
            }
            return Busy::Yes;
        };
        self.stage = if *is_the_example { Stage::Idea } else { Stage::Solving };
        self.lay_out(puzzle);
        cx.events.add(Event::NewPuzzle);
        Busy::No
    }

    #[inline(never)] // The new board is on the stack only meanwhile.
    fn lay_out(&mut self, puzzle: Puzzle) {
        self.help.reset();
        self.sheet = puzzle.board().ok().map(|board| Sheet {
            exercise: Exercise::of_puzzle(&puzzle),
            board,
            puzzle,
            was_helped: false,
            is_solved: false,
        });
    }

    pub fn busy(&self) -> Busy {
        Busy::when(matches!(self.stage, Stage::Making { .. }))
    }

    fn has_just_mastered(&self) -> bool {
        matches!(self.stage, Stage::Right(_)) && self.run == RUN_TO_MASTER && self.lesson.is_some()
    }

    /// Every second puzzle of `all-safe` is to be solved by chording.
    fn number_to_chord(&self) -> Option<Cell> {
        let asks = self.lesson == Some(Lesson::AllSafe) && self.run % 2 == 1;
        let sheet = self.sheet.as_ref().filter(|_| asks && matches!(self.stage, Stage::Solving))?;
        let (cell, board) = (sheet.exercise.digs_left().next()?, &sheet.board);
        board.shape().neighbours(cell).find(|&near| board.would_change(Move::Chord(near)))
    }

    /// Steps through the proof of a goal, or for want of one shows the odds.
    fn explain(&mut self, goal: Option<Goal>, cx: &mut Context<'_, M>) {
        let Some(sheet) = &self.sheet else { return };
        if let Some(goal) = goal {
            self.help.prove(sheet.puzzle.position(), goal, cx.solver);
        }
        let action = if goal.is_some() { HelpAction::Why } else { HelpAction::Odds };
        self.help.act(action, sheet.knowledge(), cx.solver, &mut cx.events);
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_, M>) -> Result<(), Refusal> {
        let sheet = self.sheet.as_ref().ok_or(Refusal::NotOffered)?;
        let action = pick.as_move(&sheet.board, self.flag_mode);
        let is_flag = matches!(action, Move::Flag(_));
        let digs_by_hand =
            matches!(action, Move::Dig(_)) && sheet.puzzle.judge(action) == Some(Answer::Right);
        if digs_by_hand && self.number_to_chord().is_some() {
            return Err(Refusal::ChordInstead);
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
        if is_right && sheet.exercise.goal().is_some() {
            return cx.events.add(if is_flag { Event::Flagged } else { Event::Opened });
        }
        if is_right {
            self.run += u8::from(!sheet.was_helped);
            self.stage = Stage::Right(action.cell());
            sheet.is_solved = true;
            for cell in sheet.puzzle.safe() {
                sheet.board.apply(Move::Dig(cell));
            }
        } else {
            let mut mines = BitSet::default();
            if answer == Answer::Unproved
                && let Ok(Some(cells)) =
                    sheet.puzzle.arrangement(action.cell(), !is_flag, cx.solver)
            {
                cells.for_each(|mine| mines.insert(sheet.board.shape().index(mine)));
            }
            if let Answer::Disproved(goal) = answer {
                self.help.prove(sheet.puzzle.position(), goal, cx.solver);
            }
            self.run = 0;
            self.stage = Stage::Wrong(Mistake { action, answer, mines });
        }
        cx.events.add(Event::Answered { is_right });
        if sheet.exercise.must_guess() {
            self.explain(None, cx);
        }
        if let Some(lesson) = self.lesson {
            cx.profile.set_run(lesson, self.run);
        }
    }
}

fn next_puzzle<M: Memory>(lesson: Option<Lesson>, profile: &mut Profile<M>) -> Stage {
    let (seed, mastery) = (profile.puzzle_seed(), profile.mastery());
    let turn = seed as u32 as usize % mastery.mastered().count().max(1);
    let lesson = lesson.or(mastery.mastered().nth(turn)).unwrap_or(Lesson::AllMines);
    Stage::Making { maker: PuzzleMaker::new(lesson, seed), made: None, is_the_example: false }
}
