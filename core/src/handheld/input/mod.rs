//! Samples and keys become commands for buttons, and gestures for the screen.

mod events;
pub(crate) mod focus;
mod steady;
mod touch;

pub use events::Input;
pub(crate) use events::{Contact, Gesture, Source};
pub(crate) use steady::distance;
pub(crate) use touch::{Target, Touch};
