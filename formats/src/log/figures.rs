//! The fields that `mines history` prints, and that each game of the log has.

use mines_core::activity::game::speed;
use mines_core::activity::profile::restoring::Category;
use mines_core::activity::words::CAUSES;
use mines_core::deal::{Deal, Grade};
use mines_core::rules::Size;
use mines_core::store::{Ending, PastGame};
use mines_core::teach::Lesson;
use serde_json::Value;

use super::Result;
use super::json::{self, Fields, Object};
use crate::tatham;

/// A game's board and result.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// The size, the deal and the grade.
    pub category: Category,
    /// A win, or the cause of the loss.
    pub ending: Ending,
    /// The lesson that teaches a better move than the fatal one.
    pub lesson: Option<Lesson>,
    /// Whether the player had help.
    pub assisted: bool,
    /// The clock at the end.
    pub time_ms: u32,
    /// Useless ones too.
    pub clicks: u32,
    /// The fewest digs that clear the board.
    pub bbbv: u32,
    /// How much of that was cleared.
    pub solved_bbbv: u32,
    /// The board and its start cell, as a Tatham ID.
    pub id: String,
}

impl Figures {
    /// The keys of the JSON, and the columns of the CSV.
    pub const NAMES: [&str; 13] = [
        "size",
        "deal",
        "outcome",
        "time_ms",
        "3bv",
        "clicks",
        "id",
        "grade",
        "solved_3bv",
        "3bv_per_s",
        "assisted",
        "cause",
        "lesson",
    ];

    /// In the order of [`Figures::NAMES`].
    pub fn values(&self) -> [Value; 13] {
        [
            size_name(self.category.size).into(),
            deal_name(self.category.deal).into(),
            self.outcome().into(),
            self.time_ms.into(),
            self.bbbv.into(),
            self.clicks.into(),
            self.id.as_str().into(),
            self.category.grade.map(Grade::name).into(),
            self.solved_bbbv.into(),
            self.speed().map(|thousandths| f64::from(thousandths) / 1000.0).into(),
            self.assisted.into(),
            self.cause().into(),
            self.lesson.map(Lesson::name).into(),
        ]
    }

    /// `won` or `lost`.
    pub fn outcome(&self) -> &'static str {
        if self.ending == Ending::Won { "won" } else { "lost" }
    }

    /// The word for the cause of a loss.
    pub fn cause(&self) -> Option<&'static str> {
        (self.ending != Ending::Won).then(|| self.ending.name())
    }

    /// The deal's word, or `loaded`.
    pub fn deal(&self) -> String {
        deal_name(self.category.deal)
    }

    /// Thousandths of 3BV a second; undefined at time 0.
    pub fn speed(&self) -> Option<u32> {
        speed(self.solved_bbbv, self.time_ms)
    }

    pub(super) fn write(&self, object: &mut Object) {
        for (name, value) in Self::NAMES.into_iter().zip(self.values()) {
            object.put(name, value);
        }
    }

    pub(super) fn read(fields: Fields<'_>) -> Result<Self> {
        let ending = match fields.text("outcome")? {
            "won" => Ending::Won,
            "lost" => fields.choice("cause", &CAUSES, Ending::name)?,
            _ => return Err(json::bad("outcome")),
        };
        Ok(Self {
            category: read_category(fields)?,
            ending,
            lesson: fields.optional("lesson", Fields::word)?,
            assisted: fields.flag("assisted")?,
            time_ms: fields.number("time_ms")?,
            clicks: fields.number("clicks")?,
            bbbv: fields.number("3bv")?,
            solved_bbbv: fields.number("solved_3bv")?,
            id: fields.text("id")?.into(),
        })
    }
}

impl From<&PastGame> for Figures {
    fn from(game: &PastGame) -> Self {
        Self {
            category: Category { size: game.size, deal: game.deal, grade: game.grade },
            ending: game.ending,
            lesson: game.lesson,
            assisted: game.assisted,
            time_ms: game.time_ms,
            clicks: game.clicks,
            bbbv: game.bbbv.into(),
            solved_bbbv: game.solved_bbbv.into(),
            id: tatham::id(game.size.shape(), game.mines(), game.start()),
        }
    }
}

/// A size as the commands take it, such as `expert` or `12x8n20`.
pub fn size_name(size: Size) -> String {
    size.name().map_or_else(|| size.to_string(), str::to_ascii_lowercase)
}

fn deal_name(deal: Option<Deal>) -> String {
    deal.map_or_else(|| "loaded".into(), |deal| deal.to_string())
}

pub(super) fn write_category(category: Category, object: &mut Object) {
    object.put("size", size_name(category.size)).put("deal", deal_name(category.deal));
    object.put("grade", category.grade.map(Grade::name));
}

pub(super) fn read_category(fields: Fields<'_>) -> Result<Category> {
    let deal = match fields.optional("deal", Fields::text)? {
        None | Some("loaded") => None,
        Some(_) => Some(fields.word("deal")?),
    };
    let grade = fields.optional("grade", Fields::word)?;
    json::require(grade.is_none() || deal == Some(Deal::NoGuess), "grade")?;
    Ok(Category { size: fields.parsed("size")?, deal, grade })
}
