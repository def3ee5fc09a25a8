//! Reading within a limit, decoding text as people save it, and writing atomically.

mod stream;

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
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
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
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

/// The file appears whole or not at all, and replaces another only if `replace` says so.
pub fn write(path: &Path, bytes: &[u8], replace: bool) -> Result<()> {
    let write = || {
        // Resolved, so that a link is written through and not replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        draft.write_all(bytes)?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        match if replace { draft.persist(&path) } else { draft.persist_noclobber(&path) } {
            Err(failed) if failed.error.kind() == ErrorKind::AlreadyExists => {
                bail!("it exists already; use --force to replace it")
            }
            result => Ok(result.map(drop).map_err(|failed| failed.error)?),
        }
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
