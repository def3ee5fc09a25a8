//! What is on screen, as data. Touches, keyboard focus, painting and scripts all read this one
//! description.

mod command;
pub(crate) mod glyphs;
pub(crate) mod layout;
mod look;
mod rect;
mod text;
pub(crate) mod theme;

pub(crate) use command::{Command, Pressable, Tool};
use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::Rgb666;
pub(crate) use glyphs::{Font, Glyph};
use heapless::{String, Vec};
pub(crate) use layout::Grid;
pub(crate) use look::Aim;
pub(crate) use rect::Rect;

use crate::activity::settings::ThemeName;
pub(crate) use crate::activity::{Face, Look};
use crate::logic::memory::MAX_CELLS;
use crate::logic::rules::{Cell, Size, State};

/// A piece of a picture's text.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span(u16, u16);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Drawing {
    Fill {
        colour: Rgb666,
        radius: u8,
    },
    Outline {
        colour: Rgb666,
        radius: u8,
        thickness: u8,
    },
    Text {
        colour: Rgb666,
        font: Font,
        span: Span,
    },
    Sprite {
        colour: Rgb666,
        glyph: &'static Glyph,
    },
    /// The whole board in small. `contents` changes with its cells, so that it is redrawn.
    Map {
        contents: u32,
    },
    /// A tile apart from the board, with the colour of its gap.
    Tile {
        look: Look,
        ground: Rgb666,
    },
}

/// Something drawn, wholly within its rectangle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Item {
    /// Left, top, right and bottom, in half the room of a `Rect`.
    edges: [i16; 4],
    pub drawing: Drawing,
}

impl Item {
    fn new(Rect { left, top, right, bottom }: Rect, drawing: Drawing) -> Self {
        Self { edges: [left as i16, top as i16, right as i16, bottom as i16], drawing }
    }

    #[inline(always)]
    pub fn rect(&self) -> Rect {
        let [left, top, right, bottom] = self.edges;
        Rect { left: left.into(), top: top.into(), right: right.into(), bottom: bottom.into() }
    }
}

/// All that decides the pixels: the background, the board on it, and the items over both.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// The screen's name.
    pub name: &'static str,
    pub theme: ThemeName,
    pub grid: Option<Grid>,
    /// Row by row, if there is a grid. They are written over, since clearing would mean filling.
    pub looks: Vec<Look, MAX_CELLS>,
    pub items: Vec<Item, 96>,
    letters: String<640>,
}

impl Default for Picture {
    #[inline(always)]
    fn default() -> Self {
        Self {
            name: "",
            theme: ThemeName::Dark,
            grid: None,
            looks: Vec::new(),
            items: Vec::new(),
            letters: String::new(),
        }
    }
}

impl Picture {
    pub fn text(&self, Span(start, end): Span) -> &str {
        self.letters.get(usize::from(start)..usize::from(end)).unwrap_or_default()
    }

    pub fn hash_of_faces(&self) -> u32 {
        // The multiplier is FNV's.
        self.looks
            .iter()
            .fold(0, |hash, look| (hash ^ u32::from(look.face_code())).wrapping_mul(0x0100_0193))
    }

    /// Whether an item of `other` looks just like one of this picture.
    pub fn matches(&self, own: &Item, other: &Self, theirs: &Item) -> bool {
        own.edges == theirs.edges
            && match (own.drawing, theirs.drawing) {
                (
                    Drawing::Text { colour, font, span },
                    Drawing::Text { colour: c, font: f, span: s },
                ) => (colour, font) == (c, f) && self.text(span) == other.text(s),
                (own, theirs) => own == theirs,
            }
    }

    fn clear(&mut self, name: &'static str, theme: ThemeName) {
        self.name = name;
        self.theme = theme;
        self.grid = None;
        self.items.clear();
        self.letters.clear();
    }

    /// Copies only what is in use, without a second picture on the stack.
    pub fn copy_from(&mut self, other: &Self) {
        self.clear(other.name, other.theme);
        self.grid = other.grid;
        self.looks.clear();
        if other.grid.is_some() {
            self.looks.extend_from_slice(&other.looks).ok();
        }
        self.items.extend_from_slice(&other.items).ok();
        self.letters.push_str(&other.letters).ok();
    }
}

/// What scripts are told of a board, beyond its looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BoardFacts {
    pub size: Size,
    pub state: State,
    pub hinted: bool,
}

/// A picture, its strings, and the commands that touches lead to.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    pub picture: Picture,
    pub board: Option<BoardFacts>,
    /// Each string whole, however it was broken into lines.
    pub texts: Vec<Span, 56>,
    pub buttons: Vec<Pressable, 20>,
    /// A caption or panel, which keeps touches from the cells beneath, and what a tap on it does.
    pub panel: Option<(Rect, Option<Command>)>,
    /// The map of a zoomed board.
    pub map: Option<Grid>,
    /// Where a touch scrubs a replay.
    pub scrub_bar: Option<Rect>,
    /// What a tap on nothing else does.
    pub backdrop: Option<Command>,
    /// Something did not fit its list or its box. The tests see to it that this never happens.
    pub overflowed: bool,
}

impl View {
    /// In place, as a second view would crowd the device's stack.
    pub fn clear(&mut self, name: &'static str, theme: ThemeName) {
        self.picture.clear(name, theme);
        self.board = None;
        self.texts.clear();
        self.buttons.clear();
        self.panel = None;
        self.map = None;
        self.scrub_bar = None;
        self.backdrop = None;
        self.overflowed = false;
    }

    /// The cell on a pixel, unless a panel lies over it.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let hidden = self.panel.is_some_and(|(rect, _)| rect.contains(point));
        self.picture.grid?.cell_at(point).filter(|_| !hidden)
    }

    pub fn add(&mut self, rect: Rect, drawing: Drawing) {
        if !rect.is_empty() {
            self.overflowed |= self.picture.items.push(Item::new(rect, drawing)).is_err();
        }
    }

    #[inline(never)] // One copy.
    pub fn fill(&mut self, rect: Rect, radius: i32, colour: Rgb666) {
        self.add(rect, Drawing::Fill { colour, radius: radius as u8 });
    }

    #[inline(never)] // One copy.
    pub fn outline(&mut self, rect: Rect, radius: i32, thickness: i32, colour: Rgb666) {
        self.add(
            rect,
            Drawing::Outline { colour, radius: radius as u8, thickness: thickness as u8 },
        );
    }

    pub fn disc(&mut self, centre: Point, radius: i32, colour: Rgb666) {
        self.fill(Rect::around(centre, 2 * radius, 2 * radius), radius, colour);
    }

    pub fn sprite(&mut self, centre: Point, glyph: &'static Glyph, colour: Rgb666) {
        self.add(glyph.bounds(centre), Drawing::Sprite { colour, glyph });
    }
}
