//! A game's set-up, progress and moves, as both the log and the state hold them.

use mines_core::activity::game::{Origin, Progress, Record, Setup};
use mines_core::activity::profile::restoring::Category;
use mines_core::rules::{Board, Cell, Layout, Move};
use mines_core::{Heap, Memory};
use serde_json::Value;

use super::figures::{read_category, write_category};
use super::json::{self, Fields, Object};
use super::{Result, Unreadable};
use crate::playback::LONGEST_GAME_MS;
use crate::trail::Trail;
use crate::{Conditions, Document, OFF_BOARD, Replay, tatham};

/// A record, but for what only other programs' replays have: clicks beside the board, and times
/// before the first dig.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    pub setup: Setup<Heap>,
    pub progress: Progress,
    pub moves: Vec<(i64, Move)>,
}

impl Played {
    pub fn of(record: &Record<Heap>) -> Self {
        let moves = record.moves().map(|(time, action)| (time.into(), action)).collect();
        Self { setup: record.setup().clone(), progress: record.progress(), moves }
    }

    pub fn record(&self) -> Option<Record<Heap>> {
        let on_board = self.moves.iter().filter(|(_, action)| action.cell() != OFF_BOARD);
        let moves = on_board.map(|&(time, action)| (time.try_into().unwrap_or(0), action));
        Record::from_parts(self.setup.clone(), self.progress, moves)
    }

    /// Writes what a game in hand has in the place of its figures.
    pub fn write_board(record: &Record<Heap>, object: &mut Object) {
        let id = || tatham::id(record.size().shape(), record.mines(), None);
        write_category(category(record), object);
        object.put("id", record.setup().is_dealt().then(id));
        object.put("time_ms", record.progress().elapsed_ms).put("assisted", record.is_assisted());
    }

    pub fn write(&self, object: &mut Object) {
        let Self { setup, progress, moves } = self;
        object
            .put("practice", setup.practice)
            .put("number", setup.number())
            // As text, since JavaScript would round it.
            .put("seed", setup.seed.to_string())
            .put("start", setup.start.map(|cell| vec![cell.x, cell.y]))
            .put("prelude", setup.prelude)
            .put("own_clicks", progress.clicks)
            .put("started", progress.started)
            .put("flag_mode", progress.flag_mode)
            .put("moves", write_moves(moves));
    }

    pub fn read(fields: Fields<'_>) -> Result<Self> {
        let Category { size, deal, grade } = read_category(fields)?;
        let origin = match deal {
            Some(deal) if fields.has("number") => Origin::Numbered(deal),
            Some(deal) => Origin::Dealt(deal),
            None => Origin::Loaded,
        };
        let mut setup = match fields.has("id") || deal.is_none() {
            true => Setup::loaded(&read_board(fields)?.layout, None).ok_or(Unreadable::Newer)?,
            false => Setup::new(size, origin, 0),
        };
        (setup.origin, setup.grade) = (origin, grade);
        setup.seed = fields.optional("seed", Fields::parsed)?.unwrap_or(0);
        let start = fields.optional("start", Fields::array)?;
        setup.start = start.map(|[x, y]| Cell::new(x, y));
        setup.prelude = fields.number("prelude")?;
        setup.practice = fields.flag("practice")?;
        json::require(setup.start.is_none_or(|start| size.shape().contains(start)), "start")?;
        let progress = Progress {
            elapsed_ms: fields.number("time_ms")?,
            clicks: fields.number("own_clicks")?,
            started: fields.flag("started")?,
            assisted: fields.flag("assisted")?,
            flag_mode: fields.flag("flag_mode")?,
        };
        let moves = fields.list("moves")?.iter().map(read_move).collect::<Result<Vec<_>>>()?;
        json::require(moves.is_sorted_by_key(|&(time, _)| time), "moves")?;
        json::require(setup.prelude as usize <= moves.len(), "prelude")?;
        let played = Self { setup, progress, moves };
        json::require(played.record().is_some(), "moves")?;
        Ok(played)
    }

    pub fn replay(&self, layout: &Layout<Heap>, trail: Trail) -> Option<Replay> {
        replay(&self.setup, self.progress, &self.moves, layout, trail)
    }
}

