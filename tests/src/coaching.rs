//! The figures of the best guess and of the review.

use std::thread;

use mines_core::deal::Deal;
use mines_core::rules::{Board, Cell, Move, Size, State};
use mines_core::solver::{SolveError, Solver};
use mines_core::{Fixed, Heap};

use crate::games::opened;

/// Digs every provably safe cell, and the best guess when there is none, to the end of the game.
pub fn play_best_guesses(
    board: &mut Board<Heap>,
    solver: &mut Solver<Fixed>,
) -> Result<(), SolveError> {
    while !board.state().is_over() {
        let odds = solver.odds(board.position())?;
        let mut cells: Vec<_> =
            board.shape().cells().filter(|&cell| odds.chance(cell) == Some(0.0)).collect();
        if cells.is_empty() {
            cells.push(solver.best_guess(board.position())?.expect("a guess is left"));
        }
        for cell in cells {
            board.apply(Move::Dig(cell));
        }
    }
    Ok(())
}

/// The percentage won of the first Expert `games` that survive a dig at `start`.
pub fn win_rate(deal: Deal, start: Cell, games: usize) -> f64 {
    const SHARES: usize = 2;
    let wins = |share: usize| {
        let mut solver = Solver::default();
        let seeds = (share as u64..).step_by(SHARES);
        let boards = seeds.map(|seed| opened(Size::EXPERT, deal, start, seed));
        let mut wins = 0;
        for mut board in boards.filter(|board| board.state() != State::Lost).take(games / SHARES) {
            // A game that is too complex stays unfinished, and so counts as lost.
            play_best_guesses(&mut board, &mut solver).ok();
            wins += u32::from(board.state() == State::Won);
        }
        wins
    };
    let won: u32 = thread::scope(|scope| {
        let workers: Vec<_> = (0..SHARES).map(|share| scope.spawn(move || wins(share))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    100.0 * f64::from(won) / games as f64
}
