use std::fs;

use serde_json::json;
use tempfile::TempDir;

use super::{BOARD, run, run_in};

/// A game as RAWVF. A move is its second, the button (`l`, `r` or `m`), and its cell from 0.
fn replay(rows: &[&str], moves: &[(u32, char, u32, u32)]) -> String {
    let (width, height, mines) = (rows[0].len(), rows.len(), rows.concat().matches('*').count());
    let mut text = format!(
        "RawVF_Version: Rev6\nWidth: {width}\nHeight: {height}\nMines: {mines}\nBoard:\n{}\nEvents:\n",
        rows.join("\n")
    );
    for (second, button, x, y) in moves {
        for edge in ['c', 'r'] {
            let place = format!("{} {} ({} {})", x + 1, y + 1, 16 * x + 8, 16 * y + 8);
            text += &format!("{second}.000 {button}{edge} {place}\n");
        }
    }
    text
}

fn folder() -> TempDir {
    let rows = ["000*", "0000", "0000", "00*0"];
    let files = [
        ("chord.rawvf", replay(&rows, &[(0, 'l', 0, 0), (5, 'r', 3, 1), (6, 'm', 2, 0)])),
        (
            "won.rawvf",
            replay(&rows, &[(0, 'l', 0, 0), (1, 'l', 3, 1), (2, 'l', 3, 2), (3, 'l', 3, 3)]),
        ),
        ("sealed.rawvf", replay(&["*00000*0", "00000000"], &[(0, 'l', 3, 0), (1, 'l', 0, 0)])),
        ("bad.rawvf", "RawVF_Version: Rev6\nWidth: wide\n".into()),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[test]
fn json_has_a_line_of_findings_for_each_file() {
    let line = "mines review --json chord.rawvf won.rawvf sealed.rawvf";
    let games = run_in(folder().path(), line, "").json();
    let [chord, won, sealed] = &games[..] else { panic!("{games:?}") };
    let brief: Vec<_> = (chord["findings"].as_array().unwrap().iter())
        .map(|it| json!([it["time_ms"], it["cell"], it["kind"], it["risk"], it["flagged_ms"]]))
        .collect();
    let expected = json!([
        [5000, [3, 1], "long-think", null, null],
        [5000, [3, 1], "wrong-flag", null, null],
        [6000, [3, 0], "mine", 1.0, 5000],
    ]);
    assert_eq!(json!(brief), expected);
    assert_eq!((&won["outcome"], &won["findings"]), (&json!("won"), &json!([])));
    let guess = &sealed["findings"][0];
    assert_eq!(
        json!([guess["kind"], guess["risk"], guess["least_risk"], sealed["survival"]]),
        json!(["unavoidable-guess", 0.5, 0.0, 0.5])
    );
}

#[test]
fn a_finding_is_drawn_with_the_mines_hidden() {
    let out = run_in(folder().path(), "mines review chord.rawvf", "").out;
    let expected = "\
At 6.0 s: chord (3,1), which lost the game
  The chord trusted a wrong flag at column 4, row 2, placed at 5.0 s.
  It was sure to hit a mine.
      1 2 3 4
  1 |     1 X
  2 |     1 !
  3 |   1 1 .
  4 |   1 . .
";
    assert!(out.contains(expected) && out.contains("mines puzzle"), "{out}");
}

#[test]
fn a_bad_file_does_not_stop_the_rest() {
    let run = run_in(folder().path(), "mines review chord.rawvf bad.rawvf none won.rawvf", "");
    for words in ["bad.rawvf", "cannot read none", "2 of the 4 files"] {
        run.assert_fails(1, words);
    }
    for words in ["[4/4] won.rawvf", "Across 2 games: 1 won, 1 lost", "from: 1 dig on a provable"] {
        assert!(run.out.contains(words), "no '{words}' in {}", run.out);
    }
}

#[test]
fn a_board_alone_has_nothing_to_review() {
    run(&format!("mines review {BOARD}"), "").assert_fails(1, "no moves to review");
    run("mines review", "").assert_fails(2, "REPLAY");
}

#[test]
fn a_large_board_is_cropped_around_the_finding() {
    let mut rows = vec!["0".repeat(200); 100];
    rows[80].replace_range(150..151, "*");
    rows[81].replace_range(150..153, "*0*");
    rows[80].replace_range(151..153, "**");
    rows[82].replace_range(150..153, "***");
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    let out = run("mines review -", &replay(&rows, &[(0, 'l', 0, 0), (1, 'l', 150, 80)])).out;
    let board: Vec<_> = out.lines().filter(|line| line.contains(" |")).collect();
    assert!(board.len() == 24 && board.iter().all(|line| line.len() <= 80), "{out}");
    assert!(board.iter().any(|line| line.starts_with(" 81 |") && line.contains('X')), "{out}");
}

#[test]
fn a_hint_tells_the_best_guess_from_the_safest() {
    let rows = ".11.......\n.11.......\n";
    let hint = &run("mines hint - --mines 4 --json", rows).json()[0];
    assert_eq!((&hint["best_guess"], &hint["guess"]), (&json!([0, 0]), &json!([9, 0])));
    let out = run("mines hint - --mines 4", rows).out;
    assert!(out.contains("50/50") && out.contains("Best guess: (1,1)\nSafest: (10,1)"), "{out}");
    assert_eq!(run("mines hint - --mines 2 --json", "1.1..").json()[0]["best_guess"], json!(null));
}

/// The chord on (3,1) opens (4,2), which proves the last two digs safe.
fn won_by_a_left_chord(header: &str) -> String {
    let moves = [(0, 'l', 0, 0), (1, 'r', 3, 0), (2, 'l', 2, 0), (3, 'l', 3, 2), (4, 'l', 3, 3)];
    format!("{header}Status: won\n{}", replay(&["000*", "0000", "0000", "00*0"], &moves))
}

#[test]
fn a_web_game_that_chords_with_the_left_button_is_a_win() {
    let run = run("mines review - --json", &won_by_a_left_chord("SuperClick: On\n"));
    let game = &run.json()[0];
    assert_eq!(json!([game["outcome"], game["findings"], run.err]), json!(["won", [], ""]));
}

#[test]
fn no_move_is_judged_where_the_events_do_not_give_the_stated_outcome() {
    let folder = folder();
    let lost = fs::read_to_string(folder.path().join("chord.rawvf")).unwrap();
    fs::write(folder.path().join("odd.rawvf"), format!("Status: won\n{lost}")).unwrap();
    let review = |arguments| run_in(folder.path(), &format!("mines review {arguments}"), "");

    let text = review("odd.rawvf").out;
    let opening = "odd.rawvf\nThe file says the game was won, but its events leave it lost.\n";
    assert!(text.starts_with(opening) && text.ends_with("so no move is judged.\n"), "{text}");

    let games = review("--json odd.rawvf won.rawvf").json();
    let [odd, faultless] = &games[..] else { panic!("{games:?}") };
    assert_eq!(json!([odd["stated_outcome"], odd["outcome"]]), json!(["won", "lost"]));
    for key in ["counts", "survival", "findings"] {
        assert_eq!(odd[key], faultless[key], "{key}");
    }

    let totals = review("odd.rawvf won.rawvf").out;
    let ending = "Not judged: 1 game whose events do not give its stated outcome.\n\
        Across 1 game: 1 won, 0 lost.\n";
    assert!(totals.ends_with(ending), "{totals}");
}

/// A strip that single numbers clear, dug cell by cell with one long think.
fn fluent() -> String {
    let rows = ["0".repeat(40), "0".repeat(40), "0*".repeat(20), "0".repeat(40)];
    let rows: Vec<_> = rows.iter().map(String::as_str).collect();
    let between = (0..20).map(|at| (2 * at, 2));
    let cells = [(0, 0)].into_iter().chain(between).chain((0..40).map(|x| (x, 3)));
    let moves: Vec<_> =
        (0..).zip(cells).map(|(at, (x, y))| (at + 4 * (at / 50), 'l', x, y)).collect();
    replay(&rows, &moves)
}

#[test]
fn a_fluent_player_is_not_sent_to_single_numbers() {
    let out = run("mines review -", &fluent()).out;
    assert!(out.contains("A think of 5.0 s") && !out.contains("puzzle all-"), "{out}");
}

#[test]
fn the_pace_is_one_object_for_all_the_games_that_could_be_read() {
    let folder = folder();
    fs::write(folder.path().join("fluent.rawvf"), fluent()).unwrap();
    let line = "mines review --pace --json fluent.rawvf won.rawvf fluent.rawvf";
    let [pace] = &run_in(folder.path(), line, "").json()[..] else { panic!() };
    let singles = &pace["techniques"]["all-safe"];
    assert_eq!(
        json!([pace["games"], pace["practise"], singles["median_ms"], singles["lost_ms"]]),
        json!([3, null, 1000, 8000])
    );
    let words = run_in(folder.path(), "mines review --pace bad.rawvf won.rawvf", "");
    words.assert_fails(1, "1 of the 2 files");
    assert!(words.out.starts_with("Too few games for advice."), "{}", words.out);
    let board = run(&format!("mines review --pace {BOARD}"), "");
    board.assert_fails(1, "no moves to review");
    assert_eq!(board.out, "");
}
