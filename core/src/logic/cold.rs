//! Code that the game can do without. The Proteus keeps it in flash block 1, which may not work.

/// The door to cold code. The firmware's linker, `xtask/src/firmware/linker.rs`, knows it by name:
/// all code and constants that can be reached only through it go to block 1.
#[inline(never)]
pub(crate) fn enter<T>(call: impl FnOnce() -> T) -> T {
    // Else the compiler may use it in the place of an ordinary function that came out the same.
    core::hint::black_box(0xC01D_C0DE_u32);
    call()
}
