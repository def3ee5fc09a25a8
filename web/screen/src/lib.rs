//! What the page is told to show: a board's picture, with its words and buttons. Both wasm modules
//! use it, so every byte here delays the first dig.

pub mod help;
pub mod picture;
pub mod screen;
pub mod sight;

use mines_core::activity::Refusal;
use mines_core::rules::Shape;

/// The width and height of the largest board that the page takes.
pub const LARGEST_BOARD: (u32, u32) = (100, 100);

/// Whether the page takes a board of this shape.
pub fn fits(shape: Shape) -> bool {
    shape.width() <= LARGEST_BOARD.0 && shape.height() <= LARGEST_BOARD.1
}

/// The sentence that refuses any other.
pub fn too_large() -> String {
    Refusal::TooLarge { width: LARGEST_BOARD.0, height: LARGEST_BOARD.1 }.to_string()
}
