//! What a profile tells whoever stores it.

/// How soon a change should be stored, from the latest to the soonest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Due {
    /// Only the clock has run.
    WithTheClock,
    WithTheMoves,
    /// Once the new board has been drawn.
    AfterShowing,
    Now,
    /// Before it shows, so that a cut cannot turn help into a record.
    BeforeHelp,
    /// Before it shows, and whatever that takes.
    BeforeAResult,
}

/// What the player would lose if an older copy took the profile's place, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stake {
    /// A move in a game that was under way.
    Move,
    /// A first dig, a result or an answer.
    Deed,
    /// The statistics were erased, so the profile also lacks what older copies have.
    Reset,
}

/// The changes since [`Profile::take_unsaved`](super::Profile::take_unsaved) was last called.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Unsaved {
    pub due: Option<Due>,
    pub stake: Option<Stake>,
}

impl Unsaved {
    pub(super) fn by(&mut self, due: Due) {
        self.due = self.due.max(Some(due));
    }

    pub(super) fn raise(&mut self, stake: Stake) {
        self.stake = self.stake.max(Some(stake));
    }
}
