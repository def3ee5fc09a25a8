//! EVF version 3: a replay in binary, high byte first.

use anyhow::{Context, Result, bail, ensure};
use mines_core::Heap;
use mines_core::rules::{Layout, State};

use super::mouse::{Event, Mouse};
use super::replay::SQUARE;
use super::{Document, PROGRAM, Replay, bitmap, checked_shape};

pub const VERSION: u8 = 3;
const WON: u8 = 0x80;
const NO_FLAGS: u8 = 0x10;
const MARKS_OFF: u8 = 0x80;
const STANDARD: u16 = 0;
const SEEN_BEFORE: u16 = 1;
const END: u8 = 255;
const END_WITH_CHECKSUM: u8 = 0;
const LONGEST_MS: i64 = (1 << 24) - 1;

/// An event's code is its place here plus 1.
const EVENTS: [Event; 9] = [
    Event::Moved,
    Event::LeftDown,
    Event::LeftUp,
    Event::RightDown,
    Event::RightUp,
    Event::MiddleDown,
    Event::MiddleUp,
    Event::FlagBeforehand,
    Event::OtherDown,
];

#[derive(Clone)]
struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize, what: &str) -> Result<&'a [u8]> {
        let taken = self.bytes.get(self.at..self.at + count);
        self.at += count;
        taken.with_context(|| format!("offset {}: the file ends inside {what}", self.bytes.len()))
    }

    fn number(&mut self, bytes: usize, what: &str) -> Result<u32> {
        Ok(self.take(bytes, what)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    fn string(&mut self) -> Result<&'a [u8]> {
        let length = self.bytes[self.at..].iter().take_while(|&&byte| byte != 0).count();
        Ok(&self.take(length + 1, "the names in its header")?[..length])
    }
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = Reader { bytes, at: 1 };
    let mut fields = [0; 9];
    for (field, bytes) in fields.iter_mut().zip([1, 1, 1, 1, 2, 1, 2, 2, 3]) {
        *field = reader.number(bytes, "its header")?;
    }
    let [result, settings, height, width, mines, square, mode, _bbbv, _time] = fields;
    let shape = checked_shape(width, height).context("offset 3")?;
    let strings = (0..8).map(|_| reader.string()).collect::<Result<Vec<_>>>()?;
    let layout_at = reader.at;
    let layout = bitmap::unpack(shape, reader.take(shape.area().div_ceil(8), "the board")?)?;
    let found = layout.size().mines();
    ensure!(
        found == mines,
        "offset {layout_at}: the board has {found} mines, but the header says {mines}"
    );

    let play = |marks| {
        play(reader.clone(), Mouse::new(layout.clone(), square, marks).context("offset 7")?)
    };
    let marks = settings as u8 & MARKS_OFF == 0;
    let mut mouse = play(marks)?;
    // Programs that have no question marks leave their bit clear too; a lost win gives that away.
    if marks && result as u8 & WON != 0 && mouse.state() != State::Won {
        mouse = play(false)?;
    }
    Ok(mouse.finish(&String::from_utf8_lossy(strings[1]), mode == u32::from(SEEN_BEFORE)))
}

fn play(mut reader: Reader<'_>, mut mouse: Mouse) -> Result<Mouse> {
    loop {
        let at = reader.at;
        let event = match reader.number(1, "its list of events")? as u8 {
            END => return Ok(mouse),
            END_WITH_CHECKSUM => return reader.take(32, "its checksum").map(|_| mouse),
            code => match EVENTS.get(usize::from(code) - 1) {
                Some(&event) => event,
                None => bail!("offset {at}: event code {code} is not one that is read (1 to 9)"),
            },
        };
        let mut number = |bytes| reader.number(bytes, "an event").map(i64::from);
        let (time, pixel) = (number(3)?, [number(2)?, number(2)?]);
        mouse.feed(time, event, pixel).with_context(|| format!("offset {at}"))?;
    }
}

pub fn write(layout: &Layout<Heap>, replay: &Replay) -> Result<Vec<u8>> {
    let (shape, summary) = (layout.shape(), replay.summary(layout)?);
    let first_ms = replay.clicks.first().map_or(0, |&(time, _)| time);
    ensure!(
        replay.end_ms - first_ms <= LONGEST_MS,
        "EVF holds games of up to 4 hours 39 minutes; write .rawvf instead"
    );
    let three_bytes = |ms: i64| (ms as u32).to_be_bytes().into_iter().skip(1);

    // The bits for "official" and "fair" stay clear: nothing here can vouch for either.
    let result =
        WON * u8::from(summary.state == State::Won) + NO_FLAGS * u8::from(!summary.used_flags);
    let mut bytes = vec![VERSION, result, MARKS_OFF, shape.height() as u8, shape.width() as u8];
    bytes.extend((layout.size().mines() as u16).to_be_bytes());
    bytes.push(SQUARE as u8);
    bytes.extend(if replay.seen_before { SEEN_BEFORE } else { STANDARD }.to_be_bytes());
    bytes.extend((summary.measures.bbbv as u16).to_be_bytes());
    bytes.extend(three_bytes(replay.end_ms));
    for string in [PROGRAM, &replay.player, "", "", "0", "0", "", ""] {
        bytes.extend(string.bytes().chain([0]));
    }
    bytes.extend(bitmap::pack(shape, layout.mines()));
    for (time, event, pixel) in replay.events(shape) {
        bytes.push(EVENTS.iter().position(|&known| known == event).unwrap_or(0) as u8 + 1);
        bytes.extend(three_bytes(time - first_ms));
        bytes.extend(pixel.into_iter().flat_map(|at| (at as u16).to_be_bytes()));
    }
    bytes.push(END);
    Ok(bytes)
}
