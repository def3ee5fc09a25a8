//! `mines history`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use mines_core::solver::Solver;
use mines_core::store::Ending;
use mines_formats::log::Figures;
use serde_json::Value;

use super::game_time;
use super::stats::from_thousandths;
use crate::saves::{self, size_name};

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the simulator's saves, or the Proteus's SD card
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print JSON, with each board's ID
    #[arg(long)]
    json: bool,
    /// Print CSV, with each board's ID
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let mut saved = saves::read(&saves::folder(arguments.data_dir)?)?;
    saved.judge_last_loss(&mut Solver::default());
    let games: &[_] = &Vec::from_iter(saved.history().iter().map(Figures::from));
    if arguments.json {
        let object =
            |game: &Figures| Value::from_iter(Figures::NAMES.into_iter().zip(game.values()));
        Ok(writeln!(out, "{}", games.iter().map(object).collect::<Value>())?)
    } else if arguments.csv {
        Ok(out.write_all(&csv(games)?)?)
    } else {
        table(games, out)
    }
}

fn csv(games: &[Figures]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(Figures::NAMES)?;
    for game in games {
        writer.write_record(game.values().map(|value| match value {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        }))?;
    }
    Ok(writer.into_inner()?)
}

fn table(games: &[Figures], out: &mut dyn Write) -> Result<()> {
    if games.is_empty() {
        return Ok(writeln!(out, "The history is empty; finish a game in mines-sim first.")?);
    }
    let mut row = |[size, deal, outcome, time, bbbv, speed, clicks, cause]: [&str; 8]| {
        let line = format!(
            "{size:<13}{deal:<11}{outcome:<7}{time:>10}{bbbv:>9}{speed:>8}{clicks:>8}  {cause}"
        );
        writeln!(out, "{}", line.trim_end())
    };
    row(["Size", "Deal", "Outcome", "Time", "3BV", "3BV/s", "Clicks", "Cause (lesson)"])?;
    for game in games {
        let speed = game.speed().map(|speed| format!("{:.3}", from_thousandths(speed)));
        let lesson = game.lesson.map(|lesson| format!(" ({lesson})")).unwrap_or_default();
        let bbbv = match game.ending {
            Ending::Won => game.bbbv.to_string(),
            _ => format!("{}/{}", game.solved_bbbv, game.bbbv),
        };
        row([
            &size_name(game.category.size),
            &game.category.grade.map_or(game.deal(), |grade| grade.to_string()),
            game.outcome(),
            &game_time(game.time_ms.into()),
            &bbbv,
            speed.as_deref().unwrap_or("-"),
            &game.clicks.to_string(),
            &format!("{}{lesson}", game.cause().unwrap_or_default()),
        ])?;
    }
    Ok(())
}
