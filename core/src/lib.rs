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

pub mod app;
mod bits;
mod calibration;
#[cfg(feature = "alloc")]
pub mod classic;
#[cfg(test)]
mod core_tests;
pub mod deal;
mod game;
mod history;
mod input;
mod key;
mod lineage;
mod mastery;
mod memory;
mod pages;
mod paint;
mod pane;
mod profile;
pub mod review;
mod rng;
pub mod rules;
#[doc(hidden)]
pub mod sd;
mod settings;
mod shell;
pub mod solver;
mod sound;
mod stats;
pub mod store;
pub mod teach;
mod ui;
mod view;

/// The version whose `DrawTarget`, `Point` and colours the signatures here use.
pub use embedded_graphics;
/// The version whose `NorFlash` the signatures here use.
pub use embedded_storage;
#[cfg(feature = "alloc")]
pub use memory::Heap;
pub use memory::{Fixed, Memory};

/// The screen's width in pixels.
pub const WIDTH: i32 = 320;
/// The screen's height in pixels.
pub const HEIGHT: i32 = 240;
