//! Hints, proofs, odds and the verdict, for the position on show. Only an activity holds one, so
//! no help reaches a player behind its back.

mod shown;

pub use shown::Advice;

use super::context::{Event, Events, Notice};
use super::game::Record;
#[cfg(feature = "alloc")]
use super::pencil::Pencil;
use crate::logic::cold;
use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::review::{self, Finding, Kind};
use crate::logic::rules::{Cell, Position, Shape};
use crate::logic::solver::{BestGuess, Hint, Knowledge, Percent, Role, SolveError, Solver};
use crate::logic::teach::{Goal, Proof, Trial};

/// What a player can ask for on any board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelpAction {
    /// The numbers to look at, as near to this cell as may be, and the second time the answer.
    Hint(Cell),
    Odds,
    /// Opens the proof, or turns to its next step. After the last, it closes.
    Why,
    StepBack,
    CloseProof,
    DismissHint,
    /// Takes up the pencil, or puts it down and rubs its marks out. Meanwhile a pick marks a cell.
    #[cfg(feature = "alloc")]
    TryIt,
    /// Shows what single numbers make of the pencil's marks.
    #[cfg(feature = "alloc")]
    FollowIt,
}

/// What the marks on the board belong to.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Rung {
    None,
    Clues,
    Answer,
    Guess(BestGuess),
    GuessExplained(BestGuess, Option<(Percent, Percent)>),
    FatalFlag(Cell),
    /// The activity has its own words for the marks, if there are any.
    Unspoken,
    Verdict(Finding),
}

#[derive(Clone, Debug)]
pub(super) struct Help<M: Memory> {
    rung: Rung,
    marks: Option<Hint<M>>,
    proof: Option<Proof<M>>,
    /// Where there is no proof in steps.
    trial: Option<Trial<M>>,
    #[cfg(feature = "alloc")]
    pencil: Option<alloc::boxed::Box<Pencil<M>>>,
    /// The picture of the proof or trial that shows in place of the marks.
    step: Option<usize>,
    /// Flags have changed since the hint was found.
    outdated: bool,
    odds_shown: bool,
    /// For each cell, row by row; empty while there are none to show.
    odds: M::List<Percent, MAX_CELLS>,
}

impl<M: Memory> Help<M> {
    #[inline(always)] // So that the device builds it in place.
    pub fn new() -> Self {
        Self {
            rung: Rung::None,
            marks: None,
            proof: None,
            trial: None,
            #[cfg(feature = "alloc")]
            pencil: None,
            step: None,
            outdated: false,
            odds_shown: false,
            odds: Default::default(),
        }
    }

    pub fn act(
        &mut self,
        action: HelpAction,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<M>,
        events: &mut Events,
    ) {
        match action {
            HelpAction::Hint(near) => self.climb(knowledge, near, solver, events),
            HelpAction::Odds => return self.toggle_odds(knowledge, solver, events),
            HelpAction::Why if self.bolder_guess().is_some() => {
                cold::enter(|| self.explain_guess(knowledge.position, solver))
            }
            HelpAction::Why => {
                let next = self.step.map_or(0, |step| step + 1);
                self.step = cold::enter(|| self.slide(next).map(|_| next));
            }
            #[cfg(feature = "alloc")]
            HelpAction::TryIt => {
                let was_trying = self.pencil.is_some();
                self.clear();
                self.pencil = (!was_trying).then(|| Pencil::new().into());
            }
            #[cfg(feature = "alloc")]
            HelpAction::FollowIt => {
                self.pencil.iter_mut().for_each(|pencil| pencil.follow(knowledge.position))
            }
            HelpAction::StepBack => self.step = self.step.and_then(|step| step.checked_sub(1)),
            HelpAction::CloseProof => return self.step = None,
            HelpAction::DismissHint => return self.dismiss_hint(),
        }
        events.add(Event::Marked);
    }

