//! The position that is being painted, with its undo and redo.

use std::collections::VecDeque;

use anyhow::Result;
use mines_core::activity::words::shape as shape_name;
use mines_core::rules::{Cell, Position, Size, tile};
use mines_formats::position::{self, Grid};
use mines_formats::set::Set;
use mines_web_screen::LARGEST_BOARD;
use mines_web_screen::screen::{Mood, Screen};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::{Draft, study, words};
use crate::files;

const UNDO_LIMIT: usize = 1000;
/// Many times the largest position, in its longest spelling.
const TEXT_LIMIT_BYTES: usize = 1 << 20;
/// It has safe cells, sure mines and uneven odds.
const EXAMPLE: &str = "9x9x10
    001......\n001......\n002......\n112......\n.........
    .........\n.........\n.........\n.........";

/// The editor. Each change that has an effect can be undone.
#[wasm_bindgen]
pub struct Sketch {
    draft: Draft,
    past: VecDeque<Draft>,
    future: Vec<Draft>,
    /// What the last change was part of.
    run: Option<Run>,
    /// The index of its cell, if it was a brush's.
    painted: Option<u32>,
    notice: String,
}

/// Changes in a row that are undone as one.
#[derive(Clone, Copy, PartialEq)]
enum Run {
    Stroke(u32),
    Total,
}

/// A sketch as it stands.
#[derive(Serialize, Tsify)]
pub struct SketchView {
    /// What to show until it has been studied. It holds no help.
    pub screen: Screen,
    /// Its address, which is also what the worker is given.
    pub link: String,
    /// In the `.mine` form.
    pub text: String,
    /// Row by row.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array")]
    pub tiles: Vec<u8>,
    /// Such as `9×9`.
    pub shape: String,
    /// The mine total.
    pub mines: u32,
    /// The index of the cell that the last change painted.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub painted: Option<u32>,
    /// Whether every cell is covered.
    pub is_blank: bool,
    /// Whether there is a change to undo.
    pub can_undo: bool,
    /// Whether there is one to redo.
    pub can_redo: bool,
    /// What was assumed at the last opening. It may be empty.
    pub notice: String,
}

