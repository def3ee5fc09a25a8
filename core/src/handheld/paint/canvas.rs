//! A small piece of the screen in memory. Layers are composed here and sent once, so that
//! nothing flickers although there is no room for a frame buffer.

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::{IntoStorage, Point};

use super::corner;
use crate::handheld::view::glyphs::{OPAQUE, Runs};
use crate::handheld::view::{Font, Glyph, Rect};

/// `from` with `share` sixteenths of `to`. Red and blue are far enough apart to be mixed at once.
#[inline(always)]
pub(super) fn mix(from: Rgb666, to: Rgb666, share: u8) -> Rgb666 {
    let (from, to, share) = (from.into_storage(), to.into_storage(), u32::from(share));
    let channels = |mask: u32| {
        let step = (to & mask).wrapping_sub(from & mask).wrapping_mul(share) >> 4;
        ((from & mask) + step) & mask
    };
    RawU24::new(channels(0x3F03F) | channels(0xFC0)).into()
}

/// Everything drawn is clipped to `area`.
pub(super) struct Canvas<'a> {
    pub area: Rect,
    pub pixels: &'a mut [Rgb666],
}

impl<'a> Canvas<'a> {
    #[inline]
    pub fn new(area: Rect, memory: &'a mut [Rgb666]) -> Self {
        Self { area, pixels: &mut memory[..(area.width() * area.height()) as usize] }
    }

    /// Calls `draw` with each row of a rectangle that lies within the canvas and is not empty.
    #[inline(always)]
    fn for_rows(&mut self, rect: Rect, mut draw: impl FnMut(&mut [Rgb666])) {
        let (stride, width) = (self.area.width() as usize, rect.width() as usize);
        let start =
            (rect.top - self.area.top) as usize * stride + (rect.left - self.area.left) as usize;
        let end = start + (rect.height() - 1) as usize * stride + width;
        let mut rest = self.pixels.get_mut(start..end);
        while let Some(pixels) = rest
            && let Some(row) = pixels.get_mut(..width)
        {
            draw(row);
            rest = pixels.get_mut(stride..);
        }
    }

    #[inline]
    pub fn fill(&mut self, rect: Rect, colour: Rgb666) {
        let rect = rect.intersection(self.area);
        if rect.is_empty() {
            return;
        }
        if rect.width() == self.area.width() {
            let place = |y: i32| ((y - self.area.top) * rect.width()) as usize;
            fill_run(&mut self.pixels[place(rect.top)..place(rect.bottom)], colour);
        } else if rect.width() < 16 {
            self.for_rows(rect, |row| fill_short(row, colour));
        } else {
            self.for_rows(rect, |row| fill_run(row, colour));
        }
    }

    /// Fills row `y` between two places given in sixteenths of a pixel, blending at the ends.
    #[inline]
    fn span(&mut self, y: i32, from: i32, to: i32, colour: Rgb666) {
        let (stride, left) = (self.area.width(), 16 * self.area.left);
        let (from, to) = ((from - left).max(0), (to - left).min(16 * stride));
        if from >= to {
            return;
        }
        let row = 16 * (y - self.area.top) * stride;
        let (from, to, pixels) = ((row + from) as usize, (row + to) as usize, &mut *self.pixels);
        if from % 16 > 0 {
            pixels[from / 16] = mix(pixels[from / 16], colour, (16 - from % 16) as u8);
        }
        if to % 16 > 0 {
            pixels[to / 16] = mix(pixels[to / 16], colour, (to % 16) as u8);
        }
        if let Some(whole) = pixels.get_mut(from.div_ceil(16)..to / 16) {
            fill_run(whole, colour);
        }
    }

    #[inline]
    pub fn fill_rounded(&mut self, rect: Rect, radius: i32, colour: Rgb666) {
        let radius = radius.min(rect.width().min(rect.height()) / 2);
        let straight = Rect { top: rect.top + radius, bottom: rect.bottom - radius, ..rect };
        self.fill(straight, colour);
        self.for_ends(rect, straight, |canvas, y| {
            let (from, to) = corner::edges(rect, radius, y);
            canvas.span(y, from, to, colour);
        });
    }

    #[inline]
    pub fn outline(&mut self, rect: Rect, radius: i32, thickness: i32, colour: Rgb666) {
        let inner = rect.inset(thickness);
        let corner = radius.max(thickness);
        let sides = Rect { top: rect.top + corner, bottom: rect.bottom - corner, ..rect };
        self.fill(Rect { right: inner.left, ..sides }, colour);
        self.fill(Rect { left: inner.right, ..sides }, colour);
        self.for_ends(rect, sides, |canvas, y| {
            let (mut from, to) = corner::edges(rect, radius, y);
            if (inner.top..inner.bottom).contains(&y) {
                let (inner_from, inner_to) = corner::edges(inner, (radius - thickness).max(0), y);
                canvas.span(y, from, inner_from, colour);
                from = inner_to;
            }
            canvas.span(y, from, to, colour);
        });
    }

