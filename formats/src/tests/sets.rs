//! Files of several replays or IDs.

use std::io::{self, BufReader, Read};

use mines_recorders::{Game, evfs};

use super::*;
use crate::set::{Member, Set};

pub fn three_games() -> Vec<u8> {
    evfs(&[
        ("first", Game::example().evf(4)),
        ("", Game::begun().evf(3)),
        ("第三", Game::example().evf(0)),
    ])
}

/// Each member's name, and its time, its size or its error.
fn listed(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let line = |Member { name, document }| match document {
        Ok(Document { replay: Some(replay), .. }) => format!("{name}: {} ms", replay.end_ms),
        Ok(board) => format!("{name}: {}", board.layout.shape()),
        Err(error) => format!("{name}: {error:#}"),
    };
    set::read(bytes.as_ref(), String::from_utf8_lossy).map(line).collect()
}

#[test]
fn a_set_of_replays_gives_each_by_its_name() {
    assert_eq!(listed(three_games()), ["first: 2570 ms", "game 2: 0 ms", "第三: 2570 ms"]);
    assert!(error(three_games()).contains("there are 3 replays here"));
    let game = Game::example().evf(3);
    assert_eq!(parse(&evfs(&[("alone", game.clone())])).unwrap(), parse(&game).unwrap());
    assert_eq!(listed(evfs(&[("a\x1B[2J", game)])), ["a?[2J: 2570 ms"]);
}

#[test]
fn no_lone_file_passes_for_a_set() {
    for (format, bytes) in Game::example().in_every_format() {
        assert_eq!(listed(bytes), [": 2570 ms"], "{format}");
    }
    for id in ["4x4:0,0,\nu10\n02", "https://example.org/mines.html#\n4x4:u1002"] {
        assert_eq!(listed(id), [": 4x4"], "{id}");
    }
}

#[test]
fn a_bad_replay_spoils_no_other() {
    let good = ("good", Game::example().evf(3));
    for bad in
        [good.1[..40].to_vec(), b"no replay".into(), Game { mode: 2, ..Game::example() }.evf(4)]
    {
        let lines = listed(evfs(&[("bad", bad.clone()), good.clone(), ("bad", bad), good.clone()]));
        assert_eq!(lines.len(), 4);
        for pair in lines.chunks(2) {
            assert!(pair[0].starts_with("bad: bad EVF file: offset "), "{}", pair[0]);
            assert_eq!(pair[1], "good: 2570 ms");
        }
    }
}

#[test]
fn a_set_that_is_cut_off_gives_its_whole_games_and_then_the_place() {
    let game = Game::example().evf(3);
    let first_ends = evfs(&[("a", game.clone())]).len();
    let bytes = evfs(&[("a", game.clone()), ("b", game)]);
    for length in (21..bytes.len()).filter(|&length| length != first_ends) {
        let lines = listed(&bytes[..length]);
        let (last, whole) = lines.split_last().unwrap();
        assert_eq!(whole, &["a: 2570 ms"][..usize::from(length > first_ends)]);
        assert!(last.contains(&format!("bad EVFS file: offset {length}: ")), "{last}");
    }
}

#[test]
fn a_set_is_read_no_further_than_the_member_asked_for() {
    let bytes = three_games();
    let endless = BufReader::new(bytes.as_slice().chain(io::repeat(b'x')));
    let members: Vec<_> = Set::Evfs.members(endless, |_| std::iter::empty()).collect();
    let sound: Vec<_> = members.iter().map(|member| member.document.is_ok()).collect();
    assert_eq!(sound, [true, true, true, false]);

    let lines = (1..).map(|number| Ok((number, "4x4:u1002".into())));
    let member = Set::Ids.members(io::empty(), |_| lines).nth(99).unwrap();
    assert_eq!((member.name.as_str(), member.document.unwrap().layout), ("line 100", example()));
}

#[test]
fn a_list_of_ids_may_be_annotated_and_wrapped() {
    let text = "# My boards\r\n4x4:0,0,u1002,\r\nface\r\n\r\nGame ID:\r\n4x4:0,\r\n0,md0\r\nda\r\n\
        3x3:u0\r\nhttps://example.org/mines.html#2x1:u8\r\n\"4:u1002\"";
    let expected = [
        "line 2: 4x4",
        "line 3: 'face' is not a Tatham game ID",
        "line 6: 4x4",
        "line 9: bad Tatham ID: a 3x3 board needs 3 hex digits, but there are 1",
        "line 10: 2x1",
        "line 11: 4x4",
    ];
    assert_eq!(listed(text), expected);
}
