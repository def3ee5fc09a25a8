//! How a lesson stands, and what there is to say of it.

use super::sheet::{Lead, Sheet, Shows};
use super::{Stage, Tutor};
use crate::activity::profile::Profile;
use crate::activity::scene::{Scene, Sight};
use crate::activity::settings::Pointer;
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Move};
use crate::logic::solver::{Percent, Role};
use crate::logic::teach::{Answer, Example, Lesson, Puzzle};

#[derive(Clone, Copy, Debug)]
pub struct TutorStatus<'a> {
    /// `None` in the drill.
    pub lesson: Option<Lesson>,
    pub is_first_steps: bool,
    /// The puzzles solved in a row.
    pub run: u8,
    /// Whether the puzzles have begun, and so the run.
    pub has_a_run: bool,
    /// Once it has been answered, for the log.
    pub answered: Option<&'a Puzzle>,
    pub was_helped: bool,
    pub message: TutorMessage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TutorMessage {
    Making,
    /// One of the boards that a lesson begins with, or with `None` First steps.
    Guided {
        lesson: Option<Lesson>,
        example: &'static Example,
        todo: Todo,
        pointer: Pointer,
        mines_left: Option<u32>,
    },
    /// One of them that is only to be looked at.
    Sketched(Lesson, &'static Example),
    /// That board is done, and puzzles come next or not.
    Followed {
        lesson: Lesson,
        least_risk: Option<Percent>,
        is_the_last: bool,
    },
    FirstStepsDone,
    /// With the least risk on the board, in `guessing`.
    Example(Lesson, Option<Percent>),
    Solving {
        /// `None` in the drill.
        lesson: Option<Lesson>,
        task: Task,
        digs_left: u32,
        flags_left: u32,
        /// Where the count may be needed.
        mines_left: Option<u32>,
    },
    Right {
        least_risk: Option<Percent>,
        /// Told only in the drill.
        technique: Option<Lesson>,
        was_helped: bool,
        run: u8,
    },
    /// With the lesson that comes next. After the last, that is the drill.
    Mastered {
        next: Option<Lesson>,
    },
    Riskier {
        least_risk: Option<Percent>,
    },
    /// The opposite of the move can be proved, or else nothing can.
    Wrong {
        action: Move,
        is_disproved: bool,
    },
    /// With the least risk on the board, in `guessing`.
    Solution(Option<Percent>),
}

/// What there is to do on one of the first boards.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Todo {
    DigFramed(Cell),
    Dig(u32),
    Flag(u32),
    Chord(Cell),
    Guess,
}

/// What a puzzle asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Task {
    Guess,
    Chord(Cell),
    Flag(Pointer),
    Dig,
    DigAndFlag,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mood {
    Plain,
    Good,
    Bad,
}

impl TutorMessage {
    pub fn mood(&self) -> Mood {
        match self {
            Self::Right { .. }
            | Self::Mastered { .. }
            | Self::Followed { .. }
            | Self::FirstStepsDone => Mood::Good,
            Self::Riskier { .. } | Self::Wrong { .. } => Mood::Bad,
            _ => Mood::Plain,
        }
    }
}

