//! The card beside, below or over the board, which holds hints, notices and results.

use core::fmt::{self, Display};

use embedded_graphics::pixelcolor::Rgb666;

use super::Ui;
use super::widgets::{RADIUS, key};
use crate::app::Action;
use crate::solver::Role;
use crate::view::layout::{CardPlace, STAGE, STRIP};
use crate::view::{Face, Font, Grid, Rect, glyphs};

const OVERLAY_HEIGHT: i32 = 54;
const PADDING: i32 = 6;

/// A name and its value. In a strip, the short name goes before the value.
pub(super) struct Fact<'a> {
    pub name: &'static str,
    pub short: &'static str,
    pub value: &'a dyn Display,
}

pub(super) fn fact<'a>(
    name: &'static str,
    short: &'static str,
    value: &'a dyn Display,
) -> Fact<'a> {
    Fact { name, short, value }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Weight {
    /// What the game is. It never covers the board, and in a strip its title heads the facts.
    Quiet,
    /// A hint or a notice. In a strip its text takes all the room.
    Message,
    /// `BOOM` or `YOU WIN`, with the first fact under it.
    Result,
}

pub(super) struct Card<'a> {
    pub weight: Weight,
    pub title: &'static str,
    pub colour: Rgb666,
    pub facts: &'a [Fact<'a>],
    pub text: &'a dyn Display,
}

