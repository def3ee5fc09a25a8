//! The end of a session: what got better, and a real board to use it on.

use mines_core::teach::Lesson;
use serde::Serialize;

use super::lines::Attempt;
use super::overview::percent;
use super::standing::Grasp;
use super::{Maker, Plan, Posed, RealBoard, Session, Standing};
use crate::counted;

/// What a session came to.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct SessionEnd {
    /// The heading.
    pub title: String,
    /// The result.
    pub text: String,
    /// How each technique went, and what got better.
    pub changes: Vec<String>,
    /// After a round.
    pub board: Option<RealBoard>,
    /// The puzzles that were not solved against the clock, to go through at leisure.
    pub misses: Vec<Posed>,
    /// A Storm's.
    pub score: Option<u32>,
    /// Whether no Storm has had as much.
    pub is_best: bool,
}

impl Session {
    /// What the session has come to so far.
    pub(super) fn end(&self, standing: &Standing<'_>, maker: &mut dyn Maker) -> SessionEnd {
        let (done, score) = (self.done(), self.score());
        let is_best = self.plan == Plan::Storm && score > self.best_before;
        let solved = match done {
            0 => "No puzzle was answered.".into(),
            _ => format!("You solved {score} of {done}."),
        };
        let (title, text) = match self.plan {
            Plan::Storm if self.best_before == 0 => {
                (if is_best { "A new best" } else { "Storm over" }, solved)
            }
            Plan::Storm if is_best => {
                ("A new best", format!("{solved} Your best was {}.", self.best_before))
            }
            Plan::Storm => ("Storm over", format!("{solved} Your best is {}.", self.best_before)),
            Plan::Round | Plan::Technique { .. } => ("Round done", solved),
            Plan::Timed { .. } => ("Drill done", self.pace_text().unwrap_or(solved)),
            Plan::Rated | Plan::Card { .. } | Plan::Misses => ("Done", solved),
        };
        let is_round = matches!(self.plan, Plan::Round | Plan::Technique { .. });
        let has_hurried = matches!(self.plan, Plan::Storm | Plan::Timed { .. });
        let mut changes = Vec::new();
        if is_round {
            changes.extend(Lesson::ALL.iter().filter_map(|&it| self.result(it, standing)));
            changes.extend(self.mended());
        }
        SessionEnd {
            title: title.into(),
            text,
            changes,
            board: (self.main_technique().filter(|_| is_round))
                .map(|lesson| RealBoard::of(lesson, maker.game_needing(lesson, self.seed))),
            misses: if has_hurried { self.missed() } else { Vec::new() },
            score: (self.plan == Plan::Storm).then_some(score),
            is_best,
        }
    }

    fn pace_text(&self) -> Option<String> {
        let technique = self.main_technique()?.title();
        let seconds = |ms: u32| format!("{:.1} s", f64::from(ms) / 1000.0);
        let (score, done, each) = (self.score(), self.done(), seconds(self.median_ms()?));
        let before = self.median_before.map(|ms| format!(" Last time: {}.", seconds(ms)));
        Some(format!(
            "{technique}: {score} of {done} right, typically {each} each.{}",
            before.unwrap_or_default()
        ))
    }

    fn of(&self, lesson: Lesson) -> impl Iterator<Item = &Attempt> {
        self.answered.iter().filter(move |attempt| attempt.puzzle.technique() == lesson)
    }

    /// The one that came up most, and of equals the latest to be taught.
    fn main_technique(&self) -> Option<Lesson> {
        let counts = Lesson::ALL.iter().map(|&lesson| (self.of(lesson).count(), lesson));
        counts.filter(|&(count, _)| count > 0).max().map(|(_, lesson)| lesson)
    }

    fn mended(&self) -> Option<String> {
        let count = self.answered.iter().filter(|it| it.card.is_some() && it.is_solved()).count();
        (count > 0).then(|| format!("You put {} from your games right.", counted(count, "mistake")))
    }

    /// `None` if the technique did not come up.
    fn result(&self, lesson: Lesson, standing: &Standing<'_>) -> Option<String> {
        let tries = self.of(lesson).count();
        let solves = self.of(lesson).filter(|attempt| attempt.is_solved()).count();
        let levels = [self.levels_before[lesson as usize], standing.level(lesson)];
        let rise = match levels.map(|level| level.map(percent)) {
            [Some(before), Some(after)] if solves > 0 && after > before => {
                format!(" Your chance of solving one rose from {before}% to {after}%.")
            }
            _ => String::new(),
        };
        let outlook = match standing.grasp(lesson) {
            Grasp::Known if solves > 0 => " You know it.",
            Grasp::Weak => " It will come again.",
            _ => "",
        };
        (tries > 0)
            .then(|| format!("{}: {solves} of {tries} solved.{rise}{outlook}", lesson.title()))
    }
}
