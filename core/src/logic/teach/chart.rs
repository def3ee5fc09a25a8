//! A position laid out for the search: each number's cells, and each cell's chance of a mine.
//!
//! A bound that helps to decide a cell is met exactly by every arrangement of the mines. So the
//! chances of its cells add up to a whole number, and the search need try no other group.

use crate::logic::memory::{List, MAX_HEIGHT, MAX_WIDTH, Memory};
use crate::logic::rules::{Cell, Position, tile};
use crate::logic::solver::{Odds, SolveError};

/// A border lies around the cells, so that each has eight neighbours. A *spot* indexes this grid.
const MAX_SPOTS: usize = ((MAX_WIDTH + 2) * (MAX_HEIGHT + 2)) as usize;

/// Some of the cells around a spot, at bit `5 * row + column`. The two spare bits of each row let
/// a shift move the cells to a number up to two columns away.
pub(super) type Mask = u32;
pub(super) const AROUND: Mask = 0b111_00101_00111;
const MIDDLE: u32 = 6;

/// The chance of a certain mine.
pub(super) const CERTAIN: u32 = 1 << 13;
/// How far rounding can take the chances of eight cells from a whole number.
const ROUNDING: u32 = 8;
/// Stands for a chance past the work limit: no eight of it or fewer add up to a whole number.
const UNKNOWN: u16 = 2608;
/// Marks a covered cell that a count of the whole board has dealt with.
const TAKEN: u16 = 1 << 14;
/// Marks a spot that is not in doubt. A number has the mask of its covered cells beside it.
const SETTLED: u16 = 1 << 15;

/// The known mines that a proof may take for granted, besides those on show.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Givens {
    Flags,
    /// Also those around a number with just that many covered neighbours.
    FlagsAndPlainMines,
}

pub(super) struct Chart<'a, M: Memory> {
    pub position: Position<'a>,
    spots: M::List<u16, MAX_SPOTS>,
    stride: usize,
    /// The way from a spot to each bit of a mask around it.
    offsets: [isize; 13],
}

impl<'a, M: Memory> Chart<'a, M> {
    #[inline(always)]
    pub fn new(position: Position<'a>) -> Self {
        let stride = position.size.shape().width() as usize + 2;
        let offset = |bit: usize| (bit as isize / 5 - 1) * stride as isize + bit as isize % 5 - 1;
        Self { position, spots: Default::default(), stride, offsets: core::array::from_fn(offset) }
    }

    /// Takes down the odds. `doubted` is never given, since it is what must be proved.
    pub fn fill(
        &mut self,
        odds: &Odds<'_, M>,
        complete: bool,
        givens: Givens,
        doubted: Option<Cell>,
    ) -> Result<(), SolveError> {
        let shape = self.position.size.shape();
        self.spots.refill(self.stride * (shape.height() as usize + 2), SETTLED)?;
        for (y, tiles) in (0..).zip(self.position.tiles.chunks(shape.width() as usize)) {
            for (x, &tile) in (0..).zip(tiles) {
                let cell = Cell::new(x, y);
                if tile::number(tile).is_some() {
                    continue;
                }
                let chance = if complete { odds.chance(cell) } else { odds.settled(cell) };
                let chance = chance.map_or(UNKNOWN, fixed_point);
                let given = u32::from(chance) == CERTAIN
                    && doubted != Some(cell)
                    && (tile != tile::UNREVEALED
                        || givens == Givens::FlagsAndPlainMines && odds.settled(cell).is_some());
                if !given {
                    let spot = self.spot(cell);
                    self.spots[spot] = chance;
                }
            }
        }
        self.note_the_numbers();
        Ok(())
    }

    /// Takes for granted the mines that one number gives away. Says whether there were any.
    pub fn give_plain_mines(&mut self, doubted: Option<Cell>) -> bool {
        let mut any = false;
        for spot in 0..self.len() {
            if self.chance(spot) == Some(CERTAIN)
                && doubted != Some(self.cell(spot))
                && self.position.number_that_gives_away(self.cell(spot)).is_some()
            {
                self.spots[spot] = SETTLED;
                any = true;
            }
        }
        if any {
            self.note_the_numbers();
        }
        any
    }

    fn note_the_numbers(&mut self) {
        let shape = self.position.size.shape();
        for (y, tiles) in (0..).zip(self.position.tiles.chunks(shape.width() as usize)) {
            for (spot, &tile) in (self.spot(Cell::new(0, y))..).zip(tiles) {
                if tile::number(tile).is_some() {
                    self.note_covered_cells(spot);
                }
            }
        }
    }

