//! A replay as the mouse events that a file holds.
//!
//! They must play the same game under the plain rules, with no question marks and no chord by the
//! left button alone. So the trail's buttons are written where they give the very clicks that were
//! made, and any other click is written as a press and a release at its time.
//!
//! The middle button never goes up beside the board, since that aborts ms_toollib.

use anyhow::Result;
use mines_core::Heap;
use mines_core::rules::{Board, Layout, Move};

use super::{BUTTONS, Sample, Trail};
use crate::mouse::{Button, Mouse, Under};
use crate::playback::Event;
use crate::{OFF_BOARD, Replay};

const LEFT: u8 = BUTTONS[0].0;
const BOTH: u8 = LEFT | BUTTONS[1].0;
const MIDDLE: u8 = BUTTONS[2].0;
/// Buttons that may stand in for others: none, and then the other ways to make a chord.
const SWAPS: [[u8; 2]; 3] = [[0, 0], [LEFT, MIDDLE], [MIDDLE, BOTH]];
/// A gesture of more samples is tried only once, which keeps the work linear.
const MOST_RETRIED: usize = 64;

/// With its time and pixel.
type Timed = (i64, Event, [i16; 2]);

pub fn events(replay: &Replay, layout: &Layout<Heap>) -> Result<Vec<Timed>> {
    let board = Board::new(layout.clone())?;
    let trail = &replay.trail;
    let mut writer =
        Writer { board, trail, clicks: &replay.clicks, pointer: None, events: Vec::new() };
    // A gesture lasts until all buttons are up again. A plain move is one of a single sample.
    for gesture in replay.trail.samples.split_inclusive(|sample| sample.buttons == 0) {
        writer.follow(gesture);
    }
    writer.click_before(i64::MAX);
    if writer.events.last().is_some_and(|&(time, ..)| time < replay.end_ms) {
        let pixel = writer.pointer.map_or(trail.centre(OFF_BOARD, layout.shape()), |it| it.pixel);
        writer.put(replay.end_ms, Event::Moved, pixel);
    }
    Ok(writer.events)
}

struct Writer<'a> {
    board: Board<Heap>,
    trail: &'a Trail,
    /// Those that are not written yet.
    clicks: &'a [(i64, Move)],
    /// The last sample that was written.
    pointer: Option<Sample>,
    events: Vec<Timed>,
}

impl Writer<'_> {
    fn follow(&mut self, gesture: &[Sample]) {
        self.click_before(gesture[0].time_ms);
        if gesture[0].buttons != 0 && self.press(gesture) {
            return;
        }
        for &sample in gesture {
            self.click_before(sample.time_ms);
            self.pointer = Some(sample);
            // Nothing is read after the end, so the last move goes before the last click.
            self.put(sample.time_ms, Event::Moved, sample.pixel);
        }
    }

    /// Writes a gesture's buttons if any way of pressing them fits, and says whether one did.
    fn press(&mut self, gesture: &[Sample]) -> bool {
        while !SWAPS.into_iter().any(|swap| self.replay(gesture, swap)) {
            // Another click of the same instant may have come first.
            let is_due = self.clicks.first().is_some_and(|&(time, _)| time <= gesture[0].time_ms);
            if !is_due || gesture.len() > MOST_RETRIED {
                return false;
            }
            self.pointer = Some(gesture[0]);
            self.click();
        }
        true
    }

    /// Writes a gesture with its own buttons, if those make just the clicks that come next.
    fn replay(&mut self, gesture: &[Sample], [old, new]: [u8; 2]) -> bool {
        let shape = self.board.shape();
        let (mut mouse, mut events, mut made) = (Mouse::default(), Vec::new(), Vec::new());
        for sample in gesture {
            let before = Sample::buttons_of(&mouse);
            let now = if sample.buttons == old { new } else { sample.buttons };
            if now == before {
                events.push((sample.time_ms, Event::Moved, sample.pixel));
            }
            let cell = self.trail.cell(sample.pixel, shape);
            if before & !now & MIDDLE != 0 && cell == OFF_BOARD {
                return false;
            }
            let under = Under::of_tile(self.board.tile(cell));
            // Releases first, or a change of fingers would be a chord.
            for (changed, is_press) in [(before & !now, false), (now & !before, true)] {
                for (_, button) in BUTTONS.into_iter().filter(|(bit, _)| changed & bit != 0) {
                    let click = match is_press {
                        true => mouse.press(button, under),
                        false => mouse.release(button, under),
                    };
                    made.extend(click.map(|click| (sample.time_ms, click.on(cell))));
                    events.push((sample.time_ms, event_of(button, is_press), sample.pixel));
                }
            }
        }
        let last = gesture[gesture.len() - 1];
        let Some(rest) = self.clicks.strip_prefix(&made[..]) else { return false };
        // Whether a right click flags depends on the board, which an earlier click has changed.
        let has_flag_after_a_click = made.iter().skip(1).any(|it| matches!(it.1, Move::Flag(_)));
        let is_in_the_way = |&(time, _): &(i64, Move)| time < last.time_ms || last.buttons != 0;
        if has_flag_after_a_click || rest.first().is_some_and(is_in_the_way) {
            return false;
        }
        made.iter().for_each(|&(_, action)| _ = self.board.apply(action));
        events.into_iter().for_each(|(time, event, pixel)| self.put(time, event, pixel));
        (self.clicks, self.pointer) = (rest, Some(last));
        true
    }

    fn click_before(&mut self, time_ms: i64) {
        while self.clicks.first().is_some_and(|&(time, _)| time < time_ms) {
            self.click();
        }
    }

    /// Writes the next click where the pointer is, or else in the middle of its cell.
    fn click(&mut self) {
        let Some(&(time, action)) = self.clicks.split_off_first() else { return };
        let (shape, cell) = (self.board.shape(), action.cell());
        let pointer = self.pointer.filter(|pointer| self.trail.cell(pointer.pixel, shape) == cell);
        let pixel = pointer.map_or(self.trail.centre(cell, shape), |pointer| pointer.pixel);
        let buttons: &[Button] = match action {
            Move::Dig(_) => &[Button::Left],
            Move::Flag(_) => &[Button::Right],
            Move::Chord(OFF_BOARD) => &[Button::Left, Button::Right],
            Move::Chord(_) => &[Button::Middle],
        };
        for is_press in [true, false] {
            buttons.iter().for_each(|&button| self.put(time, event_of(button, is_press), pixel));
        }
        self.board.apply(action);
    }

    /// The formats have one place for all that is beside the board.
    fn put(&mut self, time: i64, event: Event, pixel: [i16; 2]) {
        let shape = self.board.shape();
        let is_beside = self.trail.cell(pixel, shape) == OFF_BOARD;
        self.events.push((
            time,
            event,
            if is_beside { self.trail.centre(OFF_BOARD, shape) } else { pixel },
        ));
    }
}

fn event_of(button: Button, is_press: bool) -> Event {
    let [release, press] = match button {
        Button::Left | Button::ShiftLeft => [Event::LeftUp, Event::LeftDown],
        Button::Right => [Event::RightUp, Event::RightDown],
        Button::Middle => [Event::MiddleUp, Event::MiddleDown],
    };
    if is_press { press } else { release }
}
