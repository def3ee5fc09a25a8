use std::format;
use std::string::{String, ToString};
use std::vec::Vec;

use super::step_checker::{Cells, Checker, Claim, Forcing};
use super::{at, grid, picture};
use crate::logic::deal::Deal;
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Size};
use crate::logic::solver::Solver;
use crate::logic::teach::{Bound, Goal, Lesson, Proof, Trial};
use crate::{Fixed, Heap};

fn with_position<T>(text: &str, mines: u32, work: impl FnOnce(Position<'_>) -> T) -> T {
    let (shape, tiles) = grid(text);
    let tiles: Vec<_> = tiles.iter().map(|&tile| if tile == b'.' { b' ' } else { tile }).collect();
    work(Position::new(Size::new(shape.width(), shape.height(), mines).unwrap(), &tiles).unwrap())
}

fn prove(text: &str, mines: u32, goal: Goal) -> Option<Proof<Fixed>> {
    with_position(text, mines, |position| Solver::default().prove(position, goal).unwrap())
}

fn pairs(cells: impl Iterator<Item = Cell>) -> Cells {
    cells.map(|cell| (cell.x, cell.y)).collect()
}

/// Holds a proof to the checker, whole and with each step removed.
#[track_caller]
pub fn check(position: Position<'_>, proof: &Proof<Fixed>, cells: &[Cell], are_mines: bool) {
    let shape = position.size().shape();
    let context = || {
        let steps: Vec<_> = proof.steps().map(|step| (step.clue(), step.bound())).collect();
        format!("{} {steps:?}", picture(shape, position.tiles().iter().copied()))
    };
    let mut solver = Solver::<Heap>::default();
    let odds = solver.odds(position).unwrap();
    for flag in proof.given() {
        assert!(b"F*".contains(&position.tiles()[shape.index(flag)]), "{}", context());
        assert_eq!(odds.chance(flag), Some(1.0), "{}", context());
    }
    let checker = Checker {
        tiles: position.tiles(),
        width: shape.width(),
        total: position.size().mines(),
        given: pairs(proof.given()),
    };
    let mut steps = Vec::new();
    for step in proof.steps() {
        assert!(step.to_string().is_ascii(), "{step}");
        assert!(step.uses().all(|used| used.index() < step.index()));
        steps.push(Claim {
            clue: step.clue().map(|cell| (cell.x, cell.y)),
            cells: pairs(step.cells()),
            least: step.least().into(),
            most: step.most().into(),
        });
    }
    let cells = pairs(cells.iter().copied());
    assert!(
        !cells.is_empty() && checker.accepts(&steps, &cells, are_mines.into()),
        "{}",
        context()
    );
    for index in 0..steps.len() {
        // The search may bound a group on one side before it meets a number that gives both.
        let Claim { cells: own, least, most, .. } = &steps[index];
        let is_outdone = |later: &Claim| later.cells == *own && later.least == later.most;
        if least < most && steps[index + 1..].iter().any(is_outdone) {
            continue;
        }
        let mut fewer = steps.clone();
        fewer.remove(index);
        assert!(!checker.accepts(&fewer, &cells, are_mines.into()), "{index}: {}", context());
    }
}

/// The same for a trial.
#[track_caller]
pub fn check_trial(position: Position<'_>, trial: &Trial<Fixed>) {
    let (shape, tiles) = (position.size().shape(), position.tiles());
    let context = || format!("{} {trial:?}", picture(shape, tiles.iter().copied()));
    let total = position.size().mines();
    let checker = Checker { tiles, width: shape.width(), total, given: Cells::new() };
    let pair = |cell: Cell| (cell.x, cell.y);
    let links = trial.consequences().map(|link| Forcing {
        clue: link.clue().map(pair),
        cells: pairs(link.cells()),
        are_mines: link.are_mines(),
    });
    let (links, broken): (Vec<_>, _) = (links.collect(), trial.broken().unwrap().map(pair));
    assert!(checker.accepts_trial(pair(trial.cell()), &links, broken), "{}", context());
    for index in 0..links.len() {
        let mut fewer = links.clone();
        fewer.remove(index);
        assert!(!checker.accepts_trial(pair(trial.cell()), &fewer, broken), "{}", context());
    }
}

#[test]
fn the_checker_accepts_the_proofs_of_real_games_and_needs_every_step() {
    let mut solver = Solver::<Fixed>::default();
    let (mut proofs, mut techniques) = (0, Vec::new());
    for seed in 0..240 {
        let size = if seed % 40 < 2 { Size::EXPERT } else { Size::HARD };
        let mines = Deal::SafeStart.mines(size, at(4, 4), seed).unwrap();
        let mut board = Board::<Heap>::new(Layout::new(size.shape(), mines).unwrap()).unwrap();
        board.apply(Move::Dig(at(4, 4)));
        while !board.state().is_over() {
            let (hint, proof) = solver.hint_with_proof(board.position(), at(4, 4)).unwrap();
            let safe: Vec<_> = hint.safe().collect();
            if let Some(proof) = proof {
                check(board.position(), &proof, &safe, false);
                techniques.push(proof.technique());
                proofs += 1;
            }
            let odds = solver.odds(board.position()).unwrap();
            let sure: Vec<_> =
                size.shape().cells().filter(|&cell| odds.chance(cell) == Some(1.0)).collect();
            if let Some(&mine) = sure.get(proofs % sure.len().max(1))
                && let Some(proof) = solver.prove(board.position(), Goal::Mine(mine)).unwrap()
            {
                check(board.position(), &proof, &[mine], true);
            }
            // Every other player uses no flags.
            for mine in hint.mines().filter(|_| seed % 2 == 0) {
                if board.would_change(Move::Dig(mine)) {
                    board.apply(Move::Flag(mine));
                }
            }
            hint.safe().chain(hint.guess()).for_each(|cell| _ = board.apply(Move::Dig(cell)));
        }
    }
    assert!(proofs > 3000, "{proofs}");
    for lesson in &Lesson::ALL[1..11] {
        assert!(techniques.contains(lesson), "no proof by {lesson}");
    }
}

#[test]
fn patterns_get_their_names() {
    for (text, mines, goal, lesson, steps) in [
        ("1. 11", 1, Goal::Mine(at(1, 0)), Lesson::AllMines, 1),
        ("1F... 111..", 2, Goal::Safe(at(2, 0)), Lesson::AllSafe, 1),
        ("1.... 111..", 2, Goal::Safe(at(2, 0)), Lesson::AllSafe, 2),
        ("..... 1111.", 2, Goal::Safe(at(2, 0)), Lesson::OneOne, 2),
        ("..... 1222.", 3, Goal::Mine(at(2, 0)), Lesson::OneTwo, 2),
        ("..... 11211", 2, Goal::Mine(at(3, 0)), Lesson::OneTwoOne, 2),
        (".... 1...", 1, Goal::Safe(at(3, 0)), Lesson::Counting, 2),
        ("..... ..1.. .212.", 5, Goal::Safe(at(2, 0)), Lesson::Holes, 2),
    ] {
        let proof = prove(text, mines, goal).expect(text);
        assert_eq!((proof.technique(), proof.steps().len()), (lesson, steps), "{text}");
    }
}

#[test]
fn a_step_is_told_with_a_picture_or_with_names() {
    let proof = prove("..... 1222.", 3, Goal::Mine(at(2, 0))).unwrap();
    let name = |cell: Cell| format!("{}{}", char::from(b'A' + cell.x as u8), cell.y + 1);
    let named: Vec<String> = proof.steps().map(|step| step.with_names(name).to_string()).collect();
    assert!(named[0].contains("The 1 at A2") && named[0].contains("A1 and B1"), "{named:?}");
    assert!(named[1].contains("The 2 at B2") && named[1].ends_with("C1 is a mine."), "{named:?}");
    let bounds: Vec<_> = proof.steps().map(|step| step.bound()).collect();
    assert_eq!(bounds, [Bound::Exactly(1), Bound::Mines]);
    let last = proof.conclusion();
    assert!(last.shades(at(0, 0)) && last.outlines(at(2, 0)) && !last.outlines(at(9, 9)));
}

#[test]
fn only_what_is_certain_is_proved() {
    for goal in [Goal::Safe(at(0, 0)), Goal::Mine(at(0, 0)), Goal::SafeNear(at(0, 0))] {
        assert_eq!(prove(".. 11", 1, goal), None);
    }
    // An open cell, one off the board, and the opposite of the truth.
    for goal in [Goal::Safe(at(0, 0)), Goal::Safe(at(u32::MAX, 7)), Goal::Safe(at(1, 0))] {
        assert_eq!(prove("1. 11", 1, goal), None);
    }
}

#[test]
fn a_flag_is_given_only_if_it_is_provably_right() {
    assert!(prove("1F... 111..", 2, Goal::Safe(at(2, 0))).unwrap().given().eq([at(1, 0)]));
    assert_eq!(prove("F.... 1111.", 2, Goal::Safe(at(2, 0))).unwrap().given().count(), 0);
    assert_eq!(prove("1F 11", 1, Goal::Mine(at(1, 0))).unwrap().given().count(), 0);
}

#[test]
fn a_wrong_flag_is_proved_wrong_first() {
    let (hint, proof) = with_position("..F.. 1111.", 2, |position| {
        Solver::<Fixed>::default().hint_with_proof(position, at(0, 0)).unwrap()
    });
    assert!(hint.corrects_a_flag() && proof.unwrap().conclusion().outlines(at(2, 0)));
}

#[test]
fn a_technique_is_named_whatever_is_flagged() {
    let technique = |text, mines, goal| {
        with_position(text, mines, |p| Solver::<Fixed>::default().technique(p, goal).unwrap())
    };
    let any = Goal::SafeNear(at(0, 0));
    assert_eq!(technique(".. 11", 1, any), Lesson::Guessing);
    assert_eq!(technique("1.... 111..", 2, any), Lesson::AllSafe);
    assert_eq!(technique("1.... 111..", 2, Goal::Mine(at(1, 0))), Lesson::AllMines);
    assert_eq!(technique("..... 1111.", 2, Goal::Safe(at(2, 0))), Lesson::OneOne);
    // Twenty groups are too many for a proof in steps.
    let (covered, numbers) = (".".repeat(30), ".1.".repeat(10));
    let long = [&covered, &numbers, &covered, &covered, &numbers, &covered, &covered];
    let long = long.map(String::as_str).join(" ");
    assert_eq!(prove(&long, 20, any), None);
    assert_eq!(technique(&long, 20, any), Lesson::Counting);
}

#[test]
fn lessons_are_read_as_they_are_written() {
    let complaint = "1-3".parse::<Lesson>().unwrap_err().to_string();
    for &lesson in Lesson::ALL {
        assert_eq!(lesson.to_string().parse(), Ok(lesson));
        assert!(complaint.contains(lesson.name()));
        assert!(lesson.idea().is_ascii() && lesson.idea().len() <= 150, "{lesson}");
    }
    assert!(Lesson::ALL.is_sorted());
}
