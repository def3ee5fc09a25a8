//! Grades a layout by playing it with the least logic that makes progress.
//!
//! Deductions never spoil each other, so the order of the moves does not matter.

use super::Grade;
use super::field::{Field, cells_of};
use super::row::{NARROW_SIDE, Row};
use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Layout, Position, Size, tile};
use crate::logic::solver::{SolveError, Solver};

/// A 3x3 mask without its last column, its last two, its first, and its first two.
const WITHOUT_RIGHT: [u32; 3] = [0b111_111_111, 0b011_011_011, 0b001_001_001];
const WITHOUT_LEFT: [u32; 3] = [0b111_111_111, 0b110_110_110, 0b100_100_100];

/// Two clues that decide something together.
#[derive(Clone, Copy)]
pub(crate) struct Pair {
    pub clues: [Cell; 2],
    /// Up to three of the undecided cells that both touch.
    pub shared: [Option<Cell>; 3],
    pub touches_known_mines: bool,
    pub needs_the_same: bool,
}

impl Grade {
    /// The grade of a layout from a start cell. `None` if it needs a guess, as it does if the start
    /// is a mine or off the board. Sides of more than 30 need the `alloc` feature.
    pub fn of<M: Memory>(
        layout: &Layout<M>,
        start: Cell,
        solver: &mut Solver<M>,
    ) -> Result<Option<Self>, SolveError> {
        let shape = layout.shape();
        if !shape.contains(start) || layout.is_mine(start) {
            return Ok(None);
        }
        match shape.width().max(shape.height()) {
            ..=NARROW_SIDE => grade::<u32, M>(layout, start, solver),
            #[cfg(feature = "alloc")]
            side if side <= 255 => grade::<ethnum::U256, M>(layout, start, solver),
            _ => Err(SolveError::TooLarge),
        }
    }
}

fn grade<R: Row, M: Memory>(
    layout: &Layout<M>,
    start: Cell,
    solver: &mut Solver<M>,
) -> Result<Option<Grade>, SolveError> {
    let mut field = Field::<R>::new(layout.shape());
    layout.mines().for_each(|mine| field.flip(mine));
    field.restart(start);
    if field.solve_by_singles() {
        return Ok(Some(Grade::Singles));
    }
    let mut needed = Grade::Pairs;
    while !field.solve_by_any_pairs() {
        match field.solve_exactly(layout.size(), Grade::Counting, solver)? {
            Some(grade) => needed = needed.max(grade),
            None => return Ok(None),
        }
    }
    Ok(Some(needed))
}

impl<R: Row> Field<R> {
    /// Like `solve`, with pairs of clues that are not side by side too.
    pub fn solve_by_any_pairs(&mut self) -> bool {
        while !self.solve() {
            if !self.try_any_pairs(&mut |_| true) {
                return false;
            }
        }
        true
    }

    /// Tries each clue with those after it that can share a cell. A pair that decides
    /// something is applied if it is `wanted`.
    pub fn try_any_pairs(&mut self, wanted: &mut dyn FnMut(Pair) -> bool) -> bool {
        let mut decided = false;
        for row in self.rows() {
            for x in self.clues[row].ones() {
                let within_two = R::bit(x).widened().widened();
                for other_row in row..self.rows().end.min(row + 3) {
                    let earlier = if other_row == row { R::first(x + 1) } else { R::NONE };
                    for other_x in (self.clues[other_row] & within_two & !earlier).ones() {
                        let other = Cell::new(other_x, other_row as u32 - 1);
                        decided |= self.try_pair(Cell::new(x, row as u32 - 1), other, wanted);
                    }
                }
            }
        }
        decided
    }

