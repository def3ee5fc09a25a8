use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Child;

use serde_json::json;

use super::{BOARD, command, run_in};

const WIN: &str = "tap 147 122\nwait 1000\ntap 147 150\ntap 147 178\n";

fn simulator() -> String {
    format!("mines-sim --script - --data-dir data --board {BOARD}")
}

fn wins(folder: &Path) -> u64 {
    run_in(folder, "mines stats --json --data-dir data", "").json()[0]["4x4n2"]["wins"]
        .as_u64()
        .unwrap_or(0)
}

/// A simulator that has performed the script, and waits for more.
fn left_running(folder: &Path, script: &str) -> Child {
    let mut child = command(folder, &simulator()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{script}\ndump").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn a_result_outlasts_sigkill() {
    let folder = tempfile::tempdir().unwrap();
    let mut child = left_running(folder.path(), "tap 147 122\ntap 147 150\npress 147 178\nrelease");
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(wins(folder.path()), 1);
}

#[cfg(unix)]
#[test]
fn the_game_in_hand_is_saved_on_a_signal() {
    for signal in ["-INT", "-TERM"] {
        let folder = tempfile::tempdir().unwrap();
        let mut child = left_running(folder.path(), "wait 500\ntap 147 122");
        // Held open, since the end of the script would save too.
        let _input = child.stdin.take();
        std::process::Command::new("sh")
            .arg("-c")
            .arg(format!("kill {signal} {}", child.id()))
            .status()
            .unwrap();
        assert!(child.wait().unwrap().success());
        let dump = run_in(
            folder.path(),
            "mines-sim --script - --data-dir data",
            "wait 3000\nbutton Continue\ndump",
        )
        .json();
        assert_eq!(dump[0]["board"]["rows"][1], "0011");
    }
}

#[test]
fn a_second_simulator_leaves_the_first_ones_data_alone() {
    let folder = tempfile::tempdir().unwrap();
    let mut first = left_running(folder.path(), WIN);
    let second = run_in(folder.path(), &simulator(), &format!("dump\n{WIN}"));
    assert!(second.out.contains("Another window") && second.err.contains("another simulator"));
    assert!(second.code == Some(0) && second.out.contains("NOT SAVING"));
    assert!(first.wait().unwrap().success());
    assert_eq!(wins(folder.path()), 1);
}

#[test]
fn a_damaged_file_is_copied_aside_and_what_is_valid_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join("data").join(name);
    run_in(folder.path(), &simulator(), WIN);
    let cut = fs::read(file("saves.bin")).unwrap()[..2000].to_vec();
    fs::write(file("saves.bin"), &cut).unwrap();
    assert!(run_in(folder.path(), &simulator(), WIN).err.contains("damaged"));
    assert_eq!((fs::read(file("saves.damaged-1.bin")).unwrap(), wins(folder.path())), (cut, 2));
    assert_eq!(run_in(folder.path(), &simulator(), "").err, "");

    fs::write(file("saves.bin"), "someone else's file").unwrap();
    run_in(folder.path(), &simulator(), "");
    assert_eq!(fs::read_to_string(file("saves.damaged-2.bin")).unwrap(), "someone else's file");
    assert_eq!(run_in(folder.path(), &simulator(), "").err, "");
}

#[test]
fn a_file_from_a_newer_version_is_left_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let newer = b"MINE\x03\0\0\0\x01\0\0\0\xC6\x46\x59\x5A";
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/saves.bin"), newer).unwrap();
    assert!(run_in(folder.path(), &simulator(), &format!("{WIN}dump")).out.contains("YOU WIN"));
    assert_eq!(fs::read(folder.path().join("data/saves.bin")).unwrap(), newer);
    run_in(folder.path(), "mines stats --data-dir data", "").assert_fails(1, "newer version");
}

#[test]
fn an_unusable_folder_does_not_stop_play() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("data"), "").unwrap();
    let run = run_in(folder.path(), &simulator(), &format!("dump\n{WIN}dump"));
    assert!(run.out.contains("Saving does not work") && run.out.contains("YOU WIN"));
    assert!(run.code == Some(0) && run.json()[1]["text"].to_string().contains("NOT SAVING"));
}

#[test]
fn an_empty_file_is_damage() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/saves.bin"), "").unwrap();
    assert!(run_in(folder.path(), "mines stats --data-dir data", "").err.contains("damaged"));
    let run = run_in(folder.path(), &simulator(), "dump");
    assert!(run.code == Some(0) && run.err.contains("damaged") && run.out.contains("damaged"));
    assert_eq!(run_in(folder.path(), &simulator(), "").err, "");
}

