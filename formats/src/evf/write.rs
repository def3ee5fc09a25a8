//! Writes version 3, which the most programs read.

use anyhow::{Result, ensure};
use mines_core::Heap;
use mines_core::deal::Deal;
use mines_core::rules::{Layout, State};

use super::{END, MARKS_OFF, WON};
use crate::header::mode;
use crate::playback::{EVENT_CODES, Event};
use crate::trail;
use crate::{Origin, Outcome, PROGRAM, Replay, bitmap};

const VERSION: u8 = 3;
const NO_FLAGS: u8 = 0x10;
const LONGEST_MS: i64 = (1 << 24) - 1;

pub fn write(layout: &Layout<Heap>, replay: &Replay) -> Result<Vec<u8>> {
    let (shape, summary) = (layout.shape(), replay.summary(layout)?);
    let events = trail::events(replay, layout)?;
    let first_ms = events.first().map_or(0, |&(time, ..)| time);
    ensure!(
        replay.end_ms - first_ms <= LONGEST_MS,
        "EVF holds games of up to 4 hours 39 minutes; write .rawvf instead"
    );
    let three_bytes = |ms: i64| (ms as u32).to_be_bytes().into_iter().skip(1);

    // A copy must not pass for sounder than its source.
    let won = replay.mismatch.map_or(summary.state == State::Won, |it| it.stated == Outcome::Won);
    // The bits for "official" and "fair" stay clear: nothing here can vouch for either.
    let result = WON * u8::from(won) + NO_FLAGS * u8::from(!summary.used_flags);
    let mut bytes = vec![VERSION, result, MARKS_OFF, shape.height() as u8, shape.width() as u8];
    bytes.extend((layout.size().mines() as u16).to_be_bytes());
    bytes.push(replay.trail.square as u8);
    let mode = match replay.conditions.origin {
        _ if replay.seen_before => mode::SEEN_BEFORE,
        Some(Origin::Dealt(Deal::NoGuess)) => mode::NO_GUESS,
        _ => mode::STANDARD,
    };
    bytes.extend((mode as u16).to_be_bytes());
    bytes.extend((summary.measures.bbbv as u16).to_be_bytes());
    bytes.extend(three_bytes(replay.end_ms));
    // The mode holds one fact only, and the name of the contest is free text.
    let contest = replay.conditions.fields().collect::<Vec<_>>().join("; ");
    for string in [PROGRAM, &replay.player.text(), &contest, "", "0", "0", "", ""] {
        bytes.extend(string.bytes().chain([0]));
    }
    bytes.extend(bitmap::pack(shape, layout.mines()));
    let mut buttons_down = 0;
    for (time, mut event, pixel) in events {
        match event {
            Event::LeftDown | Event::RightDown => {
                event = if buttons_down == 0 { event } else { Event::OtherDown };
                buttons_down += 1;
            }
            Event::LeftUp | Event::RightUp => buttons_down -= 1,
            _ => {}
        }
        bytes.push(EVENT_CODES.iter().position(|&known| known == event).unwrap_or(0) as u8 + 1);
        bytes.extend(three_bytes(time - first_ms));
        bytes.extend(pixel.into_iter().flat_map(|at| (at as u16).to_be_bytes()));
    }
    bytes.push(END);
    Ok(bytes)
}
