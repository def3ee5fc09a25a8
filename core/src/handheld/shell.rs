//! What outlives a screen and is not saved: time, power, the touch, the focus, a notice, sound.

use core::fmt::{Display, Write};

use crate::activity::Notice;
use crate::activity::game::Record;
use crate::handheld::input::Touch;
use crate::handheld::keeper::Storage;
use crate::handheld::sound::Speaker;
use crate::handheld::view::Command;

#[derive(Clone, Debug, Default)]
pub(crate) struct Shell {
    pub now: u64,
    /// The milliseconds since the update before.
    pub passed: u32,
    pub last_input: u64,
    pub battery_low: bool,
    pub switches_off_when_idle: bool,
    pub is_off: bool,
    /// No [cold](crate::logic::cold) screen may be opened.
    pub lacks_cold_code: bool,
    /// The player has been told that saving fails. From then on the sign is enough.
    pub told_of_failure: bool,
    /// The sign is up.
    pub shows_failure: bool,
    pub touch: Option<Touch>,
    pub focus: Option<Command>,
    /// A message for the player, shown until the next move or button.
    pub notice: heapless::String<104>,
    pub told_at: u64,
    /// What it says, if an activity gave it.
    told: Option<Notice>,
    pub speaker: Speaker,
    pub storage: Storage,
    pub keypad: Keypad,
    /// The move that the replay is at, to come back to after a lesson.
    pub replay_at: Option<usize>,
    /// A replay from a file. Only a desktop can load one, so the device sets no memory aside.
    #[cfg(feature = "alloc")]
    pub watched: Option<alloc::boxed::Box<Watched>>,
}

#[cfg(feature = "alloc")]
#[derive(Clone, Debug)]
pub(crate) struct Watched {
    pub record: Record,
    pub is_judged: bool,
}

/// What was last entered for a numbered game.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Keypad {
    pub number: Option<u32>,
    /// How often the size has been changed.
    pub size_turn: usize,
}

impl Shell {
    pub fn advance_to(&mut self, now: u64) {
        self.passed = u32::try_from(now.saturating_sub(self.now)).unwrap_or(u32::MAX);
        self.now = self.now.max(now);
    }

    pub fn watched_record(&self) -> Option<&Record> {
        #[cfg(feature = "alloc")]
        return self.watched.as_ref().map(|watched| &watched.record);
        #[cfg(not(feature = "alloc"))]
        None
    }

    pub fn idle_ms(&self) -> u64 {
        self.now - self.last_input
    }

    pub fn pass_on(&mut self, notice: Notice) {
        let way_back = if notice == Notice::DigWouldForfeit {
            " Menu, then Continue, goes back to it."
        } else {
            ""
        };
        self.tell(&format_args!("{notice}{way_back}"));
        self.told = Some(notice);
    }

    pub fn withdraw(&mut self, notice: Notice) {
        if self.told == Some(notice) {
            self.notice.clear();
        }
    }

    /// Makes as much of a message the notice as fits.
    pub fn tell(&mut self, message: &dyn Display) {
        self.told_at = self.now;
        self.told = None;
        self.notice.clear();
        write!(LetterByLetter(&mut self.notice), "{message}").ok();
    }
}

/// A fixed string refuses a piece that is too long whole.
struct LetterByLetter<'a>(&'a mut dyn Write);

impl Write for LetterByLetter<'_> {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        text.chars().try_for_each(|letter| self.0.write_char(letter))
    }
}
