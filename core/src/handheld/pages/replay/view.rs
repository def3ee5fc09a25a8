//! A replay's controls and its card.

use core::fmt::{self, Display};

use super::stop::Stop;
use super::{Action, Replay, Showing, subject, timeline};
use crate::activity::profile::Profile;
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Card, Stage, Weight, why_button};
use crate::handheld::ui::{BAR, Button, Ui, take};
use crate::handheld::view::layout::{CardPlace, STRIP};
use crate::handheld::view::{Aim, Command, Rect, glyphs};
use crate::logic::review::Kind;
use crate::logic::rules::State;
use crate::logic::solver::{Percent, Role};

pub(super) fn show(
    replay: &Replay,
    ui: &mut Ui<'_>,
    actions: &mut Actions<Action>,
    profile: &Profile,
) {
    let Replay { pane, playback, .. } = replay;
    let Some(record) = replay.source.record(profile) else { return };
    let mut stage = pane.stage(ui, subject(playback, record, profile));
    let latest = playback.latest(record);
    let next = actions.button("Next", Action::NextFinding).keys(&[Key::Letter('n')]);
    let next = next.enabled(replay.whole_review().is_some());
    match &replay.showing {
        _ if stage.steps_bar(true) => {}
        Showing::Finding(stop) => finding_bar(stop, &mut stage, actions, next),
        Showing::Summary | Showing::Moves => {
            controls(replay, &mut stage, actions);
            if let Some((_, action)) = latest
                && pane.aimed_cell().is_none()
                && playback.board.exploded().is_none()
            {
                stage.highlight(action.cell(), Aim::Over);
            }
        }
    }

    let place = stage.place;
    let fills_the_card = stage.message() || card(replay, &mut stage, next);
    let strip_is_free = match place {
        CardPlace::Beside(_) => true,
        CardPlace::Strip => !fills_the_card || stage.place != place,
        CardPlace::Over => !fills_the_card && !pane.card_hidden,
    };
    if strip_is_free {
        stage.ui.panel(STRIP);
        let mut bar = STRIP;
        if place == CardPlace::Over {
            stage.ui.view.panel = Some((STRIP, None));
            bar.right = stage.overlay_frame(STRIP).left - 2;
        }
        if !matches!(replay.showing, Showing::Finding(_)) && pane.help.step().is_none() {
            bar = stage.card_button(Rect { right: bar.right - 4, ..bar }, next);
        }
        let (odds, remark) = (stage.aimed_percent(), remark(replay));
        let odds = odds.map(|odds| fmt::from_fn(move |f| write!(f, "Mine chance: {odds}")));
        let remark = odds.as_ref().map_or(&remark as &dyn Display, |odds| odds);
        let time_ms = latest.map_or(0, |(time, _)| time);
        timeline::show(stage.ui, bar, playback, replay.review.as_ref(), time_ms, remark);
    }
    stage.finish();
}

/// Says whether it showed one.
fn card(replay: &Replay, stage: &mut Stage<'_, '_>, next: Button) -> bool {
    let (colour, is_beside) = (stage.ui.theme.accent, matches!(stage.place, CardPlace::Beside(_)));
    match (&replay.showing, replay.pane.help.verdict()) {
        (Showing::Finding(stop), _) => stage.say("Your move", stop, None, None),
        (Showing::Summary, _) => {
            let summary = fmt::from_fn(|f| match (replay.whole_review(), &replay.review) {
                (Some(review), _) => timeline::write_summary(f, review),
                (None, review) => {
                    let moves = (replay.playback.last - replay.playback.first).max(1);
                    let judged = review.as_ref().map_or(0, |review| review.steps());
                    write!(f, "Reviewing the game: {}%", 100 * judged / moves)
                }
            });
            let button = (stage.place == CardPlace::Over).then_some(next);
            // The strip is the scrub bar's, so the summary goes over the board.
            if !is_beside {
                stage.lay_card_over_the_top();
            }
            stage.say("", &summary, button, None);
        }
        (Showing::Moves, Some(verdict)) if is_beside => {
            stage.say("BOOM", verdict, replay.pane.help.has_proof().then(why_button), None);
        }
        (Showing::Moves, _) if is_beside => {
            let legend = "On the bar, a ring is a fair guess, a block a needless one, a stick a wrong flag, a dash a think.";
            stage.card(&Card { weight: Weight::Quiet, ..Card::message("", colour, &legend) });
        }
        (Showing::Moves, _) => return false,
    }
    true
}

