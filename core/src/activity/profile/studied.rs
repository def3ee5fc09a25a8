//! To study the position of an unfinished game anywhere else is help with that game.

use super::{Due, Profile};
use crate::activity::game::Game;
use crate::logic::memory::Heap;
use crate::logic::rules::{Shape, State, tile};

/// A copy may have one wrong number for this many right ones. Unrelated boards agree far less.
const RIGHT_FOR_EACH_SLIP: usize = 8;

impl Profile<Heap> {
    /// Marks an unfinished game as helped if these tiles show it. Says whether that is news, which
    /// must be stored before any help shows.
    pub fn note_studied(&mut self, shape: Shape, tiles: &[u8]) -> bool {
        let mut is_news = false;
        for game in [&mut self.kept.in_hand, &mut self.fresh].into_iter().flatten() {
            if !game.record.progress.assisted
                && game.state() == State::Playing
                && game.board.shape() == shape
                && (is_a_near_copy(game, tiles) || is_a_moment(game, tiles))
            {
                game.record.progress.assisted = true;
                is_news = true;
            }
        }
        if is_news {
            self.unsaved.by(Due::BeforeHelp);
        }
        is_news
    }
}

/// Only open cells are compared, or the answer would tell what lies under the others.
fn is_a_near_copy(game: &Game<Heap>, tiles: &[u8]) -> bool {
    let (mut right, mut slips) = (0, 0);
    for (&own, &other) in game.board.tiles().iter().zip(tiles) {
        if let (Some(own), Some(other)) = (tile::number(own), tile::number(other)) {
            right += usize::from(own == other && own > 0);
            slips += usize::from(own != other);
        }
    }
    right >= RIGHT_FOR_EACH_SLIP * slips.max(1)
}

/// Whether just these numbers showed after one of the game's moves.
fn is_a_moment(game: &Game<Heap>, tiles: &[u8]) -> bool {
    let numbers = tiles.iter().map(|&tile| tile::number(tile));
    let count = numbers.clone().flatten().count();
    let mut board = game.board.clone();
    board.reset();
    for (_, action) in game.record.moves() {
        if board.opened() < count {
            board.apply(action);
        }
    }
    count > 0 && numbers.eq(board.tiles().iter().map(|&tile| tile::number(tile)))
}
