//! `mines generate`.

use std::io::{self, IsTerminal, Write};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use mines_core::deal::{self, Deal, DealError, Grade};
use mines_core::rules::{Cell, Size};

use super::dealing::{Dealing, SMALL_BOARD_CELLS, instead_of};
use crate::exit::Usage;
use crate::formats::tatham;

/// A run shorter than this shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(500);
/// IDs are printed once they cover this many cells, since a write for each costs as much as a deal.
const BATCH_CELLS: usize = 20_000;
/// A start further from an edge than this is as good as any in the middle.
const EDGE_REACH: u32 = 2;

#[derive(clap::Args)]
pub struct Arguments {
    /// easy, hard, beginner, intermediate, expert, or WxHnM such as 30x16n99
    size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// Seeds the generator; the first board is that of game number N
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// no-guess, safe-start, safe-cell or classic [default: no-guess]
    #[arg(long)]
    deal: Option<Deal>,
    /// Only no-guess boards that need exactly this logic: singles, pairs, chains or counting
    #[arg(long)]
    grade: Option<Grade>,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let Arguments { size, count, seed, deal, grade } = arguments;
    let dealing = Dealing::new(deal, grade, Deal::NoGuess)?;
    let bar = io::stderr().is_terminal().then(|| progress_bar(count)).transpose()?;
    let mut seed = seed.unwrap_or_else(crate::fresh_seed);
    let (mut left, mut batch) = (count, String::new());
    while left > 0 {
        let boards = left.min(1 + (BATCH_CELLS / size.shape().area()) as u64);
        batch.clear();
        let dealt = (0..boards).try_for_each(|_| {
            batch += &id(size, dealing, seed)?;
            batch.push('\n');
            seed = deal::next_seed(seed);
            anyhow::Ok(())
        });
        let mut print = || out.write_all(batch.as_bytes());
        match &bar {
            Some(bar) => {
                bar.inc(boards);
                if io::stdout().is_terminal() { bar.suspend(print)? } else { print()? }
            }
            None => print()?,
        }
        dealt?;
        left -= boards;
    }
    Ok(())
}

fn id(size: Size, dealing: Dealing, seed: u64) -> Result<String> {
    let shape = size.shape();
    let start = deal::start_cell(shape, seed);
    let (start, mines) = deal_from(start, size, dealing, seed).map_err(|error| match error {
        DealError::TooDense(_) => {
            anyhow!("{error}; use fewer mines, another shape, or --deal safe-start")
        }
        DealError::NoneOfGrade(_, grade) => anyhow!("{error}; {}", instead_of(size, grade)),
        _ => anyhow!(Usage(error.to_string())),
    })?;
    // An ID opens its start cell, so on a classic board that must be one without a mine.
    let is_safe = |cell: &Cell| {
        dealing.deal != Deal::Classic
            || mines.binary_search_by_key(&(cell.y, cell.x), |mine| (mine.y, mine.x)).is_err()
    };
    let start = [start].into_iter().chain(shape.cells()).find(is_safe);
    Ok(tatham::id(shape, mines.iter().copied(), start))
}

/// Deals from `start`, or from another cell if that one has no board.
fn deal_from(
    start: Cell,
    size: Size,
    dealing: Dealing,
    seed: u64,
) -> Result<(Cell, Vec<Cell>), DealError> {
    let shape = size.shape();
    // Giving up is slow, so cells that lie alike towards the edges get one try between them.
    let from_edge = |at: u32, side: u32| at.min(side - 1 - at).min(EDGE_REACH);
    let mut failed = Vec::new();
    for start in [start].into_iter().chain(shape.cells()) {
        let place = [from_edge(start.x, shape.width()), from_edge(start.y, shape.height())];
        if failed.contains(&place) {
            continue;
        }
        match dealing.mines(size, start, seed) {
            Err(DealError::TooDense(_) | DealError::NoneOfGrade(..))
                if shape.area() <= SMALL_BOARD_CELLS =>
            {
                failed.push(place)
            }
            dealt => return dealt.map(|mines| (start, mines)),
        }
    }
    Err(dealing
        .grade
        .map_or(DealError::TooDense(size), |grade| DealError::NoneOfGrade(size, grade)))
}

fn progress_bar(count: u64) -> Result<ProgressBar> {
    let bar = ProgressBar::with_draw_target(Some(count), ProgressDrawTarget::hidden())
        .with_style(ProgressStyle::with_template(
            "{spinner} {wide_bar} {pos}/{len} boards, {eta} left",
        )?)
        .with_finish(ProgressFinish::AndClear);
    let waiting = bar.downgrade();
    thread::spawn(move || {
        thread::sleep(PATIENCE);
        if let Some(bar) = waiting.upgrade() {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
    Ok(bar)
}
