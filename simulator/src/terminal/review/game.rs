//! A replay with its review, and a walk over what was found.

use anyhow::{Context, Result};
use mines_core::Heap;
use mines_core::review::{Finding, Kind, Review, Think, look_back};
use mines_core::rules::{Board, Move, State};
use mines_core::solver::{FirstDig, Solver};

use crate::formats::{Document, Replay};

/// No format says how the mines were dealt, and a first dig is never the player's fault.
const FIRST_DIG: FirstDig = FirstDig::SafeAnywhere;

/// The kinds that a summary counts, each with its name in the singular and the plural.
pub const COUNTED: [(Kind, &str, &str); 6] = [
    (Kind::Mine, "dig on a provable mine", "digs on a provable mine"),
    (Kind::NeedlessGuess, "needless guess", "needless guesses"),
    (Kind::ForcedGuess, "forced guess", "forced guesses"),
    (Kind::UnavoidableGuess, "unavoidable guess", "unavoidable guesses"),
    (Kind::WrongFlag, "wrong flag", "wrong flags"),
    (Kind::NotJudged, "dig too complex to judge", "digs too complex to judge"),
];

pub struct Game {
    /// With every cell covered.
    pub board: Board<Heap>,
    pub replay: Replay,
    pub review: Review<Heap>,
}

/// A move that the review marks.
pub struct Moment<'a> {
    pub before: &'a Board<Heap>,
    pub time_ms: i64,
    pub action: Move,
    pub think: Option<Think>,
    pub finding: Option<Finding>,
    pub is_fatal: bool,
}

/// Flags placed before the clock started count as placed at its start.
fn on_the_clock(&(time_ms, action): &(i64, Move)) -> (u32, Move) {
    (time_ms.clamp(0, u32::MAX.into()) as u32, action)
}

impl Game {
    pub fn review(document: Document, name: &str, solver: &mut Solver<Heap>) -> Result<Self> {
        let Document { layout, replay, .. } = document;
        let replay =
            replay.with_context(|| format!("{name} is a board with no moves to review"))?;
        let board = Board::new(layout)?;
        let mut review = Review::new(board.clone(), FIRST_DIG);
        for (time_ms, action) in replay.clicks.iter().map(on_the_clock) {
            review.step(solver, time_ms, action);
        }
        Ok(Self { board, replay, review })
    }

    pub fn outcome(&self) -> &'static str {
        match self.review.state() {
            State::Won => "won",
            State::Lost => "lost",
            State::Ready | State::Playing => "unfinished",
        }
    }

    /// Shows each marked move to `visit`, in order.
    pub fn walk(
        &self,
        solver: &mut Solver<Heap>,
        mut visit: impl FnMut(Moment<'_>, &mut Solver<Heap>) -> Result<()>,
    ) -> Result<()> {
        let (clicks, mut board) = (&self.replay.clicks, self.board.clone());
        for (index, &(time_ms, action)) in clicks.iter().enumerate() {
            if self.review.mark(index).is_some() {
                let earlier = clicks[..index].iter().map(on_the_clock);
                let moment = Moment {
                    before: &board,
                    time_ms,
                    action,
                    think: self.review.thinks().iter().copied().find(|it| it.index == index),
                    finding: look_back(solver, &board, FIRST_DIG, action, earlier),
                    is_fatal: index + 1 == clicks.len() && self.review.state() == State::Lost,
                };
                visit(moment, solver)?;
            }
            board.apply(action);
        }
        Ok(())
    }
}
