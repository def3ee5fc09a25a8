//! The figures that players compare are those of ms_toollib.

use std::fs;

use mines_recorders::Game;
use mines_tests::build::{output, program, toollib};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

#[test]
fn zini_is_the_peers_on_a_thousand_boards() {
    let mut random = Pcg32::seed_from_u64(1);
    let (mut ids, mut boards) = (String::new(), String::new());
    for (width, height, percent) in
        [(8, 8, 16), (16, 16, 16), (30, 16, 21), (5, 24, 30)].repeat(250)
    {
        let mines: Vec<_> =
            (0..width * height).map(|_| random.next_u32() % 100 < percent).collect();
        let digit = |four: &[bool]| four.iter().fold(0, |sum, &mine| sum * 2 + u8::from(mine));
        let hex: String = mines.chunks(4).map(|four| format!("{:x}", digit(four))).collect();
        ids += &format!("{width}x{height}:u{hex}\n");
        let row = |row: &[bool]| row.iter().map(|&mine| if mine { '*' } else { '0' }).collect();
        boards += &format!("{}\n", json!(mines.chunks(width).map(row).collect::<Vec<String>>()));
    }
    let folder = tempfile::tempdir().unwrap();
    let [our_file, their_file] = ["ids.txt", "boards"].map(|name| folder.path().join(name));
    fs::write(&our_file, &ids).unwrap();
    fs::write(&their_file, boards).unwrap();
    let ours = output(program("mines").args(["info", "--json"]).arg(our_file));
    let theirs = output(toollib().arg("zini").arg(their_file));
    assert_eq!((ours.lines().count(), theirs.lines().count()), (1000, 1000));
    for ((id, ours), theirs) in ids.lines().zip(ours.lines()).zip(theirs.lines()) {
        assert_eq!(ours.parse::<Value>().unwrap()["zini"].to_string(), theirs, "{id}");
    }
}

#[test]
fn a_converted_replay_keeps_its_figures_in_the_peer() {
    let folder = tempfile::tempdir().unwrap();
    let [source, copy] = ["game.avf", "copy.evf"].map(|name| folder.path().join(name));
    fs::write(&source, Game::example().avf(52)).unwrap();
    output(program("mines").arg("convert").arg(&source).arg(&copy));
    let ours: Value =
        output(program("mines").args(["info", "--json"]).arg(&source)).parse().unwrap();
    let theirs: Value = output(toollib().arg("replay").arg(&copy)).parse().unwrap();
    for field in ["left", "right", "chords", "effective", "path", "stnb"] {
        let [ours, theirs] = [&ours, &theirs].map(|it| it[field].as_f64().unwrap());
        assert!((ours - theirs).abs() < 0.01, "{field}: {ours} and {theirs}");
    }
}
