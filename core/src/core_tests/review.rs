//! Verdicts as pictures, and whole reviews against brute force.

use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::vec::Vec;

use super::guess::{bit, layouts_of};
use super::sealed::sealed_regions;
use super::{at, layout};
use crate::logic::deal::Deal;
use crate::logic::review::{Finding, Kind, Review, judge, look_back};
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::Move::{Chord, Dig, Flag};
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Size, tile};
use crate::logic::solver::{FirstDig, Knowledge, Solver};
use crate::logic::teach::Lesson;
use crate::{Fixed, Heap};

/// The finding at the last of `moves`, which come a second apart.
fn last_finding(mines: &str, first_dig: FirstDig, moves: &[Move]) -> Option<Finding> {
    let mut board = Board::new(layout(mines)).unwrap();
    let (&last, earlier) = moves.split_last().unwrap();
    earlier.iter().for_each(|&action| _ = board.apply(action));
    let timed = (0..).step_by(1000).zip(earlier.iter().copied());
    look_back(&mut Solver::default(), &board, first_dig, last, timed)
}

fn verdict(mines: &str, moves: &[Move]) -> String {
    last_finding(mines, FirstDig::SafeAnywhere, moves).unwrap().to_string()
}

#[test]
fn a_sealed_fifty_fifty_is_unavoidable_beside_a_safe_cell() {
    let moves = [Dig(at(3, 0)), Dig(at(0, 0))];
    let finding = last_finding("*.....*. ........", FirstDig::SafeAnywhere, &moves).unwrap();
    assert_eq!((finding.kind, finding.least_risk), (Kind::UnavoidableGuess, Some(0.0)));
}

#[test]
fn a_fifty_fifty_that_another_cell_could_settle_is_not_unavoidable() {
    let sentence = "A forced guess at 50% risk. The safest cell had 25%.";
    assert_eq!(verdict("*.....*", &[Dig(at(1, 0)), Dig(at(0, 0))]), sentence);
}

#[test]
fn a_fatal_chord_names_the_wrong_flag_and_its_latest_placing() {
    let flag = Flag(at(2, 0));
    let moves = [Dig(at(1, 0)), flag, flag, flag, Flag(at(6, 0)), Chord(at(1, 0))];
    let sentence = "The chord trusted a wrong flag at column 3, row 1, placed at 3.0 s.";
    assert_eq!(verdict("*.....*", &moves), sentence);
}

#[test]
fn a_mistake_names_the_technique_that_it_missed() {
    let moves = [Dig(at(0, 0)), Dig(at(2, 0))];
    let finding = last_finding("..*..*", FirstDig::SafeAnywhere, &moves).unwrap();
    assert_eq!((finding.kind, finding.technique), (Kind::Mine, Some(Lesson::AllMines)));
    let moves = [Dig(at(0, 1)), Dig(at(1, 1)), Dig(at(4, 0))];
    let finding = last_finding("*..*. ....*", FirstDig::SafeAnywhere, &moves).unwrap();
    assert_eq!((finding.kind, finding.technique), (Kind::NeedlessGuess, Some(Lesson::OneOne)));
}

#[test]
fn a_first_dig_is_judged_by_what_was_promised() {
    let first = |promise, x| {
        last_finding("*....", promise, &[Dig(at(x, 0))]).map(|finding| finding.to_string())
    };
    let by_chance = Some("A forced guess at 20% risk, and no cell was safer.".into());
    assert_eq!(first(FirstDig::SafeAnywhere, 1), None);
    assert_eq!(first(FirstDig::SafeAnywhere, 0), by_chance);
    assert_eq!(first(FirstDig::Chance, 1), by_chance);
    assert_eq!(first(FirstDig::SafeAt(at(4, 0)), 4), None);
    let off_the_start = Some("A needless guess at 25% risk: the start was safe.".into());
    assert_eq!(first(FirstDig::SafeAt(at(4, 0)), 0), off_the_start);
}

#[test]
fn a_position_that_is_too_complex_is_not_judged() {
    let tiles = [" ".repeat(19), " 2".repeat(9) + " "].concat().repeat(9);
    let position = Position::new(Size::new(19, 18, 90).unwrap(), tiles.as_bytes()).unwrap();
    let knowledge = Knowledge::new(position, FirstDig::Made);
    let finding = judge(&mut Solver::<Fixed>::default(), knowledge, Dig(at(0, 0))).unwrap();
    assert_eq!((finding.kind, finding.risk), (Kind::NotJudged, None));
}

#[test]
fn the_three_longest_thinks_are_kept_with_their_techniques() {
    let board = Board::new(layout("*..*. ....*")).unwrap();
    let (mut review, mut solver) = (Review::new(board, FirstDig::SafeAnywhere), Solver::default());
    let moves = [
        (0, Flag(at(0, 0))),
        (60_000, Dig(at(0, 1))),
        (69_000, Dig(at(1, 1))),
        // A click that changes nothing does not end a think.
        (72_000, Dig(at(1, 1))),
        (74_000, Dig(at(2, 0))),
        (76_000, Dig(at(2, 1))),
        (79_000, Dig(at(1, 0))),
    ];
    for (time_ms, action) in moves {
        review.step(&mut solver, time_ms, action);
    }
    let thinks: Vec<_> = review.thinks().iter().map(|it| (it.index, it.length_ms)).collect();
    assert_eq!(thinks, [(2, 9000), (4, 5000), (6, 3000)]);
    assert_eq!(review.thinks()[0].to_string(), "A think of 9.0 s. No cell was provably safe.");
    assert_eq!(review.thinks()[1].technique, Some(Lesson::OneOne));
    assert_eq!([2, 4].map(|at| review.mark(at)), [Some(Kind::ForcedGuess), Some(Kind::LongThink)]);
}

