//! From whatever state the bootloader leaves to 88 MHz. The reset code has already masked
//! interrupts, stopped the watchdog, opened the ports' gates and set the power latch.
//!
//! - The source is a 50 MHz clock signal, not a crystal: / 25 x 44 gives the core 88 MHz, the bus
//!   44 and the flash 22. At 96 MHz some boards switched themselves off.
//! - Errata: e2448 (prefetch while the flash divider changes), e2644, e2647 and e2671 (flash cache
//!   and speculation on the first silicon), e4218 (a stray prefetch hangs on the FlexBus).
//! - Nothing uses interrupts, so they stay masked.

use crate::chip::{Chip, Gate, Register, wait_for};

const SIM_SDID: Register<u32> = Register::at(0x4004_8024);
const SIM_CLKDIV1: Register<u32> = Register::at(0x4004_8044);
const MCG_C1: Register<u8> = Register::at(0x4006_4000);
const MCG_C2: Register<u8> = Register::at(0x4006_4001);
const MCG_C5: Register<u8> = Register::at(0x4006_4004);
const MCG_C6: Register<u8> = Register::at(0x4006_4005);
const MCG_S: Register<u8> = Register::at(0x4006_4006);
const FMC_PFAPR: Register<u32> = Register::at(0x4001_F000);
pub(crate) const FMC_PFB0CR: Register<u32> = Register::at(0x4001_F004);
const FMC_PFB1CR: Register<u32> = Register::at(0x4001_F008);
const SYST_CSR: Register<u32> = Register::at(0xE000_E010);
const NVIC_ICER: u32 = 0xE000_E180;
const NVIC_ICPR: u32 = 0xE000_E280;

const REVISION: u32 = 0xF000;
const CACHE_AND_PREFETCH: u32 = 0x1F;
const NO_PREFETCH: u32 = 0x00FF_0000;

/// False if the PLL did not take over. The chip then runs on, but slower than the drivers assume.
pub(crate) fn start(chip: impl Chip) -> bool {
    chip.write(SYST_CSR, 0);
    for address in (0..16).step_by(4).flat_map(|word| [NVIC_ICER + word, NVIC_ICPR + word]) {
        chip.write(Register::at(address), u32::MAX);
    }
    Gate::FLEXBUS.set(chip, false);

    let uncached = |register| (register, chip.read(register) & !CACHE_AND_PREFETCH);
    if chip.read(SIM_SDID) & REVISION == 0 {
        chip.write_from_ram([uncached(FMC_PFB0CR)]);
    }
    chip.write_from_ram([uncached(FMC_PFB1CR)]);
    start_pll(chip)
}

fn start_pll(chip: impl Chip) -> bool {
    let status_is = |mask, value| wait_for(|| chip.read8(MCG_S) & mask == value);
    // Going through the external clock also leaves a PLL that the bootloader had running.
    chip.write8(MCG_C2, 0x00);
    chip.write8(MCG_C1, 0x98);
    if !(status_is(0x10, 0) && status_is(0x0C, 0x08)) {
        return false;
    }
    chip.write8(MCG_C5, 0x18);
    chip.write8(MCG_C6, 0x00);
    let prefetch = chip.read(FMC_PFAPR);
    chip.write_from_ram([
        (FMC_PFAPR, prefetch | NO_PREFETCH),
        (SIM_CLKDIV1, 0x0113_0000),
        (FMC_PFAPR, prefetch),
    ]);
    chip.write8(MCG_C6, 0x54);
    if !(status_is(0x20, 0x20) && status_is(0x40, 0x40)) {
        return false;
    }
    chip.write8(MCG_C1, 0x18);
    status_is(0x0C, 0x0C)
}
