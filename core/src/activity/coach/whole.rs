//! A whole review at once, for a front end that prints it.

use alloc::vec::Vec;

use super::{Coach, Stop};
use crate::activity::context::Context;
use crate::logic::memory::Memory;

/// To name the pattern that a guess missed takes a search of the whole board. On a large one, only
/// so many guesses get it.
const MOST_NAMED: usize = 50;

impl<M: Memory> Coach<M> {
    /// Judges up to `count` more moves. Gives the number judged so far, or `None` once it is done.
    pub fn judge_some(&mut self, count: usize, cx: &mut Context<'_, M>) -> Option<usize> {
        self.go_on_reviewing(count, cx);
        self.source.record(cx.profile)?;
        Some(self.review.as_ref().filter(|_| self.is_reviewing())?.steps())
    }

    /// The stop at each marked move of a finished review, with its step, in one pass over the game.
    pub fn stops(&self, cx: &mut Context<'_, M>) -> Vec<(usize, Stop)> {
        let (mut stops, first) = (Vec::new(), self.playback.first);
        if let (Some(record), Some(review)) = (self.source.record(cx.profile), self.whole_review())
            && let Ok(mut board) = record.board_after(first)
        {
            let mut named = 0;
            for (index, made) in record.moves().skip(first).enumerate() {
                if review.mark(index).is_some() {
                    let unnamed = review.unnamed_guess(index);
                    named += usize::from(unnamed.is_some());
                    let finding = unnamed.filter(|_| named > MOST_NAMED).or_else(|| {
                        let before = (&board, record.knowledge(&board).first_dig);
                        let earlier = record.moves_before(first + index);
                        review.look_back(index, cx.solver, before, made.1, earlier)
                    });
                    stops.extend(Stop::of(made, index, finding, review).map(|stop| (index, stop)));
                }
                board.apply(made.1);
            }
        }
        stops
    }
}
