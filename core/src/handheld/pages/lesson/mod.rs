//! A lesson: its idea, a worked example, and puzzles without end. The drill mixes those mastered.

mod exercise;
mod view;

use core::task::Poll;

use exercise::{Cells, Exercise};

use super::{Actions, Context, Next, Route, Screen, play};
use crate::activity::mastery::RUN_TO_MASTER;
use crate::activity::profile::Profile;
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::pane::{BoardPane, Pick, Response, Subject};
use crate::handheld::sound::Jingle;
use crate::handheld::ui::Ui;
use crate::handheld::view::Tool;
use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::{Cell, Move, Size};
use crate::logic::solver::{FirstDig, Knowledge};
use crate::logic::teach::{Answer, Goal, Lesson, Puzzle, PuzzleMaker};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    ShowExample,
    NextPuzzle,
    FlagMode(bool),
    Hint,
    PlayARealBoard,
}

#[derive(Clone, Debug)]
enum Phase {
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
    Right,
    Wrong(Mistake),
}

#[derive(Clone, Copy, Debug)]
struct Mistake {
    action: Move,
    answer: Answer,
    /// If nothing is certain of the cell, an arrangement that has it the other way.
    mines: Cells,
}

#[derive(Clone, Debug)]
pub(crate) struct Tutor {
    /// `None` in the drill.
    lesson: Option<Lesson>,
    phase: Phase,
    exercise: Option<Exercise>,
    pane: BoardPane,
    flag_mode: bool,
    /// The puzzles solved in a row.
    run: u8,
}

fn subject<'a>(exercise: &'a Exercise, phase: &Phase, profile: &'a Profile) -> Subject<'a> {
    let knowledge = Knowledge { position: exercise.puzzle.position(), first_dig: FirstDig::Made };
    let takes_moves = matches!(phase, Phase::Solving);
    Subject { board: &exercise.board, knowledge, takes_moves, settings: profile.settings() }
}

impl Tutor {
    #[inline(always)] // So that the device builds it in place.
    pub fn open(lesson: Option<Lesson>, profile: &mut Profile) -> Self {
        let mastery = profile.mastery();
        let run = lesson.map_or(0, |lesson| mastery.run(lesson) % RUN_TO_MASTER);
        let phase = match lesson {
            Some(lesson) => Phase::Making {
                maker: PuzzleMaker::example(lesson),
                made: None,
                is_the_example: true,
            },
            None => next_puzzle(None, profile),
        };
        let pane = BoardPane::new(Size::EASY.shape(), Cell::default(), false);
        Self { lesson, phase, exercise: None, pane, flag_mode: false, run }
    }

    /// Every second puzzle of `all-safe` is to be solved by chording.
    fn number_to_chord(&self) -> Option<Cell> {
        let asks = self.lesson == Some(Lesson::AllSafe) && self.run % 2 == 1;
        self.exercise
            .as_ref()
            .filter(|_| asks && matches!(self.phase, Phase::Solving))?
            .number_to_chord()
    }

    /// Says whether the puzzle is ready.
    #[inline(never)] // The new board and pane are on the stack only meanwhile.
    fn go_on_making(&mut self, cx: &mut Context<'_>) -> bool {
        let Phase::Making { maker, made, is_the_example } = &mut self.phase else { return false };
        let Some(puzzle) = made.take() else {
            if let Poll::Ready(puzzle) = maker.step(cx.solver) {
                *made = Some(puzzle);
            }
            return false;
        };
        self.phase = if *is_the_example { Phase::Idea } else { Phase::Solving };
        let shape = puzzle.position().size().shape();
        self.pane.show_another(shape, shape.centre());
        self.exercise = Exercise::new(puzzle);
        true
    }

    /// Steps through the proof of a goal, or for want of one shows the odds.
    fn explain(&mut self, goal: Option<Goal>, cx: &mut Context<'_>) {
        let Some(exercise) = &self.exercise else { return };
        let subject = subject(exercise, &self.phase, cx.profile);
        match goal {
            Some(goal) => {
                self.pane.help.prove(subject.knowledge.position, goal, cx.solver);
                self.pane.use_tool(Tool::Why, subject, cx.solver, cx.shell);
            }
            None => _ = self.pane.help.toggle_odds(subject.knowledge, cx.solver, cx.shell),
        }
    }

    fn respond(&mut self, response: Response, cx: &mut Context<'_>) -> Next {
        if let (Response::Picked(pick), Phase::Solving) = (response, &self.phase) {
            cx.shell.notice.clear();
            self.pane.cursor = pick.cell();
            self.pick(pick, cx);
        }
        cx.heed(response)
    }

