//! The caption beside, below or over the board, which holds hints, notices and results.

use core::fmt::{self, Display};

use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::Rgb666;

use super::Grip;
use super::aim::Intent;
use super::looks::Stage;
use crate::handheld::ui::{Button, RADIUS};
use crate::handheld::view::layout::{CaptionPlace, STAGE, STRIP};
use crate::handheld::view::{Command, Font, Rect, Tool, glyphs};
use crate::logic::solver::{Hint, Percent};

pub(super) const OVERLAY_HEIGHT: i32 = 54;
/// Where no caption has room, a notice goes here, as over the cells it would take their taps.
pub(super) const NOTICE_OVER_THE_BAR: Rect = Rect::new(2, 0, 316, 36);
pub(super) const PADDING: i32 = 6;
pub(super) const TITLE_HEIGHT: i32 = 22;

/// A name and its value. In a strip, the short name goes before the value.
pub(crate) struct Figure<'a> {
    pub name: &'static str,
    pub short: &'static str,
    pub value: &'a dyn Display,
}

pub(crate) fn figure<'a>(
    name: &'static str,
    short: &'static str,
    value: &'a dyn Display,
) -> Figure<'a> {
    Figure { name, short, value }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Weight {
    /// What the game is. It never covers the board, and in a strip its title heads the figures.
    Quiet,
    /// A hint or a notice. In a strip its text takes all the room.
    Message,
    /// `BOOM` or `YOU WIN`, with the first figure under it.
    Result,
}

pub(crate) struct Caption<'a> {
    pub weight: Weight,
    pub title: &'static str,
    pub colour: Rgb666,
    pub figures: &'a [Figure<'a>],
    pub text: &'a dyn Display,
    /// What a tap on the caption does, to explain its words.
    pub explain: Option<Command>,
    pub button: Option<Button>,
    pub second_button: Option<Button>,
}

impl<'a> Caption<'a> {
    pub fn message(title: &'static str, colour: Rgb666, text: &'a dyn Display) -> Self {
        Self {
            weight: Weight::Message,
            title,
            colour,
            figures: &[],
            text,
            explain: None,
            button: None,
            second_button: None,
        }
    }
}

impl Stage<'_, '_> {
    pub fn aimed_percent(&self) -> Option<Percent> {
        self.sight.odds_of(self.aimed_cell()?)
    }

    /// Has the caption lie over the top of the board, and so leave the strip free.
    pub fn lay_caption_over_the_top(&mut self) {
        self.place = CaptionPlace::Over;
        self.caption_stays_on_top = true;
    }

    pub fn aimed_odds(&self) -> Option<impl Display + use<>> {
        let odds = self.aimed_percent()?;
        let only_reads =
            matches!(self.pane.grip, Grip::Board(aiming) if aiming.intent == Intent::Read);
        let advice = if only_reads { " Lifting digs nothing." } else { "" };
        Some(fmt::from_fn(move |f| write!(f, "Chance of a mine here: {odds}.{advice}")))
    }

    /// Returns where the caption went, if it shows.
    pub fn caption(&mut self, caption: &Caption<'_>) -> Option<Rect> {
        let rect = match self.place {
            CaptionPlace::Beside(rect) => rect,
            CaptionPlace::Strip => STRIP,
            CaptionPlace::Over if caption.weight == Weight::Quiet || self.pane.caption_hidden => {
                return None;
            }
            CaptionPlace::Over => self.clear_of_marks(),
        };
        self.ui.panel(rect);
        self.ui.view.panel = Some((rect, None));
        let mut inside =
            Rect { left: rect.left + PADDING, right: rect.right - PADDING, ..rect.inset(2) };
        if self.place == CaptionPlace::Over {
            inside.right = self.overlay_frame(rect).left - 5;
        }
        for button in caption.button.into_iter().chain(caption.second_button) {
            inside = self.caption_button(inside, button);
        }
        match self.place {
            CaptionPlace::Beside(_) => {
                let bottom = self.tall_caption(inside, caption);
                let room = self.map(Rect { top: bottom, ..inside });
                if caption.weight == Weight::Message {
                    return Some(Rect { bottom: room.bottom + 2, ..rect });
                }
                if self.ui.view.map.is_none() && room.height() >= 16 {
                    self.explain_button(
                        caption,
                        rect,
                        Point::new(rect.right - 11, rect.bottom - 11),
                    );
                }
            }
            CaptionPlace::Strip if caption.explain.is_some() => {
                self.wide_caption(Rect { right: inside.right - 10, ..inside }, caption);
                self.explain_button(caption, rect, Point::new(rect.right - 10, rect.top + 10));
            }
            CaptionPlace::Strip | CaptionPlace::Over => self.wide_caption(inside, caption),
        }
        Some(rect)
    }

    /// Puts a button at the end of a caption, and returns the room left.
    pub fn caption_button(&mut self, inside: Rect, button: Button) -> Rect {
        let (place, rest) = if inside.height() > inside.width() {
            let place = Rect { top: inside.bottom - 32, bottom: inside.bottom - 4, ..inside };
            (place, Rect { bottom: place.top - 1, ..inside })
        } else {
            let width = Font::Bold.width(button.label) + 10;
            let place = Rect::new(inside.right + 2 - width, inside.centre().y - 14, width, 28);
            (place, Rect { right: place.left - 3, ..inside })
        };
        self.ui.button(place, button);
        self.ui.view.outline(place, RADIUS, 1, self.ui.theme.button.lip);
        rest
    }

