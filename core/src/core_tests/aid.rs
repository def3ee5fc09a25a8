//! Help on the handheld: its buttons, and that its captions fit. The rules are in `activities`.

use std::vec::Vec;

use super::at;
use super::play::easy;
use super::rig::Rig;
use crate::Heap;
use crate::handheld::view::Face;
use crate::logic::deal::Deal;
use crate::logic::rules::{Cell, Layout, Move, Size, State};
use crate::logic::solver::Percent;

/// Digging its left end leaves `001.....`.
const ROW: &str = "...*..*.";

fn marks(rig: &Rig) -> [Vec<Cell>; 3] {
    let scene = rig.scene();
    [scene.clues().collect(), scene.safe().collect(), scene.mines().collect()]
}

fn row_opened_at(cells: &[u32]) -> Rig {
    let mut rig = Rig::playing(ROW);
    cells.iter().for_each(|&x| rig.tap(at(x, 0)));
    rig
}

#[test]
fn odds_show_under_the_stylus_and_follow_the_moves() {
    let mut rig = row_opened_at(&[0]);
    let odds = |rig: &Rig| rig.app.view().picture.looks[5].face();
    rig.press("Odds");
    assert_eq!(odds(&rig), Face::Odds(Percent(25)));
    rig.hold(rig.pixel(at(4, 0)), 50);
    rig.assert_says("Chance of a mine here: 25%");
    rig.feed(crate::handheld::app::Input::Lift);
    assert_eq!(odds(&rig), Face::Odds(Percent(0)));
}

#[test]
fn the_mark_of_help_outlasts_power_off() {
    for label in ["Hint", "Odds"] {
        let mut rig = easy();
        rig.press(label);
        rig.power_cycle();
        rig.press("Continue");
        rig.win();
        rig.assert_says("Assisted");
        let tally = rig.stored().tallies()[0];
        assert_eq!(
            (tally.wins, tally.best_streak, tally.best_times_ms().count(), tally.best_speed()),
            (1, 0, 0, None)
        );
    }
}

/// The rig checks that every sentence fits its caption.
#[test]
fn hints_alone_clear_every_kind_of_layout() {
    let sizes = [
        "Hard",
        "More, Expert",
        "More, Custom, Width +5, Width +5, Width +5, Height +5, Height +5, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Play",
    ];
    for size in sizes {
        let mut rig = Rig::new();
        rig.press(size);
        for _ in 0..2 {
            while rig.state() != State::Won {
                rig.press("Hint, Hint");
                let [_, safe, _] = marks(&rig);
                if rig.has_button("Hide") {
                    rig.press("Hide");
                }
                rig.tap(safe[0]);
            }
            rig.press("Again");
        }
    }
}

#[test]
fn a_caption_over_a_large_board_keeps_clear_and_can_be_put_aside() {
    for row in [0, 19] {
        let mut rig = Rig::playing(&std::format!("{} ", "*..".repeat(10)).repeat(20));
        rig.tap(at(0, row));
        let hide = rig.app.buttons().find(|(label, _)| *label == "Hide").unwrap().1;
        assert!((hide.center().y - rig.pixel(at(0, row)).y).abs() > 100);
        rig.press("Hide");
        assert!(!rig.text().contains("BOOM"));
        rig.tap(at(5, 5));
        rig.assert_says("BOOM");
    }
}

/// A replay's caption is the smallest, and a wrong flag makes a sentence longest.
#[test]
fn every_sentence_fits_the_smallest_caption() {
    let mut rig = Rig::new();
    for seed in 0..150 {
        let start = at(4, 4);
        let layout = Layout::<Heap>::new(
            Size::HARD.shape(),
            Deal::SafeStart.mines(Size::HARD, start, seed).unwrap(),
        )
        .unwrap();
        for flag in Size::HARD.shape().cells().skip(seed as usize % 3).step_by(3) {
            rig.app.watch_replay(&layout, [(0, Move::Dig(start)), (0, Move::Flag(flag))]).unwrap();
            rig.press("Step, Step, Hint, Hint");
            assert!(rig.scene().hinted);
        }
    }
}

#[test]
fn dismissing_a_notice_leaves_a_verdicts_marks() {
    let mut rig = row_opened_at(&[0, 3]);
    rig.wait(1000);
    let before = (marks(&rig), rig.text());
    rig.app.tell("A notice");
    rig.tap_at(rig.app.view().panel.unwrap().0.centre());
    assert_eq!((marks(&rig), rig.text()), before);
}

#[test]
fn the_hint_for_a_guess_offers_its_lesson() {
    let mut rig = Rig::new();
    rig.app.play_board(&super::layout("*....... ......*."), Some(at(3, 0))).unwrap();
    while rig.scene().guess().is_none() {
        rig.scene().safe().collect::<Vec<_>>().into_iter().for_each(|cell| rig.tap(cell));
        rig.press("Hint, Hint");
    }
    rig.assert_says("Nothing can ever settle this 50/50");
    assert!(rig.has_button("Lesson"));
}

#[test]
fn take_back_during_the_explosion_still_points_out_the_fatal_flag() {
    let mut rig = Rig::playing("*... .... ...*");
    rig.tap(at(1, 1));
    rig.flag(at(1, 0));
    rig.tap(at(1, 1));
    let hasty = rig.fork();
    rig.wait(1000);
    rig.assert_says("a wrong flag at column 2, row 1");
    for mut rig in [rig, hasty] {
        rig.press("Take back");
        rig.assert_says("The crossed flag is wrong");
        assert!(rig.scene().safe().eq([at(1, 0)]));
    }
}

#[test]
fn the_last_step_of_a_verdicts_proof_says_done_and_leads_back() {
    let mut rig = row_opened_at(&[0, 4, 6]);
    rig.wait(1000);
    let verdict = rig.text();
    rig.press("Why, Why");
    rig.assert_says("Done");
    rig.press("Why");
    assert_eq!(rig.text(), verdict);
}
