//! Follows one game on a large board, and works again only on what a move changed.
//!
//! It gives the two verdicts that a long game is made of: a dig was safe, or it was a needless
//! guess at this exact risk. The rest are rare, and are left to the solver.

mod balance;
mod parts;
mod sealing;

use alloc::vec;
use alloc::vec::Vec;

use super::Solver;
use super::clues::{Clues, Content, Spot, directions};
use super::table::Table;
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Position};
use balance::{Balance, Spread};

/// The work allowed at the start and for each move, in table entries. While it is overdrawn no
/// part is swept, so a game with a hopeless tangle costs no more than its length.
const FIRST_CREDIT: i64 = 8_000_000;
const CREDIT_PER_MOVE: i64 = 8_000;
/// The clues around a cell that are tried before its whole part.
const NEARBY_CLUES: usize = 12;
/// A risk this close to certainty is left to the solver, which tells the two apart exactly.
const NEARLY_CERTAIN: f64 = 1e-6;

/// How a dig or a chord stood.
pub(crate) enum Standing {
    Safe,
    NeedlessGuess {
        risk: f64,
        /// The nearest cell that was provably safe.
        safest: Cell,
    },
    TooComplex,
    /// Only the solver can tell.
    Other,
}

#[derive(Clone, Copy, Debug)]
struct Note {
    /// Of a clue: its part's slot, or 0 if it has changed since that was swept.
    part: usize,
    /// Of a clue: the last search that met it.
    search: u32,
    /// Of a cell: its chance of a mine by the numbers alone. A 0 is never out of date.
    chance: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Tracker<M: Memory> {
    /// Single clues have always been applied. The list of active clues is not kept up.
    clues: Clues<M>,
    notes: Vec<Note>,
    searches: u32,
    /// The covered cells that are known to be safe, and some that have been opened since.
    safe: Vec<(usize, Cell)>,
    /// Clues that may be in no part.
    loose: Vec<u32>,
    /// The clues of the part in each slot. Slot 0 is for a cell that no clue sees.
    parts: Vec<parts::Part>,
    balance: Balance,
    /// The arrangements of the part that was swept last, by their mines.
    counts: Spread,
    credit: i64,
}

impl<M: Memory> Tracker<M> {
    pub fn new(position: Position<'_>) -> Option<Self> {
        let mut clues = Clues::<M>::new();
        clues.load(position).ok()?;
        let active = clues.active.to_vec();
        let mut tracker = Self {
            notes: vec![Note { part: 0, search: 0, chance: 0.5 }; clues.spots.len()],
            clues,
            searches: 0,
            safe: Vec::new(),
            loose: Vec::new(),
            parts: vec![parts::Part::default()],
            balance: Balance::new(),
            counts: Spread::default(),
            credit: FIRST_CREDIT,
        };
        tracker.apply_single_clues(active);
        Some(tracker)
    }

    /// Takes in the `dug` cells of the last move, and all that they opened in turn.
    pub fn follow(&mut self, position: Position<'_>, dug: &[Cell]) {
        self.credit += CREDIT_PER_MOVE;
        let mut waiting: Vec<_> = Vec::new();
        for &cell in dug {
            waiting.push(self.clues.spot_of(cell) as u32);
        }
        let mut changed = Vec::new();
        while let Some(spot) = waiting.pop() {
            let spot = spot as usize;
            if matches!(self.clues.spots[spot].kind, Content::Unknown | Content::Safe)
                && let Some(number) = position.number(self.clues.cell_of(spot))
            {
                self.open(spot, number, &mut changed);
                if number == 0 {
                    self.push_neighbours(spot, &mut waiting);
                }
            }
        }
        self.apply_single_clues(changed);
    }

    fn push_neighbours(&self, spot: usize, list: &mut Vec<u32>) {
        for near in self.clues.neighbours(spot) {
            list.push(near as u32);
        }
    }

