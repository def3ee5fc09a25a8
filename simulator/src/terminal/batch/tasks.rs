//! What the arguments name: files, IDs, the files in folders, and the members of sets.

use std::ffi::OsString;
use std::iter;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use mines_formats::set::Member;
use walkdir::{DirEntry, WalkDir};

use super::Page;
use super::progress::Progress;
use crate::files;
use crate::formats::{self, Contents, Document, Unparsed};

/// One board or replay, and its empty page. Any thread may do it.
pub struct Task<'a> {
    page: Page<'a>,
    document: Unparsed,
}

impl<'a> Task<'a> {
    pub fn run<T>(
        self,
        command: impl FnOnce(Document, &mut Page<'_>) -> Result<T>,
    ) -> (Page<'a>, Result<T>) {
        let Self { mut page, document } = self;
        let result = document().and_then(|document| {
            page.warnings.extend(document.replay.iter().flat_map(|it| it.warnings.clone()));
            command(document, &mut page)
        });
        (page, result)
    }
}

/// Each file is opened, and each member of a set is read, only when its turn comes.
pub fn of<'a>(arguments: &[OsString], progress: &'a Progress) -> impl Iterator<Item = Task<'a>> {
    let is_one_file = matches!(arguments, [only] if !is_folder(only));
    let paths: Vec<_> = arguments.iter().flat_map(files_of).collect();
    let total = paths.len();
    (1..).zip(paths).flat_map(move |(number, path)| {
        let file = path.as_ref().map(|path| files::name(Path::new(path)).into_owned());
        let file = file.unwrap_or_default();
        documents(path, file.clone()).map(move |(member, document)| {
            let page = Page {
                file: file.clone(),
                is_alone: is_one_file && member.is_none(),
                member,
                text: Vec::new(),
                warnings: Vec::new(),
                place: (!is_one_file).then_some((number, total)),
                progress,
            };
            Task { page, document }
        })
    })
}

/// Each with its name, if the file is a set.
fn documents(
    path: Result<OsString>,
    file: String,
) -> Box<dyn Iterator<Item = (Option<String>, Unparsed)>> {
    let member = move |Member { name, document }| {
        let document = document.with_context(|| format!("{file}, {name}"));
        (Some(name), Box::new(|| document) as Unparsed)
    };
    match path.and_then(|path| formats::open_all(&path)) {
        Ok(Contents::Set(members)) => Box::new(members.map(member)),
        Ok(Contents::One(document)) => Box::new(iter::once((None, document))),
        Err(error) => Box::new(iter::once((None, Box::new(|| Err(error)) as Unparsed))),
    }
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
