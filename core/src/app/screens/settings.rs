//! The settings, and touch calibration.

use super::widgets::{Key, key};
use super::{Ui, format};
use crate::app::{Action, Screen};
use crate::calibration::TARGETS;
use crate::deal::Deal;
use crate::settings::ThemeName;
use crate::view::{Font, Rect};

const HOLD_TIMES: [(&str, u16); 3] = [("Short", 250), ("Medium", 400), ("Long", 700)];
const THEMES: [(&str, ThemeName); 3] = [
    ("Light", ThemeName::Light),
    ("Dark", ThemeName::Dark),
    ("Colour-safe", ThemeName::ColourSafe),
];

fn choices<T: Copy + PartialEq, const N: usize>(
    options: [(&'static str, T); N],
    chosen: T,
    set: fn(T) -> Action,
) -> [Key; N] {
    options.map(|(label, value)| key(label, set(value)).lit(value == chosen))
}

impl Ui<'_> {
    pub fn settings(&mut self) {
        let settings = self.app.profile.settings();
        self.heading_with_back(&"Settings");
        let deals = Deal::ALL.map(|deal| (format::deal_name(Some(deal)), deal));
        let rows: [(&str, &[Key]); 6] = [
            ("Deal", &choices(deals, self.app.profile.deal(), Action::SetDeal)),
            (
                "Loss",
                &choices(
                    [("Show mines", true), ("Hide mines", false)],
                    settings.show_mines,
                    Action::SetShowMines,
                ),
            ),
            ("Hold", &choices(HOLD_TIMES, settings.hold_ms, Action::SetHold)),
            ("Sound", &choices([("On", true), ("Off", false)], settings.sound, Action::SetSound)),
            ("Theme", &choices(THEMES, settings.theme, Action::SetTheme)),
            ("Touch", &[key("Calibrate", Action::Show(Screen::Calibration))]),
        ];
        for (top, (name, keys)) in (39..).step_by(33).zip(rows) {
            self.view.line(Rect::new(8, top, 48, 28), Font::Body.left(self.theme.muted), &name);
            self.button_row(Rect::new(56, top, 256, 28), 3, keys);
        }
    }

    pub fn calibration(&mut self) {
        let (theme, calibrator) = (self.theme, &self.app.calibrator);
        let row = |top, height| Rect::new(48, top, 224, height);
        let done = calibrator.taken.len();
        self.view.line(row(44, 24), Font::Heading.centred(theme.text), &"Calibration");
        if calibrator.rejected && done == 0 {
            let text = "Those touches do not add up, so nothing changed. Try again.";
            self.view.paragraph(row(74, 36), Font::Body.centred(theme.bad), &text);
        } else {
            let text =
                format_args!("Touch the centre of the target\n({} of {})", done + 1, TARGETS.len());
            self.view.paragraph(row(74, 36), Font::Body.centred(theme.text), &text);
        }
        let pen = Font::Small.centred(theme.muted);
        if let Some(reading) = calibrator.latest {
            let (raw, tags) = (reading.raw(), (reading.x & 3, reading.y & 3));
            let text =
                format_args!("Raw x {}, y {} · tags {:02b} {:02b}", raw.x, raw.y, tags.0, tags.1);
            self.view.line(row(116, 14), pen, &text);
        }
        if calibrator.from_settings {
            self.button_row(
                row(142, 32),
                8,
                &[key("Cancel", Action::Back), key("Use default", Action::Uncalibrate)],
            );
        } else {
            self.view.line(row(142, 32), pen, &"To leave it as it is, wait 30 seconds.");
        }
        for (index, &target) in TARGETS.iter().enumerate() {
            if index == done {
                self.view.fill(Rect::around(target, 37, 1), 0, theme.bad);
                self.view.fill(Rect::around(target, 1, 37), 0, theme.bad);
                self.view.outline(Rect::around(target, 21, 21), 10, 2, theme.bad);
            } else {
                self.view.disc(target, 3, if index < done { theme.good } else { theme.faint });
            }
        }
    }
}
