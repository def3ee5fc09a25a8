//! The board in a view, the help buttons, and the magnifier.

use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::Rgb666;

use super::caption::{NOTICE_OVER_THE_BAR, OVERLAY_HEIGHT};
use super::{BoardPane, Grip, Sight};
use crate::handheld::key::Key;
use crate::handheld::ui::{Button, Ui, take};
use crate::handheld::view::layout::{CaptionPlace, LEGIBLE_CELL};
use crate::handheld::view::{
    Aim, BoardFacts, Command, Drawing, Face, Font, Grid, Look, Rect, Tool,
};
use crate::logic::rules::Cell;

const MAGNIFIED_CELL: i32 = 24;
/// The magnifier keeps this far from the stylus.
const CLEARANCE: i32 = 20;

/// A pane being added to a view.
pub(crate) struct Stage<'a, 'b> {
    pub ui: &'a mut Ui<'b>,
    pub place: CaptionPlace,
    pub sight: &'a Sight<'a>,
    pub(super) pane: &'a BoardPane,
    pub(super) grid: Grid,
    pub(super) caption_stays_on_top: bool,
    pub(super) overlay_height: i32,
}

impl BoardPane {
    /// Shows the board. The screen then adds its bar and its caption, and calls [`Stage::finish`].
    pub fn stage<'a, 'b>(&'a self, ui: &'a mut Ui<'b>, sight: &'a Sight<'a>) -> Stage<'a, 'b> {
        let arrangement = self.arrangement(sight);
        let grid = arrangement.grid;
        ui.view.picture.grid = Some(grid);
        let hinted = sight.marks().is_some();
        ui.view.board = Some(BoardFacts { size: sight.size(), state: sight.state(), hinted });
        let looks = &mut ui.view.picture.looks;
        looks.resize(grid.shape.area(), Look::plain(Face::Covered)).ok();
        sight.draw(looks);
        if let Some(animation) = self.animation {
            animation.cover_the_unreached(looks, grid.shape);
        }
        let place = arrangement.caption;
        let mut stage = Stage {
            ui,
            place,
            sight,
            pane: self,
            grid,
            caption_stays_on_top: false,
            overlay_height: OVERLAY_HEIGHT,
        };
        if grid.is_zoomed {
            stage.mark_the_edges();
        }
        if let Some(cell) = stage.aimed_cell() {
            stage.highlight(cell, Aim::Over);
        }
        if let Grip::Board(aiming) = self.grip {
            let (cells, aim) = aiming.previews(sight);
            cells.iter().for_each(|&cell| stage.highlight(cell, aim));
        }
        if let Some(cell) = sight.framed() {
            // A lone percentage would pass for a number, and the caption gives it.
            let look = &mut stage.ui.view.picture.looks[grid.shape.index(cell)];
            if sight.marks().is_some() && matches!(look.face(), Face::Odds(_)) {
                *look = Look::plain(Face::Covered);
            }
            stage.highlight(cell, Aim::Over);
            if grid.cell < LEGIBLE_CELL {
                stage.ring_in(cell, stage.ui.theme.aim);
            }
        }
        if !sight.shows_a_step() {
            let blast = sight.exploded().filter(|_| grid.cell < LEGIBLE_CELL);
            blast.into_iter().chain(sight.wrong_flag()).for_each(|cell| stage.ring(cell));
        }
        stage
    }
}

impl Stage<'_, '_> {
    /// The cell under the stylus, the keyboard's cursor, or a mouse that reads the odds.
    pub fn aimed_cell(&self) -> Option<Cell> {
        match self.pane.grip {
            Grip::Board(aiming) => aiming.cell,
            _ if self.pane.cursor_shown => Some(self.pane.cursor),
            _ => self.pane.hovered.filter(|_| self.sight.odds_shown()),
        }
    }

    pub fn highlight(&mut self, cell: Cell, aim: Aim) {
        let look = &mut self.ui.view.picture.looks[self.grid.shape.index(cell)];
        *look = look.with_aim(aim);
    }

    /// Among a hundred small cells, one needs a ring to be found.
    pub fn ring(&mut self, cell: Cell) {
        self.ring_in(cell, self.ui.theme.bad);
    }

    fn ring_in(&mut self, cell: Cell, colour: Rgb666) {
        if !self.grid.shows(cell) {
            return;
        }
        let ring = self.grid.rect_of(cell).inset(-5);
        let ring = Rect { right: ring.right - 1, bottom: ring.bottom - 1, ..ring };
        self.ui.view.outline(ring, self.grid.cell / 2 + 4, 2, colour);
    }

    /// `Odds` and `Hint`, in what is left of the bar.
    pub fn help_buttons(&mut self, mut bar: Rect, enabled: bool) {
        let odds = Button::new("Odds", Command::Board(Tool::Odds)).keys(&[Key::Letter('o')]);
        let hint = Button::new("Hint", Command::Board(Tool::Hint)).keys(&[Key::Letter('h')]);
        self.ui.button(take(&mut bar, 43, 3), odds.lit(self.sight.odds_shown()).enabled(enabled));
        self.ui.button(bar, hint.enabled(enabled));
    }

    /// Adds what lies over everything else.
    pub fn finish(mut self) {
        if let Some(notice) = self.ui.take_notice() {
            self.ui.note(NOTICE_OVER_THE_BAR, notice);
        }
        if let Some(animation) = self.pane.animation {
            animation.show(self.ui.view, self.grid);
        } else if let Some(cell) = self.aimed_cell().filter(|_| self.grid.cell < LEGIBLE_CELL) {
            match self.pane.grip {
                Grip::Board(aiming) if !aiming.is_mouse => self.magnify(cell),
                _ => self.label_odds(cell),
            }
        }
    }

    /// Small cells have no room for their percentage, so it goes just above.
    fn label_odds(&mut self, cell: Cell) {
        let Some(percent) = self.sight.odds_of(cell) else { return };
        let above = self.grid.rect_of(cell).centre() - Point::new(0, self.grid.cell / 2 + 10);
        let label = Rect::around(above, 36, 16).kept_within(Rect::SCREEN);
        self.ui.view.fill(label, 4, self.ui.theme.text);
        self.ui.view.line(label, Font::Small.centred(self.ui.theme.background), &percent);
    }

    /// Shows the cells around the stylus enlarged: above it, or beside it near the top edge, since
    /// the hand comes from below.
    fn magnify(&mut self, cell: Cell) {
        let (grid, theme, view) = (self.grid, self.ui.theme, &mut *self.ui.view);
        let (at, side) = (grid.rect_of(cell).centre(), 3 * MAGNIFIED_CELL + 9);
        let away = CLEARANCE + side / 2;
        let offset = match at - Point::new_equal(CLEARANCE + side) {
            room if room.y >= 0 => Point::new(0, -away),
            room if room.x >= 0 => Point::new(-away, -away),
            _ => Point::new(away, -away),
        };
        let frame = Rect::around(at + offset, side, side).kept_within(Rect::SCREEN);
        let ground = theme.background;
        view.fill(frame, 7, ground);
        view.outline(frame, 7, 2, theme.aim);
        for place in 0..9 {
            let (column, row) = (place % 3, place / 3);
            let Some(near) = grid.shape.step(cell, (column - 1, row - 1)) else { continue };
            let (left, top) =
                (frame.left + 5 + column * MAGNIFIED_CELL, frame.top + 5 + row * MAGNIFIED_CELL);
            let look = view.picture.looks[grid.shape.index(near)];
            view.add(
                Rect::new(left, top, MAGNIFIED_CELL, MAGNIFIED_CELL),
                Drawing::Tile { look, ground },
            );
        }
    }
}
