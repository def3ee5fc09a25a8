//! Estimates the cycles that instructions take. `docs/proteus.md` lists the costs, none of
//! which has been checked on a board.

mod controller;
#[cfg(test)]
mod tests;
mod thumb;

pub use controller::{ALL_ON, CONTROLS, INVALIDATE};
use controller::{Controller, LINE_BYTES, Reading};
use thumb::Kind;
pub use thumb::{Instruction, decode};

const TAKEN_BRANCH: u64 = 2;
const DIVIDE: u64 = 7;
/// A store to a peripheral takes one cycle, but the next cannot start for this many.
const PERIPHERAL_STORE: u64 = 4;
/// The wait for each word of code from SRAM_U, which comes over the system bus.
const SYSTEM_BUS_FETCH: u64 = 1;
const SRAM_L: u32 = 0x1FFF_0000;
const SRAM_U: u32 = 0x2000_0000;

/// What the emulator saw of a block: instructions with no branch before the last.
#[derive(Default)]
pub struct Pass {
    pub start: u32,
    pub flash_loads: Vec<u32>,
    /// If so, each store that is not to the stack is taken to be such a write.
    pub wrote_peripheral: bool,
}

pub struct Pipeline {
    pub flash: Controller,
    now: u64,
    /// The end of what has been fetched since the last branch.
    fetched: u32,
    just_loaded: bool,
    bus_free_at: u64,
}

impl Pipeline {
    /// `control` is the first value of both blocks' control registers.
    pub fn new(control: u32) -> Self {
        let flash = Controller::new(control);
        Self { flash, now: 0, fetched: 0, just_loaded: false, bus_free_at: 0 }
    }

    /// The cycles of a block, after which the program went on at `next`.
    pub fn run(&mut self, code: &[Instruction], pass: &Pass, next: u32) -> u64 {
        let (began, mut end) = (self.now, pass.start);
        self.fetched = self.fetched.max(pass.start);
        for &Instruction { bytes, kind } in code {
            end += u32::from(bytes);
            while self.fetched < end {
                self.fetch();
            }
            if pass.wrote_peripheral && matches!(kind, Kind::Store | Kind::IndexedStore) {
                self.now = self.now.max(self.bus_free_at);
                self.bus_free_at = self.now + PERIPHERAL_STORE;
            }
            self.now += match kind {
                Kind::Plain | Kind::Store | Kind::StackStore => 1,
                Kind::Load => 2 - u64::from(self.just_loaded),
                Kind::IndexedStore => 2,
                Kind::Multiple(registers) => 1 + u64::from(registers),
                Kind::Divide => DIVIDE,
            };
            self.just_loaded = kind == Kind::Load;
        }
        for &address in &pass.flash_loads {
            self.now = self.flash.read(address, Reading::Data, self.now);
        }
        if next != end {
            self.now += TAKEN_BRANCH;
            (self.fetched, self.just_loaded) = (0, false);
        }
        self.now - began
    }

    #[inline]
    fn fetch(&mut self) {
        let (bytes, ready) = match self.fetched {
            ..SRAM_L => (LINE_BYTES, self.flash.read(self.fetched, Reading::Code, self.now)),
            SRAM_L..SRAM_U => (SRAM_U - SRAM_L, self.now),
            SRAM_U.. => (4, self.now + SYSTEM_BUS_FETCH),
        };
        (self.fetched, self.now) = ((self.fetched | (bytes - 1)) + 1, ready);
    }
}
