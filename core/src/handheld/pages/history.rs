//! The games that are kept, newest first. Any can be played again as practice.

use super::{Actions, Context, Next, Screen};
use crate::activity::history::{Ending, PastGame};
use crate::activity::profile::Profile;
use crate::activity::words;
use crate::handheld::ui::{BAR, Ui};
use crate::handheld::view::{Font, Rect, glyphs};

/// The label of each row's button.
const ROWS: [&str; 5] = ["Play 1", "Play 2", "Play 3", "Play 4", "Play 5"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Previous,
    Next,
    /// The game in this row.
    Play(u8),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct HistoryPage {
    /// The games that are newer than the first on show.
    skipped: usize,
}

impl HistoryPage {
    fn game<'a>(&self, row: usize, profile: &'a Profile) -> Option<&'a PastGame> {
        let games = profile.history().games();
        games.get(games.len().wrapping_sub(self.skipped + row + 1))
    }
}

impl Screen for HistoryPage {
    type Action = Action;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "history"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        ui.heading_with_back(&"History");
        let place = |left| Rect::new(left, BAR.top, 36, BAR.height());
        let previous = actions.button("Previous", Action::Previous).enabled(self.skipped > 0);
        ui.icon_button(place(236), previous, &glyphs::STEP_BACK);
        let has_more = self.game(ROWS.len(), profile).is_some();
        let next = actions.button("Next", Action::Next).enabled(has_more);
        ui.icon_button(place(276), next, &glyphs::STEP);

        let mut row = 0;
        while let (Some(label), Some(game)) = (ROWS.get(row), self.game(row, profile)) {
            let top = 38 + 36 * row as i32;
            show_game(ui, Rect::new(8, top, 262, 33), game);
            let play = actions.button(label, Action::Play(row as u8)).lit(true);
            ui.icon_button(Rect::new(276, top, 36, 33), play, &glyphs::PLAY);
            row += 1;
        }
        let (first, last) = (self.skipped + 1, self.skipped + row);
        let all = profile.history().games().len();
        ui.footer(&format_args!(
            "{first}-{last} of {all}, newest first. Play any again as practice."
        ));
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        match action {
            Action::Previous => self.skipped = self.skipped.saturating_sub(ROWS.len()),
            Action::Next => self.skipped += ROWS.len(),
            Action::Play(row) => {
                let Some(game) = self.game(row.into(), cx.profile) else { return Next::Same };
                return cx.begin(&game.practice());
            }
        }
        Next::Redraw
    }
}

fn show_game(ui: &mut Ui<'_>, panel: Rect, game: &PastGame) {
    let theme = ui.theme;
    ui.panel(panel);
    let upper = Rect::new(panel.left + 8, panel.top + 2, panel.width() - 16, 16);
    let lower = upper.shifted(0, 14);
    ui.view.line(upper, Font::Bold.left(theme.text), &words::size_title(game.size));
    ui.view.line(upper, Font::Body.right(theme.text), &words::precise_time(game.time_ms));
    if game.ending == Ending::Won {
        let text = if game.assisted { "Won, assisted" } else { "Won" };
        ui.view.line(lower, Font::Small.left(theme.good), &text);
    } else {
        let (cause, _) = words::cause(game.ending);
        ui.view.line(lower, Font::Small.left(theme.bad), &format_args!("Lost: {cause}"));
    }
    let deal = game.grade.map_or(words::deal_name(game.deal), words::grade_name);
    ui.view.line(lower, Font::Small.right(theme.muted), &deal);
}