/// The kind, the risk and the least risk of digging `cells`.
fn brute_force(board: &Board<Heap>, cells: u32) -> Option<(Kind, f64, f64)> {
    let (shape, set) = (board.shape(), layouts_of(board.position()));
    let risk_of = |cells: u32| {
        set.iter().filter(|&&layout| layout & cells != 0).count() as f64 / set.len() as f64
    };
    let is_open = |cell: &Cell| board.tile(*cell).and_then(tile::number).is_some();
    let covered = || shape.cells().filter(|cell| !is_open(cell)).map(|cell| bit(shape, cell));
    let (risk, least) = (risk_of(cells), covered().map(risk_of).fold(1.0, f64::min));
    // A chord is unavoidable only if it risks no more than one of its cells does.
    let is_sealed = || {
        let sealed: u32 = sealed_regions(board.position(), &set).iter().sum();
        covered().any(|cell| cell & cells & sealed != 0 && risk_of(cell) == risk)
    };
    let kind = match risk {
        0.0 => return None,
        1.0 => Kind::Mine,
        _ if is_sealed() => Kind::UnavoidableGuess,
        _ if least == 0.0 => Kind::NeedlessGuess,
        _ => Kind::ForcedGuess,
    };
    Some((kind, risk, least))
}

/// A move by someone who is lucky more often than careful.
fn careless_move(board: &Board<Heap>, rng: &mut Rng) -> Move {
    loop {
        let cell = Cell::new(rng.below(board.shape().width()), rng.below(board.shape().height()));
        let (is_mine, slips) = (board.layout().is_mine(cell), rng.below(8) == 0);
        match rng.below(3) {
            0 if !is_mine || slips => return Dig(cell),
            1 if is_mine || slips || board.tile(cell) == Some(tile::FLAG) => return Flag(cell),
            2 => return Chord(cell),
            _ => {}
        }
    }
}

#[test]
fn findings_and_risks_equal_brute_force() {
    let (mut solver, mut met) = (Solver::default(), BTreeSet::new());
    for seed in 0..900 {
        let size: Size = ["4x4n4", "5x3n4", "8x2n3"][seed as usize % 3].parse().unwrap();
        let (shape, mut rng) = (size.shape(), Rng::new(seed, Stream::Start));
        let mines = Deal::SafeStart.mines(size, at(0, 0), seed).unwrap();
        let mut board = Board::new(Layout::new(shape, mines).unwrap()).unwrap();
        board.apply(Dig(at(0, 0)));
        let (mut review, mut survival) = (Review::new(board.clone(), FirstDig::Made), 1.0);
        let mut kinds = Vec::new();
        while !board.state().is_over() {
            let action = careless_move(&board, &mut rng);
            let found = look_back(&mut solver, &board, FirstDig::Made, action, []);
            let dug = board.targets(action).iter().map(|&cell| bit(shape, cell)).sum();
            let expected = brute_force(&board, dug);
            let flags_a_safe_cell = action == Flag(action.cell())
                && board.tile(action.cell()) == Some(tile::UNREVEALED)
                && !board.layout().is_mine(action.cell());
            let kind = expected.map(|it| it.0).or(flags_a_safe_cell.then_some(Kind::WrongFlag));
            assert_eq!(found.map(|it| it.kind), kind, "seed {seed}, {action:?}");
            board.apply(action);
            if let (Some(found), Some((kind, risk, least))) = (found, expected) {
                assert!((found.risk.unwrap() - risk).abs() < 1e-12, "seed {seed}, {found:?}");
                assert!((found.least_risk.unwrap() - least).abs() < 1e-12, "seed {seed}");
                survival *= if kind == Kind::Mine { 1.0 } else { 1.0 - risk };
            }
            if let Some(found) = found {
                let (is_chord, sentence) = (action == Chord(action.cell()), found.to_string());
                assert_eq!(found.wrong_flag.is_some(), is_chord && board.exploded().is_some());
                assert!(sentence.is_ascii() && sentence.len() <= 90, "{sentence}");
                met.insert((found.kind.name(), is_chord));
            }
            review.step(&mut solver, 0, action);
            assert_eq!(review.mark(kinds.len()), kind, "seed {seed}");
            kinds.push(kind);
        }
        assert!((review.survival() - survival).abs() < 1e-12, "seed {seed}");
        for &kind in kinds.iter().flatten() {
            let count = kinds.iter().filter(|other| **other == Some(kind)).count();
            assert_eq!(review.count(kind) as usize, count, "seed {seed}");
        }
    }
    // Four kinds of dig, the same of chord, and the wrong flag.
    assert_eq!(met.len(), 9, "only {met:?} came up");
}
