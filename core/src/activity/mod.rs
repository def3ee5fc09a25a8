//! What a player does and has.

pub mod game;
pub mod history;
pub mod mastery;
pub mod profile;
pub mod settings;
pub mod stats;
