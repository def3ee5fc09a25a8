use std::string::{String, ToString};
use std::vec::Vec;

use super::{at, grid, picture};
use crate::logic::rules::{Cell, Position, Size};
use crate::logic::solver::{Impossible, Role, SolveError, Solver};
use crate::{Fixed, Heap};

fn position(rows: &str, mines: u32) -> (Size, Vec<u8>) {
    let (shape, tiles) = grid(rows);
    let tiles = tiles.into_iter().map(|tile| if tile == b'.' { b' ' } else { tile }).collect();
    (Size::new(shape.width(), shape.height(), mines).unwrap(), tiles)
}

fn odds(rows: &str, mines: u32) -> Result<Vec<f64>, SolveError> {
    let (size, tiles) = position(rows, mines);
    let mut solver = Solver::<Heap>::default();
    let odds = solver.odds(Position::new(size, &tiles).unwrap())?;
    Ok(size.shape().cells().filter_map(|cell| odds.chance(cell)).collect())
}

/// The sentence, and a picture with `c` for a clue, `p` for a number that proves a mine, `s`, `m`
/// and `g` for a safe cell, a mine and a guess.
fn hint(rows: &str, mines: u32) -> (String, String) {
    let (size, tiles) = position(rows, mines);
    let hint = Solver::<Fixed>::default()
        .hint(Position::new(size, &tiles).unwrap(), Cell::default())
        .unwrap();
    let letters = (0..tiles.len()).map(|index| match hint.role(index) {
        Role::None => b'-',
        Role::Clue => b'c',
        Role::Support => b'p',
        Role::Safe => b's',
        Role::Mine => b'm',
        Role::Guess => b'g',
        Role::Broken => b'!',
    });
    (hint.to_string(), picture(size.shape(), letters))
}

#[track_caller]
fn check(rows: &str, mines: u32, marks: &str, sentence: &str) {
    assert_eq!(hint(rows, mines), (sentence.into(), marks.into()));
}

#[test]
fn odds_weigh_the_mine_total() {
    // One mine between the ones leaves the other to three cells; two leave none.
    assert_eq!(odds(".1.1....", 2).unwrap(), [0.25, 0.75, 0.25, 0.25, 0.25, 0.25]);
    assert_eq!(odds(".1.1....", 1).unwrap(), [0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
}

#[test]
fn flags_are_not_trusted_but_mines_on_show_are() {
    assert_eq!(odds("F1.", 1).unwrap(), [0.5, 0.5]);
    assert_eq!(odds("*1.", 1).unwrap(), [1.0, 0.0]);
}

#[test]
fn an_impossible_position_says_why() {
    let cases = [
        ("1.3", 1, Impossible::NoRoom(at(2, 0))),
        ("*1*", 2, Impossible::Overfilled(at(1, 0))),
        (".1..1.", 1, Impossible::TooFewMines { total: 1, fewest: 2 }),
        ("12 ..", 1, Impossible::Overfilled(at(0, 0))),
        (".13. ....", 4, Impossible::TooManyMines { total: 4, most: 3 }),
    ];
    for (rows, mines, reason) in cases {
        assert_eq!(odds(rows, mines), Err(reason.into()), "{rows}");
    }
    assert!(matches!(
        odds(".... .16. ....", 6),
        Err(SolveError::Impossible(Impossible::Contradiction(_)))
    ));
}

#[test]
fn a_lattice_is_too_complex_for_the_device() {
    let rows = [".".repeat(19), ".2".repeat(9) + "."].join(" ") + " ";
    let (size, tiles) = position(&rows.repeat(9), 90);
    let result = Solver::<Fixed>::default().odds(Position::new(size, &tiles).unwrap()).map(drop);
    assert_eq!(result, Err(SolveError::TooComplex));
}

#[test]
fn a_hint_is_found_beside_a_lattice_that_is_too_complex() {
    let lattice = [".".repeat(19), ".2".repeat(9) + "."].join(" ") + " ";
    let corner =
        ["...1.", "....2", "..1..", "....."].map(|row| ".".repeat(14) + row + " ").concat();
    let rows = corner + &lattice.repeat(8);
    let (size, tiles) = position(&rows, 90);
    let (position, mut solver) = (Position::new(size, &tiles).unwrap(), Solver::<Fixed>::default());
    assert_eq!(solver.odds(position).map(drop), Err(SolveError::TooComplex));
    assert!(solver.hint(position, Cell::default()).unwrap().safe().eq([at(16, 1)]));
}

#[test]
fn a_huge_board_does_not_overflow() {
    let rows = std::format!("1{} ", ".".repeat(254)) + &(".".repeat(255) + " ").repeat(254);
    let chances = odds(&rows, 13_000).unwrap();
    assert!(
        (chances[0] - 1.0 / 3.0).abs() < 1e-12 && (chances[1] - 12_999.0 / 65_021.0).abs() < 1e-12
    );
}

#[test]
fn one_clue_beside_a_right_flag() {
    check(
        "1F1..",
        2,
        "-mcs-",
        "This 1 already touches its mine, so its other neighbours are safe.",
    );
}

#[test]
fn one_clue_through_a_mine_that_has_no_flag() {
    check(
        "1.1..",
        2,
        "pmcs-",
        "The left 1 has just one covered neighbour: a mine. That fills the right 1, so its other neighbours are safe.",
    );
}

#[test]
fn every_mine_that_a_sentence_counts_is_marked() {
    assert_eq!(hint(".2.1..", 3).1, "mpmcs-");
}

#[test]
fn two_clues() {
    check(
        "..... 11...",
        3,
        "--s-- ccs--",
        "The left 1's mine must also touch the right 1. That fills the right 1, so its other neighbours are safe.",
    );
    check(
        ".13. ....",
        3,
        "sccm s--m",
        "The 3 needs 3 mines, so at least 1 must also touch the 1. That fills the 1, so its other neighbours are safe.",
    );
}

#[test]
fn several_clues() {
    let sentence = "In every way to place mines around the 1, 2 and 1 together, the same cell stays clear. So it is safe.";
    check("...1. ....2 ..1..", 4, "---c- --s-c --c--", sentence);
}

#[test]
fn the_mine_total() {
    let sentence = "Count the mines: 1 of 1 still to find. However you fit just 1 to the numbers, the safe cells stay clear.";
    check(".1..", 1, "-c-s", sentence);
}

#[test]
fn a_guess_is_the_safest_cell() {
    let sentence = "No cell is provably safe, so you must guess. This one is the safest, with a mine chance of 25%.";
    assert_eq!(hint(".1.....", 2), (sentence.into(), "------g".into()));
}

#[test]
fn a_flag_is_called_wrong_only_when_that_is_provable() {
    let sentence =
        "A flag is wrong. This 1 already touches its mine, so its other neighbours are safe.";
    check("1.1...F1F1", 3, "------scm-", sentence);
    assert!(!hint("F1.", 1).0.contains("wrong"));
}
