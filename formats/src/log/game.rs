//! An entry of the type `game`.

use mines_core::Heap;
use mines_core::activity::game::Record;
use mines_core::activity::history::cause_of_loss;
use mines_core::activity::profile::restoring::Counted;
use mines_core::rules::{Move, State};
use mines_core::solver::Solver;
use mines_core::store::Ending;
use serde_json::Value;

use super::json::{Fields, Object};
use super::played::{self, Played};
use super::{Figures, Group, Result, Unreadable};
use crate::text::printable;
use crate::trail::Trail;
use crate::{Document, Mismatch, OFF_BOARD, Outcome, state_name, tatham};

/// A game that was won, lost or left.
#[derive(Clone, Debug, PartialEq)]
pub struct Game {
    /// Its board and result.
    pub figures: Figures,
    /// Where it was played.
    pub source: Source,
    /// Whether a win may set records: it had no help, on a board that nobody could have seen.
    pub for_records: bool,
    /// A handheld keeps no moves.
    pub(super) played: Option<Played>,
    /// The packed trail. It is unpacked only for a replay.
    pub(super) pointer: Option<String>,
    /// How many moves had been made at each hint.
    pub hints: Vec<u32>,
}

/// Where a game was played.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// In the browser app.
    Browser,
    /// On a Proteus or its simulator.
    Handheld,
    /// It came from a file, and may be anybody's.
    Replay(Replayed),
}

/// What a replay's file said.
#[derive(Clone, Debug, PartialEq)]
pub struct Replayed {
    /// Empty if the file names nobody.
    pub player: String,
    /// The file's name, and the member's if it is a set.
    pub file: String,
    /// If this is set, no move may be judged.
    pub mismatch: Option<Mismatch>,
    pub(super) states_deal: bool,
    pub(super) states_help: bool,
}

impl Game {
    /// A game that is not over counts as forfeited. `None` if it was never dealt.
    pub(super) fn of_record(record: &Record<Heap>, solver: &mut Solver<Heap>) -> Option<Self> {
        let standing = record.standing().filter(|_| record.setup().is_dealt())?;
        let (ending, lesson) = match standing.state {
            State::Won => (Ending::Won, None),
            State::Lost => cause_of_loss(record, solver).unwrap_or((Ending::NotJudged, None)),
            _ => (Ending::Forfeited, None),
        };
        let figures = Figures {
            category: played::category(record),
            ending,
            lesson,
            assisted: record.is_assisted(),
            time_ms: standing.score.time_ms,
            clicks: standing.clicks,
            bbbv: standing.score.measures.bbbv as u32,
            solved_bbbv: standing.score.measures.solved_bbbv as u32,
            id: tatham::id(record.size().shape(), record.mines(), standing.start),
        };
        let (for_records, played) = (standing.can_set_records, Some(Played::of(record)));
        Some(Self {
            figures,
            source: Source::Browser,
            for_records,
            played,
            pointer: None,
            hints: Vec::new(),
        })
    }

    /// The game with its moves, to review. `None` for a handheld's.
    pub fn record(&self) -> Option<Record<Heap>> {
        self.played.as_ref()?.record()
    }

    /// Whether it can be reviewed, or saved as a replay.
    pub fn has_moves(&self) -> bool {
        self.played.is_some()
    }

    /// Whether no flag was placed on a mine. `None` for a handheld's, which does not say.
    pub fn is_without_flags(&self) -> Option<bool> {
        let Played { setup, moves, .. } = self.played.as_ref()?;
        let is_mine = |cell| cell != OFF_BOARD && setup.is_mine(cell);
        Some(!moves.iter().any(|&(_, action)| matches!(action, Move::Flag(cell) if is_mine(cell))))
    }

    /// Whether the board had been seen before.
    pub fn is_practice(&self) -> bool {
        self.played.as_ref().is_some_and(|played| played.setup.practice)
    }

    /// Whether more than a start cell was played for the player, so that no rate means anything.
    pub fn began_midway(&self) -> bool {
        self.played.as_ref().is_some_and(|played| played.setup.prelude > 1)
    }

    /// What its file said, if it is a replay.
    pub fn replayed(&self) -> Option<&Replayed> {
        match &self.source {
            Source::Replay(replayed) => Some(replayed),
            _ => None,
        }
    }

