//! Deals a board of exactly one grade, in bounded steps.
//!
//! A layout is played with logic up to the wanted grade, and repaired where that gets stuck. A
//! repair can change what earlier moves needed, so only a play from the start without one counts.

use core::task::Poll;

use super::row::Row;
use super::{Deal, DealError, Dealer, Grade};
use crate::logic::memory::{Fixed, MAX_HEIGHT, MAX_WIDTH, Memory};
use crate::logic::rules::{Cell, Size};
use crate::logic::solver::Solver;

/// The units of the dealer's work in one step.
const WORK_PER_STEP: u32 = 16;
/// A run of the exact solver costs a unit for this many cells, up to a whole step.
const CELLS_PER_UNIT: usize = 64;
/// After this many layouts that were all too easy, mines are moved together instead.
const EASY_LAYOUTS: u32 = 3000;
/// Easy logic favours boards with little to do, and hard logic the reverse. So a board's lone
/// numbers must be within a third of the mean of this many layouts, for so many tries.
const SAMPLES: u32 = 12;
const TRIES_FOR_A_USUAL_BOARD: u32 = 12;

/// Deals a no-guess board of exactly one [`Grade`], for the handheld's sizes of up to 30x20.
///
/// ```
/// use core::task::Poll;
/// use mines_core::deal::{Grade, GradedDealer};
/// use mines_core::rules::{Cell, Layout, Size};
/// use mines_core::{Fixed, solver::Solver};
///
/// let (start, mut solver) = (Cell::new(3, 3), Solver::<Fixed>::default());
/// let mut dealer = GradedDealer::new(Size::EASY, Grade::Chains, start, 1)?;
/// while dealer.step(&mut solver)? == Poll::Pending {
///     println!("{}% of the work limit", dealer.percent_done());
/// }
/// let layout = Layout::new(Size::EASY.shape(), dealer.mines())?;
/// assert_eq!(Grade::of(&layout, start, &mut solver)?, Some(Grade::Chains));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct GradedDealer(Hunt<u32>);

impl GradedDealer {
    pub(crate) fn dealer(&self) -> &Dealer<u32> {
        &self.0.dealer
    }

    /// Prepares the deal for a first tap on `start`. Fails if the size is more than 30x20.
    pub fn new(size: Size, grade: Grade, start: Cell, seed: u64) -> Result<Self, DealError> {
        if !fits_the_handheld(size) {
            return Err(DealError::TooLarge);
        }
        Hunt::new(size, grade, start, seed).map(Self)
    }

    /// Does a little work, with `solver` as scratch. It is ready with a board of the grade, or at
    /// the work limit with [`DealError::NoneOfGrade`], and then stays so.
    pub fn step(&mut self, solver: &mut Solver<Fixed>) -> Poll<Result<(), DealError>> {
        self.0.step(solver)
    }

    /// The share of the work limit that is used up. Most deals end long before 100.
    pub fn percent_done(&self) -> u32 {
        self.0.dealer.percent_done().min(100)
    }

    /// The cell of the first tap.
    pub fn start(&self) -> Cell {
        self.0.dealer.start()
    }

    /// The mines, row by row, once [`GradedDealer::step`] has succeeded.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.0.dealer.mines()
    }
}

pub(super) fn fits_the_handheld(size: Size) -> bool {
    size.shape().width() <= MAX_WIDTH && size.shape().height() <= MAX_HEIGHT
}

