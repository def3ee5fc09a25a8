//! Whatever bytes the flash holds, the game starts and saves.

use std::vec::Vec;

use proptest::prelude::*;

use super::migration::VERSION_1;
use super::rig::Rig;
use super::saves::assert_stored_whole;
use super::{Flash, flash, seeded};
use crate::handheld::store::{CAPACITY, Health, Saved};

/// The same saves in either version, without their trailing erased bytes.
fn fixture(migrated: bool) -> Vec<u8> {
    if !migrated {
        return VERSION_1.into();
    }
    let bank = Rig::on(flash(VERSION_1)).flash.bytes.split_off(CAPACITY / 2);
    bank[..=bank.iter().rposition(|&byte| byte != 0xFF).unwrap()].into()
}

#[test]
fn every_truncation_loads() {
    let wins = |length| {
        Saved::read(&mut flash(&VERSION_1[..length]))
            .0
            .tallies()
            .iter()
            .map(|row| row.wins)
            .sum::<u32>()
    };
    let counts: Vec<_> = (0..=VERSION_1.len()).map(wins).collect();
    assert!(counts.is_sorted() && counts[VERSION_1.len()] > 0);
}

/// Boots, looks at all that was loaded, and checks that saving works from there.
fn survives(flash: Flash) {
    let mut rig = Rig::on(flash);
    for labels in ["Continue", "Replay", "Statistics"] {
        if rig.has_button(labels) {
            rig.press(labels);
            rig.wait(300);
            rig.keys(&[crate::handheld::app::Key::Escape]);
        }
    }
    rig.press("Easy, Menu");
    rig.wait(2500);
    if rig.health != Health::Newer {
        assert_stored_whole(&rig);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_bytes_load(bytes in prop::collection::vec(any::<u8>(), 1..3000)) {
        survives(flash(&bytes.into_iter().cycle().take(CAPACITY).collect::<Vec<_>>()));
    }

    #[test]
    fn a_mutated_save_loads(migrated: bool, changes in prop::collection::vec(any::<(usize, u8)>(), 1..20)) {
        let fixture = fixture(migrated);
        let mut flash = flash(&fixture);
        changes.into_iter().for_each(|(offset, byte)| flash.bytes[offset % fixture.len()] = byte);
        survives(flash);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// A checksum catches accidents, so this mends it to reach the checks behind it.
    #[test]
    fn nonsense_under_a_right_checksum_loads(migrated: bool, entry in 0..40usize, changes in prop::collection::vec((0..200usize, any::<u8>()), 1..4)) {
        let fixture = fixture(migrated);
        let mut flash = flash(&fixture);
        let length_at = |bytes: &[u8], at: usize| 4 * usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let starts = core::iter::successors(Some(32), |&at| Some(at + length_at(&fixture, at) + 12).filter(|&next| next < fixture.len()));
        let start = starts.cycle().nth(entry).unwrap();
        let (payload, rest) = flash.bytes[start + 4..].split_at_mut(length_at(&fixture, start));
        changes.into_iter().for_each(|(offset, byte)| payload[offset % payload.len()] = byte);
        rest[..4].copy_from_slice(&crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(payload).to_le_bytes());
        survives(flash);
    }
}
