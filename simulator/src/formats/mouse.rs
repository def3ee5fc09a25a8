//! Plays recorded mouse events on a board, to find the clicks they amount to.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Move, State, tile};

use super::replay::OFF_BOARD;
use super::{Document, Replay};
use crate::exit::printable;

/// Recorders' clocks wobble; a larger step back is a broken file.
const CLOCK_SLACK_MS: i64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Moved,
    LeftDown,
    ShiftLeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
    /// Whichever of left and right is not down yet goes down.
    OtherDown,
    FlagBeforehand,
    ToggleMarks,
}

pub struct Mouse {
    board: Board<Heap>,
    square: i64,
    marks: bool,
    questioned: HashSet<Cell>,
    left: bool,
    right: bool,
    shifted: bool,
    /// The button still down has had its click, so its release is none.
    spent: bool,
    right_counted: bool,
    clicks: Vec<(i64, Move)>,
    first_dig: Option<(i64, Cell)>,
    now: Option<i64>,
}

impl Mouse {
    /// `square` is the side of a cell in pixels, and `marks` whether question marks are on.
    pub fn new(layout: Layout<Heap>, square: u32, marks: bool) -> Result<Self> {
        ensure!(square > 0, "the size of a cell is 0 pixels");
        Ok(Self {
            board: Board::new(layout)?,
            square: square.into(),
            marks,
            questioned: HashSet::new(),
            left: false,
            right: false,
            shifted: false,
            spent: false,
            right_counted: false,
            clicks: Vec::new(),
            first_dig: None,
            now: None,
        })
    }

    pub fn state(&self) -> State {
        self.board.state()
    }

    pub fn feed(&mut self, time: i64, event: Event, pixel: [i64; 2]) -> Result<()> {
        if self.state().is_over() {
            return Ok(());
        }
        let before = self.now.unwrap_or(time);
        ensure!(
            time + CLOCK_SLACK_MS >= before,
            "the time goes back, from {before} ms to {time} ms"
        );
        let time = *self.now.insert(time.max(before));
        let [x, y] = pixel.map(|at| u32::try_from(at.div_euclid(self.square)).unwrap_or(u32::MAX));
        let cell = Some(Cell::new(x, y))
            .filter(|&cell| self.board.shape().contains(cell))
            .unwrap_or(OFF_BOARD);
        if let Some(action) = self.click(event, cell) {
            if self.board.apply(action) && matches!(action, Move::Dig(_)) {
                self.first_dig.get_or_insert((time, cell));
            }
            self.clicks.push((time, action));
        }
        Ok(())
    }

    fn click(&mut self, event: Event, cell: Cell) -> Option<Move> {
        match event {
            Event::Moved | Event::MiddleDown => None,
            Event::MiddleUp => Some(Move::Chord(cell)),
            Event::FlagBeforehand => Some(Move::Flag(cell)),
            Event::ToggleMarks => {
                self.marks ^= true;
                None
            }
            Event::OtherDown => {
                self.click(if self.left { Event::RightDown } else { Event::LeftDown }, cell)
            }
            Event::LeftDown | Event::ShiftLeftDown => {
                (self.left, self.shifted, self.spent) =
                    (true, event == Event::ShiftLeftDown, false);
                None
            }
            Event::RightDown => {
                self.right_counted = !self.left && self.board.would_change(Move::Flag(cell));
                (self.right, self.spent) = (true, false);
                self.right_counted.then(|| self.cycle_mark(cell))
            }
            Event::LeftUp => {
                self.left = false;
                let shifted = std::mem::take(&mut self.shifted);
                match std::mem::replace(&mut self.spent, self.right) {
                    true => None,
                    false if self.right || shifted => Some(Move::Chord(cell)),
                    false => Some(Move::Dig(cell)),
                }
            }
            Event::RightUp => {
                let was_down = std::mem::take(&mut self.right);
                match std::mem::replace(&mut self.spent, self.left) {
                    true => None,
                    false if self.left => Some(Move::Chord(cell)),
                    false => (was_down && !self.right_counted).then_some(Move::Flag(OFF_BOARD)),
                }
            }
        }
    }

    /// Our boards have no question marks, so taking one off is a click that changes nothing.
    fn cycle_mark(&mut self, cell: Cell) -> Move {
        if self.questioned.remove(&cell) {
            return Move::Flag(OFF_BOARD);
        }
        if self.marks && self.board.tile(cell) == Some(tile::FLAG) {
            self.questioned.insert(cell);
        }
        Move::Flag(cell)
    }

    pub fn finish(mut self, player: &str, seen_before: bool) -> Document {
        let now = self.now.unwrap_or(0);
        let zero = self.first_dig.map_or(now, |(time, _)| time);
        self.clicks.iter_mut().for_each(|(time, _)| *time -= zero);
        let layout = self.board.layout().clone();
        let start = self.first_dig.map(|(_, cell)| cell).filter(|&cell| !layout.is_mine(cell));
        let replay = Replay {
            player: printable(player).trim().into(),
            clicks: self.clicks,
            end_ms: now - zero,
            seen_before,
            warnings: Vec::new(),
        };
        Document { layout, start, replay: Some(replay) }
    }
}
