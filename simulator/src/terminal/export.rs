//! `mines export`.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::documents::Output;
use crate::exit::warn;
use crate::{replays, saves};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    output: Output,
    /// The folder of the simulator's saves, or the Proteus's SD card
    #[arg(long, value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

pub fn run(Arguments { output, data_dir }: Arguments) -> Result<()> {
    output.write(|| {
        let folder = saves::folder(data_dir)?;
        let saved = saves::read(&folder)?;
        let record = saved.last_game().with_context(|| {
            format!("there is no finished game in {}; finish one first", folder.display())
        })?;
        let left_out = record.clicks_left_out();
        if left_out > 0 {
            warn(format!(
                "the game outgrew the saves, so its first {left_out} clicks are left out; \
                 in their place, moves at time 0 set up the position after them"
            ));
        }
        replays::document(record)
    })
}
