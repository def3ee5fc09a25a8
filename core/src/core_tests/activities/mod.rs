//! The rules of play, lessons and review, as lists of actions. No test here knows a pixel.

mod analysis;
mod coach;
mod exercise;
mod fairness;
mod feedback;
mod help;
mod play;
mod player;
mod quiz;
mod results;
mod sizes;
mod tutor;
mod walk;
mod words;

use player::{Player, cell};