    /// A small question mark, which stands for the whole caption.
    fn explain_button(&mut self, caption: &Caption<'_>, area: Rect, centre: Point) {
        let Some(command) = caption.explain else { return };
        let (mark, colour) = (Rect::around(centre, 13, 13), self.ui.theme.accent);
        self.ui.unseen_button(area, Button::new("Explain", command));
        self.ui.view.outline(mark, 6, 1, colour);
        self.ui.view.sprite(centre, &glyphs::QUERY, colour);
    }

    /// Outlines a panel that lies over the board, and adds the button that puts it aside.
    pub fn overlay_frame(&mut self, rect: Rect) -> Rect {
        self.ui.view.outline(rect, RADIUS, 1, self.ui.theme.aim);
        let hide = Rect::new(rect.right - 33, rect.centre().y - 14, 28, 28);
        self.ui.icon_button(
            hide,
            Button::new("Hide", Command::Board(Tool::HideCaption)),
            &glyphs::CLOSE,
        );
        self.ui.view.outline(hide, RADIUS, 1, self.ui.theme.button.lip);
        hide
    }

    /// The bottom of the board, or the top if fewer marked cells lie there.
    fn clear_of_marks(&self) -> Rect {
        let grid = self.grid;
        let top = Rect { bottom: STAGE.top + self.overlay_height, ..STAGE };
        let bottom = Rect { top: STRIP.bottom - self.overlay_height, ..STRIP };
        // The whole hint counts, so that the caption stays put when the answer is added.
        let marked = self
            .sight
            .marks()
            .into_iter()
            .flat_map(Hint::marks)
            .map(|(index, _)| grid.shape.cell(index));
        let cells = marked.chain([self.pane.cursor]).map(|cell| grid.rect_of(cell));
        let balance: i32 = cells
            .map(|cell| i32::from(cell.overlaps(bottom)) - i32::from(cell.overlaps(top)))
            .sum();
        if balance > 0 || self.caption_stays_on_top { top } else { bottom }
    }

    /// Returns the row after its text.
    fn tall_caption(&mut self, inside: Rect, caption: &Caption<'_>) -> i32 {
        let theme = self.ui.theme;
        let (font, height) = match caption.weight {
            Weight::Result => (Font::Heading, 30),
            _ => (Font::Bold, if caption.title.is_empty() { 3 } else { TITLE_HEIGHT }),
        };
        let mut row = Rect { bottom: inside.top + height, ..inside };
        // The longest title needs the padding.
        let heading = Rect { right: row.right + PADDING - 1, ..row.shifted(0, 1) };
        self.ui.view.line(heading, font.left(caption.colour), &caption.title);
        // The map needs their room.
        let figures = if self.grid.is_zoomed && caption.weight == Weight::Quiet {
            &[]
        } else {
            caption.figures
        };
        for figure in figures {
            row = Rect { top: row.bottom, bottom: row.bottom + 15, ..row };
            self.ui.view.line(row, Font::Small.left(theme.muted), &figure.name);
            self.ui.view.line(row, Font::Small.right(theme.text), figure.value);
        }
        if !figures.is_empty() {
            self.ui.view.fill(
                Rect { top: row.bottom + 4, bottom: row.bottom + 5, ..row },
                0,
                theme.faint,
            );
            row.bottom += 10;
        }
        let colour = if caption.weight == Weight::Quiet { theme.muted } else { theme.text };
        self.ui.view.paragraph(
            Rect { top: row.bottom, ..inside },
            Font::Small.left(colour),
            caption.text,
        )
    }

    fn wide_caption(&mut self, mut inside: Rect, caption: &Caption<'_>) {
        let (theme, mut figures) = (self.ui.theme, caption.figures);
        let lead = if caption.weight == Weight::Quiet { caption.title } else { "" };
        if let (Weight::Result, [first, rest @ ..]) = (caption.weight, figures) {
            let column = Rect::around(inside.centre(), 0, 36);
            let title =
                Rect::new(inside.left, column.top + 2, Font::Heading.width(caption.title), 20);
            self.ui.view.line(title, Font::Heading.left(caption.colour), &caption.title);
            self.ui.view.line(
                Rect { top: title.bottom, bottom: title.bottom + 13, ..title },
                Font::Small.centred(theme.text),
                first.value,
            );
            inside.left = title.right + 10;
            figures = rest;
        }
        let first_line = self.ui.view.picture.items.len();
        if !figures.is_empty() {
            let line = fmt::from_fn(|f| {
                f.write_str(lead)?;
                for (index, figure) in figures.iter().enumerate() {
                    let separator = if index == 0 && lead.is_empty() { "" } else { " · " };
                    write!(f, "{separator}{}{}", figure.short, figure.value)?;
                }
                Ok(())
            });
            let colour = if caption.weight == Weight::Quiet { theme.text } else { theme.muted };
            inside.top = self.ui.view.paragraph(inside, Font::Small.left(colour), &line);
        }
        let colour = if caption.weight == Weight::Quiet { theme.muted } else { theme.text };
        let slack =
            inside.bottom - self.ui.view.paragraph(inside, Font::Small.left(colour), caption.text);
        self.ui.view.lower_items_from(first_line, slack / 2);
    }
}
