//! Saves that were made and cannot be read are told of. What a cut leaves is not.

use super::rig::Rig;
use super::{Flash, flash};
use crate::activity::game::{Origin, Setup};
use crate::activity::stats::Outcome;
use crate::handheld::store::{CAPACITY, Health, Journal, Saved, Urgency};
use crate::logic::deal::Deal;
use crate::logic::rules::Size;

const SECTOR: usize = 2048;
const SECOND_BANK: usize = CAPACITY / 2;

/// Saves with never a lull, so the older bank stays whole.
struct Busy {
    flash: Flash,
    journal: Journal,
    saved: Saved,
}

impl Busy {
    fn on(mut flash: Flash) -> Self {
        let (mut journal, mut saved) = (Journal::default(), Saved::default());
        journal.mount(&mut flash, &mut saved);
        Self { flash, journal, saved }
    }

    fn lose(&mut self, games: u32) {
        for _ in 0..games {
            let setup: Setup = Setup::new(Size::EASY, Origin::Dealt(Deal::Classic), 0);
            self.saved.profile.kept.stats.count(&setup, Outcome::Lost);
            self.saved.lineage.saves += 1;
            self.journal.save(&mut self.flash, &self.saved, Urgency::Result);
        }
    }

    fn lose_until_the_move(&mut self) {
        while self.flash.bytes[SECOND_BANK..][..4] != *b"MINE" {
            self.lose(1);
        }
    }

    fn moved_and_lost(games: u32) -> Self {
        let mut busy = Self::on(flash(&[]));
        busy.lose_until_the_move();
        busy.lose(games);
        busy
    }

    /// Tidies as far as it will, and checks that a cut in any operation would change nothing.
    fn tidy_with_cuts(&mut self) {
        let mut bytes = self.flash.bytes.clone();
        self.flash.backing.operations.clear();
        while self.journal.wants_tidying(true) {
            self.journal.tidy(&mut self.flash, &self.saved);
        }
        assert!(self.flash.backing.operations.len() > 10);
        for (seed, operation) in (0..).zip(&self.flash.backing.operations) {
            operation.tear(&mut bytes[operation.offset..], seed);
            assert_eq!(Saved::read(&mut flash(&bytes)), (self.saved.clone(), Health::Sound));
            bytes[operation.offset..][..operation.bytes.len()].copy_from_slice(&operation.bytes);
        }
    }
}

#[test]
fn a_newer_bank_without_its_start_is_told_once_and_its_saves_are_kept() {
    let busy = Busy::moved_and_lost(100);
    for (length, byte) in [(SECTOR, 0), (SECTOR, 0xFF), (SECTOR, 0x5A), (32, 0), (32, 0xFF)] {
        let mut flash = flash(&busy.flash.bytes);
        flash.bytes[SECOND_BANK..][..length].fill(byte);
        let mut rig = Rig::on(flash);
        rig.assert_says("damaged");
        rig.power_cycle();
        assert_eq!(rig.totals(Size::EASY), busy.saved.profile.kept.stats.totals(Size::EASY));
    }
}

#[test]
fn a_newer_bank_of_which_nothing_is_left_is_told() {
    let mut busy = Busy::moved_and_lost(3);
    busy.flash.bytes[SECOND_BANK..][..SECTOR].fill(0);
    let (saved, health) = Saved::read(&mut busy.flash);
    let (_, losses) = busy.saved.profile.kept.stats.totals(Size::EASY);
    assert_eq!(
        (health, saved.profile.kept.stats.totals(Size::EASY)),
        (Health::Damaged, (0, losses - 4))
    );
}

#[test]
fn saves_that_were_blanked_amid_others_are_told() {
    let mut busy = Busy::on(flash(&[]));
    busy.lose(10);
    let start = busy.flash.backing.operations.last().unwrap().offset + 4;
    busy.lose(10);
    let end = busy.flash.backing.operations.last().unwrap().offset + 4;
    busy.lose(10);
    busy.flash.bytes[start..end].fill(0xFF);
    assert_eq!(Saved::read(&mut busy.flash).1, Health::Damaged);
}

#[test]
fn a_cut_in_erasing_or_moving_is_silent_even_after_a_reset() {
    let mut busy = Busy::moved_and_lost(50);
    busy.saved.profile.kept.stats.reset();
    busy.saved.lineage.disown_the_past();
    while busy.flash.bytes[CAPACITY - 2 * SECTOR + 200] == 0xFF {
        busy.lose(1);
    }
    // The move carries a save that the live bank lacks.
    busy.saved.lineage.saves = 100_000;
    busy.tidy_with_cuts();
}

#[test]
fn damage_is_erased_without_waiting_for_a_lull() {
    let mut busy = Busy::on(flash(&[]));
    busy.lose(100);
    busy.flash.bytes[..32].fill(0);
    let mut busy = Busy::on(flash(&busy.flash.bytes));
    while busy.journal.wants_tidying(false) {
        busy.journal.tidy(&mut busy.flash, &busy.saved);
    }
    assert!(busy.flash.bytes[..SECOND_BANK].iter().all(|&byte| byte == 0xFF));
    assert_eq!(Saved::read(&mut busy.flash), (busy.saved, Health::Sound));
}
