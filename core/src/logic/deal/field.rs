//! Plays a known layout by logic alone, to learn whether a player could.
//!
//! Knowing the mines, it need not count: a clue decides its neighbours exactly when those still
//! undecided are all mines or all safe. The tests check this shortcut with the honest solver.

use super::row::Row;
use crate::logic::rules::{Cell, Shape};

/// The undecided neighbours of a clue, as 3x3 masks with bit `3 * row + column`.
#[derive(Clone, Copy)]
pub(crate) struct Undecided {
    pub mines: u32,
    pub safe: u32,
    /// The other mines that it touches.
    pub known_mines: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Field<R: Row> {
    pub shape: Shape,
    pub mines: R::Rows,
    pub undecided: R::Rows,
    /// Open cells that had undecided neighbours when their row was last looked at.
    pub clues: R::Rows,
    all_columns: R,
    all_rows: R,
    /// Rows whose clues are yet to be tried alone, and in pairs.
    for_singles: R,
    for_pairs: R,
}

impl<R: Row> Field<R> {
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            mines: R::BLANK,
            undecided: R::BLANK,
            clues: R::BLANK,
            all_columns: R::first(shape.width()),
            all_rows: R::first(shape.height()),
            for_singles: R::NONE,
            for_pairs: R::NONE,
        }
    }

    /// The indices of the board's rows in `mines`, `undecided` and `clues`.
    pub fn rows(&self) -> core::ops::Range<usize> {
        1..self.shape.height() as usize + 1
    }

    #[inline]
    pub fn is_mine(&self, cell: Cell) -> bool {
        (self.mines[cell.y as usize + 1] & R::bit(cell.x)).any()
    }

    #[inline]
    pub fn flip(&mut self, cell: Cell) {
        let row = &mut self.mines[cell.y as usize + 1];
        *row = *row ^ R::bit(cell.x);
    }

    /// The cells of a row that some clue touches.
    #[inline(always)]
    pub fn seen(&self, row: usize) -> R {
        (self.clues[row - 1] | self.clues[row] | self.clues[row + 1]).widened()
    }

    /// Forgets every deduction, and opens `start`.
    pub fn restart(&mut self, start: Cell) {
        for row in self.rows() {
            self.undecided[row] = self.all_columns;
        }
        self.clues = R::BLANK;
        self.undecided[start.y as usize + 1] = self.all_columns ^ R::bit(start.x);
        self.for_singles = R::bit(start.y);
        self.for_pairs = R::NONE;
    }

    /// Has the clues around row `y` looked at again.
    pub fn revisit(&mut self, y: u32) {
        self.for_singles = self.for_singles | R::bit(y).widened() & self.all_rows;
    }

    /// Deduces all it can, and says whether that clears the board.
    pub fn solve(&mut self) -> bool {
        loop {
            self.try_singles();
            if !self.try_pairs() {
                break;
            }
        }
        self.is_cleared()
    }

    /// The same with one clue at a time.
    pub fn solve_by_singles(&mut self) -> bool {
        self.try_singles();
        self.is_cleared()
    }

    #[inline(always)]
    fn is_cleared(&self) -> bool {
        // With no mine left undecided, the mine total clears the rest.
        let left = |of: &dyn Fn(R) -> R| {
            self.rows().any(|row| (self.undecided[row] & of(self.mines[row])).any())
        };
        !left(&|mines| mines) || !left(&|mines| !mines)
    }

    fn try_singles(&mut self) {
        let mut waiting = self.for_singles;
        while waiting.any() {
            let y = waiting.lowest();
            let (row, bit) = (y as usize + 1, R::bit(y));
            let [m0, m1, m2] = [self.mines[row - 1], self.mines[row], self.mines[row + 1]];
            let [u0, u1, u2] =
                [self.undecided[row - 1], self.undecided[row], self.undecided[row + 1]];
            let sees_mine = (u0 & m0 | u1 & m1 | u2 & m2).widened();
            let sees_safe = (u0 & !m0 | u1 & !m1 | u2 & !m2).widened();
            let open = self.all_columns & !(u1 | m1);
            let decided = (open & (sees_mine ^ sees_safe)).widened();
            if !decided.any() {
                self.clues[row] = open & sees_mine;
                self.for_pairs = self.for_pairs | bit | bit >> 1;
                waiting = waiting ^ bit;
                continue;
            }
            self.undecided[row - 1] = u0 & !decided;
            self.undecided[row] = u1 & !decided;
            self.undecided[row + 1] = u2 & !decided;
            let if_changed = |was: R, rows: R| if (was & decided).any() { rows } else { R::NONE };
            let changed = if_changed(u0, bit >> 1) | if_changed(u1, bit) | if_changed(u2, bit << 1);
            waiting = waiting | changed.widened() & self.all_rows;
        }
        self.for_singles = R::NONE;
    }

    /// Applies pairs of clues that stand side by side or one above the other, in the first row
    /// where some decide something.
    fn try_pairs(&mut self) -> bool {
        for y in self.for_pairs.ones() {
            let row = y as usize + 1;
            if self.clues[row].any() && (self.try_pairs_across(row) | self.try_pairs_down(row)) {
                return true;
            }
            self.for_pairs = self.for_pairs ^ R::bit(y);
        }
        false
    }

    #[inline(always)]
    fn try_pairs_across(&mut self, row: usize) -> bool {
        let rows = [row - 1, row, row + 1];
        let [above, level, below] = rows.map(|row| self.split(row));
        let (mines, safe) = (above.0 | level.0 | below.0, above.1 | level.1 | below.1);
        let pairs = self.clues[row] & self.clues[row] >> 1;
        let deciding = pairs & decides((mines << 1, safe << 1), (mines >> 2, safe >> 2));
        if deciding.any() {
            rows.into_iter().for_each(|row| self.decide(row, deciding >> 1 | deciding << 2));
        }
        deciding.any()
    }

    #[inline(always)]
    fn try_pairs_down(&mut self, row: usize) -> bool {
        let pairs = self.clues[row] & self.clues[row + 1];
        if !pairs.any() {
            return false;
        }
        let seen = |(mines, safe): (R, R)| (mines.widened(), safe.widened());
        let deciding = pairs & decides(seen(self.split(row - 1)), seen(self.split(row + 2)));
        if deciding.any() {
            self.decide(row - 1, deciding.widened());
            self.decide(row + 2, deciding.widened());
        }
        deciding.any()
    }

    /// The undecided mines of a row, and its undecided safe cells.
    #[inline(always)]
    fn split(&self, row: usize) -> (R, R) {
        (self.undecided[row] & self.mines[row], self.undecided[row] & !self.mines[row])
    }

    #[inline(always)]
    pub fn undecided_around(&self, clue: Cell) -> Undecided {
        let window = |rows: &R::Rows| {
            let line = |dy: usize| rows[clue.y as usize + dy].around(clue.x) << (3 * dy);
            line(0) | line(1) | line(2)
        };
        let (undecided, mines) = (window(&self.undecided), window(&self.mines));
        Undecided {
            mines: undecided & mines,
            safe: undecided & !mines,
            known_mines: mines & !undecided,
        }
    }

    pub fn decide(&mut self, row: usize, cells: R) {
        if (self.undecided[row] & cells).any() {
            self.undecided[row] = self.undecided[row] & !cells;
            self.revisit(row as u32 - 1);
        }
    }

    /// Whether digging `start` opens every safe cell.
    pub fn opens_everything(&self, start: Cell) -> bool {
        let around =
            |rows: &R::Rows, row: usize| (rows[row - 1] | rows[row] | rows[row + 1]).widened();
        let zeros = |row: usize| self.all_columns & !around(&self.mines, row);
        let safe = |row: usize| self.all_columns & !self.mines[row];
        // The zeros that the cascade reaches.
        let mut reached = R::BLANK;
        let start_row = start.y as usize + 1;
        reached[start_row] = zeros(start_row) & R::bit(start.x);
        let mut waiting = R::bit(start.y).widened() & self.all_rows;
        while waiting.any() {
            let y = waiting.lowest();
            let row = y as usize + 1;
            let grown = around(&reached, row) & zeros(row);
            waiting = match grown == reached[row] {
                true => waiting ^ R::bit(y),
                false => waiting | R::bit(y).widened() & self.all_rows,
            };
            reached[row] = grown;
        }
        let dug = |row| if row == start_row { R::bit(start.x) } else { R::NONE };
        !self.is_mine(start)
            && self.rows().all(|row| !(safe(row) & !(around(&reached, row) | dug(row))).any())
    }
}

/// Two clues decide the cells they do not share when one's are all mines and the other's all
/// safe. Each argument says where a clue's own cells include a mine, and where a safe cell.
#[inline(always)]
fn decides<R: Row>((mines_a, safe_a): (R, R), (mines_b, safe_b): (R, R)) -> R {
    (safe_a | mines_b) ^ (mines_a | safe_b)
}

/// The cells of a 3x3 mask around `centre`.
pub(super) fn cells_of(centre: Cell, mask: u32) -> impl Iterator<Item = Cell> {
    mask.ones().map(move |bit| Cell::new(centre.x + bit % 3 - 1, centre.y + bit / 3 - 1))
}
