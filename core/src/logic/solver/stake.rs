//! What a move risks, and what else the position offered.

use super::clues::Content;
use super::futile::CERTAIN;
use super::layouts::Layouts;
use super::{ROUNDING, Sealed, SolveError, Solver};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Position};

/// A move that is not provably safe.
pub(crate) struct Stake {
    /// The riskiest cell that it digs.
    pub cell: Cell,
    /// The chance that any cell it digs is a mine.
    pub risk: f64,
    /// The nearest of the safest cells, with its chance; unknown past the work limit.
    pub safest: Option<(Cell, f64)>,
    /// How that cell stands in its sealed region, if the move risks no more than it does.
    pub sealed: Option<Sealed>,
}

impl<M: Memory> Solver<M> {
    /// What digging the covered `cells` at once risks; `None` if they are provably safe.
    pub(crate) fn stake(
        &mut self,
        position: Position<'_>,
        cells: &[Cell],
    ) -> Result<Option<Stake>, SolveError> {
        self.load(position)?;
        self.clues.apply_single_clues()?;
        if cells.iter().all(|&cell| self.kind(cell) == Content::Safe) {
            return Ok(None);
        }
        let plain_mine = cells.iter().find(|&&cell| self.kind(cell) == Content::Mine);
        let layouts = match (self.count_layouts(), plain_mine) {
            (Err(SolveError::TooComplex), Some(&cell)) => {
                return Ok(Some(Stake { cell, risk: 1.0, safest: None, sealed: None }));
            }
            (layouts, _) => layouts?,
        };
        let (mut cell, mut risk) = (cells[0], 0);
        for &other in cells {
            let own = self.chance(self.clues.spot_of(other)).map_or(0, f64::to_bits);
            if own > risk {
                cell = other;
                risk = own;
            }
        }
        if risk == 0 {
            return Ok(None);
        }
        let safest @ (_, least_risk) = self.nearest_safest(cell, risk);
        let mut stake =
            Stake { cell, risk: f64::from_bits(risk), safest: Some(safest), sealed: None };
        if risk < CERTAIN {
            stake.sealed = self.sealed(self.clues.spot_of(cell), least_risk == 0.0);
            if cells.len() > 1 {
                let together = self.risk_together(cells, layouts.ok_or(SolveError::TooComplex)?)?;
                if together.to_bits() > risk + ROUNDING || together.to_bits() == CERTAIN {
                    stake.risk = together;
                    stake.sealed = None;
                }
            }
        }
        Ok(Some(stake))
    }

    /// Once `stake` has found a move safe: sets the flag of each cell, row by row, that it proved
    /// safe on the way.
    pub(crate) fn note_safe_cells(&mut self, safe: &mut [bool]) {
        // Single clues may have been enough, and then there are no odds.
        if self.table.linked {
            self.settle_certain_cells();
        }
        for (spot, content) in self.clues.spots.iter().enumerate() {
            if content.kind == Content::Safe {
                safe[self.clues.size.shape().index(self.clues.cell_of(spot))] = true;
            }
        }
    }

    fn kind(&self, cell: Cell) -> Content {
        self.clues.spots[self.clues.spot_of(cell)].kind
    }

    /// It is `cell` itself unless another is safer than its `risk` by more than rounding.
    fn nearest_safest(&self, cell: Cell, risk: u64) -> (Cell, f64) {
        let (mut safest, mut least) = (cell, risk);
        for spot in 0..self.clues.spots.len() {
            let Some(own) = self.chance(spot).map(f64::to_bits) else { continue };
            let other = self.clues.cell_of(spot);
            if own + ROUNDING < least
                || own <= least && other.distance(cell) < safest.distance(cell)
            {
                safest = other;
                least = own;
            }
        }
        (safest, f64::from_bits(least))
    }

    /// The chance of a mine in any of `cells`, from the share of layouts that leaves all clear.
    fn risk_together(&mut self, cells: &[Cell], layouts: Layouts) -> Result<f64, SolveError> {
        for &cell in cells {
            if self.kind(cell) == Content::Unknown {
                self.clues.settle(self.clues.spot_of(cell), Content::Safe);
            }
        }
        match self.clues.apply_single_clues().and_then(|()| self.count_layouts()) {
            Ok(Some(clear)) => Ok(1.0 - clear.share_of(layouts).clamp(f64::EPSILON, 1.0)),
            Err(SolveError::Impossible(_)) => Ok(1.0),
            _ => Err(SolveError::TooComplex),
        }
    }
}
