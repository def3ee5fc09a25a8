//! A replay's controls and its card.

use core::fmt::Display;

use super::{Action, Replay, subject};
use crate::key::Key;
use crate::pages::Actions;
use crate::pane::{Card, Stage, Weight, fact};
use crate::profile::Profile;
use crate::rules::State;
use crate::solver::{Guess, Verdict};
use crate::ui::{BAR, Button, Ui, take};
use crate::view::layout::{CardPlace, STRIP};
use crate::view::{Aim, Command, Rect, glyphs};

pub(super) fn show(
    replay: &Replay,
    ui: &mut Ui<'_>,
    actions: &mut Actions<Action>,
    profile: &Profile,
) {
    let Replay { pane, playback, timeline, .. } = replay;
    let Some(record) = replay.source.record(profile) else { return };
    let mut stage = pane.stage(ui, subject(playback, record, profile));
    let latest = playback.latest(record);
    if let Some((_, action)) = latest
        && pane.aimed_cell().is_none()
        && playback.board.exploded().is_none()
    {
        stage.highlight(action.cell(), Aim::Over);
    }
    controls(replay, &mut stage, actions);

    let has_message = stage.message();
    let bar = match stage.place {
        CardPlace::Beside(_) => {
            if !has_message {
                guesses_card(replay, &mut stage);
            }
            stage.ui.panel(STRIP);
            Some(STRIP)
        }
        _ if has_message => None,
        CardPlace::Strip => {
            stage.ui.panel(STRIP);
            Some(STRIP)
        }
        CardPlace::Over if pane.card_hidden => None,
        CardPlace::Over => {
            stage.ui.panel(STRIP);
            stage.ui.view.panel = Some((STRIP, None));
            Some(Rect { right: stage.overlay_frame(STRIP).left, ..STRIP })
        }
    };
    if let Some(bar) = bar {
        let (odds, remark) = (stage.aimed_odds(), remark(replay));
        let remark = odds.as_ref().map_or(&remark as &dyn Display, |odds| odds);
        timeline.show(stage.ui, bar, playback, latest.map_or(0, |(time, _)| time), remark);
    }
    stage.finish();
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
    match (replay.playback.board.state(), replay.timeline.guess(replay.playback.step)) {
        (State::Won, _) => "YOU WIN",
        _ if replay.pane.help.verdict() == Some(Verdict::ProvenMine) => "BOOM, on a provable mine",
        (State::Lost, Some(Guess::Forced)) => "BOOM, on a forced guess",
        (State::Lost, Some(Guess::Needless)) => "BOOM, on a needless guess",
        (State::Lost, None) => "BOOM",
        (_, Some(Guess::Forced)) => "A forced guess",
        (_, Some(Guess::Needless)) => "A needless guess",
        (_, None) => "",
    }
}

fn guesses_card(replay: &Replay, stage: &mut Stage<'_, '_>) {
    let (forced, needless) =
        (replay.timeline.count(Guess::Forced), replay.timeline.count(Guess::Needless));
    let facts = [fact("Forced", "", &forced), fact("Needless", "", &needless)];
    let legend = "On the bar, a ring is a forced guess and a block a needless one.";
    let verdict = replay.pane.help.verdict();
    let text = verdict.as_ref().map_or(&legend as &dyn Display, |verdict| verdict);
    let colour = stage.ui.theme.accent;
    stage.card(&Card {
        weight: Weight::Quiet,
        title: "Guesses",
        colour,
        facts: &facts,
        text,
        explain: None,
    });
}
