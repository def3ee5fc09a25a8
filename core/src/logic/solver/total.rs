//! Joins the parts of the frontier, and the cells that no clue sees, through the mine total.

use core::ops::Range;

use super::clues::Clues;
use super::layouts::Layouts;
use super::table::{Entry, Table, chance};
use super::{Impossible, SolveError};
use crate::logic::memory::{List, Memory};

/// Counts are at least 1, so only the interior's scaled weights could underflow into a false zero.
const SMALLEST_WEIGHT: f64 = 1e-290;
/// The products allowed in joining, for each entry of the work limit.
const PRODUCTS_PER_ENTRY: usize = 16;

impl<M: Memory> Table<M> {
    /// Finds each group's chance from the swept clues alone, as if the total were unknown.
    pub(super) fn weigh_without_total(&mut self) -> Result<(), SolveError> {
        for index in 0..self.parts.len() {
            let part = self.parts[index];
            self.entries[part.totals()].iter_mut().for_each(|entry| entry.weight = 1.0);
            self.sweep_back(part)?;
        }
        Ok(())
    }

    /// Finds each group's exact chance. Returns that of a cell in no group, and the layouts.
    pub(super) fn weigh(&mut self, clues: &Clues<M>) -> Result<(f64, Layouts), SolveError> {
        let (on_frontier, mut after) = self.join_parts()?;
        let fewest = clues.known_mines + on_frontier;
        let (cells, total) = (self.interior_cells(clues), clues.size.mines());
        let interior_chance = self.weigh_interior(after.clone(), cells, fewest, total)?;

        // `after` holds the ways to finish the board, by the mines in the parts up to this one.
        for index in (0..self.parts.len()).rev() {
            let part = self.parts[index];
            let before = part.before as usize..after.start;
            let (parts, joined) = self.entries.split_at_mut(before.start);
            let (counts, onward) = joined.split_at_mut(before.len());
            let totals = &mut parts[part.totals()];
            let lowest = totals[0].mines();
            let own_weights = &mut self.own_weights;
            own_weights.refill(totals.len(), 0.0)?;
            for (mines, count) in counts.iter_mut().enumerate() {
                let mut ways = 0.0;
                for (total, own) in totals.iter().zip(own_weights.iter_mut()) {
                    let rest = onward[mines + (total.mines() - lowest) as usize].weight;
                    ways += total.weight * rest;
                    *own += count.weight * rest;
                }
                count.weight = ways;
            }
            totals.iter_mut().zip(own_weights.iter()).for_each(|(total, own)| total.weight = *own);
            self.sweep_back(part)?;
            after = before;
        }
        // The interior's weights were scaled to 1 where it holds the most mines.
        let mines = cells.min(total - fewest);
        Ok((interior_chance, Layouts { scaled: self.entries[after.start].weight, cells, mines }))
    }

    /// The unknown cells that no swept clue sees.
    pub(super) fn interior_cells(&self, clues: &Clues<M>) -> u32 {
        clues.unknown_cells - self.groups.iter().map(|group| u32::from(group.size)).sum::<u32>()
    }

    /// Convolves the parts' totals, keeping each stage. Returns the fewest mines they can hold
    /// together, and the entries that count their arrangements from there up.
    fn join_parts(&mut self) -> Result<(u32, Range<usize>), SolveError> {
        let mut joined = self.entries.len()..self.entries.len() + 1;
        self.push(Entry::with_mines(0, 1.0))?;
        let (mut fewest, mut products) = (0, 0);
        for index in 0..self.parts.len() {
            self.parts[index].before = joined.start as u32;
            let totals = self.parts[index].totals();
            let lowest = self.entries[totals.start].mines();
            let spread = (self.entries[totals.end - 1].mines() - lowest) as usize;
            products += joined.len() * totals.len();
            if products > PRODUCTS_PER_ENTRY * M::ENTRY_LIMIT {
                return Err(SolveError::TooComplex);
            }
            for _ in 0..joined.len() + spread {
                self.push(Entry::with_mines(0, 0.0))?;
            }
            let (known, sums) = self.entries.split_at_mut(joined.end);
            for total in &known[totals] {
                let sums = &mut sums[(total.mines() - lowest) as usize..];
                for (sum, count) in sums.iter_mut().zip(&known[joined.clone()]) {
                    sum.weight += count.weight * total.weight;
                }
            }
            fewest += lowest;
            joined = joined.end..self.entries.len();
        }
        Ok((fewest, joined))
    }

    /// Replaces each joined count with the ways to put the other mines in the interior, scaled
    /// because the binomials themselves overflow. Returns the chance of an interior cell.
    fn weigh_interior(
        &mut self,
        joined: Range<usize>,
        cells: u32,
        fewest: u32,
        total: u32,
    ) -> Result<f64, SolveError> {
        let most = fewest + joined.len() as u32 - 1 + cells;
        let (mut ways, mut mined, mut clear, mut possible) = (1.0, 0.0, 0.0, false);
        for (elsewhere, entry) in (fewest..).zip(&mut self.entries[joined]) {
            let count = core::mem::take(&mut entry.weight);
            let Some(mines) = total.checked_sub(elsewhere).filter(|mines| *mines <= cells) else {
                continue;
            };
            if ways < SMALLEST_WEIGHT {
                return Err(SolveError::TooComplex);
            }
            entry.weight = ways;
            possible |= count > 0.0;
            mined += count * ways * f64::from(mines);
            clear += count * ways * f64::from(cells - mines);
            ways *= f64::from(mines) / f64::from(cells - mines + 1);
        }
        if !possible {
            return Err(wrong_total(total, fewest, most));
        }
        chance(mined, clear)
    }
}

/// Why no arrangement has `total` mines, when they have from `fewest` to `most`.
pub(super) fn wrong_total(total: u32, fewest: u32, most: u32) -> SolveError {
    SolveError::Impossible(if total < fewest {
        Impossible::TooFewMines { total, fewest }
    } else if total > most {
        Impossible::TooManyMines { total, most }
    } else {
        Impossible::NoArrangement { total }
    })
}
