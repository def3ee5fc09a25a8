//! `.board`, the board that Metasweeper copies: a layout, a position, or both.

use anyhow::{Context, Result, bail, ensure};
use mines_core::rules::{Layout, Shape, tile};

use crate::position::Grid;
use crate::text::{self, excerpt, is_blank, key_and_value};
use crate::{Document, checked_shape};

const TITLE: &str = "MINESWEEPER-BOARD";
const REAL: &str = "[real]";
const VIEW: &str = "[view]";

pub fn resembles(text: &str) -> bool {
    text::lines(text).take(20).any(|(_, line)| {
        let is_title = line.starts_with('#') && line.to_ascii_uppercase().contains(TITLE);
        is_title || line.eq_ignore_ascii_case(REAL) || line.eq_ignore_ascii_case(VIEW)
    })
}

/// `None` if the file holds only a position.
pub fn read_layout(text: &str) -> Result<Option<Document>> {
    let Some(real) = Contents::read(text)?.real else { return Ok(None) };
    let mines = real.shape.cells().zip(real.tiles).filter(|&(_, it)| it == tile::MINE);
    let layout = Layout::new(real.shape, mines.map(|(cell, _)| cell))?;
    Ok(Some(Document { layout, start: None, replay: None }))
}

/// What the player sees; every cell is covered if the file holds only a layout.
pub fn read_position(text: &str) -> Result<Grid> {
    let Contents { real, view } = Contents::read(text)?;
    let mines = real.as_ref().and_then(|real| real.mines);
    let covered = real.map(|real| Grid { tiles: vec![tile::UNREVEALED; real.tiles.len()], ..real });
    let grid = view.or(covered).context("it has no cells")?;
    Ok(Grid { mines: grid.mines.or(mines), ..grid })
}

/// At least one is there.
#[derive(Default)]
struct Contents {
    real: Option<Grid>,
    view: Option<Grid>,
}

/// What the header says, or else the first section.
#[derive(Default)]
struct Numbers {
    rows: Option<u32>,
    columns: Option<u32>,
    mines: Option<u32>,
}

impl Contents {
    fn read(text: &str) -> Result<Self> {
        let mut number = 1;
        let mut contents = Self::default();
        let mut read = || {
            let mut lines = text::lines(text).peekable();
            let mut numbers = Numbers::default();
            while let Some((at, line)) = lines.next() {
                number = at;
                let is_real = line.eq_ignore_ascii_case(REAL);
                if !is_real && !line.eq_ignore_ascii_case(VIEW) {
                    numbers.note(line)?;
                    continue;
                }
                let mut tiles = Vec::new();
                while let Some((at, row)) = lines.next_if(|(_, row)| !row.starts_with('[')) {
                    number = at;
                    numbers.add_row(row, is_real, &mut tiles)?;
                }
                let grid = numbers.finish(tiles, is_real)?;
                let section = if is_real { &mut contents.real } else { &mut contents.view };
                ensure!(section.replace(grid).is_none(), "{line} is given twice");
            }
            ensure!(
                contents.real.is_some() || contents.view.is_some(),
                "the file ends before a {REAL} or {VIEW} section"
            );
            Ok(())
        };
        read().with_context(|| format!("bad .board file: line {number}"))?;
        Ok(contents)
    }
}

impl Numbers {
    /// Comments and other keys are passed over.
    fn note(&mut self, line: &str) -> Result<()> {
        let Some((key, value)) = key_and_value(line) else { return Ok(()) };
        let field = match key.as_str() {
            "rows" => &mut self.rows,
            "columns" => &mut self.columns,
            "mines" => &mut self.mines,
            _ => return Ok(()),
        };
        let number = value.parse().ok();
        let problem = || format!("the {key} must be a whole number, not {}", excerpt(value));
        *field = Some(number.with_context(problem)?);
        Ok(())
    }

    fn add_row(&mut self, row: &str, is_real: bool, tiles: &mut Vec<u8>) -> Result<()> {
        // A keycap emoji is a plain digit and these two marks.
        let letters =
            row.chars().filter(|&it| !is_blank(it) && !matches!(it, '\u{FE0F}' | '\u{20E3}'));
        let cells: Vec<_> = match letters.map(|letter| cell(letter, is_real)).collect() {
            // A row that starts with a wrong flag looks like a comment, but reads as cells.
            Err(_) if row.starts_with('#') => return Ok(()),
            cells => cells?,
        };
        let found = cells.len() as u32;
        let columns = *self.columns.get_or_insert(found);
        ensure!(found == columns, "the row has {found} cells, but the board has {columns} columns");
        checked_shape(columns, tiles.len() as u32 / columns.max(1) + 1)?;
        tiles.extend(cells);
        Ok(())
    }

    fn finish(&mut self, tiles: Vec<u8>, is_real: bool) -> Result<Grid> {
        let columns =
            self.columns.filter(|_| !tiles.is_empty()).context("the section has no rows")?;
        let found = tiles.len() as u32 / columns;
        let rows = *self.rows.get_or_insert(found);
        ensure!(found == rows, "the section has {found} rows, but the board has {rows}");
        if is_real {
            let found = tiles.iter().filter(|&&it| it == tile::MINE).count() as u32;
            let mines = *self.mines.get_or_insert(found);
            ensure!(found == mines, "the board has {found} mines, but the header says {mines}");
        }
        Ok(Grid { shape: Shape::new(columns, rows)?, tiles, mines: self.mines })
    }
}

fn cell(letter: char, is_real: bool) -> Result<u8> {
    Ok(match letter.to_ascii_uppercase() {
        '0'..='8' => letter as u8,
        '*' | '💣' => tile::MINE,
        _ if is_real => bail!("{letter:?} is not a cell of a layout, which has 0-8 and *"),
        'U' | '⬜' | '?' | '❓' => tile::UNREVEALED,
        // A flag proves nothing, so one that turned out wrong is like any other.
        'F' | '🚩' | '#' | '❌' => tile::FLAG,
        'X' | '💥' | '@' => tile::MINE,
        _ => bail!("{letter:?} is not a cell of a position, which has 0-8, U, F, #, X and @"),
    })
}
