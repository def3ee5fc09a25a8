use super::play::easy;
use super::rig::Rig;
use super::{at, flash};
use crate::activity::game::{Game, Origin, Setup};
use crate::activity::stats::{Outcome, ROWS};
use crate::handheld::app::Input;
use crate::handheld::store::{CAPACITY, Health, Journal, Saved, Urgency};
use crate::logic::deal::Deal;
use crate::logic::memory::LOG_CAPACITY;
use crate::logic::rules::{Move, Size, State};

#[track_caller]
pub fn assert_stored_whole(rig: &Rig) {
    let (stored, health) = Saved::read(&mut flash(&rig.flash.bytes));
    assert_eq!((&stored, health), (rig.app.saved(), Health::Sound));
}

#[test]
fn results_help_and_power_off_are_saved_before_they_show_and_the_rest_may_wait() {
    let mut rig = Rig::new();
    rig.press("Easy");
    rig.tap(at(3, 3));
    let button = |label| rig.app.buttons().find(|(other, _)| *other == label).unwrap().1.center();
    let mine = rig.pixel(rig.covered(true)[0]);
    for (point, is_first) in
        [(button("Menu"), false), (button("Pause"), false), (button("Hint"), true), (mine, true)]
    {
        let mut other = rig.fork();
        other.hold(point, 50);
        other.app.update(Input::Lift, other.now);
        assert_eq!(other.app.must_save_first(), is_first, "{point}");
    }
    rig.app.update(Input::Power, rig.now);
    assert!(rig.app.must_save_first());
}

#[test]
fn the_game_in_hand_survives_in_every_state() {
    let mut rig = Rig::new();
    let stages: [fn(&mut Rig); 6] = [
        |rig| rig.press("More, Expert, Dig"),
        |rig| rig.flag(at(0, 0)),
        |rig| rig.tap(at(9, 9)),
        |rig| rig.wait(1_200_000),
        |rig| rig.lose(),
        |rig| rig.press("Take back, Flag"),
    ];
    for stage in stages {
        stage(&mut rig);
        rig.wait(1000);
        let before = (rig.rows(), rig.text(), rig.app.saved().profile.kept.in_hand.clone());
        rig.power_cycle();
        rig.press("Continue");
        let hand = rig.app.saved().profile.kept.in_hand.clone();
        rig.now += 1;
        rig.feed(Input::Tick);
        assert_eq!((rig.rows(), rig.text(), hand), before);
    }
    assert_eq!(rig.stored().profile.kept.last.record.unwrap().progress.elapsed_ms / 1000, 1202);
}

