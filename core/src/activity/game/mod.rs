//! One game: a board with a clock and a record. Play, resume and replay all go
//! through `Board::apply`.

mod log;
mod record;
mod setup;

pub use record::{Progress, Record};
pub use setup::{LARGEST_NUMBER, Origin, Setup};
pub(crate) use setup::{MINE_WORDS, MineMap, fits};

use crate::logic::deal::Deal;
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, BoardError, Cell, Measures, Move, State, tile};

/// `board` is always what the record's moves make of its layout.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Game<M: Memory> {
    pub record: Record<M>,
    pub board: Board<M>,
}

/// How well a finished game was played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub time_ms: u32,
    pub measures: Measures,
    /// Thousandths of 3BV a second; undefined at time 0.
    pub speed: Option<u32>,
    /// Solved 3BV for every hundred clicks.
    pub efficiency: u32,
}

impl<M: Memory> Game<M> {
    /// Starts a game with no moves in `slot`.
    #[inline(never)] // Built in place: a copy would take a quarter of the device's stack.
    pub fn begin(
        slot: &mut Option<Self>,
        revision: u16,
        setup: Setup<M>,
    ) -> Result<&mut Self, BoardError> {
        let board = setup.covered_board()?;
        Ok(slot.insert(Self { record: Record::new(revision, setup), board }))
    }

    /// Opens a loaded board's start cell, which does not start the clock.
    pub fn open_start(&mut self) {
        if let (Origin::Loaded, Some(start)) = (self.setup().origin, self.setup().start) {
            self.play(Move::Dig(start));
            self.record.setup.prelude = 1;
            self.record.progress.started = false;
        }
    }

    /// Makes the first `moves` of a log the prelude, in the place of any other.
    pub fn set_up(&mut self, log: &log::MoveLog<M>, moves: usize) {
        self.board.reset();
        self.record.log.truncate(0);
        for (_, action) in log.moves(self.board.shape()).take(moves) {
            self.play(action);
        }
        self.record.setup.prelude = self.record.log.words().len() as u32;
        self.record.progress = Progress::default();
    }

    pub fn setup(&self) -> &Setup<M> {
        &self.record.setup
    }

    #[inline(never)] // One copy.
    pub fn state(&self) -> State {
        self.board.state()
    }

    pub fn is_dealt(&self) -> bool {
        self.setup().is_dealt()
    }

    /// Whether the clock has started and the game is not over.
    pub fn is_under_way(&self) -> bool {
        self.record.progress.started && !self.state().is_over()
    }

    /// Whether leaving this game for another counts as a loss.
    pub fn is_at_stake(&self) -> bool {
        self.is_under_way() && !self.setup().practice
    }

    pub fn can_set_records(&self) -> bool {
        let setup = self.setup();
        let Progress { assisted, elapsed_ms, .. } = self.record.progress;
        // A numbered or loaded board can be looked up, or played twice.
        let unseen = matches!(setup.origin, Origin::Dealt(_)) && !setup.practice;
        unseen && !assisted && elapsed_ms > 0
    }

    /// Where the player last was, or else where to begin.
    pub fn last_cell(&self) -> Cell {
        let last_move = self.record.moves().last().map(|(_, action)| action.cell());
        last_move.or(self.setup().start).unwrap_or(self.board.shape().centre())
    }

    /// Lays the mines under whatever flags are already there.
    pub fn lay(
        &mut self,
        mines: &mut dyn Iterator<Item = Cell>,
        start: Cell,
    ) -> Result<(), BoardError> {
        self.record.setup.mines =
            Some(MineMap::new(self.board.shape(), mines).ok_or(BoardError::TooLarge)?);
        self.record.setup.start = Some(start);
        self.revise();
        self.board = self.record.board_after(usize::MAX)?;
        Ok(())
    }

    /// Has a game that is not dealt yet use another deal, of any grade.
    pub fn change_deal(&mut self, deal: Deal) {
        if let Origin::Dealt(own) | Origin::Numbered(own) = &mut self.record.setup.origin {
            *own = deal;
            self.record.setup.grade = None;
            self.revise();
        }
    }

