//! The menu.

use embedded_graphics::geometry::Point;

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::profile::Profile;
use crate::activity::words;
use crate::handheld::key::Key;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::rules::Size;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    NewGame(Size),
    Again,
}

#[derive(Clone, Debug)]
pub(crate) struct Menu;

impl Menu {
    pub fn open(profile: &mut Profile) -> Self {
        profile.leave_the_game();
        Self
    }
}

fn row(top: i32, height: i32) -> Rect {
    Rect::new(16, top, 288, height)
}

impl Screen for Menu {
    type Action = Action;

    fn name(&self) -> &'static str {
        "menu"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        heading(ui);
        games_so_far(ui, actions, profile);
        let games = row(98, 58);
        for (column, size) in [Size::EASY, Size::HARD].into_iter().enumerate() {
            let button = actions.button(words::size_name(size), Action::NewGame(size)).lit(true);
            ui.detailed_button(
                games.column(column, 3, 6),
                button,
                Font::Heading,
                &words::board(size),
            );
        }
        let more = actions.link("More", Route::More).lit(true);
        ui.detailed_button(games.column(2, 3, 6), more, Font::Heading, &"From Beginner");
        let links =
            [actions.link("Rules", Route::Rules), actions.link("Statistics", Route::Statistics)];
        ui.button_row(Rect { left: row(162, 32).column(1, 3, 6).left, ..row(162, 32) }, 6, &links);
        let links =
            [actions.link("Settings", Route::Settings), actions.link("Credits", Route::Credits)];
        ui.button_row(row(200, 32), 6, &links);
        ui.button(row(162, 32).column(0, 3, 6), actions.link("Learn", Route::Learn));
        // Last, so that the keyboard's first stop is Easy or the game in hand.
        next_game(ui, actions, profile);
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        match action {
            Action::NewGame(size) => cx.new_game(size),
            Action::Again => cx.new_game(cx.profile.last_size().unwrap_or(Size::EASY)),
        }
    }
}

fn heading(ui: &mut Ui<'_>) {
    let (theme, badge) = (ui.theme, Point::new(94, 27));
    ui.view.sprite(badge, &glyphs::BADGE, theme.text);
    ui.view.sprite(badge, &glyphs::BADGE_GLINT, theme.background);
    ui.view.line(Rect::new(116, 12, 130, 30), Font::Heading.left(theme.text), &"Minesweeper");
    if ui.battery_low {
        ui.battery_warning(Point::new(284, 21));
        ui.view.line(Rect::new(252, 30, 64, 12), Font::Small.centred(theme.bad), &"Battery low");
    }
}

/// The top row is `Continue`, `Again`, and `Replay` once a game has been finished.
fn top_row(column: usize, profile: &Profile) -> Rect {
    row(52, 40).column(column, if profile.last_game().is_some() { 3 } else { 2 }, 6)
}

fn games_so_far(ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
    if profile.last_game().is_some() {
        let replay = actions.link("Replay", Route::Replay).keys(&[Key::Letter('r')]);
        ui.detailed_button(top_row(2, profile), replay, Font::Bold, &"Last game");
    }
    if let Some((size, state)) = profile.current() {
        let is_over = state.is_over();
        let button = actions.link("Continue", Route::Game).keys(&[Key::Letter('p')]).lit(!is_over);
        let detail = if is_over { "See the result" } else { words::size_name(size) };
        ui.detailed_button(top_row(0, profile), button, Font::Bold, &detail);
    }
}

/// The size last played, or for a newcomer the gentlest.
fn next_game(ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
    let Some(size) = profile.last_size() else {
        let button = actions.button("Beginner", Action::NewGame(Size::BEGINNER));
        ui.detailed_button(
            row(52, 40),
            button,
            Font::Bold,
            &"New here? Start with the gentlest game, or Learn",
        );
        return;
    };
    let button = actions.button("Again", Action::Again).keys(&[Key::Letter('n')]);
    ui.detailed_button(top_row(1, profile), button, Font::Bold, &words::size_name(size));
}
