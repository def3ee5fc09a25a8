//! AVF, the replay of Minesweeper Arbiter. It has no signature, and filler between its parts.

use anyhow::{Context, Result, bail, ensure};
use mines_core::rules::Size;

use crate::binary::{MineList, Reader};
use crate::header::{Header, Outcome, milliseconds};
use crate::playback::{Event, Playback};
use crate::trail::SQUARE;
use crate::{CLASSIC_SIZES, Document, Encoding, Name};

const FREESWEEPER: u8 = 0;
const CUSTOM: u8 = 6;
const MARKS_ON: u8 = 17;
const CHECKSUM_TAG: &[u8] = b"cs=";
const CHECKSUM_BYTES: usize = 16;

/// Code, x high, seconds low, x low, hundredths, y high, seconds high, y low.
type Record = [u8; 8];

/// All that can be told of a file that ends before its stamp.
pub fn starts_as_one(bytes: &[u8]) -> bool {
    let mut reader = Reader::new(bytes);
    read_start(&mut reader)
        .is_ok_and(|(version, size)| version <= 99 && reader.sees_mines(size, MineList::YxFromOne))
}

pub fn resembles(bytes: &[u8]) -> bool {
    let has_credit = || bytes.windows(7).rev().take(512).any(|word| word == b"Arbiter");
    (matches!(bytes.get(5), Some(3..=CUSTOM)) && find_stamp(bytes).is_some()) || has_credit()
}

/// Where a text such as `[0|18.10.2020...|B28T6.41]` starts.
fn find_stamp(bytes: &[u8]) -> Option<usize> {
    bytes.windows(3).position(|start| matches!(start, [b'[', b'0'..=b'3', b'|']))
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = Reader::new(bytes);
    let (version, size) = read_start(&mut reader)?;
    let layout = reader.mines(size, MineList::YxFromOne)?;

    let stamp_at = find_stamp(reader.rest())
        .ok_or_else(|| reader.cut_off("the filler after its mines, with no text in brackets"))?;
    let marks = matches!(reader.take(stamp_at, "its filler")?, [.., MARKS_ON, _]);
    let length = reader.rest().iter().take_while(|&&byte| byte != b']').count() + 1;
    let mut header = read_stamp(reader.take(length, "its text in brackets")?);

    let filler = filler_length(reader.rest()).ok_or_else(|| reader.cut_off("its filler"))?;
    reader.take(filler, "its filler")?;
    let events_at = reader.at();
    let count = records(reader.rest()).count();
    let events = reader.take(8 * (count + 1), "its list of events")?;

    let tag_at = reader.rest().windows(3).position(|tag| tag == CHECKSUM_TAG);
    reader
        .take(tag_at.unwrap_or(bytes.len()) + CHECKSUM_TAG.len(), "the filler after its events")?;
    let thousandths = reader.take(if version == FREESWEEPER { count } else { 0 }, "its times")?;
    reader.take(CHECKSUM_BYTES, "its checksum")?;
    let player = player(reader.rest()).ok_or_else(|| reader.cut_off("its closing lines"))?;
    header.player = Name::new(player, Encoding::CodePage);

    let mut game = Playback::new(layout, SQUARE, marks)?;
    for (index, record) in records(events).enumerate() {
        let extra_ms = thousandths.get(index).map_or(0, |byte| byte & 0x0F);
        play(&mut game, record, extra_ms)
            .with_context(|| format!("offset {}", events_at + 8 * index))?;
    }
    Ok(game.finish(&header))
}

/// The version, and the size of the board.
fn read_start(reader: &mut Reader<'_>) -> Result<(u8, Size)> {
    let [version, .., level] = reader.array::<6>("its header")?;
    let size = match level {
        3..CUSTOM => {
            let (width, height, mines) = CLASSIC_SIZES[usize::from(level - 3)];
            Size::new(width, height, mines)?
        }
        CUSTOM => reader.size(1)?,
        _ => bail!("offset 5: the level is {level}, and not 3 to 6"),
    };
    Ok((version, size))
}

/// The text is irregular, so what cannot be made out is left unsaid.
fn read_stamp(stamp: &[u8]) -> Header {
    let text = String::from_utf8_lossy(stamp);
    let mut fields = text.trim_end_matches(']').rsplit('|');
    let result = fields.next().and_then(|last| last.strip_prefix('B')?.split_once('T'));
    Header {
        bbbv: result.and_then(|(bbbv, _)| bbbv.parse().ok()),
        // Arbiter's clock starts at 1.
        time_ms: result.and_then(|(_, seconds)| Some(milliseconds(seconds)? - 1000)),
        outcome: fields.any(|field| field == "HS").then_some(Outcome::Won),
        ..Header::default()
    }
}

/// Five or six bytes as a rule. The first event is in second 1, and mostly left of pixel 512.
fn filler_length(bytes: &[u8]) -> Option<usize> {
    let starts_sound_events = |&length: &usize| {
        matches!(bytes.get(length..), Some(list @ [_, _, 1, _, _, _, 0, _, ..])
            if records(list).all(|record| event(record[0]).is_some()))
    };
    let first_likely = || bytes.windows(3).position(|start| matches!(start, [_, 0 | 1, 1]));
    [5, 6].into_iter().find(starts_sound_events).or_else(first_likely)
}

/// Seconds are stored plus one, so a record with none ends the list.
fn records(list: &[u8]) -> impl Iterator<Item = Record> {
    list.as_chunks()
        .0
        .iter()
        .copied()
        .take_while(|record: &Record| record[2] != 0 || record[6] != 0)
}

fn event(code: u8) -> Option<Event> {
    Some(match code {
        1 => Event::Moved,
        3 => Event::LeftDown,
        5 | 21 => Event::LeftUp,
        9 => Event::RightDown,
        11 => Event::ShiftLeftDown,
        17 | 145 => Event::RightUp,
        33 => Event::MiddleDown,
        65 | 193 => Event::MiddleUp,
        _ => return None,
    })
}

fn play(game: &mut Playback, record: Record, extra_ms: u8) -> Result<()> {
    let [code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] = record;
    let event = event(code).with_context(|| format!("event code {code} is unknown"))?;
    ensure!(hundredths <= 100, "an event's time has {hundredths} hundredths of a second");
    let number = |high, low| i64::from(u16::from_be_bytes([high, low]));
    let time = 1000 * (number(seconds_high, seconds_low) - 1) + 10 * i64::from(hundredths);
    game.feed(time + i64::from(extra_ms), event, [number(x_high, x_low), number(y_high, y_low)])
}

/// The line before the program's credit, which is the last. `None` if they are cut off.
fn player(closing: &[u8]) -> Option<&[u8]> {
    let is_setting = |line: &[u8]| line.starts_with(b"RealTime:") || line.starts_with(b"Skin:");
    let mut lines = closing.trim_ascii_end().rsplit(|&byte| byte == b'\r');
    let credit = lines.next()?;
    let player = lines.next().filter(|line| !is_setting(line)).unwrap_or_default();
    let is_whole = credit.windows(6).any(|word| word == b"weeper");
    (is_whole || !player.is_empty()).then_some(player)
}
