//! Minesweeper for a 320x240 stylus screen: everything that is the game, with no standard
//! library, no `unsafe`, and no heap unless the `alloc` feature is on.
//!
//! - [`classic`] is the plain logic module, for boards of any size.
//! - [`rules`], [`deal`] and [`solver`] are the board, the dealer, and exact odds and hints.
//! - [`teach`] is proofs in steps, the techniques they use, and puzzles to practise them.
//! - [`review`] is the verdict on a move, and the review of a game.
//! - [`app`] is the handheld game that a front end drives, and [`store`] what it saves.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(test)]
extern crate std;

#[doc(hidden)]
pub mod activity;
#[cfg(test)]
mod core_tests;
mod handheld;
mod logic;

/// The version whose `DrawTarget`, `Point` and colours the signatures here use.
pub use embedded_graphics;
/// The version whose `NorFlash` the signatures here use.
pub use embedded_storage;
#[doc(hidden)]
pub use handheld::sd;
pub use handheld::{app, store};
pub use logic::memory::{Fixed, Memory};
#[cfg(feature = "alloc")]
pub use logic::{classic, memory::Heap};
pub use logic::{deal, review, rules, solver, teach};

/// The screen's width in pixels.
pub const WIDTH: i32 = 320;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 240;
