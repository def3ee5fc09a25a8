//! Other programs' replays serve every command that takes a board.

use std::fs;

use mines_recorders::Game;
use serde_json::json;

use super::{run, run_in};

#[test]
fn a_replay_is_known_by_its_content_in_every_command() {
    let folder = tempfile::tempdir().unwrap();
    let game = Game { player: b"\xC0\xEE\xC3\xF7".into(), ..Game::example() };
    for bytes in [game.avf(52), game.rmv(1), game.mvf(b'5'), game.evf(4)] {
        fs::write(folder.path().join("game.txt"), bytes).unwrap();
        let run = |line: &str, input: &str| run_in(folder.path(), line, input);
        assert_eq!(run("mines convert game.txt copy.rawvf --force", "").err, "");
        for name in ["game.txt", "copy.rawvf"] {
            let info = &run(&format!("mines info {name} --json"), "").json()[0];
            let facts = ["outcome", "time_ms", "clicks", "player"].map(|field| &info[field]);
            assert_eq!(json!(facts), json!(["won", 2570, 5, "李明"]));
            let figures = ["zini", "left", "right", "chords", "effective", "no_flags", "path"];
            let figures = json!(figures.map(|field| &info[field]));
            assert_eq!(figures, json!([info["3bv"], 2, 1, 2, 3, false, 14.02]));
        }
        let board = |option: &str| {
            run(&format!("mines-sim --script - {option} game.txt"), "wait 4000\ndump").json()[0]["board"].take()
        };
        assert_eq!(board("--replay")["state"], "won");
        assert_eq!(board("--seed 1")["state"], "won", "the file alone");
        assert_eq!(board("--board")["rows"][0], "02......");
        assert_eq!(run("mines odds game.txt --json", "").json()[0]["probabilities"][0][2], 1.0);
    }
}

#[test]
fn a_board_opens_by_its_name_alone_and_info_explains_its_zini() {
    let dump = &run("mines-sim 4x4:0,0,u1002 --script -", "dump").json()[0];
    assert_eq!((&dump["screen"], &dump["board"]["state"]), (&json!("game"), &json!("playing")));
    assert!(
        run("mines info 3x3:u080", "").out.contains("ZiNi        5        The clicks it takes")
    );
}

#[test]
fn a_result_that_the_events_belie_is_a_warning() {
    let info = run("mines info - --json", &Game { won: true, ..Game::begun() }.rmv(2));
    assert_eq!(info.json()[0]["outcome"], "unfinished");
    assert!(
        info.err.starts_with("warning: standard input: it says the game was won"),
        "{}",
        info.err
    );
}

#[test]
fn the_simulator_says_first_that_the_events_belie_the_result() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("odd"), Game { won: true, ..Game::begun() }.rmv(2)).unwrap();
    let screen = run_in(folder.path(), "mines-sim --replay odd --script -", "dump").out;
    assert!(screen.contains("The file says the game was won"), "{screen}");
}
