//! Drives the game by a list of steps, on a virtual clock.

use std::fs::File;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use embedded_graphics::geometry::Point;
use mines_core::app::{Input, Key};
use mines_core::{HEIGHT, WIDTH};

use super::device::Device;
use super::{dump, keys};
use crate::exit::excerpt;
use crate::files::{self, StreamLines};

const TAP_MS: u64 = 100;
/// The screen has settled after this long without a change, or after this many such spells.
const QUIET_MS: u64 = 100;
const PATIENCE: usize = 20;
const LONGEST_WAIT_MS: f64 = 86_400_000.0;
/// A pipe is read this many steps ahead, and with the longest step that bounds their memory.
const QUEUE: usize = 256;
const LONGEST_STEP: usize = 4096;
const SIGNAL_CHECK: Duration = Duration::from_millis(50);
const PNG_SIGNATURE: &[u8] = b"\x89PNG\r\n\x1A\n";

enum Step {
    Wait(u64),
    Press(Point),
    Release,
    Tap(Point),
    Power,
    Shot(PathBuf),
    Button(String),
    Key(Option<Key>),
    Dump,
}

impl Step {
    /// `None` for a blank line or a comment.
    fn parse(line: &str) -> Result<Option<Self>> {
        let line = without_comment(line).trim_matches(files::is_blank);
        ensure!(line.len() <= LONGEST_STEP, "{} is too long to be a step", excerpt(line));
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        Ok(Some(match (verb.to_ascii_lowercase().as_str(), unquoted(rest)) {
            ("", _) => return Ok(None),
            ("release", "") => Self::Release,
            ("power", "") => Self::Power,
            ("dump", "") => Self::Dump,
            ("release" | "power" | "dump", _) => bail!("{verb} takes nothing after it"),
            ("shot" | "button" | "key", "") => bail!("{verb} needs a name after it"),
            ("wait", ms) => {
                let valid = ms.parse().ok().filter(|ms| (0.0..=LONGEST_WAIT_MS).contains(ms));
                Self::Wait(valid.with_context(|| {
                    format!("wait needs 0 to 86400000 milliseconds, not {}", excerpt(ms))
                })? as u64)
            }
            ("press", place) => Self::Press(point(place)?),
            ("tap", place) => Self::Tap(point(place)?),
            ("shot", path) => Self::Shot(path.into()),
            ("button", label) => Self::Button(label.into()),
            ("key", name) => {
                ensure!(
                    keys::exists(name),
                    "there is no key named {}; use SDL's names, such as Return, Left or F",
                    excerpt(name)
                );
                Self::Key(keys::named(name))
            }
            _ => bail!(
                "{} is not a step; use wait, press, release, tap, button, key, shot, dump or power",
                excerpt(verb)
            ),
        }))
    }
}

fn unquoted(text: &str) -> &str {
    let text = text.trim_matches(files::is_blank);
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or(inside('\'')).unwrap_or(text)
}

/// A `#` starts a comment, unless it lies inside the name of a shot that ends in `.png`.
fn without_comment(line: &str) -> &str {
    let before_first = line.split('#').next().unwrap_or_default();
    let name_at = match line.split_once(char::is_whitespace) {
        Some((verb, _)) if verb.eq_ignore_ascii_case("shot") => verb.len(),
        _ => return before_first,
    };
    let is_quoted = line[name_at..].trim_start().starts_with(['"', '\'']);
    for end in line.match_indices('#').map(|(at, _)| at).chain([line.len()]) {
        let name = unquoted(&line[name_at..end]).as_bytes();
        if name.last_chunk::<4>().is_some_and(|ending| ending.eq_ignore_ascii_case(b".png")) {
            return &line[..end];
        }
        // In `shot first # like old.png`, the ending is the comment's.
        let stands_alone = line[..end].ends_with(char::is_whitespace)
            && line[end..].chars().nth(1).is_some_and(char::is_whitespace);
        if end > LONGEST_STEP || (stands_alone && !is_quoted) {
            break;
        }
    }
    before_first
}

/// A slip in a script must not cost a file, so a shot replaces only a picture or an empty file.
fn ensure_nothing_is_lost(path: &Path) -> Result<()> {
    if !path.is_file() {
        return Ok(());
    }
    let mut start = Vec::new();
    File::open(path)
        .and_then(|file| file.take(PNG_SIGNATURE.len() as u64).read_to_end(&mut start))
        .with_context(|| format!("cannot tell whether {} is a picture", path.display()))?;
    ensure!(
        start.is_empty() || start == PNG_SIGNATURE,
        "{} exists and is no PNG picture, so it is not replaced; give the shot another name",
        path.display()
    );
    Ok(())
}

fn point(text: &str) -> Result<Point> {
    match text.split_whitespace().take(3).map(str::parse).collect::<Result<Vec<_>, _>>().as_deref()
    {
        Ok(&[x @ 0..WIDTH, y @ 0..HEIGHT]) => Ok(Point::new(x, y)),
        _ => bail!("expected X from 0 to 319 and Y from 0 to 239, not {}", excerpt(text)),
    }
}