impl Ui<'_> {
    /// Shows the notice or the hint, and says whether there was one.
    pub fn message(&mut self, grid: Grid, place: CardPlace) -> bool {
        let (app, colour) = (self.app, self.theme.accent);
        let hint = app.aid.hint.as_ref().filter(|_| app.aid.verdict.is_none());
        let (title, text): (_, &dyn Display) = match hint {
            _ if !app.notice.is_empty() => ("Note", &app.notice),
            Some(hint) if app.aid.answered => ("Hint", hint),
            Some(hint) if hint.corrects_a_flag() => (
                "Hint",
                &"One of your flags is wrong. Look at the marked numbers, or press Hint again.",
            ),
            Some(_) => (
                "Hint",
                &"Look at the marked numbers. What do they prove? Press Hint again for the answer.",
            ),
            None => return false,
        };
        let shown = self.card(
            grid,
            place,
            &Card { weight: Weight::Message, title, colour, facts: &[], text },
        );
        self.view.panel = shown.map(|rect| (rect, Some(Action::Dismiss)));
        true
    }

    /// The chance of a mine in the covered cell that is aimed at, while odds are shown.
    pub fn aimed_odds(&self, grid: Grid) -> Option<impl Display + use<>> {
        let index = grid.shape.index(self.aimed_cell()?.0);
        let covered = !matches!(self.view.picture.looks.get(index)?.face, Face::Open(_));
        let odds = *self.app.aid.odds.get(index).filter(|_| covered)?;
        let advice = if self.app.touch.is_some() { " Slide off to cancel." } else { "" };
        Some(fmt::from_fn(move |f| write!(f, "Chance of a mine here: {odds}.{advice}")))
    }

    /// Returns where the card went, if it shows.
    pub fn card(&mut self, grid: Grid, place: CardPlace, card: &Card<'_>) -> Option<Rect> {
        let rect = match place {
            CardPlace::Beside(rect) => rect,
            CardPlace::Strip => STRIP,
            CardPlace::Over if card.weight == Weight::Quiet || self.app.card_aside => return None,
            CardPlace::Over => self.clear_of_marks(grid),
        };
        self.panel(rect);
        self.view.panel = Some((rect, None));
        let inside =
            Rect { left: rect.left + PADDING, right: rect.right - PADDING, ..rect.inset(2) };
        match place {
            CardPlace::Beside(_) => self.tall_card(inside, card),
            CardPlace::Strip => self.wide_card(inside, card),
            CardPlace::Over => {
                let hide = self.overlay_frame(rect);
                self.wide_card(Rect { right: hide.left - 5, ..inside }, card);
            }
        }
        Some(rect)
    }

    /// Outlines a panel that lies over the board, and adds the button that puts it aside.
    pub fn overlay_frame(&mut self, rect: Rect) -> Rect {
        self.view.outline(rect, RADIUS, 1, self.theme.aim);
        let hide = Rect::new(rect.right - 33, rect.centre().y - 14, 28, 28);
        self.icon_button(hide, key("Hide", Action::PutAside), &glyphs::CLOSE);
        self.view.outline(hide, RADIUS, 1, self.theme.button.lip);
        hide
    }

    /// The bottom of the board, or the top if fewer marked cells lie there.
    fn clear_of_marks(&self, grid: Grid) -> Rect {
        let top = Rect { bottom: STAGE.top + OVERLAY_HEIGHT, ..STAGE };
        let bottom = Rect { top: STRIP.bottom - OVERLAY_HEIGHT, ..STRIP };
        // The whole hint counts, so that the card stays put when the answer is added.
        let roles = self.app.aid.hint.iter().flat_map(|hint| hint.roles());
        let marked = grid
            .shape
            .cells()
            .zip(roles)
            .filter(|(_, role)| **role != Role::None)
            .map(|(cell, _)| cell);
        let cells = marked.chain([self.app.cursor]).map(|cell| grid.rect_of(cell));
        let balance: i32 = cells
            .map(|cell| i32::from(cell.overlaps(bottom)) - i32::from(cell.overlaps(top)))
            .sum();
        if balance > 0 { top } else { bottom }
    }

    fn tall_card(&mut self, inside: Rect, card: &Card<'_>) {
        let theme = self.theme;
        let (font, height) =
            if card.weight == Weight::Result { (Font::Heading, 30) } else { (Font::Bold, 22) };
        let mut row = Rect { bottom: inside.top + height, ..inside };
        self.view.line(row.shifted(0, 1), font.left(card.colour), &card.title);
        for fact in card.facts {
            row = Rect { top: row.bottom, bottom: row.bottom + 15, ..row };
            self.view.line(row, Font::Small.left(theme.muted), &fact.name);
            self.view.line(row, Font::Small.right(theme.text), fact.value);
        }
        if !card.facts.is_empty() {
            self.view.fill(
                Rect { top: row.bottom + 4, bottom: row.bottom + 5, ..row },
                0,
                theme.faint,
            );
            row.bottom += 10;
        }
        let colour = if card.weight == Weight::Quiet { theme.muted } else { theme.text };
        self.view.paragraph(
            Rect { top: row.bottom, ..inside },
            Font::Small.left(colour),
            card.text,
        );
    }

    fn wide_card(&mut self, mut inside: Rect, card: &Card<'_>) {
        let (theme, mut facts) = (self.theme, card.facts);
        let lead = if card.weight == Weight::Quiet { card.title } else { "" };
        if let (Weight::Result, [first, rest @ ..]) = (card.weight, facts) {
            let column = Rect::around(inside.centre(), 0, 36);
            let title = Rect::new(inside.left, column.top + 2, Font::Heading.width(card.title), 20);
            self.view.line(title, Font::Heading.left(card.colour), &card.title);
            self.view.line(
                Rect { top: title.bottom, bottom: title.bottom + 13, ..title },
                Font::Small.centred(theme.text),
                first.value,
            );
            (inside.left, facts) = (title.right + 10, rest);
        }
        let first_line = self.view.picture.items.len();
        if !facts.is_empty() {
            let line = fmt::from_fn(|f| {
                f.write_str(lead)?;
                for (index, fact) in facts.iter().enumerate() {
                    let separator = if index == 0 && lead.is_empty() { "" } else { " · " };
                    write!(f, "{separator}{}{}", fact.short, fact.value)?;
                }
                Ok(())
            });
            let colour = if card.weight == Weight::Quiet { theme.text } else { theme.muted };
            inside.top = self.view.paragraph(inside, Font::Small.left(colour), &line);
        }
        let colour = if card.weight == Weight::Quiet { theme.muted } else { theme.text };
        let slack =
            inside.bottom - self.view.paragraph(inside, Font::Small.left(colour), card.text);
        self.view.lower_items_from(first_line, slack / 2);
    }
}