    pub fn pass_time(&mut self, ms: u32) {
        if self.is_under_way() {
            let elapsed = &mut self.record.progress.elapsed_ms;
            *elapsed = elapsed.saturating_add(ms).min(log::LONGEST_GAME_MS);
        }
    }

    /// Makes a move and says whether it changed the board. One that does not is still a click.
    pub fn play(&mut self, action: Move) -> bool {
        let is_flag = matches!(action, Move::Flag(_));
        let shape = self.board.shape();
        // A deal of nothing but mines looks won until its first dig.
        let has_begun = self.record.progress.started || self.setup().origin == Origin::Loaded;
        if (has_begun && self.state().is_over()) || !self.record.allows(action) {
            return false;
        }
        if self.record.log.is_full() {
            self.condense();
        }
        let changed = self.board.apply(action);
        let Record { progress, log, .. } = &mut self.record;
        log.push(shape, progress.elapsed_ms, action);
        progress.clicks = progress.clicks.saturating_add(1);
        progress.started |= changed && !is_flag;
        changed
    }

    /// Replaces a full log with a prelude that sets up the position as it stands.
    fn condense(&mut self) {
        let shape = self.board.shape();
        let mut replayed = self.board.clone();
        replayed.reset();
        self.record.log.truncate(0);
        let mut record = |action| {
            if replayed.apply(action) {
                self.record.log.push(shape, 0, action);
            }
        };
        let shows = |cell, wanted| self.board.tile(cell) == Some(wanted);
        // A covered cell beside a zero had a flag when the cascade passed, and needs it again.
        let was_skipped = |&cell: &Cell| {
            shows(cell, tile::UNREVEALED)
                && shape.neighbours(cell).any(|n| shows(n, tile::REVEALED[0]))
        };
        let is_open = |&cell: &Cell| self.board.tile(cell).and_then(tile::number).is_some();
        let cells = shape.cells();
        cells
            .clone()
            .filter(|cell| shows(*cell, tile::FLAG) || was_skipped(cell))
            .map(Move::Flag)
            .for_each(&mut record);
        cells.clone().filter(is_open).map(Move::Dig).for_each(&mut record);
        cells.filter(was_skipped).map(Move::Flag).for_each(&mut record);
        self.record.setup.prelude = self.record.log.words().len() as u32;
        self.revise();
    }

    /// Whether the game was lost by a move of the player's own.
    pub fn can_take_back(&self) -> bool {
        self.state() == State::Lost && self.record.log.words().len() > self.setup().prelude as usize
    }

    /// Undoes the fatal move. What follows is practice.
    pub fn take_back(&mut self) {
        if self.can_take_back() {
            self.record.log.truncate(self.record.log.words().len() - 1);
            self.record.progress.clicks = self.record.progress.clicks.saturating_sub(1);
            self.record.setup.practice = true;
            self.revise();
            self.record.rewind(&mut self.board, usize::MAX);
            self.record.progress.started = self.state() != State::Ready;
        }
    }

    fn revise(&mut self) {
        self.record.revision = self.record.revision.wrapping_add(1);
    }

    pub fn score(&self) -> Score {
        let elapsed_ms = self.record.progress.elapsed_ms;
        let measures = self.board.measures();
        let solved = measures.solved_bbbv as u32;
        Score {
            time_ms: elapsed_ms,
            measures,
            speed: speed(solved, elapsed_ms),
            efficiency: solved * 100 / self.record.clicks().max(1),
        }
    }
}

/// Thousandths of 3BV a second; undefined at time 0.
pub fn speed(solved_bbbv: u32, time_ms: u32) -> Option<u32> {
    let speed = (u64::from(solved_bbbv) * 1_000_000).checked_div(time_ms.into())?;
    Some(speed.try_into().unwrap_or(u32::MAX))
}
