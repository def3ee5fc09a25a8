//! The menu.

use embedded_graphics::geometry::Point;

use super::title::TAGLINE;
use super::{Actions, Context, Next, Route, Screen, play};
use crate::key::Key;
use crate::profile::Profile;
use crate::rules::Size;
use crate::ui::{Ui, format};
use crate::view::{Font, Rect, glyphs};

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
    /// A new game of this size.
    type Action = Size;

    fn name(&self) -> &'static str {
        "menu"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Size>, profile: &Profile) {
        heading(ui);
        games_so_far(ui, actions, profile);
        let games = row(98, 58);
        for (column, size) in [Size::EASY, Size::HARD].into_iter().enumerate() {
            let button = actions.button(format::size_name(size), size).lit(true);
            ui.detailed_button(
                games.column(column, 3, 6),
                button,
                Font::Heading,
                &format::board(size),
            );
        }
        let more = actions.link("More", Route::More).lit(true);
        ui.detailed_button(games.column(2, 3, 6), more, Font::Heading, &"Up to 30×20");
        let links =
            [actions.link("Rules", Route::Rules), actions.link("Statistics", Route::Statistics)];
        ui.button_row(row(162, 32), 6, &links);
        let links =
            [actions.link("Settings", Route::Settings), actions.link("Credits", Route::Credits)];
        ui.button_row(row(200, 32), 6, &links);
    }

    fn act(&mut self, size: Size, cx: &mut Context<'_>) -> Next {
        play::new_game(size, cx)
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

fn games_so_far(ui: &mut Ui<'_>, actions: &mut Actions<Size>, profile: &Profile) {
    let mut area = row(52, 40);
    if profile.last_game().is_some() {
        let place = area.column(2, 3, 6);
        let replay = actions.link("Replay", Route::Replay).keys(&[Key::Letter('r')]);
        ui.detailed_button(place, replay, Font::Bold, &"Last game");
        area.right = place.left - 6;
    }
    let Some(game) = profile.game() else {
        ui.view.line(area.shifted(0, -6), Font::Body.centred(ui.theme.muted), &TAGLINE);
        return;
    };
    let detail = if game.is_at_stake() {
        "A dig in a new game forfeits this"
    } else {
        format::size_name(game.record.size())
    };
    let button = actions.link("Continue", Route::Game).keys(&[Key::Letter('p')]);
    ui.detailed_button(area, button.lit(!game.state().is_over()), Font::Bold, &detail);
}
