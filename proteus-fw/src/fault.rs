//! The screen for a panic or a hard fault. It trusts nothing that ran before it.

use core::fmt::{self, Write};

use embedded_graphics::image::{GetPixel, ImageRaw};
use embedded_graphics::mono_font::ascii::FONT_8X13;
use embedded_graphics::pixelcolor::{BinaryColor, Rgb666};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::delay::DelayNs;

use crate::chip::Chip;
use crate::lcd::Lcd;
use crate::power::{DelayOrSwitchOff, Power};
use crate::time::{Clock, Timer};

/// The letters from the space on, 16 to a row. Copying them from here spares the image 1.5 KiB of
/// the library's text layout.
const SHEET: ImageRaw<'_, BinaryColor> = FONT_8X13.image;
const LETTER_WIDTH: i32 = FONT_8X13.character_size.width as i32;
const LETTER_HEIGHT: i32 = FONT_8X13.character_size.height as i32;
const MARGIN: i32 = 12;
const COLUMNS: i32 = 37;
const LINE_HEIGHT: i32 = 15;
/// Like the game, it does not stay on until the battery is flat.
const IDLE_OFF_MS: u64 = 15 * 60 * 1000;

struct Page<C> {
    lcd: Lcd<C>,
    column: i32,
    line: i32,
}

impl<C: Chip> Page<C> {
    fn draw(&mut self, letter: char) {
        let index = if matches!(letter, ' '..='~') { letter } else { '?' } as i32 - ' ' as i32;
        let from = Point::new(index % 16 * LETTER_WIDTH, index / 16 * LETTER_HEIGHT);
        let to = Point::new(MARGIN + self.column * LETTER_WIDTH, MARGIN + self.line * LINE_HEIGHT);
        for dot in 0..LETTER_WIDTH * LETTER_HEIGHT {
            let dot = Point::new(dot % LETTER_WIDTH, dot / LETTER_WIDTH);
            if SHEET.pixel(from + dot) == Some(BinaryColor::On) {
                let area = Rectangle::new(to + dot, Size::new(1, 1));
                let Ok(()) = self.lcd.fill_solid(&area, Rgb666::WHITE);
            }
        }
    }
}

impl<C: Chip> Write for Page<C> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            if letter == '\n' || self.column == COLUMNS {
                self.column = 0;
                self.line += 1;
            }
            if letter != '\n' {
                self.draw(letter);
                self.column += 1;
            }
        }
        Ok(())
    }
}

/// Shows `cause`, and switches off at the power button.
pub fn show_fault(chip: impl Chip, cause: fmt::Arguments<'_>) -> ! {
    let (timer, power) = (Timer::start(chip), Power::new(chip));
    let mut delay = DelayOrSwitchOff(timer, power);
    let mut page = Page { lcd: Lcd::new(chip, &mut delay), column: 0, line: 0 };
    let Ok(()) = page.lcd.clear(Rgb666::new(24, 0, 0));
    write!(page, "Minesweeper has stopped.\n\nPress the power button, then switch\non again. Saved results are kept.\n\nPlease report this:\n{cause}").ok();
    page.lcd.light_up(&mut delay);
    let mut clock = Clock::new(timer);
    while clock.now_ms() < IDLE_OFF_MS {
        delay.delay_ms(10);
    }
    power.switch_off()
}
