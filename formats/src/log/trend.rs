//! What the charts need of one size's games, in room that does not grow with their number.

use std::fmt;

use mines_core::activity::profile::restoring::Counted;
use mines_core::rules::Size;
use mines_core::teach::Lesson;

use super::json::{self, Fields, Object};
use super::{CAUSES, Figures, Result};

const FIRST_SPAN: u32 = 5;
const MOST_SPANS: usize = 24;
const TIMES_KEPT: usize = 50;
const GROUPS: [&str; 7] = ["all", "beginner", "easy", "hard", "intermediate", "expert", "custom"];

/// A named size, all custom sizes, or all sizes. It displays as `expert`, `custom` or `all`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Group(pub(super) usize);

impl Group {
    /// Every size together.
    pub const ALL: Self = Self(0);
    /// Every size that has no name.
    pub const CUSTOM: Self = Self(GROUPS.len() - 1);
    pub(super) const COUNT: usize = GROUPS.len();

    /// [`Group::ALL`], and then each of the others.
    pub fn each() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// The group that displays so.
    pub fn named(name: &str) -> Option<Self> {
        GROUPS.iter().position(|word| word.eq_ignore_ascii_case(name)).map(Self)
    }

    /// A size's own group.
    pub fn of(size: Size) -> Self {
        size.name().and_then(Self::named).unwrap_or(Self::CUSTOM)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(GROUPS[self.0])
    }
}

/// The games of a [`Group`] that counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Trend {
    /// How many there are.
    pub games: u32,
    /// The games in each span. It doubles whenever the spans would be too many.
    pub span: u32,
    /// The wins in each span, from the first game on. The last span may be short.
    pub wins: Vec<u32>,
    /// The times of the last wins that could set records, oldest first.
    pub times_ms: Vec<u32>,
    /// The losses by each of [`CAUSES`].
    pub causes: [u32; CAUSES.len()],
    /// The losses that each of [`Lesson::ALL`] could have saved.
    pub lessons: [u32; Lesson::ALL.len()],
}

impl Default for Trend {
    fn default() -> Self {
        let (causes, lessons) = Default::default();
        Self { games: 0, span: FIRST_SPAN, wins: Vec::new(), times_ms: Vec::new(), causes, lessons }
    }
}

impl Trend {
    pub(super) fn add(&mut self, figures: &Figures, counted: Counted) {
        if self.games / self.span == MOST_SPANS as u32 {
            self.wins = self.wins.chunks(2).map(|pair| pair.iter().sum()).collect();
            self.span *= 2;
        }
        let place = (self.games / self.span) as usize;
        self.wins.resize(place + 1, 0);
        self.wins[place] += u32::from(counted != Counted::Lost);
        self.games += 1;
        if let Counted::WonForTheRecords { time_ms, .. } = counted {
            self.times_ms.push(time_ms);
            self.times_ms.drain(..self.times_ms.len().saturating_sub(TIMES_KEPT));
        }
        if let Some(place) = CAUSES.iter().position(|&cause| cause == figures.ending) {
            self.causes[place] += 1;
        }
        if let Some(lesson) = figures.lesson {
            self.lessons[lesson as usize] += 1;
        }
    }

    pub(super) fn write(&self) -> Object {
        let mut object = Object::default();
        object.put("games", self.games).put("span", self.span).put("wins", &self.wins[..]);
        object.put("times_ms", &self.times_ms[..]);
        object.put("causes", &self.causes[..]).put("lessons", &self.lessons[..]);
        object
    }

    pub(super) fn read(fields: Fields<'_>) -> Result<Self> {
        let (games, span) = (fields.number("games")?, fields.number("span")?);
        let wins = fields.numbers("wins")?;
        json::require(span > 0 && wins.len() == games.div_ceil(span) as usize, "span")?;
        json::require(wins.len() <= MOST_SPANS && wins.iter().all(|&won| won <= span), "wins")?;
        Ok(Self {
            games,
            span,
            wins,
            times_ms: fields.numbers("times_ms")?,
            causes: fields.array("causes")?,
            lessons: fields.array("lessons")?,
        })
    }
}
