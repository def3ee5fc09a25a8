//! Hints, odds, proofs and verdicts in a game.

use super::{Player, cell};
use crate::activity::{Face, Percent, Role};
use crate::logic::teach::Lesson;

/// Digging its left end leaves `001.....`.
const ROW: &str = "...*..*.";

#[track_caller]
fn check(actions: &str, marks: &str, words: &str) {
    assert_eq!(Player::on(ROW, actions).is_told(words).marks(), marks);
}

#[test]
fn a_hint_shows_its_clues_and_then_its_answer() {
    check("dig A1 E1, hint", "--c-c---", "Look at the lit numbers");
    check("dig A1 E1, hint, hint", "--cmcs--", "The ticked cell is safe");
    check("dig A1 E1, hint, hint, flag D1", "--cmcs--", "The ticked cell is safe");
    check("dig A1 E1, hint, hint, flag D1, dig F1", "--------", "Assisted");
}

#[test]
fn odds_follow_the_moves() {
    let odds = |actions| Player::on(ROW, actions).sight().odds_of(cell("F1"));
    assert_eq!(odds("dig A1, odds"), Some(Percent(25)));
    assert_eq!(odds("dig A1, odds, dig E1"), Some(Percent(0)));
    assert_eq!(odds("dig A1, odds, odds"), None);
}

#[test]
fn each_loss_gets_its_verdict() {
    check("dig A1 D1", "--cm----", "provably a mine");
    check("dig A1 E1 G1", "--cmcs--", "needless guess at 50% risk");
    check("dig A1 G1", "--------", "A forced guess at 25% risk, and no cell was safer");
    Player::on("*.....*. ........", "dig D1 A1").is_told("An unavoidable 50/50");
}

#[test]
fn a_retry_is_safe_only_at_its_marked_start() {
    let mut player = Player::easy();
    player.loses().does("retry, hint").is_told("marked start is safe");
    assert_eq!(player.marked(Role::Safe), [cell("D4")]);
    assert_eq!(player.loses().is_told("A needless guess").marked(Role::Safe), [cell("D4")]);
}

#[test]
fn a_hint_about_a_wrong_flag_goes_with_the_flag() {
    for hints in ["hint", "hint, hint"] {
        let mut player = Player::on(ROW, "dig A1 E1, flag F1");
        player.does(hints).is_told("is wrong").does("flag F1");
        assert!(!player.words().contains("wrong"), "{}", player.words());
        assert_eq!(player.does("hint").marked(Role::Safe), [cell("F1")]);
        assert!(!player.words().contains("wrong"));
    }
}

#[test]
fn why_proves_the_fatal_mine_or_the_cell_that_was_missed() {
    for (actions, role, name) in
        [("dig A1 D1, why", Role::Mine, "D1"), ("dig A1 E1 G1, why, why", Role::Safe, "F1")]
    {
        let mut player = Player::on(ROW, actions);
        assert!(player.marked(role).contains(&cell(name)) && !player.rows().contains('*'));
        let verdict = Player::on(ROW, actions.split(',').next().unwrap()).words();
        assert_eq!(player.does("why").words(), verdict);
    }
}

#[test]
fn a_fatal_chord_names_its_flag_and_take_back_points_it_out() {
    let mut player = Player::on("*... .... ...*", "dig B2, wait 2500, flag B1, wait 5000, tap B2");
    player.is_told("a wrong flag at column 2, row 1, placed at 2.5 s");
    player.does("take back").is_told("The crossed flag is wrong");
    assert_eq!(player.marks(), "-s-- ---- ----");
    assert_eq!(player.does("flag B1").marks(), "---- ---- ----");
}

#[test]
fn where_only_a_guess_is_left_the_hint_is_the_best_one() {
    let mut player = Player::on("*... ....", "dig D1, hint");
    player.is_told("Nothing can ever settle this 50/50");
    assert_eq!(player.marked(Role::Guess).len(), 1);
    assert_eq!(player.sight().technique(), Some(Lesson::Guessing));
}

#[test]
fn a_counting_hint_names_the_total() {
    let mut player = Player::on("*... ....", "dig A2, hint, hint");
    player.is_told("the mine total proves it").does("why, why").is_told("The board has 1 mine");
    assert_eq!(player.sight().step().unwrap().mines_left(), Some(1));
}

#[test]
fn a_hint_without_steps_is_told_by_a_trial() {
    let ring = "*.*.*.* ..*.... .....*. ....... .*..... ....*.. *.*.*.*";
    let mut player = Player::on(ring, "dig D4, hint, hint");
    let cell = player.is_told("would break a number").marked(Role::Safe)[0];
    assert_eq!(player.does("why").is_told("Suppose").showing(Face::SupposedMine), [cell]);
    for _ in 1..player.sight().step().unwrap().count {
        player.does("why");
    }
    assert_eq!(player.is_told("That cannot be").marked(Role::Broken).len(), 1);
}

#[test]
fn pencil_marks_are_no_help_until_they_are_followed() {
    let mut player = Player::easy();
    let (rows, safe) = (player.rows(), player.covered(false)[0]);
    player.does("pencil").acts("tap", safe).unwrap();
    assert_eq!((player.showing(Face::SupposedMine), player.rows()), ([safe].into(), rows));
    let mut unaided = player.clone();
    assert_eq!(unaided.does("pencil").showing(Face::SupposedMine), []);
    assert!(!unaided.wins().status().is_assisted);
    assert!(player.does("follow, pencil").wins().status().is_assisted);
}

#[test]
fn following_the_pencil_shows_the_number_that_breaks() {
    let mut player = Player::on(ROW, "dig A1 E1, pencil, tap F1, follow");
    assert_eq!(player.is_told("the framed cell is safe").marked(Role::Broken), [cell("E1")]);
    player.does("tap F1").is_told("No number breaks");
    player.does("tap F1 D1 D1").is_told("the framed cell is a mine");
}

#[test]
fn a_guess_that_is_not_the_safest_marks_both_cells_and_says_why() {
    let mut player = Player::on("*..*..*.*. ..........", "dig B1 B2 C1 C2");
    let guess = player.does("hint").is_told("is the better try").words();
    let safest = player.sight().framed().unwrap();
    assert!(matches!(player.marked(Role::Guess)[..], [best] if best != safest));
    assert_eq!(player.does("why").is_told("50/50").sight().framed(), Some(safest));
    assert_eq!(player.does("why").words(), guess);
}
