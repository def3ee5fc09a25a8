//! The boards that lessons begin with, held to the solver.

use std::vec::Vec;

use super::grid;
use super::slides::sums_are_true;
use crate::Fixed;
use crate::logic::rules::{Cell, Move, Position};
use crate::logic::solver::Solver;
use crate::logic::teach::{Example, FIRST_STEPS, Goal, Lesson, Tag};

fn all() -> impl Iterator<Item = (Lesson, &'static Example)> {
    let of = |&lesson: &Lesson| lesson.examples().iter().map(move |example| (lesson, example));
    Lesson::ALL.iter().flat_map(of).chain(FIRST_STEPS.iter().map(|it| (Lesson::AllMines, it)))
}

fn group(example: &Example, letter: u8) -> Vec<Cell> {
    example.tags().filter(|(_, tag)| *tag == Tag::Group(letter)).map(|(cell, _)| cell).collect()
}

#[test]
fn each_board_has_true_digits_and_shows_as_it_is_written() {
    for (lesson, example) in all() {
        let (shape, signs) = grid(example.rows);
        assert_eq!((example.size().shape(), grid(example.marks).0), (shape, shape));
        for (cell, sign) in shape.cells().zip(&signs).filter(|(_, sign)| sign.is_ascii_digit()) {
            let mines =
                shape.neighbours(cell).filter(|&it| b"*F".contains(&signs[shape.index(it)]));
            assert_eq!(mines.count(), usize::from(sign - b'0'), "{cell:?} of {example:?}");
        }
        let puzzle = example.puzzle(lesson, &mut Solver::<Fixed>::default());
        let board = puzzle.board::<Fixed>().unwrap();
        assert!(example.tiles().eq(board.tiles().iter().copied()), "{example:?}");
        for (cell, tag) in example.tags() {
            assert_eq!(board.number(cell).is_some(), tag == Tag::Lit, "{example:?}");
        }
        if let Some(number) = example.to_chord() {
            assert!(example.to_dig().eq(board.targets(Move::Chord(number))), "{example:?}");
        }
    }
}

#[test]
fn each_board_asks_only_for_what_is_proved_and_only_counting_needs_the_total() {
    let mut solver = Solver::<Fixed>::default();
    for (lesson, example) in all() {
        let puzzle = example.puzzle(lesson, &mut solver);
        let certain = |chance: Option<f64>| chance.filter(|chance| chance % 1.0 == 0.0);
        let cells = || example.size().shape().cells();
        let odds = solver.odds(puzzle.position()).unwrap();
        assert!(example.to_dig().all(|cell| odds.chance(cell) == Some(0.0)), "{example:?}");
        assert!(example.to_flag().all(|cell| odds.chance(cell) == Some(1.0)), "{example:?}");
        let asks = example.to_dig().chain(example.to_flag()).count();
        assert!(example.to_dig().next().and(example.to_flag().next()).is_none(), "{example:?}");
        assert_eq!(asks == 0, lesson == Lesson::Guessing, "{example:?}");
        let with: Vec<_> = cells().map(|cell| certain(odds.chance(cell))).collect();
        let odds = solver.odds_without_total(puzzle.position()).unwrap();
        let without: Vec<_> = cells().map(|cell| certain(odds.chance(cell))).collect();
        assert_eq!(with != without, lesson == Lesson::Counting, "{example:?}");
    }
}

#[test]
fn a_board_of_each_lesson_needs_its_technique() {
    let mut solver = Solver::<Fixed>::default();
    let mut needed = |lesson, example: &Example| {
        let puzzle = example.puzzle(lesson, &mut solver);
        let goals = example.to_flag().map(Goal::Mine).chain(example.to_dig().map(Goal::Safe));
        let goals = goals.chain(puzzle.safest().map(Goal::SafeNear));
        goals.map(|goal| solver.technique(puzzle.position(), goal).unwrap()).max().unwrap()
    };
    for &lesson in Lesson::ALL {
        assert!(lesson.examples().iter().any(|it| needed(lesson, it) == lesson), "{lesson}");
    }
}

