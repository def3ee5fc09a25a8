//! One step of a proof, as a program reads it.

use core::fmt;

use super::Proof;
use super::plain::write_plain_mine;
use super::proof::{Fact, Mark};
use super::sentence::Sentence;
use super::words::Naming;
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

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

/// One step of a [`Proof`]: a clue, less what earlier steps say of separate groups of its other
/// cells, bounds the mines in a group.
///
/// It displays as a few short sentences of ASCII, for a picture in which the clue is lit ("this
/// 2"), groups have letters, safe cells are ticked and mines are marked.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a, M: Memory> {
    pub(super) proof: &'a Proof<M>,
    pub(super) index: usize,
}

impl<'a, M: Memory> Step<'a, M> {
    /// `None` for the step of a plain mine.
    fn place(self) -> Option<usize> {
        self.index.checked_sub(self.proof.plain_mines)
    }

    fn fact(self) -> Option<&'a Fact> {
        self.place().map(|place| &self.proof.facts[place])
    }

    fn plain_mine(self) -> Option<Cell> {
        self.proof.marked(Mark::Plain).nth(self.index)
    }

    /// Its place in the proof, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    /// The number that it reads, or `None` for the mine total.
    pub fn clue(self) -> Option<Cell> {
        match self.fact() {
            Some(fact) => fact.number.map(|_| fact.centre),
            None => {
                let mut around = self.proof.shape().neighbours(self.plain_mine()?);
                around.find(|&near| self.proof.mark(near) == Mark::Giver)
            }
        }
    }

    /// Whether a cell is one of [`Step::cells`].
    pub fn outlines(self, cell: Cell) -> bool {
        match self.place() {
            Some(fact) => self.proof.is_in(fact, cell),
            None => self.plain_mine() == Some(cell),
        }
    }

    /// Whether a cell belongs to one of the steps that it [uses](Step::uses).
    pub fn shades(self, cell: Cell) -> bool {
        self.fact().is_some_and(|fact| {
            (self.proof.mark(cell) == Mark::Plain && fact.sees(cell))
                || fact.used().any(|used| self.proof.is_in(used, cell))
        })
    }

    /// Whether a cell is one of the [given](Proof::given) mines that this step counts.
    pub fn counts_given(self, cell: Cell) -> bool {
        self.proof.mark(cell) == Mark::Given
            && self.clue().is_none_or(|clue| clue.distance(cell) == 1)
    }

    /// The covered cells that it bounds, row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let of_a_fact = self.place().into_iter().flat_map(move |fact| {
            self.proof.seen_by(fact).filter(move |&cell| self.proof.is_in(fact, cell))
        });
        of_a_fact.chain(self.place().map_or_else(|| self.plain_mine(), |_| None))
    }

    /// The fewest mines that its cells hold.
    pub fn least(self) -> u32 {
        self.fact().map_or(1, |fact| fact.least)
    }

    /// The most mines that its cells hold.
    pub fn most(self) -> u32 {
        self.fact().map_or(1, |fact| fact.most)
    }

    /// The side of `least` and `most` that the proof needs.
    pub fn bound(self) -> Bound {
        self.fact().map_or(Bound::Mines, Fact::bound)
    }

    /// The earlier steps whose groups it subtracts.
    pub fn uses(self) -> impl Iterator<Item = Self> {
        let Self { proof, .. } = self;
        self.fact().into_iter().flat_map(move |fact| {
            let plain = proof.marked(Mark::Plain).take(proof.plain_mines).enumerate();
            let plain = plain.filter(|&(_, mine)| fact.sees(mine)).map(|(index, _)| index);
            let facts = fact.used().map(|used| proof.plain_mines + used);
            plain.chain(facts).map(move |index| Self { proof, index })
        })
    }

    /// Its sentence for a reader with no picture, where `name` says what to call each cell.
    pub fn with_names<N: fmt::Display>(self, name: impl Fn(Cell) -> N) -> impl fmt::Display {
        fmt::from_fn(move |f| self.write(f, Some(&|f, cell| write!(f, "{}", name(cell)))))
    }

    fn write(self, f: &mut fmt::Formatter<'_>, names: Naming<'_>) -> fmt::Result {
        match self.place() {
            Some(fact) => Sentence { proof: self.proof, fact, names }.write(f),
            None => write_plain_mine(f, self.clue().zip(self.plain_mine()), names),
        }
    }
}

impl<M: Memory> fmt::Display for Step<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, None)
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
