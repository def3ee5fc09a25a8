//! Messages for a reader with no picture.

use std::string::{String, ToString};

use super::Player;
use crate::activity::words::cell_name;
use crate::activity::{Task, TutorMessage};
use crate::core_tests::at;
use crate::logic::rules::Move;

const ROW: &str = "...*..*.";

fn advice(mines: &str, actions: &str) -> String {
    Player::on(mines, actions).sight().advice().unwrap().with_names().to_string()
}

#[test]
fn columns_go_on_as_in_a_spreadsheet() {
    let names = [at(0, 0), at(25, 9), at(26, 0), at(52, 0), at(254, 254)].map(cell_name);
    assert_eq!(names.map(|name| name.to_string()), ["A1", "Z10", "AA1", "BA1", "IU255"]);
}

#[test]
fn advice_names_its_cells() {
    for (actions, expected) in [
        ("hint", "Look at C1, E1. Press Hint again for the answer."),
        ("hint, hint", "Safe: F1. Mines: D1. The proof uses C1, E1."),
        (
            "hint, hint, why",
            "The number at C1 touches only as many covered cells as it needs mines, so each is a mine: D1.",
        ),
        (
            "hint, hint, why, why",
            "The 1 at E1 touches 1 known mine, on D1, and needs no more. So F1 is safe.",
        ),
        (
            "flag F1, hint",
            "One of your flags is wrong. Look at C1, E1. Press Hint again for the answer.",
        ),
        ("flag F1, hint, hint", "A flag is wrong. Safe: F1. Mines: D1. The proof uses C1, E1."),
    ] {
        assert_eq!(advice(ROW, &std::format!("dig A1 E1, {actions}")), expected);
    }
    assert_eq!(
        advice("*... ....", "dig D1, hint"),
        "A1. You must guess. Nothing can ever settle this 50/50, so take it now."
    );
    assert_eq!(
        advice("*... .... ...*", "dig B2, flag B1, tap B2, take back"),
        "The flag on B1 is wrong, and made the chord fatal. Take it off."
    );
}

#[test]
fn a_verdict_names_its_cell() {
    let mut player = Player::on(ROW, "dig A1 G1");
    let verdict = "G1. A forced guess at 25% risk, and no cell was safer.";
    assert_eq!(player.status().message.with_names().to_string(), verdict);
    for (actions, expected) in [
        ("review, next", verdict),
        ("try F1", "F1. That cell had a 25% chance of a mine."),
        ("step", verdict),
    ] {
        let Player { coach, profile, .. } = player.does(actions);
        let scene = coach.as_ref().unwrap().scene(profile).unwrap();
        assert_eq!(scene.status.message.with_names().to_string(), expected);
    }
}

#[test]
fn a_lesson_names_the_cell_that_it_marks() {
    let wrong = TutorMessage::Wrong { action: Move::Dig(at(1, 2)), is_disproved: true };
    let chord = TutorMessage::Solving {
        lesson: None,
        task: Task::Chord(at(1, 2)),
        digs_left: 1,
        flags_left: 0,
        mines_left: None,
    };
    for (message, start) in [(wrong, "The framed cell is B3. "), (chord, "The lit number is B3. ")]
    {
        assert_eq!(message.with_names().to_string(), std::format!("{start}{message}"));
    }
}
