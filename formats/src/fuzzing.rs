//! What must hold for any bytes at all. The mutation tests and the fuzzer both check it.

use mines_core::activity::profile::Profile;
use mines_core::activity::settings::Settings;
use mines_core::solver::Solver;

use crate::log::{Entry, Game, State, Summary};
use crate::position::Grid;
use crate::set::{self, Member, Set};
use crate::{Document, Format, avf, board, evf, mbf, mvf, parse, rmv};

/// Panics unless the reader of `format`, and the search for the right reader, each give a clear
/// error or a document that survives conversion. A name other than a binary format's or
/// `board` or `log` is text.
pub fn check(format: &str, bytes: &[u8]) {
    let binary = match format {
        "AVF" => Some(avf::read(bytes)),
        "EVF" => Some(evf::read(bytes)),
        "MBF" => Some(mbf::read(bytes)),
        "MVF" if bytes.starts_with(&mvf::SIGNATURE[..1]) => Some(mvf::read(bytes)),
        "MVF" => Some(mvf::early::read(bytes)),
        "RMV" => Some(rmv::read(bytes)),
        _ => None,
    };
    match binary {
        Some(Ok(document)) => assert_converts(&document),
        Some(Err(error)) => assert!(format!("{error:#}").starts_with("offset "), "{error:#}"),
        None if format == "EVFS" => {
            Set::Evfs.members(bytes, |_| std::iter::empty()).for_each(check_member)
        }
        None if format == "log" => check_log(&String::from_utf8_lossy(bytes)),
        None if format == "board" => {
            let text = String::from_utf8_lossy(bytes);
            match (board::read_layout(&text), board::read_position(&text)) {
                (Ok(document), Ok(grid)) => {
                    assert_eq!(grid.tiles.len(), grid.shape.area());
                    document
                        .inspect(|it| assert_eq!(it.layout.shape(), grid.shape))
                        .inspect(assert_converts);
                }
                (Err(error), Err(_)) => assert!(error.to_string().contains(": line "), "{error:#}"),
                _ => panic!("the file is sound for one reader and bad for the other"),
            }
        }
        None => {
            if let Ok(grid) = Grid::read(&String::from_utf8_lossy(bytes)) {
                assert_eq!(grid.tiles.len(), grid.shape.area());
            }
        }
    }
    set::read(bytes, String::from_utf8_lossy).for_each(check_member);
}

/// Each line may be an entry or a state.
fn check_log(text: &str) {
    let mut summary = Summary::default();
    for line in text.lines() {
        summary.add_line(line);
        if let Ok(entry) = Entry::parse(line) {
            assert_eq!(entry.line(), line);
            let record = entry.game().and_then(Game::record);
            assert!(record.is_none_or(|record| record.standing().is_some()));
        }
        let (mut state, mut profile) = (State::new(0, Settings::default()), Profile::new(0));
        if state.decode(line).is_ok() {
            let before = state.encode();
            state.restore(&summary, &mut profile);
            assert_eq!(state.follow(&profile, &mut Solver::default(), ""), []);
            assert_eq!(state.encode(), before);
            state.decode(&before).expect("what is written can be read");
        }
    }
    let stored = summary.encode();
    assert_eq!(Summary::decode(&stored).expect("what is written can be read").encode(), stored);
}

fn check_member(Member { name, document }: Member) {
    assert!(!name.contains(char::is_control), "{name:?}");
    match document {
        Ok(document) => assert_converts(&document),
        Err(error) => assert!(!format!("{error:#}").contains(char::is_control), "{error:?}"),
    }
}

fn assert_converts(document: &Document) {
    let facts = |document: &Document| {
        let replay = document.replay.as_ref()?;
        assert!(!replay.player.text().contains(char::is_control));
        let summary = replay.summary(&document.layout).expect("its board fits");
        let times: Vec<_> = replay.clicks.iter().map(|&(time, _)| time).collect();
        Some((
            summary.state,
            summary.measures,
            times,
            replay.end_ms,
            replay.seen_before,
            replay.conditions,
        ))
    };
    let expected = facts(document);
    for format in [Format::Rawvf, Format::Evf] {
        let written = match format.write(document) {
            Err(error) if error.to_string().starts_with("EVF holds games of up to") => continue,
            written => written.expect("it can be written"),
        };
        let again = parse(&written, String::from_utf8_lossy).expect("what is written can be read");
        assert_eq!(again.layout, document.layout);
        assert!(expected.is_none() || facts(&again) == expected, "{format:?} changed the game");
        // The one doubt that a copy keeps is an outcome that its events do not give.
        let had_mismatch = document.replay.as_ref().is_some_and(|it| it.mismatch.is_some());
        let copy = again.replay.expect("it is a replay");
        assert_eq!(copy.warnings.len(), usize::from(had_mismatch && copy.mismatch.is_some()));
    }
}
