//! The touch controller, as its SPI bytes show it.

use super::CYCLES_PER_MS;

#[derive(Default)]
pub struct Stylus {
    /// The raw counts that each axis may be off by, at random.
    pub jitter: u32,
    /// What the panel reads for a true raw position, if it is not perfect.
    pub distortion: Option<fn([u32; 2]) -> [u32; 2]>,
    at: Option<(u32, u32)>,
    /// A touch is reported until a measurement finds the stylus up.
    latched: bool,
    registers: [u8; 12],
    /// The register that the next byte of this frame is for, and whether it is read.
    next: Option<(usize, bool)>,
    results: [u8; 4],
    measured_at: u64,
    noise: u32,
}

impl Stylus {
    pub fn move_to(&mut self, at: Option<(u32, u32)>) {
        self.at = at;
        self.latched |= at.is_some();
    }

    pub fn deselect(&mut self) {
        self.next = None;
    }

    pub fn exchange(&mut self, byte: u8, now: u64) -> u8 {
        let Some((register, reading)) = self.next else {
            if byte == 0xE0 {
                self.measure(now);
            }
            self.next = Some((usize::from(byte >> 1), byte & 1 == 1));
            return 0;
        };
        self.next = Some((register + 1, reading));
        match (register, reading) {
            (0, true) => 2 * u8::from(self.latched && self.registers[0x0B] == 4),
            (1..=0x0B, true) => self.registers[register],
            (1..=0x0B, false) => std::mem::replace(&mut self.registers[register], byte),
            (0x52..=0x55, true) if now >= self.measured_at + 3 * CYCLES_PER_MS => {
                self.results[register - 0x52]
            }
            _ => 0xFF,
        }
    }

    fn random(&mut self, bound: u32) -> u32 {
        self.noise = self.noise.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.noise >> 12) % bound
    }

    fn measure(&mut self, now: u64) {
        self.measured_at = now;
        self.latched = self.at.is_some();
        let raw = |pixel: u32, length: u32| {
            ((f64::from(pixel) + 0.25) * 4095.0 / f64::from(length)).round() as u32
        };
        let words = match self.at {
            Some((x, y)) => {
                let exact = [raw(x, 320), 4095 - raw(y, 240)];
                let read = self.distortion.map_or(exact, |distort| distort(exact));
                read.map(|axis| {
                    (axis + self.random(2 * self.jitter + 1)).saturating_sub(self.jitter).min(4094)
                        << 4
                })
            }
            None => [(); 2].map(|()| self.random(4096) << 4 | 0b10),
        };
        self.results = (words[0] << 16 | words[1]).to_be_bytes();
    }
}