#[test]
fn a_flat_battery_costs_less_than_ten_seconds_of_moves() {
    let mut rig = easy();
    rig.wait(20_000);
    for (placed, mine) in (1..).zip(rig.covered(true)) {
        rig.flag(mine);
        rig.wait(1900);
        let kept = rig.stored().profile.kept.in_hand.unwrap().board.flags();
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
    while rig.erases() < 45 {
        let erases = rig.erases();
        play_a_game(&mut rig);
        games += 1;
        assert_eq!(rig.erases(), erases);
        rig.wait(2000);
        assert_stored_whole(&rig);
    }
    assert_eq!(rig.totals(Size::INTERMEDIATE), (games, 0));
}

#[test]
fn nothing_is_lost_with_no_idle_moment_either() {
    let mut rig = Rig::new();
    while rig.erases() == 0 {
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
    let settings = rig.flash.bytes.windows(4).position(|word| word == [0, 0, 1, 3]).unwrap();
    for offset in [settings - 8, settings + 2] {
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
    let mut header = [*b"MINE", 3u32.to_le_bytes(), 1u32.to_le_bytes()].concat();
    header.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&header).to_le_bytes());
    let mut rig = Rig::on(flash(&header));
    rig.assert_says("newer version");
    play_a_game(&mut rig);
    rig.wait(5000);
    rig.assert_says("NOT SAVING");
    assert!(rig.flash.bytes == flash(&header).bytes);
}

#[test]
fn a_move_between_banks_ends_while_the_clock_runs() {
    let mut rig = easy();
    while rig.flash.backing.erases.get(&0) < Some(&2) {
        rig.now += 59_000;
        rig.wait(2000);
        assert!(!rig.text().contains("NOT SAVING"));
    }
    rig.win();
    assert_eq!(rig.totals(Size::EASY), (1, 0));
}

/// The statistics and both logs are full, and the game is replaced between any two steps.
#[test]
fn a_move_that_is_outrun_starts_again_and_ends() {
    let mut flash = flash(&[0; 64]);
    let (mut journal, mut saved) = (Journal::default(), Saved::default());
    journal.mount(&mut flash, &mut saved);
    let setup = |mines| Setup::new(Size::preset(30, 20, mines), Origin::Dealt(Deal::Classic), 0);
    (1..2 * ROWS as u32)
        .for_each(|mines| saved.profile.kept.stats.count(&setup(mines), Outcome::Lost));
    let game = Game::begin(&mut saved.profile.kept.in_hand, 0, setup(1)).unwrap();
    (0..LOG_CAPACITY - 1).for_each(|_| _ = game.play(Move::Flag(at(0, 0))));
    saved.profile.kept.last.keep(&game.record);

    let mut steps = 0;
    while flash.bytes[CAPACITY / 2..][..4] != *b"MINE" && flash.bytes[..4] != *b"MINE" {
        saved.profile.kept.in_hand.as_mut().unwrap().record.revision += 1;
        journal.tidy(&mut flash, &saved);
        steps += 1;
        assert!(steps < 200 && !journal.is_failing());
    }
    assert!(flash.backing.erases.len() > 10, "the spare bank was filled once");
    assert_eq!(Saved::read(&mut flash), (saved.clone(), Health::Sound));
    saved.profile.kept.stats.reset();
    journal.save(&mut flash, &saved, Urgency::Routine);
    assert_eq!(Saved::read(&mut flash).0, saved);
}

#[test]
fn a_failure_shows_until_a_later_result_is_saved() {
    let mut rig = easy();
    rig.wait(10_000);
    rig.flash.backing.broken = 0..CAPACITY;
    rig.win();
    rig.assert_says("Saving does not work");
    rig.press("Again");
    rig.tap(at(3, 3));
    for labels in ["Pause", "Menu", "Rules"] {
        rig.press(labels);
        rig.assert_says("NOT SAVING");
        assert!(!rig.text().contains("safe to switch") && !rig.text().contains("does not work"));
    }
    rig.keys(&[crate::handheld::app::Key::Escape]);
    rig.press("Continue");
    rig.flash.backing.broken = 0..0;
    rig.lose();
    assert!(rig.state() == State::Lost && !rig.text().contains("NOT SAVING"));
    assert_eq!(rig.totals(Size::EASY), (1, 1));
    assert_stored_whole(&rig);
}

#[test]
fn a_broken_spare_bank_stops_no_save_while_the_live_one_has_room() {
    let mut rig = easy();
    rig.win();
    let mut flash = flash(&rig.flash.bytes);
    flash.bytes[CAPACITY - 1] = 0;
    flash.backing.broken = CAPACITY / 2..CAPACITY;
    let mut rig = Rig::on(flash);
    rig.press("Easy");
    rig.tap(at(3, 3));
    rig.wait(10_000);
    rig.lose();
    assert!(!rig.text().contains("NOT SAVING"));
    assert_eq!(rig.totals(Size::EASY), (1, 1));
}

#[test]
fn rewriting_damage_takes_an_erase_at_a_time_and_none_at_power_off() {
    let mut rig = Rig::boot(flash(&[0; CAPACITY]), 1);
    rig.wait(20);
    assert_eq!(rig.erases(), 3);
    rig.feed(Input::Power);
    assert_eq!(rig.erases(), 3);
    assert_eq!(Rig::on(rig.flash).after_a_cut().health, Health::Sound);
}

#[test]
fn sharing_the_board_is_help_in_mid_game_only() {
    let mut rig = easy();
    let mut unaided = rig.fork();
    assert!(rig.app.share_board().is_some());
    rig.assert_says("counts as help");
    rig.feed(Input::Tick);
    assert!(rig.stored().profile.kept.in_hand.unwrap().record.progress.assisted);
    rig.win();
    assert_eq!(rig.stored().tallies()[0].best_streak, 0);

    unaided.win();
    assert!(unaided.app.share_board().is_some());
    unaided.press("Again");
    assert!(unaided.app.share_board().is_none());
    unaided.wait(100);
    assert!(!unaided.text().contains("help") && !unaided.stored().history()[0].assisted);
    assert!(!unaided.stored().profile.kept.in_hand.unwrap().record.progress.assisted);
}
