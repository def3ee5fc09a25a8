//! A player's own mistakes, each as a problem: the position before it.

mod card;
#[cfg(test)]
mod tests;

use mines_core::Heap;
use mines_core::review::{Finding, Kind, Review, look_back};
use mines_core::rules::{Board, Cell, Layout, Move, State};
use mines_core::solver::{FirstDig, Solver};
use mines_core::teach::{Goal, Lesson};

use crate::puzzle::{Problem, Task};

/// A game gives no more than its first so many, as each holds the whole board.
pub const MOST_PER_GAME: usize = 50;
/// Cells this close are at one spot.
const SPOT: u32 = 2;
/// A run of guesses goes on while no more than this many other moves come between two.
const MOVES_WITHIN_A_RUN: usize = 8;
/// A forced guess is a mistake if another cell was safer by this much.
const CLEARLY_RISKIER: f64 = 0.1;
/// It makes a fair question only if no wrong answer is within this of the right ones.
const CLEAR_MARGIN: f64 = 0.03;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// A guess while a cell was provably safe.
    NeedlessGuess,
    /// A dig on a provable mine.
    Mine,
    /// A flag on a cell without a mine, while a cell was provably safe.
    WrongFlag,
    /// A chord that dug a mine.
    FatalChord,
    /// A forced guess on a cell that was clearly riskier than another, where all that is in doubt
    /// fits on a card.
    RiskyGuess,
}

impl Fault {
    /// Its word in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::NeedlessGuess => "needless-guess",
            Self::Mine => "mine",
            Self::WrongFlag => "wrong-flag",
            Self::FatalChord => "fatal-chord",
            Self::RiskyGuess => "risky-guess",
        }
    }

    /// What to call it.
    pub fn title(self) -> &'static str {
        match self {
            Self::NeedlessGuess => "A needless guess",
            Self::Mine => "A dig on a provable mine",
            Self::WrongFlag => "A wrong flag",
            Self::FatalChord => "A fatal chord",
            Self::RiskyGuess => "A risky guess",
        }
    }
}

/// One mistake, or the first of a run at one spot.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// What went wrong.
    pub fault: Fault,
    /// The move, counted from 0 among all that were given.
    pub index: usize,
    /// When it was made.
    pub time_ms: i64,
    /// The cell dug or flagged. Of a chord, the flag that it wrongly trusted, or else its riskiest
    /// cell.
    pub cell: Cell,
    /// Whether it, or the run that it began, lost the game.
    pub was_fatal: bool,
    /// The whole board before the move.
    pub before: Problem,
    /// What there was to prove in it, at that spot if anything. `None` if it took a guess.
    pub missed: Option<Goal>,
    /// The part of the board that matters, or all of it if no part can stand alone.
    pub card: Problem,
}

/// The mistakes among a game's moves, which come with their times. Moves that are too complex to
/// judge give none.
pub fn find(
    layout: &Layout<Heap>,
    moves: impl IntoIterator<Item = (i64, Move)>,
    solver: &mut Solver<Heap>,
) -> Vec<Mistake> {
    let Ok(mut board) = Board::new(layout.clone()) else { return Vec::new() };
    let mut review = Review::new(board.clone(), FirstDig::SafeAnywhere);
    let mut mistakes: Vec<Mistake> = Vec::new();
    // Where the last mistake's run has got to, and the moves since.
    let mut run: Option<(Cell, usize)> = None;
    for (index, (time_ms, action)) in moves.into_iter().enumerate() {
        if board.state().is_over() || mistakes.len() == MOST_PER_GAME {
            break;
        }
        // Without times the review spends nothing on pauses.
        review.step(solver, 0, action);
        let is_suspect = board.state() == State::Playing
            && matches!(
                review.mark(index),
                Some(Kind::Mine | Kind::NeedlessGuess | Kind::ForcedGuess | Kind::WrongFlag)
            );
        let finding = is_suspect.then(|| look_back(solver, &board, FirstDig::Made, action, []));
        let was_fatal = review.state() == State::Lost;
        if let Some(finding) = finding.flatten()
            && let Some(mut mistake) = Mistake::of(&finding, &board, was_fatal, solver)
        {
            (mistake.index, mistake.time_ms) = (index, time_ms);
            let goes_on = run.is_some_and(|(cell, moves)| {
                cell.distance(mistake.cell) <= SPOT && moves <= MOVES_WITHIN_A_RUN
            });
            run = Some((mistake.cell, 0));
            let last = mistakes.len().checked_sub(1).filter(|_| goes_on);
            match last.or_else(|| mistakes.iter().position(|it| it.asks_the_same(&mistake))) {
                Some(earlier) => mistakes[earlier].was_fatal |= was_fatal,
                None => {
                    mistake.cut_card(layout, solver);
                    mistakes.push(mistake);
                }
            }
        }
        if board.apply(action) {
            run = run.map(|(cell, moves)| (cell, moves + 1));
        }
    }
    mistakes
}

