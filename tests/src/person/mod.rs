//! A simulated person, who plays slowly, with an unsteady hand and with mistakes, and whose
//! handheld loses power at any moment. After each restart it checks all that the manual promises.
//!
//! It sees only the public interface. On a screen it has no habit for, it presses any button.

mod card;
pub mod classmates;
mod habits;
mod hand;
mod handheld;
mod inspection;
mod ledger;

use std::collections::BTreeSet;

pub use card::Card;
use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
pub use hand::{Dice, Hand, drag_towards};
pub use handheld::{Flash, Handheld, flash};
use ledger::Memory;
use mines_core::app::Input;
use mines_core::rules::Cell;
use mines_core::store::Saved;

const HOUR_MS: u64 = 3_600_000;

/// What a person has been through.
#[derive(Clone, Debug, Default)]
pub struct Life {
    pub ms: u64,
    pub games: u32,
    pub wins: u32,
    /// Of a zoomed board.
    pub drags: u32,
    pub power_offs: u32,
    pub cuts: u32,
    /// The cuts that tore a write or an erase.
    pub torn: u32,
    pub bank_moves: u32,
    pub bank_moves_with_the_clock_running: u32,
    /// The erases of the most worn sector.
    pub erases: u32,
    /// The loads of a program that wiped the flash, and the card's writes that were torn.
    pub loads: u32,
    pub card_tears: u32,
    pub sizes: BTreeSet<String>,
    pub screens: BTreeSet<&'static str>,
}

impl Life {
    pub fn hours(&self) -> f64 {
        self.ms as f64 / HOUR_MS as f64
    }
}

pub struct Person {
    dice: Dice,
    hand: Hand,
    pub handheld: Handheld,
    memory: Memory,
    /// The cell last aimed at.
    place: Cell,
    /// The statistics were reset since the card was last seen to be up to date.
    has_reset: bool,
    life: Life,
}

