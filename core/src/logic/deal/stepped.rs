//! A board of any deal, grade and size, dealt a little at a time.

#[cfg(feature = "alloc")]
use alloc::boxed::Box;
use core::task::Poll;

#[cfg(feature = "alloc")]
use ethnum::U256;

#[cfg(feature = "alloc")]
use super::graded::{Hunt, fits_the_handheld};
use super::row::Row;
use super::{Deal, DealError, Dealer, Grade, GradedDealer};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Size};
use crate::logic::solver::Solver;

/// About one frame's worth on the device.
const STEPS_AT_ONCE: u32 = 128;

/// It deals the board that `Deal::mines` or `Grade::mines` would.
#[derive(Clone, Debug)]
pub(crate) enum SteppedDeal {
    Plain(Dealer<u32>),
    Graded(GradedDealer),
    #[cfg(feature = "alloc")]
    WidePlain(Box<Dealer<U256>>),
    #[cfg(feature = "alloc")]
    WideGraded(Box<Hunt<U256>>),
}

impl SteppedDeal {
    /// No side may be longer than a game on the heap allows, or without one in fixed memory.
    pub fn new(
        size: Size,
        deal: Deal,
        grade: Option<Grade>,
        start: Cell,
        seed: u64,
    ) -> Result<Self, DealError> {
        Ok(match grade {
            #[cfg(feature = "alloc")]
            Some(grade) if !fits_the_handheld(size) => {
                Self::WideGraded(Hunt::new(size, grade, start, seed)?.into())
            }
            #[cfg(feature = "alloc")]
            None if size.shape().width().max(size.shape().height()) > super::row::NARROW_SIDE => {
                Self::WidePlain(Dealer::new(size, deal, start, seed)?.into())
            }
            Some(grade) => Self::Graded(GradedDealer::new(size, grade, start, seed)?),
            None => Self::Plain(Dealer::new(size, deal, start, seed)?),
        })
    }

    pub fn go_on<M: Memory>(&mut self, solver: &mut Solver<M>) -> Poll<Result<(), DealError>> {
        match self {
            Self::Plain(dealer) => take_steps(dealer),
            Self::Graded(dealer) => M::with_fixed_solver(solver, |solver| dealer.step(solver)),
            #[cfg(feature = "alloc")]
            // One step may play the whole board, which is a frame's worth on a large one.
            Self::WidePlain(dealer) => dealer.step(),
            #[cfg(feature = "alloc")]
            Self::WideGraded(hunt) => hunt.step(solver),
        }
    }

    /// The share of the work limit that is used up.
    pub fn percent_done(&self) -> u32 {
        match self {
            Self::Plain(dealer) => dealer.percent_done(),
            Self::Graded(graded) => graded.dealer().percent_done(),
            #[cfg(feature = "alloc")]
            Self::WidePlain(dealer) => dealer.percent_done(),
            #[cfg(feature = "alloc")]
            Self::WideGraded(hunt) => hunt.dealer.percent_done(),
        }
    }

    /// Lends the mines of a finished deal.
    pub fn with_mines<T>(&self, take: impl FnOnce(&mut dyn Iterator<Item = Cell>) -> T) -> T {
        let dealer = match self {
            Self::Plain(dealer) => dealer,
            Self::Graded(graded) => graded.dealer(),
            #[cfg(feature = "alloc")]
            Self::WidePlain(dealer) => return take(&mut dealer.mines()),
            #[cfg(feature = "alloc")]
            Self::WideGraded(hunt) => return take(&mut hunt.dealer.mines()),
        };
        take(&mut dealer.mines())
    }
}

fn take_steps<R: Row>(dealer: &mut Dealer<R>) -> Poll<Result<(), DealError>> {
    (0..STEPS_AT_ONCE).map(|_| dealer.step()).find(Poll::is_ready).unwrap_or(Poll::Pending)
}
