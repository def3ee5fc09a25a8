//! Dealing, moves and the clock.

use super::{Player, cell};
use crate::activity::game::Setup;
use crate::activity::settings::Setting;
use crate::activity::{Phase, PlayMessage, Refusal, Role};
use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::{Size, State};

#[test]
fn the_clock_counts_play_time_only() {
    let mut player = Player::on("*.. ... ..*", "flag A1, wait 5000, dig B2, wait 2000, pause");
    assert!(player.play.scene(&player.profile).unwrap().board.is_none());
    assert_eq!(player.tries("hint"), Err(Refusal::NotOffered));
    player.does("wait 5000, resume, wait 1000, dig A2 C1 A3, wait 5000");
    assert_eq!((player.state(), player.status().elapsed_ms), (State::Won, 3000));
}

#[test]
fn a_loss_shows_the_other_mines_if_asked_to() {
    for (show_mines, expected) in [(true, "*.* .F."), (false, "*.. .F.")] {
        let mut player = Player::on("*.* ...", "");
        player.chooses(Setting::ShowMines(show_mines)).does("flag B2, dig A1");
        assert_eq!(player.rows(), expected);
    }
}

#[test]
fn flags_placed_before_the_deal_stay() {
    let mut player = Player::new();
    assert_eq!(player.begin(Size::EASY).does("flag A1, tap A1").state(), State::Ready);
    player.does("tap B2");
    assert!(player.rows().starts_with('F') && player.state() == State::Playing);
}

#[test]
fn where_no_board_is_found_another_deal_is_offered() {
    let mut player = Player::new();
    player.begin(Size::preset(7, 7, 44)).does("dig D4").is_told("No fair board");
    assert_eq!(player.tries("any grade"), Err(Refusal::NotOffered));
    assert_eq!(player.does("cancel").state(), State::Ready);
    assert_eq!(player.does("dig D4, safe start").state(), State::Playing);
    assert_eq!(player.loses().tally().deal, Some(Deal::SafeStart));

    player.chooses(Setting::Grade(Some(Grade::Chains))).begin(Size::preset(3, 3, 1));
    player.does("dig A1").is_told("that needs chains").does("any grade");
    assert!(player.state() != State::Ready && player.status().grade.is_none());
}

#[test]
fn a_loaded_start_cell_is_open_but_starts_no_clock() {
    let mut player = Player::new();
    player.load("*.. ... ..*", Some("C1")).does("wait 3000");
    assert_eq!((player.rows().as_str(), player.status().elapsed_ms), (".10 .21 ...", 0));
}

#[test]
fn taking_back_a_fatal_first_tap_offers_no_start_and_stops_the_clock() {
    let mut player: Player = Player::with_seed(4);
    player.chooses(Setting::Deal(Deal::Classic)).begin(Size::EASY);
    player.does("dig D4, take back, hint, wait 5000");
    assert_eq!((player.state(), player.status().elapsed_ms), (State::Ready, 0));
    assert_eq!(player.marked(Role::Safe), []);
}

#[test]
fn a_deal_of_nothing_but_mines_is_lost_at_its_first_dig() {
    let (mut player, size) = (Player::new(), Size::preset(2, 2, 4));
    player.chooses(Setting::Deal(Deal::Classic)).begin(size).does("dig A1").is_told("BOOM");
    assert_eq!(player.totals(size), (0, 1));
}

#[test]
fn a_cell_off_the_board_is_no_move_no_start_and_has_no_odds() {
    let mut player = Player::on("...*..*. ........", "dig A1, odds, dig I1, flag A3, chord Z99");
    assert_eq!(player.profile.kept.in_hand.as_ref().unwrap().record.moves().count(), 1);
    assert!(player.sight().odds_of(cell("E2")).is_some());
    assert_eq!(player.sight().odds_of(cell("M1")), None, "it would have E2's index");

    let mut setup = Setup::numbered(Size::EASY, 1);
    setup.start = Some(cell("Z99"));
    player.set_up(setup).unwrap();
    assert_eq!(player.rows(), ["......."; 7].join(" "));
}

#[test]
fn the_answer_to_an_avoidable_loss_can_be_held_back() {
    let mut player = Player::on("...*..*.", "");
    player.play = player.play.holding_answers_back();
    let mut unlucky = player.clone();

    player.does("dig A1 D1").is_told("Can you see how?");
    assert_eq!((player.rows(), player.marks()), ("001*....".into(), "--------".into()));
    assert!(player.sight().proof().is_none() && player.sight().technique().is_none());
    assert_eq!(player.tries("why"), Err(Refusal::NotOffered));
    player.does("answer").is_told("provably a mine");
    assert_eq!((player.rows(), player.marks()), ("001*..*.".into(), "--cm----".into()));
    player.does("why, retry, dig A1 D1");
    assert_eq!(player.status().message, PlayMessage::Avoidable, "each loss is held back anew");

    unlucky.does("dig A1 G1").is_told("A forced guess");
    assert_eq!((unlucky.rows().as_str(), unlucky.status().phase), ("001*..*.", Phase::Live));
    assert_eq!(unlucky.tries("answer"), Err(Refusal::NotOffered));
}
