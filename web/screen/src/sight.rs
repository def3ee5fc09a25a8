//! A board as the page's picture, and a cell's name for a screen reader.

use std::fmt::Write;

use mines_core::Heap;
use mines_core::activity::{self, Advice, Sight, words};
use mines_core::rules::{Cell, Shape, State};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::picture::{BoardState, Face, Label, Look, Picture, Role};

/// A board that may not be seen.
pub fn hidden(shape: Shape, state: BoardState) -> Picture {
    let looks = std::iter::repeat_n(Look::plain(Face::Hidden), shape.area());
    Picture::new(shape.width(), shape.height(), state, looks)
}

/// `at` is the cell to keep in view while nothing is marked.
pub fn picture(sight: &Sight<'_, Heap>, at: Option<Cell>) -> Picture {
    let shape = sight.shape();
    let index = |cell: Cell| cell.y * shape.width() + cell.x;
    let mut drawn = vec![activity::Look::plain(activity::Face::Covered); shape.area()];
    sight.draw(&mut drawn);
    let mut reveal: Vec<_> =
        (0..).zip(&drawn).filter(|(_, look)| is_marked(**look)).map(|(index, _)| index).collect();
    let mut rings: Vec<_> =
        sight.framed().into_iter().chain(sight.wrong_flag()).map(index).collect();
    let mut close_up = Vec::new();
    match sight.advice() {
        Some(Advice::Step(_)) => {
            // With all of the proof in view, the board need not move from step to step.
            let whole = sight.marks().into_iter().flat_map(|hint| hint.clues().chain(hint.safe()));
            close_up = std::mem::take(&mut reveal);
            close_up.extend(whole.map(index));
        }
        Some(Advice::Trying(pencil)) => {
            rings.extend(pencil.cells().map(index));
            // The board must not move under the player's pencil.
            reveal.retain(|&index| drawn[index as usize].role() == Role::Broken);
        }
        Some(Advice::Guess(_) | Advice::GuessExplained(..)) => reveal.extend(&rings),
        _ if reveal.is_empty() => reveal.extend(at.map(index)),
        _ => {}
    }
    let state = match sight.state() {
        State::Ready => BoardState::Ready,
        State::Playing => BoardState::Playing,
        State::Won => BoardState::Won,
        State::Lost => BoardState::Lost,
    };
    Picture { rings, reveal, close_up, ..of_looks(shape, state, &drawn) }
}

/// Each group has its letter.
pub fn of_looks(shape: Shape, state: BoardState, drawn: &[activity::Look]) -> Picture {
    let looks = drawn.iter().copied().map(look);
    let groups = looks.clone().map(|look| look.group).max().unwrap_or(0);
    let labels = (1..=groups).map(|group| Label { group, text: letter(group).into() }).collect();
    Picture { labels, ..Picture::new(shape.width(), shape.height(), state, looks) }
}

fn letter(group: u8) -> char {
    char::from(b'A' + group - 1)
}

fn is_marked(drawn: activity::Look) -> bool {
    let look = look(drawn);
    let stands_out =
        matches!(look.face, Face::Start | Face::Exploded | Face::SupposedMine | Face::SupposedSafe);
    stands_out || look.role != Role::None || look.group > 0
}

fn look(look: activity::Look) -> Look {
    let covered = Look::plain(Face::Covered);
    let (face, value) = match look.face() {
        activity::Face::Grouped(member) => return Look { group: member.letter + 1, ..covered },
        activity::Face::SupposedMine => (Face::SupposedMine, None),
        activity::Face::SupposedSafe => (Face::SupposedSafe, None),
        activity::Face::Covered => (Face::Covered, None),
        activity::Face::Odds(percent) => (Face::Covered, Some(percent.0)),
        activity::Face::Start => (Face::Start, None),
        activity::Face::Flag => (Face::Flag, None),
        activity::Face::WrongFlag => (Face::WrongFlag, None),
        activity::Face::Open(number) => (Face::Open, Some(number)),
        activity::Face::Mine => (Face::Mine, None),
        activity::Face::Exploded => (Face::Exploded, None),
    };
    Look { face, value, role: look.role(), group: 0 }
}

/// Its place, its state, and then any advice: "B3, covered, safe".
#[wasm_bindgen(js_name = cellName)]
pub fn cell_name(x: u32, y: u32, face: Face, value: Option<u8>, role: u8, group: u8) -> String {
    let mut name = format!("{}, ", words::cell_name(Cell::new(x, y)));
    let _strings_take_anything = match (face, value) {
        (Face::Open, Some(number @ 1..)) => write!(name, "{number}"),
        (Face::Open, _) => name.write_str("empty"),
        (Face::Covered, Some(percent)) => write!(name, "covered, {percent}%"),
        (Face::Covered | Face::Hidden, _) => name.write_str("covered"),
        (Face::Start, _) => name.write_str("covered, start here"),
        (Face::SupposedMine, _) => name.write_str("covered, supposed mine"),
        (Face::SupposedSafe, _) => name.write_str("covered, supposed safe"),
        (Face::Flag, _) => name.write_str("flagged"),
        (Face::WrongFlag, _) => name.write_str("flagged, wrongly"),
        (Face::Mine, _) => name.write_str("mine"),
        (Face::Exploded, _) => name.write_str("mine, exploded"),
    };
    if group > 0 {
        name += ", in group ";
        name.push(letter(group));
    }
    name + match Role::numbered(role) {
        Role::None => "",
        Role::Clue | Role::Support => ", clue",
        Role::Safe => ", safe",
        Role::Mine => ", sure mine",
        Role::Guess => ", best guess",
        Role::Broken => ", broken",
    }
}
