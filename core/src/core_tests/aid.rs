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
fn a_hint_shows_its_clues_and_then_its_answer() {
    let mut rig = row_opened_at(&[0, 4]);
    rig.press("Hint");
    assert_eq!(marks(&rig), [std::vec![at(2, 0), at(4, 0)], Vec::new(), Vec::new()]);
    rig.press("Hint");
    assert_eq!(
        marks(&rig),
        [std::vec![at(2, 0), at(4, 0)], std::vec![at(5, 0)], std::vec![at(3, 0)]]
    );
    rig.flag(at(3, 0));
    assert!(rig.scene().hinted, "flagging its mines keeps the hint");
    rig.tap(at(5, 0));
    assert!(!rig.scene().hinted);
}

#[test]
fn odds_follow_the_moves() {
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
fn help_marks_a_game_and_it_sets_no_record() {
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

#[test]
fn each_loss_gets_its_verdict() {
    let verdict = |cells: &[u32], words: &str| {
        let mut rig = row_opened_at(cells);
        rig.wait(1000);
        rig.assert_says(words);
        marks(&rig)
    };
    assert_eq!(verdict(&[0, 3], "provably a mine")[0], [at(2, 0)]);
    assert_eq!(verdict(&[0, 4, 6], "needless guess at 50% risk")[1], [at(5, 0)]);
    verdict(&[0, 6], "A forced guess at 25% risk, and no cell was safer");
}

/// The rig checks that every sentence fits its card.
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
fn a_card_over_a_large_board_keeps_clear_and_can_be_put_aside() {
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

/// A replay's card is the smallest, and a wrong flag makes a sentence longest.
#[test]
fn every_sentence_fits_the_smallest_card() {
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
fn a_retry_is_safe_only_at_its_marked_start() {
    let mut rig = easy();
    rig.lose();
    rig.press("Retry, Hint");
    rig.assert_says("marked start is safe");
    assert!(rig.scene().safe().eq([at(3, 3)]));
    rig.lose();
    rig.wait(1000);
    rig.assert_says("A needless guess");
    assert!(rig.scene().safe().eq([at(3, 3)]));
}

#[test]
fn a_hint_about_a_wrong_flag_goes_with_the_flag() {
    for presses in ["Hint", "Hint, Hint"] {
        let mut rig = row_opened_at(&[0, 4]);
        rig.flag(at(5, 0));
        rig.press(presses);
        rig.assert_says("is wrong");
        rig.flag(at(5, 0));
        assert!(!rig.text().contains("wrong"), "{}", rig.text());
        rig.press("Hint");
        assert!(rig.scene().safe().eq([at(5, 0)]) && !rig.text().contains("wrong"));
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
fn why_proves_the_fatal_mine_or_the_cell_that_was_missed() {
    for (digs, is_mine, cell) in [(&[0, 3][..], true, at(3, 0)), (&[0, 4, 6], false, at(5, 0))] {
        let mut rig = row_opened_at(digs);
        rig.wait(1000);
        let verdict = rig.text();
        while !rig.text().contains("Done") {
            rig.press("Why");
        }
        assert!(
            marks(&rig)[if is_mine { 2 } else { 1 }].contains(&cell) && !rig.rows().contains('*')
        );
        rig.press("Why");
        assert_eq!(rig.text(), verdict);
    }
}

#[test]
fn a_fatal_chord_names_its_flag_and_take_back_points_it_out() {
    let mut rig = Rig::playing("*... .... ...*");
    rig.tap(at(1, 1));
    rig.wait(2500);
    rig.flag(at(1, 0));
    rig.wait(5000);
    rig.tap(at(1, 1));
    let mut hasty = rig.fork();
    rig.wait(1000);
    rig.assert_says("a wrong flag at column 2, row 1, placed at 2.5 s");
    for rig in [&mut rig, &mut hasty] {
        rig.press("Take back");
        rig.assert_says("The crossed flag is wrong");
        assert!(rig.scene().safe().eq([at(1, 0)]));
        rig.flag(at(1, 0));
        assert!(!rig.scene().hinted);
    }
}

#[test]
fn a_sealed_50_50_is_unavoidable_whatever_else_is_safe() {
    let mut rig = Rig::playing("*.....*. ........");
    rig.tap(at(3, 0));
    rig.tap(at(0, 0));
    rig.wait(1000);
    rig.assert_says("An unavoidable 50/50");
}

#[test]
fn where_only_a_guess_is_left_the_hint_is_the_best_one() {
    let mut rig = Rig::new();
    rig.app.play_board(&super::layout("*....... ......*."), Some(at(3, 0))).unwrap();
    while rig.scene().guess().is_none() {
        rig.scene().safe().collect::<Vec<_>>().into_iter().for_each(|cell| rig.tap(cell));
        rig.press("Hint, Hint");
    }
    rig.assert_says("Nothing can ever settle this 50/50");
    assert!(rig.has_button("Lesson"));
}
