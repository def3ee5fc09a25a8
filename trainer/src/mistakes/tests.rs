use mines_core::deal::{Deal, next_seed, start_cell};
use mines_core::rules::{Shape, Size, tile};

use super::*;
use crate::puzzle::tests::confirm;

/// `rows` has a star for each mine, and `moves` is such as `d0,0 f1,2 c1,1`, a second apart.
fn mistakes(rows: &str, moves: &str) -> Vec<Mistake> {
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    let shape = Shape::new(rows[0].len() as u32, rows.len() as u32).unwrap();
    let mines = shape.cells().filter(|cell| rows[cell.y as usize][cell.x as usize] == b'*');
    let read = |text: &str| {
        let (x, y) = text[1..].split_once(',').unwrap();
        let cell = Cell::new(x.parse().unwrap(), y.parse().unwrap());
        match &text[..1] {
            "d" => Move::Dig(cell),
            "f" => Move::Flag(cell),
            _ => Move::Chord(cell),
        }
    };
    let moves = (0..).step_by(1000).zip(moves.split(' ').map(read));
    find(&Layout::new(shape, mines).unwrap(), moves, &mut Solver::default())
}

/// The first dig shows a wall of 1s, with a 1-1 from each end.
const WALL: &str = "........ ........ *..*..*. ........ .*....*.";

#[test]
fn each_kind_of_mistake_gives_the_position_before_it() {
    let told = |moves| -> Vec<_> {
        mistakes(WALL, moves).iter().map(|it| (it.fault, it.time_ms, it.was_fatal)).collect()
    };
    assert_eq!(told("d0,0 d2,2 d5,2"), []);
    assert_eq!(told("d0,0 d4,4"), [(Fault::NeedlessGuess, 1000, false)]);
    assert_eq!(told("d0,0 d2,2 f5,2"), [(Fault::WrongFlag, 2000, false)]);
    // A wrong flag and the chord that trusts it are one mistake, and so is a run at one spot.
    assert_eq!(told("d0,0 f2,2 c2,1"), [(Fault::WrongFlag, 1000, true)]);
    assert_eq!(told("d0,0 d0,4 d0,3 d1,4"), [(Fault::NeedlessGuess, 1000, true)]);
    assert_eq!(told("d0,0 d0,4 d7,4").len(), 2);

    // The flag is right, but nothing proves it.
    let found = &mistakes(WALL, "d0,0 f0,2 d4,4")[0];
    assert_eq!(found.before.rows(), "00000000/11111111/......../......../........");
    assert_eq!((found.card.technique, found.index), (Lesson::OneOne, 2));
}

#[test]
fn a_forced_guess_is_a_mistake_only_if_another_was_clearly_better() {
    assert_eq!(mistakes("*... ....", "d3,0 d0,0"), []);
    assert_eq!(mistakes("*.. ... ...", "d0,0"), []);
    // One mine in the three cells by the corner, and one in the other twelve.
    let board = ".*.. .... .... ...*";
    let found = mistakes(board, "d0,0 d1,0");
    assert_eq!((found[0].fault, found[0].card.task()), (Fault::RiskyGuess, Task::Guess));
    confirm(&found[0].card);
    assert_eq!(mistakes(board, "d0,0 d3,3"), []);
}

/// It mostly digs what is safe, and sometimes flags or digs beside a number without a thought.
fn careless_game(size: Size, mut seed: u64) -> (Layout<Heap>, Vec<(i64, Move)>) {
    let (shape, start) = (size.shape(), start_cell(size.shape(), seed));
    let layout = Layout::new(shape, Deal::SafeStart.mines(size, start, seed).unwrap()).unwrap();
    let (mut board, mut moves) = (Board::new(layout.clone()).unwrap(), Vec::new());
    let (mut action, solver) = (Move::Dig(start), &mut Solver::<Heap>::default());
    loop {
        board.apply(action);
        moves.push((moves.len() as i64, action));
        let is_open = |cell| board.tile(cell).and_then(tile::number).is_some();
        let covered = shape.cells().filter(|&it| board.tile(it) == Some(tile::UNREVEALED));
        let border: Vec<_> = covered.filter(|&it| shape.neighbours(it).any(is_open)).collect();
        if board.state().is_over() || border.is_empty() {
            return (layout, moves);
        }
        seed = next_seed(seed);
        let (odds, any) = (solver.odds(board.position()).unwrap(), (seed >> 8) as usize);
        let safe = border.iter().find(|&&cell| odds.chance(cell) == Some(0.0));
        action = match (safe, border[any % border.len()]) {
            (Some(&cell), _) if !seed.is_multiple_of(4) => Move::Dig(cell),
            (_, cell) if layout.is_mine(cell) != seed.is_multiple_of(28) => Move::Flag(cell),
            (_, cell) => Move::Dig(cell),
        };
    }
}

#[test]
fn the_cards_of_careless_games_are_small_and_right_however_they_are_turned() {
    let (solver, mut cards, mut whole) = (&mut Solver::default(), 0, 0);
    for seed in 0..640 {
        let size = [Size::EASY, Size::HARD, Size::INTERMEDIATE][seed as usize % 3];
        let (layout, moves) = careless_game(size, seed);
        for mistake in find(&layout, moves, solver) {
            let card = &mistake.card;
            cards += 1;
            if size == Size::EASY {
                confirm(&mistake.before);
            }
            if card.position().tiles().len() > 144 {
                whole += 1;
                continue;
            }
            confirm(&card.turned(cards as u8));
            assert_eq!(Problem::read(&card.rows(), card.mines(), solver).as_ref(), Ok(card));
        }
    }
    assert!(cards > 1000 && whole * 50 < cards, "{whole} of {cards}");
}
