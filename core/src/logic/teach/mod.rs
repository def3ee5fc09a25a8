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

mod boards;
mod chart;
mod exam;
mod groups;
mod hinting;
mod lesson;
mod maker;
mod plain;
mod proof;
mod prover;
mod puzzle;
mod rest;
mod search;
mod sentence;
mod slide;
mod step;
mod technique;
mod terms;
mod trial;
mod words;

pub use lesson::{Lesson, ParseLessonError};
pub use maker::PuzzleMaker;
pub use proof::Proof;
pub use prover::Goal;
pub(crate) use puzzle::Truth;
pub use puzzle::{Answer, Puzzle};
pub use step::{Bound, Step};
#[doc(hidden)]
pub use {
    boards::{Example, FIRST_STEPS},
    slide::{Slide, Tag, Tagging},
    trial::{Consequence, Trial},
    words::Naming,
};
