//! Runs a command on each board or replay that its arguments name. Only a few are in memory at a
//! time, the output keeps their order, and a bad one stops no other.

mod progress;
mod spread;
mod tasks;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Result, ensure};
use progress::Progress;
use serde_json::{Map, Value};
use tasks::Task;

use crate::exit::{printable, report, warn};
use crate::formats::Document;

/// What a command says of one board or replay. It shows only if the command succeeds.
pub struct Page<'a> {
    file: String,
    /// Its name in a set.
    member: Option<String>,
    /// Whether it is all that the arguments could name: one file or ID, and no folder or set.
    pub is_alone: bool,
    pub text: Vec<u8>,
    pub warnings: Vec<String>,
    /// Its file's number, and all the files, if there may be several.
    place: Option<(usize, usize)>,
    progress: &'a Progress,
}

impl Page<'_> {
    /// What to call it in a message.
    pub fn name(&self) -> String {
        match &self.member {
            Some(member) => format!("{}, {member}", self.file),
            None => self.file.clone(),
        }
    }

    pub fn write_heading(&mut self) -> Result<()> {
        if let Some((number, total)) = self.place {
            write!(self.text, "[{number}/{total}] ")?;
        }
        let name = printable(&self.name());
        Ok(writeln!(self.text, "{name}")?)
    }

    /// The start of its JSON: `file`, and `member` if that is a set.
    pub fn json_name(&self) -> Map<String, Value> {
        let fields = [("file", Some(&*self.file)), ("member", self.member.as_deref())];
        fields.into_iter().filter_map(|(key, value)| Some((key.into(), value?.into()))).collect()
    }

    /// Says how many of a game's moves are done.
    pub fn tell_progress(&self, done: usize, moves: usize) {
        if self.is_alone {
            self.progress.show(Some((done, moves)), "moves", 0);
        }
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
    pub fn has_failures(&self) -> bool {
        self.failed > 0
    }

    /// An error if any could not be `done`, as in "reviewed".
    pub fn check(self, done: &str) -> Result<()> {
        let Self { tried, failed, has_sets } = self;
        let things = if has_sets { "games or boards" } else { "files" };
        ensure!(failed == 0, "{failed} of the {tried} {things} could not be {done}");
        Ok(())
    }

    /// Shows a page or its error, and gives what the command found.
    fn take<T>(
        &mut self,
        page: &Page<'_>,
        result: Result<T>,
        out: &mut dyn Write,
    ) -> Result<Option<T>> {
        self.tried += 1;
        self.failed += u64::from(result.is_err());
        self.has_sets |= page.member.is_some();
        let found = page.progress.suspend(|| show(page, result, out));
        if !page.is_alone {
            page.progress.show(page.place, "files", if self.has_sets { self.tried } else { 0 });
        }
        found
    }
}

/// One at a time. The error of one that is alone is returned. Any other's is shown and counted.
pub fn run(
    arguments: &[OsString],
    out: &mut dyn Write,
    mut command: impl FnMut(Document, &mut Page<'_>) -> Result<()>,
) -> Result<Count> {
    let (progress, mut count) = (Progress::new(), Count::default());
    for task in tasks::of(arguments, &progress) {
        let (page, result) = task.run(&mut command);
        count.take(&page, result, out)?;
    }
    Ok(count)
}

/// As [`run`], but several at once. `fold` gets what each `command` found, in their order.
pub fn run_on_all_cores<T: Send>(
    arguments: &[OsString],
    out: &mut dyn Write,
    command: impl Fn(Document, &mut Page<'_>) -> Result<T> + Sync,
    mut fold: impl FnMut(T),
) -> Result<Count> {
    let (progress, mut count) = (Progress::new(), Count::default());
    spread::in_order(
        || tasks::of(arguments, &progress),
        |task: Task<'_>| task.run(&command),
        |(page, result)| count.take(&page, result, out).map(|found| found.map_or((), &mut fold)),
    )?;
    Ok(count)
}

fn show<T>(page: &Page<'_>, result: Result<T>, out: &mut dyn Write) -> Result<Option<T>> {
    for warning in &page.warnings {
        warn(format!("{}: {warning}", page.name()));
    }
    match result {
        Ok(found) => Ok(out.write_all(&page.text).map(|()| Some(found))?),
        Err(error) if page.is_alone => Err(error),
        Err(error) => {
            report(&error);
            Ok(None)
        }
    }
}
