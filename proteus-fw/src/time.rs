//! Time, from PIT channel 0: it counts down at the 44 MHz bus clock and wraps every 97.6 s.

use embedded_hal::delay::DelayNs;

use crate::chip::{Chip, Gate, Register};

const PIT_MCR: Register<u32> = Register::at(0x4003_7000);
const PIT_LDVAL0: Register<u32> = Register::at(0x4003_7100);
const PIT_CVAL0: Register<u32> = Register::at(0x4003_7104);
const PIT_TCTRL0: Register<u32> = Register::at(0x4003_7108);

const TICKS_PER_US: u32 = 44;
pub(crate) const TICKS_PER_MS: u32 = 1000 * TICKS_PER_US;

/// The running timer.
#[derive(Clone, Copy)]
pub(crate) struct Timer<C>(C);

impl<C: Chip> Timer<C> {
    pub fn start(chip: C) -> Self {
        Gate::PIT.set(chip, true);
        chip.write(PIT_MCR, 0);
        // A timer that the bootloader left running would keep its old period until it ran out.
        chip.write(PIT_TCTRL0, 0);
        chip.write(PIT_LDVAL0, u32::MAX);
        chip.write(PIT_TCTRL0, 1);
        Self(chip)
    }

    pub fn ticks(self) -> u32 {
        !self.0.read(PIT_CVAL0)
    }
}

impl<C: Chip> DelayNs for Timer<C> {
    fn delay_ns(&mut self, ns: u32) {
        let (start, ticks) = (self.ticks(), ns.div_ceil(1000) * TICKS_PER_US);
        // A read takes a bus clock at least, so this many are enough even if the timer is dead.
        (0..ticks).find(|_| self.ticks().wrapping_sub(start) >= ticks);
    }
}

/// Milliseconds since it was made. It must be read more often than the timer wraps.
pub(crate) struct Clock<C> {
    timer: Timer<C>,
    counted_ticks: u32,
    ms: u64,
}

impl<C: Chip> Clock<C> {
    pub fn new(timer: Timer<C>) -> Self {
        Self { timer, counted_ticks: timer.ticks(), ms: 0 }
    }

    pub fn now_ms(&mut self) -> u64 {
        let passed = self.timer.ticks().wrapping_sub(self.counted_ticks) / TICKS_PER_MS;
        self.counted_ticks = self.counted_ticks.wrapping_add(passed * TICKS_PER_MS);
        self.ms += u64::from(passed);
        self.ms
    }
}