    fn pick(&mut self, pick: Pick, cx: &mut Context<'_>) {
        let Some(exercise) = &self.exercise else { return };
        let action = pick.as_move(&exercise.board, self.flag_mode);
        let is_flag = matches!(action, Move::Flag(_));
        let cells = if is_flag {
            subject(exercise, &self.phase, cx.profile).cells_to_flag(action.cell())
        } else {
            exercise.board.targets(action)
        };
        let digs_by_hand =
            matches!(action, Move::Dig(_)) && exercise.puzzle.judge(action) == Some(Answer::Right);
        if digs_by_hand && self.number_to_chord().is_some() {
            cx.shell.tell(&"That cell is safe. But this time chord: tap the lit number itself.");
        } else if is_flag && exercise.lesson() == Lesson::Guessing {
            cx.shell.tell(&"No mine is sure here. Dig the cell that is least likely to be one.");
        } else {
            for cell in cells {
                self.judge(if is_flag { Move::Flag(cell) } else { Move::Dig(cell) }, cx);
            }
        }
    }

    fn judge(&mut self, action: Move, cx: &mut Context<'_>) {
        let (Some(exercise), Phase::Solving) = (&mut self.exercise, &self.phase) else { return };
        let Some(answer) = exercise.answer(action) else { return };
        let is_flag = matches!(action, Move::Flag(_));
        self.pane.help.clear();
        if answer == Answer::Right && exercise.goal().is_some() {
            cx.shell.speaker.play(if is_flag { Jingle::Flag } else { Jingle::Dig });
            return;
        }
        if answer == Answer::Right {
            self.run += u8::from(!exercise.was_helped);
            self.phase = Phase::Right;
            exercise.reveal();
        } else {
            let mut mines = Cells::default();
            if answer == Answer::Unproved
                && let Ok(Some(cells)) =
                    exercise.puzzle.arrangement(action.cell(), !is_flag, cx.solver)
            {
                cells.for_each(|mine| mines.insert(exercise.board.shape().index(mine)));
            }
            if let Answer::Disproved(goal) = answer {
                self.pane.help.prove(exercise.puzzle.position(), goal, cx.solver);
            }
            self.run = 0;
            self.phase = Phase::Wrong(Mistake { action, answer, mines });
        }
        cx.shell.speaker.play(if answer == Answer::Right { Jingle::Win } else { Jingle::Refused });
        if exercise.lesson() == Lesson::Guessing {
            self.explain(None, cx);
        }
        if let Some(lesson) = self.lesson {
            cx.profile.set_run(lesson, self.run);
        }
    }
}

fn next_puzzle(lesson: Option<Lesson>, profile: &mut Profile) -> Phase {
    let (seed, mastery) = (profile.puzzle_seed(), profile.mastery());
    let turn = seed as u32 as usize % mastery.mastered().count().max(1);
    let lesson = lesson.or(mastery.mastered().nth(turn)).unwrap_or(Lesson::AllMines);
    Phase::Making { maker: PuzzleMaker::new(lesson, seed), made: None, is_the_example: false }
}

impl Screen for Tutor {
    type Action = Action;

    fn name(&self) -> &'static str {
        "lesson"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        view::show(self, ui, actions, profile);
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        let Some(exercise) = &mut self.exercise else { return Next::Redraw };
        match action {
            Action::FlagMode(on) => self.flag_mode = on,
            Action::ShowExample => {
                let goal = exercise.puzzle.goal();
                self.phase = Phase::Example;
                self.explain(goal, cx);
            }
            Action::Hint => {
                let goal = exercise.goal();
                exercise.was_helped = true;
                self.explain(goal, cx);
            }
            Action::NextPuzzle => {
                self.run %= RUN_TO_MASTER;
                self.phase = next_puzzle(self.lesson, cx.profile);
            }
            Action::PlayARealBoard => {
                let grade = exercise.lesson().grade();
                let size = if grade == Some(Grade::Singles) { Size::BEGINNER } else { Size::EASY };
                let deal = if grade.is_some() { Deal::NoGuess } else { Deal::SafeStart };
                play::begin(cx.profile.dealt_setup(size, deal, grade), cx);
                return Next::Go(Route::Game);
            }
        }
        Next::Redraw
    }

    fn use_tool(&mut self, tool: Tool, cx: &mut Context<'_>) -> Next {
        let Some(exercise) = &self.exercise else { return Next::Same };
        let subject = subject(exercise, &self.phase, cx.profile);
        let response = self.pane.use_tool(tool, subject, cx.solver, cx.shell);
        self.respond(response, cx)
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        let Some(exercise) = &self.exercise else { return Next::Same };
        let subject = subject(exercise, &self.phase, cx.profile);
        let response = self.pane.gesture(gesture, subject, cx.view, cx.shell);
        self.respond(response, cx)
    }

    fn key(&mut self, key: Key, cx: &mut Context<'_>) -> Option<Next> {
        let exercise = self.exercise.as_ref().filter(|_| matches!(self.phase, Phase::Solving))?;
        let response = self.pane.key(key, subject(exercise, &self.phase, cx.profile), cx.shell)?;
        Some(self.respond(response, cx))
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        Next::redraw_if(self.go_on_making(cx))
    }

    fn is_busy(&self) -> bool {
        matches!(self.phase, Phase::Making { .. })
    }
}
