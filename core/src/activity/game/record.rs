//! A game as it is saved and replayed: its set-up, its moves, and nothing that follows from them.

use super::log::{LONGEST_GAME_MS, MoveLog};
use super::{Game, Origin, Setup, fits};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::{Fixed, LOG_CAPACITY, Memory};
use crate::logic::rules::{Board, BoardError, Cell, Move, Position, Size, State};
use crate::logic::solver::{FirstDig, Knowledge};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub elapsed_ms: u32,
    pub clicks: u32,
    /// Whether the player has dug, which starts the clock.
    pub started: bool,
    pub assisted: bool,
    pub flag_mode: bool,
}

/// A game, with every move and its time.
#[derive(Clone, Debug, PartialEq)]
pub struct Record<M: Memory = Fixed> {
    /// Changes whenever more has happened than moves being added, so that saving can tell.
    pub(crate) revision: u16,
    pub(crate) setup: Setup<M>,
    pub(crate) progress: Progress,
    pub(crate) log: MoveLog<M>,
}

impl<M: Memory> Record<M> {
    #[inline(always)]
    pub(crate) fn new(revision: u16, setup: Setup<M>) -> Self {
        Self {
            revision,
            log: MoveLog::new(setup.size.shape()),
            setup,
            progress: Progress::default(),
        }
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
        let kept = self.moves().skip(self.setup.prelude as usize).count() as u32;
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
    pub(crate) fn knowledge<'a>(&self, board: &'a Board<M>) -> Knowledge<'a> {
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
    pub(crate) fn board_after(&self, moves: usize) -> Result<Board<M>, BoardError> {
        let mut board = self.setup.covered_board()?;
        self.rewind(&mut board, moves);
        Ok(board)
    }

    /// Brings a board of this game to where it stood after the first `moves` moves.
    pub(crate) fn rewind(&self, board: &mut Board<M>, moves: usize) {
        board.reset();
        for (_, action) in self.moves().take(moves) {
            board.apply(action);
        }
    }
}

/// For the project's own front ends, which store a game by its parts.
#[doc(hidden)]
impl<M: Memory> Record<M> {
    /// `None` unless every move is possible in that set-up, and the memory holds them all.
    pub fn from_parts(
        setup: Setup<M>,
        progress: Progress,
        moves: impl IntoIterator<Item = (u32, Move)>,
    ) -> Option<Self> {
        let shape = Some(setup.size.shape()).filter(|&shape| fits::<M>(shape))?;
        let mut record = Self { progress, ..Self::new(0, setup) };
        for (time_ms, action) in moves {
            if !record.allows(action) || record.log.is_full() {
                return None;
            }
            record.log.push(shape, time_ms, action);
        }
        record.setup.start.is_none_or(|start| shape.contains(start)).then_some(record)
    }

    /// The record of these moves, each at its time. Those that do nothing are left out.
    pub fn of_moves(setup: Setup<M>, moves: impl IntoIterator<Item = (u32, Move)>) -> Option<Self> {
        if !fits::<M>(setup.size.shape()) {
            return None;
        }
        let mut game = Game { board: setup.covered_board().ok()?, record: Self::new(0, setup) };
        for (time, action) in moves {
            if game.board.would_change(action) {
                // Other programs may start the clock before the first dig.
                let elapsed_ms = &mut game.record.progress.elapsed_ms;
                *elapsed_ms = time.clamp(*elapsed_ms, LONGEST_GAME_MS);
                game.play(action);
            }
        }
        Some(game.record)
    }

    pub fn setup(&self) -> &Setup<M> {
        &self.setup
    }

    pub fn progress(&self) -> Progress {
        self.progress
    }

    /// Only flags come before the deal.
    pub(crate) fn allows(&self, action: Move) -> bool {
        self.size().shape().contains(action.cell())
            && (self.setup.is_dealt() || matches!(action, Move::Flag(_)))
    }
}
