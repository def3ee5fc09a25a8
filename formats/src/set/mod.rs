//! Files that hold several boards or replays.
//!
//! A set is read as an iterator of named results. A bad member spoils no other, and only one is in
//! memory at a time. A new kind of set is a variant of [`Set`] and a module beside this one.

mod evfs;
mod ids;
mod log;

use std::io::BufRead;
use std::iter;

use anyhow::{Context, Result, bail};

use crate::text::{self, Decode};
use crate::{Document, detect};

/// How much of a file's start tells whether it is a set: more than two of the largest IDs.
pub const HEAD_BYTES: usize = 128 << 10;

/// One board or replay of a set.
#[derive(Debug)]
pub struct Member {
    /// Its name in the set, or else its place, such as `line 3`. It has no control characters, and
    /// is empty for a file that is no set.
    pub name: String,
    /// What was read, or why nothing could be.
    pub document: Result<Document>,
}

/// The members of a set, in its order. Where it breaks off, the last is an error.
pub type Members<'a> = Box<dyn Iterator<Item = Member> + 'a>;

/// A line that is not blank, trimmed and with its number, as [`text::lines`] gives it.
pub type Line = Result<(usize, String)>;

/// A kind of set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Set {
    /// Metasweeper's set of EVF replays.
    Evfs,
    /// Tatham game IDs, each starting on a line of its own.
    Ids,
    /// The browser app's export.
    Log,
}

impl Set {
    /// The kind of a file that starts with `bytes`, of which [`HEAD_BYTES`] are enough.
    pub fn of(bytes: &[u8], decode: Decode) -> Option<Self> {
        let head = &bytes[..bytes.len().min(HEAD_BYTES)];
        if detect::is_text(head, decode) {
            let head = decode(head);
            if crate::log::resembles(&head) {
                Some(Self::Log)
            } else {
                ids::resembles(&head).then_some(Self::Ids)
            }
        } else {
            evfs::resembles(head).then_some(Self::Evfs)
        }
    }

    /// Reads `source` from its start. For a set that is text, `lines` decodes it.
    pub fn members<'a, R, L>(self, source: R, lines: impl FnOnce(R) -> L) -> Members<'a>
    where
        R: BufRead + 'a,
        L: Iterator<Item = Line> + 'a,
    {
        match self {
            Self::Evfs => Box::new(evfs::members(source)),
            Self::Ids => Box::new(ids::members(lines(source))),
            Self::Log => Box::new(log::members(lines(source))),
        }
    }

    fn members_in(self, bytes: &[u8], decode: Decode) -> Members<'_> {
        self.members(bytes, |bytes| {
            let text = decode(bytes);
            let lines: Vec<_> =
                text::lines(&text).map(|(at, line)| Ok((at, line.into()))).collect();
            lines.into_iter()
        })
    }

    /// For a reader of one board or replay, a set of one will do.
    pub(crate) fn only_member(self, bytes: &[u8], decode: Decode) -> Result<Document> {
        let mut members = self.members_in(bytes, decode);
        let Member { name, document } = members.next().context("the set is empty")?;
        let kind = match self {
            Self::Evfs | Self::Log => "replays",
            Self::Ids => "Tatham IDs",
        };
        match members.count() {
            0 => document.context(name),
            others => bail!(
                "there are {} {kind} here, and only 'mines info' and 'mines review' take several",
                others + 1
            ),
        }
    }
}

/// Reads any file that is in memory. One that is no set gives a single member with no name.
pub fn read(bytes: &[u8], decode: Decode) -> Members<'_> {
    match Set::of(bytes, decode) {
        Some(set) => set.members_in(bytes, decode),
        None => {
            let document = detect::parse_one(bytes, decode);
            Box::new(iter::once(Member { name: String::new(), document }))
        }
    }
}
