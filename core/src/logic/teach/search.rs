//! Searches backwards from a bound on a group of cells to the numbers that give it.
//!
//! A number gives a group *at most* what is left when its other cells hold as few mines as they
//! can, and *at least* what is left when they hold as many. Those other cells are split into
//! groups with the opposite bound, each proved in the same way. A cell can do without a group
//! only if the bound it has anyway, at least 0 or at most 1, is its true value.
//!
//! Each level of the recursion adds a step, so [`MAX_STEPS`] bounds its depth.

use super::chart::{AROUND, CERTAIN, Chart, Mask, bits, opposite, shifted};
use crate::logic::memory::Memory;
use crate::logic::rules::Position;

pub(super) const MAX_STEPS: usize = 16;
/// The most steps spent on one of the groups that a count of the whole board adds up.
const STEPS_PER_COUNTED_GROUP: usize = 4;
const REMEMBERED_FAILURES: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Side {
    AtMost,
    AtLeast,
}

impl Side {
    pub fn opposite(self) -> Self {
        match self {
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
        }
    }

    /// The chance of the cells that a bound on this side can decide. A step on this side may also
    /// leave such cells out of its groups.
    pub fn decided(self) -> u32 {
        match self {
            Self::AtMost => 0,
            Self::AtLeast => CERTAIN,
        }
    }
}

/// A step as the search sees it: a bound on the cells `mask` around the spot `centre`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Link {
    pub centre: usize,
    pub mask: Mask,
    pub side: Side,
    /// The mine total gives the bound, not the number at `centre`.
    pub by_total: bool,
    /// A bit for each earlier link that it subtracts.
    pub uses: u16,
}

pub(super) type Links = heapless::Vec<Link, MAX_STEPS>;

/// What a proof may be made of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Means {
    /// Only groups that are all mines or all safe.
    Singles,
    Numbers,
    NumbersAndTotal,
}

pub(super) struct Search<'a, M: Memory> {
    pub chart: Chart<'a, M>,
    /// The steps found so far, each after those it uses.
    pub links: Links,
    pub means: Means,
    /// The groups that may still be tried.
    pub work_left: u32,
    /// For each side, whether the cells that touch no number let the total give such a bound.
    total_can_give: [bool; 2],
    /// Bounds that were sought in vain, and the most steps they were allowed.
    failed: [u32; REMEMBERED_FAILURES],
    failed_within: [u8; REMEMBERED_FAILURES],
}

impl<'a, M: Memory> Search<'a, M> {
    #[inline(always)]
    pub fn new(position: Position<'a>) -> Self {
        Self {
            chart: Chart::new(position),
            links: Links::new(),
            means: Means::Numbers,
            work_left: 0,
            total_can_give: [true; 2],
            failed: [0; REMEMBERED_FAILURES],
            failed_within: [0; REMEMBERED_FAILURES],
        }
    }

    /// To be called when the chart has changed.
    pub fn forget_failures(&mut self) {
        self.failed.fill(0);
    }

    /// To be called once the chart is filled.
    pub fn look_at_the_interior(&mut self) {
        for spot in 0..self.chart.len() {
            let Some(chance) = self.chart.chance(spot) else { continue };
            if self.total_can_give != [false; 2] && !self.chart.touches_a_number(spot) {
                self.total_can_give[Side::AtMost as usize] &= chance == 0;
                self.total_can_give[Side::AtLeast as usize] &= chance == CERTAIN;
            }
        }
    }

    /// Proves a bound from the number at `centre` in the fewest steps, and adds them to `links`,
    /// which may grow to `limit`. On failure `links` is as it was.
    pub fn by_number(&mut self, centre: usize, mask: Mask, side: Side, limit: usize) -> bool {
        let (start, rest) = (self.links.len(), self.chart.cells_of(centre) & !mask);
        // The middle bit of a mask is never set, nor the spare bits of its rows.
        let key = (centre as u32) << 13 | mask | (side as u32) << 6 | (self.means as u32) << 3;
        let slot = (key.wrapping_mul(0x9E37_79B9) >> 24) as usize % REMEMBERED_FAILURES;
        let too_few = if self.failed[slot] == key { self.failed_within[slot] } else { 0 };
        let needy = self.chart.other_than(side.decided(), centre, rest);
        for steps in usize::from(too_few) + 1..=limit.saturating_sub(start) {
            if let Some(uses) = self.split(centre, rest, needy, side.opposite(), start + steps - 1)
            {
                return self.add(Link { centre, mask, side, by_total: false, uses });
            }
            if self.work_left == 0 {
                break;
            }
            self.failed[slot] = key;
            self.failed_within[slot] = steps as u8;
        }
        false
    }

    /// The same from the mine total, but with the first proof found rather than the shortest.
    pub fn by_total(&mut self, centre: usize, mask: Mask, side: Side, limit: usize) -> bool {
        if !self.total_can_give[side as usize] || limit <= self.links.len() {
            return false;
        }
        let means = core::mem::replace(&mut self.means, Means::Numbers);
        self.chart.toggle_taken(centre, mask);
        let uses = self.split_board(0, side.opposite(), limit - 1);
        self.chart.toggle_taken(centre, mask);
        self.means = means;
        uses.is_some_and(|uses| self.add(Link { centre, mask, side, by_total: true, uses }))
    }

