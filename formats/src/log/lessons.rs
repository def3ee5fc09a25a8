//! Entries of the types `attempt` and `lessons`.

use mines_core::activity::mastery::{Mastery, RUN_TO_MASTER};
use mines_core::rules::{Position, Size};
use mines_core::teach::Lesson;
use serde_json::Value;

use super::Result;
use super::json::{self, Fields, Object};

/// One answer to a lesson's puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Attempt {
    /// The lesson that the puzzle is of, also in the drill.
    pub lesson: Lesson,
    /// Whether the puzzle was solved.
    pub right: bool,
    /// Whether a hint was shown.
    pub helped: bool,
    /// From the puzzle's showing to its end.
    pub time_ms: u32,
    /// Whether it was in the drill, whose run is no lesson's.
    pub drill: bool,
    /// The puzzles solved in a row, after this one.
    pub run: u8,
    /// The puzzle's shape and mine total.
    pub size: Size,
    /// The puzzle as it was set, as [`Position::tiles`] gives it.
    pub tiles: Vec<u8>,
}

impl Attempt {
    pub(super) fn write(&self, object: &mut Object) {
        let rows = self.tiles.chunks(self.size.shape().width() as usize);
        let row = |row| String::from_utf8_lossy(row).replace(' ', ".");
        object
            .put("lesson", self.lesson.name())
            .put("right", self.right)
            .put("helped", self.helped)
            .put("time_ms", self.time_ms)
            .put("drill", self.drill)
            .put("run", self.run)
            .put("rows", rows.map(row).collect::<Value>())
            .put("mines", self.size.mines());
    }

    pub(super) fn read(fields: Fields<'_>) -> Result<Self> {
        let (rows, mines) = (fields.list("rows")?, fields.number("mines")?);
        let position = || {
            let width = rows.first()?.as_str()?.len();
            let mut tiles = Vec::new();
            for row in rows {
                let row = row.as_str().filter(|row| row.len() == width)?;
                tiles.extend(row.replace('.', " ").bytes());
            }
            let size = Size::new(width as u32, rows.len() as u32, mines).ok()?;
            Position::new(size, &tiles).is_ok().then_some((size, tiles))
        };
        let (size, tiles) = position().ok_or_else(|| json::bad("rows"))?;
        Ok(Self {
            lesson: fields.word("lesson")?,
            right: fields.flag("right")?,
            helped: fields.flag("helped")?,
            time_ms: fields.number("time_ms")?,
            drill: fields.flag("drill")?,
            run: fields.number("run")?.try_into().unwrap_or(u8::MAX),
            size,
            tiles,
        })
    }
}

pub fn write_runs(mastery: &Mastery, object: &mut Object) {
    let mut runs = Object::default();
    for &lesson in Lesson::ALL {
        runs.put(lesson.name(), mastery.run(lesson));
    }
    object.put("runs", runs);
}

/// A lesson that only a later version has is passed over.
pub fn read_runs(fields: Fields<'_>) -> Result<Mastery> {
    let (runs, mut mastery) = (fields.object("runs")?, Mastery::default());
    for &lesson in Lesson::ALL {
        let run = Fields(&runs).optional(lesson.name(), Fields::number)?.unwrap_or(0);
        mastery.set_run(lesson, run.min(RUN_TO_MASTER.into()) as u8);
    }
    Ok(mastery)
}
