//! Which side is kept, and when the player is asked.

use super::super::rig::Rig;
use super::super::{Flash, at, flash};
use super::{File, player, wins};
use crate::handheld::app::{Input, Key};
use crate::handheld::sd::{Standing, Trouble};
use crate::logic::rules::Size;
use crate::logic::teach::Lesson;

/// A sitting with so many wins, with the card in or out.
fn sitting(flash: &Flash, card: Option<&File>, games: u32, seed: u64) -> (Flash, File) {
    let mut rig = Rig::boot(flash.clone(), seed);
    card.inspect(|file| rig.insert(file));
    rig.wait(5000);
    (0..games).for_each(|_| rig.win_easy());
    rig.feed(Input::Power);
    (super::flash(&rig.flash.bytes), rig.card.map_or(File::new(), |slot| slot.file))
}

#[track_caller]
fn assert_asks_and_changes_nothing(flash: &Flash, file: &File) {
    let rig = Rig::with_card(flash.clone(), file, 99);
    assert_eq!(rig.app.screen_name(), "which-saves");
    let (flash_after, file_after) = rig.switch_off();
    assert!(flash_after.bytes == flash.bytes && file_after == *file);
}

#[track_caller]
fn assert_settles_at(flash: &Flash, file: &File, expected_wins: u32) {
    let rig = Rig::with_card(flash.clone(), file, 99);
    assert_eq!((rig.app.screen_name(), wins(&rig.stored())), ("menu", expected_wins));
    rig.assert_in_step();
}

#[test]
fn two_players_are_asked_and_either_answer_holds() {
    let ((flash, _), (_, file)) = (player(1, 1), player(2, 2));
    assert_asks_and_changes_nothing(&flash, &file);
    for (side, kept) in [("This Proteus", 1), ("The card", 2)] {
        let mut rig = Rig::with_card(flash.clone(), &file, 3);
        rig.assert_says("This Proteus|1 game, 0 lessons|The card|2 games, 0 lessons");
        rig.press(&std::format!("{side}, Cancel, {side}"));
        rig.wait(3000);
        assert!(rig.flash.bytes == flash.bytes && *rig.file() == file);
        rig.press("Replace");
        rig.wait(3000);
        let (flash, file) = rig.switch_off();
        assert_settles_at(&flash, &file, kept);
    }
}

#[test]
fn the_question_can_wait_while_play_goes_on() {
    let ((flash, _), (_, file)) = (player(1, 1), player(3, 2));
    let mut rig = Rig::with_card(flash, &file, 3);
    rig.press("Decide later");
    rig.win_easy();
    assert!(rig.app.screen_name() == "menu" && *rig.file() == file);
    rig.press("Settings, SD card, Choose, This Proteus, Replace");
    rig.wait(500);
    assert_eq!(wins(&rig.file().read().0), 2);
}

#[test]
fn the_question_waits_for_the_menu_and_goes_with_the_card() {
    let ((flash, _), (_, file)) = (player(1, 1), player(2, 2));
    let mut rig = Rig::on(flash);
    rig.press("Easy");
    rig.insert(&file);
    rig.wait(3000);
    assert_eq!(rig.app.screen_name(), "game");
    rig.tap(at(3, 3));
    rig.press("Menu");
    rig.assert_says("1 game, 0 lessons|and a game under way|The card|2 games, 0 lessons|Decide");
    rig.press("The card");
    rig.eject();
    rig.wait(100);
    assert_eq!((rig.app.screen_name(), wins(&rig.stored())), ("menu", 1));
    rig.insert(&file);
    rig.wait(300);
    assert_eq!(rig.app.screen_name(), "which-saves");
}

#[test]
fn a_game_under_way_or_an_answered_puzzle_is_not_replaced_unasked() {
    let (_, file) = player(2, 2);
    let deeds: [fn(&mut Rig); 2] = [
        |rig| {
            rig.press("Hard");
            rig.tap(at(4, 4));
        },
        |rig| rig.app.profile().set_run(Lesson::OneOne, 1),
    ];
    for deed in deeds {
        let mut rig = Rig::new();
        deed(&mut rig);
        rig.feed(Input::Power);
        assert_asks_and_changes_nothing(&flash(&rig.flash.bytes), &file);
    }
    let mut rig = Rig::new();
    rig.press("Settings, Dark, Back, Hard");
    rig.feed(Input::Power);
    assert_settles_at(&flash(&rig.flash.bytes), &file, 2);
}

#[test]
fn a_result_at_the_lift_that_a_restore_was_waiting_for_is_kept() {
    let mut rig = Rig::with_card(flash(&[]), &File::new(), 1);
    rig.press("Hard");
    rig.tap(at(4, 4));
    rig.wait(300);
    let (home, file) = rig.switch_off();
    let (_, file) = sitting(&flash(&[]), Some(&file), 1, 2);

    let mut rig = Rig::on(home);
    rig.press("Continue");
    rig.hold(rig.pixel(rig.covered(true)[0]), 50);
    rig.insert(&file);
    rig.wait(50);
    assert_eq!(rig.standing(), Standing::Ahead);
    rig.feed(Input::Lift);
    rig.wait(3000);
    rig.press("Menu");
    assert_eq!((rig.app.screen_name(), rig.totals(Size::HARD)), ("which-saves", (0, 1)));
}

