//! The lettered groups of a proof. Each keeps its letter to the end.

use super::search::Side;
use super::{Bound, Proof};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

/// The cells that a fact is about, or those that it has to spare.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Group {
    pub fact: usize,
    pub is_spare: bool,
}

impl Group {
    pub fn of(fact: usize) -> Self {
        Self { fact, is_spare: false }
    }

    pub fn spare_to(fact: usize) -> Self {
        Self { fact, is_spare: true }
    }
}

impl<M: Memory> Proof<M> {
    /// In the order in which the sentences bring them up. Safe cells and plain mines need no
    /// letter, and spare cells are spoken of only for the room that they have.
    pub(super) fn groups(&self) -> impl Iterator<Item = Group> + Clone {
        let all = (0..2 * self.facts.len()).map(|at| Group { fact: at / 2, is_spare: at % 2 == 0 });
        all.filter(|&group| self.has_a_letter(group))
    }

    pub(super) fn has_a_letter(&self, group: Group) -> bool {
        let fact = &self.facts[group.fact];
        if group.is_spare {
            fact.side == Side::AtLeast && fact.spare > 0 && fact.bound() != Bound::Mines
        } else {
            fact.bound() != Bound::Safe && !fact.is_plain()
        }
    }

    /// From 0 for A.
    pub(super) fn letter(&self, group: Group) -> u8 {
        (self.groups().take_while(|&earlier| earlier != group).count() % 26) as u8
    }

    pub(super) fn is_in_group(&self, group: Group, cell: Cell) -> bool {
        if group.is_spare {
            self.is_spare_to(group.fact, cell)
        } else {
            let has_only_mines = self.facts[group.fact].bound() == Bound::Mines;
            self.is_in(group.fact, cell) || (has_only_mines && self.is_spare_to(group.fact, cell))
        }
    }

    pub(super) fn cells_of(&self, group: Group) -> impl Iterator<Item = Cell> {
        self.seen_by(group.fact).filter(move |&cell| self.is_in_group(group, cell))
    }

    /// Where a fact picks out only some of its number's cells, the later number that they are for.
    pub(super) fn partner(&self, fact: usize) -> Option<(Cell, u32)> {
        let own = &self.facts[fact];
        let stands_alone = own.used().all(|used| self.facts[used].decides());
        let user = self.facts.iter().find(|later| later.uses >> fact & 1 == 1)?;
        (own.spare > 0 && !own.decides() && stands_alone && user.number.is_some())
            .then_some((user.centre, user.mines))
    }

    /// Whether a fact's sentence speaks of a group.
    pub(super) fn speaks_of(&self, fact: usize, group: Group) -> bool {
        group.fact == fact || (!group.is_spare && self.facts[fact].uses >> group.fact & 1 == 1)
    }
}
