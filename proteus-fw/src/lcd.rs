//! The 320x240 panel: an SSD1963-style controller on a write-only 18-bit 8080 bus made of GPIOs.
//!
//! - CS is PTC3; RS, WR, RD and RESET are PTB18, 17, 16 and 3. WR latches as it rises.
//! - D0 and D1 are PTB9 and PTB8; D2-D5 PTC4-7; D6-D13 PTC12-19; D14 PTD0; D15-D17 PTD2-4.
//! - A pixel is one write of RGB666. Commands and parameters use D0-D7.
//! - The data lines change no later than WR falls.
//! - The set-up bytes and waits are the vendor's, except for the 10 ms after the soft reset.

use core::convert::Infallible;
use core::mem::replace;

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_hal::delay::DelayNs;
use mines_core::{HEIGHT, WIDTH};

use crate::chip::{Chip, Port, Register};

/// The CPU cycles that WR stays low, and then high: 68 ns each, against the 13 ns of the
/// datasheet. Raise it if a panel shows stray pixels.
pub const STROBE_PHASE_CYCLES: u32 = 6;
/// A loop over one colour branches. Where in a round it counts is the compiler's choice.
const SOLID_LOOP_INSTRUCTIONS: u32 = 1;
/// After a byte of a command, or a pixel on its own, RS or the data lines are set anew.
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
struct SetUpCommand {
    bytes: [u8; 9],
    length: u8,
    wait_ms: u8,
}

const fn command(command: u8, parameters: &[u8], wait_ms: u8) -> SetUpCommand {
    let (mut bytes, length) = ([command; _], 1 + parameters.len());
    bytes.split_at_mut(length).0.split_at_mut(1).1.copy_from_slice(parameters);
    SetUpCommand { bytes, length: length as u8, wait_ms }
}

/// Until these are done the controller runs from its slow reference clock.
static START_PLL: [SetUpCommand; 4] = [
    command(0xE2, &[0x1D, 0x02, 0x04], 0),
    command(0xE0, &[0x01], 100),
    command(0xE0, &[0x03], 0),
    command(0x01, &[], 10),
];
static SET_UP_PANEL: [SetUpCommand; 13] = [
    command(0xE6, &[0x01, 0xA0, 0xFF], 0),
    command(0xB0, &[0x1C, 0x0F, 0x01, 0x3F, 0x00, 0xEF, 0x00], 0),
    command(0xB4, &[0x01, 0x99, 0x00, 0x45, 0x02, 0x00, 0x00, 0x00], 0),
    command(0xB6, &[0x01, 0x09, 0x00, 0x0E, 0x02, 0x00, 0x00], 0),
    command(0xBA, &[0x0F], 100),
    command(0x3A, &[0x60], 0),
    command(SET_COLUMNS, &[0x00, 0x00, 0x01, 0x3F], 0),
    command(SET_ROWS, &[0x00, 0x00, 0x00, 0xEF], 0),
    command(0x36, &[0x00], 0),
    command(0xF0, &[0x04], 0),
    command(0xB8, &[0x0F, 0x01], 100),
    command(0x36, &[0x00], 0),
    command(0xF0, &[0x04], 0),
];
static LIGHT_UP: [SetUpCommand; 2] =
    [command(0x29, &[], 100), command(0xBE, &[0x0E, 0xF0, 0x01, 0x00, 0x00, 0x0F], 0)];

/// The pin that [`Chip::strobe`] pulses.
#[derive(Clone, Copy)]
pub struct Strobe {
    /// Its port's set register. The clear register is the word after.
    pub set: Register<u32>,
    /// Its bit.
    pub pin: u32,
}

/// WR. The registers of ports C and D follow those of its port.
pub const STROBE: Strobe = Strobe { set: Port::B.set(), pin: WR };

pub(crate) struct Lcd<C> {
    chip: C,
    /// What the data lines hold.
    word: u32,
    /// The window's first and last column, and row, so that they are sent only when they change.
    window: [u32; 2],
    /// The row that the next pixel would start. Every window reaches the bottom of the screen, so
    /// an area just below the last one needs no command at all. Other commands end the window.
    next_row: i32,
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
    chip.write(Port::C.toggle(), c);
    chip.write(Port::D.toggle(), d);
    chip.write(Port::B.toggle(), b);
}

impl<C: Chip> Lcd<C> {
    /// Sets the panel up, but leaves it dark: its memory is noise until it has all been drawn.
    pub fn new(chip: C, delay: &mut impl DelayNs) -> Self {
        for ((port, data), control) in DATA_PINS.into_iter().zip([RS | WR | RD | RESET, CS, 0]) {
            port.drive(chip, control, data);
        }
        let mut lcd = Self { chip, word: 0, window: [u32::MAX; 2], next_row: HEIGHT };
        delay.delay_ms(SETTLE_MS);
        lcd.run_slowly(&START_PLL, delay);
        lcd.run_slowly(&SET_UP_PANEL, delay);
        lcd
    }

    pub fn light_up(&mut self, delay: &mut impl DelayNs) {
        self.run_slowly(&LIGHT_UP, delay);
    }

    fn run_slowly(&mut self, steps: &[SetUpCommand], delay: &mut impl DelayNs) {
        let chip = self.chip;
        self.next_row = HEIGHT;
        for SetUpCommand { bytes, length, wait_ms } in steps {
            chip.write(Port::C.clear(), CS);
            chip.write(Port::B.clear(), RS);
            for &byte in bytes.iter().take((*length).into()) {
                self.hold(byte.into());
                for edge in [Port::B.clear(), Port::B.set()] {
                    chip.write(edge, WR);
                    delay.delay_us(1);
                }
                chip.write(Port::B.set(), RS);
            }
            chip.write(Port::C.set(), CS);
            delay.delay_ms((*wait_ms).into());
        }
    }

