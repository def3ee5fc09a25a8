//! Turns each activity's scene into the page's screen.

mod book;
mod lesson;
mod play;
mod review;

pub use book::{Book, book};
pub use lesson::{LessonScreen, lesson};
use mines_web_screen::{help, sight};
pub use play::{Figure, PlayScreen, play};
pub use review::{ReviewScreen, review};
