//! Game IDs of Mines in Simon Tatham's Portable Puzzle Collection.

use anyhow::{Context, Result, bail, ensure};
use mines_core::rules::{Cell, Shape};
use sha1::{Digest, Sha1};

use super::{Document, bitmap, checked_shape};
use crate::exit::excerpt;
use crate::files::is_blank;

const HOW_TO_GET_AN_ID: &str =
    "open it in sgt-mines, dig a cell, and copy the ID from Game > Specific";

/// An ID as pasted, without its quotes and line breaks.
fn letters(text: &str) -> impl Iterator<Item = char> {
    let is_quote = |letter| matches!(letter, '"' | '\'' | '`' | '‘' | '’' | '“' | '”');
    text.chars().filter(move |&c| !is_blank(c) && !is_quote(c)).map(|c| c.to_ascii_lowercase())
}

/// Whether a text starts as an ID or a seed does.
pub fn resembles(text: &str) -> bool {
    let mut letters = letters(text);
    letters.next().is_some_and(|first| first.is_ascii_digit())
        && letters
            .find(|letter| !letter.is_ascii_alphanumeric())
            .is_some_and(|mark| ":#".contains(mark))
}

pub fn read(text: &str) -> Result<Document> {
    let id: String = letters(text).collect();
    let Some((parameters, game)) = id.split_once(':') else {
        ensure!(
            !id.contains('#'),
            "this is a Tatham seed, which holds no layout; {HOW_TO_GET_AN_ID}"
        );
        bail!("a Tatham ID looks like 9x9:4,4,u0123..., but this has no colon");
    };
    ensure!(
        !game.starts_with('r'),
        "this Tatham game has not been started, so it holds no layout; {HOW_TO_GET_AN_ID}"
    );
    ensure!(
        !game.contains(':'),
        "there are {} Tatham IDs here; give one at a time",
        id.matches(':').count()
    );
    let described = || {
        let shape = shape(parameters)?;
        let (start, layout) = start(game, shape)?;
        let bytes = layout_bytes(layout, shape, id.len() - layout.len())?;
        anyhow::Ok(Document { layout: bitmap::unpack(shape, &bytes)?, start, replay: None })
    };
    described().context("bad Tatham ID")
}

fn shape(parameters: &str) -> Result<Shape> {
    let sides = || {
        let size = parameters.strip_suffix('a').unwrap_or(parameters);
        let (sides, mines) = size.split_once('n').unwrap_or((size, "0"));
        let (width, height) = sides.split_once('x').unwrap_or((sides, sides));
        mines.parse::<u64>().ok().and(width.parse().ok().zip(height.parse().ok()))
    };
    let (width, height) = sides().with_context(|| {
        format!("{} is not a size such as 9x9, up to 255x255", excerpt(parameters))
    })?;
    checked_shape(width, height)
}

fn start(game: &str, shape: Shape) -> Result<(Option<Cell>, &str)> {
    if !game.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok((None, game));
    }
    let parts = || {
        let (x, rest) = game.split_once(',')?;
        let (y, layout) = rest.split_once(',')?;
        Some((Cell::new(x.parse().ok()?, y.parse().ok()?), layout))
    };
    let (start, layout) =
        parts().context("after the colon, expected a start cell 'X,Y,' or the letter u or m")?;
    ensure!(
        shape.contains(start),
        "the start cell {},{} is off the {shape} board",
        start.x,
        start.y
    );
    Ok((Some(start), layout))
}

/// `offset` is where `layout` starts in the ID.
fn layout_bytes(layout: &str, shape: Shape, offset: usize) -> Result<Vec<u8>> {
    let hex = layout.strip_prefix(['m', 'u']).unwrap_or(layout);
    let mut bytes = vec![0; hex.len().div_ceil(2)];
    for (index, letter) in hex.chars().enumerate() {
        let place = offset + layout.len() - hex.len() + index + 1;
        let digit = letter
            .to_digit(16)
            .with_context(|| format!("character {place}, {letter:?}, is not a hex digit"))?;
        bytes[index / 2] |= (digit as u8) << if index % 2 == 0 { 4 } else { 0 };
    }
    let needed = shape.area().div_ceil(4);
    ensure!(
        hex.len() == needed,
        "a {shape} board needs {needed} hex digits, but there are {}",
        hex.len()
    );
    let spare_bits = (1u8 << (8 * bytes.len() - shape.area())) - 1;
    ensure!(
        bytes[bytes.len() - 1] & spare_bits == 0,
        "the last digit has bits set beyond the {shape} board"
    );
    if layout.starts_with('m') {
        let middle = bytes.len() / 2;
        let (first, second) = bytes.split_at_mut(middle);
        mask(second, first);
        second[second.len() - 1] &= !spare_bits;
        mask(first, second);
    }
    Ok(bytes)
}

fn mask(bytes: &mut [u8], key: &[u8]) {
    let keyed = Sha1::new_with_prefix(key);
    let stream =
        (0u32..).flat_map(|counter| keyed.clone().chain_update(counter.to_string()).finalize());
    bytes.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
}

/// An unmasked ID.
pub fn id(shape: Shape, mines: impl Iterator<Item = Cell>, start: Option<Cell>) -> String {
    let mut id = match start {
        Some(Cell { x, y }) => format!("{shape}:{x},{y},u"),
        None => format!("{shape}:u"),
    };
    let bytes = bitmap::pack(shape, mines);
    let digits =
        bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]).take(shape.area().div_ceil(4));
    id.extend(digits.map(|digit| char::from(b"0123456789abcdef"[usize::from(digit)])));
    id
}
