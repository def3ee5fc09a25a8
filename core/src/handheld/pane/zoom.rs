//! What tells the player where a zoomed view is: the map, the edges, and pale numbers.

use embedded_graphics::geometry::Point;

use super::looks::Stage;
use crate::handheld::key::Key;
use crate::handheld::ui::Button;
use crate::handheld::view::{Command, Drawing, Grid, Rect, Tool, glyphs};
use crate::logic::rules::Cell;

/// The map takes touches this far outside its edge.
const MAP_REACH: i32 = 4;

pub(super) fn takes_touch(map: Grid, point: Point) -> bool {
    map.bounds().inset(-MAP_REACH).contains(point)
}

impl Stage<'_, '_> {
    pub fn can_zoom(&self) -> bool {
        self.pane.viewport.can_zoom()
    }

    pub fn is_zoomed(&self) -> bool {
        self.grid.is_zoomed
    }

    pub fn zoom_button(&mut self, place: Rect) {
        let button = Button::new("Zoom", Command::Board(Tool::Zoom)).keys(&[Key::Letter('z')]);
        self.ui.icon_button(place, button.lit(self.grid.is_zoomed), &glyphs::LENS);
    }

    /// An edge of the view must not pass for the edge of the board. It gets a line, and a number
    /// that touches unopened cells beyond it turns pale, but in a proof, which keeps to the view.
    pub(super) fn mark_the_edges(&mut self) {
        let sight = self.sight;
        let (grid, view) = (self.grid, &mut *self.ui.view);
        let (first, last) = (grid.first, grid.last());
        let Rect { left, top, right, bottom } = grid.bounds();
        let edges = [
            (first.x > 0, Rect { left: left - 3, right: left - 1, top, bottom }),
            (first.y > 0, Rect { left, right, top: top - 3, bottom: top - 1 }),
            (last.x + 1 < grid.shape.width(), Rect { left: right, right: right + 2, top, bottom }),
            (
                last.y + 1 < grid.shape.height(),
                Rect { left, right, top: bottom, bottom: bottom + 2 },
            ),
        ];
        for (_, line) in edges.iter().filter(|(goes_on, _)| *goes_on) {
            view.fill(*line, 0, self.ui.theme.accent);
        }
        if sight.shows_a_step() {
            return;
        }
        for y in first.y..last.y + 1 {
            let step = if y == first.y || y == last.y { 1 } else { (last.x - first.x).max(1) };
            for cell in (first.x..last.x + 1).step_by(step as usize).map(|x| Cell::new(x, y)) {
                let is_unseen = |near: Cell| !grid.shows(near) && sight.number(near).is_none();
                if sight.number(cell).is_some() && grid.shape.neighbours(cell).any(is_unseen) {
                    let look = &mut view.picture.looks[grid.shape.index(cell)];
                    *look = look.paled();
                }
            }
        }
    }

    /// The whole board in small, at the bottom of `room` if it fits. Returns the room left.
    pub(super) fn map(&mut self, room: Rect) -> Rect {
        let (grid, view) = (self.grid, &mut *self.ui.view);
        let (columns, rows) = (grid.shape.width() as i32, grid.shape.height() as i32);
        let cell = ((room.width() - 4) / columns).min((room.height() - 8) / rows).min(4);
        if !grid.is_zoomed || cell < 2 {
            return room;
        }
        let corner =
            Point::new(room.centre().x - columns * cell / 2, room.bottom - 4 - rows * cell);
        let map = Grid::whole(grid.shape, corner, cell);
        view.add(map.bounds(), Drawing::Map { contents: view.picture.hash_of_faces() });
        let window = map.rect_of(grid.first).union(map.rect_of(grid.last()));
        view.outline(window.inset(-1), 0, 1, self.ui.theme.aim);
        view.map = Some(map);
        Rect { bottom: corner.y - MAP_REACH, ..room }
    }
}
