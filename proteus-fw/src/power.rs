//! The power button and latch.
//!
//! - PTD13 keeps the board on while it is high. Switching off is the firmware's job.
//! - PTD12 falls when the button is pressed. Its flag latches even with the interrupt masked.

use embedded_hal::delay::DelayNs;

use crate::chip::{Chip, Port, Register};
use crate::time::Timer;

const BUTTON: u32 = 1 << 12;
const LATCH: u32 = 1 << 13;
/// GPIO with a pull-up, flagging a falling edge.
const BUTTON_PCR: u32 = 0x000A_0103;
const PORTD_ISFR: Register<u32> = Register::at(0x4004_C0A0);

#[derive(Clone, Copy)]
pub(crate) struct Power<C>(C);

impl<C: Chip> Power<C> {
    pub fn new(chip: C) -> Self {
        Port::D.configure(chip, BUTTON, BUTTON_PCR);
        chip.write(PORTD_ISFR, BUTTON);
        Self(chip)
    }

    pub fn button_was_pressed(self) -> bool {
        self.0.read(PORTD_ISFR) & BUTTON != 0
    }

    pub fn switch_off(self) -> ! {
        loop {
            self.0.write(Port::D.clear(), LATCH);
        }
    }
}

/// Waits that end in switching off if the button is pressed, for when there is nothing to save.
pub(crate) struct DelayOrSwitchOff<C>(pub Timer<C>, pub Power<C>);

impl<C: Chip> DelayNs for DelayOrSwitchOff<C> {
    fn delay_ns(&mut self, ns: u32) {
        if self.1.button_was_pressed() {
            self.1.switch_off();
        }
        self.0.delay_ns(ns);
    }
}
