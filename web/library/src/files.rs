//! Reads a file that was dropped, chosen or pasted. It stores nothing.

use std::borrow::Cow;

use anyhow::{Context, Result, bail};
use mines_core::solver::Solver;
use mines_core::store::{CAPACITY, Health, Saved};
use mines_core::{Heap, activity::words, sd};
use mines_formats::log::{self, Entry, Game, Unreadable};
use mines_formats::position::{self, Grid};
use mines_formats::set::{self, HEAD_BYTES, Member, Set};
use mines_formats::{Document, Encoding, Name, TooLarge, tatham, text};
use mines_ram_flash::RamFlash;
use mines_web_screen::LARGEST_BOARD;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, JsValue, wasm_bindgen};

use crate::analyse;
use crate::report::Kind;

const FILE_LIMIT_MIB: u32 = 64;
/// A lifetime's export must come back in.
const EXPORT_LIMIT_MIB: u32 = 512;
/// What comes before the ID in the app's own link to a board.
const OWN_LINK: &str = "#/play?board=";

#[wasm_bindgen(raw_module = "../library/host")]
extern "C" {
    #[wasm_bindgen(js_name = decodeFile)]
    fn decode_file(bytes: &[u8]) -> String;
    #[wasm_bindgen(js_name = decodeName, catch)]
    fn decode_name(bytes: &[u8], label: &str) -> Result<String, JsValue>;
    #[wasm_bindgen(js_name = nextDate)]
    fn next_date() -> String;
    #[wasm_bindgen(js_name = tellProgress)]
    pub(crate) fn tell_progress(share_of_file: f32);
}

/// What a file holds.
#[derive(Default, Serialize, Tsify)]
pub struct Contents {
    entries: Vec<Found>,
    boards: Vec<FoundBoard>,
    /// Each names the file, the place in it and the cause.
    problems: Vec<String>,
    /// What is worth knowing of the parts that were read.
    notes: Vec<String>,
    /// Whether it is one board or one replay, and no set or log.
    is_single: bool,
    /// The address in Analyse of the position that it holds, perhaps beside its board.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<String>,
}

#[derive(Serialize, Tsify)]
struct Found {
    line: String,
    key: String,
    date: String,
    lists: Vec<String>,
    kind: Kind,
}

#[derive(Serialize, Tsify)]
struct FoundBoard {
    id: String,
    title: String,
}

/// How much of a file's start [`refusal`] needs.
#[wasm_bindgen(js_name = headBytes)]
pub fn head_bytes() -> usize {
    HEAD_BYTES
}

/// Why a file of this length is not read, if it is not.
#[wasm_bindgen]
pub fn refusal(name: &str, head: &[u8], length: f64) -> Option<String> {
    let is_over = |limit: u32| length > f64::from(limit << 20);
    let is_export = is_over(FILE_LIMIT_MIB) && Set::of(head, decode) == Some(Set::Log);
    let limit = if is_export { EXPORT_LIMIT_MIB } else { FILE_LIMIT_MIB };
    let name = text::printable(name);
    is_over(limit).then(|| format!("{name}: the file is larger than the limit of {limit} MiB"))
}

/// For a file that the browser would not hand over.
#[wasm_bindgen(js_name = unreadableText)]
pub fn unreadable_text(name: &str) -> String {
    format!("{}: it cannot be read; if it is a folder, drop the files in it", text::printable(name))
}

/// Reads a file of any kind.
#[wasm_bindgen(js_name = readFile)]
pub fn read_file(name: &str, bytes: &[u8]) -> Result<Ts<Contents>, JsError> {
    let mut reader = Reader {
        file: text::printable(name),
        contents: Contents::default(),
        solver: Box::default(),
    };
    if let Err(error) = reader.read(bytes) {
        reader.contents.problems.push(format!("{}: {error:#}", reader.file));
    }
    Ok(reader.contents.into_ts()?)
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    decode_file(bytes).into()
}

struct Reader {
    file: String,
    contents: Contents,
    solver: Box<Solver<Heap>>,
}

impl Reader {
    fn read(&mut self, bytes: &[u8]) -> Result<()> {
        if let Some((saved, health)) = saves(&self.file, bytes) {
            return self.read_saves(saved, health);
        }
        if Set::of(bytes, decode) == Some(Set::Log) {
            return self.read_export(&decode(bytes));
        }
        if !self.read_position(bytes) {
            return Ok(());
        }
        for Member { name, document } in set::read(without_own_link(bytes), decode) {
            self.contents.is_single = name.is_empty();
            let place =
                if name.is_empty() { self.file.clone() } else { format!("{}, {name}", self.file) };
            if let Err(error) = document.and_then(|document| self.add_document(document, &place)) {
                self.contents.problems.push(format!("{place}: {}", cause(&error)));
            }
        }
        Ok(())
    }

