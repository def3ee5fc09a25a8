//! How far the player has come with each lesson.

use crate::logic::teach::Lesson;

/// This many right in a row master a lesson.
pub const RUN_TO_MASTER: u8 = 5;

/// For each lesson the puzzles solved in a row. Once that is enough, it never falls again.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mastery([u8; Lesson::ALL.len()]);

impl Mastery {
    pub fn run(&self, lesson: Lesson) -> u8 {
        self.0[lesson as usize]
    }

    pub fn is_mastered(&self, lesson: Lesson) -> bool {
        self.run(lesson) == RUN_TO_MASTER
    }

    pub fn mastered(&self) -> impl Iterator<Item = Lesson> {
        Lesson::ALL.iter().copied().filter(|&lesson| self.is_mastered(lesson))
    }

    /// The first lesson that is not mastered.
    pub fn next_lesson(&self) -> Option<Lesson> {
        Lesson::ALL.iter().copied().find(|&lesson| !self.is_mastered(lesson))
    }

    pub fn set_run(&mut self, lesson: Lesson, run: u8) {
        if !self.is_mastered(lesson) {
            self.0[lesson as usize] = run.min(RUN_TO_MASTER);
        }
    }
}
