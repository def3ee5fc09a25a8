//! The screen for a panic or a hard fault. It trusts nothing that ran before it.

use core::fmt::{self, Write};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::mono_font::ascii::FONT_8X13;
use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Baseline, Text};
use embedded_hal::delay::DelayNs;

use crate::chip::Chip;
use crate::lcd::Lcd;
use crate::power::{DelayOrSwitchOff, Power};
use crate::time::{Clock, Timer};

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

impl<C: Chip> Write for Page<C> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            if letter == '\n' || self.column == COLUMNS {
                self.column = 0;
                self.line += 1;
            }
            if letter != '\n' {
                let at = Point::new(
                    self.column * FONT_8X13.character_size.width as i32,
                    self.line * LINE_HEIGHT,
                );
                let style = MonoTextStyle::new(&FONT_8X13, Rgb666::WHITE);
                let mut bytes = [0; 4];
                let text = Text::with_baseline(
                    letter.encode_utf8(&mut bytes),
                    at + Point::new_equal(MARGIN),
                    style,
                    Baseline::Top,
                );
                let Ok(_) = text.draw(&mut self.lcd);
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
