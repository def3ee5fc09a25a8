//! A replay: its controls, and the scrub bar with a mark for each guess.

use core::fmt::{self, Display};

use embedded_graphics::geometry::Point;

use super::card::{Card, Weight, fact};
use super::widgets::{BAR, key, take};
use super::{Ui, format};
use crate::app::Action;
use crate::app::review::{Review, moment};
use crate::game::Record;
use crate::rules::State;
use crate::solver::{Guess, Verdict};
use crate::view::layout::{Arrangement, CardPlace, STRIP};
use crate::view::{Aim, Font, Rect, glyphs};

/// The track stops this far short of the ends of the bar.
const MARGIN: i32 = 12;
/// Marks closer than this are one mark.
const MARK_SPACING: i32 = 7;

fn x_of(bar: Rect, review: &Review, step: usize) -> i32 {
    let steps = (review.last - review.first).max(1) as i32;
    bar.left + MARGIN + (bar.width() - 2 * MARGIN) * (step - review.first) as i32 / steps
}

/// The step that a touch at `x` on the bar picks.
pub(crate) fn step_at(bar: Rect, review: &Review, x: i32) -> usize {
    let length = bar.width() - 2 * MARGIN;
    let along = (x - bar.left - MARGIN).clamp(0, length);
    review.first + ((along * (review.last - review.first) as i32 + length / 2) / length) as usize
}

impl Ui<'_> {
    pub fn replay(&mut self) {
        let Some((review, record)) = self.app.reviewed() else { return };
        let Arrangement { grid, card } = Arrangement::new(review.board.shape(), true);
        self.board(grid, &review.board, None);
        if let (None, None, Some((_, action))) =
            (self.aimed_cell(), review.board.exploded(), moment(record, review.step))
        {
            self.view.picture.looks[grid.shape.index(action.cell())].aim = Aim::Over;
        }
        self.replay_bar(review);

        let odds = self.aimed_odds(grid);
        let remark: &dyn Display = match (&odds, review.board.state(), review.guess(review.step)) {
            (Some(odds), ..) => odds,
            (_, State::Won, _) => &"YOU WIN",
            _ if self.app.aid.verdict == Some(Verdict::ProvenMine) => &"BOOM, on a provable mine",
            (_, State::Lost, Some(Guess::Forced)) => &"BOOM, on a forced guess",
            (_, State::Lost, Some(Guess::Needless)) => &"BOOM, on a needless guess",
            (_, State::Lost, None) => &"BOOM",
            (_, _, Some(Guess::Forced)) => &"A forced guess",
            (_, _, Some(Guess::Needless)) => &"A needless guess",
            (_, _, None) => &"",
        };
        let has_message = self.message(grid, card);
        match card {
            CardPlace::Beside(_) if !has_message => {
                let count = |kind| {
                    (review.first..=review.last)
                        .filter(|&step| review.guess(step) == Some(kind))
                        .count()
                };
                let (forced, needless) = (count(Guess::Forced), count(Guess::Needless));
                let facts = [fact("Forced", "", &forced), fact("Needless", "", &needless)];
                let legend = "On the bar, a ring is a forced guess and a block a needless one.";
                let text = self
                    .app
                    .aid
                    .verdict
                    .as_ref()
                    .map_or(&legend as &dyn Display, |verdict| verdict);
                let (title, colour) = ("Guesses", self.theme.accent);
                self.card(
                    grid,
                    card,
                    &Card { weight: Weight::Quiet, title, colour, facts: &facts, text },
                );
                self.scrub_bar(STRIP, review, record, remark);
            }
            CardPlace::Beside(_) => self.scrub_bar(STRIP, review, record, remark),
            _ if has_message => {}
            CardPlace::Strip => self.scrub_bar(STRIP, review, record, remark),
            CardPlace::Over if self.app.card_aside => {}
            CardPlace::Over => {
                self.panel(STRIP);
                let hide = self.overlay_frame(STRIP);
                self.scrub_track(Rect { right: hide.left, ..STRIP }, review, record, remark);
            }
        }
        self.magnifier(grid);
    }

    fn replay_bar(&mut self, review: &Review) {
        let mut bar = BAR;
        self.icon_button(take(&mut bar, 32, 10), key("Back", Action::Back), &glyphs::LEFT);
        self.icon_button(
            take(&mut bar, 38, 3),
            key("Step back", Action::Step(false)),
            &glyphs::STEP_BACK,
        );
        let (label, icon) =
            if review.playing { ("Pause", &glyphs::PAUSE) } else { ("Play", &glyphs::PLAY) };
        self.icon_button(take(&mut bar, 48, 3), key(label, Action::PlayOrPause).lit(true), icon);
        self.icon_button(take(&mut bar, 38, 3), key("Step", Action::Step(true)), &glyphs::STEP);
        self.button_showing(
            take(&mut bar, 38, 10),
            key("Speed", Action::Speed),
            &format_args!("{}×", review.speed()),
        );
        self.aid_buttons(bar, !review.board.state().is_over());
    }

    fn scrub_bar(&mut self, bar: Rect, review: &Review, record: &Record, remark: &dyn Display) {
        self.panel(bar);
        self.scrub_track(bar, review, record, remark);
    }

    fn scrub_track(&mut self, bar: Rect, review: &Review, record: &Record, remark: &dyn Display) {
        let theme = self.theme;
        self.view.scrub = Some(bar);
        let caption = Rect::new(bar.left + 8, bar.top + 2, bar.width() - 16, 12);
        let time = format::clock(moment(record, review.step).map_or(0, |(time, _)| time));
        let place = fmt::from_fn(|f| {
            write!(f, "{}/{} · {time}", review.step - review.first, review.last - review.first)
        });
        self.view.line(caption, Font::Small.left(theme.muted), &place);
        self.view.line(caption, Font::Small.right(theme.text), remark);

        let (marks_y, track_y, x) = (bar.top + 20, bar.top + 31, |step| x_of(bar, review, step));
        let track = Rect::new(bar.left + MARGIN, track_y - 2, bar.width() - 2 * MARGIN, 4);
        self.view.fill(track, 2, theme.faint);
        self.view.fill(Rect { right: x(review.step), ..track }, 2, theme.accent);
        self.view.disc(Point::new(x(review.step), track_y), 6, theme.accent);

        let mut free_up_to = i32::MAX;
        if review.ends_in_a_loss {
            self.view.sprite(Point::new(x(review.last), marks_y), &glyphs::FATAL, theme.bad);
            free_up_to = x(review.last) - MARK_SPACING;
        }
        for step in (review.first..=review.last).rev() {
            let Some(guess) = review.guess(step).filter(|_| x(step) <= free_up_to) else {
                continue;
            };
            let mark = Rect::around(Point::new(x(step), marks_y), 7, 7);
            match guess {
                Guess::Forced => self.view.outline(mark, 3, 2, theme.accent),
                Guess::Needless => self.view.fill(mark.inset(1), 0, theme.bad),
            }
            free_up_to = x(step) - MARK_SPACING;
        }
    }
}
