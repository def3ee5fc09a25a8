//! How hard a problem is, judged from its easiest proof. No people have rated any.

use std::ops::RangeInclusive;

use mines_core::Heap;
use mines_core::rules::{Cell, tile};
use mines_core::solver::{SolveError, Solver};
use mines_core::teach::{Goal, Lesson};

use super::Problem;

/// The ratings that there are.
pub const RATINGS: RangeInclusive<u32> = 600..=2400;

const PER_STEP: u32 = 70;
const MOST_STEPS: u32 = 7;
const PER_HIDDEN_MINE: u32 = 50;
pub(super) const MOST_HIDDEN_MINES: u32 = 4;
const PER_DISTRACTION: u32 = 12;
const MOST_DISTRACTIONS: u32 = 20;

/// The rating of a technique at its plainest, the steps of that proof, and how much more the
/// positions that play commonly gives can add.
fn scale(technique: Lesson) -> (u32, u32, u32) {
    match technique {
        Lesson::AllMines => (500, 1, 200),
        Lesson::AllSafe => (550, 1, 350),
        Lesson::OneOne => (900, 2, 250),
        Lesson::OneTwoOne => (950, 2, 150),
        Lesson::OneTwo => (1000, 2, 250),
        Lesson::Reduction => (1100, 2, 400),
        Lesson::Holes => (1150, 2, 350),
        Lesson::Triangles => (1250, 2, 350),
        Lesson::Guessing => (1300, 0, 200),
        Lesson::Counting => (1600, 2, 500),
        Lesson::ThreeNumbers => (1650, 3, 350),
        _ => (2050, 4, 350),
    }
}

/// The ratings that [`Problem::near`] aims at for a technique.
pub fn ratings_of(technique: Lesson) -> RangeInclusive<u32> {
    let (base, _, spread) = scale(technique);
    base.max(*RATINGS.start())..=base + spread
}

/// What the easiest proof asks of a reader.
pub(super) struct Effort {
    pub technique: Lesson,
    /// False if there is something to prove, and no proof in steps was found.
    pub is_proved: bool,
    pub steps: u32,
    /// Mines that it subtracts, and that have no flag.
    pub hidden_mines: u32,
    /// Numbers that touch a covered cell, and that it has no use for.
    pub distractions: u32,
}

impl Effort {
    pub fn of(problem: &Problem, solver: &mut Solver<Heap>) -> Result<Self, SolveError> {
        let tiles = &problem.tiles;
        let is_covered = |cell: Cell| tiles[cell] == tile::UNREVEALED;
        let is_in_play = |&cell: &Cell| {
            tiles.number(cell).is_some() && tiles.shape().neighbours(cell).any(is_covered)
        };
        let in_play = tiles.shape().cells().filter(is_in_play).count() as u32;
        let mut effort = Self {
            technique: Lesson::Guessing,
            is_proved: true,
            steps: 0,
            hidden_mines: 0,
            distractions: in_play,
        };
        let Some(goal) = problem.goal() else { return Ok(effort) };
        // With these flagged, the technique does not depend on whether the player flags.
        let is_plain = |&cell: &Cell| goal != Goal::Mine(cell) && tiles.is_plain_mine(cell);
        let flagged = tiles.with_flags(problem.sure.iter().copied().filter(is_plain));
        if let Some(proof) = solver.prove(flagged.position(), goal)? {
            effort.technique = proof.technique();
            effort.steps = proof.steps().len() as u32;
            effort.hidden_mines = proof.given().filter(|&mine| is_covered(mine)).count() as u32;
            effort.distractions = in_play.saturating_sub(effort.steps);
        } else {
            effort.technique = solver.technique(tiles.position(), goal)?;
            (effort.is_proved, effort.steps) = (false, u32::MAX);
        }
        Ok(effort)
    }

    pub fn rating(&self) -> u32 {
        let (base, fewest_steps, _) = match (self.technique, self.steps) {
            // The counter alone says that no mine is left, or that only mines are.
            (Lesson::Counting, 1) => (800, 1, 0),
            (technique, _) => scale(technique),
        };
        // A second pair of numbers is less of a leap than a longer chain.
        let most_steps = if base < scale(Lesson::Counting).0 { 2 } else { MOST_STEPS };
        let rating = base
            + PER_STEP * self.steps.saturating_sub(fewest_steps).min(most_steps)
            + PER_HIDDEN_MINE * self.hidden_mines.min(MOST_HIDDEN_MINES)
            + PER_DISTRACTION * self.distractions.min(MOST_DISTRACTIONS);
        ((rating + 5) / 10 * 10).clamp(*RATINGS.start(), *RATINGS.end())
    }
}
