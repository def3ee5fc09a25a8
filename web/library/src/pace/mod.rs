//! The coach's page: which games it is about, and all that it says of them.

mod choice;
mod page;

use mines_core::solver::Solver;
use mines_formats::log::Entry;
use mines_trainer::pace::{Coach, GamePace};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::files::tell_progress;
use choice::{Chosen, PaceFilter};
use page::PaceAdvice;

/// The coach's page.
#[derive(Serialize, Tsify)]
pub struct PacePage {
    /// Only those that offer a choice.
    filters: Vec<PaceFilter>,
    advice: Option<PaceAdvice>,
    /// What shows in the place of advice.
    welcome: &'static str,
}

const WELCOME: &str = "Play some games, or import your replays in Games. After ten, the coach will \
    say where your seconds and your clicks went, and which pattern to practise.";

/// `lines` are entries of the log, newest first. A choice that fits no game gives way to one that
/// does.
#[wasm_bindgen]
pub fn pace(
    lines: Vec<String>,
    player: &str,
    size: &str,
    last: &str,
) -> Result<Ts<PacePage>, JsError> {
    let Chosen { filters, places, are_replays } = choice::choose(&lines, player, size, last);
    let (mut coach, solver) = (Coach::default(), &mut Solver::default());
    for (done, &place) in places.iter().rev().enumerate() {
        tell_progress(done as f32 / places.len() as f32);
        let entry = Entry::parse(&lines[place])?;
        let document = entry.game().and_then(|game| game.document());
        match document.and_then(|document| GamePace::of(&document, solver)) {
            Some(game) => coach.add(&game, entry.key()),
            None => coach.leave_out(),
        }
    }
    let advice = (!places.is_empty()).then(|| page::of(&coach.advice(), are_replays));
    Ok(PacePage { filters, advice, welcome: WELCOME }.into_ts()?)
}