impl Person {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        let hand = Hand { aim: 1.0 + 2.0 * dice.fraction(), jitter: 1.0 + dice.fraction() };
        let mut handheld = Handheld::switch_on(flash(&[]), seed);
        handheld.card = (seed % 4 >= 2).then(Card::blank);
        Self {
            dice,
            hand,
            handheld,
            memory: Memory::default(),
            place: Cell::default(),
            has_reset: false,
            life: Life::default(),
        }
    }

    /// Plays for at least that long. Panics as soon as anything is lost.
    pub fn live(mut self, hours: u64) -> Life {
        while self.life.ms < hours * HOUR_MS {
            self.sit_down();
            self.restart();
        }
        self.life.erases = self.handheld.flash.backing.erases.values().copied().max().unwrap_or(0);
        self.life.card_tears = self.handheld.card.map_or(0, |card| card.tears);
        self.life
    }

    /// Plays until the power goes: by the button, a flat battery, a cut in a write, or idleness.
    fn sit_down(&mut self) {
        if self.dice.one_in(2) {
            self.handheld.app.switch_off_when_idle();
        }
        if let Some(card) = &mut self.handheld.card
            && !self.dice.one_in(3)
        {
            let pulled_at =
                if self.dice.one_in(4) { self.dice.below(300_000).into() } else { u64::MAX };
            card.put_in(if self.dice.one_in(2) { 500 } else { 0 }, pulled_at);
        }
        let ending = self.dice.below(3);
        if ending == 0 {
            self.handheld.flash.backing.cut_after = Some(self.dice.below(900));
        }
        let mut acts_left = self.dice.below(160);
        while self.handheld.is_on() {
            if acts_left == 0 && ending > 0 {
                let delay = self.dice.below(3000).into();
                self.handheld.lose_power_in(delay, ending == 1);
            }
            acts_left = acts_left.wrapping_sub(1);
            self.act();
            self.think();
        }
    }

    fn restart(&mut self) {
        let old = &self.handheld;
        self.life.ms += old.now;
        self.life.power_offs += u32::from(old.switched_off_in_order());
        self.life.cuts += u32::from(!old.switched_off_in_order());
        self.life.torn += u32::from(old.flash.backing.is_cut);
        self.life.bank_moves += old.bank_moves.len() as u32;
        self.life.bank_moves_with_the_clock_running +=
            old.bank_moves.iter().filter(|clock_ran| **clock_ran).count() as u32;
        inspection::check(old, &mut self.memory);

        let mut next = flash(&old.flash.bytes);
        let mut card = old.card.clone();
        if let Some(card) = &mut card {
            if card.keeps_up() && old.switched_off_in_order() {
                let is_up_to_date = card.saves() == Saved::read(&mut next).0;
                assert!(is_up_to_date || self.has_reset, "the card is behind");
                if is_up_to_date {
                    self.has_reset = false;
                    self.life.loads += 1;
                    next = restored_from(card.clone());
                }
            }
            card.lose_power();
        }
        next.backing.erases = old.flash.backing.erases.clone();
        self.handheld = Handheld::switch_on(next, self.dice.below(u32::MAX).into());
        self.handheld.card = card;
    }

    /// Mostly a few seconds, from 0.3 to 30, and now and then an hour.
    fn think(&mut self) {
        let ms = if self.dice.one_in(6000) {
            HOUR_MS
        } else {
            (300.0 * 100f64.powf(self.dice.fraction())) as u64
        };
        self.wait(ms);
        let fails = self.handheld.app.texts().any(|text| text == "NOT SAVING");
        assert!(!fails || self.handheld.flash.backing.is_cut, "saving has failed");
    }

    fn wait(&mut self, ms: u64) {
        let end = self.handheld.now + ms;
        while self.handheld.now < end && self.handheld.is_on() {
            let before = self.handheld.glance();
            self.handheld.tick(end);
            if self.handheld.glance() != before {
                self.look(before.0, None);
            }
        }
    }

    /// Touches near the middle of `target` for that long, without ever leaving `limits`.
    fn touch(&mut self, target: Rectangle, limits: Rectangle, ms: u64, label: Option<&str>) {
        let samples = self.hand.samples(&mut self.dice, target, ms);
        self.follow(samples, limits, label);
    }

    fn follow(&mut self, samples: Vec<Point>, limits: Rectangle, label: Option<&str>) {
        let corner = limits.bottom_right().expect("the limits are not empty");
        for sample in samples {
            let sample = sample.component_max(limits.top_left).component_min(corner);
            self.handheld.feed(Input::Stylus(sample));
            self.wait(10);
        }
        if self.handheld.is_on() {
            let screen = self.handheld.app.screen_name();
            self.handheld.feed(Input::Lift);
            self.look(screen, label);
        }
    }

    fn look(&mut self, came_from: &'static str, pressed: Option<&str>) {
        let screen = self.handheld.app.screen_name();
        self.has_reset |= pressed == Some("Erase");
        assert!(screen != "restoring", "the card has replaced the flash");
        assert!(screen != "which-saves" || self.has_reset, "a needless question");
        self.life.screens.insert(screen);
        if let Some((size, won)) = self.memory.note(&mut self.handheld, came_from, pressed) {
            self.life.games += 1;
            self.life.wins += u32::from(won);
            self.life.sizes.insert(size.to_string());
        }
    }
}

/// The flash after a load has wiped it, and the game has started with the card in.
fn restored_from(mut card: Card) -> Flash {
    card.put_in(0, u64::MAX);
    let mut handheld = Handheld::switch_on(flash(&[]), 0);
    handheld.card = Some(card);
    while handheld.app.screen_name() != "menu" {
        assert!(handheld.now < 30_000, "the restore does not end");
        handheld.wait(100);
    }
    flash(&handheld.flash.bytes)
}

/// The lives of that many people.
pub fn lives(people: u64, hours_each: u64) -> Vec<Life> {
    on_every_core(people, |seed| Person::new(seed).live(hours_each))
}

/// What comes of each of that many seeds.
pub fn on_every_core<T: Send>(seeds: u64, run: impl Fn(u64) -> T + Sync) -> Vec<T> {
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |first: u64| -> Vec<T> { (first..seeds).step_by(threads).map(&run).collect() };
    std::thread::scope(|scope| {
        let workers: Vec<_> =
            (0..threads as u64).map(|first| scope.spawn(move || share(first))).collect();
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    })
}
