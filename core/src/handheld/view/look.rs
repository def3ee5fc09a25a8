//! What the handheld adds to a cell's look. With it, a look is all that affects a tile's pixels:
//! the painter gets no game, so nothing can go stale.

use crate::activity::Look;

/// What the stylus or the keyboard's cursor is doing to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    None,
    Over,
    /// Held long enough: lifting will place or remove a flag.
    Held,
    /// Pressed in by a mouse's chord.
    Pressed,
}

const AIM_BITS: u8 = 0x30;
const PALE: u8 = 0x08;

impl Look {
    pub(crate) fn aim(self) -> Aim {
        match (self.marks & AIM_BITS) >> 4 {
            0 => Aim::None,
            1 => Aim::Over,
            2 => Aim::Held,
            _ => Aim::Pressed,
        }
    }

    pub(crate) fn with_aim(mut self, aim: Aim) -> Self {
        self.marks = self.marks & !AIM_BITS | (aim as u8) << 4;
        self
    }

    /// A number that does not show all that it counts.
    pub(crate) fn paled(mut self) -> Self {
        self.marks |= PALE;
        self
    }

    pub(crate) fn is_pale(self) -> bool {
        self.marks & PALE != 0
    }
}
