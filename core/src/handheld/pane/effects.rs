//! The explosion and the confetti. Each frame follows from its age alone.

use embedded_graphics::geometry::Point;
use embedded_graphics::pixelcolor::Rgb666;

use crate::handheld::view::layout::STAGE;
use crate::handheld::view::theme::{INK, WHITE, rgb};
use crate::handheld::view::{Face, Font, Grid, Look, Rect, View};
use crate::logic::rules::{Cell, Shape};

const ANIMATION_MS: u32 = 960;
const FRAME_MS: u32 = 40;
/// After a loss the other mines show in a wave that moves a cell in this time.
const WAVE_MS_PER_CELL: u32 = 40;

/// Twelve directions, a little uneven, each 100 long.
const RAYS: [(i32, i32); 12] = [
    (99, 10),
    (84, 54),
    (44, 90),
    (-6, 100),
    (-55, 84),
    (-90, 43),
    (-99, -14),
    (-81, -59),
    (-42, -91),
    (9, -100),
    (57, -82),
    (91, -41),
];

const SMOKE: Rgb666 = rgb(0x484858);
const EMBER: Rgb666 = rgb(0xE03418);
const FLAME: Rgb666 = rgb(0xFC8C18);
const GLOW: Rgb666 = rgb(0xFCDC48);
const CONFETTI: [Rgb666; 5] = [EMBER, GLOW, rgb(0x20B458), rgb(0x2C78F4), rgb(0xC858E8)];

/// The fireball from the outside in: colour, size in percent, and when it has burnt out.
const LAYERS: [(Rgb666, i32, i32); 4] =
    [(SMOKE, 100, 960), (EMBER, 86, 800), (FLAME, 66, 680), (GLOW, 42, 560)];

/// How far something has come, in percent, that starts fast and has stopped by `end`.
fn eased(age: i32, end: i32) -> i32 {
    let left = 100 - 100 * age.min(end) / end;
    100 - left * left / 100
}

fn along(centre: Point, (dx, dy): (i32, i32), distance: i32) -> Point {
    centre + Point::new(dx, dy) * distance / 100
}

/// The explosion at `blast`, or else the confetti of a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Animation {
    blast: Option<Cell>,
    since: u64,
    age_ms: u32,
}

impl Animation {
    pub fn new(blast: Option<Cell>, now: u64) -> Self {
        Self { blast, since: now, age_ms: 0 }
    }

    /// Its frame at that time, unless it is over.
    pub fn at(self, now: u64) -> Option<Self> {
        let age = u32::try_from(now - self.since).ok().filter(|&age| age < ANIMATION_MS)?;
        Some(Self { age_ms: age / FRAME_MS * FRAME_MS, ..self })
    }

    /// After a loss, the mines show in a wave that spreads from the blast.
    pub fn cover_the_unreached(self, looks: &mut [Look], shape: Shape) {
        let Some(blast) = self.blast else { return };
        for (index, look) in looks.iter_mut().enumerate() {
            let is_a_mine = look.has_face(Face::Mine);
            if (is_a_mine || look.has_face(Face::WrongFlag))
                && shape.cell(index).distance(blast) > self.age_ms / WAVE_MS_PER_CELL
            {
                *look = Look::plain(if is_a_mine { Face::Covered } else { Face::Flag });
            }
        }
    }

    pub fn show(self, view: &mut View, grid: Grid) {
        match self.blast {
            Some(cell) => {
                explosion(view, grid.rect_of(cell).centre(), (self.age_ms + FRAME_MS) as i32)
            }
            None => confetti(view, grid.bounds(), self.age_ms as i32),
        }
    }
}

fn explosion(view: &mut View, centre: Point, age: i32) {
    if age < 360 {
        let radius = 66 * eased(age, 400) / 100;
        view.outline(Rect::around(centre, 2 * radius, 2 * radius), radius, 4 - age / 100, GLOW);
    }
    let growth = eased(age, 320);
    for (colour, size, end) in LAYERS {
        // Each layer swells, then its puffs drift apart and shrink to nothing.
        let fade = 100 * (end - age).clamp(0, 320) / 320;
        let reach = size * (30 * growth + 14 * (100 - fade)) / 10_000;
        for (index, &ray) in RAYS.iter().enumerate().step_by(2) {
            let bulk = [27, 22, 25][index / 2 % 3];
            view.disc(along(centre, ray, reach), bulk * size * growth * fade / 1_000_000, colour);
        }
        view.disc(centre, 22 * size * growth / 100 * fade * fade / 1_000_000, colour);
    }
    view.disc(centre, 16 - (age - 80).abs() / 8, WHITE);
    for (index, &ray) in RAYS.iter().enumerate().filter(|_| age < 720) {
        let distance = [66, 54, 61][index % 3] * eased(age, 640) / 100;
        let fall = Point::new(0, age * age / 50_000);
        let side = 5 - age / 200;
        view.fill(
            Rect::around(along(centre, ray, distance) + fall, side, side),
            0,
            [FLAME, INK, EMBER][index % 3],
        );
    }
    if (120..800).contains(&age) {
        let word = Rect::around(centre, 124, 36).kept_within(STAGE);
        view.raised_line(word, Font::Display.centred(WHITE), INK, &"BOOM");
    }
}

fn confetti(view: &mut View, board: Rect, age: i32) {
    for piece in 0..30 {
        // Multiples of unrelated numbers scatter the pieces without a generator.
        let (delay, across) = (piece * 131 % 320, piece * 37 % 100);
        let fallen = (age - delay) * (board.height() + 10) / (ANIMATION_MS as i32 - 320);
        let flutter = ((age / 40 + piece) % 6 - 3).abs();
        let at =
            Point::new(board.left + board.width() * across / 100 + 2 * flutter, board.top + fallen);
        let colour = CONFETTI[piece as usize % CONFETTI.len()];
        view.fill(Rect::around(at, 3 + flutter, 7 - flutter).intersection(board), 0, colour);
    }
}
