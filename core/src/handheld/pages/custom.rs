//! Choosing a size of one's own.

use super::{Actions, Context, Next, Screen};
use crate::activity::profile::Profile;
use crate::activity::settings::playable_size;
use crate::activity::words;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Font, Rect};
use crate::logic::memory::{MAX_HEIGHT, MAX_WIDTH};
use crate::logic::rules::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Measure {
    Width,
    Height,
    Mines,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Adjust(Measure, i8),
    Play,
}

/// A measure, its name, and the label and step of its four buttons.
type Stepper = (Measure, &'static str, [(&'static str, i8); 4]);

static STEPPERS: [Stepper; 3] = [
    (
        Measure::Width,
        "Width",
        [("Width -5", -5), ("Width -1", -1), ("Width +1", 1), ("Width +5", 5)],
    ),
    (
        Measure::Height,
        "Height",
        [("Height -5", -5), ("Height -1", -1), ("Height +1", 1), ("Height +5", 5)],
    ),
    (
        Measure::Mines,
        "Mines",
        [("Mines -10", -10), ("Mines -1", -1), ("Mines +1", 1), ("Mines +10", 10)],
    ),
];

#[derive(Clone, Debug)]
pub(crate) struct Custom;

impl Screen for Custom {
    type Action = Action;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "custom"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        let (theme, size) = (ui.theme, profile.settings().custom);
        ui.heading_with_back(&"Custom");
        let values = [size.shape().width(), size.shape().height(), size.mines()];
        for (row, (measure, name, steps)) in STEPPERS.iter().enumerate() {
            let top = 42 + 42 * row as i32;
            ui.view.line(Rect::new(12, top, 56, 36), Font::Bold.left(theme.text), name);
            let place = |column| Rect::new(68, top, 244, 36).column(column, 5, 4);
            ui.view.line(place(2), Font::Heading.centred(theme.text), &values[row]);
            for (&column, &(label, by)) in [0, 1, 3, 4].iter().zip(steps) {
                let button = actions.button(label, Action::Adjust(*measure, by));
                let changes_it = adjusted(size, *measure, by) != size;
                ui.button_showing(
                    place(column),
                    button.enabled(changes_it),
                    &format_args!("{:+}", i32::from(by)),
                );
            }
        }
        let note = words::density(size);
        ui.view.line(Rect::new(8, 168, 304, 18), Font::Small.centred(theme.muted), &note);
        ui.button(Rect::new(8, 192, 304, 40), actions.button("Play", Action::Play).lit(true));
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        let size = cx.profile.settings().custom;
        match action {
            Action::Adjust(measure, by) => {
                cx.profile
                    .change_settings(&|settings| settings.custom = adjusted(size, measure, by));
                Next::Redraw
            }
            Action::Play => cx.new_game(size),
        }
    }
}

/// A size with one measure changed, as far as that leaves a playable board.
fn adjusted(size: Size, measure: Measure, by: i8) -> Size {
    let value = |own: Measure, value: u32| {
        value.saturating_add_signed(if own == measure { by.into() } else { 0 })
    };
    playable_size(
        value(Measure::Width, size.shape().width()),
        value(Measure::Height, size.shape().height()),
        value(Measure::Mines, size.mines()),
        (MAX_WIDTH, MAX_HEIGHT),
    )
}
