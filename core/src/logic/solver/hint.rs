//! The simplest next step in a position, with the cells it rests on.

use core::fmt;

use super::clues::Content;
use super::explain::Search;
use super::knowledge::{FirstDig, Knowledge};
use super::reason::{Percent, Reason};
use super::{SolveError, Solver};
use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Position, Shape, tile};

/// Defines `Role` with these attributes. The browser's bindings need a definition of their own.
#[macro_export]
#[doc(hidden)]
macro_rules! define_role {
    ($(#[$attribute:meta])*) => {
        /// The part a cell plays in a hint.
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[doc(hidden)]
        pub enum Role {
            None,
            /// A number that the sentence speaks of.
            Clue,
            /// A number that only proves a mine which the others need.
            Support,
            Safe,
            Mine,
            Guess,
            /// A number that a supposition makes impossible.
            Broken,
        }
    };
}

define_role!();

impl Role {
    /// The reverse of `as u8`.
    #[inline]
    pub fn numbered(number: u8) -> Self {
        match number {
            0 => Self::None,
            1 => Self::Clue,
            2 => Self::Support,
            3 => Self::Safe,
            4 => Self::Mine,
            5 => Self::Guess,
            _ => Self::Broken,
        }
    }
}

/// A deduction, or the best guess when there is none. It displays as a plain sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint<M: Memory> {
    shape: Shape,
    /// Two cells' roles to a byte, since the device passes hints about on its stack.
    roles: M::List<u8, { MAX_CELLS / 2 }>,
    pub(super) reason: Reason,
    pub(crate) wrong_flag: bool,
}

impl<M: Memory> Hint<M> {
    pub(super) fn new(shape: Shape, reason: Reason) -> Result<Self, SolveError> {
        let mut roles: M::List<u8, { MAX_CELLS / 2 }> = Default::default();
        roles.refill(shape.area().div_ceil(2), 0)?;
        Ok(Self { shape, roles, reason, wrong_flag: false })
    }

    /// The hint before the first tap of a deal that keeps it safe.
    pub fn first_tap(shape: Shape, cell: Cell) -> Result<Self, SolveError> {
        let mut hint = Self::new(shape, Reason::FirstTap)?;
        hint.mark(cell, Role::Safe);
        Ok(hint)
    }

    /// One with no marks yet.
    pub(crate) fn blank(shape: Shape) -> Result<Self, SolveError> {
        Self::new(shape, Reason::Finished)
    }

    /// The hint before a first dig that is sure to be safe.
    pub(crate) fn by_promise(knowledge: Knowledge<'_>) -> Option<Self> {
        let start = knowledge.safe_first_dig()?;
        let mut hint = Self::first_tap(knowledge.position.size.shape(), start).ok()?;
        if knowledge.first_dig != FirstDig::SafeAnywhere {
            hint.reason = Reason::MarkedStart;
        }
        Some(hint)
    }

    /// Makes its sentence the sum of a proof, whose marks it holds.
    pub(crate) fn name_technique(&mut self, title: &'static str, by_the_total: bool) {
        let (numbers, safe_cells) = (self.clues().count(), self.safe().count());
        self.reason = Reason::Proved { title, by_the_total, numbers, safe_cells };
    }

    pub(crate) fn clear_marks(&mut self) {
        self.roles.fill(0);
    }

    /// Gives a cell on the board a role, unless it has one.
    pub(crate) fn mark(&mut self, cell: Cell, role: Role) {
        if !self.shape.contains(cell) {
            return;
        }
        let index = self.shape.index(cell);
        if self.role(index) == Role::None {
            self.roles[index / 2] |= (role as u8) << (index % 2 * 4);
        }
    }

    pub(crate) fn unmark(&mut self, cell: Cell) {
        let index = self.shape.index(cell);
        self.roles[index / 2] &= 0xF0 >> (index % 2 * 4);
    }

    #[inline]
    pub(crate) fn role(&self, index: usize) -> Role {
        Role::numbered(self.roles[index / 2] >> (index % 2 * 4) & 0xF)
    }

    /// The index of the first cell from `index` on that has a role, and that role.
    fn next_mark(&self, index: usize) -> Option<(usize, Role)> {
        let has_a_role =
            |&index: &usize| self.roles[index / 2] != 0 && self.role(index) != Role::None;
        (index..self.shape.area()).find(has_a_role).map(|index| (index, self.role(index)))
    }

    /// The index and role of each cell that has one.
    pub(crate) fn marks(&self) -> impl Iterator<Item = (usize, Role)> {
        core::iter::successors(self.next_mark(0), |(index, _)| self.next_mark(index + 1))
    }

    fn cells(&self, wanted: fn(Role) -> bool) -> impl Iterator<Item = Cell> {
        self.marks().filter(move |(_, role)| wanted(*role)).map(|(index, _)| self.shape.cell(index))
    }

    /// Cells proven safe. There is one at least, if any cell is provably safe.
    pub fn safe(&self) -> impl Iterator<Item = Cell> {
        self.cells(|role| role == Role::Safe)
    }

    /// The proven mines that the reasoning passes through.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.cells(|role| role == Role::Mine)
    }

    /// The numbers to look at.
    pub fn clues(&self) -> impl Iterator<Item = Cell> {
        self.cells(|role| matches!(role, Role::Clue | Role::Support))
    }

    /// The safest cell, when none is provably safe.
    pub fn guess(&self) -> Option<Cell> {
        self.cells(|role| role == Role::Guess).next()
    }

    /// Whether the hint is about a flag that is provably wrong.
    pub fn corrects_a_flag(&self) -> bool {
        self.wrong_flag
    }
}

