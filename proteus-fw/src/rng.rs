//! The RNGB random number generator.
//!
//! - It takes tens of milliseconds to seed itself, which pass while the panel starts.
//! - Later revisions of the chip have another generator here, so it is never the only source.

use crate::chip::{Chip, Gate, Register, wait_for};

const COMMAND: Register<u32> = Register::at(0x400A_0004);
const STATUS: Register<u32> = Register::at(0x400A_000C);
const OUTPUT: Register<u32> = Register::at(0x400A_0014);

const CLEAR_AND_SEED: u32 = 0x32;
const BUSY: u32 = 0x02;
const WORDS_WAITING: u32 = 0xF00;

pub(crate) struct Rng<C>(C);

impl<C: Chip> Rng<C> {
    pub fn start(chip: C) -> Self {
        Gate::RNGB.set(chip, true);
        chip.write(COMMAND, CLEAR_AND_SEED);
        Self(chip)
    }

    /// `None` if it gives nothing in a bounded time.
    pub fn word(&self) -> Option<u32> {
        let ready = || {
            Some(self.0.read(STATUS))
                .is_some_and(|status| status & BUSY == 0 && status & WORDS_WAITING != 0)
        };
        wait_for(ready).then(|| self.0.read(OUTPUT))
    }
}
