//! The saves on the Proteus's SD card, which a desktop only ever reads.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use mines_core::sd;
use mines_core::store::{Health, Saved};

/// Some systems show a card's names in small letters.
pub fn file_in(folder: &Path) -> Option<PathBuf> {
    let mut files = fs::read_dir(folder).ok()?.flatten();
    files.find(|file| file.file_name().eq_ignore_ascii_case("MINES.SAV")).map(|file| file.path())
}

pub fn load(path: &Path) -> io::Result<(Saved, Health)> {
    let mut bytes = Vec::new();
    File::open(path)?.take(sd::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(sd::read_file(&bytes))
}