    fn open(&mut self, spot: usize, number: u8, changed: &mut Vec<u32>) {
        if self.clues.spots[spot].kind == Content::Unknown {
            self.clues.settle(spot, Content::Safe);
            self.push_neighbours(spot, changed);
        }
        let mut clue =
            Spot { kind: Content::Clue, around: 0, unknown: 0, need: number as i8, link: 0 };
        for direction in 0..8 {
            let kind = self.clues.spots[self.clues.neighbour(spot, direction)].kind;
            clue.around |= u8::from(kind == Content::Unknown) << direction;
            clue.unknown += u8::from(kind == Content::Unknown);
            clue.need -= i8::from(kind == Content::Mine);
        }
        self.clues.spots[spot] = clue;
        changed.push(spot as u32);
    }

    /// Goes outward from the clues among the `changed` spots.
    fn apply_single_clues(&mut self, mut changed: Vec<u32>) {
        while let Some(clue) = changed.pop() {
            let Spot { kind, around, unknown, need, .. } = self.clues.spots[clue as usize];
            if kind != Content::Clue {
                continue;
            }
            self.break_up_part_of(clue);
            if need > 0 && need < unknown as i8 {
                self.loose.push(clue);
                continue;
            }
            for direction in directions(around) {
                let cell = self.clues.neighbour(clue as usize, direction);
                self.clues.settle(cell, if need > 0 { Content::Mine } else { Content::Safe });
                self.note_chance(cell, if need > 0 { 1.0 } else { 0.0 });
                self.push_neighbours(cell, &mut changed);
            }
        }
    }

    fn note_chance(&mut self, spot: usize, chance: f64) {
        if chance == 0.0 && self.notes[spot].chance != 0.0 {
            self.safe.push((spot, self.clues.cell_of(spot)));
        }
        self.notes[spot].chance = chance;
    }

    /// Whether single numbers show any covered cell to be safe.
    pub fn has_a_plain_move(&self) -> bool {
        self.safe.iter().any(|&(spot, _)| self.clues.spots[spot].kind == Content::Safe)
    }

    fn are_safe(&self, cells: &[Cell]) -> bool {
        cells.iter().all(|&cell| self.notes[self.clues.spot_of(cell)].chance == 0.0)
    }

    /// How digging the covered `cells` at once stands. Only the solver's table is used.
    pub fn judge(&mut self, solver: &mut Solver<M>, cells: &[Cell]) -> Standing {
        let table = &mut solver.table;
        for &cell in cells {
            if !self.are_safe(&[cell]) {
                self.look_nearby(table, self.clues.spot_of(cell));
            }
        }
        if !self.are_safe(cells) && self.sweep_loose_clues(table).is_none() {
            return Standing::TooComplex;
        }
        match *cells {
            _ if self.are_safe(cells) => Standing::Safe,
            [cell] => self.needless_guess(table, cell).unwrap_or(Standing::Other),
            _ => Standing::Other,
        }
    }

    fn look_nearby(&mut self, table: &mut Table<M>, spot: usize) -> Option<()> {
        let clues = self.gather(self.clue_beside(spot)?, NEARBY_CLUES);
        for (cell, chance) in self.chances(table, &clues, None)? {
            if chance == 0.0 {
                self.note_chance(cell, chance);
            }
        }
        Some(())
    }

    fn clue_beside(&self, spot: usize) -> Option<usize> {
        let is_active = |&near: &usize| self.clues.spots[near].unknown > 0;
        self.clues.neighbours(spot).find(is_active)
    }

    fn needless_guess(&mut self, table: &mut Table<M>, cell: Cell) -> Option<Standing> {
        let (safest, spot) = (self.nearest_safe_cell(cell)?, self.clues.spot_of(cell));
        let risk = self.risk(table, spot)?;
        let is_in_doubt = risk > NEARLY_CERTAIN && risk < 1.0 - NEARLY_CERTAIN;
        (is_in_doubt && !self.may_be_sealed(table, spot, risk))
            .then_some(Standing::NeedlessGuess { risk, safest })
    }

    /// Of equals, the first in reading order.
    fn nearest_safe_cell(&mut self, near: Cell) -> Option<Cell> {
        let (mut nearest, mut least) = (None, (u32::MAX, 0));
        self.safe.retain(|&(spot, cell)| {
            let is_covered = self.clues.spots[spot].kind != Content::Clue;
            if is_covered && (cell.distance(near), spot) < least {
                (nearest, least) = (Some(cell), (cell.distance(near), spot));
            }
            is_covered
        });
        nearest
    }
}
