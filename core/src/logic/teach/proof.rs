//! A proof as data: its subtractions, and what each cell is to them.

use super::chart::{Chart, Mask, bits};
use super::search::{Link, MAX_STEPS, Side};
use super::{Bound, Lesson, Step};
use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Shape, tile};
use crate::logic::solver::SolveError;

/// Steps that each follow by one subtraction, and end by deciding some cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof<M: Memory> {
    shape: Shape,
    technique: Lesson,
    /// The steps that come before the facts, one for each cell that is marked `Plain`.
    pub(super) plain_mines: usize,
    pub(super) facts: heapless::Vec<Fact, MAX_STEPS>,
    /// A bit for each fact that is told again after the last.
    pub(super) retold: u16,
    marks: M::List<Mark, MAX_CELLS>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mark {
    None,
    /// A flag or a shown mine that is counted.
    Given,
    /// A mine that one number gives away, and that is counted.
    Plain,
    /// A number that gives its mines away.
    Giver,
    /// Another mine of such a number.
    BesideAGiver,
    /// Decided by the last step, which may reach across the board.
    Decided,
    /// The last step holds only if each bound is met exactly. That decides the cells that the
    /// earlier steps had to spare.
    AlsoSafe,
    AlsoMine,
}

/// One subtraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fact {
    pub centre: Cell,
    mask: Mask,
    pub uses: u16,
    pub side: Side,
    /// `None` for the mine total.
    pub number: Option<u8>,
    /// The mines of the number or the board.
    pub mines: u32,
    /// Those less the given and the plain ones.
    pub need: u32,
    /// How many cells the step is about, and how many are in neither it nor a step that it uses.
    pub cells: u32,
    pub spare: u32,
    pub least: u32,
    pub most: u32,
}

impl<M: Memory> Proof<M> {
    #[inline(always)]
    pub(super) fn empty(shape: Shape, technique: Lesson) -> Self {
        let (facts, marks) = Default::default();
        Self { shape, technique, plain_mines: 0, facts, retold: 0, marks }
    }

    pub(super) fn fill(&mut self, chart: &Chart<'_, M>, links: &[Link]) -> Result<(), SolveError> {
        self.marks.refill(self.shape.area(), Mark::None)?;
        for (index, link) in links.iter().enumerate() {
            // A step that only says "at least" loses nothing by taking a mine for an unknown cell.
            let is_used =
                |later: &Link| later.side == Side::AtLeast && later.uses >> index & 1 == 1;
            if link.side == Side::AtMost || links.iter().any(is_used) {
                self.mark_plain_mines(chart, link);
            }
        }
        for (index, link) in links.iter().enumerate() {
            let fact = self.subtract(chart, link, index + 1 == links.len());
            self.facts.push(fact).map_err(|_| SolveError::TooComplex)?;
        }
        for index in 0..links.len() - 1 {
            if self.facts[index].is_plain() {
                self.mark_giver(chart, self.facts[index].centre);
            }
        }
        (0..links.len()).for_each(|fact| self.count_mines_beside_givers(fact));
        self.retold = self.find_facts_to_retell();
        Ok(())
    }

    /// A fact can do without these, but a reader has seen them marked, and counts them.
    fn count_mines_beside_givers(&mut self, fact: usize) {
        let is_counted = |&cell: &Cell| {
            self.mark(cell) == Mark::BesideAGiver && self.is_outside_the_groups(fact, cell)
        };
        if self.facts[fact].spare > 0 && !self.facts[fact].is_plain() {
            let count = self.seen_by(fact).filter(is_counted).count() as u32;
            self.facts[fact].need -= count;
            self.facts[fact].spare -= count;
        }
    }

