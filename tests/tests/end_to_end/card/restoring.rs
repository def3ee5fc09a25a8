//! Saves go to the card, and come back.

use std::fs;

use mines_tests::build::{output, program};
use mines_tests::card_image::Format;
use mines_tests::figures::repeat;
use mines_tests::player::{Entry, Player};
use mines_tests::tour::numbered_game;

use super::*;

/// A setting, a lost game, and another with a flag that only the power button saves.
fn some_play() -> Vec<Entry> {
    let mut player = Player::new(&[]);
    player.step("wait 3600");
    player.press(&["Settings", "Dark", "Back"]);
    for is_lost in [true, false] {
        numbered_game(&mut player, 0, "7");
        player.follow_hints_until(|player| !player.hinted("mines").is_empty());
        player.hold(player.hinted("mines")[0], if is_lost { 100 } else { 500 });
        player.lift(if is_lost { 1500 } else { 100 });
        if is_lost {
            player.press(&["Menu"]);
        }
    }
    player.finish()
}

#[test]
fn after_a_load_everything_is_back_from_each_kind_of_card() {
    let log = some_play();
    let [fat16, fat32] = [Format::FAT16, Format::FAT32];
    let bare = |format| Format { has_partitions: false, ..format };
    let in_pieces = |format| Format { is_fragmented: true, ..format };
    for (kind, format) in [
        (Kind::Old, bare(fat16)),
        (Kind::Old, in_pieces(fat32)),
        (Kind::Standard, in_pieces(fat16)),
        (Kind::Standard, bare(fat32)),
        (Kind::HighCapacity, Format { cluster_blocks: 16, ..fat16 }),
        (Kind::HighCapacity, fat32),
    ] {
        let image = Image::new(format);
        assert_eq!(image.fragments() > 40, format.is_fragmented, "{format:?}");
        let mut board = Board::new().with_card(Card::new(image.disk(), kind));
        repeat(&mut board, &log);
        let (chip, card) = switched_off(board);
        let played = in_flash(&chip);
        assert_eq!((played.history().len(), card.tears), (1, 0), "{kind:?}, {format:?}");
        image.assert_unharmed(&card.disk);

        let board = at_the_menu(chip_with(&[]), card.clone());
        assert!(board.screen() == at_the_menu(chip, card.clone()).screen());
        let (chip, after) = switched_off(board);
        assert!(in_flash(&chip) == played && after.writes == card.writes, "{kind:?}, {format:?}");
    }
}

#[test]
fn the_desktop_shows_of_the_card_what_it_would_of_the_flash() {
    let image = Image::new(Format::FAT16);
    let mut board = Board::new().with_card(card(&image));
    repeat(&mut board, &some_play());
    let (mut chip, card) = switched_off(board);
    let [of_the_card, of_the_flash] =
        [("MINES.SAV", image.save_file(&card.disk)), ("saves.bin", chip.saves().into())].map(
            |(name, bytes)| {
                let folder = tempfile::tempdir().unwrap();
                fs::write(folder.path().join(name), bytes).unwrap();
                let printed =
                    ["stats --json", "history --json", "export game.rawvf"].map(|command| {
                        output(
                            program("mines")
                                .args(command.split(' '))
                                .arg("--data-dir")
                                .arg(".")
                                .current_dir(&folder),
                        )
                    });
                (printed, fs::read(folder.path().join("game.rawvf")).unwrap())
            },
        );
    assert!(of_the_card == of_the_flash && of_the_card.0[1].contains("7x7"));
}

#[test]
fn a_card_put_in_during_play_gets_a_copy() {
    let image = Image::new(Format::FAT16);
    let mut board = Board::boot(chip_with(SAVES));
    board.wait(AT_THE_MENU_MS);
    assert_tells_of(&mut board, Trouble::NoCard);
    board.change_card(Some(card(&image)));
    board.wait(2000);
    assert!(image.saves(&board.take_card().disk) == (in_flash(&board.flash()), Health::Sound));
}

#[test]
fn two_players_saves_wait_for_the_answer() {
    let image = Image::new(Format::FAT16);
    let (_, card) = switched_off(at_the_menu(chip_with(SAVES), card(&image)));
    let mut board = Board::new();
    repeat(&mut board, &some_play());
    board.switch_off();
    let chip = board.flash();
    let (own, cards) = (in_flash(&chip), image.saves(&card.disk).0);
    for (x, kept) in [(80, &own), (240, &cards)] {
        let mut board = at_the_menu(chip.clone(), card.clone());
        board.tap(x, 130);
        board.wait(2000);
        let writes = board.chip().slot.card.as_ref().unwrap().writes;
        assert!(in_flash(&board.flash()) == own && writes == card.writes);
        board.tap(230, 186);
        board.wait(2000);
        let (chip, card) = switched_off(board);
        assert!(in_flash(&chip) == *kept && image.saves(&card.disk).0 == *kept);
    }
}

#[test]
fn power_off_begins_only_the_writes_that_can_end() {
    let (image, log) = (Image::new(Format::FAT16), some_play());
    for (busy_ms, is_saved) in [(100, true), (150, false), (500, false)] {
        let mut card = card(&image);
        card.busy_ms = busy_ms;
        let mut board = Board::new().with_card(card);
        repeat(&mut board, &log);
        board.wait(1500);
        let (chip, card) = switched_off(board);
        let on_the_card = image.saves(&card.disk).0;
        assert_eq!((on_the_card == in_flash(&chip), card.tears), (is_saved, 0), "{busy_ms} ms");
        assert_eq!(on_the_card.history().len(), 1);
    }
}

#[test]
fn the_slowest_reader_restores_while_the_game_answers() {
    let image = Image::new(Format::FAT16);
    let (chip, mut card) = switched_off(at_the_menu(chip_with(SAVES), card(&image)));
    card.find_us = 100_000;
    let mut board = at_the_menu(chip_with(&[]), card);
    let menu = board.screen();
    board.press(SETTINGS[0], SETTINGS[1]);
    board.wait(40);
    assert!(board.screen() != menu, "the button shows as pressed");
    board.press(5, 5);
    board.wait(100);
    board.release();
    board.wait(24_000);
    assert!(in_flash(&board.flash()) == in_flash(&chip));
}
