//! The names of the figures that players compare, with what each means and how it is shown.

use mines_core::activity::game::speed;
use mines_core::activity::words;

use crate::Counters;

/// One figure, for a player to read.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "`Term::meaning` says what each is")]
pub enum Term {
    Bbbv,
    Speed,
    Zini,
    Left,
    Right,
    Chords,
    Effective,
    Correctness,
    Throughput,
    Path,
    Stnb,
    NoFlags,
}

impl Term {
    /// The board's, then the clicks, then what follows from both.
    pub const ALL: [Self; 12] = [
        Self::Bbbv,
        Self::Speed,
        Self::Zini,
        Self::Left,
        Self::Right,
        Self::Chords,
        Self::Effective,
        Self::Correctness,
        Self::Throughput,
        Self::Path,
        Self::Stnb,
        Self::NoFlags,
    ];

    /// As speed players know it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bbbv => "3BV",
            Self::Speed => "3BV/s",
            Self::Zini => "ZiNi",
            Self::Left => "Left",
            Self::Right => "Right",
            Self::Chords => "Chords",
            Self::Effective => "Effective",
            Self::Correctness => "Correctness",
            Self::Throughput => "Throughput",
            Self::Path => "Path",
            Self::Stnb => "STNB",
            Self::NoFlags => "No flags",
        }
    }

    /// A phrase that uses only terms which come before it.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Bbbv => "The fewest digs that clear the board",
            Self::Speed => "3BV cleared each second",
            Self::Zini => "The clicks it takes with flags, knowing the mines",
            Self::Left => "Clicks to dig",
            Self::Right => "Clicks to flag or unflag",
            Self::Chords => "Clicks on a number, to dig all around it",
            Self::Effective => "Clicks that opened something or flagged a new mine",
            Self::Correctness => "The share of all clicks that were effective",
            Self::Throughput => "3BV cleared for each effective click",
            Self::Path => "How far the mouse moved, in cells",
            Self::Stnb => "A score for speed that is fair across board sizes",
            Self::NoFlags => "Played without flagging a mine",
        }
    }

    /// Its value in words. `None` if this game has none.
    pub fn value(self, counters: &Counters, zini: u32) -> Option<String> {
        let Counters { bbbv, solved_bbbv, .. } = *counters;
        Some(match self {
            Self::Bbbv if solved_bbbv < bbbv => format!("{solved_bbbv}/{bbbv}"),
            Self::Bbbv => bbbv.to_string(),
            Self::Speed => {
                let speed = speed(solved_bbbv, counters.time_ms.try_into().ok()?)?;
                words::speed(Some(speed)).to_string()
            }
            Self::Zini => zini.to_string(),
            Self::Left => counters.left.to_string(),
            Self::Right => counters.right.to_string(),
            Self::Chords => counters.chords.to_string(),
            Self::Effective => counters.effective.to_string(),
            // Cut, so that 100% means every one.
            Self::Correctness => {
                let share =
                    (u64::from(counters.effective) * 100).checked_div(counters.clicks().into());
                format!("{}%", share?)
            }
            Self::Throughput => format!("{:.2}", counters.throughput()?),
            Self::Path => format!("{:.1}", counters.path?),
            Self::Stnb => format!("{:.1}", counters.stnb()?),
            Self::NoFlags => if counters.no_flags { "Yes" } else { "No" }.into(),
        })
    }
}
