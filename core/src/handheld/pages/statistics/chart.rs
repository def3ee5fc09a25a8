//! The recent games of the size played last: a bar for each win, and a mark below for each loss.

use core::fmt::Display;

use crate::activity::history::{Ending, PastGame};
use crate::activity::words;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Font, Rect};

/// More bars would be too thin to read, and slow to draw.
const MOST_GAMES: u32 = 25;
const WIDTH: i32 = 175;
const WIDEST_STEP: i32 = 18;
const TALLEST_BAR: u32 = 38;

pub(super) fn show(ui: &mut Ui<'_>, panel: Rect, games: &[PastGame], speed: bool) {
    let Some(size) = games.last().map(|game| game.size) else { return };
    let measure = |game: &PastGame| if speed { game.speed().unwrap_or(0) } else { game.time_ms };
    let (mut first, mut count, mut wins, mut highest) = (games.len(), 0, 0, 0);
    while first > 0 && count < MOST_GAMES {
        first -= 1;
        let game = &games[first];
        count += u32::from(game.size == size);
        if game.size == size && game.ending == Ending::Won {
            wins += 1;
            highest = highest.max(measure(game));
        }
    }

    let theme = ui.theme;
    ui.panel(panel);
    let title = Rect::new(panel.left + 8, panel.top + 3, panel.width() - 16, 16);
    ui.view.line(title, Font::Bold.left(theme.accent), &words::size_title(size));
    let percent = wins * 100 / count;
    let rate = format_args!("Recent wins: {wins} of {count} ({percent}%)");
    ui.view.line(title, Font::Small.right(theme.text), &rate);

    let (mut left, floor) = (panel.left + 58, panel.bottom - 12);
    let label = |top| Rect::new(panel.left, top, 54, 10);
    let pen = Font::Small.right(theme.muted);
    if wins > 0 {
        let (time, rate) = (words::precise_time(highest), words::speed(Some(highest)));
        let top: &dyn Display = if speed { &rate } else { &time };
        ui.view.line(label(floor - TALLEST_BAR as i32 - 1), pen, top);
    } else {
        let pen = Font::Small.centred(theme.muted);
        ui.view.line(Rect::new(left, floor - 24, WIDTH, 12), pen, &"A win shows as a bar here.");
    }
    let unit = if speed { "3BV/s" } else { "Time" };
    ui.view.line(label(floor - 20), Font::Small.right(theme.accent), &unit);
    if wins < count {
        ui.view.line(label(floor), Font::Small.right(theme.bad), &"Lost");
    }
    ui.view.fill(Rect::new(left, floor, WIDTH, 1), 0, theme.faint);

    let (step, per_pixel) = (WIDEST_STEP.min(WIDTH / count as i32), highest / TALLEST_BAR + 1);
    for game in &games[first..] {
        if game.size != size {
            continue;
        }
        if game.ending == Ending::Won {
            let height = (measure(game) / per_pixel) as i32 + 1;
            ui.view.fill(Rect::new(left, floor - height, step - 2, height), 0, theme.accent);
        } else {
            ui.view.fill(Rect::new(left, floor + 3, step - 2, 4), 0, theme.bad);
        }
        left += step;
    }
}
