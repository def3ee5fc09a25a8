//! The wasm that is loaded later, and only in a worker: file formats, the log and statistics.

use wasm_bindgen::prelude::wasm_bindgen;

/// Makes a panic an exception that has its message. Left alone, it would say only "unreachable".
#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}
