//! The keyboard among the buttons.

use embedded_graphics::geometry::Point;

use crate::handheld::key::Key;
use crate::handheld::view::{Command, Pressable, View};

/// Buttons stand in rows, so vertical distance weighs this much more.
const ROW_WEIGHT: i32 = 8;

fn place(view: &View, focus: Option<Command>) -> Option<usize> {
    view.buttons.iter().position(|button| Some(button.command) == focus)
}

/// The command in focus, if its button still shows.
pub(crate) fn focused(view: &View, focus: Option<Command>) -> Option<Command> {
    place(view, focus).and(focus)
}

/// The command that a key stands for on this screen.
pub(crate) fn shortcut(view: &View, key: Key) -> Option<Command> {
    let button = view.buttons.iter().find(|button| button.shortcuts.contains(&key));
    button.map(|button| button.command).or(match key {
        Key::Enter => view.backdrop,
        Key::Escape => Some(Command::Back),
        _ => None,
    })
}

/// Where a key takes the focus.
pub(crate) fn moved(view: &View, focus: Option<Command>, key: Key) -> Option<Command> {
    let place = place(view, focus);
    let button = match (place, key.direction()) {
        (Some(place), Some(way)) => nearest_ahead(view, view.buttons[place].rect.centre(), way),
        (None, Some(_)) => view.buttons.first(),
        (_, None) if matches!(key, Key::Tab | Key::Enter) => {
            view.buttons.get(place.map_or(0, |place| place + 1)).or(view.buttons.first())
        }
        (_, None) => None,
    };
    button.map(|button| button.command).or(focus)
}

fn nearest_ahead(view: &View, from: Point, way: Point) -> Option<&Pressable> {
    let offset = |button: &Pressable| button.rect.centre() - from;
    let ahead = view
        .buttons
        .iter()
        .filter(|button| offset(button).x * way.x + offset(button).y * way.y > 0);
    ahead.min_by_key(|button| offset(button).x.abs() + ROW_WEIGHT * offset(button).y.abs())
}
