//! What a player does by the way must not spoil what the trainer knows.

use mines_core::deal::{Deal, Grade, start_cell};
use mines_core::rules::{Layout, Size};
use serde_json::json;

use super::player::{Player, START};
use crate::learner::*;

#[test]
fn a_newcomer_who_has_only_skipped_a_puzzle_still_gets_first_steps() {
    let mut player = Player::new();
    player.start(Plan::Storm);
    player.answer(false, false);
    let (titles, _) = player.go_through(Plan::Round, |_| false);
    assert_eq!(titles[0], "(First steps)");
    let (titles, _) = player.go_through(Plan::Round, |_| false);
    assert_ne!(titles[0], "(First steps)");
}

#[test]
fn a_card_that_is_not_due_is_only_practice() {
    let mut player = Player::with_a_card();
    let card = player.standing().deck().cards.remove(0).card;
    player.start(Plan::Card { card: card.clone() });
    player.answer(false, false);
    player.start(Plan::Card { card });
    let marked = player.answer(true, false);
    assert_eq!(marked.text, "It was not due, so this was only practice. It comes back tomorrow.");
    assert_eq!(marked.line, None);
}

#[test]
fn a_card_that_is_dropped_while_on_show_is_not_scored() {
    let mut player = Player::with_a_card();
    let card = player.standing().deck().cards.remove(0).card;
    player.start(Plan::Round);
    player.log(dropped_line(&player.learner, &card, true, player.stamp()));
    let marked = player.answer(true, false);
    assert_eq!((&*marked.text, marked.line), ("This one has left your deck.", None));
}

#[test]
fn a_miss_under_a_clock_that_was_ahead_fades_no_skill() {
    let [honest, ahead] = [0, 365].map(|days| {
        let (mut player, plan) = (Player::new(), || Plan::Technique { lesson: "1-2".into() });
        player.now = START + days * DAY;
        player.start(plan());
        player.next();
        player.answer(false, false);
        player.now = START + HOUR;
        (0..3).for_each(|_| _ = player.go_through(plan(), |_| true));
        player.standing().level(Lesson::OneTwo).unwrap()
    });
    assert!(honest > 0.9 && ahead > 0.8, "{honest} and {ahead}");
}

#[test]
fn a_board_that_is_played_again_from_memory_makes_no_card() {
    let mut player = Player::with_a_card();
    player.lose(1, &json!({ "source": "browser", "key": "once-more" }));
    assert_eq!(player.when().len(), 1);
}

#[test]
fn a_mastered_lesson_says_when_it_has_faded() {
    let mut player = Player::new();
    for run in 1..=5 {
        let puzzle =
            Box::<mines_core::solver::Solver<_>>::default().near(900, Some(Lesson::OneOne), 1);
        player.log(Attempt { puzzle, right: true, run, ..Attempt::default() }.line(player.stamp()));
    }
    let word = |player: &Player| player.standing().course_word(Lesson::OneOne);
    assert_eq!(word(&player), None);
    player.now += 90 * DAY;
    assert_eq!(word(&player), Some("Fading"));
}

#[test]
fn each_pattern_of_two_numbers_has_a_real_board_that_needs_it() {
    let solver = &mut Box::default();
    for &pattern in Lesson::ALL.iter().filter(|it| it.grade() == Some(Grade::Pairs)) {
        for seed in 0..3 {
            let number = real_board::number_needing(pattern, seed, solver).unwrap();
            let (size, seed) = (Size::EASY, number.into());
            let start = start_cell(size.shape(), seed);
            let layout = Layout::new(size.shape(), Deal::NoGuess.mines(size, start, seed).unwrap());
            // The grader knows no patterns, but does know when single numbers are not enough.
            let grade = Grade::of(&layout.unwrap(), start, solver).unwrap();
            assert_eq!(grade, Some(Grade::Pairs), "{pattern} in game {number}");
        }
    }
}
