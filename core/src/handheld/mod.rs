//! The 320x240 front end: pages, input, painting, and saving to flash and the SD card.

pub mod app;
pub mod calibration;
pub mod input;
pub mod keeper;
pub mod key;
pub mod pages;
pub mod paint;
pub mod pane;
#[doc(hidden)]
pub mod sd;
pub mod shell;
pub mod sound;
pub mod store;
pub mod ui;
pub mod view;