fn finding_bar(
    stop: &Stop,
    stage: &mut Stage<'_, '_>,
    actions: &mut Actions<Action>,
    next: Button,
) {
    let lesson = stop.technique().map_or(Route::Learn, Route::Lesson);
    let buttons = [
        (actions.button("Close", Action::Close).keys(&[Key::Escape]), Some(&glyphs::CLOSE)),
        (actions.button("Why", Action::Explain).keys(&[Key::Letter('w')]), None),
        (actions.button("Play on", Action::PlayOn), None),
        (actions.link("Lesson", lesson).keys(&[Key::Letter('l')]), None),
        (next.lit(true), None),
    ];
    let right = if stage.can_zoom() { BAR.right - 31 } else { BAR.right };
    stage.ui.fitted_bar(Rect { right, ..BAR }, &buttons);
    if stage.can_zoom() {
        stage.zoom_button(Rect { left: right + 3, ..BAR });
    }
    stage.ring(stop.cell);
    match stop.attempt {
        Some((cell, Percent(0))) => stage.mark(cell, Role::Safe),
        Some((cell, _)) => stage.highlight(cell, Aim::Over),
        None => {}
    }
}

fn controls(replay: &Replay, stage: &mut Stage<'_, '_>, actions: &mut Actions<Action>) {
    // The buttons close ranks for `Zoom`.
    let (width, gap) = if stage.can_zoom() { (32, 6) } else { (38, 10) };
    let (ui, playback, mut bar) = (&mut *stage.ui, &replay.playback, BAR);
    ui.icon_button(take(&mut bar, 32, gap), Button::new("Back", Command::Back), &glyphs::LEFT);
    let step_back = actions.button("Step back", Action::StepBack).keys(&[Key::Left]);
    ui.icon_button(take(&mut bar, width, 3), step_back, &glyphs::STEP_BACK);
    let (label, icon) =
        if playback.playing { ("Pause", &glyphs::PAUSE) } else { ("Play", &glyphs::PLAY) };
    let play = actions.button(label, Action::PlayOrPause).keys(&[Key::Letter('p'), Key::Enter]);
    ui.icon_button(take(&mut bar, width + 10, 3), play.lit(true), icon);
    let step = actions.button("Step", Action::StepOn).keys(&[Key::Right]);
    ui.icon_button(take(&mut bar, width, 3), step, &glyphs::STEP);
    let speed = actions.button("Speed", Action::Speed);
    ui.button_showing(take(&mut bar, width, gap), speed, &format_args!("{}×", playback.speed()));
    let zoom = stage.can_zoom().then(|| take(&mut bar, 29, 3));
    stage.help_buttons(bar, !playback.board.state().is_over());
    if let Some(place) = zoom {
        stage.zoom_button(place);
    }
}

fn remark(replay: &Replay) -> &'static str {
    let index = (replay.playback.step - replay.playback.first).checked_sub(1);
    let mark = replay.review.as_ref().zip(index).and_then(|(review, index)| review.mark(index));
    match (replay.playback.board.state(), mark) {
        _ if matches!(replay.showing, Showing::Finding(_)) => "",
        (State::Won, _) => "YOU WIN",
        (State::Lost, Some(Kind::Mine)) => "BOOM, on a provable mine",
        (State::Lost, Some(Kind::ForcedGuess)) => "BOOM, on a forced guess",
        (State::Lost, Some(Kind::NeedlessGuess)) => "BOOM, on a needless guess",
        (State::Lost, Some(Kind::UnavoidableGuess)) => "BOOM, on a 50/50",
        (State::Lost, _) => "BOOM",
        (_, Some(Kind::ForcedGuess)) => "A forced guess",
        (_, Some(Kind::NeedlessGuess)) => "A needless guess",
        (_, Some(Kind::UnavoidableGuess)) => "An unavoidable 50/50",
        (_, Some(Kind::WrongFlag)) => "A wrong flag",
        (_, Some(Kind::LongThink)) => "After a long think",
        (_, Some(Kind::NotJudged)) => "Not judged",
        (_, Some(Kind::Mine) | None) => "",
    }
}
