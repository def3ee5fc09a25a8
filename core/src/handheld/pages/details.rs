//! The results and records of one size, for each deal or each grade.

use core::fmt::Display;

use super::{Actions, Context, Next, Screen};
use crate::activity::profile::Profile;
use crate::activity::stats::{self, NO_TIME, Stats, Tally};
use crate::activity::words;
use crate::handheld::ui::{BAR, Ui};
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::{PRESETS, Size};

const MEASURES: [&str; 8] =
    ["Wins", "Losses", "Streak", "Best streak", "Best time", "Second", "Third", "Best 3BV/s"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Action {
    Previous,
    Next,
    SwitchColumns,
}

#[derive(Clone, Debug)]
pub(crate) struct Details {
    /// The place of the size on show, among `sizes`.
    place: usize,
    shows_grades: bool,
}

impl Details {
    /// On the size that was played last.
    #[inline(never)] // The list of sizes is on the stack only meanwhile.
    pub fn open(profile: &Profile) -> Self {
        let last = profile.history().games().last().map(|game| game.size);
        let place = sizes(profile.stats()).iter().position(|&size| size.is_some() && size == last);
        Self { place: place.unwrap_or(0), shows_grades: false }
    }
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
    type Action = Action;
    const IS_COLD: bool = true;

    fn name(&self) -> &'static str {
        "details"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<Action>, profile: &Profile) {
        let theme = ui.theme;
        let size = sizes(profile.stats()).get(self.place).copied().flatten();
        let (title, pen) =
            (Rect::new(50, BAR.top + 1, 180, BAR.height()), Font::Heading.centred(theme.text));
        ui.back_button();
        match size {
            Some(size) => ui.view.line(title, pen, &words::size_title(size)),
            None => ui.view.line(title, pen, &"Other sizes"),
        }
        let place = |left| Rect::new(left, BAR.top, 36, BAR.height());
        ui.icon_button(
            place(236),
            actions.button("Previous", Action::Previous),
            &glyphs::STEP_BACK,
        );
        ui.icon_button(place(276), actions.button("Next", Action::Next), &glyphs::STEP);

        ui.panel(Rect::new(8, 38, 304, 164));
        ui.view.fill(Rect::new(14, 59, 292, 1), 0, theme.faint);
        for (row, name) in (1..).zip(&MEASURES) {
            ui.view.line(Rect { left: 15, ..cell(0, row) }, Font::Small.left(theme.muted), name);
        }
        for (column, &grade) in Grade::ALL.iter().enumerate() {
            let tally = if self.shows_grades {
                profile.stats().of_grade(size, grade)
            } else {
                profile.stats().get(size, Deal::ALL.get(column).copied())
            };
            show_tally(ui, column as i32, &tally);
        }
        let (columns, others) = if self.shows_grades {
            ("A grade is the logic that a board needs.", "Deals")
        } else {
            ("A deal is the way the mines are laid.", "Grades")
        };
        let legend = format_args!("{columns}\n3BV is the fewest digs that clear a board.");
        ui.view.paragraph(Rect::new(10, 209, 236, 24), Font::Small.left(theme.muted), &legend);
        ui.button(Rect::new(250, 207, 62, 28), actions.button(others, Action::SwitchColumns));
    }

    fn act(&mut self, action: Action, cx: &mut Context<'_>) -> Next {
        let count = sizes(cx.profile.stats()).len();
        match action {
            Action::Previous => self.place = (self.place + count - 1) % count,
            Action::Next => self.place = (self.place + 1) % count,
            Action::SwitchColumns => self.shows_grades = !self.shows_grades,
        }
        Next::Redraw
    }
}

fn show_tally(ui: &mut Ui<'_>, column: i32, tally: &Tally) {
    let (theme, name) =
        (ui.theme, tally.grade.map_or(words::deal_name(tally.deal), words::grade_name));
    ui.view.line(cell(column, 0).shifted(0, -3), Font::Small.right(theme.accent), &name);
    let mut row = 0;
    let mut show = |value: &dyn Display| {
        row += 1;
        ui.view.line(cell(column, row), Font::Small.right(theme.text), value);
    };
    for count in [tally.wins, tally.losses, tally.streak, tally.best_streak] {
        show(&words::count(count));
    }
    for ms in tally.times {
        show(&words::or_dash((ms != NO_TIME).then(|| words::precise_time(ms))));
    }
    show(&words::speed(tally.best_speed()));
}
