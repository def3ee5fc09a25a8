//! Writing a file under another name first, so that it appears whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

const PREFIX: &str = ".mines-draft-";
/// Earlier releases left the name to the library, as other programs do too.
const COMMON_PREFIX: &str = ".tmp";
const RANDOM_LETTERS: usize = 6;

/// Replaces another file only if `replace` says so.
pub fn write(path: &Path, bytes: &[u8], replace: bool) -> Result<()> {
    write_with(path, replace, |file| file.write_all(bytes))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    write_with(to, false, |file| io::copy(&mut File::open(from)?, file).map(drop))
}

fn write_with(
    path: &Path,
    replace: bool,
    fill: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<()> {
    let write = || {
        // Resolved, so that a link is written through and not replaced.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let folder =
            path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(folder.is_dir(), "there is no folder {}", folder.display());
        let mut draft = tempfile::Builder::new()
            .prefix(PREFIX)
            .rand_bytes(RANDOM_LETTERS)
            .make_in(folder, |path| File::create_new(path))?;
        fill(draft.as_file_mut())?;
        if let Ok(old) = fs::metadata(&path) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_all()?;
        if replace { put_in_place(draft, &path) } else { put_in_a_free_place(draft, &path) }
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn put_in_place(draft: NamedTempFile, path: &Path) -> Result<()> {
    Ok(draft.persist(path).map(drop).map_err(|failed| failed.error)?)
}

fn put_in_a_free_place(draft: NamedTempFile, path: &Path) -> Result<()> {
    match draft.persist_noclobber(path) {
        Ok(_) => Ok(()),
        Err(_) if path.symlink_metadata().is_ok() => {
            bail!("it exists already; use --force to replace it")
        }
        // Not every file system can look and rename in one step, and an SD card has no hard links.
        Err(failed) => put_in_place(failed.file, path),
    }
}

/// Removes the drafts that a killed run left. One with a name that any program might have chosen
/// goes only if its length passes `could_be_ours`.
pub fn remove_drafts(folder: &Path, could_be_ours: impl Fn(u64) -> bool) {
    for file in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = file.file_name();
        let is_named = |prefix| {
            let letters = name.to_str().and_then(|name| name.strip_prefix(prefix));
            letters.is_some_and(|letters| {
                letters.len() == RANDOM_LETTERS
                    && letters.bytes().all(|c| c.is_ascii_alphanumeric())
            })
        };
        let fits = || file.metadata().is_ok_and(|file| could_be_ours(file.len()));
        if is_named(PREFIX) || (is_named(COMMON_PREFIX) && fits()) {
            // One that stays does no harm.
            fs::remove_file(file.path()).ok();
        }
    }
}
