//! A position as people type it, or in the `.mine` form.

use anyhow::{Context, Result, bail, ensure};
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

    /// Reads rows of cells, or the position in a `.board` file.
    pub fn read(text: &str) -> Result<Self> {
        if board::resembles(text) {
            return board::read_position(text);
        }
        let mut lines = text::lines(text).peekable();
        let header = lines.peek().and_then(|(_, line)| header(line)).inspect(|_| _ = lines.next());
        let (mut tiles, mut width, mut height) = (Vec::new(), header.map(|[width, ..]| width), 0);
        for (number, line) in lines {
            let start = tiles.len();
            for (column, letter) in
                (1..).zip(line.chars().filter(|&letter| !text::is_blank(letter)))
            {
                tiles.push(tile(letter).with_context(|| format!("line {number}, cell {column}"))?);
            }
            let cells = (tiles.len() - start) as u32;
            let width = *width.get_or_insert(cells);
            ensure!(
                cells == width,
                "line {number}: the row has {cells} cells, but the position is {width} wide"
            );
            height += 1;
            checked_shape(width, height).with_context(|| format!("line {number}"))?;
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
