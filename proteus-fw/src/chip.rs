//! The MK60DN512Z as the drivers see it: registers, and the few things that need exact code.
//!
//! Touching a peripheral whose clock gate is shut is a bus fault, so each driver opens its own.

use core::marker::PhantomData;

use embedded_graphics::pixelcolor::Rgb666;

use crate::lcd::Strobe;

/// How often a flag is polled before the hardware is given up on: tens of milliseconds.
const PATIENCE: u32 = 500_000;

/// A register, or a word of the save flash, of width `T`. Only this crate can name one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Register<T>(u32, PhantomData<T>);

impl<T> Register<T> {
    pub(crate) const fn at(address: u32) -> Self {
        Self(address, PhantomData)
    }

    /// Where it is.
    #[inline(always)]
    pub const fn address(self) -> u32 {
        self.0
    }
}

/// Access to the hardware.
pub trait Chip: Copy {
    /// Reads a word.
    fn read(self, register: Register<u32>) -> u32;
    /// Writes a word.
    fn write(self, register: Register<u32>, value: u32);
    /// Reads a byte.
    fn read8(self, register: Register<u8>) -> u8;
    /// Writes a byte.
    fn write8(self, register: Register<u8>, value: u8);
    /// Pulses the LCD's WR line with exact timing. The caller promises that `BUSY` more
    /// instructions pass before the next pulse, which count towards the high phase.
    fn strobe<const BUSY: u32>(self, strobe: Strobe);
    /// Sends four pixels to the LCD, whose data lines hold `held`, and returns the last. It leaves
    /// WR low, so that the caller's loop runs during that phase. The next call ends the strobe, or
    /// else [`Chip::strobe`] must.
    fn send_four(self, held: u32, colours: [Rgb666; 4]) -> u32;
    /// Writes words from code in RAM, idling after each, so that no flash is fetched meanwhile.
    fn write_from_ram<const N: usize>(self, writes: [(Register<u32>, u32); N]);
    /// Launches the flash command, and waits a bounded time for it, from code in RAM.
    fn run_flash_command(self);
}

/// Polls until `ready`, for a bounded time. False if it never was.
pub(crate) fn wait_for(mut ready: impl FnMut() -> bool) -> bool {
    (0..PATIENCE).any(|_| ready())
}

/// A peripheral's bit in one of the SIM_SCGC registers.
#[derive(Clone, Copy)]
pub(crate) struct Gate(Register<u32>, u32);

impl Gate {
    pub const UART5: Self = Self(Register::at(0x4004_8028), 11);
    pub const RNGB: Self = Self(Register::at(0x4004_8030), 0);
    pub const SPI2: Self = Self(Register::at(0x4004_8030), 12);
    pub const SDHC: Self = Self(Register::at(0x4004_8030), 17);
    pub const PIT: Self = Self(Register::at(0x4004_803C), 23);
    pub const ADC0: Self = Self(Register::at(0x4004_803C), 27);
    pub const FLEXBUS: Self = Self(Register::at(0x4004_8040), 0);

    pub fn set(self, chip: impl Chip, open: bool) {
        chip.write(self.0, chip.read(self.0) & !(1 << self.1) | u32::from(open) << self.1);
        // Reading it back lets the gate take effect before the first access.
        chip.read(self.0);
    }
}

/// A port's pins. Ports are shared, and D holds the power latch, so outputs are only ever
/// changed by mask.
#[derive(Clone, Copy)]
pub(crate) enum Port {
    B = 1,
    C,
    D,
    E,
}

impl Port {
    /// PCR values that give a pin to the GPIO, SPI2 and UART5.
    pub const GPIO: u32 = 0x100;
    pub const SPI: u32 = 0x200;
    pub const UART: u32 = 0x300;

    const fn gpio(self, offset: u32) -> Register<u32> {
        Register::at(0x400F_F000 + 0x40 * self as u32 + offset)
    }

    pub const fn set(self) -> Register<u32> {
        self.gpio(0x04)
    }

    pub const fn clear(self) -> Register<u32> {
        self.gpio(0x08)
    }

    pub const fn toggle(self) -> Register<u32> {
        self.gpio(0x0C)
    }

    pub fn configure(self, chip: impl Chip, pins: u32, pcr: u32) {
        for pin in (0..32).filter(|pin| pins >> pin & 1 == 1) {
            chip.write(Register::at(0x4004_9000 + 0x1000 * self as u32 + 4 * pin), pcr);
        }
    }

    /// Makes pins outputs. Their levels are set first, so that none glitches.
    pub fn drive(self, chip: impl Chip, high: u32, low: u32) {
        let direction = self.gpio(0x14);
        chip.write(self.set(), high);
        chip.write(self.clear(), low);
        chip.write(direction, chip.read(direction) | high | low);
        self.configure(chip, high | low, Self::GPIO);
    }
}
