//! Draws one tile, at any size.

use core::fmt::Write;

use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::Rgb666;

use super::canvas::{Canvas, mix};
use crate::activity::Member;
use crate::handheld::view::glyphs::TileSprites;
use crate::handheld::view::layout::LEGIBLE_CELL;
use crate::handheld::view::theme::{INK, Surface, Theme, WHITE};
use crate::handheld::view::{Aim, Face, Font, Look, Rect};
use crate::logic::cold;
use crate::logic::solver::{Percent, Role};

struct Tile<'a, 'b> {
    canvas: &'a mut Canvas<'b>,
    theme: &'a Theme,
    sprites: &'static TileSprites,
    /// The cell without its gap.
    body: Rect,
    radius: i32,
    /// The weight of lips and frames.
    line: i32,
}

#[inline]
pub(super) fn draw(canvas: &mut Canvas<'_>, cell: Rect, look: Look, theme: &Theme, ground: Rgb666) {
    canvas.fill(cell, ground);
    let (radius, line) = match cell.width() {
        ..13 => (0, 1),
        13..LEGIBLE_CELL => (2, 1),
        _ => (3, 2),
    };
    let body = Rect { right: cell.right - 1, bottom: cell.bottom - 1, ..cell };
    let sprites = TileSprites::for_cell(cell.width());
    Tile { canvas, theme, sprites, body, radius, line }.draw(look);
}

impl Tile<'_, '_> {
    #[inline]
    fn draw(&mut self, look: Look) {
        let (face, role, aim) = (look.face(), look.role(), look.aim());
        let (theme, sprites) = (self.theme, self.sprites);
        match (face, role) {
            (Face::Open(number), _) => self.number(number, role, look.is_pale()),
            _ if aim == Aim::Pressed => self.flat(mix(theme.open, theme.covered.face, 8)),
            (Face::Exploded, _) => {
                self.flat(theme.blast);
                self.mine(WHITE, theme.blast);
            }
            (Face::Flag, _) if aim == Aim::Held => self.raised(theme.guess),
            (_, _) if aim == Aim::Held => self.flag(theme.guess, INK),
            (Face::Flag | Face::WrongFlag, Role::Safe) => self.wrong_flag(theme.safe),
            (Face::WrongFlag, _) => self.wrong_flag(theme.guess),
            (Face::Flag, Role::Mine) => self.flag(theme.danger, theme.danger.ink),
            (Face::Flag, _) => self.flag(theme.covered, theme.cloth),
            (_, Role::Safe) | (Face::Odds(Percent(0)), _) => {
                self.badge(theme.safe);
                self.canvas.glyph(&sprites.tick, self.centre(), theme.safe.ink);
            }
            (_, Role::Mine) | (Face::Odds(Percent(100)), _) => {
                self.badge(theme.danger);
                self.mine(theme.danger.ink, theme.danger.face);
            }
            (_, Role::Guess) => self.sign(theme.guess, &sprites.query),
            (Face::Mine, _) => {
                self.flat(mix(theme.open, theme.covered.face, 6));
                self.mine(theme.text, theme.open);
            }
            (Face::Grouped(member), _) => cold::enter(|| self.member(member)),
            (Face::SupposedMine | Face::SupposedSafe, _) => {
                cold::enter(|| self.sketch(face == Face::SupposedMine))
            }
            (Face::Odds(percent), _) => self.odds(percent),
            (Face::Start, _) => self.sign(theme.primary, &sprites.target),
            (Face::Covered, _) => self.raised(theme.covered),
        }
        if matches!(aim, Aim::Over | Aim::Held) {
            self.canvas.outline(self.body, self.radius, self.line, theme.aim);
        }
    }

    /// Advice lies on a covered tile, so that it cannot pass for a dug one. The smallest tiles have
    /// no room around it.
    fn badge(&mut self, surface: Surface) {
        if self.radius == 0 {
            return self.raised(surface);
        }
        self.raised(self.theme.covered);
        let side = self.top().height() - self.line + 1;
        self.canvas.fill_rounded(
            Rect::around(self.top().centre(), side, side),
            side / 2,
            surface.face,
        );
    }

    /// What is only supposed is faint, in a dashed frame.
    #[inline(never)]
    fn sketch(&mut self, is_mine: bool) {
        let covered = self.theme.covered;
        self.raised(covered);
        let (frame, ink) = (self.top().inset(self.line - 1), mix(covered.ink, covered.face, 5));
        self.canvas.outline(frame, 0, 1, covered.ink);
        for along in (2..frame.width() - 2).step_by(4) {
            self.canvas
                .fill(Rect::new(frame.left + along, frame.top, 2, frame.height()), covered.face);
            self.canvas.fill(
                Rect::new(frame.left, frame.top + along, frame.width(), 2).intersection(frame),
                covered.face,
            );
        }
        if is_mine {
            self.mine(ink, covered.face);
        } else {
            self.canvas.glyph(&self.sprites.tick, self.centre(), ink);
        }
    }

