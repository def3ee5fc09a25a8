//! The program flash, and loading S-records into it.

use std::ops::Range;

/// The image's share of block 1.
pub const COLD_CODE: Range<usize> = 0x4_0000..0x6_0000;
pub const SAVES: Range<usize> = 0x7_0000..0x7_F000;
pub const SECTOR: usize = 2048;

/// All 512 KiB, as they would outlast a power cycle.
#[derive(Clone)]
pub struct Flash(pub Vec<u8>);

impl Flash {
    pub fn loaded_with(records: &str) -> Self {
        let mut flash = vec![0xFF; 0x8_0000];
        for record in records.lines().filter_map(|line| line.strip_prefix("S3")) {
            let bytes: Vec<_> = (0..record.len())
                .step_by(2)
                .map(|at| u8::from_str_radix(&record[at..at + 2], 16).unwrap())
                .collect();
            assert_eq!(
                bytes.iter().fold(0u8, |sum, &byte| sum.wrapping_add(byte)),
                0xFF,
                "bad checksum"
            );
            let (address, data) = (
                u32::from_be_bytes(bytes[1..5].try_into().unwrap()) as usize,
                &bytes[5..bytes.len() - 1],
            );
            flash[address..][..data.len()].copy_from_slice(data);
        }
        Self(flash)
    }

    pub fn saves(&mut self) -> &mut [u8] {
        &mut self.0[SAVES]
    }
}
