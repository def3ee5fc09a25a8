use super::{BOARD, run};

fn play(input: &str) -> String {
    let run = run(&format!("mines play --board {BOARD}"), input);
    assert_eq!((run.code, run.err.as_str()), (Some(0), ""));
    run.out
}

#[test]
fn the_board_is_printed_in_the_classic_way() {
    let out = play("f d1\n");
    assert!(
        out.contains("Flag D1 (4,1)\n__|_A__B__C__D_\n 1| 0  0  1  F \n 2| 0  0  1    \n"),
        "{out}"
    );
    assert!(!out.contains('\x1b'), "no colour in a pipe");
}

#[test]
fn sloppy_input_wins() {
    let out = play(
        "\u{FEFF}  R   d2 \r\n\r\nr\r\n\r\nD3\r\nnonsense\r\nZ9\r\nA1\r\nr 4 4\r\nmaybe\r\nN\r\n",
    );
    for words in ["is not a move", "off the board", "A1 is already revealed", "YOU WIN", "y or n"] {
        assert!(out.contains(words), "no '{words}' in {out}");
    }
}

#[test]
fn a_loss_shows_one_mine_and_offers_another_game() {
    let out = play("d1\ny\nhint\nquit\nc4\n");
    assert_eq!((out.matches('*').count(), out.matches("BOOM").count()), (1, 1));
    assert!(out.contains("Safe: D2 D3 D4"), "{out}");
}

#[test]
fn it_asks_for_what_was_not_given() {
    let asked = run("mines", "17\r5\r4\n21\n3\n9\nb2\n").out;
    assert!(
        asked.contains("'17' is not a number from 2 to 16")
            && asked.contains("'21' is not a number from 1 to 20")
    );
    let given = run("mines play 5x4n3 --seed 9", "b2\n").out;
    assert_eq!(asked.split_once("__|").unwrap().1, given.split_once("__|").unwrap().1);
}

#[test]
fn the_first_prompt_takes_a_size() {
    let game = |line, input: &str| run(line, input).out.split_once("__|").unwrap().1.to_owned();
    assert_eq!(game("mines", " Easy\n9\nb2\n"), game("mines play easy --seed 9", "b2\n"));
    let out = run("mines --deal safe-start", "expert\n2x2n4\n2x2n5\nhuge\n5x4n3\n1\n").out;
    for words in ["limited to 16", "every cell would be", "do not fit", "nor a size", "_E_\n"] {
        assert!(out.contains(words), "no '{words}' in {out}");
    }
}

#[test]
fn a_move_takes_several_cells_and_stops_at_a_mine() {
    let won = play("f d1 c4\nd2, d3, d4\n");
    assert!(won.contains("Flag D1 (4,1)\nFlag C4 (3,4)\n__|") && won.contains("YOU WIN"), "{won}");
    let lost = play("d2 d1 d3\n");
    assert!(lost.contains("BOOM") && !lost.contains("Reveal D3"), "{lost}");
    assert!(!play("d2 z9\n").contains("Reveal"), "a line with a bad cell does nothing");
}

#[test]
fn the_end_of_input_is_no_error_at_any_prompt() {
    for input in ["", "4\n", "4\n4\n3\n", "4\n4\n3\n1\nf\n", "4\n4\n16\n1\na1\n"] {
        assert_eq!(run("mines", input).code, Some(0));
    }
}

#[test]
fn sixteen_is_the_limit() {
    run("mines play expert", "").assert_fails(2, "limited to 16");
    run("mines play --board 17x1:u00000", "").assert_fails(1, "limited to 16");
    assert!(run("mines play 16x16n1 --seed 1", "").out.contains("_P_\n"));
}

#[test]
fn a_loss_ends_with_its_verdict() {
    let out = play("d1\n");
    assert!(out.contains("provably a mine") && out.contains("How to find the mine"), "{out}");
    let out = play("f d2\nc c1\n");
    assert!(out.contains("Wrong flag: D2, placed on move 1 of 2"), "{out}");
    let out = run("mines play --board 8x2:3,0,u8200", "a1\n").out;
    assert!(out.contains("An unavoidable 50/50"), "{out}");
}

/// `script` gives the game a terminal.
#[cfg(target_os = "linux")]
#[test]
fn colour_goes_only_to_a_terminal_that_heeds_it() {
    let line = format!("echo quit | '{}' play --board {BOARD}", env!("CARGO_BIN_EXE_mines"));
    for (term, no_color, expected) in
        [("xterm", "", true), ("xterm", "1", false), ("dumb", "", false)]
    {
        let mut script = std::process::Command::new("script");
        script.args(["--quiet", "--command", &line, "/dev/null"]);
        let out = script.env("TERM", term).env("NO_COLOR", no_color).output().unwrap().stdout;
        assert!(String::from_utf8_lossy(&out).contains("_A__B_"));
        assert_eq!(out.contains(&0x1B), expected, "{term} {no_color}");
    }
}

#[test]
fn a_board_of_nothing_but_mines_is_lost_at_the_first_dig() {
    let out = run("mines play 4x4n16 --seed 1", "b2\n").out;
    assert!(out.contains("BOOM") && !out.contains("YOU WIN"), "{out}");
}

#[test]
fn a_hint_is_near_the_last_move_even_if_that_changed_nothing() {
    let last_hint = |input| {
        let out = run("mines play intermediate --deal no-guess --seed 1", input).out;
        out.lines().rfind(|line| line.starts_with("Safe:")).unwrap().to_owned()
    };
    assert_eq!(last_hint("h8\nc a1\nhint\nc p16\nhint\n"), last_hint("h8\nc p16\nhint\n"));
    assert_ne!(last_hint("h8\nc a1\nhint\n"), last_hint("h8\nc p16\nhint\n"));
}
