//! Questions, answers, and the board print.

use std::fmt;
use std::io::{self, IsTerminal, StdinLock, Write};
use std::ops::RangeInclusive;

use anyhow::{Context, Result};
use mines_core::rules::{Position, tile};

use crate::exit::excerpt;
use crate::files::StreamLines;

/// The player typed `quit`, or the input ended.
#[derive(Debug)]
pub struct Quit;

impl fmt::Display for Quit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the player has left")
    }
}

impl std::error::Error for Quit {}

pub struct Console<'a> {
    pub out: &'a mut dyn Write,
    input: StreamLines<StdinLock<'static>>,
    colour: bool,
}

impl<'a> Console<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, input: StreamLines::new(io::stdin().lock()), colour: shows_colour() }
    }

    /// The next line that is not blank, trimmed and in lower case.
    pub fn ask(&mut self, prompt: &str) -> Result<String> {
        write!(self.out, "{prompt} ")?;
        self.out.flush()?;
        let line = self.input.next().transpose().context("standard input")?;
        // A terminal has echoed the player's line end; a pipe has not.
        if line.is_none() || !io::stdin().is_terminal() {
            writeln!(self.out)?;
        }
        let line = line.map(|(_, line)| line.to_lowercase());
        Ok(line.filter(|line| !["quit", "q", "exit"].contains(&line.as_str())).ok_or(Quit)?)
    }

    pub fn ask_number(&mut self, prompt: &str, range: RangeInclusive<u64>) -> Result<u64> {
        loop {
            let answer = self.ask(prompt)?;
            match answer.parse() {
                Ok(number) if range.contains(&number) => return Ok(number),
                _ => writeln!(
                    self.out,
                    "{} is not a number from {} to {}.",
                    excerpt(&answer),
                    range.start(),
                    range.end()
                )?,
            }
        }
    }

    pub fn confirm(&mut self, question: &str) -> Result<bool> {
        loop {
            match self.ask(&format!("{question} (y/n)"))?.as_str() {
                "y" | "yes" => return Ok(true),
                "n" | "no" => return Ok(false),
                _ => writeln!(self.out, "Please answer y or n.")?,
            }
        }
    }

    pub fn print_board(&mut self, board: Position<'_>) -> io::Result<()> {
        let width = board.size().shape().width() as usize;
        let letters: String = ('A'..).take(width).map(|letter| format!("_{letter}_")).collect();
        writeln!(self.out, "__|{letters}")?;
        for (number, row) in (1..).zip(board.tiles().chunks(width)) {
            let cells: String = row.iter().map(|&tile| self.cell(tile)).collect();
            writeln!(self.out, "{number:2}|{cells}")?;
        }
        Ok(())
    }

    fn cell(&self, shown: u8) -> String {
        const NUMBERS: [&str; 9] = ["2", "94", "32", "91", "35", "33", "36", "1", "90"];
        let letter = char::from(shown);
        let style = match (shown, tile::number(shown)) {
            _ if !self.colour => return format!(" {letter} "),
            (_, Some(number)) => NUMBERS[usize::from(number)],
            (tile::FLAG, _) => "1;93;100",
            (tile::MINE, _) => "1;97;41",
            _ => "100",
        };
        format!("\x1b[{style}m {letter} \x1b[0m")
    }
}

fn shows_colour() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    // A Windows console prints the codes as they are, unless it has agreed to heed them.
    let heeds_codes = || anstyle_query::windows::enable_ansi_colors() != Some(false);
    io::stdout().is_terminal() && !anstyle_query::no_color() && !is_dumb && heeds_codes()
}
