//! A mouse's buttons, as the game's inputs. What counts as a click is left to the same code that
//! reads replays.

use embedded_graphics::geometry::Point;
use mines_core::app::{BoardScene, Input};
use mines_core::rules::Cell;
use mines_formats::mouse::{self, Button, Click, Under};
use sdl2::mouse::MouseButton;

#[derive(Default)]
pub struct Mouse {
    pub at: Point,
    buttons: mouse::Mouse,
    /// The left button went down with Ctrl, and stands in for the right until it goes up.
    left_is_right: bool,
    right_pressed_at: Point,
    /// The dig or chord that the game is aiming.
    aimed: Option<Click>,
}

impl Mouse {
    /// What to tell the game while nothing happens.
    pub fn held(&self) -> Option<Input> {
        self.aimed.map(|click| match click {
            Click::Chord => Input::MouseChord(self.at),
            _ => Input::Mouse(self.at),
        })
    }

    pub fn move_to(&mut self, at: Point) -> Input {
        self.at = at;
        self.held().unwrap_or(Input::Hover(at))
    }

    pub fn press(
        &mut self,
        button: MouseButton,
        with_ctrl: bool,
        board: Option<BoardScene<'_>>,
    ) -> Vec<Input> {
        if button == MouseButton::Left {
            self.left_is_right = with_ctrl && !self.buttons.is_down(Button::Right);
        }
        let Some(button) = self.meaning(button) else { return Vec::new() };
        if button == Button::Right {
            self.right_pressed_at = self.at;
        }
        let click = self.buttons.press(button, under(self.at, board));
        self.carry_out(click, board)
    }

    pub fn release(&mut self, button: MouseButton, board: Option<BoardScene<'_>>) -> Vec<Input> {
        let pressed = self.meaning(button).filter(|&button| self.buttons.is_down(button));
        let Some(button) = pressed else { return Vec::new() };
        let click = self.buttons.release(button, under(self.at, board));
        self.carry_out(click, board)
    }

    fn meaning(&self, button: MouseButton) -> Option<Button> {
        match button {
            MouseButton::Left if self.left_is_right => Some(Button::Right),
            MouseButton::Left => Some(Button::Left),
            MouseButton::Right => Some(Button::Right),
            MouseButton::Middle => Some(Button::Middle),
            _ => None,
        }
    }

    fn carry_out(&mut self, click: Option<Click>, board: Option<BoardScene<'_>>) -> Vec<Input> {
        let mut inputs = Vec::new();
        match click {
            Some(Click::Dig | Click::Chord) => {
                self.aim(click, &mut inputs);
                self.aimed = None;
                inputs.push(Input::Lift);
            }
            Some(Click::Flag) => {
                self.aim(None, &mut inputs);
                inputs.push(Input::Flag(self.at));
            }
            // It goes to the number where it began, which a setting lets flag its mines.
            Some(Click::WastedFlag) if under(self.right_pressed_at, board) != Under::Covered => {
                self.aim(None, &mut inputs);
                inputs.push(Input::Flag(self.right_pressed_at));
            }
            Some(Click::WastedFlag) | None => {}
        }
        self.aim(self.buttons.held(under(self.at, board)), &mut inputs);
        inputs
    }

    /// The game lets a dig turn into a chord. For any other change, its touch must start over.
    fn aim(&mut self, click: Option<Click>, inputs: &mut Vec<Input>) {
        if self.aimed.is_some() && click != self.aimed && click != Some(Click::Chord) {
            inputs.extend([Input::Interrupt, Input::Lift]);
        }
        self.aimed = click;
        inputs.extend(self.held());
    }
}

fn under(pixel: Point, board: Option<BoardScene<'_>>) -> Under {
    Under::of_tile(board.and_then(|board| {
        let (shape, offset) = (board.size.shape(), pixel - board.origin);
        let (x, y) = (u32::try_from(offset.x).ok()?, u32::try_from(offset.y).ok()?);
        let cell = Cell::new(x / board.cell, y / board.cell);
        shape.cells().zip(board.tiles()).find(|&(other, _)| other == cell).map(|(_, tile)| tile)
    }))
}
