//! Buttons, headings and other parts that several screens share.

use core::fmt::Display;

use embedded_graphics::geometry::Point;

use super::Ui;
use crate::activity::Offer;
use crate::handheld::key::Key;
use crate::handheld::view::theme::{Surface, WHITE};
use crate::handheld::view::{Command, Font, Glyph, Pressable, Rect, glyphs};

pub(crate) const RADIUS: i32 = 6;
const LIP: i32 = 2;
pub(crate) const BAR: Rect = Rect::new(4, 4, 312, 28);

/// A button about to be shown.
#[derive(Clone, Copy)]
pub(crate) struct Button {
    pub label: &'static str,
    command: Command,
    shortcuts: &'static [Key],
    lit: bool,
    enabled: bool,
}

impl Button {
    pub fn new(label: &'static str, command: Command) -> Self {
        Self { label, command, shortcuts: &[], lit: false, enabled: true }
    }

    /// The keys that press it.
    pub fn keys(self, shortcuts: &'static [Key]) -> Self {
        Self { shortcuts, ..self }
    }

    /// Stands out, as the main choice or the one in force.
    pub fn lit(self, lit: bool) -> Self {
        Self { lit, ..self }
    }

    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Enabled and lit as an activity's offer says.
    pub fn offered(self, offer: Offer) -> Self {
        Self { enabled: offer.is_open(), lit: self.lit || offer == Offer::Selected, ..self }
    }
}

/// A strip of the bar, `width` wide, which is then taken off its left along with a gap.
pub(crate) fn take(bar: &mut Rect, width: i32, gap: i32) -> Rect {
    let taken = Rect { right: bar.left + width, ..*bar };
    bar.left = taken.right + gap;
    taken
}

