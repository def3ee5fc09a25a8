//! A board being dealt, a little at a time.

use core::task::Poll;

use crate::activity::game::Setup;
use crate::activity::profile::Profile;
use crate::logic::deal::{Deal, DealError, Dealer, GradedDealer};
use crate::logic::memory::Fixed;
use crate::logic::rules::Cell;
use crate::logic::solver::Solver;

/// The dealing done between two looks at the stylus: about one frame's worth on the device.
const STEPS_AT_ONCE: u32 = 128;

#[derive(Clone, Debug)]
pub(super) enum Dealing {
    Plain(Dealer<u32>),
    Graded(GradedDealer),
}

impl Dealing {
    pub fn new(setup: &Setup<Fixed>, deal: Deal, start: Cell) -> Result<Self, DealError> {
        match setup.grade {
            Some(grade) => {
                GradedDealer::new(setup.size, grade, start, setup.seed).map(Self::Graded)
            }
            None => Dealer::new(setup.size, deal, start, setup.seed).map(Self::Plain),
        }
    }

    pub fn go_on(&mut self, solver: &mut Solver<Fixed>) -> Poll<Result<(), DealError>> {
        match self {
            Self::Plain(dealer) => (0..STEPS_AT_ONCE)
                .map(|_| dealer.step())
                .find(Poll::is_ready)
                .unwrap_or(Poll::Pending),
            Self::Graded(dealer) => dealer.step(solver),
        }
    }

    fn dealer(&self) -> &Dealer<u32> {
        match self {
            Self::Plain(dealer) => dealer,
            Self::Graded(graded) => graded.dealer(),
        }
    }

    pub fn start(&self) -> Cell {
        self.dealer().start()
    }

    pub fn percent_done(&self) -> u32 {
        self.dealer().percent_done()
    }

    /// Lays the finished board in the current game.
    pub fn lay(&self, profile: &mut Profile) -> Result<(), DealError> {
        profile.lay(&mut self.dealer().mines(), self.start()).map_err(|_| DealError::TooLarge)
    }
}
