//! A layout as one bit a cell, row by row from the top bit of the first byte.

use anyhow::Result;
use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Shape};

pub fn pack(shape: Shape, mines: impl Iterator<Item = Cell>) -> Vec<u8> {
    let mut bytes = vec![0; shape.area().div_ceil(8)];
    for index in mines.map(|mine| shape.index(mine)) {
        bytes[index / 8] |= 0x80 >> (index % 8);
    }
    bytes
}

pub fn unpack(shape: Shape, bytes: &[u8]) -> Result<Layout<Heap>> {
    let bits = bytes.iter().flat_map(|byte| (0..8).map(move |bit| byte << bit & 0x80 != 0));
    Ok(Layout::new(shape, shape.cells().zip(bits).filter_map(|(cell, mine)| mine.then_some(cell)))?)
}
