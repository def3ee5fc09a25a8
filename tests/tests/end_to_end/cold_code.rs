//! Flash block 1 does not work on some early chips, and no bootloader is known to program it.

use std::collections::BTreeSet;

use embedded_graphics::geometry::Point;
use mines_core::app::{Input, Key};
use mines_core::store::Saved;
use mines_tests::board::{Board, COLD_CODE, Card, Flash, Kind};
use mines_tests::build::image;
use mines_tests::card_image::{Format, Image};
use mines_tests::figures::repeat;
use mines_tests::person::{Dice, Handheld, flash};
use mines_tests::player::Player;
use mines_tests::tour::numbered_game;

use crate::board::assert_shows_the_same;

fn blank(flash: &mut Flash) {
    flash.0[COLD_CODE].fill(0xFF);
}

fn last_byte_wrong(flash: &mut Flash) {
    let last = flash.0[COLD_CODE].iter().rposition(|&byte| byte != 0xFF).unwrap();
    flash.0[COLD_CODE][last] ^= 1;
}

/// At the menu. From the title on, any use of the cold code stops it.
fn guarded(mut board: Board) -> Board {
    board.wait(700);
    board.forbid_cold_code();
    board.wait(2900);
    board
}

fn results(board: &Board) -> (u32, u32) {
    let (saved, _) = Saved::read(&mut flash(board.flash().saves()));
    let tallies = saved.tallies().iter();
    tallies.fold((0, 0), |(wins, losses), tally| (wins + tally.wins, losses + tally.losses))
}

#[test]
fn the_title_is_drawn_without_it() {
    let mut flash = Flash::loaded_with(&image("CODE.S19"));
    blank(&mut flash);
    let [whole, without] = [Board::new(), Board::boot(flash)].map(|mut board| {
        while board.screen().is_none() && board.now_ms() < 1000.0 {
            board.wait(1);
        }
        board.screen().expect("the panel is lit").hash()
    });
    assert_eq!(without, whole);
}

#[test]
fn a_sound_chip_runs_it_and_the_guard_notices() {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    let [x, y] = player.button("Rules").unwrap();
    let mut board = guarded(Board::new());
    board.press(x as u32, y as u32);
    board.wait(100);
    board.release();
    assert!(board.try_wait(200).unwrap_err().contains("FETCH_PROT"));
}

#[test]
fn without_it_a_game_is_continued_hinted_won_and_saved() {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    numbered_game(&mut player, 0, "7");
    let mut board = Board::new();
    repeat(&mut board, &std::mem::take(&mut player.log));
    board.switch_off();
    let mut flash = board.flash();
    blank(&mut flash);

    player.send("button Menu");
    player.press(&["Settings", "Calibrate"]);
    player.shot("calibration");
    player.press(&["Cancel", "Back", "Continue", "Hint", "Hint"]);
    player.shot("hint");
    player.press(&["Odds"]);
    player.shot("odds");
    player.press(&["Odds"]);
    player.follow_hints_until(|_| false);
    player.shot("win");
    let mut board = guarded(Board::boot(flash));
    assert_shows_the_same(&mut board, &player.finish());
    assert_eq!(results(&board), (1, 0));
}

#[test]
fn no_touch_reaches_it_if_it_is_blank_or_damaged() {
    let card = Image::new(Format::FAT32);
    for (seed, spoil) in [(1, blank as fn(&mut Flash)), (2, last_byte_wrong)] {
        let (mut flash, mut dice) = (Flash::loaded_with(&image("CODE.S19")), Dice::new(seed));
        spoil(&mut flash);
        // A few short lives reach more screens than one long one.
        for life in 0..8 {
            let card = (life % 2 == 1).then(|| Card::new(card.disk(), Kind::HighCapacity));
            let mut board = Board::boot(flash);
            board.change_card(card);
            board = guarded(board);
            for _ in 0..30 {
                touch_anywhere(&mut board, &mut dice);
            }
            assert!(board.switch_off() < 200.0);
            assert!(life < 7 || results(&board).1 > 0, "games were played, and saved");
            flash = board.flash();
        }
    }
}

/// A tap or a hold, often on the bar of buttons.
fn touch_anywhere(board: &mut Board, dice: &mut Dice) {
    let height = if dice.one_in(3) { 32 } else { 240 };
    board.press(dice.below(320), dice.below(height));
    board.wait(if dice.one_in(8) { 500 } else { 80 });
    board.release();
    board.wait(if dice.one_in(8) { 1200 } else { 100 });
}

/// On the host, which has keys and can read the screen.
#[test]
fn every_way_to_it_says_why_it_is_closed() {
    let mut keys = vec![Key::Up, Key::Down, Key::Left, Key::Right, Key::Enter, Key::Escape];
    keys.extend("hlnoprtuwz".chars().map(Key::Letter));
    let (mut handheld, mut dice) = (Handheld::switch_on(flash(&[]), 1), Dice::new(1));
    handheld.app.check_cold_code([1].into_iter(), 0);
    handheld.wait(3000);
    let (mut screens, mut refused) = (BTreeSet::new(), BTreeSet::new());
    for _ in 0..6000 {
        let labels: Vec<_> = handheld.app.buttons().map(|(label, _)| label).collect();
        if let Some(label) = dice.pick(&labels).filter(|_| dice.one_in(2)) {
            handheld.press(&[label]);
            let text = handheld.app.texts().collect::<Vec<_>>().join(" ");
            refused.extend(text.contains("missing or damaged").then_some(label));
        } else if dice.one_in(2) {
            handheld.tap(Point::new(dice.below(320) as i32, dice.below(240) as i32));
        } else {
            handheld.feed(Input::Key(dice.pick(&keys).unwrap()));
            handheld.wait(100);
        }
        screens.insert(handheld.app.screen_name());
    }
    let open = "calibration controls game grade menu more paused sd-card settings";
    assert_eq!(screens, open.split(' ').collect());
    let closed =
        ["Credits", "Custom", "Game number", "Learn", "Replay", "Rules", "Statistics", "Why"];
    assert_eq!(refused, closed.into());
}
