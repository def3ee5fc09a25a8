//! The device's save flash, as a file.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use embedded_storage::nor_flash::{self, ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use mines_core::store::{CAPACITY, Health, Saved};

use crate::exit::warn;
use crate::files;

const FILE_NAME: &str = "saves.bin";
const ERASED: u8 = 0xFF;

/// The given folder, or the platform's own for this game.
pub fn folder(given: Option<PathBuf>) -> Result<PathBuf> {
    let standard = || {
        directories::ProjectDirs::from("", "", "proteus-mines").map(|dirs| dirs.data_dir().into())
    };
    given.or_else(standard).context("this account has no data folder; name one with --data-dir")
}

/// Reads the saves without changing or locking them.
pub fn read(folder: &Path) -> Result<Saved> {
    let path = folder.join(FILE_NAME);
    let (_, saved, health) =
        SaveFile::load(&path).with_context(|| format!("cannot read {}", path.display()))?;
    match health {
        Health::Sound => {}
        Health::Newer => {
            bail!("{} is from a newer version of this game; update to read it", path.display())
        }
        _ => warn(format!("{} is damaged; showing what could be read", path.display())),
    }
    Ok(saved)
}

/// Why a simulator cannot save as usual.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    InUse,
    Storage(Health),
}

/// A flash image in memory. Changes reach the file, if there is one, in the order they were made.
pub struct SaveFile {
    image: Vec<u8>,
    /// The file, and the lock that keeps other simulators from writing it.
    backing: Option<(File, File)>,
    unwritten: Range<usize>,
}

impl SaveFile {
    /// Blank flash that keeps nothing.
    pub fn in_memory() -> Self {
        Self { image: vec![ERASED; CAPACITY], backing: None, unwritten: 0..0 }
    }

    fn load(path: &Path) -> io::Result<(Self, Saved, Health)> {
        let mut image = Vec::new();
        match File::open(path) {
            Ok(file) => _ = file.take(CAPACITY as u64 + 1).read_to_end(&mut image)?,
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            Err(error) => return Err(error),
        }
        let whole = [0, CAPACITY].contains(&image.len());
        image.resize(CAPACITY, ERASED);
        let mut flash = Self { image, ..Self::in_memory() };
        let (saved, health) = Saved::read(&mut flash);
        Ok((flash, saved, if health == Health::Sound && !whole { Health::Damaged } else { health }))
    }

    /// Never fails: at worst the game runs on what could be read, and saves nothing.
    pub fn open(folder: &Path) -> (Self, Option<Trouble>) {
        let mut flash = Self::in_memory();
        let trouble = flash.attach(folder).unwrap_or_else(|error| {
            warn(format!("nothing will be saved in {}: {error:#}", folder.display()));
            Some(Trouble::Storage(Health::Failed))
        });
        (flash, trouble)
    }

    fn attach(&mut self, folder: &Path) -> Result<Option<Trouble>> {
        let path = folder.join(FILE_NAME);
        // Locked before it is read, so that what is read stays true.
        let lock = lock(folder);
        let (flash, _, health) = Self::load(&path)?;
        *self = flash;
        let Some(lock) = lock? else {
            warn(format!(
                "another simulator is using {}; this one will save nothing",
                folder.display()
            ));
            return Ok(Some(Trouble::InUse));
        };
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
        if !fs::metadata(&path).is_ok_and(|file| file.len() == CAPACITY as u64) {
            files::write(&path, &self.image, true)?;
        }
        self.backing = Some((File::options().write(true).open(&path)?, lock));
        Ok((health != Health::Sound).then_some(Trouble::Storage(health)))
    }

    /// Makes every change so far durable. After a failure the file is left alone.
    pub fn commit(&mut self) -> Result<(), NorFlashErrorKind> {
        let range = std::mem::take(&mut self.unwritten);
        let Some((file, _)) = self.backing.as_mut().filter(|_| !range.is_empty()) else {
            return Ok(());
        };
        let written = file
            .seek(SeekFrom::Start(range.start as u64))
            .and_then(|_| file.write_all(&self.image[range]))
            .and_then(|()| file.sync_data());
        written.map_err(|error| {
            warn(format!("cannot save: {error}"));
            self.backing = None;
            NorFlashErrorKind::Other
        })
    }

    /// The bytes about to change. A run of changes is written at once, but never out of order.
    fn change(&mut self, range: Range<usize>) -> Result<&mut [u8], NorFlashErrorKind> {
        if self.unwritten.end != range.start {
            self.commit()?;
            self.unwritten.start = range.start;
        }
        self.unwritten.end = range.end;
        Ok(&mut self.image[range])
    }
}

/// `None` if another process holds the lock.
fn lock(folder: &Path) -> io::Result<Option<File>> {
    fs::create_dir_all(folder)?;
    let file = File::options().create(true).append(true).open(folder.join("lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn copy_aside(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let copy = path.with_extension(format!("damaged-{number}.bin"));
        match File::create_new(&copy) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => {
                let mut file = created?;
                io::copy(&mut File::open(path)?, &mut file)?;
                return file.sync_all().map(|()| copy);
            }
        }
    }
}

impl ErrorType for SaveFile {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for SaveFile {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        nor_flash::check_read(self, offset, bytes.len())?;
        bytes.copy_from_slice(&self.image[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl NorFlash for SaveFile {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 2048;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        nor_flash::check_erase(self, from, to)?;
        self.change(from as usize..to as usize).map(|bytes| bytes.fill(ERASED))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        nor_flash::check_write(self, offset, bytes.len())?;
        self.change(offset as usize..offset as usize + bytes.len())
            .map(|old| old.copy_from_slice(bytes))
    }
}
