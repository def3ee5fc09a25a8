//! RAWVF: a replay as text, with a header, a board and mouse events.

use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Shape, Size};

use crate::header::{Header, Outcome, milliseconds, mode};
use crate::playback::{Event, Playback};
use crate::text::{self, excerpt, key_and_value};
use crate::trail::{self, SQUARE};
use crate::{CLASSIC_SIZES, Document, Encoding, Name, Replay, checked_shape};

const CODES: [(&str, Event); 9] = [
    ("mv", Event::Moved),
    ("lc", Event::LeftDown),
    ("lr", Event::LeftUp),
    ("rc", Event::RightDown),
    ("rr", Event::RightUp),
    ("mc", Event::MiddleDown),
    ("mr", Event::MiddleUp),
    ("sc", Event::ShiftLeftDown),
    ("mt", Event::ToggleMarks),
];

/// Any settings file may have a width and a height, so it takes more than those.
pub fn resembles(text: &str) -> bool {
    let mut missing = vec!["width", "height", "mines", "board"];
    let mut follows_board = false;
    for (_, line) in text::lines(text).take(200) {
        let key = key_and_value(line).map(|(key, _)| key).unwrap_or_default();
        missing.retain(|&wanted| wanted != key);
        if key == "rawvf_version" || missing.is_empty() || (follows_board && is_row(line)) {
            return true;
        }
        follows_board = key == "board";
    }
    false
}

fn is_row(line: &str) -> bool {
    line.bytes().all(|cell| b"*0".contains(&cell))
}

/// The value of a setting that is on or off.
fn switch(value: &str, subject: &str) -> Result<bool> {
    let is = |word: &str| value.eq_ignore_ascii_case(word);
    ensure!(is("on") || is("off") || is(""), "{subject} On or Off, not {}", excerpt(value));
    Ok(is("on"))
}

#[derive(Default)]
struct Fields {
    width: Option<u32>,
    height: Option<u32>,
    mines: Option<u32>,
    square: Option<u32>,
    marks: bool,
    super_click: bool,
    header: Header,
}

impl Fields {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let is = |word: &str| value.eq_ignore_ascii_case(word);
        let field = match key {
            "width" => &mut self.width,
            "height" => &mut self.height,
            "mines" => &mut self.mines,
            "squaresize" => &mut self.square,
            "marks" | "questionmarks" => {
                self.marks = switch(value, "marks are")?;
                return Ok(());
            }
            "superclick" => {
                self.super_click = switch(value, "SuperClick is")?;
                return Ok(());
            }
            "level" if is("marathon") => {
                bail!("a Marathon game follows other rules, and is not read")
            }
            "mode" if is("cheat") => return self.header.set_mode(mode::CHEAT),
            "mode" if is("upk") => return self.header.set_mode(mode::SEEN_BEFORE),
            _ => {
                self.note(key, value);
                return Ok(());
            }
        };
        let number = value
            .parse()
            .ok()
            .with_context(|| format!("the {key} must be a whole number, not {}", excerpt(value)))?;
        match field.replace(number) {
            Some(earlier) if earlier != number => {
                bail!("the {key} is given as {earlier}, and again as {number}")
            }
            _ => Ok(()),
        }
    }

    /// Play does not depend on these, so a value that makes no sense is left out.
    fn note(&mut self, key: &str, value: &str) {
        match key {
            "player" => self.header.player = value.into(),
            "status" => self.header.outcome = outcome(value),
            "bbbv" => self.header.bbbv = value.parse().ok(),
            "time" => {
                self.header.time_ms = milliseconds(value);
                self.header.rounding_ms = if value.contains(['.', ',']) { 0 } else { 1000 };
            }
            _ => self.header.conditions.note(key, value),
        }
    }

    fn size(&self) -> Result<Size> {
        let required = |value: Option<u32>, key| {
            value.with_context(|| format!("the header has no '{key}:' line"))
        };
        let shape =
            checked_shape(required(self.width, "Width")?, required(self.height, "Height")?)?;
        Ok(Size::new(shape.width(), shape.height(), required(self.mines, "Mines")?)?)
    }
}

fn outcome(word: &str) -> Option<Outcome> {
    let is = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    let lost = || is(&["lost", "loss", "boom", "blast"]).then_some(Outcome::Lost);
    is(&["won", "win"]).then_some(Outcome::Won).or_else(lost)
}

/// The name as it stands in the file, where decoding that as UTF-8 has spoilt it.
fn undecoded_player(bytes: &[u8]) -> Option<&[u8]> {
    bytes.split(|byte| b"\r\n".contains(byte)).find_map(|line| {
        let (key, value) = line.split_at(line.iter().position(|&byte| byte == b':')?);
        key.trim_ascii().eq_ignore_ascii_case(b"player").then(|| value[1..].trim_ascii())
    })
}

/// `text` is `bytes`, decoded.
pub fn read(text: &str, bytes: &[u8]) -> Result<Document> {
    let mut number = 1;
    let lines = text::lines(text).map(|(at, line)| {
        number = at;
        line
    });
    read_lines(lines, bytes).with_context(|| format!("line {number}"))
}

