//! A logged game as it happened: its moves in time, the pointer and the counters.
//!
//! The review has the board, and counts steps: the moves on the board after the prelude.

use mines_core::Heap;
use mines_core::activity::words;
use mines_core::rules::{Cell, Layout, Move};
use mines_formats::log::Entry;
use mines_formats::trail::{BUTTONS, Sample};
use mines_formats::{Document, OFF_BOARD, Replay, Term};
use mines_trainer::pace::Waste;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::figures::{self, GameFigure};
use crate::pauses::{self, FilmPause};

/// The covered board shows this long before the first click.
const LEAD_IN_MS: i64 = 400;
/// The figures that run along with the replay.
const RUNNING: [Term; 5] = [Term::Left, Term::Right, Term::Chords, Term::Bbbv, Term::Speed];
const LEFT: u8 = BUTTONS[0].0;
const RIGHT: u8 = BUTTONS[1].0;

/// Times are milliseconds on the game's clock.
#[wasm_bindgen]
pub struct Film {
    layout: Layout<Heap>,
    replay: Replay,
    /// For each step, the place of its move among the replay's clicks.
    steps: Vec<usize>,
    running: &'static [Term],
    facts: Ts<FilmFacts>,
}

/// What holds for the whole game.
#[derive(Serialize, Tsify)]
pub struct FilmFacts {
    end_ms: f64,
    figures: Vec<GameFigure>,
    hesitations: Vec<FilmPause>,
    hesitation_meaning: &'static str,
}

/// One moment.
#[derive(Serialize, Tsify)]
pub struct FilmFrame {
    clock: String,
    counters: Vec<GameFigure>,
    pointer: Option<FilmPointer>,
}

/// The mouse.
#[derive(Serialize, Tsify)]
pub struct FilmPointer {
    /// In cells, with fractions.
    x: f64,
    y: f64,
    is_down: bool,
    /// What letting go would do.
    #[tsify(type = "'tap' | 'chord' | undefined")]
    press: Option<&'static str>,
}

/// Where a link to a click leads.
#[derive(Serialize, Tsify)]
pub struct FilmCue {
    /// A heading and a sentence, if the click was spent for nothing.
    waste: Option<[&'static str; 2]>,
    /// The moves that were made before it.
    step: usize,
    /// The index of its cell.
    ring: Option<u32>,
}

#[wasm_bindgen]
impl Film {
    /// Of a line of the log. Nothing if it has no moves.
    pub fn of(line: &str) -> Result<Option<Self>, JsError> {
        let entry = Entry::parse(line).ok();
        let Some(game) = entry.as_ref().and_then(Entry::game) else { return Ok(None) };
        let Some((record, document)) = game.record().zip(game.document()) else { return Ok(None) };
        let Document { layout, replay: Some(replay), .. } = document.clone() else {
            return Ok(None);
        };
        let on_board =
            (0..replay.clicks.len()).filter(|&at| replay.clicks[at].1.cell() != OFF_BOARD);
        let steps: Vec<_> = on_board.skip(record.setup().prelude as usize).collect();
        let facts = FilmFacts {
            end_ms: replay.end_ms as f64,
            figures: figures::of_game(game),
            hesitations: pauses::of_game(&document, &steps),
            hesitation_meaning: pauses::MEANING,
        };
        let running = if game.began_midway() { &[][..] } else { &RUNNING };
        Ok(Some(Self { layout, replay, steps, running, facts: facts.into_ts()? }))
    }

    /// The figures and the hesitations.
    pub fn facts(&self) -> Ts<FilmFacts> {
        self.facts.clone()
    }

    /// When that many moves had just been made.
    #[wasm_bindgen(js_name = timeOf)]
    pub fn time_of(&self, step: usize) -> f64 {
        let clicks = &self.replay.clicks;
        let before_all = || self.steps.first().map_or(0, |&at| clicks[at].0.min(0)) - LEAD_IN_MS;
        let last_made = self.steps[..step.min(self.steps.len())].last();
        last_made.map_or_else(before_all, |&at| clicks[at].0) as f64
    }

    /// The moves that had been made by then.
    #[wasm_bindgen(js_name = stepAt)]
    pub fn step_at(&self, time_ms: f64) -> usize {
        self.steps.partition_point(|&at| self.replay.clicks[at].0 as f64 <= time_ms)
    }

    /// The moment before one of the replay's clicks. Nothing if there is no such click.
    pub fn cue(&self, click: usize) -> Result<Option<Ts<FilmCue>>, JsError> {
        let cue = |&(_, action): &(i64, Move)| FilmCue {
            waste: Waste::of_click(&self.layout, &self.replay, click)
                .map(|it| [it.title_of_one(), it.meaning()]),
            step: self.steps.partition_point(|&at| at < click),
            ring: index_of(action.cell(), &self.layout),
        };
        Ok(self.replay.clicks.get(click).map(|click| cue(click).into_ts()).transpose()?)
    }

    /// Several moves may share one time, so the step says how many of them are made.
    pub fn frame(&self, step: usize, time_ms: f64) -> Result<Ts<FilmFrame>, JsError> {
        let (time_ms, clicks) = (time_ms.floor() as i64, &self.replay.clicks);
        let next = self.steps.get(step).copied().unwrap_or(clicks.len());
        // Clicks beside the board are no steps, and the prelude is always made.
        let is_to_come =
            |&&(time, action): &&(i64, Move)| time > time_ms && action.cell() == OFF_BOARD;
        let made = next - clicks[..next].iter().rev().take_while(is_to_come).count();
        let counters = self.replay.counters_at(&self.layout, made, time_ms.max(0));
        let counters = counters.map_err(|error| JsError::new(&error.to_string()))?;
        let figure = |term: Term| {
            GameFigure::new(term, words::or_dash(term.value(&counters, 0)).to_string())
        };
        let frame = FilmFrame {
            clock: words::precise_time(time_ms.try_into().unwrap_or(0)).to_string(),
            counters: self.running.iter().copied().map(figure).collect(),
            pointer: self.pointer(time_ms, clicks.get(made).map(|&(_, action)| action)),
        };
        Ok(frame.into_ts()?)
    }
}

impl Film {
    fn pointer(&self, time_ms: i64, next: Option<Move>) -> Option<FilmPointer> {
        let samples = self.replay.trail.until(time_ms);
        let &Sample { pixel, buttons, .. } = samples.last()?;
        let mut held = samples.iter().rev().take_while(|sample| sample.buttons & LEFT != 0);
        let press = match buttons {
            0 | RIGHT => None,
            // After a chord with both, the button that is still down does nothing.
            LEFT if held.any(|sample| sample.buttons != LEFT) => None,
            LEFT if !matches!(next, Some(Move::Chord(_))) => Some("tap"),
            _ => Some("chord"),
        };
        let [x, y] = self.replay.trail.place(pixel);
        Some(FilmPointer { x, y, is_down: buttons != 0, press })
    }
}

/// A cell's place in a picture.
pub(crate) fn index_of(cell: Cell, layout: &Layout<Heap>) -> Option<u32> {
    layout.shape().contains(cell).then(|| cell.y * layout.shape().width() + cell.x)
}
