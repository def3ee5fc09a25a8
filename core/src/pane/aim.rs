//! A touch on the board. Nothing happens until the lift, and then only to what is highlighted.

use embedded_graphics::geometry::Point;

use super::{Pick, Subject};
use crate::input::{Contact, distance};
use crate::rules::{Cell, Move};
use crate::shell::Shell;
use crate::sound::Jingle;
use crate::view::View;

/// The highlight stays put until the stylus has moved this far, so that jitter is not a slide.
const SLOP: i32 = 4;
/// Moving this far is a slide even within one cell.
const SLIDE: i32 = 9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Aiming {
    pub cell: Option<Cell>,
    /// Whether lifting would flag.
    pub held: bool,
    origin: Point,
    slid: bool,
}

impl Aiming {
    pub fn begin(view: &View, contact: Contact) -> Option<Self> {
        let cell = view.cell_at(contact.position)?;
        Some(Self { cell: Some(cell), held: false, origin: contact.position, slid: false })
    }

    /// Says whether anything changed.
    pub fn follow(
        &mut self,
        contact: Contact,
        subject: Subject<'_>,
        view: &View,
        shell: &mut Shell,
    ) -> bool {
        let (before, position) = (*self, contact.position);
        let Some(grid) = view.picture.grid else { return false };
        let moved = distance(position, self.origin);
        // A cell keeps the highlight a pixel beyond its edge, so that it does not flutter there.
        let stays = !self.slid && moved < SLOP
            || self.cell.is_some_and(|cell| grid.rect_of(cell).inset(-1).contains(position));
        if !stays {
            self.cell = view.cell_at(position);
            self.held = false;
        }
        self.slid |= !stays || moved >= SLIDE;
        let due = contact.age_ms >= u64::from(subject.settings.hold_ms);
        let can_flag = |cell| subject.takes_moves && subject.board.would_change(Move::Flag(cell));
        if due && !self.slid && !self.held && self.cell.is_some_and(can_flag) {
            self.held = true;
            shell.speaker.play(Jingle::Held);
        }
        *self != before
    }

    pub fn pick(self) -> Option<Pick> {
        self.cell.map(|cell| if self.held { Pick::Move(Move::Flag(cell)) } else { Pick::Tap(cell) })
    }
}
