//! A touch on the board. Nothing happens until the lift, and then only to what is highlighted.
//! Where a touch could mean two things, it means the one that cannot lose the game.

use embedded_graphics::geometry::Point;

use super::Sight;
use crate::activity::Pick;
use crate::activity::settings::Pointer;
use crate::handheld::input::{Contact, Source, distance};
use crate::handheld::view::{Aim, Grid, View};
use crate::logic::rules::{Cell, Move};

/// The first samples are averaged to find where the stylus came down.
const SETTLING_MS: u64 = 60;
/// Less movement than this is jitter, whichever cell it strays into.
const SLIDE: i32 = 7;
/// The very first sample may be this far out, so until the touch has settled that is no slide.
const FIRST_SLIDE: i32 = 10;
/// Coming this near to where it began, a touch is on its first cell again.
const BACK_HOME: i32 = 3;
/// A visit to another cell that is shorter than this was a wobble.
const WOBBLE_MS: u64 = 150;
/// Moving this far drags a zoomed board. A mouse is clicked on the move, so it needs more.
const DRAG: i32 = 10;
const DRAG_BY_MOUSE: i32 = 20;
/// With odds on, a touch longer than this only reads.
const LINGER_MS: u64 = 250;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Intent {
    Tap,
    Flag,
    Chord,
    Read,
    /// Drags the view, which had this cell at its top left.
    Pan(Cell),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aiming {
    pub intent: Intent,
    pub cell: Option<Cell>,
    /// Whether it is a mouse, played as a mouse.
    pub is_mouse: bool,
    /// Where the touch began.
    origin: Point,
    home: Cell,
    has_moved: bool,
    /// The touch's age when it was last on `home`. `None` once it has been away too long to hold.
    home_at_ms: Option<u64>,
}

impl Aiming {
    pub fn begin(view: &View, contact: Contact, sight: &Sight<'_>) -> Option<Self> {
        let home = view.cell_at(contact.position)?;
        Some(Self {
            intent: Intent::Tap,
            cell: Some(home),
            is_mouse: sight.settings.pointer == Pointer::Mouse && contact.source != Source::Panel,
            origin: contact.position,
            home,
            has_moved: false,
            home_at_ms: Some(0),
        })
    }

    /// Takes a sample, the first one too.
    pub fn follow(&mut self, contact: Contact, sight: &Sight<'_>, view: &View) {
        let Some(grid) = view.picture.grid else { return };
        let is_exact = self.is_mouse || contact.source.is_a_mouse();
        let (pulled_to, drag) =
            if is_exact { (contact.sample, DRAG_BY_MOUSE) } else { (contact.track, DRAG) };
        if grid.is_zoomed && !self.is_panning() && distance(pulled_to, self.origin) >= drag {
            self.intent = Intent::Pan(grid.first);
            self.cell = None;
        }
        if self.is_panning() {
            return;
        }
        if is_exact {
            self.cell = view.cell_at(contact.sample);
        } else {
            self.follow_stylus(contact, grid, view);
        }

        let is_home = self.cell == Some(self.home);
        self.home_at_ms = match self.home_at_ms {
            Some(_) if is_home => Some(contact.age_ms),
            earlier => earlier.filter(|at| contact.age_ms - at <= WOBBLE_MS),
        };
        if contact.source == Source::ChordButtons {
            self.intent = Intent::Chord;
        }
        if self.intent != Intent::Tap || self.is_mouse || !sight.takes_moves {
            return;
        }
        let reads_odds = sight.odds_shown();
        if reads_odds && (contact.age_ms > LINGER_MS || !is_home) {
            self.intent = Intent::Read;
        } else if !reads_odds && self.home_at_ms >= Some(sight.settings.hold_ms.into()) {
            self.intent = Intent::Flag;
        }
    }

    fn follow_stylus(&mut self, contact: Contact, grid: Grid, view: &View) {
        let position = contact.position;
        let moved = distance(position, self.origin);
        let is_settling = contact.age_ms <= SETTLING_MS;
        let slides = moved >= if is_settling { FIRST_SLIDE } else { SLIDE };
        self.has_moved |= slides && !grid.is_zoomed;
        if moved <= BACK_HOME {
            self.has_moved = false;
            self.cell = Some(self.home);
        }
        if !self.has_moved && is_settling && !slides {
            self.origin = position;
            self.home = view.cell_at(position).unwrap_or(self.home);
            self.cell = Some(self.home);
        }
        // A cell keeps the highlight a pixel beyond its edge, so that it does not flutter there.
        let stays = self.cell.is_some_and(|cell| grid.rect_of(cell).inset(-1).contains(position));
        if self.has_moved && !stays {
            self.cell = view.cell_at(position);
        }
    }

    fn is_panning(&self) -> bool {
        matches!(self.intent, Intent::Pan(_))
    }

    /// The view's top left cell, if the touch drags it. It may lie off the board.
    pub fn dragged_to(&self, contact: Contact, grid: Grid) -> Option<Point> {
        let Intent::Pan(first) = self.intent else { return None };
        let is_exact = self.is_mouse || contact.source.is_a_mouse();
        let pulled = if is_exact { contact.sample } else { contact.track } - self.origin;
        // The view moves only once the stylus is well into the next cell, so that jitter at the
        // edge does not shake it.
        let follow = |from: u32, now: u32, pixels: i32| {
            let slack = (from as i32 - now as i32) * grid.cell - pixels;
            now as i32 + (slack + slack.signum() * grid.cell / 4) / grid.cell
        };
        Some(Point::new(
            follow(first.x, grid.first.x, pulled.x),
            follow(first.y, grid.first.y, pulled.y),
        ))
    }

    /// What lifting now would do.
    pub fn pick(&self, sight: &Sight<'_>) -> Option<Pick> {
        let cell = self.cell?;
        match self.intent {
            Intent::Tap => Some(Pick::Tap(cell)),
            Intent::Chord => Some(Pick::Move(Move::Chord(cell))),
            Intent::Flag if sight.cells_to_flag(cell).is_empty() => None,
            Intent::Flag => Some(Pick::Move(Move::Flag(cell))),
            Intent::Read | Intent::Pan(_) => None,
        }
    }

    /// The cells that show what lifting now would do, beside the one under the stylus.
    pub fn previews(&self, sight: &Sight<'_>) -> (heapless::Vec<Cell, 8>, Aim) {
        let Some(cell) = self.cell.filter(|_| sight.takes_moves) else {
            return (heapless::Vec::new(), Aim::None);
        };
        let is_a_chord = self.intent == Intent::Chord || sight.number(cell).is_some();
        match self.intent {
            Intent::Flag => (sight.cells_to_flag(cell), Aim::Held),
            _ if self.is_mouse && is_a_chord => (sight.covered_around(cell), Aim::Pressed),
            _ => (heapless::Vec::new(), Aim::None),
        }
    }
}
