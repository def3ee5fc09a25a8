//! The coach for speed: where the seconds and the clicks of many games went.
//!
//! [`GamePace`] measures one game against that game's own pace, so a figure is the same wherever it
//! shows. [`Coach`] folds games one by one, and its memory does not grow with them.
//! `docs/speed.md` gives the method.

mod advice;
mod clicks;
mod coach;
mod game;
mod moves;
mod sums;
mod tally;
mod technique;
#[cfg(test)]
mod tests;
mod trend;
mod usual;
mod window;
mod words;

pub use advice::{Advice, Cost, Verdict};
pub use clicks::Waste;
pub use coach::{Coach, Moment, Wasted};
pub use game::{Charge, GamePace, Hesitation};
pub use moves::Timed;
pub(crate) use sums::PaceSums;
pub use trend::{Change, Stretch, Trend};
pub use window::Window;
pub use words::{HESITATION, seconds, technique_title};
