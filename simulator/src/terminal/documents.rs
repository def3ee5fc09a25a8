//! `mines info`, `mines convert` and `mines export`.

use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use mines_core::rules::{Board, Layout, Move, State};
use serde_json::{Map, Value, json};

use crate::exit::warn;
use crate::formats::{Document, Format, Replay, Summary};
use crate::{files, saves};

#[derive(clap::Args)]
pub struct Info {
    /// A Tatham game ID, or a Tatham, MBF, RAWVF or EVF file
    board: OsString,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
struct Output {
    /// The file to write: .rawvf, .evf, .mbf, or .txt for a Tatham ID
    out: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
pub struct Convert {
    /// A Tatham game ID, or a Tatham, MBF, RAWVF or EVF file
    board: OsString,
    #[command(flatten)]
    output: Output,
}

#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    output: Output,
    /// The folder of the simulator's saves
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub fn info(arguments: &Info, out: &mut dyn Write) -> Result<()> {
    let Document { layout, replay, .. } = Document::open(&arguments.board)?;
    let measures = Board::new(layout.clone())?.measures();
    // Each fact has its JSON key, its name in words, and its value.
    let mut facts = vec![
        ("width", "Width", json!(layout.shape().width())),
        ("height", "Height", json!(layout.shape().height())),
        ("mines", "Mines", json!(layout.size().mines())),
        ("3bv", "3BV", json!(measures.bbbv)),
        ("openings", "Openings", json!(measures.openings)),
    ];
    if let Some(replay) = replay {
        let Summary { state, measures, .. } = replay.summary(&layout)?;
        let outcome = match state {
            State::Won => "won",
            State::Lost => "lost",
            State::Ready | State::Playing => "unfinished",
        };
        let speed = (measures.solved_bbbv as i64 * 1_000_000).checked_div(replay.end_ms);
        facts.extend([
            ("solved_3bv", "Solved 3BV", json!(measures.solved_bbbv)),
            ("time_ms", "Time (ms)", json!(replay.end_ms)),
            ("3bv_per_s", "3BV/s", json!(speed.map(|thousandths| thousandths as f64 / 1000.0))),
            ("clicks", "Clicks", json!(replay.clicks.len())),
            ("outcome", "Outcome", json!(outcome)),
        ]);
    }
    if arguments.json {
        let object: Map<_, _> =
            facts.into_iter().map(|(key, _, value)| (key.into(), value)).collect();
        return Ok(writeln!(out, "{}", Value::Object(object))?);
    }
    for (_, name, value) in facts.into_iter().filter(|(.., value)| !value.is_null()) {
        writeln!(out, "{name:<11} {}", value.as_str().map_or(value.to_string(), String::from))?;
    }
    Ok(())
}

impl Output {
    /// The name is checked before the document is read.
    fn write(&self, document: impl FnOnce() -> Result<Document>) -> Result<()> {
        let (format, document) = (Format::named_by(&self.out)?, document()?);
        files::write(&self.out, &format.write(&document)?, self.force)?;
        if let Some(lost) = format.leaves_out(&document) {
            warn(format!("the format of {} has no place for {lost}", self.out.display()));
        }
        Ok(())
    }
}

pub fn convert(arguments: &Convert) -> Result<()> {
    arguments.output.write(|| Document::open(&arguments.board))
}

pub fn export(Export { output, data_dir }: Export) -> Result<()> {
    output.write(|| {
        let folder = saves::folder(data_dir)?;
        let saved = saves::read(&folder)?;
        let record = saved.last_game().with_context(|| {
            format!(
                "there is no finished game in {}; finish one in mines-sim first",
                folder.display()
            )
        })?;
        let layout = Layout::new(record.size().shape(), record.mines())?;
        let clicks: Vec<_> =
            record.moves().map(|(time, action)| (i64::from(time), action)).collect();
        let first_dig = clicks.iter().find(|(_, action)| matches!(action, Move::Dig(_)));
        let start =
            first_dig.map(|(_, action)| action.cell()).filter(|&cell| !layout.is_mine(cell));
        let end_ms = clicks.last().map_or(0, |&(time, _)| time);
        Ok(Document {
            layout,
            start,
            replay: Some(Replay { player: String::new(), clicks, end_ms }),
        })
    })
}
