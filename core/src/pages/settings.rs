//! The settings.

use super::{Actions, Context, Next, Route, Screen};
use crate::deal::Deal;
use crate::profile::Profile;
use crate::settings::ThemeName;
use crate::ui::{Button, Ui};
use crate::view::{Font, Rect};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Setting {
    Deal(Deal),
    ShowMines(bool),
    Hold(u16),
    Sound(bool),
    Theme(ThemeName),
}

/// Each row's name, and the label and setting of its buttons.
static ROWS: [(&str, &[(&str, Setting)]); 5] = [
    (
        "Deal",
        &[
            ("No-guess", Setting::Deal(Deal::NoGuess)),
            ("Safe start", Setting::Deal(Deal::SafeStart)),
            ("Classic", Setting::Deal(Deal::Classic)),
        ],
    ),
    (
        "Loss",
        &[("Show mines", Setting::ShowMines(true)), ("Hide mines", Setting::ShowMines(false))],
    ),
    (
        "Hold",
        &[
            ("Short", Setting::Hold(250)),
            ("Medium", Setting::Hold(400)),
            ("Long", Setting::Hold(700)),
        ],
    ),
    ("Sound", &[("On", Setting::Sound(true)), ("Off", Setting::Sound(false))]),
    (
        "Theme",
        &[
            ("Light", Setting::Theme(ThemeName::Light)),
            ("Dark", Setting::Theme(ThemeName::Dark)),
            ("Colour-safe", Setting::Theme(ThemeName::ColourSafe)),
        ],
    ),
];

impl Setting {
    fn is_in_force(self, profile: &Profile) -> bool {
        let settings = profile.settings();
        match self {
            Self::Deal(deal) => deal == profile.deal(),
            Self::ShowMines(on) => on == settings.show_mines,
            Self::Hold(ms) => ms == settings.hold_ms,
            Self::Sound(on) => on == settings.sound,
            Self::Theme(theme) => theme == settings.theme,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Settings;

impl Screen for Settings {
    type Action = Setting;

    fn name(&self) -> &'static str {
        "settings"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Setting>, profile: &Profile) {
        ui.heading_with_back(&"Settings");
        for (place, (name, options)) in (0..).zip(&ROWS) {
            let mut buttons = heapless::Vec::<_, 3>::new();
            for &(label, setting) in *options {
                buttons.push(actions.button(label, setting).lit(setting.is_in_force(profile))).ok();
            }
            row(ui, place, name, &buttons);
        }
        row(ui, ROWS.len() as i32, "Touch", &[actions.link("Calibrate", Route::Calibration)]);
    }

    fn act(&mut self, setting: Setting, cx: &mut Context<'_>) -> Next {
        let settings = cx.profile.change_settings();
        match setting {
            Setting::Deal(deal) => cx.profile.choose_deal(deal),
            Setting::ShowMines(on) => settings.show_mines = on,
            Setting::Hold(ms) => settings.hold_ms = ms,
            Setting::Sound(on) => settings.sound = on,
            Setting::Theme(theme) => settings.theme = theme,
        }
        Next::Redraw
    }
}

fn row(ui: &mut Ui<'_>, place: i32, name: &str, buttons: &[Button]) {
    let top = 39 + 33 * place;
    ui.view.line(Rect::new(8, top, 48, 28), Font::Body.left(ui.theme.muted), &name);
    ui.button_row(Rect::new(56, top, 256, 28), 3, buttons);
}
