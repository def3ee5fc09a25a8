//! What helps one player to get better: puzzles at their level, their own mistakes, and their pace.
//!
//! It serves the browser and the tools, and is no library interface. `docs/training.md` gives the
//! methods.
pub mod daily;
pub mod extra;
pub mod learner;
pub mod mistakes;
pub mod pace;
pub mod puzzle;

/// Such as `1 card` or `2 cards`.
fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
