//! The `mines` command.

mod analyse;
mod batch;
mod dealing;
mod documents;
mod export;
mod generate;
mod guess;
mod hint;
mod history;
mod play;
mod puzzle;
mod reasoning;
mod review;
mod stats;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};
pub use dealing::Dealing;
use mines_core::rules::Cell;
use serde_json::Value;

/// Minesweeper in the terminal, and tools for boards, positions and replays.
///
/// With no command, it plays.
#[derive(Parser)]
#[command(name = "mines", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Play the ASCII game, up to 16x16
    Play(play::Arguments),
    /// Print boards as Tatham game IDs, one a line
    Generate(generate::Arguments),
    /// Print each covered cell's exact chance of a mine
    Odds(analyse::Arguments),
    /// Explain the simplest deduction in a position, step by step
    Hint(analyse::Arguments),
    /// Print puzzles of a technique, near a rating or from your mistakes, with their answers
    Puzzle(puzzle::Arguments),
    /// Describe boards and replays
    Info(documents::Info),
    /// Show what to learn from replays: guesses, mistakes and long thinks
    Review(review::Arguments),
    /// Write a board or a replay in another format
    Convert(documents::Convert),
    /// Print the statistics of the simulator, or of a Proteus's card
    Stats(stats::Arguments),
    /// Print the last 50 games, oldest first
    History(history::Arguments),
    /// Write the last finished game as a replay
    Export(export::Arguments),
}

/// Runs `mines`.
pub fn main() -> ExitCode {
    let Arguments { command, play } = Arguments::parse();
    let out = &mut io::stdout().lock();
    let result = match command.unwrap_or(Command::Play(play.into())) {
        Command::Play(arguments) => play::run(arguments, out),
        Command::Generate(arguments) => generate::run(arguments, out),
        Command::Odds(arguments) => analyse::odds(&arguments, out),
        Command::Hint(arguments) => analyse::hint(&arguments, out),
        Command::Puzzle(arguments) => puzzle::run(arguments, out),
        Command::Info(arguments) => documents::info(&arguments, out),
        Command::Review(arguments) => review::run(&arguments, out),
        Command::Convert(arguments) => documents::convert(&arguments),
        Command::Stats(arguments) => stats::run(arguments, out),
        Command::History(arguments) => history::run(arguments, out),
        Command::Export(arguments) => export::run(arguments),
    };
    crate::exit::finish(result.and_then(|()| Ok(out.flush()?)))
}

/// Cells as `[x, y]` pairs, counted from 0.
pub fn cells_json(cells: impl Iterator<Item = Cell>) -> Value {
    cells.map(|cell| [cell.x, cell.y]).collect()
}

/// The length of a game, cut to hundredths as on the screen.
fn game_time(ms: i64) -> String {
    format!("{}.{:02} s", ms / 1000, ms % 1000 / 10)
}

/// Breaks prose between words, into lines of at most so many columns.
fn wrapped(text: &str, columns: usize) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < columns => *line += &format!(" {word}"),
            _ => lines.push(word.into()),
        }
    }
    lines.join("\n")
}