    /// How it counts in the player's statistics. Practice and replays never do.
    pub fn counted(&self) -> Option<Counted> {
        let Figures { ending, time_ms, .. } = self.figures;
        let counted = match ending {
            Ending::Won if self.for_records => {
                Counted::WonForTheRecords { time_ms, speed: self.figures.speed() }
            }
            Ending::Won => Counted::Won,
            _ => Counted::Lost,
        };
        (!self.is_practice() && self.replayed().is_none()).then_some(counted)
    }

    /// The lists that show it, each as `SIZE/WHICH`. The database has an index of them.
    pub fn lists(&self) -> Vec<String> {
        let kinds: &[&str] = match self.counted() {
            Some(_) => &["own", self.figures.outcome()],
            None if self.replayed().is_some() => &["replays"],
            None => &["own", "practice"],
        };
        let groups = [Group::ALL, Group::of(self.figures.category.size)];
        let lists = groups.map(|group| kinds.iter().map(move |kind| format!("{group}/{kind}")));
        lists.into_iter().flatten().collect()
    }

    /// The game as a replay to write. `None` for a handheld's.
    pub fn document(&self) -> Option<Document> {
        let played = self.played.as_ref()?;
        let layout = tatham::read(&self.figures.id).ok()?.layout;
        let mut replay =
            played.replay(&layout, Trail::unpack(self.pointer.as_deref().unwrap_or("")))?;
        if let Some(replayed) = self.replayed() {
            (replay.player, replay.mismatch) = ((*replayed.player).into(), replayed.mismatch);
            replay.conditions.origin.take_if(|_| !replayed.states_deal);
            replay.conditions.assisted.take_if(|_| !replayed.states_help);
        }
        Some(Document { layout, start: played.record()?.start(), replay: Some(replay) })
    }

    pub(super) fn write(&self, object: &mut Object) {
        self.figures.write(object);
        object.put("for_records", self.for_records);
        match &self.source {
            Source::Browser => _ = object.put("source", "browser"),
            Source::Handheld => _ = object.put("source", "handheld"),
            Source::Replay(replayed) => replayed.write(object.put("source", "replay")),
        }
        match &self.played {
            Some(played) => played.write(object),
            None => _ = object.put("practice", false).put("moves", Value::Null),
        }
        if !self.hints.is_empty() {
            object.put("hints", &self.hints[..]);
        }
        if let Some(pointer) = &self.pointer {
            object.put("pointer", &**pointer);
        }
    }

    pub(super) fn read(fields: Fields<'_>) -> Result<Self> {
        let source = match fields.text("source")? {
            "browser" => Source::Browser,
            "handheld" => Source::Handheld,
            "replay" => Source::Replay(Replayed::read(fields)?),
            _ => return Err(Unreadable::Newer),
        };
        let figures = Figures::read(fields)?;
        let played = match fields.has("moves") {
            true => Some(Played::read(fields)?),
            false => played::read_board(fields).map(|_| None)?,
        };
        let hints = fields.numbers("hints").unwrap_or_default();
        let pointer = fields.get("pointer").as_str().map(String::from);
        Ok(Self {
            figures,
            source,
            for_records: fields.flag("for_records")?,
            played,
            pointer,
            hints,
        })
    }
}

impl Replayed {
    fn write(&self, object: &mut Object) {
        for (name, is_stated) in [("deal", self.states_deal), ("assisted", self.states_help)] {
            if !is_stated {
                object.put(name, Value::Null);
            }
        }
        let mismatch = self.mismatch.map(|Mismatch { stated, played }| {
            let mut object = Object::default();
            object.put("stated", stated.name()).put("played", state_name(played));
            object
        });
        object.put("player", Some(&*self.player).filter(|player| !player.is_empty()));
        object.put("file", &*self.file).put("mismatch", mismatch);
    }

    fn read(fields: Fields<'_>) -> Result<Self> {
        const STATED: [Outcome; 4] =
            [Outcome::Won, Outcome::Lost, Outcome::NotWon, Outcome::Finished];
        const PLAYED: [State; 3] = [State::Won, State::Lost, State::Playing];
        let mismatch = match fields.optional("mismatch", Fields::object)? {
            Some(object) => Some(Mismatch {
                stated: Fields(&object).choice("stated", &STATED, Outcome::name)?,
                played: Fields(&object).choice("played", &PLAYED, state_name)?,
            }),
            None => None,
        };
        let text = |name| fields.optional(name, Fields::text).map(|it| printable(it.unwrap_or("")));
        Ok(Self {
            player: text("player")?,
            file: text("file")?,
            mismatch,
            states_deal: fields.has("deal"),
            states_help: fields.has("assisted"),
        })
    }
}
