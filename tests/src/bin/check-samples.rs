//! Checks the commands against other programs' files, in the folder given as its argument:
//! `expected.tsv` with the files it names, and `tatham-ids.tsv`.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

use mines_tests::build::{output, program};
use mines_tests::player::Player;
use serde_json::Value;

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

fn assert_info(board: &OsStr, row: &Row, with_moves: bool) {
    let info: Value = output(program("mines").args(["info", "--json"]).arg(board)).parse().unwrap();
    for field in OF_A_BOARD.iter().chain(OF_A_REPLAY.iter().filter(|_| with_moves)) {
        if let Some(expected) = row.get(*field).filter(|value| *value != "-") {
            assert_eq!(info[field].to_string().trim_matches('"'), expected, "{field} of {board:?}");
        }
    }
}

/// Checks a board as it is and in every format, and returns it as an ID.
fn check(board: &OsStr, row: &Row) -> String {
    let folder = tempfile::tempdir().unwrap();
    assert_info(board, row, true);
    for (name, with_moves) in
        [("a.rawvf", true), ("a.evf", true), ("a.mbf", false), ("a.txt", false)]
    {
        let converted = folder.path().join(name);
        output(program("mines").arg("convert").arg(board).arg(&converted));
        assert_info(converted.as_os_str(), row, with_moves);
    }
    fs::read_to_string(folder.path().join("a.txt")).unwrap().trim().into()
}

fn main() {
    let folder = PathBuf::from(env::args_os().nth(1).expect("give the folder of samples"));
    let (files, ids) = (table(&folder.join("expected.tsv")), table(&folder.join("tatham-ids.tsv")));
    for row in &files {
        check(folder.join(&row["file"]).as_os_str(), row);
    }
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
    println!("{} files and {} IDs match, also after conversion.", files.len(), ids.len());
}
