//! What a player does and has.

pub(crate) mod game;
pub(crate) mod history;
pub(crate) mod mastery;
pub(crate) mod profile;
pub(crate) mod settings;
pub(crate) mod stats;
