//! What the end-to-end tests, the benchmarks and the screenshots share.
//!
//! Everything here panics on failure, since a panic is how a test fails.

#![allow(missing_docs)]

pub mod board;
pub mod build;
pub mod card_figures;
pub mod card_image;
pub mod coaching;
pub mod endurance;
pub mod figures;
pub mod gallery;
mod gallery_history;
mod gallery_teaching;
pub mod games;
pub mod hands;
pub mod person;
pub mod picture;
pub mod player;
pub mod positions;
pub mod proof_sheets;
pub mod reading;
pub mod teaching;
pub mod tour;
