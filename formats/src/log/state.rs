//! What the browser keeps beside the log: the settings, and the game in hand with its key.
//!
//! It follows a profile, and turns each game that ends there into an entry, once.

use std::mem::take;

use mines_core::Heap;
use mines_core::activity::game::Record;
use mines_core::activity::profile::Profile;
use mines_core::activity::settings::{Pointer, Settings, ThemeName};
use mines_core::deal::{Grade, next_seed};
use mines_core::solver::Solver;

use super::json::{self, Fields, Object};
use super::played::Played;
use super::{Attempt, Entry, Game, Kind, Result, Summary, VERSION, is_key, size_name};
use crate::trail::{Packed, Sample};

const THEMES: [ThemeName; 3] = [ThemeName::Light, ThemeName::Dark, ThemeName::ColourSafe];

/// One tab's copy of the state.
#[derive(Clone, Debug)]
pub struct State {
    /// Whether the theme is `system`, and the one in the settings is not used.
    pub follows_system_theme: bool,
    /// Whether the first visit's line was dismissed.
    pub welcomed: bool,
    /// Whether the clicks are counted beside the board.
    pub shows_counters: bool,
    settings: Settings,
    in_hand: Option<InHand>,
    /// What was read. Fields that this version does not know are written back from it.
    stored: Object,
    last_game_serial: u32,
    last_key: Option<String>,
    key_seed: u64,
}

#[derive(Clone, Debug)]
struct InHand {
    key: String,
    record: Record<Heap>,
    pointer: Packed,
    hints: Vec<u32>,
}

impl State {
    /// A newcomer's. The seed makes the keys, so it must be random, and another in each tab.
    pub fn new(key_seed: u64, settings: Settings) -> Self {
        Self {
            follows_system_theme: true,
            welcomed: false,
            shows_counters: false,
            settings,
            in_hand: None,
            stored: Object::default(),
            last_game_serial: 0,
            last_key: None,
            key_seed,
        }
    }

    /// Takes in what [`State::encode`] gave. After an error nothing has changed.
    pub fn decode(&mut self, text: &str) -> Result<()> {
        let mut stored = json::parse(text)?;
        let fields = Fields(&stored);
        fields.check_version()?;
        let written = fields.object("settings")?;
        let settings = read_settings(Fields(&written), self.settings)?;
        let in_hand = fields.optional("game", Fields::object)?;
        let mut in_hand = in_hand.map(|game| InHand::read(Fields(&game))).transpose()?;
        let shows_counters = Fields(&written).flag("counters")?;
        self.welcomed = fields.flag("welcomed")?;
        self.shows_counters = shows_counters;
        if let (Some(own), Some(stored)) = (&mut self.in_hand, &mut in_hand)
            && own.key == stored.key
            && own.record.progress().clicks == stored.record.progress().clicks
            && stored.pointer.text().is_none()
        {
            stored.pointer = take(&mut own.pointer);
        }
        self.follows_system_theme = Fields(&written).get("theme") == "system";
        stored.put("game", ());
        (self.settings, self.in_hand, self.stored) = (settings, in_hand, stored);
        Ok(())
    }

    /// The state as [`State::follow`] last saw it.
    pub fn encode(&self) -> String {
        self.write(false)
    }

    /// The same with the pointer's trail, which is too long to store at every move.
    pub fn encode_with_pointer(&self) -> String {
        self.write(true)
    }

    /// Adds to the trail of the game in hand. It goes into that game's entry.
    pub fn point(&mut self, sample: Sample) {
        if let Some(game) = &mut self.in_hand {
            game.pointer.push(sample);
        }
    }

    /// Notes that a hint has been shown in the game in hand, as it stands.
    pub fn note_hint(&mut self) {
        if let Some(InHand { record, hints, .. }) = &mut self.in_hand {
            let moves = record.moves().count() as u32;
            if hints.last() != Some(&moves) {
                hints.push(moves);
            }
        }
    }

    fn write(&self, with_pointer: bool) -> String {
        let mut settings = Fields(&self.stored).object("settings").unwrap_or_default();
        write_settings(&self.settings, &mut settings);
        if self.shows_counters || Fields(&settings).has("counters") {
            settings.put("counters", self.shows_counters);
        }
        if self.follows_system_theme {
            settings.put("theme", "system");
        }
        let mut object = self.stored.clone();
        object.put("version", VERSION).put("settings", settings).put("welcomed", self.welcomed);
        object.put("game", self.in_hand.as_ref().map(|game| game.write(with_pointer)));
        object.into_text()
    }

    /// Puts this state, and the results of the whole log, in the place of a profile's own. Says
    /// how far the profile's clock is ahead of the stored one.
    pub fn restore(&mut self, summary: &Summary, profile: &mut Profile<Heap>) -> u32 {
        let record = self.in_hand.as_ref().map(|game| game.record.clone());
        let ahead_ms = profile.restore(self.settings, summary.mastery, &summary.tallies, record);
        self.last_game_serial = profile.last_game_serial();
        self.last_key = profile.last_game().and(self.in_hand.as_ref()).map(|game| game.key.clone());
        ahead_ms
    }

