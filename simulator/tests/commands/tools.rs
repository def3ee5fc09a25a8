use std::fs;

use serde_json::json;

use super::{BOARD, command, run, run_in};

#[test]
fn generate_is_seeded_and_its_boards_can_be_played() {
    let ids = run("mines generate hard --count 3 --seed 5", "").out;
    assert_eq!(
        (ids.lines().count(), &ids),
        (3, &run("mines generate 9x9n18 --count 3 --seed 5", "").out)
    );
    let classic = run("mines generate 4x4n14 --count 8 --seed 1 --deal classic", "").out;
    let ranked = run("mines generate 4x4n14 --count 8 --seed 1 --deal safe-cell", "").out;
    assert_eq!(ranked.lines().count(), 8);
    run("mines-sim --script - --deal safe-cell", "").assert_fails(2, "no safe-cell deal");
    for id in ids.lines().chain(classic.lines()).chain(ranked.lines()) {
        let dump = run(&format!("mines-sim --script - --board {id}"), "dump").json();
        assert_eq!(dump[0]["board"]["state"], "playing");
    }
    run("mines generate 9x9n72x", "").assert_fails(2, "WxHnM");
    run("mines generate 30x16n300 --seed 1", "").assert_fails(1, "--deal safe-start");
}

/// The browser's tests hold it to the same file.
#[test]
fn a_game_number_always_deals_the_same_board() {
    for line in include_str!("numbered.txt").lines() {
        let [size, number, id] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        assert_eq!(run(&format!("mines generate {size} --seed {number}"), "").out.trim(), id);
    }
}

#[test]
fn generate_takes_another_start_where_one_has_no_board() {
    let ids = run("mines generate 3x3n1 --count 20 --seed 1", "");
    assert_eq!((ids.code, ids.out.lines().count()), (Some(0), 20), "{}", ids.err);
    run("mines generate 2x2n1 --seed 1", "").assert_fails(1, "needs no guess");
}

#[test]
fn odds_and_hints_take_a_board_at_its_start() {
    let position = "4x4x2\n001.\n001.\n011.\n01..";
    let rawvf = "Width: 4\nHeight: 4\nMines: 2\nBoard:\n000*\n0000\n0000\n00*0\n0.0 lr (3 3)";
    for tool in ["odds", "hint"] {
        let ask =
            |board: &str, input: &str| run(&format!("mines {tool} {board} --json"), input).json();
        let expected = ask("-", position);
        assert_eq!(ask(BOARD, ""), expected);
        assert_eq!(ask(&format!("https://example.org/mines.html#{BOARD}"), ""), expected);
        assert_eq!(ask("-", &format!("Game ID: {BOARD}")), expected);
        assert_eq!(ask("-", rawvf), expected);
    }
    let unopened = run("mines odds - --json", "\x02\x01\0\x01\0\0").json();
    assert_eq!(unopened, [json!({"probabilities": [[0.5, 0.5]]})]);
    run("mines hint 4x4:3,0,u1002", "").assert_fails(1, "is a mine");
    run("mines hint games/lost#1.evf", "").assert_fails(1, "cannot read");
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let mut child =
        command(&std::env::temp_dir(), "mines generate easy --count 999999999").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn odds_and_hints_come_as_json() {
    assert_eq!(
        run("mines odds - --json", "5x1x2\nH1HHH").json(),
        [json!({"probabilities": [[0.5, null, 0.5, 0.5, 0.5]]})]
    );
    let hint = &run("mines hint - --mines 2 --json", "1.1..").json()[0];
    assert_eq!(
        [&hint["safe"], &hint["mines"], &hint["clues"]],
        [&json!([[3, 0]]), &json!([[1, 0]]), &json!([[0, 0], [2, 0]])]
    );
    let guess = &run("mines hint - --mines 1 --json", ".1.").json()[0];
    assert_eq!([&guess["safe"], &guess["guess"]], [&json!([]), &json!([0, 0])]);
    assert_eq!(run("mines odds - --mines 2", "1.1..").out, "     1  mine     1  safe  mine\n");
}

#[test]
fn odds_and_hints_read_a_puzzle() {
    let line = run("mines puzzle all-safe --count 1 --seed 3 --json", "").out;
    let puzzle: serde_json::Value = serde_json::from_str(&line).unwrap();
    let safe = &run("mines hint - --json", &line).json()[0]["safe"][0];
    assert!(puzzle["safe"].as_array().unwrap().contains(safe));
    let [x, y] = [0, 1].map(|axis| safe[axis].as_u64().unwrap() as usize);
    assert_eq!(run("mines odds - --json", &line).json()[0]["probabilities"][y][x], 0.0);
    run("mines odds -", &line.repeat(2)).assert_fails(1, "2 puzzles");
}

#[test]
fn bad_positions_are_errors() {
    run("mines odds -", "1.").assert_fails(2, "--mines");
    run("mines odds - --mines 1", "11#\n1##").assert_fails(1, "'#' is not a cell");
    run("mines odds missing.txt --mines 1", "").assert_fails(1, "cannot read missing.txt");
    run("mines hint - --mines 1", "1.1...1.").assert_fails(1, "needs at least 2 mines");
}

#[test]
fn convert_replaces_a_file_only_when_forced() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run_in(folder.path(), line, "");
    fs::write(folder.path().join("b.MBF"), "mine").unwrap();
    run(&format!("mines convert {BOARD} b.MBF")).assert_fails(1, "--force");
    run(&format!("mines convert {BOARD} b.avf")).assert_fails(2, ".rawvf");
    assert_eq!(
        (fs::read(folder.path().join("b.MBF")).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"mine".into(), 1)
    );
    assert!(
        run(&format!("mines convert {BOARD} b.MBF --force"))
            .err
            .contains("no place for the start cell")
    );
    assert_eq!(
        run("mines info b.MBF --json").json(),
        [
            json!({"width": 4, "height": 4, "mines": 2, "3bv": 4, "openings": 1, "grade": null, "zini": 3})
        ]
    );
}

#[test]
fn a_file_beyond_the_limit_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    fs::File::create(folder.path().join("big")).unwrap().set_len((64 << 20) + 1).unwrap();
    run_in(folder.path(), "mines info big", "").assert_fails(1, "64 MiB");
}

#[test]
fn a_board_too_large_for_the_screen_works_in_the_tools() {
    let id = run("mines generate 255x255n9000 --seed 1", "").out;
    assert_eq!(run("mines info - --json", &id).json()[0]["mines"], 9000);
    run("mines-sim --board 31x1:u00000000 --script -", "").assert_fails(1, "up to 30x20");
}
