//! Checks a proof or a trial by the definition of a step. It shares no code with the prover.

use std::collections::BTreeSet;

pub type Cells = BTreeSet<(u32, u32)>;

#[derive(Clone, Debug)]
pub struct Claim {
    pub clue: Option<(u32, u32)>,
    pub cells: Cells,
    pub least: i64,
    pub most: i64,
}

/// A link of a trial.
#[derive(Clone, Debug)]
pub struct Forcing {
    pub clue: Option<(u32, u32)>,
    pub cells: Cells,
    pub are_mines: bool,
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

    /// Whether, with a mine on `cell`, each link is forced and `broken` can then not be met.
    pub fn accepts_trial(
        &self,
        cell: (u32, u32),
        links: &[Forcing],
        broken: Option<(u32, u32)>,
    ) -> bool {
        let (mut mines, mut decided) = (Cells::from([cell]), Cells::from([cell]));
        let left = |clue, mines: &Cells, decided: &Cells| {
            let (seen, count) = self.read(clue)?;
            Some((&seen - decided, count - size(&(&seen & mines))))
        };
        for link in links {
            let Some((open, need)) = left(link.clue, &mines, &decided) else { return false };
            let is_forced = need == if link.are_mines { size(&open) } else { 0 };
            if !is_forced || open.is_empty() || open != link.cells {
                return false;
            }
            mines.extend(open.iter().filter(|_| link.are_mines));
            decided.extend(open);
        }
        left(broken, &mines, &decided).is_some_and(|(open, need)| need < 0 || need > size(&open))
    }

    /// A clue's covered cells, and the mines in them. `None` if it is no number.
    fn read(&self, clue: Option<(u32, u32)>) -> Option<(Cells, i64)> {
        let sees = |&(x, y): &(u32, u32)| {
            clue.is_none_or(|(cx, cy)| cx.abs_diff(x) <= 1 && cy.abs_diff(y) <= 1)
        };
        let covered = (0..).zip(self.tiles).filter(|(_, tile)| !tile.is_ascii_digit());
        let seen = covered.map(|(at, _)| (at % self.width, at / self.width)).filter(sees).collect();
        match clue.map(|(x, y)| self.tiles[(y * self.width + x) as usize]) {
            Some(digit @ b'0'..=b'8') => Some((seen, i64::from(digit - b'0'))),
            Some(_) => None,
            None => Some((seen, i64::from(self.total))),
        }
    }

    fn follows(&self, step: &Claim, earlier: &[Claim]) -> bool {
        let Some((seen, mines)) = self.read(step.clue) else { return false };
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
    let Some(index) = steps.iter().position(|step| step.cells.is_subset(cells)) else {
        return (0, size(cells));
    };
    let (step, later) = (&steps[index], &steps[index + 1..]);
    let (fewest, most) = range(&(cells - &step.cells), later);
    let with = (fewest + step.least, most + step.most);
    // A group that is in no other's way can only help.
    if later.iter().all(|other| other.cells.is_disjoint(&step.cells)) {
        return with;
    }
    let without = range(cells, later);
    (with.0.max(without.0), with.1.min(without.1))
}