    /// Whether a link gives a bound on `side`. One about all the cells of a number gives both.
    fn bounds(&self, link: &Link, side: Side) -> bool {
        link.side == side || !link.by_total && link.mask == self.chart.cells_of(link.centre)
    }

    fn add(&mut self, link: Link) -> bool {
        self.links.push(link).is_ok()
    }

    fn spend(&mut self, work: u32) -> Option<()> {
        self.work_left = self.work_left.saturating_sub(work);
        (self.work_left > 0).then_some(())
    }

    /// Puts every `needy` cell around `clue` in a group within `rest` that is bounded on `side`.
    /// Returns the links of the groups.
    fn split(
        &mut self,
        clue: usize,
        rest: Mask,
        needy: Mask,
        side: Side,
        limit: usize,
    ) -> Option<u16> {
        if needy == 0 {
            return Some(0);
        }
        self.spend(1)?;
        // Decided cells go first, as a reader would settle them first.
        let undecided = self.chart.other_than(side.decided(), clue, needy);
        if self.means == Means::Singles && undecided != 0 {
            return None;
        }
        let bit = if needy == undecided { needy } else { needy ^ undecided }.trailing_zeros();
        let (cell, start) = (self.chart.beside(clue, bit), self.links.len());
        let go_on = |search: &mut Self, group: Mask, link: usize| {
            let uses = search.split(clue, rest & !group, needy & !group, side, limit);
            if uses.is_none() {
                search.links.truncate(start);
            }
            Some(uses? | 1 << link)
        };

        for index in 0..start {
            let link = self.links[index];
            if self.bounds(&link, side)
                && let Some(group) = self.chart.moved(link.mask, link.centre, clue)
                && group & !rest == 0
                && group >> bit & 1 == 1
                && let Some(uses) = go_on(self, group, index)
            {
                return Some(uses);
            }
        }
        if start >= limit {
            return None;
        }
        let usable = if self.means == Means::Singles { needy } else { rest };
        for towards in bits(AROUND) {
            let (source, its_bit) = (self.chart.beside(cell, towards), opposite(towards));
            let shared = shifted(self.chart.cells_of(source), its_bit, bit) & usable;
            if source == clue || shared == 0 {
                continue;
            }
            for group in groups_with(bit, shared) {
                self.spend(1)?;
                if self.chart.is_whole(clue, group)
                    && self.by_number(source, shifted(group, bit, its_bit), side, limit)
                    && let Some(uses) = go_on(self, group, self.links.len() - 1)
                {
                    return Some(uses);
                }
            }
        }
        if self.means == Means::NumbersAndTotal && self.total_can_give[side as usize] {
            for group in groups_with(bit, rest) {
                self.spend(1)?;
                if self.chart.is_whole(clue, group)
                    && self.by_total(clue, group, side, limit)
                    && let Some(uses) = go_on(self, group, self.links.len() - 1)
                {
                    return Some(uses);
                }
            }
        }
        None
    }

    /// Like `split`, for all the cells from the spot `from` on that are not taken.
    fn split_board(&mut self, from: usize, side: Side, limit: usize) -> Option<u16> {
        let needless = side.opposite().decided();
        let is_needy = |&spot: &usize| {
            self.chart.chance(spot).is_some_and(|chance| chance != needless)
                && !self.chart.is_taken(spot)
        };
        let Some(cell) = (from..self.chart.len()).find(is_needy) else { return Some(0) };
        self.spend(1 + (cell - from) as u32 / 16)?;
        let start = self.links.len();
        for towards in bits(AROUND) {
            let (source, bit) = (self.chart.beside(cell, towards), opposite(towards));
            let mut free = self.chart.cells_of(source);
            for bit in bits(free) {
                free ^= Mask::from(self.chart.is_taken(self.chart.beside(source, bit))) << bit;
            }
            if free == 0 {
                continue;
            }
            for group in groups_with(bit, free) {
                self.spend(1)?;
                if !self.chart.is_whole(source, group) {
                    continue;
                }
                let is_known = |link: &Link| {
                    self.bounds(link, side)
                        && self.chart.moved(link.mask, link.centre, source) == Some(group)
                };
                let own_limit = limit.min(start + STEPS_PER_COUNTED_GROUP);
                let link = match self.links.iter().position(is_known) {
                    Some(link) => link,
                    None if self.by_number(source, group, side, own_limit) => self.links.len() - 1,
                    None => continue,
                };
                self.chart.toggle_taken(source, group);
                let uses = self.split_board(cell + 1, side, limit);
                self.chart.toggle_taken(source, group);
                if let Some(uses) = uses {
                    return Some(uses | 1 << link);
                }
                self.links.truncate(start);
            }
        }
        None
    }
}

/// Every part of `cells` that includes `bit`, beginning with the whole.
#[inline(always)]
fn groups_with(bit: u32, cells: Mask) -> impl Iterator<Item = Mask> {
    let others = cells & !(1 << bit);
    let smaller = move |&part: &Mask| Some(part.checked_sub(1)? & others);
    core::iter::successors(Some(others), smaller).map(move |part| part | 1 << bit)
}
