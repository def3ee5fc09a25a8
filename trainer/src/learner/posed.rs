//! A puzzle as it is shown and stored, and where puzzles come from.

use mines_core::Heap;
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use serde::{Deserialize, Serialize};

use super::real_board;
use crate::puzzle::Problem;

/// A board with a longer side is only mirrored, since on its side it would not fit a screen.
const LONGEST_TO_TURN: usize = 16;

/// A position, with the technique and the rating of its easiest proof.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct Posed {
    /// The technique's word.
    pub lesson: String,
    /// As `docs/formats.md` has them.
    pub rows: Vec<String>,
    /// The mine total.
    pub mines: u32,
    /// 0 for a lesson's own puzzle, which has none.
    #[serde(default)]
    pub rating: u32,
}

impl Posed {
    pub(super) fn technique(&self) -> Lesson {
        self.lesson.parse().unwrap_or(Lesson::AllSafe)
    }
}

impl From<&Problem> for Posed {
    fn from(problem: &Problem) -> Self {
        Self {
            lesson: problem.technique.name().into(),
            rows: problem.rows().split('/').map(String::from).collect(),
            mines: problem.mines(),
            rating: problem.rating,
        }
    }
}

/// Makes puzzles. The solver does; simulated learners draw on a stock.
pub trait Maker {
    /// A new one near the rating, and of the technique if one is given.
    fn near(&mut self, rating: u32, technique: Option<Lesson>, seed: u64) -> Posed;
    /// The same one, turned or mirrored. `None` if the position cannot be a puzzle.
    fn turned(&mut self, posed: &Posed, seed: u64) -> Option<Posed>;
    /// The number of an Easy game that needs the technique, if numbered games ever do.
    fn game_needing(&mut self, technique: Lesson, seed: u64) -> Option<u32>;
}

impl Maker for Solver<Heap> {
    fn near(&mut self, rating: u32, technique: Option<Lesson>, seed: u64) -> Posed {
        Posed::from(&Problem::near(rating, technique, seed, self))
    }

    fn turned(&mut self, posed: &Posed, seed: u64) -> Option<Posed> {
        let problem = Problem::read(&posed.rows.join("/"), posed.mines, self).ok()?;
        let side = posed.rows.len().max(posed.rows.first()?.len());
        let ways = if side > LONGEST_TO_TURN { 3 } else { 7 };
        let rows = Posed::from(&problem.turned(1 + (seed % ways) as u8)).rows;
        Some(Posed { rows, ..posed.clone() })
    }

    fn game_needing(&mut self, technique: Lesson, seed: u64) -> Option<u32> {
        real_board::number_needing(technique, seed, self)
    }
}
