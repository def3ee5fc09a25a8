//! What is on screen, for scripts and tests.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::App;
use crate::rules::{Cell, Size, State};
use crate::solver::Role;
use crate::view::{Grid, Look};

/// The board on screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BoardScene<'a> {
    /// Its top left pixel.
    pub origin: Point,
    /// The side of a cell, in pixels.
    pub cell: u32,
    /// Its shape and mine total.
    pub size: Size,
    /// How far its game has come.
    pub state: State,
    /// Whether a hint or verdict is marked on it.
    pub hinted: bool,
    looks: &'a [Look],
}

impl BoardScene<'_> {
    /// The [`tile`](crate::rules::tile) that each cell shows, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = u8> {
        self.looks.iter().map(|look| look.face.tile())
    }

    fn marked(&self, roles: &'static [Role]) -> impl Iterator<Item = Cell> {
        let cells = self.size.shape().cells().zip(self.looks);
        cells.filter(|(_, look)| roles.contains(&look.role)).map(|(cell, _)| cell)
    }

    /// The cells marked safe.
    pub fn safe(&self) -> impl Iterator<Item = Cell> {
        self.marked(&[Role::Safe])
    }

    /// The cells marked as mines.
    pub fn mines(&self) -> impl Iterator<Item = Cell> {
        self.marked(&[Role::Mine])
    }

    /// The numbers marked as clues.
    pub fn clues(&self) -> impl Iterator<Item = Cell> {
        self.marked(&[Role::Clue, Role::Support])
    }

    /// The cell marked as the best guess.
    pub fn guess(&self) -> Option<Cell> {
        self.marked(&[Role::Guess]).next()
    }
}

impl App {
    /// The name of the screen, such as `menu` or `game`.
    pub fn screen_name(&self) -> &'static str {
        self.view.picture.name
    }

    /// Every string on screen.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.view.texts.iter().map(|&span| self.view.picture.text(span))
    }

    /// Every button that can be pressed, with its label.
    pub fn buttons(&self) -> impl Iterator<Item = (&'static str, Rectangle)> {
        self.view.buttons.iter().map(|button| (button.label, button.rect.into()))
    }

    /// The board, if one shows.
    pub fn board_scene(&self) -> Option<BoardScene<'_>> {
        let Grid { origin, cell, .. } = self.view.picture.grid?;
        let (size, state) = match (&self.review, self.profile.game()) {
            (Some(review), _) => (review.board.layout().size(), review.board.state()),
            (None, game) => game.map(|game| (game.record.size(), game.state()))?,
        };
        let (hinted, looks) = (self.aid.hint.is_some(), &self.view.picture.looks);
        Some(BoardScene { origin, cell: cell as u32, size, state, hinted, looks })
    }
}

#[cfg(test)]
impl App {
    pub(crate) fn picture(&self) -> &crate::view::Picture {
        &self.view.picture
    }

    pub(crate) fn overflowed(&self) -> bool {
        self.view.overflowed
    }

    pub(crate) fn saved(&self) -> &crate::store::Saved {
        self.profile.saved()
    }
}
