//! Other programs read what we write.

use mines_tests::build::{output, program, sgt_mines, toollib};
use mines_tests::player::Player;
use mines_tests::tour::numbered_game;
use serde_json::Value;

#[test]
fn sgt_mines_opens_our_ids() {
    for size in ["easy", "hard", "expert", "5x11n10"] {
        for id in
            output(program("mines").args(["generate", size, "--count", "3", "--seed", "1"])).lines()
        {
            assert_eq!(output(sgt_mines().args(["--generate", "1", id])).trim(), id);
            assert!(
                !sgt_mines()
                    .args(["--generate", "1", &id[..id.len() - 1]])
                    .output()
                    .unwrap()
                    .status
                    .success()
            );
        }
    }
}

#[test]
fn ms_toollib_reads_our_replays() {
    for (turns, wins) in [(0, true), (3, true), (4, false)] {
        let folder = tempfile::tempdir().unwrap();
        let (data, file) = (folder.path().to_str().unwrap(), folder.path().join("game.evf"));
        let mut player = Player::new(&["--data-dir", data]);
        player.step("wait 3000");
        numbered_game(&mut player, turns, "5");
        if player.follow_hints_until(|player| !wins && !player.hinted("mines").is_empty()) {
            player.tap(player.hinted("mines")[0]);
        }
        player.finish();
        output(program("mines").arg("export").arg(&file).args(["--data-dir", data]));
        let ours: Value =
            output(program("mines").args(["info", "--json"]).arg(&file)).parse().unwrap();
        let theirs: Value = output(toollib().arg("replay").arg(&file)).parse().unwrap();
        for field in ["width", "height", "3bv", "solved_3bv", "time_ms"] {
            assert_eq!(ours[field], theirs[field], "{field}");
        }
        assert_eq!((ours["outcome"] == "won", theirs["won"].as_bool()), (wins, Some(wins)));
    }
}
