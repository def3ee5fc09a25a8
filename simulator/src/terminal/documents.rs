//! `mines info` and `mines convert`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use mines_core::Heap;
use mines_core::deal::Grade;
use mines_core::rules::{Board, Cell, Layout};
use mines_core::solver::Solver;
use mines_formats::{Counters, Term, zini};
use serde_json::{Map, Value, json};

use super::batch;
use crate::exit::warn;
use crate::files;
use crate::formats::{self, Document, Summary, state_name};

#[derive(clap::Args)]
pub struct Info {
    /// Tatham game IDs or links, folders, or Tatham, MBF, .board, RAWVF, EVF, EVFS, AVF, RMV or MVF files
    #[arg(required = true, value_name = "BOARD")]
    boards: Vec<OsString>,
    /// Print a line of JSON for each
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
pub struct Output {
    /// The file to write: .rawvf, .evf, .mbf, or .txt for a Tatham ID
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Convert {
    /// A Tatham game ID or link, or a Tatham, MBF, .board, RAWVF, EVF, AVF, RMV or MVF file
    board: OsString,
    #[command(flatten)]
    output: Output,
}

/// A JSON key, its name in words, and its value.
type Detail = (&'static str, &'static str, Value);

pub fn info(arguments: &Info, out: &mut dyn Write) -> Result<()> {
    let describe = |document, page: &mut batch::Page<'_>| {
        let details = details(document, &mut page.warnings)?;
        if arguments.json {
            let mut object = if page.is_alone { Map::new() } else { page.json_name() };
            object.extend(details.into_iter().map(|(key, _, value)| (key.into(), value)));
            Ok(writeln!(page.text, "{}", Value::Object(object))?)
        } else if page.is_alone {
            write_details(&mut page.text, details)
        } else {
            page.write_heading()?;
            write_details(&mut page.text, details)?;
            Ok(writeln!(page.text)?)
        }
    };
    batch::run_on_all_cores(&arguments.boards, out, describe, drop)?.check("read")
}

fn details(document: Document, warnings: &mut Vec<String>) -> Result<Vec<Detail>> {
    let Document { layout, start, replay } = document;
    let measures = Board::new(layout.clone())?.measures();
    let mut details = vec![
        ("width", "Width", json!(layout.shape().width())),
        ("height", "Height", json!(layout.shape().height())),
        ("mines", "Mines", json!(layout.size().mines())),
        ("3bv", "3BV", json!(measures.bbbv)),
        ("openings", "Openings", json!(measures.openings)),
        ("grade", "Grade", json!(start.and_then(|start| grade(&layout, start, warnings)))),
    ];
    let zini = ("zini", Term::Zini.name(), json!(zini(&layout)));
    if let Some(replay) = replay {
        let Summary { state, measures, .. } = replay.summary(&layout)?;
        let speed = (measures.solved_bbbv as i64 * 1_000_000).checked_div(replay.end_ms);
        details.extend([
            ("solved_3bv", "Solved 3BV", json!(measures.solved_bbbv)),
            ("time_ms", "Time (ms)", json!(replay.end_ms)),
            ("3bv_per_s", "3BV/s", json!(speed.map(|thousandths| thousandths as f64 / 1000.0))),
            ("clicks", "Clicks", json!(replay.clicks.len())),
            ("outcome", "Outcome", json!(state_name(state))),
            ("player", "Player", json!(Some(replay.player.text()).filter(|name| !name.is_empty()))),
            ("seen_before", "Seen before", json!(replay.seen_before)),
            ("deal", "Deal", json!(replay.conditions.origin.map(|origin| origin.to_string()))),
            ("assisted", "Assisted", json!(replay.conditions.assisted)),
            zini,
        ]);
        details.extend(figures(&replay.counters(&layout)?));
    } else {
        details.push(zini);
    }
    Ok(details)
}

fn figures(counters: &Counters) -> [Detail; 9] {
    let rounded = |value: Option<f64>| json!(value.map(|it| (it * 1000.0).round() / 1000.0));
    [
        ("left", Term::Left, json!(counters.left)),
        ("right", Term::Right, json!(counters.right)),
        ("chords", Term::Chords, json!(counters.chords)),
        ("effective", Term::Effective, json!(counters.effective)),
        ("correctness", Term::Correctness, rounded(counters.correctness())),
        ("throughput", Term::Throughput, rounded(counters.throughput())),
        ("path", Term::Path, rounded(counters.path)),
        ("stnb", Term::Stnb, rounded(counters.stnb())),
        ("no_flags", Term::NoFlags, json!(counters.no_flags)),
    ]
    .map(|(key, term, value)| (key, term.name(), value))
}

fn write_details(out: &mut dyn Write, details: Vec<Detail>) -> Result<()> {
    // The speed players' own figures come last, each with its meaning.
    let explained = Term::ALL.iter().skip_while(|&&term| term != Term::Zini);
    for (_, name, value) in details {
        let value = match value {
            Value::Null | Value::Bool(false) => continue,
            Value::Bool(true) => "yes".into(),
            Value::String(text) => text,
            number => number.to_string(),
        };
        match explained.clone().find(|term| term.name() == name) {
            Some(term) => writeln!(out, "{name:<11} {value:<8} {}", term.meaning())?,
            None => writeln!(out, "{name:<11} {value}")?,
        }
    }
    Ok(())
}

/// `None` if the start is a mine, or the board is past the solver's limit.
fn grade(layout: &Layout<Heap>, start: Cell, warnings: &mut Vec<String>) -> Option<&'static str> {
    if layout.is_mine(start) {
        return None;
    }
    let grade = Grade::of(layout, start, &mut Solver::default());
    let grade = grade.inspect_err(|error| warnings.push(format!("no grade: {error}"))).ok()?;
    Some(grade.map_or("guess", Grade::name))
}

impl Output {
    /// The name is checked before the document is read.
    pub fn write(&self, document: impl FnOnce() -> Result<Document>) -> Result<()> {
        let (format, document) = (formats::named_by(&self.out)?, document()?);
        files::write(&self.out, &format.write(&document)?, self.force)?;
        if let Some(lost) = format.leaves_out(&document) {
            warn(format!("the format of {} has no place for {lost}", self.out.display()));
        }
        Ok(())
    }
}

pub fn convert(arguments: &Convert) -> Result<()> {
    arguments.output.write(|| formats::open(&arguments.board))
}
