//! What a replay says of its controls, its outcome, its deal and its help.

use mines_core::deal::{Deal, Grade};
use mines_recorders::Game;

use super::*;

#[track_caller]
fn replay(bytes: impl AsRef<[u8]>) -> Replay {
    parse(bytes.as_ref()).unwrap().replay.unwrap()
}

#[test]
fn with_super_click_a_left_click_on_an_open_cell_is_a_chord() {
    let events = replay_text("lc, lr, rc 3 0, rr, lc 2 0, lr 2 0, lc 3 2, lr 3 2, lr 9 9, lr 3 3");
    let (one, covered) = (Cell::new(2, 0), Cell::new(3, 2));
    for (setting, third, state) in [
        ("SuperClick: On\n", Move::Chord(one), State::Won),
        ("superclick : ON\n", Move::Chord(one), State::Won),
        ("SuperClick: Off\n", Move::Dig(one), State::Playing),
        ("", Move::Dig(one), State::Playing),
    ] {
        let game = replay(format!("{setting}{events}"));
        let clicks: Vec<_> = game.clicks[2..5].iter().map(|&(_, click)| click).collect();
        assert_eq!(clicks, [third, Move::Dig(covered), Move::Dig(OFF_BOARD)], "{setting}");
        assert_eq!(game.summary(&example()).unwrap().state, state, "{setting}");
    }
    let on_a_wrong_flag =
        replay(format!("SuperClick: On\n{}", replay_text("lr, rc 3 1, rr, lr 2 0")));
    assert_eq!(on_a_wrong_flag.summary(&example()).unwrap().state, State::Lost);
    assert!(error(format!("SuperClick: 2\n{events}")).contains("line 1: SuperClick is On or Off"));
}

#[test]
fn an_outcome_that_the_events_do_not_give_is_marked_in_copies_too() {
    let mismatch = Some(Mismatch { stated: Outcome::Won, played: State::Playing });
    let document = parse(&Game { won: true, ..Game::begun() }.rmv(2)).unwrap();
    assert_eq!(document.replay.as_ref().unwrap().mismatch, mismatch);
    for format in [Format::Rawvf, Format::Evf] {
        assert_eq!(replay(format.write(&document).unwrap()).mismatch, mismatch, "{format:?}");
    }
    // A game that was given up, and a clock that is off, leave the moves beyond doubt.
    assert_eq!(replay(Game::begun().evf(3)).mismatch, None);
    assert_eq!(replay(Game { time_ms: 9000, ..Game::example() }.evf(3)).mismatch, None);
}

#[test]
fn the_deal_and_the_help_are_written_and_read_back() {
    let no_guess = Some(Origin::Dealt(Deal::NoGuess));
    let cases = [
        (
            no_guess,
            Some(Grade::Pairs),
            Some(true),
            "Deal: no-guess\nGrade: pairs\nAssisted: Yes\n",
            5,
        ),
        (no_guess, None, Some(false), "Deal: no-guess\nAssisted: No\n", 5),
        (
            Some(Origin::Dealt(Deal::SafeStart)),
            None,
            Some(true),
            "Deal: safe-start\nAssisted: Yes\n",
            0,
        ),
        (Some(Origin::Dealt(Deal::Classic)), None, Some(false), "Deal: classic\nAssisted: No\n", 0),
        (Some(Origin::Dealt(Deal::SafeCell)), None, None, "Deal: safe-cell\n", 0),
        (Some(Origin::Loaded), None, Some(true), "Deal: loaded\nAssisted: Yes\n", 0),
        (None, None, None, "", 0),
    ];
    for (origin, grade, assisted, lines, mode) in cases {
        for seen_before in [false, true] {
            let conditions = Conditions { origin, grade, assisted };
            let mut document = parse(replay_text("lc, lr").as_bytes()).unwrap();
            document.replay = document.replay.map(|it| Replay { conditions, seen_before, ..it });
            let [rawvf, evf] = [Format::Rawvf, Format::Evf].map(|it| it.write(&document).unwrap());
            assert_eq!(parse(&rawvf).unwrap(), document);
            assert_eq!(parse(&evf).unwrap(), document);

            let (name, mode) = if seen_before { ("UPK", 1) } else { ("Classic", mode) };
            let expected = format!("\nMode: {name}\n{lines}Board:\n");
            assert!(String::from_utf8(rawvf).unwrap().contains(&expected), "{expected}");
            assert_eq!(evf[8..10], [0, mode]);
            assert_eq!(evf[1] & 0x60, 0, "neither official nor fair");
        }
    }
}

#[test]
fn of_another_programs_game_only_a_no_guess_mode_is_known() {
    let conditions = |mode| replay(Game { mode, ..Game::example() }.evf(4)).conditions;
    assert_eq!(conditions(0), Conditions::default());
    let origin = Some(Origin::Dealt(Deal::NoGuess));
    assert_eq!(conditions(5), Conditions { origin, ..Conditions::default() });
}
