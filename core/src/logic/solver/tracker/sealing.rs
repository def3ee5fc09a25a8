//! Rules out that a cell lies in a sealed region, from the parts around it alone. The search is the
//! solver's, and the solver has the last word on any region that it leaves standing.

use alloc::vec;

use super::super::clues::Content;
use super::super::sealed::MOST_CELLS;
use super::super::table::Table;
use super::Tracker;
use crate::logic::memory::Memory;

/// Coarser than the solver's, so that it errs towards asking the solver.
const BLUR: f64 = 1e-6;

impl<M: Memory> Tracker<M> {
    /// Every part must be up to date, and the mine total slack.
    pub(super) fn may_be_sealed(&mut self, table: &mut Table<M>, start: usize, risk: f64) -> bool {
        // The total has no bearing on a sealed cell.
        (risk - self.notes[start].chance).abs() < BLUR && self.search(table, start).unwrap_or(true)
    }

    fn search(&mut self, table: &mut Table<M>, start: usize) -> Option<bool> {
        let (mut region, mut next) = (vec![start], 0);
        while let Some(&spot) = region.get(next) {
            next += 1;
            let could_tell = self.notes[spot].chance == 0.0 || region.len() > MOST_CELLS;
            let Some(clue) = self.clue_beside(spot).filter(|_| !could_tell) else {
                return Some(false);
            };
            let clues = self.parts[self.notes[clue].part].clues.clone();
            self.clues.settle(spot, Content::Safe);
            let shifts = self.chances(table, &clues, None);
            self.clues.cover(spot);
            let mut shifts = shifts?;
            shifts.push((spot, 0.0));
            shifts.retain_mut(|(cell, by)| {
                *by -= self.notes[*cell].chance;
                by.abs() > BLUR
            });
            for &(shifted, _) in &shifts {
                for cell in self.clues.neighbours(shifted).chain([shifted]) {
                    let is_covered =
                        matches!(self.clues.spots[cell].kind, Content::Unknown | Content::Safe);
                    let seen = shifts.iter().filter(|(other, _)| self.clues.touch(*other, cell));
                    let notices = seen.map(|(_, by)| by).sum::<f64>().abs() > BLUR;
                    let joins =
                        cell == shifted || is_covered && notices && self.notes[cell].chance < 1.0;
                    if joins && !region.contains(&cell) {
                        region.push(cell);
                    }
                }
            }
        }
        Some(true)
    }
}
