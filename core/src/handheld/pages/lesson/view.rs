//! A lesson's bar and its caption.

use embedded_graphics::geometry::Point;

use super::LessonPage;
use crate::activity::mastery::RUN_TO_MASTER;
use crate::activity::{HelpAction, Mood, Offer, Profile, TutorAction, TutorMessage, TutorStatus};
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Caption, why_button};
use crate::handheld::ui::{BAR, Button, Ui};
use crate::handheld::view::{Glyph, Rect, glyphs};
use crate::logic::teach::Lesson;

pub(super) fn show(
    page: &LessonPage,
    ui: &mut Ui<'_>,
    actions: &mut Actions<TutorAction>,
    profile: &Profile,
) {
    let scene = page.tutor.scene(profile);
    let Some(sight) = &scene.board else { return ui.back_button() };
    let offers = |action| page.tutor.offers(action, profile);
    let mut stage = page.pane.stage(ui, sight);
    if !stage.steps_bar(false) {
        bar(&scene.status, stage.ui, actions, &offers);
    } else if offers(TutorAction::Skip).is_open() {
        on_to_the_puzzles(
            stage.ui,
            Rect { left: 246, ..BAR },
            actions.button("Try it", TutorAction::Skip),
        );
    }
    if let TutorMessage::Guided { mines_left: Some(count), .. } = scene.status.message {
        stage.lit_counter(Rect::new(70, 76, 70, 18), count);
    }
    if !stage.message() {
        let (theme, message) = (stage.ui.theme, &scene.status.message);
        let colour = match message.mood() {
            Mood::Plain => theme.accent,
            Mood::Good => theme.good,
            Mood::Bad => theme.bad,
        };
        let play = TutorAction::PlayARealBoard;
        let button = offers(play).is_open().then(|| actions.button("Play", play));
        stage.caption(&Caption { button, ..Caption::message(message.title(), colour, message) });
    }
    stage.finish();
}

/// Its label, `Try it`, is as it was released, when puzzles were all that there was to try.
fn on_to_the_puzzles(ui: &mut Ui<'_>, place: Rect, button: Button) {
    ui.button_showing(place, button, &"Puzzles");
}

fn bar(
    status: &TutorStatus<'_>,
    ui: &mut Ui<'_>,
    actions: &mut Actions<TutorAction>,
    offers: &dyn Fn(TutorAction) -> Offer,
) {
    ui.back_button();
    let has_proof = offers(TutorAction::Help(HelpAction::Why)).is_open();
    let mut button = |label, action| actions.button(label, action).offered(offers(action));
    let main = |button: Button| button.keys(&[Key::Enter]).lit(true);
    let (next, again) = (TutorAction::NextPuzzle, TutorAction::TryAgain);
    let (wide, narrow) = (Rect { left: 48, ..BAR }, Rect { left: 138, ..BAR });
    let mut row = heapless::Vec::<(Button, Option<&'static Glyph>), 4>::new();
    let mut add = |button| _ = row.push((button, None));
    match status.message {
        TutorMessage::Making => {}
        TutorMessage::Guided { .. } | TutorMessage::Solving { .. } => {
            let (dig, flag) = (TutorAction::FlagMode(false), TutorAction::FlagMode(true));
            let left = if status.has_a_run { 180 } else { 243 };
            ui.icon_button(Rect::new(left, BAR.top, 36, 28), button("Dig", dig), &glyphs::SPADE);
            ui.icon_button(
                Rect::new(left + 37, BAR.top, 36, 28),
                button("Flag", flag),
                &glyphs::FLAG,
            );
            if status.has_a_run {
                ui.button(
                    Rect { left: 260, ..BAR },
                    button("Hint", TutorAction::Hint).keys(&[Key::Letter('h')]),
                );
            } else if offers(TutorAction::Skip).is_open() {
                let example = button("Example", TutorAction::ShowExample).keys(&[Key::Letter('h')]);
                ui.button_row(
                    Rect { left: 60, right: 226, ..BAR },
                    4,
                    &[button("Skip", TutorAction::Skip), example],
                );
            }
        }
        TutorMessage::Example(..) => {
            if has_proof {
                ui.button(wide.column(0, 3, 4), why_button());
            }
            on_to_the_puzzles(ui, wide.column(1, 3, 4), button("Try it", TutorAction::Skip));
            ui.button(wide.column(2, 3, 4), main(button("Your turn", again)));
        }
        TutorMessage::Wrong { .. } | TutorMessage::Riskier { .. } | TutorMessage::Solution(_) => {
            if has_proof {
                add(why_button().keys(&[Key::Letter('w'), Key::Enter]).lit(true));
            }
            let try_again = button("Try again", again).keys(&[Key::Letter('t')]);
            add(if has_proof { try_again } else { main(try_again) });
            if offers(TutorAction::ShowSolution).is_open() {
                add(button("Solution", TutorAction::ShowSolution).keys(&[Key::Letter('s')]));
            }
            add(button("Next", next).keys(&[Key::Letter('n')]));
            return ui.fitted_bar(wide, &row);
        }
        TutorMessage::Mastered { next: lesson } => {
            ui.button(Rect { right: 214, ..narrow }, button("More", next));
            let onward = actions.link("Next lesson", lesson.map_or(Route::Drill, Route::Lesson));
            let text = if lesson.is_some() { "Next lesson" } else { "Drill" };
            ui.button_showing(Rect { left: 218, ..narrow }, main(onward), &text);
        }
        TutorMessage::FirstStepsDone => {
            ui.button(narrow, main(actions.link("Next lesson", Route::Lesson(Lesson::AllMines))));
        }
        TutorMessage::Right { .. } | TutorMessage::Followed { .. } | TutorMessage::Sketched(..) => {
            ui.button(narrow, main(button("Next", next)))
        }
    }
    for place in (0..RUN_TO_MASTER).filter(|_| status.has_a_run) {
        let centre = Point::new(60 + 15 * i32::from(place), BAR.centre().y);
        ui.view.disc(centre, 5, if place < status.run { ui.theme.good } else { ui.theme.faint });
    }
}
