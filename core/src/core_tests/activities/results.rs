//! What counts, what sets a record, and the cause of each loss.

use std::vec::Vec;

use super::Player;
use crate::activity::game::{Origin, Setup};
use crate::activity::history::Ending;
use crate::activity::settings::Setting;
use crate::activity::stats::{Outcome, Stats};
use crate::activity::{Event, Notice, Refusal};
use crate::logic::deal::{Deal, Grade, start_cell};
use crate::logic::rules::{Size, State};
use crate::logic::teach::Lesson;

#[test]
fn a_result_counts_once() {
    let mut player = Player::easy();
    player.wins().does("wait 60000, leave, review, next, back").is_told("New best time");
    assert_eq!(player.tries("dig A1"), Err(Refusal::NotOffered));
    assert_eq!(player.totals(Size::EASY), (1, 0));
    assert_eq!(player.does("again, dig A1").loses().does("again").totals(Size::EASY), (1, 1));
}

#[test]
fn a_new_game_forfeits_the_old_one_only_at_its_first_dig() {
    let mut player = Player::easy();
    let before = player.rows();
    player.begin(Size::HARD).does("flag A1, hint, pause, resume, leave");
    assert!(player.events.contains(&Event::Told(Notice::DigWouldForfeit)));
    assert_eq!((player.rows(), player.totals(Size::EASY)), (before, (0, 0)));
    assert!(!player.status().is_assisted && !player.events.contains(&Event::Forfeited));

    player.begin(Size::HARD).does("dig E5");
    assert!(player.events.contains(&Event::Forfeited) && player.totals(Size::EASY) == (0, 1));
}

#[test]
fn a_numbered_game_counts_but_sets_no_record() {
    let mut player = Player::new();
    for _ in 0..3 {
        player.set_up(Setup::numbered(Size::EASY, 7)).unwrap();
        assert_eq!(player.tries("dig A1"), Err(Refusal::NotTheStart));
        player.acts("dig", start_cell(Size::EASY.shape(), 7)).unwrap();
        player.does("wait 50").wins().is_told("A numbered game sets no record");
    }
    let tally = player.tally();
    assert_eq!(
        (tally.wins, tally.best_streak, tally.best_times_ms().count(), tally.best_speed()),
        (3, 0, 0, None)
    );
}

#[test]
fn a_board_won_by_its_start_cell_is_counted_and_forfeits_nothing() {
    let size = Size::preset(3, 3, 1);
    for mut player in [Player::new(), Player::easy()] {
        let before = player.profile.current().map(|_| player.rows());
        player.load("... ... ..*", Some("A1")).is_told("YOU WIN");
        assert_eq!((player.totals(size), player.totals(Size::EASY)), ((1, 0), (0, 0)));
        assert_eq!(player.profile.last_game().unwrap().size(), size);
        player.does("leave");
        assert!(before.is_none_or(|before| before == player.rows()));
    }
}

#[test]
fn retry_and_take_back_are_practice() {
    for actions in ["retry, dig D4", "take back"] {
        let mut player = Player::easy();
        let before = (player.rows(), player.covered(true));
        assert_eq!(player.loses().clone().does("retry").state(), State::Ready);
        player.does(actions);
        assert_eq!((player.rows(), player.covered(true)), before);
        let tally = player.does("wait 50").wins().does("again").tally();
        assert_eq!((tally.wins, tally.losses, tally.best_times_ms().count()), (0, 1, 0));
    }
}

#[test]
fn streaks_and_best_times_are_kept_for_each_deal() {
    let mut player = Player::new();
    for think_ms in [Some(3000), Some(1000), None, Some(4000), Some(2000), Some(9000)] {
        player.begin(Size::EASY).does("dig D4");
        match think_ms {
            Some(ms) => player.does(&std::format!("wait {ms}")).wins(),
            None => player.loses(),
        };
    }
    player.chooses(Setting::Deal(Deal::SafeStart)).does("again, dig D4").loses();
    let fair = player.profile.stats().get(Some(Size::EASY), Some(Deal::NoGuess));
    assert_eq!((fair.wins, fair.losses, fair.streak, fair.best_streak), (5, 1, 3, 3));
    assert_eq!(fair.best_times_ms().collect::<Vec<_>>(), [1000, 2000, 3000]);
    assert_eq!(player.totals(Size::EASY), (5, 2));
}

#[test]
fn a_win_in_one_tap_sets_no_record() {
    let mut player = Player::new();
    player.chooses(Setting::Deal(Deal::SafeStart)).begin(Size::preset(2, 2, 3)).does("dig A1");
    assert_eq!((player.tally().wins, player.tally().best_times_ms().count()), (1, 0));
}

#[track_caller]
fn check_loss(mines: &str, start: &str, actions: &str, ending: Ending, lesson: Option<Lesson>) {
    let mut player = Player::new();
    assert_eq!(player.load(mines, Some(start)).does(actions).state(), State::Lost);
    let [game] = player.does("again").profile.history().games() else { panic!("not one game") };
    assert_eq!((game.ending, game.lesson), (ending, lesson));
}

#[test]
fn each_loss_has_its_cause_and_a_lesson_only_if_one_would_have_helped() {
    let one_two_one = Some(Lesson::OneTwoOne);
    check_loss("*.*. .... ....", "A3", "dig C1", Ending::Mine, one_two_one);
    check_loss("*... ....", "D1", "dig A1", Ending::UnavoidableGuess, None);
    // The 1 has three cells and the other mine twelve, and then the other way round.
    check_loss(".*.. .... .... ...*", "A1", "dig B1", Ending::ForcedGuess, Some(Lesson::Guessing));
    check_loss(".*.. .... .... ...*", "A1", "dig D4", Ending::ForcedGuess, None);
    check_loss(".*.*. ..... .....", "A3", "flag A1, tap A2", Ending::WrongFlag, one_two_one);
}

#[test]
fn no_result_is_lost_however_many_sizes_are_played() {
    let mut stats = Stats::default();
    stats.count(&<Setup>::new(Size::EASY, Origin::Loaded, 0), Outcome::Won(None));
    for (mines, deal) in (1..300).zip(Deal::ALL.into_iter().cycle()) {
        stats.count(&<Setup>::dealt(Size::preset(30, 20, mines), deal, None, 0), Outcome::Lost);
    }
    assert_eq!(stats.rows.iter().map(|row| row.losses).sum::<u32>(), 299);
    assert_eq!(
        (stats.totals(Size::EASY), stats.totals(Size::preset(30, 20, 299))),
        ((1, 0), (0, 1))
    );
}

#[test]
fn grades_take_no_row_from_a_custom_size() {
    let mut stats = Stats::default();
    for mines in 1..=40 {
        for &grade in Grade::ALL {
            let setup = <Setup>::dealt(Size::preset(30, 20, mines), Deal::NoGuess, Some(grade), 0);
            stats.count(&setup, Outcome::Lost);
        }
    }
    assert!((1..=40).all(|mines| stats.totals(Size::preset(30, 20, mines)) == (0, 4)));
}
