//! What the player's hand does in a game: the mouse's trail, and the counters beside the board.

use mines_core::activity::game::speed;
use mines_core::activity::words;
use mines_core::rules::Move;
use mines_formats::Term;
use mines_formats::trail::{SQUARE, Sample};
use wasm_bindgen::prelude::wasm_bindgen;

use super::Game;
use crate::screens::Figure;

/// A fast display reports the mouse more often than a replay needs.
const SAMPLE_GAP_MS: u64 = 12;

/// The mouse as it was last seen.
#[derive(Default)]
pub struct Seen {
    sample: Sample,
    /// It came while the clock stood, so it is kept only if the clock goes on from there.
    is_waiting: bool,
}

#[wasm_bindgen]
impl Game {
    /// The mouse is at this place, in cells. It must be told before any move that it makes there.
    #[wasm_bindgen(js_name = playPoint)]
    pub fn play_point(&mut self, x: f64, y: f64, buttons: u8, now: f64) {
        let pixel = [x, y].map(|at| (at * f64::from(SQUARE)).floor() as i16);
        let sample = Sample { time_ms: self.clock_ms(now).into(), pixel, buttons };
        let (last, runs) = (self.seen.sample, self.play.clock_runs(&self.profile));
        if runs {
            if self.seen.is_waiting && last.time_ms <= sample.time_ms {
                self.state.point(last);
            } else if buttons == last.buttons
                && (pixel == last.pixel || sample.time_ms.abs_diff(last.time_ms) < SAMPLE_GAP_MS)
            {
                return;
            }
            self.state.point(sample);
        }
        self.seen = Seen { sample, is_waiting: !runs };
    }
}

impl Game {
    /// Empty unless the player has asked for them. None depends on where the mines are.
    pub(super) fn counters(&self) -> Vec<Figure> {
        if !self.state.shows_counters {
            return Vec::new();
        }
        let (record, mut counts) = (self.profile.current_record(), [0; 3]);
        for (_, action) in record.iter().flat_map(|it| it.moves().skip(it.setup().prelude as usize))
        {
            counts[match action {
                Move::Dig(_) => 0,
                Move::Flag(_) => 1,
                Move::Chord(_) => 2,
            }] += 1;
        }
        let rate = record.and_then(|it| speed(counts.iter().sum(), it.progress().elapsed_ms));
        let [left, right, chords] = counts.map(|count| count.to_string());
        vec![
            Figure { name: Term::Left.name(), value: left },
            Figure { name: Term::Right.name(), value: right },
            Figure { name: Term::Chords.name(), value: chords },
            Figure { name: "Clicks/s", value: words::speed(rate).to_string() },
        ]
    }
}
