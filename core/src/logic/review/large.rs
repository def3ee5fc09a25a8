//! The review of a game on a large board, whose cost grows with the game and not with the board.

use alloc::boxed::Box;
use alloc::vec::Vec;

use super::{Finding, Kind};
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, Move, State};
use crate::logic::solver::{Solver, Standing, Tracker};
use crate::logic::teach::{Goal, Lesson};

/// Up to this many cells, solving each position afresh is quick.
const ORDINARY_CELLS: usize = 1024;

#[derive(Clone, Debug)]
pub(super) struct Large<M: Memory> {
    tracker: Tracker<M>,
    /// With the index of their move. Looking back at them with the solver would take too long.
    findings: Vec<(usize, Finding)>,
}

impl<M: Memory> Large<M> {
    pub fn of(board: &Board<M>) -> Option<Box<Self>> {
        (board.shape().area() > ORDINARY_CELLS).then_some(())?;
        Some(Box::new(Self { tracker: Tracker::new(board.position())?, findings: Vec::new() }))
    }

    /// The verdict on a move, which may be that it is no finding. `None` leaves it to the solver, as
    /// a fatal move always is: the history and the verdict on screen ask the solver too.
    pub fn weigh(
        &mut self,
        solver: &mut Solver<M>,
        before: &Board<M>,
        action: Move,
    ) -> Option<Option<Finding>> {
        let cells = before.targets(action);
        if cells.is_empty() || is_fatal(before, action) || before.state() != State::Playing {
            return None;
        }
        Some(match self.tracker.judge(solver, &cells) {
            Standing::Other => return None,
            Standing::Safe => None,
            Standing::TooComplex => Some(Finding::new(Kind::NotJudged, action)),
            Standing::NeedlessGuess { risk, safest } => Some(Finding {
                cell: cells[0],
                risk: Some(risk),
                least_risk: Some(0.0),
                safest: Some(safest),
                missed: Some(Goal::SafeNear(cells[0])),
                ..Finding::new(Kind::NeedlessGuess, action)
            }),
        })
    }

    /// Keeps what was found at move `index`, unless that needs the moves before it.
    pub fn keep(&mut self, index: usize, before: &Board<M>, mut finding: Finding) {
        if let Some(Goal::SafeNear(_)) = finding.missed {
            finding.technique = self.plain_technique();
        }
        if !is_fatal(before, finding.action) {
            self.findings.push((index, finding));
        }
    }

    /// What was kept of a move. Its technique is missing unless that is single numbers or guessing.
    pub fn finding(&self, index: usize) -> Option<Finding> {
        let place = self.findings.partition_point(|(own, _)| *own < index);
        self.findings.get(place).filter(|(own, _)| *own == index).map(|&(_, finding)| finding)
    }

    /// The simplest technique that finds a safe cell, if that is single numbers.
    pub fn plain_technique(&self) -> Option<Lesson> {
        self.tracker.has_a_plain_move().then_some(Lesson::AllSafe)
    }

    /// Makes the move.
    pub fn apply(&mut self, board: &mut Board<M>, action: Move) {
        let dug = board.targets(action);
        board.apply(action);
        self.tracker.follow(board.position(), &dug);
    }
}

fn is_fatal<M: Memory>(before: &Board<M>, action: Move) -> bool {
    before.targets(action).iter().any(|&cell| before.layout().is_mine(cell))
}