/// The steps of a text, each with its line number.
fn steps(source: impl BufRead, name: &str) -> impl Iterator<Item = Result<(usize, Step)>> {
    let parse = move |line: Result<(usize, String)>| {
        let (number, line) = line.with_context(|| name.to_owned())?;
        let step = Step::parse(&line).with_context(|| format!("{name}, line {number}"))?;
        Ok(step.map(|step| (number, step)))
    };
    StreamLines::new(source).map(parse).filter_map(Result::transpose)
}

pub struct Script {
    name: String,
    /// A file stays text, which is far smaller than its steps. `None` is standard input.
    file: Option<Vec<u8>>,
}

impl Script {
    /// A file is checked whole before anything runs; standard input is taken line by line.
    pub fn open(path: &Path) -> Result<Self> {
        let name = files::name(path).into_owned();
        if files::is_stdin(path) {
            return Ok(Self { name, file: None });
        }
        let bytes = files::read(path)?;
        steps(&bytes[..], &name).try_for_each(|step| step.map(drop))?;
        Ok(Self { name, file: Some(bytes) })
    }

    pub fn run(self, device: &mut Device) -> Result<()> {
        let mut file = self.file.as_deref().map(|bytes| steps(bytes, &self.name));
        let piped = file.is_none().then(|| read_ahead(self.name.clone()));
        let mut runner = Runner { device, stylus: None };
        runner.device.feed(Input::Tick);
        while runner.device.is_on() {
            let next = match piped.as_ref().map(|queue| queue.recv_timeout(SIGNAL_CHECK)) {
                Some(Err(RecvTimeoutError::Timeout)) => continue,
                Some(received) => received.ok(),
                None => file.as_mut().and_then(Iterator::next),
            };
            let Some((number, step)) = next.transpose()? else { break };
            runner.perform(step).with_context(|| format!("{}, line {number}", self.name))?;
        }
        Ok(())
    }
}

/// Reads standard input on a thread of its own, so that a signal is noticed while no line comes.
fn read_ahead(name: String) -> Receiver<Result<(usize, Step)>> {
    let (sender, queue) = mpsc::sync_channel(QUEUE);
    thread::spawn(move || steps(io::stdin().lock(), &name).all(|step| sender.send(step).is_ok()));
    queue
}

struct Runner<'a> {
    device: &'a mut Device,
    stylus: Option<Point>,
}

impl Runner<'_> {
    fn perform(&mut self, step: Step) -> Result<()> {
        match step {
            Step::Wait(ms) => _ = self.wait(ms),
            Step::Press(point) => self.move_stylus(Some(point)),
            Step::Release => self.move_stylus(None),
            Step::Tap(point) => self.tap(point),
            Step::Power => _ = self.device.feed(Input::Power),
            Step::Shot(path) => {
                ensure_nothing_is_lost(&path)?;
                self.device.screen.save(&path)?;
            }
            Step::Button(label) => self.tap(self.find_button(&label)?),
            Step::Key(key) => {
                self.device.feed(key.map_or(Input::Tick, Input::Key));
                self.settle();
            }
            Step::Dump => {
                let mut out = io::stdout().lock();
                writeln!(out, "{}", dump::dump(&self.device.app))?;
                out.flush()?;
            }
        }
        Ok(())
    }

    fn find_button(&self, wanted: &str) -> Result<Point> {
        let app = &self.device.app;
        let found = app.buttons().find(|(label, _)| label.eq_ignore_ascii_case(wanted));
        found.map(|(_, area)| area.center()).with_context(|| {
            let labels: Vec<_> = app.buttons().map(|(label, _)| label).collect();
            let others = if labels.is_empty() { "none".into() } else { labels.join(", ") };
            format!(
                "there is no button {} on the {} screen, which has {others}",
                excerpt(wanted),
                app.screen_name()
            )
        })
    }

    fn move_stylus(&mut self, to: Option<Point>) {
        self.stylus = to;
        self.device.feed(to.map_or(Input::Lift, Input::Stylus));
    }

    /// Says whether the screen changed meanwhile.
    fn wait(&mut self, ms: u64) -> bool {
        let (end, mut changed) = (self.device.now_ms + ms, false);
        while self.device.now_ms < end && self.device.is_on() {
            self.device.now_ms = end.min(self.device.now_ms + self.device.tick_ms());
            changed |= self.device.feed(self.stylus.map_or(Input::Tick, Input::Stylus));
        }
        changed
    }

    fn tap(&mut self, point: Point) {
        self.move_stylus(Some(point));
        self.wait(TAP_MS);
        self.move_stylus(None);
        self.settle();
    }

    fn settle(&mut self) {
        (0..PATIENCE).find(|_| !self.wait(QUIET_MS));
    }
}
