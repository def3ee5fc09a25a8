//! From the touch panel's readings to pixels.

use embedded_graphics::geometry::Point;

use crate::{HEIGHT, WIDTH};

const FULL_SCALE: i32 = 4095;
/// Three targets fix the mapping, and the fourth checks it.
pub(crate) const TARGETS: [Point; 4] =
    [Point::new(28, 28), Point::new(291, 28), Point::new(28, 211), Point::new(291, 211)];
/// The targets span four fifths of a sound panel's range each way; a quarter of that area is
/// the least that is believed.
const SMALLEST_AREA: i64 = 2_500_000;
/// How far the fourth touch may land from its target, in pixels.
const TOLERANCE: i32 = 12;

/// One sample of the resistive panel: for each axis 12 bits of position above 4 bits of tag.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// The controller's word for the horizontal axis.
    pub x: u16,
    /// The controller's word for the vertical axis, which grows upwards.
    pub y: u16,
}

impl Reading {
    /// The position, each axis from 0 to 4095.
    pub(crate) fn raw(self) -> Point {
        Point::new(i32::from(self.x >> 4), i32::from(self.y >> 4))
    }

    pub(crate) fn from_raw(raw: Point) -> Self {
        let word = |axis: i32| (axis.clamp(0, FULL_SCALE) as u16) << 4;
        Self { x: word(raw.x), y: word(raw.y) }
    }

    /// What a perfect panel reads on a pixel.
    pub(crate) fn ideal(pixel: Point) -> Self {
        let scale = |at: i32, length: i32| {
            ((4 * at.clamp(0, length) + 1) * FULL_SCALE + 2 * length) / (4 * length)
        };
        Self::from_raw(Point::new(scale(pixel.x, WIDTH), FULL_SCALE - scale(pixel.y, HEIGHT)))
    }

    /// The pixel touched. Without a calibration the panel is taken to span its whole range.
    pub(crate) fn pixel(self, calibration: Option<Calibration>) -> Point {
        let raw = self.raw();
        let pixel = match calibration {
            Some(calibration) => calibration.pixel(raw),
            None => Point::new(raw.x * WIDTH, (FULL_SCALE - raw.y) * HEIGHT) / FULL_SCALE,
        };
        Point::new(pixel.x.clamp(0, WIDTH - 1), pixel.y.clamp(0, HEIGHT - 1))
    }
}

/// The readings at the first three targets. They fix an affine map, which also serves a panel
/// that is mirrored, turned or skewed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Calibration([Reading; 3]);

impl Calibration {
    /// `None` if the readings are too close together or in a line.
    pub fn new(readings: [Reading; 3]) -> Option<Self> {
        let [origin, right, down] = readings.map(Reading::raw);
        (cross(right - origin, down - origin).abs() >= SMALLEST_AREA).then_some(Self(readings))
    }

    /// `None` also if the fourth reading does not agree with the others.
    pub fn checked([a, b, c, check]: [Reading; 4]) -> Option<Self> {
        Self::new([a, b, c]).filter(|calibration| {
            let miss = (calibration.pixel(check.raw()) - TARGETS[3]).abs();
            miss.x.max(miss.y) <= TOLERANCE
        })
    }

    pub fn readings(self) -> [Reading; 3] {
        self.0
    }

    fn pixel(self, raw: Point) -> Point {
        let [origin, right, down] = self.0.map(Reading::raw);
        let (right, down, at) = (right - origin, down - origin, raw - origin);
        let span = TARGETS[3] - TARGETS[0];
        let rounded = |share: i64, length: i32| {
            ((2 * share * i64::from(length) / cross(right, down) + 1) >> 1) as i32
        };
        TARGETS[0] + Point::new(rounded(cross(at, down), span.x), rounded(cross(right, at), span.y))
    }
}

fn cross(a: Point, b: Point) -> i64 {
    i64::from(a.x * b.y - a.y * b.x)
}
