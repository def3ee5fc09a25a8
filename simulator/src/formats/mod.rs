//! Boards and replays from files and arguments, with names decoded and warnings shown.

mod name;
#[cfg(test)]
mod tests;

use std::ffi::OsStr;
use std::io::{BufReader, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result};
use mines_formats::Encoding;
use mines_formats::position::Grid;
use mines_formats::set::{HEAD_BYTES, Member, Members, Set};
pub use mines_formats::{Document, Format, Replay, Summary, state_name, tatham};

use crate::exit::{Usage, warn};
use crate::files::{self, StreamLines};

/// Reads a file, or else takes the argument itself for a Tatham ID.
pub fn open(board: &OsStr) -> Result<Document> {
    if let Some(id) = typed_id(board) {
        return tatham::read(id);
    }
    let path = Path::new(board);
    of_file(&files::read(path)?, path)
}

/// A board or replay that is parsed when it is called, on whatever thread.
pub type Unparsed = Box<dyn FnOnce() -> Result<Document> + Send>;

/// What an argument holds.
pub enum Contents {
    One(Unparsed),
    /// It is read member by member, so it may be of any length.
    Set(Members<'static>),
}

/// Like [`open`], but it also takes a set, and leaves the warnings to the caller.
pub fn open_all(board: &OsStr) -> Result<Contents> {
    if let Some(id) = typed_id(board) {
        let document = tatham::read(id);
        return Ok(Contents::One(Box::new(|| document)));
    }
    let path = Path::new(board);
    let name = files::name(path);
    let mut head = Vec::new();
    let mut start = || {
        let mut source = files::open(path)?.take(HEAD_BYTES as u64);
        source.read_to_end(&mut head)?;
        // A terminal would wait for more after its end.
        let rest = if source.limit() == 0 { u64::MAX } else { 0 };
        source.set_limit(rest);
        anyhow::Ok(source)
    };
    let rest = start().with_context(|| format!("cannot read {name}"))?;
    let set = Set::of(&head, files::decode);
    let source = Cursor::new(head).chain(rest);
    let Some(set) = set else {
        let (bytes, name) = (files::read_opened(path, source)?, name.into_owned());
        return Ok(Contents::One(Box::new(move || parse(&bytes).context(name))));
    };
    let members = set.members(BufReader::new(source), StreamLines::new);
    let decoded = |it: Member| Member { document: it.document.map(with_name_decoded), ..it };
    Ok(Contents::Set(Box::new(members.map(decoded))))
}

/// Reads a position, or else whatever [`open`] does, as it stands at its start.
pub fn open_position(path: &Path) -> Result<Grid> {
    if let Some(id) = typed_id(path.as_os_str()) {
        return Grid::at_start(tatham::read(id)?);
    }
    let bytes = files::read(path)?;
    if mines_formats::is_board(&bytes, files::decode) {
        return Grid::at_start(of_file(&bytes, path)?);
    }
    Grid::read(&files::decode(&bytes)).with_context(|| files::name(path).into_owned())
}

pub fn parse(bytes: &[u8]) -> Result<Document> {
    mines_formats::parse(bytes, files::decode).map(with_name_decoded)
}

/// Warnings go to standard error.
fn of_file(bytes: &[u8], path: &Path) -> Result<Document> {
    let name = files::name(path);
    let document = parse(bytes).with_context(|| name.to_string())?;
    for warning in document.replay.iter().flat_map(|replay| &replay.warnings) {
        warn(format!("{name}: {warning}"));
    }
    Ok(document)
}

fn with_name_decoded(mut document: Document) -> Document {
    if let Some(Replay { player, .. }) = &mut document.replay {
        let text = match &player.encoding {
            Encoding::Utf8 => name::decode(&player.bytes),
            Encoding::CodePage => name::decode_code_page(&player.bytes),
            Encoding::Stated(label) => name::decode_labelled(&player.bytes, label.as_bytes()),
        };
        *player = text.as_str().into();
    }
    document
}

/// An argument that names no file and looks like a Tatham ID.
fn typed_id(argument: &OsStr) -> Option<&str> {
    argument.to_str().filter(|id| !Path::new(id).exists() && tatham::resembles(id))
}

/// The format that a file's name asks for.
pub fn named_by(path: &Path) -> Result<Format> {
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    Ok(Format::of_extension(&extension).ok_or_else(|| {
        Usage(format!(
            "the name {} does not say which format to write; end it in .rawvf, .evf, .mbf, or .txt for a Tatham ID",
            path.display()
        ))
    })?)
}