#[wasm_bindgen]
impl Sketch {
    /// A covered Beginner board.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        let (past, future, run, painted, notice) = Default::default();
        Self { draft: Draft::covered(Size::BEGINNER), past, future, run, painted, notice }
    }

    /// Takes a position in any form, or its link. Returns what is wrong with it.
    pub fn open(&mut self, text: &str) -> Option<String> {
        let read = || -> Result<_> {
            anyhow::ensure!(text.len() <= TEXT_LIMIT_BYTES, "it is longer than the limit of 1 MiB");
            let grid = Grid::read(text)?;
            Ok((grid.mines.is_some(), Draft::of(grid)?))
        };
        let (has_total, draft) = match read() {
            Ok(found) => found,
            Err(error) => return Some(words::unreadable(&files::cause(&error))),
        };
        // What nobody has touched is nothing to go back to.
        if self.past.is_empty() && self.future.is_empty() && self.draft.is_blank() {
            self.draft = draft;
        } else {
            self.change(draft, None);
        }
        if !has_total {
            self.notice = words::total_assumed(self.draft.size.mines());
        }
        None
    }

    /// Opens a position that shows what Analyse does.
    pub fn example(&mut self) {
        if let Ok(draft) = Grid::read(EXAMPLE).and_then(Draft::of) {
            self.change(draft, None);
        }
    }

    /// Puts `.`, `F`, `*` or a digit on a cell. Outside a stroke, a cell that has it is covered.
    pub fn paint(&mut self, x: u32, y: u32, sign: char, stroke: Option<u32>) {
        let (size, mut tiles) = (self.draft.size, self.draft.tiles.clone());
        if !size.shape().contains(Cell::new(x, y)) {
            return;
        }
        let index = self.draft.index_of(Cell::new(x, y));
        let own = &mut tiles[index as usize];
        let covers = sign == '.' || (stroke.is_none() && char::from(*own) == sign);
        *own = if covers { tile::UNREVEALED } else { sign.try_into().unwrap_or(0) };
        if Position::new(size, &tiles).is_ok() {
            self.change(Draft { size, tiles }, stroke.map(Run::Stroke));
            self.painted = Some(index);
        }
    }

    /// Returns what is wrong with the total.
    #[wasm_bindgen(js_name = setTotal)]
    pub fn set_total(&mut self, mines: f64) -> Option<String> {
        let shape = self.draft.size.shape();
        let Some(size) =
            whole(mines).and_then(|it| Size::new(shape.width(), shape.height(), it).ok())
        else {
            return Some(words::bad_total(shape));
        };
        self.change(Draft { size, tiles: self.draft.tiles.clone() }, Some(Run::Total));
        None
    }

    /// Keeps the cells that fit, from the top left. Returns what is wrong with the measures.
    pub fn resize(&mut self, width: f64, height: f64, mines: f64) -> Option<String> {
        let side = |side, limit| whole(side).filter(|side| (1..=limit).contains(side));
        let sides = side(width, LARGEST_BOARD.0).zip(side(height, LARGEST_BOARD.1));
        let Some(empty) = sides.and_then(|(width, height)| Size::new(width, height, 0).ok()) else {
            return Some(words::bad_sides());
        };
        let (old, shape) = (self.draft.size.shape(), empty.shape());
        let Some(size) =
            whole(mines).and_then(|it| Size::new(shape.width(), shape.height(), it).ok())
        else {
            return Some(words::bad_total(shape));
        };
        let kept = |cell: Cell| match old.contains(cell) {
            true => self.draft.tiles[self.draft.index_of(cell) as usize],
            false => tile::UNREVEALED,
        };
        self.change(Draft { size, tiles: shape.cells().map(kept).collect() }, None);
        None
    }

    /// Covers every cell.
    pub fn clear(&mut self) {
        self.change(Draft::covered(self.draft.size), None);
    }

    /// Takes the last change back.
    pub fn undo(&mut self) {
        if let Some(draft) = self.past.pop_back() {
            let undone = self.replace(draft, None);
            self.future.push(undone);
        }
    }

    /// Makes it again.
    pub fn redo(&mut self) {
        if let Some(draft) = self.future.pop() {
            let before = self.replace(draft, None);
            self.past.push_back(before);
        }
    }

    /// Its address.
    pub fn link(&self) -> String {
        position::link(self.draft.position())
    }

    /// The sketch as it stands.
    pub fn view(&self) -> Result<Ts<SketchView>, JsError> {
        Ok(self.seen().into_ts()?)
    }
}

impl Sketch {
    pub(super) fn seen(&self) -> SketchView {
        let Draft { size, tiles } = &self.draft;
        let screen = match self.draft.is_blank() {
            true => study::blank(&self.draft),
            false => {
                let picture = self.draft.picture(&self.draft.looks());
                Screen::new(picture, "", Mood::Quiet, words::WORKING.into())
            }
        };
        let rows = position::rows(size.shape(), tiles, '\n');
        SketchView {
            screen,
            link: self.link(),
            text: format!("{}x{}\n{rows}\n", size.shape(), size.mines()),
            tiles: tiles.clone(),
            shape: shape_name(*size).to_string(),
            mines: size.mines(),
            painted: self.painted,
            is_blank: self.draft.is_blank(),
            can_undo: !self.past.is_empty(),
            can_redo: !self.future.is_empty(),
            notice: self.notice.clone(),
        }
    }

    fn change(&mut self, draft: Draft, run: Option<Run>) {
        if draft == self.draft {
            return;
        }
        let goes_on = run.is_some() && run == self.run;
        let before = self.replace(draft, run);
        self.future.clear();
        if !goes_on {
            self.past.push_back(before);
        }
        if self.past.len() > UNDO_LIMIT {
            self.past.pop_front();
        }
    }

    fn replace(&mut self, draft: Draft, run: Option<Run>) -> Draft {
        (self.run, self.painted) = (run, None);
        self.notice.clear();
        std::mem::replace(&mut self.draft, draft)
    }
}

impl Default for Sketch {
    fn default() -> Self {
        Self::new()
    }
}

fn whole(number: f64) -> Option<u32> {
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}

/// Whether a pasted text is a board, a replay or an export, which Analyse leaves to other places.
#[wasm_bindgen(js_name = isForAnotherPlace)]
pub fn is_for_another_place(text: &str) -> bool {
    let (bytes, decode) = (text.as_bytes(), String::from_utf8_lossy);
    Set::of(bytes, decode).is_some() || mines_formats::is_board(bytes, decode)
}
