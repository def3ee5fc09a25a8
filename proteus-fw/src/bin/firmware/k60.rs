//! The real chip: reset code, register access, exact timing, and the fault handlers.

// The probes include this file too, so its modules are named by path.
#[path = "memory.rs"]
mod memory;
#[path = "pixels.rs"]
mod pixels;

use core::arch::{asm, global_asm};
use core::fmt;
use core::panic::PanicInfo;

use cortex_m_rt::exception;
use embedded_graphics::pixelcolor::Rgb666;
use proteus_fw::{Chip, FSTAT, FSTAT_DONE, Register, STROBE_PHASE_CYCLES, Strobe, show_fault};

// Runs before RAM is initialised, just after the stack pointer and VTOR are set. The watchdog's
// two keys must come within 20 bus clocks, and the latch must never pulse low.
global_asm!(
    ".section .text.__pre_init, \"ax\"",
    ".global __pre_init",
    ".thumb_func",
    "__pre_init:",
    "    cpsid i",
    "    ldr r0, =0x40052000", // WDOG: unlock, then disable
    "    movw r1, #0xC520",
    "    movw r2, #0xD928",
    "    movw r3, #0x01D2",
    "    strh r1, [r0, #0xE]",
    "    strh r2, [r0, #0xE]",
    "    nop",
    "    nop",
    "    strh r3, [r0]",
    "    ldr r0, =0x40048038", // SIM_SCGC5: ports A to E
    "    ldr r1, [r0]",
    "    orr r1, r1, #0x3E00",
    "    str r1, [r0]",
    "    ldr r0, =0x400FF0C0", // GPIOD: PTD13 high, then an output
    "    mov r1, #0x2000",
    "    str r1, [r0, #0x04]",
    "    ldr r2, [r0, #0x14]",
    "    orr r2, r2, r1",
    "    str r2, [r0, #0x14]",
    "    ldr r0, =0x4004C034", // PORTD_PCR13: GPIO
    "    mov r1, #0x100",
    "    str r1, [r0]",
    "    b load_fast_code",
    ".ltorg",
);

// Copies the routines that `memory.x` places in SRAM_L. It is assembly because Rust may call
// `memcpy`, which is one of them.
global_asm!(
    ".section .text.load_fast_code, \"ax\"",
    ".global load_fast_code",
    ".thumb_func",
    "load_fast_code:",
    "    ldr r0, =_fast_code_start",
    "    ldr r1, =_fast_code_end",
    "    ldr r2, =_fast_code_source",
    "1:  ldmia r2!, {{r3}}",
    "    stmia r0!, {{r3}}",
    "    cmp r0, r1",
    "    blo 1b",
    "    dsb",
    "    isb",
    "    bx lr",
    ".ltorg",
);

// SAFETY: it keeps to the C convention, and writes only the code's own place with the code's own
// bytes.
unsafe extern "C" {
    safe fn load_fast_code();
}

/// Longer than the slowest erase, 114 ms, even at one poll a bus clock.
const FLASH_POLLS: u32 = 6_000_000;

#[derive(Clone, Copy)]
pub struct K60;

impl Chip for K60 {
    #[inline(always)]
    fn read(self, register: Register<u32>) -> u32 {
        // SAFETY: a `Register` is an aligned address of its width, outside all Rust objects.
        unsafe { (register.address() as *const u32).read_volatile() }
    }

    #[inline(always)]
    fn write(self, register: Register<u32>, value: u32) {
        // SAFETY: as in `read`; and no driver sets up DMA or anything else that writes RAM.
        unsafe { (register.address() as *mut u32).write_volatile(value) }
    }

    #[inline(always)]
    fn read8(self, register: Register<u8>) -> u8 {
        // SAFETY: as in `read`.
        unsafe { (register.address() as *const u8).read_volatile() }
    }

    #[inline(always)]
    fn write8(self, register: Register<u8>, value: u8) {
        // SAFETY: as in `write`.
        unsafe { (register.address() as *mut u8).write_volatile(value) }
    }