impl Ui<'_> {
    /// Draws a button without its face's contents. Returns the face and its colours.
    fn blank_button(&mut self, rect: Rect, button: Button) -> (Rect, Surface) {
        let theme = self.theme;
        let surface = if button.lit { theme.primary } else { theme.button };
        let face = Rect { bottom: rect.bottom - LIP, ..rect };
        if !button.enabled {
            self.view.outline(rect, RADIUS, 1, theme.faint);
            return (face.shifted(0, 1), Surface { ink: theme.faint, ..surface });
        }
        let pressed = self.pressed == Some((rect, button.command));
        let face = if pressed { face.shifted(0, LIP) } else { face };
        if !pressed {
            self.view.fill(Rect { top: rect.bottom - 2 * RADIUS, ..rect }, RADIUS, surface.lip);
        }
        self.view.fill(face, RADIUS, if pressed { surface.lip } else { surface.face });
        self.unseen_button(rect, button);
        (face, surface)
    }

    /// Makes an area a button, without drawing one.
    pub fn unseen_button(&mut self, rect: Rect, Button { label, command, shortcuts, .. }: Button) {
        let pressable = Pressable { rect, label, command, shortcuts };
        self.view.overflowed |= self.view.buttons.push(pressable).is_err();
        if self.focus == Some(command) {
            self.view.outline(rect.inset(-1), RADIUS + 1, 2, self.theme.aim);
        }
    }

    pub fn button(&mut self, rect: Rect, button: Button) {
        self.button_showing(rect, button, &button.label);
    }

    /// A button whose text is not its label.
    pub fn button_showing(&mut self, rect: Rect, button: Button, text: &dyn Display) {
        let (face, surface) = self.blank_button(rect, button);
        self.view.line(face.shifted(0, 1), Font::Bold.centred(surface.ink), text);
    }

    pub fn icon_button(&mut self, rect: Rect, button: Button, icon: &'static Glyph) {
        let (face, surface) = self.blank_button(rect, button);
        self.view.sprite(face.centre(), icon, surface.ink);
    }

    /// A button with a line of detail under its label.
    pub fn detailed_button(
        &mut self,
        rect: Rect,
        button: Button,
        font: Font,
        detail: &dyn Display,
    ) {
        let (face, surface) = self.blank_button(rect, button);
        let height = font.line_height();
        let top = face.top + (face.height() - height - Font::Small.line_height()) / 2;
        let label = Rect { top, bottom: top + height, ..face };
        self.view.line(label, font.centred(surface.ink), &button.label);
        let ink = if button.lit { surface.ink } else { self.theme.muted };
        self.view.line(
            Rect::new(face.left, label.bottom, face.width(), 12),
            Font::Small.centred(ink),
            detail,
        );
    }

    /// Buttons of equal width, side by side.
    pub fn button_row(&mut self, row: Rect, gap: i32, buttons: &[Button]) {
        for (index, &button) in buttons.iter().enumerate() {
            self.button(row.column(index, buttons.len(), gap), button);
        }
    }

    /// Buttons as wide as their faces need, sharing what is left of the bar.
    pub fn fitted_bar(&mut self, mut bar: Rect, buttons: &[(Button, Option<&'static Glyph>)]) {
        const GAP: i32 = 3;
        let need = |(button, icon): &(Button, Option<&Glyph>)| {
            if icon.is_some() { 28 } else { 28.max(Font::Bold.width(button.label) + 2) }
        };
        let mut slack =
            bar.width() + GAP - buttons.iter().map(|button| need(button) + GAP).sum::<i32>();
        for (index, entry @ &(button, icon)) in buttons.iter().enumerate() {
            let texts_left =
                buttons[index..].iter().filter(|(_, icon)| icon.is_none()).count() as i32;
            let share = if icon.is_some() { 0 } else { slack / texts_left };
            slack -= share;
            let place = take(&mut bar, need(entry) + share, GAP);
            match icon {
                Some(icon) => self.icon_button(place, button, icon),
                None => self.button(place, button),
            }
        }
    }

    pub fn heading(&mut self, title: &dyn Display) {
        self.view.line(BAR.shifted(0, 1), Font::Heading.centred(self.theme.text), title);
    }

    pub fn back_button(&mut self) {
        let place = Rect::new(8, BAR.top, 36, BAR.height());
        self.icon_button(place, Button::new("Back", Command::Back), &glyphs::LEFT);
    }

    pub fn heading_with_back(&mut self, title: &dyn Display) {
        self.back_button();
        self.heading(title);
    }

    pub fn footer(&mut self, text: &dyn Display) {
        self.view.line(Rect::new(4, 222, 312, 14), Font::Small.centred(self.theme.muted), text);
    }

    pub fn panel(&mut self, rect: Rect) {
        self.view.fill(rect, RADIUS, self.theme.paper);
    }

    /// A question in the middle of the screen, with its answers.
    pub fn dialog(&mut self, title: &str, text: &dyn Display, answers: &[Button]) {
        self.panel(Rect::new(20, 34, 280, 124));
        self.view.line(Rect::new(28, 46, 264, 24), Font::Heading.centred(self.theme.text), &title);
        self.view.centred_paragraph(
            Rect::new(32, 74, 256, 76),
            Font::Body.centred(self.theme.muted),
            text,
        );
        self.button_row(Rect::new(20, 168, 280, 38), 8, answers);
    }

    /// The notice, over the heading of a screen that has no caption, and clear of its back button.
    pub fn banner(&mut self) {
        let Some(notice) = self.take_notice() else { return };
        let has_back = self.view.buttons.first().is_some_and(|button| button.rect.top == BAR.top);
        let rect = if has_back {
            Rect { left: 48, top: 1, bottom: 37, ..BAR }
        } else {
            Rect { bottom: 48, ..BAR }
        };
        self.note(rect, notice);
    }

    pub fn note(&mut self, rect: Rect, text: &str) {
        let surface = self.theme.guess;
        self.view.fill(rect, RADIUS, surface.face);
        let inside = Rect { left: rect.left + 6, right: rect.right - 6, ..rect };
        let first_line = self.view.picture.items.len();
        let slack =
            rect.bottom - self.view.paragraph(inside, Font::Small.centred(surface.ink), &text);
        // Low enough to clear the sign of a failed save, if there is room.
        self.view.lower_items_from(first_line, (slack / 2).max(slack.min(11 - rect.top)));
    }

    /// A tab in the top left corner, where it hides nothing on any screen.
    pub fn not_saving_sign(&mut self) {
        self.view.fill(Rect::new(-RADIUS, -RADIUS, RADIUS + 72, RADIUS + 11), 4, self.theme.blast);
        self.view.line(Rect::new(0, 0, 72, 11), Font::Small.centred(WHITE), &"NOT SAVING");
    }

    pub fn battery_warning(&mut self, centre: Point) {
        let body = Rect::around(centre, 20, 12);
        self.view.outline(body, 2, 2, self.theme.bad);
        self.view.fill(Rect::new(body.right, body.top + 3, 2, 6), 0, self.theme.bad);
        self.view.fill(Rect::new(body.left + 3, body.top + 3, 3, 6), 0, self.theme.bad);
    }

    pub fn progress_bar(&mut self, track: Rect, percent: u32) {
        self.view.fill(track, 2, self.theme.faint);
        let done = track.width() * percent.min(100) as i32 / 100;
        self.view.fill(Rect { right: track.left + done, ..track }, 2, self.theme.accent);
    }
}
