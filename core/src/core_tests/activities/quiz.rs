//! Any position as a puzzle, against a count of every layout.

use std::collections::BTreeSet;
use std::vec::Vec;

use crate::activity::{Face, FirstTry, Look, Pick, Question, Quiz, QuizAction, QuizStage};
use crate::core_tests::at;
use crate::core_tests::guess::{bit, layouts_of};
use crate::logic::deal::Deal;
use crate::logic::memory::Heap;
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Size, State, tile};
use crate::logic::solver::Solver;
use crate::logic::teach::Answer;

fn tap(cell: Cell) -> QuizAction {
    QuizAction::Pick(Pick::Tap(cell))
}

/// Some layout has just the sketched mines around the numbers that touch the cell.
fn check_the_sketch(quiz: &Quiz, cell: Cell, layouts: &[u32]) {
    let (position, shape) = (quiz.position(), quiz.position().size().shape());
    let mut looks = std::vec![Look::plain(Face::Covered); shape.area()];
    quiz.sight().draw(&mut looks);
    let is_mine = |cell| matches!(looks[shape.index(cell)].face(), Face::SupposedMine | Face::Flag);
    assert_eq!(is_mine(cell), quiz.question() == Question::SafeCell);
    let numbers = shape.neighbours(cell).filter(|&near| position.number(near).is_some());
    let near: Vec<_> = numbers.flat_map(|number| shape.neighbours(number)).chain([cell]).collect();
    let fits = |mines: &u32| near.iter().all(|&it| (mines & bit(shape, it) != 0) == is_mine(it));
    assert!(layouts.iter().any(fits));
}

/// Taps each covered cell in turn, and gives the kinds of answer that it met.
fn check(position: Position<'_>, solver: &mut Solver<Heap>) -> Vec<std::string::String> {
    let Some(fresh) = Quiz::new(position, solver).unwrap() else { return Vec::new() };
    let (shape, layouts) = (position.size().shape(), layouts_of(position));
    let mined = |cell| layouts.iter().filter(|&mines| mines & bit(shape, cell) != 0).count();
    let showing = |wanted| {
        let tiles = shape.cells().zip(fresh.position().tiles());
        tiles.filter(move |&(_, &tile)| tile == wanted).map(|(cell, _)| cell)
    };
    assert!(showing(tile::FLAG).all(|cell| mined(cell) == layouts.len()));
    let least = showing(tile::UNREVEALED).map(mined).min().unwrap();
    let has_a_mine = showing(tile::UNREVEALED).any(|cell| mined(cell) == layouts.len());
    let wanted = if least > 0 && has_a_mine { layouts.len() } else { least };
    let answer = |cell| {
        let mut quiz = fresh.clone();
        quiz.act(tap(cell), solver);
        let QuizStage::Answered(_, answer) = quiz.stage() else { panic!("{cell} was not judged") };
        assert_eq!(answer == Answer::Right, mined(cell) == wanted);
        if answer == Answer::Unproved {
            check_the_sketch(&quiz, cell, &layouts);
        }
        std::format!("{:?} {answer:?}", quiz.question()).replace(char::is_numeric, "")
    };
    showing(tile::UNREVEALED).map(answer).collect()
}

#[test]
fn verdicts_and_sketches_equal_brute_force() {
    let (mut met, solver) = (BTreeSet::new(), &mut Solver::default());
    for seed in 0..90 {
        let size: Size = ["4x4n4", "5x3n4", "8x2n3"][seed as usize % 3].parse().unwrap();
        let (shape, mut rng) = (size.shape(), Rng::new(seed, Stream::Start));
        let mines = Deal::SafeStart.mines(size, at(0, 0), seed).unwrap();
        let mut board = Board::<Heap>::new(Layout::new(shape, mines).unwrap()).unwrap();
        board.apply(Move::Dig(at(0, 0)));
        for _ in 0..8 {
            if board.state() == State::Playing {
                met.extend(check(board.position(), solver));
            }
            let cell = shape.cell(rng.below(shape.area() as u32) as usize);
            let flags = board.layout().is_mine(cell) || rng.below(4) == 0;
            board.apply(if flags { Move::Flag(cell) } else { Move::Dig(cell) });
        }
    }
    assert_eq!(met.len(), 7, "{met:?}");
}

#[test]
fn notes_and_chords_are_never_judged_and_only_the_first_try_counts() {
    let solver = &mut Solver::default();
    let position = Position::new("3x2n1".parse().unwrap(), b"   111").unwrap();
    let fresh = Quiz::new(position, solver).unwrap().unwrap();
    let mut after = |actions: &[QuizAction]| {
        let mut quiz = fresh.clone();
        actions.iter().for_each(|&action| _ = quiz.act(action, solver));
        quiz.first_try()
    };
    let (safe, mine, number) = (at(0, 0), at(1, 0), at(0, 1));
    let wrong_note = QuizAction::Pick(Pick::Move(Move::Flag(safe)));
    assert_eq!(after(&[wrong_note, tap(number), tap(safe)]), None);
    assert_eq!(after(&[QuizAction::FlagMode(true), tap(mine), QuizAction::ShowSolution]), None);
    assert_eq!(after(&[wrong_note, wrong_note, tap(safe), tap(mine)]), Some(FirstTry::Solved));
    assert_eq!(after(&[tap(mine), QuizAction::TryAgain, tap(safe)]), Some(FirstTry::Missed));
    assert_eq!(after(&[QuizAction::Hint, tap(safe)]), Some(FirstTry::Helped));
}
