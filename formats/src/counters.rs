//! The figures that speed players compare. `docs/speed.md` defines them.

use std::mem::replace;

use anyhow::Result;
use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Move, Size, State};

use crate::{CLASSIC_SIZES, Replay};

/// STNB's factor for each of the classic sizes.
const STNB_FACTORS: [f64; 3] = [36.0, 162.0, 435.0];

/// What a click was good for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Worth {
    /// A dig or a chord that opened something, or the first flag on a mine. Digging a mine is not.
    Effective,
    /// Any other click that counts.
    Wasted,
    /// It came before the first dig, and changed nothing.
    Uncounted,
}

/// A game in figures, at its end or at some moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counters {
    /// The board's.
    pub size: Size,
    /// The time on the clock.
    pub time_ms: i64,
    /// The fewest digs that clear the board.
    pub bbbv: u32,
    /// How much of that is cleared.
    pub solved_bbbv: u32,
    /// Digs, useless ones too.
    pub left: u32,
    /// Flags on and off, useless ones too.
    pub right: u32,
    /// Useless ones too.
    pub chords: u32,
    /// The clicks that were [`Worth::Effective`].
    pub effective: u32,
    /// No flag was placed on a mine.
    pub no_flags: bool,
    /// The pointer's way in cells, if all of it was kept.
    pub path: Option<f64>,
}

impl Counters {
    /// Of all three kinds.
    pub fn clicks(&self) -> u32 {
        self.left + self.right + self.chords
    }

    /// The share of the clicks that were effective.
    pub fn correctness(&self) -> Option<f64> {
        ratio(self.effective, self.clicks())
    }

    /// Solved 3BV for each effective click.
    pub fn throughput(&self) -> Option<f64> {
        ratio(self.solved_bbbv, self.effective)
    }

    /// Solved 3BV for each click, also called IOE.
    pub fn efficiency(&self) -> Option<f64> {
        ratio(self.solved_bbbv, self.clicks())
    }

    /// A score for speed that can be compared across the three classic sizes. Others have none.
    pub fn stnb(&self) -> Option<f64> {
        let size = (self.size.shape().width(), self.size.shape().height(), self.size.mines());
        let factor = STNB_FACTORS[CLASSIC_SIZES.iter().position(|&classic| classic == size)?];
        let solved = f64::from(self.solved_bbbv) * ratio(self.solved_bbbv, self.bbbv)?.sqrt();
        (self.time_ms > 0).then(|| factor * solved / (self.time_ms as f64 / 1000.0).powf(1.7))
    }
}

fn ratio(part: u32, whole: u32) -> Option<f64> {
    (whole > 0).then(|| f64::from(part) / f64::from(whole))
}

impl Replay {
    /// What each of the clicks was good for.
    pub fn worth(&self, layout: &Layout<Heap>) -> Result<Vec<Worth>> {
        Ok(play(layout, &self.clicks)?.1)
    }

    /// The figures of the whole game.
    pub fn counters(&self, layout: &Layout<Heap>) -> Result<Counters> {
        self.counters_at(layout, self.clicks.len(), self.end_ms)
    }

    /// The figures once `made` clicks are made, with `time_ms` on the clock.
    pub fn counters_at(
        &self,
        layout: &Layout<Heap>,
        made: usize,
        time_ms: i64,
    ) -> Result<Counters> {
        let clicks = &self.clicks[..made.min(self.clicks.len())];
        let (board, worths) = play(layout, clicks)?;
        let measures = board.measures();
        let last_click_ms = self.clicks.last().map_or(0, |&(time, _)| time);
        let has_a_path = self.trail.spans(0, last_click_ms);
        let mut counters = Counters {
            size: layout.size(),
            time_ms,
            bbbv: measures.bbbv as u32,
            solved_bbbv: measures.solved_bbbv as u32,
            left: 0,
            right: 0,
            chords: 0,
            effective: 0,
            no_flags: true,
            path: has_a_path.then(|| self.trail.length(layout.shape(), time_ms)),
        };
        for (&(_, action), worth) in clicks.iter().zip(worths) {
            let count = match action {
                Move::Dig(_) => &mut counters.left,
                Move::Flag(_) => &mut counters.right,
                Move::Chord(_) => &mut counters.chords,
            };
            *count += u32::from(worth != Worth::Uncounted);
            counters.effective += u32::from(worth == Worth::Effective);
            counters.no_flags &= !matches!(action, Move::Flag(cell) if layout.is_mine(cell));
        }
        Ok(counters)
    }
}

fn play(layout: &Layout<Heap>, clicks: &[(i64, Move)]) -> Result<(Board<Heap>, Vec<Worth>)> {
    let (mut board, shape) = (Board::new(layout.clone())?, layout.shape());
    let mut was_flagged = vec![false; shape.area()];
    let mut is_first = |cell: Cell| !replace(&mut was_flagged[shape.index(cell)], true);
    let judge = |&(_, action): &(i64, Move)| match (board.apply(action), action) {
        (false, _) if board.state() == State::Ready => Worth::Uncounted,
        (true, Move::Flag(cell)) if layout.is_mine(cell) && is_first(cell) => Worth::Effective,
        (true, Move::Dig(_)) if board.state() != State::Lost => Worth::Effective,
        (true, Move::Chord(_)) => Worth::Effective,
        _ => Worth::Wasted,
    };
    let worths = clicks.iter().map(judge).collect();
    Ok((board, worths))
}
