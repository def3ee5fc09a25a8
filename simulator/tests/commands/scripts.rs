use serde_json::json;

use super::{BOARD, run, run_in};

#[test]
fn dump_describes_the_screen() {
    let dumps = run(
        "mines-sim --script - --seed 1",
        "dump\nwait 3000 # the title\n\nbutton Easy\r\ndump\ntap 106 136\ndump",
    )
    .json();
    assert_eq!((&dumps[0]["screen"], &dumps[0]["board"]), (&json!("title"), &json!(null)));
    let rows = ["......."; 7];
    let visible = json!({"x": 0, "y": 0, "w": 7, "h": 7});
    assert_eq!(
        dumps[1]["board"],
        json!({"x": 7, "y": 38, "cell": 28, "mines": 12, "state": "ready", "rows": rows, "visible": visible})
    );
    assert!(
        dumps[1]["buttons"]
            .as_array()
            .unwrap()
            .contains(&json!({"label": "Menu", "x": 4, "y": 4, "w": 28, "h": 28}))
    );
    assert_eq!(
        (&dumps[2]["board"]["state"], &dumps[2]["text"][0]),
        (&json!("playing"), &json!("12"))
    );
}

#[test]
fn a_seed_and_first_tap_give_one_board_everywhere() {
    let id = run("mines generate easy --seed 7", "").out;
    assert!(id.starts_with("7x7:1,4,u"));
    let rows = |line: &str, script: &str| run(line, script).json()[0]["board"]["rows"].clone();
    let loaded = rows(&format!("mines-sim --script - --board {}", id.trim()), "dump");
    assert_eq!(
        rows("mines-sim --script - --seed 7", "wait 3000\nbutton Easy\ntap 49 164\ndump"),
        loaded
    );
}

#[test]
fn keys_and_hints_work_in_a_script() {
    let dump = run(&format!("mines-sim --script - --board {BOARD}"), "key H\nkey h\ndump").json();
    assert_eq!(dump[0]["board"]["hint"]["safe"], json!([[3, 1], [3, 2], [3, 3]]));
}

#[test]
fn a_bad_step_names_its_line() {
    let cases = [
        ("wait 1\njump", "line 2: 'jump' is not a step"),
        ("wait 1\r\n\r\nwait 1\rjump", "line 4: 'jump'"),
        ("tap 320 0", "0 to 319"),
        ("wait -1", "milliseconds"),
        ("key Banana", "no key"),
        ("wait 3000\nbutton Quit", "which has Easy"),
    ];
    for (script, words) in cases {
        run("mines-sim --script -", script).assert_fails(1, words);
    }
}

#[test]
fn a_script_keeps_nothing_but_its_shots_and_ends_at_power() {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(
        folder.path(),
        &format!("mines-sim --script - --board {BOARD}"),
        "shot a.png\npower\ndump",
    );
    assert_eq!((run.json().len(), std::fs::read_dir(&folder).unwrap().count()), (0, 1));
    assert_eq!(
        std::fs::read(folder.path().join("a.png")).unwrap()[16..24],
        [0, 0, 1, 64, 0, 0, 0, 240]
    );
}

#[test]
fn a_hash_is_literal_only_inside_the_name_of_a_picture() {
    let cases = [
        ("shot game#1.png", "game#1.png"),
        ("SHOT game #1.PNG # the first, like old.png", "game #1.PNG"),
        ("shot 'game # 1.png'#quoted", "game # 1.png"),
        ("shot a.png#like old.png", "a.png"),
        ("shot first # like old.png", "first"),
        ("shot game#1", "game"),
        ("# shot a.png\nwait 1#b.png\nshot #.png", "#.png"),
    ];
    for (script, name) in cases {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), "mines-sim --script -", script).json();
        let files = std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name());
        assert_eq!(files.collect::<Vec<_>>(), [name], "{script}");
    }
}

#[test]
fn a_shot_replaces_only_a_picture() {
    let folder = tempfile::tempdir().unwrap();
    let read = |name| std::fs::read(folder.path().join(name)).unwrap();
    std::fs::write(folder.path().join("notes.png"), "my notes").unwrap();
    let script = "shot a.png\nwait 3000\nshot a.png\nshot b.png\nshot notes.png";
    run_in(folder.path(), "mines-sim --script -", script)
        .assert_fails(1, "line 5: notes.png exists");
    assert_eq!((read("a.png"), read("notes.png")), (read("b.png"), b"my notes".into()));
}

#[cfg(all(target_os = "linux", feature = "sdl"))]
#[test]
fn with_no_display_it_points_to_the_ascii_game() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = super::command(folder.path(), "mines-sim");
    let output = command.env_remove("DISPLAY").env("SDL_VIDEODRIVER", "x11").output().unwrap();
    assert!(
        output.status.code() == Some(1)
            && String::from_utf8_lossy(&output.stderr).contains("run 'mines'")
    );
}
