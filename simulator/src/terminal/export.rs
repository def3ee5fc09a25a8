//! `mines export`.

use std::path::PathBuf;

use anyhow::{Context, Result};
use mines_core::rules::Layout;

use super::documents::Output;
use crate::exit::warn;
use crate::formats::{Document, Replay};
use crate::saves;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    output: Output,
    /// The folder of the simulator's saves
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub fn run(Arguments { output, data_dir }: Arguments) -> Result<()> {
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
        let start = record.start();
        let left_out = record.clicks_left_out();
        if left_out > 0 {
            warn(format!(
                "the game outgrew the saves, so its first {left_out} clicks are left out; \
                 in their place, moves at time 0 set up the position after them"
            ));
        }
        let end_ms = clicks.last().map_or(0, |&(time, _)| time);
        Ok(Document {
            layout,
            start,
            replay: Some(Replay {
                player: String::new(),
                clicks,
                end_ms,
                seen_before: record.is_practice(),
                warnings: Vec::new(),
            }),
        })
    })
}
