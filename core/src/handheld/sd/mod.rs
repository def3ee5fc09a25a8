//! Keeps the saves and the SD card's file in step. It does no input or output: it asks for blocks
//! to be read and written, and the game goes on meanwhile.
//!
//! This is for the project's own firmware and tools. It is no library interface, and may change
//! with any release.

pub(crate) mod file;
pub(crate) mod lineage;
mod link;
mod mirror;

pub use file::{BLOCKS, Block, FILE_BYTES, Survey, Trouble, read_file};
pub(crate) use link::{Link, Side, Standing};
pub use mirror::{Mirror, Request};
