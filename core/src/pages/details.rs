//! The results and records of one size, for each deal.

use core::fmt::Display;

use super::{Actions, Context, Next, Screen};
use crate::deal::Deal;
use crate::profile::Profile;
use crate::rules::{PRESETS, Size};
use crate::stats::{self, NO_TIME, Stats, Tally};
use crate::ui::{BAR, Ui, format};
use crate::view::{Font, Rect, glyphs};

const MEASURES: [&str; 8] =
    ["Wins", "Losses", "Streak", "Best streak", "Best time", "Second", "Third", "Best 3BV/s"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Turn {
    Previous,
    Next,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Details {
    /// The place of the size on show, among `sizes`.
    place: usize,
}

/// The named sizes, then each other size that has been played.
fn sizes(stats: &Stats) -> heapless::Vec<Option<Size>, { PRESETS.len() + stats::ROWS }> {
    let mut sizes = heapless::Vec::new();
    for size in
        PRESETS.iter().map(|(_, size)| Some(*size)).chain(stats.rows.iter().map(|row| row.size))
    {
        if !sizes.contains(&size) {
            sizes.push(size).ok();
        }
    }
    sizes
}

fn cell(column: i32, row: i32) -> Rect {
    Rect::new(72 + 58 * column, 44 + 17 * row, 58, 17)
}

impl Screen for Details {
    type Action = Turn;

    fn name(&self) -> &'static str {
        "details"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Turn>, profile: &Profile) {
        let theme = ui.theme;
        let size = sizes(profile.stats()).get(self.place).copied().flatten();
        let (title, pen) =
            (Rect::new(50, BAR.top + 1, 180, BAR.height()), Font::Heading.centred(theme.text));
        ui.back_button();
        match size {
            Some(size) if size.name().is_some() => {
                ui.view.line(title, pen, &format::size_name(size))
            }
            Some(size) => ui.view.line(title, pen, &format::board(size)),
            None => ui.view.line(title, pen, &"Other sizes"),
        }
        let place = |left| Rect::new(left, BAR.top, 36, BAR.height());
        ui.icon_button(place(236), actions.button("Previous", Turn::Previous), &glyphs::STEP_BACK);
        ui.icon_button(place(276), actions.button("Next", Turn::Next), &glyphs::STEP);

        ui.panel(Rect::new(8, 38, 304, 164));
        ui.view.fill(Rect::new(14, 59, 292, 1), 0, theme.faint);
        for (row, name) in (1..).zip(&MEASURES) {
            ui.view.line(Rect { left: 15, ..cell(0, row) }, Font::Small.left(theme.muted), name);
        }
        for column in 0..=Deal::ALL.len() {
            let tally = profile.stats().get(size, Deal::ALL.get(column).copied());
            show_tally(ui, column as i32, &tally);
        }
        let legend = "Each column is a deal: the way the mines were laid.\n3BV is the fewest taps that clear a board.";
        ui.view.paragraph(Rect::new(8, 208, 304, 24), Font::Small.centred(theme.muted), &legend);
    }

    fn act(&mut self, turn: Turn, cx: &mut Context<'_>) -> Next {
        let count = sizes(cx.profile.stats()).len();
        self.place = (self.place + if turn == Turn::Next { 1 } else { count - 1 }) % count;
        Next::Redraw
    }
}

fn show_tally(ui: &mut Ui<'_>, column: i32, tally: &Tally) {
    let (theme, name) = (ui.theme, format::deal_name(tally.deal));
    ui.view.line(cell(column, 0).shifted(0, -3), Font::Small.right(theme.accent), &name);
    let mut row = 0;
    let mut show = |value: &dyn Display| {
        row += 1;
        ui.view.line(cell(column, row), Font::Small.right(theme.text), value);
    };
    for count in [tally.wins, tally.losses, tally.streak, tally.best_streak] {
        show(&format::count(count));
    }
    for ms in tally.times {
        show(&format::or_dash((ms != NO_TIME).then(|| format::precise_time(ms))));
    }
    show(&format::speed(tally.best_speed()));
}
