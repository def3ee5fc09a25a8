//! `mines review`: what to learn from replays. Only one game is in memory at a time.

mod game;
mod json;
mod picture;
mod text;
mod totals;
mod unjudged;

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use game::Game;
use mines_core::solver::Solver;
use totals::Totals;
use unjudged::Unjudged;

use super::batch;

#[derive(clap::Args)]
pub struct Arguments {
    /// Replays in any format that is read, sets of them, or folders; - is standard input
    #[arg(required = true, value_name = "REPLAY")]
    replays: Vec<OsString>,
    /// Print a line of JSON for each game
    #[arg(long)]
    json: bool,
    /// Print only the summaries, without the findings and their boards
    #[arg(long, conflicts_with = "json")]
    summary: bool,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let solver = &mut Solver::default();
    let mut totals = Totals::default();
    let count = batch::run(&arguments.replays, out, |document, page| {
        let is_one_of_many = !arguments.json && !page.is_alone;
        if !arguments.json {
            page.write_heading()?;
        }
        let name = page.json_name();
        if let Some(game) = Unjudged::of(&document) {
            match arguments.json {
                true => game.write_json(&mut page.text, name)?,
                false => game.write_text(&mut page.text)?,
            }
            totals.unjudged += u32::from(is_one_of_many);
        } else {
            let game = Game::review(document, &page.name(), solver)?;
            match arguments.json {
                true => json::write(&mut page.text, name, &game, solver)?,
                false => text::write(&mut page.text, &game, solver, !arguments.summary)?,
            }
            if is_one_of_many {
                totals.add(&game, solver)?;
            }
        }
        if is_one_of_many {
            writeln!(page.text)?;
        }
        Ok(())
    })?;
    totals.write(out)?;
    count.check("reviewed")
}
