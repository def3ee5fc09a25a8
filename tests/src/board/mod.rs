//! A small model of the Proteus that boots the real image. It covers what this firmware uses, and
//! stops at anything else. One instruction counts as one cycle, unless the board is
//! [timed](Board::timed).

mod chip;
mod cpu;
mod flash;
mod panel;
mod sd;
mod stopwatch;
mod stylus;
mod timing;

pub use chip::{Frame, Sabotage, Silicon};
pub use cpu::Board;
pub use flash::{COLD_CODE, Flash};
pub use sd::{Card, Disk, Kind};

use crate::picture::Picture;

pub const CYCLES_PER_MS: u64 = 88_000;

pub fn ms(cycles: u64) -> f64 {
    cycles as f64 / CYCLES_PER_MS as f64
}

impl Board {
    /// Boots `CODE.S19` on a chip that has no saves.
    pub fn new() -> Self {
        Self::boot(Flash::loaded_with(&crate::build::image("CODE.S19")))
    }

    pub fn with_card(mut self, card: Card) -> Self {
        self.chip_mut().slot.card = Some(card);
        self
    }

    /// Takes the card out now, and puts another or none in its place. Returns the one that was in.
    pub fn change_card(&mut self, next: Option<Card>) -> Option<Card> {
        let now = self.chip().off_at.unwrap_or(self.chip().now());
        let slot = &mut self.chip_mut().slot;
        slot.advance(now);
        let was_in = slot.card.is_some();
        slot.change = Some((now, next));
        slot.advance(now);
        slot.taken_out.pop_if(|_| was_in)
    }

    #[track_caller]
    pub fn take_card(&mut self) -> Card {
        self.change_card(None).expect("a card is in")
    }

    pub fn now_ms(&self) -> f64 {
        ms(self.chip().now())
    }

    pub fn press(&mut self, x: u32, y: u32) {
        self.chip_mut().stylus.move_to(Some((x, y)));
    }

    pub fn release(&mut self) {
        self.chip_mut().stylus.move_to(None);
    }

    /// Down for 100 ms, up, and on until the panel has been left alone for 100 ms.
    pub fn tap(&mut self, x: u32, y: u32) {
        self.press(x, y);
        self.wait(100);
        self.release();
        for _ in 0..20 {
            let strobes = self.chip().panel.strobes;
            self.wait(100);
            if self.chip().panel.strobes == strobes {
                break;
            }
        }
    }

    /// Presses the power button, and returns the milliseconds until the board was off.
    #[track_caller]
    pub fn switch_off(&mut self) -> f64 {
        let pressed = self.chip().now();
        self.chip_mut().press_power_button();
        self.wait(2000);
        ms(self.chip().off_at.expect("the board is still on") - pressed)
    }

    pub fn is_off(&self) -> bool {
        self.chip().off_at.is_some()
    }

    /// `None` while the panel is dark.
    pub fn screen(&self) -> Option<Picture> {
        self.chip().panel.lit_at.map(|_| self.chip().panel.picture())
    }

    /// Performs one line of a script of `wait`, `press`, `release` and `tap` steps.
    pub fn step(&mut self, line: &str) {
        let mut words = line.split(' ');
        match (words.next(), &words.map(|word| word.parse().unwrap()).collect::<Vec<u32>>()[..]) {
            (Some("wait"), &[ms]) => self.wait(ms.into()),
            (Some("press"), &[x, y]) => self.press(x, y),
            (Some("release"), []) => self.release(),
            (Some("tap"), &[x, y]) => self.tap(x, y),
            _ => panic!("not a step for the board: {line}"),
        }
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::new()
    }
}
