//! Turns a resistive panel's noisy samples into a position that can be trusted.

use embedded_graphics::geometry::Point;

/// Samples within this many pixels of their average are the same place.
const JITTER: i32 = 7;
/// A new place counts once the stylus has stayed there this long.
const DWELL_MS: u64 = 25;
/// The average is kept in sixteenths of a pixel.
const SCALE: i32 = 16;

pub(crate) fn distance(a: Point, b: Point) -> i32 {
    (a.x - b.x).abs().max((a.y - b.y).abs())
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Steady {
    pub position: Point,
    /// The latest run of samples that agree.
    average: Point,
    since: u64,
    /// The last three samples.
    latest: [Point; 3],
}

impl Steady {
    pub fn new(first: Point, now: u64) -> Self {
        Self { position: first, average: first * SCALE, since: now, latest: [first; 3] }
    }

    /// The median of the last three samples, on each axis.
    pub fn track(&self) -> Point {
        let [a, b, c] = self.latest;
        a.component_min(b).component_max(a.component_max(b).component_min(c))
    }

    /// A sample only confirms those before it. So the last one, often wild as the stylus lifts,
    /// never moves the position.
    pub fn feed(&mut self, sample: Point, now: u64) {
        self.latest = [self.latest[1], self.latest[2], sample];
        if distance(sample * SCALE, self.average) > JITTER * SCALE {
            self.average = sample * SCALE;
            self.since = now;
            return;
        }
        if now - self.since >= DWELL_MS {
            self.position = (self.average + Point::new_equal(SCALE / 2)) / SCALE;
        }
        self.average = (self.average * 3 + sample * SCALE) / 4;
    }
}
