//! The 320x240 panel: an SSD1963-style controller on a write-only 18-bit 8080 bus made of GPIOs.
//!
//! - CS is PTC3; RS, WR, RD and RESET are PTB18, 17, 16 and 3. WR latches as it rises.
//! - D0 and D1 are PTB9 and PTB8; D2-D5 PTC4-7; D6-D13 PTC12-19; D14 PTD0; D15-D17 PTD2-4.
//! - A pixel is one write of RGB666. Commands and parameters use D0-D7.
//! - The set-up bytes and waits are the vendor's, except for the 10 ms after the soft reset.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::pixelcolor::raw::RawU24;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::delay::DelayNs;
use mines_core::{HEIGHT, WIDTH};

use crate::chip::{Chip, Port, Register};

/// The CPU cycles that WR stays low, and then high: 68 ns each, against the 13 ns of the
/// datasheet. Raise it if a panel shows stray pixels.
pub const STROBE_PHASE_CYCLES: u32 = 6;
/// Between two pixels the loop at least fetches one, compares it, counts, and branches twice. The tests
/// time every strobe of the real image.
const PIXEL_LOOP_INSTRUCTIONS: u32 = 5;

/// With one colour it only counts and branches.
const SOLID_LOOP_INSTRUCTIONS: u32 = 2;
/// After a byte of a command, RS or the data lines are set anew.
const COMMAND_INSTRUCTIONS: u32 = 4;

const RS: u32 = 1 << 18;
const WR: u32 = 1 << 17;
const RD: u32 = 1 << 16;
const RESET: u32 = 1 << 3;
const CS: u32 = 1 << 3;
const DATA_PINS: [(Port, u32); 3] = [(Port::B, 0x300), (Port::C, 0xF_F0F0), (Port::D, 0x1D)];

const SET_COLUMNS: u8 = 0x2A;
const SET_ROWS: u8 = 0x2B;
const WRITE_PIXELS: u8 = 0x2C;

/// The vendor's wait before the first command. The panel's PLL is set up only once, so its supply
/// and clock must have settled by then.
const SETTLE_MS: u32 = 100;

