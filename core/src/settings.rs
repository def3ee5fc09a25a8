//! What the player can choose.

use crate::calibration::Calibration;
use crate::deal::Deal;
use crate::rules::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ThemeName {
    Light,
    Dark,
    ColourSafe,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Settings {
    pub deal: Deal,
    /// Whether a loss shows the other mines.
    pub show_mines: bool,
    pub hold_ms: u16,
    pub sound: bool,
    pub theme: ThemeName,
    pub custom: Size,
    pub calibration: Option<Calibration>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            deal: Deal::NoGuess,
            show_mines: true,
            hold_ms: 400,
            sound: true,
            theme: ThemeName::Light,
            custom: Size::preset(12, 12, 24),
            calibration: None,
        }
    }
}
