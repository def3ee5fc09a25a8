//! The real image, from the flash and from the card that release 567ab57 left.

use std::fs;

use mines_core::store::{Ending, Health, Saved};
use mines_tests::board::{Board, Card, Kind};
use mines_tests::card_figures::chip_with;
use mines_tests::card_image::{Format, Image};
use mines_tests::person::flash;
use mines_tests::player::{Cell, Entry, Player};

use crate::board::assert_shows_the_same;

const FLASH: &[u8] = include_bytes!("../../../core/tests/released_saves/567ab57/saves.bin");
const CARD: &[u8] = include_bytes!("../../../core/tests/released_saves/567ab57/MINES.SAV");
/// The safe cells that the game in hand has left.
const LEFT_TO_DIG: [Cell; 5] = [[2, 0], [4, 0], [8, 4], [7, 5], [8, 8]];

fn saves(bytes: &[u8]) -> Saved {
    let (saved, health) = Saved::read(&mut flash(bytes));
    assert_eq!(health, Health::Sound);
    saved
}

/// From the menu: a look at the lessons, and the rest of the game in hand.
fn in_the_simulator() -> Vec<Entry> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("saves.bin"), FLASH).unwrap();
    let mut player = Player::new(&["--data-dir", folder.path().to_str().unwrap()]);
    player.send("wait 3600");
    player.shot("released-menu");
    player.press(&["Learn"]);
    player.shot("released-lessons");
    player.press(&["Back", "Continue"]);
    player.shot("continued");
    LEFT_TO_DIG.into_iter().for_each(|cell| player.tap(cell));
    assert_eq!(player.state(), "won");
    player.finish()
}

/// Returns what the flash holds after the game in hand is won.
fn play_on(board: &mut Board) -> Saved {
    // The saves hold the calibration of this panel, so no tap lands without it.
    board.chip_mut().stylus.distortion = Some(|[x, y]| [4095 - x, y]);
    board.wait(3600);
    let released = saves(FLASH);
    assert!(saves(board.flash().saves()) == released);

    assert_shows_the_same(board, &in_the_simulator());
    board.switch_off();
    let saved = saves(board.flash().saves());
    let (game, earlier) = saved.history().split_last().unwrap();
    assert!(earlier.ends_with(&released.history()[1..]));
    assert_eq!((game.ending, game.assisted, game.clicks), (Ending::Won, true, 36));
    saved
}

#[test]
fn the_game_goes_on_from_the_released_flash() {
    play_on(&mut Board::boot(chip_with(FLASH)));
}

#[test]
fn the_game_goes_on_from_the_released_card_alone_or_with_its_flash() {
    let image = Image::holding(Format::FAT16, Some(CARD));
    for in_flash in [&[], FLASH] {
        let card = Card::new(image.disk(), Kind::HighCapacity);
        let mut board = Board::boot(chip_with(in_flash)).with_card(card);
        let saved = play_on(&mut board);
        let card = board.take_card();
        assert!(image.saves(&card.disk) == (saved, Health::Sound));
        image.assert_unharmed(&card.disk);
    }
}
