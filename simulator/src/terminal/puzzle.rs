//! `mines puzzle`.

use std::io::Write;

use anyhow::Result;
use mines_core::Heap;
use mines_core::deal::next_seed;
use mines_core::rules::{Cell, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Lesson, Puzzle, PuzzleMaker};
use serde_json::json;

use super::cells_json;
use super::play::cell_name;
use super::reasoning::Reasoning;

/// Prose on the sheet is broken to this many columns.
const COLUMNS: usize = 78;

#[derive(clap::Args)]
pub struct Arguments {
    /// all-mines, all-safe, 1-1, 1-2, reduction, 1-2-1, holes, triangles, counting, three-numbers, chains or guessing
    lesson: Lesson,
    /// How many puzzles
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Seeds the generator
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON, one puzzle a line
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { lesson, count, seed, json }: Arguments, out: &mut dyn Write) -> Result<()> {
    let first = seed.unwrap_or_else(crate::fresh_seed);
    // The answers make each puzzle again, so that a long sheet takes no more memory.
    let puzzles = || {
        let mut solver = Solver::<Heap>::default();
        let seeds = std::iter::successors(Some(first), |&seed| Some(next_seed(seed)));
        (1..=count).zip(seeds.map(move |seed| PuzzleMaker::new(lesson, seed).finish(&mut solver)))
    };
    if json {
        return puzzles().try_for_each(|(_, puzzle)| write_json(out, &puzzle));
    }
    let task = match lesson {
        Lesson::Guessing => "In each puzzle, find the covered cell that is safest to dig.",
        Lesson::AllMines => "In each puzzle, find every cell that must be a mine.",
        _ => "In each puzzle, find every cell that must be safe or must be a mine.",
    };
    writeln!(out, "{} (seed {first})\n\n{}\n", lesson.title(), wrapped(lesson.idea()))?;
    writeln!(out, "{task}\nA dot is a covered cell, and F is a flag on a known mine.")?;
    for (number, puzzle) in puzzles() {
        write_question(out, number, &puzzle)?;
    }
    writeln!(out, "\nAnswers")?;
    let mut solver = Solver::default();
    puzzles().try_for_each(|(number, puzzle)| write_answer(out, number, &puzzle, &mut solver))
}

fn wrapped(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COLUMNS => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}

fn rows(puzzle: &Puzzle) -> Vec<String> {
    let position = puzzle.position();
    let rows = position.tiles().chunks(position.size().shape().width() as usize);
    rows.map(|row| String::from_utf8_lossy(row).replace(' ', ".")).collect()
}

fn write_json(out: &mut dyn Write, puzzle: &Puzzle) -> Result<()> {
    let line = json!({
        "lesson": puzzle.lesson().name(),
        "rows": rows(puzzle),
        "mines": puzzle.position().size().mines(),
        "safe": cells_json(puzzle.safe()),
        "sure": cells_json(puzzle.sure()),
        "safest": cells_json(puzzle.safest()),
    });
    Ok(writeln!(out, "{line}")?)
}

fn write_question(out: &mut dyn Write, number: u64, puzzle: &Puzzle) -> Result<()> {
    let position = puzzle.position();
    let flags = position.tiles().iter().filter(|tile| **tile == tile::FLAG).count();
    let total = position.size().mines() as usize;
    writeln!(out, "\nPuzzle {number}. Mines: {total} in all, {} left to find.", total - flags)?;
    let letters = ('A'..).take(position.size().shape().width() as usize);
    writeln!(out, "__|{}", letters.map(|letter| format!("_{letter}_")).collect::<String>())?;
    for (row, tiles) in (1..).zip(rows(puzzle)) {
        let cells: Vec<_> = tiles.chars().map(String::from).collect();
        writeln!(out, "{row:2}| {}", cells.join("  "))?;
    }
    Ok(())
}

fn write_answer(
    out: &mut dyn Write,
    number: u64,
    puzzle: &Puzzle,
    solver: &mut Solver<Heap>,
) -> Result<()> {
    write!(out, "\nPuzzle {number}.")?;
    let lists: [(_, Vec<_>); 3] = [
        ("Safe", puzzle.safe().collect()),
        ("Mines", puzzle.sure().collect()),
        ("Safest", puzzle.safest().collect()),
    ];
    for (title, cells) in lists.into_iter().filter(|(_, cells)| !cells.is_empty()) {
        write!(
            out,
            " {title}: {}.",
            cells.into_iter().map(cell_name).collect::<Vec<_>>().join(" ")
        )?;
    }
    writeln!(out)?;
    let position = puzzle.position();
    if let Some(goal) = puzzle.goal() {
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
