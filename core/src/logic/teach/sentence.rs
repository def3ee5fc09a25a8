//! The sentences of a step: what the clue needs, and what follows for its cells.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::proof::{Fact, Mark};
use super::words::{Naming, plural, write_cells, write_clue};
use super::{Bound, Proof};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

pub(super) struct Sentence<'a, M: Memory> {
    pub proof: &'a Proof<M>,
    pub fact: usize,
    pub names: Naming<'a>,
}

impl<M: Memory> Sentence<'_, M> {
    pub fn own(&self) -> &Fact {
        &self.proof.facts[self.fact]
    }

    /// The earlier facts that it uses, whose bound is this.
    fn decided(&self, bound: Bound) -> impl Iterator<Item = usize> {
        self.own().used().filter(move |&used| self.proof.facts[used].bound() == bound)
    }

    /// The mines that the clue still needs, once all that are known are taken away.
    pub fn need(&self) -> u32 {
        let found: u32 = self.decided(Bound::Mines).map(|used| self.proof.facts[used].cells).sum();
        self.own().need.saturating_sub(found)
    }

    pub fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (own, has_terms) = (self.own(), self.terms().next().is_some());
        self.write_need(f, false)?;
        self.write_safe_cells(f)?;
        self.write_touch(f)?;
        self.write_terms(f)?;
        match own.bound() {
            Bound::Safe if self.adds_up_many() => {
                f.write_str(" None is left for ")?;
                self.write_ticked(f)?;
                f.write_str(".")
            }
            Bound::Safe if has_terms && self.has_exact_terms() => {
                self.write_what_is_left(f, 0)?;
                f.write_str(" for ")?;
                self.write_ticked(f)?;
                f.write_str(if own.cells == 1 { ", so it is safe." } else { ", so they are safe." })
            }
            Bound::Safe => {
                if has_terms {
                    f.write_str(" That is already enough: ")?;
                    self.write_sum(f, 0)?;
                    f.write_str(".")?;
                }
                f.write_str(" So ")?;
                self.write_ticked(f)?;
                f.write_str(if own.cells == 1 { " is safe." } else { " are safe." })
            }
            Bound::Mines => self.write_mines(f, has_terms),
            _ => self.write_new_group(f, has_terms),
        }
    }

    fn write_mines(&self, f: &mut Formatter<'_>, has_terms: bool) -> fmt::Result {
        // Its spare cells are mines as well.
        let (mines, group) = (self.own().cells + self.own().spare, Group::of(self.fact));
        if has_terms {
            self.write_what_is_left(f, mines)?;
            match mines {
                1 => f.write_str(" for its last cell, ")?,
                _ => write!(f, " for its last {mines} cells, ")?,
            }
        } else {
            write!(f, " It has just {mines} cell{} left, ", plural(mines))?;
        }
        if self.names.is_some() {
            f.write_str("so ")?;
            self.write_name(f, group)?;
        } else {
            if self.proof.has_a_letter(group) {
                f.write_str("called ")?;
                self.write_name(f, group)?;
                f.write_str(", ")?;
            }
            f.write_str(if mines == 1 { "so that" } else { "so those" })?;
        }
        f.write_str(if mines == 1 { " is a mine." } else { " are mines." })
    }

    /// A picture's group is brought in with its number of cells, as those may lie apart.
    fn write_new_group(&self, f: &mut Formatter<'_>, has_terms: bool) -> fmt::Result {
        let (own, group) = (self.own(), Group::of(self.fact));
        let is_all = !has_terms && own.spare == 0;
        if self.names.is_some() {
            f.write_str(if is_all { " It has no other covered cells, so " } else { " So " })?;
        } else if self.is_a_split() {
            f.write_str(" So ")?;
        } else if !has_terms && !is_all {
            self.write_share(f)?;
            write!(f, " The lit {} has other cells too, so ", own.mines)?;
        } else {
            let start = match has_terms {
                true => "So",
                _ if own.need < own.mines || own.uses != 0 => "Apart from that it touches only",
                _ => "It touches only",
            };
            let kind = if is_all { "covered " } else { "" };
            write!(f, " {start} the {} {kind}cell{} called ", own.cells, plural(own.cells))?;
            if is_all {
                self.write_name(f, group)?;
                f.write_str(", so ")?;
            }
        }
        let is_plural =
            self.write_name(f, group)? || (has_terms && own.cells > 1 && !self.is_a_split());
        let mines = self.write_holding(f, group, is_plural, "exactly ")?;
        self.write_sum(f, mines)?;
        f.write_str(".")
    }

    /// `is_decided` counts the mines that the fact itself has proved.
    pub fn write_need(&self, f: &mut Formatter<'_>, is_decided: bool) -> fmt::Result {
        let own = self.own();
        let has_own_mines = is_decided && own.bound() == Bound::Mines;
        let need =
            self.need().saturating_sub(if has_own_mines { own.cells + own.spare } else { 0 });
        let (mines, known) = (own.mines, own.mines - need);
        let is_a_flag = |&cell: &Cell| self.proof.mark(cell) == Mark::Given;
        let how = match self.proof.seen_by(self.fact).filter(is_a_flag).count() as u32 {
            0 if self.names.is_none() => "marked",
            flags if flags == known && self.names.is_none() => "flagged",
            _ => "known",
        };
        if own.number.is_none() {
            write!(f, "The board has {mines} mine{}", plural(mines))?;
            return match known {
                0 => f.write_str("."),
                _ => write!(f, ". With {known} {how}, it has {mines} - {known} = {need} left."),
            };
        }
        write_clue(f, 'T', (own.centre, mines), self.names)?;
        if known == 0 {
            return write!(f, " needs {need} mine{}.", plural(need));
        }
        write!(f, " touches {known} {how} mine{}", plural(known))?;
        if self.names.is_some() {
            let is_known = |&cell: &Cell| {
                let is_in = |fact| self.proof.is_in(fact, cell);
                let is_own = is_in(self.fact) || self.proof.is_spare_to(self.fact, cell);
                match own.used().find(|&used| is_in(used)) {
                    Some(used) => self.proof.facts[used].bound() == Bound::Mines,
                    None if is_own => has_own_mines,
                    None => !matches!(self.proof.mark(cell), Mark::None | Mark::Giver),
                }
            };
            f.write_str(", on ")?;
            write_cells(f, &mut self.proof.seen_by(self.fact).filter(is_known), self.names)?;
            f.write_str(",")?;
        }
        match need {
            0 => f.write_str(" and needs no more."),
            _ => write!(f, " and needs {need} more."),
        }
    }

    pub fn write_safe_cells(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.decided(Bound::Safe).next().is_none() {
            return Ok(());
        }
        f.write_str(if self.names.is_some() {
            " None is on "
        } else {
            " None is on a ticked cell"
        })?;
        let mut cells =
            self.decided(Bound::Safe).flat_map(|used| self.proof.cells_of(Group::of(used)));
        write_cells(f, &mut cells, self.names)?;
        f.write_str(".")
    }

    /// Says whether the name is a plural.
    pub fn write_name(&self, f: &mut Formatter<'_>, group: Group) -> Result<bool, fmt::Error> {
        if self.names.is_none() {
            return write!(f, "{}", char::from(b'A' + self.proof.letter(group))).map(|()| false);
        }
        write_cells(f, &mut self.proof.cells_of(group), self.names)?;
        Ok(self.proof.cells_of(group).nth(1).is_some())
    }

    fn write_ticked(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.names {
            Some(_) => write_cells(f, &mut self.proof.cells_of(Group::of(self.fact)), self.names),
            None => write!(f, "the ticked cell{}", plural(self.own().cells)),
        }
    }
}
