use std::collections::HashSet;
use std::vec::Vec;

use proptest::prelude::*;

use super::{at, layout, picture, seeded};
use crate::logic::classic;
use crate::logic::rules::{Board, BoardError, Cell, Layout, Move, Shape, Size, State};
use crate::{Fixed, Heap};

/// `moves` is like `flag 0 1; dig 0 0`.
#[track_caller]
fn check(mines: &str, moves: &str, expected: &str, state: State) {
    let mut board = Board::new(layout(mines)).unwrap();
    for words in moves.split("; ").map(|line| line.split(' ').collect::<Vec<_>>()) {
        let cell = at(words[1].parse().unwrap(), words[2].parse().unwrap());
        board.apply(match words[0] {
            "dig" => Move::Dig(cell),
            "flag" => Move::Flag(cell),
            _ => Move::Chord(cell),
        });
    }
    assert_eq!(
        (picture(board.shape(), board.tiles().iter().copied()).as_str(), board.state()),
        (expected, state)
    );
}

#[test]
fn a_number_opens_alone() {
    check("*.* ... .*.", "dig 1 1", "... .3. ...", State::Playing);
}

#[test]
fn a_zero_cascades_diagonally_too() {
    check("...* .... *... ....", "dig 0 0", "001. 111. .... ....", State::Playing);
    check("....* ..... ..... ..... *....", "dig 0 0", "0001. 00011 00000 11000 .1000", State::Won);
}

#[test]
fn a_cascade_stops_at_flags() {
    check("...* ....", "flag 0 1; dig 0 0", "001. F01.", State::Playing);
    check(".....*", "flag 1 0; dig 0 0; flag 1 0", "0.....", State::Playing);
}

#[test]
fn a_flag_protects_its_cell() {
    check("*..", "flag 0 0; dig 0 0", "F..", State::Ready);
}

#[test]
fn a_mine_shows_alone() {
    check("*.*", "dig 0 0", "*..", State::Lost);
}

#[test]
fn a_chord_needs_exactly_its_flags() {
    check("*.. ... ..*", "dig 0 1; chord 0 1", "... 1.. ...", State::Playing);
    check("*.. ... ..*", "dig 0 1; flag 0 0; flag 1 0; chord 0 1", "FF. 1.. ...", State::Playing);
    check("*.. ... ..*", "dig 0 1; flag 0 0; chord 0 1", "F1. 12. 01.", State::Playing);
}

#[test]
fn a_chord_on_a_wrong_flag_loses() {
    check("*. ..", "dig 1 1; flag 1 0; chord 1 1", "*F 11", State::Lost);
}

#[test]
fn bbbv_counts_openings_and_lone_numbers() {
    let mut board = Board::new(layout("...* .... .... ..*.")).unwrap();
    let measures = |board: &Board<Heap>| {
        Some(board.measures()).map(|m| (m.openings, m.bbbv, m.solved_bbbv)).unwrap()
    };
    assert_eq!(measures(&board), (1, 4, 0));
    board.apply(Move::Flag(at(0, 3)));
    board.apply(Move::Dig(at(0, 0)));
    board.apply(Move::Dig(at(3, 3)));
    assert_eq!(measures(&board), (1, 4, 1), "an opening with a covered zero is not solved");
    board.apply(Move::Flag(at(0, 3)));
    board.apply(Move::Dig(at(0, 3)));
    assert_eq!(measures(&board), (1, 4, 2));
}

#[test]
fn sizes_parse() {
    assert_eq!(" Expert".parse(), Ok(Size::EXPERT));
    assert_eq!("7X7n12".parse(), Ok(Size::EASY));
    for bad in ["", "7x7", "0x7n0", "2x2n5", "7x7n-1", "99999999999x1n1"] {
        assert!(bad.parse::<Size>().is_err(), "{bad}");
    }
}

#[test]
fn fixed_memory_refuses_a_large_board() {
    assert_eq!(Layout::<Fixed>::new(Shape::new(31, 20).unwrap(), []), Err(BoardError::TooLarge));
}

#[test]
fn classic_errors_name_their_cause() {
    use classic::{Board, Error};
    assert_eq!(Board::new(0, 3, &[]), Err(BoardError::Empty.into()));
    assert_eq!(Board::new(3, 3, &[(0, 1)]), Err(Error::OffBoard(0, 1)));
    assert_eq!(
        Board::new(3, 3, &[(2, 2), (2, 2)]),
        Err(BoardError::DuplicateMine(at(1, 1)).into())
    );
    assert_eq!(Board::new(u32::MAX, u32::MAX, &[]), Err(BoardError::TooLarge.into()));
    assert_eq!(Board::new(3, 3, &[]).unwrap().flag(1, 4), Err(Error::OffBoard(1, 4)));
}

#[test]
fn a_classic_cascade_of_millions_needs_no_stack() {
    let cascade = || {
        let mut board = classic::Board::new(1500, 1500, &[(1500, 1500)]).unwrap();
        board.reveal(1, 1).unwrap() && board.game_won()
    };
    assert!(
        std::thread::Builder::new().stack_size(64 << 10).spawn(cascade).unwrap().join().unwrap()
    );
}

/// The classic contract, in the most obvious way.
struct Model {
    shape: Shape,
    mines: HashSet<Cell>,
    tiles: Vec<u8>,
}

impl Model {
    fn reveal(&mut self, cell: Cell) -> bool {
        let around: Vec<_> = self.shape.cells().filter(|other| other.distance(cell) == 1).collect();
        let tile = &mut self.tiles[self.shape.index(cell)];
        if *tile != b' ' {
            return false;
        }
        let count = around.iter().filter(|other| self.mines.contains(other)).count();
        *tile = if self.mines.contains(&cell) { b'*' } else { b'0' + count as u8 };
        if *tile == b'0' {
            around.into_iter().for_each(|other| _ = self.reveal(other));
        }
        true
    }

    fn flag(&mut self, cell: Cell) -> bool {
        let tile = &mut self.tiles[self.shape.index(cell)];
        let changes = b" F".contains(tile);
        *tile ^= u8::from(changes) * (b' ' ^ b'F');
        changes
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn the_classic_module_follows_a_naive_model(
        (width, height) in (1..10u32, 1..10u32),
        mines in prop::collection::vec(0..100usize, 0..12),
        moves in prop::collection::vec((any::<bool>(), 0..100usize), 0..60),
    ) {
        let shape = Shape::new(width, height).unwrap();
        let mines: HashSet<_> = mines.into_iter().map(|index| shape.cell(index % shape.area())).collect();
        let from_one: Vec<_> = mines.iter().map(|mine| (mine.x + 1, mine.y + 1)).collect();
        let mut board = classic::Board::new(width, height, &from_one).unwrap();
        let mut model = Model { shape, mines, tiles: std::vec![b' '; shape.area()] };
        for (flags, index) in moves {
            let cell @ Cell { x, y } = shape.cell(index % shape.area());
            match flags {
                true => prop_assert_eq!(board.flag(x + 1, y + 1), Ok(model.flag(cell))),
                false => prop_assert_eq!(board.reveal(x + 1, y + 1), Ok(model.reveal(cell))),
            }
            let lost = model.tiles.contains(&b'*');
            let cleared = model.tiles.iter().filter(|tile| tile.is_ascii_digit()).count() + model.mines.len() == shape.area();
            prop_assert_eq!((board.tiles(), board.game_lost(), board.game_won()), (&model.tiles[..], lost, cleared && !lost));
        }
    }
}