    fn mark_plain_mines(&mut self, chart: &Chart<'_, M>, link: &Link) {
        for cell in reach(self.shape, chart.cell(link.centre), link.by_total) {
            let index = self.shape.index(cell);
            if chart.position.tiles[index] == tile::UNREVEALED
                && self.marks[index] != Mark::Plain
                && chart.is_given(cell)
                && let Some(giver) = chart.position.number_that_gives_away(cell)
            {
                self.marks[index] = Mark::Plain;
                self.plain_mines += 1;
                self.mark_giver(chart, giver);
            }
        }
    }

    fn mark_giver(&mut self, chart: &Chart<'_, M>, giver: Cell) {
        self.marks[self.shape.index(giver)] = Mark::Giver;
        for mine in chart.position.unopened_around(giver) {
            let mark = &mut self.marks[self.shape.index(mine)];
            if matches!(mark, Mark::None | Mark::AlsoMine) {
                *mark = Mark::BesideAGiver;
            }
        }
    }

    /// Works out a step's bounds in whole numbers, so that they owe nothing to the odds. The last
    /// step takes in all the cells that its groups leave, since it decides those too.
    fn subtract(&mut self, chart: &Chart<'_, M>, link: &Link, is_last: bool) -> Fact {
        let centre = chart.cell(link.centre);
        let number = if link.by_total { None } else { chart.number_on(centre) };
        let mines = number.map_or(chart.position.size.mines(), u32::from);
        let Link { mask, uses, side, .. } = *link;
        let mut fact = Fact {
            centre,
            mask,
            uses,
            side,
            number,
            mines,
            need: mines,
            cells: 0,
            spare: 0,
            least: 0,
            most: 0,
        };
        let used = || bits(uses.into()).map(|index| &self.facts[index as usize]);
        for cell in reach(self.shape, centre, link.by_total) {
            let index = self.shape.index(cell);
            let (mark, shown) = (&mut self.marks[index], chart.position.tiles[index]);
            if tile::number(shown).is_some() {
                continue;
            } else if *mark == Mark::Plain {
                fact.need -= 1;
            } else if shown != tile::UNREVEALED && chart.is_given(cell) {
                *mark = Mark::Given;
                fact.need -= 1;
            } else if used().any(|other| other.has(cell)) {
                continue;
            } else if is_last {
                *mark = Mark::Decided;
                fact.cells += 1;
            } else if fact.has(cell) {
                fact.cells += 1;
            } else {
                fact.spare += 1;
                if *mark == Mark::None {
                    *mark = if side == Side::AtMost { Mark::AlsoSafe } else { Mark::AlsoMine };
                }
            }
        }
        let (mut fewest, mut most) = (0, 0);
        for other in used() {
            fewest += other.least;
            most += other.most;
        }
        fact.least = fact.need.saturating_sub(most + fact.spare);
        fact.most = fact.need.saturating_sub(fewest).min(fact.cells);
        fact
    }

    /// The technique of its hardest deduction.
    pub fn technique(&self) -> Lesson {
        self.technique
    }

