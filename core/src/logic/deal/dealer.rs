//! Deals a board in bounded steps, so that the screen stays alive and the player can cancel.

use core::task::Poll;

use super::field::{Field, cells_of};
use super::row::Row;
use super::{Deal, DealError};
use crate::logic::memory::MAX_CELLS;
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Cell, Size};

/// The work limit on small boards. A unit is one layout or repair and the deductions that follow.
const BASE_WORK: u32 = 20_000;
/// After this many layouts that the first tap wins, no other is taken to exist.
const OUTRIGHT_LIMIT: u32 = 400;
/// Repair makes boards easier, so this many cells' worth of fresh layouts is tried first.
const FRESH_CELLS: usize = 1400;
/// A layout is given up after this many changes to its finished part.
const REOPEN_LIMIT: u32 = 60;

/// What is kept clear of mines for the first tap.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Clearing {
    Nothing,
    StartCell,
    Opening,
}

#[derive(Clone, Debug)]
pub(crate) struct Dealer<R: Row> {
    pub field: Field<R>,
    rng: Rng,
    pub(super) size: Size,
    deal: Deal,
    start: Cell,
    clearing: Clearing,
    pub(super) work: u32,
    pub(super) layouts: u32,
    outright_wins: u32,
    reopenings: u32,
    stuck: bool,
}

impl<R: Row> Dealer<R> {
    /// The sides of `size` must fit `R`.
    pub fn new(size: Size, deal: Deal, start: Cell, seed: u64) -> Result<Self, DealError> {
        let shape = size.shape();
        if !shape.contains(start) {
            return Err(DealError::StartOffBoard(start));
        }
        let safe_cells = shape.area() - size.mines() as usize;
        let clearing = match deal {
            Deal::Classic => Clearing::Nothing,
            _ if safe_cells == 0 => return Err(DealError::NoSafeCell),
            #[cfg(feature = "alloc")]
            Deal::SafeCell => Clearing::StartCell,
            _ if safe_cells > shape.neighbours(start).count() => Clearing::Opening,
            _ => Clearing::StartCell,
        };
        Ok(Self {
            field: Field::new(shape),
            rng: Rng::new(seed, Stream::Mines),
            size,
            deal,
            start,
            clearing,
            work: 0,
            layouts: 0,
            outright_wins: 0,
            reopenings: 0,
            stuck: false,
        })
    }

    pub fn step(&mut self) -> Poll<Result<(), DealError>> {
        self.work += 1;
        if self.work > self.work_limit() {
            return Poll::Ready(Err(DealError::TooDense(self.size)));
        }
        if !self.stuck
            || self.wants_fresh()
            || !(self.swap_undecided() || self.move_to_finished_part())
        {
            self.scatter();
        }
        self.stuck = self.deal == Deal::NoGuess && !self.field.solve();
        if self.stuck || self.rejects_outright_win() { Poll::Pending } else { Poll::Ready(Ok(())) }
    }

    pub(super) fn wants_fresh(&self) -> bool {
        self.layouts as usize * self.size.shape().area() < FRESH_CELLS
    }

    pub fn start(&self) -> Cell {
        self.start
    }

    /// The share of the work limit that is used up.
    pub fn percent_done(&self) -> u32 {
        self.work * 100 / self.work_limit()
    }

    pub(super) fn work_limit(&self) -> u32 {
        BASE_WORK + 2 * self.size.shape().area() as u32
    }

    /// Starts the deductions over, which on a large board costs many units.
    pub(super) fn restart(&mut self) {
        self.work += (self.size.shape().area() / (MAX_CELLS + 1)) as u32;
        self.field.restart(self.start);
    }

