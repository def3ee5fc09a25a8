//! The SDHC controller: polled, on one data line, a block at a time.
//!
//! - PTE0 to PTE5 are the bus, and PTE2 its clock.
//! - A reset or a new divider glitches the card's clock (e3980), so the pins are off meanwhile.
//! - A command that overlaps data can fail falsely (e4627), so each waits for the data lines.
//! - A timeout can set "done" too, so errors win.

use mines_core::sd::{Block, Trouble};

use super::slot::Slot;
use crate::chip::{Chip, Gate, Port, Register};

const SIM_SOPT2: Register<u32> = Register::at(0x4004_8004);
const BLKATTR: Register<u32> = Register::at(0x400B_1004);
const CMDARG: Register<u32> = Register::at(0x400B_1008);
const XFERTYP: Register<u32> = Register::at(0x400B_100C);
const RSP0: u32 = 0x400B_1010;
const DATPORT: Register<u32> = Register::at(0x400B_1020);
const PRSSTAT: Register<u32> = Register::at(0x400B_1024);
const PROCTL: Register<u32> = Register::at(0x400B_1028);
const SYSCTL: Register<u32> = Register::at(0x400B_102C);
const IRQSTAT: Register<u32> = Register::at(0x400B_1030);
const IRQSTATEN: Register<u32> = Register::at(0x400B_1034);
const WML: Register<u32> = Register::at(0x400B_1044);
const VENDOR: Register<u32> = Register::at(0x400B_10C0);

const CLOCK_PIN: u32 = 1 << 2;
const OTHER_PINS: u32 = 0x3F & !CLOCK_PIN;
/// The controller's function with high drive, without and with a pull-up.
const CLOCK_PCR: u32 = 0x440;
const OTHER_PCR: u32 = 0x443;
/// With these clear, the controller runs from the core's clock.
const CLOCK_SOURCE: u32 = 3 << 28;

// PRSSTAT
const IN_USE: u32 = 0b111;
const LINE_ACTIVE: u32 = 1 << 2;
const CLOCK_STABLE: u32 = 1 << 3;
const WRITABLE: u32 = 1 << 10;
const READABLE: u32 = 1 << 11;

// SYSCTL
/// Without these the controller stops the card's clock between commands.
const NO_GATING: u32 = 0b111;
const CLOCK_ON: u32 = 1 << 3;
const RESET_ALL: u32 = 0x0100_8000;
const RESET_CIRCUITS: u32 = 0b11 << 25;
const WAKE_THE_CARD: u32 = 1 << 27;
const SELF_CLEARING: u32 = 0xF << 24;
pub(super) const CLOCK_344_KHZ: u32 = 0x000E_08F0;
pub(super) const CLOCK_11_MHZ: u32 = 0x000E_0130;

// IRQSTAT
const COMMAND_DONE: u32 = 1;
const TRANSFER_DONE: u32 = 1 << 1;
const ERRORS: u32 = 0x7F << 16;

const ONE_BLOCK: u32 = 0x0001_0200;
/// Little-endian on one line, word by word, and no DMA.
const SET_UP: [(Register<u32>, u32); 4] =
    [(PROCTL, 0x20), (IRQSTATEN, 0x007F_0033), (WML, 0x0001_0001), (VENDOR, 0)];

/// The controller's own steps take under a millisecond.
const STEP_MS: u32 = 50;
/// Twice the 100 ms that a card may take to find a block, and the 500 ms to program one.
const READ_MS: u32 = 200;
const WRITE_MS: u32 = 1000;
/// The buffer holds a block, and drains in 0.4 ms. This many polls outlast that.
const POLLS_IN_A_BLOCK: u32 = 10_000;

impl<C: Chip> Slot<C> {
    /// From any state to one where the card has had its first clock pulses.
    pub async fn start_controller(&self) -> Result<(), Trouble> {
        let chip = self.chip;
        Gate::SDHC.set(chip, true);
        self.disconnect();
        chip.write(SIM_SOPT2, chip.read(SIM_SOPT2) & !CLOCK_SOURCE);
        chip.write(SYSCTL, RESET_ALL);
        self.all_clear(SYSCTL, SELF_CLEARING, STEP_MS).await?;
        self.set_clock(CLOCK_344_KHZ).await?;
        self.set_off(WAKE_THE_CARD).await
    }

