//! The sentences of a step: what the clue needs, what its other cells hold, and the sum.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::proof::{Fact, Mark};
use super::search::Side;
use super::{Bound, Proof};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

/// How to write a cell's name. `None` where there is a picture.
pub type Naming<'a> = Option<&'a dyn Fn(&mut Formatter<'_>, Cell) -> fmt::Result>;

/// A picture's sentence adds up more groups than this without a word on each.
const MOST_LISTED: usize = 3;

/// The ending of a noun for `count` things.
pub(super) fn plural(count: u32) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// What comes before an item of a list.
pub(super) fn joint(place: usize, count: usize) -> &'static str {
    match place {
        0 => "",
        _ if place + 1 == count => " and ",
        _ => ", ",
    }
}

/// Such as "B3, B4 and C4". Nothing where there is a picture.
pub(super) fn write_cells(
    f: &mut Formatter<'_>,
    cells: &mut dyn Iterator<Item = Cell>,
    names: Naming<'_>,
) -> fmt::Result {
    let Some(name) = names else { return Ok(()) };
    let (mut cells, mut before) = (cells.peekable(), "");
    while let Some(cell) = cells.next() {
        f.write_str(if cells.peek().is_none() && !before.is_empty() { " and " } else { before })?;
        name(f, cell)?;
        before = ", ";
    }
    Ok(())
}

