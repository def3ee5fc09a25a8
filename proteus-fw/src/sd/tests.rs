//! Finding the file, and the size of a card. The emulated board tests the rest.

use core::cell::Cell;
use core::pin::pin;
use core::task::{Context, Poll, Waker};
use std::collections::BTreeMap;
use std::vec::Vec;

use mines_core::sd::{BLOCKS, Block, FILE_BYTES, Trouble};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::card::blocks_of;
use super::fat::{self, Disk};

const START: u32 = 63;
const CARD_BLOCKS: u32 = 100_000;
const FIRST_CLUSTER: u32 = 250;

/// A card whose bytes are zero where none is given.
struct Sketch {
    bytes: BTreeMap<usize, u8>,
    reads: Cell<u32>,
    /// The first block of the clusters.
    data: u32,
}

impl Sketch {
    /// With the file in the second partition, in every other cluster of two blocks.
    fn new(is_fat32: bool) -> Self {
        let (width, root_blocks) = if is_fat32 { (4, 0) } else { (2, 32) };
        let data = START + 8 + 2 * 400 + root_blocks;
        let mut card = Self { bytes: BTreeMap::new(), reads: Cell::new(0), data };
        let boot = START as usize * 512;
        for (at, length, value) in [
            (446 + 4, 1, 0x83),
            (446 + 8, 4, 2),
            (446 + 12, 4, 20),
            (462 + 4, 1, 0x0C),
            (462 + 8, 4, START),
            (462 + 12, 4, 90_000),
            (510, 2, 0xAA55),
            (boot, 1, 0xEB),
            (boot + 11, 2, 512),
            (boot + 13, 1, 2),
            (boot + 14, 2, 8),
            (boot + 16, 1, 2),
            (boot + 17, 2, 16 * root_blocks),
            (boot + 19, 2, 0),
            (boot + 22, 2, 0),
            (boot + 32, 4, 90_000),
            (boot + if is_fat32 { 36 } else { 22 }, width, 400),
            (boot + 44, 4, 2),
            (boot + 510, 2, 0xAA55),
        ] {
            card.put(at, length, value);
        }
        let entry = (data - root_blocks) as usize * 512;
        card.bytes.extend((entry..).zip(*b"MINES   SAV\x20"));
        card.put(entry + 20, 2, 0);
        card.put(entry + 26, 2, FIRST_CLUSTER);
        card.put(entry + 28, 4, FILE_BYTES as u32);
        let link = |cluster: u32| boot + 8 * 512 + width * cluster as usize;
        let last = FIRST_CLUSTER + BLOCKS as u32 - 2;
        for cluster in (FIRST_CLUSTER..last).step_by(2) {
            card.put(link(cluster), width, cluster + 2);
        }
        card.put(link(last), width, u32::MAX);
        card.put(link(2), width, u32::MAX);
        card
    }

    fn put(&mut self, at: usize, length: usize, value: u32) {
        self.bytes.extend((at..at + length).zip(value.to_le_bytes()));
    }

    /// The partition's bytes, counted from its start.
    fn volume(&self) -> impl Iterator<Item = (usize, u8)> {
        let start = START as usize * 512;
        self.bytes.range(start..).map(move |(at, &byte)| (at - start, byte))
    }

    fn locate(&self) -> Result<[u32; BLOCKS], Trouble> {
        let (block, mut places) = (&mut [0; _], [0; BLOCKS]);
        let context = &mut Context::from_waker(Waker::noop());
        let Poll::Ready(found) = pin!(fat::locate(self, block, &mut places)).poll(context) else {
            panic!("this card never makes anyone wait");
        };
        found.map(|_| places)
    }
}

impl Disk for Sketch {
    fn blocks(&self) -> u32 {
        CARD_BLOCKS
    }

    async fn read(&self, place: u32, block: &mut Block) -> Result<(), Trouble> {
        assert!(place < CARD_BLOCKS, "block {place} is off the card");
        self.reads.update(|reads| reads + 1);
        block.fill(0);
        for (at, &byte) in self.bytes.range(place as usize * 512..(place as usize + 1) * 512) {
            block[at % 512 / 4] |= u32::from(byte) << (at % 4 * 8);
        }
        Ok(())
    }
}

#[test]
fn a_fragmented_file_is_found_in_any_partition() {
    for card in [false, true].map(Sketch::new) {
        let place = |index: u32| card.data + 2 * (FIRST_CLUSTER - 2) + index / 2 * 4 + index % 2;
        assert!(card.locate().unwrap().into_iter().eq((0..BLOCKS as u32).map(place)));
        assert!(card.reads.get() < 12);
    }
}

#[test]
fn a_sound_partition_table_comes_before_a_boot_sector_in_front_of_it() {
    for mut card in [false, true].map(Sketch::new) {
        let places = card.locate();
        // The whole card once held a volume just like it.
        let volume: Vec<_> = card.volume().collect();
        card.bytes.extend(volume);
        assert_eq!(card.locate(), places);
        // The old volume is no way out of a partition that cannot be used.
        card.put(462 + 4, 1, 0x0F);
        assert_eq!(card.locate(), Err(Trouble::ForeignFormat));
        card.put(462 + 4, 1, 0x07);
        card.put(START as usize * 512 + 11, 2, 0);
        assert_eq!(card.locate(), Err(Trouble::ForeignFormat));
    }
}

#[test]
fn a_card_without_partitions_is_read_whatever_lies_where_the_table_would() {
    let of_itself = b"\x80\0\x01\0\x0C\0\0\0\0\0\0\0\x90\x5F\x01\0";
    for table in [&[][..], b"Disk error. Press any key to restart the computer.", of_itself] {
        let mut card = Sketch::new(true);
        let places = card.locate().unwrap().map(|place| place - START);
        card.bytes = card.volume().chain((446..).zip(table.iter().copied())).collect();
        assert_eq!(card.locate(), Ok(places));
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn damaged_tables_lead_nowhere_off_the_card(
        is_fat32: bool,
        changes in prop::collection::vec(
            (any::<usize>(), any::<bool>(), prop_oneof![Just(0), Just(0xFF), any::<u8>()]),
            1..5,
        ),
    ) {
        let mut card = Sketch::new(is_fat32);
        let offsets: Vec<_> = card.bytes.keys().copied().collect();
        for (which, is_early, byte) in changes {
            // The first few describe the partitions and the volume.
            card.bytes.insert(offsets[which % if is_early { 50 } else { offsets.len() }], byte);
        }
        if let Ok(places) = card.locate() {
            prop_assert!(places.iter().all(|place| (START + 1..CARD_BLOCKS).contains(place)));
        }
        prop_assert!(card.reads.get() < 9000);
    }
}

/// Real cards' descriptions, as `embedded-sdmmc` records them.
#[test]
fn each_kind_of_card_gives_its_size() {
    for (description, blocks) in [
        (0x0026_0032_5F59_83C8_ADDB_CFFF_D240_40A5_u128, 1_984_000),
        (0x007F_0032_5B5A_83AF_7FFF_CF80_1680_006F, 3_864_576),
        (0x400E_0032_5B59_0000_1D69_7F80_0A40_008B, 7_710_720),
        (u128::MAX, 0),
    ] {
        assert_eq!(blocks_of([40, 72, 104].map(|bit| (description >> bit) as u32)), blocks);
    }
}