    /// Calls `draw` for each row of `rect` that is on the canvas, and above or below `middle`.
    #[inline(always)]
    fn for_ends(&mut self, rect: Rect, middle: Rect, mut draw: impl FnMut(&mut Self, i32)) {
        let (mut y, bottom) = (rect.top.max(self.area.top), rect.bottom.min(self.area.bottom));
        while y < bottom {
            if (middle.top..middle.bottom).contains(&y) {
                y = middle.bottom;
            } else {
                draw(self, y);
                y += 1;
            }
        }
    }

    #[inline]
    pub fn glyph(&mut self, glyph: &Glyph, at: Point, colour: Rgb666) {
        let bounds = glyph.bounds(at);
        let visible = bounds.intersection(self.area);
        if visible.is_empty() {
            return;
        }
        let width = bounds.width() as usize;
        let first =
            (visible.top - bounds.top) as usize * width + (visible.left - bounds.left) as usize;
        if glyph.in_runs {
            return self.runs(glyph.runs(), first, width, visible, colour);
        }
        // In strips eight pixels wide, so that one word holds the coverage of a row.
        let (glyph, mut strip, mut first) = (*glyph, visible, first);
        while strip.left < visible.right {
            strip.right = visible.right.min(strip.left + 8);
            let mut index = first;
            self.for_rows(strip, |row| {
                let mut coverages = glyph.coverages(index);
                for pixel in row {
                    match coverages as u8 & 0xF {
                        0 => {}
                        OPAQUE => *pixel = colour,
                        coverage => *pixel = mix(*pixel, colour, coverage),
                    }
                    coverages >>= 4;
                }
                index += width;
            });
            (strip.left, first) = (strip.right, first + 8);
        }
    }

    /// Draws the visible part of a mask that is `width` wide, from its pixel `first` on.
    #[inline]
    fn runs(&mut self, mut runs: Runs, first: usize, width: usize, visible: Rect, colour: Rgb666) {
        let mut hidden = first;
        self.for_rows(visible, |mut row| {
            runs.skip(hidden);
            hidden = width - row.len();
            while !row.is_empty() {
                let (coverage, length) = runs.take(row.len());
                match coverage {
                    0 => {}
                    OPAQUE => row[..length].fill(colour),
                    _ => row[0] = mix(row[0], colour, coverage),
                }
                row = &mut row[length..];
            }
        });
    }

    /// Draws a glyph with its ink centred on a rectangle.
    #[inline]
    pub fn centred(&mut self, glyph: &Glyph, on: Rect, colour: Rgb666) {
        let ink = glyph.bounds(Point::zero());
        let slack = Point::new(on.width() - ink.width(), on.height() - ink.height()) / 2;
        self.glyph(glyph, Point::new(on.left - ink.left, on.top - ink.top) + slack, colour);
    }

    #[inline]
    pub fn text(&mut self, text: &str, font: Font, mut at: Point, colour: Rgb666) {
        for glyph in font.glyphs().spell(text) {
            if glyph.bounds(at).overlaps(self.area) {
                self.glyph(glyph, at, colour);
            }
            at.x += i32::from(glyph.advance);
        }
    }
}

/// Spelt out, because a build for size does not unroll loops.
#[inline]
fn fill_run(run: &mut [Rgb666], colour: Rgb666) {
    let (sixteens, rest) = run.as_chunks_mut::<16>();
    for [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] in sixteens {
        (*a, *b, *c, *d, *e, *f, *g, *h) =
            (colour, colour, colour, colour, colour, colour, colour, colour);
        (*i, *j, *k, *l, *m, *n, *o, *p) =
            (colour, colour, colour, colour, colour, colour, colour, colour);
    }
    fill_short(rest, colour);
}

/// Fills fewer than 16 pixels without a loop.
#[inline(always)]
fn fill_short(run: &mut [Rgb666], colour: Rgb666) {
    let length = run.len();
    if length & 8 != 0
        && let [a, b, c, d, e, f, g, h, ..] = run
    {
        (*a, *b, *c, *d, *e, *f, *g, *h) =
            (colour, colour, colour, colour, colour, colour, colour, colour);
    }
    if length & 4 != 0
        && let [a, b, c, d, ..] = &mut run[length & 8..]
    {
        (*a, *b, *c, *d) = (colour, colour, colour, colour);
    }
    if length & 2 != 0
        && let [a, b, ..] = &mut run[length & 12..]
    {
        (*a, *b) = (colour, colour);
    }
    if let Some(last) = run.last_mut() {
        *last = colour;
    }
}
