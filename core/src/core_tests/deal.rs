use std::vec::Vec;

use super::{at, picture};
use crate::Heap;
use crate::logic::deal::{Deal, DealError, start_cell};
use crate::logic::rules::{Board, Cell, Layout, Move, Size, State};
use crate::logic::solver::Solver;

fn opened(deal: Deal, size: Size, start: Cell, seed: u64) -> Board<Heap> {
    let layout = Layout::new(size.shape(), deal.mines(size, start, seed).unwrap()).unwrap();
    assert_eq!(layout.size(), size);
    let mut board = Board::new(layout).unwrap();
    board.apply(Move::Dig(start));
    board
}

fn size(text: &str) -> Size {
    text.parse().unwrap()
}

#[test]
fn mines_are_placed_uniformly() {
    // The limits are the 99.9th percentiles of chi-squared with 48, 47 and 39 degrees of freedom.
    let deals =
        [(Deal::Classic, 49, 84.0), (Deal::SafeCell, 48, 82.7), (Deal::SafeStart, 40, 72.1)];
    for (deal, free_cells, limit) in deals {
        let mut counts = [0.0; 49];
        for mine in (0..5000).flat_map(|seed| deal.mines(Size::EASY, at(3, 3), seed).unwrap()) {
            counts[Size::EASY.shape().index(mine)] += 1.0;
        }
        let used: Vec<f64> = counts.into_iter().filter(|&count| count > 0.0).collect();
        let share = 12.0 / free_cells as f64;
        let (mean, variance) = (5000.0 * share, 5000.0 * share * (1.0 - share));
        let statistic: f64 =
            used.iter().map(|count| (count - mean) * (count - mean) / variance).sum();
        assert!(
            used.len() == free_cells && statistic < limit,
            "{deal}: {statistic} over {} cells",
            used.len()
        );
    }
}

#[test]
fn a_safe_start_opens_an_area_wherever_it_lands() {
    for (seed, start) in (0..).zip(Size::HARD.shape().cells()) {
        assert_eq!(opened(Deal::SafeStart, Size::HARD, start, seed).tile(start), Some(b'0'));
    }
}

#[test]
fn a_safe_start_shrinks_when_there_is_no_room() {
    // With 16 mines an opening would fit, but would be the whole game.
    for (seed, text) in (0..20).zip(["5x5n16", "5x5n20", "5x5n23"].into_iter().cycle()) {
        assert_eq!(
            opened(Deal::SafeStart, size(text), at(2, 2), seed).state(),
            State::Playing,
            "{text}"
        );
    }
    assert_eq!(opened(Deal::SafeStart, size("5x5n24"), at(2, 2), 0).state(), State::Won);
    assert_eq!(Deal::SafeStart.mines(size("5x5n25"), at(2, 2), 0), Err(DealError::NoSafeCell));
}

#[test]
fn the_first_tap_does_not_win_where_another_deal_exists() {
    for (deal, seed) in Deal::ALL.into_iter().cycle().zip(0..90) {
        for text in ["4x4n1", "9x9n2", "30x20n1"] {
            assert_ne!(
                opened(deal, size(text), at(0, 0), seed).state(),
                State::Won,
                "{deal} {text} {seed}"
            );
        }
    }
    assert_eq!(opened(Deal::NoGuess, size("3x3n0"), at(0, 0), 0).state(), State::Won);
}

#[test]
fn no_guess_boards_yield_to_the_honest_solver() {
    let mut solver = Solver::<Heap>::default();
    let sizes = [
        "easy",
        "hard",
        "9x9n35",
        "16x16n99",
        "expert",
        "30x16n170",
        "30x3n12",
        "1x20n1",
        "33x9n60",
        "7x40n50",
    ];
    for (seed, size) in (0..120).zip(sizes.map(size).into_iter().cycle()) {
        let mut board = opened(Deal::NoGuess, size, start_cell(size.shape(), seed), seed);
        while board.state() == State::Playing {
            let odds = solver.odds(board.position()).unwrap();
            let safe: Vec<_> =
                size.shape().cells().filter(|&cell| odds.chance(cell) == Some(0.0)).collect();
            assert!(!safe.is_empty(), "{size} with seed {seed} needs a guess");
            safe.into_iter().for_each(|cell| _ = board.apply(Move::Dig(cell)));
        }
        assert_eq!(board.state(), State::Won);
    }
}

#[test]
fn a_density_that_cannot_be_served_is_an_error() {
    assert_eq!(
        Deal::NoGuess.mines(size("9x9n75"), at(4, 4), 0),
        Err(DealError::TooDense(size("9x9n75")))
    );
    assert_eq!(Deal::Classic.mines(size("256x2n1"), at(0, 0), 0), Err(DealError::TooLarge));
    assert_eq!(
        Deal::Classic.mines(Size::EASY, at(7, 0), 0),
        Err(DealError::StartOffBoard(at(7, 0)))
    );
}

#[test]
fn a_game_number_deals_its_golden_board() {
    let (shape, start) = (Size::EASY.shape(), start_cell(Size::EASY.shape(), 7));
    let board = opened(Deal::NoGuess, Size::EASY, start, 7);
    let mines = shape.cells().map(|cell| if board.layout().is_mine(cell) { b'*' } else { b' ' });
    assert_eq!(
        (start, picture(shape, mines).as_str()),
        (at(1, 4), "..****. **...** ......* .....*. ...*... ....... ......*")
    );
}
