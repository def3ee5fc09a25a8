//! How far long work has come. It draws only if standard error is a terminal.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Shorter work shows nothing.
const QUIET: Duration = Duration::from_millis(300);

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        Self(ProgressBar::no_length().with_style(style("")).with_finish(ProgressFinish::AndClear))
    }

    /// `place` is so many `units` out of all, if that is known. Sets add the `games` so far.
    pub fn show(&self, place: Option<(usize, usize)>, units: &str, games: u64) {
        if self.0.is_hidden() || self.0.elapsed() < QUIET {
            return;
        }
        let mut parts = Vec::new();
        if let Some((done, all)) = place {
            self.0.set_length(all as u64);
            self.0.set_position(done as u64);
            parts.push(format!("{done} of {all} {units}"));
        }
        parts.extend((games > 0).then(|| format!("{games} games or boards so far")));
        self.0.set_style(style(if place.is_some() { "{bar:30} {msg}" } else { "{msg}" }));
        self.0.set_message(parts.join(", "));
    }

    /// Takes it off the screen while `write` runs.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.0.suspend(write)
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar())
}
