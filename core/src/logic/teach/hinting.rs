//! Hints that come with their proofs.

use super::proof::Mark;
use super::{Bound, Goal, Lesson, Proof, Trial};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Position};
use crate::logic::solver::{Hint, Role, SolveError, Solver};

impl<M: Memory> Proof<M> {
    /// Marks what the proof speaks of, and nothing else.
    #[inline(never)]
    pub(crate) fn summed_up(&self) -> Result<Hint<M>, SolveError> {
        let mut hint = Hint::blank(self.shape())?;
        for step in self.steps() {
            if let Some(clue) = step.clue() {
                hint.mark(clue, Role::Clue);
            }
            let role = match step.bound() {
                Bound::Safe => Role::Safe,
                Bound::Mines => Role::Mine,
                _ => continue,
            };
            step.cells().for_each(|cell| hint.mark(cell, role));
        }
        self.given().for_each(|cell| hint.mark(cell, Role::Mine));
        hint.name_technique(self.technique().title(), self.technique() == Lesson::Counting);
        Ok(hint)
    }

    /// On a screen, the numbers that only give plain mines away must not drown the few that matter.
    pub(crate) fn unlight_many_givers(&self, hint: &mut Hint<M>) {
        if self.total().and(self.one_of_many_givers()).is_some() {
            self.marked(Mark::Giver).for_each(|giver| hint.unmark(giver));
        }
    }
}

impl<M: Memory> Trial<M> {
    /// Finds a trial of one of a hint's safe cells, in `slot`.
    pub fn of_hint(slot: &mut Option<Self>, position: Position<'_>, hint: &Hint<M>) {
        // A wrong flag is the first thing to mend.
        let is_wanted = |cell: &Cell| !hint.corrects_a_flag() || position.is_flagged(*cell);
        Self::find_into(slot, position, &mut hint.safe().filter(is_wanted));
    }

    /// Finds a trial that meets a goal, in `slot`. Only a safe cell has one.
    #[inline(never)]
    pub fn of_goal(
        slot: &mut Option<Self>,
        position: Position<'_>,
        goal: Goal,
        solver: &mut Solver<M>,
    ) {
        let Ok(odds) = solver.odds(position) else { return };
        let meets_the_goal = |&cell: &Cell| {
            (goal == Goal::Safe(cell) || matches!(goal, Goal::SafeNear(_)))
                && odds.chance(cell).map(f64::to_bits) == Some(0)
        };
        Self::find_into(slot, position, &mut position.size.shape().cells().filter(meets_the_goal));
    }

    /// Has a hint mark its cell and the numbers that it follows, and nothing else.
    pub(crate) fn sum_up(&self, hint: &mut Hint<M>) {
        hint.clear_marks();
        hint.mark(self.cell(), Role::Safe);
        for clue in self.consequences().map(|it| it.clue()).chain(self.broken()).flatten() {
            hint.mark(clue, Role::Clue);
        }
    }
}

impl<M: Memory> Solver<M> {
    /// A hint with the proof of it: every safe cell of the hint lies in a step that says so. Where
    /// no proof in steps is found, it only marks the numbers that decide, or the safest guess.
    pub fn hint_with_proof(
        &mut self,
        position: Position<'_>,
        near: Cell,
    ) -> Result<(Hint<M>, Option<Proof<M>>), SolveError> {
        let mut proof = None;
        let hint = self.hint_proved_into(&mut proof, position, near)?;
        Ok((hint, proof))
    }

    /// Builds the proof in place, to spare the device's stack.
    pub(crate) fn hint_proved_into(
        &mut self,
        proof: &mut Option<Proof<M>>,
        position: Position<'_>,
        near: Cell,
    ) -> Result<Hint<M>, SolveError> {
        let wrong_flag = self.wrong_flag(position)?;
        self.prove_into(proof, position, wrong_flag.map_or(Goal::SafeNear(near), Goal::Safe))?;
        let mut hint = match proof {
            Some(proof) => proof.summed_up(),
            None => self.without_steps(position, near, wrong_flag),
        }?;
        hint.wrong_flag = wrong_flag.is_some();
        Ok(hint)
    }
}
