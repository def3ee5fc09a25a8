//! The desktop front ends of `mines-core`. The interface is the two commands, `mines-sim` and
//! `mines`; this library only lets them share code.

#![forbid(unsafe_code)]

mod card;
mod exit;
mod files;
mod formats;
mod replays;
mod saves;
mod sim;
mod terminal;

#[doc(hidden)]
pub use {sim::main as sim_main, terminal::main as terminal_main};

/// A seed for when the user gives none.
fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::time::SystemTime::now())
}
