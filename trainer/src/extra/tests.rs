//! Each board's claims.

use std::collections::BTreeSet;

use mines_core::solver::{GuessReason, Solver};

use super::guess::Layouts;
use super::*;
use crate::puzzle::tests::plain::Plain;

fn plain(sheet: &Sheet) -> Plain {
    Plain::new(&sheet.rows.replace(['m', 'o'], "."), sheet.tiles().position().size().mines())
}

/// The fewest clicks that win, of every sequence of the moves that `makes` allows.
fn fewest_clicks(sheet: &Sheet, makes: &[fn(Cell) -> Move]) -> usize {
    let (mut boards, mut seen, mut clicks) = (vec![sheet.board(&[])], BTreeSet::new(), 0);
    while !boards.iter().any(|board| board.state() == State::Won) {
        clicks += 1;
        for board in std::mem::take(&mut boards) {
            for action in
                board.shape().cells().flat_map(|it| makes.iter().map(move |make| make(it)))
            {
                let mut next = board.clone();
                next.apply(action);
                if next.state() != State::Lost && seen.insert(next.tiles().to_vec()) {
                    boards.push(next);
                }
            }
        }
    }
    clicks
}

#[test]
fn no_fewer_clicks_clear_a_board_and_each_cell_is_provable() {
    let mut figures = Vec::new();
    for sheet in COURSES[0].boards {
        assert_eq!(sheet.board(&[]).position(), sheet.tiles().position());
        let [safe, sure, _] = plain(sheet).answers().unwrap();
        assert!(sheet.cells(b".").eq(safe) && sheet.cells(b"m").eq(sure), "{}", sheet.rows);
        let fewest = fewest_clicks(sheet, &[Move::Dig, Move::Flag, Move::Chord]);
        assert_eq!(sheet.solution().len(), fewest);
        figures.push((fewest, fewest_clicks(sheet, &[Move::Dig])));
    }
    // Beside each is what digs alone would take.
    assert_eq!(figures, [(2, 3), (2, 2), (2, 3), (2, 4), (3, 5)]);
}

#[test]
fn the_right_guesses_win_most_and_are_the_solvers_advice() {
    let solver = &mut Solver::<Heap>::default();
    for sheet in COURSES[1].boards {
        let (tiles, rows) = (sheet.tiles(), sheet.rows);
        let (layouts, right): (_, Vec<_>) = (Layouts::of(&tiles), sheet.cells(b"o").collect());
        let [safe, sure, _] = plain(sheet).answers().unwrap();
        assert!(safe.is_empty() && sure.is_empty(), "{rows}");
        let chances = plain(sheet).chances().into_iter().filter(|it| !it.1);
        for (place, (.., chance)) in chances.enumerate() {
            assert!(
                (layouts.mines_on(place) as f64 / layouts.all.len() as f64 - chance).abs() < 1e-9
            );
        }
        let wins: Vec<_> = (0..layouts.covered.len()).map(|it| layouts.wins_from(it)).collect();
        let best = layouts.covered.iter().zip(&wins).filter(|it| Some(it.1) == wins.iter().max());
        let best: Vec<_> = best.map(|it| *it.0).collect();
        let advice = solver.weigh_guesses(tiles.position()).unwrap().unwrap();
        assert!(right.contains(&advice.cell), "{rows}");
        if let Aim::Guess(_, Some(_)) = sheet.aim {
            // A pair is sealed if each cell that could show a number touches both or neither.
            let is_sealed = |pair: &[Cell]| {
                let touches =
                    |cell| tiles.shape().neighbours(cell).filter(|it| pair.contains(it)).count();
                sheet.cells(b".o012345678").all(|cell| pair.contains(&cell) || touches(cell) != 1)
            };
            let even = plain(sheet).chances().into_iter().filter(|it| it.2 == 0.5).map(|it| it.0);
            let other: Vec<_> = even.filter(|cell| !right.contains(cell)).collect();
            assert!(right.len() == 2 && is_sealed(&right), "{rows}");
            assert!(other.is_empty() || other.len() == 2 && !is_sealed(&other), "{rows}");
            assert!(
                advice.reason == GuessReason::Unavoidable && best.contains(&right[0]),
                "{rows}"
            );
        } else {
            assert_eq!(best, right, "{rows}");
        }
    }
}

#[test]
fn a_learner_goes_through_both_with_a_slip_on_each_board() {
    for course in &COURSES {
        let mut visit = Visit::new(course.name).unwrap();
        for sheet in course.boards {
            let is_guess = matches!(sheet.aim, Aim::Guess(..));
            let slip = sheet.cells(if is_guess { b"." } else { b"m" }).next().unwrap();
            visit.play(Move::Dig(slip)).unwrap();
            assert!(visit.stage() == Stage::Wrong && !visit.view().text.is_empty());
            visit.give_up();
            assert!(visit.view().text.contains(sheet.because) && visit.view().framed.len() >= 2);
            visit.try_again();
            sheet.solution().into_iter().for_each(|action| visit.play(action).unwrap());
            assert_eq!(visit.stage(), Stage::Right);
            visit.go_on();
        }
        assert_eq!((visit.stage(), &*visit.view().text), (Stage::Over, course.ending));
    }
}
