//! Where a board and its caption go. Only `Grid` converts between pixels and cells.

use embedded_graphics::geometry::Point;

use super::Rect;
use crate::logic::rules::{Cell, Shape};

const LARGEST_CELL: i32 = 28;
const SMALLEST_CELL: i32 = 10;
const ZOOMED_CELL: i32 = 20;
/// Smaller cells get zoom, the magnifier, and shading in place of percentages.
pub(crate) const LEGIBLE_CELL: i32 = 18;
/// Everything below the bar of buttons.
pub(crate) const STAGE: Rect = Rect::new(4, 36, 312, 200);
const SIDE_CARD_WIDTH: i32 = 106;
/// Along the bottom, under a board of 16 rows of the smallest cells.
pub(crate) const STRIP: Rect = Rect::new(4, 198, 312, 40);
const ABOVE_STRIP: Rect = Rect { bottom: STAGE.top + 160, ..STAGE };

/// A board's cells on screen. Each cell's last column and row of pixels are the gap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid {
    /// Where the board's top left cell starts, in view or not.
    pub origin: Point,
    pub cell: i32,
    pub shape: Shape,
    /// The cells in view: the top left one, and how many.
    pub first: Cell,
    pub window: Shape,
    pub is_zoomed: bool,
}

impl Grid {
    pub fn whole(shape: Shape, origin: Point, cell: i32) -> Self {
        Self { origin, cell, shape, first: Cell::default(), window: shape, is_zoomed: false }
    }

    fn fitted(shape: Shape, area: Rect) -> Self {
        let (columns, rows) = (shape.width() as i32, shape.height() as i32);
        let cell = (area.width() / columns).min(area.height() / rows).min(LARGEST_CELL);
        let bounds = Rect::around(area.centre(), columns * cell, rows * cell);
        Self::whole(shape, Point::new(bounds.left, bounds.top), cell)
    }

    /// With that cell at the top left, as far as the board allows.
    pub fn scrolled_to(self, first: Point) -> Self {
        let x = first.x.clamp(0, (self.shape.width() - self.window.width()) as i32);
        let y = first.y.clamp(0, (self.shape.height() - self.window.height()) as i32);
        let Rect { left, top, .. } = self.bounds();
        let origin = Point::new(left, top) - Point::new(x, y) * self.cell;
        Self { origin, first: Cell::new(x as u32, y as u32), ..self }
    }

    /// The bottom right cell in view.
    pub fn last(self) -> Cell {
        Cell::new(self.first.x + self.window.width() - 1, self.first.y + self.window.height() - 1)
    }

    pub fn shows(self, cell: Cell) -> bool {
        let Cell { x, y } = self.first;
        self.window.contains(Cell::new(cell.x.wrapping_sub(x), cell.y.wrapping_sub(y)))
    }

    /// Of the cells in view.
    pub fn bounds(self) -> Rect {
        let (columns, rows) = (self.window.width() as i32, self.window.height() as i32);
        let Rect { left, top, .. } = self.rect_of(self.first);
        Rect::new(left, top, columns * self.cell, rows * self.cell)
    }

    pub fn nearest_cell(self, point: Point) -> Cell {
        let Rect { left, top, right, bottom } = self.bounds();
        let inside = Point::new(point.x.clamp(left, right - 1), point.y.clamp(top, bottom - 1));
        self.cell_at(inside).unwrap_or_default()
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
pub(crate) enum CaptionPlace {
    Beside(Rect),
    Strip,
    /// The board fills the stage, so a caption lies over it and can be put aside.
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Arrangement {
    pub grid: Grid,
    pub caption: CaptionPlace,
}

/// The board's area, and the caption's.
fn side_by_side(scrub_bar: bool) -> (Rect, Rect) {
    let area = if scrub_bar { ABOVE_STRIP } else { STAGE };
    let caption = Rect { left: area.right - SIDE_CARD_WIDTH, ..area };
    (Rect { right: caption.left - 4, ..area }, caption)
}

impl Arrangement {
    /// As many large cells as fit beside the caption, from the top left.
    pub fn zoomed(shape: Shape, scrub_bar: bool) -> Self {
        let (area, caption) = side_by_side(scrub_bar);
        let fitting = |pixels: i32, cells: u32| cells.min((pixels / ZOOMED_CELL) as u32);
        let columns = fitting(area.width(), shape.width());
        let window = Shape::new(columns, fitting(area.height(), shape.height())).unwrap_or(shape);
        let grid = Grid { shape, is_zoomed: true, ..Grid::fitted(window, area) };
        Self { grid, caption: CaptionPlace::Beside(caption) }
    }

    /// The largest cells that leave room for a caption, and for a replay's scrub bar in the strip.
    pub fn new(shape: Shape, scrub_bar: bool) -> Self {
        let (area, caption) = side_by_side(scrub_bar);
        let beside = Grid::fitted(shape, area);
        let above = Grid::fitted(shape, ABOVE_STRIP);
        if beside.cell.max(above.cell) < SMALLEST_CELL {
            Self { grid: Grid::fitted(shape, STAGE), caption: CaptionPlace::Over }
        } else if beside.cell >= above.cell {
            Self { grid: beside, caption: CaptionPlace::Beside(caption) }
        } else {
            Self { grid: above, caption: CaptionPlace::Strip }
        }
    }
}
