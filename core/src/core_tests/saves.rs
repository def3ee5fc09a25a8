use std::vec::Vec;

use proptest::prelude::*;

use super::flash::Flash;
use super::play::easy;
use super::rig::Rig;
use super::{at, seeded};
use crate::deal::Deal;
use crate::game::{Origin, Progress};
use crate::rules::{Move, Size, State};
use crate::settings::ThemeName;
use crate::stats::{NO_TIME, Tally};
use crate::store::{CAPACITY, Health, Saved};

/// Written by the first release, without its trailing erased bytes. It must never be renewed.
const VERSION_1: &[u8] = include_bytes!("version-1.bin");

#[track_caller]
pub fn assert_stored_whole(rig: &Rig) {
    let comparable = |saved: &Saved| {
        let mut rows = saved.stats.rows.to_vec();
        rows.sort_by_key(|row| row.stamp);
        let rows: Vec<_> = rows.into_iter().map(|row| Tally { stamp: 0, ..row }).collect();
        (saved.settings, rows, saved.hand.clone(), saved.last.clone())
    };
    let (stored, health) = Saved::read(&mut rig.flash.clone());
    assert_eq!((comparable(&stored), health), (comparable(rig.app.saved()), Health::Sound));
}

#[test]
fn a_version_1_save_opens_whole() {
    let mut rig = Rig::on(Flash::holding(VERSION_1));
    let saved = rig.stored();
    assert_eq!(rig.health, Health::Sound);
    let settings = saved.settings;
    assert_eq!(
        (
            settings.deal,
            settings.show_mines,
            settings.hold_ms,
            settings.sound,
            settings.theme,
            settings.custom
        ),
        (Deal::SafeStart, false, 250, false, ThemeName::Dark, Size::preset(13, 11, 25))
    );
    assert_eq!(
        settings.calibration.unwrap().readings().map(|reading| reading.raw().x),
        [387, 3714, 349]
    );
    let rows: Vec<_> = saved
        .tallies()
        .iter()
        .map(|t| (t.size, t.deal, [t.wins, t.losses, t.streak, t.best_streak, t.speed], t.times))
        .collect();
    let lost_once = |size, deal| (Some(size), Some(deal), [0, 1, 0, 0, 0], [NO_TIME; 3]);
    let easy = (Some(Size::EASY), Some(Deal::NoGuess), [2, 0, 2, 2, 5000], [3000, 4600, NO_TIME]);
    assert_eq!(
        rows,
        [easy, lost_once(Size::HARD, Deal::NoGuess), lost_once(settings.custom, Deal::SafeStart)]
    );
    let last = saved.last_game().unwrap();
    assert_eq!(
        (last.size(), last.setup.origin, last.setup.seed),
        (Size::HARD, Origin::Numbered(Deal::NoGuess), 3)
    );
    assert!(last.moves().eq([
        (0, Move::Dig(at(8, 3))),
        (700, Move::Flag(at(2, 0))),
        (800, Move::Dig(at(4, 0)))
    ]));
    assert_eq!(last.setup.mines.unwrap().0[..3], [278_280_244, 683_671_584, 16_392]);
    let hand = saved.hand.unwrap().record;
    assert_eq!(
        hand.progress,
        Progress { elapsed_ms: 3300, clicks: 6, started: true, assisted: true, flag_mode: true }
    );
    rig.press("Continue");
    assert_eq!(rig.rows(), "....... .21122. .20001. .20001. .22322. .3FFF2. .......");
}

#[test]
fn the_game_in_hand_survives_in_every_state() {
    let mut rig = Rig::new();
    let stages: [fn(&mut Rig); 6] = [
        |rig| rig.press("More, Expert"),
        |rig| rig.flag(at(0, 0)),
        |rig| rig.tap(at(9, 9)),
        |rig| rig.wait(1_200_000),
        |rig| rig.lose(),
        |rig| rig.press("Take back, Flag"),
    ];
    for stage in stages {
        stage(&mut rig);
        rig.wait(1000);
        let before = (rig.rows(), rig.text(), rig.app.saved().hand.clone());
        rig.power_cycle();
        rig.press("Continue");
        let hand = rig.app.saved().hand.clone();
        rig.now += 1;
        rig.feed(crate::app::Input::Tick);
        assert_eq!((rig.rows(), rig.text(), hand), before);
    }
    assert_eq!(rig.stored().last.unwrap().progress.elapsed_ms / 1000, 1202);
}

#[test]
fn a_flat_battery_costs_less_than_ten_seconds_of_moves() {
    let mut rig = easy();
    rig.wait(20_000);
    for (placed, mine) in (1..).zip(rig.covered(true)) {
        rig.flag(mine);
        rig.wait(1900);
        let kept = rig.stored().hand.unwrap().board.flags();
        assert!(kept + 4 >= placed, "{kept} of {placed} flags");
    }
}

