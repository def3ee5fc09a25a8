//! The whole game as a state machine. It reads no clock and touches no hardware: a front end
//! carries input and time in, and pixels, tones and saves out.
//!
//! A front end's loop is [`App::update`], [`App::persist`], [`App::paint`], [`App::next_tone`].

mod action;
mod aid;
mod calibrator;
mod import;
mod input;
mod keyboard;
mod play;
mod review;
mod saving;
mod scene;
mod screens;
mod sound;
mod steady;
mod touch;

use action::{Action, Screen};
use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::DrawTarget;
pub use import::TooLargeToShow;
pub use input::{Input, Key, Tone};
pub use scene::BoardScene;

pub use crate::calibration::Reading;
use crate::deal::{Deal, Dealer};
use crate::game::Game;
use crate::memory::Fixed;
pub use crate::paint::Painter;
use crate::profile::Profile;
use crate::rules::{Cell, Move};
use crate::solver::Solver;
use crate::store::Urgency;
use crate::view::View;

const TITLE_MS: u64 = 2500;
const ANIMATION_MS: u32 = 960;
const FRAME_MS: u32 = 40;
const CALIBRATION_PATIENCE_MS: u64 = 30_000;
const IDLE_OFF_MS: u64 = 15 * 60 * 1000;

/// A message for the player, shown until the next move or button.
type Notice = heapless::String<104>;

/// The explosion at `blast`, or else the confetti of a win.
#[derive(Clone, Copy, Debug)]
struct Animation {
    blast: Option<Cell>,
    since: u64,
    age_ms: u32,
}

/// The game. It holds no pointer and needs no heap, but is about 50 KiB large.
#[derive(Clone, Debug)]
pub struct App {
    profile: Profile,
    told_of_failure: bool,
    switches_off_when_idle: bool,
    battery_low: bool,
    off: bool,

    now: u64,
    last_input: u64,
    screen: Screen,
    entered: u64,
    touch: Option<touch::Touch>,
    focus: Option<Action>,
    /// The keyboard's cell, which also follows the last move.
    cursor: Cell,
    cursor_shown: bool,
    notice: Notice,
    sound: sound::Sound,

    number: Option<u32>,
    number_size: usize,
    calibrator: calibrator::Calibrator,
    dealer: Option<Dealer<u32>>,
    animation: Option<Animation>,
    card_aside: bool,
    aid: aid::Aid,
    review: Option<review::Review>,
    guest: import::Guest,
    replay_returns_to_game: bool,
    solver: Solver<Fixed>,

    view: View<Action>,
    /// The view no longer shows the state.
    stale: bool,
    revision: u32,
}

impl App {
    /// The game at its title, at time 0. The seed deals the first board.
    #[inline(always)] // So that the device builds it in place, and not on its small stack.
    pub fn new(seed: u64) -> Self {
        Self {
            profile: Profile::new(seed),
            told_of_failure: false,
            switches_off_when_idle: false,
            battery_low: false,
            off: false,
            now: 0,
            last_input: 0,
            screen: Screen::Title,
            entered: 0,
            touch: None,
            focus: None,
            cursor: Cell::default(),
            cursor_shown: false,
            notice: Notice::new(),
            sound: Default::default(),
            number: None,
            number_size: 0,
            calibrator: Default::default(),
            dealer: None,
            animation: None,
            card_aside: false,
            aid: Default::default(),
            review: None,
            guest: Default::default(),
            replay_returns_to_game: false,
            solver: Solver::default(),
            view: View::new(),
            stale: true,
            revision: 0,
        }
    }

    /// Uses this deal in place of the saved setting, until the player chooses one.
    pub fn override_deal(&mut self, deal: Deal) {
        self.profile.override_deal(deal);
    }

    /// Has the game switch off after 15 minutes without a touch.
    pub fn switch_off_when_idle(&mut self) {
        self.switches_off_when_idle = true;
    }

    /// Mixes noise into the seed of the next game.
    pub fn stir(&mut self, noise: u32) {
        self.profile.stir(noise);
    }

    /// Shows a message of up to about 100 characters, until the player's next move or button.
    pub fn tell(&mut self, message: &str) {
        self.notice.clear();
        message.chars().try_for_each(|letter| self.notice.push(letter)).ok();
        (self.stale, self.card_aside) = (true, false);
    }

