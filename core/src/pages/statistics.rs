//! Wins and losses for Easy and Hard.

use super::{Actions, NoAction, Route, Screen};
use crate::profile::Profile;
use crate::rules::Size;
use crate::ui::{Ui, format};
use crate::view::{Command, Font, Rect};

#[derive(Clone, Debug)]
pub(crate) struct Statistics;

impl Screen for Statistics {
    type Action = NoAction;

    fn name(&self) -> &'static str {
        "statistics"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<NoAction>, profile: &Profile) {
        ui.view.backdrop = Some(Command::Back);
        ui.heading(&"Statistics");
        for (column, size) in [Size::EASY, Size::HARD].into_iter().enumerate() {
            let panel = Rect::new(16, 40, 288, 134).column(column, 2, 6);
            totals(ui, panel, size, profile.stats().totals(size));
        }
        let links =
            [actions.link("Details", Route::Details), actions.link("Reset", Route::ConfirmReset)];
        ui.button_row(Rect::new(16, 182, 288, 32), 6, &links);
        ui.footer(&"Touch anywhere else to go back");
    }
}

fn totals(ui: &mut Ui<'_>, panel: Rect, size: Size, (wins, losses): (u32, u32)) {
    let theme = ui.theme;
    let row = |top, height| Rect::new(panel.left + 12, top, panel.width() - 24, height);
    ui.panel(panel);
    ui.view.line(row(48, 24), Font::Heading.centred(theme.accent), &format::size_name(size));
    for (top, name, count) in [(78, "Wins", wins), (104, "Losses", losses)] {
        ui.view.line(row(top, 24), Font::Body.left(theme.muted), &name);
        ui.view.line(row(top, 24), Font::Heading.right(theme.text), &format::count(count));
    }
    let games = u64::from(wins) + u64::from(losses);
    let percent = (u64::from(wins) * 100).checked_div(games).map(|percent| percent as u32);
    ui.progress_bar(row(138, 6), percent.unwrap_or(0));
    let pen = Font::Small.centred(theme.muted);
    match percent {
        Some(percent) => ui.view.line(row(150, 14), pen, &format_args!("{percent}% won")),
        None => ui.view.line(row(150, 14), pen, &"No games yet"),
    }
}
