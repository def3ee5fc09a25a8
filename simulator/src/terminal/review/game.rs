//! A replay in the hands of the core's coach, and a walk over what that found.

use anyhow::{Context as _, Result};
use mines_core::Heap;
use mines_core::activity::game::{Record, Setup};
use mines_core::activity::{Coach, Context, Profile, Stop};
use mines_core::review::{Kind, Review};
use mines_core::rules::{Board, Move, Position, Size, State};
use mines_core::solver::Solver;

use crate::formats::Document;
use crate::terminal::batch::Page;

/// A player knows single numbers who makes this many digs and chords, and seldom slips.
const FLUENT_DIGS: usize = 30;
const DIGS_PER_SLIP: usize = 5;
/// Progress is told after this many moves.
const JUDGED_AT_ONCE: usize = 200;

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
    covered: Board<Heap>,
    /// Those that changed the board.
    moves: Vec<Move>,
    /// With the index of their move.
    stops: Vec<(usize, Stop)>,
    /// Of each move. Flags placed before the clock started are below 0.
    times_ms: Vec<i64>,
}

impl Game {
    pub fn review(document: Document, page: &Page<'_>, solver: &mut Solver<Heap>) -> Result<Self> {
        let name = page.name();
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

        let moves: Vec<_> = record.moves().map(|(_, action)| action).collect();
        let mut profile = Profile::new(0);
        let cx = &mut Context::new(&mut profile, solver);
        let mut coach = Coach::of(record, cx).with_context(too_large)?;
        while let Some(done) = coach.judge_some(JUDGED_AT_ONCE, cx) {
            page.tell_progress(done, moves.len());
        }
        let review = coach.whole_review().with_context(too_large)?.clone();
        let (size, stops, covered) = (layout.size(), coach.stops(cx), Board::new(layout)?);
        Ok(Self { size, end_ms: replay.end_ms, review, covered, moves, stops, times_ms })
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

    /// Each move that the review marks, in order.
    pub fn stops(&self) -> impl Iterator<Item = (i64, &Stop)> {
        self.stops.iter().map(|(index, stop)| (self.time_ms(*index), stop))
    }

    /// Shows each marked move to `visit`, with its time and the position before it.
    pub fn walk(
        &self,
        mut visit: impl FnMut(i64, &Stop, Position<'_>) -> Result<()>,
    ) -> Result<()> {
        let (mut board, mut made) = (self.covered.clone(), 0);
        for (index, stop) in &self.stops {
            for &action in &self.moves[made..*index] {
                board.apply(action);
            }
            made = *index;
            visit(self.time_ms(*index), stop, board.position())?;
        }
        Ok(())
    }

    /// Whether the game shows that its player knows single numbers. What they then miss is a slip,
    /// or a cell far from where they were looking, and no puzzle teaches that.
    pub fn shows_single_numbers(&self) -> bool {
        let digs = self.moves.iter().filter(|action| !matches!(action, Move::Flag(_))).count();
        let missed = self.review.count(Kind::Mine) + self.review.count(Kind::NeedlessGuess);
        digs >= FLUENT_DIGS.max(DIGS_PER_SLIP * missed as usize)
    }
}
