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

impl Settings {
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
