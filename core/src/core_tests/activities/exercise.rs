//! The judge of answers, against a count of every layout.

use std::collections::BTreeSet;

use crate::activity::Exercise;
use crate::core_tests::guess::{bit, layouts_of};
use crate::core_tests::{at, layout};
use crate::logic::deal::Deal;
use crate::logic::memory::{Fixed, Heap, Memory};
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Size, State};
use crate::logic::solver::{FirstDig, Knowledge, Solver};
use crate::logic::teach::{Answer, Goal};

fn exercise<M: Memory>(position: Position<'_>, first_dig: FirstDig) -> Exercise<M> {
    let mut solver = Solver::default();
    Exercise::of_position(Knowledge::new(position, first_dig), solver.odds(position).unwrap())
}

fn brute_force(board: &Board<Heap>, layouts: &[u32], action: Move) -> Option<Answer> {
    let (shape, cell) = (board.shape(), action.cell());
    let is_covered = |cell: &Cell| board.number(*cell).is_none();
    let count = |cell| layouts.iter().filter(|&mines| mines & bit(shape, cell) != 0).count();
    let least = shape.cells().filter(is_covered).map(count).min()?;
    let mined = count(Some(cell).filter(is_covered)?);
    Some(match action {
        Move::Flag(_) if least > 0 => return None,
        Move::Dig(_) if mined == least => Answer::Right,
        Move::Dig(_) if least > 0 => Answer::Riskier,
        Move::Flag(_) if mined == layouts.len() => Answer::Right,
        _ if mined == layouts.len() => Answer::Disproved(Goal::Mine(cell)),
        _ if mined == 0 => Answer::Disproved(Goal::Safe(cell)),
        _ => Answer::Unproved,
    })
}

#[test]
fn answers_on_any_position_equal_brute_force() {
    let mut met = BTreeSet::new();
    for seed in 0..150 {
        let size: Size = ["4x4n4", "5x3n4", "8x2n3"][seed as usize % 3].parse().unwrap();
        let (shape, mut rng) = (size.shape(), Rng::new(seed, Stream::Start));
        let mines = Deal::SafeStart.mines(size, at(0, 0), seed).unwrap();
        let mut board = Board::<Heap>::new(Layout::new(shape, mines).unwrap()).unwrap();
        board.apply(Move::Dig(at(0, 0)));
        for _ in 0..6 {
            if board.state() != State::Playing {
                break;
            }
            let layouts = layouts_of(board.position());
            let fixed = exercise::<Fixed>(board.position(), FirstDig::Made);
            let heap = exercise::<Heap>(board.position(), FirstDig::Made);
            for action in shape.cells().flat_map(|cell| [Move::Dig(cell), Move::Flag(cell)]) {
                let expected = brute_force(&board, &layouts, action);
                assert_eq!([fixed.judge(action), heap.judge(action)], [expected; 2], "{seed}");
                met.insert(std::format!("{expected:?}").replace(char::is_numeric, ""));
            }
            let cell = shape.cell(rng.below(shape.area() as u32) as usize);
            let flags = board.layout().is_mine(cell) || rng.below(4) == 0;
            board.apply(if flags { Move::Flag(cell) } else { Move::Dig(cell) });
        }
    }
    assert_eq!(met.len(), 6, "{met:?}");
}

#[test]
fn a_first_dig_is_right_wherever_it_was_promised_to_be_safe() {
    let board = Board::new(layout("*..")).unwrap();
    let judge =
        |first_dig, x| exercise::<Fixed>(board.position(), first_dig).judge(Move::Dig(at(x, 0)));
    assert_eq!(judge(FirstDig::SafeAnywhere, 2), Some(Answer::Right));
    assert_eq!(judge(FirstDig::SafeAt(at(2, 0)), 2), Some(Answer::Right));
    assert_eq!(judge(FirstDig::SafeAt(at(2, 0)), 1), Some(Answer::Unproved));
    assert_eq!(judge(FirstDig::SafeAnywhere, 3), None);
}
