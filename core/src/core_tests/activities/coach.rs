//! Playback, findings, and trying a move again.

use super::{Player, cell};
use crate::activity::game::{Record, Setup};
use crate::activity::{Coach, Context, Refusal, Role};
use crate::core_tests::layout;
use crate::logic::rules::{Move, Size, State};

const ROW: &str = "...*..*..";

/// A forced guess, a needless one, and a fatal dig, a second apart.
fn lost_game() -> Player {
    Player::on(ROW, "dig A1, wait 1000, dig E1, wait 1000, dig I1, wait 1000, dig G1, review")
}

fn watch(player: &mut Player, moves: &[(u32, Move)]) {
    let setup = Setup::loaded(&layout(ROW), None).unwrap();
    let record = Record::of_moves(setup, moves.iter().copied()).unwrap();
    player.coach = Coach::of(record, &mut Context::new(&mut player.profile, &mut player.solver));
}

#[test]
fn playback_keeps_the_players_time_at_any_speed() {
    let mut player = lost_game();
    assert_eq!(player.rows(), ".........");
    assert_eq!(player.does("wait 1500").rows(), "001.1....");
    assert_eq!(player.does("play or pause, wait 5000").rows(), "001.1....");
    assert_eq!(player.does("speed, speed, play or pause, wait 500").state(), State::Lost);
    assert_eq!(
        player.does("play or pause").state(),
        State::Ready,
        "it had stopped, so it restarts"
    );
}

#[test]
fn each_step_says_what_kind_of_guess_it_was() {
    let mut player = lost_game();
    assert_eq!(player.does("step").words(), "1/4 0:00||");
    player.does("step").is_told("2/4 0:01|A forced guess");
    player.does("step").is_told("3/4 0:02|A needless guess");
    player.does("step").is_told("4/4 0:03|BOOM, on a provable mine");
    assert_eq!(player.does("step back").rows(), "001.1..10");
}

#[test]
fn a_hint_in_a_replay_marks_no_game() {
    let mut player = lost_game();
    assert_eq!(player.does("step, step, hint, hint").marked(Role::Safe), [cell("F1")]);
    assert!(!player.status().is_assisted);
}

#[test]
fn a_safe_first_dig_was_no_guess() {
    let mut player = Player::easy();
    player.loses().does("review, step back, hint").is_told("marked start is safe");
    assert!(player.state() == State::Ready && player.marked(Role::Safe) == [cell("D4")]);
}

#[test]
fn a_review_sums_up_and_stops_before_each_finding() {
    let mut player = Player::on(ROW, "dig A1 E1, flag H1, dig I1, flag H1, wait 7000, dig F1 G1");
    let summary = "Guesses: 1 needless, 1 forced. Survival: 53%. Sure mines dug: 1. Wrong flags: 1. Thinks: 7 s (all-safe)";
    player.does("review").is_told(summary);
    for words in [
        "A forced guess at 20%",
        "A wrong flag",
        "A needless guess at 33%",
        "A think of 7.0 s",
        "provably a mine",
    ] {
        assert!(!player.does("next").is_told(words).rows().contains('*'));
    }
    player.does("next").is_told(summary);

    player.does("next, next, next, try G1").is_told("33% chance of a mine");
    player.does("try F1").is_told("Right").does("explain");
    assert_eq!(player.sight().proof().map(|proof| proof.steps().len()), Some(2));
    let (position, results) = (player.does("close").rows(), player.profile.stats().clone());
    assert_eq!(player.does("play on").rows(), position);
    player.does("flag H1").wins().is_told("Practice");
    assert_eq!(player.profile.stats(), &results);
}

#[test]
fn a_file_leaves_the_game_in_hand_alone_until_a_dig_in_it() {
    let mut player = Player::easy();
    let before = player.rows();
    watch(&mut player, &["A1", "E1", "I1"].map(|name| (0, Move::Dig(cell(name)))));
    player.does("wait 50, next, play on, leave");
    assert_eq!((player.rows(), player.totals(Size::EASY)), (before, (0, 0)));
    assert!(!player.status().is_assisted && player.profile.last_game().is_none());
}

#[test]
fn a_file_whose_clock_starts_before_its_first_dig_keeps_its_times() {
    let mut player = Player::new();
    watch(&mut player, &[(5000, Move::Dig(cell("A1"))), (6000, Move::Dig(cell("E1")))]);
    assert!(!player.does("wait 0").is_told("Guesses").words().contains("Thinks"));
    player.does("step").is_told("1/2 0:05");
}

#[test]
fn without_verdicts_a_game_is_played_back_and_nothing_is_judged() {
    let mut unreviewed = lost_game();
    unreviewed.coach =
        Coach::of_last_game(&mut Context::new(&mut unreviewed.profile, &mut unreviewed.solver));
    for mut player in [unreviewed, lost_game()] {
        player.coach = player.coach.map(Coach::without_verdicts);
        player.does("wait 0").is_told("none is judged");
        assert_eq!(player.tries("next"), Err(Refusal::NotOffered));
        assert_eq!(player.does("step, step").words(), "2/4 0:01||");
        assert_eq!(player.does("play or pause, wait 3000").words(), "4/4 0:03|BOOM|");
        assert_eq!(player.marks(), "---------");
    }
}