impl<M: Memory> fmt::Display for Hint<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.wrong_flag {
            f.write_str("A flag is wrong. ")?;
        }
        self.reason.fmt(f)
    }
}

impl<M: Memory> Solver<M> {
    /// Points out a provably wrong flag, or else finds a safe cell by the simplest reasoning:
    /// one clue, two, several, then the mine total. Among equals it stays close to `near`.
    ///
    /// It looks no further than it must, so only [`Solver::odds`] finds every impossible position.
    pub fn hint(&mut self, position: Position<'_>, near: Cell) -> Result<Hint<M>, SolveError> {
        let Some(flag) = self.wrong_flag(position)? else {
            return self.next_step(position, near);
        };
        let mut hint = self.explain(position, flag, Role::Safe)?;
        hint.wrong_flag = true;
        Ok(hint)
    }

    /// One or two clues would have given a proof, so it does not try them.
    #[inline(never)]
    pub(crate) fn without_steps(
        &mut self,
        position: Position<'_>,
        near: Cell,
        wrong_flag: Option<Cell>,
    ) -> Result<Hint<M>, SolveError> {
        self.load_plain(position)?;
        match wrong_flag {
            Some(flag) => self.by_several_clues(position, flag, Role::Safe),
            None => self.by_many_clues_or_a_guess(position, near),
        }
    }

    pub(super) fn next_step(
        &mut self,
        position: Position<'_>,
        near: Cell,
    ) -> Result<Hint<M>, SolveError> {
        self.load_plain(position)?;
        let search = Search { position, near, target: None };
        if let Some(hint) = self.by_one_or_two_clues(&search)? {
            return Ok(hint);
        }
        self.by_many_clues_or_a_guess(position, near)
    }

    fn by_many_clues_or_a_guess(
        &mut self,
        position: Position<'_>,
        near: Cell,
    ) -> Result<Hint<M>, SolveError> {
        match self.weigh_clues(None) {
            Err(SolveError::TooComplex) => self.weigh_until_a_neighbourhood_decides()?,
            result => result?,
        }
        if let Some(cell) = self.nearest_safe(near) {
            return self.by_several_clues(position, cell, Role::Safe);
        }
        self.weigh_everything()?;
        match self.nearest_safe(near) {
            Some(_) => self.by_mine_total(position, None),
            None => self.safest_guess(),
        }
    }

    /// Loads a position with only its plainest mines settled, as explanations start from there.
    pub(super) fn load_plain(&mut self, position: Position<'_>) -> Result<(), SolveError> {
        self.load(position)?;
        self.clues.apply_plain_mines()
    }

    pub(crate) fn wrong_flag(
        &mut self,
        position: Position<'_>,
    ) -> Result<Option<Cell>, SolveError> {
        if !position.tiles.contains(&tile::FLAG) {
            return Ok(None);
        }
        let (_, complete) = self.odds_within_limit(position)?;
        let is_safe = |spot: usize| {
            self.clues.spots[spot].kind == Content::Safe
                || complete && self.chance(spot) == Some(0.0)
        };
        let tiles = position.size.shape().cells().zip(position.tiles);
        let mut flags = tiles.filter(|(_, tile)| **tile == tile::FLAG).map(|(cell, _)| cell);
        Ok(flags.find(|&cell| is_safe(self.clues.spot_of(cell))))
    }

    /// The unknown cells, each with its chance as bits: these order as the chances do, and spare
    /// the device its slow floating-point comparisons.
    fn unknown_cells(&self) -> impl Iterator<Item = (usize, u64)> {
        let spots = self.clues.spots.iter().enumerate();
        spots
            .filter(|(_, spot)| spot.kind == Content::Unknown)
            .filter_map(|(spot, _)| Some((spot, self.chance(spot)?.to_bits())))
    }

    fn nearest_safe(&self, near: Cell) -> Option<Cell> {
        let safe = self.unknown_cells().filter(|(_, chance)| *chance == 0);
        safe.map(|(spot, _)| self.clues.cell_of(spot)).min_by_key(|cell| cell.distance(near))
    }

    fn safest_guess(&self) -> Result<Hint<M>, SolveError> {
        let shape = self.clues.size.shape();
        let Some((spot, lowest)) = self.safest_spot() else {
            return Hint::new(shape, Reason::Finished);
        };
        let mut hint = Hint::new(shape, Reason::Guess(Percent::of(f64::from_bits(lowest))))?;
        hint.mark(self.clues.cell_of(spot), Role::Guess);
        Ok(hint)
    }

    /// Of the safest unknown cells, the one most likely to lead on, and its chance as bits.
    pub(super) fn safest_spot(&self) -> Option<(usize, u64)> {
        let lowest = self.unknown_cells().map(|(_, chance)| chance).min();
        let lowest = lowest.filter(|chance| *chance != 1f64.to_bits())?;
        let safest = self.unknown_cells().filter(|(_, chance)| *chance <= lowest + super::ROUNDING);
        Some((safest.map(|(spot, _)| spot).min_by_key(|&spot| self.vagueness(spot))?, lowest))
    }

    /// The fewer unknown neighbours a cell has, the likelier its number is to decide some of
    /// them; with none at all it tells nothing. Neighbours that no clue sees yet count most.
    fn vagueness(&self, spot: usize) -> u32 {
        let neighbours = self.clues.neighbours(spot).map(|other| self.clues.spots[other]);
        let unknown = neighbours.filter(|other| other.kind == Content::Unknown);
        match unknown.map(|other| if other.link == 0 { 3 } else { 2 }).sum() {
            0 => u32::MAX,
            vagueness => vagueness,
        }
    }
}
