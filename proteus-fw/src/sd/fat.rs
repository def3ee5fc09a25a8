//! Finds where the blocks of `MINES.SAV` lie, on FAT16 or FAT32, with or without a partition
//! table. It only reads, and trusts no number that it has not checked.

use mines_core::sd::{BLOCKS, Block, FILE_BYTES, Trouble};

const NAME: [u32; 3] =
    [u32::from_le_bytes(*b"MINE"), u32::from_le_bytes(*b"S   "), u32::from_le_bytes(*b"SAV\0")];
const READ_ONLY: u32 = 0x01;
/// A folder, the volume's label, or part of a long name.
const NO_FILE: u32 = 0x18;
const BOOTABLE: u32 = 0x80;
/// Partitions that start with a further table, and not with a volume.
const EXTENDED: u32 = 0x05;
const EXTENDED_LBA: u32 = 0x0F;
const FEWEST_FAT16_CLUSTERS: u32 = 4085;
/// The 65,536 entries that a folder may have. A longer one is a loop.
const MOST_FOLDER_BLOCKS: u32 = 4096;
/// Stands for any mark that ends a chain.
const END: u32 = u32::MAX;

/// A card, as far as it can be read.
#[allow(async_fn_in_trait, reason = "no task here moves between threads")]
pub trait Disk {
    /// Its size.
    fn blocks(&self) -> u32;
    /// Fills `block` from that block of the card.
    async fn read(&self, place: u32, block: &mut Block) -> Result<(), Trouble>;
}

/// The number of `length` bytes at `offset`, low byte first.
#[inline(never)]
fn number(block: &Block, offset: usize, length: usize) -> u32 {
    let byte = |at: usize| block[at / 4 % block.len()] >> (at % 4 * 8) & 0xFF;
    (offset..offset + length).rev().fold(0, |number, at| number << 8 | byte(at))
}

fn is_signed(block: &Block) -> bool {
    number(block, 510, 2) == 0xAA55
}

/// Places are blocks of the card.
#[derive(Clone, Copy)]
struct Volume {
    is_fat32: bool,
    table: u32,
    /// The top folder's first block on FAT16, and its first cluster on FAT32.
    root: u32,
    data: u32,
    cluster_blocks: u32,
    /// Those that are in the table, and within both the partition and the card.
    clusters: u32,
}

impl Volume {
    /// From the block at `start`, of a volume that may take up to `room` blocks.
    fn described_by(block: &Block, start: u32, room: u32) -> Option<Self> {
        let field = |offset, length| number(block, offset, length);
        let short_or_long = |short, long| match field(short, 2) {
            0 => field(long, 4),
            number => number,
        };
        let (cluster_blocks, reserved, tables) = (field(13, 1), field(14, 2), field(16, 1));
        let is_fat = is_signed(block) && matches!(field(0, 1), 0xE9 | 0xEB) && field(11, 2) == 512;
        if !is_fat || reserved == 0 || tables == 0 {
            return None;
        }
        let (total, table_blocks) = (short_or_long(19, 32), short_or_long(22, 36));
        let root = table_blocks.checked_mul(tables)?.checked_add(reserved)?;
        let data = root.checked_add(field(17, 2).div_ceil(16))?;
        let clusters_within = |blocks: u32| blocks.checked_sub(data)?.checked_div(cluster_blocks);
        let is_fat32 = field(22, 2) == 0;
        if !is_fat32 && clusters_within(total)? < FEWEST_FAT16_CLUSTERS {
            return None;
        }
        let in_the_table = table_blocks.saturating_mul(if is_fat32 { 128 } else { 256 });
        let clusters = clusters_within(total.min(room))?.min(in_the_table.checked_sub(2)?);
        Some(Self {
            is_fat32,
            table: start + reserved,
            root: if is_fat32 { field(44, 4) } else { start + root },
            data: start + data,
            cluster_blocks,
            clusters,
        })
    }

    fn place_of(&self, cluster: u32) -> Result<u32, Trouble> {
        let index = cluster.checked_sub(2).filter(|&index| index < self.clusters);
        Ok(self.data + index.ok_or(Trouble::Damaged)? * self.cluster_blocks)
    }

    /// The block of the table that says what follows a cluster.
    fn table_block(&self, cluster: u32) -> u32 {
        self.table + cluster / if self.is_fat32 { 128 } else { 256 }
    }

    fn next_in(&self, table_block: &Block, cluster: u32) -> u32 {
        let (length, mask) = if self.is_fat32 { (4, 0x0FFF_FFFF) } else { (2, 0xFFFF) };
        let next = number(table_block, cluster as usize % 256 * length % 512, length) & mask;
        if next >= mask - 7 { END } else { next }
    }
}

