//! The games beyond Easy and Hard.

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::profile::Profile;
use crate::activity::words;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Font, Rect};
use crate::logic::rules::{PRESETS, Size};

#[derive(Clone, Debug)]
pub(crate) struct More;

impl Screen for More {
    /// A new game of this size.
    type Action = Size;

    fn name(&self) -> &'static str {
        "more"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Size>, _: &Profile) {
        ui.heading_with_back(&"More games");
        let place = |index: usize| {
            Rect::new(8, 42 + 68 * (index as i32 / 2), 304, 62).column(index % 2, 2, 6)
        };
        for (index, &(name, size)) in PRESETS[2..].iter().enumerate() {
            let button = actions.button(name, size).lit(true);
            let note = if size == Size::BEGINNER { "Gentlest: " } else { "" };
            let detail = format_args!("{note}{}", words::board(size));
            ui.detailed_button(place(index), button, Font::Heading, &detail);
        }
        ui.detailed_button(
            place(3),
            actions.link("Custom", Route::Custom),
            Font::Heading,
            &"Up to 30×20",
        );
        let number = actions.link("Game number", Route::Number);
        let detail = "The same number gives a friend the same board";
        ui.detailed_button(Rect::new(8, 178, 304, 54), number, Font::Bold, &detail);
    }

    fn act(&mut self, size: Size, cx: &mut Context<'_>) -> Next {
        cx.new_game(size)
    }
}
