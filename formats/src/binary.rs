//! Takes a binary file apart, high byte first. Every error gives its offset in the file.

use std::collections::HashSet;

use anyhow::{Context, Error, Result, anyhow, ensure};
use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Size};

use crate::checked_shape;

#[derive(Clone)]
pub struct Reader<'a> {
    /// From the start of the file to the end of what may be read.
    bytes: &'a [u8],
    at: usize,
    /// What `bytes` ends with: the file, or a section of it.
    whole: &'static str,
}

/// How a format lists its mines, in two bytes each.
#[derive(Clone, Copy)]
pub enum MineList {
    XyFromZero,
    XyFromOne,
    YxFromOne,
}

impl MineList {
    fn cell(self, pair: [u8; 2]) -> Cell {
        let [first, second] = pair.map(u32::from);
        match self {
            Self::XyFromZero => Cell::new(first, second),
            Self::XyFromOne => Cell::new(first.wrapping_sub(1), second.wrapping_sub(1)),
            Self::YxFromOne => Cell::new(second.wrapping_sub(1), first.wrapping_sub(1)),
        }
    }
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes, at: 0, whole: "the file" }
    }

    pub fn at(&self) -> usize {
        self.at
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.bytes[self.at..]
    }

    /// The error for a file or section that stops in the middle of `what`.
    pub fn cut_off(&self, what: &str) -> Error {
        anyhow!("offset {}: {} ends inside {what}", self.bytes.len(), self.whole)
    }

    pub fn take(&mut self, count: usize, what: &str) -> Result<&'a [u8]> {
        let taken = self.rest().get(..count).ok_or_else(|| self.cut_off(what))?;
        self.at += count;
        Ok(taken)
    }

    pub fn array<const N: usize>(&mut self, what: &str) -> Result<[u8; N]> {
        let taken = *self.rest().first_chunk().ok_or_else(|| self.cut_off(what))?;
        self.at += N;
        Ok(taken)
    }

    pub fn byte(&mut self, what: &str) -> Result<u8> {
        self.array(what).map(|[byte]| byte)
    }

    /// A number of up to four bytes.
    pub fn number(&mut self, bytes: usize, what: &str) -> Result<u32> {
        Ok(self.take(bytes, what)?.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    /// A length of `length_bytes` bytes, and then that many.
    pub fn counted(&mut self, length_bytes: usize, what: &str) -> Result<&'a [u8]> {
        let length = self.number(length_bytes, what)?;
        self.take(length as usize, what)
    }

    /// Bytes up to a 0, which is passed over.
    pub fn string(&mut self, what: &str) -> Result<&'a [u8]> {
        let length = self.rest().iter().take_while(|&&byte| byte != 0).count();
        Ok(&self.take(length + 1, what)?[..length])
    }

    /// A reader of the next `length` bytes alone.
    pub fn section(&mut self, length: u32, name: &'static str) -> Result<Self> {
        let at = self.at;
        self.take(length as usize, name)?;
        Ok(Self { bytes: &self.bytes[..self.at], at, whole: name })
    }

    /// A width, a height and two bytes of mines. `extra` is added to each side.
    pub fn size(&mut self, extra: u32) -> Result<Size> {
        let at = self.at;
        let [width, height, high, low] = self.array("the size of the board")?;
        let mines = u16::from_be_bytes([high, low]).into();
        checked_shape(u32::from(width) + extra, u32::from(height) + extra)
            .and_then(|shape| Ok(Size::new(shape.width(), shape.height(), mines)?))
            .with_context(|| format!("offset {at}"))
    }

    /// Whether a sound list of mines comes next, though it may be cut off after the first.
    pub fn sees_mines(&self, size: Size, list: MineList) -> bool {
        let pairs = self.rest().as_chunks().0.iter().take(size.mines() as usize);
        let mut seen = HashSet::new();
        pairs
            .map(|&pair| list.cell(pair))
            .all(|mine| size.shape().contains(mine) && seen.insert(mine))
            && !seen.is_empty()
    }

    pub fn mines(&mut self, size: Size, list: MineList) -> Result<Layout<Heap>> {
        let shape = size.shape();
        let mut mines = HashSet::new();
        for _ in 0..size.mines() {
            let at = self.at;
            let mine = list.cell(self.array("its list of mines")?);
            let (column, row) = (mine.x.wrapping_add(1), mine.y.wrapping_add(1));
            ensure!(
                shape.contains(mine),
                "offset {at}: the mine at column {column}, row {row} is off the {shape} board"
            );
            ensure!(mines.insert(mine), "offset {at}: the mine at {mine} is listed twice");
        }
        Ok(Layout::new(shape, mines)?)
    }
}
