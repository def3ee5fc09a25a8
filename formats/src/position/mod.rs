//! A position as people type it, in the `.mine` form, in a link or in a puzzle's JSON.

mod link;
mod puzzle;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result, bail, ensure};
pub use link::{link, query};
use mines_core::rules::{Board, Move, Shape, tile};

use crate::text;
use crate::{Document, board, checked_shape};

/// What a player sees of a board.
#[derive(Debug, PartialEq)]
pub struct Grid {
    /// The width and height.
    pub shape: Shape,
    /// Row by row.
    pub tiles: Vec<u8>,
    /// The mine total, if the file carries one.
    pub mines: Option<u32>,
}

/// A first line of `WxHxMINES`.
fn header(line: &str) -> Option<[u32; 3]> {
    let numbers: Option<Vec<_>> =
        line.splitn(4, ['x', 'X']).map(|number| number.trim().parse().ok()).collect();
    numbers?.try_into().ok()
}

fn tile(letter: char) -> Result<u8> {
    Ok(match letter {
        '.' | 'H' | 'h' | 'm' => tile::UNREVEALED,
        'F' | 'f' | 'M' => tile::FLAG,
        '*' | '?' => tile::MINE,
        '0'..='8' => letter as u8,
        _ => {
            bail!("{letter:?} is not a cell; use . (covered), F (flag), 0-8 or * (a mine on show)")
        }
    })
}

/// Tiles as [`Grid::read`] takes them, with `between` between their rows.
pub fn rows(shape: Shape, tiles: &[u8], between: char) -> String {
    let mut text = String::new();
    for (index, &shown) in tiles.iter().enumerate() {
        if index > 0 && index % shape.width() as usize == 0 {
            text.push(between);
        }
        text.push(if shown == tile::UNREVEALED { '.' } else { shown.into() });
    }
    text
}

/// Whether a text starts as a position does, sound or not. A `.board` is left to its reader.
pub fn resembles(text: &str) -> bool {
    let first = text::lines(text).next().map_or("", |(_, line)| line);
    let is_a_row = first.chars().all(|letter| text::is_blank(letter) || tile(letter).is_ok());
    header(first).is_some() || (is_a_row && !first.is_empty()) || is_in_a_link_or_puzzle(text)
}

pub(crate) fn is_in_a_link_or_puzzle(text: &str) -> bool {
    text.contains(link::PLACE) || (puzzle::resembles(text) && text.contains("\"rows\""))
}

impl Grid {
    /// A board with only its start cell open.
    pub fn at_start(document: Document) -> Result<Self> {
        let start = document.safe_start()?;
        let size = document.layout.size();
        let mut board = Board::new(document.layout)?;
        if let Some(start) = start {
            board.apply(Move::Dig(start));
        }
        Ok(Self { shape: size.shape(), tiles: board.tiles().into(), mines: Some(size.mines()) })
    }

    /// Reads rows of cells, or the position in a `.board` file, a link or a puzzle's JSON.
    pub fn read(text: &str) -> Result<Self> {
        if board::resembles(text) {
            return board::read_position(text);
        }
        if puzzle::resembles(text) {
            return puzzle::read(text).context("bad puzzle");
        }
        match text.split_once(link::PLACE) {
            Some((_, query)) => Self::read_query(query.trim_end_matches(text::is_blank)),
            None => Self::read_rows(text, "line"),
        }
    }

    /// `unit` is what an error calls a line of the text.
    fn read_rows(text: &str, unit: &str) -> Result<Self> {
        let mut lines = text::lines(text).peekable();
        let header = lines.peek().and_then(|(_, line)| header(line)).inspect(|_| _ = lines.next());
        let (mut tiles, mut width, mut height) = (Vec::new(), header.map(|[width, ..]| width), 0);
        for (number, line) in lines {
            let start = tiles.len();
            for (column, letter) in
                (1..).zip(line.chars().filter(|&letter| !text::is_blank(letter)))
            {
                tiles
                    .push(tile(letter).with_context(|| format!("{unit} {number}, cell {column}"))?);
            }
            let cells = (tiles.len() - start) as u32;
            let width = *width.get_or_insert(cells);
            ensure!(
                cells == width,
                "{unit} {number}: the row has {cells} cells, but the position is {width} wide"
            );
            height += 1;
            checked_shape(width, height).with_context(|| format!("{unit} {number}"))?;
        }
        ensure!(height > 0, "there are no rows of cells");
        if let Some([_, promised, _]) = header {
            ensure!(
                height == promised,
                "there are {height} rows, but the first line says {promised}"
            );
        }
        Ok(Self {
            shape: checked_shape(width.unwrap_or(0), height)?,
            tiles,
            mines: header.map(|[.., mines]| mines),
        })
    }
}
