//! Finds the simplest proof of a goal.

use super::chart::{AROUND, Givens, ITSELF, bits, opposite};
use super::search::{Links, MAX_STEPS, Means, Search, Side};
use super::technique::technique;
use super::{Lesson, Proof};
use crate::logic::memory::{MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Position};
use crate::logic::solver::{SolveError, Solver};

/// What to prove.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// That some cell is safe: the one with the simplest proof, and of those the nearest to this.
    SafeNear(Cell),
    /// That this covered cell is safe.
    Safe(Cell),
    /// That this covered cell is a mine.
    Mine(Cell),
}

impl Goal {
    fn only_cell(self) -> Option<Cell> {
        match self {
            Self::SafeNear(_) => None,
            Self::Safe(cell) | Self::Mine(cell) => Some(cell),
        }
    }

    fn side(self) -> Side {
        if matches!(self, Self::Mine(_)) { Side::AtLeast } else { Side::AtMost }
    }
}

/// The searches that are made in turn, each with the most steps it allows. One number at a time is
/// easier than a shorter proof that compares numbers, and a few numbers are easier than a count.
const ROUNDS: &[(Means, u8)] = &[
    (Means::Singles, 1),
    (Means::NumbersAndTotal, 1),
    (Means::Singles, 5),
    (Means::Numbers, 2),
    (Means::Numbers, 4),
    (Means::Numbers, 6),
    (Means::NumbersAndTotal, 2),
    (Means::NumbersAndTotal, 3),
    (Means::NumbersAndTotal, 4),
    (Means::NumbersAndTotal, 6),
    (Means::NumbersAndTotal, 9),
    (Means::NumbersAndTotal, MAX_STEPS as u8),
];
/// In this many rounds, a mine that one number gives away takes a step like any other. After them,
/// such mines are free, and the rounds begin again.
const SHORT_ROUNDS: usize = 5;
/// The groups that a round may try, on a board that the handheld holds.
const WORK_PER_ROUND: u32 = 1200;

impl<M: Memory> Solver<M> {
    /// The shortest proof found of a goal. `None` if the goal is not certain, or no proof of up to
    /// 16 steps is found, besides those for mines that one number gives away. Flags that are
    /// provably right are taken as given.
    pub fn prove(
        &mut self,
        position: Position<'_>,
        goal: Goal,
    ) -> Result<Option<Proof<M>>, SolveError> {
        let mut proof = None;
        self.prove_into(&mut proof, position, goal)?;
        Ok(proof)
    }

    /// Builds the proof in place, and frees the search's stack on return.
    #[inline(never)]
    pub(crate) fn prove_into(
        &mut self,
        proof: &mut Option<Proof<M>>,
        position: Position<'_>,
        goal: Goal,
    ) -> Result<(), SolveError> {
        let mut search = Search::new(position);
        search.load(self, Givens::Flags, goal.only_cell())?;
        let (short, long) = ROUNDS.split_at(SHORT_ROUNDS);
        let found = search.simplest(goal, short).or_else(|| {
            search.next_target(goal, 0)?;
            if !search.chart.give_plain_mines(goal.only_cell()) {
                return search.simplest(goal, long);
            }
            search.forget_failures();
            search.simplest(goal, ROUNDS)
        });
        let Some(lesson) = found else { return Ok(()) };
        proof.insert(Proof::empty(position.size.shape(), lesson)).fill(&search.chart, &search.links)
    }

    /// The technique that a goal needs, or [`Lesson::Guessing`] if it is not certain. Mines that
    /// one number at a time gives away count as known, so flagging them makes no difference.
    #[inline(never)]
    pub fn technique(&mut self, position: Position<'_>, goal: Goal) -> Result<Lesson, SolveError> {
        let mut search = Search::new(position);
        let complete = search.load(self, Givens::FlagsAndPlainMines, goal.only_cell())?;
        if let Some(lesson) = search.simplest(goal, ROUNDS) {
            return Ok(lesson);
        }
        if !complete {
            return Err(SolveError::TooComplex);
        }
        if search.next_target(goal, 0).is_none() {
            return Ok(Lesson::Guessing);
        }
        let odds = self.odds_without_total(position)?;
        let mut from = 0;
        while let Some(spot) = search.next_target(goal, from) {
            if matches!(odds.chance(search.chart.cell(spot)), Some(0.0 | 1.0)) {
                return Ok(Lesson::Chains);
            }
            from = spot + 1;
        }
        Ok(Lesson::Counting)
    }
}

impl<M: Memory> Search<'_, M> {
    /// Works out the odds. False if they are past the work limit, so that only what single numbers
    /// decide can be proved.
    pub(super) fn load(
        &mut self,
        solver: &mut Solver<M>,
        givens: Givens,
        doubted: Option<Cell>,
    ) -> Result<bool, SolveError> {
        let (odds, complete) = solver.odds_within_limit(self.chart.position)?;
        self.chart.fill(&odds, complete, givens, doubted)?;
        self.look_at_the_interior();
        Ok(complete)
    }

    /// The first spot, from `from` on, that would meet the goal.
    fn next_target(&self, goal: Goal, from: usize) -> Option<usize> {
        let mut spots = match goal.only_cell() {
            None => from..self.chart.len(),
            Some(cell) if self.chart.position.size.shape().contains(cell) => {
                from.max(self.chart.spot(cell))..self.chart.spot(cell) + 1
            }
            Some(_) => return None,
        };
        let wanted = Some(goal.side().decided());
        spots.find(|&spot| self.chart.chance(spot) == wanted)
    }

    /// Leaves the proof of the first round that finds one in `links`, and returns its technique.
    pub(super) fn simplest(&mut self, goal: Goal, rounds: &[(Means, u8)]) -> Option<Lesson> {
        let first = self.next_target(goal, 0)?;
        for &(means, limit) in rounds {
            self.means = means;
            self.work_left = WORK_PER_ROUND * self.chart.len().div_ceil(2 * MAX_CELLS) as u32;
            if let Some(lesson) = self.round(goal, first, limit.into()) {
                return Some(lesson);
            }
        }
        None
    }

    fn round(&mut self, goal: Goal, first: usize, mut limit: usize) -> Option<Lesson> {
        let (Goal::SafeNear(near) | Goal::Safe(near) | Goal::Mine(near)) = goal;
        let (mut best, mut best_rank) = (Links::new(), (usize::MAX, Lesson::Guessing, 0));
        let mut tried_the_interior = false;
        let mut target = Some(first);
        while let Some(spot) = target {
            // The middle stands for the total. It treats all cells that touch no number alike.
            let is_interior = !self.chart.touches_a_number(spot);
            let counts =
                self.means == Means::NumbersAndTotal && !(is_interior && tried_the_interior);
            tried_the_interior |= is_interior;
            for towards in bits(if counts { AROUND | ITSELF } else { AROUND }) {
                let clue = self.chart.beside(spot, towards);
                self.links.clear();
                let proved = if clue == spot {
                    self.by_total(spot, ITSELF, goal.side(), limit)
                } else {
                    self.chart.cells_of(clue) != 0
                        && self.by_number(clue, 1 << opposite(towards), goal.side(), limit)
                };
                if !proved {
                    continue;
                }
                limit = self.links.len();
                let distance = self.chart.cell(spot).distance(near);
                let rank = (limit, technique(&self.chart, &self.links), distance);
                if rank < best_rank {
                    best_rank = rank;
                    core::mem::swap(&mut best, &mut self.links);
                }
            }
            target = self.next_target(goal, spot + 1);
        }
        self.links = best;
        (!self.links.is_empty()).then_some(best_rank.1)
    }
}
