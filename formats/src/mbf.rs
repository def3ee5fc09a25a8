//! MBF: a width, a height, and a list of mines.

use anyhow::{Result, ensure};
use mines_core::Heap;
use mines_core::rules::Layout;

use crate::Document;
use crate::binary::{MineList, Reader};

const HEADER: usize = 4;

/// There is no signature. A broken file passes if its length is right, or if its mines are and
/// little follows them.
pub fn resembles(bytes: &[u8]) -> bool {
    const STRAY_BYTES: usize = 16;
    let [_, _, high, low, ref mines @ ..] = *bytes else { return false };
    let needed = 2 * usize::from(u16::from_be_bytes([high, low]));
    let mut reader = Reader::new(bytes);
    mines.len() == needed
        || (mines.len() <= needed + STRAY_BYTES
            && reader.size(0).is_ok_and(|size| reader.sees_mines(size, MineList::XyFromZero)))
}

pub fn read(bytes: &[u8]) -> Result<Document> {
    let mut reader = Reader::new(bytes);
    let size = reader.size(0)?;
    let needed = HEADER + 2 * size.mines() as usize;
    ensure!(
        bytes.len() == needed,
        "offset {}: {} mines take {needed} bytes, but the file has {}",
        needed.min(bytes.len()),
        size.mines(),
        bytes.len()
    );
    Ok(Document { layout: reader.mines(size, MineList::XyFromZero)?, start: None, replay: None })
}

pub fn write(layout: &Layout<Heap>) -> Vec<u8> {
    let mut bytes = vec![layout.shape().width() as u8, layout.shape().height() as u8];
    bytes.extend((layout.size().mines() as u16).to_be_bytes());
    bytes.extend(layout.mines().flat_map(|mine| [mine.x as u8, mine.y as u8]));
    bytes
}
