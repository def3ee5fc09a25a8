//! Runs a command on each board or replay that its arguments name: files, IDs, the files in
//! folders, and the members of sets. Only one is in memory at a time, and a bad one stops no other.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use mines_formats::set::Member;
use serde_json::{Map, Value};
use walkdir::{DirEntry, WalkDir};

use crate::exit::{printable, report, warn};
use crate::files;
use crate::formats::{self, Contents, Document};

/// What a command says of one board or replay. It shows only if the command succeeds.
pub struct Page<'a> {
    file: &'a str,
    /// Its name in a set.
    member: Option<&'a str>,
    /// Whether it is all that the arguments could name: one file or ID, and no folder or set.
    pub is_alone: bool,
    pub text: Vec<u8>,
    pub warnings: Vec<String>,
    /// Such as `[2/5] `, if there are several files.
    place: &'a str,
}

impl Page<'_> {
    /// What to call it in a message.
    pub fn name(&self) -> String {
        match self.member {
            Some(member) => format!("{}, {member}", self.file),
            None => self.file.into(),
        }
    }

    pub fn write_heading(&mut self) -> Result<()> {
        let name = printable(&self.name());
        Ok(writeln!(self.text, "{}{name}", self.place)?)
    }

    /// The start of its JSON: `file`, and `member` if that is a set.
    pub fn json_name(&self) -> Map<String, Value> {
        let fields = [("file", Some(self.file)), ("member", self.member)];
        fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into()))).collect()
    }
}

/// How many were tried, and how many of them failed.
#[derive(Default)]
pub struct Count {
    tried: u64,
    failed: u64,
    has_sets: bool,
}

impl Count {
    /// An error if any could not be `done`, as in "reviewed".
    pub fn check(self, done: &str) -> Result<()> {
        let Self { tried, failed, has_sets } = self;
        let things = if has_sets { "games or boards" } else { "files" };
        ensure!(failed == 0, "{failed} of the {tried} {things} could not be {done}");
        Ok(())
    }
}

/// The error of one that is alone is returned. Any other's is shown and counted.
pub fn run(
    arguments: &[OsString],
    out: &mut dyn Write,
    mut command: impl FnMut(Document, &mut Page<'_>) -> Result<()>,
) -> Result<Count> {
    let is_one_file = matches!(arguments, [only] if !is_folder(only));
    let paths: Vec<_> = arguments.iter().flat_map(files_of).collect();
    let total = paths.len();
    // It draws only if standard error is a terminal.
    let progress = if total > 1 { ProgressBar::new(total as u64) } else { ProgressBar::hidden() };
    let progress = progress.with_finish(ProgressFinish::AndClear);
    let mut count = Count::default();
    for (index, path) in paths.into_iter().enumerate() {
        let place = if is_one_file { String::new() } else { format!("[{}/{total}] ", index + 1) };
        let file = path.as_ref().map(|path| files::name(Path::new(path)).into_owned());
        let file = file.unwrap_or_default();
        let mut visit = |member: Option<&str>, document: Result<Document>| {
            let is_alone = is_one_file && member.is_none();
            let (text, warnings) = Default::default();
            let mut page = Page { file: &file, member, is_alone, text, warnings, place: &place };
            let result = document.and_then(|document| {
                page.warnings.extend(document.replay.iter().flat_map(|it| it.warnings.clone()));
                command(document, &mut page)
            });
            count.tried += 1;
            count.failed += u64::from(result.is_err());
            count.has_sets |= member.is_some();
            progress.suspend(|| show(&page, result, out))
        };
        match path.and_then(|path| formats::open_all(&path)) {
            Ok(Contents::Set(members)) => {
                for Member { name, document } in members {
                    visit(Some(&name), document.with_context(|| format!("{file}, {name}")))?;
                }
            }
            Ok(Contents::One(document)) => visit(None, Ok(*document))?,
            Err(error) => visit(None, Err(error))?,
        }
        progress.inc(1);
    }
    Ok(count)
}

fn show(page: &Page<'_>, result: Result<()>, out: &mut dyn Write) -> Result<()> {
    for warning in &page.warnings {
        warn(format!("{}: {warning}", page.name()));
    }
    match result {
        Ok(()) => out.write_all(&page.text)?,
        Err(error) if page.is_alone => return Err(error),
        Err(error) => report(&error),
    }
    Ok(())
}

fn is_folder(argument: &OsString) -> bool {
    let path = Path::new(argument);
    !files::is_stdin(path) && path.is_dir()
}

/// The argument itself, or the files below a folder in the order of their names.
fn files_of(argument: &OsString) -> Vec<Result<OsString>> {
    if !is_folder(argument) {
        return vec![Ok(argument.clone())];
    }
    // Those are the system's own notes, and drafts that are still being written.
    let is_hidden =
        |it: &DirEntry| it.depth() > 0 && it.file_name().as_encoded_bytes().starts_with(b".");
    let entries = WalkDir::new(argument).follow_links(true).sort_by_file_name().into_iter();
    let file = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path().into())),
        Err(error) => Some(Err(anyhow!("{error}"))),
    };
    let mut found: Vec<_> = entries.filter_entry(|it| !is_hidden(it)).filter_map(file).collect();
    if found.is_empty() {
        found.push(Err(anyhow!("the folder {} holds no files", argument.display())));
    }
    found
}
