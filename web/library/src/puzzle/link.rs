//! Reads a puzzle from a link.

use anyhow::{Context, Result};
use mines_core::Heap;
use mines_core::activity::Quiz;
use mines_core::rules::{Position, Size};
use mines_core::solver::Solver;
use mines_formats::position::{self, Grid};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// A link's position, or what is wrong with it.
#[derive(Default, Serialize, Tsify)]
pub struct Linked {
    /// Empty if it can be played.
    problem: String,
    rows: Vec<String>,
    mines: u32,
    /// The core's own, to compare with the game in hand.
    tiles: Vec<u8>,
}

/// `query` is what follows the link's `?`.
#[wasm_bindgen(js_name = checkPuzzle)]
pub fn check_puzzle(query: &str) -> Result<Ts<Linked>, JsError> {
    let linked = match read(query, &mut Solver::default()) {
        Ok(quiz) => {
            let (size, tiles) = (quiz.position().size(), quiz.position().tiles().to_vec());
            let query = position::query(quiz.position());
            let rows = query.rsplit('=').next().unwrap_or_default().split('/').map(String::from);
            Linked { problem: String::new(), rows: rows.collect(), mines: size.mines(), tiles }
        }
        Err(error) => {
            let problem = format!("That puzzle cannot be opened: {}.", crate::files::cause(&error));
            Linked { problem, ..Linked::default() }
        }
    };
    Ok(linked.into_ts()?)
}

pub(super) fn read(query: &str, solver: &mut Solver<Heap>) -> Result<Quiz> {
    let Grid { shape, tiles, mines } = Grid::read_query(query)?;
    crate::check_fit(shape)?;
    let mines = mines.context("the link has no 'mines'")?;
    let size = Size::new(shape.width(), shape.height(), mines)?;
    Quiz::new(Position::new(size, &tiles)?, solver)?.context("nothing is left to find in it")
}
