//! A visit to every screen, by touch alone. It plays numbered games, so that a board with a seed
//! of its own shows the same.

use crate::person::{Dice, Hand};
use crate::player::{Entry, Player};

/// Starts game `number` from the menu, with the size button pressed `turns` times, and digs its
/// start cell.
pub fn numbered_game(player: &mut Player, turns: usize, number: &str) {
    player.press(&["More", "Game number"]);
    while player.button("Delete").is_some() {
        player.press(&["Delete"]);
    }
    player.press(&vec!["Size"; turns]);
    player.press(&number.split_inclusive(|_| true).collect::<Vec<_>>());
    player.shot("number");
    player.press(&["Play"]);
    player.shot("start");
    player.press(&["Hint"]);
    player.obey_hint();
}

fn menus(player: &mut Player, theme: &str) {
    player.step("wait 1000");
    player.shot("title");
    player.step("wait 2600");
    player.press(&["Settings", theme]);
    player.shot("settings");
    player.press(&["Calibrate"]);
    player.step("tap 28 28");
    player.shot("calibration");
    player.press(&["Cancel", "Controls"]);
    player.shot("controls");
    player.press(&["Back", "Back"]);
    player.shot("menu");
    player.press(&["Rules"]);
    for page in 1..=3 {
        player.shot(&format!("rules-{page}"));
        player.step("tap 160 120");
    }
    player.press(&["Credits"]);
    player.shot("credits");
    player.step("tap 160 120");
    player.press(&["More"]);
    player.shot("more");
    player.press(&["Back"]);
}

fn win_on_easy(player: &mut Player) {
    numbered_game(player, 0, "7");
    player.press(&["Hint"]);
    player.shot("hint-clues");
    player.press(&["Hint"]);
    player.shot("hint");
    player.press(&["Why", "Why"]);
    player.shot("why");
    player.press(&["Lesson"]);
    player.step("wait 1000");
    player.press(&["Example"]);
    player.shot("lesson");
    player.press(&["Close", "Back"]);
    player.press(&["Odds"]);
    player.shot("odds");
    player.press(&["Odds", "Pause"]);
    player.shot("paused");
    player.press(&["Resume"]);
    player.follow_hints_until(|_| false);
    player.shot("win");
    player.press(&["Menu"]);
}

fn lose_on_expert(player: &mut Player, hints: usize) {
    numbered_game(player, 4, "2");
    for _ in 0..hints {
        player.press(&["Hint", "Hint"]);
        player.obey_hint();
    }
    player.follow_hints_until(|player| !player.hinted("mines").is_empty());
    player.shot("expert-hint");
    player.press(&["Why"]);
    player.shot("expert-why");
    player.press(&["Close"]);
    let mine = player.hinted("mines")[0];
    player.press(&["Odds"]);
    player.hold(mine, 400);
    player.shot("expert-odds");
    player.lift(100);
    player.tap(mine);
    player.step("wait 1500");
    player.shot("expert-loss");
    player.press(&["Replay", "Pause"]);
    player.step("wait 1000");
    player.step("tap 200 228");
    player.shot("replay");
    player.step("wait 1000");
    player.press(&["Next"]);
    player.shot("finding");
    player.press(&["Close"]);
    player.press(&["Back", "Menu"]);
}

fn too_dense(player: &mut Player) {
    player.press(&["More", "Custom", "Width -5", "Height -5", "Mines +10", "Mines +10"]);
    player.shot("custom");
    player.press(&["Play"]);
    player.tap([3, 3]);
    player.step("wait 3000");
    player.shot("no-deal");
    player.press(&["Menu"]);
}

fn statistics(player: &mut Player) {
    player.shot("menu-continue");
    player.press(&["Statistics"]);
    player.shot("statistics");
    player.press(&["Details"]);
    player.shot("details");
    player.press(&["Back", "History"]);
    player.shot("history");
    player.press(&["Back", "Reset"]);
    player.shot("confirm-reset");
    player.press(&["Cancel"]);
}

/// The buttons that set the custom size to 30x20 with 124 mines, from the menu and back to it.
pub fn largest_size() -> Vec<&'static str> {
    [&["More", "Custom"][..], &["Width +5"; 4], &["Height +5"; 2], &["Mines +10"; 10], &["Back"; 2]]
        .concat()
}

/// A person's zoomed play on Expert or on 30x20: drags into each corner, then follows hints.
pub fn zoomed_play(largest: bool, hints: usize) -> Vec<Entry> {
    let (mut player, mut dice) = (Player::new(&[]), Dice::new(1));
    let hand = Hand { aim: 2.0, jitter: 1.0 };
    player.step("wait 3600");
    if largest {
        player.press(&largest_size());
    }
    numbered_game(&mut player, if largest { 5 } else { 4 }, "1");
    player.press(&["Zoom"]);
    let bottom = if largest { 19 } else { 15 };
    for corner in [[0, 0], [29, bottom]] {
        player.touch(corner, hand, &mut dice, 700);
        player.shot("zoomed");
        player.touch(corner, hand, &mut dice, 700);
    }
    for _ in 0..hints {
        player.press(&["Hint", "Hint"]);
        player.shot("zoomed");
        for (kind, ms) in [("mines", 700), ("safe", 100)] {
            if let Some(&cell) = player.hinted(kind).first() {
                player.touch(cell, hand, &mut dice, ms);
            }
        }
    }
    assert_eq!(player.state(), "playing");
    player.finish()
}

/// The whole tour in one theme, with that many hints followed on Expert.
pub fn tour(theme: &str, expert_hints: usize) -> Vec<Entry> {
    let mut player = Player::new(&["--seed", "1"]);
    menus(&mut player, theme);
    win_on_easy(&mut player);
    lose_on_expert(&mut player, expert_hints);
    too_dense(&mut player);
    statistics(&mut player);
    player.finish()
}

/// Whether a pixel of a shot may show the clock, or a figure that depends on it.
pub fn shows_time(name: &str, (x, y): (usize, usize)) -> bool {
    let within =
        |xs: std::ops::Range<usize>, ys: std::ops::Range<usize>| xs.contains(&x) && ys.contains(&y);
    match name {
        "win" => within(260..312, 68..83) || within(260..312, 98..113),
        "expert-loss" => within(8..312, 198..218) || within(8..76, 220..238),
        "history" => within(200..266, 38..110),
        "paused" => within(32..288, 94..112),
        "replay" => within(10..110, 198..213),
        "hint-clues" | "hint" | "odds" | "continued" => within(118..166, 10..26),
        "expert-hint" | "expert-odds" | "played" | "zoomed" => within(82..134, 19..33),
        _ => false,
    }
}
