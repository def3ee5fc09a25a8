//! Files that are none of our formats.

use super::*;

#[test]
fn a_strangers_file_is_called_unknown() {
    let starts: [&[u8]; _] = [
        b"\0\0\x01\0\x01\0\x10\x10\0\0\x01\0\x20\0",
        b"\0\x01\0\0\0\x0F\0\x80\0\x03\0\x70GDEF",
        b"\0\0\0\x18ftypmp42\0\0\0\0",
        b"\0asm\x01\0\0\0\x01\x07\x01\x60",
        b"\0\0\0\x01Bud1\0\0\x10\0",
        b"\x04\x22\x4D\x18\x64\x40\xA7\x0D",
        b"\x06\x06\xED\xF5\xD8\x1D\x46\xE5",
        b"\x10\x20\0\0\x01\0\0\0",
        b"\x1F\x8B\x08\x08\x11\x04\x5A\x60",
        b"\x89PNG\r\n\x1A\n\0\0\0\rIHDR",
        b"PK\x03\x04\x14\0\0\0\x08\0",
    ];
    let binary = starts.map(|start| start.iter().copied().chain((0..=255).rev()).collect());
    let texts = [
        "p {\n  width: 4px;\n  height: 2px;\n}\n",
        "board:\n  width: 30\n  height: 16\n",
        "Mines: a history of the coal trade\n",
        "12:30 lunch\n14:00 a game of Minesweeper\n",
        "https://example.org/a\nhttps://example.org/b.html#2nd:part\n",
        "0x10: start\n0x20: stop\n",
        "{\"width\": 9}",
    ];
    for bytes in binary.into_iter().chain(texts.map(Vec::from)) {
        assert!(error(&bytes).starts_with("unknown format: "), "{}: {bytes:?}", error(&bytes));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn noise_that_starts_as_a_replay_does_is_unknown(
        version in 0..=8u8,
        level in 3..=6u8,
        mut bytes in prop::collection::vec(any::<u8>(), 100..300),
    ) {
        (bytes[0], bytes[5]) = (version, level);
        prop_assert!(error(&bytes).starts_with("unknown format: "), "{}", error(&bytes));
    }
}

#[test]
fn a_replay_with_an_odd_header_is_still_read() {
    let mut bytes = mines_recorders::Game::example().evf(3);
    bytes[1] |= 1;
    assert_eq!(parse(&bytes).unwrap().replay.unwrap().end_ms, 2570);
}
