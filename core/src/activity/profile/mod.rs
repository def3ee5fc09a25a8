//! What the player has: settings, results and games. Every change goes through here, so that each
//! result is counted once and each change says how soon it should be stored.
//!
//! It must not know where it is stored, or what any screen shows.

mod games;
mod kept;
#[cfg(feature = "alloc")]
pub mod restoring;
#[cfg(feature = "alloc")]
mod studied;
mod unsaved;

pub(crate) use kept::Kept;
pub use unsaved::{Due, Stake, Unsaved};

use super::game::{Game, Score};
use super::history::History;
use super::mastery::Mastery;
use super::settings::{Overrides, Settings};
use super::stats::Stats;
use crate::logic::deal;
use crate::logic::memory::{Fixed, Memory};
use crate::logic::solver::Solver;
use crate::logic::teach::Lesson;

#[derive(Clone, Debug)]
pub struct Profile<M: Memory = Fixed> {
    pub(crate) kept: Kept<M>,
    /// A new game that has not replaced the one in hand, since that is under way and this one has
    /// had no dig. It is never stored.
    fresh: Option<Game<M>>,
    /// Changes whenever another game becomes the current one, and with every move.
    pub(super) game_serial: u32,
    /// Of the current game, if it is over. It is kept, as working it out would slow a redraw.
    score: Option<Score>,
    unsaved: Unsaved,
    next_seed: u64,
    puzzles_made: u64,
    /// The settings in force: the kept ones, but for what a front end has overridden.
    settings: Settings,
    /// Held in case the saves are loaded after them.
    overrides: Overrides,
}

impl<M: Memory> Profile<M> {
    /// A newcomer's. The seed deals the first board.
    #[inline(always)] // So that the device builds it in place.
    pub fn new(seed: u64) -> Self {
        Self {
            kept: Kept::new(),
            fresh: None,
            game_serial: 0,
            score: None,
            unsaved: Unsaved::default(),
            next_seed: seed,
            puzzles_made: 0,
            settings: Settings::default(),
            overrides: Overrides::default(),
        }
    }

    /// Makes all else agree with what a store has just read.
    pub(crate) fn take_up_the_kept(&mut self) {
        self.settings = self.kept.settings;
        self.overrides.apply(&mut self.settings);
        self.fresh = None;
        self.game_changed();
    }

    pub fn take_unsaved(&mut self) -> Unsaved {
        core::mem::take(&mut self.unsaved)
    }

    /// Has everything stored now, the clock too.
    pub fn save_at_once(&mut self) {
        self.unsaved.by(Due::Now);
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn change_settings(&mut self, change: &dyn Fn(&mut Settings)) {
        change(&mut self.settings);
        change(&mut self.kept.settings);
        self.save_at_once();
    }

    /// An override holds until the player changes that setting, and is never stored.
    pub(crate) fn override_settings(&mut self, overrides: Overrides) {
        self.overrides = overrides.or(self.overrides);
        overrides.apply(&mut self.settings);
    }

    /// Mixes noise into the seed of the next game.
    pub fn stir(&mut self, noise: u32) {
        self.next_seed = self.random(noise.into());
    }

    /// A random number for each `salt`. It leaves the boards to come as they are.
    pub(crate) fn random(&self, salt: u64) -> u64 {
        deal::next_seed(self.next_seed ^ salt)
    }

    pub(super) fn puzzle_seed(&mut self) -> u64 {
        self.puzzles_made += 1;
        self.random(self.puzzles_made << 32)
    }

    pub fn mastery(&self) -> &Mastery {
        &self.kept.mastery
    }

    pub(crate) fn set_run(&mut self, lesson: Lesson, run: u8) {
        self.kept.mastery.set_run(lesson, run);
        self.unsaved.raise(Stake::Deed);
        self.unsaved.by(Due::BeforeAResult);
    }

    pub(crate) fn stats(&self) -> &Stats {
        &self.kept.stats
    }

    pub(crate) fn history(&self) -> &History {
        &self.kept.history
    }

    /// Finds the cause of the newest loss, if that is still to do.
    pub(crate) fn judge_last_loss(&mut self, solver: &mut Solver<M>) {
        if self.kept.history.awaits_verdict() {
            self.kept.history.judge(self.kept.last.record.as_ref(), solver);
            self.save_at_once();
        }
    }

    pub(crate) fn reset_stats(&mut self) {
        self.kept.stats.reset();
        self.kept.history.clear();
        self.unsaved.raise(Stake::Reset);
        self.save_at_once();
    }
}
