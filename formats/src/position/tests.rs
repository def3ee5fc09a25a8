use mines_core::rules::{Position, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Grid, link};
use crate::is_board;

fn problem(text: &str) -> String {
    format!("{:#}", Grid::read(text).unwrap_err())
}

#[test]
fn a_puzzle_and_a_link_read_as_their_rows_do() {
    let rows = Grid::read("3x2x2\n1F.\n12*").unwrap();
    for text in [
        r#"{"lesson":"all-safe","rows":["1F.","12*"],"mines":2,"safe":[[2,0]]}"#,
        "\u{FEFF}{\r\n  \"mines\": 2,\r\n  \"rows\": [\"1F.\", \"12*\"]\r\n}\r\n",
        "https://example.com/mines/#/analyse?mines=2&rows=1F./12*\n",
        "#/analyse?rows=1+F+.%2F12%2A&from=x&mines=2",
    ] {
        assert!(!is_board(text.as_bytes(), String::from_utf8_lossy), "{text}");
        assert_eq!(Grid::read(text).unwrap(), rows, "{text}");
    }
}

#[test]
fn a_bad_puzzle_or_link_names_its_cause() {
    for (text, cause) in [
        ("{\"rows\":[\"1.\"]}\n{\"rows\":[\"1.\"]}", "2 puzzles"),
        (r#"{"rows":["1."#, "EOF"),
        (r#"{"rows":"1."}"#, "'rows' must be a list"),
        (r#"{"rows":["1."],"mines":[[1,0]]}"#, "'mines' must be a whole number"),
        (r#"{"rows":["1.","9."]}"#, "row 2, cell 1: '9' is not a cell"),
        ("#/analyse?mines=3", "no 'rows'"),
        ("#/analyse?mines=-1&rows=1.", "whole number, not '-1'"),
        ("#/analyse?mines=1&rows=1./...", "row 2: the row has 3 cells"),
    ] {
        assert!(problem(text).contains(cause), "{text}: {}", problem(text));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_link_comes_back_whole(width in 1..12u32, cells in "[ F*0-8]{12,90}", mines in 0..7u32) {
        let height = cells.len() as u32 / width;
        let tiles = &cells.as_bytes()[..(width * height) as usize];
        let size = Size::new(width, height, mines).unwrap();
        let text = link(Position::new(size, tiles).unwrap());
        let grid = Grid::read(&text).unwrap();
        prop_assert_eq!(grid.link(), text);
        prop_assert_eq!(grid, Grid { shape: size.shape(), tiles: tiles.into(), mines: Some(mines) });
    }
}
