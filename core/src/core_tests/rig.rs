//! A front end for tests. After every input it checks that everything on screen fits, and
//! that every character has a glyph.

use core::convert::Infallible;
use std::boxed::Box;
use std::string::String;
use std::vec::Vec;

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::*;

use super::sd::Slot;
use super::{Flash, flash};
use super::{layout, picture};
use crate::handheld::app::{App, BoardScene, Input, Key, Painter};
use crate::handheld::store::{Health, Saved};
use crate::handheld::view::{Drawing, Picture};
use crate::logic::rules::{self, Cell, State};
use crate::{HEIGHT, WIDTH};

#[derive(PartialEq)]
pub struct Glass {
    pub pixels: Vec<Rgb666>,
    pub written: usize,
}

impl Glass {
    pub fn new() -> Self {
        Self { pixels: std::vec![Rgb666::MAGENTA; (WIDTH * HEIGHT) as usize], written: 0 }
    }
}

impl OriginDimensions for Glass {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Glass {
    type Color = Rgb666;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb666>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(at, colour) in pixels {
            assert!(
                (0..WIDTH).contains(&at.x) && (0..HEIGHT).contains(&at.y),
                "drawn off screen at {at}"
            );
            self.pixels[(at.y * WIDTH + at.x) as usize] = colour;
            self.written += 1;
        }
        Ok(())
    }
}

fn assert_has_glyphs(picture: &Picture) {
    for item in &picture.items {
        if let Drawing::Text { font, span, .. } = item.drawing {
            let text = picture.text(span);
            assert!(
                text.chars().all(|letter| font.has_glyph(letter)),
                "{font:?} cannot show '{text}'"
            );
        }
    }
}

pub struct Rig {
    pub app: Box<App>,
    pub flash: Flash,
    pub card: Option<Slot>,
    pub health: Health,
    pub now: u64,
    /// Only the tests of drawing paint.
    pub display: Option<(Box<Painter>, Glass)>,
    stylus: Option<Point>,
}

impl Rig {
    /// At the title.
    pub fn boot(mut flash: Flash, seed: u64) -> Self {
        let mut app = Box::new(App::new(seed));
        let health = app.load(&mut flash);
        let mut rig = Self { app, flash, card: None, health, now: 0, display: None, stylus: None };
        rig.feed(Input::Tick);
        rig
    }

    /// At the menu.
    pub fn on(flash: Flash) -> Self {
        let mut rig = Self::boot(flash, 1);
        rig.wait(2600);
        rig
    }

    pub fn new() -> Self {
        Self::on(flash(&[]))
    }

    /// In a game on the pictured layout, with nothing open.
    pub fn playing(mines: &str) -> Self {
        let mut rig = Self::new();
        rig.app.play_board(&layout(mines), None).unwrap();
        rig
    }

    /// A copy that goes its own way from here.
    pub fn fork(&self) -> Self {
        let (app, flash, card) = (self.app.clone(), flash(&self.flash.bytes), self.card.clone());
        Self { app, flash, card, display: None, ..*self }
    }

    /// Another boot on the flash as it is now, as after a flat battery.
    pub fn after_a_cut(&self) -> Self {
        Self::on(flash(&self.flash.bytes))
    }

    pub fn power_cycle(&mut self) {
        self.feed(Input::Power);
        *self = self.after_a_cut();
        assert_eq!(self.health, Health::Sound);
    }

    pub fn feed(&mut self, input: Input) {
        self.stylus = match input {
            Input::Stylus(point) => Some(point),
            Input::Lift => None,
            _ => self.stylus,
        };
        self.app.update(input, self.now);
        self.app.persist(&mut self.flash);
        if let Some(card) = &mut self.card {
            card.serve(&mut self.app, self.now);
        }
        assert!(
            !self.app.view().overflowed,
            "something does not fit on {}: {:?}",
            self.app.screen_name(),
            self.text()
        );
        assert_has_glyphs(&self.app.view().picture);
        if let Some((painter, glass)) = &mut self.display {
            glass.written = 0;
            let Ok(_) = self.app.paint(painter, glass);
            assert!(
                glass.written * 10 <= glass.pixels.len() * 12,
                "{} pixels in one frame",
                glass.written
            );
        }
    }

    pub fn wait(&mut self, ms: u64) {
        let end = self.now + ms;
        while self.now < end {
            self.now = end.min(self.now + if self.app.is_busy() { 10 } else { 100 });
            self.feed(self.stylus.map_or(Input::Tick, Input::Stylus));
        }
    }

    pub fn hold(&mut self, point: Point, ms: u64) {
        self.feed(Input::Stylus(point));
        self.wait(ms);
    }

    pub fn tap_at(&mut self, point: Point) {
        self.hold(point, 50);
        self.feed(Input::Lift);
    }

    pub fn has_button(&self, label: &str) -> bool {
        self.app.buttons().any(|(other, _)| other == label)
    }

    #[track_caller]
    pub fn press(&mut self, labels: &str) {
        for label in labels.split(", ") {
            let button = self.app.buttons().find(|(other, _)| *other == label);
            self.tap_at(
                button
                    .unwrap_or_else(|| panic!("no {label} on {}", self.app.screen_name()))
                    .1
                    .center(),
            );
        }
    }

    pub fn keys(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.feed(Input::Key(key)));
    }

    pub fn scene(&self) -> BoardScene<'_> {
        self.app.board_scene().expect("a board is on screen")
    }

    pub fn pixel(&self, cell: Cell) -> Point {
        let scene = self.scene();
        scene.origin + Size::new(cell.x, cell.y) * scene.cell + Size::new_equal(scene.cell / 2)
    }

    pub fn tap(&mut self, cell: Cell) {
        self.tap_at(self.pixel(cell));
    }

    pub fn flag(&mut self, cell: Cell) {
        self.feed(Input::Flag(self.pixel(cell)));
    }

    pub fn rows(&self) -> String {
        picture(self.scene().size.shape(), self.scene().tiles())
    }

    pub fn state(&self) -> State {
        self.scene().state
    }

    pub fn text(&self) -> String {
        self.app.texts().collect::<Vec<_>>().join("|")
    }

    #[track_caller]
    pub fn assert_says(&self, words: &str) {
        assert!(self.text().contains(words), "no '{words}' in '{}'", self.text());
    }

    /// The covered cells of the game on screen that are mines, or that are safe.
    pub fn covered(&self, mines: bool) -> Vec<Cell> {
        let (layout, _) = self.app.board().expect("the mines are laid");
        let cells = layout.shape().cells().zip(self.scene().tiles().collect::<Vec<_>>());
        cells
            .filter(|&(cell, tile)| tile == b' ' && layout.is_mine(cell) == mines)
            .map(|(cell, _)| cell)
            .collect()
    }

    #[track_caller]
    pub fn win(&mut self) {
        while let Some(&cell) = self.covered(false).first() {
            self.tap(cell);
            assert!(!self.covered(false).contains(&cell), "a tap did not dig {cell}");
        }
        assert_eq!(self.state(), State::Won);
    }

    pub fn lose(&mut self) {
        self.tap(self.covered(true)[0]);
    }

    pub fn erases(&self) -> u32 {
        self.flash.backing.erases.values().sum()
    }

    pub fn stored(&self) -> Saved {
        Saved::read(&mut flash(&self.flash.bytes)).0
    }

    /// The wins and losses that are in flash.
    pub fn totals(&self, size: rules::Size) -> (u32, u32) {
        self.stored().profile.kept.stats.totals(size)
    }
}
