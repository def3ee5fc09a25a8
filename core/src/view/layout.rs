//! Where a board and its card go. Only `Grid` converts between pixels and cells.

use embedded_graphics::geometry::Point;

use super::Rect;
use crate::rules::{Cell, Shape};

const LARGEST_CELL: i32 = 28;
const SMALLEST_CELL: i32 = 10;
/// Smaller cells get the magnifier, and shading in place of percentages.
pub(crate) const LEGIBLE_CELL: i32 = 18;
/// Everything below the bar of buttons.
pub(crate) const STAGE: Rect = Rect::new(4, 36, 312, 200);
const SIDE_CARD_WIDTH: i32 = 106;
/// Along the bottom, under a board of 16 rows of the smallest cells.
pub(crate) const STRIP: Rect = Rect::new(4, 198, 312, 40);
const ABOVE_STRIP: i32 = 160;

/// A board's cells on screen. Each cell's last column and row of pixels are the gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    pub origin: Point,
    pub cell: i32,
    pub shape: Shape,
}

impl Grid {
    fn fitted(shape: Shape, area: Rect) -> Self {
        let (columns, rows) = (shape.width() as i32, shape.height() as i32);
        let cell = (area.width() / columns).min(area.height() / rows).min(LARGEST_CELL);
        let bounds = Rect::around(area.centre(), columns * cell, rows * cell);
        Self { origin: Point::new(bounds.left, bounds.top), cell, shape }
    }

    pub fn bounds(self) -> Rect {
        let (columns, rows) = (self.shape.width() as i32, self.shape.height() as i32);
        Rect::new(self.origin.x, self.origin.y, columns * self.cell, rows * self.cell)
    }

    #[inline]
    pub fn rect_of(self, cell: Cell) -> Rect {
        let corner = self.origin + Point::new(cell.x as i32, cell.y as i32) * self.cell;
        Rect::new(corner.x, corner.y, self.cell, self.cell)
    }

    pub fn cell_at(self, point: Point) -> Option<Cell> {
        // Checked before dividing, since -3 / 28 would be the first column.
        self.bounds().contains(point).then(|| {
            let place = (point - self.origin) / self.cell;
            Cell::new(place.x as u32, place.y as u32)
        })
    }

    /// The first and last cell that a rectangle touches.
    pub fn span(self, rect: Rect) -> Option<(Cell, Cell)> {
        let Rect { left, top, right, bottom } = rect.intersection(self.bounds());
        Some((
            self.cell_at(Point::new(left, top))?,
            self.cell_at(Point::new(right - 1, bottom - 1))?,
        ))
        .filter(|_| left < right && top < bottom)
    }
}

/// Where messages and results go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum CardPlace {
    Beside(Rect),
    Strip,
    /// The board fills the stage, so a card lies over it and can be put aside.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arrangement {
    pub grid: Grid,
    pub card: CardPlace,
}

impl Arrangement {
    /// The largest cells that leave room for a card, and for a replay's scrub bar in the strip.
    pub fn new(shape: Shape, scrub_bar: bool) -> Self {
        let above_strip = Rect { bottom: STAGE.top + ABOVE_STRIP, ..STAGE };
        let area = if scrub_bar { above_strip } else { STAGE };
        let card = Rect { left: area.right - SIDE_CARD_WIDTH, ..area };
        let beside = Grid::fitted(shape, Rect { right: card.left - 4, ..area });
        let above = Grid::fitted(shape, above_strip);
        if beside.cell.max(above.cell) < SMALLEST_CELL {
            Self { grid: Grid::fitted(shape, STAGE), card: CardPlace::Over }
        } else if beside.cell >= above.cell {
            Self { grid: beside, card: CardPlace::Beside(card) }
        } else {
            Self { grid: above, card: CardPlace::Strip }
        }
    }
}
