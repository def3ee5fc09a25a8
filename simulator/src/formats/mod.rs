//! The boards and replays that players exchange. `docs/formats.md` says what is read and written.

mod avf;
mod binary;
mod bitmap;
mod detect;
mod evf;
#[cfg(any(test, feature = "fuzzing"))]
pub mod fuzzing;
mod header;
mod mbf;
mod mouse;
mod mvf;
mod name;
pub mod position;
mod rawvf;
mod replay;
mod rmv;
pub mod tatham;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
pub use detect::parse;
pub use header::state_name;
use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Shape};
pub use replay::{Replay, Summary};

use crate::exit::{Usage, warn};
use crate::files;

const LONGEST_SIDE: u32 = 255;
const PROGRAM: &str = "Proteus Mines";
/// The width, height and mines of Beginner, Intermediate and Expert in the speed players' programs.
const CLASSIC_SIZES: [(u32, u32, u32); 3] = [(8, 8, 10), (16, 16, 40), (30, 16, 99)];

/// A board, and perhaps a game played on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub layout: Layout<Heap>,
    /// The cell that is open at the start; of a replay, the first one dug, if it was safe.
    pub start: Option<Cell>,
    pub replay: Option<Replay>,
}

impl Document {
    /// Reads a file, or else takes the argument itself for a Tatham ID.
    pub fn open(board: &OsStr) -> Result<Self> {
        if let Some(id) = typed_id(board) {
            return tatham::read(id);
        }
        let path = Path::new(board);
        Self::of_file(&files::read(path)?, path)
    }

    /// Warnings go to standard error.
    fn of_file(bytes: &[u8], path: &Path) -> Result<Self> {
        let name = files::name(path);
        let document = parse(bytes).with_context(|| name.to_string())?;
        for warning in document.replay.iter().flat_map(|replay| &replay.warnings) {
            warn(format!("{name}: {warning}"));
        }
        Ok(document)
    }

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

/// An argument that names no file and looks like a Tatham ID.
fn typed_id(argument: &OsStr) -> Option<&str> {
    argument.to_str().filter(|id| !Path::new(id).exists() && tatham::resembles(id))
}

fn checked_shape(width: u32, height: u32) -> Result<Shape> {
    ensure!(
        width.max(height) <= LONGEST_SIDE,
        "a {width}x{height} board is beyond the limit of 255x255"
    );
    Ok(Shape::new(width, height)?)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Tatham,
    Mbf,
    Rawvf,
    Evf,
}

impl Format {
    pub fn named_by(path: &Path) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        Ok(match extension.as_str() {
            "txt" | "id" | "tatham" => Self::Tatham,
            "mbf" | "abf" => Self::Mbf,
            "rawvf" => Self::Rawvf,
            "evf" => Self::Evf,
            _ => bail!(Usage(format!(
                "the name {} does not say which format to write; end it in .rawvf, .evf, .mbf, or .txt for a Tatham ID",
                path.display()
            ))),
        })
    }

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
