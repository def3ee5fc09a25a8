//! The flash memory controller: how long a read of flash waits.

/// The cycles that flash takes to deliver a line. The K20's manual gives 4 to 7.
const MISS: u64 = 5;
pub const LINE_BYTES: u32 = 8;
const BLOCK_BYTES: u32 = 0x4_0000;
const NO_LINE: u32 = u32::MAX;

/// FMC_PFB0CR and FMC_PFB1CR.
pub const CONTROLS: [u32; 2] = [0x4001_F004, 0x4001_F008];
/// The low bits of both, which are all set at reset.
pub const ALL_ON: u32 = 0x1F;
const LINE_BUFFER: u32 = 1;
/// These two are for code. The next bit up is for data.
const PREFETCH: u32 = 1 << 1;
const CACHE: u32 = 1 << 3;
/// Bits of FMC_PFB0CR that act once and read as 0.
pub const INVALIDATE: u32 = 0x00F8_0000;

#[derive(Clone, Copy)]
pub enum Reading {
    Code,
    Data,
}

pub struct Controller {
    controls: [u32; 2],
    /// Eight sets of four lines, the most recently used first.
    cache: [[u32; 4]; 8],
    buffered: u32,
    /// The line being read ahead, and the cycle at which it is there.
    ahead: (u32, u64),
}

impl Controller {
    pub fn new(control: u32) -> Self {
        let controls = [control; 2];
        Self { controls, cache: [[NO_LINE; _]; _], buffered: NO_LINE, ahead: (NO_LINE, 0) }
    }

    pub fn configure(&mut self, block: usize, control: u32) {
        self.controls[block] = control;
        if control & INVALIDATE != 0 {
            *self = Self { controls: self.controls, ..Self::new(0) };
        }
    }

    /// The cycle at which a read that starts `now` has its line.
    #[inline]
    pub fn read(&mut self, address: u32, reading: Reading, now: u64) -> u64 {
        let (line, control) =
            (address / LINE_BYTES, self.controls[usize::from(address >= BLOCK_BYTES)]);
        if control & ALL_ON == 0 {
            return now + MISS;
        }
        let is_on = |feature: u32| control & feature << reading as u32 != 0;
        let is_cached = is_on(CACHE) && self.touch(line);
        if is_cached || control & LINE_BUFFER != 0 && line == self.buffered {
            return now;
        }
        let ready = if line == self.ahead.0 { now.max(self.ahead.1) } else { now + MISS };
        self.buffered = line;
        self.ahead = (if is_on(PREFETCH) { line + 1 } else { NO_LINE }, ready + MISS);
        ready
    }

    /// Puts a line first in its set, and says whether the set had it.
    #[inline]
    fn touch(&mut self, line: u32) -> bool {
        let mut moved = line;
        for way in &mut self.cache[line as usize % 8] {
            moved = std::mem::replace(way, moved);
            if moved == line {
                return true;
            }
        }
        false
    }
}
