//! Small games, as other programs record them.

use mines_recorders::code::*;
use mines_recorders::{Ending, Game};

use super::*;

#[track_caller]
fn replay(bytes: &[u8]) -> Replay {
    parse(bytes).unwrap().replay.unwrap()
}

/// With the name as text and no trail, which leaves what is the same in every format.
#[track_caller]
fn decoded(bytes: &[u8]) -> Document {
    let mut document = parse(bytes).unwrap();
    let Replay { player, trail, .. } = document.replay.as_mut().unwrap();
    *trail = Default::default();
    *player = player.text().as_str().into();
    document
}

#[track_caller]
fn state(bytes: &[u8]) -> State {
    replay(bytes).summary(&parse(bytes).unwrap().layout).unwrap().state
}

/// The game in the formats whose names start with one of these.
fn files(game: &Game, starts: &[&str]) -> Vec<(&'static str, Vec<u8>)> {
    let mut files = game.in_every_format();
    files.retain(|(format, _)| starts.iter().any(|start| format.starts_with(start)));
    assert!(files.len() >= starts.len());
    files
}

#[track_caller]
fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|part| part == old).unwrap();
    [&bytes[..at], new, &bytes[at + old.len()..]].concat()
}

#[test]
fn every_format_gives_the_same_game() {
    let game = Game::example();
    let mines = game.mines.iter().map(|&[x, y]| Cell::new(x.into(), y.into()));
    let layout = Layout::new(Shape::new(8, 8).unwrap(), mines).unwrap();
    let clicks = vec![
        (0, Move::Dig(Cell::new(0, 1))),
        (500, Move::Flag(Cell::new(2, 0))),
        (1200, Move::Chord(Cell::new(1, 0))),
        (1900, Move::Chord(Cell::new(1, 6))),
        (2570, Move::Dig(Cell::new(5, 4))),
    ];
    for (format, bytes) in game.in_every_format() {
        let player = if format == "MVF 0.75" { "" } else { "Ann" }.into();
        let seen_before = format == "MVF 0.97 variant";
        let replay = Replay {
            player,
            clicks: clicks.clone(),
            end_ms: 2570,
            seen_before,
            ..Replay::default()
        };
        let start = Some(Cell::new(0, 1));
        let expected = Document { layout: layout.clone(), start, replay: Some(replay) };
        assert_eq!(decoded(&bytes), expected, "{format}");
        assert_eq!(state(&bytes), State::Won, "{format}");
    }
}

#[test]
fn a_wide_board_and_a_long_game_keep_their_high_bytes() {
    let mut game = Game { width: 60, height: 20, mines: vec![[59, 19]], bbbv: 1, ..Game::begun() };
    game.events.clear();
    game.add(0, &[LEFT_DOWN, LEFT_UP], [58, 18]);
    (1..5).for_each(|minute| game.add(60_000 * minute, &[MOVE], [1, 1]));
    game.add(300_010, &[LEFT_DOWN, LEFT_UP], [59, 19]);
    let digs = [(0, Move::Dig(Cell::new(58, 18))), (300_010, Move::Dig(Cell::new(59, 19)))];
    for (format, bytes) in files(&game, &["AVF", "RMV", "MVF 200", "EVF"]) {
        assert_eq!(replay(&bytes).clicks, digs, "{format}");
        assert_eq!(replay(&bytes).warnings, [""; 0], "{format}");
    }
}

#[test]
fn thousandths_are_kept_where_they_are_stored() {
    let mut game = Game::begun();
    game.add(1237, &[LEFT_DOWN, LEFT_UP], [2, 2]);
    for (format, bytes) in files(&game, &["AVF of", "RMV", "MVF 200", "EVF"]) {
        assert_eq!(replay(&bytes).end_ms, 1237, "{format}");
    }
}

#[test]
fn an_unfinished_game_lasts_to_its_last_move() {
    let mut game = Game::begun();
    (1..=5).for_each(|step| game.add(200 * step, &[MOVE], [0, 1]));
    for (format, bytes) in game.in_every_format() {
        assert_eq!((state(&bytes), replay(&bytes).end_ms), (State::Playing, 1000), "{format}");
    }
}

