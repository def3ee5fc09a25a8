//! The device's save flash, as a file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use embedded_storage::nor_flash::NorFlashErrorKind;
use mines_core::store::{CAPACITY, Health, Saved};
pub use mines_formats::log::size_name;
use mines_ram_flash::{Backing, RamFlash};

use crate::exit::warn;
use crate::{card, files};

const FILE_NAME: &str = "saves.bin";

/// The given folder, or the platform's own for this game.
pub fn folder(given: Option<PathBuf>) -> Result<PathBuf> {
    given
        .or_else(standard_folder)
        .context("this account has no data folder; name one with --data-dir")
}

fn standard_folder() -> Option<PathBuf> {
    directories::ProjectDirs::from("", "", "proteus-mines").map(|dirs| dirs.data_dir().into())
}

/// Reads the simulator's saves, or else those on the device's card, without changing or locking
/// them.
pub fn read(folder: &Path) -> Result<Saved> {
    // The standard folder is missing until the first game, and that is no mistake.
    if !folder.is_dir() && standard_folder().as_deref() != Some(folder) {
        warn(format!("there is no folder {}; check --data-dir", folder.display()));
    }
    let own = folder.join(FILE_NAME);
    let (found, path) = match card::file_in(folder) {
        Some(path) if !own.exists() => (card::load(&path), path),
        other => {
            if let Some(other) = other {
                warn(format!(
                    "showing the simulator's {}; move it away to see the Proteus's {}",
                    own.display(),
                    other.display()
                ));
            }
            (load(&own).map(|(_, saved, health)| (saved, health)), own)
        }
    };
    let (saved, health) = found.with_context(|| format!("cannot read {}", path.display()))?;
    match health {
        Health::Sound => {}
        Health::Failed => bail!("{} is not a file of this game's saves", path.display()),
        Health::Newer => {
            bail!("{} is from a newer version of this game; update to read it", path.display())
        }
        _ => warn(format!("{} is damaged; showing what could be read", path.display())),
    }
    Ok(saved)
}

/// The flash that a file holds, and what the game makes of it.
fn load(path: &Path) -> io::Result<(Vec<u8>, Saved, Health)> {
    let mut bytes = Vec::new();
    let whole = match File::open(path) {
        Ok(file) => file.take(CAPACITY as u64 + 1).read_to_end(&mut bytes)? == CAPACITY,
        Err(error) if error.kind() == ErrorKind::NotFound => true,
        Err(error) => return Err(error),
    };
    let mut flash = RamFlash::<()>::new(&bytes, CAPACITY);
    let (saved, health) = Saved::read(&mut flash);
    Ok((
        flash.bytes,
        saved,
        if health == Health::Sound && !whole { Health::Damaged } else { health },
    ))
}

/// Why a simulator cannot save as usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    InUse,
    Storage(Health),
}

/// Where the simulator's flash is kept.
#[derive(Default)]
pub enum Keeper {
    /// Nowhere, as was asked.
    #[default]
    Nowhere,
    /// The folder cannot be used, so every write is refused.
    Barred,
    File(SaveFile),
}

pub type Flash = RamFlash<Keeper>;

impl Backing for Keeper {
    fn change(
        &mut self,
        offset: usize,
        old: &mut [u8],
        new: &[u8],
    ) -> Result<(), NorFlashErrorKind> {
        match self {
            Self::Nowhere => {}
            Self::Barred => return Err(NorFlashErrorKind::Other),
            Self::File(file) => file.note(offset, new),
        }
        old.copy_from_slice(new);
        Ok(())
    }
}

/// Changes reach the file in the order they were made, so it is always a state the flash was in.
pub struct SaveFile {
    path: PathBuf,
    /// Keeps other simulators from writing.
    _lock: File,
    /// Runs of changed bytes, each with its offset.
    unwritten: Vec<(usize, Vec<u8>)>,
    /// The file is missing, of the wrong length or behind, so it must be written whole.
    needs_replacing: bool,
    /// Whether a write has ever failed.
    pub has_failed: bool,
}

