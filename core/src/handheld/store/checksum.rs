//! The CRC-32 of zip and Ethernet, four bits at a time: the usual table would take 1 KiB of flash.

const POLYNOMIAL: u32 = 0xEDB8_8320;

/// What is left of each four bits after division by the polynomial.
static REMAINDERS: [u32; 16] = {
    let mut table = [0; 16];
    let mut bits = 0;
    while bits < 16 {
        table[bits] = divide_once(divide_once(divide_once(divide_once(bits as u32))));
        bits += 1;
    }
    table
};

const fn divide_once(rest: u32) -> u32 {
    if rest & 1 == 0 { rest >> 1 } else { rest >> 1 ^ POLYNOMIAL }
}

pub(in crate::handheld) struct Checksum(u32);

impl Checksum {
    pub fn new() -> Self {
        Self(u32::MAX)
    }

    pub fn update(&mut self, bytes: &[u8]) {
        let four_bits = |rest: u32| rest >> 4 ^ REMAINDERS[rest as usize % 16];
        for &byte in bytes {
            self.0 = four_bits(four_bits(self.0 ^ u32::from(byte)));
        }
    }

    pub fn finalize(self) -> u32 {
        !self.0
    }
}
