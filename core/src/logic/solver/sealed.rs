//! Sealed regions: cells that no dig elsewhere, nor the mine total, can ever tell more about.
//!
//! The odds alone find them. Supposing one cell safe moves the chances of the cells that are tied
//! to it. A cell beside those could tell about them just if the sum of the chances around it moves.

use super::Solver;
use super::clues::{Content, MAX_SPOTS};
use super::reason::Percent;
use crate::logic::memory::{List, Memory};

pub(super) const MOST_CELLS: usize = u32::BITS as usize;
const MOST_ARRANGEMENTS: u32 = 1024;
/// In about the device's instructions. It is the same everywhere, so that the verdicts are too.
const WORK_LIMIT: usize = 6_000_000;
const WORK_PER_CELL: usize = 150_000;

/// Chances are whole numbers here, of which this is 1. Eight of them still fit an `i32`.
const WHOLE: i32 = 1 << 27;
/// Chances, and sums of eight, that are this close differ by rounding only.
const BLUR: i32 = 16;

/// How a cell stands in its sealed region.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Sealed {
    /// The region's mines lie in one of just two ways.
    FiftyFifty,
    /// No cell of the region is safer.
    Safest,
    /// The region's safest cell has this lower risk.
    Riskier(Percent),
}

/// The spots whose chances moved, and by how much.
type Shifts = heapless::Vec<(usize, i32), MOST_CELLS>;

/// A region, as far as it has been found.
struct Region<M: Memory> {
    /// The chance in every spot of the board.
    chances: M::List<i32, MAX_SPOTS>,
    spots: heapless::Vec<usize, MOST_CELLS>,
    /// For each cell, a bit for every cell that is tied to it or could tell about it.
    informers: [u32; MOST_CELLS],
}

impl<M: Memory> Solver<M> {
    /// How a cell stands in its sealed region, if it lies in one that holds no smaller one. The
    /// odds must have been worked out, and are overwritten.
    pub(super) fn sealed(&mut self, spot: usize, has_safe_cell: bool) -> Option<Sealed> {
        // The cells that no number sees are all tied together.
        let is_one_of_too_many = self.clues.spots[spot].link == 0
            && self.table.interior_cells(&self.clues) as usize > MOST_CELLS;
        if is_one_of_too_many || !is_a_simple_fraction(self.whole_chance(spot)) {
            return None;
        }
        self.settle_certain_cells();
        if self.is_in_a_sealed_chain(spot) {
            return Some(Sealed::FiftyFifty);
        }
        self.search_from(spot, has_safe_cell)
    }

    #[inline(never)] // The chances are on the stack only meanwhile.
    fn search_from(&mut self, start: usize, has_safe_cell: bool) -> Option<Sealed> {
        let mut region = Region::<M> {
            chances: Default::default(),
            spots: Default::default(),
            informers: [0; _],
        };
        for spot in 0..self.clues.spots.len() {
            region.chances.try_push(self.whole_chance(spot)).ok()?;
        }
        region.bit_of(start)?;

        let (mut size, mut work, mut least) = (0, 0, WHOLE);
        // In a 50/50 each cell decides every other.
        let (mut shifts_by_half, mut is_fifty_fifty) = (0, false);
        while let Some(&spot) = region.spots.get(size) {
            if work > WORK_LIMIT {
                return None;
            }
            let shifts = self.shifts_if_safe(spot, &region.chances)?;
            work += WORK_PER_CELL + self.work_in_the_table();
            for &(shifted, by) in &shifts {
                shifts_by_half += usize::from((by.abs() - WHOLE / 2).abs() <= BLUR);
                region.informers[size] |= region.bit_of(shifted)?;
                for witness in self.clues.neighbours(shifted) {
                    match self.clues.spots[witness].kind {
                        Content::Safe if self.notices(witness, &shifts) => return None,
                        Content::Unknown if self.notices(witness, &shifts) => {
                            region.informers[size] |= region.bit_of(witness)?;
                        }
                        _ => {}
                    }
                }
            }
            least = least.min(region.chances[spot]);
            size += 1;
            is_fifty_fifty = shifts_by_half == size * region.spots.len();
            // All that is left of a board is sealed for want of an elsewhere, which says nothing.
            let is_all_that_is_left =
                !has_safe_cell && region.spots.len() == self.clues.unknown_cells as usize;
            if is_all_that_is_left && !is_fifty_fifty {
                return None;
            }
        }

        if is_fifty_fifty {
            Some(Sealed::FiftyFifty)
        } else if !region.has_no_sealed_part() {
            None
        } else if least + BLUR < region.chances[start] {
            Some(Sealed::Riskier(Percent::of(f64::from(least + 1) / f64::from(WHOLE))))
        } else {
            Some(Sealed::Safest)
        }
    }

    /// Rounded down, and 0 unless the cell is unknown.
    fn whole_chance(&self, spot: usize) -> i32 {
        self.risk_bits(spot).map_or(0, |bits| (f64::from_bits(bits) * f64::from(WHOLE)) as i32)
    }

    /// `None` past the limits. The clues are left as they were.
    fn shifts_if_safe(&mut self, spot: usize, chances: &[i32]) -> Option<Shifts> {
        self.clues.settle(spot, Content::Safe);
        let shifts = self.weigh_everything().ok().and_then(|()| {
            let mut shifts = Shifts::new();
            for (other, before) in chances.iter().enumerate() {
                let by = self.whole_chance(other) - before;
                if by.abs() > BLUR {
                    shifts.push((other, by)).ok()?;
                }
            }
            Some(shifts)
        });
        self.clues.cover(spot);
        shifts
    }

    /// Whether the mines to be expected around a cell have changed.
    fn notices(&self, witness: usize, shifts: &Shifts) -> bool {
        let mut sum = 0;
        for &(spot, by) in shifts {
            if self.clues.touch(spot, witness) {
                sum += by;
            }
        }
        sum.abs() > BLUR
    }
}

impl<M: Memory> Region<M> {
    /// Adds the cell if it is new. `None` if the region would be past the limits.
    fn bit_of(&mut self, spot: usize) -> Option<u32> {
        let place = self.spots.iter().take_while(|&&other| other != spot).count();
        if place == self.spots.len() {
            is_a_simple_fraction(self.chances[spot]).then_some(())?;
            self.spots.push(spot).ok()?;
        }
        Some(1 << place)
    }

    /// A part that the first cell tells nothing about, even through others, is sealed by itself.
    /// That is to be guessed first, since it may settle the rest.
    fn has_no_sealed_part(&self) -> bool {
        let (size, mut informed) = (self.spots.len(), 1u32);
        for _ in 0..size {
            for (place, informers) in self.informers.iter().enumerate() {
                informed |= u32::from(informers & informed != 0) << place;
            }
        }
        informed.trailing_ones() as usize == size
    }
}

/// In a sealed region each chance is some of its few arrangements out of all. Most chances on a
/// board are no such fraction, which spares them the search.
fn is_a_simple_fraction(chance: i32) -> bool {
    (2..MOST_ARRANGEMENTS + 1).any(|all| {
        // The chance was rounded down, so its multiple falls short of a whole by up to `all`.
        (chance as u32 + 1).wrapping_mul(all) % WHOLE as u32 <= all
    })
}
