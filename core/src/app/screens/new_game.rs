//! Choosing a game beyond Easy and Hard: the named sizes, a custom one, or a game number.

use super::widgets::key;
use super::{Ui, format};
use crate::app::action::{Measure, adjusted};
use crate::app::{Action, Screen};
use crate::deal::DealError;
use crate::rules::PRESETS;
use crate::view::{Font, Rect, glyphs};

/// A measure, its name, and the label and step of its four buttons.
type Stepper = (Measure, &'static str, [(&'static str, i8); 4]);

const STEPPERS: [Stepper; 3] = [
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

impl Ui<'_> {
    pub fn more(&mut self) {
        self.heading_with_back(&"More games");
        let place = |index: usize| {
            Rect::new(8, 42 + 68 * (index as i32 / 2), 304, 62).column(index % 2, 2, 6)
        };
        for (index, &(name, size)) in PRESETS[2..].iter().enumerate() {
            let key = key(name, Action::NewGame(size)).lit(true);
            self.detailed_button(place(index), key, Font::Heading, &format::board(size));
        }
        self.detailed_button(
            place(3),
            key("Custom", Action::Show(Screen::Custom)),
            Font::Heading,
            &"Up to 30×20",
        );
        let number = key("Game number", Action::Show(Screen::Number));
        self.detailed_button(
            Rect::new(8, 178, 304, 54),
            number,
            Font::Bold,
            &"The same number gives a friend the same board",
        );
    }

    pub fn custom(&mut self) {
        let (theme, size) = (self.theme, self.app.profile.settings().custom);
        self.heading_with_back(&"Custom");
        let values = [size.shape().width(), size.shape().height(), size.mines()];
        for ((top, (measure, name, steps)), value) in (42..).step_by(42).zip(STEPPERS).zip(values) {
            self.view.line(Rect::new(12, top, 56, 36), Font::Bold.left(theme.text), &name);
            let place = |column| Rect::new(68, top, 244, 36).column(column, 5, 4);
            self.view.line(place(2), Font::Heading.centred(theme.text), &value);
            for (column, (label, by)) in [0, 1, 3, 4].into_iter().zip(steps) {
                let key = key(label, Action::Adjust(measure, by))
                    .enabled(adjusted(size, measure, by) != size);
                self.button_showing(place(column), key, &format_args!("{by:+}"));
            }
        }
        let density = (size.mines() * 200 / size.shape().area() as u32).div_ceil(2).clamp(1, 99);
        let note = format_args!("{density}% of the cells are mines. Expert has 21%.");
        self.view.line(Rect::new(8, 168, 304, 18), Font::Small.centred(theme.muted), &note);
        self.button(Rect::new(8, 192, 304, 40), key("Play", Action::PlayCustom).lit(true));
    }

    pub fn keypad(&mut self) {
        const DIGITS: &str = "0123456789";
        let (theme, number, size) = (self.theme, self.app.number, self.app.size_for_number());
        self.heading_with_back(&"Game number");
        let field = Rect::new(8, 42, 128, 43);
        self.panel(field);
        match number {
            Some(number) => self.view.line(field, Font::Heading.centred(theme.text), &number),
            None => self.view.line(field, Font::Body.centred(theme.muted), &"Type a number"),
        }
        let name = format::size_name(size);
        self.detailed_button(
            Rect::new(8, 91, 128, 43),
            key("Size", Action::NextNumberSize),
            Font::Bold,
            &name,
        );
        let note = format_args!("{}, no-guess, from a marked start.", format::board(size));
        self.view.paragraph(Rect::new(8, 143, 128, 40), Font::Small.centred(theme.muted), &note);
        self.button(
            Rect::new(8, 189, 128, 43),
            key("Play", Action::PlayNumber).lit(true).enabled(number.is_some()),
        );

        let place = |index: usize| {
            Rect::new(144, 42 + 49 * (index as i32 / 3), 168, 43).column(index % 3, 3, 6)
        };
        for digit in (1..10).chain([0]) {
            let index = if digit == 0 { 10 } else { digit - 1 };
            self.button(place(index), key(&DIGITS[digit..=digit], Action::Digit(digit as u8)));
        }
        self.icon_button(
            place(11),
            key("Delete", Action::DeleteDigit).enabled(number.is_some()),
            &glyphs::DELETE,
        );
    }

    pub fn no_deal(&mut self, error: DealError) {
        let menu = key("Menu", Action::Show(Screen::Menu));
        if let DealError::TooDense(size) = error {
            let text = format_args!(
                "Found no board of {} that logic alone can clear. Play it with a safe start, which may need guesses?",
                format::board(size)
            );
            self.dialog(
                "No fair board found",
                &text,
                &[menu, key("Safe start", Action::UseSafeStart).lit(true)],
            );
        } else {
            self.dialog("No board to deal", &format_args!("Sorry, {error}."), &[menu]);
        }
    }
}