/// Three right clicks leave a flag that stops the dig, unless question marks are on.
fn dig_after_three_right_clicks(marks: bool) -> Game {
    let mut game = Game { marks, ..Game::begun() };
    game.add(100, &[RIGHT_DOWN, RIGHT_UP].repeat(3), [2, 2]);
    game.add(900, &[LEFT_DOWN, LEFT_UP], [2, 2]);
    game
}

#[test]
fn question_marks_follow_the_setting() {
    for (marks, expected) in [(true, State::Lost), (false, State::Playing)] {
        for (format, bytes) in files(&dig_after_three_right_clicks(marks), &["AVF", "RMV", "MVF"]) {
            assert_eq!(state(&bytes), expected, "{format}");
        }
    }
}

#[test]
fn the_question_mark_bit_of_evf_yields_to_the_result() {
    // A flag is set, taken off and set again. Only without marks does the chord then set off a mine.
    let mut reflagged = Game { marks: true, ..Game::begun() };
    reflagged.add(100, &[RIGHT_DOWN, RIGHT_UP].repeat(3), [2, 0]);
    reflagged.add(200, &[RIGHT_DOWN, RIGHT_UP], [2, 1]);
    reflagged.add(300, &[LEFT_DOWN, LEFT_UP], [3, 0]);
    reflagged.add(400, &[RIGHT_DOWN, RIGHT_UP].repeat(3), [4, 2]);
    reflagged.add(500, &[LEFT_DOWN, LEFT_UP], [3, 1]);
    reflagged.add(900, &[MIDDLE_DOWN, MIDDLE_UP], [3, 1]);
    let metasweeper = Game { program: "元3.1.9", time_ms: 5000, ..reflagged.clone() };
    for game in [reflagged, metasweeper, dig_after_three_right_clicks(false)] {
        for (format, bytes) in files(&game, &["EVF"]) {
            assert_eq!(state(&bytes), State::Lost, "{format} of {}", game.program);
        }
    }
    for program in ["元3.1.9", PROGRAM] {
        let game = Game { program, ..dig_after_three_right_clicks(true) };
        assert_eq!(state(&game.evf(3)), State::Playing, "{program}");
    }
    let mut won = Game { won: true, ..Game::begun() };
    won.add(100, &[RIGHT_DOWN, RIGHT_UP].repeat(3), [5, 4]);
    won.add(200, &[LEFT_DOWN, LEFT_UP], [5, 4]);
    assert_eq!(state(&Game { time_ms: 9000, ..won }.evf(3)), State::Won);
}

#[test]
fn evf_has_toggles_and_flags_set_beforehand() {
    let mut game = Game::begun();
    game.events.clear();
    game.add(0, &[8], [2, 0]);
    game.add(50, &[10, 10], [0, 1]);
    game.add(150, &[11, 11], [2, 1]);
    game.add(250, &[12, 12], [1, 0]);
    game.add(350, &[10, 9, 11, 10], [1, 1]);
    let expected = [
        (-50, Move::Flag(Cell::new(2, 0))),
        (0, Move::Dig(Cell::new(0, 1))),
        (100, Move::Flag(Cell::new(2, 1))),
        (200, Move::Chord(Cell::new(1, 0))),
        (300, Move::Chord(Cell::new(1, 1))),
    ];
    for version in 0..=4 {
        assert_eq!(replay(&game.evf(version)).clicks, expected, "{version}");
    }
}

#[test]
fn avf_has_rare_codes_and_filler_of_either_length() {
    let bytes = Game::example().avf(52);
    let mut rare = replaced(&bytes, b"]\x0C", b"]\x03\x00\x01");
    rare = replaced(&rare, b"\x0B\x09", b"\x0B");
    for (old, new) in [([5, 0, 1, 8], 21), ([17, 0, 1, 40], 145), ([65, 0, 2, 24], 193)] {
        rare = replaced(&rare, &old, &[new, old[1], old[2], old[3]]);
    }
    assert_eq!(replay(&rare), replay(&bytes));
    let shifted = replaced(&bytes, &[3, 0, 3, 88], &[11, 0, 3, 88]);
    assert_eq!(replay(&shifted).clicks[4].1, Move::Chord(Cell::new(5, 4)));
}

