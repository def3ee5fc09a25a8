//! Turns SDL's events into the device's inputs, each at the time of its stamp. It needs no window.

#[cfg(test)]
mod tests;

use embedded_graphics::geometry::Point;
use mines_core::WIDTH;
use mines_core::app::{Input, Key};
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use sdl2::rect::Rect;

use super::device::Device;
use super::keys;
use super::mouse::Mouse;

const CTRL: Mod = Mod::LCTRLMOD.union(Mod::RCTRLMOD);
const COMMAND: Mod = CTRL.union(Mod::LGUIMOD).union(Mod::RGUIMOD);

/// What an event asks that only the window can do.
pub enum Request {
    Copy,
    Paste,
    Open(String),
    SwitchFullScreen,
    NoteSize,
}

pub struct Controls {
    pub device: Device,
    pub needs_showing: bool,
    mouse: Mouse,
    /// As of the event in hand. SDL's own state is that of the newest event.
    ctrl_is_down: bool,
    /// SDL's clock when the device was switched on.
    started_ms: u64,
}

impl Controls {
    /// Every `clock_ms` is a reading of SDL's clock.
    pub fn new(device: Device, clock_ms: u64) -> Self {
        let mouse = Mouse::default();
        Self { device, needs_showing: true, mouse, ctrl_is_down: false, started_ms: clock_ms }
    }

    /// Lets time pass. Events from before `clock_ms` must have been taken.
    pub fn tick(&mut self, clock_ms: u64) {
        self.advance_to(clock_ms);
        self.feed([self.mouse.held().unwrap_or(Input::Tick)]);
    }

    /// `viewport` is where the device's screen lies in the window.
    pub fn take(&mut self, event: Event, clock_ms: u64, viewport: Rect) -> Option<Request> {
        // A stamp has only the low 32 bits of the clock.
        let age_ms = (clock_ms as u32).wrapping_sub(event.get_timestamp());
        self.advance_to(clock_ms.saturating_sub(age_ms.into()));
        match event {
            Event::Quit { .. } => self.feed([Input::Power]),
            Event::MouseButtonDown { mouse_btn, x, y, .. } => {
                self.mouse.at = pixel(x, y, viewport);
                let board = self.device.app.board_scene();
                let inputs = self.mouse.press(mouse_btn, self.ctrl_is_down, board);
                self.feed(inputs);
            }
            Event::MouseMotion { x, y, .. } => {
                let input = self.mouse.move_to(pixel(x, y, viewport));
                self.feed([input]);
            }
            Event::MouseButtonUp { mouse_btn, x, y, .. } => {
                self.mouse.at = pixel(x, y, viewport);
                let inputs = self.mouse.release(mouse_btn, self.device.app.board_scene());
                self.feed(inputs);
            }
            Event::MouseWheel { y: 1.., .. } => self.feed([Input::ZoomIn(self.mouse.at)]),
            Event::MouseWheel { y: ..=-1, .. } => self.feed([Input::ZoomOut]),
            Event::KeyDown { keycode: Some(keycode), keymod, repeat, .. } => {
                self.ctrl_is_down = keymod.intersects(CTRL);
                return self.press_key(keycode, keymod, repeat);
            }
            Event::KeyUp { keymod, .. } => self.ctrl_is_down = keymod.intersects(CTRL),
            Event::DropFile { filename, .. } => return Some(Request::Open(filename)),
            Event::Window { win_event, .. } => {
                self.needs_showing = true;
                match win_event {
                    WindowEvent::FocusLost => self.let_go(Input::Interrupt),
                    WindowEvent::Minimized => self.let_go(Input::Hidden),
                    WindowEvent::Resized(..) => return Some(Request::NoteSize),
                    _ => {}
                }
            }
            _ => {}
        }
        None
    }

    pub fn feed(&mut self, inputs: impl IntoIterator<Item = Input>) {
        for input in inputs {
            self.needs_showing |= self.device.feed(input);
        }
    }

    fn advance_to(&mut self, clock_ms: u64) {
        self.device.now_ms = self.device.now_ms.max(clock_ms.saturating_sub(self.started_ms));
    }

    fn let_go(&mut self, cause: Input) {
        self.mouse = Mouse::default();
        self.ctrl_is_down = false;
        self.feed([cause, Input::Lift]);
    }

    fn press_key(&mut self, keycode: Keycode, held: Mod, repeat: bool) -> Option<Request> {
        let key = keys::named(&keycode.name()).filter(|_| !held.intersects(Mod::LALTMOD));
        let repeats =
            matches!(key, Some(Key::Left | Key::Right | Key::Up | Key::Down | Key::Backspace));
        match (key, held.intersects(COMMAND)) {
            _ if repeat && !repeats => {}
            _ if keycode == Keycode::F11 => return Some(Request::SwitchFullScreen),
            (Some(Key::Letter('c')), true) => return Some(Request::Copy),
            (Some(Key::Letter('v')), true) => return Some(Request::Paste),
            (Some(Key::Letter('q')), true) => self.feed([Input::Power]),
            (Some(key), false) => self.feed([Input::Key(key)]),
            _ => {}
        }
        None
    }
}

fn pixel(x: i32, y: i32, viewport: Rect) -> Point {
    let scale = viewport.w / WIDTH;
    Point::new((x - viewport.x).div_euclid(scale), (y - viewport.y).div_euclid(scale))
}
