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