impl<M: Memory> Tutor<M> {
    pub fn scene<'a>(&'a self, profile: &'a Profile<M>) -> Scene<'a, M, TutorStatus<'a>> {
        let (board, sheet) = (self.sight(profile), self.sheet.as_ref());
        let is_answered = matches!(self.stage, Stage::Right(_) | Stage::Wrong(_));
        let status = TutorStatus {
            lesson: self.lesson,
            is_first_steps: self.is_first_steps,
            run: self.run,
            has_a_run: sheet.is_some_and(|sheet| sheet.example.is_none()),
            answered: sheet
                .filter(|sheet| is_answered && sheet.example.is_none())
                .map(|sheet| &sheet.puzzle),
            was_helped: sheet.is_some_and(|sheet| sheet.was_helped),
            message: match sheet.zip(board.as_ref()) {
                Some((sheet, sight)) => self.message(sheet, sight),
                None => TutorMessage::Making,
            },
        };
        Scene { board, status }
    }

    /// The scene's board alone. The last puzzle stays while the next is made.
    pub fn sight<'a>(&'a self, profile: &'a Profile<M>) -> Option<Sight<'a, M>> {
        let sheet = self.sheet.as_ref()?;
        let mut sight = Sight::new(&sheet.board, sheet.knowledge(), &self.help, profile.settings());
        sight.takes_moves = matches!(self.stage, Stage::Solving);
        sight.marked = self.number_to_chord().map(|number| (number, Role::Clue));
        let (shows, framed) = match &self.stage {
            Stage::Solving => (Shows::Task, sheet.example.and_then(Example::framed)),
            Stage::Wrong(mistake) => (Shows::Mistake(mistake), Some(mistake.action.cell())),
            Stage::Solution => (Shows::Solution, sheet.puzzle.safest().next()),
            &Stage::Right(cell) if sheet.exercise.must_guess() => (Shows::Progress, Some(cell)),
            // A lesson's last words speak of its lit numbers and groups.
            Stage::Right(_) | Stage::Looking => (Shows::Task, None),
            _ => (Shows::Progress, None),
        };
        (sight.lead, sight.framed) = (Some(Lead { sheet, shows }), framed);
        Some(sight)
    }

    fn message(&self, sheet: &Sheet<M>, sight: &Sight<'_, M>) -> TutorMessage {
        let lesson = sheet.puzzle.lesson();
        let least_risk = sheet.puzzle.safest().next().and_then(|cell| sight.odds_of(cell));
        match &self.stage {
            Stage::Looking if let Some(example) = sheet.example => {
                TutorMessage::Sketched(lesson, example)
            }
            Stage::Setting | Stage::Making { .. } | Stage::Looking => TutorMessage::Making,
            Stage::Solution => TutorMessage::Solution(least_risk),
            Stage::Solving if let Some(example) = sheet.example => TutorMessage::Guided {
                lesson: self.lesson.filter(|_| !self.is_first_steps),
                example,
                todo: todo(example),
                pointer: sight.settings.pointer,
                mines_left: (lesson == Lesson::Counting).then_some(sight.mines_left() as u32),
            },
            Stage::Right(_) if self.is_first_steps && self.has_just_finished() => {
                TutorMessage::FirstStepsDone
            }
            Stage::Right(_) if sheet.example.is_some() => {
                TutorMessage::Followed { lesson, least_risk, is_the_last: self.examples.is_empty() }
            }
            Stage::Example => TutorMessage::Example(lesson, least_risk),
            Stage::Solving => {
                let needs_the_count =
                    matches!(self.lesson, None | Some(Lesson::Counting | Lesson::Guessing));
                TutorMessage::Solving {
                    lesson: self.lesson,
                    task: self.task(sheet, sight.settings.pointer),
                    digs_left: sheet.digs_left().count() as u32,
                    flags_left: sheet.flags_left().count() as u32,
                    mines_left: needs_the_count.then_some(sight.mines_left() as u32),
                }
            }
            Stage::Right(_) if self.has_just_finished() => {
                TutorMessage::Mastered { next: Lesson::ALL.get(lesson as usize + 1).copied() }
            }
            Stage::Right(_) => TutorMessage::Right {
                least_risk,
                technique: self.lesson.is_none().then_some(lesson),
                was_helped: sheet.was_helped,
                run: self.run,
            },
            Stage::Wrong(_) if sheet.exercise.must_guess() => TutorMessage::Riskier { least_risk },
            Stage::Wrong(mistake) => TutorMessage::Wrong {
                action: mistake.action,
                is_disproved: matches!(mistake.answer, Answer::Disproved(_)),
            },
        }
    }

    fn task(&self, sheet: &Sheet<M>, pointer: Pointer) -> Task {
        match (self.lesson, self.number_to_chord()) {
            _ if sheet.exercise.must_guess() => Task::Guess,
            (_, Some(number)) => Task::Chord(number),
            (Some(Lesson::AllMines), _) => Task::Flag(pointer),
            (Some(Lesson::AllSafe), _) => Task::Dig,
            _ => Task::DigAndFlag,
        }
    }
}

fn todo(example: &Example) -> Todo {
    let (digs, flags) = (example.to_dig().count() as u32, example.to_flag().count() as u32);
    match (example.to_chord(), example.framed(), digs, flags) {
        (Some(number), ..) => Todo::Chord(number),
        (_, Some(cell), ..) => Todo::DigFramed(cell),
        (.., 0, 0) => Todo::Guess,
        (.., 0) => Todo::Dig(digs),
        _ => Todo::Flag(flags),
    }
}
