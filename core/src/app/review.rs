//! Playing a record back, while its guesses are found one move at a time.

use core::fmt::Write;

use super::{Action, App, Screen};
use crate::deal::Deal;
use crate::game::{LOG_CAPACITY, Record};
use crate::memory::Fixed;
use crate::rules::{Board, Move, State};
use crate::solver::{Guess, Solver};

const SPEEDS: [u32; 4] = [1, 2, 4, 8];
/// Playback skips the part of a long think beyond this.
const LONGEST_WAIT_MS: u32 = 2000;
/// And shows the board this long before each move, however quick the player was.
const SHORTEST_WAIT_MS: u32 = 80;
/// The moves judged between two looks at the stylus.
const JUDGED_AT_ONCE: usize = 4;

/// A bit for each move.
type MoveSet = [u32; LOG_CAPACITY.div_ceil(32)];

#[derive(Clone, Debug)]
pub(crate) struct Review {
    /// The board after `step` moves.
    pub board: Board<Fixed>,
    pub step: usize,
    /// The first and last step that can be shown.
    pub first: usize,
    pub last: usize,
    pub ends_in_a_loss: bool,
    pub playing: bool,
    speed: usize,
    waited_ms: u32,
    /// The moves looked at so far, and the guesses among them.
    judged: usize,
    forced: MoveSet,
    needless: MoveSet,
}

impl Review {
    fn new(record: &Record) -> Option<Self> {
        let last = record.moves().count();
        let first = usize::from(record.setup.prelude).min(last);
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
            judged: first,
            forced: [0; _],
            needless: [0; _],
        })
    }

    pub fn speed(&self) -> u32 {
        SPEEDS[self.speed]
    }

    pub fn is_busy(&self) -> bool {
        self.playing || self.judged < self.last
    }

    /// Whether the move that leads to `step` was a guess.
    pub fn guess(&self, step: usize) -> Option<Guess> {
        let index = step.checked_sub(1)?;
        let has = |set: &MoveSet| set[index / 32] >> (index % 32) & 1 == 1;
        has(&self.needless)
            .then_some(Guess::Needless)
            .or(has(&self.forced).then_some(Guess::Forced))
    }

    /// Judges the next few moves, and says whether any was a guess.
    fn judge(&mut self, record: &Record, solver: &mut Solver<Fixed>) -> bool {
        if self.judged == self.last {
            return false;
        }
        let Ok(mut board) = record.board_after(self.judged) else { return false };
        let mut found = false;
        for (_, action) in record.moves().skip(self.judged).take(JUDGED_AT_ONCE) {
            let cells = board.targets(action);
            // A first dig is no guess, unless the deal left it to chance or it did hit a mine.
            let is_free = board.state() == State::Ready
                && record.setup.origin.deal() != Some(Deal::Classic)
                && !board.layout().is_mine(action.cell());
            if !cells.is_empty()
                && !is_free
                && let Ok(Some(guess)) = solver.judge(board.position(), &cells)
            {
                let set =
                    if guess == Guess::Forced { &mut self.forced } else { &mut self.needless };
                set[self.judged / 32] |= 1 << (self.judged % 32);
                found = true;
            }
            board.apply(action);
            self.judged += 1;
        }
        found
    }
}

/// The time on the clock after `step` moves, and the last of them.
pub(crate) fn moment(record: &Record, step: usize) -> Option<(u32, Move)> {
    record.moves().nth(step.checked_sub(1)?)
}

impl App {
    pub(crate) fn reviewed(&self) -> Option<(&Review, &Record)> {
        Some((self.review.as_ref()?, self.guest.or_last(&self.profile)?))
    }

    pub(super) fn start_replay(&mut self) {
        let Some(review) = self.guest.or_last(&self.profile).and_then(Review::new) else {
            return;
        };
        let left_out = self.guest.or_last(&self.profile).map_or(0, Record::clicks_left_out);
        if left_out > 0 {
            self.notice.clear();
            write!(self.notice, "A long game: its first {left_out} moves are left out. The replay starts after them.").ok();
        }
        self.replay_returns_to_game = self.screen == Screen::Game;
        self.cursor = review.board.shape().centre();
        (self.review, self.aid.odds_shown) = (Some(review), false);
        self.show(Screen::Replay);
        self.position_changed();
    }

    pub(super) fn end_replay(&mut self) {
        if self.review.take().is_some() {
            (self.guest, self.aid.odds_shown) = (Default::default(), false);
        }
    }

    pub(super) fn pause_replay(&mut self) {
        if let Some(review) = &mut self.review {
            review.playing = false;
        }
    }

    pub(super) fn control_replay(&mut self, action: Action) {
        let Some(review) = &mut self.review else { return };
        let (step, first) = (review.step, review.first);
        match action {
            Action::Speed => review.speed = (review.speed + 1) % SPEEDS.len(),
            Action::Step(forward) => {
                review.playing = false;
                self.seek(if forward { step + 1 } else { step.saturating_sub(1) });
            }
            _ => {
                review.playing ^= true;
                if step == review.last {
                    self.seek(first);
                }
            }
        }
    }

    pub(super) fn scrub_to(&mut self, x: i32) {
        let (Some(review), Some(bar)) = (&mut self.review, self.view.scrub) else { return };
        self.stale |= core::mem::take(&mut review.playing);
        let step = super::screens::step_at(bar, review, x);
        self.seek(step);
    }

    fn seek(&mut self, step: usize) {
        let record = self.guest.or_last(&self.profile);
        let (Some(review), Some(record)) = (&mut self.review, record) else { return };
        let step = step.clamp(review.first, review.last);
        review.playing &= step < review.last;
        if step == review.step {
            return;
        }
        if step < review.step {
            record.rewind(&mut review.board, 0);
            review.step = 0;
        }
        for (_, action) in record.moves().take(step).skip(review.step) {
            review.board.apply(action);
            self.cursor = action.cell();
        }
        (review.step, review.waited_ms, self.stale) = (step, 0, true);
        let aside = self.card_aside;
        self.position_changed();
        self.card_aside = aside;
    }

    pub(super) fn go_on_replaying(&mut self, ms: u32) {
        let record = self.guest.or_last(&self.profile);
        let (Some(review), Some(record)) = (&mut self.review, record) else { return };
        self.stale |= review.judge(record, &mut self.solver);
        if !review.playing {
            return;
        }
        let time = |step| moment(record, step).map_or(0, |(time, _)| time);
        let gap = time(review.step + 1).saturating_sub(time(review.step));
        review.waited_ms = review.waited_ms.saturating_add(ms.saturating_mul(review.speed()));
        if review.waited_ms >= gap.clamp(SHORTEST_WAIT_MS, LONGEST_WAIT_MS) {
            let next = review.step + 1;
            self.seek(next);
        }
    }
}
