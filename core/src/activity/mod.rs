//! What a player does, with no pixels in it: [`Play`] a game, learn from the [`Tutor`], and look
//! back with the [`Coach`]. They alone decide what is fair.
//!
//! Each takes actions with `act`, says which it `offers`, works on with `tick`, and gives a
//! [`Scene`] to show. What happened comes out as [`Event`]s, and what to store from the
//! [`Profile`]. Every sentence is in [`words`].
//!
//! It must not know any pixel, storage or clock. It is for the project's own front ends, and may
//! change with any release.

#[cfg(feature = "alloc")]
mod analysis;
mod coach;
mod context;
mod exercise;
pub mod game;
mod help;
pub mod history;
mod jingle;
mod look;
pub mod mastery;
#[cfg(feature = "alloc")]
mod pencil;
mod play;
pub mod profile;
#[cfg(feature = "alloc")]
mod quiz;
mod scene;
pub mod settings;
pub mod stats;
mod tagging;
mod tutor;
pub mod words;

#[cfg(feature = "alloc")]
pub use analysis::Analysis;
pub use coach::{Coach, CoachAction, CoachMessage, CoachStatus, Remark, Showing, Stop};
pub use context::{Busy, Context, Event, Events, Notice, Offer, Refusal};
pub use exercise::Exercise;
pub use help::{Advice, HelpAction};
pub use jingle::Jingle;
pub use look::{Face, Look, Member};
#[cfg(feature = "alloc")]
pub use pencil::Pencil;
pub use play::{Phase, Play, PlayAction, PlayMessage, PlayStatus, Praise, Tip};
pub use profile::Profile;
#[cfg(feature = "alloc")]
pub use quiz::{FirstTry, Question, Quiz, QuizAction, QuizStage};
pub use scene::{Pick, Scene, Sight};
pub use tagging::pattern;
pub use tutor::{Mood, Task, Todo, Tutor, TutorAction, TutorMessage, TutorStatus};

pub use crate::logic::solver::{Percent, Role};