/// Its times count from the first dig, and it ends with the game, as any replay that is read.
fn replay(
    setup: &Setup<impl Memory>,
    progress: Progress,
    moves: &[(i64, Move)],
    layout: &Layout<Heap>,
    trail: Trail,
) -> Option<Replay> {
    let mut board = Board::new(layout.clone()).ok()?;
    let (mut clicks, mut first_dig) = (Vec::new(), None);
    for &(time, action) in moves {
        if board.state().is_over() {
            break;
        }
        if board.apply(action) && matches!(action, Move::Dig(_)) {
            first_dig.get_or_insert(time);
        }
        clicks.push((time, action));
    }
    let mut end = clicks.last().map_or(0, |&(time, _)| time);
    if first_dig.is_some() && !board.state().is_over() {
        end = end.max(progress.elapsed_ms.into());
    }
    let zero = first_dig.unwrap_or(end);
    clicks.iter_mut().for_each(|(time, _)| *time -= zero);
    let conditions = Conditions {
        origin: Some(setup.origin.deal().map_or(crate::Origin::Loaded, crate::Origin::Dealt)),
        grade: setup.grade,
        assisted: Some(progress.assisted),
    };
    let (end_ms, seen_before) = (end - zero, setup.practice);
    let trail = trail.timed_from(zero, end_ms);
    let began = clicks.first().map_or(0, |&(time, _)| time);
    let began = trail.samples().first().map_or(began, |first| first.time_ms.min(began));
    let replay = Replay { clicks, trail, end_ms, seen_before, conditions, ..Replay::default() };
    (end_ms - began <= LONGEST_GAME_MS).then_some(replay)
}

/// A game that has been dealt, as a replay to write.
pub fn document(record: &Record<impl Memory>) -> Option<Document> {
    let setup = Some(record.setup()).filter(|setup| setup.is_dealt())?;
    let layout = Layout::new(record.size().shape(), record.mines()).ok()?;
    let moves: Vec<_> = record.moves().map(|(time, action)| (time.into(), action)).collect();
    let replay = replay(setup, record.progress(), &moves, &layout, Trail::default())?;
    Some(Document { layout, start: record.start(), replay: Some(replay) })
}

pub fn category(record: &Record<Heap>) -> Category {
    Category { size: record.size(), deal: record.deal(), grade: record.grade() }
}

pub fn read_board(fields: Fields<'_>) -> Result<Document> {
    let board = tatham::read(fields.text("id")?).map_err(|_| json::bad("id"))?;
    json::require(board.layout.size() == fields.parsed("size")?, "size")?;
    Ok(board)
}

pub fn write_moves(moves: &[(i64, Move)]) -> Value {
    moves.iter().map(write_move).collect()
}

fn write_move(&(time, action): &(i64, Move)) -> Value {
    let kind = match action {
        Move::Dig(_) => "dig",
        Move::Flag(_) => "flag",
        Move::Chord(_) => "chord",
    };
    let cell = Some(action.cell()).filter(|&cell| cell != OFF_BOARD);
    let (x, y) = (cell.map(|cell| cell.x), cell.map(|cell| cell.y));
    Value::Array(vec![time.into(), kind.into(), x.into(), y.into()])
}

fn read_move(value: &Value) -> Result<(i64, Move)> {
    let parts = || {
        let [time, kind, x, y, ..] = value.as_array()?.as_slice() else { return None };
        let cell = if x.is_null() && y.is_null() { OFF_BOARD } else { json::cell(x, y)? };
        let time = time.as_i64().filter(|time| (-LONGEST_GAME_MS..=LONGEST_GAME_MS).contains(time));
        Some((time?, kind.as_str()?, cell))
    };
    match parts().ok_or_else(|| json::bad("moves"))? {
        (time, "dig", cell) => Ok((time, Move::Dig(cell))),
        (time, "flag", cell) => Ok((time, Move::Flag(cell))),
        (time, "chord", cell) => Ok((time, Move::Chord(cell))),
        _ => Err(Unreadable::Newer),
    }
}
