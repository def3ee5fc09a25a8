//! Everything the stylus can do, by keys: a cursor on the board and a focus among the buttons.

use embedded_graphics::geometry::Point;

use super::{Action, App, Key, Screen};
use crate::rules::Move;

/// Letters that press a button, if it is on screen.
const SHORTCUTS: [(char, Action); 9] = [
    ('h', Action::Hint),
    ('o', Action::Odds),
    ('p', Action::Show(Screen::Paused)),
    ('p', Action::Show(Screen::Game)),
    ('p', Action::PlayOrPause),
    ('n', Action::Again),
    ('r', Action::Replay),
    ('t', Action::Retry),
    ('u', Action::TakeBack),
];

impl App {
    pub(super) fn press_key(&mut self, key: Key) {
        self.void_touch();
        self.end_animation();
        self.stale = true;
        match key {
            Key::Left => self.steer(Point::new(-1, 0)),
            Key::Right => self.steer(Point::new(1, 0)),
            Key::Up => self.steer(Point::new(0, -1)),
            Key::Down => self.steer(Point::new(0, 1)),
            Key::Tab => self.focus_next(),
            Key::Enter => self.enter(),
            Key::Escape => self.perform(Action::Back),
            Key::Backspace => self.press_if_shown(Action::DeleteDigit),
            Key::Letter('f') => self.at_cursor(|app| app.make_move(Move::Flag(app.cursor))),
            Key::Letter('c') => self.at_cursor(|app| app.make_move(Move::Chord(app.cursor))),
            Key::Letter(digit @ '0'..='9') => {
                self.press_if_shown(Action::Digit(digit as u8 - b'0'))
            }
            Key::Letter(letter) => {
                let mut actions =
                    SHORTCUTS.iter().filter(|(key, _)| *key == letter).map(|(_, action)| *action);
                if let Some(action) = actions.find(|action| self.button_index(*action).is_some()) {
                    self.perform(action);
                }
            }
        }
    }

    fn button_index(&self, action: Action) -> Option<usize> {
        self.view.buttons.iter().position(|button| button.action == action)
    }

    fn press_if_shown(&mut self, action: Action) {
        if self.button_index(action).is_some() {
            self.perform(action);
        }
    }

    fn focused(&self) -> Option<usize> {
        self.button_index(self.focus?)
    }

    /// The first key only shows the cursor, so that no move lands on a cell that is not marked.
    fn at_cursor(&mut self, act: impl FnOnce(&mut Self)) {
        if self.view.picture.grid.is_some() && core::mem::replace(&mut self.cursor_shown, true) {
            act(self);
        }
        self.focus = self.focus.filter(|_| !self.cursor_shown);
    }

    fn enter(&mut self) {
        if let Some(index) = self.focused() {
            return self.perform(self.view.buttons[index].action);
        }
        match (self.screen, self.view.backdrop) {
            (Screen::Game, _) if self.game_in_play().is_some() => {
                self.at_cursor(|app| app.tap_cell(app.cursor))
            }
            (Screen::Game, _) if self.profile.score().is_some() => self.focus = Some(Action::Again),
            (Screen::Replay, _) => self.perform(Action::PlayOrPause),
            (Screen::Paused, _) => self.perform(Action::Show(Screen::Game)),
            (Screen::Number, _) => self.press_if_shown(Action::PlayNumber),
            (_, Some(action)) => self.perform(action),
            _ => self.focus_next(),
        }
    }

    fn focus_next(&mut self) {
        let buttons = &self.view.buttons;
        let next = buttons.get(self.focused().map_or(0, |index| index + 1)).or(buttons.first());
        (self.focus, self.cursor_shown) = (next.map(|button| button.action), false);
    }

    fn steer(&mut self, way: Point) {
        if self.screen == Screen::Replay && !self.cursor_shown && way.x != 0 {
            return self.perform(Action::Step(way.x > 0));
        }
        if let Some(grid) = self.view.picture.grid {
            return self.at_cursor(|app| {
                app.cursor = grid.shape.step(app.cursor, (way.x, way.y)).unwrap_or(app.cursor);
            });
        }
        let Some(from) = self.focused().map(|index| self.view.buttons[index].rect.centre()) else {
            return self.focus_next();
        };
        // Buttons stand in rows, so vertical distance weighs most.
        let ahead = self.view.buttons.iter().filter_map(|button| {
            let to = button.rect.centre() - from;
            let along = to.x * way.x + to.y * way.y;
            let cost = to.x.abs() + 8 * to.y.abs();
            (along > 0).then_some((cost, button.action))
        });
        self.focus = ahead.min_by_key(|(cost, _)| *cost).map(|(_, action)| action).or(self.focus);
    }
}
