//! MVF, the replay of Minesweeper Clone. It holds no events, but samples of the mouse's state.

pub mod early;

use anyhow::{Context, Result, bail};

use crate::binary::{MineList, Reader};
use crate::header::{Header, Outcome, mode};
use crate::playback::{Event, Playback};
use crate::trail::SQUARE;
use crate::{Document, Encoding, Name};

pub const SIGNATURE: &[u8] = b"\x11Minesweeper Clone";
const KIND_AT: usize = 27;
/// A variant of 0.97 whose games are all on boards seen before, whatever their mode.
const KIND_FOR_KNOWN_BOARDS: u8 = b'8';

#[derive(Clone, Copy, PartialEq)]
enum Release {
    V097,
    /// Also that of 2006.
    V2007,
}

#[derive(Clone, Copy, Default)]
struct Sample {
    time_ms: i64,
    pixel: [i64; 2],
    /// Left, right and middle.
    buttons: [bool; 3],
}

impl Sample {
    /// Plays what has changed since the sample `before`: the presses first, then the releases.
    fn play(self, before: Self, game: &mut Playback) -> Result<()> {
        let presses = [Event::LeftDown, Event::RightDown, Event::MiddleDown];
        let releases = [Event::LeftUp, Event::RightUp, Event::MiddleUp];
        game.feed(self.time_ms, Event::Moved, self.pixel)?;
        for (events, down) in [(presses, true), (releases, false)] {
            for (button, event) in events.into_iter().enumerate() {
                if self.buttons[button] == down && before.buttons[button] != down {
                    game.feed(self.time_ms, event, self.pixel)?;
                }
            }
        }
        Ok(())
    }
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = Reader::new(bytes);
    reader.take(KIND_AT, "its header")?;
    let kind = reader.byte("its header")?;
    let (release, data_at, sample_bytes) = match kind {
        b'5' | KIND_FOR_KNOWN_BOARDS => (Release::V097, 74, 5),
        b'6' | b'7' => (Release::V2007, 71, 6),
        _ => bail!("offset {KIND_AT}: the release is not 0.97, 2006 or 2007"),
    };
    reader.take(data_at - reader.at(), "its header")?;
    let mut header = read_header(&mut reader, release)?;
    header.seen_before |= kind == KIND_FOR_KNOWN_BOARDS;
    let marks = reader.byte("its header")? != 0;
    let size = reader.size(0)?;
    let mut game = Playback::new(reader.mines(size, MineList::XyFromOne)?, SQUARE, marks)?;
    header.player = Name::new(reader.counted(1, "the player's name")?, Encoding::CodePage);
    let order = bit_order(reader.number(2, "its key")?, sample_bytes);
    let count = reader.number(3, "its count of samples")? as usize;
    let offsets = (reader.at()..).step_by(sample_bytes);
    let samples = reader.take(count * sample_bytes, "its samples")?.chunks(sample_bytes);

    let mut before = Sample::default();
    for (at, bytes) in offsets.zip(samples) {
        let sample = unshuffle(bytes, &order, release);
        sample.play(before, &mut game).with_context(|| format!("offset {at}"))?;
        before = sample;
    }
    reader.take(32, "its checksum")?;
    Ok(game.finish(&header))
}

fn read_header(reader: &mut Reader<'_>, release: Release) -> Result<Header> {
    const WHAT: &str = "its header";
    let mut header = Header::default();
    let [.., number] = reader.array::<9>(WHAT)?;
    match number {
        1..=4 => {
            let modes = [mode::STANDARD, mode::DENSITY, mode::SEEN_BEFORE, mode::CHEAT];
            let place = || format!("offset {}", reader.at() - 1);
            header.set_mode(modes[usize::from(number) - 1]).with_context(place)?;
        }
        _ => header.unknown_mode = Some(number.into()),
    }
    if release == Release::V2007 {
        header.time_ms = Some(reader.number(3, WHAT)?.into());
        return Ok(header);
    }
    header.time_ms = Some(final_time(reader.array(WHAT)?));
    let (bbbv, solved) = (reader.number(2, WHAT)?, reader.number(2, WHAT)?);
    reader.take(6, WHAT)?;
    header.bbbv = Some(bbbv);
    header.outcome =
        (bbbv > 0).then_some(if solved == bbbv { Outcome::Won } else { Outcome::NotWon });
    Ok(header)
}

/// Two bytes of seconds and one of hundredths, in milliseconds.
fn final_time([high, low, hundredths]: [u8; 3]) -> i64 {
    1000 * i64::from(u16::from_be_bytes([high, low])) + 10 * i64::from(hundredths)
}

/// For each plain bit of a sample, the stored bit that holds it. Clone makes one decimal digit for
/// each bit out of the key, and sorts the bits by them.
fn bit_order(key: u32, sample_bytes: usize) -> Vec<usize> {
    let (a, b) = (f64::from(key).sqrt(), (f64::from(key) + 1000.0).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values =
        [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let digits = values.map(|value| format!("{:08}", (value.abs() * 1e8).round() as u32)).concat();
    let mut order: Vec<_> = (0..8 * sample_bytes).collect();
    order.sort_by_key(|&position| digits.as_bytes()[position]);
    order
}

fn unshuffle(bytes: &[u8], order: &[usize], release: Release) -> Sample {
    let stored = bytes.iter().rev().fold(0, |number, &byte| number << 8 | i64::from(byte));
    let plain = order.iter().rev().fold(0, |number, position| number << 1 | stored >> position & 1);
    let field = |first: u32, bits: u32| plain >> first & ((1 << bits) - 1);
    let buttons = [2, 0, 1].map(|bit| field(bit, 1) == 1);
    let (pixel, time_ms) = match release {
        Release::V097 => ([field(12, 9), field(3, 9)], 1000 * field(28, 10) + 10 * field(21, 7)),
        Release::V2007 => ([field(14, 11) - 32, field(3, 11) - 32], field(25, 22)),
    };
    Sample { time_ms, pixel, buttons }
}
