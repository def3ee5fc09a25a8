//! How many layouts fit a position, for comparing it with what it might become.

/// `scaled` times the ways to choose `mines` of `cells`, since the product itself would overflow.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layouts {
    pub scaled: f64,
    pub cells: u32,
    pub mines: u32,
}

impl Layouts {
    const ONE: Self = Self { scaled: 1.0, cells: 0, mines: 0 };

    /// The chance of this position, given the `whole` that it follows from.
    pub fn share_of(self, whole: Self) -> f64 {
        let mut share = self.scaled / whole.scaled;
        let mut scale = |by: u32, over: u32| share *= f64::from(by) / f64::from(over);
        // Walk from one binomial to the other: first in cells, then in mines, up or down.
        for cells in self.cells + 1..whole.cells + 1 {
            scale(cells - self.mines, cells);
        }
        for mines in self.mines..whole.mines {
            scale(mines + 1, whole.cells - mines);
        }
        for mines in whole.mines..self.mines {
            scale(whole.cells - mines, mines + 1);
        }
        share
    }

    pub fn are_at_most(self, limit: u32) -> bool {
        // The half allows for rounding.
        Self::ONE.share_of(self) * (f64::from(limit) + 0.5) > 1.0
    }
}
