//! The card follows the flash, and brings it back.

use std::vec::Vec;

use proptest::prelude::*;

use super::super::drawing::{perform, step};
use super::super::migration::{VERSION_1, VERSION_1_FULL, VERSION_2};
use super::super::rig::Rig;
use super::super::{at, flash, seeded};
use super::{File, player, wins};
use crate::handheld::app::Input;
use crate::handheld::calibration::{Calibration, Reading};
use crate::handheld::sd::{BLOCKS, Standing, Trouble};
use crate::handheld::store::{CAPACITY, Health, Saved};

#[test]
fn the_saves_of_every_release_go_to_the_card_and_come_back_whole() {
    for fixture in [VERSION_1, VERSION_1_FULL, VERSION_2] {
        let expected = Saved::read(&mut flash(fixture)).0;
        let (_, file) = Rig::with_card(flash(fixture), &File::new(), 1).switch_off();
        for flash in [flash(&[]), flash(fixture)] {
            let mut rig = Rig::with_card(flash, &file, 2);
            assert_eq!(rig.app.screen_name(), "menu");
            rig.assert_in_step();
            assert!(rig.stored() == expected && rig.slot().writes.is_empty());
        }
    }
}

#[test]
fn looking_around_writes_nothing() {
    for (flash, file) in [(flash(&[]), File::new()), player(1, 1)] {
        let mut rig = Rig::with_card(flash, &file, 2);
        rig.press("More, Back, Settings, SD card");
        rig.assert_says("Your saves are on the card");
        assert!(rig.switch_off().1 == file);
    }
}

#[test]
fn it_follows_a_result_the_menu_a_lull_and_the_power_button() {
    let mut rig = Rig::with_card(flash(&[]), &File::new(), 1);
    rig.press("Hard");
    rig.tap(at(4, 4));
    let ways: [fn(&mut Rig); 4] = [
        |rig| rig.wait(4200),
        |rig| rig.press("Menu, Continue"),
        |rig| rig.lose(),
        |rig| rig.feed(Input::Power),
    ];
    let moves = |saved: &Saved| saved.profile.kept.in_hand.as_ref().unwrap().record.moves().count();
    for (index, way) in ways.into_iter().enumerate() {
        if index == 3 {
            rig.press("Again");
            rig.tap(at(4, 4));
        }
        rig.wait(300);
        rig.flag(rig.covered(true)[0]);
        assert!(moves(&rig.file().read().0) < moves(rig.app.saved()), "{index}");
        way(&mut rig);
        rig.wait(200);
        assert_eq!(moves(&rig.file().read().0), moves(rig.app.saved()), "{index}");
    }
}

#[test]
fn the_copies_take_turns_a_block_at_a_time_and_start_over_when_full() {
    let mut rig = Rig::with_card(flash(&[]), &File::new(), 1);
    rig.press("Settings");
    for _ in 0..110 {
        for theme in ["Dark", "Light"] {
            rig.press(theme);
            rig.wait(200);
            rig.assert_in_step();
        }
    }
    let writes = &rig.slot().writes;
    assert_eq!((writes.len(), &writes[..4]), (221, &[96, 0, 97, 1][..]));
    assert_eq!(writes[188..194], [190, 94, 96, 95, 97, 0]);
}

#[test]
fn a_card_that_is_brought_up_to_date_gets_its_second_copy_in_idle_time() {
    let assert_has_two_copies = |rig: &Rig| {
        for half in [0..BLOCKS / 2, BLOCKS / 2..BLOCKS] {
            let mut file = rig.file().clone();
            file.blocks[half].fill([0; _]);
            assert!(file.read().0 == rig.stored());
        }
    };
    assert_has_two_copies(&Rig::with_card(flash(VERSION_1_FULL), &File::new(), 1));

    let mut rig = Rig::with_card(flash(VERSION_1_FULL), &player(2, 2).1, 1);
    rig.press("This Proteus, Replace");
    rig.wait(5000);
    assert_has_two_copies(&rig);

    // The power button does not wait for it, and the next start makes it up.
    let mut rig = Rig::on(flash(VERSION_1_FULL));
    rig.insert(&File::new());
    rig.slot().write_ms = 500;
    while rig.file().read().0 != rig.stored() {
        rig.wait(100);
    }
    let (kept, file) = rig.switch_off();
    assert_eq!(file.blocks.iter().filter(|block| block[6] != 0).count(), 1);
    assert_has_two_copies(&Rig::with_card(kept, &file, 2));
}

