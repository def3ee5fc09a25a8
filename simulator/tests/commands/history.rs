//! `mines history`, and the replays in the data folder.

use std::fs;
use std::path::Path;

use serde_json::json;

use super::{BOARD, Run, run_in};

/// Plays `BOARD` with the keyboard, whose cursor starts on A1, and switches off at once.
fn play(folder: &Path, keys: &str) -> Run {
    let script: String = keys.split(' ').map(|key| format!("wait 100\nkey {key}\n")).collect();
    let line = format!("mines-sim --board {BOARD} --data-dir data --script -");
    let run = run_in(folder, &line, &script);
    assert_eq!(run.code, Some(0), "{}", run.err);
    run
}

const LOSE: &str = "Right Right Right Right Enter";
const WIN: &str = "Right Right Right Right Down Enter Down Enter Down Enter";

#[test]
fn the_history_prints_three_ways_and_agrees_with_the_replays() {
    let folder = tempfile::tempdir().unwrap();
    let mines = |line: &str| run_in(folder.path(), &format!("mines {line}"), "");
    assert_eq!(mines("history --data-dir data --json").json(), [json!([])]);
    assert!(mines("history --data-dir data").out.contains("empty"));
    for keys in [WIN, "Right", LOSE] {
        play(folder.path(), keys);
    }

    let games = mines("history --data-dir data --json").json().remove(0);
    let files = fs::read_dir(folder.path().join("data/replays")).unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    assert_eq!((games.as_array().unwrap().len(), names.len()), (2, 2));
    for (index, outcome) in ["won", "lost"].into_iter().enumerate() {
        let (game, name) = (&games[index], &names[index]);
        assert!(name.ends_with(&format!("Z-4x4n2-{outcome}.rawvf")), "{name}");
        let replay = mines(&format!("info data/replays/{name} --json")).json().remove(0);
        for key in ["outcome", "time_ms", "3bv", "solved_3bv", "clicks"] {
            assert_eq!(game[key], replay[key], "{key}");
        }
        let board = mines(&format!("info {} --json", game["id"].as_str().unwrap())).json();
        assert_eq!((&board[0]["3bv"], &game["deal"]), (&game["3bv"], &json!("loaded")));
    }
    assert_eq!((&games[0]["cause"], &games[1]["cause"]), (&json!(null), &json!("mine")));

    let csv = mines("history --data-dir data --csv").out;
    assert!(csv.starts_with("size,deal,outcome,time_ms,3bv,clicks,id,"), "{csv}");
    assert!(csv.lines().nth(2).unwrap().contains(&games[1]["id"].to_string()), "{csv}");
    let table = mines("history --data-dir data").out;
    assert!(table.lines().nth(2).unwrap().contains("mine ("), "{table}");
    mines("history --json --csv").assert_fails(2, "cannot be used with");
}

#[test]
fn a_replay_that_cannot_be_written_is_only_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/replays"), "").unwrap();
    let run = play(folder.path(), WIN);
    assert_eq!(run.err.matches("replay of this game is not kept").count(), 1, "{}", run.err);
    let games = run_in(folder.path(), "mines history --data-dir data --json", "").json();
    assert_eq!(games[0][0]["outcome"], "won");
}

#[test]
fn a_second_simulator_keeps_no_replay() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    let lock = fs::File::create(folder.path().join("data/lock")).unwrap();
    lock.lock().unwrap();
    assert!(play(folder.path(), WIN).err.contains("another simulator"));
    assert!(!folder.path().join("data/replays").exists());
}
