//! What the tools say of a game that was played in the simulator.

use std::fs;

use serde_json::json;

use super::{BOARD, run_in};

/// A script that starts an Easy game and taps these of its 7x7 cells, with a wait after the first.
fn easy_game(cells: impl Iterator<Item = usize>) -> String {
    let tap = |cell| format!("tap {} {}\n", 21 + 28 * (cell % 7), 52 + 28 * (cell / 7));
    let taps: String = cells.map(tap).collect();
    format!("wait 4000\nbutton Easy\n{}wait 3000\ndump\n", taps.replacen('\n', "\nwait 509\n", 1))
}

#[test]
fn an_export_and_a_kept_replay_say_the_deal_and_the_help() {
    let lose = "key Right\n".repeat(4) + "key Enter\n";
    let dealt = easy_game(0..49);
    let cases = [
        (format!("--board {BOARD}"), lose.clone(), "loaded", false, 0),
        (format!("--board {BOARD}"), format!("key O\nwait 500\n{lose}"), "loaded", true, 0),
        ("--seed 1 --deal no-guess".into(), dealt.clone(), "no-guess", false, 5),
        ("--seed 1 --deal safe-start".into(), dealt, "safe-start", false, 0),
    ];
    for (options, script, deal, assisted, mode) in cases {
        let folder = tempfile::tempdir().unwrap();
        let run = |line: &str, input: &str| run_in(folder.path(), line, input);
        run(&format!("mines-sim {options} --data-dir data --script -"), &script).json();
        for name in ["game.rawvf", "game.evf"] {
            run(&format!("mines export {name} --data-dir data"), "").json();
        }
        let games = run("mines info --json game.rawvf game.evf data/replays", "").json();
        let said: Vec<_> = games.iter().map(|it| json!([it["deal"], it["assisted"]])).collect();
        assert_eq!(said, vec![json!([deal, assisted]); 3], "{options}");
        let evf = fs::read(folder.path().join("game.evf")).unwrap();
        assert_eq!((evf[1] & 0x60, evf[9]), (0, mode), "{options}");
    }
}

#[test]
fn a_game_has_one_time_on_the_screen_and_in_every_tool() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str, input: &str| run_in(folder.path(), line, input);
    // A first game is lost, to learn where this seed puts the mines.
    run("mines-sim --seed 1 --data-dir first --script -", &easy_game(0..49)).json();
    run("mines export first.rawvf --data-dir first", "").json();
    let first = fs::read_to_string(folder.path().join("first.rawvf")).unwrap();
    let cells = first.split_once("Board:").unwrap().1.replace('\n', "");
    let script = easy_game((0..49).filter(|&cell| cells.as_bytes()[cell] != b'*'));
    let screen = run("mines-sim --seed 1 --data-dir data --script -", &script).out;
    let ms =
        run("mines history --data-dir data --json", "").json()[0][0]["time_ms"].as_u64().unwrap();
    assert!(ms % 10 > 5, "rounding {ms} would not show");
    let time = format!("{}.{:02}", ms / 1000, ms % 1000 / 10);
    assert!(screen.contains(&format!("0:{time:0>5}")), "{screen}");
    for tool in ["stats --data-dir data", "history --data-dir data", "review data/replays"] {
        let out = run(&format!("mines {tool}"), "").out;
        assert!(out.contains(&format!(" {time} s")), "{out}");
    }
}
