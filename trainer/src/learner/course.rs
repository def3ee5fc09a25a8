//! What the skills add to the list of lessons. Rounds and games teach a technique, or show it to be
//! known, without mastering its lesson, and a mastered one can be forgotten.

use mines_core::teach::Lesson;

use super::Standing;
use super::standing::Grasp;

impl Standing<'_> {
    /// The word that takes the place of the lesson's run.
    pub(super) fn course_word(&self, lesson: Lesson) -> Option<&'static str> {
        let (track, grasp) = (&self.learner.tracks[lesson as usize], self.grasp(lesson));
        match grasp {
            Grasp::Weak | Grasp::Fading if track.is_mastered() => Some(grasp.word()),
            _ if track.has_a_run() => None,
            Grasp::Known | Grasp::Slow | Grasp::Fading => Some(grasp.word()),
            Grasp::Untold => track.is_taught.then_some("Taught"),
            Grasp::Weak | Grasp::Learning => track.is_taught.then(|| grasp.word()),
        }
    }

    /// The first that is new, half done or weak.
    pub(super) fn next_lesson(&self) -> Option<Lesson> {
        Lesson::ALL.iter().copied().find(|&lesson| {
            let track = &self.learner.tracks[lesson as usize];
            match self.grasp(lesson) {
                Grasp::Known | Grasp::Slow => false,
                Grasp::Weak => true,
                _ => !track.is_mastered() && (track.has_a_run() || !track.is_taught),
            }
        })
    }
}
