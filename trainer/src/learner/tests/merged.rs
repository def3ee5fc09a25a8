//! Logs with lines from elsewhere: other devices, other players and wrong clocks.

use serde_json::{Value, json};

use super::player::{Player, START};
use crate::learner::*;

#[test]
fn a_puzzle_that_was_answered_on_two_devices_counts_once() {
    let [mut here, mut there] = [(); 2].map(|()| Player::with_a_card());
    let shared = here.log.len();
    there.now += HOUR;
    for (player, right) in [(&mut here, false), (&mut there, true)] {
        for plan in [Plan::Round, Plan::Rated] {
            player.start(plan);
            player.answer(right, false);
        }
    }
    let alone = here.learner.clone();
    there.log[shared..].iter().for_each(|(_, line)| here.learner.add_line(line, there.now));
    assert_eq!(here.learner, alone);

    there.next();
    here.learner.add_line(&there.answer(true, false).line.unwrap(), there.now);
    assert_eq!(here.learner.rating.answers, 2, "another puzzle counts");
}

#[test]
fn a_replay_of_ones_own_game_is_not_studied_again() {
    let mut player = Player::new();
    player.lose(1, &json!({ "source": "browser", "key": "own-game" }));
    player.lose(1, &json!({ "player": "Ann" }));
    player.lose(2, &json!({ "player": "Ann" }));
    player.log(player.learner.claim_line("Ann", true, player.stamp()));
    let studied = player.learner.games.studied();
    assert_eq!((studied.len(), studied[1].0, player.when().len()), (2, "own-game", 2));
}

#[test]
fn a_claim_can_be_changed_whatever_the_clock_said() {
    let mut player = Player::new();
    player.lose(1, &json!({ "player": "Ann" }));
    let line = player.learner.claim_line("Ann", true, player.stamp());
    let mut without_a_turn: Value = serde_json::from_str(&line).unwrap();
    without_a_turn.as_object_mut().unwrap().remove("turn");
    player.log(without_a_turn.to_string());
    assert_eq!(player.when().len(), 1);
    for (day, mine) in [(365, false), (2, true), (1, false)] {
        player.now = START + day * DAY;
        player.log(player.learner.claim_line("Ann", mine, player.stamp()));
        assert_eq!(player.standing().deck().claims[0].is_mine, Some(mine));
    }
}

#[test]
fn claimed_replays_outlast_those_of_others_and_leave_room_for_new_ones() {
    let mut learner = Learner::default();
    let mut import = |player: &str, keys: std::ops::Range<u32>, mine: bool| {
        for key in keys {
            let line = json!({
                "type": "game", "source": "replay", "player": player,
                "key": format!("{key:04}"), "date": "2020-01-01T00:00:00Z",
            });
            learner.add_line(&line.to_string(), START);
        }
        learner.add_line(&learner.claim_line(player, mine, Stamp { now: START, key: 0 }), START);
        let studied = learner.games.studied();
        format!("{} up to {}", studied.len(), studied[0].0)
    };
    assert_eq!(import("Ann", 0..30, true), "30 up to 0029");
    assert_eq!(import("Bob", 30..630, false), "30 up to 0029");
    assert_eq!(import("Ann", 630..1230, true), "100 up to 1229");
    assert_eq!(import("Ann", 1230..1240, true), "100 up to 1239");
    assert_eq!(import("Bob", 1240..1840, false), "100 up to 1239");
}
