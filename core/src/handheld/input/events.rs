//! What front ends tell the game, and what a screen gets of that.

use embedded_graphics::geometry::Point;

use crate::handheld::calibration::Reading;
use crate::handheld::key::Key;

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
    /// Like `Stylus`, but a mouse's left button, whose position is exact. It ends with `Lift`.
    Mouse(Point),
    /// Like `Mouse`, but the middle button or both, which chord at the `Lift`.
    MouseChord(Point),
    /// A mouse is on this pixel, with no button down.
    Hover(Point),
    /// A mouse's wheel was turned forwards on this pixel.
    ZoomIn(Point),
    /// It was turned back.
    ZoomOut,
}

/// What a touch is made with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Source {
    /// The handheld's own panel, which is a stylus whatever the settings say.
    Panel,
    Stylus,
    LeftButton,
    ChordButtons,
}

impl Source {
    pub fn is_a_mouse(self) -> bool {
        matches!(self, Self::LeftButton | Self::ChordButtons)
    }
}

/// The stylus, down on no button.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Contact {
    /// Steadied, so it lags a little behind the stylus.
    pub position: Point,
    /// Without single wild samples, but it keeps up with a quick drag.
    pub track: Point,
    pub sample: Point,
    pub source: Source,
    /// This sample, as the panel read it.
    pub reading: Reading,
    pub age_ms: u64,
    pub is_first: bool,
}

/// What a screen is told, apart from its buttons and keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Gesture {
    /// The stylus has come down, perhaps on a button.
    Down(Point),
    Touch(Contact),
    Lift,
    /// The touch has ended, and must do nothing.
    Cancel,
    Flag(Point),
    Chord(Point),
    Hover(Point),
    /// The wheel asks for zoom, or for none.
    Wheel(Point, bool),
    Hidden,
    /// A notice has come from outside, and should be seen.
    Notice,
}