#[test]
fn a_card_that_was_out_for_many_sittings_catches_up_unasked() {
    let (mut flash, file) = player(1, 1);
    for seed in 2..22 {
        flash = sitting(&flash, None, 1, seed).0;
    }
    assert_settles_at(&flash, &file, 21);
}

#[test]
fn a_card_that_visits_another_proteus_brings_its_games_home() {
    let (home, file) = player(1, 1);
    let (mut away, mut file) = (flash(&[]), file);
    for seed in 2..8 {
        (away, file) = sitting(&away, Some(&file), 3, seed);
    }
    assert_settles_at(&home, &file, 19);
    // Not if there was play at home too, however little.
    assert_asks_and_changes_nothing(&sitting(&home, None, 1, 9).0, &file);
}

#[test]
fn of_two_states_with_the_same_results_the_later_wins() {
    let (old_flash, old_file) = player(1, 1);
    let mut rig = Rig::with_card(old_flash.clone(), &old_file, 2);
    rig.press("Settings, Dark");
    let expected = rig.stored();
    let (new_flash, new_file) = rig.switch_off();
    for (flash, file) in [(old_flash, new_file), (new_flash, old_file)] {
        let rig = Rig::with_card(flash, &file, 3);
        rig.assert_in_step();
        assert!(rig.stored() == expected);
    }
}

#[test]
fn a_reset_reaches_a_card_that_is_in_but_one_that_was_out_only_if_wanted() {
    let (kept, file) = player(2, 1);
    let mut rig = Rig::with_card(kept, &file, 2);
    let mut without_it = rig.fork();
    without_it.eject();
    for rig in [&mut rig, &mut without_it] {
        rig.app.profile().reset_stats();
        rig.feed(Input::Power);
    }
    assert_settles_at(&rig.flash, rig.file(), 0);
    assert_asks_and_changes_nothing(&without_it.flash, &file);
}

fn erase_and_leave(rig: &mut Rig) {
    rig.press("Erase");
    rig.feed(Input::Key(Key::Escape));
    rig.wait(300);
}

#[test]
fn a_reset_with_one_card_in_reaches_no_other_card_or_proteus() {
    let (kept, first) = player(1, 1);
    let mut rig = Rig::with_card(kept.clone(), &File::new(), 2);
    rig.press("Statistics, Reset");
    rig.assert_says("here and on the SD card");
    erase_and_leave(&mut rig);
    // With more games than the first card has, only the marks tell that it lacks one.
    for games in 0..3 {
        let (reset, second) = rig.fork().switch_off();
        assert_settles_at(&reset, &second, games);
        assert_asks_and_changes_nothing(&reset, &first);
        assert_asks_and_changes_nothing(&kept, &second);
        rig.win_easy();
    }
}

#[test]
fn a_reset_that_kept_its_marks_as_an_earlier_release_did_is_asked_about() {
    let (kept, first) = player(2, 1);
    let mut rig = Rig::with_card(kept.clone(), &File::new(), 2);
    let marks = rig.app.saved().lineage.marks;
    rig.press("Statistics, Reset");
    erase_and_leave(&mut rig);
    rig.app.keeper().saved.lineage.marks[1..].copy_from_slice(&marks[1..]);
    rig.win_easy();
    let (reset, second) = rig.switch_off();
    assert_asks_and_changes_nothing(&reset, &first);
    assert_asks_and_changes_nothing(&kept, &second);
}

#[test]
fn a_damaged_flash_never_replaces_the_card_unasked() {
    let (kept, file) = player(3, 1);
    let damaged = |mut flash: Flash| {
        let used = flash.bytes.iter().rposition(|&byte| byte != 0xFF).unwrap();
        flash.bytes[used / 4..used / 2].fill(0);
        // It is written afresh before the card is put in.
        sitting(&flash, None, 0, 5).0
    };
    let rig = Rig::with_card(damaged(kept.clone()), &file, 2);
    assert!(rig.stored() == file.read().0 && rig.stored().history().len() == 3);
    assert_asks_and_changes_nothing(&damaged(sitting(&kept, None, 1, 3).0), &file);
    // Nor does what is played on it afterwards, or saved more often than the card was.
    assert_asks_and_changes_nothing(&sitting(&damaged(kept.clone()), None, 3, 4).0, &file);
    let mut rig = Rig::on(damaged(kept));
    rig.press("Settings");
    (0..20).for_each(|_| rig.press("Dark, Light"));
    rig.insert(&file);
    rig.wait(3000);
    assert!(rig.stored().history().len() == 3 && *rig.file() == file);
}

#[test]
fn moves_made_while_the_card_was_away_are_not_wound_back() {
    let mut rig = Rig::with_card(flash(&[]), &File::new(), 1);
    rig.press("Hard");
    rig.tap(at(4, 4));
    rig.wait(300);
    let (_, file) = sitting(&flash(&[]), Some(&rig.eject()), 1, 2);
    rig.flag(rig.covered(true)[0]);
    rig.feed(Input::Power);
    assert_asks_and_changes_nothing(&rig.flash, &file);
}

#[test]
fn nothing_is_asked_of_a_file_that_cannot_be_written() {
    let file = File { is_read_only: true, ..player(2, 2).1 };
    let rig = Rig::with_card(player(1, 1).0, &file, 3);
    assert_eq!((rig.app.screen_name(), wins(&rig.stored())), ("menu", 1));
    assert_eq!(rig.standing(), Standing::Trouble(Trouble::ReadOnly));
}
