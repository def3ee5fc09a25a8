//! Records with flags and without, which speed players keep apart.

use mines_core::activity::profile::restoring::Category;
use serde_json::Value;

use super::figures::{read_category, write_category};
use super::json::{Fields, Object};
use super::{Game, Result};

/// The best of one category's wins that were played one way.
#[derive(Clone, Debug, PartialEq)]
pub struct StyleRecord {
    /// The size, the deal and the grade.
    pub category: Category,
    /// Whether no flag was placed on a mine.
    pub no_flags: bool,
    /// The best time.
    pub time_ms: u32,
    /// The game that set it.
    pub key: String,
    /// The best speed, in thousandths of 3BV a second.
    pub speed: Option<u32>,
}

/// Takes in a win that may set records. A handheld's does not say how it was played.
pub fn count(records: &mut Vec<StyleRecord>, key: &str, game: &Game) {
    let Some(no_flags) = game.is_without_flags() else { return };
    let (category, time_ms, speed) =
        (game.figures.category, game.figures.time_ms, game.figures.speed());
    match records.iter_mut().find(|it| it.category == category && it.no_flags == no_flags) {
        Some(record) => {
            record.speed = record.speed.max(speed);
            if time_ms < record.time_ms {
                (record.time_ms, record.key) = (time_ms, key.into());
            }
        }
        None => records.push(StyleRecord { category, no_flags, time_ms, key: key.into(), speed }),
    }
}

impl StyleRecord {
    pub(super) fn write(&self) -> Value {
        let mut object = Object::default();
        write_category(self.category, &mut object);
        object.put("no_flags", self.no_flags).put("time_ms", self.time_ms);
        object.put("key", &*self.key).put("speed", self.speed);
        object.into()
    }

    pub(super) fn read(fields: Fields<'_>) -> Result<Self> {
        Ok(Self {
            category: read_category(fields)?,
            no_flags: fields.flag("no_flags")?,
            time_ms: fields.number("time_ms")?,
            key: fields.text("key")?.into(),
            speed: fields.optional("speed", Fields::number)?,
        })
    }
}
