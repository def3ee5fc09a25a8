//! Tones, through the Propeller co-processor on UART5 (PTE8 and PTE9, 57600 baud, 8N1).
//!
//! - A frame is `7F 0A`, the hertz and the milliseconds high byte first, and `FF`. There is no
//!   escaping, and after `7F` the bytes `05`, `06` and `08` drive motors and `01` resets.
//! - It misses frames that come too fast, and may not be listening for the first 2.7 s.

use mines_core::app::Tone;

use crate::chip::{Chip, Gate, Port, Register, wait_for};

const BDH: Register<u8> = Register::at(0x400E_B000);
const BDL: Register<u8> = Register::at(0x400E_B001);
const C1: Register<u8> = Register::at(0x400E_B002);
const C2: Register<u8> = Register::at(0x400E_B003);
const S1: Register<u8> = Register::at(0x400E_B004);
const DATA: Register<u8> = Register::at(0x400E_B007);
const C4: Register<u8> = Register::at(0x400E_B00A);

const PINS: u32 = 0b11 << 8;
const HAS_ROOM: u8 = 0x80;
const AWAKE_AFTER_MS: u64 = 2700;
const GAP_MS: u64 = 10;
/// Kept out of a payload, so that not even a lost byte can turn a tone into another command.
static UNSAFE_BYTES: [u8; 6] = [0x01, 0x05, 0x06, 0x08, 0x7F, 0xFF];

/// The frame for a tone, or for the nearest that is safe: a step away, or octaves down.
pub(crate) fn frame(Tone { mut hz, ms }: Tone) -> [u8; 7] {
    let safe = |byte: u8| (0..=byte).rfind(|byte| !UNSAFE_BYTES.contains(byte)).unwrap_or(0);
    while UNSAFE_BYTES.contains(&hz.to_be_bytes()[0]) {
        hz /= 2;
    }
    let [high, low] = hz.to_be_bytes();
    // A length of 0 would play for ever.
    [0x7F, 0x0A, high, safe(low), 0, safe(ms.clamp(2, 255) as u8), 0xFF]
}

pub(crate) struct Buzzer<C> {
    chip: C,
    free_at_ms: u64,
}

impl<C: Chip> Buzzer<C> {
    /// The bus must run at 44 MHz: at another baud rate the bytes would arrive as others.
    pub fn new(chip: C) -> Self {
        Gate::UART5.set(chip, true);
        Port::E.configure(chip, PINS, Port::UART);
        for (register, value) in
            [(C2, 0x00), (C1, 0x00), (BDH, 0x00), (BDL, 0x2F), (C4, 0x17), (C2, 0x0C)]
        {
            chip.write8(register, value);
        }
        Self { chip, free_at_ms: 0 }
    }

    /// Sends the next tone if one is due. That takes about a millisecond: the vendor never leaves
    /// a gap within a frame, so the Propeller may not bear one.
    pub fn pump(&mut self, now_ms: u64, next_tone: impl FnOnce() -> Option<Tone>) {
        if now_ms >= self.free_at_ms
            && let Some(tone) = next_tone().filter(|_| now_ms >= AWAKE_AFTER_MS)
        {
            self.free_at_ms = now_ms + u64::from(tone.ms) + GAP_MS;
            for byte in frame(tone) {
                if !wait_for(|| self.chip.read8(S1) & HAS_ROOM != 0) {
                    return;
                }
                self.chip.write8(DATA, byte);
            }
        }
    }
}