    #[inline(always)]
    fn note_covered_cells(&mut self, clue: usize) {
        let mut word = SETTLED;
        for bit in bits(AROUND) {
            word |= u16::from(self.chance(self.beside(clue, bit)).is_some()) << bit;
        }
        self.spots[clue] = word;
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    pub fn spot(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride + cell.x as usize + 1
    }

    /// A spot of the border gives a cell off the board.
    pub fn cell(&self, spot: usize) -> Cell {
        let (x, y) = ((spot % self.stride) as u32, (spot / self.stride) as u32);
        Cell::new(x.wrapping_sub(1), y.wrapping_sub(1))
    }

    #[inline(always)]
    pub fn beside(&self, spot: usize, bit: u32) -> usize {
        spot.wrapping_add_signed(self.offsets[bit as usize])
    }

    pub fn number_on(&self, cell: Cell) -> Option<u8> {
        let shape = self.position.size.shape();
        shape.contains(cell).then(|| tile::number(self.position.tiles[shape.index(cell)]))?
    }

    /// The covered cells of a number, less the given mines. Empty for any other spot.
    #[inline(always)]
    pub fn cells_of(&self, spot: usize) -> Mask {
        Mask::from(self.spots[spot].saturating_sub(SETTLED))
    }

    /// The chance of a mine out of [`CERTAIN`], if the spot is covered and not given.
    #[inline(always)]
    pub fn chance(&self, spot: usize) -> Option<u32> {
        let word = self.spots[spot];
        (word < SETTLED).then_some(u32::from(word & !TAKEN))
    }

    pub fn is_given(&self, cell: Cell) -> bool {
        self.position.size.shape().contains(cell)
            && self.number_on(cell).is_none()
            && self.chance(self.spot(cell)).is_none()
    }

    /// The mines that a number touches besides the given ones.
    pub fn need(&self, clue: usize) -> u32 {
        let given = bits(AROUND).filter(|&bit| self.is_given(self.cell(self.beside(clue, bit))));
        u32::from(self.number_on(self.cell(clue)).unwrap_or(0)).saturating_sub(given.count() as u32)
    }

    pub fn touches_a_number(&self, spot: usize) -> bool {
        bits(AROUND).any(|bit| self.cells_of(self.beside(spot, bit)) != 0)
    }

    /// The cells of a mask whose chance is not `chance`.
    pub fn other_than(&self, chance: u32, centre: usize, mask: Mask) -> Mask {
        let mut others = 0;
        for bit in bits(mask) {
            others |= Mask::from(self.chance(self.beside(centre, bit)) != Some(chance)) << bit;
        }
        others
    }

    /// Whether the chances of a group add up to a whole number of mines.
    pub fn is_whole(&self, centre: usize, mask: Mask) -> bool {
        let mut sum = ROUNDING;
        for bit in bits(mask) {
            // `TAKEN` is a multiple of `CERTAIN`, so it does no harm here.
            sum += u32::from(self.spots[self.beside(centre, bit)]);
        }
        sum % CERTAIN <= 2 * ROUNDING
    }

    /// The same cells as a mask around `to`, if all of them touch it.
    pub fn moved(&self, mask: Mask, from: usize, to: usize) -> Option<Mask> {
        let mut moved = 0;
        for bit in bits(mask) {
            let spot = self.beside(from, bit);
            moved |= 1 << bits(AROUND).find(|&bit| self.beside(to, bit) == spot)?;
        }
        Some(moved)
    }

    pub fn is_taken(&self, spot: usize) -> bool {
        self.spots[spot] & (SETTLED | TAKEN) == TAKEN
    }

    pub fn toggle_taken(&mut self, centre: usize, mask: Mask) {
        for bit in bits(mask) {
            let spot = self.beside(centre, bit);
            self.spots[spot] ^= TAKEN;
        }
    }
}

/// A chance out of [`CERTAIN`], where 0 and [`CERTAIN`] are kept for certainty. It is read from
/// the bits, as the device has no hardware for `f64`.
fn fixed_point(chance: f64) -> u16 {
    const ONE: u64 = 1f64.to_bits();
    match chance.to_bits() {
        0 => 0,
        ONE => CERTAIN as u16,
        bits => {
            let halvings = ((ONE >> 52) - (bits >> 52)) as u32;
            let mantissa = (bits >> 39) as u32 % CERTAIN + CERTAIN;
            mantissa.checked_shr(halvings).unwrap_or(0).max(1) as u16
        }
    }
}

/// The mask of just the spot that it lies around.
pub(super) const ITSELF: Mask = 1 << MIDDLE;

/// The bit at which a spot is seen from its neighbour at `bit`.
pub(super) fn opposite(bit: u32) -> u32 {
    2 * MIDDLE - bit
}

/// Moves a mask to another centre, given the bit at which each sees one cell. Cells that the new
/// centre does not touch are lost.
#[inline(always)]
pub(super) fn shifted(mask: Mask, from_bit: u32, to_bit: u32) -> Mask {
    mask << to_bit >> from_bit & AROUND
}

/// The bits that are set, from the lowest.
#[inline(always)]
pub(super) fn bits(mut mask: u32) -> impl Iterator<Item = u32> + Clone {
    core::iter::from_fn(move || {
        let bit = (mask != 0).then(|| mask.trailing_zeros())?;
        mask &= mask - 1;
        Some(bit)
    })
}
