//! Makes `MINES.SAV`, the file on the card that the firmware keeps a copy of the saves in.
//!
//! The firmware never touches the card's FAT or folders, so the file must be there at full size.
//! `docs/sd-card.md` has its layout.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::Write;
use std::path::Path;

use anyhow::{Result, ensure};

pub const NAME: &str = "MINES.SAV";
const BLOCKS: u32 = 192;
const BLOCK_BYTES: usize = 512;
const VERSION: u32 = 1;

/// A file with no saves. Each block has the file's number and its own, by which it is recognised.
fn blank(number: u32) -> Vec<u8> {
    let block = |index: u32| {
        let mut block =
            [*b"MSAV", VERSION.to_le_bytes(), number.to_le_bytes(), index.to_le_bytes()].concat();
        block.resize(BLOCK_BYTES - 4, 0);
        let checksum = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&block);
        [block, checksum.to_le_bytes().into()].concat()
    };
    (0..BLOCKS).flat_map(block).collect()
}

/// Writes a new file under the name `draft`, so that one cut short is never taken for saves.
pub fn create(draft: &Path, target: &Path) -> Result<()> {
    let bytes = blank(RandomState::new().hash_one(()) as u32);
    let mut file = File::create_new(draft)?;
    let finish = || {
        file.write_all(&bytes)?;
        file.sync_all()?;
        drop(file);
        ensure!(fs::read(draft)? == bytes, "what was read back differs from what was written");
        Ok(fs::rename(draft, target)?)
    };
    finish().inspect_err(|_| _ = fs::remove_file(draft))
}

/// What to tell the user of a file that is there already.
pub fn describe(path: &Path) -> String {
    let length = fs::metadata(path).ok().filter(|file| file.is_file()).map(|file| file.len());
    if length == Some(u64::from(BLOCKS) * BLOCK_BYTES as u64) {
        format!("Left {} as it is.", path.display())
    } else {
        format!(
            "{} is not a file that the game can save in. It is left as it is; \
             rename it and run this again to get one.",
            path.display()
        )
    }
}

#[cfg(test)]
mod tests {
    use mines_core::sd;
    use mines_core::store::{Health, Saved};

    #[test]
    fn the_game_reads_a_new_file_as_sound_and_empty() {
        assert!(sd::read_file(&super::blank(7)) == (Saved::default(), Health::Sound));
    }
}
