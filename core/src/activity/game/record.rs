//! A game as it is saved and replayed: its set-up, its moves, and nothing that follows from them.

use super::log::MoveLog;
use crate::logic::bits::BitSet;
use crate::logic::deal::{self, Deal, Grade};
use crate::logic::memory::{Fixed, LOG_CAPACITY, MAX_CELLS, MAX_HEIGHT, MAX_WIDTH, Memory};
use crate::logic::rules::{Board, BoardError, Cell, Layout, Move, Position, Shape, Size, State};
use crate::logic::solver::{FirstDig, Knowledge};

pub(crate) const LARGEST_NUMBER: u32 = 999_999_999;

/// Where a game's board comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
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

/// The mines, by their cells' indices.
pub(crate) type MineMap = BitSet<{ MAX_CELLS.div_ceil(32) }>;

pub(super) fn mine_map(shape: Shape, mines: &mut dyn Iterator<Item = Cell>) -> MineMap {
    let mut map = MineMap::default();
    mines.for_each(|mine| map.insert(shape.index(mine)));
    map
}

/// The part of a game that moves leave alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Setup {
    pub size: Size,
    pub origin: Origin,
    /// Only with a no-guess deal.
    pub grade: Option<Grade>,
    pub seed: u64,
    /// `None` until the first dig.
    pub mines: Option<MineMap>,
    pub start: Option<Cell>,
    /// The moves at the head of the log that only set the board up.
    pub prelude: u16,
    /// A retry or take-back, which counts for nothing.
    pub practice: bool,
}

impl Setup {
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

    /// Always no-guess, or two people with different settings would get different boards.
    pub fn numbered(size: Size, number: u32) -> Self {
        let start = Some(deal::start_cell(size.shape(), number.into()));
        Self { start, ..Self::new(size, Origin::Numbered(Deal::NoGuess), number.into()) }
    }

    /// `None` if the board does not fit the screen.
    pub fn loaded(layout: &Layout<impl Memory>, start: Option<Cell>) -> Option<Self> {
        let shape = Some(layout.shape()).filter(|&shape| fits_the_screen(shape))?;
        let mines = Some(mine_map(shape, &mut layout.mines()));
        let start = start.filter(|&start| shape.contains(start));
        Some(Self { mines, start, ..Self::new(layout.size(), Origin::Loaded, 0) })
    }

    fn is_mine(&self, cell: Cell) -> bool {
        self.mines.as_ref().is_some_and(|map| map.contains(self.size.shape().index(cell)))
    }

    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.size.shape().cells().filter(|&cell| self.is_mine(cell))
    }

    /// The start cell, unless it is a classic deal's first dig that hit a mine.
    pub fn safe_start(&self) -> Option<Cell> {
        self.start.filter(|&start| !self.is_mine(start))
    }

    pub fn covered_board(&self) -> Result<Board<Fixed>, BoardError> {
        Board::new(Layout::new(self.size.shape(), self.mines())?)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Progress {
    pub elapsed_ms: u32,
    pub clicks: u32,
    /// Whether the player has dug, which starts the clock.
    pub started: bool,
    pub assisted: bool,
    pub flag_mode: bool,
}

/// A game on the handheld, with every move and its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// Changes whenever more has happened than moves being added, so that saving can tell.
    pub(crate) revision: u16,
    pub(crate) setup: Setup,
    pub(crate) progress: Progress,
    pub(crate) log: MoveLog,
}

pub(crate) fn fits_the_screen(shape: Shape) -> bool {
    shape.width() <= MAX_WIDTH && shape.height() <= MAX_HEIGHT
}

impl Record {
    #[inline(always)]
    pub(crate) fn new(revision: u16, setup: Setup) -> Self {
        Self { revision, setup, progress: Progress::default(), log: MoveLog::default() }
    }

    /// The shape and the number of mines.
    pub fn size(&self) -> Size {
        self.setup.size
    }

    /// The mines, row by row; none before the first dig.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.setup.mines()
    }

    /// Each move, with the milliseconds on the clock when it was made.
    pub fn moves(&self) -> impl Iterator<Item = (u32, Move)> + Clone {
        self.log.moves(self.size().shape())
    }

    pub(crate) fn moves_before(&self, step: usize) -> impl Iterator<Item = (u32, Move)> {
        self.moves().take(step)
    }

    /// The first cell that was dug, if it was safe.
    pub fn start(&self) -> Option<Cell> {
        let (_, first_dig) = self.moves().find(|(_, action)| matches!(action, Move::Dig(_)))?;
        Some(first_dig.cell()).filter(|&start| !self.setup.is_mine(start))
    }

    /// Whether the board had been seen before: a retry, or a game with a move taken back.
    pub fn is_practice(&self) -> bool {
        self.setup.practice
    }

    /// How the mines were placed; `None` for a board from an ID or a file.
    pub fn deal(&self) -> Option<Deal> {
        self.setup.origin.deal()
    }

    /// The grade that a no-guess deal was asked for, if any.
    pub fn grade(&self) -> Option<Grade> {
        self.setup.grade
    }

    /// Whether the player had help, such as a hint or the odds.
    pub fn is_assisted(&self) -> bool {
        self.progress.assisted
    }

    /// The clicks at the start of a very long game that are no longer kept. In their place,
    /// [`Record::moves`] opens with moves at time 0 that set up the position after them.
    pub fn clicks_left_out(&self) -> u32 {
        let kept = self.moves().skip(self.setup.prelude.into()).count() as u32;
        let missing = self.progress.clicks.saturating_sub(kept);
        // A full log holds more clicks than this. Fewer are a start cell, or fatal moves that
        // version 1 went on counting after they were taken back.
        if missing as usize >= LOG_CAPACITY / 4 { missing } else { 0 }
    }

    /// The player's clicks, useless ones too.
    pub(crate) fn clicks(&self) -> u32 {
        if self.clicks_left_out() > 0 { self.progress.clicks } else { self.moves().count() as u32 }
    }

    /// What the player of this game knows, with `board` in sight.
    pub(crate) fn knowledge<'a>(&self, board: &'a Board<Fixed>) -> Knowledge<'a> {
        let position = Position { size: self.size(), tiles: board.tiles() };
        let first_dig = if board.state() == State::Ready { self.promise() } else { FirstDig::Made };
        Knowledge { position, first_dig }
    }

    fn promise(&self) -> FirstDig {
        let setup = &self.setup;
        let start = match setup.origin {
            Origin::Dealt(Deal::Classic) if !setup.practice => None,
            Origin::Dealt(_) if setup.mines.is_none() => return FirstDig::SafeAnywhere,
            // Other programs keep the first dig safe, and their files do not say so.
            Origin::Loaded => setup.safe_start().or(self.start()),
            _ => setup.safe_start(),
        };
        start.map_or(FirstDig::Chance, FirstDig::SafeAt)
    }

    /// The board after the first `moves` moves.
    pub(crate) fn board_after(&self, moves: usize) -> Result<Board<Fixed>, BoardError> {
        let mut board = self.setup.covered_board()?;
        self.rewind(&mut board, moves);
        Ok(board)
    }

    /// Brings a board of this game to where it stood after the first `moves` moves.
    pub(crate) fn rewind(&self, board: &mut Board<Fixed>, moves: usize) {
        board.reset();
        for (_, action) in self.moves().take(moves) {
            board.apply(action);
        }
    }
}
