//! One puzzle as a question, an answer, or a line of JSON.

use std::io::Write;

use anyhow::Result;
use mines_core::Heap;
use mines_core::rules::{Cell, tile};
use mines_core::solver::Solver;
use mines_core::teach::Goal;
use mines_trainer::puzzle::Problem;
use serde_json::{Map, Value, json};

use crate::terminal::play::cell_name;
use crate::terminal::reasoning::Reasoning;
use crate::terminal::{cells_json, wrapped};

pub const KEY: &str = "A dot is a covered cell, and F is a flag on a known mine.";
/// Prose on the sheet is broken to this many columns.
pub const COLUMNS: usize = 78;

/// The puzzle's fields follow those that are in `line`.
pub fn write_json(
    out: &mut dyn Write,
    mut line: Map<String, Value>,
    puzzle: &Problem,
) -> Result<()> {
    let fields = [
        ("lesson", json!(puzzle.technique.name())),
        ("rows", puzzle.rows().split('/').collect()),
        ("mines", json!(puzzle.mines())),
        ("safe", cells_json(puzzle.safe.iter().copied())),
        ("sure", cells_json(puzzle.sure.iter().copied())),
        ("safest", cells_json(puzzle.safest.iter().copied())),
        ("rating", json!(puzzle.rating)),
    ];
    line.extend(fields.map(|(name, value)| (name.into(), value)));
    Ok(writeln!(out, "{}", Value::from(line))?)
}

pub fn write_question(
    out: &mut dyn Write,
    number: u64,
    puzzle: &Problem,
    about: Option<&str>,
) -> Result<()> {
    let (position, total) = (puzzle.position(), puzzle.mines() as usize);
    let flags = position.tiles().iter().filter(|tile| **tile == tile::FLAG).count();
    writeln!(out, "\nPuzzle {number}. Mines: {total} in all, {} left to find.", total - flags)?;
    if let Some(about) = about {
        writeln!(out, "{about}")?;
    }
    let shape = position.size().shape();
    let letters = |x| format!("{:_^3}", cell_name(Cell::new(x, 0)).trim_end_matches('1'));
    let margin = if shape.height() < 100 { 2 } else { 3 };
    let columns: String = (0..shape.width()).map(letters).collect();
    writeln!(out, "{}|{columns}", "_".repeat(margin))?;
    for (row, tiles) in (1..).zip(puzzle.rows().split('/')) {
        let cells: Vec<_> = tiles.chars().map(String::from).collect();
        writeln!(out, "{row:margin$}| {}", cells.join("  "))?;
    }
    Ok(())
}

/// Without a goal, it gives the odds in the place of a proof.
pub fn write_answer(
    out: &mut dyn Write,
    number: u64,
    puzzle: &Problem,
    goal: Option<Goal>,
    solver: &mut Solver<Heap>,
) -> Result<()> {
    let mut answer = format!("Puzzle {number}.");
    let lists = [("Safe", &puzzle.safe), ("Mines", &puzzle.sure), ("Safest", &puzzle.safest)];
    for (title, cells) in lists.into_iter().filter(|(_, cells)| !cells.is_empty()) {
        let names: Vec<_> = cells.iter().copied().map(cell_name).collect();
        answer += &format!(" {title}: {}.", names.join(" "));
    }
    writeln!(out, "\n{}", wrapped(&answer, COLUMNS))?;
    let position = puzzle.position();
    if let Some(goal) = goal {
        return Ok(Reasoning::find(solver, position, goal).write(out, cell_name)?);
    }
    let odds = solver.odds(position)?;
    let chance = |cell: Cell| {
        let chance = odds.chance(cell).filter(|chance| *chance < 1.0)?;
        Some(format!("{} {:.0}%", cell_name(cell), 100.0 * chance))
    };
    let chances: Vec<_> = position.size().shape().cells().filter_map(chance).collect();
    Ok(writeln!(out, "  Chance of a mine: {}", chances.join(", "))?)
}
