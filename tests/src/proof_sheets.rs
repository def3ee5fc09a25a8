//! Pictures for a reading test: hints drawn at random from play, each with its proof, and the
//! boards that the lessons begin with.

use std::fs;
use std::path::Path;

use mines_core::Heap;
use mines_core::app::Input;
use mines_core::deal::Deal;
use mines_core::rules::{Board, Cell, Move, Position, Size, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Example, FIRST_STEPS, Lesson};
use serde_json::{Value, json};

use crate::games::opened;
use crate::person::{Dice, Handheld, flash};
use crate::picture::Picture;
use crate::positions;

const POSITIONS: usize = 30;
const SIZES: [Size; 5] = [Size::BEGINNER, Size::EASY, Size::HARD, Size::INTERMEDIATE, Size::EXPERT];

/// A position with a sure safe cell that no single number gives away, and the way to it.
struct Stuck {
    board: Board<Heap>,
    start: Cell,
    moves: Vec<Move>,
}

pub fn write(seed: u64, folder: &Path) {
    fs::create_dir_all(folder).unwrap();
    let save = |name: &str, screens: &[Picture]| {
        let screens: Vec<_> = screens.iter().collect();
        Picture::sheet(&screens, 2, 2).save(&folder.join(format!("{name}.png")));
    };
    let (mut dice, mut lines) = (Dice::new(seed), String::new());
    for number in 1..=POSITIONS {
        // Every third player puts up no flags.
        let (size, flags) = (SIZES[number % SIZES.len()], number % 3 != 0);
        let stuck =
            std::iter::repeat_with(|| draw(size, flags, &mut dice)).flatten().next().unwrap();
        let name = format!("position-{number:02}");
        save(&name, &hint_and_proof(&mut stuck.on_a_handheld()));
        lines += &format!("{}\n", stuck.json(&name));
    }
    fs::write(folder.join("positions.txt"), lines).unwrap();

    let lessons =
        Lesson::ALL.iter().map(|lesson| (lesson.to_string(), lesson.title(), lesson.examples()));
    let first_steps = ("first-steps".into(), "First steps", &FIRST_STEPS[..]);
    let mut lines = String::new();
    for (number, (lesson, title, examples)) in [first_steps].into_iter().chain(lessons).enumerate()
    {
        let mut handheld = at_the_menu("Light");
        handheld.press(&["Learn", title]);
        let name = format!("lesson-{number:02}-{lesson}");
        save(&name, &first_boards(&mut handheld, examples));
        let boards: Value = examples.iter().map(|it| moves_as_json(&answer_to(it))).collect();
        lines += &format!("{}\n", json!({ "name": name, "lesson": lesson, "boards": boards }));
    }
    fs::write(folder.join("lessons.txt"), lines).unwrap();
}

pub fn at_the_menu(theme: &str) -> Handheld {
    let mut handheld = Handheld::switch_on(flash(&[]), 1);
    handheld.wait(3000);
    handheld.press(&["Settings", theme, "Back"]);
    handheld
}

/// Plays a game, by single numbers wherever they will do, and picks one of its stuck positions.
fn draw(size: Size, flags: bool, dice: &mut Dice) -> Option<Stuck> {
    let start = Cell::new(size.shape().width() / 2, size.shape().height() / 2);
    let first = opened(size, Deal::SafeStart, start, dice.below(u32::MAX).into());
    let (mut board, mut solver) = (first.clone(), Solver::<Heap>::default());
    let (mut moves, mut stuck_after) = (Vec::<Move>::new(), Vec::new());
    while !board.state().is_over() {
        let mut next = by_a_single_number(&board);
        if next.is_empty() {
            let near = moves.last().map_or(start, |action| action.cell());
            let hint = solver.hint(board.position(), near).ok()?;
            stuck_after.extend(hint.safe().next().map(|_| moves.len()));
            next.extend(hint.safe().chain(hint.guess()).map(Move::Dig));
        }
        moves.extend(next.into_iter().filter(|&action| board.apply(action)));
    }
    moves.truncate(dice.pick(&stuck_after)?);
    moves.retain(|action| flags || matches!(action, Move::Dig(_)));
    let mut board = first;
    moves.iter().for_each(|&action| assert!(board.apply(action)));
    Some(Stuck { board, start, moves })
}

