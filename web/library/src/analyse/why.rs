//! `Why`: a proof in steps, or the reason for the best guess.

use mines_core::activity::{Analysis, HelpAction};
use mines_core::rules::Cell;
use mines_core::solver::{SolveError, Solver};
use mines_web_screen::picture::{self, BoardState, Picture};
use mines_web_screen::screen::{Command, Mood, Screen};
use mines_web_screen::{help, sight};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use super::study::{chances, goal, read, with_main};
use super::{Draft, words};

/// What `Why` shows, one after another.
#[derive(Serialize, Tsify)]
pub struct Steps {
    /// None if there is nothing to explain.
    pub screens: Vec<Screen>,
}

/// The proof of that cell, or else the simplest proof, or else the reason for the best guess.
#[wasm_bindgen(js_name = explainPosition)]
pub fn explain_position(link: &str, asked: Option<u32>) -> Result<Ts<Steps>, JsError> {
    Ok(Steps { screens: explain(&read(link)?, asked) }.into_ts()?)
}

pub(super) fn explain(draft: &Draft, asked: Option<u32>) -> Vec<Screen> {
    let solver = &mut Solver::default();
    let Ok(mut analysis) = Analysis::new(draft.position()) else { return Vec::new() };
    let goal = match chances(draft, solver) {
        Err(SolveError::Impossible(_)) => return Vec::new(),
        chances => asked.zip(chances.ok()).and_then(|(index, chances)| {
            goal(draft.cell_at(index)?, draft.tiles[index as usize], chances[index as usize])
        }),
    };
    match goal {
        Some(goal) => analysis.prove(goal, solver),
        // The first hint gives only the numbers to look at.
        None => (0..2).for_each(|_| analysis.act(HelpAction::Hint(Cell::default()), solver)),
    }
    analysis.act(HelpAction::Why, solver);
    let mut screens = vec![step(&analysis, asked)];
    while analysis.sight().shows_a_step() {
        analysis.act(HelpAction::Why, solver);
        screens.extend(analysis.sight().shows_a_step().then(|| step(&analysis, asked)));
    }
    screens
}

fn step(analysis: &Analysis, asked: Option<u32>) -> Screen {
    let sight = analysis.sight();
    let mut picture = sight::picture(&sight, None);
    picture.state = BoardState::Playing;
    calm_the_mines(&mut picture);
    if sight.advice().is_none() {
        picture.rings.extend(asked);
    }
    let mut screen = Screen::new(picture, "Why", Mood::Plain, words::NO_SHORT_PROOF.into());
    screen.advise(&sight);
    match help::own_buttons(&sight, &|action| analysis.offers(action)) {
        Some(buttons) => Screen { buttons: buttons.0, ..screen },
        None => with_main(screen, "Done", Command::Why),
    }
}

/// A game draws each mine on show as a blast, and keeps it in view.
fn calm_the_mines(picture: &mut Picture) {
    let (cells, _) = picture.cells.as_chunks_mut::<4>();
    let blast = picture::Face::Exploded as u8;
    for list in [&mut picture.reveal, &mut picture.close_up] {
        list.retain(|&index| cells[index as usize][0] != blast);
    }
    for [face, ..] in cells.iter_mut().filter(|[face, ..]| *face == blast) {
        *face = picture::Face::Mine as u8;
    }
}
