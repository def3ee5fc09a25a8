//! Tells the format of a file from its content alone.

use anyhow::{Context, Result, bail};

use super::{Document, evf, mbf, position, rawvf, tatham};
use crate::files;

const TO_RAWVF: &str =
    "which is not read; convert it to RAWVF with the tools of the minesweeper-rawvf project";

pub fn parse(bytes: &[u8]) -> Result<Document> {
    // Neither binary format has a signature, but other files do not happen to be whole ones.
    let as_evf = (bytes.first() == Some(&evf::VERSION)).then(|| evf::read(bytes));
    if let Some(Ok(document)) = as_evf {
        return Ok(document);
    }
    let broken_mbf = match mbf::read(bytes) {
        Ok(document) => return Ok(document),
        Err(error) => error.context("bad MBF file"),
    };
    let text = files::decode(bytes);
    let is_text = is_text(&text);
    match (bytes, as_evf) {
        _ if text.chars().all(files::is_blank) => bail!("the file is empty"),
        ([b'*', b'r', b'm', b'v', ..], _) => {
            bail!("this is an RMV replay of Viennasweeper, {TO_RAWVF}")
        }
        _ if is_text && rawvf::resembles(&text) => rawvf::read(&text).context("bad RAWVF file"),
        _ if is_text && tatham::resembles(&text) => tatham::read(&text),
        _ if is_text && position::Grid::read(&text).is_ok() => {
            bail!(
                "this is a position, which does not say where the mines are; use 'mines odds' or 'mines hint'"
            )
        }
        _ if !is_text && is_avf(bytes) => {
            bail!("this is an AVF replay of Minesweeper Arbiter, {TO_RAWVF}")
        }
        _ if !is_text && mbf::resembles(bytes) => Err(broken_mbf),
        (_, Some(Err(error))) => Err(error.context("bad EVF file")),
        ([0x11, 0x4D, ..], _) => bail!("this is an MVF replay of Minesweeper Clone, {TO_RAWVF}"),
        ([version @ ..=8, _, _, _, _, ..], _) if bytes.iter().any(|&byte| byte != 0) => bail!(
            "this looks like EVF version {version}, but only version 3 is read; save it as version 3 with ms_toollib"
        ),
        _ => bail!("this is not a Tatham game ID, MBF, RAWVF or EVF file"),
    }
}

fn is_text(text: &str) -> bool {
    !text.chars().take(16).any(|letter| letter.is_control() && !files::is_blank(letter))
}

/// Whether a file is meant as a board or a replay, sound or not, and so is no position.
pub fn is_board(bytes: &[u8]) -> bool {
    let text = files::decode(bytes);
    !is_text(&text) || rawvf::resembles(&text) || tatham::resembles(&text)
}

/// After its mines, an AVF file has a stamp such as `[0|18.10.2020...`, and it ends with its
/// program's name.
fn is_avf(bytes: &[u8]) -> bool {
    let has_stamp =
        bytes.windows(3).take(2048).any(|stamp| matches!(stamp, [b'[', b'0'..=b'9', b'|']));
    has_stamp || bytes.windows(7).rev().take(512).any(|word| word == b"Arbiter")
}
