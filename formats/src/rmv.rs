//! RMV 1 and 2, the replay of Viennasweeper: a table of lengths, and then the sections.

use anyhow::{Context, Result, bail, ensure};

use crate::binary::{MineList, Reader};
use crate::header::{Header, Outcome};
use crate::playback::{EVENT_CODES, Event, Playback};
use crate::trail::SQUARE;
use crate::{Document, Encoding, Name};

pub const SIGNATURE: &[u8] = b"*rmv";
/// Version 1 counts pixels from the window's corner, where the board's is at this place.
const BOARD_CORNER: [i64; 2] = [12, 56];

struct Sections<'a> {
    player: Reader<'a>,
    board: Reader<'a>,
    early_flags: Reader<'a>,
    properties: Reader<'a>,
    events: Reader<'a>,
}

/// The size of the file is passed over: version 2 gets it wrong, and the lengths say as much.
fn sections<'a>(mut reader: Reader<'a>, version: u32) -> Result<Sections<'a>> {
    reader.take(if version == 1 { 4 } else { 6 }, "its header")?;
    let mut lengths = reader.section(18, "the header")?;
    let mut next = |length_bytes, name| reader.section(lengths.number(length_bytes, name)?, name);
    if version == 1 {
        next(2, "the result section")?;
    }
    next(2, "the program section")?;
    let player = next(2, "the player section")?;
    let board = next(2, "the board section")?;
    let early_flags = next(2, "the section of early flags")?;
    let properties = next(2, "the properties section")?;
    if version == 2 {
        next(2, "the extensions section")?;
    }
    let events = next(4, "the events section")?;
    next(2, "the checksum")?;
    Ok(Sections { player, board, early_flags, properties, events })
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = Reader::new(bytes);
    reader.take(SIGNATURE.len(), "its header")?;
    let version = reader.number(2, "its header")?;
    ensure!(matches!(version, 1 | 2), "offset 4: this is version {version}; 1 and 2 are read");
    let Sections { player, mut board, early_flags, mut properties, events } =
        sections(reader, version)?;

    board.take(4, "the date")?;
    let size = board.size(0)?;
    let layout = board.mines(size, MineList::XyFromZero)?;

    let mut header = Header::default();
    let properties_at = properties.at();
    let [marks, _no_flags, mode, _level] = properties.array("the settings")?;
    header.set_mode(mode.into()).with_context(|| format!("offset {}", properties_at + 2))?;
    let mut square = SQUARE;
    if version == 2 {
        header.bbbv = Some(u16::from_le_bytes(properties.array("the 3BV")?).into());
        square = properties.number(1, "the size of a cell")?;
    }
    let is_utf8 = version == 2 || properties.rest().first() == Some(&1);
    let encoding = if is_utf8 { Encoding::Utf8 } else { Encoding::CodePage };
    header.player = Name::new(first_name(player)?, encoding);

    let mut game = Playback::new(layout, square, marks != 0)
        .with_context(|| format!("offset {}", properties_at + 6))?;
    place_flags(early_flags, &mut game, square)?;
    play(events, &mut game, version, &mut header)?;
    Ok(game.finish(&header))
}

/// The name, or else the nickname.
fn first_name<'a>(mut section: Reader<'a>) -> Result<&'a [u8]> {
    let count = if section.rest().is_empty() { 0 } else { section.number(2, "its count")? };
    for _ in 0..count.min(2) {
        let name = section.counted(1, "a name")?;
        if !name.is_empty() {
            return Ok(name);
        }
    }
    Ok(&[])
}

fn place_flags(mut section: Reader<'_>, game: &mut Playback, square: u32) -> Result<()> {
    let count = if section.rest().is_empty() { 0 } else { section.number(2, "its count")? };
    for _ in 0..count {
        let at = section.at();
        let [x, y] = section.array("a flag")?;
        let pixel = [x, y].map(|cell| i64::from(u32::from(cell) * square));
        ensure!(game.is_on_board(pixel), "offset {at}: an early flag is off the board");
        game.feed(0, Event::FlagBeforehand, pixel)?;
    }
    Ok(())
}

/// The press of the first dig is not stored, but a release alone digs too.
fn play(
    mut section: Reader<'_>,
    game: &mut Playback,
    version: u32,
    header: &mut Header,
) -> Result<()> {
    const WHAT: &str = "an event";
    let corner = if version == 1 { BOARD_CORNER } else { [0, 0] };
    let (mut time, mut pixel) = (0, [0, 0]);
    loop {
        let at = section.at();
        let event = match section.byte("its list, before the end of the game")? {
            code @ 1..=7 => {
                time = section.number(3, WHAT)?.into();
                section.take(1, WHAT)?;
                let [x, y] = [section.number(2, WHAT)?, section.number(2, WHAT)?].map(i64::from);
                pixel = [x - corner[0], y - corner[1]];
                EVENT_CODES[usize::from(code) - 1]
            }
            // A short move, with four bits of two's complement for each step.
            28 if version == 2 => {
                let [ms, steps] = section.array(WHAT)?;
                let [x, y] = [steps, steps << 4].map(|bits| i64::from(bits.cast_signed() >> 4));
                time += i64::from(ms);
                pixel = [pixel[0] + x, pixel[1] + y];
                Event::Moved
            }
            // A cell's picture changed.
            9..=14 | 18..=27 => {
                section.take(2, WHAT)?;
                continue;
            }
            0 if version == 1 => {
                section.take(4, WHAT)?;
                continue;
            }
            code @ 15..=17 => {
                let outcomes = [Outcome::Lost, Outcome::Won, Outcome::NotWon];
                header.outcome = Some(outcomes[usize::from(code) - 15]);
                header.time_ms = Some(section.number(3, WHAT)?.into());
                return Ok(());
            }
            code => bail!("offset {at}: event code {code} is unknown"),
        };
        game.feed(time, event, pixel).with_context(|| format!("offset {at}"))?;
    }
}
