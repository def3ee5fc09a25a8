//! A lesson's first boards, and what follows a wrong answer.

use super::Player;
use super::tutor::{at_a_puzzle, chances};
use crate::activity::{Refusal, Role};
use crate::logic::teach::{Example, FIRST_STEPS, Lesson};

#[track_caller]
fn follow(player: &mut Player, example: &Example) {
    player.is_told(example.sentence);
    if let Some(number) = example.to_chord() {
        return player.acts("tap", number).unwrap();
    }
    example.to_flag().for_each(|cell| player.acts("flag", cell).unwrap());
    example.to_dig().for_each(|cell| player.acts("tap", cell).unwrap());
    if example.to_flag().chain(example.to_dig()).next().is_none() {
        player.acts("tap", chances(player)[0].0).unwrap();
    }
}

/// Makes each move that there is, and says how many were wrong.
fn check_wrong_answers(player: &Player, lesson: Lesson) -> usize {
    let (mut count, start) = (0, player.sight().position());
    for cell in start.size().shape().cells() {
        for verb in ["dig", "flag"] {
            let mut wrong = player.clone();
            if wrong.acts(verb, cell).is_err() || !wrong.words().starts_with("Not ") {
                continue;
            }
            count += 1;
            for way_back in ["again", "solution, again"] {
                let mut again = wrong.clone();
                assert!(again.does(way_back).sight().takes_moves);
                assert_eq!(again.rows(), player.rows());
            }
            wrong.does("solution").is_told("Solution|");
            if lesson == Lesson::Guessing {
                assert!(wrong.sight().odds_of(wrong.sight().framed().unwrap()).is_some());
            } else {
                assert!(wrong.marked(Role::Safe).len() + wrong.marked(Role::Mine).len() > 0);
                assert!(wrong.does("why").sight().shows_a_step(), "{lesson} {}", player.rows());
            }
        }
    }
    count
}

#[test]
fn every_wrong_answer_offers_another_try_and_the_solution() {
    for &lesson in Lesson::ALL {
        let mut player = Player::new();
        player.learns(Some(lesson));
        for example in lesson.examples() {
            if example.is_a_sketch() {
                assert!(!player.is_told(example.sentence).sight().takes_moves);
                player.does("next");
                continue;
            }
            assert!(check_wrong_answers(&player, lesson) > 0, "{example:?}");
            follow(&mut player, example);
            player.is_told("Right|").does("next");
        }
        assert_eq!(player.profile.mastery().run(lesson), 0);
        for _ in 0..3 {
            assert!(check_wrong_answers(&player, lesson) > 0, "{lesson}");
            player.learns(Some(lesson)).does("skip");
        }
    }
}

#[test]
fn each_first_board_can_be_worked_through() {
    for &lesson in Lesson::ALL {
        let mut player = Player::new();
        let sight = player.learns(Some(lesson)).does("example").sight();
        assert!(if lesson == Lesson::Guessing { sight.odds_shown() } else { sight.shows_a_step() });
        player.does("again").is_told(lesson.examples()[0].sentence);
    }
}

#[test]
fn first_steps_teach_a_dig_a_flag_and_a_chord() {
    let mut player = Player::new();
    let mut tutor = crate::activity::Tutor::new(Some(Lesson::AllMines), &mut player.profile);
    tutor.teach_first_steps();
    player.tutor = Some(tutor);
    player.does("wait 0");
    for example in &FIRST_STEPS {
        player.tries("next").ok();
        assert!(check_wrong_answers(&player, Lesson::AllMines) > 0);
        follow(&mut player, example);
    }
    player.is_told("You can play").does("real board");
    assert_eq!(player.profile.mastery().run(Lesson::AllMines), 0);
}

#[test]
fn a_tap_on_the_mine_that_was_asked_for_has_found_it() {
    let mut first_board = Player::new();
    first_board.learns(Some(Lesson::AllMines));
    for mut player in [first_board, at_a_puzzle(Lesson::AllMines)] {
        let (mine, _) = chances(&player).pop().unwrap();
        let refusal = player.acts("tap", mine).unwrap_err();
        assert!(matches!(refusal, Refusal::FoundAMine(_)));
        assert!(std::format!("{refusal}").contains("Now flag it"));
        player.acts("flag", mine).unwrap();
        assert!(!player.words().starts_with("Not "));
    }
}

#[test]
fn an_example_is_worked_through_by_the_number_that_it_lights() {
    let (mut player, example) = (Player::new(), &Lesson::AllSafe.examples()[0]);
    player.learns(Some(Lesson::AllSafe)).does("example");
    assert!(example.to_dig().eq(player.marked(Role::Safe)));
    assert!(example.tags().map(|(cell, _)| cell).eq(player.marked(Role::Clue)));
}

#[test]
fn a_hint_for_a_guess_shows_the_odds_and_they_stay_for_the_answer() {
    let mut player = at_a_puzzle(Lesson::Guessing);
    assert!(player.does("hint, hint").sight().odds_shown());
    player.acts("tap", chances(&player)[0].0).unwrap();
    assert!(player.is_told("does not add to your run").sight().odds_shown());
}
