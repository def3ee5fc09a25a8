//! What a proof decides beyond its goal, as a 1-2 does its mine.
//!
//! A step that decides cells holds only if each group that it uses holds exactly its bound. So the
//! steps are told again from the last to the first, each with its own group now exact.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::proof::Mark;
use super::search::Side;
use super::sentence::Sentence;
use super::slide::{Tag, Tagging};
use super::words::{Naming, joint, plural, write_cells, write_clue};
use super::{Bound, Proof};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

impl<M: Memory> Proof<M> {
    /// A bit for each fact that decides more when it is told again, or leads to one that does.
    pub(super) fn find_facts_to_retell(&self) -> u16 {
        let (mut retold, mut undecided) = (0, 0);
        for (place, fact) in self.facts.iter().enumerate() {
            let leads_on = fact.uses & retold & undecided != 0;
            retold |= u16::from(leads_on || self.rest_of(place).next().is_some()) << place;
            undecided |= u16::from(!fact.decides()) << place;
        }
        retold
    }

    pub(super) fn is_retold(&self, fact: usize) -> bool {
        self.retold >> fact & 1 == 1
    }

    /// A fact's spare cells that nothing else decides.
    pub(super) fn rest_of(&self, fact: usize) -> impl Iterator<Item = Cell> {
        let is_open = !self.facts[fact].decides() && self.facts[fact].spare > 0;
        let spare = is_open.then(|| self.cells_of(Group::spare_to(fact))).into_iter().flatten();
        spare.filter(|&cell| matches!(self.mark(cell), Mark::AlsoSafe | Mark::AlsoMine))
    }
}

impl<M: Memory> Sentence<'_, M> {
    pub fn write_again(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { proof, fact, .. } = *self;
        let (own, terms) = (self.own(), self.terms().count());
        if proof.retold >> fact == 1 {
            f.write_str("That was the proof, but the same numbers tell us more. ")?;
        }
        if own.bound() == Bound::Safe && own.number.is_some() {
            // The picture before this one has counted its mines.
            let need = self.need();
            write_clue(f, 'T', (own.centre, own.mines), self.names)?;
            let more = if need < own.mines { " more" } else { "" };
            write!(f, " needs only {need}{more} mine{}.", plural(need))?;
        } else {
            self.write_need(f, own.decides())?;
            self.write_safe_cells(f)?;
        }
        if !own.decides() {
            let held = if own.side == Side::AtMost { own.most } else { own.least };
            f.write_str(" ")?;
            self.write_exactly(f, Group::of(fact), held)?;
            let need = self.need();
            write!(f, ". That leaves {need} - {held} = {}", need.saturating_sub(held))?;
        }
        let has_safe_cells = own.side == Side::AtMost && proof.rest_of(fact).next().is_some();
        match self.terms().next() {
            None => {
                f.write_str(" for ")?;
                self.write_other_cells(f)?;
                return f.write_str(if own.spare == 1 {
                    ", so that is safe."
                } else {
                    ", so those are safe."
                });
            }
            Some((group, mines)) if terms == 1 && own.decides() => {
                f.write_str(" So ")?;
                let is_plural = self.write_name(f, group)?;
                let (verb, subject) = if is_plural { ("hold", "they") } else { ("holds", "it") };
                let how = if own.side == Side::AtMost { "most" } else { "least" };
                write!(f, " {verb} at {how} {mines}. We saw that {subject}")?;
                self.write_holding(f, group, is_plural, "")?;
                return write!(f, "{mines}. That makes exactly {mines}.");
            }
            Some((group, _)) if terms == 1 && !has_safe_cells => {
                f.write_str(" for ")?;
                self.write_name(f, group)?;
                f.write_str(", so ")?;
            }
            Some(_) => {
                f.write_str(if own.decides() { "" } else { "." })?;
                self.write_terms(f)?;
                f.write_str(match own.side {
                    Side::AtMost => " That is all the mines it needs, so ",
                    Side::AtLeast => " It needs them all to be full, so ",
                })?;
            }
        }
        self.write_findings(f, has_safe_cells)
    }

    /// What is now known of each group that leads on, and of the spare cells.
    fn write_findings(&self, f: &mut Formatter<'_>, has_safe_cells: bool) -> fmt::Result {
        let is_told = |&(group, _): &(Group, u32)| self.proof.is_retold(group.fact);
        let count = self.terms().filter(is_told).count() + usize::from(has_safe_cells);
        for (place, (group, mines)) in self.terms().filter(is_told).enumerate() {
            f.write_str(joint(place, count))?;
            if !group.is_spare {
                self.write_exactly(f, group, mines)?;
                continue;
            }
            f.write_str(if mines == 1 || self.names.is_some() { "" } else { "all cells of " })?;
            self.write_name(f, group)?;
            f.write_str(if mines == 1 { " is a mine" } else { " are mines" })?;
        }
        if has_safe_cells {
            f.write_str(joint(count - 1, count))?;
            self.write_other_cells(f)?;
            f.write_str(if self.own().spare == 1 { " is safe" } else { " are safe" })?;
        }
        f.write_str(".")
    }

    fn write_exactly(&self, f: &mut Formatter<'_>, group: Group, mines: u32) -> fmt::Result {
        let verb = if self.write_name(f, group)? { "hold" } else { "holds" };
        write!(f, " {verb} exactly {mines}")
    }

    fn write_other_cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match (self.names, self.own().spare) {
            (None, 1) => f.write_str("its one other cell"),
            (None, count) => write!(f, "its {count} other cells"),
            _ => write_cells(f, &mut self.proof.cells_of(Group::spare_to(self.fact)), self.names),
        }
    }
}

/// For the last picture, which shows all that was decided.
pub(super) fn write_result<M: Memory>(
    f: &mut Formatter<'_>,
    proof: &Proof<M>,
    tags: &dyn Fn(Tagging<'_>),
    names: Naming<'_>,
) -> fmt::Result {
    f.write_str("That is all we found.")?;
    if names.is_some() {
        for (heading, mark) in [(" Also safe: ", Mark::AlsoSafe), (" New mines: ", Mark::AlsoMine)]
        {
            if proof.marked(mark).next().is_some() {
                f.write_str(heading)?;
                write_cells(f, &mut proof.marked(mark), names)?;
                f.write_str(".")?;
            }
        }
        return Ok(());
    }
    let mut has_ticks = false;
    tags(&mut |_, tag| has_ticks |= tag == Tag::Safe);
    f.write_str(if has_ticks { " You can dig each ticked cell." } else { "" })?;
    f.write_str(" Each cell that shows a mine can take a flag.")
}
