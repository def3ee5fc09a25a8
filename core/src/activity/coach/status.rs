//! Where a replay is, and what there is to say of it.

use super::{Coach, Showing, Stop};
use crate::activity::profile::Profile;
use crate::activity::scene::{Scene, Sight};
use crate::logic::memory::Memory;
use crate::logic::review::{Finding, Kind, Review};
use crate::logic::rules::{Cell, Move, State};
use crate::logic::solver::{Percent, Role};

#[derive(Clone, Copy, Debug)]
pub struct CoachStatus<'a, M: Memory> {
    /// The moves that have been made, and all that there are.
    pub step: usize,
    pub steps: usize,
    /// The move that led here, and the time on the clock.
    pub latest: Option<Move>,
    pub time_ms: u32,
    /// How many times faster than the player.
    pub speed: u32,
    pub ends_in_a_loss: bool,
    /// As far as it has come.
    pub review: Option<&'a Review<M>>,
    pub remark: Remark,
    pub message: CoachMessage<'a, M>,
}

#[derive(Clone, Copy, Debug)]
pub enum CoachMessage<'a, M: Memory> {
    Reviewing {
        percent: u32,
    },
    Summary(&'a Review<M>),
    /// In the place of the summary, where no move is judged.
    Unjudged,
    Stop(&'a Stop),
    /// The plain replay, with the verdict if it is at a fatal move.
    Moves(Option<&'a Finding>),
}

/// How the game stood after the latest move, and what the review found in that move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Remark {
    pub state: State,
    pub kind: Option<Kind>,
}

impl<M: Memory> Coach<M> {
    /// `None` once the profile has another last game.
    pub fn scene<'a>(
        &'a self,
        profile: &'a Profile<M>,
    ) -> Option<Scene<'a, M, CoachStatus<'a, M>>> {
        let (playback, review) = (&self.playback, self.review.as_ref());
        let latest = playback.latest(self.source.record(profile)?);
        let (step, steps) = (self.step(), playback.last - playback.first);
        let message = match (&self.showing, self.whole_review()) {
            (Showing::Finding(stop), _) => CoachMessage::Stop(stop),
            (Showing::Moves, _) => CoachMessage::Moves(self.help.verdict()),
            (Showing::Summary, Some(review)) => CoachMessage::Summary(review),
            (Showing::Summary, None) if !self.judges => CoachMessage::Unjudged,
            (Showing::Summary, None) => {
                let judged = review.map_or(0, Review::steps);
                CoachMessage::Reviewing { percent: (100 * judged / steps.max(1)) as u32 }
            }
        };
        let kind = review.zip(step.checked_sub(1)).and_then(|(review, index)| review.mark(index));
        let is_at_a_finding = matches!(self.showing, Showing::Finding(_));
        let status = CoachStatus {
            step,
            steps,
            latest: latest.map(|(_, action)| action),
            time_ms: latest.map_or(0, |(time, _)| time),
            speed: playback.speed(),
            ends_in_a_loss: playback.ends_in_a_loss,
            review,
            remark: Remark {
                state: playback.board.state(),
                kind: kind.filter(|_| !is_at_a_finding),
            },
            message,
        };
        Some(Scene { board: self.sight(profile), status })
    }

    /// The scene's board alone.
    pub fn sight<'a>(&'a self, profile: &'a Profile<M>) -> Option<Sight<'a, M>> {
        let board = &self.playback.board;
        let knowledge = self.source.record(profile)?.knowledge(board);
        let mut sight = Sight::new(board, knowledge, &self.help, profile.settings());
        if let Showing::Finding(Stop { attempt: Some((cell, risk)), .. }) = self.showing {
            if risk == Percent(0) {
                sight.marked = Some((cell, Role::Safe));
            } else {
                sight.framed = Some(cell);
            }
        }
        Some(sight)
    }

    /// The moves that have been made.
    pub fn step(&self) -> usize {
        self.playback.step - self.playback.first
    }

    pub fn showing(&self) -> &Showing {
        &self.showing
    }

    /// The first cell that was dug, if it was safe.
    pub fn start(&self, profile: &Profile<M>) -> Option<Cell> {
        self.source.record(profile)?.start()
    }
}
