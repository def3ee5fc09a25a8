//! The ways from a game or a review to Analyse.

use mines_core::Heap;
use mines_core::activity::Sight;
use mines_core::rules::{Position, Shape, State, tile};
use mines_formats::position;
use wasm_bindgen::prelude::wasm_bindgen;

use super::Game;

#[wasm_bindgen]
impl Game {
    /// The address of the game's position in Analyse, once a cell is open.
    #[wasm_bindgen(js_name = analyseGame)]
    pub fn analyse_game(&self) -> Option<String> {
        link(&self.play.sight(&self.profile).filter(|sight| sight.state() != State::Ready)?)
    }

    /// The same for the moment that the review shows.
    #[wasm_bindgen(js_name = analyseReview)]
    pub fn analyse_review(&self) -> Option<String> {
        link(&self.review.as_ref()?.0.scene(&self.profile)?.board?)
    }

    /// Marks the game in hand as helped if these tiles show it. Says whether that has to be stored.
    #[wasm_bindgen(js_name = noteStudied)]
    pub fn note_studied(&mut self, width: u32, height: u32, tiles: &[u8]) -> bool {
        Shape::new(width, height).is_ok_and(|shape| self.profile.note_studied(shape, tiles))
    }
}

/// A mine that went off is covered again, since the question is what could be known of it.
pub fn link(sight: &Sight<'_, Heap>) -> Option<String> {
    let cover = |&shown| if shown == tile::MINE { tile::UNREVEALED } else { shown };
    let tiles: Vec<_> = sight.position().tiles().iter().map(cover).collect();
    Position::new(sight.size(), &tiles).ok().map(position::link)
}
