//! Proofs in steps, the techniques that they use, and puzzles to practise each one.
//!
//! ```
//! use mines_core::Fixed;
//! use mines_core::rules::{Cell, Position, Size};
//! use mines_core::solver::Solver;
//! use mines_core::teach::{Goal, Lesson};
//!
//! let position = Position::new(Size::new(3, 2, 1)?, b"   111")?;
//! let mut solver = Solver::<Fixed>::default();
//! let proof = solver.prove(position, Goal::Safe(Cell::new(2, 0)))?.expect("the cell is safe");
//! assert_eq!(proof.technique(), Lesson::OneOne);
//! for step in proof.steps() {
//!     println!("{step}");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/teaching.md` gives the methods.

mod chart;
mod lesson;
mod proof;
mod prover;
mod search;
mod technique;
mod words;

pub use lesson::{Lesson, ParseLessonError};
pub use proof::{Bound, Proof, Step};
pub use prover::Goal;
