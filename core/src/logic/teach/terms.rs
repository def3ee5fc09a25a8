//! The middle of a step's sentences: what its other groups hold, and the sum.

use core::fmt::{self, Formatter};

use super::Bound;
use super::groups::Group;
use super::proof::Fact;
use super::search::Side;
use super::sentence::Sentence;
use super::words::{joint, plural};
use crate::logic::memory::Memory;

/// A picture's sentence adds up more groups than this without a word on each.
const MOST_LISTED: usize = 3;

impl<M: Memory> Sentence<'_, M> {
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

    /// That the number touches the whole of each group is what a beginner has to see.
    pub fn write_touch(&self, f: &mut Formatter<'_>) -> fmt::Result {
        if self.is_a_split() {
            return self.write_share(f);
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

    /// Brings in a group that is only some of the number's cells, and says why it is those.
    pub fn write_share(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (cells, partner) = (self.own().cells, self.proof.partner(self.fact));
        let verb = if partner.is_some() { "shares" } else { "touches" };
        write!(f, " It {verb} the {cells} cell{} called ", plural(cells))?;
        self.write_name(f, Group::of(self.fact))?;
        partner.map_or(Ok(()), |(_, number)| write!(f, " with the framed {number}"))?;
        f.write_str(".")
    }

    /// Whether a picture shows its clue's cells as two new groups, and nothing else.
    pub fn is_a_split(&self) -> bool {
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
        if self.adds_up_many() {
            for (place, (group, _)) in self.terms().enumerate() {
                f.write_str(joint(place, count))?;
                self.write_name(f, group)?;
            }
            f.write_str(match self.own().side {
                _ if self.has_exact_terms() => " hold ",
                Side::AtMost => " hold at least ",
                Side::AtLeast => " hold at most ",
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
                write!(
                    f,
                    "The lit {} has just {mines} other cell{}, called ",
                    self.own().mines,
                    plural(mines)
                )?;
                self.write_name(f, group)?;
                f.write_str(", which can hold at most ")?;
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
    pub fn write_what_is_left(&self, f: &mut Formatter<'_>, mines: u32) -> fmt::Result {
        let is_exact = self.has_exact_terms();
        f.write_str(if is_exact { " That leaves " } else { " That leaves at least " })?;
        self.write_sum(f, mines)
    }

    pub fn has_exact_terms(&self) -> bool {
        self.terms().all(|(group, _)| {
            !group.is_spare && matches!(self.proof.facts[group.fact].bound(), Bound::Exactly(_))
        })
    }

    /// Such a sentence must be brief, or on the handheld it would cover its own groups.
    pub fn adds_up_many(&self) -> bool {
        self.terms().count() > MOST_LISTED && self.names.is_none()
    }

    fn subtracted(&self) -> u32 {
        self.terms().map(|(_, mines)| mines).sum()
    }

    /// Such as "3 - 1 - 1 = 1", or with nothing to subtract the result alone.
    pub fn write_sum(&self, f: &mut Formatter<'_>, result: u32) -> fmt::Result {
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
}
