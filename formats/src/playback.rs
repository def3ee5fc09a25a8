//! Plays recorded mouse events on a board, to find the clicks they amount to.

use std::collections::HashSet;

use anyhow::{Result, ensure};
use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Move, State, tile};

use crate::header::Header;
use crate::mouse::{Button, Click, Mouse, Under};
use crate::trail::{SQUARES, Sample, Trail};
use crate::{Document, OFF_BOARD, Replay};

/// Recorders' clocks wobble; a larger step back is a broken file.
const CLOCK_SLACK_MS: i64 = 100;
/// Some 46 days, which keeps the sums on times far from overflow.
pub const LONGEST_GAME_MS: i64 = 4_000_000_000;
/// Hours of unbroken movement. It bounds the memory that a file can ask for.
const MOST_SAMPLES: usize = 1 << 21;

/// In EVF and RMV, an event's code is its place here plus 1. RMV has the first seven.
pub const EVENT_CODES: [Event; 12] = [
    Event::Moved,
    Event::LeftDown,
    Event::LeftUp,
    Event::RightDown,
    Event::RightUp,
    Event::MiddleDown,
    Event::MiddleUp,
    Event::FlagBeforehand,
    Event::OtherDown,
    Event::LeftToggled,
    Event::RightToggled,
    Event::MiddleToggled,
];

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
    /// The button goes down if it is up, and else up.
    LeftToggled,
    RightToggled,
    MiddleToggled,
    FlagBeforehand,
    ToggleMarks,
}

pub struct Playback {
    board: Board<Heap>,
    square: i64,
    marks: bool,
    questioned: HashSet<Cell>,
    pub mouse: Mouse,
    clicks: Vec<(i64, Move)>,
    trail: Trail,
    /// Whether the events say more than which cells were clicked.
    has_a_pointer: bool,
    first_dig: Option<(i64, Cell)>,
    /// The time of the first event, and of the latest.
    began: Option<i64>,
    now: Option<i64>,
}

impl Playback {
    /// `square` is the side of a cell in pixels, and `marks` whether question marks are on.
    pub fn new(layout: Layout<Heap>, square: u32, marks: bool) -> Result<Self> {
        ensure!(square > 0, "the size of a cell is 0 pixels");
        Ok(Self {
            board: Board::new(layout)?,
            square: square.into(),
            marks,
            questioned: HashSet::new(),
            mouse: Mouse::default(),
            clicks: Vec::new(),
            trail: Trail {
                square: square.clamp(*SQUARES.start(), *SQUARES.end()),
                samples: Vec::new(),
            },
            has_a_pointer: false,
            first_dig: None,
            began: None,
            now: None,
        })
    }

    pub fn state(&self) -> State {
        self.board.state()
    }

    /// From the first dig to the end of the game, or to the latest event.
    pub fn time_ms(&self) -> i64 {
        self.now.zip(self.first_dig).map_or(0, |(now, (first, _))| now - first)
    }

    pub fn is_on_board(&self, pixel: [i64; 2]) -> bool {
        self.cell_at(pixel) != OFF_BOARD
    }

    fn cell_at(&self, pixel: [i64; 2]) -> Cell {
        let [x, y] = pixel.map(|at| u32::try_from(at.div_euclid(self.square)).unwrap_or(u32::MAX));
        Some(Cell::new(x, y)).filter(|&cell| self.board.shape().contains(cell)).unwrap_or(OFF_BOARD)
    }

