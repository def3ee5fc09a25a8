use serde_json::json;

use super::run;

#[test]
fn a_hint_comes_with_its_steps() {
    let rows = ".....\n1111.";
    let hint = &run("mines hint - --mines 2 --json", rows).json()[0];
    assert_eq!([&hint["technique"], &hint["given"]], [&json!("1-1"), &json!([])]);
    let steps = hint["steps"].as_array().unwrap().iter();
    let steps = steps.map(|step| json!([step["clue"], step["cells"], step["least"], step["most"]]));
    let expected = [json!([[0, 1], [[0, 0], [1, 0]], 1, 1]), json!([[1, 1], [[2, 0]], 0, 0])];
    assert_eq!(steps.collect::<Vec<_>>(), expected);
    assert_eq!(hint["safe"], json!([[2, 0]]));
    let out = run("mines hint - --mines 2", rows).out;
    assert!(out.contains("  2. The 1 at (2,2)") && out.contains("mines puzzle 1-1"), "{out}");

    let flagged = &run("mines hint - --mines 2 --json", "1F...\n111..").json()[0];
    assert_eq!([&flagged["technique"], &flagged["given"]], [&json!("all-safe"), &json!([[1, 0]])]);
    let guess = &run("mines hint - --mines 1 --json", ".1.").json()[0];
    assert_eq!([&guess["technique"], &guess["steps"]], [&json!("guessing"), &json!([])]);
    assert_eq!(run("mines hint - --mines 1 --json", "1.").json()[0]["technique"], json!(null));
}

#[test]
fn a_hint_too_long_for_steps_still_has_its_answer() {
    let (covered, numbers) = (".".repeat(30), ".1.".repeat(10));
    let rows = [&covered, &numbers, &covered, &covered, &numbers, &covered, &covered];
    let hint =
        &run("mines hint - --mines 20 --json", &rows.map(String::as_str).join("\n")).json()[0];
    assert_eq!([&hint["technique"], &hint["steps"]], [&json!("counting"), &json!([])]);
    assert_eq!(hint["safe"].as_array().unwrap().len(), 30);
}

#[test]
fn a_hint_without_steps_has_a_trial() {
    let ring = ".........\n.........\n..111....\n..101....\n..111....".to_owned()
        + &"\n.........".repeat(4);
    let hint = &run("mines hint - --mines 18 --json", &ring).json()[0];
    let trial = &hint["trial"];
    assert_eq!(hint["steps"], json!([]));
    assert!(hint["safe"].as_array().unwrap().contains(&trial["cell"]), "{hint}");
    assert!(trial["broken"].is_array(), "{hint}");
    let first = trial["then"][0].as_object().unwrap();
    assert!(first.keys().eq(["clue", "cells", "mine", "text"]) && first["mine"] == false);
    let out = run("mines hint - --mines 18", &ring).out;
    assert!(out.contains("  1. Suppose that (") && out.contains("That cannot be"), "{out}");
    assert!(out.contains(first["text"].as_str().unwrap()), "{out}");

    for (rows, mines) in [(".....\n1111.", 2), (".1.", 1)] {
        let hint = &run(&format!("mines hint - --mines {mines} --json"), rows).json()[0];
        assert_eq!(hint.get("trial"), Some(&json!(null)));
    }
}

#[test]
fn plain_mines_have_a_step_each_in_json_and_one_line_together() {
    let rows = format!("{}...", ".2".repeat(19));
    let line = "mines hint - --mines 20";
    let hint = &run(&format!("{line} --json"), &rows).json()[0];
    assert_eq!(hint["given"], json!([]));
    assert_eq!(hint["steps"].as_array().unwrap().len(), 21, "{hint}");
    let out = run(line, &rows).out;
    assert!(out.contains("  2. The board has 20 mines") && !out.contains("  3. "), "{out}");
}

#[test]
fn generated_boards_have_the_grade_that_info_gives_them() {
    let grade_of =
        |id: &str| run(&format!("mines info {id} --json"), "").json()[0]["grade"].clone();
    for grade in ["singles", "pairs", "chains", "counting"] {
        for size in ["easy", "40x8n60"] {
            let ids = run(&format!("mines generate {size} --grade {grade} --count 2 --seed 1"), "");
            assert_eq!(ids.out.lines().map(grade_of).collect::<Vec<_>>(), [grade; 2]);
        }
    }
    // A 50/50, no start, and a start on the mine.
    let grades = ["4x2:0,0,u10", "4x2:u10", "4x2:3,0,u10"].map(grade_of);
    assert_eq!(grades, [json!("guess"), json!(null), json!(null)]);
}

#[test]
fn wrong_grades_and_lessons_list_what_would_do() {
    for command in ["generate", "play"] {
        run(&format!("mines {command} easy --grade hard"), "").assert_fails(2, "singles, pairs");
        let clash = run(&format!("mines {command} easy --grade pairs --deal classic"), "");
        clash.assert_fails(2, "use --deal no-guess");
    }
    run("mines play --board 4x2:u10 --grade pairs", "").assert_fails(2, "--grade");
    run("mines generate 3x3n1 --grade chains --seed 1", "").assert_fails(1, "has boards of pairs");
    run("mines generate 300x9n9 --grade pairs", "").assert_fails(2, "255x255");
    run("mines puzzle 2-2", "").assert_fails(2, "all-mines, all-safe, 1-1");
}

#[test]
fn the_ascii_game_deals_a_grade_or_asks_first() {
    let out = run("mines play easy --grade chains --seed 1", "d4\nhint\n").out;
    assert!(out.contains("  1. The ") && out.contains("Safe: "), "{out}");
    let boards = |answer| {
        let out = run("mines play 3x3n1 --grade chains --seed 1", &format!("a1\n{answer}\n")).out;
        assert!(out.contains("of any grade instead?"), "{out}");
        out.matches("__|").count()
    };
    assert_eq!([boards("n"), boards("y")], [1, 2]);
}

#[test]
fn puzzles_come_as_json_or_as_a_sheet_with_the_answers_last() {
    let puzzles = run("mines puzzle holes --count 3 --seed 5 --json", "").json();
    assert!(puzzles.len() == 3 && puzzles[0] != puzzles[1]);
    for puzzle in &puzzles {
        let rows = puzzle["rows"].as_array().unwrap().iter().map(|row| row.as_str().unwrap());
        let line = format!("mines hint - --mines {} --json", puzzle["mines"]);
        let hint = &run(&line, &rows.collect::<Vec<_>>().join("\n")).json()[0];
        assert_eq!(hint["technique"], "holes");
        assert!(puzzle["safe"].as_array().unwrap().contains(&hint["safe"][0]));
    }
    let sheet = run("mines puzzle holes --count 3 --seed 5", "").out;
    let (questions, answers) = sheet.split_once("\nAnswers\n").unwrap();
    assert_eq!([questions.matches("__|").count(), questions.matches("Safe:").count()], [3, 0]);
    assert_eq!(answers.matches("Safe:").count(), 3);
    assert!(run("mines puzzle guessing --seed 1", "").out.contains("Safest: "));
}
