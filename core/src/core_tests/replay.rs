//! The replay's page: its buttons, its bar and its ways in and out. The rules are in `activities`.

use embedded_graphics::geometry::Point;

use super::play::easy;
use super::rig::Rig;
use super::{at, layout};
use crate::handheld::app::Key;
use crate::logic::rules::{Move, Size, State};

/// A forced guess, a needless one, and a fatal dig, a second apart.
fn lost_game() -> Rig {
    let mut rig = Rig::playing("...*..*..");
    for x in [0, 4, 8, 6] {
        rig.tap(at(x, 0));
        rig.wait(950);
    }
    rig.press("Replay");
    rig
}

#[test]
fn the_bar_scrubs_and_hints_work_at_any_step() {
    let mut rig = lost_game();
    rig.hold(Point::new(262, 228), 50);
    assert_eq!(rig.state(), State::Lost);
    rig.hold(Point::new(136, 228), 50);
    rig.feed(crate::handheld::app::Input::Lift);
    rig.press("Hint, Hint");
    assert!(rig.scene().safe().eq([at(5, 0)]));
    rig.press("Back");
    rig.assert_says("BOOM");
    assert!(!rig.stored().profile.kept.in_hand.unwrap().record.progress.assisted);
}

#[test]
fn watching_a_file_leaves_the_game_in_hand_alone() {
    let mut rig = easy();
    let before = rig.rows();
    rig.app.watch_replay(&layout("*.."), [(0, Move::Dig(at(2, 0)))]).unwrap();
    rig.wait(1000);
    rig.assert_says("YOU WIN");
    rig.press("Back");
    assert!(!rig.has_button("Replay"));
    rig.press("Continue");
    assert_eq!((rig.rows(), rig.totals(Size::EASY)), (before, (0, 0)));
}

#[test]
fn the_arrows_step_also_after_a_game_by_keyboard() {
    let mut rig = easy();
    rig.lose();
    rig.keys(&[Key::Left, Key::Left, Key::Letter('r')]);
    rig.wait(3000);
    rig.assert_says("2/2");
    rig.keys(&[Key::Left]);
    rig.assert_says("1/2");
}

#[test]
fn a_finding_is_tried_again_outlasts_a_lesson_and_is_played_on_from() {
    let mut rig = Rig::playing("...*..*..");
    rig.tap(at(0, 0));
    rig.tap(at(4, 0));
    rig.flag(at(7, 0));
    rig.tap(at(8, 0));
    rig.flag(at(7, 0));
    rig.wait(7000);
    rig.tap(at(5, 0));
    rig.tap(at(6, 0));
    rig.press("Replay");
    rig.wait(50);
    rig.assert_says("Guesses: 1 needless");
    rig.press("Next, Next, Next, Next, Next, Next");
    rig.assert_says("Guesses: 1 needless");

    rig.press("Next, Next, Next");
    rig.tap(at(6, 0));
    rig.assert_says("33% chance of a mine");
    rig.tap(at(5, 0));
    rig.assert_says("Right");
    rig.press("Why");
    rig.assert_says("1 of 2");
    rig.press("Close");
    let position = rig.rows();
    let mut learning = rig.fork();
    learning.press("Lesson");
    assert_eq!(learning.app.screen_name(), "lesson");
    learning.press("Back");
    learning.wait(200);
    assert!(learning.rows() == position && learning.has_button("Play on"), "at the same finding");
    let results = rig.stored().profile.kept.stats;
    rig.press("Play on");
    rig.power_cycle();
    rig.press("Continue");
    assert_eq!(rig.rows(), position);
    rig.flag(at(7, 0));
    rig.win();
    rig.assert_says("Practice");
    assert_eq!(rig.stored().profile.kept.stats, results);
}

#[test]
fn playing_on_from_a_file_forfeits_nothing_before_a_dig() {
    let mut rig = easy();
    let before = rig.rows();
    let moves = [0, 4, 8].map(|x| (0, Move::Dig(at(x, 0))));
    rig.app.watch_replay(&layout("...*..*.."), moves).unwrap();
    rig.wait(50);
    rig.press("Next, Lesson, Back");
    assert_eq!(rig.scene().size.mines(), 2, "a lesson leads back to the same file");
    rig.wait(50);
    rig.press("Play on, Menu, Continue");
    assert_eq!((rig.rows(), rig.totals(Size::EASY)), (before, (0, 0)));
}

#[test]
fn the_buttons_pause_step_and_speed_up() {
    let mut rig = lost_game();
    rig.press("Step, Step");
    rig.assert_says("2/4 · 0:01|A forced guess");
    rig.press("Step back, Play, Pause");
    rig.wait(5000);
    assert_eq!(rig.rows(), "001......");
    rig.press("Speed, Speed, Play");
    rig.wait(900);
    rig.assert_says("4/4 · 0:03|BOOM, on a provable mine");
    assert!(rig.has_button("Play"));
}
