//! A stop at one of a review's findings, just before the move.

use crate::activity::exercise::Exercise;
use crate::activity::game::Record;
use crate::logic::memory::Memory;
use crate::logic::review::{Finding, Review, Think};
use crate::logic::rules::{Board, Cell, Move, State};
use crate::logic::solver::{Knowledge, Percent, Solver};
use crate::logic::teach::{Answer, Goal, Lesson};

/// It has a finding, a think, or both.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    /// The move that was made from here, and the time on the clock.
    pub action: Move,
    pub time_ms: u32,
    pub is_fatal: bool,
    pub finding: Option<Finding>,
    pub think: Option<Think>,
    /// The cell that the player has tried since, and its chance of a mine.
    pub attempt: Option<(Cell, Percent)>,
}

impl Stop {
    /// `board` stands before move `step` of the record, which is move `index` of the review.
    #[inline(never)]
    pub(super) fn at<M: Memory>(
        step: usize,
        index: usize,
        board: &Board<M>,
        record: &Record<M>,
        review: &Review<M>,
        solver: &mut Solver<M>,
    ) -> Option<Self> {
        let made @ (_, action) = record.moves().nth(step)?;
        let before = (board, record.knowledge(board).first_dig);
        let finding = review.look_back(index, solver, before, action, record.moves_before(step));
        Self::of(made, index, finding, review)
    }

    #[inline(always)]
    pub(super) fn of<M: Memory>(
        (time_ms, action): (u32, Move),
        index: usize,
        finding: Option<Finding>,
        review: &Review<M>,
    ) -> Option<Self> {
        let think = review.thinks().iter().copied().find(|think| think.index == index);
        let is_fatal = index + 1 == review.steps() && review.state() == State::Lost;
        let stop = Self { action, time_ms, is_fatal, finding, think, attempt: None };
        (finding.is_some() || think.is_some()).then_some(stop)
    }

    /// Tries a dig in the place of the move. `None` if that cell is open.
    #[inline(never)] // The exercise is on the stack only meanwhile.
    pub(super) fn try_again<M: Memory>(
        &mut self,
        cell: Cell,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<M>,
    ) -> Option<Answer> {
        self.attempt = None;
        let odds = solver.odds(knowledge.position).ok()?;
        let exercise = Exercise::of_position(knowledge, odds);
        let answer = exercise.judge(Move::Dig(cell))?;
        let is_safe = answer == Answer::Right && !exercise.must_guess();
        self.attempt = Some((cell, Percent::of(if is_safe { 0.0 } else { odds.chance(cell)? })));
        Some(answer)
    }

    /// The lesson that teaches what was missed.
    pub fn technique(&self) -> Option<Lesson> {
        match self.finding {
            Some(finding) => finding.technique,
            None => self.think?.technique,
        }
    }

    /// What could have been proved.
    pub(super) fn goal(&self) -> Option<Goal> {
        match self.finding {
            Some(finding) => finding.missed,
            None => self.has_a_safe_cell().then_some(Goal::SafeNear(self.action.cell())),
        }
    }

    pub fn has_a_safe_cell(&self) -> bool {
        match self.finding {
            Some(finding) => finding.least_risk.map(Percent::of) == Some(Percent(0)),
            None => self.technique().is_some_and(|lesson| lesson != Lesson::Guessing),
        }
    }
}
