//! `mines review`: what to learn from replays. Only a few games are in memory at a time.

mod game;
mod json;
mod pace;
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

use super::batch::{self, Page};
use crate::formats::Document;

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
    /// Say where the time and the clicks went, across all the games
    #[arg(long)]
    pace: bool,
}

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    if arguments.pace {
        return pace::run(arguments, out);
    }
    let mut totals = Totals::default();
    let review = |document, page: &mut Page<'_>| review(arguments, document, page);
    let count = batch::run_on_all_cores(&arguments.replays, out, review, |own| totals.add(own))?;
    totals.write(out)?;
    count.check("reviewed")
}

/// Gives what the game adds to the summary across several.
fn review(arguments: &Arguments, document: Document, page: &mut Page<'_>) -> Result<Totals> {
    if !arguments.json {
        page.write_heading()?;
    }
    let name = page.json_name();
    let totals = if let Some(game) = Unjudged::of(&document) {
        match arguments.json {
            true => game.write_json(&mut page.text, name)?,
            false => game.write_text(&mut page.text)?,
        }
        Totals::of_an_unjudged_game()
    } else {
        let solver = &mut Solver::default();
        let game = Game::review(document, page, solver)?;
        match arguments.json {
            true => json::write(&mut page.text, name, &game)?,
            false => text::write(&mut page.text, &game, solver, !arguments.summary)?,
        }
        Totals::of(&game)
    };
    if arguments.json || page.is_alone {
        return Ok(Totals::default());
    }
    writeln!(page.text)?;
    Ok(totals)
}
