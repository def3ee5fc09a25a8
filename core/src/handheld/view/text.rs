//! Setting text in boxes: single lines, and paragraphs broken at spaces.

use core::fmt::{Display, Write};

use embedded_graphics::pixelcolor::Rgb666;

use super::{Drawing, Font, Item, Rect, Span, View};

/// Ink may lean this far out of a line's advance.
const OVERHANG: i32 = 1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Align {
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pen {
    pub font: Font,
    pub colour: Rgb666,
    pub align: Align,
}

impl Font {
    pub(crate) fn left(self, colour: Rgb666) -> Pen {
        Pen { font: self, colour, align: Align::Left }
    }

    pub(crate) fn centred(self, colour: Rgb666) -> Pen {
        Pen { font: self, colour, align: Align::Centre }
    }

    pub(crate) fn right(self, colour: Rgb666) -> Pen {
        Pen { font: self, colour, align: Align::Right }
    }

    /// Where a text item's first letter starts, on the baseline.
    pub(crate) fn origin(self, rect: Rect) -> embedded_graphics::geometry::Point {
        (rect.left + OVERHANG, rect.top + self.reach().0).into()
    }

    /// How many lines a paragraph takes.
    pub(crate) fn lines(self, mut text: &str, width: i32) -> i32 {
        let mut lines = 0;
        while !text.is_empty() {
            text = text.get(self.line_break(text, width).1..).unwrap_or_default();
            lines += 1;
        }
        lines
    }

    /// Where the first line of at most `width` pixels ends, and where the next starts.
    fn line_break(self, text: &str, width: i32) -> (usize, usize) {
        let (mut used, mut last_space) = (0, None);
        for (index, letter) in text.char_indices() {
            match letter {
                '\n' => return (index, index + 1),
                ' ' if last_space.is_none() || !binds(text.as_bytes(), index) => {
                    last_space = Some(index)
                }
                _ => {}
            }
            used += i32::from(self.glyph(letter).advance);
            if used > width && index > 0 {
                return last_space.map_or((index, index), |space| (space, space + 1));
            }
        }
        (text.len(), text.len())
    }
}

/// Whether the space at `index` lies within a sum, which is hard to read across two lines.
fn binds(text: &[u8], index: usize) -> bool {
    let is_a_sign = |at: usize| matches!(text.get(at), Some(b'-' | b'+' | b'='));
    is_a_sign(index + 1) || is_a_sign(index.wrapping_sub(1))
}

impl View {
    /// One line, with its capitals centred between the top and bottom of `area`.
    pub fn line(&mut self, area: Rect, pen: Pen, text: &dyn Display) {
        let span = self.keep(text);
        self.place(area, pen, span);
    }

    /// A line with a copy beneath it in another colour, as its shadow.
    pub fn raised_line(&mut self, area: Rect, pen: Pen, shadow: Rgb666, text: &dyn Display) {
        let span = self.keep(text);
        self.place(area.shifted(2, 2), Pen { colour: shadow, ..pen }, span);
        self.place(area, pen, span);
    }

    /// A paragraph from the top of `area`. Returns the row after its last line.
    pub fn paragraph(&mut self, area: Rect, pen: Pen, text: &dyn Display) -> i32 {
        let Span(mut start, end) = self.keep(text);
        let mut line = Rect { bottom: area.top + pen.font.line_height(), ..area };
        while start < end {
            if line.bottom > area.bottom {
                self.overflowed = true;
                break;
            }
            let rest = self.picture.text(Span(start, end));
            let (length, next) = pen.font.line_break(rest, area.width());
            self.place(line, pen, Span(start, start + length as u16));
            start += next as u16;
            line = line.shifted(0, pen.font.line_height());
        }
        line.top
    }

    /// A paragraph midway between the top and bottom of `area`.
    pub fn centred_paragraph(&mut self, area: Rect, pen: Pen, text: &dyn Display) {
        let first = self.picture.items.len();
        let slack = area.bottom - self.paragraph(area, pen, text);
        self.lower_items_from(first, slack / 2);
    }

    /// Moves down the items that were added after the first `first`.
    pub fn lower_items_from(&mut self, first: usize, by: i32) {
        for item in &mut self.picture.items[first..] {
            *item = Item::new(item.rect().shifted(0, by), item.drawing);
        }
    }

    fn keep(&mut self, text: &dyn Display) -> Span {
        let letters = &mut self.picture.letters;
        let start = letters.len() as u16;
        self.overflowed |= write!(letters, "{text}").is_err();
        let span = Span(start, letters.len() as u16);
        self.overflowed |= span.0 < span.1 && self.texts.push(span).is_err();
        span
    }

    fn place(&mut self, area: Rect, Pen { font, colour, align }: Pen, span: Span) {
        let width = font.width(self.picture.text(span));
        self.overflowed |= width > area.width();
        let left = match align {
            Align::Left => area.left,
            Align::Centre => area.left + (area.width() - width) / 2,
            Align::Right => area.right - width,
        };
        let baseline = area.top + (area.height() + font.cap_height()) / 2;
        let (above, below) = font.reach();
        if width > 0 {
            let rect =
                Rect::new(left - OVERHANG, baseline - above, width + 2 * OVERHANG, above + below);
            self.add(rect, Drawing::Text { colour, font, span });
        }
    }
}
