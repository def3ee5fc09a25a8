//! A proof as data: its steps, and the flags that it takes as given.

use core::fmt;

use super::Lesson;
use super::chart::{Chart, Mask, bits};
use super::search::{Link, MAX_STEPS, Side};
use super::words::Sentence;
use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Shape};
use crate::logic::solver::SolveError;

/// Steps that each follow by one subtraction, and end by deciding some cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof<M: Memory> {
    shape: Shape,
    technique: Lesson,
    facts: heapless::Vec<Fact, MAX_STEPS>,
    marks: M::List<Mark, MAX_CELLS>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    None,
    Given,
    /// Decided by the last step, which may reach across the board.
    Decided,
}

/// One subtraction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Fact {
    centre: Cell,
    mask: Mask,
    uses: u16,
    pub side: Side,
    /// `None` for the mine total.
    pub number: Option<u8>,
    /// The mines of the number or the board, less the given ones.
    pub need: u32,
    /// How many cells the step is about, how many the steps it uses are, and how many are left.
    pub cells: u32,
    pub shaded: u32,
    pub spare: u32,
    /// What the steps it uses add up to, on the side that matters.
    pub shaded_mines: u32,
    least: u32,
    most: u32,
}

/// What a step says of its cells. It displays as a label, such as `at most 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Bound {
    /// None is a mine.
    Safe,
    /// Each is a mine.
    Mines,
    /// They hold this many mines.
    Exactly(u32),
    /// They hold this many mines or fewer.
    AtMost(u32),
    /// They hold this many mines or more.
    AtLeast(u32),
}

impl<M: Memory> Proof<M> {
    #[inline(always)]
    pub(super) fn empty(shape: Shape, technique: Lesson) -> Self {
        Self { shape, technique, facts: heapless::Vec::new(), marks: Default::default() }
    }

    pub(super) fn fill(&mut self, chart: &Chart<'_, M>, links: &[Link]) -> Result<(), SolveError> {
        self.marks.refill(self.shape.area(), Mark::None)?;
        for (index, link) in links.iter().enumerate() {
            let fact = self.subtract(chart, link, index + 1 == links.len());
            self.facts.push(fact).map_err(|_| SolveError::TooComplex)?;
        }
        Ok(())
    }

    /// Works out a step's bounds in whole numbers, so that they owe nothing to the odds. The last
    /// step takes in all the cells that its groups leave, since it decides those too.
    fn subtract(&mut self, chart: &Chart<'_, M>, link: &Link, is_last: bool) -> Fact {
        let centre = chart.cell(link.centre);
        let number = if link.by_total { None } else { chart.number_on(centre) };
        let mut fact = Fact {
            centre,
            mask: link.mask,
            uses: link.uses,
            side: link.side,
            number,
            need: number.map_or(chart.position.size.mines(), u32::from),
            cells: 0,
            shaded: 0,
            spare: 0,
            shaded_mines: 0,
            least: 0,
            most: 0,
        };
        let used = || bits(link.uses.into()).map(|index| &self.facts[index as usize]);
        let reach = if link.by_total { u32::MAX } else { 1 };
        let last = |centre: u32, side: u32| centre.saturating_add(reach).min(side - 1);
        for y in centre.y.saturating_sub(reach)..=last(centre.y, self.shape.height()) {
            for x in centre.x.saturating_sub(reach)..=last(centre.x, self.shape.width()) {
                let cell = Cell::new(x, y);
                let mark = &mut self.marks[self.shape.index(cell)];
                if chart.number_on(cell).is_some() {
                    continue;
                } else if chart.is_given(cell) {
                    *mark = Mark::Given;
                    fact.need -= 1;
                } else if used().any(|other| other.has(cell)) {
                    fact.shaded += 1;
                } else if is_last {
                    *mark = Mark::Decided;
                    fact.cells += 1;
                } else if fact.has(cell) {
                    fact.cells += 1;
                } else {
                    fact.spare += 1;
                }
            }
        }
        let (mut fewest, mut most) = (0, 0);
        for other in used() {
            fewest += other.least;
            most += other.most;
        }
        fact.shaded_mines = if link.side == Side::AtMost { fewest } else { most };
        fact.least = fact.need.saturating_sub(most + fact.spare);
        fact.most = fact.need.saturating_sub(fewest).min(fact.cells);
        fact
    }

    /// The technique of its hardest deduction.
    pub fn technique(&self) -> Lesson {
        self.technique
    }

    /// The steps in order: one at least, and 16 at most.
    pub fn steps(&self) -> impl ExactSizeIterator<Item = Step<'_, M>> + DoubleEndedIterator {
        (0..self.facts.len()).map(|index| Step { proof: self, index })
    }

    /// The last step, whose cells are all safe or all mines.
    pub fn conclusion(&self) -> Step<'_, M> {
        Step { proof: self, index: self.facts.len() - 1 }
    }

    /// The flags and shown mines that it counts as mines. Each is provably one.
    pub fn given(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.mark(cell) == Mark::Given)
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    fn mark(&self, cell: Cell) -> Mark {
        if self.shape.contains(cell) { self.marks[self.shape.index(cell)] } else { Mark::None }
    }
}

