//! The core's tests. They all live here, because `cargo test core` filters by name.

mod activities;
mod aid;
mod damage;
mod deal;
mod drawing;
mod examples;
mod going_back;
mod grades;
mod guess;
mod history;
mod islands;
mod large_review;
mod lessons;
mod menus;
mod migration;
mod mouse;
mod play;
mod proofs;
mod puzzles;
mod replay;
mod review;
mod rig;
mod rules;
mod saves;
mod sd;
mod sealed;
mod slides;
mod solver;
mod step_checker;
mod touch;
mod why;
mod zoom;

use std::string::String;
use std::vec::Vec;

use mines_ram_flash::{Monitor, RamFlash};
use proptest::test_runner::{Config, RngSeed};

use crate::Heap;
use crate::logic::rules::{Cell, Layout, Shape};

type Flash = RamFlash<Monitor>;

/// These bytes, and erased flash after them.
fn flash(bytes: &[u8]) -> Flash {
    Flash::new(bytes, crate::handheld::store::CAPACITY)
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// The shape and bytes of a picture whose rows are separated by white space.
fn grid(picture: &str) -> (Shape, Vec<u8>) {
    let rows: Vec<_> = picture.split_whitespace().collect();
    (Shape::new(rows[0].len() as u32, rows.len() as u32).unwrap(), rows.concat().into_bytes())
}

/// A layout from a picture with `*` for each mine.
fn layout(picture: &str) -> Layout<Heap> {
    let (shape, cells) = grid(picture);
    Layout::new(shape, shape.cells().filter(|&cell| cells[shape.index(cell)] == b'*')).unwrap()
}

/// Tiles as rows separated by spaces, with `.` for a covered cell.
fn picture(shape: Shape, tiles: impl Iterator<Item = u8>) -> String {
    let tiles: Vec<_> =
        tiles.map(|tile| if tile == b' ' { '.' } else { char::from(tile) }).collect();
    tiles.chunks(shape.width() as usize).map(String::from_iter).collect::<Vec<_>>().join(" ")
}

fn at(x: u32, y: u32) -> Cell {
    Cell::new(x, y)
}
