//! The lessons in order, and how far each has come.

use super::{Actions, NoAction, Route, Screen};
use crate::activity::mastery::{Mastery, RUN_TO_MASTER};
use crate::activity::profile::Profile;
use crate::activity::words;
use crate::handheld::ui::{RADIUS, Ui};
use crate::handheld::view::{Font, Rect};
use crate::logic::teach::Lesson;

#[derive(Clone, Debug)]
pub(crate) struct Learn;

impl Screen for Learn {
    type Action = NoAction;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "learn"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<NoAction>, profile: &Profile) {
        let mastery = profile.mastery();
        ui.heading_with_back(&"Learn");
        let is_a_newcomer = *mastery == Mastery::default() && profile.last_game().is_none();
        let first_steps = actions.link(words::FIRST_STEPS, Route::FirstSteps).lit(is_a_newcomer);
        ui.button(Rect::new(226, 4, 90, 28), first_steps);
        let next = mastery.next_lesson().filter(|_| !is_a_newcomer);
        for (index, &lesson) in Lesson::ALL.iter().enumerate() {
            let place = Rect::new(4, 37 + 42 * (index as i32 / 3), 312, 39).column(index % 3, 3, 3);
            let button =
                actions.link(lesson.title(), Route::Lesson(lesson)).lit(next == Some(lesson));
            match mastery.run(lesson) {
                0 => ui.detailed_button(
                    place,
                    button,
                    Font::Bold,
                    &format_args!("Lesson {}", index + 1),
                ),
                RUN_TO_MASTER => {
                    ui.detailed_button(place, button, Font::Bold, &"Mastered");
                    ui.view.outline(place, RADIUS, 2, ui.theme.good);
                }
                run => ui.detailed_button(
                    place,
                    button,
                    Font::Bold,
                    &format_args!("{run} of 5 in a row"),
                ),
            }
        }
        let mastered = mastery.mastered().count();
        let place = Rect::new(4, 206, 312, 30);
        if mastered == 0 {
            ui.view.line(
                place,
                Font::Body.centred(ui.theme.muted),
                &"Five puzzles right in a row master a lesson.",
            );
        } else {
            ui.button_showing(
                place,
                actions.link("Drill", Route::Drill),
                &format_args!("Drill: a mix of the {mastered} mastered"),
            );
        }
    }
}
