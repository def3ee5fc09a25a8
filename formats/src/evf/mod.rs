//! EVF 0 to 4, the replay of Metasweeper.

mod write;

use anyhow::{Context, Result, bail, ensure};
use mines_core::Heap;
use mines_core::rules::{Layout, Shape, State};
pub use write::write;

use crate::binary::Reader;
use crate::header::{Header, Outcome};
use crate::playback::{EVENT_CODES, Event, Playback};
use crate::text::key_and_value;
use crate::{Document, Encoding, Name, PROGRAM, bitmap, checked_shape};

pub const NEWEST: u8 = 4;
const WON: u8 = 0x80;
const CONVERTED: u8 = 0x08;
const UNUSED_BITS: u8 = 0x07;
const MARKS_OFF: u8 = 0x80;
const END: u8 = 255;
const END_WITH_CHECKSUM: u8 = 0;
/// How Metasweeper's name for itself starts.
const METASWEEPER: &str = "元";

const HEADER: &str = "its header";
const NAMES: &str = "the names in its header";
const EVENT: &str = "an event";
const EVENTS: &str = "its list of events";

/// A file that is read up to its events, which may have to be played twice.
struct Recording<'a> {
    version: u8,
    header: Header,
    program: &'a [u8],
    marks: bool,
    square: u32,
    square_at: usize,
    layout: Layout<Heap>,
    events: Reader<'a>,
}

/// There is no signature. A broken file passes if the numbers that it starts with make sense
/// together, or if a known program's name follows them. The version may be one that is not read.
pub fn resembles(bytes: &[u8]) -> bool {
    let ([..=2, result, fields @ ..] | [3..=8, result, _, fields @ ..]) = bytes else {
        return false;
    };
    let &[height, width, mines_high, mines_low, _, mode_high, _, bbbv_high, bbbv_low, ..] = fields
    else {
        return false;
    };
    let area = u16::from(height) * u16::from(width);
    let fits = |high, low| u16::from_be_bytes([high, low]) <= area;
    let has_sound_numbers = result & UNUSED_BITS == 0
        && area > 0
        && mode_high == 0
        && fits(mines_high, mines_low)
        && fits(bbbv_high, bbbv_low);
    let names =
        |program: &str| fields.windows(program.len()).take(32).any(|it| it == program.as_bytes());
    has_sound_numbers || names(PROGRAM) || names(METASWEEPER)
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let recording = Recording::read(Reader::new(bytes))?;
    // Neither program has question marks, but Metasweeper leaves the bit for them at "on".
    let has_no_marks = recording.program.starts_with(METASWEEPER.as_bytes())
        || recording.program == PROGRAM.as_bytes();
    let (mut game, header) = recording.play(recording.marks && !has_no_marks)?;
    // Converters get the bit wrong too, so the setting that gives the file's own result wins.
    if !has_no_marks && !ends_as_stated(&game, &header) {
        let (other, _) = recording.play(!recording.marks)?;
        let finds_the_win = other.state() == State::Won && !header.allows(game.state());
        if ends_as_stated(&other, &header) || finds_the_win {
            game = other;
        }
    }
    Ok(game.finish(&header))
}

fn ends_as_stated(game: &Playback, header: &Header) -> bool {
    game.state().is_over() && header.allows(game.state()) && header.allows_time(game.time_ms())
}

impl<'a> Recording<'a> {
    fn read(mut reader: Reader<'a>) -> Result<Self> {
        let [version, result] = reader.array(HEADER)?;
        let settings = if version >= 3 { reader.byte(HEADER)? } else { MARKS_OFF };
        let shape_at = reader.at();
        let [height, width] = reader.array(HEADER)?;
        let shape = checked_shape(width.into(), height.into())
            .with_context(|| format!("offset {shape_at}"))?;
        let mines = reader.number(2, HEADER)?;
        let square_at = reader.at();
        let square = reader.number(1, HEADER)?;
        let mode = reader.number(2, HEADER)?;
        let mut header = Header {
            outcome: Some(if result & WON != 0 { Outcome::Won } else { Outcome::NotWon }),
            bbbv: Some(reader.number(2, HEADER)?),
            time_ms: Some(reader.number(if version == 4 { 4 } else { 3 }, HEADER)?.into()),
            ..Header::default()
        };
        let program = match version {
            4 => read_new_names(&mut reader, result & CONVERTED != 0, &mut header)?,
            _ => read_old_names(&mut reader, version, &mut header)?,
        };
        let layout = read_layout(&mut reader, shape, mines)?;
        // Only now is it clear that this is EVF, and that the number is a mode.
        header.set_mode(mode).with_context(|| format!("offset {}", square_at + 1))?;
        if version == 4 {
            for _ in 0..reader.number(2, "its count of measures")? {
                reader.string("the names of its measures")?;
            }
        }
        let marks = settings & MARKS_OFF == 0;
        Ok(Self { version, header, program, marks, square, square_at, layout, events: reader })
    }