    fn disconnect(&self) {
        Port::E.configure(self.chip, CLOCK_PIN | OTHER_PINS, 0);
    }

    /// A failure may have left the pins off, and the card's lines must not float.
    pub fn connect(&self) {
        Port::E.configure(self.chip, OTHER_PINS, OTHER_PCR);
        Port::E.configure(self.chip, CLOCK_PIN, CLOCK_PCR);
    }

    /// It also renews the set-up, which some controllers lose in [`Slot::recover`].
    pub async fn set_clock(&self, dividers: u32) -> Result<(), Trouble> {
        let chip = self.chip;
        self.disconnect();
        for (register, value) in SET_UP {
            chip.write(register, value);
        }
        chip.write(SYSCTL, chip.read(SYSCTL) & !CLOCK_ON);
        chip.write(SYSCTL, dividers | NO_GATING);
        self.any_set(PRSSTAT, CLOCK_STABLE, STEP_MS).await?;
        // That flag can come early.
        self.pause(1).await?;
        chip.write(SYSCTL, dividers | NO_GATING | CLOCK_ON);
        self.connect();
        Ok(())
    }

    fn set_off(&self, step: u32) -> impl Future<Output = Result<(), Trouble>> {
        self.chip.write(SYSCTL, self.chip.read(SYSCTL) | step);
        self.all_clear(SYSCTL, SELF_CLEARING, STEP_MS)
    }

    /// Makes the controller usable after a command that failed.
    pub fn recover(&self) -> impl Future<Output = Result<(), Trouble>> {
        self.set_off(RESET_CIRCUITS)
    }

    /// Sends a command, given as its value of XFERTYP. Returns the first word of the reply.
    pub async fn command(&self, command: u32, argument: u32) -> Result<u32, Trouble> {
        self.all_clear(PRSSTAT, IN_USE, WRITE_MS).await?;
        self.chip.write(IRQSTAT, u32::MAX);
        self.chip.write(BLKATTR, ONE_BLOCK);
        self.chip.write(CMDARG, argument);
        self.chip.write(XFERTYP, command);
        self.any_set(IRQSTAT, COMMAND_DONE | ERRORS, STEP_MS).await?;
        self.check().map(|()| self.reply(0))
    }

    pub fn reply(&self, word: u32) -> u32 {
        self.chip.read(Register::at(RSP0 + 4 * word))
    }

    fn check(&self) -> Result<(), Trouble> {
        if self.chip.read(IRQSTAT) & ERRORS == 0 { Ok(()) } else { Err(Trouble::Failing) }
    }

    /// Takes the block that a command has asked for.
    pub async fn receive(&self, block: &mut Block) -> Result<(), Trouble> {
        self.all_clear(PRSSTAT, LINE_ACTIVE, READ_MS).await?;
        let mut polls = POLLS_IN_A_BLOCK;
        for word in block {
            self.spin_until(READABLE, &mut polls)?;
            *word = self.chip.read(DATPORT);
        }
        self.any_set(IRQSTAT, TRANSFER_DONE | ERRORS, STEP_MS).await?;
        self.check()
    }

    /// Gives the block that a command has announced, and waits until the card has programmed it.
    pub async fn send(&self, block: &Block) -> Result<(), Trouble> {
        let mut polls = POLLS_IN_A_BLOCK;
        for &word in block {
            self.spin_until(WRITABLE, &mut polls)?;
            self.chip.write(DATPORT, word);
        }
        self.any_set(IRQSTAT, TRANSFER_DONE | ERRORS, WRITE_MS).await?;
        self.check()
    }

    fn spin_until(&self, flag: u32, polls: &mut u32) -> Result<(), Trouble> {
        while self.chip.read(PRSSTAT) & flag == 0 {
            *polls = polls.checked_sub(1).ok_or(Trouble::Failing)?;
        }
        Ok(())
    }
}
