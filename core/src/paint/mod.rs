//! Draws the difference between the last picture and this one, sending each pixel once.

mod canvas;
mod damage;
mod tile;

use canvas::Canvas;
use damage::{CellSet, Damage};
use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::{DrawTarget, Point, RgbColor};

use crate::WIDTH;
use crate::rules::Cell;
use crate::view::{Drawing, Face, Grid, Item, Look, Picture, Rect};

/// Six rows of the screen, and more than the largest tile.
const CANVAS_PIXELS: usize = 6 * WIDTH as usize;

/// Remembers what a display shows. Use one for each display.
#[derive(Clone, Debug, Default)]
pub struct Painter {
    shown: Picture,
}

impl Painter {
    /// Brings the display up to `picture`, and says whether it drew anything.
    pub(crate) fn paint<D: DrawTarget<Color = Rgb666>>(
        &mut self,
        picture: &Picture,
        display: &mut D,
    ) -> Result<bool, D::Error> {
        let damage = Damage::between(&self.shown, picture);
        if damage.rects.is_empty() && damage.cells.first().is_none() {
            return Ok(false);
        }
        // Until this is done the display is in no known state, so an error means a full repaint.
        self.shown.name = "";
        repair(picture, &damage, display)?;
        self.shown.copy_from(picture);
        Ok(true)
    }
}

#[inline(never)] // The canvas is on the stack only while it is needed.
fn repair<D: DrawTarget<Color = Rgb666>>(
    picture: &Picture,
    damage: &Damage,
    display: &mut D,
) -> Result<(), D::Error> {
    let mut brush = Brush { picture, display, memory: &mut [Rgb666::BLACK; CANVAS_PIXELS] };
    let board = picture.grid.map_or(Rect::default(), Grid::bounds);
    if let Some(grid) = picture.grid {
        brush.cells(grid, damage.cells)?;
    }
    let parts = damage.rects.iter().flat_map(|rect| rect.without(board));
    parts.filter(|part| !part.is_empty()).try_for_each(|part| brush.region(part))
}

struct Brush<'a, D> {
    picture: &'a Picture,
    display: &'a mut D,
    memory: &'a mut [Rgb666],
}

