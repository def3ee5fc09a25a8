mod board;
mod figures;
mod mouse;
mod recorded;
mod sets;
mod stated;
mod trail;
mod unknown;

use mines_core::rules::{Board, Move, State};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::position::Grid;
use super::*;

const FORMATS: [Format; 4] = [Format::Tatham, Format::Mbf, Format::Rawvf, Format::Evf];
const HEADER: &str = "RawVF_Version: Rev6\nPlayer: Ann\nWidth: 4\nHeight: 4\nMines: 2\nBoard:\n000*\n0000\n0000\n00*0\nEvents:\n";

/// 4x4, with mines at (3,0) and (2,3).
fn example() -> Layout<Heap> {
    Layout::new(Shape::new(4, 4).unwrap(), [Cell::new(3, 0), Cell::new(2, 3)]).unwrap()
}

fn parse(bytes: &[u8]) -> Result<Document> {
    crate::parse(bytes, String::from_utf8_lossy)
}

fn error(bytes: impl AsRef<[u8]>) -> String {
    format!("{:#}", parse(bytes.as_ref()).unwrap_err())
}

/// Events such as `lc 0 0`, a second apart, on cells of the example.
fn replay_text(events: &str) -> String {
    let lines = (0..).zip(events.split(", ")).map(|(time, event)| {
        let words: Vec<_> = event.split(' ').collect();
        let pixel =
            |index: usize| words.get(index).map_or(0, |at| at.parse::<i32>().unwrap() * 16 + 3);
        format!("{time}.00 {} ({} {})\n", words[0], pixel(1), pixel(2))
    });
    HEADER.to_owned() + &lines.collect::<String>()
}

fn clicks(events: &str) -> Vec<Move> {
    parse(replay_text(events).as_bytes())
        .unwrap()
        .replay
        .unwrap()
        .clicks
        .into_iter()
        .map(|(_, click)| click)
        .collect()
}

#[test]
fn the_example_reads_the_same_in_every_spelling() {
    let ids = [
        "4x4:0,0,md0da",
        "4x4:0,0,u1002",
        "4n2a:0,0,1002",
        " \"4X4:0,0,\r\n  mD0DA\"\n",
        "\u{FEFF}“4x4:0,0,u1002”",
        "Game ID: 4x4:0,0,md0da\n",
        "4x4%3A0%2C0%2Cmd0da",
        "https://example.org/~someone/puzzles/js/mines.html#4x4:0,0,md0da",
        "<http://127.0.0.1:8000/mines.html?theme=dark#4x4%3A0%2c0%2Cmd0da>.",
        "example.org/mines.html#4x4n2:0,0,md0da",
        "[my game](file:///puzzles/mines.html#4x4:0,0,md0da)",
        "https://example.org/mines?id=4x4%3A0%2C0%2Cmd0da&type=4x4",
    ];
    for id in ids {
        assert_eq!(
            parse(id.as_bytes()).unwrap(),
            Document { layout: example(), start: Some(Cell::new(0, 0)), replay: None },
            "{id}"
        );
    }
    assert_eq!(parse(&[4, 4, 0, 2, 2, 3, 3, 0]).unwrap().layout, example());
    assert_eq!(Format::Mbf.write(&parse(b"4x4:u1002").unwrap()).unwrap(), [4, 4, 0, 2, 3, 0, 2, 3]);
}

#[test]
fn a_replay_reads_the_same_however_it_was_saved() {
    let clean = replay_text("rc 3 0, rr, lc, lr 0 0, mv");
    let expected = parse(clean.as_bytes()).unwrap();
    assert_eq!(
        expected.replay.as_ref().map(|replay| (replay.clicks[0].0, replay.end_ms)),
        Some((-3000, 1000))
    );
    let texts = [
        clean.replace('\n', "  \r\n\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}\n{clean}"),
        clean.replace("Width:", "WIDTH :").replace("Events:\n", ""),
    ];
    for bytes in texts.map(String::into_bytes) {
        assert_eq!(parse(&bytes).unwrap(), expected);
    }
}

#[test]
fn a_name_in_any_encoding_breaks_nothing() {
    let mut bytes = Format::Evf.write(&parse(replay_text("lr").as_bytes()).unwrap()).unwrap();
    let name = bytes.windows(3).position(|word| word == b"Ann").unwrap();
    bytes.splice(name..name + 3, *b"\xD5\xC5\x1B[2J\nWidth: 9");
    let written = Format::Rawvf.write(&parse(&bytes).unwrap()).unwrap();
    assert!(!written.contains(&0x1B));
    assert_eq!(parse(&written).unwrap().layout, example());
    assert!(!error(HEADER.replace("Width: 4", "Width: \x1B[2J")).contains('\x1B'));
}

