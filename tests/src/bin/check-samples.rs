//! Checks the commands against other programs' files, in the folder given as its argument:
//! `expected.tsv` and `replays/expected.tsv` with the files they name, `replays/figures.tsv`
//! and `tatham-ids.tsv`.
//! A second argument is the folder of files that were once misread.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use mines_tests::build::{output, program};
use mines_tests::player::Player;
use serde_json::{Value, json};

type Row = HashMap<String, String>;

const OF_A_BOARD: [&str; 5] = ["width", "height", "mines", "3bv", "openings"];
const OF_A_REPLAY: [&str; 4] = ["solved_3bv", "time_ms", "outcome", "clicks"];

fn table(path: &Path) -> Vec<Row> {
    let text = fs::read_to_string(path).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(String::from));
    let header = lines.next().unwrap();
    let rows: Vec<Row> = lines.map(|fields| header.clone().zip(fields).collect()).collect();
    assert!(!rows.is_empty());
    rows
}

fn assert_info(board: &OsStr, row: &Row, with_moves: bool) -> Value {
    let run = program("mines").args(["info", "--json"]).arg(board).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stderr), "", "{board:?} is a sound file");
    let info: Value = serde_json::from_slice(&run.stdout).unwrap();
    for field in OF_A_BOARD.iter().chain(OF_A_REPLAY.iter().filter(|_| with_moves)) {
        if let Some(expected) = row.get(*field).filter(|value| *value != "-") {
            assert_eq!(info[field].to_string().trim_matches('"'), expected, "{field} of {board:?}");
        }
    }
    info
}

/// Checks a board as it is and in every format, and returns it as an ID.
fn check(board: &OsStr, row: &Row) -> String {
    let folder = tempfile::tempdir().unwrap();
    let player = assert_info(board, row, true)["player"].take();
    assert!(!player.to_string().contains(char::REPLACEMENT_CHARACTER), "the name in {board:?}");
    for (name, with_moves) in
        [("a.rawvf", true), ("a.evf", true), ("a.mbf", false), ("a.txt", false)]
    {
        let converted = folder.path().join(name);
        output(program("mines").arg("convert").arg(board).arg(&converted));
        let info = assert_info(converted.as_os_str(), row, with_moves);
        if with_moves && !player.is_null() {
            assert_eq!(info["player"], player, "{board:?} as {name}");
        }
    }
    fs::read_to_string(folder.path().join("a.txt")).unwrap().trim().into()
}

/// The simulator shows the replay, if its board fits the screen.
fn assert_is_shown(file: &Path, row: &Row) {
    let side = |name: &str| row[name].parse::<u32>().unwrap();
    if side("width") <= 30 && side("height") <= 20 {
        let mut player = Player::new(&["--replay", file.to_str().unwrap()]);
        player.step("wait 500");
        assert_eq!(player.seen["screen"], "replay", "{file:?} in the simulator");
        player.finish();
    }
}

/// Each game's values of `fields`, which must come with no warning.
fn values(tool: &str, path: &Path, fields: &[&str]) -> Value {
    let run = program("mines").args([tool, "--json"]).arg(path).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&run.stderr), "", "{path:?} is sound");
    let of_line = |line: &str| {
        let game: Value = line.parse().unwrap();
        fields.iter().map(|field| game.pointer(field).cloned()).collect::<Value>()
    };
    String::from_utf8(run.stdout).unwrap().lines().map(of_line).collect()
}

/// The figures that players compare, in a replay and in its copies.
fn check_figures(file: &Path, row: &Row) {
    let folder = tempfile::tempdir().unwrap();
    let mut files = vec![file.to_path_buf()];
    for name in ["a.rawvf", "a.evf"] {
        files.push(folder.path().join(name));
        output(program("mines").arg("convert").arg(file).arg(folder.path().join(name)));
    }
    for read in &files {
        let info: Value =
            output(program("mines").args(["info", "--json"]).arg(read)).parse().unwrap();
        for field in ["zini", "left", "right", "chords", "effective", "path", "stnb"] {
            let expected: f64 = row[field].parse().unwrap();
            let slack = match field {
                "path" => expected / 10.0,
                "stnb" => 0.006,
                _ => 0.0,
            };
            // The table has 0 for an STNB that is null.
            let found = info[field].as_f64().unwrap_or(0.0);
            assert!((found - expected).abs() <= slack, "{field} of {file:?} as {read:?}: {found}");
        }
    }
}

fn check_faults(folder: &Path) {
    let cases = [
        ("info", "left-chord-won.rawvf", &["/outcome", "/solved_3bv"][..], json!([["won", 5]])),
        ("review", "left-chord-won.rawvf", &["/survival", "/findings"], json!([[1.0, []]])),
        ("info", "left-chord-lost.rawvf", &["/outcome"], json!([["lost"]])),
        (
            "review",
            "left-chord-lost.rawvf",
            &["/findings/1/fatal", "/findings/1/wrong_flag"],
            json!([[true, [0, 2]]]),
        ),
        (
            "review",
            "two-games.evfs",
            &["/outcome", "/time_ms"],
            json!([["won", 4000], ["lost", 2000]]),
        ),
        ("info", "small.board", &["/width", "/height", "/mines", "/3bv"], json!([[4, 4, 2, 5]])),
    ];
    for (tool, file, fields, expected) in cases {
        assert_eq!(values(tool, &folder.join(file), fields), expected, "{tool} {file}");
    }
    println!("The files that were once misread give the right results.");
}

fn main() {
    if let Some(faults) = env::args_os().nth(2) {
        check_faults(Path::new(&faults));
    }
    let folder = PathBuf::from(env::args_os().nth(1).expect("give the folder of samples"));
    let mut files = 0;
    for folder in [folder.clone(), folder.join("replays")] {
        for row in table(&folder.join("expected.tsv")) {
            let file = folder.join(&row["file"]);
            check(file.as_os_str(), &row);
            if row["outcome"] != "-" {
                assert_is_shown(&file, &row);
            }
            files += 1;
        }
    }
    for row in table(&folder.join("replays/figures.tsv")) {
        check_figures(&folder.join("replays").join(&row["file"]), &row);
    }
    let ids = table(&folder.join("tatham-ids.tsv"));
    for row in &ids {
        for id in [&row["id"], &row["unmasked_id"]] {
            assert_eq!(check(id.as_ref(), row), row["unmasked_id"]);
        }
        if !row["generated_from"].contains("a#") {
            let mut player = Player::new(&["--board", &row["id"]]);
            let guessed = player.follow_hints_until(|player| !player.hinted("guess").is_empty());
            assert!(!guessed && player.state() == "won", "hints alone do not clear {}", row["id"]);
            player.finish();
        }
    }
    println!("{files} files and {} IDs match, also after conversion.", ids.len());
}
