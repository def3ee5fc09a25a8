//! The title, which a long hold turns into calibration.

use embedded_graphics::geometry::Point;

use super::{Actions, Context, Next, NoAction, Route, Screen};
use crate::activity::profile::Profile;
use crate::activity::settings::ThemeName;
use crate::handheld::input::Gesture;
use crate::handheld::key::Key;
use crate::handheld::ui::Ui;
use crate::handheld::view::theme::{INK, WHITE, rgb};
use crate::handheld::view::{Drawing, Face, Font, Look, Rect, glyphs};

const HEADING: &str = "MINESWEEPER";
const TAGLINE: &str = "Think it through. Never guess.";
const TILES: [u8; 7] = *b" F123F ";
const SHOWN_FOR_MS: u64 = 2500;
const CALIBRATION_HOLD_MS: u64 = 1500;

#[derive(Clone, Debug, Default)]
pub(crate) struct Title {
    held_ms: u64,
}

impl Screen for Title {
    type Action = NoAction;

    fn name(&self) -> &'static str {
        Self::NAME
    }

    fn view(&self, ui: &mut Ui<'_>, _: &mut Actions<NoAction>, _: &Profile) {
        Self::show(ui);
    }

    fn gesture(&mut self, gesture: Gesture, _: &mut Context<'_>) -> Next {
        match gesture {
            Gesture::Touch(contact) => self.held_ms = contact.age_ms,
            Gesture::Lift => return Next::Go(Route::Menu),
            _ => {}
        }
        Next::Same
    }

    /// Not by a command, which would take away a notice that is waiting for the menu.
    fn key(&mut self, key: Key, _: &mut Context<'_>) -> Option<Next> {
        matches!(key, Key::Enter | Key::Escape).then_some(Next::Go(Route::Menu))
    }

    fn tick(&mut self, cx: &mut Context<'_>) -> Next {
        if cx.shell.now < SHOWN_FOR_MS || cx.shell.storage.is_restoring {
            Next::Same
        } else if cx.shell.touch.is_none() {
            Next::Go(Route::Menu)
        } else if self.held_ms >= CALIBRATION_HOLD_MS {
            Next::Go(Route::BlindCalibration)
        } else {
            Next::Same
        }
    }
}

impl Title {
    pub const NAME: &str = "title";

    /// It needs no profile, as it is up before the saves have been read.
    pub fn show(ui: &mut Ui<'_>) {
        ui.use_theme(ThemeName::Dark);
        ui.take_notice();
        let (theme, view, centre) = (ui.theme, &mut *ui.view, Point::new(160, 72));
        view.disc(centre, 54, theme.paper);
        view.disc(centre, 47, rgb(0xFCC434));
        view.sprite(centre, &glyphs::LOGO, INK);
        view.sprite(centre, &glyphs::LOGO_GLINT, WHITE);
        let pen = Font::Display.centred(WHITE);
        view.raised_line(Rect::new(0, 134, 320, 36), pen, theme.primary.lip, &HEADING);
        view.line(Rect::new(0, 172, 320, 18), Font::Body.centred(theme.muted), &TAGLINE);
        for (left, &tile) in (76..).step_by(24).zip(&TILES) {
            let tile =
                Drawing::Tile { look: Look::plain(Face::of(tile)), ground: theme.background };
            view.add(Rect::new(left, 202, 24, 24), tile);
        }
    }
}
