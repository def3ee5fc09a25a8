//! The best guess: its reasons as pictures, and its endgame against plain search.

use std::collections::{BTreeMap, HashMap};
use std::string::ToString;
use std::vec::Vec;

use super::{at, grid};
use crate::logic::deal::Deal;
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Shape, Size, State, tile};
use crate::logic::solver::{BestGuess, GuessReason, SolveError, Solver};
use crate::{Fixed, Heap};

fn guess(rows: &str, mines: u32) -> Result<Option<BestGuess>, SolveError> {
    let (shape, tiles) = grid(rows);
    let tiles: Vec<_> = tiles.iter().map(|&tile| if tile == b'.' { b' ' } else { tile }).collect();
    let size = Size::new(shape.width(), shape.height(), mines).unwrap();
    Solver::<Fixed>::default().weigh_guesses(Position::new(size, &tiles).unwrap())
}

#[track_caller]
fn check(rows: &str, mines: u32, cell: Cell, reason: GuessReason, sentence: &str) {
    let guess = guess(rows, mines).unwrap().unwrap();
    assert_eq!((guess.cell, guess.reason, &*guess.to_string()), (cell, reason, sentence));
}

#[test]
fn there_is_no_guess_beside_a_safe_cell_or_after_the_last() {
    assert_eq!(guess("1.1..", 2), Ok(None));
    assert_eq!(guess(".1..", 1), Ok(None));
    assert_eq!(guess(".2.", 2), Ok(None));
    assert!(matches!(guess("1.3", 1), Err(SolveError::Impossible(_))));
}

#[test]
fn a_covered_board_is_started_in_a_corner() {
    let sentence = "You must guess. This cell is the safest, at 21% risk.";
    check(&(".".repeat(30) + " ").repeat(16), 99, at(0, 0), GuessReason::Safest, sentence);
}

#[test]
fn a_sealed_fifty_fifty_comes_before_safer_cells() {
    let sentence = "You must guess. Nothing can ever settle this 50/50, so take it now.";
    check(".11....... .11.......", 4, at(0, 0), GuessReason::Unavoidable, sentence);
}

/// Every layout that fits a position, with a bit for each cell.
pub(super) fn layouts_of(position: Position<'_>) -> Vec<u32> {
    let (shape, tiles) = (position.size().shape(), position.tiles());
    let (mut covered, mut clues) = (0u32, Vec::new());
    for (cell, &shown) in shape.cells().zip(tiles) {
        match tile::number(shown) {
            Some(number) => clues.push((around(shape, cell), u32::from(number))),
            None => covered |= bit(shape, cell),
        }
    }
    let subsets =
        std::iter::successors(Some(covered), |&mines| (mines != 0).then(|| (mines - 1) & covered));
    subsets
        .filter(|mines| mines.count_ones() == position.size().mines())
        .filter(|mines| clues.iter().all(|(cells, number)| (mines & cells).count_ones() == *number))
        .collect()
}

pub(super) fn bit(shape: Shape, cell: Cell) -> u32 {
    1 << shape.index(cell)
}

pub(super) fn around(shape: Shape, cell: Cell) -> u32 {
    shape.neighbours(cell).map(|other| bit(shape, other)).sum()
}

/// The layouts that perfect play wins after digging `cell`. It tries every dig that changes anything.
fn wins_after(
    shape: Shape,
    set: &[u32],
    cell: Cell,
    known: &mut HashMap<Vec<u32>, usize>,
) -> usize {
    let mut parts = BTreeMap::<u32, Vec<u32>>::new();
    for &layout in set.iter().filter(|&&layout| layout & bit(shape, cell) == 0) {
        parts.entry((layout & around(shape, cell)).count_ones()).or_default().push(layout);
    }
    let smaller = parts.into_values().filter(|part| part.len() < set.len());
    smaller.map(|part| wins(shape, part, known)).sum()
}

fn wins(shape: Shape, set: Vec<u32>, known: &mut HashMap<Vec<u32>, usize>) -> usize {
    if let Some(&wins) = known.get(&set) {
        return wins;
    }
    let best = shape.cells().map(|cell| wins_after(shape, &set, cell, known)).fold(1, usize::max);
    known.insert(set, best);
    best
}

#[test]
fn with_few_layouts_left_the_guess_is_perfect() {
    let (mut solver, mut reasons) = (Solver::<Fixed>::default(), Vec::new());
    for seed in 0..1500 {
        let size: Size = ["4x4n5", "5x3n4", "8x2n4"][seed % 3].parse().unwrap();
        let shape = size.shape();
        let mines = Deal::Classic.mines(size, at(0, 0), seed as u64).unwrap();
        let mut board = Board::<Heap>::new(Layout::new(shape, mines).unwrap()).unwrap();
        board.apply(Move::Dig(at(0, 0)));
        while board.state() == State::Playing {
            let set = layouts_of(board.position());
            let risk = |cell| set.iter().filter(|&&mines| mines & bit(shape, cell) != 0).count();
            let covered = shape.cells().filter(|&cell| board.would_change(Move::Dig(cell)));
            let safest = covered.min_by_key(|&cell| risk(cell)).unwrap();
            let guess = solver.weigh_guesses(board.position()).unwrap();
            assert_eq!(guess.is_none(), risk(safest) == 0, "seed {seed}");
            if let Some(guess) = guess.filter(|_| set.len() <= 60) {
                let known = &mut HashMap::new();
                let own = wins_after(shape, &set, guess.cell, known);
                assert_eq!(own, wins(shape, set.clone(), known), "seed {seed}");
                assert_eq!(risk(guess.safest), risk(safest), "seed {seed}");
                assert!((guess.risk * set.len() as f64 - risk(guess.cell) as f64).abs() < 1e-9);
                assert!(guess.to_string().len() <= 90, "{guess}");
                reasons.push(guess.reason);
            }
            board.apply(Move::Dig(guess.map_or(safest, |guess| guess.cell)));
        }
    }
    use GuessReason::*;
    for reason in [Safest, TellsMore, SaferIsDead, Unavoidable] {
        assert!(reasons.contains(&reason), "{reason:?} never came up");
    }
}
