//! What an activity works with, and what it answers.

use super::game::Setup;
use super::profile::Profile;
use super::settings::Pointer;
use crate::logic::memory::Memory;
use crate::logic::rules::{BoardError, State};
use crate::logic::solver::Solver;

/// For one call, or a few. Read its events afterwards.
pub struct Context<'a, M: Memory> {
    pub profile: &'a mut Profile<M>,
    /// Scratch memory, which keeps nothing from one call to the next.
    pub solver: &'a mut Solver<M>,
    pub(super) events: Events,
}

impl<'a, M: Memory> Context<'a, M> {
    pub fn new(profile: &'a mut Profile<M>, solver: &'a mut Solver<M>) -> Self {
        Self { profile, solver, events: Events::default() }
    }

    /// What has happened, in order, and each once.
    pub fn into_events(self) -> Events {
        self.events
    }

    /// Makes a new game the current one, for [`Play`](super::Play). One that is under way stays in
    /// hand until the first dig of this.
    pub fn begin(&mut self, setup: Setup<M>) -> Result<(), Refusal> {
        self.profile.judge_last_loss(self.solver);
        let begun = self.profile.begin(setup);
        self.announce_game(begun)
    }

    pub(super) fn announce_game(&mut self, begun: Result<(), BoardError>) -> Result<(), Refusal> {
        let (width, height) = M::LARGEST_GAME;
        begun.map_err(|_| Refusal::TooLarge { width, height })?;
        self.events.add(Event::NewGame);
        if self.profile.dig_would_forfeit() {
            self.events.add(Event::Told(Notice::DigWouldForfeit));
        }
        Ok(())
    }
}

/// What drives sound, animation and announcements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// Another game is the current one.
    NewGame,
    /// Another puzzle is up.
    NewPuzzle,
    /// A replay has moved to another step.
    Stepped,
    /// A replay has stopped at a finding.
    Stopped,
    Opened,
    /// A flag was put up or taken off.
    Flagged,
    /// The game under way was left for another, and counted as lost.
    Forfeited,
    /// The game is won or lost, and counted.
    Finished(State),
    /// A puzzle has ended, or a move of a replay has been tried again.
    Answered {
        is_right: bool,
    },
    /// A hint, a verdict or a step of a proof has been marked on the board.
    Marked,
    Told(Notice),
    /// That notice is no longer true.
    Withdrawn(Notice),
    /// Nothing but a clock or the share of some work has changed.
    Advanced,
}

/// Something to tell the player in passing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notice {
    DigWouldForfeit,
    TooComplex,
    SharingIsHelp,
    /// A very long game has lost this many of its first moves.
    MovesLeftOut(u32),
}

/// Why an action did nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Refusal {
    /// `offers` has it hidden or disabled.
    NotOffered,
    /// A numbered game starts at the marked cell.
    NotTheStart,
    /// A game may be no larger than this.
    TooLarge { width: u32, height: u32 },
    /// The puzzle is to be solved by a chord.
    ChordInstead,
    /// The puzzle is to pick a guess.
    NoSureMine,
    /// The cell is the mine that was asked for, and wants a flag.
    FoundAMine(Pointer),
}

/// How an action stands, for the button that would take it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Offer {
    Hidden,
    Disabled,
    Enabled,
    /// It is in force, or switched on.
    Selected,
}

impl Offer {
    pub fn is_open(self) -> bool {
        matches!(self, Self::Enabled | Self::Selected)
    }

    pub(super) fn shown_if(is_shown: bool) -> Self {
        if is_shown { Self::Enabled } else { Self::Hidden }
    }

    /// An offer that shows becomes disabled unless the condition holds.
    pub(super) fn enabled_if(self, is_enabled: bool) -> Self {
        if is_enabled || self == Self::Hidden { self } else { Self::Disabled }
    }

    pub(super) fn selected_if(self, is_selected: bool) -> Self {
        if is_selected && self.is_open() { Self::Selected } else { self }
    }

    pub(super) fn or_refuse(self) -> Result<(), Refusal> {
        if self.is_open() { Ok(()) } else { Err(Refusal::NotOffered) }
    }
}

/// Whether an activity wants its next tick at once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Busy {
    Yes,
    No,
}

impl Busy {
    pub(super) fn when(is_busy: bool) -> Self {
        if is_busy { Self::Yes } else { Self::No }
    }
}

#[derive(Default)]
pub struct Events(heapless::Vec<Event, 12>);

impl Events {
    pub fn all(&self) -> &[Event] {
        &self.0
    }

    #[inline(never)]
    pub(super) fn add(&mut self, event: Event) {
        self.0.retain(|earlier| *earlier != event);
        // Only a context that is kept for many calls fills up.
        if self.0.is_full() {
            self.0.remove(0);
        }
        self.0.push(event).ok();
    }
}
