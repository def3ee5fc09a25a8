//! A card's file in memory, served as the firmware would.

use std::vec::Vec;

use crate::handheld::app::App;
use crate::handheld::sd::{self, BLOCKS, Block, Mirror, Request, Survey, Trouble};
use crate::handheld::store::{Health, Saved};

/// Gives a block that was changed its checksum.
pub fn seal(block: &mut Block) {
    let bytes: Vec<_> = block[..127].iter().flat_map(|word| word.to_le_bytes()).collect();
    block[127] = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes);
}

#[derive(Clone, PartialEq)]
pub struct File {
    pub blocks: Vec<Block>,
    pub places: [u32; BLOCKS],
    pub is_read_only: bool,
}

impl File {
    /// As `docs/save-format.md` has a new one, in fragments of so many blocks.
    pub fn in_fragments_of(length: usize) -> Self {
        let blank = |index| {
            let mut block = [0; _];
            block[..4].copy_from_slice(&[u32::from_le_bytes(*b"MSAV"), 1, 77, index]);
            seal(&mut block);
            block
        };
        Self {
            blocks: (0..BLOCKS as u32).map(blank).collect(),
            places: core::array::from_fn(|index| (1000 + index + index / length * length) as u32),
            is_read_only: false,
        }
    }

    pub fn new() -> Self {
        Self::in_fragments_of(BLOCKS)
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.blocks.iter().flatten().flat_map(|word| word.to_le_bytes()).collect()
    }

    pub fn read(&self) -> (Saved, Health) {
        sd::read_file(&self.bytes())
    }

    pub fn survey(&self) -> Survey {
        let mut survey = Survey::new(&self.places);
        self.blocks.iter().for_each(|block| survey.add(block));
        survey
    }

    pub fn own_blocks(&self) -> [bool; BLOCKS] {
        self.survey().own_blocks(&self.places)
    }
}

#[derive(Clone)]
pub struct Slot {
    pub file: File,
    /// The index of each block that was written.
    pub writes: Vec<usize>,
    pub write_ms: u64,
    /// The requests that are carried out before the card is pulled in the next.
    pub pulled_after: Option<u32>,
    /// Writes succeed, and change nothing.
    pub drops_writes: bool,
    mirror: Option<Mirror>,
    own: [bool; BLOCKS],
    block: Block,
    busy_until: u64,
}

impl Slot {
    pub fn new(file: File, app: &mut App) -> Self {
        app.report_card(None);
        let own = file.own_blocks();
        Self {
            mirror: Some(Mirror::new(&file.survey(), own, file.is_read_only)),
            file,
            writes: Vec::new(),
            write_ms: 3,
            pulled_after: None,
            drops_writes: false,
            own,
            block: [0; _],
            busy_until: 0,
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.mirror.is_some()
    }

    /// Carries out requests until there is none, or the card is busy.
    pub fn serve(&mut self, app: &mut App, now: u64) {
        while now >= self.busy_until || app.is_off() {
            let Some(mirror) = &mut self.mirror else { return };
            let result = match app.card_request(mirror, &mut self.block) {
                Ok(Request::Nothing) => return,
                request => request.and_then(|request| self.carry_out(request, now)),
            };
            if let Err(trouble) = result {
                self.mirror = None;
                app.report_card(Some(trouble));
            }
        }
    }

    fn carry_out(&mut self, request: Request, now: u64) -> Result<(), Trouble> {
        let is_pulled = self.pulled_after == Some(0);
        self.pulled_after = self.pulled_after.map(|left| left.saturating_sub(1));
        match request {
            Request::Write(index) => {
                assert!(self.own[index], "block {index} is not ours");
                self.writes.push(index);
                self.busy_until = now + self.write_ms;
                let arrived = match (is_pulled, self.drops_writes) {
                    (true, _) => 1 + 37 * index % 126,
                    (_, true) => 0,
                    _ => self.block.len(),
                };
                self.file.blocks[index][..arrived].copy_from_slice(&self.block[..arrived]);
                self.file.blocks[index][60] ^= u32::from(is_pulled);
            }
            Request::Read(index) => self.block = self.file.blocks[index],
            Request::Nothing => {}
        }
        if is_pulled { Err(Trouble::NoCard) } else { Ok(()) }
    }
}
