//! One touch, from stylus down to lift. Nothing happens until the lift, and then only to what
//! is highlighted.

use embedded_graphics::geometry::Point;

use super::sound::Jingle;
use super::steady::{Steady, distance};
use super::{Action, App, Screen};
use crate::calibration::Reading;
use crate::rules::{Cell, Move};
use crate::view::{Grid, Rect};

/// The highlight stays put until the stylus has moved this far, so that jitter is not a slide.
const SLOP: i32 = 4;
/// Moving this far is a slide even within one cell.
const SLIDE: i32 = 9;
/// Holding the stylus on the title this long opens calibration.
const CALIBRATION_HOLD_MS: u64 = 1500;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// A button, a panel or the backdrop, and whether the stylus is still on it.
    Area {
        rect: Rect,
        action: Action,
        inside: bool,
    },
    /// The board: the highlighted cell, and whether lifting would flag it.
    Board {
        cell: Option<Cell>,
        held: bool,
    },
    Scrub,
    /// The touch was interrupted.
    Void,
    Nothing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub target: Target,
    steady: Steady,
    origin: Point,
    since: u64,
    slid: bool,
}

impl Touch {
    pub(super) fn has_lasted_for_calibration(&self, now: u64) -> bool {
        now - self.since >= CALIBRATION_HOLD_MS
    }
}

impl App {
    pub(super) fn stylus_at(&mut self, point: Point, reading: Reading) {
        let point =
            point.component_max(Point::new_equal(-100)).component_min(Point::new_equal(1000));
        let mut touch = self.touch.unwrap_or_else(|| self.begin_touch(point));
        touch.steady.feed(point, self.now);
        let (before, position) = (touch.target, touch.steady.position);
        match (&mut touch.target, self.view.picture.grid) {
            (Target::Area { rect, inside, .. }, _) => {
                *inside = rect.inset(-SLOP).contains(position)
            }
            (Target::Board { .. }, Some(grid)) => self.aim(&mut touch, grid),
            (Target::Scrub, _) => self.scrub_to(position.x),
            _ => {}
        }
        if self.screen == Screen::Calibration && touch.target == Target::Nothing {
            self.calibrator.sample(reading);
            self.stale = true;
        }
        self.stale |= touch.target != before;
        self.touch = Some(touch);
    }

    fn begin_touch(&mut self, point: Point) -> Touch {
        self.end_animation();
        (self.focus, self.cursor_shown, self.stale) = (None, false, true);
        let steady = Steady::new(point, self.now);
        Touch { target: self.target_at(point), steady, origin: point, since: self.now, slid: false }
    }

    fn target_at(&self, point: Point) -> Target {
        let view = &self.view;
        let area = |rect, action| Target::Area { rect, action, inside: true };
        // Gaps between buttons belong to the nearest, and so does the rim of the screen.
        let button = [0, 2, SLOP].into_iter().find_map(|reach| {
            view.buttons.iter().find(|button| button.rect.inset(-reach).contains(point))
        });
        let cell = view.picture.grid.and_then(|grid| grid.cell_at(point));
        let panel = view.panel.filter(|(rect, _)| rect.contains(point));
        match (button, panel, cell) {
            (Some(button), _, _) if cell.is_none() || button.rect.contains(point) => {
                area(button.rect, button.action)
            }
            _ if view.scrub.is_some_and(|rect| rect.contains(point)) => Target::Scrub,
            (_, Some((rect, action)), _) => {
                action.map_or(Target::Nothing, |action| area(rect, action))
            }
            (_, _, Some(_)) => Target::Board { cell, held: false },
            _ => view.backdrop.map_or(Target::Nothing, |action| area(Rect::SCREEN, action)),
        }
    }

    /// The cell on a pixel, unless a panel lies over it.
    pub(super) fn visible_cell(&self, point: Point) -> Option<Cell> {
        let hidden = self.view.panel.is_some_and(|(rect, _)| rect.contains(point));
        self.view.picture.grid?.cell_at(point).filter(|_| !hidden)
    }

    fn aim(&mut self, touch: &mut Touch, grid: Grid) {
        let Target::Board { cell, held } = &mut touch.target else { return };
        let position = touch.steady.position;
        let moved = distance(position, touch.origin);
        // A cell keeps the highlight a pixel beyond its edge, so that it does not flutter there.
        let stays = !touch.slid && moved < SLOP
            || cell.is_some_and(|cell| grid.rect_of(cell).inset(-1).contains(position));
        if !stays {
            (*cell, *held) = (self.visible_cell(position), false);
        }
        touch.slid |= !stays || moved >= SLIDE;
        let due = self.now - touch.since >= u64::from(self.profile.settings().hold_ms);
        if due && !touch.slid && !*held && cell.is_some_and(|cell| self.can_flag(cell)) {
            *held = true;
            self.play_jingle(Jingle::Held);
        }
    }

    fn can_flag(&self, cell: Cell) -> bool {
        self.game_in_play().is_some_and(|game| game.board.would_change(Move::Flag(cell)))
    }

    pub(super) fn lift(&mut self) {
        let Some(touch) = self.touch.take() else { return };
        self.stale = true;
        match touch.target {
            Target::Area { action, inside: true, .. } => self.perform(action),
            Target::Board { cell: Some(cell), held: true } => self.make_move(Move::Flag(cell)),
            Target::Board { cell: Some(cell), held: false } => self.tap_cell(cell),
            Target::Nothing if self.screen == Screen::Calibration => self.calibration_lift(),
            _ => {}
        }
    }

    /// Makes the touch under way do nothing, however it goes on.
    pub(super) fn void_touch(&mut self) {
        if let Some(touch) = &mut self.touch {
            (touch.target, self.stale) = (Target::Void, true);
        }
    }
}
