//! The wasm that the first visit loads: play, lessons and review. Every byte here delays the first
//! dig, so whatever can wait belongs in `mines-web-library`.

mod game;
pub mod mouse;
mod screens;
pub mod storage;

use mines_web_screen::{picture, screen};
use wasm_bindgen::prelude::wasm_bindgen;

/// Makes a panic an exception that has its message. Left alone, it would say only "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Panics. Nothing else should, and a test must see that the page then shows the message.
#[wasm_bindgen(js_name = panicWith)]
pub fn panic_with(message: &str) {
    panic!("{message}");
}
