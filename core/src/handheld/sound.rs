//! The speaker, which gives a jingle out a note at a time.

pub(crate) use crate::activity::Jingle;

/// A note to play once the one before has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// The pitch.
    pub hz: u16,
    /// The length, never 0.
    pub ms: u16,
}

/// The rest of the jingle being played. A new one replaces it, so sound never lags behind play.
#[derive(Clone, Debug, Default)]
pub(crate) struct Speaker(&'static [(u16, u16)]);

impl Speaker {
    pub fn play(&mut self, jingle: Jingle) {
        self.0 = jingle.notes();
    }

    pub fn stop(&mut self) {
        self.0 = &[];
    }

    pub fn next_tone(&mut self) -> Option<Tone> {
        let (&(hz, ms), rest) = self.0.split_first()?;
        self.0 = rest;
        Some(Tone { hz, ms })
    }
}
