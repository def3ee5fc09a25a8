//! Which cells of a zoomed board are in view.

use embedded_graphics::geometry::Point;

use crate::handheld::view::Grid;
use crate::handheld::view::layout::{Arrangement, LEGIBLE_CELL};
use crate::logic::rules::{Cell, Shape};

/// It moves by whole cells, so no cell is ever cut in two. It keeps its place while zoom is off.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Viewport {
    /// The board with its largest cells that fit, and with large ones.
    whole: Arrangement,
    zoomed: Arrangement,
}

impl Viewport {
    pub fn new(shape: Shape, has_scrub_bar: bool) -> Self {
        Self {
            whole: Arrangement::new(shape, has_scrub_bar),
            zoomed: Arrangement::zoomed(shape, has_scrub_bar),
        }
    }

    pub fn can_zoom(&self) -> bool {
        self.whole.grid.cell < LEGIBLE_CELL
    }

    pub fn arrangement(&self, zoom: bool) -> Arrangement {
        if zoom && self.can_zoom() { self.zoomed } else { self.whole }
    }

    fn grid(&self) -> Grid {
        self.zoomed.grid
    }

    /// Puts that cell at the top left, as far as the board allows. Says whether the view moved.
    pub fn move_to(&mut self, first: Point) -> bool {
        let before = self.grid();
        self.zoomed.grid = before.scrolled_to(first);
        self.grid() != before
    }

    pub fn centre_on(&mut self, cell: Cell) -> bool {
        let middle = self.grid().window.centre();
        self.move_to(point(cell) - point(middle))
    }

    /// Moves as little as brings a cell and its neighbours into view.
    pub fn reveal(&mut self, cell: Cell) {
        let (grid, cell) = (self.grid(), point(cell));
        let window = Point::new(grid.window.width() as i32, grid.window.height() as i32);
        let least = cell + Point::new_equal(2) - window;
        let most = cell - Point::new_equal(1);
        self.move_to(point(grid.first).component_min(most).component_max(least));
    }
}

fn point(cell: Cell) -> Point {
    Point::new(cell.x as i32, cell.y as i32)
}
