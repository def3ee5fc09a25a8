//! A list of Tatham IDs, as `mines generate` prints it and as people annotate and wrap it.

use std::iter;

use anyhow::{Result, ensure};

use super::{Line, Member};
use crate::text::{self, excerpt};
use crate::{Document, board, rawvf, tatham};

/// Four times the ID of the largest board.
const LONGEST_WRAPPED: usize = 64 << 10;

pub fn resembles(head: &str) -> bool {
    let mut ids = text::lines(head).filter(|(_, line)| tatham::has_id(line));
    // A link that is broken over two lines is one ID.
    !rawvf::resembles(head)
        && !board::resembles(head)
        && ids.nth(1).is_some()
        && tatham::read(head).is_err()
}

pub fn members(lines: impl Iterator<Item = Line>) -> impl Iterator<Item = Member> {
    let mut lines =
        lines.filter(|line| !matches!(line, Ok((_, line)) if is_remark(line))).peekable();
    iter::from_fn(move || {
        let (number, mut id) = match lines.next()? {
            Ok(line) => line,
            Err(error) => return Some(Member { name: "the rest".into(), document: Err(error) }),
        };
        let mut document = read(&id);
        // A whole ID takes in nothing more, so that a bad line after it does not spoil it.
        if document.is_err() && tatham::resembles(&id) {
            while id.len() < LONGEST_WRAPPED
                && let Some(Ok((_, rest))) = lines.next_if(goes_on)
            {
                id.push_str(&rest);
            }
            document = read(&id);
        }
        Some(Member { name: format!("line {number}"), document })
    })
}

fn read(line: &str) -> Result<Document> {
    ensure!(tatham::resembles(line), "{} is not a Tatham game ID", excerpt(line));
    tatham::read(line)
}

fn is_remark(line: &str) -> bool {
    line.starts_with('#') || tatham::is_wrapping(line)
}

/// Whether a line could be more of an ID that was wrapped.
fn goes_on(line: &Line) -> bool {
    let is_of_an_id = |letter: char| letter.is_ascii_hexdigit() || ",muMU".contains(letter);
    matches!(line, Ok((_, line)) if line.chars().all(is_of_an_id))
}
