//! A record being played back.

use crate::activity::game::Record;
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, Move, State};

const SPEEDS: [u32; 4] = [1, 2, 4, 8];
/// Playback skips the part of a long think beyond this.
const LONGEST_WAIT_MS: u32 = 2000;
/// And shows the board this long before each move, however quick the player was.
const SHORTEST_WAIT_MS: u32 = 80;

#[derive(Clone, Debug)]
pub(super) struct Playback<M: Memory> {
    /// The board after `step` moves.
    pub board: Board<M>,
    pub step: usize,
    /// The first and last step that can be shown.
    pub first: usize,
    pub last: usize,
    pub ends_in_a_loss: bool,
    pub playing: bool,
    speed: usize,
    waited_ms: u32,
}

impl<M: Memory> Playback<M> {
    pub fn new(record: &Record<M>) -> Option<Self> {
        let last = record.moves().count();
        let first = (record.setup.prelude as usize).min(last);
        let mut board = record.board_after(last).ok()?;
        let ends_in_a_loss = board.state() == State::Lost;
        record.rewind(&mut board, first);
        Some(Self {
            board,
            step: first,
            first,
            last,
            ends_in_a_loss,
            playing: first < last,
            speed: 0,
            waited_ms: 0,
        })
    }

    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self) {
        self.speed = (self.speed + 1) % SPEEDS.len();
    }

    /// The move that led to this step, with the time on the clock.
    pub fn latest(&self, record: &Record<M>) -> Option<(u32, Move)> {
        record.moves().nth(self.step.checked_sub(1)?)
    }

    /// Says whether the step changed.
    pub fn seek(&mut self, record: &Record<M>, step: usize) -> bool {
        let step = step.clamp(self.first, self.last);
        self.playing &= step < self.last;
        if step == self.step {
            return false;
        }
        if step < self.step {
            record.rewind(&mut self.board, 0);
            self.step = 0;
        }
        for (_, action) in record.moves().take(step).skip(self.step) {
            self.board.apply(action);
        }
        self.step = step;
        self.waited_ms = 0;
        true
    }

    /// Lets time pass, and says whether the next move is due.
    pub fn wait(&mut self, record: &Record<M>, ms: u32) -> bool {
        if !self.playing {
            return false;
        }
        let time = |moment: Option<(u32, Move)>| moment.map_or(0, |(time, _)| time);
        let gap = time(record.moves().nth(self.step)).saturating_sub(time(self.latest(record)));
        self.waited_ms = self.waited_ms.saturating_add(ms.saturating_mul(self.speed()));
        self.waited_ms >= gap.clamp(SHORTEST_WAIT_MS, LONGEST_WAIT_MS)
    }
}
