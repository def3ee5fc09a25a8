//! The title, the menu and the credits.

use embedded_graphics::geometry::Point;

use super::widgets::key;
use super::{Ui, format};
use crate::app::{Action, Screen};
use crate::rules::Size;
use crate::view::theme::{INK, WHITE, rgb};
use crate::view::{Face, Font, Kind, Look, Rect, glyphs};

const TAGLINE: &str = "Think it through. Never guess.";

impl Ui<'_> {
    pub fn title(&mut self) {
        let (theme, centre) = (self.theme, Point::new(160, 72));
        self.view.backdrop = Some(Action::Show(Screen::Menu));
        self.view.disc(centre, 54, theme.card);
        self.view.disc(centre, 47, rgb(0xFCC434));
        self.view.sprite(centre, &glyphs::LOGO, INK);
        self.view.sprite(centre, &glyphs::LOGO_GLINT, WHITE);
        self.view.raised_line(
            Rect::new(0, 134, 320, 36),
            Font::Display.centred(WHITE),
            theme.primary.lip,
            &"MINESWEEPER",
        );
        self.view.line(Rect::new(0, 172, 320, 18), Font::Body.centred(theme.muted), &TAGLINE);
        let faces = [
            Face::Covered,
            Face::Flag,
            Face::Open(1),
            Face::Open(2),
            Face::Open(3),
            Face::Flag,
            Face::Covered,
        ];
        for (left, face) in (76..).step_by(24).zip(faces) {
            let tile = Kind::Tile { look: Look::plain(face), ground: theme.background };
            self.view.add(Rect::new(left, 202, 24, 24), tile);
        }
    }

    pub fn menu(&mut self) {
        let (theme, profile) = (self.theme, &self.app.profile);
        let row = |top, height| Rect::new(16, top, 288, height);
        let badge = Point::new(94, 27);
        self.view.sprite(badge, &glyphs::BADGE, theme.text);
        self.view.sprite(badge, &glyphs::BADGE_GLINT, theme.background);
        self.view.line(Rect::new(116, 12, 130, 30), Font::Heading.left(theme.text), &"Minesweeper");
        if self.app.battery_low {
            self.battery_warning(Point::new(284, 21));
            self.view.line(
                Rect::new(252, 30, 64, 12),
                Font::Small.centred(theme.bad),
                &"Battery low",
            );
        }

        let mut resume = row(52, 40);
        if profile.last_game().is_some() {
            let replay = resume.column(2, 3, 6);
            self.detailed_button(replay, key("Replay", Action::Replay), Font::Bold, &"Last game");
            resume.right = replay.left - 6;
        }
        if let Some(game) = profile.game() {
            let detail = if game.is_at_stake() {
                "A dig in a new game forfeits this"
            } else {
                format::size_name(game.record.size())
            };
            let key = key("Continue", Action::Show(Screen::Game)).lit(!game.state().is_over());
            self.detailed_button(resume, key, Font::Bold, &detail);
        } else {
            self.view.line(resume.shifted(0, -6), Font::Body.centred(theme.muted), &TAGLINE);
        }

        let games = row(98, 58);
        for (column, label, size) in [(0, "Easy", Size::EASY), (1, "Hard", Size::HARD)] {
            let key = key(label, Action::NewGame(size)).lit(true);
            self.detailed_button(
                games.column(column, 3, 6),
                key,
                Font::Heading,
                &format::board(size),
            );
        }
        let more = key("More", Action::Show(Screen::More)).lit(true);
        self.detailed_button(games.column(2, 3, 6), more, Font::Heading, &"Up to 30×20");
        let show = |label, screen| key(label, Action::Show(screen));
        self.button_row(
            row(162, 32),
            6,
            &[show("Rules", Screen::Rules(0)), show("Statistics", Screen::Statistics)],
        );
        self.button_row(
            row(200, 32),
            6,
            &[show("Settings", Screen::Settings), show("Credits", Screen::Credits)],
        );
    }

    pub fn credits(&mut self) {
        const SECTIONS: [(&str, &str, i32); 3] = [
            ("Made by", "The Proteus Mines contributors", 1),
            ("References", "The Ohio State FEH Proteus game\nThe Waterloo CS 136 module", 2),
            ("Typeface", "Inter, by the Inter Project Authors", 1),
        ];
        self.view.backdrop = Some(Action::Back);
        self.heading(&"Credits");
        let mut top = 40;
        for (title, text, lines) in SECTIONS {
            let panel = Rect::new(16, top, 288, 32 + lines * Font::Body.line_height());
            self.panel(panel);
            self.view.line(
                Rect::new(16, top + 7, 288, 16),
                Font::Bold.centred(self.theme.accent),
                &title,
            );
            self.view.paragraph(
                Rect { top: top + 25, ..panel },
                Font::Body.centred(self.theme.text),
                &text,
            );
            top = panel.bottom + 6;
        }
        self.footer(&"Touch anywhere to go back");
    }
}
