//! `info` and `review` on several files, folders and sets.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use mines_recorders::{Game, evfs};
use serde_json::{Value, json};
use tempfile::TempDir;

use super::{BOARD, Run, command, run, run_in};

fn folder() -> TempDir {
    let (won, begun) = (Game::example(), Game::begun());
    let set = evfs(&[("won", won.evf(4)), ("cut", won.evf(3)[..50].into()), ("", begun.evf(3))]);
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("games/old")).unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    for (name, bytes) in [
        ("games/old/set.evfs", set),
        ("games/b.avf", won.avf(52)),
        ("games/a.rmv", begun.rmv(2)),
        ("games/notes.txt", "Play more".into()),
        ("games/.hidden", "Not for people".into()),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    folder
}

/// These fields of each line, whatever the exit status.
fn fields(run: &Run, keys: &[&str]) -> Value {
    let of_line = |line: &str| {
        let line: Value = line.replace("\\\\", "/").parse().unwrap();
        keys.iter().map(|&key| line[key].clone()).collect::<Value>()
    };
    run.out.lines().map(of_line).collect()
}

#[test]
fn a_folder_and_its_sets_give_a_line_for_each_game_and_name_the_bad_ones() {
    for tool in ["info", "review"] {
        let run = run_in(folder().path(), &format!("mines {tool} --json games empty"), "");
        let expected = json!([
            ["games/a.rmv", null, "unfinished"],
            ["games/b.avf", null, "won"],
            ["games/old/set.evfs", "won", "won"],
            ["games/old/set.evfs", "game 3", "unfinished"],
        ]);
        assert_eq!(fields(&run, &["file", "member", "outcome"]), expected, "{tool}");
        for words in [
            "notes.txt: unknown format",
            "set.evfs, cut: bad EVF file: offset 50",
            "the folder empty holds no files",
            "3 of the 7 games or boards",
        ] {
            run.assert_fails(1, words);
        }
    }
}

#[test]
fn the_text_heads_each_game_with_its_name() {
    let folder = folder();
    let info = run_in(folder.path(), &format!("mines info games/b.avf {BOARD}"), "").out;
    assert!(info.starts_with("[1/2] games/b.avf\nWidth       8\n"), "{info}");
    assert!(info.contains(&format!("\n\n[2/2] {BOARD}\nWidth       4\n")), "{info}");
    let review = run_in(folder.path(), "mines review games/old/set.evfs", "").out;
    assert!(review.starts_with("games/old/set.evfs, won\n"), "{review}");
    assert!(review.contains("Across 2 games: 1 won, 0 lost, 1 unfinished."), "{review}");
}

#[test]
fn info_reads_what_generate_prints_in_any_encoding() {
    let ids = run("mines generate easy --count 3 --seed 1", "").out;
    let utf16 = format!("\u{FEFF}{ids}").replace('\n', "\r\n");
    let utf16: Vec<_> = utf16.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let alone = |id| run(&format!("mines info --json {id}"), "").json()[0]["3bv"].take();
    let expected =
        (1..).zip(ids.lines()).map(|(line, id)| json!([format!("line {line}"), alone(id)]));
    let expected: Value = expected.collect();
    for bytes in [ids.as_bytes(), &utf16] {
        let run = run("mines info --json -", bytes);
        assert_eq!((run.code, &fields(&run, &["member", "3bv"])), (Some(0), &expected));
    }
    run("mines convert - out.mbf", &ids).assert_fails(1, "there are 3 Tatham IDs here");
}

/// So it cannot be holding the whole of one.
#[test]
fn a_set_is_answered_before_it_has_ended() {
    let mut long = Game::begun();
    (1..5000).for_each(|ms| long.add(ms, &[mines_recorders::code::MOVE], [0, 1]));
    let ids = format!("{BOARD}{}\n", " ".repeat(40_000)).repeat(4);
    for set in [evfs(&vec![("long", long.evf(3)); 4]), ids.into()] {
        let mut child = command(&std::env::temp_dir(), "mines info --json -").spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        input.write_all(&set).unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        assert!(lines.next().unwrap().unwrap().contains("member"));
        drop(input);
        assert_eq!((lines.count(), child.wait().unwrap().code()), (3, Some(0)));
    }
}

#[test]
fn a_copied_board_gives_its_layout_to_info_and_its_position_to_odds() {
    let board =
        "# MINESWEEPER-BOARD v0.1\nrows: 1\ncolumns: 3\nmines: 1\n[real]\n01*\n[view]\nU1U\n";
    assert_eq!(run("mines info - --json", board).json()[0]["3bv"], 1);
    assert_eq!(
        run("mines odds - --json", board).json()[0]["probabilities"],
        json!([[0.5, null, 0.5]])
    );
}
