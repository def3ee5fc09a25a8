//! `mines stats`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use mines_core::rules::Size;
use mines_core::store::Tally;
use serde_json::{Map, Value, json};

use super::game_time;
use crate::saves::{self, size_name};

const NAMED: [Size; 5] = [Size::EASY, Size::HARD, Size::BEGINNER, Size::INTERMEDIATE, Size::EXPERT];

#[derive(clap::Args)]
pub struct Arguments {
    /// The folder of the simulator's saves, or the Proteus's SD card
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn size_key(size: Option<Size>) -> String {
    size.map_or("other".into(), size_name)
}

fn deal_key(tally: &Tally) -> String {
    match (tally.grade, tally.deal) {
        (Some(grade), _) => grade.to_string(),
        (None, Some(deal)) => deal.to_string(),
        (None, None) => "loaded".into(),
    }
}

pub fn from_thousandths(thousandths: u32) -> f64 {
    f64::from(thousandths) / 1000.0
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let saved = saves::read(&saves::folder(arguments.data_dir)?)?;
    let mut sizes = NAMED.map(Some).to_vec();
    let tallies = saved.tallies().iter().chain(saved.graded_tallies());
    for tally in tallies.clone() {
        if !sizes.contains(&tally.size) {
            sizes.push(tally.size);
        }
    }
    let of_size = |size| tallies.clone().filter(move |tally| tally.size == size);
    if arguments.json {
        let object: Map<_, _> =
            sizes.into_iter().map(|size| (size_key(size), size_json(of_size(size)))).collect();
        return Ok(writeln!(out, "{}", Value::Object(object))?);
    }
    if saved.tallies().is_empty() {
        return Ok(writeln!(out, "No game has been finished yet.")?);
    }
    writeln!(
        out,
        "Size          Deal         Wins  Losses  Streak  Best streak  Best time  Best 3BV/s"
    )?;
    for tally in sizes.into_iter().flat_map(of_size) {
        let time = tally.best_times_ms().next().map_or("-".into(), |ms| game_time(ms.into()));
        let speed = tally
            .best_speed()
            .map_or("-".into(), |speed| format!("{:.3}", from_thousandths(speed)));
        // A grade's games are among those of no-guess, so its row is set in.
        let indent = if tally.grade.is_some() { "  " } else { "" };
        let (size, deal, Tally { wins, losses, streak, best_streak, .. }) =
            (size_key(tally.size), indent.to_owned() + &deal_key(tally), tally);
        writeln!(
            out,
            "{size:<14}{deal:<11}{wins:>6}{losses:>8}{streak:>8}{best_streak:>13}{time:>11}{speed:>12}"
        )?;
    }
    Ok(())
}

fn size_json<'a>(rows: impl Iterator<Item = &'a Tally> + Clone) -> Value {
    let grades = rows.clone().filter(|tally| tally.grade.is_some());
    let tallies = rows.filter(|tally| tally.grade.is_none());
    let sum = |count: fn(&Tally) -> u32| {
        tallies.clone().map(|tally| u64::from(count(tally))).sum::<u64>()
    };
    let deal_json = |tally: &Tally| {
        json!({
            "wins": tally.wins,
            "losses": tally.losses,
            "streak": tally.streak,
            "best_streak": tally.best_streak,
            "best_times_ms": tally.best_times_ms().collect::<Vec<_>>(),
            "best_3bv_per_s": tally.best_speed().map(from_thousandths),
        })
    };
    json!({
        "wins": sum(|tally| tally.wins),
        "losses": sum(|tally| tally.losses),
        "best_streak": tallies.clone().map(|tally| tally.best_streak).max().unwrap_or(0),
        "best_time_ms": tallies.clone().flat_map(Tally::best_times_ms).min(),
        "best_3bv_per_s": tallies.clone().filter_map(Tally::best_speed).max().map(from_thousandths),
        "deals": tallies.clone().map(|tally| (deal_key(tally), deal_json(tally))).collect::<Map<_, _>>(),
        "grades": grades.map(|tally| (deal_key(tally), deal_json(tally))).collect::<Map<_, _>>(),
    })
}
