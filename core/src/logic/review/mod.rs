//! What to learn from a game: the verdict on one move, and a review of them all.
//!
//! A move is judged by what could be known before it, not by how it turned out.
//!
//! ```
//! use mines_core::Fixed;
//! use mines_core::review::{self, Kind, Review};
//! use mines_core::rules::{Board, Cell, Layout, Move, Shape};
//! use mines_core::solver::{FirstDig, Solver};
//!
//! let mines = [Cell::new(0, 0), Cell::new(6, 0)];
//! let mut board = Board::<Fixed>::new(Layout::new(Shape::new(8, 2)?, mines)?)?;
//! let moves = [(0, Move::Dig(Cell::new(3, 0))), (900, Move::Dig(Cell::new(0, 0)))];
//!
//! let mut solver = Solver::default();
//! let mut review = Review::new(board.clone(), FirstDig::SafeAnywhere);
//! for (time_ms, action) in moves {
//!     review.step(&mut solver, time_ms, action);
//! }
//! assert_eq!(review.mark(1), Some(Kind::UnavoidableGuess));
//! assert_eq!(review.survival(), 0.5);
//!
//! // A review keeps only a mark for each move. The details come from the board before it.
//! board.apply(moves[0].1);
//! let finding = review::look_back(&mut solver, &board, FirstDig::Made, moves[1].1, []).unwrap();
//! assert_eq!(finding.to_string(), "An unavoidable 50/50: nothing could ever have settled it.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `docs/solver.md` gives the rules.

mod finding;
mod game;
mod judge;
#[cfg(feature = "alloc")]
mod large;

pub use finding::{Finding, Kind, Think};
pub use game::Review;
pub use judge::{judge, look_back};
