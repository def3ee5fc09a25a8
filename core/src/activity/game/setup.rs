//! The part of a game that moves leave alone: its size, where its board comes from, its mines.

use crate::logic::deal::{self, Deal, Grade};
use crate::logic::memory::{Fixed, List, MAX_CELLS, Memory};
use crate::logic::rules::{Board, BoardError, Cell, Layout, Shape, Size};

pub const LARGEST_NUMBER: u32 = 999_999_999;
/// The words that hold a bit for each cell of the handheld's largest board.
pub(crate) const MINE_WORDS: usize = MAX_CELLS.div_ceil(32);

/// Whether a game of this shape can be played in that memory.
pub(crate) fn fits<M: Memory>(shape: Shape) -> bool {
    let (width, height) = M::LARGEST_GAME;
    shape.width() <= width && shape.height() <= height
}

/// Where a game's board comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Dealt(Deal),
    /// Dealt from a game number, which is the seed and fixes the start cell.
    Numbered(Deal),
    /// From an ID or a file. Its start cell, if any, is open from the outset.
    Loaded,
}

impl Origin {
    pub fn deal(self) -> Option<Deal> {
        match self {
            Self::Dealt(deal) | Self::Numbered(deal) => Some(deal),
            Self::Loaded => None,
        }
    }
}

/// The mines, as a bit for each cell.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MineMap<M: Memory>(M::List<u32, MINE_WORDS>);

impl<M: Memory> MineMap<M> {
    /// `None` if the memory is too small.
    pub fn new(shape: Shape, mines: &mut dyn Iterator<Item = Cell>) -> Option<Self> {
        let mut map = Self(Default::default());
        map.0.refill(shape.area().div_ceil(32), 0).ok()?;
        for index in mines.map(|mine| shape.index(mine)) {
            map.0[index / 32] |= 1 << (index % 32);
        }
        Some(map)
    }

    /// From the words that [`MineMap::words`] gave for a board of this shape.
    pub fn from_words(shape: Shape, words: &[u32]) -> Option<Self> {
        let mut map = Self(Default::default());
        map.0.try_extend(words.get(..shape.area().div_ceil(32))?).ok()?;
        Some(map)
    }

    pub fn words(&self) -> &[u32] {
        &self.0
    }

    fn contains(&self, index: usize) -> bool {
        self.0.get(index / 32).is_some_and(|word| word >> (index % 32) & 1 == 1)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Setup<M: Memory = Fixed> {
    pub size: Size,
    pub origin: Origin,
    /// Only with a no-guess deal.
    pub grade: Option<Grade>,
    pub seed: u64,
    /// `None` until the first dig.
    pub(crate) mines: Option<MineMap<M>>,
    pub start: Option<Cell>,
    /// The moves at the head of the log that only set the board up.
    pub prelude: u32,
    /// A retry or take-back, which counts for nothing.
    pub practice: bool,
}

impl<M: Memory> Setup<M> {
    pub fn new(size: Size, origin: Origin, seed: u64) -> Self {
        Self {
            size,
            origin,
            grade: None,
            seed,
            mines: None,
            start: None,
            prelude: 0,
            practice: false,
        }
    }

    /// A board that is dealt at the first dig.
    pub fn dealt(size: Size, deal: Deal, grade: Option<Grade>, seed: u64) -> Self {
        Self { grade, ..Self::new(size, Origin::Dealt(deal), seed) }
    }

    /// Always no-guess, or two people with different settings would get different boards.
    pub fn numbered(size: Size, number: u32) -> Self {
        let start = Some(deal::start_cell(size.shape(), number.into()));
        Self { start, ..Self::new(size, Origin::Numbered(Deal::NoGuess), number.into()) }
    }

    /// `None` if the board is larger than a game in this memory may be.
    pub fn loaded(layout: &Layout<impl Memory>, start: Option<Cell>) -> Option<Self> {
        let shape = Some(layout.shape()).filter(|&shape| fits::<M>(shape))?;
        let mines = Some(MineMap::new(shape, &mut layout.mines())?);
        let start = start.filter(|&start| shape.contains(start));
        Some(Self { mines, start, ..Self::new(layout.size(), Origin::Loaded, 0) })
    }

    /// The same board from its start, as practice.
    pub fn again(&self) -> Self {
        Self { start: self.safe_start(), prelude: 0, practice: true, ..self.clone() }
    }

    /// The number of a numbered game.
    pub fn number(&self) -> Option<u32> {
        matches!(self.origin, Origin::Numbered(_)).then_some(self.seed as u32)
    }

    pub fn is_dealt(&self) -> bool {
        self.mines.is_some()
    }

    #[doc(hidden)]
    pub fn is_mine(&self, cell: Cell) -> bool {
        self.mines.as_ref().is_some_and(|map| map.contains(self.size.shape().index(cell)))
    }

    pub(crate) fn mines(&self) -> impl Iterator<Item = Cell> {
        self.size.shape().cells().filter(|&cell| self.is_mine(cell))
    }

    /// The start cell, unless it is a classic deal's first dig that hit a mine.
    pub fn safe_start(&self) -> Option<Cell> {
        self.start.filter(|&start| !self.is_mine(start))
    }

    pub(crate) fn covered_board(&self) -> Result<Board<M>, BoardError> {
        Board::new(Layout::new(self.size.shape(), self.mines())?)
    }
}
