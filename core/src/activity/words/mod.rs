//! Every sentence of the activities. A message displays as words for a picture, in which its cells
//! are marked. Those that speak of cells also have `with_names`, for a reader with no picture.
//!
//! Each sentence must fit the handheld's caption, in the characters of its fonts.

mod advice;
mod coach;
mod figures;
mod losses;
mod names;
mod play;
mod tutor;

pub use figures::*;
pub use losses::{CAUSES, losses};
pub use names::*;
pub use play::FINDING_A_BOARD;
pub use tutor::FIRST_STEPS;
