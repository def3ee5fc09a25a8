//! The pointer, through every reader, both writers and the log.

use mines_core::solver::Solver;
use mines_recorders::Game;
use mines_recorders::code::*;

use super::*;
use crate::trail::{Packed, Sample, Trail};

fn trail(document: &Document) -> &Trail {
    &document.replay.as_ref().unwrap().trail
}

fn counters(document: &Document) -> Counters {
    document.replay.as_ref().unwrap().counters(&document.layout).unwrap()
}

/// Through an import, as its line is stored.
fn logged(document: &Document) -> Document {
    let date = "2026-03-14T09:26:53Z";
    let entry = log::entry_of_replay(document, "a", date, &mut Solver::default()).unwrap();
    log::Entry::parse(entry.line()).unwrap().game().unwrap().document().unwrap()
}

#[test]
fn every_format_keeps_the_way_and_the_buttons() {
    let mut game = Game::begun();
    let steps = [
        (100, MOVE, 5, 27),
        (110, MOVE, 12, 20),
        (200, MOVE, 37, 9),
        (300, RIGHT_DOWN, 37, 9),
        (340, MOVE, 30, 9),
        (350, LEFT_DOWN, 30, 9),
        (420, LEFT_UP, 30, 9),
        (450, RIGHT_UP, 30, 9),
        (600, LEFT_DOWN, 90, 70),
        (680, LEFT_UP, 91, 71),
    ];
    game.events.extend(steps.map(|(ms, code, x, y)| mines_recorders::Event { ms, code, x, y }));
    (game.won, game.time_ms) = (true, 680);
    let buttons = [0, 0, 0, 2, 2, 3, 2, 0, 1, 0];
    for (name, bytes) in game.in_every_format() {
        let read = parse(&bytes).unwrap();
        let copies = [Format::Rawvf, Format::Evf].map(|it| it.write(&logged(&read)).unwrap());
        for document in [read, parse(&copies[0]).unwrap(), parse(&copies[1]).unwrap()] {
            for ((ms, _, x, y), buttons) in steps.into_iter().zip(buttons) {
                let sample = trail(&document).until(ms.into()).last().unwrap();
                let found = (sample.time_ms, trail(&document).place(sample.pixel), sample.buttons);
                assert_eq!(
                    found,
                    (ms.into(), [x, y].map(|at| f64::from(at) / 16.0), buttons),
                    "{name}"
                );
            }
        }
    }
}

#[test]
fn a_chord_by_the_left_button_is_written_as_one_by_the_middle() {
    let text = format!("SuperClick: On\n{}", replay_text("lc, lr, lc 2 0, mv 2 1, lr 2 1"));
    let written = Format::Rawvf.write(&parse(text.as_bytes()).unwrap()).unwrap();
    let ending = "1.000 mc 3 1 (35 3)\n2.000 mv 3 2 (35 19)\n3.000 mr 3 2 (35 19)\n";
    assert!(String::from_utf8(written).unwrap().ends_with(ending));
}

#[test]
fn a_damaged_trail_is_left_out() {
    let mut packed = Packed::default();
    packed.push(Sample { time_ms: 5, pixel: [-300, 4000], buttons: 3 });
    let text = packed.text().unwrap();
    assert_eq!(Packed::resume(text), packed);
    for damaged in [
        &text[..text.len() - 1],
        "AAAA",
        "gB A",
        "gBAAAFAA",
        "gBCAAQ",
        "gBA______AA",
        &"_".repeat(99),
    ] {
        assert_eq!(Packed::resume(damaged).text(), None, "{damaged}");
    }
}

/// Any buttons in any order, under any rules, on a board that seldom ends the game.
fn wild_game() -> impl Strategy<Value = String> {
    let codes = prop::sample::select(&["mv", "mv", "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt"]);
    let gaps = prop_oneof![Just(0), 0..300u32];
    let events = prop::collection::vec((gaps, codes, -9..90, -9..90), 1..40);
    (events, any::<bool>()).prop_map(|(events, super_click)| {
        let switch = if super_click { "On" } else { "Off" };
        let (mut text, mut ms) = (format!("SuperClick: {switch}\nSquareSize: 20\n{HEADER}"), 0);
        for (gap, code, x, y) in events {
            ms += gap;
            text += &format!("{}.{:03} {code} ({x} {y})\n", ms / 1000, ms % 1000);
        }
        text
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_copy_has_the_same_clicks_and_figures(text in wild_game()) {
        let game = parse(text.as_bytes()).unwrap();
        if game.start.is_some() {
            prop_assert_eq!(trail(&logged(&game)).clone(), trail(&game).clone());
        }
        for format in [Format::Rawvf, Format::Evf] {
            let copy = parse(&format.write(&game).unwrap()).unwrap();
            let clicks = |it: &Document| it.replay.as_ref().unwrap().clicks.clone();
            prop_assert_eq!(clicks(&copy), clicks(&game));
            let without_path = |it| Counters { path: None, ..counters(it) };
            prop_assert_eq!(without_path(&copy), without_path(&game));
        }
    }
}
