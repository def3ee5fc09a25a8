//! The boards and replays that players exchange. `docs/formats.md` says what is read and written.
//!
//! Bytes come in and bytes go out. This crate knows no file, terminal or encoding, and returns its
//! warnings, so that it serves the browser as it does the desktop.

#![forbid(unsafe_code)]

mod avf;
mod binary;
mod bitmap;
mod board;
mod conditions;
mod counters;
pub mod daily;
mod detect;
mod evf;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod header;
pub mod log;
mod mbf;
pub mod mouse;
mod mvf;
mod playback;
mod player;
pub mod position;
mod rawvf;
mod replay;
mod rmv;
pub mod set;
pub mod tatham;
mod terms;
#[cfg(test)]
mod tests;
pub mod text;
pub mod trail;
mod zini;

use anyhow::{Result, bail};
pub use conditions::{Conditions, Origin};
pub use counters::{Counters, Worth};
pub use detect::{is_board, parse};
pub use header::{Mismatch, Outcome, state_name};
use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Shape};
pub use player::{Encoding, Name};
pub use replay::{OFF_BOARD, Replay, Summary};
pub use terms::Term;
pub use zini::zini;

const LONGEST_SIDE: u32 = 255;
const PROGRAM: &str = "Proteus Mines";
/// The width, height and mines of Beginner, Intermediate and Expert in the speed players' programs.
const CLASSIC_SIZES: [(u32, u32, u32); 3] = [(8, 8, 10), (16, 16, 40), (30, 16, 99)];

/// A board, and perhaps a game played on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    /// Where the mines are.
    pub layout: Layout<Heap>,
    /// The cell that is open at the start; of a replay, the first one dug, if it was safe.
    pub start: Option<Cell>,
    /// `None` for a board alone.
    pub replay: Option<Replay>,
}

impl Document {
    /// The start cell, for playing from.
    pub fn safe_start(&self) -> Result<Option<Cell>> {
        match self.start {
            Some(start) if self.layout.is_mine(start) => {
                bail!(
                    "the start cell at {start} is a mine; take the 'X,Y,' out of the ID to play it"
                )
            }
            start => Ok(start),
        }
    }
}

/// The cause of an error, for a front end that has a lower limit to state.
#[derive(Clone, Copy, Debug)]
pub struct TooLarge {
    width: u32,
    height: u32,
}

impl std::fmt::Display for TooLarge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "a {}x{} board is beyond the limit of 255x255", self.width, self.height)
    }
}

impl std::error::Error for TooLarge {}

fn checked_shape(width: u32, height: u32) -> Result<Shape> {
    if width.max(height) > LONGEST_SIDE {
        return Err(TooLarge { width, height }.into());
    }
    Ok(Shape::new(width, height)?)
}

/// A format that is written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// An unmasked game ID of Tatham's Mines.
    Tatham,
    /// A layout alone.
    Mbf,
    /// A replay as text.
    Rawvf,
    /// A replay in version 3 of Metasweeper's format.
    Evf,
}

impl Format {
    /// The format of files whose names end in `extension`, which is given without its dot.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "txt" | "id" | "tatham" => Some(Self::Tatham),
            "mbf" | "abf" => Some(Self::Mbf),
            "rawvf" => Some(Self::Rawvf),
            "evf" => Some(Self::Evf),
            _ => None,
        }
    }

    /// The bytes of a file. The player is written as [`Name::text`] gives it.
    pub fn write(self, document: &Document) -> Result<Vec<u8>> {
        let Document { layout, start, replay } = document;
        let opening = Replay::of_start(*start);
        let replay = replay.as_ref().unwrap_or(&opening);
        match self {
            Self::Tatham => Ok((tatham::id(layout.shape(), layout.mines(), *start) + "\n").into()),
            Self::Mbf => Ok(mbf::write(layout)),
            Self::Rawvf => Ok(rawvf::write(layout, replay)?.into()),
            Self::Evf => evf::write(layout, replay),
        }
    }

    /// What of a document this format has no place for.
    pub fn leaves_out(self, document: &Document) -> Option<&'static str> {
        match self {
            Self::Tatham | Self::Mbf if document.replay.is_some() => Some("the moves"),
            Self::Mbf if document.start.is_some() => Some("the start cell"),
            _ => None,
        }
    }
}