/// The mines in some cells, which must be as many in each layout that fits the numbers.
fn always_in(position: Position<'_>, cells: &[Cell]) -> usize {
    let shape = position.size().shape();
    let covered: Vec<_> = shape.cells().filter(|&it| position.number(it).is_none()).collect();
    let mut counts = (0..1u32 << covered.len()).filter_map(|layout| {
        let is_mine = |cell: &Cell| {
            covered.iter().position(|it| it == cell).is_some_and(|place| layout >> place & 1 == 1)
        };
        let fits = |cell| match position.number(cell) {
            Some(number) => shape.neighbours(cell).filter(is_mine).count() == number.into(),
            None => is_mine(&cell) || position.tiles()[shape.index(cell)] == b' ',
        };
        shape.cells().all(fits).then(|| cells.iter().filter(|cell| is_mine(cell)).count())
    });
    let first = counts.next().unwrap();
    assert!(counts.all(|count| count == first), "{cells:?} of {position:?}");
    first
}

#[test]
fn each_group_holds_what_its_sentence_says() {
    for (lesson, example) in all().filter(|(_, example)| !ways_and_their_odds().contains(example)) {
        let puzzle = example.puzzle(lesson, &mut Solver::<Fixed>::default());
        assert!(sums_are_true(example.sentence), "{example:?}");
        let words: Vec<_> = example.sentence.split([' ', ',', '.', ':']).collect();
        for (letter, name) in (0..).zip(["A", "B", "C"]) {
            let cells = group(example, letter);
            let is_the_article = |place: usize| ["number", "flag"].contains(&words[place + 1]);
            let place = (0..words.len()).find(|&at| words[at] == name && !is_the_article(at));
            assert_eq!(place.is_some(), !cells.is_empty(), "{name} of {example:?}");
            let Some(place) = place else { continue };
            // Where no count goes with the letter, the sentence speaks of one mine.
            let said = match words[place + 1..] {
                ["holds", _, "-", _, "=", count, ..] | ["holds" | "has", count, ..] => count,
                _ if words[..place].ends_with(&["two", "in"]) => "2",
                _ => "1",
            };
            let held = always_in(puzzle.position(), &cells);
            assert_eq!(said.parse(), Ok(held), "{name} of {example:?}");
        }
    }
}

/// The boards of `guessing` that count the layouts.
fn ways_and_their_odds() -> &'static [Example] {
    &Lesson::Guessing.examples()[1..]
}

#[test]
fn the_ways_that_guessing_sketches_are_all_that_fit() {
    let (last, sketches) = ways_and_their_odds().split_last().unwrap();
    let puzzle = last.puzzle(Lesson::Guessing, &mut Solver::<Fixed>::default());
    let (position, shape) = (puzzle.position(), last.size().shape());
    let covered = || shape.cells().filter(|&cell| position.number(cell).is_none());
    let fits = |mines: &Vec<Cell>| {
        let around = |cell| shape.neighbours(cell).filter(|it| mines.contains(it)).count();
        shape.cells().all(|cell| position.number(cell).is_none_or(|it| around(cell) == it.into()))
    };
    let pairs = covered().enumerate().flat_map(|(place, first)| {
        covered().skip(place + 1).map(move |second| Vec::from([first, second]))
    });
    let sketched = |sketch: &Example| -> Vec<Cell> {
        assert!(sketch.tiles().eq(last.tiles()) && sketch.size() == last.size());
        sketch.tags().filter(|(_, tag)| *tag == Tag::SupposedMine).map(|(cell, _)| cell).collect()
    };
    let (fitting, shown): (Vec<_>, Vec<_>) =
        (pairs.filter(fits).collect(), sketches.iter().map(sketched).collect());
    assert!(fitting.iter().all(|way| shown.contains(way)) && shown.len() == fitting.len());
    assert_eq!((shown.len(), last.size().mines()), (5, 2));
    assert!(puzzle.safest().eq([0, 1].map(|letter| group(last, letter)[0])));
}
