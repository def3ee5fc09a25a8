//! How the last games went, what to learn from the losses, and the totals of Easy and Hard.

mod chart;

use super::{Actions, Context, Next, Route, Screen};
use crate::activity::profile::Profile;
use crate::activity::words;
use crate::handheld::ui::{Button, RADIUS, Ui};
use crate::handheld::view::{Command, Font, Rect};
use crate::logic::rules::Size;

const CHART: Rect = Rect::new(8, 30, 304, 74);
const LOSSES: Rect = Rect::new(8, 107, 304, 52);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SwitchChart;

#[derive(Clone, Debug, Default)]
pub(crate) struct Statistics {
    charts_speed: bool,
}

/// In the panel's lower right corner, on a patch of background, as the two can be of one colour.
fn panel_button(ui: &mut Ui<'_>, panel: Rect, button: Button) {
    let place = Rect::new(panel.right - 63, panel.bottom - 35, 57, 29);
    ui.view.fill(place.inset(-3), RADIUS + 3, ui.theme.background);
    ui.button(place, button);
}

impl Screen for Statistics {
    type Action = SwitchChart;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "statistics"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<SwitchChart>, profile: &Profile) {
        let history = profile.history();
        let has_games = !history.games().is_empty();
        ui.view.backdrop = Some(Command::Back);
        ui.heading(&"Statistics");
        let links = [
            actions.link("Details", Route::Details),
            actions.link("History", Route::History).enabled(has_games),
            actions.link("Reset", Route::ConfirmReset),
        ];
        ui.button_row(Rect::new(8, 192, 304, 28), 6, &links);
        if has_games {
            chart::show(ui, CHART, history.games(), self.charts_speed);
            let other = if self.charts_speed { "Time" } else { "Speed" };
            panel_button(ui, CHART, actions.button(other, SwitchChart));
            ui.panel(LOSSES);
            let area = Rect::new(
                LOSSES.left + 8,
                LOSSES.top + 1,
                LOSSES.width() - 75,
                LOSSES.height() - 2,
            );
            ui.view.centred_paragraph(
                area,
                Font::Small.left(ui.theme.text),
                &words::losses(profile),
            );
            if let Some((lesson, _)) = history.best_lesson() {
                panel_button(ui, LOSSES, actions.link("Lesson", Route::Lesson(lesson)).lit(true));
            }
        } else {
            let panel = Rect { bottom: LOSSES.bottom, ..CHART };
            ui.panel(panel);
            let pen = Font::Body.centred(ui.theme.muted);
            ui.view.line(panel, pen, &"Finish a game to start your chart.");
        }
        totals(ui, 162, Size::EASY, profile);
        totals(ui, 175, Size::HARD, profile);
        ui.footer(&"Touch anywhere else to go back");
    }

    fn act(&mut self, SwitchChart: SwitchChart, _: &mut Context<'_>) -> Next {
        self.charts_speed = !self.charts_speed;
        Next::Redraw
    }
}

#[inline(never)]
fn totals(ui: &mut Ui<'_>, top: i32, size: Size, profile: &Profile) {
    let (theme, (mut wins, mut losses)) = (ui.theme, profile.stats().totals(size));
    let from = |left| Rect::new(left, top, 56, 13);
    ui.view.line(from(16), Font::Small.left(theme.accent), &words::size_name(size));
    for (left, name, gap, count) in [(72, "Wins", 31, wins), (154, "Losses", 42, losses)] {
        ui.view.line(from(left), Font::Small.left(theme.muted), &name);
        ui.view.line(from(left + gap), Font::Small.left(theme.text), &words::count(count));
    }
    // Halved until a hundred times their sum fits a word.
    while wins.max(losses) >= 1 << 24 {
        (wins, losses) = (wins / 2, losses / 2);
    }
    if let Some(percent) = (wins * 100).checked_div(wins + losses) {
        ui.view.line(from(248), Font::Small.right(theme.muted), &format_args!("{percent}% won"));
    }
}
