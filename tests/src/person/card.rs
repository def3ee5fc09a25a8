//! The person's SD card: in memory, slow at times, and pulled out without a thought.

use std::collections::BTreeMap;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

use mines_core::app::App;
use mines_core::sd::{self, BLOCKS, Block, Mirror, Request, Survey, Trouble};
use mines_core::store::Saved;
use proteus_fw::fat;

use super::Dice;
use crate::board::Disk;
use crate::card_image::new_save_file;

#[derive(Clone)]
pub struct Card {
    pub disk: Disk,
    /// Where the file's blocks are taken to lie.
    places: [u32; BLOCKS],
    mirror: Option<Mirror>,
    block: Block,
    write_ms: u64,
    pub read_ms: u64,
    /// It takes no request before this time.
    pub busy_until: u64,
    /// The place that is being written.
    writing: Option<usize>,
    pulled_at: u64,
    pub tears: u32,
}

impl Card {
    /// One that holds a new file, and nothing else.
    pub fn blank() -> Self {
        let disk = Disk { image: new_save_file().to_vec().into(), written: BTreeMap::new() };
        Self::new(disk, std::array::from_fn(|index| index as u32))
    }

    /// One on which the firmware's own code finds the file.
    pub fn formatted(disk: Disk) -> Self {
        let mut places = [0; BLOCKS];
        let context = &mut Context::from_waker(Waker::noop());
        let is_read_only = pin!(fat::locate(&disk, &mut [0; _], &mut places)).poll(context);
        assert_eq!(is_read_only, Poll::Ready(Ok(false)));
        Self::new(disk, places)
    }

    fn new(disk: Disk, places: [u32; BLOCKS]) -> Self {
        Self {
            disk,
            places,
            mirror: None,
            block: [0; _],
            write_ms: 0,
            read_ms: 0,
            busy_until: 0,
            writing: None,
            pulled_at: 0,
            tears: 0,
        }
    }

    pub fn put_in(&mut self, write_ms: u64, pulled_at: u64) {
        let mut survey = Survey::new(&self.places);
        self.places.iter().for_each(|&place| survey.add(&words_at(&self.disk, place)));
        self.mirror = Some(Mirror::new(&survey, survey.own_blocks(&self.places), false));
        (self.write_ms, self.pulled_at, self.busy_until) = (write_ms, pulled_at, 0);
    }

    /// Whether it is in, and fast enough to be written at power-off.
    pub fn keeps_up(&self) -> bool {
        self.mirror.is_some() && self.write_ms == 0
    }

    pub fn lose_power(&mut self) {
        if let Some(place) = self.writing.take() {
            self.disk.tear(place, &bytes_of(&self.block), &mut Dice::new(self.busy_until));
            self.tears += 1;
        }
        self.mirror = None;
    }

    pub fn serve(&mut self, app: &mut App, now: u64) {
        if now >= self.pulled_at && self.mirror.is_some() {
            self.lose_power();
            app.report_card(Some(Trouble::NoCard));
        }
        while let Some(mirror) = self.mirror.as_mut().filter(|_| now >= self.busy_until) {
            if let Some(place) = self.writing.take() {
                self.disk.written.insert(place, bytes_of(&self.block));
            }
            match app.card_request(mirror, &mut self.block).expect("the card is sound") {
                Request::Nothing => return,
                Request::Read(index) => {
                    self.block = words_at(&self.disk, self.places[index]);
                    self.busy_until = now + self.read_ms;
                }
                Request::Write(index) => {
                    self.writing = Some(self.places[index] as usize);
                    self.busy_until = now + self.write_ms;
                }
            }
        }
    }

    pub fn saves(&self) -> Saved {
        sd::read_file(&self.places.map(|place| self.disk.block(place as usize)).concat()).0
    }
}

fn words_at(disk: &Disk, place: u32) -> Block {
    let (words, _) = disk.block(place as usize).as_chunks();
    std::array::from_fn(|at| u32::from_le_bytes(words[at]))
}

fn bytes_of(block: &Block) -> Vec<u8> {
    block.iter().flat_map(|word| word.to_le_bytes()).collect()
}

impl fat::Disk for Disk {
    fn blocks(&self) -> u32 {
        Disk::blocks(self) as u32
    }

    async fn read(&self, place: u32, block: &mut Block) -> Result<(), Trouble> {
        *block = words_at(self, place);
        Ok(())
    }
}
