//! Short scripts for the simulator: those that once showed a fault, and one from a release.

use mines_core::teach::Lesson;
use mines_tests::player::Player;

/// The lines are parted by semicolons.
fn after(arguments: &[&str], script: &str) -> Player {
    let mut player = Player::new(arguments);
    player.send("wait 3000");
    script.split("; ").for_each(|line| player.send(line));
    player
}

#[track_caller]
fn assert_says(player: &Player, words: &str) {
    assert!(player.text().contains(words), "no '{words}' in '{}'", player.text());
}

#[test]
fn a_hint_that_counts_names_the_mine_total() {
    let player = after(&["--board", "5x2:4,0,u200"], "key H; key H");
    assert_says(&player, "the mine total proves it");
    assert!(!player.text().contains("lit number"));
}

#[test]
fn a_tap_on_the_mine_that_was_asked_for_has_found_it() {
    let player =
        after(&["--seed", "101"], "button Learn; button All mines; button Skip; tap 119 108");
    assert_says(&player, "Yes, a mine");
    assert_says(&player, "press and hold it");
}

#[test]
fn a_wrong_answer_leads_to_the_solution_and_another_try() {
    let script = "button Learn; button 1-1; wait 400; button Skip; tap 49 52";
    let mut player = after(&["--seed", "103"], script);
    assert_says(&player, "Not quite");
    player.press(&["Solution"]);
    assert!(!player.hinted("safe").is_empty());
    player.press(&["Why", "Close", "Try again"]);
    assert_says(&player, "To dig");
}

#[test]
fn a_box_that_no_number_can_reach_is_no_needless_guess() {
    let taps = "tap 104 102; tap 76 130; tap 48 158; tap 76 158; tap 104 158; tap 48 74; wait 2000";
    let player = after(&["--board", "9x4:4,0,ua02028202"], taps);
    assert_says(&player, "50/50");
    assert!(!player.text().contains("needless"));
}

/// An example had another number of steps then, so any number of `Why`s must do.
#[test]
fn the_labels_of_567ab57_still_lead_through_each_lesson() {
    let mut player = after(&["--seed", "1"], "button Learn");
    for (place, &lesson) in Lesson::ALL.iter().enumerate() {
        let has_proofs = lesson != Lesson::Guessing;
        let whys = vec!["Why"; if has_proofs { 1 + place % 4 } else { 0 }];
        for way in [vec!["Skip"], [&["Example"][..], &whys, &["Try it"]].concat()] {
            player.press(&[lesson.title()]);
            player.send("wait 400");
            player.press(&way);
            player.send("wait 5000");
            if has_proofs {
                player.press(&["Hint", "Close"]);
            }
            player.press(&["Flag", "Dig", "Back"]);
        }
    }
}