#[test]
fn a_slow_card_catches_up_while_the_game_goes_on() {
    let mut rig = Rig::on(flash(VERSION_1_FULL));
    rig.press("Continue");
    rig.insert(&File::new());
    rig.slot().write_ms = 500;
    for cell in rig.covered(true).into_iter().take(30) {
        rig.flag(cell);
        rig.wait(300);
    }
    let (saved, health) = rig.file().read();
    assert_eq!((saved.tallies(), health), (rig.stored().tallies(), Health::Sound));
    rig.press("Menu");
    rig.wait(9000);
    rig.assert_in_step();
}

#[test]
fn a_card_pulled_during_a_restore_leaves_the_flash_as_it_was() {
    let (old_flash, file) = Rig::with_card(flash(VERSION_1_FULL), &File::new(), 1).switch_off();
    let mut rig = Rig::with_card(old_flash.clone(), &file, 2);
    let old = rig.stored();
    rig.win_easy();
    let (_, file) = rig.switch_off();
    for reads in 0.. {
        let mut rig = Rig::boot(old_flash.clone(), 3);
        rig.insert(&file);
        rig.slot().pulled_after = Some(reads);
        rig.wait(5000);
        if rig.slot().is_in_use() {
            assert!(reads > 5 && wins(&rig.stored()) == wins(&old) + 1);
            break;
        }
        assert!(rig.stored() == old && *rig.app.saved() == old, "after {reads} reads");
        rig.win_easy();
        super::super::saves::assert_stored_whole(&rig);
    }
}

#[test]
fn a_cut_or_the_power_button_during_a_restore_leaves_the_old_state_or_the_new() {
    let (old_flash, file) = player(1, 1);
    let mut rig = Rig::with_card(old_flash.clone(), &file, 2);
    rig.win_easy();
    let (_, file) = rig.switch_off();
    let new = file.read();
    for start in [flash(&[]), old_flash] {
        let old = Saved::read(&mut start.clone());
        let check = |mut flash, when: &str| {
            let found = Saved::read(&mut flash);
            assert!(found == old || found == new, "{when}");
            assert!(Rig::with_card(flash, &file, 4).stored() == new.0, "{when}");
        };
        for words in 0.. {
            let mut cut = start.clone();
            cut.backing.cut_after = Some(words);
            let rig = Rig::with_card(cut, &file, 3);
            check(flash(&rig.flash.bytes), &std::format!("cut at word {words}"));
            if !rig.flash.backing.is_cut {
                assert!(words > 100);
                break;
            }
        }
        for ms in (0..4000).step_by(100) {
            let mut rig = Rig::boot(start.clone(), 3);
            rig.insert(&file);
            rig.wait(ms);
            let (flash, after) = rig.switch_off();
            assert!(after == file);
            check(flash, &std::format!("off after {ms} ms"));
        }
    }
}

#[test]
fn a_restore_comes_before_a_quick_players_first_dig_but_never_under_the_stylus() {
    let (old_flash, file) = player(1, 1);
    let mut rig = Rig::with_card(old_flash.clone(), &file, 2);
    rig.win_easy();
    let (_, file) = rig.switch_off();

    let mut rig = Rig::on(old_flash);
    rig.press("Hard");
    rig.hold(rig.pixel(at(0, 0)), 50);
    rig.insert(&file);
    rig.wait(1000);
    assert_eq!(rig.app.screen_name(), "game");
    rig.feed(Input::Lift);
    assert_eq!((rig.app.screen_name(), rig.app.buttons().count()), ("restoring", 0));
    rig.wait(2000);
    assert_eq!((rig.app.screen_name(), wins(&rig.stored())), ("menu", 2));
}

