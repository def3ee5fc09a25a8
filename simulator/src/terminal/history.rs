//! `mines history`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use mines_core::deal::Grade;
use mines_core::solver::Solver;
use mines_core::store::{Ending, PastGame};
use mines_core::teach::Lesson;
use serde_json::{Value, json};

use super::game_time;
use super::stats::from_thousandths;
use crate::formats::tatham;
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

/// A key of the JSON or a column of the CSV, and its value for a game.
type Field = (&'static str, fn(&PastGame) -> Value);

const FIELDS: [Field; 13] = [
    ("size", |game| json!(size_name(game.size))),
    ("deal", |game| json!(deal(game))),
    ("outcome", |game| json!(outcome(game))),
    ("time_ms", |game| json!(game.time_ms)),
    ("3bv", |game| json!(game.bbbv)),
    ("clicks", |game| json!(game.clicks)),
    ("id", |game| json!(tatham::id(game.size.shape(), game.mines(), game.start()))),
    ("grade", |game| json!(game.grade.map(Grade::name))),
    ("solved_3bv", |game| json!(game.solved_bbbv)),
    ("3bv_per_s", |game| json!(game.speed().map(from_thousandths))),
    ("assisted", |game| json!(game.assisted)),
    ("cause", |game| json!(cause(game))),
    ("lesson", |game| json!(game.lesson.map(Lesson::name))),
];

fn deal(game: &PastGame) -> String {
    game.deal.map_or("loaded".into(), |deal| deal.to_string())
}

fn outcome(game: &PastGame) -> &'static str {
    if game.ending == Ending::Won { "won" } else { "lost" }
}

fn cause(game: &PastGame) -> Option<&'static str> {
    (game.ending != Ending::Won).then(|| game.ending.name())
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let mut saved = saves::read(&saves::folder(arguments.data_dir)?)?;
    saved.judge_last_loss(&mut Solver::default());
    let games = saved.history();
    if arguments.json {
        let object = |game| Value::from_iter(FIELDS.map(|(key, value)| (key, value(game))));
        Ok(writeln!(out, "{}", games.iter().map(object).collect::<Value>())?)
    } else if arguments.csv {
        Ok(out.write_all(&csv(games)?)?)
    } else {
        table(games, out)
    }
}

fn csv(games: &[PastGame]) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(FIELDS.map(|(key, _)| key))?;
    for game in games {
        writer.write_record(FIELDS.map(|(_, value)| match value(game) {
            Value::Null => String::new(),
            Value::String(text) => text,
            other => other.to_string(),
        }))?;
    }
    Ok(writer.into_inner()?)
}

fn table(games: &[PastGame], out: &mut dyn Write) -> Result<()> {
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
            &size_name(game.size),
            &game.grade.map_or(deal(game), |grade| grade.to_string()),
            outcome(game),
            &game_time(game.time_ms.into()),
            &bbbv,
            speed.as_deref().unwrap_or("-"),
            &game.clicks.to_string(),
            &format!("{}{lesson}", cause(game).unwrap_or_default()),
        ])?;
    }
    Ok(())
}
