//! What the next start does about a kill, and about saves that have lost their newest part.

use std::fs;
use std::path::Path;

use mines_core::store::CAPACITY;

use super::{BOARD, run_in};

const WIN: &str = "tap 147 122\ntap 147 150\ntap 147 178\n";
const LOSE: &str = "tap 147 122\ntap 147 94\n";

/// Returns the warnings.
fn play(folder: &Path, script: &str) -> String {
    let run = run_in(folder, &format!("mines-sim --script - --data-dir . --board {BOARD}"), script);
    assert_eq!(run.code, Some(0), "{}", run.err);
    run.err
}

fn names(folder: &Path) -> Vec<String> {
    let files = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        files.map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn drafts_are_removed_and_other_files_stay() {
    let folder = tempfile::tempdir().unwrap();
    let (data, replays) = (folder.path(), folder.path().join("replays"));
    play(data, WIN);
    let kept = names(&replays);
    for folder in [data, &replays] {
        fs::write(folder.join(".mines-draft-a1B2c3"), "MIN").unwrap();
        fs::write(folder.join(".tmpa1B2c3"), [0xFF; CAPACITY]).unwrap();
    }
    fs::write(data.join(".tmpTheirs"), "another program's").unwrap();
    assert_eq!(play(data, ""), "");
    assert_eq!(names(data), [".tmpTheirs", "lock", "replays", "saves.bin"]);
    assert_eq!(names(&replays), kept);
}

#[test]
fn the_last_game_gets_its_missing_replay_once() {
    let folder = tempfile::tempdir().unwrap();
    let (data, replays) = (folder.path(), folder.path().join("replays"));
    let practice = format!("{LOSE}wait 2000\nbutton Retry\n{WIN}");
    for script in [WIN, WIN, LOSE, WIN, &practice] {
        play(data, script);
        let before = names(&replays);
        let newest = replays.join(before.last().unwrap());
        let bytes = fs::read(&newest).unwrap();
        fs::remove_file(newest).unwrap();
        for _ in 0..2 {
            assert_eq!(play(data, ""), "");
            let after = names(&replays);
            assert_eq!(after.len(), before.len(), "{script}");
            assert!(fs::read(replays.join(after.last().unwrap())).unwrap() == bytes);
        }
    }
}

#[test]
fn a_replay_that_another_release_wrote_is_not_written_again() {
    let folder = tempfile::tempdir().unwrap();
    let (data, replays) = (folder.path(), folder.path().join("replays"));
    play(data, WIN);
    let before = names(&replays);
    let file = replays.join(&before[0]);
    let text = fs::read_to_string(&file).unwrap();
    fs::write(file, text.replace("Width:", "Version: 0.0\nWidth:")).unwrap();
    play(data, "");
    assert_eq!(names(&replays), before);
}

#[test]
fn a_lost_first_sector_is_told_copied_aside_and_costs_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let (data, saves) = (folder.path(), folder.path().join("saves.bin"));
    let stats = || run_in(data, "mines stats --json --data-dir .", "");
    // With no lull, the older bank is not erased.
    let forfeits = "key F2\ntap 119 122\n".repeat(10);
    let mut bytes = vec![0xFF; CAPACITY];
    while bytes[CAPACITY / 2 + 6000..].iter().all(|&byte| byte == 0xFF) {
        play(data, &forfeits);
        bytes = fs::read(&saves).unwrap();
    }
    let whole = stats().out;
    assert!(bytes.starts_with(b"MINE"));
    bytes[CAPACITY / 2..][..2048].fill(0);
    fs::write(&saves, &bytes).unwrap();

    assert!(stats().err.contains("damaged"));
    assert!(play(data, "").contains("a copy is kept"));
    assert!(fs::read(data.join("saves.damaged-1.bin")).unwrap() == bytes);
    assert_eq!((play(data, ""), stats().out), (String::new(), whole));
}
