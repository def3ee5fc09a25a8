use std::vec::Vec;

use super::proofs::check;
use super::{at, picture};
use crate::Fixed;
use crate::logic::rules::{Board, Cell, Layout, Move, tile};
use crate::logic::solver::Solver;
use crate::logic::teach::{Answer, Goal, Lesson, Puzzle, PuzzleMaker};

/// These were read and found plain. If the maker changes, choose their seeds anew.
#[test]
fn the_worked_examples_are_the_chosen_ones() {
    let pictures = [
        "..1000 ..2100 .3.100 ..3200 ...100",
        "...F10 ...110 ...100 ..F211 ...2..",
        "...1000 ...2000 ..F2000 ...2111 ....... ....... .......",
        "000001. 000002. 122212. ....... ....... ....... .......",
        "...... ...F21 ...210 .32100 ...100 ...100",
        "...1000 ...2000 ...1000 ...2111 ....2.. ....... .......",
        "0001... 0002... 0002F.. 1113... ..1.... ....... .......",
        "..1.... 111.... 001.... 001.... 001.... 122.... ..F....",
        "...... 2FF4F2 122211 110000 F10000 110000",
        "..F100 ..2100 ..1011 ..312F ....3. ......",
        "....... ....... .....2. 12..2.. 0122211 01..1.. 01..1..",
        "000000 000000 012221 01FF4F 024... 01F...",
    ];
    for (&lesson, expected) in Lesson::ALL.iter().zip(pictures) {
        let puzzle = PuzzleMaker::example(lesson).finish(&mut Solver::<Fixed>::default());
        let position = puzzle.position();
        assert_eq!(picture(position.size().shape(), position.tiles().iter().copied()), expected);
    }
}

#[test]
fn every_answer_is_judged_and_every_wrong_one_explained() {
    let mut solver = Solver::<Fixed>::default();
    for (seed, &lesson) in (0..120).zip(Lesson::ALL.iter().cycle()) {
        let puzzle = PuzzleMaker::new(lesson, seed).finish(&mut solver);
        let position = puzzle.position();
        assert_eq!(puzzle.board::<Fixed>().unwrap().position(), position);
        let first = puzzle.goal().and_then(|goal| solver.prove(position, goal).unwrap());
        assert_eq!(first.map_or(Lesson::Guessing, |proof| proof.technique()), lesson);
        assert_eq!(puzzle.judge(Move::Dig(at(7, 0))), None);
        for (cell, &shown) in position.size().shape().cells().zip(position.tiles()) {
            let answers = [Move::Dig(cell), Move::Flag(cell)].map(|action| puzzle.judge(action));
            let is_safest = puzzle.safest().any(|safest| safest == cell);
            let expected = match solver.odds(position).unwrap().chance(cell) {
                _ if shown != tile::UNREVEALED => [None; 2],
                _ if is_safest => [Some(Answer::Right), None],
                _ if lesson == Lesson::Guessing => [Some(Answer::Riskier), None],
                Some(0.0) => [Answer::Right, Answer::Disproved(Goal::Safe(cell))].map(Some),
                Some(1.0) => [Answer::Disproved(Goal::Mine(cell)), Answer::Right].map(Some),
                _ => [Some(Answer::Unproved); 2],
            };
            assert_eq!(answers, expected, "{lesson} {seed} {cell}");
            for (answer, is_mine) in answers.into_iter().zip([true, false]) {
                match answer {
                    Some(Answer::Disproved(goal)) => {
                        let proof = solver.prove(position, goal).unwrap().unwrap();
                        assert_eq!(proof.technique(), lesson);
                        check(position, &proof, &[cell], is_mine);
                        assert!(puzzle.arrangement(cell, !is_mine, &mut solver).unwrap().is_none());
                    }
                    Some(Answer::Unproved) => check_arrangement(&puzzle, cell, is_mine),
                    _ => {}
                }
            }
        }
    }
}

#[track_caller]
fn check_arrangement(puzzle: &Puzzle, cell: Cell, is_mine: bool) {
    let mines = puzzle.arrangement(cell, is_mine, &mut Solver::<Fixed>::default());
    let (position, mines) = (puzzle.position(), mines.unwrap().unwrap().collect::<Vec<_>>());
    assert_eq!(mines.contains(&cell), is_mine);
    let shape = position.size().shape();
    let mut board = Board::<Fixed>::new(Layout::new(shape, mines).unwrap()).unwrap();
    for (cell, &shown) in shape.cells().zip(position.tiles()) {
        if shown == tile::FLAG {
            assert!(board.layout().is_mine(cell) && board.apply(Move::Flag(cell)));
        } else if shown != tile::UNREVEALED {
            board.apply(Move::Dig(cell));
        }
    }
    assert_eq!(board.position(), position);
}
