use encoding_rs::{BIG5, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};
use mines_recorders::Game;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const RAWVF: &str = "Player: Ann\nWidth: 2\nHeight: 1\nMines: 1\nBoard:\n0*\n0.00 lr (8 8)\n";

#[track_caller]
fn player(bytes: &[u8]) -> String {
    parse(bytes).unwrap().replay.unwrap().player.text()
}

#[track_caller]
fn replaced(bytes: &[u8], old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = bytes.windows(old.len()).position(|part| part == old).unwrap();
    [&bytes[..at], new, &bytes[at + old.len()..]].concat()
}

#[test]
fn utf16_reads_as_utf8_does() {
    let text = RAWVF.replace("Ann", "Zoë");
    for unit in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16: Vec<_> = format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect();
        assert_eq!(parse(&utf16).unwrap(), parse(text.as_bytes()).unwrap());
    }
}

#[test]
fn names_in_legacy_encodings_are_read_and_written_as_text() {
    let names = [
        (GBK, "某某 某某x 王 李明 刘洋 陈静 吴昊 林锦帆 王喆 扫雷网(Wang)"),
        (BIG5, "陳大文 王小明"),
        (SHIFT_JIS, "山田太郎 たろう"),
        (WINDOWS_1251, "Дмитрий Олег"),
        (WINDOWS_1250, "Łukasz Dvořák"),
        (WINDOWS_1252, "José Müller Jääskeläinen Grüße"),
        (UTF_8, "José Jääskeläinen Дмитрий СССР 李明 Łukasz"),
    ];
    for (encoding, names) in names {
        for name in names.split(' ') {
            let game = Game { player: encoding.encode(name).0.into(), ..Game::example() };
            let mut files = game.in_every_format();
            let code_pages = ["AVF", "RMV 1", "MVF 0.9", "MVF 200"];
            files.retain(|(format, _)| code_pages.iter().any(|start| format.starts_with(start)));
            // These are meant to be UTF-8, and are taken for it wherever that is possible.
            if encoding == UTF_8 || str::from_utf8(&game.player).is_err() {
                files.push(("RAWVF", replaced(RAWVF.as_bytes(), b"Ann", &game.player)));
                files.push(("EVF 3", game.evf(3)));
            }
            for (format, bytes) in files {
                assert_eq!(player(&bytes), name, "{format}");
                for written in [Format::Rawvf, Format::Evf] {
                    let written = written.write(&parse(&bytes).unwrap()).unwrap();
                    assert!(String::from_utf8_lossy(&written).contains(name), "{format}");
                }
            }
        }
    }
    let unclear = Game { player: b"x\xB1\xB7\xA4".into(), ..Game::example() };
    assert_eq!(player(&unclear.avf(52)), "x\u{FFFD}\u{FFFD}\u{FFFD}");
}

#[test]
fn converted_evf_names_its_encoding() {
    for (label, stored, name) in
        [("euc-kr", &b"\xB1\xE8"[..], "김"), ("latin-1", b"\xC4\xE9", "Äé")]
    {
        let mut bytes = Game { player: stored.into(), ..Game::example() }.evf(4);
        bytes[1] |= 0x08;
        let bytes = replaced(&bytes, b"program\0", format!("program\0Meta\0{label}\0").as_bytes());
        assert_eq!(player(&bytes), name);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_bytes_make_a_printable_name(name in prop::collection::vec(1..=u8::MAX, 0..12)) {
        let game = Game { player: name, ..Game::example() };
        for bytes in [game.rmv(1), game.evf(3)] {
            prop_assert!(!player(&bytes).contains(char::is_control));
        }
    }
}
