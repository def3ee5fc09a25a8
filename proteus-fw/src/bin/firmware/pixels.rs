//! The heart of the pixel loop. It is assembly because every instruction is part of the strobe's
//! timing: while WR waits out a phase, the next pixel is compared and its pins are worked out.

use core::arch::asm;

use embedded_graphics::pixelcolor::Rgb666;
use proteus_fw::{STROBE, STROBE_PHASE_CYCLES};

/// Between two calls the loop fetches two pairs of pixels, moves on, counts and branches. The tests
/// time every strobe of the real image.
const BUSY_BETWEEN_CALLS: u32 = 5;

/// Fills a phase that has `$busy` other instructions after the store that began it. The padding is
/// `mov`, because a Cortex-M4 may drop a `nop` without spending a cycle on it.
macro_rules! pad {
    ($busy:literal) => {
        concat!(
            concat!(".if {rest} > ", $busy, "\n"),
            concat!(".rept {rest} - ", $busy, "\n"),
            "mov r0, r0\n.endr\n.endif\n",
        )
    };
}

/// Strobes the word on the data lines, unless `$next` differs from it: then it leaves for
/// `$changed` with WR low. `$same` is the way back.
macro_rules! strobe {
    ($held:literal, $next:literal, $same:literal, $changed:literal) => {
        concat!(
            "str {wr}, [{set}, #4]\n",
            concat!("eors ", $held, ", ", $next, "\nbne ", $changed, "f\n", $same, ":\n"),
            pad!(2),
            "str {wr}, [{set}]\n",
            pad!(0),
        )
    };
}

/// Flips the data lines by `$bits`, as `lcd::pins` lays them out, and lowers WR with the last two.
/// `$meanwhile` comes after three instructions. A store takes the bus for some cycles, so the
/// arithmetic is spread between the stores.
macro_rules! flip {
    ($bits:literal, $meanwhile:expr) => {
        concat!(
            concat!("and {pins}, ", $bits, ", #0x3C\n"),
            concat!("and {spare}, ", $bits, ", #0x3FC0\n"),
            "orr {pins}, {pins}, {spare}, lsl #4\n",
            $meanwhile,
            "lsls {pins}, #2\n",
            concat!("lsrs {spare}, ", $bits, ", #14\n"),
            concat!("rbit ", $bits, ", ", $bits, "\n"),
            "str {pins}, [{set}, #0x48]\n",
            "bic {pins}, {spare}, #1\n",
            "add {pins}, {spare}\n",
            concat!("lsrs ", $bits, ", #30\n"),
            "str {pins}, [{set}, #0x88]\n",
            concat!("orr {pins}, {wr}, ", $bits, ", lsl #8\n"),
            "str {pins}, [{set}, #8]\n",
        )
    };
}

/// Ends the strobe under way, and flips to the next word.
macro_rules! raise_and_flip {
    ($bits:literal) => {
        flip!($bits, concat!(pad!(5), "str {wr}, [{set}]\n", pad!(9)))
    };
}

/// Like `into_storage`, without the cycle that it spends on clearing bits that are never set.
#[inline(always)]
const fn word(colour: Rgb666) -> u32 {
    // SAFETY: the type is a `u32` and nothing else, so it has no padding.
    unsafe { core::mem::transmute(colour) }
}

const _: () = assert!(word(Rgb666::new(1, 2, 3)) == 1 << 12 | 2 << 6 | 3);

/// See `Chip::send_four`. There are two tracks, one for words that repeat and one for words that
/// change, so that a run of either kind takes no branch.
#[inline(always)]
pub fn send_four(mut held: u32, [first, second, third, fourth]: [Rgb666; 4]) -> u32 {
    // SAFETY: it stores only to the set, clear and toggle registers of the LCD's ports.
    unsafe {
        asm!(
            pad!("{between}"),
            "str {wr}, [{set}]",
            "eors {held}, {first}",
            "bne 20f",
            "mov {held}, {fourth}",
            pad!(3),
            strobe!("{first}", "{second}", 31, 21),
            strobe!("{second}", "{third}", 32, 22),
            strobe!("{third}", "{fourth}", 33, 23),
            "str {wr}, [{set}, #4]",
            "34:",
            // The second track goes after the function.
            ".subsection 1",
            "20:", flip!("{held}", pad!(14)), "mov {held}, {fourth}", "eors {first}, {second}", "beq 31b",
            "21:", raise_and_flip!("{first}"), "eors {second}, {third}", "beq 32b",
            "22:", raise_and_flip!("{second}"), "eors {third}, {fourth}", "beq 33b",
            "23:", raise_and_flip!("{third}"), "b 34b",
            ".subsection 0",
            held = inout(reg) held,
            first = inout(reg) word(first) => _,
            second = inout(reg) word(second) => _,
            third = inout(reg) word(third) => _,
            fourth = in(reg) word(fourth),
            set = in(reg) STROBE.set.address(),
            wr = in(reg) STROBE.pin,
            pins = out(reg) _,
            spare = out(reg) _,
            rest = const STROBE_PHASE_CYCLES - 1,
            between = const BUSY_BETWEEN_CALLS,
            options(nostack),
        );
    }
    held
}
