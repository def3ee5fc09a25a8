//! The slot's card switch, and waiting for the card without holding up the game.
//!
//! - PTE6 is low while a card is in. Its flag latches each edge even with the interrupt masked, so
//!   no change of cards goes unseen.

use core::cell::Cell;
use core::pin::Pin;
use core::task::{Context, Poll};

use mines_core::sd::Trouble;

use crate::chip::{Chip, Port, Register};
use crate::time::{TICKS_PER_MS, Timer};

const SWITCH: u32 = 1 << 6;
/// GPIO with a pull-up, flagging either edge.
const SWITCH_PCR: u32 = 0x000B_0103;
const PORTE_ISFR: Register<u32> = Register::at(0x4004_D0A0);
const GPIOE_PDIR: Register<u32> = Register::at(0x400F_F110);
/// A wait is worth polling closely for this long. A longer one is polled once in each frame.
const EAGER_MS: u32 = 5;

pub(super) struct Slot<C> {
    pub chip: C,
    timer: Timer<C>,
    /// For how long the last wait was seen to last. The game's work in between does not count.
    waited_ms: Cell<u32>,
    is_eager: Cell<bool>,
}

impl<C: Chip> Slot<C> {
    pub fn new(chip: C, timer: Timer<C>) -> Self {
        Port::E.configure(chip, SWITCH, SWITCH_PCR);
        Self { chip, timer, waited_ms: Cell::new(0), is_eager: Cell::new(true) }
    }

    /// Whether a card is in. Every wait fails once that has changed, until this is asked again.
    pub fn look(&self) -> bool {
        self.chip.write(PORTE_ISFR, SWITCH);
        self.chip.read(GPIOE_PDIR) & SWITCH == 0
    }

    pub fn has_changed(&self) -> bool {
        self.chip.read(PORTE_ISFR) & SWITCH != 0
    }

    /// Whether the wait under way is likely to end within a moment.
    pub fn is_eager(&self) -> bool {
        self.is_eager.get()
    }

    pub fn waited_ms(&self) -> u32 {
        self.waited_ms.get()
    }

    /// Until any of the bits is set, for `ms` at most.
    pub fn any_set(&self, register: Register<u32>, bits: u32, ms: u32) -> Wait<'_, C> {
        self.wait(Until::AnySet(register, bits), ms)
    }

    /// Until all of the bits are clear, for `ms` at most.
    pub fn all_clear(&self, register: Register<u32>, bits: u32, ms: u32) -> Wait<'_, C> {
        self.wait(Until::AllClear(register, bits), ms)
    }

    pub fn pause(&self, ms: u32) -> Wait<'_, C> {
        self.wait(Until::TimeIsUp, ms)
    }

    /// Lets the game have a frame.
    pub fn rest(&self) -> Wait<'_, C> {
        self.pause(0)
    }

    fn wait(&self, until: Until, ms: u32) -> Wait<'_, C> {
        Wait { slot: self, until, ms, start: None }
    }
}

#[derive(Clone, Copy)]
enum Until {
    AnySet(Register<u32>, u32),
    AllClear(Register<u32>, u32),
    TimeIsUp,
}

/// The only thing that the card's code ever waits on. It gives way to the game at least once.
pub(super) struct Wait<'a, C> {
    slot: &'a Slot<C>,
    until: Until,
    ms: u32,
    start: Option<u32>,
}

impl<C: Chip> Future for Wait<'_, C> {
    type Output = Result<(), Trouble>;

    #[inline(never)]
    fn poll(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<Self::Output> {
        let (slot, now) = (self.slot, self.slot.timer.ticks());
        let is_first = self.start.is_none();
        let passed_ms = now.wrapping_sub(*self.start.get_or_insert(now)) / TICKS_PER_MS;
        if !is_first {
            // The game may have been busy for long, so a wait that is over has never timed out.
            let is_over = match self.until {
                Until::AnySet(register, bits) => slot.chip.read(register) & bits != 0,
                Until::AllClear(register, bits) => slot.chip.read(register) & bits == 0,
                Until::TimeIsUp => passed_ms >= self.ms,
            };
            if slot.has_changed() || (!is_over && passed_ms >= self.ms) {
                return Poll::Ready(Err(Trouble::Failing));
            }
            if is_over {
                return Poll::Ready(Ok(()));
            }
        }
        slot.waited_ms.set(passed_ms);
        slot.is_eager.set(passed_ms < EAGER_MS && !matches!(self.until, Until::TimeIsUp));
        Poll::Pending
    }
}
