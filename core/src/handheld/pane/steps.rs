//! A proof on the board, a step at a time: the labels of its groups, and the bar that turns it.

use embedded_graphics::geometry::Point;

use super::looks::Stage;
use crate::handheld::key::Key;
use crate::handheld::ui::{BAR, Button, take};
use crate::handheld::view::layout::STAGE;
use crate::handheld::view::{Command, Face, Font, Part, Rect, Tool, glyphs};
use crate::logic::memory::Fixed;
use crate::logic::rules::Cell;
use crate::logic::solver::Role;
use crate::logic::teach::Step;

/// Wide enough for `at least 88`.
const LABEL: (i32, i32) = (56, 14);

pub(crate) fn why_button() -> Button {
    Button::new("Why", Command::Board(Tool::Why)).keys(&[Key::Letter('w')])
}

impl Stage<'_, '_> {
    /// Takes the place of the page's bar while a step shows, and says whether one does.
    pub fn steps_bar(&mut self, offers_the_lesson: bool) -> bool {
        let (Some(step), Some(proof)) = (self.sight.step(), self.sight.proof()) else {
            return false;
        };
        let (ui, mut bar, count) = (&mut *self.ui, BAR, proof.steps().len());
        let tool = |label, tool| Button::new(label, Command::Board(tool));
        ui.icon_button(
            take(&mut bar, 32, 6),
            tool("Close", Tool::CloseProof).keys(&[Key::Escape]),
            &glyphs::CLOSE,
        );
        let previous = tool("Previous", Tool::WhyBack).keys(&[Key::Left]).enabled(step.index() > 0);
        ui.icon_button(take(&mut bar, 36, 3), previous, &glyphs::LEFT);
        let next = why_button().keys(&[Key::Letter('w'), Key::Right, Key::Enter]).lit(true);
        ui.button_showing(
            take(&mut bar, 64, 4),
            next,
            &if step.index() + 1 < count { "Next" } else { "Done" },
        );
        let place = format_args!("{} of {count}", step.index() + 1);
        ui.view.line(take(&mut bar, 66, 4), Font::Bold.centred(ui.theme.text), &place);
        let zoom = take(&mut bar, 30, 3);
        if offers_the_lesson {
            ui.button(bar, tool("Lesson", Tool::Lesson).keys(&[Key::Letter('l')]));
        }
        if self.can_zoom() {
            self.zoom_button(zoom);
        }
        true
    }

    /// Writes its bound beside each group whose cells do not show it themselves.
    pub(super) fn label_groups(&mut self, step: Step<'_, Fixed>) {
        let mut taken = heapless::Vec::<Rect, 5>::new();
        for group in core::iter::once(step).chain(step.uses()) {
            if Role::of_bound(group.bound()) != Role::None || taken.is_full() {
                continue;
            }
            let Some(label) = self.place_beside(group, &taken) else { continue };
            let (theme, view) = (self.ui.theme, &mut *self.ui.view);
            let is_own = group.index() == step.index();
            view.fill(label, 4, if is_own { theme.group } else { theme.muted });
            view.line(label, Font::Small.centred(theme.paper), &group.bound());
            taken.push(label).ok();
        }
    }

    /// The place that touches the group and hides the least.
    fn place_beside(&self, group: Step<'_, Fixed>, taken: &[Rect]) -> Option<Rect> {
        let (grid, (width, height)) = (self.grid, LABEL);
        let mut best = None;
        for cell in group.cells().filter(|&cell| grid.shows(cell)) {
            let (across, down) = ((grid.cell + width) / 2, (grid.cell + height) / 2);
            let aside = (width - grid.cell).abs() / 2;
            for offset in [
                (0, -down),
                (0, down),
                (-across, 0),
                (across, 0),
                (-aside, -down),
                (aside, -down),
                (-aside, down),
                (aside, down),
            ] {
                let centre = grid.rect_of(cell).centre() + Point::from(offset);
                let label = Rect::around(centre, width, height).kept_within(STAGE);
                let cost = self.cost_of_hiding(label, group, taken);
                if best.is_none_or(|(least, _)| cost < least) {
                    best = Some((cost, label));
                }
            }
        }
        best.map(|(_, label)| label)
    }

    fn cost_of_hiding(&self, label: Rect, group: Step<'_, Fixed>, taken: &[Rect]) -> i32 {
        let (grid, view) = (self.grid, &*self.ui.view);
        let hidden = |rect: Rect| {
            Some(rect.intersection(label))
                .filter(|part| !part.is_empty())
                .map_or(0, |part| part.width() * part.height())
        };
        let caption = view.panel.map(|(caption, _)| caption);
        let mut cost: i32 = taken.iter().chain(&caption).map(|&rect| 100 * hidden(rect)).sum();
        // A label that also touches another group could be taken for that one's.
        let Some((first, last)) = grid.span(label.inset(-2)) else { return cost };
        for y in first.y..last.y + 1 {
            for x in first.x..last.x + 1 {
                let cell = Cell::new(x, y);
                let look = view.picture.looks[grid.shape.index(cell)];
                let is_marked = look.role() != Role::None || look.part() != Part::None;
                let is_blank = look.has_face(Face::Covered) || look.has_face(Face::Open(0));
                let weight = if is_marked {
                    20
                } else if is_blank {
                    0
                } else {
                    3
                };
                cost += weight * hidden(grid.rect_of(cell));
                cost += if look.part() != Part::None && !group.outlines(cell) { 200 } else { 0 };
            }
        }
        cost
    }
}
