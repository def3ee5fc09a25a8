//! Turns a mouse's buttons into counted clicks, by the rules of the speed players' programs.
//!
//! The readers of replays and the live front ends all count through it, so that a game has the
//! same clicks on screen as in its file. It knows no board, pixel or clock.
//!
//! ```
//! use mines_formats::mouse::{Button, Click, Mouse, Under};
//!
//! let mut mouse = Mouse::default();
//! assert_eq!(mouse.press(Button::Right, Under::Open), None);
//! assert_eq!(mouse.press(Button::Left, Under::Open), None);
//! assert_eq!(mouse.held(Under::Open), Some(Click::Chord));
//! assert_eq!(mouse.release(Button::Left, Under::Open), Some(Click::Chord));
//! assert_eq!(mouse.release(Button::Right, Under::Open), None);
//! ```

use std::mem::{replace, take};

use mines_core::rules::{Cell, Move, tile};

use crate::OFF_BOARD;

/// A button of the mouse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    /// Digs when it goes up.
    Left,
    /// The left button with Shift, which chords. Only its press differs from [`Button::Left`].
    ShiftLeft,
    /// Flags when it goes down. Together with the left, it chords.
    Right,
    /// Chords when it goes up.
    Middle,
}

/// What lies under the pointer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Under {
    /// A cell that is not open, with or without a flag.
    Covered,
    /// An open cell.
    Open,
    /// No cell.
    Nothing,
}

impl Under {
    /// From what `Board::tile` gives.
    pub fn of_tile(tile: Option<u8>) -> Self {
        match tile {
            Some(tile::UNREVEALED | tile::FLAG) => Self::Covered,
            Some(_) => Self::Open,
            None => Self::Nothing,
        }
    }
}

/// One counted click, on the cell under the pointer. It counts even if it changes nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Click {
    /// A left click.
    Dig,
    /// A right click on a covered cell.
    Flag,
    /// A right click that began on no covered cell. It must change nothing, wherever it ends.
    WastedFlag,
    /// One click, however many buttons made it.
    Chord,
}

impl Click {
    /// The move that it makes on a cell.
    pub fn on(self, cell: Cell) -> Move {
        match self {
            Self::Dig => Move::Dig(cell),
            Self::Flag => Move::Flag(cell),
            Self::WastedFlag => Move::Flag(OFF_BOARD),
            Self::Chord => Move::Chord(cell),
        }
    }
}

/// The buttons that are down, and what they have done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Mouse {
    /// A left click on an open cell is a chord, as in web games. It may change at any time.
    pub super_click: bool,
    left: bool,
    right: bool,
    middle: bool,
    shifted: bool,
    /// The button still down has had its click, so its release is none.
    spent: bool,
    right_counted: bool,
}

impl Mouse {
    /// A button goes down. Only a flag happens that early.
    pub fn press(&mut self, button: Button, under: Under) -> Option<Click> {
        match button {
            Button::Middle => self.middle = true,
            Button::Left | Button::ShiftLeft => {
                self.left = true;
                self.shifted = button == Button::ShiftLeft;
                self.spent = false;
            }
            Button::Right => {
                self.right = true;
                self.right_counted = !self.left && under == Under::Covered;
                self.spent = false;
                return self.right_counted.then_some(Click::Flag);
            }
        }
        None
    }

    /// A button goes up.
    ///
    /// The left and the middle click even with no press before, since some recorders leave out the
    /// first. A live front end asks [`Mouse::is_down`], and drops a release that is not its own.
    pub fn release(&mut self, button: Button, under: Under) -> Option<Click> {
        match button {
            Button::Middle => {
                self.middle = false;
                Some(Click::Chord)
            }
            Button::Left | Button::ShiftLeft => {
                let click = self.left_click(under);
                (self.left, self.shifted, self.spent) = (false, false, self.right);
                click
            }
            Button::Right => {
                let was_down = take(&mut self.right);
                match replace(&mut self.spent, self.left) {
                    true => None,
                    false if self.left => Some(Click::Chord),
                    false => (was_down && !self.right_counted).then_some(Click::WastedFlag),
                }
            }
        }
    }

    /// The dig or chord that letting go would make now, whose cells are drawn as pressed.
    pub fn held(&self, under: Under) -> Option<Click> {
        if self.middle {
            return Some(Click::Chord);
        }
        self.left_click(under).filter(|_| self.left)
    }

    /// Whether the button has been pressed and not released.
    pub fn is_down(&self, button: Button) -> bool {
        match button {
            Button::Left | Button::ShiftLeft => self.left,
            Button::Right => self.right,
            Button::Middle => self.middle,
        }
    }

    /// Forgets the buttons without a click, as when the window loses the focus.
    pub fn cancel(&mut self) {
        *self = Self { super_click: self.super_click, ..Self::default() };
    }

    fn left_click(&self, under: Under) -> Option<Click> {
        let chords = self.right || self.shifted || (self.super_click && under == Under::Open);
        (!self.spent).then_some(if chords { Click::Chord } else { Click::Dig })
    }
}