impl<D: DrawTarget<Color = Rgb666>> Brush<'_, D> {
    fn cells(&mut self, grid: Grid, dirty: CellSet) -> Result<(), D::Error> {
        let mut covered = CellSet::default();
        self.picture.items.iter().for_each(|item| covered.add(grid, item.rect()));
        let mut bare = dirty;
        for (y, (bare, covered)) in (0..).zip(bare.0.iter_mut().zip(covered.0)) {
            let mut rest = *bare & covered;
            *bare &= !covered;
            while rest != 0 {
                let first = rest.trailing_zeros();
                let end = first + (rest >> first).trailing_ones();
                let rect_of = |x| grid.rect_of(Cell::new(x, y));
                self.region(rect_of(first).union(rect_of(end - 1)))?;
                rest &= u32::MAX << end;
            }
        }
        self.bare_cells(grid, bare)
    }

    /// Of the cells with no item over them, each look is composed once and sent wherever it is.
    fn bare_cells(&mut self, grid: Grid, mut cells: CellSet) -> Result<(), D::Error> {
        let (looks, theme) = (&self.picture.looks, self.picture.theme.colours());
        while let Some(first) = cells.first() {
            let look = looks[grid.shape.index(first)];
            let mut canvas = Canvas::new(grid.rect_of(first), self.memory);
            tile::draw(&mut canvas, grid.rect_of(first), look, theme, theme.background);
            let rows = looks.chunks(grid.shape.width() as usize);
            for (y, (left, looks)) in (0..).zip(cells.0.iter_mut().zip(rows)) {
                let mut rest = *left;
                while rest != 0 {
                    let x = rest.trailing_zeros();
                    rest &= rest - 1;
                    if looks[x as usize] == look {
                        *left ^= 1 << x;
                        send(self.display, grid.rect_of(Cell::new(x, y)), canvas.pixels)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Composes a region band by band.
    fn region(&mut self, region: Rect) -> Result<(), D::Error> {
        let picture = self.picture;
        let background = picture.theme.colours().background;
        let board = picture.grid.map(Grid::bounds);
        let rows = CANVAS_PIXELS as i32 / region.width();
        for top in (region.top..region.bottom).step_by(rows as usize) {
            let band = Rect { top, bottom: region.bottom.min(top + rows), ..region };
            let layers = picture.items.iter().map(|item| item.rect()).chain(board);
            let busy = layers.filter(|rect| rect.overlaps(band)).reduce(Rect::union);
            let busy = busy.unwrap_or_default().intersection(band);
            for blank in band.without(busy).into_iter().filter(|part| !part.is_empty()) {
                self.display.fill_solid(&blank.into(), background)?;
            }
            if !busy.is_empty() {
                let mut canvas = Canvas::new(busy, self.memory);
                compose(&mut canvas, picture);
                send(self.display, busy, canvas.pixels)?;
            }
        }
        Ok(())
    }
}

#[inline(never)] // One copy of the display's inner loop, with every register to itself.
fn send<D: DrawTarget<Color = Rgb666>>(
    display: &mut D,
    rect: Rect,
    pixels: &[Rgb666],
) -> Result<(), D::Error> {
    display.fill_contiguous(&rect.into(), pixels.iter().copied())
}

fn compose(canvas: &mut Canvas<'_>, picture: &Picture) {
    let (area, theme) = (canvas.area, picture.theme.colours());
    // Nothing needs drawing beneath the topmost item that hides the whole canvas.
    let lid =
        picture.items.iter().rposition(|item| item.rect().overlaps(area) && hides(item, area));
    let items = &picture.items[lid.unwrap_or(0)..];
    if lid.is_none() {
        canvas.fill(area, theme.background);
        if let Some((grid, (first, last))) =
            picture.grid.and_then(|grid| Some((grid, grid.span(area)?)))
        {
            // A card or the magnifier, which spares drawing the cells beneath it.
            let cover = items
                .iter()
                .filter(|item| matches!(item.drawing, Drawing::Fill { .. }))
                .filter(|item| item.rect().overlaps(area))
                .max_by_key(|item| item.rect().width());
            for cell in
                (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y)))
            {
                let rect = grid.rect_of(cell);
                if !cover.is_some_and(|item| hides(item, rect)) {
                    tile::draw(
                        canvas,
                        rect,
                        picture.looks[grid.shape.index(cell)],
                        theme,
                        theme.background,
                    );
                }
            }
        }
    }
    for item in items.iter().filter(|item| item.rect().overlaps(area)) {
        let rect = item.rect();
        match item.drawing {
            Drawing::Fill { colour, radius } => canvas.fill_rounded(rect, radius.into(), colour),
            Drawing::Outline { colour, radius, thickness } => {
                canvas.outline(rect, radius.into(), thickness.into(), colour)
            }
            Drawing::Text { colour, font, span } => {
                canvas.text(picture.text(span), font, font.origin(rect), colour)
            }
            Drawing::Sprite { colour, glyph } => canvas.centred(glyph, rect, colour),
            Drawing::Map { .. } => draw_map(canvas, rect, picture),
            Drawing::Tile { look, ground } => tile::draw(canvas, rect, look, theme, ground),
        }
    }
}

fn draw_map(canvas: &mut Canvas<'_>, rect: Rect, picture: &Picture) {
    let (Some(board), theme) = (picture.grid, picture.theme.colours()) else { return };
    let (shape, corner) = (board.shape, Point::new(rect.left, rect.top));
    let map = Grid::whole(shape, corner, rect.width() / shape.width() as i32);
    let Some((first, last)) = map.span(canvas.area) else { return };
    let colour = |look: Look| match look.face() {
        Face::Open(_) => theme.background,
        Face::Flag | Face::WrongFlag => theme.cloth,
        Face::Exploded => theme.blast,
        _ => theme.covered.face,
    };
    for y in first.y..last.y + 1 {
        // Cells that look alike are filled together.
        let row = &picture.looks[shape.index(Cell::new(0, y))..][..shape.width() as usize];
        let mut run = map.rect_of(Cell::new(0, y));
        for cells in row.chunk_by(|a, b| a == b) {
            run.right = run.left + cells.len() as i32 * map.cell;
            canvas.fill(run, colour(cells[0]));
            run.left = run.right;
        }
    }
}

/// Whether an item is opaque all over `rect`.
fn hides(item: &Item, rect: Rect) -> bool {
    let Drawing::Fill { radius, .. } = item.drawing else { return false };
    let Rect { left, top, right, bottom } = item.rect();
    let radius = i32::from(radius);
    Rect { left: left + radius, top, right: right - radius, bottom }.encloses(rect)
        || Rect { left, top: top + radius, right, bottom: bottom - radius }.encloses(rect)
}
