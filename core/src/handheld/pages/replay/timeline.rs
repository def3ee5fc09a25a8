//! A replay's scrub bar, with a mark for each finding.

use core::fmt::Display;

use embedded_graphics::geometry::Point;

use crate::activity::CoachStatus;
use crate::activity::words;
use crate::handheld::ui::Ui;
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::memory::Fixed;
use crate::logic::review::Kind;

/// The track stops this far short of the ends of the bar.
const MARGIN: i32 = 12;
/// Marks closer than this are one mark.
const MARK_SPACING: i32 = 7;

pub(super) fn show(
    ui: &mut Ui<'_>,
    bar: Rect,
    status: &CoachStatus<'_, Fixed>,
    remark: &dyn Display,
) {
    let (theme, view) = (ui.theme, &mut *ui.view);
    let CoachStatus { step, steps, time_ms, review, .. } = *status;
    view.scrub_bar = Some(bar);
    let caption = Rect::new(bar.left + 8, bar.top + 2, bar.width() - 10, 12);
    let place = format_args!("{}/{} · {}", step, steps, words::clock(time_ms));
    view.line(caption, Font::Small.left(theme.muted), &place);
    view.line(caption, Font::Small.right(theme.text), remark);

    let (marks_y, track_y) = (bar.top + 20, bar.top + 31);
    let track = Rect::new(bar.left + MARGIN, track_y - 2, bar.width() - 2 * MARGIN, 4);
    let x = |moves: usize| track.left + track.width() * moves as i32 / steps.max(1) as i32;
    view.fill(track, 2, theme.faint);
    view.fill(Rect { right: x(step), ..track }, 2, theme.accent);
    view.disc(Point::new(x(step), track_y), 6, theme.accent);

    let mut free_up_to = i32::MAX;
    if status.ends_in_a_loss {
        view.sprite(Point::new(x(steps), marks_y), &glyphs::FATAL, theme.bad);
        free_up_to = x(steps) - MARK_SPACING;
    }
    let Some(review) = review else { return };
    for index in (0..review.steps()).rev() {
        let Some(kind) = review.mark(index).filter(|_| x(index + 1) <= free_up_to) else {
            continue;
        };
        let centre = Point::new(x(index + 1), marks_y);
        let mark = Rect::around(centre, 7, 7);
        match kind {
            Kind::ForcedGuess | Kind::UnavoidableGuess => view.outline(mark, 3, 2, theme.accent),
            Kind::Mine | Kind::NeedlessGuess => view.fill(mark.inset(1), 0, theme.bad),
            Kind::WrongFlag => view.fill(Rect::around(centre, 2, 7), 0, theme.bad),
            Kind::LongThink | Kind::NotJudged => {
                view.fill(Rect::around(centre, 7, 2), 0, theme.muted)
            }
        }
        free_up_to = centre.x - MARK_SPACING;
    }
}

/// The step that a touch at `x` on the bar picks.
pub(super) fn step_at(bar: Rect, steps: usize, x: i32) -> usize {
    let length = bar.width() - 2 * MARGIN;
    let along = (x - bar.left - MARGIN).clamp(0, length);
    ((along * steps as i32 + length / 2) / length) as usize
}
