//! Letters and sprites as coverage masks. The build script makes them from `fonts/` and
//! `build/art.rs`.

use embedded_graphics::geometry::Point;

use super::Rect;

/// Coverage is in sixteenths, but this stands for all of them.
pub(crate) const OPAQUE: u8 = 15;

const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.bin"));
/// Two codes to a byte, the first in the low half. As an array it has a name, by which the
/// firmware keeps it in the first block of flash.
static ATLAS: [u8; PACKED.len()] = *PACKED.first_chunk().unwrap();

include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

#[inline(always)]
fn code_at(place: usize) -> u8 {
    ATLAS[place / 2] >> (place % 2 * 4) & 0xF
}

/// A mask, placed from a letter's start on the baseline or from a sprite's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Glyph {
    start: u16,
    /// Whether the mask is stored as [`Runs`], and not as a code for each pixel.
    pub in_runs: bool,
    width: u8,
    height: u8,
    left: i8,
    top: i8,
    pub advance: u8,
}

/// Stands for a character that its font was built without.
static MISSING: Glyph =
    Glyph { start: 0, in_runs: false, width: 0, height: 0, left: 0, top: 0, advance: 0 };

impl Glyph {
    #[inline]
    pub fn bounds(&self, at: Point) -> Rect {
        let (left, top) = (at.x + i32::from(self.left), at.y + i32::from(self.top));
        Rect::new(left, top, i32::from(self.width), i32::from(self.height))
    }

    /// The coverage of the pixel at `index`, counted row by row, of a mask that is not in runs.
    #[inline(always)]
    pub fn coverage(self, index: usize) -> u8 {
        code_at(usize::from(self.start) + index)
    }

    #[inline(always)]
    pub fn runs(self) -> Runs {
        Runs { place: self.start.into(), coverage: 0, left: 0 }
    }
}

/// Reads a mask in which each clear or opaque pixel is followed by how many more there are like
/// it. A run goes on from one row into the next.
pub(crate) struct Runs {
    place: usize,
    coverage: u8,
    left: usize,
}

impl Runs {
    /// The next pixel's coverage, and how many pixels of it were taken: from one to `most`.
    #[inline(always)]
    pub fn take(&mut self, most: usize) -> (u8, usize) {
        if self.left == 0 {
            self.read_run();
        }
        let taken = self.left.min(most);
        self.left -= taken;
        (self.coverage, taken)
    }

    #[inline(always)]
    pub fn skip(&mut self, mut pixels: usize) {
        while pixels > self.left {
            pixels -= self.left;
            self.read_run();
        }
        self.left -= pixels;
    }

    #[inline(always)]
    fn read_run(&mut self) {
        self.coverage = code_at(self.place);
        self.place += 1;
        self.left = 1;
        if matches!(self.coverage, 0 | OPAQUE) {
            self.left += usize::from(code_at(self.place));
            self.place += 1;
        }
    }
}

/// What tiles of one size show.
pub(crate) struct TileSprites {
    pub digits: [Glyph; 8],
    pub mine: Glyph,
    pub glint: Glyph,
    pub pole: Glyph,
    pub cloth: Glyph,
    pub cross: Glyph,
    pub tick: Glyph,
    pub query: Glyph,
    pub target: Glyph,
}

impl TileSprites {
    pub fn for_cell(pixels: i32) -> &'static Self {
        &TILE_SPRITES[[13, 17, 22, 26].iter().filter(|&&from| pixels >= from).count()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Font {
    Small,
    Body,
    Bold,
    Heading,
    /// Only the capitals of the title and of `BOOM`.
    Display,
}

impl Font {
    #[inline(always)]
    pub fn glyph(self, letter: char) -> &'static Glyph {
        let glyphs: &[Glyph] = match self {
            Self::Small => &SMALL,
            Self::Body => &BODY,
            Self::Bold => &BOLD,
            Self::Heading => &HEADING,
            Self::Display => &DISPLAY,
        };
        let place = PLACES[match letter {
            ' '..='~' => letter as usize - ' ' as usize,
            '×' => 95,
            '·' => 96,
            _ => '?' as usize - ' ' as usize,
        }];
        glyphs.get(usize::from(place)).unwrap_or(&MISSING)
    }

    #[cfg(test)]
    pub fn has_glyph(self, letter: char) -> bool {
        let glyph = self.glyph(letter);
        *glyph != MISSING && (letter == '?' || glyph != self.glyph('?'))
    }

    pub fn width(self, text: &str) -> i32 {
        text.chars().map(|letter| i32::from(self.glyph(letter).advance)).sum()
    }

    pub fn cap_height(self) -> i32 {
        i32::from(self.glyph('M').height)
    }

    /// The rows that ink may reach above the baseline, and from it down.
    pub fn reach(self) -> (i32, i32) {
        let cap = self.cap_height();
        (cap + 3, cap / 3 + 1)
    }

    pub fn line_height(self) -> i32 {
        match self {
            Self::Small => 12,
            Self::Body | Self::Bold => 17,
            Self::Heading => 24,
            Self::Display => 38,
        }
    }
}
