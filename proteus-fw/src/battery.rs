//! The battery's voltage, on ADC0 channel 6b (PTD5, whose PCR is left alone).
//!
//! - 16 bits, the mean of 32 conversions; full scale is 13,141 mV after the divider.
//! - A full pack reads 11.2 to 11.7 V. No empty level is documented, so 9.5 V is a guess.

use crate::chip::{Chip, Gate, Register, wait_for};

const SC1A: Register<u32> = Register::at(0x4003_B000);
const CFG1: Register<u32> = Register::at(0x4003_B008);
const CFG2: Register<u32> = Register::at(0x4003_B00C);
const RESULT: Register<u32> = Register::at(0x4003_B010);
const SC2: Register<u32> = Register::at(0x4003_B020);
const SC3: Register<u32> = Register::at(0x4003_B024);
/// Each gain register, with the first of the six calibration words that it is made from.
const GAINS: [(Register<u32>, u32); 2] =
    [(Register::at(0x4003_B02C), 0x4003_B038), (Register::at(0x4003_B030), 0x4003_B058)];

const COMPLETE: u32 = 0x80;
const CALIBRATE: u32 = 0x87;
const CALIBRATION_FAILED: u32 = 0x40;
const CHANNEL: u32 = 0x06;
const FULL_SCALE_MV: u32 = 13_141;
const LOW_MV: u32 = 9500;
/// The warning goes only at this level, so that it does not flicker.
const RECOVERED_MV: u32 = 9800;
const EVERY_MS: u64 = 2000;

pub(crate) struct Battery<C> {
    chip: C,
    low: bool,
    next_ms: u64,
}

impl<C: Chip> Battery<C> {
    pub fn new(chip: C) -> Self {
        let set_up = || {
            for (register, value) in
                [(CFG1, 0x5C), (CFG2, 0x10), (SC2, 0x10), (SC3, 0x07), (SC1A, 0x1F)]
            {
                chip.write(register, value);
            }
        };
        Gate::ADC0.set(chip, true);
        set_up();
        chip.write(SC3, CALIBRATE);
        if wait_for(|| chip.read(SC1A) & COMPLETE != 0) && chip.read(SC3) & CALIBRATION_FAILED == 0
        {
            for (gain, first) in GAINS {
                let sum: u32 = (0..6).map(|word| chip.read(Register::at(first + 4 * word))).sum();
                chip.write(gain, (sum / 2) | 0x8000);
            }
        }
        set_up();
        chip.write(SC1A, CHANNEL);
        Self { chip, low: false, next_ms: 0 }
    }

    /// Now and then says whether the battery is low, and starts the next conversion. Never waits.
    pub fn poll(&mut self, now_ms: u64) -> Option<bool> {
        if now_ms < self.next_ms || self.chip.read(SC1A) & COMPLETE == 0 {
            return None;
        }
        let millivolts = (self.chip.read(RESULT) & 0xFFFF) * FULL_SCALE_MV / 0xFFFF;
        self.chip.write(SC1A, CHANNEL);
        self.low = millivolts < if self.low { RECOVERED_MV } else { LOW_MV };
        self.next_ms = now_ms + EVERY_MS;
        Some(self.low)
    }
}