impl SaveFile {
    fn note(&mut self, offset: usize, bytes: &[u8]) {
        match self.unwritten.last_mut() {
            Some((start, run)) if *start + run.len() == offset => run.extend(bytes),
            _ => self.unwritten.push((offset, bytes.into())),
        }
    }

    /// Makes every change so far durable, and says whether that worked. `image` is the whole flash.
    pub fn commit(&mut self, image: &[u8]) -> bool {
        self.unwritten.is_empty() || self.catch_up(image)
    }

    /// Like `commit`, but also tries again with nothing new to write.
    pub fn catch_up(&mut self, image: &[u8]) -> bool {
        let result = if self.needs_replacing {
            files::write(&self.path, image, true)
        } else {
            self.write_runs().with_context(|| format!("cannot write {}", self.path.display()))
        };
        self.unwritten.clear();
        self.needs_replacing = result.is_err();
        self.has_failed |= result.is_err();
        result
            .map_err(|error| warn(format!("{error:#}; saving is tried again at the next result")))
            .is_ok()
    }

    fn write_runs(&self) -> io::Result<()> {
        for (offset, run) in &self.unwritten {
            // Opened each time, so that a file that was removed does not swallow the saves.
            let mut file = File::options().write(true).open(&self.path)?;
            file.seek(SeekFrom::Start(*offset as u64))?;
            file.write_all(run)?;
            file.sync_data()?;
        }
        Ok(())
    }
}

/// Never fails: at worst the game runs on what could be read, and saves nothing.
pub fn open(folder: &Path) -> (Flash, Option<Trouble>) {
    let mut flash = Flash { backing: Keeper::Barred, ..Flash::new(&[], CAPACITY) };
    let trouble = attach(&mut flash, folder).unwrap_or_else(|error| {
        warn(format!("nothing will be saved in {}: {error:#}", folder.display()));
        Some(Trouble::Storage(Health::Failed))
    });
    (flash, trouble)
}

fn attach(flash: &mut Flash, folder: &Path) -> Result<Option<Trouble>> {
    let path = folder.join(FILE_NAME);
    // Locked before it is read, so that what is read stays true.
    let lock = lock(folder);
    let (bytes, _, mut health) = load(&path)?;
    flash.bytes = bytes;
    let Some(lock) = lock? else {
        warn(format!(
            "another simulator is using {}; this one will save nothing",
            folder.display()
        ));
        return Ok(Some(Trouble::InUse));
    };
    // A draft of the saves is written in one go.
    files::remove_drafts(folder, |length| [0, CAPACITY as u64].contains(&length));
    if health == Health::Newer {
        warn(format!(
            "{} is from a newer version; it is left alone, and nothing is saved",
            path.display()
        ));
        return Ok(Some(Trouble::Storage(health)));
    }
    if health == Health::Damaged {
        let copy = copy_aside(&path).context("cannot copy the damaged file aside")?;
        warn(format!("{} was damaged; a copy is kept as {}", path.display(), copy.display()));
    }
    let needs_replacing = !fs::metadata(&path).is_ok_and(|file| file.len() == CAPACITY as u64);
    let mut file =
        SaveFile { path, _lock: lock, unwritten: Vec::new(), needs_replacing, has_failed: false };
    if !file.catch_up(&flash.bytes) {
        health = Health::Failed;
    }
    flash.backing = Keeper::File(file);
    Ok((health != Health::Sound).then_some(Trouble::Storage(health)))
}

/// `None` if another process holds the lock.
fn lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    // Windows cannot lock a file that is open only for appending.
    let mut options = File::options();
    let file =
        options.read(true).write(true).create(true).truncate(false).open(folder.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn copy_aside(path: &Path) -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let copy = path.with_extension(format!("damaged-{number}.bin"));
        if copy.symlink_metadata().is_err() {
            return files::copy(path, &copy).map(|()| copy);
        }
        number += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lock_is_open_for_reading_as_windows_needs() {
        let folder = tempfile::tempdir().unwrap();
        let mut held = lock(folder.path()).unwrap().unwrap();
        assert_eq!(held.read(&mut [0]).unwrap(), 0);
        assert!(lock(folder.path()).unwrap().is_none());
    }
}