#[test]
fn the_early_flags_of_rmv_come_first_and_count() {
    let game = Game { early_flags: vec![[0, 3], [1, 3]], ..Game::begun() };
    let flags = [0, 1].map(|x| (0, Move::Flag(Cell::new(x, 3))));
    for version in [1, 2] {
        let clicks = replay(&game.rmv(version)).clicks;
        assert_eq!((&clicks[..2], clicks.len()), (&flags[..], 3));
    }
}

#[test]
fn early_mvf_stops_at_stale_samples_and_releases_the_button() {
    let mut game = Game::example();
    game.events.pop();
    game.events.last_mut().unwrap().ms = 2500;
    for stale_ms in [100, 9000] {
        let mut game = game.clone();
        game.add(stale_ms, &[RIGHT_DOWN], [6, 6]);
        game.time_ms = 2570;
        assert_eq!(decoded(&game.early_mvf(Ending::V096)), decoded(&Game::example().evf(3)));
    }
}

#[test]
fn modes_are_kept_or_refused_by_name() {
    let with_mode = |mode| Game { mode, ..Game::example() };
    let has_modes = ["RMV", "MVF 0.97", "MVF 200", "EVF"];
    for mode in [0, 1, 3] {
        for (format, bytes) in files(&with_mode(mode), &has_modes) {
            let seen_before = mode == 1 || format == "MVF 0.97 variant";
            assert_eq!(replay(&bytes).seen_before, seen_before, "{format}");
        }
    }
    for (format, bytes) in files(&with_mode(2), &has_modes) {
        assert!(error(&bytes).contains("Cheat mode follows other rules"), "{format}");
    }
    (4..=10).for_each(|mode| assert!(replay(&with_mode(mode).evf(4)).warnings.is_empty()));
    (11..=16).for_each(|mode| assert!(error(with_mode(mode).evf(4)).contains("Recursive")));
    assert!(replay(&with_mode(17).evf(4)).warnings[0].contains("mode 17 is unknown"));
}

#[test]
fn a_result_that_the_events_belie_is_reported() {
    let check = |game: Game, formats: &[&str], warning: &str| {
        for (format, bytes) in files(&game, formats) {
            assert_eq!(replay(&bytes).warnings, [warning], "{format}");
        }
    };
    check(
        Game { won: true, ..Game::begun() },
        &["AVF", "RMV", "MVF 0.97", "EVF"],
        "it says the game was won, but its events leave it unfinished",
    );
    check(
        Game { won: false, ..Game::example() },
        &["RMV", "EVF 4"],
        "it says the game was lost, but its events leave it won",
    );
    check(
        Game { time_ms: 3000, ..Game::example() },
        &["AVF", "RMV", "MVF", "EVF"],
        "it says the game took 3000 ms, but its events take 2570 ms",
    );
    check(
        Game { bbbv: 300, ..Game::example() },
        &["AVF", "RMV 2", "MVF 0.97", "EVF"],
        "it says the 3BV is 300, but its board has 2",
    );
    let lost = replay_text("lr 0 0, lr 3 0");
    for (before, after, count) in [
        ("Status: Won\n", "", 1),
        ("", "1.00 won\n", 1),
        ("Time: 1.5\nBBBV: 5\n", "", 2),
        ("Time: 2\nBBBV: 4\nStatus: Lost\n", "1.00 boom\n", 0),
    ] {
        let warnings = replay(format!("{before}{lost}{after}").as_bytes()).warnings;
        assert_eq!(warnings.len(), count, "{before}{after}");
    }
}

