//! Describes the screen that the state calls for. Nothing here changes the state or draws.

mod board;
mod card;
mod effects;
mod format;
mod game;
mod menus;
mod new_game;
mod replay;
mod rules;
mod settings;
mod statistics;
mod widgets;

pub(super) use replay::step_at;

use super::{Action, App, Screen};
use crate::settings::ThemeName;
use crate::view::View;
use crate::view::theme::Theme;

/// A view being built from the state.
struct Ui<'a> {
    app: &'a App,
    view: &'a mut View<Action>,
    theme: &'static Theme,
}

#[inline(never)] // The view is on the stack only while it is being built.
pub(super) fn rebuild(app: &mut App) {
    // The title is up before the settings have been read.
    let theme =
        if app.screen == Screen::Title { ThemeName::Dark } else { app.profile.settings().theme };
    let mut view = View::new();
    let mut ui = Ui { app, view: &mut view, theme: theme.colours() };
    let (name, build): (_, &dyn Fn(&mut Ui<'_>)) = match app.screen {
        Screen::Title => ("title", &|ui| ui.title()),
        Screen::Menu => ("menu", &|ui| ui.menu()),
        Screen::Rules(page) => ("rules", &move |ui| ui.rules(page)),
        Screen::More => ("more", &|ui| ui.more()),
        Screen::Custom => ("custom", &|ui| ui.custom()),
        Screen::Number => ("number", &|ui| ui.keypad()),
        Screen::Settings => ("settings", &|ui| ui.settings()),
        Screen::Calibration => ("calibration", &|ui| ui.calibration()),
        Screen::Statistics => ("statistics", &|ui| ui.statistics()),
        Screen::Details(index) => ("details", &move |ui| ui.details(index)),
        Screen::ConfirmReset => ("confirm-reset", &|ui| ui.confirm_reset()),
        Screen::Credits => ("credits", &|ui| ui.credits()),
        Screen::Game => ("game", &|ui| ui.game()),
        Screen::Paused => ("paused", &|ui| ui.paused()),
        Screen::NoDeal(error) => ("no-deal", &move |ui| ui.no_deal(error)),
        Screen::Replay => ("replay", &|ui| ui.replay()),
    };
    build(&mut ui);
    if !matches!(app.screen, Screen::Title | Screen::Game | Screen::Replay) {
        ui.banner();
    }
    if app.profile.saving_fails() {
        ui.not_saving_sign();
    }
    (view.picture.name, view.picture.theme) = (name, theme);
    app.view = view;
}
