//! The review of a large board, against solving each position afresh.

use std::collections::BTreeMap;
use std::vec::Vec;

use super::at;
use crate::Heap;
use crate::logic::review::{Finding, Review, look_back};
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Board, Cell, Layout, Move, Size, tile};
use crate::logic::solver::{FirstDig, Solver};

/// Mostly a lucky dig, `scatter` times in 100 anywhere and else beside a number. At times a flag,
/// right or wrong, or a chord.
fn lucky_move(board: &Board<Heap>, scatter: u32, rng: &mut Rng) -> Move {
    let shape = board.shape();
    let is_anywhere = rng.below(100) < scatter;
    for tries in 0.. {
        let cell = at(rng.below(shape.width()), rng.below(shape.height()));
        let is_open = |near: Cell| board.number(near).is_some();
        let is_in_reach = is_anywhere || tries > 2000 || shape.neighbours(cell).any(is_open);
        let action = match board.tile(cell) {
            Some(tile::UNREVEALED) if board.layout().is_mine(cell) || rng.below(50) == 0 => {
                Move::Flag(cell)
            }
            Some(tile::UNREVEALED) => Move::Dig(cell),
            Some(tile::FLAG) if !board.layout().is_mine(cell) => Move::Flag(cell),
            _ => Move::Chord(cell),
        };
        let is_lucky = board.targets(action).iter().all(|&dug| !board.layout().is_mine(dug));
        if is_in_reach && is_lucky && board.would_change(action) {
            return action;
        }
    }
    unreachable!()
}

fn without_risk(finding: Option<Finding>) -> Option<Finding> {
    let mut finding = finding?;
    finding.risk = None;
    Some(finding)
}

#[test]
fn working_only_on_what_changed_gives_the_same_findings() {
    let (mut solver, mut met) = (Solver::default(), BTreeMap::new());
    for (seed, (size, scatter)) in
        (0..).zip([("130x8n220", 100), ("35x30n215", 4), ("255x5n150", 30)])
    {
        let (size, mut rng) = (size.parse::<Size>().unwrap(), Rng::new(seed, Stream::Start));
        let mut cells: Vec<_> = size.shape().cells().skip(1).collect();
        cells.sort_by_cached_key(|_| rng.seed());
        let mines = cells.into_iter().take(size.mines() as usize);
        let mut board = Board::new(Layout::new(size.shape(), mines).unwrap()).unwrap();
        board.apply(Move::Dig(at(0, 0)));
        let mut review = Review::new(board.clone(), FirstDig::Made);
        while !board.state().is_over() {
            let (index, action) = (review.steps(), lucky_move(&board, scatter, &mut rng));
            let expected = look_back(&mut solver, &board, FirstDig::Made, action, []);
            review.step(&mut solver, 0, action);
            let found = review.look_back(index, &mut solver, (&board, FirstDig::Made), action, []);
            assert_eq!(without_risk(found), without_risk(expected), "{size}, move {index}");
            let risk = |it: Option<Finding>| it.and_then(|it| it.risk).unwrap_or(0.0);
            assert!((risk(found) - risk(expected)).abs() < 1e-10, "{found:?} {expected:?}");
            *met.entry(review.mark(index).map(|kind| kind.name())).or_insert(0) += 1;
            board.apply(action);
        }
    }
    let kinds: Vec<_> = met.keys().flatten().copied().collect();
    assert_eq!(kinds, ["forced-guess", "needless-guess", "unavoidable-guess", "wrong-flag"]);
    assert!(met[&Some("needless-guess")] > 300, "{met:?}");
}
