//! The game on a flash in memory, with a power supply that can fail.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use mines_core::app::{App, Input, Painter};
use mines_core::rules::{Cell, State};
use mines_core::store::{CAPACITY, Health};
use mines_ram_flash::{Monitor, RamFlash};

use super::card::Card;
use super::hand::drag_towards;
use crate::picture::Picture;

pub type Flash = RamFlash<Monitor>;

/// These bytes, and erased flash after them.
pub fn flash(bytes: &[u8]) -> Flash {
    Flash::new(bytes, CAPACITY)
}

pub struct Handheld {
    pub app: Box<App>,
    pub flash: Flash,
    pub card: Option<Card>,
    pub now: u64,
    /// For each move between banks, whether a game's clock was running.
    pub bank_moves: Vec<bool>,
    /// Whether the flash's operations are left in its list for the caller.
    pub keeps_operations: bool,
    /// When the power goes, and whether by the button.
    ending: Option<(u64, bool)>,
    is_flat: bool,
}

impl Handheld {
    /// At the title.
    #[track_caller]
    pub fn switch_on(mut flash: Flash, seed: u64) -> Self {
        let mut app = Box::new(App::new(seed));
        assert_eq!(app.load(&mut flash), Health::Sound);
        let mut handheld = Self {
            app,
            flash,
            card: None,
            now: 0,
            bank_moves: Vec::new(),
            keeps_operations: false,
            ending: None,
            is_flat: false,
        };
        handheld.feed(Input::Tick);
        handheld
    }

    pub fn is_on(&self) -> bool {
        !(self.app.is_off() || self.is_flat || self.flash.backing.is_cut)
    }

    pub fn switched_off_in_order(&self) -> bool {
        self.app.is_off() && !self.flash.backing.is_cut
    }

    pub fn lose_power_in(&mut self, ms: u64, by_the_button: bool) {
        self.ending = Some((self.now + ms, by_the_button));
    }

    pub fn feed(&mut self, input: Input) {
        if !self.is_on() {
            return;
        }
        self.app.update(input, self.now);
        let known = self.flash.backing.operations.len();
        self.app.persist(&mut self.flash);
        for operation in &self.flash.backing.operations[known..] {
            let is_generation = operation.offset % (CAPACITY / 2) == 8;
            if is_generation && operation.bytes != [1, 0, 0, 0] {
                self.bank_moves.push(self.glance() == ("game", Some(State::Playing)));
            }
        }
        if let Some(card) = self.card.as_mut().filter(|_| !self.flash.backing.is_cut) {
            card.serve(&mut self.app, self.now);
        }
        if !self.keeps_operations {
            self.flash.backing.operations.clear();
        }
    }

    /// Lets as much time pass as a front end would, but not beyond `end`.
    pub fn tick(&mut self, end: u64) {
        self.now = end.min(self.now + if self.app.is_busy() { 10 } else { 100 });
        match self.ending.filter(|(at, _)| *at <= self.now) {
            Some((_, true)) => self.feed(Input::Power),
            Some((_, false)) => self.is_flat = true,
            None => self.feed(Input::Tick),
        }
    }

    pub fn wait(&mut self, ms: u64) {
        let end = self.now + ms;
        while self.now < end && self.is_on() {
            self.tick(end);
        }
    }

    /// A machine's tap: instant and exact.
    pub fn tap(&mut self, point: Point) {
        self.feed(Input::Stylus(point));
        self.feed(Input::Lift);
    }

    pub fn button(&self, wanted: &str) -> Option<Rectangle> {
        self.app.buttons().find(|(label, _)| *label == wanted).map(|(_, area)| area)
    }

    #[track_caller]
    pub fn press(&mut self, labels: &[&str]) {
        for label in labels {
            let area = self.button(label);
            self.tap(
                area.unwrap_or_else(|| panic!("no {label} on {}", self.app.screen_name())).center(),
            );
            self.wait(100);
        }
    }

    /// The screen's name, and the state of its board.
    pub fn glance(&self) -> (&'static str, Option<State>) {
        (self.app.screen_name(), self.app.board_scene().map(|scene| scene.state))
    }

    pub fn tiles(&self) -> Vec<u8> {
        self.app.board_scene().map(|scene| scene.tiles().collect()).unwrap_or_default()
    }

    pub fn area_of(&self, cell: Cell) -> Rectangle {
        let scene = self.app.board_scene().expect("a board is on screen");
        Rectangle::new(
            scene.origin + Size::new(cell.x, cell.y) * scene.cell,
            Size::new_equal(scene.cell),
        )
    }

    /// The next drag that a zoomed view needs to show a cell.
    pub fn drag_towards(&self, cell: Cell) -> Option<(Point, Point)> {
        let scene = self.app.board_scene()?;
        drag_towards(cell, scene.visible, scene.origin, scene.cell)
    }

    /// The seconds on a game's clock, while it shows them.
    pub fn clock(&self) -> Option<u32> {
        self.app.texts().find_map(|text| {
            let (minutes, seconds) = text.split_once(':')?;
            Some(60 * minutes.parse::<u32>().ok()? + seconds.parse::<u32>().ok()?)
        })
    }

    pub fn picture(&mut self) -> Picture {
        let mut picture = Picture::blank_screen();
        let Ok(_) = self.app.paint(&mut Painter::default(), &mut picture);
        picture
    }
}
