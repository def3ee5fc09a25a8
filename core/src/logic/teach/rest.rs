//! What a proof decides beyond its goal, as a 1-2 does its mine.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::proof::Mark;
use super::search::Side;
use super::words::{Naming, Sentence, plural, write_cells, write_clue};
use super::{Bound, Proof};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

impl<M: Memory> Proof<M> {
    /// Those whose spare cells the last fact decides as well.
    pub(super) fn facts_with_a_rest(&self) -> impl Iterator<Item = usize> {
        (0..self.facts.len()).filter(|&fact| self.rest_of(fact).next().is_some())
    }

    pub(super) fn only_fact_with_a_rest(&self) -> Option<usize> {
        let mut facts = self.facts_with_a_rest();
        facts.next().filter(|_| facts.next().is_none())
    }

    pub(super) fn rest_of(&self, fact: usize) -> impl Iterator<Item = Cell> {
        let is_open = !self.facts[fact].decides() && self.facts[fact].spare > 0;
        let spare = is_open.then(|| self.cells_of(Group::spare_to(fact))).into_iter().flatten();
        spare.filter(|&cell| matches!(self.mark(cell), Mark::AlsoSafe | Mark::AlsoMine))
    }
}

pub(super) fn write<M: Memory>(
    f: &mut Formatter<'_>,
    proof: &Proof<M>,
    names: Naming<'_>,
) -> fmt::Result {
    let Some(fact) = proof.only_fact_with_a_rest() else { return write_several(f, proof, names) };
    let (own, last) = (&proof.facts[fact], &proof.facts[proof.facts.len() - 1]);
    let (sentence, is_safe) = (Sentence { proof, fact, names }, own.side == Side::AtMost);
    let are_alike = own.number == last.number;

    f.write_str("Also, ")?;
    match (last.number, names) {
        (None, _) => f.write_str("that sum")?,
        (Some(number), None) => write!(f, "the lit {number}")?,
        (Some(number), _) => write_clue(f, 't', (last.centre, number.into()), names)?,
    }
    if are_alike && names.is_none() {
        f.write_str(if last.bound() == Bound::Safe {
            " by the tick"
        } else {
            " of the last step"
        })?;
    }
    let (verb, mines) = if is_safe { ("needs", own.most) } else { ("allows only", own.least) };
    write!(f, " {verb} {mines} mine{} in ", plural(mines))?;
    sentence.write_name(f, Group::of(fact))?;

    f.write_str(". With that")?;
    let known = own.mines - sentence.need();
    if known > 0 {
        write!(f, " and {known} known")?;
    }
    match (own.number, names) {
        (None, _) => f.write_str(", the board")?,
        (Some(number), None) if are_alike => write!(f, ", the other lit {number}")?,
        (Some(number), None) => write!(f, ", the lit {number}")?,
        (Some(number), _) => {
            f.write_str(", ")?;
            write_clue(f, 't', (own.centre, number.into()), names)?;
        }
    }
    match is_safe {
        true => f.write_str(" needs no more, so ")?,
        false => write!(f, " still needs {}, so ", own.spare)?,
    }
    let is_one = proof.rest_of(fact).nth(1).is_none();
    write_cells(f, &mut proof.rest_of(fact), names)?;
    if names.is_none() {
        f.write_str(if is_one { "its last cell" } else { "its other cells" })?;
    }
    f.write_str(match (is_safe, is_one) {
        (true, true) => " is safe.",
        (true, false) => " are safe.",
        (false, true) => " is a mine.",
        (false, false) => " are mines.",
    })
}

fn write_several<M: Memory>(
    f: &mut Formatter<'_>,
    proof: &Proof<M>,
    names: Naming<'_>,
) -> fmt::Result {
    let of_side = |side| proof.facts_with_a_rest().filter(move |&it| proof.facts[it].side == side);
    let are_all_mines = of_side(Side::AtMost).next().is_none()
        && proof.facts[proof.facts.len() - 1].bound() == Bound::Safe;
    f.write_str(match are_all_mines {
        true => "Also, the last step left 0, so no group can hold one mine more.",
        false => {
            "Also, the last step works only if each group holds exactly the count that we used."
        }
    })?;
    if names.is_none() {
        return f.write_str(match are_all_mines {
            true => " The earlier numbers then need their last cells, so those are mines.",
            false => " That decides the lit numbers' other cells.",
        });
    }
    for (heading, side) in [(" Safe: ", Side::AtMost), (" Mines: ", Side::AtLeast)] {
        let mut cells = of_side(side).flat_map(|fact| proof.rest_of(fact)).peekable();
        if cells.peek().is_some() {
            f.write_str(heading)?;
            write_cells(f, &mut cells, names)?;
            f.write_str(".")?;
        }
    }
    Ok(())
}
