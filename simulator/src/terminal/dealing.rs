//! `--deal` and `--grade` together, for `mines generate` and the ASCII game.

use mines_core::deal::{Deal, DealError, Grade, start_cell};
use mines_core::rules::{Cell, Size};

use crate::exit::Usage;

/// On a larger board the start hardly matters, and another try would only delay an error.
pub const SMALL_BOARD_CELLS: usize = 600;

#[derive(Clone, Copy)]
pub struct Dealing {
    pub deal: Deal,
    /// Only with a no-guess deal.
    pub grade: Option<Grade>,
}

impl Dealing {
    /// `usual` is the deal if neither option is given.
    pub fn new(deal: Option<Deal>, grade: Option<Grade>, usual: Deal) -> Result<Self, Usage> {
        match (deal, grade) {
            (None | Some(Deal::NoGuess), Some(_)) => Ok(Self { deal: Deal::NoGuess, grade }),
            (Some(deal), Some(_)) => Err(Usage(format!(
                "a {deal} board may need a guess, so it has no grade; use --deal no-guess, or leave out --grade"
            ))),
            (deal, None) => Ok(deal.unwrap_or(usual).into()),
        }
    }

    pub fn mines(self, size: Size, start: Cell, seed: u64) -> Result<Vec<Cell>, DealError> {
        match self.grade {
            Some(grade) => grade.mines(size, start, seed),
            None => self.deal.mines(size, start, seed),
        }
    }
}

impl From<Deal> for Dealing {
    fn from(deal: Deal) -> Self {
        Self { deal, grade: None }
    }
}

/// What would do, where a size has no board of a grade.
pub fn instead_of(size: Size, missing: Grade) -> String {
    const NAMED: &str = "easy, hard, beginner, intermediate and expert have every grade";
    let can_be_dealt = |grade: &&Grade| {
        let starts = [Cell::default(), start_cell(size.shape(), 0)];
        **grade != missing
            && size.shape().area() <= SMALL_BOARD_CELLS
            && starts.into_iter().any(|start| grade.mines(size, start, 0).is_ok())
    };
    let others: Vec<_> = Grade::ALL.iter().filter(can_be_dealt).map(|grade| grade.name()).collect();
    if others.is_empty() {
        return format!("try another size: {NAMED}");
    }
    format!("this size has boards of {}, and {NAMED}", others.join(", "))
}