    #[inline(always)]
    fn hold(&mut self, word: u32) {
        flip(self.chip, word ^ replace(&mut self.word, word));
    }

    /// Selects the controller, and has it expect the pixels of an area on the screen.
    #[inline(always)]
    fn begin(&mut self, Rectangle { top_left: Point { x, y }, size }: Rectangle) {
        self.chip.write(Port::C.clear(), CS);
        let columns = (x as u32) << 16 | (x as u32 + size.width - 1);
        let next_row = replace(&mut self.next_row, y + size.height as i32);
        if replace(&mut self.window[0], columns) != columns {
            self.command(SET_COLUMNS, Some(columns));
        } else if next_row == y {
            return;
        }
        let rows = (y as u32) << 16 | (HEIGHT as u32 - 1);
        if replace(&mut self.window[1], rows) != rows {
            self.command(SET_ROWS, Some(rows));
        }
        self.command(WRITE_PIXELS, None);
    }

    /// Sends a command, and any four bytes of parameters from the top one down.
    #[inline(never)]
    fn command(&mut self, command: u8, parameters: Option<u32>) {
        let chip = self.chip;
        chip.write(Port::B.clear(), RS);
        self.hold(command.into());
        chip.strobe::<COMMAND_INSTRUCTIONS>(STROBE);
        chip.write(Port::B.set(), RS);
        let Some(parameters) = parameters else { return };
        self.word = parameters & 0xFF;
        let changes = parameters ^ (parameters >> 8 | u32::from(command) << 24);
        for byte in 0..4 {
            let [b, c, _] = pins(changes << (8 * byte) >> 24);
            chip.write(Port::B.toggle(), b);
            chip.write(Port::C.toggle(), c);
            chip.strobe::<COMMAND_INSTRUCTIONS>(STROBE);
        }
    }

    /// Sends an area on the screen, with one colour for each of its pixels.
    #[inline(always)]
    fn stream(&mut self, area: Rectangle, mut colours: impl Iterator<Item = Rgb666>) {
        let chip = self.chip;
        self.begin(area);
        if colours.size_hint().0 >= 4 {
            let mut held = self.word;
            while colours.size_hint().0 >= 4 {
                let mut next = || colours.next().unwrap_or_default();
                held = chip.send_four(held, [next(), next(), next(), next()]);
            }
            chip.strobe::<COMMAND_INSTRUCTIONS>(STROBE);
            self.word = held;
        }
        for colour in colours {
            self.hold(colour.into_storage());
            chip.strobe::<COMMAND_INSTRUCTIONS>(STROBE);
        }
        self.end();
    }

    /// For an area that needs clipping, or colours that may be too few or too many.
    #[cold]
    #[inline(never)]
    fn draw_singly(&mut self, area: Rectangle, colours: impl Iterator<Item = Rgb666>) {
        let Ok(()) =
            self.draw_iter(area.points().zip(colours).map(|(at, colour)| Pixel(at, colour)));
    }

    #[inline(always)]
    fn end(&mut self) {
        self.chip.write(Port::C.set(), CS);
    }
}

/// Whether an area has pixels, all of them on the screen.
#[inline(always)]
fn is_on_screen(Rectangle { top_left, size }: &Rectangle) -> bool {
    let fits = |start: i32, length: u32, limit: i32| {
        (0..limit).contains(&start) && (1..=(limit - start) as u32).contains(&length)
    };
    fits(top_left.x, size.width, WIDTH) && fits(top_left.y, size.height, HEIGHT)
}

#[cold]
#[inline(never)]
fn visible_part(&Rectangle { top_left, size }: &Rectangle) -> Option<Rectangle> {
    let clip = |start: i32, length: u32, limit: i32| {
        let (start, end) = (start.max(0), start.saturating_add_unsigned(length).min(limit));
        (start < end).then(|| (start, (end - start) as u32))
    };
    let (x, width) = clip(top_left.x, size.width, WIDTH)?;
    let (y, height) = clip(top_left.y, size.height, HEIGHT)?;
    Some(Rectangle::new(Point::new(x, y), Size::new(width, height)))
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
        let colours = colours.into_iter();
        let pixels = area.size.width.wrapping_mul(area.size.height) as usize;
        if is_on_screen(area) && colours.size_hint() == (pixels, Some(pixels)) {
            self.stream(*area, colours);
        } else {
            self.draw_singly(*area, colours);
        }
        Ok(())
    }

    #[inline(never)]
    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb666) -> Result<(), Infallible> {
        let Some(area) = (if is_on_screen(area) { Some(*area) } else { visible_part(area) }) else {
            return Ok(());
        };
        let (chip, pixels) = (self.chip, area.size.width * area.size.height);
        self.begin(area);
        self.hold(colour.into_storage());
        for _ in 0..pixels % 4 {
            chip.strobe::<SOLID_LOOP_INSTRUCTIONS>(STROBE);
        }
        // Four to a round, as the branch back takes cycles that no phase has room for.
        for _ in 0..pixels / 4 {
            chip.strobe::<0>(STROBE);
            chip.strobe::<0>(STROBE);
            chip.strobe::<0>(STROBE);
            chip.strobe::<SOLID_LOOP_INSTRUCTIONS>(STROBE);
        }
        self.end();
        Ok(())
    }
}
