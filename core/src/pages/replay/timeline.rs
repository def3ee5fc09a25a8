//! A replay's guesses, found a few moves at a time, and the scrub bar that marks them.

use core::fmt::Display;

use embedded_graphics::geometry::Point;

use super::playback::Playback;
use crate::bits::BitSet;
use crate::game::{LOG_CAPACITY, Record};
use crate::memory::Fixed;
use crate::solver::{Guess, Solver};
use crate::ui::{Ui, format};
use crate::view::{Font, Rect, glyphs};

/// The moves judged between two looks at the stylus.
const JUDGED_AT_ONCE: usize = 4;
/// The track stops this far short of the ends of the bar.
const MARGIN: i32 = 12;
/// Marks closer than this are one mark.
const MARK_SPACING: i32 = 7;

type Moves = BitSet<{ LOG_CAPACITY.div_ceil(32) }>;

#[derive(Clone, Debug)]
pub(super) struct Timeline {
    /// The moves looked at so far, and the guesses among them.
    pub judged: usize,
    forced: Moves,
    needless: Moves,
}

impl Timeline {
    pub fn new(first: usize) -> Self {
        Self { judged: first, forced: Moves::default(), needless: Moves::default() }
    }

    /// Whether the move that leads to `step` was a guess.
    pub fn guess(&self, step: usize) -> Option<Guess> {
        let index = step.checked_sub(1)?;
        if self.needless.contains(index) {
            Some(Guess::Needless)
        } else {
            self.forced.contains(index).then_some(Guess::Forced)
        }
    }

    pub fn count(&self, kind: Guess) -> usize {
        (0..=self.judged).filter(|&step| self.guess(step) == Some(kind)).count()
    }

    /// Judges the next few moves, and says whether any was a guess.
    #[inline(never)] // Its board is on the stack only meanwhile.
    pub fn judge(&mut self, record: &Record, solver: &mut Solver<Fixed>) -> bool {
        let Ok(board) = &mut record.board_after(self.judged) else { return false };
        let mut found = false;
        for (_, action) in record.moves().skip(self.judged).take(JUDGED_AT_ONCE) {
            let cells = board.targets(action);
            if !cells.is_empty()
                && let Ok(Some(guess)) = solver.judge(record.knowledge(board), &cells)
            {
                let set =
                    if guess == Guess::Forced { &mut self.forced } else { &mut self.needless };
                set.insert(self.judged);
                found = true;
            }
            board.apply(action);
            self.judged += 1;
        }
        found
    }

    pub fn show(
        &self,
        ui: &mut Ui<'_>,
        bar: Rect,
        playback: &Playback,
        time_ms: u32,
        remark: &dyn Display,
    ) {
        let (theme, view) = (ui.theme, &mut *ui.view);
        let Playback { step, first, last, .. } = *playback;
        view.scrub_bar = Some(bar);
        let caption = Rect::new(bar.left + 8, bar.top + 2, bar.width() - 16, 12);
        let place = format_args!("{}/{} · {}", step - first, last - first, format::clock(time_ms));
        view.line(caption, Font::Small.left(theme.muted), &place);
        view.line(caption, Font::Small.right(theme.text), remark);

        let (marks_y, track_y) = (bar.top + 20, bar.top + 31);
        let track = Rect::new(bar.left + MARGIN, track_y - 2, bar.width() - 2 * MARGIN, 4);
        let x = |step: usize| {
            track.left + track.width() * (step - first) as i32 / (last - first).max(1) as i32
        };
        view.fill(track, 2, theme.faint);
        view.fill(Rect { right: x(step), ..track }, 2, theme.accent);
        view.disc(Point::new(x(step), track_y), 6, theme.accent);

        let mut free_up_to = i32::MAX;
        if playback.ends_in_a_loss {
            view.sprite(Point::new(x(last), marks_y), &glyphs::FATAL, theme.bad);
            free_up_to = x(last) - MARK_SPACING;
        }
        for step in (first..last + 1).rev() {
            let Some(guess) = self.guess(step).filter(|_| x(step) <= free_up_to) else { continue };
            let mark = Rect::around(Point::new(x(step), marks_y), 7, 7);
            match guess {
                Guess::Forced => view.outline(mark, 3, 2, theme.accent),
                Guess::Needless => view.fill(mark.inset(1), 0, theme.bad),
            }
            free_up_to = x(step) - MARK_SPACING;
        }
    }
}

/// The step that a touch at `x` on the bar picks.
pub(super) fn step_at(bar: Rect, playback: &Playback, x: i32) -> usize {
    let length = bar.width() - 2 * MARGIN;
    let along = (x - bar.left - MARGIN).clamp(0, length);
    playback.first
        + ((along * (playback.last - playback.first) as i32 + length / 2) / length) as usize
}
