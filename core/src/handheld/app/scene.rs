//! The board on screen, for scripts and tests.

use embedded_graphics::geometry::Point;

use embedded_graphics::primitives::Rectangle;

use crate::handheld::view::{BoardFacts, Grid, Look, View};
use crate::logic::rules::{Cell, Size, State};
use crate::logic::solver::Role;

/// The board on screen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct BoardScene<'a> {
    /// Its top left pixel, which is off the screen if a zoomed view does not reach it.
    pub origin: Point,
    /// The side of a cell, in pixels.
    pub cell: u32,
    /// Its shape and mine total.
    pub size: Size,
    /// How far its game has come.
    pub state: State,
    /// Whether a hint or verdict is marked on it.
    pub hinted: bool,
    /// The cells that are wholly on screen and under nothing, in cells.
    pub visible: Rectangle,
    looks: &'a [Look],
}

impl<'a> BoardScene<'a> {
    pub(super) fn of(view: &'a View) -> Option<Self> {
        let grid @ Grid { origin, cell, .. } = view.picture.grid?;
        let BoardFacts { size, state, hinted } = view.board?;
        Some(Self {
            origin,
            cell: cell as u32,
            size,
            state,
            hinted,
            visible: visible(grid, view),
            looks: &view.picture.looks,
        })
    }
}

impl BoardScene<'_> {
    /// The [`tile`](crate::logic::rules::tile) that each cell shows, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = u8> {
        self.looks.iter().map(|look| look.face().tile())
    }

    fn marked(&self, roles: &'static [Role]) -> impl Iterator<Item = Cell> {
        let cells = self.size.shape().cells().zip(self.looks);
        cells.filter(|(_, look)| roles.contains(&look.role())).map(|(cell, _)| cell)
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

/// A caption over the board spans it, at the top or at the bottom.
fn visible(grid: Grid, view: &View) -> Rectangle {
    let (mut first, mut last) = (grid.first, grid.last());
    if let Some((from, to)) = view.panel.and_then(|(caption, _)| grid.span(caption)) {
        if from.y - first.y < last.y - to.y {
            first.y = to.y + 1;
        } else {
            last.y = from.y - 1;
        }
    }
    let corner = |cell: Cell| Point::new(cell.x as i32, cell.y as i32);
    Rectangle::with_corners(corner(first), corner(last))
}
