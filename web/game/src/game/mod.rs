//! One tab's game: the profile, the activities, and what is to be stored, heard and shown.

mod analysing;
mod choosing;
mod lesson;
mod links;
mod play;
mod pointing;
mod review;

use mines_core::Heap;
use mines_core::activity::game::Record;
use mines_core::activity::profile::Due;
use mines_core::activity::settings::{Pointer, Settings};
use mines_core::activity::{
    Coach, Context, Event, Jingle, Pick, Play, PlayAction, Profile, Refusal, Tutor,
};
use mines_core::rules::{Cell, Move, Size};
use mines_core::solver::Solver;
use mines_formats::log::{Attempt, State, Summary};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

/// Two tabs that both show the board differ by less than this.
const CLOCK_SLACK_MS: u32 = 1000;

/// The page has one for its whole life. Times are on the clock of `performance.now()`.
#[wasm_bindgen]
pub struct Game {
    profile: Profile<Heap>,
    solver: Solver<Heap>,
    state: State,
    play: Play<Heap>,
    tutor: Option<Tutor<Heap>>,
    review: Option<(Coach<Heap>, Record<Heap>)>,
    pointer: Pointer,
    seen: pointing::Seen,
    /// Time up to here has been counted.
    counted_to: f64,
    /// The last move's cell, which a hint stays near.
    cursor: Cell,
    /// The cell that the view opens on.
    home: Option<Cell>,
    puzzle_shown_at: f64,
    notice: String,
    jingle: Option<Jingle>,
    attempts: Vec<Attempt>,
}

/// What a player did to a cell.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Touch {
    /// The cell's main action.
    Tap,
    /// A flag, on or off.
    Flag,
    /// A chord.
    Chord,
}

impl Touch {
    fn on(self, cell: Cell) -> Pick {
        match self {
            Self::Tap => Pick::Tap(cell),
            Self::Flag => Pick::Move(Move::Flag(cell)),
            Self::Chord => Pick::Move(Move::Chord(cell)),
        }
    }
}

/// What has changed since the page last asked.
#[derive(Serialize, Tsify)]
pub struct Changes {
    /// The state to store, if that has changed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<String>,
    /// Lines for the log.
    pub entries: Vec<String>,
    /// Nothing may show until all this is stored.
    pub store_first: bool,
    /// Nothing but the clock has changed.
    pub is_the_clock: bool,
    /// Each note's hertz and milliseconds.
    pub notes: Vec<(u16, u16)>,
}