fn read_lines<'a>(mut lines: impl Iterator<Item = &'a str>, bytes: &[u8]) -> Result<Document> {
    let mut fields = Fields::default();
    loop {
        match key_and_value(lines.next().context("the file ends before its 'Board:' line")?) {
            Some((key, _)) if key == "board" => break,
            Some((key, value)) => fields.set(&key, value)?,
            None => {}
        }
    }
    let layout = read_board(fields.size()?, &mut lines)?;
    let mut game = Playback::new(layout, fields.square.unwrap_or(SQUARE), fields.marks)?;
    game.mouse.super_click = fields.super_click;
    let mut header = fields.header;
    if header.player.text().contains(char::REPLACEMENT_CHARACTER)
        && let Some(name) = undecoded_player(bytes)
    {
        header.player = Name::new(name, Encoding::Utf8);
    }
    for line in lines {
        ensure!(!is_row(line), "the board has more rows than the header says");
        if let Some((time, event, pixel)) =
            read_event(line).with_context(|| format!("in {}", excerpt(line)))?
        {
            game.feed(time, event, pixel)?;
        } else if let Some(stated) = line.split_whitespace().take(2).find_map(outcome) {
            header.outcome = Some(stated);
        }
    }
    Ok(game.finish(&header))
}

fn read_board<'a>(size: Size, lines: &mut impl Iterator<Item = &'a str>) -> Result<Layout<Heap>> {
    let (shape, mut mines) = (size.shape(), Vec::new());
    for y in 0..shape.height() {
        let row = lines.next().with_context(|| {
            format!("the file ends after {y} of the board's {} rows", shape.height())
        })?;
        ensure!(
            is_row(row),
            "expected row {} of the board, in * and 0, but found {}",
            y + 1,
            excerpt(row)
        );
        ensure!(
            row.len() == shape.width() as usize,
            "the row has {} cells, but the width is {}",
            row.len(),
            shape.width()
        );
        mines.extend(row.match_indices('*').map(|(x, _)| Cell::new(x as u32, y)));
    }
    ensure!(
        mines.len() == size.mines() as usize,
        "the board has {} mines, but the header says {}",
        mines.len(),
        size.mines()
    );
    Ok(Layout::new(shape, mines)?)
}

/// `None` for a line that is no mouse event.
fn read_event(line: &str) -> Result<Option<(i64, Event, [i64; 2])>> {
    if !line.starts_with(|first: char| first.is_ascii_digit() || first == '-') {
        return Ok(None);
    }
    let mut words = line.split_whitespace();
    let (Some(time), Some(code)) = (words.next(), words.next().filter(|code| code.len() > 1))
    else {
        bail!("the event is cut short");
    };
    let Some(&(_, event)) = CODES.iter().find(|(known, _)| known.eq_ignore_ascii_case(code)) else {
        return Ok(None);
    };
    let time = milliseconds(time).context("the time is not a number of seconds, such as 1.250")?;
    let pixel = || {
        let mut numbers =
            line.split_once('(')?.1.split_once(')')?.0.split_whitespace().map(str::parse);
        Some([numbers.next()?.ok()?, numbers.next()?.ok()?])
    };
    let pixel = pixel().or((event == Event::ToggleMarks).then_some([0, 0]));
    Ok(Some((time, event, pixel.context("the event has no pixel position, such as (40 24)")?)))
}

fn level(shape: Shape, mines: u32) -> &'static str {
    let level =
        CLASSIC_SIZES.iter().position(|&size| size == (shape.width(), shape.height(), mines));
    level.map_or("Custom", |level| ["Beginner", "Intermediate", "Expert"][level])
}

pub fn write(layout: &Layout<Heap>, replay: &Replay) -> Result<String> {
    let (shape, mines) = (layout.shape(), layout.size().mines());
    let (width, height, level) = (shape.width(), shape.height(), level(shape, mines));
    let player = replay.player.text();
    let player = if player.is_empty() { "Anonymous" } else { &player };
    let mode = if replay.seen_before { "UPK" } else { "Classic" };
    let mut text = format!(
        "RawVF_Version: Rev6\nProgram: {}\nPlayer: {player}\nLevel: {level}\nWidth: {width}\nHeight: {height}\n\
         Mines: {mines}\nMarks: Off\nMode: {mode}\n",
        crate::PROGRAM
    );
    for field in replay.conditions.fields() {
        writeln!(text, "{field}")?;
    }
    // A copy must not pass for sounder than its source.
    match replay.mismatch.map(|mismatch| mismatch.stated) {
        Some(Outcome::Won) => text.push_str("Status: won\n"),
        Some(_) => text.push_str("Status: lost\n"),
        None => {}
    }
    text.push_str("Board:\n");
    for y in 0..height {
        text.extend((0..width).map(|x| if layout.is_mine(Cell::new(x, y)) { '*' } else { '0' }));
        text.push('\n');
    }
    text.push_str("Events:\n");
    for (time, event, pixel) in trail::events(replay, layout)? {
        let [x, y] = pixel.map(|at| at as u32 * SQUARE / replay.trail.square);
        let code = CODES.iter().find(|(_, known)| *known == event).map_or("mv", |(code, _)| code);
        let (sign, ms) = (if time < 0 { "-" } else { "" }, time.abs());
        writeln!(
            text,
            "{sign}{}.{:03} {code} {} {} ({x} {y})",
            ms / 1000,
            ms % 1000,
            x / SQUARE + 1,
            y / SQUARE + 1
        )?;
    }
    Ok(text)
}
