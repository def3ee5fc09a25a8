//! The board that Metasweeper copies.

use super::*;

/// The example, lost on its first mine. The second row of the view starts with a wrong flag.
pub const FILE: &str = "# MINESWEEPER-BOARD v0.1\n# Render: ascii\n\nauthor: Ann\nrows: 4\ncolumns: 4\n\
    mines: 2\ngame_mode: classic\n\n[real]\n001*\n0011\n0111\n01*1\n\n[view]\n001X\n#01U\n011F\n01@U\n";

fn as_emoji(text: &str) -> String {
    let (header, rows) = text.split_at(text.find('[').unwrap());
    let emoji = |letter| match letter {
        '0'..='8' => format!("{letter}\u{FE0F}\u{20E3}"),
        '*' | '@' => "💣".into(),
        'U' => "⬜".into(),
        'F' => "🚩".into(),
        'X' => "💥".into(),
        '#' => "❌".into(),
        other => other.to_string(),
    };
    header.replace("ascii", "emoji") + &rows.chars().map(emoji).collect::<String>()
}

#[test]
fn a_board_gives_its_layout_and_its_position_however_it_is_written() {
    let view = Grid::read("4x4x2\n001*\nF01.\n011F\n01*.").unwrap();
    for text in [
        FILE.into(),
        as_emoji(FILE),
        format!("\u{FEFF}{}", FILE.replace('\n', " \r\n")),
        FILE.replace("[view]\n", "[VIEW]\n# As it was lost\n"),
        FILE[FILE.find("[real]").unwrap()..].into(),
    ] {
        let expected = Document { layout: example(), start: None, replay: None };
        assert_eq!(parse(text.as_bytes()).unwrap(), expected, "{text}");
        assert!(!is_board(text.as_bytes(), String::from_utf8_lossy));
        assert_eq!(Grid::read(&text).unwrap(), view, "{text}");
    }
}

#[test]
fn either_section_may_be_missing() {
    let (real_at, view_at) = (FILE.find("[real]").unwrap(), FILE.find("[view]").unwrap());
    let only_real = &FILE[..view_at];
    assert_eq!(parse(only_real.as_bytes()).unwrap().layout, example());
    assert_eq!(
        Grid::read(only_real).unwrap(),
        Grid::read("4x4x2\n....\n....\n....\n....").unwrap()
    );
    let only_view = [&FILE[..real_at], &FILE[view_at..]].concat();
    assert_eq!(Grid::read(&only_view).unwrap(), Grid::read(FILE).unwrap());
    assert!(error(&only_view).contains("this is a position"));
}

#[test]
fn a_bad_board_is_named_with_its_line() {
    let too_tall = format!("[real]\n{}", "0\n".repeat(256));
    for (text, words) in [
        (
            FILE.replace("mines: 2", "mines: 3"),
            "line 14: the board has 2 mines, but the header says 3",
        ),
        (FILE.replace("rows: 4", "rows: four"), "line 5: the rows must be a whole number"),
        (FILE.replace("0011\n", "001\n"), "line 12: the row has 3 cells"),
        (FILE.replace("0011\n", "001U\n"), "line 12: 'U' is not a cell of a layout"),
        (FILE.replace("01@U\n", ""), "line 19: the section has 3 rows"),
        (FILE.repeat(2), "line 24: "),
        (FILE[..FILE.find("[real]").unwrap()].into(), "ends before a [real] or [view] section"),
        (too_tall, "line 257: a 1x256 board is beyond the limit"),
    ] {
        let error = error(&text);
        assert!(error.starts_with("bad .board file: ") && error.contains(words), "{error}");
    }
}
