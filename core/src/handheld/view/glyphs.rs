//! Letters and sprites as coverage masks. The build script makes them from `fonts/` and
//! `build/art.rs`.

use embedded_graphics::geometry::Point;

use super::Rect;

/// Coverage is in sixteenths, but this stands for all of them.
pub(crate) const OPAQUE: u8 = 15;

const PACKED: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/atlas.bin"));
/// Two codes to a byte, the first in the low half.
static ATLAS: [u8; PACKED.len()] = *PACKED.first_chunk().unwrap();

include!(concat!(env!("OUT_DIR"), "/glyphs.rs"));

/// Eight codes from `place` on, the first in the lowest four bits.
#[inline(always)]
fn codes_at(place: usize) -> u32 {
    let bytes = ATLAS.get(place / 2..).and_then(<[u8]>::first_chunk);
    bytes.map_or(0, |&bytes| (u64::from_le_bytes(bytes) >> (place % 2 * 4)) as u32)
}

/// Like [`codes_at`], but only two, in one load.
#[inline(always)]
fn pair_at(place: usize) -> (u8, u8) {
    let bytes = ATLAS.get(place / 2..).and_then(<[u8]>::first_chunk);
    let codes = bytes.map_or(0, |&bytes| u16::from_le_bytes(bytes) >> (place % 2 * 4));
    (codes as u8 & 0xF, codes as u8 >> 4)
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
    #[inline(always)]
    pub fn bounds(&self, at: Point) -> Rect {
        let (left, top) = (at.x + i32::from(self.left), at.y + i32::from(self.top));
        Rect::new(left, top, i32::from(self.width), i32::from(self.height))
    }

    /// The coverage of eight pixels from `index`, counted row by row, of a mask that is not in
    /// runs. The first is in the lowest four bits.
    #[inline(always)]
    pub fn coverages(self, index: usize) -> u32 {
        codes_at(usize::from(self.start) + index)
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
        let (coverage, more) = pair_at(self.place);
        (self.coverage, self.left) = (coverage, 1);
        self.place += 1;
        if matches!(coverage, 0 | OPAQUE) {
            self.left += usize::from(more);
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

/// The letters of one font.
#[derive(Clone, Copy)]
pub(crate) struct Glyphs(&'static [Glyph]);

impl Glyphs {
    #[inline(always)]
    pub fn of(self, letter: char) -> &'static Glyph {
        let place = PLACES[match letter {
            ' '..='~' => letter as usize - ' ' as usize,
            '×' => 95,
            '·' => 96,
            _ => '?' as usize - ' ' as usize,
        }];
        self.0.get(usize::from(place)).unwrap_or(&MISSING)
    }

    /// A glyph for each byte, so that only the few characters that are not ASCII need decoding.
    #[inline(always)]
    pub fn spell(self, text: &str) -> impl Iterator<Item = &'static Glyph> {
        text.bytes().enumerate().map(
            #[inline(always)]
            move |(index, byte)| match byte {
                b' '..=b'~' => self.of(byte.into()),
                _ => self.starting_at(text, index),
            },
        )
    }

    /// A byte inside a character gets a glyph with no ink and no width.
    #[cold]
    #[inline(never)]
    fn starting_at(self, text: &str, index: usize) -> &'static Glyph {
        let letter = text.get(index..).and_then(|rest| rest.chars().next());
        letter.map_or(&MISSING, |letter| self.of(letter))
    }
}

impl Font {
    #[inline(always)]
    pub fn glyphs(self) -> Glyphs {
        Glyphs(match self {
            Self::Small => &SMALL,
            Self::Body => &BODY,
            Self::Bold => &BOLD,
            Self::Heading => &HEADING,
            Self::Display => &DISPLAY,
        })
    }

    #[inline(always)]
    pub fn glyph(self, letter: char) -> &'static Glyph {
        self.glyphs().of(letter)
    }

    #[cfg(test)]
    pub fn has_glyph(self, letter: char) -> bool {
        let glyph = self.glyph(letter);
        *glyph != MISSING && (letter == '?' || glyph != self.glyph('?'))
    }

    pub fn width(self, text: &str) -> i32 {
        self.glyphs().spell(text).map(|glyph| i32::from(glyph.advance)).sum()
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
