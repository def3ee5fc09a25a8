//! A lesson's bar and its caption.

use embedded_graphics::geometry::Point;

use super::LessonPage;
use crate::activity::mastery::RUN_TO_MASTER;
use crate::activity::{HelpAction, Mood, Offer, Profile, TutorAction, TutorMessage, TutorStatus};
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Caption, why_button};
use crate::handheld::ui::{BAR, Button, Ui};
use crate::handheld::view::{Rect, glyphs};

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

fn bar(
    status: &TutorStatus<'_>,
    ui: &mut Ui<'_>,
    actions: &mut Actions<TutorAction>,
    offers: &dyn Fn(TutorAction) -> Offer,
) {
    ui.back_button();
    for place in 0..RUN_TO_MASTER {
        let centre = Point::new(60 + 15 * i32::from(place), BAR.centre().y);
        ui.view.disc(centre, 5, if place < status.run { ui.theme.good } else { ui.theme.faint });
    }
    let area = Rect { left: 138, ..BAR };
    let has_proof = offers(TutorAction::Help(HelpAction::Why)).is_open();
    let mut button = |label, action| actions.button(label, action).offered(offers(action));
    let main = |button: Button| button.keys(&[Key::Enter]).lit(true);
    let next = TutorAction::NextPuzzle;
    let buttons: &[Button] = match status.message {
        TutorMessage::Making => &[],
        TutorMessage::Idea(_) => {
            &[button("Skip", next), main(button("Example", TutorAction::ShowExample))]
        }
        TutorMessage::Solving { .. } => {
            let (dig, flag) = (TutorAction::FlagMode(false), TutorAction::FlagMode(true));
            ui.icon_button(Rect::new(180, BAR.top, 36, 28), button("Dig", dig), &glyphs::SPADE);
            ui.icon_button(Rect::new(217, BAR.top, 36, 28), button("Flag", flag), &glyphs::FLAG);
            let hint = button("Hint", TutorAction::Hint).keys(&[Key::Letter('h')]);
            ui.button(Rect { left: 260, ..BAR }, hint);
            &[]
        }
        TutorMessage::Example(..) if has_proof => &[why_button(), main(button("Try it", next))],
        TutorMessage::Example(..) => &[main(button("Try it", next))],
        TutorMessage::Wrong { .. } if has_proof => {
            &[why_button().keys(&[Key::Letter('w'), Key::Enter]).lit(true), button("Next", next)]
        }
        TutorMessage::Mastered { next: lesson } => {
            ui.button(Rect { right: 214, ..area }, button("More", next));
            let onward = actions.link("Next lesson", lesson.map_or(Route::Drill, Route::Lesson));
            let text = if lesson.is_some() { "Next lesson" } else { "Drill" };
            ui.button_showing(Rect { left: 218, ..area }, main(onward), &text);
            &[]
        }
        _ => &[main(button("Next", next))],
    };
    ui.button_row(area, 4, buttons);
}
