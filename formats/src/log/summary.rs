//! What the log comes to. It is only a cache: one that cannot be read is worked out again.

use mines_core::activity::mastery::Mastery;
use mines_core::activity::profile::restoring::{Category, Counted, Tallies};
use mines_core::store::Tally;
use mines_core::teach::Lesson;
use serde_json::Value;

use super::figures::{read_category, write_category};
use super::json::{self, Fields, Object};
use super::{Entry, Game, Group, Kind, StyleRecord, Trend, lessons, styles};

/// Raise it whenever any line would add something else, or be in other [`Game::lists`]. That
/// includes lines that could not be read before. Every browser then goes through its log again.
const EDITION: u32 = 2;

/// The records, lessons and trends of a log. Adding an entry takes no longer for a long log.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// Results and records for each size, deal and grade.
    pub tallies: Tallies,
    /// Records with flags and without.
    pub styles: Vec<StyleRecord>,
    /// The run in each lesson.
    pub mastery: Mastery,
    /// Games that were practice.
    pub practice: u32,
    /// Replays from files.
    pub replays: u32,
    /// Answers to puzzles.
    pub attempts: u32,
    /// Entries that only a later version can read.
    pub newer: u32,
    /// Entries that cannot be read.
    pub damaged: u32,
    /// Entries of a handheld's lessons, and of the deck.
    notes: u32,
    trends: [Trend; Group::COUNT],
    /// The key of each category's fastest game.
    fastest: Vec<(Category, String)>,
}

impl Summary {
    /// Takes in a stored line, sound or not. Lines must come in the order of their dates.
    pub fn add_line(&mut self, line: &str) {
        match Entry::parse(line) {
            Ok(entry) => self.add(&entry),
            Err(_) => self.damaged += 1,
        }
    }

    /// Takes in the next entry.
    pub fn add(&mut self, entry: &Entry) {
        match entry.kind() {
            Kind::Game(game) => match game.counted() {
                Some(counted) => self.count(entry.key(), game, counted),
                None if game.replayed().is_some() => self.replays += 1,
                None => self.practice += 1,
            },
            Kind::Attempt(attempt) => {
                self.attempts += 1;
                if !attempt.drill {
                    self.mastery.set_run(attempt.lesson, attempt.run);
                }
            }
            Kind::Deck => self.notes += 1,
            Kind::Lessons(theirs) => {
                self.notes += 1;
                for &lesson in Lesson::ALL {
                    self.mastery.set_run(lesson, theirs.run(lesson).max(self.mastery.run(lesson)));
                }
            }
            Kind::NewerGame | Kind::Newer => self.newer += 1,
        }
    }

    fn count(&mut self, key: &str, game: &Game, counted: Counted) {
        let category = game.figures.category;
        let best_before = self.best_time(category);
        self.tallies.count(category, counted);
        if self.best_time(category) != best_before {
            self.fastest.retain(|&(other, _)| other != category);
            self.fastest.push((category, key.into()));
        }
        if matches!(counted, Counted::WonForTheRecords { .. }) {
            styles::count(&mut self.styles, key, game);
        }
        for group in [Group::ALL, Group::of(category.size)] {
            self.trends[group.0].add(&game.figures, counted);
        }
    }

    fn best_time(&self, category: Category) -> Option<u32> {
        self.tallies.rows().iter().find(|row| category.holds(row))?.best_times_ms().next()
    }

    /// All entries, sound or not.
    pub fn entries(&self) -> u32 {
        let games = self.trend(Group::ALL).games + self.practice + self.replays;
        games + self.attempts + self.notes + self.newer + self.damaged
    }

    /// What the charts of a group need.
    pub fn trend(&self, group: Group) -> &Trend {
        &self.trends[group.0]
    }

    /// The key of the game that set a row's best time.
    pub fn fastest_key(&self, row: &Tally) -> Option<&str> {
        self.fastest.iter().find(|(category, _)| category.holds(row)).map(|(_, key)| &**key)
    }

    /// The text to store.
    pub fn encode(&self) -> String {
        let tally = |row: &Tally| {
            let mut object = Object::default();
            let category = Category { size: row.size?, deal: row.deal, grade: row.grade };
            write_category(category, &mut object);
            object.put("results", &Tallies::numbers(row)[..]).put("fastest", self.fastest_key(row));
            Some(object)
        };
        let others = [self.practice, self.replays, self.attempts, self.newer, self.damaged];
        let mut object = Object::default();
        object.put("edition", EDITION).put("others", &others[..]).put("notes", self.notes);
        object.put("tallies", self.tallies.rows().iter().filter_map(tally).collect::<Value>());
        object.put("styles", self.styles.iter().map(StyleRecord::write).collect::<Value>());
        object.put("trends", self.trends.iter().map(Trend::write).collect::<Value>());
        lessons::write_runs(&self.mastery, &mut object);
        object.into_text()
    }

    /// `None` if it is damaged, or of another edition.
    pub fn decode(text: &str) -> Option<Self> {
        Self::read(Fields(&json::parse(text).ok()?)).ok()
    }

    fn read(fields: Fields<'_>) -> super::Result<Self> {
        json::require(fields.number("edition")? == EDITION, "edition")?;
        let [practice, replays, attempts, newer, damaged] = fields.array("others")?;
        let mastery = lessons::read_runs(fields)?;
        let mut summary =
            Self { mastery, practice, replays, attempts, newer, damaged, ..Self::default() };
        summary.notes = fields.number("notes")?;
        for row in &fields.objects("tallies")? {
            let (row, category) = (Fields(row), read_category(Fields(row))?);
            summary.tallies.put_back(category, row.array("results")?);
            let fastest = row.optional("fastest", Fields::text)?;
            summary.fastest.extend(fastest.map(|key| (category, key.into())));
        }
        for record in &fields.objects("styles")? {
            summary.styles.push(StyleRecord::read(Fields(record))?);
        }
        let trends = fields.objects("trends")?;
        json::require(trends.len() == Group::COUNT, "trends")?;
        for (trend, object) in summary.trends.iter_mut().zip(&trends) {
            *trend = Trend::read(Fields(object))?;
        }
        Ok(summary)
    }
}