#[test]
fn a_board_seen_before_stays_marked_through_conversions() {
    for (mode, seen_before) in [("UPK", true), ("Classic", false)] {
        let game = parse(format!("Mode: {mode}\n{}", replay_text("lr")).as_bytes()).unwrap();
        assert_eq!(game.replay.as_ref().unwrap().seen_before, seen_before);
        let evf = Format::Evf.write(&game).unwrap();
        assert_eq!(evf[8..10], [0, seen_before.into()]);
        assert_eq!(evf[1] & 0x60, 0, "neither official nor fair");
        let rawvf = Format::Rawvf.write(&parse(&evf).unwrap()).unwrap();
        assert!(String::from_utf8(rawvf).unwrap().contains(&format!("\nMode: {mode}\n")));
    }
}

#[test]
fn mouse_events_become_clicks() {
    let (one, mine) = (Cell::new(2, 0), Cell::new(3, 0));
    assert_eq!(clicks("lc 0 0, lr 2 0, rc 3 0, rr 0 0"), [Move::Dig(one), Move::Flag(mine)]);
    for chord in [
        "lc 2 0, rc 3 0, lr 2 0, rr 3 0",
        "lc 2 0, rc 3 0, rr 2 0, lr 3 0",
        "sc 2 0, lr 2 0",
        "mc 0 0, mr 2 0",
    ] {
        assert_eq!(clicks(chord), [Move::Chord(one)], "{chord}");
    }
    assert_eq!(clicks("rc 3 0, lc 2 0, lr 2 0, rr 2 0"), [Move::Flag(mine), Move::Chord(one)]);
    assert_eq!(clicks("lr -1 0, lr 4 0"), [Move::Dig(OFF_BOARD); 2]);
    assert_eq!(clicks("lr 3 0, lr 0 0"), [Move::Dig(mine)], "nothing counts after the end");
    let marks = clicks("mt, rc 3 0, rr, rc 3 0, rr, rc 3 0, rr, rc 3 0, rr");
    assert_eq!(marks, [mine, mine, OFF_BOARD, mine].map(Move::Flag));
}

#[test]
fn errors_give_the_place_and_the_cause() {
    let evf = Format::Evf.write(&parse(replay_text("lr").as_bytes()).unwrap()).unwrap();
    let cases: [(Vec<u8>, &str); _] = [
        ("4x4:0,0,u100".into(), "needs 4 hex digits, but there are 3"),
        ("4x4:0,0,u10g2".into(), "character 12, 'g'"),
        ("4x4:4,0,u1002".into(), "off the 4x4 board"),
        ("3x3:u001".into(), "bits set beyond"),
        ("256x1:u0".into(), "limit of 255x255"),
        ("4x4:u1002\n4x4:u1002".into(), "2 Tatham IDs"),
        ("9x9n10#123".into(), "Tatham seed"),
        ("https://example.org/mines.html#9x9n10%23123".into(), "Tatham seed"),
        ("https://example.org/mines.html".into(), "holds no game ID"),
        ("9x9n10:r10,u,abc".into(), "not been started"),
        (vec![4, 4, 0, 2, 3, 0, 2], "offset 7: 2 mines take 8 bytes"),
        (vec![4, 4, 0, 2, 3, 0, 3, 0], "offset 6: the mine at column 4, row 1 is listed twice"),
        (HEADER.replace("Mines: 2", "Mines: 3").into(), "line 10: the board has 2 mines"),
        (HEADER[..HEADER.len() - 13].into(), "ends after 3 of the board's 4 rows"),
        (format!("{HEADER}1.00 lr (3").into(), "line 12: in '1.00 lr (3': the event has no pixel"),
        (format!("{HEADER}2.00 mv (3 3)\n1.00 lr (3 3)").into(), "line 13: the time goes back"),
        (format!("Mode: Cheat\n{HEADER}").into(), "other rules"),
        (evf[..evf.len() - 3].into(), "the file ends inside an event"),
        ([&[5], &evf[1..]].concat(), "EVF version 5"),
        (vec![0; 200], "this is not a"),
        ("..1\n..1".into(), "this is a position"),
    ];
    for (bytes, words) in cases {
        assert!(error(&bytes).contains(words), "'{}' lacks '{words}'", error(&bytes));
    }
}