impl Mistake {
    /// Unless it took a guess, its card is still the whole board.
    fn of(
        finding: &Finding,
        board: &Board<Heap>,
        was_fatal: bool,
        solver: &mut Solver<Heap>,
    ) -> Option<Self> {
        let mut before = Problem::of(board.position(), solver).ok()?;
        let cell = finding.wrong_flag.unwrap_or(finding.cell);
        let mut fault = match finding.kind {
            Kind::WrongFlag => Fault::WrongFlag,
            Kind::Mine => Fault::Mine,
            Kind::NeedlessGuess => Fault::NeedlessGuess,
            _ => Fault::RiskyGuess,
        };
        let (missed, card) = if before.task() == Task::Dig {
            (Some(Goal::Safe(safe_cell_for(&before, cell, solver)?)), before.clone())
        } else if before.sure.contains(&finding.cell) {
            (Some(Goal::Mine(finding.cell)), before.clone())
        } else {
            let card = before.as_guess(solver).ok()?;
            if !was_clearly_worse(finding, &card, solver) {
                return None;
            }
            (before.technique, before.rating) = (card.technique, card.rating);
            before.safest.clone_from(&card.safest);
            (None, card::of_guess(card, board.layout(), solver)?)
        };
        if was_fatal && matches!(finding.action, Move::Chord(_)) {
            fault = Fault::FatalChord;
        }
        Some(Self { fault, index: 0, time_ms: 0, cell, was_fatal, before, missed, card })
    }

    fn asks_the_same(&self, later: &Self) -> bool {
        match (self.missed, later.missed) {
            (Some(Goal::Safe(one)), Some(Goal::Safe(other))) => {
                one.distance(other) <= SPOT && later.before.safe.contains(&one)
            }
            (Some(one), Some(other)) => one == other,
            _ => false,
        }
    }
}

/// The cell itself if it was safe, or else the easiest nearby, or else the easiest of all.
fn safe_cell_for(before: &Problem, cell: Cell, solver: &mut Solver<Heap>) -> Option<Cell> {
    if before.safe.contains(&cell) {
        return Some(cell);
    }
    let (position, safe) = (before.position(), before.safe.iter().copied());
    let within = |reach| safe.clone().filter(move |&safe| safe.distance(cell) <= reach);
    let reach = if within(SPOT).next().is_some() { SPOT } else { 2 * SPOT };
    let effort = |&safe: &Cell| {
        let technique = solver.technique(position, Goal::Safe(safe)).unwrap_or(Lesson::Guessing);
        (technique, safe.distance(cell))
    };
    within(reach).min_by_key(effort).or_else(|| {
        let nearest = |&safe: &Cell| safe.distance(cell);
        match solver.prove(position, Goal::SafeNear(cell)).ok()? {
            Some(proof) => proof.conclusion().cells().min_by_key(nearest),
            None => safe.min_by_key(nearest),
        }
    })
}

/// A guess that the game's own advice would make is never a mistake, even if another is safer.
fn was_clearly_worse(finding: &Finding, guess: &Problem, solver: &mut Solver<Heap>) -> bool {
    let (Some(risk), Some(least)) = (finding.risk, finding.least_risk) else { return false };
    if risk < least + CLEARLY_RISKIER {
        return false;
    }
    let Ok(Some(best)) = solver.weigh_guesses(guess.position()) else { return false };
    let Ok(odds) = solver.odds(guess.position()) else { return false };
    let is_close = |cell: Cell| odds.chance(cell).is_some_and(|it| it < least + CLEAR_MARGIN);
    guess.safest.contains(&best.cell)
        && guess.tiles().shape().cells().filter(|&it| is_close(it)).count() == guess.safest.len()
}