    /// Catches up with the profile, and gives the games that have ended since the last call. Call
    /// it after every action. `date` is the present, in RFC 3339.
    pub fn follow(
        &mut self,
        profile: &Profile<Heap>,
        solver: &mut Solver<Heap>,
        date: &str,
    ) -> Vec<Entry> {
        let has_finished = profile.last_game_serial() != self.last_game_serial;
        let finished = profile.last_game().filter(|_| has_finished);
        self.last_game_serial = profile.last_game_serial();
        self.settings = *profile.settings();

        let mut before = self.in_hand.take();
        let mut pointer = before.as_mut().map(|game| take(&mut game.pointer)).unwrap_or_default();
        let hints_of = |key: &str| {
            let game = before.as_ref().filter(|game| game.key == key);
            game.map(|game| game.hints.clone()).unwrap_or_default()
        };
        self.in_hand = profile.record_in_hand().map(|record| {
            let key = key_of(record, &before).unwrap_or_else(|| self.new_key());
            InHand {
                hints: hints_of(&key),
                key,
                record: record.clone(),
                pointer: Packed::default(),
            }
        });
        let mut ended = Vec::new();
        if let Some(InHand { key, record, .. }) = &before
            && key_of(record, &self.in_hand).is_none()
            && finished.is_none_or(|finished| !finished.is_same_game(record))
            && record.standing().is_some_and(|standing| standing.is_at_stake)
        {
            ended.push((key.clone(), record));
        }
        if let Some(record) = finished {
            let key = key_of(record, &before).or_else(|| key_of(record, &self.in_hand));
            let key = key.unwrap_or_else(|| self.new_key());
            self.last_key = Some(key.clone());
            ended.push((key, record));
        }
        let owns_the_pointer = |key: &str| before.as_ref().is_some_and(|game| game.key == key);
        let entry = |(key, record): (String, _)| {
            let mut game = Game::of_record(record, solver)?;
            game.hints = hints_of(&key);
            if owns_the_pointer(&key) {
                game.pointer = take(&mut pointer).text().map(String::from);
            }
            Some(Entry::of_game(key, date, game))
        };
        let entries = ended.into_iter().filter_map(entry).collect();
        if let Some(game) = self.in_hand.as_mut().filter(|game| owns_the_pointer(&game.key)) {
            game.pointer = pointer;
        }
        entries
    }

    /// The key of the entry of [`Profile::last_game`].
    pub fn last_key(&self) -> Option<&str> {
        self.last_key.as_deref()
    }

    /// The entry for an answer to a puzzle.
    pub fn attempt(&mut self, attempt: Attempt, date: &str) -> Entry {
        Entry::new("attempt", self.new_key(), date, Kind::Attempt(attempt))
    }

    fn new_key(&mut self) -> String {
        // The seed is counted up, since a chain of seeds could run into a short circle.
        self.key_seed = self.key_seed.wrapping_add(1);
        format!("{:016x}", next_seed(self.key_seed))
    }
}

fn key_of(record: &Record<Heap>, in_hand: &Option<InHand>) -> Option<String> {
    in_hand.as_ref().filter(|game| game.record.is_same_game(record)).map(|game| game.key.clone())
}

impl InHand {
    fn write(&self, with_pointer: bool) -> Object {
        let mut object = Object::default();
        Played::write_board(&self.record, object.put("key", &*self.key));
        Played::of(&self.record).write(&mut object);
        if let Some(pointer) = self.pointer.text().filter(|_| with_pointer) {
            object.put("pointer", pointer);
        }
        if !self.hints.is_empty() {
            object.put("hints", &self.hints[..]);
        }
        object
    }

    fn read(fields: Fields<'_>) -> Result<Self> {
        let key = fields.text("key")?;
        json::require(is_key(key), "key")?;
        let record = Played::read(fields)?.record().ok_or_else(|| json::bad("moves"))?;
        let pointer = Packed::resume(fields.text("pointer").unwrap_or(""));
        Ok(Self {
            key: key.into(),
            record,
            pointer,
            hints: fields.numbers("hints").unwrap_or_default(),
        })
    }
}

fn theme_name(theme: ThemeName) -> &'static str {
    match theme {
        ThemeName::Light => "light",
        ThemeName::Dark => "dark",
        ThemeName::ColourSafe => "colour-safe",
    }
}

fn pointer_name(pointer: Pointer) -> &'static str {
    if pointer == Pointer::Mouse { "mouse" } else { "stylus" }
}

fn write_settings(settings: &Settings, object: &mut Object) {
    object
        .put("deal", settings.deal.to_string())
        .put("grade", settings.grade.map(Grade::name))
        .put("custom", size_name(settings.custom))
        .put("theme", theme_name(settings.theme))
        .put("pointer", pointer_name(settings.pointer))
        .put("hold_ms", settings.hold_ms)
        .put("sound", settings.sound)
        .put("show_mines", settings.show_mines)
        .put("number_flags_mines", settings.number_flags_mines)
        .put("zoom", settings.zoom)
        .put("zoom_was_mentioned", settings.zoom_was_mentioned);
}

fn read_settings(fields: Fields<'_>, mut settings: Settings) -> Result<Settings> {
    settings.deal = fields.word("deal")?;
    settings.grade = fields.optional("grade", Fields::word)?;
    settings.custom = fields.parsed("custom")?;
    if fields.text("theme")? != "system" {
        settings.theme = fields.choice("theme", &THEMES, theme_name)?;
    }
    settings.pointer =
        fields.choice("pointer", &[Pointer::Stylus, Pointer::Mouse], pointer_name)?;
    settings.hold_ms = fields.number("hold_ms")?.try_into().map_err(|_| json::bad("hold_ms"))?;
    settings.sound = fields.flag("sound")?;
    settings.show_mines = fields.flag("show_mines")?;
    settings.number_flags_mines = fields.flag("number_flags_mines")?;
    settings.zoom = fields.flag("zoom")?;
    settings.zoom_was_mentioned = fields.flag("zoom_was_mentioned")?;
    Ok(settings)
}
