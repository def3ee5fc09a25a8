//! Boards and replays that come from outside.

use super::App;
use crate::game::{MineMap, Origin, Record, Setup, fits_the_screen};
use crate::memory::Memory;
use crate::profile::Profile;
use crate::rules::{Cell, Layout, Shape};

/// A board does not fit the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a {0} board does not fit the screen, which holds up to 30x20")]
pub struct TooLargeToShow(Shape);

/// A replay from a file. Only a desktop can load one, so the device sets no memory aside for it.
#[derive(Clone, Debug, Default)]
pub(super) struct Guest(#[cfg(feature = "alloc")] Option<alloc::boxed::Box<Record>>);

impl Guest {
    /// The record that a replay shows: this one, or else the last finished game.
    pub fn or_last<'a>(&'a self, profile: &'a Profile) -> Option<&'a Record> {
        #[cfg(feature = "alloc")]
        if let Some(record) = &self.0 {
            return Some(record);
        }
        profile.last_game()
    }
}

fn loaded(layout: &Layout<impl Memory>, start: Option<Cell>) -> Result<Setup, TooLargeToShow> {
    let shape = layout.shape();
    if !fits_the_screen(shape) {
        return Err(TooLargeToShow(shape));
    }
    let mines = Some(MineMap::new(shape, layout.mines()));
    let start = start.filter(|&start| shape.contains(start));
    Ok(Setup { mines, start, ..Setup::new(layout.size(), Origin::Loaded, 0) })
}

impl App {
    /// Starts a game on this board, with `start` open. It counts, but sets no record.
    pub fn play_board(
        &mut self,
        layout: &Layout<impl Memory>,
        start: Option<Cell>,
    ) -> Result<(), TooLargeToShow> {
        self.start_game(loaded(layout, start)?);
        self.refresh();
        Ok(())
    }

    /// Plays back `moves`, each with its time in milliseconds. The game in hand is left alone.
    #[cfg(feature = "alloc")]
    pub fn watch_replay(
        &mut self,
        layout: &Layout<impl Memory>,
        moves: impl IntoIterator<Item = (u32, crate::rules::Move)>,
    ) -> Result<(), TooLargeToShow> {
        let too_large = TooLargeToShow(layout.shape());
        let mut slot = None;
        let game =
            crate::game::Game::begin(&mut slot, 0, loaded(layout, None)?).map_err(|_| too_large)?;
        for (time, action) in moves {
            // Clicks that do nothing would only crowd the log.
            if game.board.would_change(action) {
                game.pass_time(time.saturating_sub(game.record.progress.elapsed_ms));
                game.play(action);
            }
        }
        self.show(super::Screen::Menu);
        self.guest = Guest(slot.map(|game| alloc::boxed::Box::new(game.record)));
        self.start_replay();
        self.refresh();
        Ok(())
    }

    /// The board on screen and its start cell if that is safe, once its mines are laid.
    pub fn board(&self) -> Option<(&Layout<crate::Fixed>, Option<Cell>)> {
        self.view.picture.grid?;
        if let Some((review, record)) = self.reviewed() {
            return Some((review.board.layout(), record.start()));
        }
        let game = self.profile.game().filter(|game| game.is_dealt())?;
        Some((game.board.layout(), game.safe_start()))
    }
}