#[cfg(feature = "alloc")]
impl Grade {
    /// Places the mines of a board of exactly this grade for a first tap on `start`, and lists them
    /// row by row. Up to 30x20 it is the board that [`GradedDealer`] deals.
    pub fn mines(
        self,
        size: Size,
        start: Cell,
        seed: u64,
    ) -> Result<alloc::vec::Vec<Cell>, DealError> {
        fn run<R: Row, M: Memory>(mut hunt: Hunt<R>) -> Result<alloc::vec::Vec<Cell>, DealError> {
            let mut solver = Solver::<M>::default();
            while hunt.step(&mut solver)?.is_pending() {}
            Ok(hunt.dealer.mines().collect())
        }
        // The work limit of the solver shapes the deal, so it must be the handheld's.
        match size.shape().width().max(size.shape().height()) {
            _ if fits_the_handheld(size) => run::<u32, Fixed>(Hunt::new(size, self, start, seed)?),
            ..=255 => {
                run::<ethnum::U256, crate::logic::memory::Heap>(Hunt::new(size, self, start, seed)?)
            }
            _ => Err(DealError::TooLarge),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Hunt<R: Row> {
    pub(super) dealer: Dealer<R>,
    wanted: Grade,
    /// The most that the play has needed since its start, and whether mines have moved since.
    needed: Grade,
    repaired: bool,
    /// The layouts that were cleared with less than the wanted grade.
    too_easy: u32,
    /// The lone numbers of all the samples, and the boards that were too far from their mean.
    sampled: u32,
    unusual: u32,
    found: bool,
}

impl<R: Row> Hunt<R> {
    pub(super) fn new(
        size: Size,
        wanted: Grade,
        start: Cell,
        seed: u64,
    ) -> Result<Self, DealError> {
        let mut dealer = Dealer::new(size, Deal::NoGuess, start, seed)?;
        let mut sampled = 0;
        for _ in 0..SAMPLES {
            dealer.scatter();
            sampled += dealer.field.lone_numbers();
        }
        dealer.layouts = 1;
        let needed = Grade::Singles;
        Ok(Self {
            dealer,
            wanted,
            needed,
            repaired: false,
            too_easy: 0,
            sampled,
            unusual: 0,
            found: false,
        })
    }

    pub(super) fn step<M: Memory>(
        &mut self,
        solver: &mut Solver<M>,
    ) -> Poll<Result<(), DealError>> {
        let until = self.dealer.work + WORK_PER_STEP;
        while !self.found {
            if self.dealer.work >= self.dealer.work_limit() {
                return Poll::Ready(Err(DealError::NoneOfGrade(self.dealer.size, self.wanted)));
            }
            if self.dealer.work >= until {
                return Poll::Pending;
            }
            self.dealer.work += 1;
            if self.play() {
                self.judge();
            } else {
                self.get_unstuck(solver);
            }
        }
        Poll::Ready(Ok(()))
    }

    /// Plays on without the exact solver, and says whether that clears the board.
    fn play(&mut self) -> bool {
        let field = &mut self.dealer.field;
        let cleared = field.solve_by_singles();
        if cleared || self.wanted == Grade::Singles {
            return cleared;
        }
        self.needed = self.needed.max(Grade::Pairs);
        if self.wanted == Grade::Pairs { field.solve() } else { field.solve_by_any_pairs() }
    }

    fn judge(&mut self) {
        if self.needed < self.wanted || self.dealer.rejects_outright_win() {
            self.too_easy += 1;
            if self.too_easy > EASY_LAYOUTS && !self.too_easy.is_multiple_of(EASY_LAYOUTS / 4) {
                self.dealer.gather();
            } else {
                self.dealer.scatter();
            }
        } else if self.is_unusual() {
            self.unusual += 1;
            self.dealer.scatter();
        } else if self.repaired {
            self.dealer.restart();
        } else {
            self.found = true;
        }
        self.forget_the_play();
    }

    fn is_unusual(&self) -> bool {
        let difference = (SAMPLES * self.dealer.field.lone_numbers()).abs_diff(self.sampled);
        let can_be_choosy = self.unusual < TRIES_FOR_A_USUAL_BOARD && self.too_easy <= EASY_LAYOUTS;
        can_be_choosy && difference > self.sampled / 3 + SAMPLES
    }

    fn get_unstuck<M: Memory>(&mut self, solver: &mut Solver<M>) {
        // A swap is far cheaper than the solver. The total seldom helps while one can be made.
        let seeks_a_chain = self.wanted == Grade::Chains && self.needed < Grade::Chains;
        let swaps_first = self.repaired && !seeks_a_chain;
        if swaps_first && self.dealer.swap_undecided() {
            return;
        }
        if self.wanted >= Grade::Chains {
            let size = self.dealer.size;
            self.dealer.work += WORK_PER_STEP.min((size.shape().area() / CELLS_PER_UNIT) as u32);
            // A position that is too complex is repaired like one that needs a guess.
            if let Ok(Some(grade)) = self.dealer.field.solve_exactly(size, self.wanted, solver) {
                self.needed = self.needed.max(grade);
                return;
            }
        }
        let repairs = !self.dealer.wants_fresh();
        if repairs && !swaps_first && self.dealer.swap_undecided() {
            self.repaired = true;
            return;
        }
        if !(repairs && self.dealer.move_to_finished_part()) {
            self.dealer.scatter();
        }
        self.forget_the_play();
    }

    fn forget_the_play(&mut self) {
        self.needed = Grade::Singles;
        self.repaired = false;
    }
}
