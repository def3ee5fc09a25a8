//! The LCD controller, from the words that its bus latches.

use super::CYCLES_PER_MS;
use crate::picture::Picture;

const WIDTH: usize = 320;
const HEIGHT: usize = 240;

pub struct Panel {
    pub strobes: u64,
    /// When the backlight came on with the display on.
    pub lit_at: Option<u64>,
    pixels: Vec<u32>,
    command: u8,
    parameters: Vec<u8>,
    /// The first and last column, and row.
    window: [(usize, usize); 2],
    cursor: (usize, usize),
    display_on: bool,
    has_18_bit_bus: bool,
}

impl Panel {
    pub fn new() -> Self {
        Self {
            strobes: 0,
            lit_at: None,
            pixels: (0..(WIDTH * HEIGHT) as u32)
                .map(|noise| noise.wrapping_mul(2_654_435_761) >> 14)
                .collect(),
            command: 0,
            parameters: Vec::new(),
            window: [(0, 0); 2],
            cursor: (0, 0),
            display_on: false,
            has_18_bit_bus: false,
        }
    }

    /// Takes the levels of ports B, C and D as WR rises.
    pub fn latch(&mut self, [b, c, d]: [u32; 3], now: u64) -> Result<(), String> {
        let word = b >> 9 & 1
            | (b >> 8 & 1) << 1
            | (c >> 4 & 0xF) << 2
            | (c >> 12 & 0xFF) << 6
            | (d & 1) << 14
            | (d >> 2 & 7) << 15;
        if now < 100 * CYCLES_PER_MS {
            return Err("the panel was written in its first 100 ms".into());
        }
        self.strobes += 1;
        if b >> 18 & 1 == 0 {
            self.begin(word as u8);
        } else if self.command == 0x2C {
            return self.pixel(word);
        } else {
            self.parameter(word as u8, now);
        }
        Ok(())
    }

    fn begin(&mut self, command: u8) {
        self.command = command;
        self.parameters.clear();
        match command {
            0x01 => (self.display_on, self.has_18_bit_bus, self.lit_at) = (false, false, None),
            0x29 => self.display_on = true,
            0x2C => self.cursor = (self.window[0].0, self.window[1].0),
            _ => {}
        }
    }

    fn parameter(&mut self, byte: u8, now: u64) {
        self.parameters.push(byte);
        match (self.command, &self.parameters[..]) {
            (0x2A | 0x2B, &[a, b, c, d]) => {
                let limit = |high, low| usize::from(u16::from_be_bytes([high, low]));
                self.window[usize::from(self.command - 0x2A)] = (limit(a, b), limit(c, d));
            }
            (0xF0, &[format]) => self.has_18_bit_bus = format == 4,
            (0xBE, &[_, 1..=255, 1, _, _, _]) if self.display_on => self.lit_at = Some(now),
            _ => {}
        }
    }

    fn pixel(&mut self, word: u32) -> Result<(), String> {
        let ([(left, right), (_, bottom)], (x, y)) = (self.window, self.cursor);
        if !self.has_18_bit_bus || x >= WIDTH || y >= HEIGHT || y > bottom {
            return Err(format!(
                "a pixel at {x},{y} is outside its window, or the bus is not set up"
            ));
        }
        self.pixels[y * WIDTH + x] = word;
        self.cursor = if x < right { (x + 1, y) } else { (left, y + 1) };
        Ok(())
    }

    pub fn picture(&self) -> Picture {
        Picture::from_fn(WIDTH, HEIGHT, |x, y| {
            [12, 6, 0].map(|shift| ((self.pixels[y * WIDTH + x] >> shift & 63) * 255 / 63) as u8)
        })
    }
}
