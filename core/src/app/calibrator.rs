//! Collects a touch on each target, and keeps the result only if it makes sense.

use embedded_graphics::geometry::Point;

use super::App;
use super::steady::distance;
use crate::calibration::{Calibration, Reading, TARGETS};

/// Raw counts within which two readings are the same place.
const AGREEMENT: i32 = 100;

#[derive(Clone, Debug, Default)]
pub(crate) struct Calibrator {
    /// Only then are there buttons: otherwise touch may be too far off to avoid them.
    pub from_settings: bool,
    pub taken: heapless::Vec<Reading, { TARGETS.len() }>,
    pub latest: Option<Reading>,
    pub rejected: bool,
    /// The touch under way: its last reading, and the sum and number of those that agreed.
    previous: Option<Point>,
    sum: Point,
    count: i32,
}

impl Calibrator {
    pub fn new(from_settings: bool) -> Self {
        Self { from_settings, ..Self::default() }
    }

    pub fn sample(&mut self, reading: Reading) {
        let raw = reading.raw();
        let agrees =
            self.previous.replace(raw).is_some_and(|last| distance(last, raw) <= AGREEMENT);
        if agrees && self.count < 1000 {
            (self.sum, self.count) = (self.sum + raw, self.count + 1);
        }
        self.latest = Some(reading);
    }

    fn lift(&mut self) -> Option<Calibration> {
        let (sum, count) = (core::mem::take(&mut self.sum), core::mem::take(&mut self.count));
        self.previous = None;
        if count > 0 {
            self.taken.push(Reading::from_raw(sum / count)).ok();
        }
        let calibration = Calibration::checked(self.taken.clone().into_array().ok()?);
        self.taken.clear();
        self.rejected = calibration.is_none();
        calibration
    }
}

impl App {
    pub(super) fn calibration_lift(&mut self) {
        if let Some(calibration) = self.calibrator.lift() {
            self.profile.change_settings().calibration = Some(calibration);
            self.perform(super::Action::Back);
            self.tell("The touch screen is calibrated.");
        }
    }
}