    /// A cell of a lettered group. It reaches across the gap to the others, inside one outline.
    #[inline(never)]
    fn member(&mut self, Member { letter, joins }: Member) {
        let (theme, line) = (self.theme, self.line);
        let colour = theme.groups[usize::from(letter) % theme.groups.len()];
        let [left, above, right, below] = [0, 1, 2, 3].map(|side| i32::from(joins >> side & 1));
        let whole =
            Rect { right: self.body.right + right, bottom: self.body.bottom + below, ..self.body };
        self.canvas.fill(whole, colour);
        let inside = Rect {
            left: whole.left + line * (1 - left),
            top: whole.top + line * (1 - above),
            right: whole.right - line * (1 - right),
            bottom: whole.bottom - line * (1 - below),
        };
        self.canvas.fill(inside, mix(theme.covered.face, colour, 2));
        let (font, name) =
            (if self.radius == 0 { Font::Small } else { Font::Bold }, [b'A' + letter]);
        let name = str::from_utf8(&name).unwrap_or_default();
        let at = self.body.centre() + Point::new(-font.width(name) / 2, font.cap_height() / 2);
        self.canvas.text(name, font, at, theme.covered.ink);
    }

    /// The smallest cells need the gap too, for a frame that can be seen.
    #[inline]
    fn frame_with_the_gap(&mut self, colour: Rgb666) {
        self.canvas.outline(self.body.union(self.body.shifted(1, 1)), 0, 1, colour);
        self.canvas.outline(self.body, 0, 1, colour);
    }

    #[inline]
    fn flat(&mut self, colour: Rgb666) {
        self.canvas.fill_rounded(self.body, self.radius, colour);
    }

    #[inline]
    fn raised(&mut self, surface: Surface) {
        let lip = Rect { top: self.body.bottom - 2 * self.radius - self.line, ..self.body };
        self.canvas.fill_rounded(lip, self.radius, surface.lip);
        self.canvas.fill_rounded(self.top(), self.radius, surface.face);
    }

    /// The face of a raised tile.
    #[inline]
    fn top(&self) -> Rect {
        Rect { bottom: self.body.bottom - self.line, ..self.body }
    }

    #[inline]
    fn centre(&self) -> Point {
        self.body.centre() - Point::new(0, self.line - 1)
    }

    #[inline]
    fn sign(&mut self, surface: Surface, glyph: &crate::handheld::view::Glyph) {
        self.raised(surface);
        self.canvas.glyph(glyph, self.centre(), surface.ink);
    }

    #[inline]
    fn flag(&mut self, surface: Surface, cloth: Rgb666) {
        self.sign(surface, &self.sprites.pole);
        self.canvas.glyph(&self.sprites.cloth, self.centre(), cloth);
    }

    #[inline]
    fn wrong_flag(&mut self, surface: Surface) {
        let faded = mix(surface.face, surface.ink, 6);
        self.flag(Surface { ink: faded, ..surface }, faded);
        self.canvas.glyph(&self.sprites.cross, self.centre(), surface.ink);
    }

    #[inline]
    fn mine(&mut self, colour: Rgb666, glint: Rgb666) {
        self.canvas.glyph(&self.sprites.mine, self.centre(), colour);
        self.canvas.glyph(&self.sprites.glint, self.centre(), glint);
    }

    #[inline]
    fn number(&mut self, number: u8, role: Role, is_pale: bool) {
        let broken = (mix(self.theme.open, self.theme.danger.face, 8), self.theme.bad);
        let (tint, frame) = if role == Role::Broken { broken } else { self.theme.clue };
        let is_framed = matches!(role, Role::Clue | Role::Broken);
        self.flat(if role == Role::None { self.theme.open } else { tint });
        if is_framed && self.radius == 0 {
            self.frame_with_the_gap(frame);
        }
        if is_framed {
            self.canvas.outline(self.body, self.radius, self.line, frame);
        }
        if let Some(index) = usize::from(number).checked_sub(1) {
            let ink = mix(self.theme.digits[index], self.theme.open, if is_pale { 10 } else { 0 });
            self.canvas.centred(&self.sprites.digits[index], self.body, ink);
        }
    }

    /// Shading, with the number where it fits and a dot that grows with the risk where not.
    #[inline]
    fn odds(&mut self, Percent(percent): Percent) {
        let (theme, share) = (self.theme, (percent / 5).min(16));
        let calm = mix(theme.covered.face, theme.open, 6);
        let face = mix(calm, theme.danger.face, share);
        self.raised(Surface {
            face,
            lip: mix(theme.covered.lip, theme.danger.lip, share),
            ..theme.covered
        });
        if self.body.width() + 1 < LEGIBLE_CELL {
            let side = 1 + i32::from(percent) * (self.body.width() - 2) / 100;
            let dot = Rect::around(self.top().centre(), side, side);
            self.canvas.fill(dot, mix(face, theme.covered.ink, 10));
            return;
        }
        let mut digits = heapless::String::<3>::new();
        write!(digits, "{percent}").ok();
        let font = Font::Small;
        let at = self.centre() + Point::new(-font.width(&digits) / 2, font.cap_height() / 2);
        self.canvas.text(&digits, font, at, theme.covered.ink);
    }
}