    /// The mines, row by row, once `step` is ready.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.shape().height())
            .flat_map(|y| self.field.mines[y as usize + 1].ones().map(move |x| Cell::new(x, y)))
    }

    pub(super) fn rejects_outright_win(&mut self) -> bool {
        let mines = self.size.mines() as usize;
        let unavoidable = mines == 0 || mines + 1 >= self.size.shape().area();
        if unavoidable || !self.field.opens_everything(self.start) {
            return false;
        }
        self.outright_wins += 1;
        // No-guess goes on to its work limit: a safe start is a better offer than no game at all.
        if self.outright_wins < OUTRIGHT_LIMIT || self.deal == Deal::NoGuess {
            return true;
        }
        // A safe start gives up its opening rather than the game.
        let shrinks = self.clearing == Clearing::Opening;
        if shrinks {
            self.clearing = Clearing::StartCell;
            self.outright_wins = 0;
        }
        shrinks
    }

    /// The cells of row `y` that must stay safe.
    fn kept_clear(&self, y: u32) -> R {
        match (self.clearing, y.abs_diff(self.start.y)) {
            (Clearing::Opening, 0 | 1) => R::bit(self.start.x).widened(),
            (Clearing::StartCell, 0) => R::bit(self.start.x),
            _ => R::NONE,
        }
    }

    /// Places the mines afresh, every arrangement being equally likely.
    pub fn scatter(&mut self) {
        let shape = self.size.shape();
        // The clearing counts as taken while drawing, so that one test rejects both.
        let mut taken = R::BLANK;
        let clearing_rows = self.start.y.saturating_sub(1)..shape.height().min(self.start.y + 2);
        for y in clearing_rows.clone() {
            taken[y as usize + 1] = self.kept_clear(y);
        }
        let mut left = self.size.mines();
        while left > 0 {
            let index = self.rng.below(shape.area() as u32);
            let row = &mut taken[(index / shape.width()) as usize + 1];
            let bit = R::bit(index % shape.width());
            left -= u32::from(!(*row & bit).any());
            *row = *row | bit;
        }
        for y in clearing_rows {
            taken[y as usize + 1] = taken[y as usize + 1] ^ self.kept_clear(y);
        }
        self.field.mines = taken;
        self.restart();
        self.layouts += 1;
        self.reopenings = 0;
    }

    /// Swaps a cell beside a stuck clue with one of the other kind that no clue sees yet. Both
    /// are undecided, so every deduction made so far still holds.
    pub(super) fn swap_undecided(&mut self) -> bool {
        let (field, rng) = (&self.field, &mut self.rng);
        let Some(clue) = pick(field, rng, |row| field.clues[row]) else { return false };
        let around = field.undecided_around(clue);
        // Change the rarer kind, which brings the clue closest to deciding.
        let takes_mine = match around.mines.count_ones().cmp(&around.safe.count_ones()) {
            core::cmp::Ordering::Equal => rng.below(2) == 0,
            order => order.is_lt(),
        };
        let mask = if takes_mine { around.mines } else { around.safe };
        let beside = cells_of(clue, mask).nth(rng.below(mask.count_ones()) as usize);
        let unseen = pick(field, rng, |row| {
            let kind = if takes_mine { !field.mines[row] } else { field.mines[row] };
            field.undecided[row] & kind & !field.seen(row)
        });
        let (Some(beside), Some(unseen)) = (beside, unseen) else { return false };
        self.field.flip(beside);
        self.field.flip(unseen);
        self.field.revisit(beside.y);
        true
    }

    /// Moves a mine from in or around what is left undecided to an open cell. That can undo
    /// deductions, so the board is played again from the start.
    pub(super) fn move_to_finished_part(&mut self) -> bool {
        self.reopenings += 1;
        let (field, mut rng) = (&self.field, self.rng.clone());
        let undecided = &field.undecided;
        let near =
            |row: usize| (undecided[row - 1] | undecided[row] | undecided[row + 1]).widened();
        let from = pick(field, &mut rng, |row| field.mines[row] & near(row));
        let columns = R::first(field.shape.width());
        let to = pick(field, &mut rng, |row| {
            columns & !(field.mines[row] | near(row) | self.kept_clear(row as u32 - 1))
        });
        self.rng = rng;
        let (Some(from), Some(to), ..=REOPEN_LIMIT) = (from, to, self.reopenings) else {
            return false;
        };
        self.field.flip(from);
        self.field.flip(to);
        self.restart();
        true
    }

    /// Moves a mine to within two cells of another. On a sparse board only such clusters need
    /// much logic.
    pub(super) fn gather(&mut self) {
        let (field, mut rng) = (&self.field, self.rng.clone());
        let mines = |row: usize| field.mines[row];
        let from = pick_seldom(field, &mut rng, &mines);
        let host = pick_seldom(field, &mut rng, &mines).unwrap_or(self.start);
        let mut offset = || rng.below(5) as i32 - 2;
        let to = field.shape.step(host, (offset(), offset()));
        self.rng = rng;
        if let (Some(from), Some(to)) = (from, to)
            && !field.is_mine(to)
            && !(self.kept_clear(to.y) & R::bit(to.x)).any()
        {
            self.field.flip(from);
            self.field.flip(to);
        }
        self.restart();
    }
}

impl<R: Row> Field<R> {
    /// A safe cell that some clue sees but logic has not decided, as a lucky player might dig.
    pub fn lucky_dig(&self, rng: &mut Rng) -> Option<Cell> {
        pick_seldom(self, rng, &|row| self.undecided[row] & !self.mines[row] & self.seen(row))
    }
}

/// One copy of `pick` for all the callers that can do without its speed, to spare flash.
#[inline(never)]
fn pick_seldom<R: Row>(
    field: &Field<R>,
    rng: &mut Rng,
    choices: &dyn Fn(usize) -> R,
) -> Option<Cell> {
    pick(field, rng, choices)
}

/// One of the cells that `choices` gives for each row, all equally likely.
fn pick<R: Row>(field: &Field<R>, rng: &mut Rng, choices: impl Fn(usize) -> R) -> Option<Cell> {
    let total = field.rows().map(|row| choices(row).count()).sum();
    let mut rank = (total > 0).then(|| rng.below(total))?;
    field.rows().find_map(|row| {
        let cells = choices(row);
        if let Some(later) = rank.checked_sub(cells.count()) {
            rank = later;
            return None;
        }
        cells.ones().nth(rank as usize).map(|x| Cell::new(x, row as u32 - 1))
    })
}
