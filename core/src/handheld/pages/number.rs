//! The keypad for a game number.

use super::{Actions, Context, Next, Screen};
use crate::activity::game::{LARGEST_NUMBER, Setup};
use crate::activity::profile::Profile;
use crate::activity::words;
use crate::handheld::key::Key;
use crate::handheld::shell::Keypad;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::rules::{PRESETS, Size};

const DIGITS: &str = "0123456789";
static DIGIT_KEYS: [Key; 10] = {
    let mut keys = [Key::Enter; 10];
    let mut digit = 0;
    while digit < 10 {
        keys[digit] = Key::Letter(DIGITS.as_bytes()[digit] as char);
        digit += 1;
    }
    keys
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Digit(u8),
    Delete,
    NextSize,
    Play,
}

/// What is typed stays in the shell, so that the same game can be played again.
#[derive(Clone, Debug)]
pub(crate) struct Number(pub Keypad);

/// The named sizes take turns, and then the custom one.
fn size(keypad: Keypad, profile: &Profile) -> Size {
    PRESETS.get(keypad.size_turn).map_or(profile.settings().custom, |(_, size)| *size)
}

impl Screen for Number {
    type Action = Action;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "number"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        let (theme, number, size) = (ui.theme, self.0.number, size(self.0, profile));
        ui.heading_with_back(&"Game number");
        let display = Rect::new(8, 42, 128, 43);
        ui.panel(display);
        match number {
            Some(number) => ui.view.line(display, Font::Heading.centred(theme.text), &number),
            None => ui.view.line(display, Font::Body.centred(theme.muted), &"Type a number"),
        }
        let next_size = actions.button("Size", Action::NextSize);
        ui.detailed_button(
            Rect::new(8, 91, 128, 43),
            next_size,
            Font::Bold,
            &words::size_name(size),
        );
        let note = format_args!("{}, no-guess, from a marked start.", words::board(size));
        ui.view.paragraph(Rect::new(8, 143, 128, 40), Font::Small.centred(theme.muted), &note);
        let play = actions.button("Play", Action::Play).keys(&[Key::Enter]).lit(true);
        ui.button(Rect::new(8, 189, 128, 43), play.enabled(number.is_some()));

        let place = |index: usize| {
            Rect::new(144, 42 + 49 * (index as i32 / 3), 168, 43).column(index % 3, 3, 6)
        };
        for digit in [1, 2, 3, 4, 5, 6, 7, 8, 9, 0] {
            let button = actions.button(&DIGITS[digit..=digit], Action::Digit(digit as u8));
            let index = if digit == 0 { 10 } else { digit - 1 };
            ui.button(place(index), button.keys(&DIGIT_KEYS[digit..=digit]));
        }
        let delete = actions.button("Delete", Action::Delete).keys(&[Key::Backspace]);
        ui.icon_button(place(11), delete.enabled(number.is_some()), &glyphs::DELETE);
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        let keypad = &mut self.0;
        let number = keypad.number.unwrap_or(0);
        match action {
            Action::Digit(_) if number > LARGEST_NUMBER / 10 => {}
            Action::Digit(digit) => keypad.number = Some(10 * number + u32::from(digit)),
            Action::Delete => keypad.number = (number >= 10).then_some(number / 10),
            Action::NextSize => keypad.size_turn = (keypad.size_turn + 1) % (PRESETS.len() + 1),
            Action::Play => {
                return cx.begin(&Setup::numbered(size(*keypad, cx.profile), number));
            }
        }
        cx.shell.keypad = self.0;
        Next::Redraw
    }
}