    /// Two clues decide their own cells when one's are all mines and the other's all safe.
    fn try_pair(&mut self, upper: Cell, lower: Cell, wanted: &mut dyn FnMut(Pair) -> bool) -> bool {
        let (across, down) = (upper.x.abs_diff(lower.x) as usize, lower.y - upper.y);
        let (mut upper_shared, mut lower_shared) = (WITHOUT_LEFT[across], WITHOUT_RIGHT[across]);
        if lower.x < upper.x {
            core::mem::swap(&mut upper_shared, &mut lower_shared);
        }
        let (upper_own, lower_own) = (!(upper_shared << (3 * down)), !(lower_shared >> (3 * down)));
        let (a, b) = (self.undecided_around(upper), self.undecided_around(lower));
        let against_upper_mines = a.safe & upper_own | b.mines & lower_own;
        let against_lower_mines = a.mines & upper_own | b.safe & lower_own;
        if (against_upper_mines == 0) == (against_lower_mines == 0) {
            return false;
        }
        let shared = (a.mines | a.safe) & !upper_own;
        let mut shared_cells = cells_of(upper, shared);
        let pair = Pair {
            clues: [upper, lower],
            shared: [shared_cells.next(), shared_cells.next(), shared_cells.next()],
            touches_known_mines: a.known_mines | b.known_mines != 0,
            needs_the_same: a.mines.count_ones() == b.mines.count_ones(),
        };
        if shared == 0 || !wanted(pair) {
            return false;
        }
        for (clue, around, own) in [(upper, a, upper_own), (lower, b, lower_own)] {
            for cell in cells_of(clue, (around.mines | around.safe) & own) {
                self.decide(cell.y as usize + 1, R::bit(cell.x));
            }
        }
        true
    }

    /// Makes the deductions of all the numbers together, or failing that and if `highest` allows,
    /// those of the total too. Returns the grade that decided something.
    pub fn solve_exactly<M: Memory>(
        &mut self,
        size: Size,
        highest: Grade,
        solver: &mut Solver<M>,
    ) -> Result<Option<Grade>, SolveError> {
        let mut tiles: M::List<u8, MAX_CELLS> = Default::default();
        tiles.refill(size.shape().area(), tile::UNREVEALED).map_err(|_| SolveError::TooLarge)?;
        self.show(&mut tiles, tile::MINE);
        let position = Position { size, tiles: &tiles };
        for grade in [Grade::Chains, Grade::Counting] {
            let odds = match grade {
                _ if grade > highest => break,
                Grade::Chains => solver.odds_without_total(position)?,
                _ => solver.odds(position)?,
            };
            let mut decided = false;
            for row in self.rows() {
                let mut cells = self.undecided[row];
                if grade == Grade::Chains {
                    cells = cells & self.seen(row);
                }
                for x in cells.ones() {
                    let chance = odds.chance(Cell::new(x, row as u32 - 1)).map(f64::to_bits);
                    if chance == Some(0) || chance == Some(1f64.to_bits()) {
                        self.decide(row, R::bit(x));
                        decided = true;
                    }
                }
            }
            if decided {
                return Ok(Some(grade));
            }
        }
        Ok(None)
    }

    /// The numbers that no opening uncovers, which are most of the 3BV.
    pub fn lone_numbers(&self) -> u32 {
        let around =
            |rows: &R::Rows, row: usize| (rows[row - 1] | rows[row] | rows[row + 1]).widened();
        let (columns, mut zeros) = (R::first(self.shape.width()), R::BLANK);
        for row in self.rows() {
            zeros[row] = columns & !around(&self.mines, row);
        }
        self.rows().map(|row| (columns & !(self.mines[row] | around(&zeros, row))).count()).sum()
    }

    /// Writes the decided cells over covered `tiles`: each number, and `mine` for each mine.
    pub fn show(&self, tiles: &mut [u8], mine: u8) {
        /// The bits that are set in each number up to 7, two bits for each.
        const COUNTS: u32 = 0b11_10_10_01_10_01_01_00;
        let columns = R::first(self.shape.width());
        for (row, tiles) in self.rows().zip(tiles.chunks_mut(self.shape.width() as usize)) {
            let [above, level, below] = [self.mines[row - 1], self.mines[row], self.mines[row + 1]];
            for x in (columns & !self.undecided[row]).ones() {
                let count = |mines: R| (COUNTS >> (2 * mines.around(x)) & 3) as u8;
                tiles[x as usize] = match (level & R::bit(x)).any() {
                    true => mine,
                    false => tile::REVEALED[0] + count(above) + count(level) + count(below),
                };
            }
        }
    }
}
