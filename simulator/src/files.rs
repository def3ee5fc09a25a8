//! Reading within a limit, decoding text as people save it, and writing atomically.

use std::borrow::Cow;
use std::fs::{self, File};
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

const SIZE_LIMIT: u64 = 64 << 20;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What to call a file in a message.
pub fn name(path: &Path) -> Cow<'_, str> {
    if is_stdin(path) { "standard input".into() } else { path.to_string_lossy() }
}

/// The whole of a file, or of standard input for `-`.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    const TOO_LARGE: &str = "it is larger than the limit of 64 MiB";
    let read = || {
        let source: Box<dyn Read> = if is_stdin(path) {
            Box::new(io::stdin())
        } else {
            ensure!(fs::metadata(path)?.len() <= SIZE_LIMIT, TOO_LARGE);
            Box::new(File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(SIZE_LIMIT + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= SIZE_LIMIT, TOO_LARGE);
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", name(path)))
}

/// UTF-8, or UTF-16 after a byte-order mark. Other bytes become replacement characters.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        Cow::Owned(String::from_utf16_lossy(&units))
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest),
    }
}

/// Also the invisible characters that editors and web pages leave behind.
pub fn is_blank(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}')
}

/// The lines that are not blank, trimmed, each with its number. They end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_blank))).filter(|(_, line)| !line.is_empty())
}

/// Like [`lines`], but from a stream: each line comes as soon as it has ended.
pub fn lines_as_they_come(
    source: impl BufRead,
) -> impl Iterator<Item = io::Result<(usize, String)>> {
    let (mut bytes, mut number, mut previous) = (source.bytes(), 1, 0);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        loop {
            let at = number;
            let ended = match bytes.next() {
                Some(Err(error)) => return Some(Err(error)),
                Some(Ok(byte)) => {
                    let before = std::mem::replace(&mut previous, byte);
                    if !b"\r\n".contains(&byte) {
                        line.push(byte);
                        continue;
                    }
                    number += usize::from([before, byte] != *b"\r\n");
                    false
                }
                None => true,
            };
            match decode(&std::mem::take(&mut line)).trim_matches(is_blank) {
                "" if ended => return None,
                "" => {}
                text => return Some(Ok((at, text.into()))),
            }
        }
    })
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
