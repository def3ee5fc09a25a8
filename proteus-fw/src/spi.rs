//! SPI2 with the touch controller's chip select, as an `embedded-hal` device.
//!
//! - SCK, MOSI and MISO are PTB21-23; the select is the GPIO PTB20, active low.
//! - Mode 3, 8 bits, high bit first, 687.5 kHz, with 1 µs around each edge of the select.
//! - Every byte sent brings one back, which must be read.

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::{ErrorKind, ErrorType, Operation, SpiDevice};

use crate::chip::{Chip, Gate, Port, Register, wait_for};
use crate::time::Timer;

const MCR: Register<u32> = Register::at(0x400A_C000);
const CTAR0: Register<u32> = Register::at(0x400A_C00C);
const SR: Register<u32> = Register::at(0x400A_C02C);
const PUSHR: Register<u32> = Register::at(0x400A_C034);
const POPR: Register<u32> = Register::at(0x400A_C038);

const MASTER_WITH_EMPTY_QUEUES: u32 = 0x8000_0C00;
const HALT: u32 = 1;
const FORMAT: u32 = 0x3E00_0005;
/// TCF and RFDF, which are cleared by writing them.
const EXCHANGED: u32 = 0x8002_0000;
const SELECT: u32 = 1 << 20;
const BUS_PINS: u32 = 0b111 << 21;
const FILLER: u8 = 0xFF;

pub(crate) struct Spi<C> {
    chip: C,
    timer: Timer<C>,
}

impl<C: Chip> Spi<C> {
    /// The touch controller wants 100 ms after this before it is addressed.
    pub fn new(chip: C, timer: Timer<C>) -> Self {
        Port::B.drive(chip, SELECT, 0);
        Port::B.configure(chip, BUS_PINS, Port::SPI);
        Gate::SPI2.set(chip, true);
        chip.write(MCR, MASTER_WITH_EMPTY_QUEUES | HALT);
        chip.write(CTAR0, FORMAT);
        chip.write(MCR, MASTER_WITH_EMPTY_QUEUES);
        let spi = Self { chip, timer };
        (0..10).try_for_each(|_| spi.exchange(FILLER).map(drop)).ok();
        spi
    }

    fn exchange(&self, byte: u8) -> Result<u8, ErrorKind> {
        self.chip.write(SR, EXCHANGED);
        self.chip.write(PUSHR, byte.into());
        let done = wait_for(|| self.chip.read(SR) & EXCHANGED == EXCHANGED);
        done.then(|| self.chip.read(POPR) as u8).ok_or(ErrorKind::Other)
    }

    fn transfer(&self, read: &mut [u8], write: &[u8]) -> Result<(), ErrorKind> {
        for index in 0..read.len().max(write.len()) {
            let reply = self.exchange(write.get(index).copied().unwrap_or(FILLER))?;
            read.get_mut(index).into_iter().for_each(|byte| *byte = reply);
        }
        Ok(())
    }

    fn move_select(&mut self, edge: Register<u32>) {
        self.timer.delay_us(1);
        self.chip.write(edge, SELECT);
        self.timer.delay_us(1);
    }
}

impl<C> ErrorType for Spi<C> {
    type Error = ErrorKind;
}

impl<C: Chip> SpiDevice for Spi<C> {
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), ErrorKind> {
        self.move_select(Port::B.clear());
        let result = operations.iter_mut().try_for_each(|operation| match operation {
            Operation::Read(read) => Self::transfer(self, read, &[]),
            Operation::Write(write) => Self::transfer(self, &mut [], write),
            Operation::Transfer(read, write) => Self::transfer(self, read, write),
            Operation::TransferInPlace(bytes) => bytes
                .iter_mut()
                .try_for_each(|byte| self.exchange(*byte).map(|reply| *byte = reply)),
            Operation::DelayNs(ns) => {
                self.timer.delay_ns(*ns);
                Ok(())
            }
        });
        self.move_select(Port::B.set());
        result
    }
}