#[test]
fn positions_are_read_as_people_type_them() {
    let expected =
        |mines| Grid { shape: Shape::new(3, 2).unwrap(), tiles: b"1F *2 ".into(), mines };
    assert_eq!(Grid::read("1F.\n*2.").unwrap(), expected(None));
    assert_eq!(Grid::read("\u{FEFF}\r\n 1 f .\t\r\n\r\n* 2 .\r\n").unwrap(), expected(None));
    assert_eq!(Grid::read("3X2x2\n1Fh\n?2H\n").unwrap(), expected(Some(2)));
    for (text, words) in [
        ("1.\n...", "line 2: the row has 3"),
        ("1.\n.9", "line 2, cell 2"),
        ("2x2x1\n1H", "says 2"),
        ("\n", "no rows"),
    ] {
        assert!(format!("{:#}", Grid::read(text).unwrap_err()).contains(words), "{text}");
    }
}

/// Any board, with any game on it that starts by digging.
fn game() -> impl Strategy<Value = Document> {
    let sides = prop_oneof![(1..12u32, 1..12u32), (1..=255u32, 1..4u32), (1..4u32, 1..=255u32)];
    let clicks = prop::collection::vec((0..900i64, 0..4u8, any::<u32>()), 0..30);
    (sides, prop::collection::vec(prop::bool::weighted(0.1), 765), clicks).prop_map(
        |((width, height), mined, steps)| {
            let shape = Shape::new(width, height).unwrap();
            let mines =
                shape.cells().zip(mined).skip(1).filter_map(|(cell, mined)| mined.then_some(cell));
            let mut board = Board::new(Layout::new(shape, mines).unwrap()).unwrap();
            let mut replay = Replay { player: "Zoë".into(), ..Replay::default() };
            for (gap, kind, place) in [(0, 0, 0)].into_iter().chain(steps) {
                let cell = Cell::new(place % width, place / width % height);
                let action =
                    [Move::Dig(cell), Move::Flag(cell), Move::Chord(cell), Move::Dig(OFF_BOARD)]
                        [usize::from(kind)];
                let useless_flag = kind == 1 && !board.would_change(action);
                if !board.state().is_over() {
                    board.apply(action);
                    replay.end_ms += gap;
                    replay.clicks.push((
                        replay.end_ms,
                        if useless_flag { Move::Flag(OFF_BOARD) } else { action },
                    ));
                }
            }
            replay.end_ms += i64::from(board.state() == State::Playing) * 70;
            Document {
                layout: board.layout().clone(),
                start: Some(Cell::new(0, 0)),
                replay: Some(replay),
            }
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_is_written_reads_back(game in game()) {
        for format in FORMATS {
            let expected = match format {
                Format::Tatham => Document { replay: None, ..game.clone() },
                Format::Mbf => Document { replay: None, start: None, ..game.clone() },
                Format::Rawvf | Format::Evf => game.clone(),
            };
            prop_assert_eq!(parse(&format.write(&game).unwrap()).unwrap(), expected);
        }
    }

    #[test]
    fn a_mutated_file_is_an_error_or_a_sound_document(
        game in game(),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4u8, prop_oneof![any::<u8>(), b'*'..=b':']), 1..5),
    ) {
        let mut files = mines_recorders::Game::example().in_every_format();
        let written = FORMATS.map(|format| format.write(&game).unwrap());
        files.extend(["Tatham", "MBF", "RAWVF", "EVF"].into_iter().zip(written));
        files.push(("position", b"4x3x2\n1HHF\n12?H\n0 1 1 .".into()));
        files.push(("board", board::FILE.into()));
        files.push(("IDs", format!("{0}{0}", String::from_utf8_lossy(&Format::Tatham.write(&game).unwrap())).into()));
        files.extend([log::tests::EXPORT, log::tests::STATE].map(|text| ("log", text.into())));
        files.push(("EVFS", sets::three_games()));
        for (name, mut bytes) in files {
            for (place, kind, byte) in &edits {
                // Half the edits land in the header.
                let at = place.index(bytes.len().clamp(1, if byte % 2 == 0 { 130 } else { usize::MAX }));
                match kind {
                    0 => bytes.truncate(at),
                    1 => bytes.insert(at, *byte),
                    _ => bytes.iter_mut().skip(at).take(1).for_each(|old| *old = *byte),
                }
            }
            fuzzing::check(name.split(' ').next().unwrap(), &bytes);
        }
    }
}
