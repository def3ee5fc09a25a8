//! Where the pointer went, and which buttons were down.
//!
//! The clicks alone decide a game. A trail only shows how they were made, so it may be missing,
//! or cover part of the game.

mod events;
mod packed;

use std::ops::RangeInclusive;

pub(crate) use events::events;
use mines_core::rules::{Cell, Shape};
pub use packed::Packed;

use crate::OFF_BOARD;
use crate::mouse::{Button, Mouse};

/// The side of a cell in pixels, unless a file says otherwise.
pub const SQUARE: u32 = 16;
/// The sides that a trail may have. With the largest, a pixel of 255x255 still fits its type.
pub(crate) const SQUARES: RangeInclusive<u32> = 8..=128;
/// Each button's bit in [`Sample::buttons`], as a browser numbers them.
pub const BUTTONS: [(u8, Button); 3] = [(1, Button::Left), (2, Button::Right), (4, Button::Middle)];

/// The pointer at one moment. It stays so until the next sample.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sample {
    /// On the game's clock.
    pub time_ms: i64,
    /// From the board's corner. It may be beside the board.
    pub pixel: [i16; 2],
    /// The bits of the [`BUTTONS`] that are down.
    pub buttons: u8,
}

impl Sample {
    pub(crate) fn buttons_of(mouse: &Mouse) -> u8 {
        BUTTONS.iter().filter(|(_, button)| mouse.is_down(*button)).map(|(bit, _)| bit).sum()
    }
}

/// Samples in the order of their times. It is empty if the pointer was not recorded.
#[derive(Clone, Debug, PartialEq)]
pub struct Trail {
    /// The recorder's own, since rounding to another would change the path's length.
    pub(crate) square: u32,
    pub(crate) samples: Vec<Sample>,
}

impl Default for Trail {
    fn default() -> Self {
        Self { square: SQUARE, samples: Vec::new() }
    }
}

impl Trail {
    /// A pixel's place in cells, with fractions.
    pub fn place(&self, pixel: [i16; 2]) -> [f64; 2] {
        pixel.map(|at| f64::from(at) / f64::from(self.square))
    }

    /// The cell that has a pixel, or [`OFF_BOARD`].
    pub fn cell(&self, pixel: [i16; 2], shape: Shape) -> Cell {
        let [x, y] = pixel.map(|at| u32::try_from(at).map_or(u32::MAX, |at| at / self.square));
        Some(Cell::new(x, y)).filter(|&cell| shape.contains(cell)).unwrap_or(OFF_BOARD)
    }

    /// The pixel in the middle of a cell, or else the one that stands for all beside the board.
    pub(crate) fn centre(&self, cell: Cell, shape: Shape) -> [i16; 2] {
        match shape.contains(cell) {
            true => [cell.x, cell.y].map(|at| (at * self.square + self.square / 2) as i16),
            false => [shape.width(), shape.height()].map(|side| (side * self.square) as i16),
        }
    }

    /// All of it.
    pub fn samples(&self) -> &[Sample] {
        &self.samples
    }

    /// The samples up to a time, and at it.
    pub fn until(&self, time_ms: i64) -> &[Sample] {
        &self.samples[..self.samples.partition_point(|sample| sample.time_ms <= time_ms)]
    }

    /// Whether it begins no later than one time, and ends no sooner than the other.
    pub fn spans(&self, from_ms: i64, to_ms: i64) -> bool {
        self.samples.first().is_some_and(|first| first.time_ms <= from_ms)
            && self.samples.last().is_some_and(|last| last.time_ms >= to_ms)
    }

    /// The way in cells from the start of the clock up to a time. Points beside the board are skipped.
    pub fn length(&self, shape: Shape, until_ms: i64) -> f64 {
        let start = self.until(0).len().saturating_sub(1);
        let [width, height] = [shape.width(), shape.height()].map(|it| (it * self.square) as i16);
        let (mut way, mut last) = (0.0, None);
        for &Sample { pixel: [x, y], .. } in self.until(until_ms).iter().skip(start) {
            if (0..width).contains(&x)
                && (0..height).contains(&y)
                && let Some([last_x, last_y]) = last.replace([x, y])
            {
                let (right, down) = (f64::from(x - last_x), f64::from(y - last_y));
                way += (right * right + down * down).sqrt();
            }
        }
        way / f64::from(self.square)
    }

    /// Makes `zero_ms` the start of the clock, and drops what then comes after `end_ms`.
    pub(crate) fn timed_from(mut self, zero_ms: i64, end_ms: i64) -> Self {
        self.samples.iter_mut().for_each(|sample| sample.time_ms -= zero_ms);
        self.samples.truncate(self.until(end_ms).len());
        self
    }
}
