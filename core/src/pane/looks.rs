//! The look of every cell, the help buttons, and the magnifier.

use embedded_graphics::geometry::Point;

use super::help::Advice;
use super::{BoardPane, Subject};
use crate::key::Key;
use crate::rules::{Cell, State, tile};
use crate::solver::{FirstDig, Role};
use crate::ui::{Button, Ui, take};
use crate::view::layout::{Arrangement, CardPlace, LEGIBLE_CELL};
use crate::view::{Aim, BoardFacts, Command, Drawing, Face, Grid, Look, Rect, Tool};

const MAGNIFIED_CELL: i32 = 24;
/// The magnifier keeps this far from the stylus.
const CLEARANCE: i32 = 20;

/// A pane being added to a view.
pub(crate) struct Stage<'a, 'b> {
    pub ui: &'a mut Ui<'b>,
    pub place: CardPlace,
    pub(super) pane: &'a BoardPane,
    pub(super) grid: Grid,
}

impl BoardPane {
    /// Shows the board. The screen then adds its bar and its card, and calls [`Stage::finish`].
    pub fn stage<'a, 'b>(
        &'a self,
        ui: &'a mut Ui<'b>,
        subject: Subject<'_>,
        arrangement: Arrangement,
    ) -> Stage<'a, 'b> {
        let (board, grid) = (subject.board, arrangement.grid);
        ui.view.picture.grid = Some(grid);
        ui.view.board = Some(BoardFacts {
            size: subject.knowledge.position.size(),
            state: board.state(),
            hinted: self.help.marks.is_some(),
        });
        let looks = &mut ui.view.picture.looks;
        looks.extend(board.tiles().iter().map(|&tile| Look::plain(Face::of(tile))));
        self.add_faces(looks, subject);
        for (index, role) in self.help.roles() {
            if self.help.advice != Advice::Clues || matches!(role, Role::Clue | Role::Support) {
                looks[index] = looks[index].with_role(role);
            }
        }
        let mut stage = Stage { ui, place: arrangement.card, pane: self, grid };
        if let Some((cell, aim)) = self.aimed_cell() {
            stage.highlight(cell, aim);
        }
        if let Some(blast) = board.exploded().filter(|_| grid.cell < LEGIBLE_CELL) {
            stage.ring(blast);
        }
        stage
    }

    /// What shows beyond the tiles: odds, the start, and the mines once the game is over.
    fn add_faces(&self, looks: &mut [Look], subject: Subject<'_>) {
        let (board, shape) = (subject.board, subject.board.shape());
        for (look, &odds) in looks.iter_mut().zip(&self.help.odds) {
            if look.has_face(Face::Covered) {
                *look = Look::plain(Face::Odds(odds));
            }
        }
        if let FirstDig::SafeAt(start) = subject.knowledge.first_dig
            && subject.takes_moves
            && board.tile(start) != Some(tile::FLAG)
        {
            looks[shape.index(start)] = Look::plain(Face::Start);
        }
        if board.state() == State::Won {
            let covered =
                looks.iter_mut().zip(board.tiles()).filter(|(_, tile)| **tile == tile::UNREVEALED);
            covered.for_each(|(look, _)| *look = Look::plain(Face::Flag));
        }
        let Some(blast) = board.exploded().filter(|_| subject.settings.show_mines) else { return };
        let reach = self.animation.map_or(u32::MAX, |animation| animation.reach());
        for (index, (look, &tile)) in looks.iter_mut().zip(board.tiles()).enumerate() {
            let face = match (tile, board.layout().number(index)) {
                (tile::UNREVEALED, None) => Face::Mine,
                (tile::FLAG, Some(_)) => Face::WrongFlag,
                _ => continue,
            };
            if shape.cell(index).distance(blast) <= reach {
                *look = Look::plain(face);
            }
        }
    }

    /// The cell under the stylus or the keyboard's cursor.
    pub fn aimed_cell(&self) -> Option<(Cell, Aim)> {
        match self.aiming {
            Some(aiming) => Some((aiming.cell?, if aiming.held { Aim::Held } else { Aim::Over })),
            None => self.cursor_shown.then_some((self.cursor, Aim::Over)),
        }
    }
}

impl Stage<'_, '_> {
    pub fn highlight(&mut self, cell: Cell, aim: Aim) {
        let look = &mut self.ui.view.picture.looks[self.grid.shape.index(cell)];
        *look = look.with_aim(aim);
    }

    /// Among a hundred small mines, the fatal one needs a ring to be found.
    fn ring(&mut self, cell: Cell) {
        let ring = self.grid.rect_of(cell).inset(-5);
        let ring = Rect { right: ring.right - 1, bottom: ring.bottom - 1, ..ring };
        self.ui.view.outline(ring, self.grid.cell / 2 + 4, 2, self.ui.theme.bad);
    }

    /// `Odds` and `Hint`, in what is left of the bar.
    pub fn help_buttons(&mut self, mut bar: Rect, enabled: bool) {
        let odds = Button::new("Odds", Command::Board(Tool::Odds)).keys(&[Key::Letter('o')]);
        let hint = Button::new("Hint", Command::Board(Tool::Hint)).keys(&[Key::Letter('h')]);
        self.ui.button(take(&mut bar, 43, 3), odds.lit(self.pane.help.odds_shown).enabled(enabled));
        self.ui.button(bar, hint.enabled(enabled));
    }

    /// Adds what lies over everything else.
    pub fn finish(mut self) {
        match (self.pane.animation, self.pane.aimed_cell()) {
            (Some(animation), _) => animation.show(self.ui.view, self.grid),
            (None, Some((cell, _))) if self.ui.is_touched && self.grid.cell < LEGIBLE_CELL => {
                self.magnify(cell)
            }
            _ => {}
        }
    }

    /// Shows the cells around the stylus enlarged: above it, or beside it near the top edge, since
    /// the hand comes from below.
    fn magnify(&mut self, cell: Cell) {
        let (grid, theme, view) = (self.grid, self.ui.theme, &mut *self.ui.view);
        let (at, side) = (grid.rect_of(cell).centre(), 3 * MAGNIFIED_CELL + 9);
        let away = CLEARANCE + side / 2;
        let offset = match at - Point::new_equal(CLEARANCE + side) {
            room if room.y >= 0 => Point::new(0, -away),
            room if room.x >= 0 => Point::new(-away, -away),
            _ => Point::new(away, -away),
        };
        let frame = Rect::around(at + offset, side, side).kept_within(Rect::SCREEN);
        let ground = theme.background;
        view.fill(frame, 7, ground);
        view.outline(frame, 7, 2, theme.aim);
        for place in 0..9 {
            let (column, row) = (place % 3, place / 3);
            let Some(near) = grid.shape.step(cell, (column - 1, row - 1)) else { continue };
            let (left, top) =
                (frame.left + 5 + column * MAGNIFIED_CELL, frame.top + 5 + row * MAGNIFIED_CELL);
            let look = view.picture.looks[grid.shape.index(near)];
            view.add(
                Rect::new(left, top, MAGNIFIED_CELL, MAGNIFIED_CELL),
                Drawing::Tile { look, ground },
            );
        }
    }
}