impl Fact {
    fn has(&self, cell: Cell) -> bool {
        self.centre.distance(cell) <= 1
            && self.mask >> (5 * (cell.y + 1 - self.centre.y) + cell.x + 1 - self.centre.x) & 1 == 1
    }

    pub fn bound(&self) -> Bound {
        if self.most == 0 {
            Bound::Safe
        } else if self.least == self.cells {
            Bound::Mines
        } else if self.least == self.most && self.shaded == 0 {
            Bound::Exactly(self.least)
        } else if self.side == Side::AtMost {
            Bound::AtMost(self.most)
        } else {
            Bound::AtLeast(self.least)
        }
    }
}

/// One step of a [`Proof`]: a clue, less what earlier steps say of separate groups of its other
/// cells, bounds the mines in a group.
///
/// It displays as a sentence of at most 96 ASCII characters, for a picture in which the clue is lit
/// ("this 2"), its cells are *outlined*, and those of the steps it uses are *shaded*.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a, M: Memory> {
    proof: &'a Proof<M>,
    index: usize,
}

impl<'a, M: Memory> Step<'a, M> {
    pub(super) fn fact(self) -> &'a Fact {
        &self.proof.facts[self.index]
    }

    /// Its place in the proof, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The number that it reads, or `None` for the mine total.
    pub fn clue(self) -> Option<Cell> {
        self.fact().number.map(|_| self.fact().centre)
    }

    /// Whether a cell is one of [`Step::cells`].
    pub fn outlines(self, cell: Cell) -> bool {
        if self.index + 1 == self.proof.facts.len() {
            self.proof.mark(cell) == Mark::Decided
        } else {
            self.fact().has(cell)
        }
    }

    /// Whether a cell belongs to one of the steps that it [uses](Step::uses).
    pub fn shades(self, cell: Cell) -> bool {
        self.uses().any(|step| step.fact().has(cell))
    }

    /// Whether a cell is one of the [given](Proof::given) mines that this step counts.
    pub fn counts_given(self, cell: Cell) -> bool {
        self.proof.mark(cell) == Mark::Given
            && self.clue().is_none_or(|clue| clue.distance(cell) == 1)
    }

    /// The covered cells that it bounds, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        self.proof.shape.cells().filter(move |&cell| self.outlines(cell))
    }

    /// The fewest mines that its cells hold.
    pub fn least(self) -> u32 {
        self.fact().least
    }

    /// The most mines that its cells hold.
    pub fn most(self) -> u32 {
        self.fact().most
    }

    /// The side of `least` and `most` that the proof needs.
    pub fn bound(self) -> Bound {
        self.fact().bound()
    }

    /// The earlier steps whose groups it subtracts.
    pub fn uses(self) -> impl Iterator<Item = Self> {
        bits(self.fact().uses.into()).map(move |index| Self { index: index as usize, ..self })
    }

    /// Its sentence for a reader with no picture, where `name` says what to call each cell.
    pub fn with_names<N: fmt::Display>(self, name: impl Fn(Cell) -> N) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            let list = |f: &mut fmt::Formatter<'_>, count, has: &dyn Fn(Cell) -> bool| {
                for (place, cell) in (1..).zip(self.proof.shape.cells().filter(|&cell| has(cell))) {
                    let joint = match place {
                        1 => "",
                        _ if place == count => " and ",
                        _ => ", ",
                    };
                    write!(f, "{joint}{}", name(cell))?;
                }
                Ok(())
            };
            let fact = self.fact();
            let number = fact.number.unwrap_or(0);
            let shaded = fmt::from_fn(|f| list(f, fact.shaded, &|cell| self.shades(cell)));
            Sentence {
                fact,
                clue: &fmt::from_fn(|f| write!(f, "The {number} at {}", name(fact.centre))),
                outlined: &fmt::from_fn(|f| list(f, fact.cells, &|cell| self.outlines(cell))),
                shaded: &shaded,
                shaded_capital: &shaded,
            }
            .write(f)
        })
    }
}

impl<M: Memory> fmt::Display for Step<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fact = self.fact();
        Sentence {
            fact,
            clue: &format_args!("This {}", u32::from(fact.number.unwrap_or(0))),
            outlined: &if fact.cells == 1 { "the outlined cell" } else { "the outlined cells" },
            shaded: &if fact.shaded == 1 { "the shaded cell" } else { "the shaded cells" },
            shaded_capital: &if fact.shaded == 1 { "The shaded cell" } else { "The shaded cells" },
        }
        .write(f)
    }
}

impl fmt::Display for Bound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (words, mines) = match *self {
            Self::Safe => return f.write_str("safe"),
            Self::Mines => return f.write_str("mine"),
            Self::Exactly(mines) => ("exactly", mines),
            Self::AtMost(mines) => ("at most", mines),
            Self::AtLeast(mines) => ("at least", mines),
        };
        write!(f, "{words} {mines}")
    }
}
