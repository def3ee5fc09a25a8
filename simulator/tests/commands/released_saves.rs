//! The files that release 567ab57 stored, in today's two commands.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::run_in;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/tests/released_saves/567ab57");
/// The safe cells that the game in hand has left.
const LEFT_TO_DIG: [[i64; 2]; 5] = [[2, 0], [4, 0], [8, 4], [7, 5], [8, 8]];

fn folder_with(name: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(Path::new(FILES).join(name), folder.path().join(name)).unwrap();
    folder
}

fn printed_then(command: &str) -> Value {
    fs::read_to_string(format!("{FILES}/{command}.json")).unwrap().parse().unwrap()
}

fn printed_now(folder: &TempDir, command: &str) -> Value {
    let run = run_in(folder.path(), &format!("mines {command} --json --data-dir ."), "");
    assert_eq!(run.err, "");
    run.json().remove(0)
}

/// A later release may add fields.
fn has_all_of(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(name, then)| now.get(name).is_some_and(|now| has_all_of(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| has_all_of(now, then))
        }
        _ => now == then,
    }
}

#[test]
fn the_statistics_and_the_history_read_as_they_did() {
    for name in ["saves.bin", "MINES.SAV"] {
        for command in ["stats", "history"] {
            let now = printed_now(&folder_with(name), command);
            assert!(has_all_of(&now, &printed_then(command)), "{command} of {name}: {now}");
        }
    }
}

#[test]
fn the_game_in_hand_is_continued_and_finished() {
    let folder = folder_with("saves.bin");
    let board_after = |steps: &str| {
        let script = format!("wait 3000\nbutton Continue\n{steps}dump\n");
        let run = run_in(folder.path(), "mines-sim --data-dir . --script -", &script);
        assert_eq!(run.err, "");
        run.json()[0]["board"].clone()
    };
    let board = board_after("");
    assert_eq!(json!([board["state"], board["rows"][6]]), json!(["playing", "FF2F2FF5."]));
    let [left, top, side] = ["x", "y", "cell"].map(|field| board[field].as_i64().unwrap());
    let tap = |[x, y]: [i64; 2]| {
        format!("tap {} {}\n", left + x * side + side / 2, top + y * side + side / 2)
    };
    assert_eq!(board_after(&LEFT_TO_DIG.map(tap).concat())["state"], "won");

    let (now, then) = (printed_now(&folder, "history"), printed_then("history"));
    let (game, earlier) = now.as_array().unwrap().split_last().unwrap();
    let kept = &then.as_array().unwrap()[1..];
    assert!(has_all_of(&json!(earlier[earlier.len() - kept.len()..]), &json!(kept)));
    let result = json!({"outcome": "won", "grade": "chains", "assisted": true, "clicks": 36});
    assert!(has_all_of(game, &result), "{game}");

    // With help it adds a win, and no record.
    let mut expected = printed_then("stats");
    for row in ["/hard", "/hard/deals/no-guess", "/hard/grades/chains"] {
        let wins = &mut expected.pointer_mut(row).unwrap()["wins"];
        *wins = json!(wins.as_u64().unwrap() + 1);
    }
    assert!(has_all_of(&printed_now(&folder, "stats"), &expected));
}