    /// Gives a pick to the pencil, if that is in hand. Says whether it was.
    #[cfg(feature = "alloc")]
    pub fn mark_with_the_pencil(&mut self, cell: Cell, position: Position<'_>) -> bool {
        self.pencil.as_mut().map(|pencil| pencil.turn(cell, position)).is_some()
    }

    /// A second time, it goes back to the guess itself.
    #[inline(never)]
    fn explain_guess(&mut self, position: Position<'_>, solver: &mut Solver<M>) {
        self.rung = match self.rung {
            Rung::Guess(best) => {
                let mut prospect =
                    |cell| solver.chance_of_progress(position, cell).map(Percent::of);
                Rung::GuessExplained(best, prospect(best.cell).zip(prospect(best.safest)))
            }
            Rung::GuessExplained(best, _) => Rung::Guess(best),
            other => other,
        };
    }

    /// Takes the marks away. The odds stay.
    pub fn clear(&mut self) {
        self.rung = Rung::None;
        self.marks = None;
        self.proof = None;
        self.trial = None;
        #[cfg(feature = "alloc")]
        self.pencil.take();
        self.step = None;
    }

    /// Takes all away.
    pub fn reset(&mut self) {
        self.clear();
        self.odds_shown = false;
        self.odds.clear();
    }

    fn dismiss_hint(&mut self) {
        if self.verdict().is_none() {
            self.clear();
        }
    }

    pub fn position_changed(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<M>,
        events: &mut Events,
    ) {
        self.clear();
        self.update_odds(knowledge, solver, events);
    }

    /// A hint stays while its mines are being flagged. One about a wrong flag may now be untrue.
    pub fn flags_changed(&mut self, knowledge: Knowledge<'_>, near: Cell, solver: &mut Solver<M>) {
        self.outdated = true;
        if matches!(self.rung, Rung::FatalFlag(_)) {
            self.clear();
        } else if self.marks.as_ref().is_some_and(Hint::corrects_a_flag) {
            let was_answered = matches!(self.rung, Rung::Answer);
            if self.find_hint(knowledge, near, solver).is_ok() && was_answered {
                self.answer();
            }
        }
    }

    fn answer(&mut self) {
        if self.shows_only_clues() {
            self.rung = Rung::Answer;
        }
    }

    fn climb(
        &mut self,
        knowledge: Knowledge<'_>,
        near: Cell,
        solver: &mut Solver<M>,
        events: &mut Events,
    ) {
        let is_answered =
            matches!(self.rung, Rung::Answer | Rung::Guess(_) | Rung::GuessExplained(..));
        if self.shows_only_clues() || (is_answered && !self.outdated) {
            self.answer();
        } else if self.find_hint(knowledge, near, solver).is_err() {
            self.clear();
            events.add(Event::Told(Notice::TooComplex));
        }
    }

