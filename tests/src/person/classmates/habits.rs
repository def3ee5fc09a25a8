//! What a classmate does next, on each screen.

use embedded_graphics::primitives::Rectangle;
use mines_core::app::Input;
use mines_core::rules::{State, tile};

use super::classmate::Sitting;
use crate::person::habits::NOWHERE;
use crate::person::ledger::mines;

/// Long enough for a quick card to be read, and then restored or brought up to date.
const SETTLES_IN_MS: u64 = 6000;

impl Sitting<'_, '_> {
    pub fn act(&mut self) {
        let (screen, state) = self.handheld.glance();
        if screen != "game" {
            self.check_the_handheld();
        }
        let roll = self.desk.dice.below(100);
        match (screen, state) {
            _ if self.desk.dice.one_in(40) => {
                self.take_the_card_out();
                self.put_a_card_in();
                self.desk.term.swaps += 1;
            }
            ("menu", _) if roll < 12 => self.press("Statistics"),
            ("menu", _) if roll < 18 => self.press("Settings"),
            ("menu", _) if roll < 35 => self.let_the_card_settle(),
            // A new game would forfeit the one in hand, which may be the other one's.
            ("menu", _) if self.handheld.button("Continue").is_some() => self.press("Continue"),
            ("menu", _) => self.press("Easy"),
            ("game", Some(State::Won | State::Lost)) if roll < 40 => self.press("Again"),
            ("game", Some(State::Ready | State::Playing)) if roll < 95 => self.dig(),
            ("game", _) => self.press("Menu"),
            ("paused", _) => self.press("Resume"),
            ("settings", _) if roll < 25 => self.press("Dark"),
            ("settings", _) if roll < 50 => self.press("Light"),
            ("statistics", _) if roll < 60 => self.press("Reset"),
            ("statistics", _) => _ = self.touch(NOWHERE),
            ("confirm-reset", _) if roll < 70 => self.press("Erase"),
            ("which-saves", _) if roll < 80 => {
                self.prefers_the_card = roll < 40;
                self.press(if self.prefers_the_card { "The card" } else { "This Proteus" });
            }
            ("which-saves", _) => self.press("Decide later"),
            ("confirm-saves", _) if roll < 80 => self.press("Replace"),
            ("confirm-reset" | "confirm-saves", _) => self.press("Cancel"),
            _ => self.press("Back"),
        }
        // From 0.1 to 5 seconds.
        let ms = 100.0 * 50f64.powf(self.desk.dice.fraction());
        self.wait(ms as u64);
    }

    fn let_the_card_settle(&mut self) {
        self.wait(SETTLES_IN_MS);
        if self.handheld.is_on() {
            self.check_that_the_card_follows();
        }
    }

    /// Does nothing if there is no such button.
    fn press(&mut self, label: &str) {
        let Some(area) = self.handheld.button(label) else { return };
        let has_reached_it = self.touch(area);
        match label {
            "Erase" if has_reached_it => self.agree_to_a_reset(),
            "Replace" if has_reached_it => self.agree_to_replace(),
            _ => {}
        }
    }

    /// They peek at the mines, which stands in for thinking, and err now and then.
    fn dig(&mut self) {
        let shape = self.handheld.app.board_scene().expect("the board shows").size.shape();
        let (mines, errs) = (mines(&self.handheld), self.desk.dice.one_in(12));
        let covered = shape
            .cells()
            .zip(self.handheld.tiles())
            .filter(|(cell, shown)| *shown == tile::UNREVEALED && mines.contains(cell) == errs);
        let cells: Vec<_> = covered.map(|(cell, _)| cell).collect();
        if let Some(cell) = self.desk.dice.pick(&cells) {
            self.touch(self.handheld.area_of(cell));
        }
    }

    /// A tap that never leaves the target. Says whether the same screen was there for the lift.
    fn touch(&mut self, target: Rectangle) -> bool {
        let (screen, ms) = (self.handheld.app.screen_name(), 50 + self.desk.dice.below(150));
        let corner = target.bottom_right().expect("the target is not empty");
        for sample in self.hand.samples(&mut self.desk.dice, target, ms.into()) {
            let sample = sample.component_max(target.top_left).component_min(corner);
            self.handheld.feed(Input::Stylus(sample));
            self.wait(10);
        }
        let before = self.handheld.glance();
        let is_there = self.handheld.is_on() && before.0 == screen;
        self.handheld.feed(Input::Lift);
        self.look(before.1);
        is_there
    }

    fn wait(&mut self, ms: u64) {
        let end = self.handheld.now + ms;
        while self.handheld.now < end && self.handheld.is_on() {
            let (_, before) = self.handheld.glance();
            self.handheld.tick(end);
            self.look(before);
        }
    }

    /// Takes note of the question, and of a game that has just ended.
    fn look(&mut self, before: Option<State>) {
        let (screen, state) = self.handheld.glance();
        self.is_undecided |= screen == "which-saves";
        if matches!(before, Some(State::Ready | State::Playing))
            && state.is_some_and(State::is_over)
        {
            let counted = self.count.with(mines(&self.handheld), state == Some(State::Won));
            if self.handheld.flash.backing.is_cut {
                // Saving comes before drawing, so nobody has seen it.
                self.if_cut.push(counted);
            } else {
                self.set_count(counted);
                self.desk.term.games += 1;
            }
        }
    }
}
