//! `mines puzzle --from`: the player's own mistakes.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Context, Result};
use mines_core::solver::Solver;
use mines_trainer::mistakes::{self, MOST_PER_GAME};
use serde_json::json;

use super::sheet;
use crate::exit::{printable, warn};
use crate::terminal::play::cell_name;
use crate::terminal::{batch, game_time};

pub fn run(replays: &[OsString], most: u64, json: bool, out: &mut dyn Write) -> Result<()> {
    let solver = &mut Solver::default();
    let (mut games, mut found, mut number, mut answers) = (0, 0, 0, Vec::new());
    let count = batch::run(replays, out, |document, page| {
        let name = page.name();
        let replay = document.replay.with_context(|| format!("{name} is a board with no moves"))?;
        if replay.mismatch.is_some() {
            page.warnings
                .push("its moves do not give the result it states, so none is judged".into());
            return Ok(());
        }
        let mistakes = mistakes::find(&document.layout, replay.clicks, solver);
        if mistakes.len() == MOST_PER_GAME {
            page.warnings.push(format!("only its first {MOST_PER_GAME} mistakes are used"));
        }
        games += 1;
        found += mistakes.len();
        for mistake in mistakes {
            if number == most {
                break;
            }
            number += 1;
            if json {
                let mut line = page.json_name();
                line.insert("time_ms".into(), mistake.time_ms.into());
                line.insert("kind".into(), mistake.fault.name().into());
                line.insert("cell".into(), json!([mistake.cell.x, mistake.cell.y]));
                sheet::write_json(&mut page.text, line, &mistake.before)?;
                continue;
            }
            if number == 1 {
                let task = "Each puzzle is the board just before a mistake of yours.";
                writeln!(page.text, "Your own mistakes\n\n{task}\n{}", sheet::KEY)?;
            }
            let (time, task) = (game_time(mistake.time_ms), mistake.before.task().text());
            let about = format!("From {} at {time}.\n{task}", printable(&name));
            sheet::write_question(&mut page.text, number, &mistake.before, Some(&about))?;
            sheet::write_answer(&mut answers, number, &mistake.before, mistake.missed, solver)?;
            let (fault, cell) = (mistake.fault.title().to_lowercase(), cell_name(mistake.cell));
            writeln!(answers, "  In the game: {fault}, at {cell}.")?;
        }
        Ok(())
    })?;
    if !answers.is_empty() {
        writeln!(out, "\nAnswers")?;
        out.write_all(&answers)?;
    }
    if games > 0 && found == 0 {
        let games = if games == 1 { "that game".into() } else { format!("those {games} games") };
        warn(format!(
            "no mistakes to practise in {games}: no needless guess, wrong flag or fatal chord"
        ));
    }
    count.check("read")
}
