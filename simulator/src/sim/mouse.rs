//! A mouse's buttons, as the game's inputs.

use embedded_graphics::geometry::Point;
use mines_core::app::Input;
use sdl2::mouse::MouseButton;

/// What the buttons that are down amount to.
#[derive(Clone, Copy, Default, PartialEq)]
enum Click {
    #[default]
    None,
    Left,
    Chord,
}

#[derive(Default)]
pub struct Mouse {
    pub at: Point,
    click: Click,
    right_is_down: bool,
}

impl Mouse {
    /// What to tell the game while nothing happens.
    pub fn held(&self) -> Option<Input> {
        match self.click {
            Click::None => None,
            Click::Left => Some(Input::Mouse(self.at)),
            Click::Chord => Some(Input::MouseChord(self.at)),
        }
    }

    pub fn move_to(&mut self, at: Point) -> Input {
        self.at = at;
        self.held().unwrap_or(Input::Hover(at))
    }

    /// Both buttons together chord, as in other Minesweepers.
    pub fn press(&mut self, button: MouseButton, at: Point) -> Option<Input> {
        self.at = at;
        self.right_is_down |= button == MouseButton::Right;
        self.click = match button {
            MouseButton::Right if self.click == Click::None => return Some(Input::Flag(at)),
            MouseButton::Left if self.click == Click::None && !self.right_is_down => Click::Left,
            MouseButton::Left | MouseButton::Right | MouseButton::Middle => Click::Chord,
            _ => return None,
        };
        self.held()
    }

    /// The first button to go up ends a click, at the very place of the release.
    pub fn release(&mut self, button: MouseButton, at: Point) -> Vec<Input> {
        self.at = at;
        self.right_is_down &= button != MouseButton::Right;
        let is_known =
            matches!(button, MouseButton::Left | MouseButton::Right | MouseButton::Middle);
        let Some(last) = self.held().filter(|_| is_known) else { return Vec::new() };
        self.click = Click::None;
        vec![last, Input::Lift]
    }
}
