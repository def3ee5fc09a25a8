//! The look of every cell, and the magnifier.

use embedded_graphics::geometry::Point;

use super::Ui;
use crate::app::touch::Target;
use crate::memory::Fixed;
use crate::rules::{Board, Cell, State};
use crate::solver::Role;
use crate::view::layout::LEGIBLE_CELL;
use crate::view::{Aim, Face, Grid, Kind, Look, Rect};

const MAGNIFIED_CELL: i32 = 24;
/// The magnifier keeps this far from the stylus.
const CLEARANCE: i32 = 20;
/// After a loss the other mines show in a wave that moves a cell in this time.
const WAVE_MS_PER_CELL: u32 = 40;

impl Ui<'_> {
    /// The cell under the stylus or the keyboard's cursor.
    pub fn aimed_cell(&self) -> Option<(Cell, Aim)> {
        match self.app.touch.map(|touch| touch.target) {
            Some(Target::Board { cell, held }) => {
                Some((cell?, if held { Aim::Held } else { Aim::Over }))
            }
            _ => self.app.cursor_shown.then_some((self.app.cursor, Aim::Over)),
        }
    }

    pub fn board(&mut self, grid: Grid, board: &Board<Fixed>, start: Option<Cell>) {
        let (app, shape, aimed) = (self.app, grid.shape, self.aimed_cell());
        self.view.picture.grid = Some(grid);
        let looks = &mut self.view.picture.looks;
        looks.extend(board.tiles().iter().map(|&tile| Look::plain(Face::of(tile))));
        for (look, &odds) in looks.iter_mut().zip(&app.aid.odds) {
            if look.face == Face::Covered {
                look.face = Face::Odds(odds);
            }
        }
        match (board.state(), board.exploded(), start) {
            (State::Ready, _, Some(start)) if looks[shape.index(start)].face != Face::Flag => {
                looks[shape.index(start)].face = Face::Start;
            }
            (State::Won, ..) => {
                let covered = looks.iter_mut().filter(|look| !matches!(look.face, Face::Open(_)));
                covered.for_each(|look| look.face = Face::Flag);
            }
            (_, Some(blast), _) if app.profile.settings().show_mines => {
                let reach =
                    app.animation.map_or(u32::MAX, |animation| animation.age_ms / WAVE_MS_PER_CELL);
                for (index, (look, cell)) in looks.iter_mut().zip(shape.cells()).enumerate() {
                    look.face = match (look.face, board.layout().number(index)) {
                        (Face::Covered | Face::Odds(_), None) if cell.distance(blast) <= reach => {
                            Face::Mine
                        }
                        (Face::Flag, Some(_)) if cell.distance(blast) <= reach => Face::WrongFlag,
                        (face, _) => face,
                    };
                }
            }
            _ => {}
        }
        for (look, &role) in looks.iter_mut().zip(app.aid.hint.iter().flat_map(|hint| hint.roles()))
        {
            if app.aid.answered || matches!(role, Role::Clue | Role::Support) {
                look.role = role;
            }
        }
        if let Some((cell, aim)) = aimed.filter(|(cell, _)| shape.contains(*cell)) {
            looks[shape.index(cell)].aim = aim;
        }
        if let Some(blast) = board.exploded().filter(|_| grid.cell < LEGIBLE_CELL) {
            // Among a hundred small mines, the fatal one needs a ring to be found.
            let ring = grid.rect_of(blast).inset(-5);
            self.view.outline(
                Rect { right: ring.right - 1, bottom: ring.bottom - 1, ..ring },
                grid.cell / 2 + 4,
                2,
                self.theme.bad,
            );
        }
    }

    /// Shows the cells around the stylus enlarged: above it, or beside it near the top edge, since
    /// the hand comes from below.
    pub fn magnifier(&mut self, grid: Grid) {
        let Some((cell, _)) = self.aimed_cell().filter(|_| self.app.touch.is_some()) else {
            return;
        };
        if grid.cell >= LEGIBLE_CELL {
            return;
        }
        let (at, side) = (grid.rect_of(cell).centre(), 3 * MAGNIFIED_CELL + 9);
        let away = CLEARANCE + side / 2;
        let offset = match at - Point::new_equal(CLEARANCE + side) {
            room if room.y >= 0 => Point::new(0, -away),
            room if room.x >= 0 => Point::new(-away, -away),
            _ => Point::new(away, -away),
        };
        let frame = Rect::around(at + offset, side, side).kept_within(Rect::SCREEN);
        let ground = self.theme.background;
        self.view.fill(frame, 7, ground);
        self.view.outline(frame, 7, 2, self.theme.aim);
        for (dx, dy) in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy))) {
            let Some(near) = grid.shape.step(cell, (dx, dy)) else { continue };
            let corner = Point::new(frame.left + 5, frame.top + 5)
                + Point::new(dx + 1, dy + 1) * MAGNIFIED_CELL;
            let look = self.view.picture.looks[grid.shape.index(near)];
            self.view.add(
                Rect::new(corner.x, corner.y, MAGNIFIED_CELL, MAGNIFIED_CELL),
                Kind::Tile { look, ground },
            );
        }
    }
}
