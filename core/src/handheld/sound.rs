//! The game's jingles.

/// A note to play once the one before has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tone {
    /// The pitch.
    pub hz: u16,
    /// The length, never 0.
    pub ms: u16,
}

#[derive(Clone, Copy)]
pub(crate) enum Jingle {
    Dig,
    Flag,
    Held,
    Refused,
    Boom,
    Win,
}

impl Jingle {
    /// Each note as hertz and milliseconds.
    fn notes(self) -> &'static [(u16, u16)] {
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
