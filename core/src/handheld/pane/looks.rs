//! The look of every cell, the help buttons, and the magnifier.

use embedded_graphics::geometry::Point;

use super::card::NOTICE_OVER_THE_BAR;
use super::help::Advice;
use super::{BoardPane, Grip, Subject, steps};
use crate::handheld::key::Key;
use crate::handheld::ui::{Button, Ui, take};
use crate::handheld::view::layout::{CardPlace, LEGIBLE_CELL};
use crate::handheld::view::{
    Aim, BoardFacts, Command, Drawing, Face, Font, Grid, Look, Rect, Tool,
};
use crate::logic::rules::{Cell, State, tile};
use crate::logic::solver::{FirstDig, Role};

const MAGNIFIED_CELL: i32 = 24;
/// The magnifier keeps this far from the stylus.
const CLEARANCE: i32 = 20;

/// A pane being added to a view.
pub(crate) struct Stage<'a, 'b> {
    pub ui: &'a mut Ui<'b>,
    pub place: CardPlace,
    pub(super) pane: &'a BoardPane,
    pub(super) grid: Grid,
    pub(super) card_stays_on_top: bool,
}

impl BoardPane {
    /// Shows the board. The screen then adds its bar and its card, and calls [`Stage::finish`].
    pub fn stage<'a, 'b>(&'a self, ui: &'a mut Ui<'b>, subject: Subject<'_>) -> Stage<'a, 'b> {
        let arrangement = self.viewport.arrangement(subject.settings.zoom);
        let (board, grid) = (subject.board, arrangement.grid);
        ui.view.picture.grid = Some(grid);
        ui.view.board = Some(BoardFacts {
            size: subject.knowledge.position.size(),
            state: board.state(),
            hinted: self.help.marks.is_some(),
        });
        let looks = &mut ui.view.picture.looks;
        looks.extend(board.tiles().iter().map(|&tile| Look::plain(Face::of(tile))));
        let step = self.help.step();
        match step {
            Some(step) => {
                // A proof is about what was known before the fatal move.
                for look in looks.iter_mut().filter(|look| look.has_face(Face::Exploded)) {
                    *look = Look::plain(Face::Covered);
                }
                steps::add_looks(step, looks, grid.shape.width());
            }
            None => {
                self.add_faces(looks, subject);
                self.add_roles(looks);
            }
        }
        let mut stage =
            Stage { ui, place: arrangement.card, pane: self, grid, card_stays_on_top: false };
        if grid.is_zoomed {
            stage.mark_the_edges(board);
        }
        if let Some(cell) = self.aimed_cell() {
            stage.highlight(cell, Aim::Over);
        }
        if let Grip::Board(aiming) = self.grip {
            let (cells, aim) = aiming.previews(subject);
            cells.iter().for_each(|&cell| stage.highlight(cell, aim));
        }
        if let Some(blast) = board.exploded().filter(|_| grid.cell < LEGIBLE_CELL && step.is_none())
        {
            stage.ring(blast);
        }
        if let Some(flag) =
            self.help.verdict().and_then(|finding| finding.wrong_flag).filter(|_| step.is_none())
        {
            stage.show_face(flag, Face::WrongFlag);
            stage.ring(flag);
        }
        stage
    }

    fn add_roles(&self, looks: &mut [Look]) {
        for (index, role) in self.help.roles() {
            if self.help.advice != Advice::Clues || matches!(role, Role::Clue | Role::Support) {
                looks[index] = looks[index].with_role(role);
            }
        }
    }

    /// What shows beyond the tiles: odds, the start, and the mines once the game is over.
    fn add_faces(&self, looks: &mut [Look], subject: Subject<'_>) {
        let (board, shape) = (subject.board, subject.board.shape());
        // Their ticks and mines would be taken for a hint's.
        let odds = if self.help.marks.is_some() { &[] } else { &self.help.odds[..] };
        for (look, &odds) in looks.iter_mut().zip(odds) {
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

    /// The cell under the stylus, the keyboard's cursor, or a mouse that reads the odds.
    pub fn aimed_cell(&self) -> Option<Cell> {
        match self.grip {
            Grip::Board(aiming) => aiming.cell,
            _ if self.cursor_shown => Some(self.cursor),
            _ => self.hovered.filter(|_| self.help.odds_shown),
        }
    }
}

impl Stage<'_, '_> {
    pub fn highlight(&mut self, cell: Cell, aim: Aim) {
        let look = &mut self.ui.view.picture.looks[self.grid.shape.index(cell)];
        *look = look.with_aim(aim);
    }

    pub fn mark(&mut self, cell: Cell, role: Role) {
        let look = &mut self.ui.view.picture.looks[self.grid.shape.index(cell)];
        *look = look.with_role(role);
    }

    pub fn show_face(&mut self, cell: Cell, face: Face) {
        self.ui.view.picture.looks[self.grid.shape.index(cell)] = Look::plain(face);
    }

    /// Among a hundred small cells, one needs a ring to be found.
    pub fn ring(&mut self, cell: Cell) {
        if !self.grid.shows(cell) {
            return;
        }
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
        if let Some(step) = self.pane.help.step() {
            self.label_groups(step);
        }
        if let Some(notice) = self.ui.take_notice() {
            self.ui.note(NOTICE_OVER_THE_BAR, notice);
        }
        if let Some(animation) = self.pane.animation {
            animation.show(self.ui.view, self.grid);
        } else if let Some(cell) = self.pane.aimed_cell().filter(|_| self.grid.cell < LEGIBLE_CELL)
        {
            match self.pane.grip {
                Grip::Board(aiming) if !aiming.is_mouse => self.magnify(cell),
                _ => self.label_odds(cell),
            }
        }
    }

    /// Small cells have no room for their percentage, so it goes just above.
    fn label_odds(&mut self, cell: Cell) {
        let Some(percent) = self.odds_of(cell) else { return };
        let above = self.grid.rect_of(cell).centre() - Point::new(0, self.grid.cell / 2 + 10);
        let label = Rect::around(above, 36, 16).kept_within(Rect::SCREEN);
        self.ui.view.fill(label, 4, self.ui.theme.text);
        self.ui.view.line(label, Font::Small.centred(self.ui.theme.background), &percent);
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
