//! The game's bar of buttons, and its dialogs.

use super::{Action, Phase, Play, card};
use crate::activity::game::Game;
use crate::activity::profile::Profile;
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Stage, why_button};
use crate::handheld::ui::{BAR, Ui, format, take};
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::deal::{Deal, DealError};
use crate::logic::memory::Fixed;
use crate::logic::rules::State;

pub(super) fn show(play: &Play, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
    let (Some(game), Some(subject)) = (profile.game(), play.subject(profile)) else { return };
    match play.phase {
        Phase::Paused => return paused(ui, actions, game),
        Phase::NoDeal(error) => return no_deal(ui, actions, error),
        Phase::Live | Phase::Dealing(_) => {}
    }
    let mut stage = play.pane.stage(ui, subject);
    match &play.phase {
        Phase::Dealing(dealer) => dealing_bar(stage.ui, actions, dealer.percent_done()),
        _ if stage.steps_bar(true) => {}
        _ if game.state().is_over() => {
            result_bar(&mut stage, actions, game, profile, play.pane.help.has_proof())
        }
        _ => play_bar(&mut stage, actions, game),
    }
    if !stage.message() {
        let (help, explain) = (&play.pane.help, actions.command(Action::Explain));
        match profile.score() {
            Some(score) => card::result(&mut stage, game, score, profile, help.verdict(), explain),
            None => card::info(&mut stage, game, profile, help.odds_shown, explain),
        }
    }
    stage.finish();
}

fn play_bar(stage: &mut Stage<'_, '_>, actions: &mut Actions<Action>, game: &Game<Fixed>) {
    let can_zoom = stage.can_zoom();
    let (ui, progress, mut bar) = (&mut *stage.ui, game.record.progress, BAR);
    ui.icon_button(take(&mut bar, 28, 3), actions.link("Menu", Route::Menu), &glyphs::MENU);
    let pause = actions.button("Pause", Action::Pause).keys(&[Key::Letter('p')]);
    ui.icon_button(take(&mut bar, 28, 4), pause, &glyphs::PAUSE);

    // `Zoom` takes the clock's place, which then goes under the count.
    let (mut count, mut clock) = (take(&mut bar, 53, 0), take(&mut bar, 44, 4));
    let zoom = Rect { left: clock.right - 30, ..clock };
    if can_zoom {
        clock = Rect { top: count.top + 15, right: zoom.left, left: count.left + 18, ..count };
        count.bottom = clock.top - 1;
    }
    let icon = take(&mut count, 16, 2).centre();
    if ui.battery_low {
        ui.battery_warning(icon);
    } else {
        ui.view.sprite(icon, &glyphs::MINE, ui.theme.text);
    }
    let pen = Font::Bold.left(ui.theme.text);
    let mines_left = game.record.size().mines() as i32 - game.board.flags() as i32;
    ui.view.line(count, pen, &mines_left);
    ui.view.line(clock, pen, &format::clock(progress.elapsed_ms));

    let mut mode =
        |label, on| actions.button(label, Action::FlagMode(on)).lit(progress.flag_mode == on);
    ui.icon_button(take(&mut bar, 29, 1), mode("Dig", false), &glyphs::SPADE);
    ui.icon_button(take(&mut bar, 29, 5), mode("Flag", true), &glyphs::FLAG);
    stage.help_buttons(bar, true);
    if can_zoom {
        stage.zoom_button(zoom);
    }
}

fn dealing_bar(ui: &mut Ui<'_>, actions: &mut Actions<Action>, percent: u32) {
    let mut bar = BAR;
    ui.view.line(take(&mut bar, 130, 4), Font::Bold.left(ui.theme.text), &"Finding a fair board");
    ui.progress_bar(Rect::around(take(&mut bar, 104, 8).centre(), 104, 6), percent);
    ui.button(bar, actions.button("Cancel", Action::CancelDeal));
}

fn result_bar(
    stage: &mut Stage<'_, '_>,
    actions: &mut Actions<Action>,
    game: &Game<Fixed>,
    profile: &Profile,
    has_proof: bool,
) {
    let is_kept = profile.last_game() == Some(&game.record);
    let is_lost = game.state() == State::Lost;
    let mut buttons = heapless::Vec::<_, 6>::from_array([
        (actions.link("Menu", Route::Menu), is_lost.then_some(&glyphs::MENU)),
        (actions.button("Again", Action::Again).keys(&[Key::Letter('n')]).lit(true), None),
        (actions.link("Replay", Route::Replay).keys(&[Key::Letter('r')]).enabled(is_kept), None),
        (actions.button("Retry", Action::Retry).keys(&[Key::Letter('t')]), None),
    ]);
    if is_lost {
        let take_back = actions.button("Take back", Action::TakeBack).keys(&[Key::Letter('u')]);
        buttons.push((take_back.enabled(game.can_take_back()), None)).ok();
        // It has its place before the verdict is in, so that no button moves under the stylus.
        buttons.push((why_button().enabled(has_proof), None)).ok();
    }
    if stage.can_zoom() {
        stage.ui.fitted_bar(Rect { right: BAR.right - 31, ..BAR }, &buttons);
        stage.zoom_button(Rect { left: BAR.right - 28, ..BAR });
    } else {
        stage.ui.fitted_bar(BAR, &buttons);
    }
}

fn paused(ui: &mut Ui<'_>, actions: &mut Actions<Action>, game: &Game<Fixed>) {
    let clock = format::clock(game.record.progress.elapsed_ms);
    let advice = if ui.storage.fails {
        "Switching off would lose this game."
    } else {
        "It is safe to switch off."
    };
    let resume =
        actions.button("Resume", Action::Resume).keys(&[Key::Letter('p'), Key::Enter, Key::Escape]);
    let again = actions.button("Again", Action::Again).keys(&[Key::Letter('n')]);
    let answers = [actions.link("Menu", Route::Menu), resume.lit(true), again];
    ui.dialog("Paused", &format_args!("The clock has stopped at {clock}.\n{advice}"), &answers);
}

fn no_deal(ui: &mut Ui<'_>, actions: &mut Actions<Action>, error: DealError) {
    let menu = actions.link("Menu", Route::Menu);
    match error {
        DealError::TooDense(size) => {
            let text = format_args!(
                "Found no board of {} that logic alone can clear. Play it with a safe start, which may need guesses?",
                format::board(size)
            );
            let instead = actions.button("Safe start", Action::DealInstead(Deal::SafeStart));
            ui.dialog("No fair board found", &text, &[menu, instead.lit(true)]);
        }
        DealError::NoneOfGrade(size, grade) => {
            let text = format_args!(
                "Found no board of {} that needs {grade}. Easy, Hard and the other named sizes have every grade.",
                format::board(size)
            );
            let instead = actions.button("Any grade", Action::DealInstead(Deal::NoGuess));
            ui.dialog("No such board found", &text, &[menu, instead.lit(true)]);
        }
        _ => ui.dialog("No board to deal", &format_args!("Sorry, {error}."), &[menu]),
    }
}
