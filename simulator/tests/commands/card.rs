//! `--data-dir` on the Proteus's SD card.

use std::fs;

use super::run_in;

/// Two wins and two losses.
const SAVES: &[u8] = include_bytes!("../../../core/src/core_tests/sd/version-1.sav");

fn card_with(name: &str, bytes: &[u8]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("card")).unwrap();
    fs::write(folder.path().join("card").join(name), bytes).unwrap();
    folder
}

#[test]
fn the_card_is_read_and_nothing_is_written_there() {
    for name in ["MINES.SAV", "mines.sav"] {
        let folder = card_with(name, SAVES);
        let mines = |line: &str| {
            let run = run_in(folder.path(), &format!("mines {line} --data-dir card"), "");
            assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
            run
        };
        assert_eq!(mines("stats --json").json()[0]["easy"]["wins"], 2);
        assert_eq!(mines("history --json").json()[0][1]["cause"], "needless-guess");
        mines("export game.rawvf");
        assert_eq!(run_in(folder.path(), "mines review game.rawvf", "").code, Some(0));
        let card = folder.path().join("card");
        assert!(
            fs::read_dir(&card).unwrap().count() == 1
                && fs::read(card.join(name)).unwrap() == SAVES
        );
    }
}

#[test]
fn a_foreign_or_damaged_file_is_named() {
    let stats = |bytes: &[u8]| {
        run_in(card_with("MINES.SAV", bytes).path(), "mines stats --data-dir card", "")
    };
    for foreign in [&b""[..], b"another game's", &[0xFF; 200_000]] {
        stats(foreign).assert_fails(1, "MINES.SAV is not a file of this game's saves");
    }
    let short = stats(&SAVES[..70_000]);
    short.assert_fails(0, "MINES.SAV is damaged");
    assert_eq!(short.out, stats(SAVES).out);
}

#[test]
fn the_simulators_own_saves_come_first_and_the_others_are_mentioned() {
    let folder = card_with("MINES.SAV", SAVES);
    run_in(folder.path(), "mines-sim --data-dir card --script -", "wait 100\n");
    let run = run_in(folder.path(), "mines stats --data-dir card", "");
    run.assert_fails(0, "move it away to see the Proteus's");
    assert!(run.out.contains("No game"));
}