    /// Takes one input. `now_ms` is the time since the start, and never goes back.
    pub fn update(&mut self, input: Input, now_ms: u64) {
        if self.off {
            return;
        }
        self.refresh();
        let passed = u32::try_from(now_ms.saturating_sub(self.now)).unwrap_or(u32::MAX);
        self.now = self.now.max(now_ms);
        self.profile.pass_time(passed);
        self.run_clock(passed);
        self.take(input);
        self.go_on_dealing();
        self.run_timers();
        // A new screen, or an explosion, is drawn before the solver gets any time.
        if self.entered < self.now && self.animation.is_none() {
            self.go_on_replaying(passed);
            self.give_verdict();
        }
        self.refresh();
    }

    fn take(&mut self, input: Input) {
        if !matches!(input, Input::Tick | Input::BatteryLow(_)) {
            self.last_input = self.now;
        }
        match input {
            Input::Tick => {}
            Input::Stylus(point) => self.stylus_at(point, Reading::ideal(point)),
            Input::Panel(reading) => {
                self.stylus_at(reading.pixel(self.profile.settings().calibration), reading)
            }
            Input::Lift => self.lift(),
            Input::Interrupt => self.void_touch(),
            Input::Hidden if self.clock_runs() => self.show(Screen::Paused),
            Input::Hidden => self.void_touch(),
            Input::Flag(point) | Input::Chord(point) => {
                self.void_touch();
                self.end_animation();
                if let Some(cell) = self.visible_cell(point) {
                    self.make_move(if input == Input::Flag(point) {
                        Move::Flag(cell)
                    } else {
                        Move::Chord(cell)
                    });
                }
            }
            Input::Key(key) => self.press_key(key),
            Input::BatteryLow(low) => {
                self.stale |= core::mem::replace(&mut self.battery_low, low) != low
            }
            Input::Power => self.switch_off(),
        }
    }

    fn switch_off(&mut self) {
        (self.off, self.dealer) = (true, None);
        self.void_touch();
        self.profile.save_now(Urgency::PowerOff);
    }

    fn clock_runs(&self) -> bool {
        self.game_in_play().is_some_and(Game::is_under_way)
    }

    fn run_clock(&mut self, ms: u32) {
        if self.clock_runs() {
            let second =
                |app: &Self| app.profile.game().map(|game| game.record.progress.elapsed_ms / 1000);
            let before = second(self);
            self.profile.run_clock(ms);
            self.stale |= second(self) != before;
        }
    }

    fn run_timers(&mut self) {
        let idle = self.now - self.last_input;
        match (self.screen, &self.touch) {
            (Screen::Title, _) if self.now - self.entered < TITLE_MS => {}
            (Screen::Title, None) => self.show(Screen::Menu),
            (Screen::Title, Some(touch)) if touch.has_lasted_for_calibration(self.now) => {
                self.show(Screen::Calibration)
            }
            (Screen::Calibration, _) if idle >= CALIBRATION_PATIENCE_MS => {
                self.perform(Action::Back)
            }
            _ => {}
        }
        if let Some(animation) = &mut self.animation {
            let age_ms =
                (self.now - animation.since).min(ANIMATION_MS.into()) as u32 / FRAME_MS * FRAME_MS;
            self.stale |= core::mem::replace(&mut animation.age_ms, age_ms) != age_ms;
            if age_ms == ANIMATION_MS {
                self.end_animation();
            }
        }
        if self.switches_off_when_idle && idle >= IDLE_OFF_MS {
            self.switch_off();
        }
    }

    fn end_animation(&mut self) {
        self.stale |= self.animation.take().is_some();
    }

    fn play_jingle(&mut self, jingle: sound::Jingle) {
        if self.profile.settings().sound {
            self.sound.play(jingle);
        }
    }

    fn refresh(&mut self) {
        if core::mem::take(&mut self.stale) {
            screens::rebuild(self);
            self.revision = self.revision.wrapping_add(1);
        }
    }

    /// Draws what has changed on a 320x240 display, and says whether anything had.
    pub fn paint<D: DrawTarget<Color = Rgb666>>(
        &mut self,
        painter: &mut Painter,
        display: &mut D,
    ) -> Result<bool, D::Error> {
        self.refresh();
        painter.paint(&self.view.picture, self.revision, display)
    }

    /// The next note. Ask when the last one has ended.
    pub fn next_tone(&mut self) -> Option<Tone> {
        self.sound.next()
    }

    /// Whether an update is wanted within 10 ms. Otherwise one every 100 ms is enough.
    pub fn is_busy(&self) -> bool {
        self.touch.is_some()
            || self.animation.is_some()
            || self.dealer.is_some()
            || self.review.as_ref().is_some_and(review::Review::is_busy)
            || self.entered == self.now
            || self.may_tidy()
    }

    /// Whether the game has switched off. Cut the power after one more [`App::persist`].
    pub fn is_off(&self) -> bool {
        self.off
    }
}
