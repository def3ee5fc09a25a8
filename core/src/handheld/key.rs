//! The keys that the game knows.

use embedded_graphics::geometry::Point;

/// A key on a keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// Moves the cursor or the focus left.
    Left,
    /// Moves it right.
    Right,
    /// Moves it up.
    Up,
    /// Moves it down.
    Down,
    /// Enter or Space: digs, chords, or presses the button in focus.
    Enter,
    /// Moves the focus to the next button.
    Tab,
    /// Goes back.
    Escape,
    /// Deletes a digit.
    Backspace,
    /// A lower-case letter or a digit.
    Letter(char),
    /// Starts a new game of the same size, at any time.
    F2,
}

impl Key {
    /// Where an arrow points.
    pub(crate) fn direction(self) -> Option<Point> {
        match self {
            Self::Left => Some(Point::new(-1, 0)),
            Self::Right => Some(Point::new(1, 0)),
            Self::Up => Some(Point::new(0, -1)),
            Self::Down => Some(Point::new(0, 1)),
            _ => None,
        }
    }
}
