//! Hints, proofs, odds and the verdict, for the position on screen.

use crate::activity::game::Record;
use crate::handheld::shell::Shell;
use crate::logic::memory::{Fixed, MAX_CELLS};
use crate::logic::review::{self, Finding, Kind};
use crate::logic::rules::{Cell, Position, Shape};
use crate::logic::solver::{BestGuess, Hint, Knowledge, Percent, Role, SolveError, Solver};
use crate::logic::teach::{Goal, Lesson, Proof, Step};

const TOO_COMPLEX: &str =
    "This position is too complex to work out here. Open a few more cells and ask again.";

/// What the marks on the board belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Advice {
    #[default]
    None,
    /// A hint that shows only the numbers to look at.
    Clues,
    Answer,
    Guess(BestGuess),
    /// The flag that made a chord fatal, after that was taken back.
    FatalFlag,
    /// The page has its own words for the marks, if there are any.
    Unspoken,
    Verdict(Finding),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Help {
    pub(super) advice: Advice,
    pub(super) marks: Option<Hint<Fixed>>,
    pub(super) proof: Option<Proof<Fixed>>,
    /// The step of the proof that shows in place of the marks.
    step: Option<usize>,
    /// Flags have changed since the hint was found.
    outdated: bool,
    pub odds_shown: bool,
    /// For each cell, row by row; empty while there are none to show.
    pub(super) odds: heapless::Vec<Percent, MAX_CELLS>,
}

impl Help {
    pub fn verdict(&self) -> Option<&Finding> {
        match &self.advice {
            Advice::Verdict(finding) => Some(finding),
            _ => None,
        }
    }

    pub fn has_proof(&self) -> bool {
        self.proof.is_some()
    }

