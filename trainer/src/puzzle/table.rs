//! A small game as sets of cells, to play many of them quickly.
//!
//! It knows the mines, so it need not count: a number decides its cells when those still in doubt
//! are all mines or all safe. It only proposes positions. The solver gives their answers.

use mines_core::rules::{Cell, Size, tile};

use super::tiles::Tiles;

/// A bit for each cell, in reading order.
pub(super) type Cells = u128;

pub(super) fn each(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= cells - 1;
        Some(first)
    })
}

pub(super) struct Table {
    size: Size,
    around: Vec<Cells>,
    mines: Cells,
    covered: Cells,
    /// The mines that one number gives away.
    plain: Cells,
    /// The open cells that touch a covered one which is not such a mine.
    clues: Cells,
}

impl Table {
    /// The size has at most 128 cells.
    pub fn new(size: Size) -> Self {
        let mut table = Self { size, around: Vec::new(), mines: 0, covered: 0, plain: 0, clues: 0 };
        let shape = size.shape();
        table.around = shape.cells().map(|cell| table.set_of(shape.neighbours(cell))).collect();
        table
    }

    pub fn set_of(&self, cells: impl IntoIterator<Item = Cell>) -> Cells {
        let width = self.size.shape().width();
        cells.into_iter().fold(0, |set, cell| set | 1 << (cell.y * width + cell.x))
    }

    pub fn begin(&mut self, mines: Vec<Cell>, start: Cell) {
        self.mines = self.set_of(mines);
        self.covered = Cells::MAX >> (Cells::BITS as usize - self.around.len());
        (self.plain, self.clues) = (0, 0);
        self.dig(self.set_of([start]));
    }

    /// The safe cells that are still covered.
    pub fn left(&self) -> Cells {
        self.covered & !self.mines
    }

    /// The covered cells, less the mines that one number gives away.
    pub fn in_doubt(&self) -> Cells {
        self.covered & !self.plain
    }

    pub fn dig(&mut self, mut cells: Cells) {
        while cells != 0 {
            self.covered &= !cells;
            self.clues |= cells;
            let zeros = each(cells).map(|at| self.around[at]).filter(|it| it & self.mines == 0);
            cells = zeros.fold(0, |all, around| all | around) & self.covered;
        }
        for clue in each(self.clues) {
            if self.around[clue] & self.left() == 0 {
                self.plain |= self.around[clue] & self.covered;
                self.clues ^= 1 << clue;
            }
        }
    }

    /// The cells that one number proves safe, if the mines in `known` are known.
    fn safe_with(&self, known: Cells) -> Cells {
        let seen = each(self.clues).map(|clue| self.around[clue] & self.covered & !known);
        seen.filter(|cells| cells & self.mines == 0).fold(0, |all, cells| all | cells)
    }

    pub fn safe_by_singles(&self) -> Cells {
        self.safe_with(self.plain)
    }

    /// The first cells that numbers taken two at a time prove safe.
    pub fn safe_by_pairs(&self) -> Cells {
        let mut known = self.plain;
        loop {
            let seen = |clue: usize| self.around[clue] & self.covered & !known;
            let groups: Vec<_> = each(self.clues).map(seen).collect();
            let mut decided = 0;
            for &one in &groups {
                for &other in groups.iter().filter(|&&other| one & other != 0) {
                    if one & !other & !self.mines == 0 && other & !one & self.mines == 0 {
                        decided |= one ^ other;
                    }
                }
            }
            known |= decided & self.mines;
            let safe = decided & !self.mines | self.safe_with(known);
            if safe != 0 || decided == 0 {
                return safe;
            }
        }
    }

    /// What a player sees who flags each mine that one number gives away, or else none.
    pub fn tiles(&self, has_flags: bool) -> Tiles {
        let width = self.size.shape().width();
        Tiles::new(self.size, |cell| {
            let at = cell.y * width + cell.x;
            if self.covered >> at & 1 == 0 {
                tile::REVEALED[(self.around[at as usize] & self.mines).count_ones() as usize]
            } else if has_flags && self.plain >> at & 1 == 1 {
                tile::FLAG
            } else {
                tile::UNREVEALED
            }
        })
    }
}
