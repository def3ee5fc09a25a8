//! A replay in the hands of the core's coach, and a walk over what that found.

use anyhow::{Context as _, Result};
use mines_core::Heap;
use mines_core::activity::game::{Record, Setup};
use mines_core::activity::{Coach, CoachAction, Context, Profile, Showing};
use mines_core::review::{Finding, Kind, Review, Think};
use mines_core::rules::{Move, Position, Size, State};
use mines_core::solver::Solver;

use crate::formats::Document;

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
    pub size: Size,
    pub end_ms: i64,
    pub review: Review<Heap>,
    /// At the first move.
    coach: Coach<Heap>,
    /// Of each move that changed the board. Flags placed before the clock started are below 0.
    times_ms: Vec<i64>,
}

/// A move that the review marks.
pub struct Moment<'a> {
    pub before: Position<'a>,
    pub time_ms: i64,
    pub action: Move,
    pub think: Option<Think>,
    pub finding: Option<Finding>,
    pub is_fatal: bool,
}

impl Game {
    pub fn review(document: Document, name: &str, solver: &mut Solver<Heap>) -> Result<Self> {
        let Document { layout, replay, .. } = document;
        let replay =
            replay.with_context(|| format!("{name} is a board with no moves to review"))?;
        let too_large = || format!("{name} is too large to review");
        let on_the_clock =
            |&(time_ms, action): &(i64, Move)| (time_ms.clamp(0, u32::MAX.into()) as u32, action);
        let record = Setup::loaded(&layout, None)
            .and_then(|setup| Record::of_moves(setup, replay.clicks.iter().map(on_the_clock)))
            .with_context(too_large)?;

        let mut times_ms: Vec<i64> = record.moves().map(|(time_ms, _)| time_ms.into()).collect();
        let early_flags = replay.clicks.iter().take_while(|(time_ms, _)| *time_ms < 0).filter(
            |(_, action)| matches!(action, Move::Flag(cell) if layout.shape().contains(*cell)),
        );
        times_ms.iter_mut().zip(early_flags).for_each(|(time_ms, early)| *time_ms = early.0);

        let mut profile = Profile::new(0);
        let cx = &mut Context::new(&mut profile, solver);
        let mut coach = Coach::of(record, cx).with_context(too_large)?;
        coach.finish_review(cx);
        let review = coach.whole_review().with_context(too_large)?.clone();
        Ok(Self { size: layout.size(), end_ms: replay.end_ms, review, coach, times_ms })
    }

    pub fn outcome(&self) -> &'static str {
        match self.review.state() {
            State::Won => "won",
            State::Lost => "lost",
            State::Ready | State::Playing => "unfinished",
        }
    }

    /// When a move of the review was made.
    pub fn time_ms(&self, index: usize) -> i64 {
        self.times_ms[index]
    }

    /// Shows each marked move to `visit`, in order.
    pub fn walk(
        &self,
        solver: &mut Solver<Heap>,
        mut visit: impl FnMut(Moment<'_>, &mut Solver<Heap>) -> Result<()>,
    ) -> Result<()> {
        let (mut coach, mut profile) = (self.coach.clone(), Profile::new(0));
        loop {
            coach.act(CoachAction::NextFinding, &mut Context::new(&mut profile, solver))?;
            let (&Showing::Finding(stop), Some(sight)) = (coach.showing(), coach.sight(&profile))
            else {
                return Ok(());
            };
            let moment = Moment {
                before: sight.position(),
                time_ms: self.time_ms(coach.step()),
                action: stop.action,
                think: stop.think,
                finding: stop.finding,
                is_fatal: stop.is_fatal,
            };
            visit(moment, solver)?;
        }
    }
}
