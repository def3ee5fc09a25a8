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
    let newer = b"MINE\x02\0\0\0\x01\0\0\0\x58\x46\xF3\x96";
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
