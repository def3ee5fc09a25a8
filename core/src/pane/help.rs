//! Hints, odds and the verdict, for the position on screen.

use crate::game::Record;
use crate::memory::{Fixed, MAX_CELLS};
use crate::rules::Cell;
use crate::shell::Shell;
use crate::solver::{Hint, Knowledge, Percent, Role, Solver, Verdict};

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
    Verdict(Verdict),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Help {
    pub(super) advice: Advice,
    /// The hint, or the cells behind the verdict.
    pub(super) marks: Option<Hint<Fixed>>,
    /// Flags have changed since the hint was found.
    outdated: bool,
    pub odds_shown: bool,
    /// For each cell, row by row; empty while there are none to show.
    pub(super) odds: heapless::Vec<Percent, MAX_CELLS>,
}

impl Help {
    pub fn verdict(&self) -> Option<Verdict> {
        match self.advice {
            Advice::Verdict(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// The index and part of each cell in the hint or verdict, shown or not.
    pub(super) fn roles(&self) -> impl Iterator<Item = (usize, Role)> {
        self.marks.iter().flat_map(Hint::marks)
    }

    pub fn position_changed(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) {
        self.advice = Advice::None;
        self.marks = None;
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
        if self.marks.as_ref().is_some_and(Hint::corrects_a_flag) {
            let was_answered = self.advice == Advice::Answer;
            self.dismiss_hint();
            if self.find_hint(knowledge, near, solver) && was_answered {
                self.advice = Advice::Answer;
            }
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
        if self.advice == Advice::Clues || (self.advice == Advice::Answer && !self.outdated) {
            self.advice = Advice::Answer;
            return true;
        }
        let found = self.find_hint(knowledge, near, solver);
        if !found {
            shell.tell(&TOO_COMPLEX);
        }
        found
    }

    fn find_hint(
        &mut self,
        knowledge: Knowledge<'_>,
        near: Cell,
        solver: &mut Solver<Fixed>,
    ) -> bool {
        let Ok(hint) = solver.advise(knowledge, near) else { return false };
        self.advice = if hint.clues().next().is_some() { Advice::Clues } else { Advice::Answer };
        self.marks = Some(hint);
        self.outdated = false;
        true
    }

    pub(super) fn dismiss_hint(&mut self) {
        if self.verdict().is_none() {
            self.advice = Advice::None;
            self.marks = None;
        }
    }

    /// Says whether they are on.
    pub(super) fn toggle_odds(
        &mut self,
        knowledge: Knowledge<'_>,
        solver: &mut Solver<Fixed>,
        shell: &mut Shell,
    ) -> bool {
        self.odds_shown = !self.odds_shown;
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

    /// Judges the last move of a record, which dug `mine`.
    #[inline(never)] // Its boards are on the stack only meanwhile.
    pub fn give_verdict(&mut self, record: &Record, mine: Cell, solver: &mut Solver<Fixed>) {
        let Ok(before) = &record.board_after(record.moves().count().saturating_sub(1)) else {
            return;
        };
        let judged = solver.verdict(record.knowledge(before), mine);
        let (verdict, marks) = judged.unwrap_or((Verdict::Unknown, None));
        self.advice = Advice::Verdict(verdict);
        self.marks = marks;
    }
}
