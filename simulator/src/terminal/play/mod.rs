//! `mines play`: asks for what the arguments leave open, and plays until the player stops.

mod command;
mod console;
mod round;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result, bail};
pub use command::cell_name;
use console::{Console, Quit};
use mines_core::activity::game::Setup;
use mines_core::deal::{self, Deal, DealError, Grade};
use mines_core::rules::{ParseSizeError, Shape, Size};
use round::Round;

use super::dealing::Dealing;
use crate::exit::{Usage, excerpt};
use crate::formats::{self, Document};

const LONGEST_SIDE: u32 = 16;

#[derive(clap::Args)]
pub struct Options {
    /// A Tatham game ID or a file to play; its start cell is opened
    #[arg(long)]
    board: Option<OsString>,
    /// classic, safe-cell, safe-start or no-guess [default: classic, or no-guess with --grade]
    #[arg(long)]
    deal: Option<Deal>,
    /// Only no-guess boards that need exactly this logic: singles, pairs, chains or counting
    #[arg(long, conflicts_with = "board")]
    grade: Option<Grade>,
    /// The game number: with the same size, deal and first move it gives the same board
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
pub struct Arguments {
    /// easy, hard, beginner, intermediate, or WxHnM such as 8x8n10
    #[arg(conflicts_with = "board")]
    size: Option<Size>,
    #[command(flatten)]
    options: Options,
}

impl From<Options> for Arguments {
    fn from(options: Options) -> Self {
        Self { size: None, options }
    }
}

fn too_large(shape: Shape) -> Option<String> {
    (shape.width().max(shape.height()) > LONGEST_SIDE)
        .then(|| format!("the ASCII game is limited to 16 in each dimension, and this board is {shape}; mines-sim plays up to 30x20"))
}

/// Why a size cannot be played, if it cannot.
fn unplayable(size: Size, deal: Deal) -> Option<String> {
    let has_room = deal == Deal::Classic || (size.mines() as usize) < size.shape().area();
    too_large(size.shape()).or_else(|| (!has_room).then(|| DealError::NoSafeCell.to_string()))
}

pub fn run(Arguments { size, options }: Arguments, out: &mut dyn Write) -> Result<()> {
    let Options { board, deal, grade, mut seed } = options;
    let dealing = Dealing::new(deal, grade, Deal::Classic)?;
    let deal = dealing.deal;
    let document = board.as_deref().map(formats::open).transpose()?;
    if let Some(message) = document.as_ref().and_then(|document| too_large(document.layout.shape()))
    {
        bail!(message);
    }
    let start = document.as_ref().map(Document::safe_start).transpose()?.flatten();
    if let Some(message) = size.and_then(|size| unplayable(size, deal)) {
        bail!(Usage(message));
    }

    let console = &mut Console::new(out);
    writeln!(console.out, "Welcome to Minesweeper! Type help for the moves, or quit to leave.")?;
    let mut rounds = || loop {
        let round = match &document {
            Some(document) => Round::new(
                Setup::loaded(&document.layout, start).context("the board is too large")?,
            )?,
            None => {
                let size = size.map_or_else(|| ask_size(console, deal), Ok)?;
                let seed = seed.map_or_else(|| ask_game_number(console), Ok)?;
                Round::new(Setup::dealt(size, deal, dealing.grade, seed))?
            }
        };
        round.play(console)?;
        seed = seed.map(deal::next_seed);
        if !console.confirm("Play again?")? {
            return anyhow::Ok(());
        }
    };
    rounds().or_else(|error| if error.is::<Quit>() { Ok(()) } else { Err(error) })
}

/// The first answer is a width, or a whole size such as `easy`.
fn ask_size(console: &mut Console<'_>, deal: Deal) -> Result<Size> {
    let sides = 2..=u64::from(LONGEST_SIDE);
    let width = loop {
        let answer = console.ask(&format!("Width (2-{LONGEST_SIDE}), or a size such as easy:"))?;
        if let Some(width) = answer.parse::<u64>().ok().filter(|width| sides.contains(width)) {
            break width;
        }
        let complaint = match answer.parse() {
            Ok(size) => match unplayable(size, deal) {
                Some(reason) => format!("Sorry, {reason}."),
                None => return Ok(size),
            },
            Err(ParseSizeError::Impossible(reason)) => format!("Sorry, {reason}."),
            Err(_) => format!(
                "{} is not a number from 2 to {LONGEST_SIDE}, nor a size: \
                 easy, hard, beginner, intermediate, or one like 8x8n10.",
                excerpt(&answer)
            ),
        };
        writeln!(console.out, "{complaint}")?;
    };
    let height = console.ask_number(&format!("Height (2-{LONGEST_SIDE}):"), sides)?;
    let most = width * height - u64::from(deal != Deal::Classic);
    let mines = console.ask_number(&format!("Mines (1-{most}):"), 1..=most)?;
    Ok(Size::new(width as u32, height as u32, mines as u32)?)
}

fn ask_game_number(console: &mut Console<'_>) -> Result<u64> {
    let number = console.ask_number("Game number (0 for a random one):", 0..=999_999_999)?;
    Ok(if number == 0 { crate::fresh_seed() } else { number })
}
