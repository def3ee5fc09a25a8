//! The game's jingles.

use super::context::Event;
use crate::logic::rules::State;

#[derive(Clone, Copy)]
pub enum Jingle {
    Dig,
    Flag,
    Held,
    Refused,
    Boom,
    Win,
}

impl Jingle {
    /// Of several events, the last that has one is heard.
    pub fn of(event: Event) -> Option<Self> {
        Some(match event {
            Event::Opened => Self::Dig,
            Event::Flagged => Self::Flag,
            Event::Finished(State::Won) | Event::Answered { is_right: true } => Self::Win,
            Event::Finished(_) => Self::Boom,
            Event::Answered { is_right: false } => Self::Refused,
            _ => return None,
        })
    }

    /// Each note as hertz and milliseconds.
    pub fn notes(self) -> &'static [(u16, u16)] {
        match self {
            Self::Dig => &[(1175, 12)],
            Self::Flag => &[(784, 18), (1047, 24)],
            Self::Held => &[(1976, 12)],
            Self::Refused => &[(220, 70)],
            Self::Boom => &[(196, 50), (147, 60), (165, 40), (110, 90), (82, 120), (62, 200)],
            Self::Win => &[(523, 80), (659, 80), (784, 80), (1047, 110), (784, 70), (1047, 240)],
        }
    }
}
