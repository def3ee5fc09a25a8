//! The game's bar of buttons, and its dialogs.

use super::{AGAIN_KEY, Action, PlayPage, caption};
use crate::activity::{
    Advice, HelpAction, Offer, Phase, Play, PlayAction, PlayStatus, Profile, words,
};
use crate::handheld::key::Key;
use crate::handheld::pages::{Actions, Route};
use crate::handheld::pane::{Stage, why_button};
use crate::handheld::ui::{BAR, Button, Ui, take};
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::deal::Deal;
use crate::logic::memory::Fixed;

/// Makes buttons as the game offers them.
struct Buttons<'a> {
    play: &'a Play<Fixed>,
    profile: &'a Profile,
    actions: &'a mut Actions<Action>,
}

impl Buttons<'_> {
    fn offer(&self, action: PlayAction) -> Offer {
        self.play.offers(action, self.profile)
    }

    #[inline(never)]
    fn of(&mut self, label: &'static str, action: PlayAction) -> Button {
        self.actions.button(label, Action::Play(action)).offered(self.offer(action))
    }

    fn menu(&mut self) -> Button {
        self.actions.link("Menu", Route::Menu)
    }

    fn again(&mut self) -> Button {
        self.of("Again", PlayAction::Again).keys(&[AGAIN_KEY])
    }
}

pub(super) fn show(
    page: &PlayPage,
    ui: &mut Ui<'_>,
    actions: &mut Actions<Action>,
    profile: &Profile,
) {
    let Some(scene) = page.play.scene(profile) else { return };
    let (status, buttons) = (&scene.status, &mut Buttons { play: &page.play, profile, actions });
    let Some(sight) = &scene.board else { return dialog(ui, buttons, status) };
    let mut stage = page.pane.stage(ui, sight);
    match status.phase {
        Phase::Dealing { percent } => dealing_bar(stage.ui, buttons, percent),
        _ if stage.steps_bar(true) => {}
        _ if status.state.is_over() => result_bar(&mut stage, buttons),
        _ => play_bar(&mut stage, buttons, status.elapsed_ms),
    }
    if !stage.message() {
        let explain = buttons.actions.command(Action::Explain);
        match status.score {
            Some(score) => caption::result(&mut stage, status, score, explain),
            None => caption::info(&mut stage, status, explain),
        }
    }
    stage.finish();
}

fn play_bar(stage: &mut Stage<'_, '_>, buttons: &mut Buttons<'_>, elapsed_ms: u32) {
    let can_zoom = stage.can_zoom();
    if let Some(Advice::Counted(..)) = stage.sight.advice() {
        stage.light(Rect::new(
            BAR.left + 61,
            BAR.top,
            50,
            if can_zoom { 15 } else { BAR.height() },
        ));
    }
    let (ui, mut bar) = (&mut *stage.ui, BAR);
    ui.icon_button(take(&mut bar, 28, 3), buttons.menu(), &glyphs::MENU);
    let pause = buttons.of("Pause", PlayAction::Pause).keys(&[Key::Letter('p')]);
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
    ui.view.line(count, pen, &stage.sight.mines_left());
    ui.view.line(clock, pen, &words::clock(elapsed_ms));

    ui.icon_button(
        take(&mut bar, 29, 1),
        buttons.of("Dig", PlayAction::FlagMode(false)),
        &glyphs::SPADE,
    );
    ui.icon_button(
        take(&mut bar, 29, 5),
        buttons.of("Flag", PlayAction::FlagMode(true)),
        &glyphs::FLAG,
    );
    stage.help_buttons(bar, buttons.offer(PlayAction::Help(HelpAction::Odds)).is_open());
    if can_zoom {
        stage.zoom_button(zoom);
    }
}

fn dealing_bar(ui: &mut Ui<'_>, buttons: &mut Buttons<'_>, percent: u32) {
    let mut bar = BAR;
    ui.view.line(take(&mut bar, 130, 4), Font::Bold.left(ui.theme.text), &words::FINDING_A_BOARD);
    ui.progress_bar(Rect::around(take(&mut bar, 104, 8).centre(), 104, 6), percent);
    ui.button(bar, buttons.of("Cancel", PlayAction::CancelDeal));
}

fn result_bar(stage: &mut Stage<'_, '_>, buttons: &mut Buttons<'_>) {
    let is_lost = buttons.offer(PlayAction::TakeBack) != Offer::Hidden;
    let replay = buttons.actions.link("Replay", Route::Replay).keys(&[Key::Letter('r')]);
    let mut row = heapless::Vec::<_, 6>::from_array([
        (buttons.menu(), is_lost.then_some(&glyphs::MENU)),
        (buttons.again().lit(true), None),
        (replay.enabled(Play::can_be_reviewed(buttons.profile)), None),
        (buttons.of("Retry", PlayAction::Retry).keys(&[Key::Letter('t')]), None),
    ]);
    if is_lost {
        row.push((buttons.of("Take back", PlayAction::TakeBack).keys(&[Key::Letter('u')]), None))
            .ok();
        // It has its place before the verdict is in, so that no button moves under the stylus.
        row.push((why_button().offered(buttons.offer(PlayAction::Help(HelpAction::Why))), None))
            .ok();
    }
    if stage.can_zoom() {
        stage.ui.fitted_bar(Rect { right: BAR.right - 31, ..BAR }, &row);
        stage.zoom_button(Rect { left: BAR.right - 28, ..BAR });
    } else {
        stage.ui.fitted_bar(BAR, &row);
    }
}

/// In the place of the board: the pause, or a deal that failed.
fn dialog(ui: &mut Ui<'_>, buttons: &mut Buttons<'_>, status: &PlayStatus<'_>) {
    let (message, menu) = (&status.message, buttons.menu());
    if status.phase == Phase::Paused {
        let advice = if ui.storage.fails {
            "Switching off would lose this game."
        } else {
            "It is safe to switch off."
        };
        let resume = buttons.of("Resume", PlayAction::Resume).lit(true);
        let answers =
            [menu, resume.keys(&[Key::Letter('p'), Key::Enter, Key::Escape]), buttons.again()];
        ui.dialog(message.title(), &format_args!("{message}\n{advice}"), &answers);
    } else if let Some(deal) = status.phase.other_deal() {
        let label = if deal == Deal::NoGuess { "Any grade" } else { "Safe start" };
        let instead = buttons.of(label, PlayAction::DealInstead(deal));
        ui.dialog(message.title(), message, &[menu, instead.lit(true)]);
    } else {
        ui.dialog(message.title(), message, &[menu]);
    }
}
