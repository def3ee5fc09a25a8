//! What the Train pages call.

use mines_core::activity::mastery::RUN_TO_MASTER;
use mines_core::activity::{Busy, Event, Offer, Tutor, TutorAction};
use mines_core::deal::{Deal, Grade};
use mines_core::rules::{Cell, Size};
use mines_core::teach::Lesson;
use mines_formats::log::Attempt;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::{Game, Touch};
use crate::screen::Command;
use crate::screens::{self, Book, LessonScreen};

/// The lessons in order, and how far each has come.
#[derive(Serialize, Tsify)]
pub struct Course {
    /// Every lesson.
    pub lessons: Vec<Progress>,
    /// The place of the first that is not mastered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub next: Option<usize>,
    /// How many are mastered.
    pub mastered: usize,
    /// The run that masters one.
    pub goal: u8,
}

/// One lesson.
#[derive(Serialize, Tsify)]
pub struct Progress {
    /// Its word in a link.
    pub name: &'static str,
    /// Its heading.
    pub title: &'static str,
    /// What it teaches.
    pub idea: &'static str,
    /// The puzzles solved in a row.
    pub run: u8,
}

#[wasm_bindgen]
impl Game {
    /// For the list of lessons.
    pub fn course(&self) -> Result<Ts<Course>, JsError> {
        let mastery = self.profile.mastery();
        let progress = |&lesson: &Lesson| Progress {
            name: lesson.name(),
            title: lesson.title(),
            idea: lesson.idea(),
            run: mastery.run(lesson),
        };
        let course = Course {
            lessons: Lesson::ALL.iter().map(progress).collect(),
            next: mastery.next_lesson().map(|lesson| lesson as usize),
            mastered: mastery.mastered().count(),
            goal: RUN_TO_MASTER,
        };
        Ok(course.into_ts()?)
    }

    /// For the pattern book.
    pub fn patterns(&self) -> Result<Ts<Book>, JsError> {
        Ok(screens::book().into_ts()?)
    }

    /// Begins a lesson, `first-steps` or the `drill`. Says whether there is one of that name.
    #[wasm_bindgen(js_name = openLesson)]
    pub fn open_lesson(&mut self, name: &str, now: f64) -> bool {
        self.notice.clear();
        self.tutor = match name {
            "drill" => Some(Tutor::new(None, &mut self.profile)),
            "first-steps" => {
                let mut tutor = Tutor::new(Some(Lesson::ALL[0]), &mut self.profile);
                tutor.teach_first_steps();
                Some(tutor)
            }
            _ => name.parse().ok().map(|lesson| Tutor::new(Some(lesson), &mut self.profile)),
        };
        self.make_the_puzzle(now);
        self.tutor.is_some()
    }

    /// Begins a game of a size that needs a grade of logic, or with none one that may need a guess.
    #[wasm_bindgen(js_name = openGraded)]
    pub fn open_graded(&mut self, size: &str, grade: Option<String>) {
        let grade = Grade::ALL.iter().copied().find(|it| Some(it.name()) == grade.as_deref());
        let deal = if grade.is_some() { Deal::NoGuess } else { Deal::SafeStart };
        let setup = self.profile.dealt_setup(size.parse().unwrap_or(Size::EASY), deal, grade);
        self.notice.clear();
        self.call(|_, cx| cx.begin(setup));
    }

    /// Whether a puzzle's jingles are to be heard.
    #[wasm_bindgen(js_name = hasSound)]
    pub fn has_sound(&self) -> bool {
        self.profile.settings().sound
    }

    /// The lesson's screen as it should be now.
    #[wasm_bindgen(js_name = lessonScreen)]
    pub fn lesson_screen(&self, is_in_a_round: bool) -> Result<Ts<LessonScreen>, JsError> {
        let screen = self
            .tutor
            .as_ref()
            .and_then(|tutor| screens::lesson(tutor, &self.profile, self.pointer, is_in_a_round));
        let mut screen = screen.ok_or_else(|| JsError::new("there is no lesson"))?;
        screen.screen.notice.clone_from(&self.notice);
        Ok(screen.into_ts()?)
    }

    /// An answer.
    #[wasm_bindgen(js_name = lessonCell)]
    pub fn lesson_cell(&mut self, touch: Touch, x: u32, y: u32, now: f64) {
        self.lesson_action(TutorAction::Pick(touch.on(Cell::new(x, y))), now);
    }

    /// A button or a key.
    #[wasm_bindgen(js_name = lessonCommand)]
    pub fn lesson_command(&mut self, command: Command, now: f64) {
        let Some(tutor) = &self.tutor else { return };
        let flags = tutor.offers(TutorAction::FlagMode(true), &self.profile) == Offer::Selected;
        let action = match (command, self.help_action(command)) {
            (Command::Example, _) => TutorAction::ShowExample,
            (Command::NextPuzzle, _) => TutorAction::NextPuzzle,
            (Command::Skip, _) => TutorAction::Skip,
            (Command::TryAgain, _) => TutorAction::TryAgain,
            (Command::Solution, _) => TutorAction::ShowSolution,
            (Command::RealBoard, _) => TutorAction::PlayARealBoard,
            (Command::FlagMode, _) => TutorAction::FlagMode(!flags),
            (Command::Hint, _) => TutorAction::Hint,
            (_, Some(help)) => TutorAction::Help(help),
            _ => return,
        };
        self.lesson_action(action, now);
    }
}

impl Game {
    fn lesson_action(&mut self, action: TutorAction, now: f64) {
        self.notice.clear();
        let events = self.call(|on, cx| on.tutor.map_or(Ok(()), |tutor| tutor.act(action, cx)));
        for event in events {
            if let Event::Answered { is_right } = event {
                self.attempts.extend(self.attempt(is_right, now));
            }
        }
        self.make_the_puzzle(now);
    }

    fn attempt(&self, right: bool, now: f64) -> Option<Attempt> {
        let status = self.tutor.as_ref()?.scene(&self.profile).status;
        let puzzle = status.answered?;
        Some(Attempt {
            lesson: puzzle.lesson(),
            right,
            helped: status.was_helped,
            time_ms: (now - self.puzzle_shown_at) as u32,
            drill: status.lesson.is_none(),
            run: status.run,
            size: puzzle.position().size(),
            tiles: puzzle.position().tiles().into(),
        })
    }

    /// Even the rarest takes a browser only a few milliseconds.
    fn make_the_puzzle(&mut self, now: f64) {
        let events = self.call(|on, cx| {
            if let Some(tutor) = on.tutor {
                while tutor.tick(0, cx) == Busy::Yes {}
            }
            Ok(())
        });
        if events.contains(&Event::NewPuzzle) {
            self.puzzle_shown_at = now;
        }
    }
}
