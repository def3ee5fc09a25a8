//! How a probe talks to the emulator. No real board has this mailbox.

use core::hint::black_box;

/// Reading it gives the next request; writing it starts a measurement with 0 and ends one with
/// what was measured.
const MAILBOX: *mut u32 = 0x6000_0000 as _;

pub fn receive() -> u32 {
    // SAFETY: the emulator maps this address, which lies outside all Rust objects.
    unsafe { MAILBOX.read_volatile() }
}

pub fn send(word: u32) {
    // SAFETY: as in `receive`.
    unsafe { MAILBOX.write_volatile(word) }
}

pub fn measure<T>(what: u32, work: impl FnOnce() -> T) -> T {
    send(0);
    let result = black_box(work());
    send(what);
    result
}
