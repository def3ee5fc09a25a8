//! Game IDs of Mines in Simon Tatham's Portable Puzzle Collection.

use anyhow::{Context, Result, bail, ensure};
use mines_core::rules::{Cell, Shape};
use percent_encoding::percent_decode_str;
use sha1::{Digest, Sha1};

use crate::text::{excerpt, is_blank};
use crate::{Document, bitmap, checked_shape};

const HOW_TO_GET_AN_ID: &str =
    "open it in sgt-mines, dig a cell, and copy the ID from Game > Specific";

/// What wraps an ID or a link in a message, or ends the sentence that it stands in.
const PUNCTUATION: [char; 10] = ['<', '>', '(', ')', '[', ']', '.', ',', ';', '!'];

/// A text as pasted, in lower case and without its quotes, line breaks, escapes and label.
fn tidied(text: &str) -> String {
    let is_quote = |letter| matches!(letter, '"' | '\'' | '`' | '‘' | '’' | '“' | '”');
    let mut text = percent_decode_str(text).decode_utf8_lossy().to_ascii_lowercase();
    text.retain(|letter| !is_blank(letter) && !is_quote(letter));
    let text = text.trim_matches(PUNCTUATION);
    let labelled = ["gameid:", "randomseed:"].iter().find_map(|label| text.strip_prefix(label));
    labelled.unwrap_or(text).trim_matches(PUNCTUATION).into()
}

/// The web game keeps its ID after the `#` of its address, and some ports of it in `?id=`.
fn id_in_link(text: &str) -> Option<&str> {
    let after = |mark| {
        let (address, rest) = text.split_once(mark)?;
        let id = rest.split('&').next()?;
        (address.contains(['/', '.']) && starts_as_an_id(id)).then_some(id)
    };
    ["#", "?id=", "&id="].into_iter().find_map(after)
}

fn is_link(text: &str) -> bool {
    text.starts_with("http://") || text.starts_with("https://")
}

fn starts_as_an_id(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).starts_with([':', '#'])
}

/// Whether a text starts as an ID, a seed or a link does.
pub fn resembles(text: &str) -> bool {
    let start = tidied(&text[..text.floor_char_boundary(4096)]);
    starts_as_an_id(&start) || is_link(&start) || id_in_link(&start).is_some()
}

/// Whether a text starts with an ID or a seed, sound or not. A time of day and a row with `#` for a
/// covered cell also start as those do, but name no height or number of mines.
pub(crate) fn has_id(text: &str) -> bool {
    let start = tidied(&text[..text.floor_char_boundary(4096)]);
    let id = id_in_link(&start).unwrap_or(&start);
    let parameters = id.split([':', '#']).next().unwrap_or(id);
    let names_a_size =
        parameters.contains(['x', 'n']) && sides(parameters).is_some_and(|(width, _)| width > 0);
    starts_as_an_id(id) && (names_a_size || read(text).is_ok())
}

/// Whether a file is meant as an ID. A link alone is, even if it holds none.
pub(crate) fn is_meant(text: &str) -> bool {
    has_id(text) || (text.split_whitespace().nth(1).is_none() && is_link(&tidied(text)))
}

/// Whether a line has nothing but what may stand around an ID, such as its label.
pub(crate) fn is_wrapping(line: &str) -> bool {
    tidied(line).is_empty()
}

/// Reads one ID, or a link that holds one.
pub fn read(text: &str) -> Result<Document> {
    let text = tidied(text);
    let id = id_in_link(&text).unwrap_or(&text);
    ensure!(
        !is_link(id),
        "this link holds no game ID, and nothing is fetched; \
         in the web game, dig a cell and copy the link named 'by game ID'"
    );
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

fn sides(parameters: &str) -> Option<(u32, u32)> {
    let size = parameters.strip_suffix('a').unwrap_or(parameters);
    let (sides, mines) = size.split_once('n').unwrap_or((size, "0"));
    let (width, height) = sides.split_once('x').unwrap_or((sides, sides));
    mines.parse::<u64>().ok().and(width.parse().ok().zip(height.parse().ok()))
}

fn shape(parameters: &str) -> Result<Shape> {
    let (width, height) = sides(parameters).with_context(|| {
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
