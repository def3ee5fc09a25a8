//! What the player can choose.

use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThemeName {
    Light,
    Dark,
    ColourSafe,
}

/// What a desktop's left button stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pointer {
    /// The handheld's stylus: a hold flags, and small cells get a magnifier.
    Stylus,
    /// A mouse, as in other Minesweepers: no hold and no magnifier.
    Mouse,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub deal: Deal,
    /// Counts only with the no-guess deal.
    pub grade: Option<Grade>,
    /// Whether a loss shows the other mines.
    pub show_mines: bool,
    pub hold_ms: u16,
    pub sound: bool,
    pub theme: ThemeName,
    pub custom: Size,
    /// Whether boards with small cells show large ones.
    pub zoom: bool,
    pub zoom_was_mentioned: bool,
    /// Whether holding a number flags its sure mines.
    pub number_flags_mines: bool,
    pub pointer: Pointer,
}

/// One choice that a player can make.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Setting {
    Deal(Deal),
    Grade(Option<Grade>),
    ShowMines(bool),
    Hold(u16),
    Sound(bool),
    Theme(ThemeName),
    Pointer(Pointer),
    NumberFlagsMines(bool),
}

/// The nearest size to these measures that can be played, with sides of up to `largest`.
pub fn playable_size(width: u32, height: u32, mines: u32, largest: (u32, u32)) -> Size {
    const SMALLEST_SIDE: u32 = 2;
    let width = width.min(largest.0).max(SMALLEST_SIDE);
    let height = height.min(largest.1).max(SMALLEST_SIDE);
    Size::preset(width, height, mines.min(width * height - 1).max(1))
}

impl Settings {
    pub fn has(&self, setting: Setting) -> bool {
        match setting {
            Setting::Deal(deal) => deal == self.deal,
            Setting::Grade(grade) => grade == self.grade_in_force(),
            Setting::ShowMines(on) => on == self.show_mines,
            Setting::Hold(ms) => ms == self.hold_ms,
            Setting::Sound(on) => on == self.sound,
            Setting::Theme(theme) => theme == self.theme,
            Setting::Pointer(pointer) => pointer == self.pointer,
            Setting::NumberFlagsMines(on) => on == self.number_flags_mines,
        }
    }

    /// A grade brings the no-guess deal with it.
    pub fn choose(&mut self, setting: Setting) {
        match setting {
            Setting::Deal(deal) => self.deal = deal,
            Setting::Grade(None) => self.grade = None,
            Setting::Grade(grade) => (self.grade, self.deal) = (grade, Deal::NoGuess),
            Setting::ShowMines(on) => self.show_mines = on,
            Setting::Hold(ms) => self.hold_ms = ms,
            Setting::Sound(on) => self.sound = on,
            Setting::Theme(theme) => self.theme = theme,
            Setting::Pointer(pointer) => self.pointer = pointer,
            Setting::NumberFlagsMines(on) => self.number_flags_mines = on,
        }
    }

    pub fn grade_in_force(&self) -> Option<Grade> {
        self.grade.filter(|_| self.deal == Deal::NoGuess)
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            deal: Deal::NoGuess,
            grade: None,
            show_mines: true,
            hold_ms: 400,
            sound: true,
            theme: ThemeName::Light,
            custom: Size::preset(12, 12, 24),
            zoom: false,
            zoom_was_mentioned: false,
            number_flags_mines: false,
            pointer: Pointer::Stylus,
        }
    }
}

/// What a front end has put in the place of settings.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Overrides {
    pub deal: Option<Deal>,
    pub grade: Option<Grade>,
    pub pointer: Option<Pointer>,
}

impl Overrides {
    pub fn or(self, earlier: Self) -> Self {
        Self {
            deal: self.deal.or(earlier.deal),
            grade: self.grade.or(earlier.grade),
            pointer: self.pointer.or(earlier.pointer),
        }
    }

    pub fn apply(self, settings: &mut Settings) {
        settings.deal = self.deal.unwrap_or(settings.deal);
        settings.grade = self.grade.or(settings.grade);
        settings.pointer = self.pointer.unwrap_or(settings.pointer);
    }
}