    /// The steps in order: one at least, and 16 at most besides those for mines that one number
    /// gives away.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_, M>> + DoubleEndedIterator {
        (0..self.plain_mines + self.facts.len()).map(|index| Step { proof: self, index })
    }

    /// The last step, whose cells are all safe or all mines.
    pub fn conclusion(&self) -> Step<'_, M> {
        Step { proof: self, index: self.plain_mines + self.facts.len() - 1 }
    }

    /// The flags and shown mines that it counts as mines. Each is provably one.
    pub fn given(&self) -> impl Iterator<Item = Cell> {
        self.marked(Mark::Given)
    }

    /// The board's mines, if a step counts them.
    pub(crate) fn total(&self) -> Option<u32> {
        self.facts.iter().find(|fact| fact.number.is_none()).map(|fact| fact.mines)
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(super) fn mark(&self, cell: Cell) -> Mark {
        if self.shape.contains(cell) { self.marks[self.shape.index(cell)] } else { Mark::None }
    }

    /// The cells that have any mark, row by row.
    pub(super) fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> {
        let marked = self.marks.iter().enumerate().filter(|(_, mark)| **mark != Mark::None);
        marked.map(|(index, &mark)| (self.shape.cell(index), mark))
    }

    pub(super) fn marked(&self, wanted: Mark) -> impl Iterator<Item = Cell> {
        self.marks().filter(move |(_, mark)| *mark == wanted).map(|(cell, _)| cell)
    }

    /// Whether a cell is one of those that a fact is about.
    pub(super) fn is_in(&self, fact: usize, cell: Cell) -> bool {
        if fact + 1 == self.facts.len() {
            self.mark(cell) == Mark::Decided
        } else {
            self.facts[fact].has(cell)
        }
    }

    /// Whether a cell is one of a fact's spare ones.
    pub(super) fn is_spare_to(&self, fact: usize, cell: Cell) -> bool {
        let own = &self.facts[fact];
        let is_unknown = match self.mark(cell) {
            Mark::Decided | Mark::AlsoSafe | Mark::AlsoMine => true,
            Mark::BesideAGiver => own.is_plain(),
            Mark::None | Mark::Given | Mark::Plain | Mark::Giver => false,
        };
        own.spare > 0 && is_unknown && self.is_outside_the_groups(fact, cell)
    }

    /// Whether a fact's clue sees a cell that is in neither its own group nor one that it uses.
    fn is_outside_the_groups(&self, fact: usize, cell: Cell) -> bool {
        let own = &self.facts[fact];
        own.sees(cell) && !own.has(cell) && !own.used().any(|used| self.facts[used].has(cell))
    }

    /// The cells that a fact's clue sees, and the clue's own.
    pub(super) fn seen_by(&self, fact: usize) -> impl Iterator<Item = Cell> + use<M> {
        reach(self.shape, self.facts[fact].centre, self.facts[fact].number.is_none())
    }
}

/// The cells around a number, or for the total all of them, row by row.
fn reach(shape: Shape, centre: Cell, is_the_total: bool) -> Reach {
    let reach = if is_the_total { u32::MAX } else { 1 };
    let end = |centre: u32, side: u32| centre.saturating_add(reach).min(side - 1) + 1;
    let next = Cell::new(centre.x.saturating_sub(reach), centre.y.saturating_sub(reach));
    Reach {
        next,
        left: next.x,
        end: Cell::new(end(centre.x, shape.width()), end(centre.y, shape.height())),
    }
}

struct Reach {
    next: Cell,
    left: u32,
    end: Cell,
}

impl Iterator for Reach {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        let Cell { x, y } = self.next;
        self.next =
            if x + 1 < self.end.x { Cell::new(x + 1, y) } else { Cell::new(self.left, y + 1) };
        (y < self.end.y).then_some(Cell::new(x, y))
    }
}

impl Fact {
    fn has(&self, cell: Cell) -> bool {
        self.centre.distance(cell) <= 1
            && self.mask >> (5 * (cell.y + 1 - self.centre.y) + cell.x + 1 - self.centre.x) & 1 == 1
    }

    pub fn sees(&self, cell: Cell) -> bool {
        self.number.is_none() || self.centre.distance(cell) == 1
    }

    /// The places of the facts that it subtracts.
    pub fn used(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        bits(self.uses.into()).map(|index| index as usize)
    }

    pub fn bound(&self) -> Bound {
        if self.most == 0 {
            Bound::Safe
        } else if self.least == self.cells {
            Bound::Mines
        } else if self.least == self.most {
            Bound::Exactly(self.least)
        } else if self.side == Side::AtMost {
            Bound::AtMost(self.most)
        } else {
            Bound::AtLeast(self.least)
        }
    }

    pub fn decides(&self) -> bool {
        matches!(self.bound(), Bound::Safe | Bound::Mines)
    }

    /// Whether its number has just that many unopened neighbours.
    pub fn is_plain(&self) -> bool {
        self.number.is_some() && self.uses == 0 && self.bound() == Bound::Mines
    }
}
