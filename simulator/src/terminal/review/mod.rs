//! `mines review`: what to learn from replays. Only one game is in memory at a time.

mod game;
mod json;
mod picture;
mod text;
mod totals;

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use game::Game;
use indicatif::{ProgressBar, ProgressFinish};
use mines_core::solver::Solver;
pub use text::write_proof;
use totals::Totals;

use crate::exit::{printable, report};
use crate::files;
use crate::formats;

#[derive(clap::Args)]
pub struct Arguments {
    /// Replay files in any format that is read; - is standard input
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<OsString>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// Print only the summaries, without the findings and their boards
    #[arg(long, conflicts_with = "json")]
    summary: bool,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let count = arguments.replays.len();
    let solver = &mut Solver::default();
    let mut totals = Totals::default();
    let mut failed = 0;
    // It draws only if standard error is a terminal.
    let progress = if count > 1 { ProgressBar::new(count as u64) } else { ProgressBar::hidden() };
    let progress = progress.with_finish(ProgressFinish::AndClear);
    for (index, path) in arguments.replays.iter().enumerate() {
        let name = files::name(Path::new(path));
        // Reading may warn, so the bar makes way for it as it does for the report.
        let opened = progress.suspend(|| formats::open(path));
        match opened.and_then(|document| Game::review(document, &name, solver)) {
            Ok(game) => {
                let mut page = Vec::new();
                if arguments.json {
                    json::write(&mut page, &name, &game, solver)?;
                } else if count == 1 {
                    writeln!(page, "{}", printable(&name))?;
                    text::write(&mut page, &game, solver, !arguments.summary)?;
                } else {
                    writeln!(page, "[{}/{count}] {}", index + 1, printable(&name))?;
                    text::write(&mut page, &game, solver, !arguments.summary)?;
                    writeln!(page)?;
                    totals.add(&game, solver)?;
                }
                progress.suspend(|| out.write_all(&page))?;
            }
            Err(error) if count == 1 => return Err(error),
            Err(error) => {
                failed += 1;
                progress.suspend(|| report(&error));
            }
        }
        progress.inc(1);
    }
    progress.finish_and_clear();
    totals.write(out)?;
    if failed > 0 {
        bail!("{failed} of the {count} files could not be reviewed");
    }
    Ok(())
}
