//! Whole games on the host, played by following hints.

use mines_core::deal::Deal;
use mines_core::rules::{Board, Cell, Layout, Move, Size, State};
use mines_core::solver::{SolveError, Solver};
use mines_core::{Heap, Memory};

/// A board with its first cell dug.
pub fn opened(size: Size, deal: Deal, start: Cell, seed: u64) -> Board<Heap> {
    let layout = Layout::new(size.shape(), deal.mines(size, start, seed).unwrap()).unwrap();
    let mut board = Board::new(layout).unwrap();
    board.apply(Move::Dig(start));
    board
}

/// Plays to the end, showing each position to `watch`. Returns the number of guesses.
pub fn follow_hints(
    board: &mut Board<Heap>,
    solver: &mut Solver<impl Memory>,
    mut watch: impl FnMut(&Board<Heap>),
) -> Result<u32, SolveError> {
    let (mut guesses, mut near) = (0, Cell::default());
    while !board.state().is_over() {
        watch(board);
        let hint = solver.hint(board.position(), near)?;
        assert!(hint.mines().all(|mine| board.layout().is_mine(mine)), "a hint named a false mine");
        for cell in hint.safe() {
            board.apply(Move::Dig(cell));
            assert_ne!(board.state(), State::Lost, "a hint called a mine safe");
            near = cell;
        }
        if let Some(cell) = hint.guess() {
            board.apply(Move::Dig(cell));
            guesses += 1;
        }
    }
    Ok(guesses)
}
