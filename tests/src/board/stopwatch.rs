//! Feeds the blocks that the emulator runs to the model of their cycles.

use std::ops::Range;

use super::timing::{ALL_ON, CONTROLS, Instruction, Pass, Pipeline, decode};

/// The halfwords of flash, and then those of RAM.
pub const SLOTS: usize = (0x8_0000 + 0x2_0000) / 2;

pub struct Stopwatch {
    /// The chip as the firmware has set it up, and one with no flash cache or prefetch.
    pipelines: [Pipeline; 2],
    /// For each halfword: the size of the block that starts there, and its place in `decoded`.
    blocks: Vec<(u32, Range<u32>)>,
    decoded: Vec<Instruction>,
    running: Range<u32>,
    pub pass: Pass,
}

/// Numbers the places where a block can start.
pub fn slot(address: u32) -> usize {
    address.checked_sub(0x1FFF_0000).map_or(address, |in_ram| 0x8_0000 + in_ram) as usize / 2
}

impl Stopwatch {
    pub fn new() -> Self {
        Self {
            pipelines: [ALL_ON, 0].map(Pipeline::new),
            blocks: vec![(0, 0..0); SLOTS],
            decoded: Vec::new(),
            running: 0..0,
            pass: Pass::default(),
        }
    }

    pub fn knows(&self, address: u32, size: u32) -> bool {
        self.blocks[slot(address)].0 == size
    }

    pub fn learn(&mut self, address: u32, code: &[u8]) {
        let first = self.decoded.len() as u32;
        self.decoded.extend(decode(code));
        self.blocks[slot(address)] = (code.len() as u32, first..self.decoded.len() as u32);
    }

    pub fn note_write(&mut self, address: u32, value: u32) {
        self.pass.wrote_peripheral = true;
        if let Some(block) = CONTROLS.iter().position(|&control| control == address) {
            self.pipelines[0].flash.configure(block, value);
        }
    }

    /// Starts a known block. Returns its instructions, and for each pipeline the cycles that the
    /// block before it took beyond one an instruction.
    pub fn enter(&mut self, address: u32) -> (u64, [u64; 2]) {
        let ended = std::mem::replace(&mut self.running, self.blocks[slot(address)].1.clone());
        let code = &self.decoded[ended.start as usize..ended.end as usize];
        let stalls = (self.pipelines.each_mut())
            .map(|pipeline| pipeline.run(code, &self.pass, address) - code.len() as u64);
        self.pass.flash_loads.clear();
        (self.pass.start, self.pass.wrote_peripheral) = (address, false);
        (self.running.len() as u64, stalls)
    }
}
