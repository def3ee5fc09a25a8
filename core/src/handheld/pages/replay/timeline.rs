//! A replay's scrub bar, with a mark for each finding, and the summary of them all.

use core::fmt::{self, Display};

use embedded_graphics::geometry::Point;

use super::playback::Playback;
use crate::handheld::ui::{Ui, format};
use crate::handheld::view::{Font, Rect, glyphs};
use crate::logic::memory::Fixed;
use crate::logic::review::{Kind, Review};
use crate::logic::solver::Percent;

/// The track stops this far short of the ends of the bar.
const MARGIN: i32 = 12;
/// Marks closer than this are one mark.
const MARK_SPACING: i32 = 7;

pub(super) fn show(
    ui: &mut Ui<'_>,
    bar: Rect,
    playback: &Playback,
    review: Option<&Review<Fixed>>,
    time_ms: u32,
    remark: &dyn Display,
) {
    let (theme, view) = (ui.theme, &mut *ui.view);
    let Playback { step, first, last, .. } = *playback;
    view.scrub_bar = Some(bar);
    let caption = Rect::new(bar.left + 8, bar.top + 2, bar.width() - 10, 12);
    let place = format_args!("{}/{} · {}", step - first, last - first, format::clock(time_ms));
    view.line(caption, Font::Small.left(theme.muted), &place);
    view.line(caption, Font::Small.right(theme.text), remark);

    let (marks_y, track_y) = (bar.top + 20, bar.top + 31);
    let track = Rect::new(bar.left + MARGIN, track_y - 2, bar.width() - 2 * MARGIN, 4);
    let x = |moves: usize| track.left + track.width() * moves as i32 / (last - first).max(1) as i32;
    view.fill(track, 2, theme.faint);
    view.fill(Rect { right: x(step - first), ..track }, 2, theme.accent);
    view.disc(Point::new(x(step - first), track_y), 6, theme.accent);

    let mut free_up_to = i32::MAX;
    if playback.ends_in_a_loss {
        view.sprite(Point::new(x(last - first), marks_y), &glyphs::FATAL, theme.bad);
        free_up_to = x(last - first) - MARK_SPACING;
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
pub(super) fn step_at(bar: Rect, playback: &Playback, x: i32) -> usize {
    let length = bar.width() - 2 * MARGIN;
    let along = (x - bar.left - MARGIN).clamp(0, length);
    playback.first
        + ((along * (playback.last - playback.first) as i32 + length / 2) / length) as usize
}

pub(super) fn write_summary(f: &mut fmt::Formatter<'_>, review: &Review<Fixed>) -> fmt::Result {
    let guesses = [
        (Kind::NeedlessGuess, "needless"),
        (Kind::ForcedGuess, "forced"),
        (Kind::UnavoidableGuess, "unavoidable"),
    ];
    let mut guessed = false;
    for (kind, name) in guesses {
        if review.count(kind) > 0 {
            write!(f, "{}{} {name}", if guessed { ", " } else { "Guesses: " }, review.count(kind))?;
            guessed = true;
        }
    }
    if guessed {
        write!(f, ". Survival: {}.", Percent::of(review.survival()))?;
    } else {
        f.write_str("No guess.")?;
    }
    for (kind, name) in [
        (Kind::Mine, "Sure mines dug"),
        (Kind::WrongFlag, "Wrong flags"),
        (Kind::NotJudged, "Not judged"),
    ] {
        if review.count(kind) > 0 {
            write!(f, " {name}: {}.", review.count(kind))?;
        }
    }
    for (place, think) in review.thinks().iter().enumerate() {
        write!(f, "{}{} s", if place == 0 { " Thinks: " } else { ", " }, think.length_ms / 1000)?;
        if let Some(lesson) = think.technique {
            write!(f, " ({lesson})")?;
        }
    }
    Ok(())
}