fn play_a_game(rig: &mut Rig) {
    rig.press("More, Intermediate");
    rig.tap(at(8, 8));
    rig.win();
    rig.press("Menu");
}

#[test]
fn erasing_waits_for_an_idle_moment() {
    let mut rig = Rig::new();
    let mut games = 0;
    while rig.flash.erases < 45 {
        let erases = rig.flash.erases;
        play_a_game(&mut rig);
        games += 1;
        assert_eq!(rig.flash.erases, erases);
        rig.wait(2000);
        assert_stored_whole(&rig);
    }
    assert_eq!(rig.totals(Size::INTERMEDIATE), (games, 0));
}

#[test]
fn nothing_is_lost_with_no_idle_moment_either() {
    let mut rig = Rig::new();
    while rig.flash.erases == 0 {
        play_a_game(&mut rig);
        assert_stored_whole(&rig);
    }
}

#[test]
fn damage_keeps_what_is_valid_and_is_told_once() {
    let mut rig = easy();
    rig.win();
    rig.press("Menu, Settings, Dark, Back, Hard");
    rig.tap(at(4, 4));
    rig.lose();
    let settings = rig.flash.bytes.windows(4).position(|word| word == [1, 0, 1, 3]).unwrap();
    for offset in [settings - 4, settings + 2] {
        let mut flash = rig.flash.clone();
        flash.bytes[offset] ^= 2;
        let mut rig = Rig::on(flash);
        rig.assert_says("damaged");
        assert_eq!((rig.totals(Size::EASY), rig.totals(Size::HARD)), ((1, 0), (0, 1)));
        rig.power_cycle();
        assert!(!rig.text().contains("damaged"));
    }
}

#[test]
fn lost_headers_cost_nothing() {
    let mut rig = easy();
    rig.win();
    rig.flash.bytes[..16].fill(0);
    assert_stored_whole(&rig);
    rig.flash.bytes[..32].fill(0);
    let rig = rig.after_a_cut();
    assert_eq!((rig.health, rig.totals(Size::EASY)), (Health::Damaged, (1, 0)));
}

#[test]
fn a_newer_version_is_left_untouched() {
    let mut header = [*b"MINE", 2u32.to_le_bytes(), 1u32.to_le_bytes()].concat();
    header.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&header).to_le_bytes());
    let mut rig = Rig::on(Flash::holding(&header));
    rig.assert_says("newer version");
    play_a_game(&mut rig);
    rig.wait(5000);
    assert!(rig.flash.bytes == Flash::holding(&header).bytes);
}

#[test]
fn unwritable_flash_is_told_once_and_play_goes_on() {
    let mut rig = Rig::on(Flash { writable: false, ..Flash::holding(&[]) });
    rig.press("Easy");
    rig.wait(200);
    rig.assert_says("Saving does not work");
    rig.tap(at(3, 3));
    rig.win();
    rig.wait(2000);
    assert!(rig.state() == State::Won && !rig.text().contains("Saving"));
}

#[test]
fn every_truncation_loads() {
    let wins = |length| {
        Saved::read(&mut Flash::holding(&VERSION_1[..length]))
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
            rig.keys(&[crate::app::Key::Escape]);
        }
    }
    rig.press("Easy, Menu");
    rig.wait(2500);
    assert_stored_whole(&rig);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn random_bytes_load(bytes in prop::collection::vec(any::<u8>(), 1..3000)) {
        survives(Flash::holding(&bytes.into_iter().cycle().take(CAPACITY).collect::<Vec<_>>()));
    }

    #[test]
    fn a_mutated_save_loads(changes in prop::collection::vec((0..VERSION_1.len(), any::<u8>()), 1..20)) {
        let mut flash = Flash::holding(VERSION_1);
        changes.into_iter().for_each(|(offset, byte)| flash.bytes[offset] = byte);
        survives(flash);
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    /// A checksum catches accidents, so this mends it to reach the checks behind it.
    #[test]
    fn nonsense_under_a_right_checksum_loads(entry in 0..40usize, changes in prop::collection::vec((0..200usize, any::<u8>()), 1..4)) {
        let mut flash = Flash::holding(VERSION_1);
        let length_at = |bytes: &[u8], at: usize| 4 * usize::from(u16::from_le_bytes([bytes[at], bytes[at + 1]]));
        let starts = core::iter::successors(Some(32), |&at| Some(at + length_at(VERSION_1, at) + 12).filter(|&next| next < VERSION_1.len()));
        let start = starts.cycle().nth(entry).unwrap();
        let (payload, rest) = flash.bytes[start + 4..].split_at_mut(length_at(VERSION_1, start));
        changes.into_iter().for_each(|(offset, byte)| payload[offset % payload.len()] = byte);
        rest[..4].copy_from_slice(&crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(payload).to_le_bytes());
        survives(flash);
    }
}
