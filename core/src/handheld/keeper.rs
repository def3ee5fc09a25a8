//! Holds the profile, and decides when it goes to flash.

use embedded_storage::nor_flash::{NorFlash, ReadNorFlash};

use super::calibration::Calibration;
use super::sd::{Link, Side, Standing};
use super::store::{Health, Journal, Saved, Urgency};
use crate::activity::profile::{Due, Profile, Unsaved};
use crate::logic::memory::Fixed;

/// A flat battery may cost ten seconds of moves; this leaves a margin for the write itself.
const MOVES_SAVED_WITHIN_MS: u32 = 9000;
/// A clock that runs with no move made is saved this often.
const CLOCK_SAVED_WITHIN_MS: u32 = 60_000;
/// Late enough that the new screen is drawn first.
pub(super) const AFTER_SHOWING_MS: u32 = 50;

/// What a page may know of the saves.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Storage {
    pub card: Standing,
    pub fails: bool,
    pub is_restoring: bool,
}

/// What a page may ask of them.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    Calibrate(Option<Calibration>),
    Keep(Side),
}

#[derive(Clone, Debug)]
pub(crate) struct Keeper {
    pub saved: Saved,
    pub(super) journal: Journal,
    /// The milliseconds until the next save, and how urgent it is.
    pub(super) due: Option<(u32, Urgency)>,
    /// What is about to show must be saved first.
    must_save_first: bool,
    pub(super) sd: Link,
}

impl Keeper {
    #[inline(always)] // So that the device builds it in place.
    pub fn new(seed: u64) -> Self {
        Self {
            saved: Saved::new(seed),
            journal: Journal::default(),
            due: None,
            must_save_first: false,
            sd: Link::default(),
        }
    }

    pub fn profile(&self) -> &Profile<Fixed> {
        &self.saved.profile
    }

    /// Call [`Keeper::note_changes`] afterwards.
    pub fn profile_mut(&mut self) -> &mut Profile<Fixed> {
        &mut self.saved.profile
    }

    /// Sets the deadline for whatever has changed in the profile.
    pub fn note_changes(&mut self) {
        let Unsaved { due, stake } = self.saved.profile.take_unsaved();
        if let Some(stake) = stake {
            self.note_stake(stake);
        }
        match due {
            None => {}
            Some(Due::WithTheClock) => self.save_within(CLOCK_SAVED_WITHIN_MS),
            Some(Due::WithTheMoves) => self.save_within(MOVES_SAVED_WITHIN_MS),
            Some(Due::AfterShowing) => self.save_within(AFTER_SHOWING_MS),
            Some(Due::Now) => self.save_within(0),
            Some(Due::BeforeHelp) => self.save_first(Urgency::Routine),
            Some(Due::BeforeAResult) => self.save_first(Urgency::Result),
        }
    }

    #[inline(never)] // One copy.
    pub fn storage(&self) -> Storage {
        Storage { card: self.card(), fails: self.saving_fails(), is_restoring: self.is_restoring() }
    }

    #[inline(never)] // One copy.
    pub fn carry_out(&mut self, order: Order) {
        match order {
            Order::Calibrate(calibration) => {
                self.saved.calibration = calibration;
                self.save_within(0);
            }
            Order::Keep(side) => self.keep(side),
        }
    }

    pub fn load(&mut self, flash: &mut impl ReadNorFlash) -> Health {
        let health = self.journal.mount(flash, &mut self.saved);
        if health == Health::Damaged {
            self.saved.lineage.note_damage();
        }
        self.take_up_the_saved();
        health
    }

    /// Makes all else agree with a state that has just been read.
    pub(super) fn take_up_the_saved(&mut self) {
        self.saved.profile.take_up_the_kept();
        self.sd.forget_the_deeds();
    }

    /// Whether there is storage that takes no saves, and no card that does.
    pub fn saving_fails(&self) -> bool {
        self.journal.is_failing() && !self.card_follows()
    }

    pub fn mark_saving_failed(&mut self) {
        self.journal.mark_failing();
    }

    /// Brings the deadline nearer.
    pub fn pass_time(&mut self, ms: u32) {
        if let Some((left, _)) = &mut self.due {
            *left = left.saturating_sub(ms);
        }
    }

    pub(super) fn save_within(&mut self, ms: u32) {
        let (left, _) = self.due.get_or_insert((ms, Urgency::Routine));
        *left = ms.min(*left);
    }

    /// Saves before anything more is drawn.
    pub fn save_first(&mut self, urgency: Urgency) {
        let earlier = self.due.map_or(urgency, |(_, earlier)| earlier);
        self.due = Some((0, urgency.max(earlier)));
        self.must_save_first = true;
    }

    pub fn must_save_first(&self) -> bool {
        self.must_save_first
    }

    /// If a save is waiting for its deadline, it waits no longer.
    pub fn hasten_the_next_save(&mut self) {
        self.pass_time(u32::MAX);
    }

    /// Has moves saved early if a card follows, since power-off may leave that no time.
    pub fn use_a_lull(&mut self) {
        if self.card_follows() && self.due.is_some_and(|(left, _)| left <= MOVES_SAVED_WITHIN_MS) {
            self.hasten_the_next_save();
        }
    }

    /// Whether a save is about to be made. The card waits for it, so that it never has a deed that
    /// the flash lacks.
    pub fn flash_is_behind(&self) -> bool {
        self.due.is_some_and(|(left, _)| left <= AFTER_SHOWING_MS) || self.is_restoring()
    }

    pub fn wants_tidying(&self, in_a_lull: bool) -> bool {
        self.journal.wants_tidying(in_a_lull)
    }

    /// Makes the save that is due, or else takes a step of tidying if that is allowed.
    pub fn persist(&mut self, flash: &mut impl NorFlash, may_tidy: bool) {
        self.note_changes();
        self.must_save_first = false;
        if self.is_restoring() {
            self.restore_a_step(flash);
        } else if let Some((_, urgency)) = self.due.take_if(|(left, _)| *left == 0) {
            self.save(flash, urgency);
        } else if may_tidy {
            self.journal.tidy(flash, &self.saved);
        }
    }

    pub(super) fn save(&mut self, flash: &mut impl NorFlash, urgency: Urgency) {
        if self.journal.lacks_some_of(&self.saved) {
            self.saved.lineage.saves = self.saved.lineage.saves.wrapping_add(1);
            self.journal.save(flash, &self.saved, urgency);
        }
    }
}
