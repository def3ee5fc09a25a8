//! The page's mouse. It counts clicks through the code that counts a replay's.

use mines_formats::mouse;
use wasm_bindgen::prelude::wasm_bindgen;

/// The buttons that are down. A left click on an open cell is a chord.
#[wasm_bindgen]
pub struct Mouse(mouse::Mouse);

#[wasm_bindgen]
impl Mouse {
    /// A mouse with no button down.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// A button goes down.
    pub fn press(&mut self, button: Button, under: Under) -> Option<Click> {
        self.0.press(button.into(), under.into()).map(Click::from)
    }

    /// A button goes up. If it was not down, that is no click.
    pub fn release(&mut self, button: Button, under: Under) -> Option<Click> {
        if !self.0.is_down(button.into()) {
            return None;
        }
        self.0.release(button.into(), under.into()).map(Click::from)
    }

    /// The dig or chord that letting go would make now.
    pub fn held(&self, under: Under) -> Option<Click> {
        self.0.held(under.into()).map(Click::from)
    }

    /// Forgets the buttons without a click.
    pub fn cancel(&mut self) {
        self.0.cancel();
    }
}

impl Default for Mouse {
    fn default() -> Self {
        let mut mouse = mouse::Mouse::default();
        mouse.super_click = true;
        Self(mouse)
    }
}

/// A button of the mouse.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Button {
    /// Digs.
    Left,
    /// Chords.
    ShiftLeft,
    /// Flags, or with the left chords.
    Right,
    /// Chords.
    Middle,
}

/// What lies under the pointer.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Under {
    /// A cell that is not open.
    Covered,
    /// An open cell.
    Open,
    /// No cell.
    Nothing,
}

/// One counted click.
#[wasm_bindgen]
#[derive(Clone, Copy)]
pub enum Click {
    /// A left click.
    Dig,
    /// A right click on a covered cell.
    Flag,
    /// A right click that began on no covered cell, and must change nothing.
    WastedFlag,
    /// One click, however many buttons made it.
    Chord,
}

impl From<Button> for mouse::Button {
    fn from(button: Button) -> Self {
        match button {
            Button::Left => Self::Left,
            Button::ShiftLeft => Self::ShiftLeft,
            Button::Right => Self::Right,
            Button::Middle => Self::Middle,
        }
    }
}

impl From<Under> for mouse::Under {
    fn from(under: Under) -> Self {
        match under {
            Under::Covered => Self::Covered,
            Under::Open => Self::Open,
            Under::Nothing => Self::Nothing,
        }
    }
}

impl From<mouse::Click> for Click {
    fn from(click: mouse::Click) -> Self {
        match click {
            mouse::Click::Dig => Self::Dig,
            mouse::Click::Flag => Self::Flag,
            mouse::Click::WastedFlag => Self::WastedFlag,
            mouse::Click::Chord => Self::Chord,
        }
    }
}
