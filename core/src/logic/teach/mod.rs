//! Proofs in steps, the techniques that they use, and puzzles to practise each one.
//!
//! ```
//! use mines_core::Fixed;
//! use mines_core::rules::{Cell, Position, Size};
//! use mines_core::solver::Solver;
//! use mines_core::teach::{Goal, Lesson, PuzzleMaker};
//!
//! let position = Position::new(Size::new(3, 2, 1)?, b"   111")?;
//! let mut solver = Solver::<Fixed>::default();
//! let proof = solver.prove(position, Goal::Safe(Cell::new(2, 0)))?.expect("the cell is safe");
//! assert_eq!(proof.technique(), Lesson::OneOne);
//! for step in proof.steps() {
//!     println!("{step}");
//! }
//!
//! let puzzle = PuzzleMaker::new(proof.technique(), 7).finish(&mut solver);
//! assert!(puzzle.safe().count() > 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/teaching.md` gives the methods.

mod chart;
mod exam;
mod hinting;
mod lesson;
mod maker;
mod proof;
mod prover;
mod puzzle;
mod search;
mod technique;
mod words;

pub use lesson::{Lesson, ParseLessonError};
pub use maker::PuzzleMaker;
pub use proof::{Bound, Proof, Step};
pub use prover::Goal;
pub(crate) use puzzle::Truth;
pub use puzzle::{Answer, Puzzle};
