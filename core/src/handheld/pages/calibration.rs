//! Touch calibration: a touch on each target, kept only if the result makes sense.

use embedded_graphics::geometry::Point;

use super::{Actions, Context, Next, Screen};
use crate::activity::profile::Profile;
use crate::handheld::calibration::{Calibration, Reading, TARGETS};
use crate::handheld::input::{Gesture, distance};
use crate::handheld::keeper::Order;
use crate::handheld::ui::{Button, Ui};
use crate::handheld::view::{Command, Font, Rect};

/// Raw counts within which two readings are the same place.
const AGREEMENT: i32 = 100;
/// With no touch for this long, the screen is left.
const PATIENCE_MS: u64 = 30_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct UseDefault;

/// The touch under way: its last reading, and the sum and number of those that agreed.
#[derive(Clone, Debug, Default)]
struct Samples {
    previous: Option<Point>,
    sum: Point,
    count: i32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Calibrator {
    has_buttons: bool,
    taken: heapless::Vec<Reading, { TARGETS.len() }>,
    latest: Option<Reading>,
    rejected: bool,
    samples: Samples,
}

impl Calibrator {
    pub fn new(has_buttons: bool) -> Self {
        Self { has_buttons, ..Self::default() }
    }

    fn sample(&mut self, reading: Reading) {
        let (raw, samples) = (reading.raw(), &mut self.samples);
        let agrees = samples.previous.is_some_and(|last| distance(last, raw) <= AGREEMENT);
        if agrees && samples.count < 1000 {
            samples.sum += raw;
            samples.count += 1;
        }
        samples.previous = Some(raw);
        self.latest = Some(reading);
    }

    fn lift(&mut self) -> Option<Calibration> {
        let Samples { sum, count, .. } = core::mem::take(&mut self.samples);
        if count > 0 {
            self.taken.push(Reading::from_raw(sum / count)).ok();
        }
        let calibration = Calibration::checked(*self.taken.first_chunk()?);
        self.taken.clear();
        self.rejected = calibration.is_none();
        calibration
    }

    fn show_targets(&self, ui: &mut Ui<'_>) {
        let (theme, done) = (ui.theme, self.taken.len());
        for (index, &target) in TARGETS.iter().enumerate() {
            if index == done {
                ui.view.fill(Rect::around(target, 37, 1), 0, theme.bad);
                ui.view.fill(Rect::around(target, 1, 37), 0, theme.bad);
                ui.view.outline(Rect::around(target, 21, 21), 10, 2, theme.bad);
            } else {
                ui.view.disc(target, 3, if index < done { theme.good } else { theme.faint });
            }
        }
    }
}

impl Screen for Calibrator {
    type Action = UseDefault;

    fn name(&self) -> &'static str {
        "calibration"
    }

    fn view(&self, ui: &mut Ui<'_>, actions: &mut Actions<UseDefault>, _: &Profile) {
        let (theme, done) = (ui.theme, self.taken.len());
        let row = |top, height| Rect::new(48, top, 224, height);
        ui.view.line(row(44, 24), Font::Heading.centred(theme.text), &"Calibration");
        if self.rejected && done == 0 {
            let text = "Those touches do not add up, so nothing changed. Try again.";
            ui.view.paragraph(row(74, 36), Font::Body.centred(theme.bad), &text);
        } else {
            let text =
                format_args!("Touch the centre of the target\n({} of {})", done + 1, TARGETS.len());
            ui.view.paragraph(row(74, 36), Font::Body.centred(theme.text), &text);
        }
        let pen = Font::Small.centred(theme.muted);
        if let Some(reading) = self.latest {
            let (Point { x, y }, tags) = (reading.raw(), ["00", "01", "10", "11"]);
            let [x_tag, y_tag] = [reading.x, reading.y].map(|word| tags[usize::from(word & 3)]);
            ui.view.line(
                row(116, 14),
                pen,
                &format_args!("Raw x {x}, y {y} · tags {x_tag} {y_tag}"),
            );
        }
        if self.has_buttons {
            let buttons =
                [Button::new("Cancel", Command::Back), actions.button("Use default", UseDefault)];
            ui.button_row(row(142, 32), 8, &buttons);
        } else {
            ui.view.line(row(142, 32), pen, &"To leave it as it is, wait 30 seconds.");
        }
        self.show_targets(ui);
    }

    fn act(&mut self, UseDefault: UseDefault, cx: &mut Context<'_>) -> Next {
        cx.order = Some(Order::Calibrate(None));
        Next::Back
    }

    fn gesture(&mut self, gesture: Gesture, cx: &mut Context<'_>) -> Next {
        match gesture {
            Gesture::Touch(contact) => self.sample(contact.reading),
            Gesture::Cancel => self.samples = Samples::default(),
            Gesture::Lift => {
                if let Some(calibration) = self.lift() {
                    cx.order = Some(Order::Calibrate(Some(calibration)));
                    cx.shell.tell(&"The touch screen is calibrated.");
                    return Next::Back;
                }
            }
            _ => {}
        }
        Next::Redraw
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        if cx.shell.idle_ms() >= PATIENCE_MS { Next::Back } else { Next::Same }
    }
}
