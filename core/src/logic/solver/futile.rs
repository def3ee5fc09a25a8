//! Cells where waiting or digging can teach nothing: sealed chains of pairs, and dead cells.

use super::Solver;
use super::clues::Content;
use crate::logic::memory::Memory;

/// The cells of the longest chain that is followed.
const LONGEST_CHAIN: usize = 32;
/// A chance of 1, as bits.
pub(super) const CERTAIN: u64 = 1f64.to_bits();

/// Cells that are mines by turns: all of one colour, 1 or -1, or else all of the other.
type Chain = heapless::Vec<(usize, i32), LONGEST_CHAIN>;

impl<M: Memory> Solver<M> {
    /// An unknown cell's chance as bits, which order as the chances do and spare the device its
    /// slow floating-point comparisons.
    #[inline]
    pub(super) fn risk_bits(&self, spot: usize) -> Option<u64> {
        let spot = &self.clues.spots[spot];
        (spot.kind == Content::Unknown).then(|| match usize::from(spot.link) {
            0 => self.interior.to_bits(),
            link => self.table.groups[link - 1].chance.to_bits(),
        })
    }

    fn is_uncertain(&self, spot: usize) -> bool {
        matches!(self.risk_bits(spot), Some(1..CERTAIN))
    }

    /// Records every cell that the odds show to be certain.
    pub(super) fn settle_certain_cells(&mut self) {
        for spot in 0..self.clues.spots.len() {
            match self.risk_bits(spot) {
                Some(0) => self.clues.settle(spot, Content::Safe),
                Some(CERTAIN) => self.clues.settle(spot, Content::Mine),
                _ => continue,
            };
        }
        // The odds were found, so every clue can be met.
        self.clues.drop_finished().ok();
    }

    /// Whether the number in a cell is known already: its uncertain neighbours are none, or
    /// exactly the other cells of a number beside it.
    pub(super) fn is_dead(&self, spot: usize) -> bool {
        let clues = &self.clues;
        let own = clues.neighbours(spot).filter(|&other| self.is_uncertain(other)).count();
        let sees_the_same = |clue: usize| {
            let mut shared = 0;
            for cell in clues.cells_of(clue) {
                if cell != spot && self.is_uncertain(cell) {
                    if !clues.touch(cell, spot) {
                        return false;
                    }
                    shared += 1;
                }
            }
            shared == own
        };
        // Only clues have cells.
        own == 0 || clues.neighbours(spot).any(sees_the_same)
    }

    /// Whether a cell lies in a chain of pairs that no other cell's number, nor the mine total, can
    /// ever settle. It is the commonest sealed region, and the only one that is found without
    /// working out the odds again. The certain cells must have been settled.
    pub(super) fn is_in_a_sealed_chain(&self, spot: usize) -> bool {
        let clues = &self.clues;
        if clues.unknown_cells == 2 {
            // The total links the last two cells, whether or not a number does.
            let mut last = Chain::new();
            for other in 0..clues.spots.len() {
                if clues.spots[other].kind == Content::Unknown {
                    last.push((other, if other == spot { 1 } else { -1 })).ok();
                }
            }
            return self.is_balanced(&last);
        }
        self.chain_from(spot).is_some_and(|chain| self.is_balanced(&chain))
    }

    /// Follows the numbers that need one mine in two cells.
    fn chain_from(&self, start: usize) -> Option<Chain> {
        let mut chain = Chain::new();
        chain.push((start, 1)).ok()?;
        let mut next = 0;
        while let Some(&(cell, colour)) = chain.get(next) {
            next += 1;
            for clue in self.clues.neighbours(cell) {
                if self.clues.spots[clue].unknown != 2 {
                    continue;
                }
                for other in self.clues.cells_of(clue) {
                    if !is_in(&chain, other) {
                        chain.push((other, -colour)).ok()?;
                    }
                }
            }
        }
        Some(chain)
    }

    /// Whether the total, and every other cell that may be safe, sees both colours equally.
    fn is_balanced(&self, chain: &Chain) -> bool {
        let mut surplus = 0;
        for &(cell, colour) in chain {
            surplus += colour;
            for witness in self.clues.neighbours(cell) {
                let is_blind =
                    matches!(self.clues.spots[witness].kind, Content::Border | Content::Mine);
                if is_blind || is_in(chain, witness) {
                    continue;
                }
                let seen = chain.iter().filter(|(cell, _)| self.clues.touch(*cell, witness));
                if seen.map(|(_, colour)| colour).sum::<i32>() != 0 {
                    return false;
                }
            }
        }
        surplus == 0
    }
}

fn is_in(chain: &Chain, spot: usize) -> bool {
    chain.iter().any(|(cell, _)| *cell == spot)
}
