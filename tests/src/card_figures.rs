//! The device's response while it works with the SD card.

use crate::board::{Board, Card, Flash, Kind, Silicon};
use crate::build::image;
use crate::card_image::{Format, Image};
use crate::figures::{self, Figure, Limit, figure};

/// 47 games and an Expert game in hand.
pub const SAVES: &[u8] = include_bytes!("../../core/src/core_tests/version-1-full.bin");

/// The image, on a chip that has these saves.
pub fn chip_with(saves: &[u8]) -> Flash {
    let mut flash = Flash::loaded_with(&image("CODE.S19"));
    flash.saves()[..saves.len()].copy_from_slice(saves);
    flash
}

/// As slow as a card may be at writing.
fn slow_card(image: &Image) -> Card {
    let mut card = Card::new(image.disk(), Kind::HighCapacity);
    card.busy_ms = 500;
    card
}

pub fn figures() -> Vec<Figure> {
    let image = Image::new(Format::FAT32);
    let response = figures::response(|| Board::new().with_card(slow_card(&image)));
    let times = response.into_iter().filter(|figure| figure.name.ends_with(", ms"));
    let mut figures: Vec<_> = times.collect();

    // The button is pressed at ten moments of one write.
    let off_after = (0..10).map(|tenth| {
        let mut board =
            Board::boot(chip_with(SAVES)).with_card(slow_card(&image)).timed(Silicon::First);
        while board.chip().slot.card.as_ref().is_some_and(|card| card.writes == 0) {
            assert!(board.now_ms() < 5000.0, "nothing is written");
            board.wait(10);
        }
        board.wait(1 + 53 * tenth);
        board.switch_off()
    });
    let name = "Power button during a write, on first silicon, ms";
    figures.push(figure(name, off_after.fold(0.0, f64::max), Limit::AtMost(200.0)));
    figures
}
