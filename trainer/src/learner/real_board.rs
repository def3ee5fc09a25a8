//! The real game that a round ends with, which needs what was practised.

use mines_core::Heap;
use mines_core::activity::game::LARGEST_NUMBER;
use mines_core::deal::{Deal, Grade, next_seed, start_cell};
use mines_core::rules::{Board, Layout, Move, Size, State};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};
use serde::Serialize;

/// Far more than any pattern takes. After them, a graded deal has to do.
const MOST_GAMES: usize = 1000;

/// A game that calls for what was practised.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
pub struct RealBoard {
    /// The button's.
    pub label: &'static str,
    /// What the board will need.
    pub text: String,
    /// As a link names it.
    pub size: &'static str,
    /// The very game, where a grade does not say enough.
    pub number: Option<u32>,
    /// None for guessing, whose board is a safe start.
    pub grade: Option<&'static str>,
}

impl RealBoard {
    pub(super) fn of(lesson: Lesson, number: Option<u32>) -> Self {
        let text = match lesson.grade() {
            _ if number.is_some() => {
                format!("A board that needs “{}”, and no guess.", lesson.title())
            }
            Some(Grade::Singles) => {
                "A small board. You only need to look at one number at a time.".into()
            }
            Some(Grade::Counting) => "A board that needs the count of mines left.".into(),
            Some(Grade::Chains) => "A board that needs three numbers or more together.".into(),
            Some(_) => "A board that needs two numbers together.".into(),
            None => "A random board, where you may have to guess.".into(),
        };
        Self {
            label: "Play a real board",
            text,
            size: if lesson.grade() == Some(Grade::Singles) { "beginner" } else { "easy" },
            number,
            grade: lesson.grade().map(Grade::name),
        }
    }
}

/// The number of an Easy game whose hardest step is this pattern of two numbers. They all share
/// one grade, so the graded deal cannot tell them apart.
pub(super) fn number_needing(pattern: Lesson, seed: u64, solver: &mut Solver<Heap>) -> Option<u32> {
    if pattern.grade() != Some(Grade::Pairs) {
        return None;
    }
    let seeds = std::iter::successors(Some(next_seed(seed)), |&seed| Some(next_seed(seed)));
    let mut numbers = seeds.map(|seed| (seed % u64::from(LARGEST_NUMBER)) as u32).take(MOST_GAMES);
    numbers.find(|&number| hardest_step(number, solver) == Some(pattern))
}

/// For a player who always makes the easiest move.
fn hardest_step(number: u32, solver: &mut Solver<Heap>) -> Option<Lesson> {
    let (size, seed) = (Size::EASY, number.into());
    let start = start_cell(size.shape(), seed);
    let layout = Layout::new(size.shape(), Deal::NoGuess.mines(size, start, seed).ok()?).ok()?;
    let (mut board, mut hardest) = (Board::<Heap>::new(layout).ok()?, Lesson::AllMines);
    board.apply(Move::Dig(start));
    while board.state() == State::Playing {
        let proof = solver.prove(board.position(), Goal::SafeNear(start)).ok()??;
        hardest = hardest.max(proof.technique());
        proof.conclusion().cells().for_each(|cell| _ = board.apply(Move::Dig(cell)));
    }
    Some(hardest)
}
