//! The window's size, from one run to the next.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::exit::warn;
use crate::files;

const FILE_NAME: &str = "window.txt";

/// A file that is missing or makes no sense only means the usual size.
pub fn read(folder: &Path) -> Option<(u32, u32)> {
    let text = io::read_to_string(File::open(folder.join(FILE_NAME)).ok()?.take(64)).ok()?;
    let (width, height) = text.trim_matches(files::is_blank).split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?))
}

pub fn keep(folder: &Path, (width, height): (u32, u32)) {
    let text = format!("{width}x{height}\n");
    if let Err(error) = files::write(&folder.join(FILE_NAME), text.as_bytes(), true) {
        warn(format!("the window's size is not kept: {error:#}"));
    }
}
