//! A board in the terminal, with some cells marked by letters.

use std::io::{self, IsTerminal, Write};
use std::ops::Range;

use mines_core::rules::{Cell, Position, tile};
use mines_trainer::pace::Window;

/// What fits a terminal of 80 columns. A larger board is cropped around the first mark.
const MOST_COLUMNS: u32 = 36;
const MOST_ROWS: u32 = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Move,
    Chord,
    Needed,
    Safe,
    Safest,
    WrongFlag,
}

impl Mark {
    /// Its letter, its meaning, and its colours on a terminal.
    fn look(self) -> (char, &'static str, &'static str) {
        match self {
            Self::Move => ('X', "the move", "1;97;41"),
            Self::Chord => ('X', "dug by the chord", "1;97;41"),
            Self::Needed => ('X', "the cell that took the time", "1;97;44"),
            Self::Safe => ('S', "provably safe", "1;30;42"),
            Self::Safest => ('?', "the safest", "1;30;43"),
            Self::WrongFlag => ('!', "the wrong flag", "1;97;45"),
        }
    }
}

/// The cell must be on the board.
pub fn tile_at(board: Position<'_>, cell: Cell) -> u8 {
    board.tiles()[board.size().shape().index(cell)]
}

fn window(side: u32, most: u32, middle: u32) -> Range<u32> {
    let start = middle.saturating_sub(most / 2).min(side.saturating_sub(most));
    start..side.min(start + most)
}

/// Where a cell has several `marks`, the first one shows.
pub fn write(out: &mut dyn Write, board: Position<'_>, marks: &[(Cell, Mark)]) -> io::Result<()> {
    let middle = marks.first().map(|(cell, _)| *cell).unwrap_or_default();
    let columns = window(board.size().shape().width(), MOST_COLUMNS, middle.x);
    let rows = window(board.size().shape().height(), MOST_ROWS, middle.y);
    write_cells(out, (columns, rows), |cell| tile_at(board, cell), marks)
}

pub fn write_window(out: &mut dyn Write, part: &Window, marks: &[(Cell, Mark)]) -> io::Result<()> {
    let Window { corner, shape, .. } = *part;
    let ranges = (corner.x..corner.x + shape.width(), corner.y..corner.y + shape.height());
    write_cells(out, ranges, |cell| part.tiles[part.index_of(cell)], marks)
}

fn write_cells(
    out: &mut dyn Write,
    (columns, rows): (Range<u32>, Range<u32>),
    tile_at: impl Fn(Cell) -> u8,
    marks: &[(Cell, Mark)],
) -> io::Result<()> {
    let unwanted = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let colour = io::stdout().is_terminal() && !unwanted;

    // A column's number is written downwards.
    for place in [100, 10, 1].into_iter().filter(|place| *place <= columns.end) {
        let digit =
            |x: u32| if x + 1 < place { "  ".into() } else { format!(" {}", (x + 1) / place % 10) };
        writeln!(out, "     {}", columns.clone().map(digit).collect::<String>())?;
    }
    let mut shown = Vec::new();
    for y in rows {
        let mut line = format!("{:3} |", y + 1);
        for cell in columns.clone().map(|x| Cell::new(x, y)) {
            line.push(' ');
            let Some(&(_, mark)) = marks.iter().find(|(marked, _)| *marked == cell) else {
                line.push(match tile_at(cell) {
                    tile::UNREVEALED => '.',
                    b'0' => ' ',
                    shown => shown.into(),
                });
                continue;
            };
            match mark.look() {
                (letter, _, style) if colour => line += &format!("\x1b[{style}m{letter}\x1b[0m"),
                (letter, ..) => line.push(letter),
            }
            if !shown.contains(&mark) {
                shown.push(mark);
            }
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    shown.sort_by_key(|mark| *mark as u8);
    let key: Vec<_> =
        shown.iter().map(|mark| format!("{} {}", mark.look().0, mark.look().1)).collect();
    writeln!(out, "      {}", key.join("   "))
}
