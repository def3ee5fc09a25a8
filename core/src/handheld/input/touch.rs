//! One touch, from stylus down to lift, and what it began on.

use embedded_graphics::geometry::Point;

use super::events::{Contact, Source};
use super::steady::Steady;
use crate::handheld::calibration::Reading;
use crate::handheld::view::{Command, Rect, View};

/// A button takes touches this far outside its edge.
const REACH: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// A button, a panel or the backdrop. It acts at the lift, if the stylus is still on it.
    Area { rect: Rect, command: Command, inside: bool },
    /// Anything else, which is up to the screen.
    Screen,
    /// The touch was interrupted, and does nothing however it goes on.
    Void,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub target: Target,
    steady: Steady,
    since: u64,
    samples: u32,
}

impl Touch {
    pub fn begin(view: &View, point: Point, now: u64) -> Self {
        Self {
            target: target_at(view, point),
            steady: Steady::new(point, now),
            since: now,
            samples: 0,
        }
    }

    /// Takes a sample, the first one too.
    pub fn follow(&mut self, point: Point, reading: Reading, source: Source, now: u64) -> Contact {
        self.steady.feed(point, now);
        self.samples = self.samples.saturating_add(1);
        let position = if source.is_a_mouse() { point } else { self.steady.position };
        if source == Source::ChordButtons && self.target != Target::Screen {
            self.target = Target::Void;
        }
        if let Target::Area { rect, inside, .. } = &mut self.target {
            *inside = rect.inset(-REACH).contains(position);
        }
        Contact {
            position,
            track: self.steady.track(),
            sample: point,
            source,
            reading,
            age_ms: now - self.since,
            is_first: self.samples == 1,
        }
    }

    /// What a lift would do now, and the area that shows it.
    pub fn pressed(&self) -> Option<(Rect, Command)> {
        match self.target {
            Target::Area { rect, command, inside: true } => Some((rect, command)),
            _ => None,
        }
    }
}

fn target_at(view: &View, point: Point) -> Target {
    let area = |rect, command| Target::Area { rect, command, inside: true };
    let is_on_a_cell = view.picture.grid.is_some_and(|grid| grid.cell_at(point).is_some());
    // Gaps between buttons belong to the nearest, and so does the rim of the screen.
    let reaches: &[i32] = if is_on_a_cell { &[0] } else { &[0, 2, REACH] };
    let button = reaches.iter().find_map(|reach| {
        view.buttons.iter().find(|button| button.rect.inset(-reach).contains(point))
    });
    if let Some(button) = button {
        return area(button.rect, button.command);
    }
    match (view.panel.filter(|(rect, _)| rect.contains(point)), view.backdrop) {
        (Some((rect, Some(command))), _) => area(rect, command),
        (None, Some(command)) if !is_on_a_cell => area(Rect::SCREEN, command),
        _ => Target::Screen,
    }
}
