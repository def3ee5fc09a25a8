//! The parts of the frontier. Each is counted once, and again only when one of its clues changes.

use alloc::vec;
use alloc::vec::Vec;
use core::mem::take;

use super::super::sealed::MOST_CELLS;
use super::super::sweep::ATTEMPTS;
use super::super::table::Table;
use super::Tracker;
use super::balance::Spread;
use crate::logic::memory::Memory;

/// Gathering a clue costs about as much as this many table entries.
const WORK_PER_CLUE: usize = 8;

/// Clues that share cells. A slot that is free has none.
#[derive(Clone, Debug, Default)]
pub(super) struct Part {
    pub clues: Vec<u32>,
    cells: usize,
    /// The fewest mines that it can hold, and how many more it can.
    fewest: usize,
    more: usize,
    /// Whether it cannot hold some number in between.
    has_gaps: bool,
}

impl<M: Memory> Tracker<M> {
    pub(super) fn break_up_part_of(&mut self, clue: u32) {
        let slot = self.notes[clue as usize].part;
        if slot != 0 {
            for clue in take(&mut self.parts[slot]).clues {
                self.notes[clue as usize].part = 0;
                self.loose.push(clue);
            }
            self.balance.set(slot, Spread::nothing());
        }
    }

    /// The clues that are linked to `first`, from the nearest, until there are `enough`.
    pub(super) fn gather(&mut self, first: usize, enough: usize) -> Vec<u32> {
        self.searches += 1;
        self.notes[first].search = self.searches;
        let (mut found, mut next) = (vec![first as u32], 0);
        while next < found.len() && found.len() < enough {
            for cell in self.clues.cells_of(found[next] as usize) {
                for clue in self.clues.neighbours(cell) {
                    let search = &mut self.notes[clue].search;
                    if self.clues.spots[clue].unknown > 0 && *search != self.searches {
                        *search = self.searches;
                        found.push(clue as u32);
                    }
                }
            }
            next += 1;
        }
        // A sweep does best from an end.
        found.reverse();
        found
    }

    /// Brings every part up to date. `None` if one is past the work limit.
    pub(super) fn sweep_loose_clues(&mut self, table: &mut Table<M>) -> Option<()> {
        while let Some(&clue) = self.loose.last() {
            if self.clues.spots[clue as usize].unknown > 0 && self.notes[clue as usize].part == 0 {
                (self.credit > 0).then_some(())?;
                self.add_part(table, clue as usize)?;
            } else {
                self.loose.pop();
            }
        }
        Some(())
    }

    fn add_part(&mut self, table: &mut Table<M>, first: usize) -> Option<()> {
        let clues = self.gather(first, usize::MAX);
        let chances = self.chances(table, &clues, None)?;
        for &(cell, chance) in &chances {
            self.note_chance(cell, chance);
        }
        for &clue in &clues {
            self.break_up_part_of(clue);
        }
        let slot = 1 + self.parts[1..].iter().take_while(|part| !part.clues.is_empty()).count();
        for &clue in &clues {
            self.notes[clue as usize].part = slot;
        }
        if slot == self.parts.len() {
            self.parts.push(Part::default());
        }
        let counts = take(&mut self.counts);
        self.parts[slot] = Part {
            clues,
            cells: chances.len(),
            fewest: counts.first,
            more: counts.shares.len() - 1,
            has_gaps: counts.shares.contains(&0.0),
        };
        self.balance.set(slot, counts);
        Some(())
    }

    /// Each cell of `clues` with its chance: by those clues alone, or else, for a whole part, by
    /// the `weights` of its numbers of mines.
    pub(super) fn chances(
        &mut self,
        table: &mut Table<M>,
        clues: &[u32],
        weights: Option<&[f64]>,
    ) -> Option<Vec<(usize, f64)>> {
        for attempt in 0..ATTEMPTS {
            // The links are wiped here, as the table would wipe the whole board's.
            table.linked = false;
            let swept = table.sweep_from(&mut self.clues, Some(clues), attempt).is_ok();
            self.credit -= (table.entries.len() + WORK_PER_CLUE * clues.len()) as i64;
            let weighed = swept && self.weigh(table, weights);
            let mut chances = Vec::new();
            for &clue in clues {
                self.clues.spots[clue as usize].link = 0;
                for direction in super::directions(self.clues.spots[clue as usize].around) {
                    let cell = self.clues.neighbour(clue as usize, direction);
                    let link = usize::from(take(&mut self.clues.spots[cell].link));
                    if weighed && link != 0 {
                        chances.push((cell, table.groups[link - 1].chance));
                    }
                }
            }
            if swept || self.credit <= 0 {
                return weighed.then_some(chances);
            }
        }
        None
    }

    /// Keeps the first part's counts, which the sweep back overwrites.
    fn weigh(&mut self, table: &mut Table<M>, weights: Option<&[f64]>) -> bool {
        let part = table.parts[0];
        let totals = &mut table.entries[part.totals()];
        self.counts = Spread { first: totals[0].mines() as usize, shares: Vec::new() };
        for total in totals {
            let more = total.mines() as usize - self.counts.first;
            self.counts.shares.resize(more + 1, 0.0);
            self.counts.shares[more] = total.weight;
            total.weight = weights.map_or(1.0, |weights| weights[more]);
        }
        match weights {
            Some(_) => table.sweep_back(part).is_ok(),
            None => table.weigh_without_total().is_ok(),
        }
    }

    /// A cell's exact chance of a mine, once every part is up to date. `None` near the end of a
    /// game, where the mine total may decide cells or tie them together.
    pub(super) fn risk(&mut self, table: &mut Table<M>, spot: usize) -> Option<f64> {
        let left = (self.clues.size.mines() - self.clues.known_mines) as usize;
        let mut interior = self.clues.unknown_cells as usize;
        let (mut fewest, mut more, mut in_gapped_parts, mut widest) = (0, 0, 0, MOST_CELLS);
        for part in &self.parts {
            interior -= part.cells;
            fewest += part.fewest;
            more += part.more;
            in_gapped_parts += if part.has_gaps { part.more } else { 0 };
            widest = widest.max(part.more);
        }
        // Then whatever one part holds, the others can make up the total.
        let is_slack = left >= fewest + widest
            && left + widest <= fewest + more + interior
            && more + interior >= in_gapped_parts + 2 * widest;
        is_slack.then_some(())?;

        let Some(clue) = self.clue_beside(spot) else {
            self.balance.set(0, Spread { first: 0, shares: vec![1.0; 2] });
            let weights = self.balance.weights(0, interior - 1, left);
            self.balance.set(0, Spread::nothing());
            return weights.map(|weights| weights[1] / (weights[0] + weights[1]));
        };
        let slot = self.notes[clue].part;
        let weights = self.balance.weights(slot, interior, left)?;
        let chances = self.chances(table, &self.parts[slot].clues.clone(), Some(&weights))?;
        chances.iter().find(|(cell, _)| *cell == spot).map(|&(_, chance)| chance)
    }
}
