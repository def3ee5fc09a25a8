//! `mines review --pace`: where the time and the clicks went, across all the games.

use std::io::Write;

use anyhow::{Result, ensure};
use mines_core::rules::Cell;
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use mines_trainer::pace::{self, Advice, Coach, Cost, GamePace, Moment, Wasted};
use serde_json::{Map, Value, json};

use super::Arguments;
use super::picture::{self, Mark};
use super::text::{name, seconds};
use crate::exit::printable;
use crate::formats::Document;
use crate::terminal::batch::{self, Page};
use crate::terminal::wrapped;

/// Sentences are wrapped to fit a terminal, after their indent.
const COLUMNS: usize = 77;
const ORDER: &str = "Games count in the order given, and those of a folder by name.";

pub fn run(arguments: &Arguments, out: &mut dyn Write) -> Result<()> {
    let mut coach = Coach::default();
    let count =
        batch::run_on_all_cores(&arguments.replays, out, measure, |(game, name)| match game {
            Some(game) => coach.add(&game, &name),
            None => coach.leave_out(),
        })?;
    let advice = coach.advice();
    match arguments.json {
        _ if advice.games + advice.left_out == 0 && count.has_failures() => {}
        true => writeln!(out, "{}", json(&advice))?,
        false => write(out, &advice, !arguments.summary)?,
    }
    count.check("reviewed")
}

fn measure(document: Document, page: &mut Page<'_>) -> Result<(Option<GamePace>, String)> {
    ensure!(document.replay.is_some(), "{} is a board with no moves to review", page.name());
    Ok((GamePace::of(&document, &mut Solver::default()), page.name()))
}

fn json(advice: &Advice) -> Value {
    let cost = |cost: &Cost| {
        let Cost { technique, moves, median_ms, usual_ms, lost_ms, is_slow, .. } = *cost;
        let fields = json!({
            "moves": moves,
            "median_ms": median_ms,
            "lost_ms": lost_ms,
            "usual_ms": usual_ms,
            "slow": is_slow,
        });
        (technique.name().to_owned(), fields)
    };
    let moment = |Moment { game, hesitation: it, .. }: &Moment| {
        let Cell { x, y } = it.cell;
        json!({
            "game": game,
            "time_ms": it.time_ms,
            "cell": [x, y],
            "technique": it.technique.name(),
            "pause_ms": it.pause_ms,
            "usual_ms": it.usual_ms,
        })
    };
    let waste = |it: &Wasted| {
        let fields = json!({"count": it.count, "game": it.game, "time_ms": it.time_ms});
        (it.waste.name().to_owned(), fields)
    };
    json!({
        "games": advice.games,
        "clicks": advice.clicks,
        "zini": advice.zini,
        "wasted": advice.wasted,
        "practise": advice.practise.map(Lesson::name),
        "techniques": Map::from_iter(advice.costs.iter().map(cost)),
        "left_out": advice.left_out,
        "slowest": Value::from_iter(advice.moments.iter().map(moment)),
        "spent": Map::from_iter(advice.wastes.iter().map(waste)),
        "trend": advice.trend.as_ref().map(|trend| json!({
            "change": trend.change.name(),
            "earlier_ms": trend.earlier.lost_ms,
            "later_ms": trend.later.lost_ms,
        })),
        "text": format!("{}. {}", advice.headline(), advice.evidence()),
    })
}

fn write(out: &mut dyn Write, advice: &Advice, with_moments: bool) -> Result<()> {
    writeln!(out, "{}.", advice.headline())?;
    let trend = advice.trend.as_ref().map(|trend| format!("{trend} {ORDER}"));
    for text in [Some(advice.evidence()), trend, advice.left_out_text()].into_iter().flatten() {
        write_wrapped(out, &text)?;
    }
    if advice.timed_games > 0 {
        write_costs(out, advice)?;
    }
    if with_moments && !advice.moments.is_empty() {
        writeln!(out, "\nThe slowest moments. Cells are (column,row), counted from 1.")?;
        for Moment { game, hesitation, picture } in &advice.moments {
            let (time, cell) = (seconds(hesitation.time_ms), hesitation.cell);
            writeln!(out, "\n{}, at {time}: {}", printable(game), name(cell))?;
            write_wrapped(out, &hesitation.to_string())?;
            picture::write_window(out, picture, &[(cell, Mark::Needed)])?;
        }
    }
    if advice.games > 0 {
        write_clicks(out, advice)?;
    }
    if let Some(lesson) = advice.practise {
        writeln!(out, "\nTo practise: mines puzzle {lesson}")?;
    }
    Ok(())
}

fn write_costs(out: &mut dyn Write, advice: &Advice) -> Result<()> {
    writeln!(out, "\nWhere the time went")?;
    write_wrapped(out, pace::HESITATION)?;
    writeln!(out, "\n  Technique         Moves  Median pause  Usual pace  Hesitation a game")?;
    for cost in &advice.costs {
        writeln!(
            out,
            "  {:14}{:9}{:>14}{:>12}{:>19}",
            pace::technique_title(cost.technique),
            cost.moves,
            pace::seconds(cost.median_ms),
            cost.usual_ms.map_or("-".into(), pace::seconds),
            cost.lost_text(),
        )?;
    }
    Ok(())
}

fn write_clicks(out: &mut dyn Write, advice: &Advice) -> Result<()> {
    writeln!(out, "\nWhere the clicks went")?;
    write_wrapped(out, &advice.clicks_text())?;
    for Wasted { waste, count, game, time_ms, .. } in &advice.wastes {
        writeln!(out, "\n  {}: {} a game", waste.title(), advice.a_game(*count))?;
        writeln!(out, "    {}", waste.meaning())?;
        writeln!(out, "    One is in {}, at {}.", printable(game), seconds(*time_ms))?;
    }
    Ok(())
}

fn write_wrapped(out: &mut dyn Write, text: &str) -> Result<()> {
    // A time stays on one line with its unit.
    let text = text.replace(" s ", "_s ").replace(" s,", "_s,").replace(" s.", "_s.");
    for line in wrapped(&text, COLUMNS).lines() {
        writeln!(out, "  {}", line.replace('_', " "))?;
    }
    Ok(())
}
