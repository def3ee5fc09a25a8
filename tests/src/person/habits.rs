//! What the person does next, on each screen.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use mines_core::deal::start_cell;
use mines_core::rules::{Cell, State, tile};

use super::Person;

/// Long enough for the longest hold setting.
const HOLD_MS: u64 = 800;
/// The left rim, which no button is near.
pub const NOWHERE: Rectangle = Rectangle::new(Point::new(0, 110), Size::new(2, 20));

impl Person {
    pub(super) fn act(&mut self) {
        match self.handheld.glance() {
            ("menu", _) => self.choose_from_the_menu(),
            ("game", Some(State::Won | State::Lost)) if self.dice.one_in(2) => self.press("Again"),
            ("game", Some(State::Ready | State::Playing)) => self.play(),
            ("lesson" | "replay", Some(_)) if self.dice.one_in(3) => self.touch_any_cell(),
            ("custom", _) if self.dice.one_in(12) => self.play_the_largest_size(),
            ("custom" | "number", _) if self.dice.one_in(4) => self.press("Play"),
            ("paused", _) if !self.dice.one_in(4) => self.press("Resume"),
            ("confirm-reset", _) if !self.dice.one_in(20) => self.press("Cancel"),
            ("which-saves", _) => self.press("This Proteus"),
            ("confirm-saves", _) => self.press("Replace"),
            _ => self.press_anything(),
        }
    }

    /// Does nothing if there is no such button.
    fn press(&mut self, label: &str) {
        if let Some(area) = self.handheld.button(label) {
            let ms = self.tap_ms();
            self.touch(area, area, ms, Some(label));
        }
    }

    fn tap_ms(&mut self) -> u64 {
        50 + u64::from(self.dice.below(150))
    }

    fn press_anything(&mut self) {
        // The ledger knows only games that begin on a covered board.
        let labels =
            self.handheld.app.buttons().map(|(label, _)| label).filter(|label| *label != "Play on");
        let labels: Vec<_> = labels.collect();
        match self.dice.pick(&labels) {
            Some(label) if !self.dice.one_in(6) => self.press(label),
            _ => self.touch(NOWHERE, NOWHERE, 80, None),
        }
    }

    fn choose_from_the_menu(&mut self) {
        let in_hand = self.memory.game();
        if in_hand.is_some_and(|game| game.in_doubt) {
            self.press("Easy");
            return;
        }
        let is_unfinished = in_hand.is_some_and(|game| !game.state.is_over());
        match self.dice.below(10) {
            ..7 if is_unfinished => self.press("Continue"),
            ..5 => self.press("More"),
            _ => self.press_anything(),
        }
    }

    fn play_the_largest_size(&mut self) {
        for (label, times) in [("Width +5", 6), ("Height +5", 4), ("Mines +10", 2), ("Play", 1)] {
            for _ in 0..times {
                self.press(label);
                self.wait(200);
            }
        }
    }

    fn play(&mut self) {
        if self.handheld.button("Cancel").is_some() {
            return;
        }
        if self.handheld.button("Close").is_some() {
            self.press_anything();
            return;
        }
        self.press("Hide");
        // A new game was a slip, or else it is not worth the one in hand.
        let goes_back = self.memory.fresh.is_some() && self.dice.one_in(2);
        match self.dice.below(400) {
            _ if goes_back => self.press("Menu"),
            ..2 => self.press_anything(),
            2..4 => {
                self.press("Hint");
                self.wait(1500);
                self.press("Hint");
                for _ in 0..=self.dice.below(4) {
                    self.press("Why");
                }
            }
            4..6 => self.press("Pause"),
            16..20 if self.handheld.app.board_scene().is_some_and(|scene| scene.cell < 18) => {
                self.press("Zoom")
            }
            6..16 => self.press("Dig"),
            _ => self.make_a_move(),
        }
    }

    /// It peeks at the mines, which stands in for thinking, and errs now and then.
    fn make_a_move(&mut self) {
        let Some(game) = self.memory.game().filter(|_| self.handheld.glance().0 == "game") else {
            return;
        };
        let (shape, tiles) = (game.size.shape(), self.handheld.tiles());
        let layout = self.handheld.app.board().map(|(layout, _)| layout.clone());
        let start =
            game.number.filter(|_| layout.is_none()).map(|number| start_cell(shape, number));
        let (wanted, is_mine, holds) = match self.dice.below(1000) {
            ..4 => (Some(tile::UNREVEALED), true, false),
            4..14 => (Some(tile::UNREVEALED), false, true),
            14..60 => (None, false, false),
            60..200 => (Some(tile::FLAG), false, true),
            200..420 => (Some(tile::UNREVEALED), true, true),
            _ => (Some(tile::UNREVEALED), false, false),
        };
        let nearest = |wanted: Option<u8>, is_mine: bool| {
            let cells = shape.cells().zip(&tiles).filter(|&(cell, &shown)| {
                wanted.map_or(tile::number(shown) > Some(0), |wanted| wanted == shown)
                    && layout.as_ref().is_some_and(|layout| layout.is_mine(cell)) == is_mine
            });
            let distance =
                |cell: &Cell| cell.x.abs_diff(self.place.x) + cell.y.abs_diff(self.place.y);
            cells.map(|(cell, _)| cell).min_by_key(distance)
        };
        let chosen = match (start, nearest(wanted, is_mine)) {
            (Some(start), _) => Some((start, tiles.contains(&tile::FLAG) && self.dice.one_in(2))),
            (None, Some(cell)) => Some((cell, holds)),
            (None, None) => nearest(Some(tile::UNREVEALED), false).map(|cell| (cell, false)),
        };
        if let Some((cell, holds)) = chosen {
            self.touch_cell(cell, holds);
        }
    }

    fn touch_any_cell(&mut self) {
        let cells: Vec<_> = self
            .handheld
            .app
            .board_scene()
            .iter()
            .flat_map(|scene| scene.size.shape().cells())
            .collect();
        if let Some(cell) = self.dice.pick(&cells) {
            let holds = self.dice.one_in(2);
            self.touch_cell(cell, holds);
        }
    }

    fn touch_cell(&mut self, cell: Cell, holds: bool) {
        let Some(scene) = self.handheld.app.board_scene() else { return };
        let corner = scene.origin + scene.visible.top_left * scene.cell as i32;
        let board = Rectangle::new(corner, scene.visible.size * scene.cell);
        if let Some((from, by)) = self.handheld.drag_towards(cell) {
            let samples = self.hand.drag(&mut self.dice, from, by);
            self.place = cell;
            self.life.drags += 1;
            self.follow(samples, board, None);
            return;
        }
        let ms = if holds { HOLD_MS } else { self.tap_ms() };
        self.place = cell;
        self.touch(self.handheld.area_of(cell), board, ms, None);
    }
}
