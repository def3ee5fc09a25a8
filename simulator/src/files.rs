//! Reading within a limit, decoding text as people save it, and writing atomically.

mod draft;
mod stream;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
pub use draft::{copy, remove_drafts, write};
pub use mines_formats::text::is_blank;
pub use stream::StreamLines;

const SIZE_LIMIT: u64 = 64 << 20;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call a file in a message.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "standard input".into() } else { path.to_string_lossy() }
}

/// A file, or standard input for `-`.
pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    if is_stdin(path) {
        return Ok(Box::new(io::stdin()));
    }
    // Windows would only say that access is denied.
    if path.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    Ok(Box::new(File::open(path)?))
}

/// The whole of what [`open`] gives.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    read_opened(path, open(path).with_context(|| format!("cannot read {}", name(path)))?)
}

/// The whole of `source`, which is `path` from its start.
pub fn read_opened(path: &Path, source: impl Read) -> Result<Vec<u8>> {
    const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";
    let read = || {
        let size = if is_stdin(path) { 0 } else { fs::metadata(path)?.len() };
        ensure!(size <= SIZE_LIMIT, TOO_LARGE);
        let mut bytes = Vec::with_capacity(size as usize);
        let mut source = source.take(SIZE_LIMIT);
        source.read_to_end(&mut bytes)?;
        // One byte more is read apart, since a place for it would double the buffer.
        ensure!(source.limit() > 0 || source.into_inner().read(&mut [0])? == 0, TOO_LARGE);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", name(path)))
}

/// UTF-8, or UTF-16 after a byte-order mark. Other bytes become replacement characters.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
