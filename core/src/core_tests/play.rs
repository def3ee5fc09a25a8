//! The game's page: its buttons, its figures and its saves. The rules are in `activities`.

use std::vec::Vec;

use super::rig::Rig;
use super::{at, layout};
use crate::activity::stats::Tally;
use crate::handheld::app::Input;
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::LOG_CAPACITY;
use crate::logic::rules::{Size, State};

/// An Easy game with its first cell dug.
pub fn easy() -> Rig {
    let mut rig = Rig::new();
    rig.press("Easy");
    rig.tap(at(3, 3));
    rig
}

#[test]
fn results_stay_up_and_count_once() {
    let mut rig = easy();
    rig.win();
    assert_eq!(rig.totals(Size::EASY), (1, 0), "durable as it shows");
    rig.wait(60_000);
    rig.tap(at(0, 0));
    rig.assert_says("YOU WIN");
    rig.assert_says("New best time");
    rig.power_cycle();
    rig.press("Continue");
    rig.assert_says("YOU WIN");
    rig.press("Again");
    rig.tap(at(0, 0));
    rig.lose();
    rig.assert_says("BOOM");
    rig.press("Menu, Hard, Menu, Statistics");
    rig.assert_says("Easy|Wins|1|Losses|1|50% won|Hard|Wins|0|Losses|0");
}

#[test]
fn a_new_game_forfeits_the_old_one_only_at_its_first_dig() {
    let mut rig = easy();
    let before = rig.rows();
    rig.press("Menu, Hard");
    rig.assert_says("counts as a loss");
    rig.flag(at(0, 0));
    rig.press("Hint, Pause, Resume, Menu, Continue");
    assert_eq!(rig.rows(), before);
    rig.press("Menu, Hard");
    rig.power_cycle();
    rig.press("Continue");
    assert_eq!((rig.rows(), rig.totals(Size::EASY)), (before, (0, 0)));
    assert!(!rig.stored().profile.kept.in_hand.unwrap().record.progress.assisted);

    rig.press("Menu, Hard");
    rig.flag(at(0, 0));
    rig.tap(at(4, 4));
    assert_eq!(rig.totals(Size::EASY), (0, 1), "durable as the dig shows");
    let dug = rig.rows();
    let mut rig = rig.after_a_cut();
    rig.press("Continue");
    assert!(rig.rows() == dug && dug.starts_with('F'));
}

#[test]
fn the_result_gives_the_speed_players_figures() {
    let mut rig = Rig::playing("*.. ... ..*");
    rig.tap(at(2, 0));
    rig.tap(at(1, 1));
    rig.wait(3900);
    rig.tap(at(0, 2));
    rig.assert_says("YOU WIN|Time|0:04.00|3BV|2|3BV/s|0.50|Efficiency|66%");
}

#[test]
fn a_touch_skips_the_explosion() {
    let mut rig = easy();
    rig.lose();
    rig.wait(200);
    assert_eq!(rig.text().matches("BOOM").count(), 2);
    rig.tap(at(3, 3));
    assert_eq!(rig.text().matches("BOOM").count(), 1);
}

#[test]
fn a_board_too_dense_for_no_guess_offers_a_safe_start() {
    let mut rig = Rig::new();
    rig.press("More, Custom, Width -5, Height -5, Mines +10, Mines +10, Play");
    rig.tap(at(3, 3));
    rig.press("Cancel");
    assert_eq!(rig.state(), State::Ready);
    rig.tap(at(3, 3));
    rig.wait(3000);
    rig.assert_says("No fair board");
    rig.press("Safe start");
    assert_eq!(rig.state(), State::Playing);
    rig.lose();
    assert_eq!(rig.stored().tallies()[0].deal, Some(Deal::SafeStart));
}

#[test]
fn play_goes_on_when_the_log_is_full() {
    let mut rig = Rig::playing("....... ....... ....... .*...*.");
    rig.flag(at(0, 0));
    rig.flag(at(6, 0));
    rig.tap(at(3, 0));
    rig.flag(at(0, 0));
    let before = rig.rows();
    (0..2 * LOG_CAPACITY).for_each(|_| rig.flag(at(1, 3)));
    rig.power_cycle();
    rig.press("Continue");
    assert_eq!(rig.rows(), before);
    rig.flag(at(6, 0));
    rig.win();
    rig.press("Replay");
    rig.assert_says("moves are left out");
    let last = rig.stored().profile.kept.last.record.unwrap();
    let kept = last.moves().count() as u32 - last.setup.prelude;
    assert_eq!(last.clicks_left_out() + kept, last.progress.clicks);
    assert_eq!(
        rig.rows().replace('F', "."),
        before.replace('F', "."),
        "the replay starts from the position as it stood"
    );
}

