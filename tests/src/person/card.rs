//! The person's SD card: its file in memory, slow at times, and pulled out without a thought.

use mines_core::app::App;
use mines_core::sd::{self, BLOCKS, Block, Mirror, Request, Survey, Trouble};
use mines_core::store::Saved;

use crate::card_image::{BLOCK, new_save_file};

#[derive(Clone)]
pub struct Card {
    blocks: Vec<Block>,
    mirror: Option<Mirror>,
    block: Block,
    write_ms: u64,
    /// The block that is being written, and until when.
    writing: Option<(usize, u64)>,
    pulled_at: u64,
    pub tears: u32,
}

impl Card {
    pub fn blank() -> Self {
        let words =
            |bytes: &[u8]| std::array::from_fn(|at| u32::from_le_bytes(bytes.as_chunks().0[at]));
        Self {
            blocks: new_save_file().chunks(BLOCK).map(words).collect(),
            mirror: None,
            block: [0; _],
            write_ms: 0,
            writing: None,
            pulled_at: 0,
            tears: 0,
        }
    }

    pub fn put_in(&mut self, write_ms: u64, pulled_at: u64) {
        let places: [u32; BLOCKS] = std::array::from_fn(|index| index as u32);
        let mut survey = Survey::new(&places);
        self.blocks.iter().for_each(|block| survey.add(block));
        self.mirror = Some(Mirror::new(&survey, survey.own_blocks(&places), false));
        (self.write_ms, self.pulled_at) = (write_ms, pulled_at);
    }

    /// Whether it is in, and fast enough to be written at power-off.
    pub fn keeps_up(&self) -> bool {
        self.mirror.is_some() && self.write_ms == 0
    }

    pub fn lose_power(&mut self) {
        if let Some((index, _)) = self.writing.take() {
            self.blocks[index][..64].copy_from_slice(&self.block[..64]);
            self.tears += 1;
        }
        self.mirror = None;
    }

    pub fn serve(&mut self, app: &mut App, now: u64) {
        if now >= self.pulled_at && self.mirror.is_some() {
            self.lose_power();
            app.report_card(Some(Trouble::NoCard));
        }
        while let Some(mirror) = &mut self.mirror {
            match self.writing {
                Some((_, until)) if now < until => return,
                Some((index, _)) => (self.blocks[index], self.writing) = (self.block, None),
                None => {}
            }
            match app.card_request(mirror, &mut self.block).expect("the card is sound") {
                Request::Nothing => return,
                Request::Read(index) => self.block = self.blocks[index],
                Request::Write(index) => self.writing = Some((index, now + self.write_ms)),
            }
        }
    }

    pub fn saves(&self) -> Saved {
        let bytes: Vec<_> =
            self.blocks.iter().flatten().flat_map(|word| word.to_le_bytes()).collect();
        sd::read_file(&bytes).0
    }
}