#[test]
fn a_restore_keeps_this_panels_calibration() {
    let readings = [(400, 500), (3700, 500), (400, 3600)].map(|(x, y)| (x << 4, y << 4));
    let own = Calibration::new(readings.map(|(x, y)| Reading { x, y })).unwrap();
    let (_, file) = Rig::with_card(flash(VERSION_1), &File::new(), 1).switch_off();
    let mut rig = Rig::new();
    rig.app.keeper().carry_out(crate::handheld::keeper::Order::Calibrate(Some(own)));
    rig.insert(&file);
    rig.wait(3000);
    let saved = rig.stored();
    assert_eq!((wins(&saved), saved.calibration), (2, Some(own)));
}

#[test]
fn with_a_dead_flash_the_card_keeps_the_saves() {
    let mut file = File::new();
    for games in 1..=3 {
        let mut dead = flash(&[]);
        dead.backing.broken = 0..CAPACITY;
        let mut rig = Rig::with_card(dead, &file, games.into());
        rig.win_easy();
        assert!(!rig.text().contains("NOT SAVING") && !rig.text().contains("does not work"));
        file = rig.eject();
        rig.wait(100);
        rig.assert_says("NOT SAVING");
        assert_eq!(wins(&file.read().0), games);
    }
}

#[test]
fn a_card_that_drops_writes_is_found_out_and_a_read_only_file_only_restores() {
    let (_, file) = player(1, 1);
    let mut rig = Rig::with_card(flash(&[]), &file, 2);
    rig.slot().drops_writes = true;
    rig.win_easy();
    assert_eq!((rig.standing(), rig.slot().writes.len()), (Standing::Trouble(Trouble::Failing), 1));

    let mut rig = Rig::with_card(flash(&[]), &File { is_read_only: true, ..file }, 2);
    rig.win_easy();
    assert_eq!((rig.standing(), wins(&rig.stored())), (Standing::Trouble(Trouble::ReadOnly), 2));
    assert_eq!(rig.slot().writes, Vec::<usize>::new());
}

#[test]
fn each_trouble_shows_in_settings_with_its_remedy() {
    let mut rig = Rig::new();
    for (trouble, short, remedy) in [
        (Trouble::NoCard, "No card", "Put the FEHSD card in"),
        (Trouble::Failing, "Check card", "put it back"),
        (Trouble::ForeignFormat, "Check card", "FAT32"),
        (Trouble::NoFile, "Check card", "cargo xtask flash"),
        (Trouble::ReadOnly, "Check card", "allow writing"),
        (Trouble::Damaged, "Check card", "rename"),
        (Trouble::Newer, "Check card", "Load the newer game"),
    ] {
        rig.press("Settings");
        rig.app.report_card(None);
        rig.wait(100);
        rig.assert_says("Reading");
        rig.app.report_card(Some(trouble));
        rig.wait(100);
        rig.assert_says(short);
        rig.press("SD card");
        rig.assert_says(remedy);
        rig.press("Back, Back");
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn after_any_touches_the_card_brings_it_all_back(
        steps in prop::collection::vec(step(), 300),
        write_ms in prop::sample::select(&[3, 100, 500]),
    ) {
        let mut rig = Rig::with_card(flash(&[]), &File::new(), 1);
        rig.slot().write_ms = write_ms;
        steps.into_iter().for_each(|step| perform(&mut rig, step));
        let (mut kept, file) = rig.switch_off();
        let restored = Rig::with_card(flash(&[]), &file, 2).stored();
        prop_assert!(restored == Saved::read(&mut kept).0);
    }
}
