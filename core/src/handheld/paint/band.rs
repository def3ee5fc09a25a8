//! A few rows of the screen: which items reach into them, and their layers put together.

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::Point;
use heapless::Vec;

use super::canvas::Canvas;
use super::tile;
use crate::handheld::view::theme::Theme;
use crate::handheld::view::{Drawing, Face, Grid, Item, Look, Picture, Rect};
use crate::logic::rules::Cell;

/// As many as a picture holds.
pub(super) type Items<'a> = Vec<&'a Item, 96>;

/// Lists the items that reach into `band`, and returns the part of it that they and the board
/// span.
#[inline]
pub(super) fn survey<'a>(
    picture: &'a Picture,
    board: Rect,
    band: Rect,
    items: &mut Items<'a>,
) -> Rect {
    let nothing = Rect { left: band.right, top: band.bottom, right: band.left, bottom: band.top };
    let mut busy = if board.overlaps(band) { board } else { nothing };
    debug_assert_eq!(items.capacity(), picture.items.capacity());
    items.clear();
    for item in &picture.items {
        if item.rect().overlaps(band) {
            busy = busy.union(item.rect());
            items.push(item).ok();
        }
    }
    busy.intersection(band)
}

#[inline]
pub(super) fn compose(canvas: &mut Canvas<'_>, picture: &Picture, board: Rect, items: &[&Item]) {
    let (area, theme) = (canvas.area, picture.theme.colours());
    // Nothing needs drawing beneath the topmost item that hides the whole canvas.
    let lid = items.iter().rposition(|item| hides(item, area));
    if lid.is_none() {
        if !board.encloses(area) {
            canvas.fill(area, theme.background);
        }
        if board.overlaps(area) {
            // A caption or the magnifier, which spares drawing the cells beneath it.
            let fills = items.iter().filter(|item| matches!(item.drawing, Drawing::Fill { .. }));
            let cover = fills.max_by_key(|item| item.rect().width());
            draw_cells(canvas, picture, |cell| cover.is_some_and(|item| hides(item, cell)));
        }
    }
    for item in &items[lid.unwrap_or(0)..] {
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
            Drawing::Map { .. } => draw_map(canvas, rect, picture, |look| on_map(look, theme)),
            Drawing::Tile { look, ground } => tile::draw(canvas, rect, look, theme, ground),
        }
    }
}

#[inline(never)]
fn draw_cells(canvas: &mut Canvas<'_>, picture: &Picture, is_hidden: impl Fn(Rect) -> bool) {
    let (Some(grid), theme) = (picture.grid, picture.theme.colours()) else { return };
    let Some((first, last)) = grid.span(canvas.area) else { return };
    for y in first.y..last.y + 1 {
        for cell in (first.x..last.x + 1).map(|x| Cell::new(x, y)) {
            let rect = grid.rect_of(cell);
            if !is_hidden(rect.intersection(canvas.area)) {
                let look = picture.looks[grid.shape.index(cell)];
                tile::draw(canvas, rect, look, theme, theme.background);
            }
        }
    }
}

#[inline(never)]
fn draw_map(
    canvas: &mut Canvas<'_>,
    rect: Rect,
    picture: &Picture,
    colour: impl Fn(Look) -> Rgb666,
) {
    let Some(board) = picture.grid else { return };
    let (shape, corner) = (board.shape, Point::new(rect.left, rect.top));
    let map = Grid::whole(shape, corner, rect.width() / shape.width() as i32);
    let Some((first, last)) = map.span(canvas.area) else { return };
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

fn on_map(look: Look, theme: &Theme) -> Rgb666 {
    match look.face() {
        Face::Open(_) => theme.background,
        Face::Flag | Face::WrongFlag => theme.cloth,
        Face::Exploded => theme.blast,
        _ => theme.covered.face,
    }
}

/// Whether an item is opaque all over `rect`.
#[inline(always)]
fn hides(item: &Item, rect: Rect) -> bool {
    let Drawing::Fill { radius, .. } = item.drawing else { return false };
    let Rect { left, top, right, bottom } = item.rect();
    let radius = i32::from(radius);
    Rect { left: left + radius, top, right: right - radius, bottom }.encloses(rect)
        || Rect { left, top: top + radius, right, bottom: bottom - radius }.encloses(rect)
}
