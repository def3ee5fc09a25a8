//! Tells the format of a file from its content alone.

use anyhow::{Context, Result, bail};

use crate::set::Set;
use crate::text::{self, Decode};
use crate::{Document, avf, board, evf, mbf, mvf, position, rawvf, rmv, tatham};

type Read = fn(&[u8]) -> Result<Document>;

/// Reads a file of one board or replay, in any format. [`crate::set::read`] also takes several.
pub fn parse(bytes: &[u8], decode: Decode) -> Result<Document> {
    match Set::of(bytes, decode) {
        Some(set) => set.only_member(bytes, decode),
        None => parse_one(bytes, decode),
    }
}

/// For a file that is known to be no set.
pub(crate) fn parse_one(bytes: &[u8], decode: Decode) -> Result<Document> {
    // Several formats have no signature, but no file happens to be a whole one of two. So all that
    // it resembles are tried, and the likeliest gives the error.
    let mut first_error = None;
    for (name, read) in binary_formats(bytes) {
        match read(bytes).with_context(|| format!("bad {name} file")) {
            Ok(document) => return Ok(document),
            Err(error) => _ = first_error.get_or_insert(error),
        }
    }
    // An odd header is too little to blame EVF for, but no reason to refuse a whole game.
    if matches!(bytes, [..=evf::NEWEST, ..])
        && !evf::resembles(bytes)
        && let Ok(document) = evf::read(bytes)
    {
        return Ok(document);
    }
    if is_text(bytes, decode) {
        return parse_text(bytes, decode);
    }
    match (first_error, bytes) {
        (Some(error), _) if bytes.iter().any(|&byte| byte != 0) => Err(error),
        (_, [version, ..]) if evf::resembles(bytes) => {
            bail!("this looks like EVF version {version}, but only 0 to {} are read", evf::NEWEST)
        }
        _ => unknown(),
    }
}

/// The formats that a file may be in, the likeliest first.
fn binary_formats(bytes: &[u8]) -> impl Iterator<Item = (&'static str, Read)> {
    let is_avf = avf::resembles(bytes);
    let formats: [(_, bool, Read); _] = [
        ("RMV", bytes.starts_with(rmv::SIGNATURE), rmv::read),
        // Its start is enough, and tells a file that is cut off.
        ("MVF", bytes.starts_with(&mvf::SIGNATURE[..5]), mvf::read),
        ("AVF", is_avf, avf::read),
        ("MVF", mvf::early::resembles(bytes), mvf::early::read),
        ("MBF", mbf::resembles(bytes), mbf::read),
        ("EVF", matches!(bytes, [..=evf::NEWEST, ..]) && evf::resembles(bytes), evf::read),
        ("AVF", !is_avf && avf::starts_as_one(bytes), avf::read),
    ];
    formats.into_iter().filter_map(|(name, resembles, read)| resembles.then_some((name, read)))
}

fn parse_text(bytes: &[u8], decode: Decode) -> Result<Document> {
    let text = decode(bytes);
    if text.chars().all(text::is_blank) {
        bail!("the file is empty")
    } else if board::resembles(&text) {
        board::read_layout(&text)?.context(ONLY_A_POSITION)
    } else if rawvf::resembles(&text) {
        rawvf::read(&text, bytes).context("bad RAWVF file")
    } else if tatham::is_meant(&text) && !position::is_in_a_link_or_puzzle(&text) {
        tatham::read(&text)
    } else if position::Grid::read(&text).is_ok() {
        bail!(ONLY_A_POSITION)
    } else {
        unknown()
    }
}

const ONLY_A_POSITION: &str =
    "this is a position, which does not say where the mines are; use 'mines odds' or 'mines hint'";

fn unknown() -> Result<Document> {
    bail!(
        "unknown format: this is not a Tatham game ID, \
         nor an MBF, .board, RAWVF, EVF, EVFS, AVF, RMV or MVF file"
    )
}

/// Every binary format has a control character among its first bytes.
pub(crate) fn is_text(bytes: &[u8], decode: Decode) -> bool {
    let start = decode(&bytes[..bytes.len().min(64)]);
    !start.chars().take(16).any(|letter| letter.is_control() && !text::is_blank(letter))
}

/// Whether a file is meant as a board or a replay, sound or not, and so is no position.
pub fn is_board(bytes: &[u8], decode: Decode) -> bool {
    if !is_text(bytes, decode) {
        return true;
    }
    let text = decode(bytes);
    // A .board is read as a position, which it may hold beside its layout.
    !board::resembles(&text)
        && !position::is_in_a_link_or_puzzle(&text)
        && (rawvf::resembles(&text) || tatham::is_meant(&text) || mbf::read(bytes).is_ok())
}