    #[inline(always)] // Nearly all events are moves, which cost less than a call.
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
        let began = *self.began.get_or_insert(time);
        ensure!(time - began <= LONGEST_GAME_MS, "the game lasts longer than 46 days");
        match event {
            Event::Moved => self.note_the_pointer(time, pixel, true),
            _ => self.feed_a_button(time, event, pixel),
        }
        Ok(())
    }

    #[inline(never)]
    fn feed_a_button(&mut self, time: i64, event: Event, pixel: [i64; 2]) {
        let cell = self.cell_at(pixel);
        let click = self.click(event, cell);
        if !matches!(event, Event::FlagBeforehand | Event::ToggleMarks) {
            self.note_the_pointer(time, pixel, false);
        }
        if let Some(action) = click {
            if self.board.apply(action) && matches!(action, Move::Dig(_)) {
                self.first_dig.get_or_insert((time, cell));
            }
            self.clicks.push((time, action));
        }
    }

    #[inline(always)]
    fn note_the_pointer(&mut self, time_ms: i64, mut pixel: [i64; 2], is_a_move: bool) {
        let square = i64::from(self.trail.square);
        if square != self.square {
            pixel = pixel.map(|at| at.saturating_mul(square).div_euclid(self.square));
        }
        let narrow = |at: i64| at.clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        let pixel = [narrow(pixel[0]), narrow(pixel[1])];
        if !self.has_a_pointer {
            let shape = self.board.shape();
            let cell = self.trail.cell(pixel, shape);
            self.has_a_pointer =
                cell != OFF_BOARD && (is_a_move || pixel != self.trail.centre(cell, shape));
        }
        let samples = &mut self.trail.samples;
        let buttons = match samples.last() {
            Some(last) if is_a_move && last.pixel == pixel => return,
            Some(last) if is_a_move => last.buttons,
            _ => Sample::buttons_of(&self.mouse),
        };
        if samples.len() < MOST_SAMPLES {
            samples.push(Sample { time_ms, pixel, buttons });
        }
    }

    fn click(&mut self, event: Event, cell: Cell) -> Option<Move> {
        let (mouse, under) = (&mut self.mouse, Under::of_tile(self.board.tile(cell)));
        let toggled = |button| (button, !mouse.is_down(button));
        let (button, goes_down) = match event {
            Event::Moved => return None,
            Event::FlagBeforehand => return Some(Move::Flag(cell)),
            Event::ToggleMarks => {
                self.marks ^= true;
                return None;
            }
            Event::LeftDown => (Button::Left, true),
            Event::ShiftLeftDown => (Button::ShiftLeft, true),
            Event::LeftUp => (Button::Left, false),
            Event::RightDown => (Button::Right, true),
            Event::RightUp => (Button::Right, false),
            Event::MiddleDown => (Button::Middle, true),
            Event::MiddleUp => (Button::Middle, false),
            Event::OtherDown if mouse.is_down(Button::Left) => (Button::Right, true),
            Event::OtherDown => (Button::Left, true),
            Event::LeftToggled => toggled(Button::Left),
            Event::RightToggled => toggled(Button::Right),
            Event::MiddleToggled => toggled(Button::Middle),
        };
        let click =
            if goes_down { mouse.press(button, under) } else { mouse.release(button, under) };
        Some(match click? {
            Click::Flag => self.cycle_mark(cell),
            click => click.on(cell),
        })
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

    pub fn finish(mut self, header: &Header) -> Document {
        let end_ms = self.time_ms();
        let zero = self.now.unwrap_or(0) - end_ms;
        self.clicks.iter_mut().for_each(|(time, _)| *time -= zero);
        let layout = self.board.layout().clone();
        let start = self.first_dig.map(|(_, cell)| cell).filter(|&cell| !layout.is_mine(cell));
        let trail = std::mem::take(&mut self.trail);
        let replay = Replay {
            trail: if self.has_a_pointer {
                trail.timed_from(zero, end_ms)
            } else {
                Trail::default()
            },
            player: header.player.clone(),
            warnings: header.warnings(self.state(), end_ms, self.board.measures().bbbv),
            mismatch: header.mismatch(self.state()),
            clicks: self.clicks,
            end_ms,
            seen_before: header.seen_before,
            conditions: header.conditions,
        };
        Document { layout, start, replay: Some(replay) }
    }
}
