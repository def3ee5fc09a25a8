//! The game without a player: boards, deals, the solver, proofs and verdicts.
//!
//! It must not know who plays, what is saved, or any screen.

pub mod bits;
#[cfg(feature = "alloc")]
pub mod classic;
pub(crate) mod cold;
pub mod deal;
pub mod memory;
pub mod review;
pub mod rng;
pub mod rules;
pub mod solver;
pub mod teach;