    pub fn step(&self) -> Option<Step<'_, Fixed>> {
        self.proof.as_ref()?.steps().nth(self.step?)
    }

    /// The lesson that teaches what the advice rests on.
    pub(super) fn technique(&self) -> Option<Lesson> {
        let is_a_guess = matches!(self.advice, Advice::Guess(_));
        self.proof.as_ref().map(Proof::technique).or(is_a_guess.then_some(Lesson::Guessing))
    }

    /// The index and part of each cell in the hint or verdict, shown or not.
    pub(super) fn roles(&self) -> impl Iterator<Item = (usize, Role)> {
        self.marks.iter().flat_map(Hint::marks)
    }

    pub fn clear(&mut self) {
        self.advice = Advice::None;
        self.marks = None;
        self.proof = None;
        self.step = None;
    }

    pub(super) fn dismiss_hint(&mut self) {
        if self.verdict().is_none() {
            self.clear();
        }
    }

    /// After the last step, the proof closes.
    pub(super) fn step_on(&mut self) {
        let next = self.step.map_or(0, |step| step + 1);
        self.step = self.proof.as_ref().filter(|proof| next < proof.steps().len()).map(|_| next);
    }

    pub(super) fn step_back(&mut self) {
        self.step = self.step.and_then(|step| step.checked_sub(1));
    }

    pub(super) fn close_proof(&mut self) {
        self.step = None;
    }

    pub fn position_changed(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) {
        self.clear();
        self.update_odds(knowledge, solver, shell);
    }

    /// A hint stays while its mines are being flagged. One about a wrong flag may now be untrue.
    pub fn flags_changed(
        &mut self,
        knowledge: Knowledge<'_>,
        near: Cell,
        solver: &mut Solver<Fixed>,
    ) {
        self.outdated = true;
        if self.advice == Advice::FatalFlag {
            self.clear();
        } else if self.marks.as_ref().is_some_and(Hint::corrects_a_flag) {
            let was_answered = self.advice == Advice::Answer;
            if self.find_hint(knowledge, near, solver).is_ok() && was_answered {
                self.answer();
            }
        }
    }

    fn answer(&mut self) {
        if self.advice == Advice::Clues {
            self.advice = Advice::Answer;
        }
    }

    /// Says whether there was one.
    pub(super) fn ask_for_hint(
        &mut self,
        knowledge: Knowledge<'_>,
        near: Cell,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) -> bool {
        let is_answered = matches!(self.advice, Advice::Answer | Advice::Guess(_));
        if self.advice == Advice::Clues || (is_answered && !self.outdated) {
            self.answer();
            return true;
        }
        let found = self.find_hint(knowledge, near, solver).is_ok();
        if !found {
            self.clear();
            shell.tell(&TOO_COMPLEX);
        }
        found
    }

    #[inline(never)] // Its hints are on the stack only meanwhile.
    fn find_hint(
        &mut self,
        knowledge: Knowledge<'_>,
        near: Cell,
        solver: &mut Solver<Fixed>,
    ) -> Result<(), SolveError> {
        self.clear();
        self.outdated = false;
        let position = knowledge.position;
        let hint = self.marks.insert(match Hint::by_promise(knowledge) {
            Some(hint) => hint,
            None => solver.hint_proved_into(&mut self.proof, position, near)?,
        });
        self.advice = if hint.clues().next().is_some() { Advice::Clues } else { Advice::Answer };
        if hint.guess().is_some()
            && let Some(best) = solver.weigh_guesses(position)?
        {
            self.mark_only(position.size().shape(), best.cell, Role::Guess);
            self.advice = Advice::Guess(best);
        }
        Ok(())
    }

    #[inline(never)]
    fn mark_only(&mut self, shape: Shape, cell: Cell, role: Role) {
        self.marks = Hint::blank(shape).ok();
        if let Some(marks) = &mut self.marks {
            marks.mark(cell, role);
        }
    }

    /// Marks a goal's proof, ready for `Why`. Says whether there is one.
    #[inline(never)]
    pub fn prove(
        &mut self,
        position: Position<'_>,
        goal: Goal,
        solver: &mut Solver<Fixed>,
    ) -> bool {
        self.clear();
        self.advice = Advice::Unspoken;
        if solver.prove_into(&mut self.proof, position, goal).is_err() {
            self.proof = None;
        }
        self.marks = self.proof.as_ref().and_then(|proof| proof.summed_up().ok());
        self.has_proof()
    }

    pub fn point_out_flag(&mut self, shape: Shape, flag: Cell) {
        self.mark_only(shape, flag, Role::Safe);
        self.advice = Advice::FatalFlag;
    }

    /// Says whether they are on.
    pub fn toggle_odds(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) -> bool {
        // Under a hint's marks the odds are hidden, so asking for them brings them back.
        self.odds_shown = !self.odds_shown || (self.marks.is_some() && self.verdict().is_none());
        if self.odds_shown {
            self.dismiss_hint();
        }
        self.update_odds(knowledge, solver, shell);
        self.odds_shown
    }

    fn update_odds(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) {
        self.odds.clear();
        if !self.odds_shown || knowledge.safe_first_dig().is_some() {
            return;
        }
        let Ok(odds) = solver.odds(knowledge.position) else {
            shell.tell(&TOO_COMPLEX);
            return;
        };
        // Most cells share their chance with the one before, and converting is slow on the device.
        let (mut last_bits, mut percent) = (0, Percent(0));
        for cell in knowledge.position.size().shape().cells() {
            if let Some(chance) = odds.chance(cell).filter(|chance| chance.to_bits() != last_bits) {
                last_bits = chance.to_bits();
                percent = Percent::of(chance);
            }
            self.odds.push(percent).ok();
        }
        if shell.notice == TOO_COMPLEX {
            shell.notice.clear();
        }
    }

    /// Judges the fatal last move of a record.
    #[inline(never)] // Its board is on the stack only meanwhile.
    pub(super) fn give_verdict(&mut self, record: &Record, solver: &mut Solver<Fixed>) {
        self.advice = Advice::Unspoken;
        let Some((index, (_, action))) = record.moves().enumerate().last() else { return };
        let Ok(before) = &record.board_after(index) else { return };
        let (first_dig, shape) = (record.knowledge(before).first_dig, before.shape());
        let Some(finding) =
            review::look_back(solver, before, first_dig, action, record.moves_before(index))
        else {
            return;
        };
        if !finding.missed.is_some_and(|goal| self.prove(before.position(), goal, solver)) {
            let is_safer =
                |_: &Cell| finding.least_risk.map(Percent::of) != finding.risk.map(Percent::of);
            match (finding.kind, finding.safest.filter(is_safer)) {
                (Kind::NeedlessGuess, Some(cell)) => self.mark_only(shape, cell, Role::Safe),
                (Kind::ForcedGuess, Some(cell)) => self.mark_only(shape, cell, Role::Guess),
                _ => {}
            }
        }
        self.advice = Advice::Verdict(finding);
    }
}