    /// Says whether the file may hold anything else.
    fn read_position(&mut self, bytes: &[u8]) -> bool {
        if Set::of(bytes, decode).is_some() || mines_formats::is_board(bytes, decode) {
            return true;
        }
        let text = decode(bytes);
        let problem = match Grid::read(&text).and_then(analyse::link_to) {
            Ok(link) => {
                self.contents.position = Some(link);
                if mines_formats::parse(bytes, decode).is_ok() {
                    return true;
                }
                "this is a position; give it alone, and it opens in Analyse".into()
            }
            Err(error) if position::resembles(&text) => format!("bad position: {}", cause(&error)),
            Err(_) => return true,
        };
        self.contents.problems.push(format!("{}: {problem}", self.file));
        false
    }

    fn read_saves(&mut self, mut saved: Saved, health: Health) -> Result<()> {
        let has_games = !saved.history().is_empty();
        match health {
            Health::Sound => {}
            Health::Newer => bail!(Unreadable::Newer),
            Health::Damaged if has_games => {
                self.contents
                    .problems
                    .push(format!("{}: the saves are damaged in part", self.file));
            }
            _ => bail!("this is not a file of this game's saves, or it is damaged"),
        }
        saved.judge_last_loss(&mut Solver::default());
        log::entries_of_handheld(&saved, next_date).iter().for_each(|entry| self.add(entry));
        if has_games {
            self.contents.notes.push(
                "A handheld keeps its last 50 games, without their moves or dates. \
                 Each one offers its board to play again."
                    .into(),
            );
        }
        Ok(())
    }

    fn read_export(&mut self, text: &str) -> Result<()> {
        let mut done = 0;
        for (number, line) in text::lines(text) {
            match log::read_line(line) {
                Ok(entry) => entry.iter().for_each(|entry| self.add(entry)),
                // Only a header gives this, and what follows it may mean anything.
                Err(error @ Unreadable::Newer) => bail!(error),
                Err(error) => {
                    self.contents.problems.push(format!("{}, line {number}: {error}", self.file));
                }
            }
            done += line.len();
            tell_progress(done as f32 / text.len() as f32);
        }
        Ok(())
    }

    fn add_document(&mut self, mut document: Document, place: &str) -> Result<()> {
        let shape = document.layout.shape();
        crate::check_fit(shape)?;
        let Some(replay) = &mut document.replay else {
            let id = tatham::id(shape, document.layout.mines(), document.safe_start()?);
            let title = format!("{} · {place}", words::size_title(document.layout.size()));
            self.contents.boards.push(FoundBoard { id, title });
            return Ok(());
        };
        replay.player = decoded(&replay.player);
        self.contents.notes.extend(replay.warnings.iter().map(|it| format!("{place}: {it}")));
        let entry = log::entry_of_replay(&document, place, &next_date(), &mut self.solver);
        self.add(&entry.context("its moves cannot be played on its board")?);
        Ok(())
    }

    fn add(&mut self, entry: &Entry) {
        self.contents.entries.push(Found {
            line: entry.line().into(),
            key: entry.key().into(),
            date: entry.date().into(),
            lists: entry.game().map(Game::lists).unwrap_or_default(),
            kind: Kind::of(entry),
        });
    }
}

/// The readers know only the tools' limit on a board's size, which is not the page's.
pub(crate) fn cause(error: &anyhow::Error) -> String {
    let (width, height) = LARGEST_BOARD;
    match error.is::<TooLarge>() {
        true => format!("the board is beyond the limit of {width}x{height}"),
        false => format!("{error:#}"),
    }
}

/// A handheld's saves are told by what they hold, or failing that by their name.
fn saves(name: &str, bytes: &[u8]) -> Option<(Saved, Health)> {
    if bytes.starts_with(b"MSAV") || name.eq_ignore_ascii_case("MINES.SAV") {
        return Some(sd::read_file(bytes));
    }
    let is_named = name.eq_ignore_ascii_case("saves.bin");
    if !is_named && bytes.len() != CAPACITY {
        return None;
    }
    let head = &bytes[..bytes.len().min(CAPACITY)];
    let (saved, health) = Saved::read(&mut RamFlash::<()>::new(head, CAPACITY));
    let health =
        if health == Health::Sound && bytes.len() != CAPACITY { Health::Damaged } else { health };
    (is_named || health != Health::Damaged || !saved.history().is_empty())
        .then_some((saved, health))
}

fn without_own_link(bytes: &[u8]) -> &[u8] {
    let link = str::from_utf8(bytes).ok().filter(|text| text.trim_start().starts_with("http"));
    link.and_then(|link| link.split_once(OWN_LINK)).map_or(bytes, |(_, id)| id.as_bytes())
}

/// A name in an encoding that the browser does not know is left as it is.
fn decoded(name: &Name) -> Name {
    let label = match &name.encoding {
        Encoding::Utf8 => "utf-8",
        Encoding::CodePage => "gbk",
        Encoding::Stated(label) => label,
    };
    decode_name(&name.bytes, label).map_or_else(|_| name.clone(), |text| text.as_str().into())
}
