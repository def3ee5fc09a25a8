//! What must hold for any bytes at all. The mutation tests and the fuzzer both check it.

use crate::position::Grid;
use crate::{Document, Format, avf, evf, mbf, mvf, parse, rmv};

/// Panics unless the reader of `format`, and the search for the right reader, each give a clear
/// error or a document that survives conversion. Any other name than a binary format's is text.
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
        None => {
            if let Ok(grid) = Grid::read(&String::from_utf8_lossy(bytes)) {
                assert_eq!(grid.tiles.len(), grid.shape.area());
            }
        }
    }
    match parse(bytes, String::from_utf8_lossy) {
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
        Some((summary.state, summary.measures, times, replay.end_ms, replay.seen_before))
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
        assert_eq!(again.replay.map(|replay| replay.warnings), Some(Vec::new()));
    }
}
