//! The handheld's finished games as replays, and the folder that keeps them all.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::{SignedDuration, Timestamp};
use mines_core::store::{Ending, PastGame, Record, Saved};
use mines_formats::log;

use crate::exit::warn;
use crate::files;
use crate::formats::{self, Document, Format, state_name};
use crate::saves::size_name;

pub fn document(record: &Record) -> Result<Document> {
    log::document(record).context("the game has no board")
}

/// A file for each finished game, in the data folder.
pub struct Archive {
    folder: PathBuf,
    newest: Option<Record>,
    /// The time in the newest file's name.
    written_at: Timestamp,
}

impl Archive {
    /// Mends what a kill may have left: drafts, and a last game without its file.
    pub fn open(data_folder: &Path, saved: &Saved) -> Self {
        let folder = data_folder.join("replays");
        files::remove_drafts(&folder, |_| true);
        let mut archive = Self { folder, newest: None, written_at: Timestamp::UNIX_EPOCH };
        match saved.last_game() {
            Some(last) if archive.holds(last, saved).unwrap_or(false) => {
                archive.newest = Some(last.clone());
            }
            Some(last) => archive.keep_if_new(last),
            None => {}
        }
        archive
    }

    /// Compares games and not bytes, since each release words its files its own way.
    fn holds(&self, last: &Record, saved: &Saved) -> Result<bool> {
        let essence = |bytes: &[u8]| {
            let document = formats::parse(bytes).ok()?;
            Some((document.layout, document.replay?.end_ms))
        };
        let (wanted, ending) =
            (essence(&Format::Rawvf.write(&document(last)?)?), name_ending(last)?);
        let mut names: Vec<_> =
            fs::read_dir(&self.folder)?.flatten().map(|file| file.file_name()).collect();
        names.retain(|name| name.to_string_lossy().ends_with(&ending));
        names.sort();
        let mut matches = names.iter().rev().filter(|name| {
            files::read(&self.folder.join(name)).is_ok_and(|bytes| essence(&bytes) == wanted)
        });
        Ok(matches.nth(earlier_twins(last, saved)).is_some())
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
        // In UTC, so that the order survives summer time and travel.
        let time = self.written_at.strftime("%Y-%m-%dT%H-%M-%S%.3fZ");
        let path = self.folder.join(format!("{time}{}", name_ending(record)?));
        fs::create_dir_all(&self.folder)
            .with_context(|| format!("cannot make the folder {}", self.folder.display()))?;
        files::write(&path, &Format::Rawvf.write(&document(record)?)?, false)
    }
}

/// What follows the time in the name of a game's file.
fn name_ending(record: &Record) -> Result<String> {
    let Document { layout, replay, .. } = document(record)?;
    Ok(format!(
        "-{}-{}{}.rawvf",
        size_name(record.size()),
        state_name(replay.unwrap_or_default().summary(&layout)?.state),
        if record.is_practice() { "-practice" } else { "" },
    ))
}

/// How many earlier games ended the same way, on the same board and at the same time. A script
/// plays such twins, and each has a file of its own.
fn earlier_twins(last: &Record, saved: &Saved) -> usize {
    let (Some((newest, earlier)), false) = (saved.history().split_last(), last.is_practice())
    else {
        return 0;
    };
    let result = |game: &PastGame| {
        (game.size, game.time_ms, game.ending == Ending::Won, game.ending == Ending::Forfeited)
    };
    let is_a_twin =
        |game: &&PastGame| result(game) == result(newest) && game.mines().eq(last.mines());
    // After a forfeit, which has no file, the last game is not the newest.
    if newest.ending == Ending::Forfeited { 0 } else { earlier.iter().filter(is_a_twin).count() }
}
