//! The settings, and the further ones for the grade and the controls.

use super::{Actions, Context, Next, Route, Screen, sd_card};
use crate::activity::profile::Profile;
use crate::activity::settings::{Pointer, Setting, ThemeName};
use crate::activity::words;
use crate::handheld::ui::{Button, Ui};
use crate::handheld::view::{Font, Rect};
use crate::logic::deal::{Deal, Grade};

/// A row's name, and the label and setting of each of its buttons.
type Row = (&'static str, &'static [(&'static str, Setting)]);

static GENERAL: [Row; 5] = [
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

static GRADES: [Row; 2] = [
    (
        "Needs",
        &[
            ("Any", Setting::Grade(None)),
            ("Singles", Setting::Grade(Some(Grade::Singles))),
            ("Pairs", Setting::Grade(Some(Grade::Pairs))),
        ],
    ),
    (
        "",
        &[
            ("Chains", Setting::Grade(Some(Grade::Chains))),
            ("Counting", Setting::Grade(Some(Grade::Counting))),
        ],
    ),
];

static CONTROLS: [Row; 2] = [
    (
        "Number",
        &[
            ("Tap only", Setting::NumberFlagsMines(false)),
            ("Hold to flag", Setting::NumberFlagsMines(true)),
        ],
    ),
    (
        "Pointer",
        &[
            ("Stylus", Setting::Pointer(Pointer::Stylus)),
            ("Mouse", Setting::Pointer(Pointer::Mouse)),
        ],
    ),
];

/// What it means, where the label cannot say, and the most lines that takes.
fn meaning(setting: Setting) -> Option<(&'static str, i32)> {
    Some(match setting {
        Setting::Deal(deal) => (words::deal_meaning(Some(deal)), 1),
        Setting::NumberFlagsMines(false) => (
            "A tap on a number that has all its flags digs the rest around it. Holding it does nothing.",
            3,
        ),
        Setting::NumberFlagsMines(true) => {
            ("When a number has just that many covered neighbours, holding it flags them all.", 3)
        }
        Setting::Pointer(Pointer::Stylus) => ("Hold to flag. Small cells get a magnifier.", 3),
        Setting::Pointer(Pointer::Mouse) => (
            "For the desktop: no magnifier and no hold. The right button flags, and odds show under the pointer.",
            3,
        ),
        _ => return None,
    })
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum SettingsPage {
    General,
    Grade,
    Controls,
}

impl Screen for SettingsPage {
    type Action = Setting;

    fn name(&self) -> &'static str {
        match self {
            Self::General => "settings",
            Self::Grade => "grade",
            Self::Controls => "controls",
        }
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Setting>, profile: &Profile) {
        let (title, rows): (_, &[Row]) = match self {
            Self::General => ("Settings", &GENERAL),
            Self::Grade => ("Grade", &GRADES),
            Self::Controls => ("Controls", &CONTROLS),
        };
        ui.heading_with_back(&title);
        let mut top = 38;
        for (name, options) in rows {
            let mut buttons = heapless::Vec::<_, 3>::new();
            let mut meaning = None;
            for &(label, setting) in *options {
                let is_in_force = profile.settings().has(setting);
                buttons.push(actions.button(label, setting).lit(is_in_force)).ok();
                meaning = meaning.or(self::meaning(setting).filter(|_| is_in_force));
            }
            top = row(ui, top, name, &buttons);
            if let Some((text, lines)) = meaning {
                let area = Rect::new(LEFT, top - 1, 312 - LEFT, 12 * lines);
                ui.view.paragraph(area, Font::Small.left(ui.theme.muted), &text);
                top = area.bottom + 2 * lines;
            }
        }
        if *self == Self::General {
            let links = [
                actions.link("Calibrate", Route::Calibration),
                actions.link("Controls", Route::Controls),
                actions.link("Grade", Route::Grade),
            ];
            row(ui, top, "More", &links);
            sd_card::link(ui, actions, ui.storage.card);
        } else if *self == Self::Grade {
            let meaning = words::grade_meaning(profile.settings().grade_in_force());
            let text = format_args!("{meaning}\n\n{}", words::GRADES_MEANING);
            ui.view.paragraph(
                Rect::new(LEFT, top + 4, 312 - LEFT, 130),
                Font::Body.left(ui.theme.text),
                &text,
            );
        }
    }

    fn act(&mut self, setting: Setting, cx: &mut Context<'_>) -> Next {
        cx.profile.change_settings(&|settings| settings.choose(setting));
        Next::Redraw
    }
}

/// Where the buttons begin.
const LEFT: i32 = 60;

/// Returns the top of the next.
fn row(ui: &mut Ui<'_>, top: i32, name: &str, buttons: &[Button]) -> i32 {
    ui.view.line(Rect::new(6, top, LEFT - 6, 28), Font::Body.left(ui.theme.muted), &name);
    ui.button_row(Rect::new(LEFT, top, 312 - LEFT, 28), 3, buttons);
    top + 31
}
