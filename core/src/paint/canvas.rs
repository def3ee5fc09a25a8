//! A small piece of the screen in memory. Layers are composed here and sent once, so that
//! nothing flickers although there is no room for a frame buffer.

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::{IntoStorage, Point};

use crate::view::glyphs::{OPAQUE, Runs};
use crate::view::{Font, Glyph, Rect};

/// `from` with `share` sixteenths of `to`. Red and blue are far enough apart to be mixed at once.
#[inline(always)]
pub(super) fn mix(from: Rgb666, to: Rgb666, share: u8) -> Rgb666 {
    let (from, to, share) = (from.into_storage(), to.into_storage(), u32::from(share));
    let channels = |mask: u32| ((from & mask) * (16 - share) + (to & mask) * share) >> 4 & mask;
    RawU24::new(channels(0x3F03F) | channels(0xFC0)).into()
}

/// Everything drawn is clipped to `area`.
pub(super) struct Canvas<'a> {
    pub area: Rect,
    pub pixels: &'a mut [Rgb666],
}

impl<'a> Canvas<'a> {
    pub fn new(area: Rect, memory: &'a mut [Rgb666]) -> Self {
        Self { area, pixels: &mut memory[..(area.width() * area.height()) as usize] }
    }

    /// Calls `draw` with each row of a rectangle that lies within the canvas and is not empty.
    #[inline(always)]
    fn for_rows(&mut self, rect: Rect, mut draw: impl FnMut(&mut [Rgb666])) {
        let (stride, width) = (self.area.width() as usize, rect.width() as usize);
        let mut start =
            (rect.top - self.area.top) as usize * stride + (rect.left - self.area.left) as usize;
        for _ in rect.top..rect.bottom {
            draw(&mut self.pixels[start..start + width]);
            start += stride;
        }
    }

    pub fn fill(&mut self, rect: Rect, colour: Rgb666) {
        let rect = rect.intersection(self.area);
        if rect == self.area {
            fill_run(self.pixels, colour);
        } else if !rect.is_empty() {
            self.for_rows(rect, |row| fill_run(row, colour));
        }
    }

    /// Fills row `y` between two places given in sixteenths of a pixel, blending at the ends.
    fn span(&mut self, y: i32, from: i32, to: i32, colour: Rgb666) {
        let (stride, left) = (self.area.width(), 16 * self.area.left);
        let (from, to) =
            ((from - left).max(0) as usize, (to - left).clamp(0, 16 * stride) as usize);
        if from >= to {
            return;
        }
        let row = &mut self.pixels[((y - self.area.top) * stride) as usize..];
        if from % 16 > 0 {
            row[from / 16] = mix(row[from / 16], colour, (16 - from % 16) as u8);
        }
        if to % 16 > 0 {
            row[to / 16] = mix(row[to / 16], colour, (to % 16) as u8);
        }
        if let Some(whole) = row.get_mut(from.div_ceil(16)..to / 16) {
            fill_run(whole, colour);
        }
    }

    pub fn fill_rounded(&mut self, rect: Rect, radius: i32, colour: Rgb666) {
        let radius = radius.min(rect.width() / 2).min(rect.height() / 2);
        let straight = Rect { top: rect.top + radius, bottom: rect.bottom - radius, ..rect };
        self.fill(straight, colour);
        for (top, bottom) in [(rect.top, straight.top), (straight.bottom, rect.bottom)] {
            for y in top.max(self.area.top)..bottom.min(self.area.bottom) {
                let (from, to) = edges(rect, radius, y);
                self.span(y, from, to, colour);
            }
        }
    }

    pub fn outline(&mut self, rect: Rect, radius: i32, thickness: i32, colour: Rgb666) {
        let inner = rect.inset(thickness);
        let corner = radius.max(thickness);
        let sides = Rect { top: rect.top + corner, bottom: rect.bottom - corner, ..rect };
        self.fill(Rect { right: inner.left, ..sides }, colour);
        self.fill(Rect { left: inner.right, ..sides }, colour);
        let rows = rect.top.max(self.area.top)..rect.bottom.min(self.area.bottom);
        for y in rows.filter(|y| !(sides.top..sides.bottom).contains(y)) {
            let (from, to) = edges(rect, radius, y);
            if (inner.top..inner.bottom).contains(&y) {
                let (inner_from, inner_to) = edges(inner, (radius - thickness).max(0), y);
                self.span(y, from, inner_from, colour);
                self.span(y, inner_to, to, colour);
            } else {
                self.span(y, from, to, colour);
            }
        }
    }

