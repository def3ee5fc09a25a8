//! Rectangles by their edges, which is what clipping and layout want.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;

use crate::{HEIGHT, WIDTH};

/// `right` and `bottom` are the first column and row outside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const SCREEN: Self = Self::new(0, 0, WIDTH, HEIGHT);

    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn around(centre: Point, width: i32, height: i32) -> Self {
        Self::new(centre.x - width / 2, centre.y - height / 2, width, height)
    }

    pub const fn width(self) -> i32 {
        self.right - self.left
    }

    pub const fn height(self) -> i32 {
        self.bottom - self.top
    }

    #[inline(never)] // One copy.
    pub fn centre(self) -> Point {
        Point::new(self.left + self.width() / 2, self.top + self.height() / 2)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    pub fn encloses(self, other: Self) -> bool {
        self.intersection(other) == other
    }

    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.top < other.bottom
            && other.top < self.bottom
            && self.left < other.right
            && other.left < self.right
    }

    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    pub fn inset(self, by: i32) -> Self {
        Self::new(self.left + by, self.top + by, self.width() - 2 * by, self.height() - 2 * by)
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::new(self.left + dx, self.top + dy, self.width(), self.height())
    }

    /// Moved as little as it takes to lie within `bounds`.
    #[inline(never)] // One copy.
    pub fn kept_within(self, bounds: Self) -> Self {
        let left = self.left.min(bounds.right - self.width()).max(bounds.left);
        let top = self.top.min(bounds.bottom - self.height()).max(bounds.top);
        Self::new(left, top, self.width(), self.height())
    }

    /// The parts outside `hole`: above, below, left and right of it. Some may be empty.
    pub fn without(self, hole: Self) -> [Self; 4] {
        if !self.overlaps(hole) {
            return [self, Self::default(), Self::default(), Self::default()];
        }
        let hole = self.intersection(hole);
        [
            Self { bottom: hole.top, ..self },
            Self { top: hole.bottom, ..self },
            Self { left: self.left, right: hole.left, ..hole },
            Self { left: hole.right, right: self.right, ..hole },
        ]
    }

    /// Column `index` of `count` equal ones, `gap` apart.
    pub fn column(self, index: usize, count: usize, gap: i32) -> Self {
        let edge = |index: usize| self.left + (self.width() + gap) * index as i32 / count as i32;
        Self { left: edge(index), right: edge(index + 1) - gap, ..self }
    }
}

impl From<Rect> for Rectangle {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self::new(
            Point::new(rect.left, rect.top),
            Size::new(rect.width() as u32, rect.height() as u32),
        )
    }
}