    #[inline(always)]
    fn strobe<const BUSY: u32>(self, Strobe { set, pin }: Strobe) {
        // SAFETY: it stores to a port's clear and set registers only. The padding is `mov`,
        // because a Cortex-M4 may drop a `nop` without spending a cycle on it.
        unsafe {
            asm!(
                "str {pin}, [{set}, #4]",
                ".rept {low}", "mov {pin}, {pin}", ".endr",
                "str {pin}, [{set}]",
                ".rept {high}", "mov {pin}, {pin}", ".endr",
                set = in(reg) set.address(),
                pin = in(reg) pin,
                low = const STROBE_PHASE_CYCLES - 1,
                high = const (STROBE_PHASE_CYCLES - 1).saturating_sub(BUSY),
                options(nostack, preserves_flags),
            );
        }
    }

    #[inline(always)]
    fn send_four(self, held: u32, colours: [Rgb666; 4]) -> u32 {
        pixels::send_four(held, colours)
    }

    fn write_from_ram<const N: usize>(self, writes: [(Register<u32>, u32); N]) {
        write_from_ram(&writes);
    }

    fn run_flash_command(self) {
        run_flash_command();
    }
}

// SAFETY: the start-up code copies `.data` to RAM, which is executable, before any call.
#[unsafe(link_section = ".data.write_from_ram")]
#[inline(never)]
fn write_from_ram(mut writes: &[(Register<u32>, u32)]) {
    while let [(register, value), rest @ ..] = writes {
        K60.write(*register, *value);
        // SAFETY: it only waits for the write, and then idles.
        unsafe {
            asm!("dsb", ".rept 20", "mov r0, r0", ".endr", options(nostack, preserves_flags))
        };
        writes = rest;
    }
}

// SAFETY: as for `write_from_ram`. Neither calls anything that is not inlined.
#[unsafe(link_section = ".data.run_flash_command")]
#[inline(never)]
fn run_flash_command() {
    K60.write8(FSTAT, FSTAT_DONE);
    let mut polls = 0;
    while K60.read8(FSTAT) & FSTAT_DONE == 0 && polls < FLASH_POLLS {
        polls += 1;
    }
}

// A file and line for each place that can panic would take 9 KiB, so the callers stand for them.
#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    let [a, b, c, d] = callers();
    stop(format_args!("{}\nat {a:#x} {b:#x} {c:#x} {d:#x}", info.message()))
}

/// The innermost return addresses, and 0 where there are no more. On this target r7 points at the
/// caller's r7 and the return address.
#[inline(always)]
fn callers() -> [u32; 4] {
    unsafe extern "C" {
        static _stack_end: u32;
        static _stack_start: u32;
    }
    let mut frame: *const u32;
    // SAFETY: it only reads a register.
    unsafe { asm!("mov {}, r7", out(reg) frame, options(nomem, nostack, preserves_flags)) };
    let stack = &raw const _stack_end..(&raw const _stack_start).wrapping_sub(1);
    let mut callers = [0; 4];
    for caller in &mut callers {
        if frame.is_aligned() && stack.contains(&frame) {
            // SAFETY: both words lie within the stack, which is always readable.
            unsafe {
                *caller = frame.wrapping_add(1).read_volatile();
                frame = frame.read_volatile() as *const u32;
            }
        }
    }
    callers
}

/// The fault screen is drawn by code in RAM, which whatever went wrong may have overwritten.
fn stop(cause: fmt::Arguments<'_>) -> ! {
    load_fast_code();
    show_fault(K60, cause)
}

// The stack may be what failed, so it is started afresh. Before that, the faulting address and
// the caller's are taken from the frame that the fault pushed, if there was room for one.
global_asm!(
    ".section .HardFault.user, \"ax\"",
    ".global HardFault",
    ".thumb_func",
    "HardFault:",
    "    ldr r3, =_stack_end",
    "    cmp sp, r3",
    "    blo 1f",
    "    ldr r0, [sp, #24]",
    "    ldr r1, [sp, #20]",
    "1:  ite lo",
    "    movlo r2, #1",
    "    movhs r2, #0",
    "    ldr r3, =_stack_start",
    "    mov sp, r3",
    "    b {report}",
    ".ltorg",
    report = sym report_hard_fault,
);

extern "C" fn report_hard_fault(address: u32, caller: u32, stack_overflowed: bool) -> ! {
    if stack_overflowed {
        stop(format_args!("Stack overflow"))
    }
    stop(format_args!("Hard fault at {address:#x}\ncalled from {caller:#x}"))
}

#[exception]
unsafe fn DefaultHandler(number: i16) -> ! {
    stop(format_args!("Unexpected exception {number}"))
}
