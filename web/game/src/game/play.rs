//! What the Play page calls.

use mines_core::activity::{Busy, Event, HelpAction, Offer, PlayAction, words};
use mines_core::rules::{Cell, State};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::{Game, Touch};
use crate::screen::Command;
use crate::screens::{self, PlayScreen};

#[wasm_bindgen]
impl Game {
    /// The game's screen as it should be now.
    #[wasm_bindgen(js_name = playScreen)]
    pub fn play_screen(&self) -> Result<Ts<PlayScreen>, JsError> {
        let screen = screens::play(&self.play, &self.profile, self.pointer, self.home);
        let mut screen = screen.ok_or_else(|| JsError::new("there is no game"))?;
        screen.screen.notice.clone_from(&self.notice);
        screen.counters = self.counters();
        Ok(screen.into_ts()?)
    }

    /// The board has come on screen. The time that it was away does not count.
    #[wasm_bindgen(js_name = enterPlay)]
    pub fn enter_play(&mut self, now: f64) {
        self.counted_to = now;
    }

    /// Runs the clock up to then.
    #[wasm_bindgen(js_name = runClock)]
    pub fn run_clock(&mut self, now: f64) {
        let ms = self.count_to(now);
        self.call(|on, cx| {
            on.play.run_clock(ms, cx);
            Ok(())
        });
    }

    /// What the clock shows then. It counts no time, so a move with an earlier stamp keeps that.
    #[wasm_bindgen(js_name = clockAt)]
    pub fn clock_at(&self, now: f64) -> String {
        words::clock(self.clock_ms(now)).to_string()
    }

    /// Whether a game has been begun and is not over, on screen or behind a new board.
    #[wasm_bindgen(js_name = isUnderWay)]
    pub fn is_under_way(&self) -> bool {
        let is_playing = self.profile.current().is_some_and(|(_, state)| state == State::Playing);
        is_playing || self.profile.dig_would_forfeit()
    }

    /// A move, at the time of its event.
    #[wasm_bindgen(js_name = playCell)]
    pub fn play_cell(&mut self, touch: Touch, x: u32, y: u32, now: f64) {
        self.cursor = Cell::new(x, y);
        self.play_action(PlayAction::Pick(touch.on(self.cursor)), now);
    }

    /// A button or a key.
    #[wasm_bindgen(js_name = playCommand)]
    pub fn play_command(&mut self, command: Command, now: f64) {
        let offers = |action| self.play.offers(action, &self.profile);
        let other_deal =
            self.play.scene(&self.profile).and_then(|scene| scene.status.phase.other_deal());
        let action = match (command, other_deal) {
            (Command::NewGame, _) => PlayAction::Again,
            (Command::Pause, _) if offers(PlayAction::Resume).is_open() => PlayAction::Resume,
            (Command::Pause, _) => PlayAction::Pause,
            (Command::FlagMode, _) => {
                PlayAction::FlagMode(offers(PlayAction::FlagMode(true)) != Offer::Selected)
            }
            (Command::CancelDeal, _) => PlayAction::CancelDeal,
            (Command::DealInstead, Some(deal)) => PlayAction::DealInstead(deal),
            (Command::Retry, _) => PlayAction::Retry,
            (Command::TakeBack, _) => PlayAction::TakeBack,
            (Command::ShowAnswer, _) => PlayAction::ShowAnswer,
            (Command::BackToGame, _) => {
                self.notice.clear();
                self.profile.leave_the_game();
                self.counted_to = now;
                return self.go_home();
            }
            _ => match self.help_action(command) {
                Some(help) => PlayAction::Help(help),
                None => return,
            },
        };
        self.play_action(action, now);
    }

    /// Pauses a game whose clock runs, since the player cannot see it.
    pub fn hide(&mut self, now: f64) {
        if self.play.clock_runs(&self.profile) {
            self.play_action(PlayAction::Pause, now);
        }
    }

    /// Deals a little further, or judges a loss. Says whether there is more to do.
    #[wasm_bindgen(js_name = playWork)]
    pub fn play_work(&mut self, now: f64) -> bool {
        if self.play.busy(&self.profile) == Busy::Yes {
            let ms = self.count_to(now);
            self.call(|on, cx| {
                on.play.tick(ms, cx);
                Ok(())
            });
        }
        self.play.busy(&self.profile) == Busy::Yes
    }
}

impl Game {
    pub(super) fn clock_ms(&self, now: f64) -> u32 {
        let elapsed_ms = self.play.scene(&self.profile).map_or(0, |scene| scene.status.elapsed_ms);
        let uncounted =
            if self.play.clock_runs(&self.profile) { now - self.counted_to } else { 0.0 };
        elapsed_ms.saturating_add(uncounted as u32)
    }

    fn play_action(&mut self, action: PlayAction, now: f64) {
        self.notice.clear();
        self.run_clock(now);
        let events = self.call(|on, cx| on.play.act(action, cx));
        if matches!(action, PlayAction::Help(HelpAction::Hint(_)))
            && events.contains(&Event::Marked)
            && self.profile.current().is_some_and(|(_, state)| state == State::Playing)
        {
            self.state.note_hint();
            self.profile.save_at_once();
        }
    }

    pub(super) fn help_action(&self, command: Command) -> Option<HelpAction> {
        Some(match command {
            Command::Hint => HelpAction::Hint(self.cursor),
            Command::Odds => HelpAction::Odds,
            Command::Why => HelpAction::Why,
            Command::PreviousStep => HelpAction::StepBack,
            Command::CloseProof => HelpAction::CloseProof,
            Command::TryIt | Command::RubOut => HelpAction::TryIt,
            Command::FollowIt => HelpAction::FollowIt,
            _ => return None,
        })
    }
}
