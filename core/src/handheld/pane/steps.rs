//! The bar that turns a proof, a step at a time.

use super::looks::Stage;
use crate::handheld::key::Key;
use crate::handheld::ui::{BAR, Button, take};
use crate::handheld::view::{Command, Font, Rect, Tool, glyphs};
use crate::logic::cold;
use crate::logic::memory::Fixed;
use crate::logic::teach::Slide;

pub(crate) fn why_button() -> Button {
    Button::new("Why", Command::Board(Tool::Why)).keys(&[Key::Letter('w')])
}

impl Stage<'_, '_> {
    /// Takes the place of the page's bar while a step shows, and says whether one does.
    pub fn steps_bar(&mut self, offers_the_lesson: bool) -> bool {
        let Some(step) = self.sight.step() else { return false };
        cold::enter(|| self.bar_of(step, offers_the_lesson));
        true
    }

    fn bar_of(&mut self, step: Slide<'_, Fixed>, offers_the_lesson: bool) {
        let (ui, mut bar, count) = (&mut *self.ui, BAR, step.count);
        let tool = |label, tool| Button::new(label, Command::Board(tool));
        ui.icon_button(
            take(&mut bar, 32, 6),
            tool("Close", Tool::CloseProof).keys(&[Key::Escape]),
            &glyphs::CLOSE,
        );
        let previous = tool("Previous", Tool::WhyBack).keys(&[Key::Left]).enabled(step.place > 0);
        ui.icon_button(take(&mut bar, 36, 3), previous, &glyphs::LEFT);
        let next = why_button().keys(&[Key::Letter('w'), Key::Right, Key::Enter]).lit(true);
        ui.button_showing(
            take(&mut bar, 64, 4),
            next,
            &if step.place + 1 < count { "Next" } else { "Done" },
        );
        let place = format_args!("{} of {count}", step.place + 1);
        let (mut room, mut font) = (take(&mut bar, 66, 4), Font::Bold);
        let zoom = take(&mut bar, 30, 3);
        if let Some(mines_left) = step.mines_left() {
            self.lit_counter(Rect { bottom: room.top + 15, ..room }, mines_left);
            (room.top, font) = (room.top + 16, Font::Small);
        }
        let ui = &mut *self.ui;
        ui.view.line(room, font.centred(ui.theme.text), &place);
        if offers_the_lesson {
            ui.button(bar, tool("Lesson", Tool::Lesson).keys(&[Key::Letter('l')]));
        }
        if self.can_zoom() {
            self.zoom_button(zoom);
        }
    }

    /// The mine counter, lit, in a strip about 14 pixels tall.
    fn lit_counter(&mut self, place: Rect, mines_left: u32) {
        self.light(place);
        self.ui.view.line(
            place,
            Font::Small.centred(self.ui.theme.text),
            &format_args!("Mines {mines_left}"),
        );
    }

    /// Lights a place as a number is lit that a proof speaks of.
    pub fn light(&mut self, place: Rect) {
        let (tint, frame) = self.ui.theme.clue;
        self.ui.view.fill(place, 3, tint);
        self.ui.view.outline(place, 3, 1, frame);
    }
}