/// What the top folder says of the file.
#[derive(Clone, Copy)]
struct Entry {
    cluster: u32,
    is_read_only: bool,
}

/// The file's entry, if it is in this block of a folder.
fn entry_in(block: &Block, is_fat32: bool) -> Result<Option<Entry>, Trouble> {
    for &[first, second, third, _, _, high, low, length] in block.as_chunks().0 {
        let attributes = third >> 24;
        if first & 0xFF == 0 {
            return Err(Trouble::NoFile);
        }
        if [first, second, third & 0xFF_FFFF] == NAME && attributes & NO_FILE == 0 {
            if length != FILE_BYTES as u32 {
                return Err(Trouble::Damaged);
            }
            let cluster = low >> 16 | if is_fat32 { high << 16 } else { 0 };
            return Ok(Some(Entry { cluster, is_read_only: attributes & READ_ONLY != 0 }));
        }
    }
    Ok(None)
}

/// Fills `places`, and says whether the file is marked read-only. `block` is scratch memory.
pub async fn locate(
    disk: &impl Disk,
    block: &mut Block,
    places: &mut [u32; BLOCKS],
) -> Result<bool, Trouble> {
    let volume = &first_volume(disk, block).await?;
    let Entry { mut cluster, is_read_only } = find_entry(disk, block, volume).await?;
    let mut loaded = 0;
    for places in places.chunks_mut(volume.cluster_blocks as usize) {
        for (place, slot) in (volume.place_of(cluster)?..).zip(places) {
            *slot = place;
        }
        if volume.table_block(cluster) != loaded {
            loaded = volume.table_block(cluster);
            disk.read(loaded, block).await?;
        }
        cluster = volume.next_in(block, cluster);
    }
    // A chain that goes on is a loop, or another file's.
    if cluster == END { Ok(is_read_only) } else { Err(Trouble::Damaged) }
}

/// The start and length of each partition in a card's first block, and then of the whole card.
///
/// Partitioning leaves the boot sector of an earlier format in front of the table, and that leads
/// into what are now other files. So the whole card is a volume only if it has no sound table.
fn possible_volumes(block: &Block) -> [(u32, u32); 5] {
    let mut volumes = [(0, 0); 5];
    let (mut has_partitions, mut is_sound) = (false, true);
    for (entry, volume) in (446..510).step_by(16).zip(&mut volumes) {
        let (kind, length) = (number(block, entry + 4, 1), number(block, entry + 12, 4));
        // A boot sector may have code or text here.
        is_sound &= number(block, entry, 1) & !BOOTABLE == 0;
        has_partitions |= kind != 0 && length != 0;
        if !matches!(kind, 0 | EXTENDED | EXTENDED_LBA) {
            *volume = (number(block, entry + 8, 4), length);
        }
    }
    if !(has_partitions && is_sound) {
        volumes[4] = (0, u32::MAX);
    }
    volumes
}

async fn first_volume(disk: &impl Disk, block: &mut Block) -> Result<Volume, Trouble> {
    disk.read(0, block).await?;
    if !is_signed(block) {
        return Err(Trouble::ForeignFormat);
    }
    for &(start, length) in &possible_volumes(block) {
        let room = length.min(disk.blocks().saturating_sub(start));
        if room == 0 {
            continue;
        }
        disk.read(start, block).await?;
        if let Some(volume) = Volume::described_by(block, start, room) {
            return Ok(volume);
        }
    }
    Err(Trouble::ForeignFormat)
}

async fn find_entry(
    disk: &impl Disk,
    block: &mut Block,
    volume: &Volume,
) -> Result<Entry, Trouble> {
    // The run of blocks that is being searched, and the cluster after it.
    let (mut run, mut cluster) = match volume.is_fat32 {
        true => (0..0, volume.root),
        false => (volume.root..volume.data, END),
    };
    for _ in 0..MOST_FOLDER_BLOCKS {
        if run.is_empty() {
            if cluster == END {
                return Err(Trouble::NoFile);
            }
            let start = volume.place_of(cluster)?;
            run = start..start + volume.cluster_blocks;
            disk.read(volume.table_block(cluster), block).await?;
            cluster = volume.next_in(block, cluster);
        }
        disk.read(run.start, block).await?;
        run.start += 1;
        if let Some(entry) = entry_in(block, volume.is_fat32)? {
            return Ok(entry);
        }
    }
    Err(Trouble::Damaged)
}
