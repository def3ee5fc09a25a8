//! A board as the page's picture, and a cell's name for a screen reader.

use std::fmt::Write;

use mines_core::Heap;
use mines_core::activity::{self, Part, Sight, words};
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
    let mut looks: Vec<_> = drawn.iter().copied().map(look).collect();

    let mut labels = Vec::new();
    if let Some(step) = sight.step() {
        for (group, step) in (1..).zip(std::iter::once(step).chain(step.uses())) {
            step.cells().for_each(|cell| looks[index(cell) as usize].group = group);
            if activity::Role::of_bound(step.bound()) == activity::Role::None {
                labels.push(Label { group, text: step.bound().to_string() });
            }
        }
    }
    let is_marked = |look: &activity::Look| {
        look.role() != activity::Role::None
            || look.part() != Part::None
            || matches!(look.face(), activity::Face::Start | activity::Face::Exploded)
    };
    let marked = (0..).zip(&drawn).filter(|(_, look)| is_marked(look)).map(|(index, _)| index);
    let mut reveal: Vec<_> = marked.collect();
    if reveal.is_empty() {
        reveal.extend(at.map(index));
    }
    let framed = sight.framed.filter(|_| sight.step().is_none());
    let rings = framed.into_iter().chain(sight.wrong_flag()).map(index).collect();
    let state = match sight.state() {
        State::Ready => BoardState::Ready,
        State::Playing => BoardState::Playing,
        State::Won => BoardState::Won,
        State::Lost => BoardState::Lost,
    };
    Picture { labels, rings, reveal, ..Picture::new(shape.width(), shape.height(), state, looks) }
}

fn look(look: activity::Look) -> Look {
    let (face, value) = match look.face() {
        activity::Face::Covered => (Face::Covered, None),
        activity::Face::Odds(percent) => (Face::Covered, Some(percent.0)),
        activity::Face::Start => (Face::Start, None),
        activity::Face::Flag => (Face::Flag, None),
        activity::Face::WrongFlag => (Face::WrongFlag, None),
        activity::Face::Open(number) => (Face::Open, Some(number)),
        activity::Face::Mine => (Face::Mine, None),
        activity::Face::Exploded => (Face::Exploded, None),
    };
    let role = match look.role() {
        activity::Role::None => Role::None,
        activity::Role::Clue => Role::Clue,
        activity::Role::Support => Role::Support,
        activity::Role::Safe => Role::Safe,
        activity::Role::Mine => Role::Mine,
        activity::Role::Guess => Role::Guess,
    };
    Look { face, value, role, group: 0 }
}

/// Its place, its state, and then any advice: "B3, covered, safe".
#[wasm_bindgen(js_name = cellName)]
pub fn cell_name(x: u32, y: u32, face: Face, value: Option<u8>, role: Role) -> String {
    let mut name = format!("{}, ", words::cell_name(Cell::new(x, y)));
    let _strings_take_anything = match (face, value) {
        (Face::Open, Some(number @ 1..)) => write!(name, "{number}"),
        (Face::Open, _) => name.write_str("empty"),
        (Face::Covered, Some(percent)) => write!(name, "covered, {percent}%"),
        (Face::Covered | Face::Hidden, _) => name.write_str("covered"),
        (Face::Start, _) => name.write_str("covered, start here"),
        (Face::Flag, _) => name.write_str("flagged"),
        (Face::WrongFlag, _) => name.write_str("flagged, wrongly"),
        (Face::Mine, _) => name.write_str("mine"),
        (Face::Exploded, _) => name.write_str("mine, exploded"),
    };
    name + match role {
        Role::None => "",
        Role::Clue | Role::Support => ", clue",
        Role::Safe => ", safe",
        Role::Mine => ", sure mine",
        Role::Guess => ", best guess",
    }
}
