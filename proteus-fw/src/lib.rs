//! The drivers of the FEH Proteus, and the loop that runs `mines_core::app` on them.
//!
//! They reach the hardware only through [`Chip`], so they are safe code and run in host tests.
//! `docs/proteus.md` gives the source of each fact and how sure it is.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(test)]
extern crate std;

mod battery;
mod buzzer;
mod chip;
mod fault;
mod flash;
mod lcd;
mod power;
mod rng;
mod run;
mod sd;
mod spi;
mod startup;
#[cfg(test)]
mod tests;
mod time;
mod touch;

#[doc(hidden)]
pub use {
    chip::{Chip, Register},
    fault::show_fault,
    flash::{FSTAT, FSTAT_DONE},
    lcd::{STROBE, STROBE_PHASE_CYCLES, Strobe},
    run::{App, Workspace, run},
    sd::fat,
};