    /// The events of version 4 may say more of the outcome than the header did.
    fn play(&self, marks: bool) -> Result<(Playback, Header)> {
        let mut game = Playback::new(self.layout.clone(), self.square, marks)
            .with_context(|| format!("offset {}", self.square_at))?;
        let mut header = self.header.clone();
        match self.version {
            4 => play_steps(self.events.clone(), &mut game, &mut header)?,
            _ => play_records(self.events.clone(), &mut game)?,
        }
        Ok((game, header))
    }
}

/// Returns the program, up to version 3.
fn read_old_names<'a>(
    reader: &mut Reader<'a>,
    version: u8,
    header: &mut Header,
) -> Result<&'a [u8]> {
    let program = reader.string(NAMES)?;
    header.player = Name::new(reader.string(NAMES)?, Encoding::Utf8);
    let contest = reader.string(NAMES)?;
    if program == PROGRAM.as_bytes() {
        for (key, value) in String::from_utf8_lossy(contest).split(';').filter_map(key_and_value) {
            header.conditions.note(&key, value);
        }
    }
    // The unique name, start, end and country; from version 2 also the device.
    for _ in 0..if version >= 2 { 5 } else { 4 } {
        reader.string(NAMES)?;
    }
    Ok(program)
}

/// Returns the program, in version 4.
fn read_new_names<'a>(
    reader: &mut Reader<'a>,
    converted: bool,
    header: &mut Header,
) -> Result<&'a [u8]> {
    reader.take(2 + 8 + 8, "its country and dates")?;
    let program = reader.string(NAMES)?;
    let mut encoding = Encoding::Utf8;
    if converted {
        let _converter = reader.string(NAMES)?;
        encoding = Encoding::Stated(String::from_utf8_lossy(reader.string(NAMES)?).into());
    }
    header.player = Name::new(reader.string(NAMES)?, encoding);
    let _contest = reader.string(NAMES)?;
    let _unique_name = reader.string(NAMES)?;
    reader.counted(2, "its device ID")?;
    Ok(program)
}

fn read_layout(reader: &mut Reader<'_>, shape: Shape, mines: u32) -> Result<Layout<Heap>> {
    let at = reader.at();
    let layout = bitmap::unpack(shape, reader.take(shape.area().div_ceil(8), "the board")?)?;
    let found = layout.size().mines();
    ensure!(
        found == mines,
        "offset {at}: the board has {found} mines, but the header says {mines}"
    );
    Ok(layout)
}

fn mouse_event(code: u8, at: usize) -> Result<Event> {
    match EVENT_CODES.get(usize::from(code).wrapping_sub(1)) {
        Some(&event) => Ok(event),
        None => bail!("offset {at}: event code {code} is unknown"),
    }
}

/// Up to version 3, each event has its own time and place.
fn play_records(mut reader: Reader<'_>, game: &mut Playback) -> Result<()> {
    loop {
        let at = reader.at();
        let event = match reader.byte(EVENTS)? {
            END => return Ok(()),
            END_WITH_CHECKSUM => return reader.take(32, "its checksum").map(drop),
            code => mouse_event(code, at)?,
        };
        let mut number = |bytes| reader.number(bytes, EVENT).map(i64::from);
        let (time, pixel) = (number(3)?, [number(2)?, number(2)?]);
        game.feed(time, event, pixel).with_context(|| format!("offset {at}"))?;
    }
}

/// In version 4, each event adds to the time and place of the one before.
fn play_steps(mut reader: Reader<'_>, game: &mut Playback, header: &mut Header) -> Result<()> {
    const WAIT: u8 = 255;
    const WIN: u8 = 82;
    const LOSS: u8 = 83;
    let (mut time, mut pixel) = (0, [0, 0]);
    loop {
        let at = reader.at();
        let code = reader.byte(EVENTS)?;
        if code == END_WITH_CHECKSUM {
            return reader.counted(2, "its checksum").map(drop);
        }
        time += i64::from(reader.number(if code == WAIT { 2 } else { 1 }, EVENT)?);
        match code {
            // 81 is a restart and 99 an error: the game was given up.
            WAIT | 81 | 99 => {}
            WIN => header.outcome = Some(Outcome::Won),
            LOSS => header.outcome = Some(Outcome::Lost),
            // A cell's picture changed.
            100..=121 => _ = reader.take(2, EVENT)?,
            // A measure: its index, and a number or a string.
            200 => _ = reader.take(2 + 8, EVENT)?,
            201 => _ = reader.take(2, EVENT).and_then(|_| reader.string(EVENT))?,
            _ => {
                let event = mouse_event(code, at)?;
                for place in &mut pixel {
                    *place += i64::from(i16::from_be_bytes(reader.array(EVENT)?));
                }
                game.feed(time, event, pixel).with_context(|| format!("offset {at}"))?;
            }
        }
    }
}
