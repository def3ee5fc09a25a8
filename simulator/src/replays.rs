//! The handheld's finished games as replays, and the folder that keeps them all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use mines_core::rules::Layout;
use mines_core::store::Record;
use mines_formats::{Conditions, Origin};

use crate::exit::warn;
use crate::files;
use crate::formats::{Document, Format, Replay, state_name};
use crate::saves::size_name;

pub fn document(record: &Record) -> Result<Document> {
    let layout = Layout::new(record.size().shape(), record.mines())?;
    Ok(Document { layout, start: record.start(), replay: Some(replay(record)) })
}

fn replay(record: &Record) -> Replay {
    let clicks: Vec<_> = record.moves().map(|(time, action)| (i64::from(time), action)).collect();
    Replay {
        end_ms: clicks.last().map_or(0, |&(time, _)| time),
        clicks,
        seen_before: record.is_practice(),
        conditions: Conditions {
            origin: Some(record.deal().map_or(Origin::Loaded, Origin::Dealt)),
            grade: record.grade(),
            assisted: Some(record.is_assisted()),
        },
        ..Replay::default()
    }
}

/// A file for each finished game, in the data folder.
pub struct Archive {
    folder: PathBuf,
    newest: Option<Record>,
    /// The time in the newest file's name.
    written_at: Timestamp,
}

impl Archive {
    /// `newest` was finished in an earlier run, which kept it.
    pub fn new(data_folder: &Path, newest: Option<&Record>) -> Self {
        let folder = data_folder.join("replays");
        Self { folder, newest: newest.cloned(), written_at: Timestamp::UNIX_EPOCH }
    }

    /// A failure is only a warning, since the result itself is in the saves.
    pub fn keep_if_new(&mut self, record: &Record) {
        if self.newest.as_ref() == Some(record) {
            return;
        }
        self.newest = Some(record.clone());
        if let Err(error) = self.write(record) {
            warn(format!("the replay of this game is not kept: {error:#}"));
        }
    }

    fn write(&mut self, record: &Record) -> Result<()> {
        // A script can finish two games within a millisecond, and their names must still sort.
        self.written_at = Timestamp::now().max(self.written_at + SignedDuration::from_millis(1));
        let document = document(record)?;
        let name = format!(
            "{}-{}-{}{}.rawvf",
            // In UTC, so that the order survives summer time and travel.
            self.written_at.strftime("%Y-%m-%dT%H-%M-%S%.3fZ"),
            size_name(record.size()),
            state_name(replay(record).summary(&document.layout)?.state),
            if record.is_practice() { "-practice" } else { "" },
        );
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make the folder {}", self.folder.display()))?;
        files::write(&self.folder.join(name), &Format::Rawvf.write(&document)?, false)
    }
}