    #[inline(never)] // Its hints are on the stack only meanwhile.
    fn find_hint(
        &mut self,
        knowledge: Knowledge<'_>,
        near: Cell,
        solver: &mut Solver<M>,
    ) -> Result<(), SolveError> {
        self.clear();
        self.outdated = false;
        let position = knowledge.position;
        let hint = self.marks.insert(match Hint::by_promise(knowledge) {
            Some(hint) => hint,
            None => solver.hint_proved_into(&mut self.proof, position, near)?,
        });
        self.proof.iter().for_each(|proof| proof.unlight_many_givers(hint));
        if self.proof.is_none()
            && knowledge.safe_first_dig().is_none()
            && hint.safe().next().is_some()
            && !solver.lacks_cold_code
        {
            cold::enter(|| {
                Trial::of_hint(&mut self.trial, position, hint);
                if let Some(trial) = &self.trial {
                    trial.sum_up(hint);
                }
            });
        }
        self.rung = if hint.clues().next().is_some() { Rung::Clues } else { Rung::Answer };
        // Without the cold code, the hint's own guess stands: the safest.
        if hint.guess().is_some()
            && !solver.lacks_cold_code
            && let Some(best) = cold::enter(|| solver.weigh_guesses(position))?
        {
            self.mark_only(position.size().shape(), best.cell, Role::Guess);
            self.rung = Rung::Guess(best);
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

    /// Marks a goal's proof, if it has one, ready for `Why`.
    #[inline(never)]
    pub fn prove(&mut self, position: Position<'_>, goal: Goal, solver: &mut Solver<M>) {
        self.clear();
        self.rung = Rung::Unspoken;
        if solver.prove_into(&mut self.proof, position, goal).is_err() {
            self.proof = None;
        }
        self.marks = self.proof.as_ref().and_then(|proof| proof.summed_up().ok());
        if self.proof.is_none() && !solver.lacks_cold_code {
            cold::enter(|| self.try_instead(position, goal, solver));
        }
    }

    /// A trial, for a safe cell that has no proof in steps.
    #[inline(never)]
    fn try_instead(&mut self, position: Position<'_>, goal: Goal, solver: &mut Solver<M>) {
        Trial::of_goal(&mut self.trial, position, goal, solver);
        if let (Some(trial), Ok(blank)) = (&self.trial, Hint::blank(position.size().shape())) {
            trial.sum_up(self.marks.insert(blank));
        }
    }

    pub fn point_out_flag(&mut self, shape: Shape, flag: Cell) {
        self.mark_only(shape, flag, Role::Safe);
        self.rung = Rung::FatalFlag(flag);
    }

    fn toggle_odds(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<M>,
        events: &mut Events,
    ) {
        // Under a hint's marks the odds are hidden, so asking for them brings them back.
        self.odds_shown = !self.odds_shown || (self.marks.is_some() && self.verdict().is_none());
        if self.odds_shown {
            self.dismiss_hint();
        }
        self.update_odds(knowledge, solver, events);
    }

    fn update_odds(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<M>,
        events: &mut Events,
    ) {
        self.odds.clear();
        if !self.odds_shown || knowledge.safe_first_dig().is_some() {
            return;
        }
        let Ok(odds) = solver.odds(knowledge.position) else {
            return events.add(Event::Told(Notice::TooComplex));
        };
        // Most cells share their chance with the one before, and converting is slow on the device.
        let (mut last_bits, mut percent) = (0, Percent(0));
        for cell in knowledge.position.size().shape().cells() {
            if let Some(chance) = odds.chance(cell).filter(|chance| chance.to_bits() != last_bits) {
                last_bits = chance.to_bits();
                percent = Percent::of(chance);
            }
            self.odds.try_push(percent).ok();
        }
        events.add(Event::Withdrawn(Notice::TooComplex));
    }

    /// Judges the fatal last move of a record.
    #[inline(never)] // Its board is on the stack only meanwhile.
    pub fn give_verdict(
        &mut self,
        record: &Record<M>,
        solver: &mut Solver<M>,
        events: &mut Events,
    ) {
        self.rung = Rung::Unspoken;
        events.add(Event::Marked);
        let Some((index, (_, action))) = record.moves().enumerate().last() else { return };
        let Ok(before) = &record.board_after(index) else { return };
        let (first_dig, shape) = (record.knowledge(before).first_dig, before.shape());
        let Some(finding) =
            review::look_back(solver, before, first_dig, action, record.moves_before(index))
        else {
            return;
        };
        if let Some(goal) = finding.missed {
            self.prove(before.position(), goal, solver);
        }
        if !self.has_steps() {
            let is_safer =
                |_: &Cell| finding.least_risk.map(Percent::of) != finding.risk.map(Percent::of);
            match (finding.kind, finding.safest.filter(is_safer)) {
                (Kind::NeedlessGuess, Some(cell)) => self.mark_only(shape, cell, Role::Safe),
                (Kind::ForcedGuess, Some(cell)) => self.mark_only(shape, cell, Role::Guess),
                _ => {}
            }
        }
        self.rung = Rung::Verdict(finding);
    }
}