    /// Faint diagonal stripes.
    pub fn hatch(&mut self, rect: Rect, colour: Rgb666) {
        let visible = rect.intersection(self.area);
        if visible.is_empty() {
            return;
        }
        // Counted from the rectangle's corner, since tiles that look alike share their pixels.
        let mut start = visible.left - rect.left + visible.top - rect.top;
        self.for_rows(visible, |row| {
            for (diagonal, pixel) in (start..).zip(row) {
                *pixel = mix(*pixel, colour, if diagonal % 5 < 2 { 7 } else { 1 });
            }
            start += 1;
        });
    }

    pub fn glyph(&mut self, glyph: &Glyph, at: Point, colour: Rgb666) {
        let bounds = glyph.bounds(at);
        let visible = bounds.intersection(self.area);
        if visible.is_empty() {
            return;
        }
        let glyph = *glyph;
        let mut first = (visible.top - bounds.top) * bounds.width() + visible.left - bounds.left;
        if glyph.in_runs {
            return self.runs(glyph.runs(), first as usize, bounds.width(), visible, colour);
        }
        self.for_rows(visible, |row| {
            for (index, pixel) in (first as usize..).zip(row) {
                match glyph.coverage(index) {
                    0 => {}
                    OPAQUE => *pixel = colour,
                    coverage => *pixel = mix(*pixel, colour, coverage),
                }
            }
            first += bounds.width();
        });
    }

    /// Draws the visible part of a mask that is `width` wide, from its pixel `first` on.
    fn runs(&mut self, mut runs: Runs, first: usize, width: i32, visible: Rect, colour: Rgb666) {
        let mut hidden = first;
        self.for_rows(visible, |mut row| {
            runs.skip(hidden);
            hidden = width as usize - row.len();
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
    pub fn centred(&mut self, glyph: &Glyph, on: Rect, colour: Rgb666) {
        let ink = glyph.bounds(Point::zero());
        let slack = Point::new(on.width() - ink.width(), on.height() - ink.height()) / 2;
        self.glyph(glyph, Point::new(on.left - ink.left, on.top - ink.top) + slack, colour);
    }

    pub fn text(&mut self, text: &str, font: Font, mut at: Point, colour: Rgb666) {
        for letter in text.chars() {
            let glyph = font.glyph(letter);
            if glyph.bounds(at).overlaps(self.area) {
                self.glyph(glyph, at, colour);
            }
            at.x += i32::from(glyph.advance);
        }
    }
}

/// Spelt out in sixteens and fours, because a build for size does not unroll loops.
#[inline(always)]
fn fill_run(run: &mut [Rgb666], colour: Rgb666) {
    let (sixteens, rest) = run.as_chunks_mut::<16>();
    for [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p] in sixteens {
        (*a, *b, *c, *d, *e, *f, *g, *h) =
            (colour, colour, colour, colour, colour, colour, colour, colour);
        (*i, *j, *k, *l, *m, *n, *o, *p) =
            (colour, colour, colour, colour, colour, colour, colour, colour);
    }
    let (fours, rest) = rest.as_chunks_mut::<4>();
    for [a, b, c, d] in fours {
        (*a, *b, *c, *d) = (colour, colour, colour, colour);
    }
    rest.fill(colour);
}

/// Where row `y` of a rounded rectangle starts and ends, in sixteenths of a pixel.
fn edges(rect: Rect, radius: i32, y: i32) -> (i32, i32) {
    let rise = 16 * (radius - (y - rect.top).min(rect.bottom - 1 - y)) - 8;
    let radius = 16 * radius;
    let inset =
        if rise > 0 { radius - ((radius * radius - rise * rise) as u32).isqrt() as i32 } else { 0 };
    (16 * rect.left + inset, 16 * rect.right - inset)
}
