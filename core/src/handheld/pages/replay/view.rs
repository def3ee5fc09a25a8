//! A replay's controls and its caption.

use core::fmt::{self, Display};

use super::{ReplayPage, timeline};
use crate::activity::{CoachAction, CoachMessage, HelpAction, Offer, Profile, Stop};
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Caption, Stage, Weight, why_button};
use crate::handheld::ui::{BAR, Button, Ui, take};
use crate::handheld::view::layout::{CaptionPlace, STRIP};
use crate::handheld::view::{Aim, Command, Rect, glyphs};
use crate::logic::memory::Fixed;

type Offers<'a> = &'a dyn Fn(CoachAction) -> Offer;

pub(super) fn show(
    page: &ReplayPage,
    ui: &mut Ui<'_>,
    actions: &mut Actions<CoachAction>,
    profile: &Profile,
) {
    let Some(scene) = page.coach.scene(profile) else { return };
    let (Some(sight), status) = (&scene.board, &scene.status) else { return };
    let offers = |action| page.coach.offers(action, profile);
    let mut stage = page.pane.stage(ui, sight);
    let next = actions.button("Next", CoachAction::NextFinding).keys(&[Key::Letter('n')]);
    let next = next.offered(offers(CoachAction::NextFinding));
    match status.message {
        _ if stage.steps_bar(true) => {}
        CoachMessage::Stop(stop) => finding_bar(stop, &mut stage, actions, next),
        _ => {
            controls(status.speed, &mut stage, actions, &offers);
            if let Some(action) = status.latest
                && stage.aimed_cell().is_none()
                && sight.exploded().is_none()
            {
                stage.highlight(action.cell(), Aim::Over);
            }
        }
    }

    let place = stage.place;
    let fills_the_caption = stage.message() || caption(&status.message, &mut stage, next);
    let strip_is_free = match place {
        CaptionPlace::Beside(_) => true,
        CaptionPlace::Strip => !fills_the_caption || stage.place != place,
        CaptionPlace::Over => !fills_the_caption && !page.pane.caption_hidden,
    };
    if strip_is_free {
        stage.ui.panel(STRIP);
        let mut bar = STRIP;
        if place == CaptionPlace::Over {
            stage.ui.view.panel = Some((STRIP, None));
            bar.right = stage.overlay_frame(STRIP).left - 2;
        }
        if !matches!(status.message, CoachMessage::Stop(_)) && !sight.shows_a_step() {
            bar = stage.caption_button(Rect { right: bar.right - 4, ..bar }, next);
        }
        let odds = stage.aimed_percent();
        let odds = odds.map(|odds| fmt::from_fn(move |f| write!(f, "Mine chance: {odds}")));
        let remark = odds.as_ref().map_or(&status.remark as &dyn Display, |odds| odds);
        timeline::show(stage.ui, bar, status, remark);
    }
    stage.finish();
}

/// Says whether it showed one.
fn caption(message: &CoachMessage<'_, Fixed>, stage: &mut Stage<'_, '_>, next: Button) -> bool {
    let (colour, is_beside) =
        (stage.ui.theme.accent, matches!(stage.place, CaptionPlace::Beside(_)));
    let button = match message {
        CoachMessage::Stop(_) => None,
        CoachMessage::Reviewing { .. } | CoachMessage::Summary(_) | CoachMessage::Unjudged => {
            let button = (stage.place == CaptionPlace::Over).then_some(next);
            // The strip is the scrub bar's, so the summary goes over the board.
            if !is_beside {
                stage.lay_caption_over_the_top();
            }
            button
        }
        CoachMessage::Moves(_) if !is_beside => return false,
        CoachMessage::Moves(Some(_)) => {
            (stage.sight.proof().is_some() || stage.sight.trial().is_some()).then(why_button)
        }
        CoachMessage::Moves(None) => {
            let legend = "On the bar, a ring is a fair guess, a block a needless one, a stick a wrong flag, a dash a think.";
            stage.caption(&Caption {
                weight: Weight::Quiet,
                ..Caption::message("", colour, &legend)
            });
            return true;
        }
    };
    stage.say(message.title(), message, button, None);
    true
}

fn finding_bar(
    stop: &Stop,
    stage: &mut Stage<'_, '_>,
    actions: &mut Actions<CoachAction>,
    next: Button,
) {
    let lesson = stop.technique().map_or(Route::Learn, Route::Lesson);
    let buttons = [
        (actions.button("Close", CoachAction::Close).keys(&[Key::Escape]), Some(&glyphs::CLOSE)),
        (actions.button("Why", CoachAction::Explain).keys(&[Key::Letter('w')]), None),
        (actions.button("Play on", CoachAction::PlayOn), None),
        (actions.link("Lesson", lesson).keys(&[Key::Letter('l')]), None),
        (next.lit(true), None),
    ];
    let right = if stage.can_zoom() { BAR.right - 31 } else { BAR.right };
    stage.ui.fitted_bar(Rect { right, ..BAR }, &buttons);
    if stage.can_zoom() {
        stage.zoom_button(Rect { left: right + 3, ..BAR });
    }
    stage.ring(stop.action.cell());
}

fn controls(
    speed: u32,
    stage: &mut Stage<'_, '_>,
    actions: &mut Actions<CoachAction>,
    offers: Offers<'_>,
) {
    // The buttons close ranks for `Zoom`.
    let (width, gap) = if stage.can_zoom() { (32, 6) } else { (38, 10) };
    let (ui, mut bar) = (&mut *stage.ui, BAR);
    ui.icon_button(take(&mut bar, 32, gap), Button::new("Back", Command::Back), &glyphs::LEFT);
    let step_back = actions.button("Step back", CoachAction::StepBack).keys(&[Key::Left]);
    ui.icon_button(take(&mut bar, width, 3), step_back, &glyphs::STEP_BACK);
    let (label, icon) = if offers(CoachAction::PlayOrPause) == Offer::Selected {
        ("Pause", &glyphs::PAUSE)
    } else {
        ("Play", &glyphs::PLAY)
    };
    let play =
        actions.button(label, CoachAction::PlayOrPause).keys(&[Key::Letter('p'), Key::Enter]);
    ui.icon_button(take(&mut bar, width + 10, 3), play.lit(true), icon);
    let step = actions.button("Step", CoachAction::StepOn).keys(&[Key::Right]);
    ui.icon_button(take(&mut bar, width, 3), step, &glyphs::STEP);
    let faster = actions.button("Speed", CoachAction::Speed);
    ui.button_showing(take(&mut bar, width, gap), faster, &format_args!("{speed}×"));
    let zoom = stage.can_zoom().then(|| take(&mut bar, 29, 3));
    stage.help_buttons(bar, offers(CoachAction::Help(HelpAction::Odds)).is_open());
    if let Some(place) = zoom {
        stage.zoom_button(place);
    }
}
