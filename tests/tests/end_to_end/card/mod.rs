//! The real image with an SD card.

mod faults;
mod restoring;

use embedded_graphics::geometry::Point;
use mines_core::app::{App, Input, Painter};
use mines_core::sd::Trouble;
use mines_core::store::{Health, Saved};
use mines_tests::board::{Board, Card, Flash, Kind};
use mines_tests::card_figures::{self, SAVES, chip_with};
use mines_tests::card_image::Image;
use mines_tests::figures::assert_hold;
use mines_tests::person::flash;
use mines_tests::picture::Picture;

const SETTINGS: [u32; 2] = [80, 216];
const SD_CARD: [u32; 2] = [270, 18];
/// Long enough to pass the title, and to copy `SAVES` either way.
const AT_THE_MENU_MS: u64 = 3600;

fn card(image: &Image) -> Card {
    Card::new(image.disk(), Kind::HighCapacity)
}

fn in_flash(chip: &Flash) -> Saved {
    let (saved, health) = Saved::read(&mut flash(chip.clone().saves()));
    assert_eq!(health, Health::Sound);
    saved
}

fn at_the_menu(chip: Flash, card: Card) -> Board {
    let mut board = Board::boot(chip).with_card(card);
    board.wait(AT_THE_MENU_MS);
    board
}

fn switched_off(mut board: Board) -> (Flash, Card) {
    assert!(board.switch_off() < 200.0);
    (board.flash(), board.take_card())
}

/// What comes back after a load has wiped the flash.
fn restored_from(card: &Card) -> Saved {
    in_flash(&at_the_menu(chip_with(&[]), card.clone()).flash())
}

/// Goes from the menu to the card's page, which must name this trouble.
#[track_caller]
fn assert_tells_of(board: &mut Board, trouble: Trouble) {
    let (mut app, mut expected) = (App::new(0), Picture::blank_screen());
    app.load(&mut flash(board.flash().saves()));
    app.report_card(Some(trouble));
    app.update(Input::Tick, 3000);
    for [x, y] in [SETTINGS, SD_CARD] {
        board.tap(x, y);
        app.update(Input::Stylus(Point::new(x as i32, y as i32)), 3000);
        app.update(Input::Lift, 3000);
    }
    let Ok(_) = app.paint(&mut Painter::default(), &mut expected);
    assert!(app.screen_name() == "sd-card" && board.screen() == Some(expected), "{trouble:?}");
}

#[test]
fn a_slow_card_delays_no_tap_nor_the_title_nor_the_power_button() {
    assert_hold(card_figures::figures());
}