fn by_a_single_number(board: &Board<Heap>) -> Vec<Move> {
    let moves_of = |cell| {
        let showing = |wanted| {
            board.shape().neighbours(cell).filter(move |&near| board.tile(near) == Some(wanted))
        };
        let (covered, flags) = (showing(tile::UNREVEALED), showing(tile::FLAG).count());
        match board.tile(cell).and_then(tile::number).map(usize::from) {
            Some(number) if number == flags => covered.map(Move::Dig).collect(),
            Some(number) if number == flags + showing(tile::UNREVEALED).count() => {
                covered.map(Move::Flag).collect()
            }
            _ => Vec::new(),
        }
    };
    board.shape().cells().map(moves_of).find(|moves| !moves.is_empty()).unwrap_or_default()
}

impl Stuck {
    fn on_a_handheld(&self) -> Handheld {
        let mut handheld = at_the_menu("Light");
        handheld.app.play_board(self.board.layout(), Some(self.start)).unwrap();
        self.moves.iter().for_each(|&action| make(&mut handheld, action));
        assert_eq!(handheld.tiles(), self.board.tiles());
        handheld
    }

    /// As `positions` reads it, and with all that it takes to play up to it.
    fn json(&self, name: &str) -> Value {
        let place = |cell: Cell| [cell.x, cell.y];
        let mut json: Value = positions::line(self.board.position()).parse().unwrap();
        json["name"] = name.into();
        json["start"] = json!(place(self.start));
        json["mine_cells"] = json!(self.board.layout().mines().map(place).collect::<Vec<_>>());
        json["moves"] = moves_as_json(&self.moves);
        json
    }
}

fn make(handheld: &mut Handheld, action: Move) {
    let point = handheld.area_of(action.cell()).center();
    match action {
        Move::Flag(_) => handheld.feed(Input::Flag(point)),
        _ => handheld.tap(point),
    }
    handheld.wait(400);
}

/// The hint's answer, and then each screen of `Why`. The proof is closed again afterwards.
pub fn hint_and_proof(handheld: &mut Handheld) -> Vec<Picture> {
    handheld.press(&["Hint", "Hint"]);
    let mut screens = vec![handheld.picture()];
    if handheld.button("Why").is_some() {
        handheld.press(&["Why"]);
        screens.extend(steps(handheld));
    }
    screens
}

/// Each screen of the proof that is open.
pub fn steps(handheld: &mut Handheld) -> Vec<Picture> {
    let mut screens = Vec::new();
    while handheld.button("Close").is_some() {
        screens.push(handheld.picture());
        handheld.press(&["Why"]);
    }
    screens
}

/// Does what each board of the lesson on screen asks. Each shows before that, and after.
pub fn first_boards(handheld: &mut Handheld, examples: &[Example]) -> Vec<Picture> {
    let mut screens = Vec::new();
    for (place, example) in examples.iter().enumerate() {
        if place > 0 {
            handheld.press(&["Next"]);
        }
        handheld.wait(500);
        screens.push(handheld.picture());
        if example.is_a_sketch() {
            continue;
        }
        answer_to(example).into_iter().for_each(|action| make(handheld, action));
        assert!(handheld.app.texts().any(|text| ["Right", "You can play"].contains(&text)));
        screens.push(handheld.picture());
    }
    screens
}

fn answer_to(example: &Example) -> Vec<Move> {
    let digs = example.to_dig().filter(|_| example.to_chord().is_none()).map(Move::Dig);
    let mut moves: Vec<_> = example.to_flag().map(Move::Flag).chain(digs).collect();
    moves.extend(example.to_chord().map(Move::Chord));
    if moves.is_empty() && !example.is_a_sketch() {
        let tiles: Vec<_> = example.tiles().collect();
        let position = Position::new(example.size(), &tiles).unwrap();
        let hint = Solver::<Heap>::default().hint(position, Cell::default()).unwrap();
        moves.extend(hint.guess().map(Move::Dig));
    }
    moves
}

fn moves_as_json(moves: &[Move]) -> Value {
    let kind = |action: &Move| if matches!(action, Move::Flag(_)) { "flag" } else { "dig" };
    moves.iter().map(|it| json!([kind(it), it.cell().x, it.cell().y])).collect()
}
