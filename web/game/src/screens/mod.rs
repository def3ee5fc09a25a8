//! Turns each activity's scene into the page's screen.

mod book;
mod help;
mod lesson;
mod play;
mod review;
mod sight;

pub use book::{Book, book};
pub use lesson::{LessonScreen, lesson};
pub use play::{PlayScreen, play};
pub use review::{ReviewScreen, review};