/// A command, its parameters, and the milliseconds to wait after it.
type SetUpCommand = (u8, &'static [u8], u32);

/// Until these are done the controller runs from its slow reference clock.
const START_PLL: &[SetUpCommand] =
    &[(0xE2, &[0x1D, 0x02, 0x04], 0), (0xE0, &[0x01], 100), (0xE0, &[0x03], 0), (0x01, &[], 10)];
const SET_UP_PANEL: &[SetUpCommand] = &[
    (0xE6, &[0x01, 0xA0, 0xFF], 0),
    (0xB0, &[0x1C, 0x0F, 0x01, 0x3F, 0x00, 0xEF, 0x00], 0),
    (0xB4, &[0x01, 0x99, 0x00, 0x45, 0x02, 0x00, 0x00, 0x00], 0),
    (0xB6, &[0x01, 0x09, 0x00, 0x0E, 0x02, 0x00, 0x00], 0),
    (0xBA, &[0x0F], 100),
    (0x3A, &[0x60], 0),
    (SET_COLUMNS, &[0x00, 0x00, 0x01, 0x3F], 0),
    (SET_ROWS, &[0x00, 0x00, 0x00, 0xEF], 0),
    (0x36, &[0x00], 0),
    (0xF0, &[0x04], 0),
    (0xB8, &[0x0F, 0x01], 100),
    (0x36, &[0x00], 0),
    (0xF0, &[0x04], 0),
];
const LIGHT_UP: &[SetUpCommand] =
    &[(0x29, &[], 100), (0xBE, &[0x0E, 0xF0, 0x01, 0x00, 0x00, 0x0F], 0)];

/// The pin that [`Chip::strobe`] pulses.
#[derive(Clone, Copy)]
pub struct Strobe {
    /// Its port's set register. The clear register is the word after.
    pub set: Register<u32>,
    /// Its bit.
    pub pin: u32,
}

const STROBE: Strobe = Strobe { set: Port::B.set(), pin: WR };

pub(crate) struct Lcd<C> {
    chip: C,
    /// What the data lines hold.
    word: u32,
    /// The window's first and last column, and row, so that they are sent only when they change.
    window: [u32; 2],
}

/// The pins of ports B, C and D that are high for a bus word.
#[inline(always)]
pub(crate) fn pins(word: u32) -> [u32; 3] {
    [
        word.reverse_bits() >> 22 & 0x300,
        (word & 0x3C) << 2 | (word & 0x3FC0) << 6,
        word >> 14 & 1 | word >> 13 & 0x1C,
    ]
}

/// Flips the data lines that differ: one store a port, and like a set or a clear it leaves the
/// port's other pins alone.
#[inline(always)]
fn flip(chip: impl Chip, changed_bits: u32) {
    let [b, c, d] = pins(changed_bits);
    chip.write(Port::B.toggle(), b);
    chip.write(Port::C.toggle(), c);
    chip.write(Port::D.toggle(), d);
}

impl<C: Chip> Lcd<C> {
    /// Sets the panel up, but leaves it dark: its memory is noise until it has all been drawn.
    pub fn new(chip: C, delay: &mut impl DelayNs) -> Self {
        for ((port, data), control) in DATA_PINS.into_iter().zip([RS | WR | RD | RESET, CS, 0]) {
            port.drive(chip, control, data);
        }
        let mut lcd = Self { chip, word: 0, window: [u32::MAX; 2] };
        delay.delay_ms(SETTLE_MS);
        lcd.run_slowly(START_PLL, delay);
        lcd.run_slowly(SET_UP_PANEL, delay);
        lcd
    }

    pub fn light_up(&mut self, delay: &mut impl DelayNs) {
        self.run_slowly(LIGHT_UP, delay);
    }

    fn run_slowly(&mut self, steps: &[SetUpCommand], delay: &mut impl DelayNs) {
        let chip = self.chip;
        for &(command, parameters, wait_ms) in steps {
            chip.write(Port::C.clear(), CS);
            self.command(command, parameters, || {
                for edge in [Port::B.clear(), Port::B.set()] {
                    chip.write(edge, WR);
                    delay.delay_us(1);
                }
            });
            chip.write(Port::C.set(), CS);
            delay.delay_ms(wait_ms);
        }
    }

    #[inline(always)]
    fn command(&mut self, command: u8, parameters: &[u8], mut strobe: impl FnMut()) {
        self.chip.write(Port::B.clear(), RS);
        self.hold(command.into());
        strobe();
        self.chip.write(Port::B.set(), RS);
        let mut held = command;
        for &parameter in parameters {
            let [b, c, _] = pins((held ^ parameter).into());
            self.chip.write(Port::B.toggle(), b);
            self.chip.write(Port::C.toggle(), c);
            held = parameter;
            strobe();
        }
        self.word = held.into();
    }

    #[inline(always)]
    fn hold(&mut self, word: u32) {
        if word != self.word {
            flip(self.chip, word ^ self.word);
            self.word = word;
        }
    }

    /// Selects the controller, and has it expect the pixels of an area on the screen.
    #[inline(never)]
    fn begin(&mut self, area: &Rectangle) {
        let chip = self.chip;
        let span = |start: i32, length: u32| (start as u32) << 16 | (start as u32 + length - 1);

        chip.write(Port::C.clear(), CS);
        self.limit(0, SET_COLUMNS, span(area.top_left.x, area.size.width));
        self.limit(1, SET_ROWS, span(area.top_left.y, area.size.height));
        self.command(WRITE_PIXELS, &[], || chip.strobe::<COMMAND_INSTRUCTIONS>(STROBE));
    }

    #[inline(always)]
    fn limit(&mut self, axis: usize, command: u8, span: u32) {
        let chip = self.chip;
        if core::mem::replace(&mut self.window[axis], span) != span {
            self.command(command, &span.to_be_bytes(), || {
                chip.strobe::<COMMAND_INSTRUCTIONS>(STROBE)
            });
        }
    }

    fn end(&mut self) {
        self.chip.write(Port::C.set(), CS);
    }
}

/// Whether an area has pixels, all of them on the screen.
#[inline]
fn is_on_screen(Rectangle { top_left, size }: &Rectangle) -> bool {
    let fits = |start: i32, length: u32, limit: i32| {
        (0..limit).contains(&start) && (1..=(limit - start) as u32).contains(&length)
    };
    fits(top_left.x, size.width, WIDTH) && fits(top_left.y, size.height, HEIGHT)
}

impl<C> OriginDimensions for Lcd<C> {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl<C: Chip> DrawTarget for Lcd<C> {
    type Color = Rgb666;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb666>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        pixels.into_iter().try_for_each(|Pixel(at, colour)| {
            self.fill_solid(&Rectangle::new(at, Size::new(1, 1)), colour)
        })
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb666>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        if !is_on_screen(area) {
            return self
                .draw_iter(area.points().zip(colours).map(|(at, colour)| Pixel(at, colour)));
        }
        self.begin(area);
        // Comparing colours, not bus words, keeps the conversion off the path of a repeated pixel.
        let (chip, mut held) = (self.chip, Rgb666::from(RawU24::new(self.word)));
        colours.into_iter().take((area.size.width * area.size.height) as usize).for_each(
            |colour| {
                if colour != held {
                    flip(chip, colour.into_storage() ^ held.into_storage());
                    held = colour;
                }
                chip.strobe::<PIXEL_LOOP_INSTRUCTIONS>(STROBE);
            },
        );
        self.word = held.into_storage();
        self.end();
        Ok(())
    }

    #[inline(never)]
    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb666) -> Result<(), Infallible> {
        let area = if is_on_screen(area) { *area } else { area.intersection(&self.bounding_box()) };
        if !area.is_zero_sized() {
            self.begin(&area);
            self.hold(colour.into_storage());
            (0..area.size.width * area.size.height)
                .for_each(|_| self.chip.strobe::<SOLID_LOOP_INSTRUCTIONS>(STROBE));
            self.end();
        }
        Ok(())
    }
}