#[test]
fn a_name_comes_as_its_bytes_with_what_the_file_says_of_them() {
    let game = Game { player: b"\xD5\xC5".into(), ..Game::example() };
    let mut converted = replaced(&game.evf(4), b"program\0", b"program\0Meta\0gbk\0");
    converted[1] |= 0x08;
    for (bytes, encoding) in [
        (game.avf(52), Encoding::CodePage),
        (game.rmv(1), Encoding::CodePage),
        (game.mvf(b'5'), Encoding::CodePage),
        (game.early_mvf(Ending::V096), Encoding::CodePage),
        (game.rmv(2), Encoding::Utf8),
        (game.evf(3), Encoding::Utf8),
        (replaced(HEADER.as_bytes(), b"Ann", &game.player), Encoding::Utf8),
        (converted, Encoding::Stated("gbk".into())),
    ] {
        assert_eq!(replay(&bytes).player, Name::new(&game.player, encoding));
    }
}

#[test]
fn damage_is_named_with_its_offset() {
    let game = Game::example();
    let with = |mut bytes: Vec<u8>, at: usize, new: &[u8]| {
        bytes[at..at + new.len()].copy_from_slice(new);
        bytes
    };
    let off_board = Game { early_flags: vec![[8, 0]], ..Game::example() };
    let cases = [
        (with(game.avf(52), 5, &[9]), "bad AVF file: offset 5: the level is 9"),
        (with(game.avf(52), 6, &[0]), "offset 6: the mine at column 3, row 0 is off the 8x8 board"),
        (with(game.avf(52), 8, &[1]), "offset 8: the mine at column 3, row 1 is listed twice"),
        (replaced(&game.avf(52), &[9, 0, 1, 40], &[2, 0, 1, 40]), "event code 2 is unknown"),
        (with(game.rmv(1), 5, &[3]), "bad RMV file: offset 4: this is version 3"),
        (with(game.rmv(2), 24, &[255; 4]), "the file ends inside the events section"),
        (with(game.rmv(2), 16, &[0, 9]), "the board section ends inside its list of mines"),
        (off_board.rmv(2), "an early flag is off the board"),
        (with(game.mvf(b'5'), 27, b"4"), "bad MVF file: offset 27: the release is not"),
        (with(game.mvf(b'7'), 114, &[255; 3]), "the file ends inside its samples"),
        (with(game.mvf(b'7'), 86, &[255; 2]), "offset 84: 65535 mines do not fit in 64 cells"),
        (with(game.early_mvf(Ending::V096), 4, &[8]), "bad MVF file: offset 4: the mine"),
        (with(game.evf(4), 7, &[0]), "bad EVF file: offset 7: the size of a cell is 0"),
        (with(game.evf(0), 5, &[9]), "the board has 10 mines, but the header says 9"),
        (replaced(&game.evf(4), &[82, 0, 0], &[50, 0, 0]), "event code 50 is unknown"),
    ];
    for (bytes, words) in cases {
        assert!(error(&bytes).contains(words), "'{}' lacks '{words}'", error(&bytes));
    }
}

#[test]
fn a_file_cut_off_anywhere_is_an_error_at_its_end() {
    for (format, bytes) in Game::example().in_every_format() {
        let is_early_mvf = bytes[0] == 8;
        // The last line of AVF is free text, and early MVF starts as a whole MBF file.
        let end = bytes.len() - if format.starts_with("AVF") { 26 } else { 0 };
        for length in (if is_early_mvf { 33 } else { 12 })..end {
            // Here the hundredths of the time pass for the first digit of the checksum.
            if format == "MVF 0.75" && length == end - 1 {
                assert!(replay(&bytes[..length]).warnings[0].contains("leave it unfinished"));
                continue;
            }
            let error = error(&bytes[..length]);
            assert!(error.contains(&format!("offset {length}: ")), "{format}: {error}");
            // Until the stamp shows, FreeSweeper's version 0 could as well be EVF's.
            let named = error.starts_with(&format!("bad {} file", &format[..3]));
            assert!(named || (format == "AVF of FreeSweeper" && length < 50), "{format}: {error}");
        }
    }
}
