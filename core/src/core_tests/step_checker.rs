//! Checks a proof by the definition of a step. It shares no code with the prover.

use std::collections::BTreeSet;
use std::vec::Vec;

pub type Cells = BTreeSet<(u32, u32)>;

#[derive(Clone, Debug)]
pub struct Claim {
    pub clue: Option<(u32, u32)>,
    pub cells: Cells,
    pub least: i64,
    pub most: i64,
}

pub struct Checker<'a> {
    pub tiles: &'a [u8],
    pub width: u32,
    pub total: u32,
    pub given: Cells,
}

impl Checker<'_> {
    /// Whether every step follows, and the steps say that each of `cells` holds `mines`, 0 or 1.
    pub fn accepts(&self, steps: &[Claim], cells: &Cells, mines: i64) -> bool {
        let says = |step: &Claim| step.least == step.most && step.most == mines * size(&step.cells);
        (0..steps.len()).all(|index| self.follows(&steps[index], &steps[..index]))
            && cells.iter().all(|cell| steps.iter().any(|s| says(s) && s.cells.contains(cell)))
    }

    fn follows(&self, step: &Claim, earlier: &[Claim]) -> bool {
        let sees = |&(x, y): &(u32, u32)| {
            step.clue.is_none_or(|(cx, cy)| cx.abs_diff(x) <= 1 && cy.abs_diff(y) <= 1)
        };
        let covered = (0..).zip(self.tiles).filter(|(_, tile)| !tile.is_ascii_digit());
        let seen: Cells =
            covered.map(|(at, _)| (at % self.width, at / self.width)).filter(sees).collect();
        let mines = match step.clue.map(|(x, y)| self.tiles[(y * self.width + x) as usize]) {
            Some(digit @ b'0'..=b'8') => i64::from(digit - b'0'),
            Some(_) => return false,
            None => i64::from(self.total),
        };
        let need = mines - size(&(&seen & &self.given));
        let unknown = &seen - &self.given;
        let (fewest, most) = range(&(&unknown - &step.cells), earlier);
        !step.cells.is_empty()
            && step.cells.is_subset(&unknown)
            && step.least <= (need - most).max(0)
            && step.most >= (need - fewest).min(size(&step.cells))
    }
}

fn size(cells: &Cells) -> i64 {
    cells.len() as i64
}

/// The best bounds on some cells from any choice of separate groups among them.
fn range(cells: &Cells, steps: &[Claim]) -> (i64, i64) {
    let mut ranges = Vec::from([(0, size(cells))]);
    for (index, step) in steps.iter().enumerate().filter(|(_, s)| s.cells.is_subset(cells)) {
        let (fewest, most) = range(&(cells - &step.cells), &steps[index + 1..]);
        ranges.push((fewest + step.least, most + step.most));
    }
    ranges.into_iter().reduce(|a, b| (a.0.max(b.0), a.1.min(b.1))).unwrap()
}
