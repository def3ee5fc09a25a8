//! `mines puzzle --rating` and `--from`.

use std::fs;

use serde_json::json;

use super::{BOARD, run, run_in};

#[test]
fn rated_puzzles_are_near_their_rating() {
    for (ask, rating) in
        [("--rating 600", 600), ("--rating 2400", 2400), ("holes --rating 1300", 1300)]
    {
        let line = format!("mines puzzle {ask} --count 4 --seed 9");
        let (puzzles, sheet) = (run(&format!("{line} --json"), "").json(), run(&line, "").out);
        assert!(puzzles.len() == 4 && puzzles[0] != puzzles[1]);
        let (questions, answers) = sheet.split_once("\nAnswers\n").unwrap();
        assert_eq!(answers.matches("Safe: ").count(), 4);
        for puzzle in puzzles {
            assert!(puzzle["rating"].as_u64().unwrap().abs_diff(rating) <= 150);
            assert!(questions.contains(&format!("Rated {}.", puzzle["rating"])));
        }
    }
    assert!(run("mines puzzle 1-1 --json", "").json()[0]["rating"].is_u64());
    for rating in ["599", "2401", "-5", "hard", "99999999999"] {
        run(&format!("mines puzzle --rating {rating}"), "").assert_fails(2, "from 600 to 2400");
    }
    run("mines puzzle 1-1 --rating 2000", "").assert_fails(2, "1-1 puzzles are rated from 900");
    run("mines puzzle", "").assert_fails(2, "LESSON");
}

/// A game on a wall of 1s, with a click a second at each cell.
fn replay(digs: &[(u32, u32)]) -> String {
    let mut text = String::from("RawVF_Version: Rev6\nWidth: 8\nHeight: 5\nMines: 5\nBoard:\n");
    text += "00000000\n00000000\n*00*00*0\n00000000\n0*0000*0\nEvents:\n";
    for (second, (x, y)) in digs.iter().enumerate() {
        let place = format!("{} {} ({} {})", x + 1, y + 1, 16 * x + 8, 16 * y + 8);
        text += &format!("{second}.00 lc {place}\n{second}.00 lr {place}\n");
    }
    text
}

#[test]
fn a_players_mistakes_make_a_sheet() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("clean.rawvf"), replay(&[(0, 0), (2, 2)])).unwrap();
    fs::write(folder.path().join("lost.rawvf"), replay(&[(0, 0), (1, 4)])).unwrap();
    let from = |rest: &str| run_in(folder.path(), &format!("mines puzzle --from {rest}"), "");

    let [puzzle] = &from("clean.rawvf lost.rawvf --json").json()[..] else { panic!("not one") };
    assert_eq!((&puzzle["file"], &puzzle["time_ms"]), (&json!("lost.rawvf"), &json!(1000)));
    assert_eq!((&puzzle["lesson"], &puzzle["safe"]), (&json!("1-1"), &json!([[2, 2], [5, 2]])));
    assert_eq!(puzzle["rows"], json!(["00000000", "11111111", "........", "........", "........"]));
    let sheet = from(".").out;
    let (question, answer) = sheet.split_once("\nAnswers\n").unwrap();
    assert!(question.contains("lost.rawvf at 1.00 s") && !question.contains("B5"), "{sheet}");
    assert!(
        answer.contains("Safe: C3 F3.") && answer.contains("a needless guess, at B5"),
        "{sheet}"
    );

    let clean = from("clean.rawvf");
    assert!(clean.code == Some(0) && clean.out.is_empty() && clean.err.contains("no mistakes"));
    from(BOARD).assert_fails(1, "no moves");
    let partly = from("missing.avf lost.rawvf");
    partly.assert_fails(1, "1 of the 2 files");
    assert!(partly.out.contains("Answers"));
    from("lost.rawvf --rating 900").assert_fails(2, "cannot be used with");
}