#[test]
fn sound_follows_its_setting() {
    let mut rig = easy();
    assert!(rig.app.next_tone().is_some() && rig.app.next_tone().is_none());
    rig.press("Menu, Settings, Off, Back, Continue");
    rig.lose();
    assert_eq!(rig.app.next_tone(), None);
}

#[test]
fn a_graded_game_is_of_its_grade_and_keeps_its_own_records() {
    let mut rig = Rig::new();
    for (&grade, label) in Grade::ALL.iter().zip(["Singles", "Pairs", "Chains", "Counting"]) {
        rig.press(&std::format!("Settings, Classic, Grade, {label}, Back, Back, Easy"));
        rig.assert_says(label);
        rig.tap(at(3, 3));
        rig.wait(2000);
        rig.power_cycle();
        rig.press("Continue");
        let layout = rig.app.board().unwrap().0;
        assert_eq!(
            Grade::of(
                layout,
                at(3, 3),
                &mut crate::logic::solver::Solver::<crate::Fixed>::default()
            ),
            Ok(Some(grade))
        );
        rig.win();
        rig.assert_says("New best time");
        rig.press("Menu");
    }
    let saved = rig.stored();
    let results = |tally: &Tally| (tally.wins, tally.streak, tally.best_times_ms().count());
    assert_eq!(saved.tallies().iter().map(results).collect::<Vec<_>>(), [(4, 0, 0)]);
    assert_eq!(saved.graded_tallies().iter().map(results).collect::<Vec<_>>(), [(1, 1, 1); 4]);
    rig.press("Statistics, Details, Grades");
    rig.assert_says("Chains|1|0|1|1");
}

#[test]
fn a_size_with_no_board_of_the_grade_says_so() {
    let mut rig = Rig::new();
    rig.app.override_grade(Grade::Chains);
    rig.press("More, Custom, Width -5, Height -5, Mines -10, Mines -10, Mines -1, Mines -1, Play");
    rig.tap(at(3, 3));
    assert!(rig.has_button("Cancel"));
    rig.wait(60_000);
    rig.assert_says("that needs chains");
    rig.press("Any grade");
    assert!(
        rig.state() != State::Ready
            && rig.app.saved().profile.kept.in_hand.as_ref().unwrap().setup().grade.is_none()
    );
}

#[test]
fn a_board_won_by_its_start_cell_is_saved() {
    for mut rig in [Rig::new(), easy()] {
        rig.app.play_board(&layout("... ... ..*"), Some(at(0, 0))).unwrap();
        rig.feed(Input::Tick);
        rig.assert_says("YOU WIN");
        assert_eq!((rig.totals(Size::preset(3, 3, 1)), rig.totals(Size::EASY)), ((1, 0), (0, 0)));
        assert_eq!(rig.stored().last_game().unwrap().size(), Size::preset(3, 3, 1));
    }
}

#[test]
fn the_clock_stops_on_other_screens_and_a_hidden_window_pauses() {
    let mut rig = Rig::playing("*.. ... ..*");
    rig.tap(at(1, 1));
    rig.wait(2000);
    rig.press("Pause");
    assert!(rig.app.board_scene().is_none());
    rig.press("Resume, Menu");
    rig.wait(5000);
    rig.press("Continue");
    rig.wait(1000);
    rig.assert_says("2|0:03|");
    rig.feed(Input::Hidden);
    assert_eq!(rig.app.screen_name(), "paused");
}

#[test]
fn the_buttons_of_a_loss_and_of_its_settings_do_what_they_say() {
    let mut rig = Rig::playing("*.* ...");
    rig.flag(at(1, 1));
    rig.tap(at(0, 0));
    for (labels, rows) in [
        ("Menu, Settings, Hide mines, Back, Continue", "*.. .F."),
        ("Menu, Settings, Show mines, Back, Continue", "*.* .F."),
    ] {
        rig.press(labels);
        assert_eq!(rig.rows(), rows);
    }
    for (label, rows) in [("Retry", "... ..."), ("Take back", "... .F.")] {
        let mut rig = rig.fork();
        rig.press(label);
        assert_eq!(rig.rows(), rows);
        rig.assert_says("Practice");
    }
}

#[test]
fn a_reset_asks_first() {
    let mut rig = easy();
    rig.win();
    rig.press("Menu, Statistics, Reset, Cancel");
    assert_eq!(rig.totals(Size::EASY), (1, 0));
    rig.press("Reset, Erase");
    assert_eq!(rig.totals(Size::EASY), (0, 0));
}
