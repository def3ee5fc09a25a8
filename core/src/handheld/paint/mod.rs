//! Draws the difference between the last picture and this one, sending each pixel once.
//!
//! The device spends most of its time here, and `proteus-fw/memory.x` names the routines that it
//! runs from RAM. A function that is generic or `#[inline]` is compiled with the firmware's own
//! code, for speed, and not with the rest of the core, for size. One that is neither would bring
//! a second, slower copy of each such function that it calls.

mod band;
mod canvas;
mod corner;
mod damage;
mod tile;

use canvas::Canvas;
use damage::{CellSet, Damage};
use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::{DrawTarget, RgbColor};

use crate::WIDTH;
use crate::handheld::view::{Grid, Look, Picture, Rect};
use crate::logic::rules::Cell;

/// Sixteen rows of half the screen, and more than the largest tile.
const CANVAS_PIXELS: usize = 16 * WIDTH as usize / 2;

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
            send_alike(self.display, grid, looks, &mut cells, first, canvas.pixels)?;
        }
        Ok(())
    }

    /// Composes a region band by band.
    fn region(&mut self, region: Rect) -> Result<(), D::Error> {
        let picture = self.picture;
        let background = picture.theme.colours().background;
        let board = picture.grid.map_or(Rect::default(), Grid::bounds);
        // A wide region goes in halves, whose taller bands cut through fewer letters and tiles.
        let is_wide = region.width() > WIDTH / 2;
        let width = if is_wide { (region.width() + 1) / 2 } else { region.width() };
        let rows = CANVAS_PIXELS as i32 / width;
        let (mut band, mut items) = (region, band::Items::new());
        while band.top < region.bottom {
            band.right = region.right.min(band.left + width);
            band.bottom = region.bottom.min(band.top + rows);
            let busy = band::survey(picture, board, band, &mut items);
            for blank in &band.without(busy) {
                if !blank.is_empty() {
                    self.display.fill_solid(&(*blank).into(), background)?;
                }
            }
            if !busy.is_empty() {
                let mut canvas = Canvas::new(busy, self.memory);
                band::compose(&mut canvas, picture, board, &items);
                send(self.display, busy, canvas.pixels)?;
            }
            if band.right < region.right {
                band.left = band.right;
            } else {
                (band.left, band.top) = (region.left, band.bottom);
            }
        }
        Ok(())
    }
}

/// Sends `pixels` to each of `cells` that looks like `first`, and takes it off the set. It works
/// down a column where it can, since a panel goes on into the rows below without a new window.
#[inline(never)]
fn send_alike<D: DrawTarget<Color = Rgb666>>(
    display: &mut D,
    grid: Grid,
    looks: &[Look],
    cells: &mut CellSet,
    first: Cell,
    pixels: &[Rgb666],
) -> Result<(), D::Error> {
    let look = looks[grid.shape.index(first)];
    for y in first.y..grid.shape.height() {
        let row = &looks[grid.shape.index(Cell::new(0, y))..];
        let mut rest = cells.0[y as usize];
        while rest != 0 {
            let mut cell = Cell::new(rest.trailing_zeros(), y);
            rest &= rest - 1;
            if row[cell.x as usize] != look {
                continue;
            }
            while cells.remove(cell) {
                send(display, grid.rect_of(cell), pixels)?;
                cell.y += 1;
                if looks.get(grid.shape.index(cell)) != Some(&look) {
                    break;
                }
            }
        }
    }
    Ok(())
}

#[inline(never)] // One copy of the display's inner loop, with every register to itself.
fn send<D: DrawTarget<Color = Rgb666>>(
    display: &mut D,
    rect: Rect,
    pixels: &[Rgb666],
) -> Result<(), D::Error> {
    display.fill_contiguous(&rect.into(), Colours(pixels))
}

/// Unlike a slice's own iterator it counts what is left, so a display that takes several colours
/// at a time is compiled with one check for them all.
struct Colours<'a>(&'a [Rgb666]);

impl Iterator for Colours<'_> {
    type Item = Rgb666;

    #[inline(always)]
    fn next(&mut self) -> Option<Rgb666> {
        self.0.split_off_first().copied()
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}
