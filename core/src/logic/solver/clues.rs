//! The position as constraints: for each number, the neighbours still unknown and the mines
//! it needs among them. Flags count as covered cells, since they may be wrong.

use super::{Impossible, SolveError};
use crate::logic::memory::{List, MAX_CELLS, MAX_HEIGHT, MAX_WIDTH, Memory};
use crate::logic::rules::{Cell, DIRECTIONS, Position, Size, tile};

/// Cells are kept with a border around them, so that every cell has eight neighbours.
pub(super) const MAX_SPOTS: usize = ((MAX_WIDTH + 2) * (MAX_HEIGHT + 2)) as usize;
/// The longest side, which keeps a group's number within `Spot::link`.
pub(super) const MAX_SIDE: u32 = 255;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Content {
    Border,
    Unknown,
    Clue,
    Safe,
    Mine,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Spot {
    pub kind: Content,
    /// Of a clue: a bit for each direction with an unknown cell, their count, and the mines
    /// among them.
    pub around: u8,
    pub unknown: u8,
    pub need: i8,
    /// The sweep's note: a cell's group or a clue's slot. 0 if it is no part of the sweep.
    pub link: u16,
}

impl Spot {
    const BORDER: Self = Self { kind: Content::Border, around: 0, unknown: 0, need: 0, link: 0 };

    /// Whether this clue alone decides its unknown neighbours, or cannot be met.
    #[inline]
    fn is_decisive(self) -> bool {
        self.need <= 0 || self.need >= self.unknown as i8
    }
}

#[derive(Clone, Debug)]
pub(super) struct Clues<M: Memory> {
    pub size: Size,
    pub spots: M::List<Spot, MAX_SPOTS>,
    /// The clues that have unknown neighbours, in reading order.
    pub active: M::List<u32, MAX_CELLS>,
    pub unknown_cells: u32,
    pub known_mines: u32,
    offsets: [isize; 8],
}

impl<M: Memory> Clues<M> {
    pub fn new() -> Self {
        Self {
            size: Size::EASY,
            spots: Default::default(),
            active: Default::default(),
            unknown_cells: 0,
            known_mines: 0,
            offsets: [0; 8],
        }
    }

    fn stride(&self) -> usize {
        self.size.shape().width() as usize + 2
    }

    #[inline]
    pub fn spot_of(&self, cell: Cell) -> usize {
        (cell.y as usize + 1) * self.stride() + cell.x as usize + 1
    }

    pub fn cell_of(&self, spot: usize) -> Cell {
        Cell::new((spot % self.stride()) as u32 - 1, (spot / self.stride()) as u32 - 1)
    }

    #[inline(always)]
    pub fn neighbour(&self, spot: usize, direction: usize) -> usize {
        spot.wrapping_add_signed(self.offsets[direction & 7])
    }

    pub fn neighbours(&self, spot: usize) -> impl Iterator<Item = usize> + Clone + use<M> {
        self.offsets.into_iter().map(move |offset| spot.wrapping_add_signed(offset))
    }

    #[inline]
    pub fn touch(&self, a: usize, b: usize) -> bool {
        let gap = a.abs_diff(b);
        gap == 1 || gap.abs_diff(self.stride()) <= 1
    }

    /// The unknown cells of a clue.
    pub fn cells_of(&self, clue: usize) -> impl Iterator<Item = usize> + Clone {
        directions(self.spots[clue].around).map(move |direction| self.neighbour(clue, direction))
    }

    pub fn load(&mut self, position: Position<'_>) -> Result<(), SolveError> {
        let shape = position.size.shape();
        if shape.width().max(shape.height()) > MAX_SIDE {
            return Err(SolveError::TooLarge);
        }
        self.size = position.size;
        let (width, stride) = (shape.width() as usize, self.stride());
        self.offsets = DIRECTIONS.map(|(dx, dy)| dy as isize * stride as isize + dx as isize);
        let spots = stride * (shape.height() as usize + 2);
        self.spots.refill(spots, Spot::BORDER).map_err(|_| SolveError::TooLarge)?;
        self.active.clear();
        let (mut unknown_cells, mut any_shown) = (0, false);
        let rows = self.spots[stride + 1..].chunks_mut(stride);
        for (spots, tiles) in rows.zip(position.tiles.chunks(width)) {
            for (spot, &tile) in spots.iter_mut().zip(tiles) {
                if let Some(number) = tile::number(tile) {
                    spot.kind = Content::Clue;
                    spot.need = number as i8;
                } else {
                    spot.kind = Content::Unknown;
                    unknown_cells += 1;
                    any_shown |= tile == tile::MINE;
                }
            }
        }
        self.unknown_cells = unknown_cells;
        self.known_mines = 0;
        self.find_unknown_neighbours()?;
        if any_shown {
            for (index, _) in position.tiles.iter().enumerate().filter(|(_, t)| **t == tile::MINE) {
                self.settle(self.spot_of(shape.cell(index)), Content::Mine);
            }
        }
        Ok(())
    }

    /// Slides a 3x3 window along each row, so that each cell is read three times, not eight.
    fn find_unknown_neighbours(&mut self) -> Result<(), SolveError> {
        /// A row of the window is one octal digit. This keeps two bits of each, so that a shift
        /// carries nothing from one row into the next.
        const TWO_COLUMNS: u32 = 0o333;
        let stride = self.stride();
        for row in 1..=self.size.shape().height() as usize {
            let (above, rest) = self.spots[(row - 1) * stride..].split_at_mut(stride);
            let (middle, below) = rest.split_at_mut(stride);
            let below = &below[..stride];
            let mut window = 0;
            for x in 1..stride {
                let unknown = |spot: &Spot| u32::from(spot.kind == Content::Unknown);
                let column =
                    unknown(&above[x]) | unknown(&middle[x]) << 3 | unknown(&below[x]) << 6;
                window = window >> 1 & TWO_COLUMNS | column << 2;
                let spot = &mut middle[x - 1];
                if spot.kind == Content::Clue && (window != 0 || spot.need != 0) {
                    spot.around = (window & 0xF | window >> 1 & 0xF0) as u8;
                    spot.unknown = BIT_COUNTS[usize::from(spot.around)];
                    self.active.try_push((row * stride + x - 1) as u32)?;
                }
            }
        }
        Ok(())
    }

    /// Records what an unknown cell is. Returns the directions of the clues this made decisive.
    pub fn settle(&mut self, cell: usize, kind: Content) -> u8 {
        let is_mine = kind == Content::Mine;
        self.spots[cell].kind = kind;
        self.unknown_cells -= 1;
        self.known_mines += u32::from(is_mine);
        let (spots, mut decisive) = (&mut *self.spots, 0);
        for (direction, &offset) in self.offsets.iter().enumerate() {
            let clue = &mut spots[cell.wrapping_add_signed(offset)];
            if clue.kind == Content::Clue {
                let was_decisive = clue.is_decisive();
                clue.around &= !(0x80 >> direction);
                clue.unknown -= 1;
                clue.need -= i8::from(is_mine);
                decisive |= u8::from(clue.is_decisive() && !was_decisive) << direction;
            }
        }
        decisive
    }

    /// Takes back the settling of a cell as a clue, or as safe.
    pub fn cover(&mut self, cell: usize) {
        self.spots[cell] = Spot { kind: Content::Unknown, ..Spot::BORDER };
        self.unknown_cells += 1;
        for direction in 0..8 {
            let clue = self.neighbour(cell, direction);
            let clue = &mut self.spots[clue];
            if clue.kind == Content::Clue {
                clue.around |= 0x80 >> direction;
                clue.unknown += 1;
            }
        }
    }

    /// Settles the cells of a decisive clue. Returns the first clue that became decisive by it.
    fn apply(&mut self, clue: usize) -> usize {
        let Spot { around, need, .. } = self.spots[clue];
        let mut earliest = usize::MAX;
        for direction in directions(around) {
            let cell = self.neighbour(clue, direction);
            let decisive = self.settle(cell, if need > 0 { Content::Mine } else { Content::Safe });
            if let Some(direction) = directions(decisive).next() {
                earliest = earliest.min(self.neighbour(cell, direction));
            }
        }
        earliest
    }

    /// Applies single clues until none decides anything more.
    pub fn apply_single_clues(&mut self) -> Result<(), SolveError> {
        let mut next = 0;
        while let Some(&clue) = self.active.get(next) {
            let spot = self.spots[clue as usize];
            next += 1;
            if spot.unknown > 0 && spot.is_decisive() {
                // A clue's effects reach two rows back at most, so stepping back stays cheap.
                let earliest = self.apply(clue as usize);
                while next > 0 && self.active[next - 1] as usize >= earliest {
                    next -= 1;
                }
            }
        }
        self.drop_finished()
    }

    /// Settles only the mines of numbers that have just that many covered neighbours.
    pub fn apply_plain_mines(&mut self) -> Result<(), SolveError> {
        for index in 0..self.active.len() {
            let clue = self.active[index] as usize;
            let Spot { need, unknown, .. } = self.spots[clue];
            if need > 0 && need == unknown as i8 {
                self.apply(clue);
            }
        }
        self.drop_finished()
    }

    /// Keeps the clues with unknown cells, and checks that each can still be met.
    pub fn drop_finished(&mut self) -> Result<(), SolveError> {
        let mut kept = 0;
        for index in 0..self.active.len() {
            let clue = self.active[index];
            let Spot { need, unknown, .. } = self.spots[clue as usize];
            if need < 0 || need > unknown as i8 {
                let cell = self.cell_of(clue as usize);
                let reason = if need < 0 { Impossible::Overfilled } else { Impossible::NoRoom };
                return Err(reason(cell).into());
            }
            self.active[kept] = clue;
            kept += usize::from(unknown > 0);
        }
        self.active.truncate(kept);
        Ok(())
    }
}

/// The Cortex-M4 has no instruction that counts bits.
static BIT_COUNTS: [u8; 256] = {
    let mut counts = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        counts[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    counts
};

/// The directions whose bits are set.
#[inline(always)]
pub(super) fn directions(mut mask: u8) -> impl Iterator<Item = usize> + Clone {
    core::iter::from_fn(move || {
        let direction = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(direction)
    })
}