#[test]
fn a_failed_write_is_told_tried_again_and_fails_the_script() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("data/saves.bin");
    let mut child = left_running(folder.path(), "wait 500");
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    let mut shows_the_sign = |script: &str| {
        writeln!(child.stdin.as_mut().unwrap(), "{script}\ndump").unwrap();
        answers.next().unwrap().unwrap().contains("NOT SAVING")
    };
    // A folder in the file's place stops even root from writing.
    fs::remove_file(&file).unwrap();
    fs::create_dir(&file).unwrap();
    assert!(shows_the_sign(WIN));
    assert!(shows_the_sign(&format!("button Retry\n{WIN}")));
    fs::remove_dir(&file).unwrap();
    assert!(shows_the_sign("button Retry\nwait 60000"));
    assert!(!shows_the_sign(WIN));
    assert_eq!(wins(folder.path()), 1);
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("tried again at the next result"));
}

#[test]
fn the_last_game_is_exported_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input: &str| run_in(folder.path(), line, input);
    run("mines export game.evf --data-dir data", "").assert_fails(1, "no finished game");
    run(&simulator(), WIN);
    run("mines export game.evf --data-dir data", "");
    let info = &run("mines info game.evf --json", "").json()[0];
    assert_eq!(
        [&info["outcome"], &info["time_ms"], &info["clicks"], &info["solved_3bv"]],
        [&json!("won"), &json!(1400), &json!(4), &json!(4)]
    );
    let dump = &run("mines-sim --script - --replay game.evf", "wait 3000\ndump").json()[0];
    assert_eq!([&dump["screen"], &dump["board"]["state"]], ["replay", "won"]);
}

#[test]
fn an_export_of_practice_is_marked_and_has_the_cards_clicks() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input: &str| run_in(folder.path(), line, input);
    let exported = |name: &str| {
        run(&format!("mines export {name} --force --data-dir data"), "");
        fs::read(folder.path().join(name)).unwrap()
    };
    let is_marked = || {
        let in_rawvf = String::from_utf8(exported("game.rawvf")).unwrap().contains("Mode: UPK");
        (in_rawvf, exported("game.evf")[9])
    };
    run(&simulator(), WIN);
    assert_eq!(is_marked(), (false, 0));

    let useless_click_and_a_slip = "tap 119 122\ntap 147 94\nwait 2000\nbutton Take back";
    let card = run(&simulator(), &format!("{useless_click_and_a_slip}\n{WIN}dump")).out;
    assert_eq!(is_marked(), (true, 1));
    let info = &run("mines info game.evf --json", "").json()[0];
    assert_eq!([&info["solved_3bv"], &info["clicks"]], [4, 5]);
    assert!(card.contains(r#""Efficiency","80%""#), "{card}");
}

#[test]
fn a_game_longer_than_the_log_says_what_is_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input: &str| run_in(folder.path(), line, input);
    let flags = "key f\n".repeat(1400);
    let script =
        format!("key Right\nkey Right\nkey Right\nkey Right\n{flags}{WIN}button Replay\ndump");
    assert!(run(&simulator(), &script).out.contains("its first 1279 moves are left out"));
    let export = run("mines export game.evf --data-dir data", "");
    assert!(export.code == Some(0) && export.err.contains("first 1279 clicks are left out"));
}

#[test]
fn a_graded_game_counts_for_its_grade_and_for_no_guess() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input: &str| run_in(folder.path(), line, input);
    run("mines-sim --script - --grade pairs --deal classic", "").assert_fails(2, "--deal no-guess");
    run("mines-sim --script - --grade hard", "")
        .assert_fails(2, "singles, pairs, chains or counting");
    let forfeit = "wait 3000\nbutton Easy\ntap 106 136\nkey F2\ntap 106 136";
    run("mines-sim --script - --grade pairs --data-dir data", forfeit);
    let easy = &run("mines stats --json --data-dir data", "").json()[0]["easy"];
    assert_eq!(
        [&easy["losses"], &easy["deals"]["no-guess"]["losses"], &easy["grades"]["pairs"]["losses"]],
        [1, 1, 1]
    );
}

#[test]
fn a_mistyped_folder_is_named_and_reads_as_an_empty_one() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("data")).unwrap();
    for command in ["stats", "stats --json", "history", "export game.evf"] {
        let run = |name| run_in(folder.path(), &format!("mines {command} --data-dir {name}"), "");
        let (empty, missing) = (run("data"), run("dtaa"));
        assert!(missing.err.contains("no folder dtaa") && !empty.err.contains("no folder"));
        assert_eq!((missing.code, missing.out), (empty.code, empty.out));
    }
    assert_eq!(run_in(folder.path(), "mines stats", "").err, "");
}
