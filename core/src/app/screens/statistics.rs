//! Wins and losses for Easy and Hard, and the records of every size a button away.

use core::fmt::Display;

use super::widgets::{BAR, key};
use super::{Ui, format};
use crate::app::{Action, Screen};
use crate::deal::Deal;
use crate::rules::{PRESETS, Size};
use crate::stats::{NO_TIME, Stats, Tally};
use crate::view::{Font, Rect, glyphs};

const MEASURES: [&str; 8] =
    ["Wins", "Losses", "Streak", "Best streak", "Best time", "Second", "Third", "Best 3BV/s"];

/// The named sizes, then each other size that has been played.
fn sizes(stats: &Stats) -> impl Iterator<Item = Option<Size>> + Clone {
    let is_new = |&(index, row): &(usize, &Tally)| {
        row.size.and_then(Size::name).is_none()
            && stats.rows[..index].iter().all(|other| other.size != row.size)
    };
    let others = stats.rows.iter().enumerate().filter(is_new).map(|(_, row)| row.size);
    PRESETS.iter().map(|(_, size)| Some(*size)).chain(others)
}

impl Ui<'_> {
    pub fn statistics(&mut self) {
        let theme = self.theme;
        self.view.backdrop = Some(Action::Back);
        self.heading(&"Statistics");
        for (column, size) in [Size::EASY, Size::HARD].into_iter().enumerate() {
            let panel = Rect::new(16, 40, 288, 134).column(column, 2, 6);
            let row = |top, height| Rect::new(panel.left + 12, top, panel.width() - 24, height);
            let (wins, losses) = self.app.profile.stats().totals(size);
            self.panel(panel);
            self.view.line(
                row(48, 24),
                Font::Heading.centred(theme.accent),
                &format::size_name(size),
            );
            for (top, name, count) in [(78, "Wins", wins), (104, "Losses", losses)] {
                self.view.line(row(top, 24), Font::Body.left(theme.muted), &name);
                self.view.line(
                    row(top, 24),
                    Font::Heading.right(theme.text),
                    &format::count(count),
                );
            }
            let percent = (u64::from(wins) * 100).checked_div(u64::from(wins) + u64::from(losses));
            self.progress_bar(row(138, 6), percent.unwrap_or(0) as u32);
            let pen = Font::Small.centred(theme.muted);
            match percent {
                Some(percent) => self.view.line(row(150, 14), pen, &format_args!("{percent}% won")),
                None => self.view.line(row(150, 14), pen, &"No games yet"),
            }
        }
        let reset = key("Reset", Action::Show(Screen::ConfirmReset));
        self.button_row(
            Rect::new(16, 182, 288, 32),
            6,
            &[key("Details", Action::Show(Screen::Details(0))), reset],
        );
        self.footer(&"Touch anywhere else to go back");
    }

    pub fn details(&mut self, index: u8) {
        let (theme, stats) = (self.theme, self.app.profile.stats());
        let count = sizes(stats).count() as u8;
        let size = sizes(stats).nth(usize::from(index)).flatten();
        let title = Rect::new(50, BAR.top + 1, 180, BAR.height());
        self.icon_button(
            Rect::new(8, BAR.top, 36, BAR.height()),
            key("Back", Action::Back),
            &glyphs::LEFT,
        );
        match size.map(|size| (size, size.name())) {
            Some((_, Some(name))) => {
                self.view.line(title, Font::Heading.centred(theme.text), &name)
            }
            Some((size, None)) => {
                self.view.line(title, Font::Heading.centred(theme.text), &format::board(size))
            }
            None => self.view.line(title, Font::Heading.centred(theme.text), &"Other sizes"),
        }
        let turns =
            [(236, "Previous", count - 1, &glyphs::STEP_BACK), (276, "Next", 1, &glyphs::STEP)];
        for (left, label, by, icon) in turns {
            let action = Action::Show(Screen::Details((index + by) % count));
            self.icon_button(Rect::new(left, BAR.top, 36, BAR.height()), key(label, action), icon);
        }

        self.panel(Rect::new(8, 40, 304, 192));
        self.view.fill(Rect::new(14, 65, 292, 1), 0, theme.faint);
        let cell = |column: i32, row: i32| Rect::new(72 + 58 * column, 48 + 20 * row, 58, 20);
        for (row, name) in (1..).zip(MEASURES) {
            self.view.line(Rect { left: 15, ..cell(0, row) }, Font::Small.left(theme.muted), &name);
        }
        for (column, deal) in (0..).zip(Deal::ALL.map(Some).into_iter().chain([None])) {
            let tally = stats.get(size, deal);
            self.view.line(
                cell(column, 0).shifted(0, -3),
                Font::Small.right(theme.accent),
                &format::deal_name(deal),
            );
            let counts =
                [tally.wins, tally.losses, tally.streak, tally.best_streak].map(format::count);
            let times = tally
                .times
                .map(|ms| format::or_dash((ms != NO_TIME).then(|| format::precise_time(ms))));
            let speed = format::speed(tally.best_speed());
            let values = counts.iter().map(|count| count as &dyn Display);
            let values = values.chain(times.iter().map(|time| time as _)).chain([&speed as _]);
            for (row, value) in (1..).zip(values) {
                self.view.line(cell(column, row), Font::Small.right(theme.text), value);
            }
        }
    }

    pub fn confirm_reset(&mut self) {
        let text = "This erases all wins, losses, streaks and records, for every size. It cannot be undone.";
        self.dialog(
            "Reset statistics?",
            &text,
            &[key("Cancel", Action::Back).lit(true), key("Erase", Action::ResetStatistics)],
        );
    }
}
