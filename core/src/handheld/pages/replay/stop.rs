//! A stop at one of a review's findings, just before the move.

use core::fmt;

use crate::activity::game::Record;
use crate::logic::memory::Fixed;
use crate::logic::review::{self, Finding, Review, Think};
use crate::logic::rules::{Board, Cell};
use crate::logic::solver::{Percent, Solver};
use crate::logic::teach::{Goal, Lesson};

#[derive(Clone, Copy, Debug)]
enum Remark {
    Move(Finding),
    Think(Think),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    remark: Remark,
    /// The cell of the move.
    pub cell: Cell,
    /// The cell that the player has tried since, and its chance of a mine.
    pub attempt: Option<(Cell, Percent)>,
}

impl Stop {
    /// `board` stands before move `step` of the record, which is move `index` of the review.
    #[inline(never)]
    pub fn at(
        step: usize,
        index: usize,
        board: &Board<Fixed>,
        record: &Record,
        review: &Review<Fixed>,
        solver: &mut Solver<Fixed>,
    ) -> Option<Self> {
        let (_, action) = record.moves().nth(step)?;
        let first_dig = record.knowledge(board).first_dig;
        let remark =
            match review::look_back(solver, board, first_dig, action, record.moves_before(step)) {
                Some(finding) => Remark::Move(finding),
                None => Remark::Think(*review.thinks().iter().find(|think| think.index == index)?),
            };
        Some(Self { remark, cell: action.cell(), attempt: None })
    }

    pub fn technique(&self) -> Option<Lesson> {
        match self.remark {
            Remark::Move(finding) => finding.technique,
            Remark::Think(think) => think.technique,
        }
    }

    /// What `Why` proves.
    pub fn goal(&self) -> Option<Goal> {
        match self.remark {
            Remark::Move(finding) => finding.missed,
            Remark::Think(_) => self.has_a_safe_cell().then_some(Goal::SafeNear(self.cell)),
        }
    }

    fn has_a_safe_cell(&self) -> bool {
        match self.remark {
            Remark::Move(finding) => finding.least_risk.map(Percent::of) == Some(Percent(0)),
            Remark::Think(think) => {
                think.technique.is_some_and(|lesson| lesson != Lesson::Guessing)
            }
        }
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.attempt, self.remark) {
            (Some((_, Percent(0))), _) => {
                return f.write_str("Right: that cell was provably safe.");
            }
            (Some((_, risk)), _) => write!(f, "That cell had a {risk} chance of a mine.")?,
            (None, Remark::Move(finding)) => finding.fmt(f)?,
            (None, Remark::Think(think)) => think.fmt(f)?,
        }
        f.write_str(if self.has_a_safe_cell() { " Can you tap a safe cell?" } else { "" })
    }
}
