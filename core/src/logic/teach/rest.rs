//! What a proof decides beyond its goal, as a 1-2 does its mine.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::proof::Mark;
use super::search::Side;
use super::words::{Naming, Sentence, write_cells};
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

/// Why the group of `fact` holds exactly its bound.
pub(super) fn write_exactly<M: Memory>(
    f: &mut Formatter<'_>,
    proof: &Proof<M>,
    fact: usize,
    names: Naming<'_>,
) -> fmt::Result {
    let (own, last) = (&proof.facts[fact], Sentence { proof, fact: proof.facts.len() - 1, names });
    let (how, mines) = match own.side {
        Side::AtMost => ("fewer", own.most),
        Side::AtLeast => ("more", own.least),
    };
    f.write_str("We can find more. ")?;
    last.write_need(f)?;
    f.write_str(" So ")?;
    let verb = if last.write_name(f, Group::of(fact))? { "hold" } else { "holds" };
    write!(f, " cannot hold {how} than {mines}, and {verb} exactly {mines}.")
}

pub(super) fn write<M: Memory>(
    f: &mut Formatter<'_>,
    proof: &Proof<M>,
    names: Naming<'_>,
) -> fmt::Result {
    let Some(fact) = proof.only_fact_with_a_rest() else { return write_several(f, proof, names) };
    let (own, sentence) = (&proof.facts[fact], Sentence { proof, fact, names });
    let is_safe = own.side == Side::AtMost;
    let (need, left) = (sentence.need(), if is_safe { 0 } else { own.spare });
    let held = need.saturating_sub(left);
    sentence.write_need(f)?;
    if own.used().any(|used| !proof.facts[used].decides()) {
        f.write_str(" Its groups hold")?;
    } else {
        f.write_str(" ")?;
        let is_plural = sentence.write_name(f, Group::of(fact))?;
        f.write_str(if is_plural { " hold" } else { " holds" })?;
    }
    write!(f, " {held}. That leaves {need} - {held} = {left} for ")?;
    let is_one = proof.rest_of(fact).nth(1).is_none();
    write_cells(f, &mut proof.rest_of(fact), names)?;
    if names.is_none() {
        match own.number {
            Some(number) => write!(f, "the {number}'s")?,
            None => f.write_str("the board's")?,
        }
        f.write_str(if is_one { " one other cell" } else { " other cells" })?;
    }
    f.write_str(match (is_safe, is_one) {
        (true, true) => ", so that is safe.",
        (true, false) => ", so those are safe.",
        (false, true) => ", so that is a mine.",
        (false, false) => ", so those are mines.",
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
