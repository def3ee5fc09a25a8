//! MBF: a width, a height, and a list of mines.

use std::collections::HashSet;

use anyhow::{Context, Result, bail, ensure};
use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Size};

use super::Document;

const HEADER: usize = 4;

fn header(bytes: &[u8]) -> Result<(Size, &[u8])> {
    let &[width, height, high, low, ref mines @ ..] = bytes else {
        bail!("offset {}: the file ends inside its header", bytes.len());
    };
    let size = Size::new(width.into(), height.into(), u16::from_be_bytes([high, low]).into());
    Ok((size.context("offset 0")?, mines))
}

fn cells(pairs: &[u8]) -> impl Iterator<Item = Cell> {
    pairs.as_chunks().0.iter().map(|&[x, y]| Cell::new(x.into(), y.into()))
}

/// There is no signature. A broken file passes if its length or all its mines are right.
pub fn resembles(bytes: &[u8]) -> bool {
    let has_its_length = bytes
        .get(2..HEADER)
        .is_some_and(|n| bytes.len() == HEADER + 2 * (usize::from(n[0]) << 8 | usize::from(n[1])));
    has_its_length
        || header(bytes).is_ok_and(|(size, mines)| {
            cells(mines).take(size.mines() as usize).all(|mine| size.shape().contains(mine))
        })
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let (size, mines) = header(bytes)?;
    let (shape, needed) = (size.shape(), HEADER + 2 * size.mines() as usize);
    ensure!(
        bytes.len() == needed,
        "offset {}: {} mines take {needed} bytes, but the file has {}",
        needed.min(bytes.len()),
        size.mines(),
        bytes.len()
    );
    let mut seen = HashSet::new();
    for (offset, mine) in (HEADER..).step_by(2).zip(cells(mines)) {
        ensure!(
            shape.contains(mine),
            "offset {offset}: the mine at {mine} is off the {shape} board"
        );
        ensure!(seen.insert(mine), "offset {offset}: the mine at {mine} is listed twice");
    }
    Ok(Document { layout: Layout::new(shape, cells(mines))?, start: None, replay: None })
}

pub fn write(layout: &Layout<Heap>) -> Vec<u8> {
    let mut bytes = vec![layout.shape().width() as u8, layout.shape().height() as u8];
    bytes.extend((layout.size().mines() as u16).to_be_bytes());
    bytes.extend(layout.mines().flat_map(|mine| [mine.x as u8, mine.y as u8]));
    bytes
}
