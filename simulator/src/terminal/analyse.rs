//! `mines odds` and `mines hint`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use mines_core::Heap;
use mines_core::rules::{Cell, Position, Size};
use mines_core::solver::{SolveError, Solver};
use mines_core::teach::Lesson;
use mines_formats::position::Grid;
use serde_json::json;

use super::hint::Explanation;
use super::{cells_json, guess};
use crate::exit::Usage;
use crate::{files, formats};

#[derive(clap::Args)]
pub struct Arguments {
    /// Rows of . (covered), F (flag), 0-8 and * (a mine on show), a .mine or .board file, or a line of puzzle --json; or any board, taken at its start; - is standard input
    file: PathBuf,
    /// The mines on the whole board, flagged or not; a .mine file or a board carries its own
    #[arg(long, value_name = "N")]
    mines: Option<u32>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn read(&self) -> Result<(Size, Vec<u8>)> {
        let name = files::name(&self.file);
        let Grid { shape, tiles, mines } = formats::open_position(&self.file)?;
        let missing =
            || Usage(format!("{name} does not say how many mines the board has; give --mines N"));
        let size =
            Size::new(shape.width(), shape.height(), self.mines.or(mines).ok_or_else(missing)?);
        Ok((size.context("impossible position")?, tiles))
    }
}

pub fn odds(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let (size, tiles) = arguments.read()?;
    let mut solver = Solver::<Heap>::default();
    let odds = solver.odds(Position::new(size, &tiles)?)?;
    let chances: Vec<_> = size.shape().cells().map(|cell| odds.chance(cell)).collect();
    let width = size.shape().width() as usize;
    if arguments.json {
        let rows: Vec<_> = chances.chunks(width).collect();
        return Ok(writeln!(out, "{}", json!({ "probabilities": rows }))?);
    }
    for (chances, tiles) in chances.chunks(width).zip(tiles.chunks(width)) {
        let cells = chances.iter().zip(tiles).map(|(chance, &tile)| match chance {
            None => format!("{:>6}", char::from(tile)),
            Some(0.0) => "  safe".into(),
            Some(1.0) => "  mine".into(),
            Some(chance) => format!("{:5.1}%", (100.0 * chance).clamp(0.1, 99.9)),
        });
        writeln!(out, "{}", cells.collect::<String>())?;
    }
    Ok(())
}

pub fn hint(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let (size, tiles) = arguments.read()?;
    let (position, mut solver) = (Position::new(size, &tiles)?, Solver::<Heap>::default());
    // A hint looks only as far as it must, and would miss a contradiction elsewhere.
    if let Err(error @ SolveError::Impossible(_)) = solver.odds(position) {
        return Err(error.into());
    }
    let explanation = Explanation::find(position, Cell::default())?;
    let hint = &explanation.hint;
    let name = |cell: Cell| format!("({},{})", cell.x + 1, cell.y + 1);
    let best = guess::find(position);
    if arguments.json {
        let answer = json!({
            "safe": cells_json(hint.safe()),
            "mines": cells_json(hint.mines()),
            "clues": cells_json(hint.clues()),
            "guess": hint.guess().map(|cell| [cell.x, cell.y]),
            "best_guess": best.map(|best| [best.cell.x, best.cell.y]),
            "best_guess_text": best.map(|best| best.to_string()),
            "text": hint.to_string(),
            "technique": explanation.technique.map(Lesson::name),
            "given": explanation.reasoning.given_json(),
            "steps": explanation.reasoning.steps_json(name),
            "trial": explanation.reasoning.trial_json(name),
        });
        return Ok(writeln!(out, "{answer}")?);
    }
    match best {
        Some(best) => guess::write(out, &best, name)?,
        None => explanation.write(out, name)?,
    }
    Ok(writeln!(out, "Cells are (column,row), counted from 1.")?)
}
