//! The screens, and what their buttons do.

use super::calibrator::Calibrator;
use super::{App, Notice};
use crate::deal::{Deal, DealError};
use crate::game::{LARGEST_NUMBER, Setup};
use crate::memory::{MAX_HEIGHT, MAX_WIDTH};
use crate::rules::{PRESETS, Size};
use crate::settings::ThemeName;

pub(crate) const RULES_PAGES: u8 = 3;
const SMALLEST_SIDE: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Screen {
    Title,
    Menu,
    Rules(u8),
    More,
    Custom,
    Number,
    Settings,
    Calibration,
    Statistics,
    /// The statistics of one size, by its place among the sizes played.
    Details(u8),
    ConfirmReset,
    Credits,
    Game,
    Paused,
    NoDeal(DealError),
    Replay,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Width,
    Height,
    Mines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Show(Screen),
    Back,
    NewGame(Size),
    PlayCustom,
    Adjust(Measure, i8),
    Digit(u8),
    DeleteDigit,
    NextNumberSize,
    PlayNumber,
    SetDeal(Deal),
    SetShowMines(bool),
    SetHold(u16),
    SetSound(bool),
    SetTheme(ThemeName),
    Uncalibrate,
    ResetStatistics,
    FlagMode(bool),
    Hint,
    Odds,
    /// Takes the hint or notice off the card.
    Dismiss,
    PutAside,
    CancelDeal,
    UseSafeStart,
    Again,
    Retry,
    TakeBack,
    Replay,
    PlayOrPause,
    Step(bool),
    Speed,
}

impl App {
    pub(super) fn perform(&mut self, action: Action) {
        self.stale = true;
        if self.screen != Screen::Title {
            self.notice = Notice::new();
        }
        let settings = *self.profile.settings();
        match action {
            Action::Show(screen) => self.show(screen),
            Action::Back => self.show(self.previous_screen()),
            Action::NewGame(size) => self.new_game(size),
            Action::PlayCustom => self.new_game(settings.custom),
            Action::Adjust(measure, by) => {
                self.profile.change_settings().custom = adjusted(settings.custom, measure, by)
            }
            Action::Digit(digit) => {
                let longer = self
                    .number
                    .unwrap_or(0)
                    .checked_mul(10)
                    .map(|n| n.saturating_add(digit.into()));
                self.number = longer.filter(|&number| number <= LARGEST_NUMBER).or(self.number);
            }
            Action::DeleteDigit => self.number = self.number.filter(|&n| n >= 10).map(|n| n / 10),
            Action::NextNumberSize => {
                self.number_size = (self.number_size + 1) % (PRESETS.len() + 1)
            }
            Action::PlayNumber => {
                self.start_game(Setup::numbered(self.size_for_number(), self.number.unwrap_or(0)));
            }
            Action::SetDeal(deal) => self.profile.choose_deal(deal),
            Action::SetShowMines(show_mines) => {
                self.profile.change_settings().show_mines = show_mines
            }
            Action::SetHold(hold_ms) => self.profile.change_settings().hold_ms = hold_ms,
            Action::SetSound(sound) => self.profile.change_settings().sound = sound,
            Action::SetTheme(theme) => self.profile.change_settings().theme = theme,
            Action::Uncalibrate => {
                self.profile.change_settings().calibration = None;
                self.show(Screen::Settings);
            }
            Action::ResetStatistics => {
                self.profile.reset_stats();
                self.show(Screen::Statistics);
            }
            Action::FlagMode(on) => self.profile.set_flag_mode(on),
            Action::Hint => self.ask_for_hint(),
            Action::Odds => self.toggle_odds(),
            Action::Dismiss => self.aid.hint = None,
            Action::PutAside => self.card_aside = true,
            Action::CancelDeal => self.dealer = None,
            Action::UseSafeStart => self.deal_again_with_safe_start(),
            Action::Again => self.play_again(),
            Action::Retry => self.retry(),
            Action::TakeBack => self.take_back(),
            Action::Replay => self.start_replay(),
            Action::PlayOrPause | Action::Step(_) | Action::Speed => self.control_replay(action),
        }
    }

    pub(super) fn show(&mut self, screen: Screen) {
        let left = core::mem::replace(&mut self.screen, screen);
        self.void_touch();
        (self.entered, self.stale, self.focus) = (self.now, true, None);
        (self.dealer, self.animation, self.card_aside) = (None, None, false);
        if matches!(left, Screen::Game | Screen::Paused) && screen != Screen::Game {
            self.profile.save_now(crate::store::Urgency::Routine);
        }
        if screen != Screen::Replay {
            self.end_replay();
        }
        match screen {
            Screen::Menu => self.profile.drop_fresh_game(),
            Screen::Calibration => self.calibrator = Calibrator::new(left == Screen::Settings),
            Screen::Game if left != Screen::Paused => self.enter_game(),
            _ => {}
        }
    }

    fn previous_screen(&self) -> Screen {
        match self.screen {
            Screen::Custom | Screen::Number => Screen::More,
            Screen::Details(_) | Screen::ConfirmReset => Screen::Statistics,
            Screen::Calibration if self.calibrator.from_settings => Screen::Settings,
            Screen::Paused => Screen::Game,
            Screen::Replay if self.replay_returns_to_game => Screen::Game,
            _ => Screen::Menu,
        }
    }

    pub(crate) fn size_for_number(&self) -> Size {
        PRESETS.get(self.number_size).map_or(self.profile.settings().custom, |(_, size)| *size)
    }
}

/// A custom size with one measure changed, as far as that leaves a playable board.
pub(crate) fn adjusted(size: Size, measure: Measure, by: i8) -> Size {
    let value = |own: Measure, value: u32, least: u32, most: u32| {
        value.saturating_add_signed(if own == measure { by.into() } else { 0 }).clamp(least, most)
    };
    let width = value(Measure::Width, size.shape().width(), SMALLEST_SIDE, MAX_WIDTH);
    let height = value(Measure::Height, size.shape().height(), SMALLEST_SIDE, MAX_HEIGHT);
    Size::preset(width, height, value(Measure::Mines, size.mines(), 1, width * height - 1))
}