#[wasm_bindgen]
impl Game {
    /// A newcomer's, at Beginner. The seeds must be random.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u64, key_seed: u64) -> Self {
        let profile = Profile::new(seed);
        let mut game = Self {
            play: Play::new(&profile).holding_answers_back(),
            profile,
            solver: Solver::default(),
            state: State::new(key_seed, Settings::default()),
            tutor: None,
            review: None,
            pointer: Pointer::Stylus,
            seen: pointing::Seen::default(),
            counted_to: 0.0,
            cursor: Cell::default(),
            home: None,
            puzzle_shown_at: 0.0,
            notice: String::new(),
            jingle: None,
            attempts: Vec::new(),
        };
        game.settle_in();
        game
    }

    /// Takes what is stored in the place of its own. The store has checked both texts. Says whether
    /// the stored clock lacks time in which this tab showed the board.
    pub fn restore(&mut self, state: Option<String>, summary: Option<String>, now: f64) -> bool {
        let was_paused = self.play.offers(PlayAction::Resume, &self.profile).is_open();
        if let Some(text) = state {
            self.state.decode(&text).ok();
        }
        let summary = summary.as_deref().and_then(Summary::decode).unwrap_or_default();
        self.state.welcomed |= summary.replays > 0;
        let ahead_ms = self.state.restore(&summary, &mut self.profile);
        self.counted_to = now;
        self.notice.clear();
        if was_paused {
            self.hide(now);
        }
        self.settle_in();
        let is_ahead = ahead_ms > CLOCK_SLACK_MS;
        // A clock that stands would not be stored by itself.
        if is_ahead && was_paused {
            self.profile.save_at_once();
        }
        is_ahead
    }

    /// A new visit finds a board to tap, and not the last one's result.
    #[wasm_bindgen(js_name = dealIfOver)]
    pub fn deal_if_over(&mut self) {
        if let Some((size, _)) = self.profile.current().filter(|(_, state)| state.is_over()) {
            let setup = self.profile.next_setup(size);
            self.call(|_, cx| cx.begin(setup));
            self.profile.take_unsaved();
        }
    }

    /// Words the tips for a mouse, or else for a finger.
    #[wasm_bindgen(js_name = useMouse)]
    pub fn use_mouse(&mut self, is_a_mouse: bool) {
        self.pointer = if is_a_mouse { Pointer::Mouse } else { Pointer::Stylus };
    }

    /// Call it after every action. `date` is the present, in RFC 3339.
    #[wasm_bindgen(js_name = takeChanges)]
    pub fn take_changes(&mut self, date: &str) -> Result<Ts<Changes>, JsError> {
        let due = self.profile.take_unsaved().due;
        let mut entries = Vec::new();
        if due.is_some() {
            entries = self.state.follow(&self.profile, &mut self.solver, date);
        }
        entries.extend(self.attempts.drain(..).map(|attempt| self.state.attempt(attempt, date)));
        self.state.welcomed |= !entries.is_empty();
        let jingle = self.jingle.take().filter(|_| self.profile.settings().sound);
        // Whoever closes the tab pauses the game, so the pointer's trail is stored then.
        let encode = match self.play.clock_runs(&self.profile) {
            true => State::encode,
            false => State::encode_with_pointer,
        };
        let changes = Changes {
            state: (due.is_some() || !entries.is_empty()).then(|| encode(&self.state)),
            store_first: due >= Some(Due::BeforeHelp) || !entries.is_empty(),
            is_the_clock: due == Some(Due::WithTheClock) && entries.is_empty(),
            entries: entries.iter().map(|entry| entry.line().into()).collect(),
            notes: jingle.map_or(&[][..], Jingle::notes).into(),
        };
        Ok(changes.into_ts()?)
    }

    /// Takes the passing notice away.
    #[wasm_bindgen(js_name = dismissNotice)]
    pub fn dismiss_notice(&mut self) {
        self.notice.clear();
    }
}

impl Game {
    /// Makes sure of a board to tap. That alone is nothing to store.
    fn settle_in(&mut self) {
        if self.profile.current().is_none() {
            let setup = self.profile.next_setup(Size::BEGINNER);
            self.call(|_, cx| cx.begin(setup));
        }
        self.profile.take_unsaved();
        self.go_home();
    }

    fn go_home(&mut self) {
        self.home = Play::last_cell(&self.profile);
        self.cursor = self.home.unwrap_or_default();
    }

    /// The whole milliseconds since time was last counted.
    fn count_to(&mut self, now: f64) -> u32 {
        let ms = (now - self.counted_to) as u32;
        self.counted_to += f64::from(ms);
        ms
    }

    /// Makes a call on an activity, and follows its events.
    fn call(
        &mut self,
        call: impl FnOnce(Activities<'_>, &mut Context<'_, Heap>) -> Result<(), Refusal>,
    ) -> Vec<Event> {
        let mut cx = Context::new(&mut self.profile, &mut self.solver);
        let activities = Activities {
            play: &mut self.play,
            tutor: self.tutor.as_mut(),
            coach: self.review.as_mut().map(|(coach, _)| coach),
        };
        let result = call(activities, &mut cx);
        let events = cx.into_events().all().to_vec();
        self.follow(result, &events);
        events
    }

    fn follow(&mut self, result: Result<(), Refusal>, events: &[Event]) {
        // A tap where none is taken needs no word.
        if let Some(refusal) = result.err().filter(|refusal| *refusal != Refusal::NotOffered) {
            (self.notice, self.jingle) = match refusal {
                Refusal::FoundAMine(_) => (Refusal::FoundAMine(self.pointer).to_string(), None),
                _ => (refusal.to_string(), Some(Jingle::Refused)),
            };
        }
        for &event in events {
            self.jingle = Jingle::of(event).or(self.jingle);
            match event {
                Event::Told(notice) => self.notice = notice.to_string(),
                Event::NewGame => self.go_home(),
                _ => {}
            }
        }
    }
}

struct Activities<'a> {
    play: &'a mut Play<Heap>,
    tutor: Option<&'a mut Tutor<Heap>>,
    coach: Option<&'a mut Coach<Heap>>,
}
