//! What front ends tell the game, and the tones it hands back.

use embedded_graphics::geometry::Point;

use crate::calibration::Reading;

/// Something that happened. Each also tells the time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// Nothing but time.
    Tick,
    /// The stylus is down on this pixel. Repeat it about every 10 ms for as long as it stays down.
    Stylus(Point),
    /// Like `Stylus`, but as the touch panel reads it, to be calibrated.
    Panel(Reading),
    /// The stylus has been lifted.
    Lift,
    /// The touch under way is void, as when a window loses the focus.
    Interrupt,
    /// The screen can no longer be seen, so a game pauses.
    Hidden,
    /// Flags the cell on this pixel at once, as a right click does.
    Flag(Point),
    /// Chords the cell on this pixel at once, as a middle click does.
    Chord(Point),
    /// A key was pressed.
    Key(Key),
    /// Whether the battery is low.
    BatteryLow(bool),
    /// The power button: save and switch off.
    Power,
}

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
}

/// A note to play once the one before has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// The pitch.
    pub hz: u16,
    /// The length, never 0.
    pub ms: u16,
}