/// "this 2", or "the 2 at B3". `first` is the first letter.
pub(super) fn write_clue(
    f: &mut Formatter<'_>,
    first: char,
    (cell, number): (Cell, u32),
    names: Naming<'_>,
) -> fmt::Result {
    let Some(name) = names else { return write!(f, "{first}his {number}") };
    write!(f, "{first}he {number} at ")?;
    name(f, cell)
}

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

    /// The groups that it subtracts, each with how many mines.
    pub fn terms(&self) -> impl Iterator<Item = (Group, u32)> + Clone {
        let (own, proof) = (self.own(), self.proof);
        let groups = own.used().filter(|&used| !proof.facts[used].decides()).map(move |used| {
            let Fact { least, most, .. } = proof.facts[used];
            (Group::of(used), if own.side == Side::AtMost { least } else { most })
        });
        let spare = Group::spare_to(self.fact);
        groups.chain(proof.has_a_letter(spare).then_some((spare, own.spare)))
    }

    pub fn write(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (own, has_terms) = (self.own(), self.terms().next().is_some());
        self.write_need(f, false)?;
        self.write_safe_cells(f)?;
        self.write_touch(f)?;
        self.write_terms(f)?;
        match own.bound() {
            Bound::Safe if has_terms => {
                self.write_what_is_left(f, 0)?;
                f.write_str(" for ")?;
                self.write_ticked(f)?;
                f.write_str(if own.cells == 1 { ", so it is safe." } else { ", so they are safe." })
            }
            Bound::Safe => {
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
        } else {
            let start = match (has_terms, is_all) {
                (true, _) => "So",
                (_, false) => "It touches",
                _ if own.need < own.mines || own.uses != 0 => "Apart from that it touches only",
                _ => "It touches only",
            };
            let kind = if is_all { "covered " } else { "" };
            write!(f, " {start} the {} {kind}cell{} called ", own.cells, plural(own.cells))?;
            if !has_terms {
                self.write_name(f, group)?;
                f.write_str(if is_all { ", so " } else { ", among others, so " })?;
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

    /// That the number touches the whole of each group is what a beginner has to see.
    fn write_touch(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_a_split() {
            f.write_str(" We split its cells into ")?;
            self.write_name(f, Group::spare_to(self.fact))?;
            f.write_str(" and ")?;
            self.write_name(f, Group::of(self.fact))?;
            return f.write_str(".");
        }
        let earlier = || self.terms().filter(|(group, _)| !group.is_spare);
        let count = earlier().count();
        if count == 0 || self.is_one_group() || self.names.is_some() || self.own().number.is_none()
        {
            return Ok(());
        }
        f.write_str(" It touches all of ")?;
        for (place, (group, _)) in earlier().enumerate() {
            f.write_str(joint(place, count))?;
            self.write_name(f, group)?;
        }
        f.write_str(".")
    }

    /// Whether a picture shows its clue's cells as two new groups, and nothing else.
    fn is_a_split(&self) -> bool {
        self.is_one_group() && self.proof.has_a_letter(Group::spare_to(self.fact))
    }

    fn is_one_group(&self) -> bool {
        self.terms().count() == 1 && self.names.is_none()
    }

    pub fn write_terms(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let count = self.terms().count();
        if count == 0 {
            return Ok(());
        }
        f.write_str(" ")?;
        if count > MOST_LISTED && self.names.is_none() {
            for (place, (group, _)) in self.terms().enumerate() {
                f.write_str(joint(place, count))?;
                self.write_name(f, group)?;
            }
            f.write_str(if self.own().side == Side::AtMost {
                " hold at least "
            } else {
                " hold at most "
            })?;
            for (place, (_, mines)) in self.terms().enumerate() {
                write!(f, "{}{mines}", if place == 0 { "" } else { "+" })?;
            }
            return write!(f, " = {}.", self.subtracted());
        }
        for (place, (group, mines)) in self.terms().enumerate() {
            f.write_str(if self.names.is_some() && place > 0 {
                "; "
            } else {
                joint(place, count)
            })?;
            if group.is_spare && self.is_one_group() {
                self.write_name(f, group)?;
                write!(f, " is just {mines} cell{}, so holds at most ", plural(mines))?;
            } else if group.is_spare {
                let verb = if self.write_name(f, group)? { "have" } else { "has" };
                write!(f, " {verb} room for only ")?;
            } else {
                let is_alone = self.is_one_group() && self.own().number.is_some();
                f.write_str(if is_alone { "It touches all of " } else { "" })?;
                let is_plural = self.write_name(f, group)?;
                f.write_str(if is_alone { ", which" } else { "" })?;
                self.write_holding(f, group, is_plural, "")?;
            }
            write!(f, "{mines}")?;
        }
        f.write_str(".")
    }

    /// The sum is itself only a bound, unless each group that it subtracts is exact.
    fn write_what_is_left(&self, f: &mut Formatter<'_>, mines: u32) -> fmt::Result {
        let is_exact = |(group, _): (Group, u32)| {
            matches!(self.proof.facts[group.fact].bound(), Bound::Exactly(_))
        };
        f.write_str(match mines {
            _ if self.terms().all(is_exact) => " That leaves ",
            0 => " That leaves at most ",
            _ => " That leaves at least ",
        })?;
        self.write_sum(f, mines)
    }

    fn subtracted(&self) -> u32 {
        self.terms().map(|(_, mines)| mines).sum()
    }

    /// Such as "3 - 1 - 1 = 1", or with nothing to subtract the result alone.
    fn write_sum(&self, f: &mut Formatter<'_>, result: u32) -> fmt::Result {
        match self.terms().count() {
            0 => return write!(f, "{result}"),
            1..=MOST_LISTED => {
                write!(f, "{}", self.need())?;
                self.terms().try_for_each(|(_, mines)| write!(f, " - {mines}"))?;
            }
            _ => write!(f, "{} - {}", self.need(), self.subtracted())?,
        }
        write!(f, " = {result}")
    }

    /// From a group's name up to the number, which it returns: " holds at most ".
    pub fn write_holding(
        &self,
        f: &mut Formatter<'_>,
        group: Group,
        is_plural: bool,
        exactly: &str,
    ) -> Result<u32, fmt::Error> {
        let fact = &self.proof.facts[group.fact];
        let (how, mines) = match fact.bound() {
            Bound::AtMost(mines) => ("at most ", mines),
            Bound::AtLeast(mines) => ("at least ", mines),
            _ => (exactly, fact.least),
        };
        write!(f, " {} {how}", if is_plural { "hold" } else { "holds" }).map(|()| mines)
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
