//! Drives the game by a list of steps, on a virtual clock.

use std::io::{self, Write};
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
use crate::files;

const TAP_MS: u64 = 100;
/// The screen has settled after this long without a change, or after this many such spells.
const QUIET_MS: u64 = 100;
const PATIENCE: usize = 20;
const LONGEST_WAIT_MS: f64 = 86_400_000.0;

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
        let line = line.split('#').next().unwrap_or_default().trim_matches(files::is_blank);
        let (verb, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim();
        let unquoted = ['"', '\'']
            .iter()
            .find_map(|&quote| rest.strip_prefix(quote)?.strip_suffix(quote))
            .unwrap_or(rest);
        Ok(Some(match (verb.to_ascii_lowercase().as_str(), unquoted) {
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

fn point(text: &str) -> Result<Point> {
    match text.split_whitespace().map(str::parse).collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[x @ 0..WIDTH, y @ 0..HEIGHT]) => Ok(Point::new(x, y)),
        _ => bail!("expected X from 0 to 319 and Y from 0 to 239, not {}", excerpt(text)),
    }
}

/// Steps as they come, each with its line number.
pub struct Script {
    name: String,
    steps: Receiver<(usize, Result<Step>)>,
}

impl Script {
    /// A file is checked whole before anything runs; standard input is taken line by line.
    pub fn open(path: &Path) -> Result<Self> {
        let (sender, steps) = mpsc::channel();
        let name = files::name(path).into_owned();
        if files::is_stdin(path) {
            // On a thread of its own, so that a signal is noticed while no line comes.
            thread::spawn(move || {
                for line in files::lines_as_they_come(io::stdin().lock()) {
                    let number = line.as_ref().map_or(0, |(number, _)| *number);
                    let step = line.map_err(Into::into).and_then(|(_, line)| Step::parse(&line));
                    if step.transpose().is_some_and(|step| sender.send((number, step)).is_err()) {
                        break;
                    }
                }
            });
        } else {
            for (number, line) in files::lines(&files::decode(&files::read(path)?)) {
                if let Some(step) =
                    Step::parse(line).with_context(|| format!("{name}, line {number}"))?
                {
                    sender.send((number, Ok(step))).ok();
                }
            }
        }
        Ok(Self { name, steps })
    }

    pub fn run(self, device: &mut Device) -> Result<()> {
        let mut runner = Runner { device, stylus: None };
        runner.device.feed(Input::Tick);
        while runner.device.is_on() {
            match self.steps.recv_timeout(Duration::from_millis(50)) {
                Ok((number, step)) => {
                    step.and_then(|step| runner.perform(step))
                        .with_context(|| format!("{}, line {number}", self.name))?;
                }
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break,
            }
        }
        Ok(())
    }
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
            Step::Shot(path) => self.device.screen.save(&path)?,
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
