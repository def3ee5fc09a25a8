//! Images of SD cards, made by `mkfs.vfat` and filled by `mcopy`, with coursework on them.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{Seek, SeekFrom, Write};
use std::path::Path;
use std::process::Command;
use std::sync::{Arc, OnceLock};

use mines_core::sd;
use mines_core::store::{Health, Saved};

use crate::board::Disk;
use crate::build::{cargo, firmware_report, output};

pub const BLOCK: usize = 512;
/// Where the partition starts, if there is a table.
const PARTITION: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Format {
    /// 12, 16 or 32.
    pub fat: u32,
    pub cluster_blocks: usize,
    pub has_partitions: bool,
    /// Whether another file lies between any two clusters of ours.
    pub is_fragmented: bool,
}

impl Format {
    pub const FAT16: Self =
        Self { fat: 16, cluster_blocks: 4, has_partitions: true, is_fragmented: false };
    pub const FAT32: Self = Self { fat: 32, cluster_blocks: 1, ..Self::FAT16 };

    fn start(self) -> usize {
        if self.has_partitions { PARTITION } else { 0 }
    }

    /// The least that has enough clusters for its kind of FAT, and that a card can state.
    fn volume_blocks(self) -> usize {
        let clusters = match self.fat {
            12 => 2000,
            16 => 5000,
            _ => 67_000,
        };
        (clusters * self.cluster_blocks).next_multiple_of(1024)
    }
}

pub struct Image {
    pub format: Format,
    pub bytes: Arc<Vec<u8>>,
    /// Of each block of `MINES.SAV`. They are found by their bytes, and not through the FAT.
    pub places: Vec<usize>,
    /// Those of them that hold another file's bytes.
    shared: Vec<usize>,
}

/// `MINES.SAV` as `cargo xtask flash` makes it.
pub fn new_save_file() -> &'static [u8] {
    static BYTES: OnceLock<Vec<u8>> = OnceLock::new();
    BYTES.get_or_init(|| {
        firmware_report();
        let card = tempfile::tempdir().unwrap();
        output(cargo("xtask flash --card").arg(card.path()));
        fs::read(card.path().join("MINES.SAV")).unwrap()
    })
}

/// Debian keeps these where only root looks.
fn dosfstools(name: &str) -> Command {
    let debian = Path::new("/sbin").join(name);
    Command::new(if debian.exists() { &debian } else { Path::new(name) })
}

impl Image {
    pub fn new(format: Format) -> Self {
        Self::holding(format, Some(new_save_file()))
    }

    pub fn holding(format: Format, save_file: Option<&[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let run = |mut command: Command, arguments: &[String]| {
            output(command.args(arguments).current_dir(&folder).env("MTOOLS_SKIP_CHECK", "1"));
        };
        let words = |line: &str| line.split(' ').map(String::from).collect::<Vec<_>>();
        let copy = |files: &[(String, Vec<u8>)]| {
            files
                .iter()
                .for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
            let names = files.iter().map(|(name, _)| name.clone());
            run(
                Command::new("mcopy"),
                &[words("-i volume"), names.collect(), words("::")].concat(),
            );
        };
        let Format { fat, cluster_blocks, .. } = format;
        let kib = format.volume_blocks() / 2;
        let options = format!("-C -F {fat} -s {cluster_blocks} -n FEHSD volume {kib}");
        run(dosfstools("mkfs.vfat"), &words(&options));

        // So many that the top folder takes several blocks.
        let logs = if format.is_fragmented { 2 * sd::BLOCKS / cluster_blocks } else { 40 };
        let log = |index| (format!("LOG{index}.TXT"), format!("run {index}\n").repeat(50).into());
        copy(&[("Final report.txt".into(), b"Our robot ".repeat(20_000))]);
        copy(&(0..logs).map(log).collect::<Vec<_>>());
        if format.is_fragmented {
            let names = (0..logs).step_by(2).map(|index| format!("::LOG{index}.TXT"));
            run(Command::new("mdel"), &[words("-i volume"), names.collect()].concat());
            forget_the_next_free_cluster(&folder.path().join("volume"), format);
        }
        save_file.inspect(|bytes| copy(&[("MINES.SAV".into(), bytes.to_vec())]));
        copy(&[("ROBOT.CPP".into(), b"motor.Stop();\n".repeat(9000))]);

        let bytes =
            [partition_table(format), fs::read(folder.path().join("volume")).unwrap()].concat();
        let by_bytes: HashMap<_, _> =
            bytes.chunks(BLOCK).zip(0..).filter(|(block, _)| block.starts_with(b"MSAV")).collect();
        let blocks = save_file.unwrap_or_default().chunks(BLOCK);
        let places = blocks.filter_map(|block| by_bytes.get(block).copied()).collect();
        Self { format, bytes: Arc::new(bytes), places, shared: Vec::new() }
    }

    /// A card that was formatted whole, given a `MINES.SAV`, and then partitioned. The old boot
    /// sector lies in front of the table, and still leads to the old file.
    pub fn partitioned_later() -> Self {
        let old = Self::new(Format { has_partitions: false, ..Format::FAT16 });
        assert!(old.places.iter().all(|&place| place < PARTITION));
        let mut image = Self::new(Format::FAT16);
        for left in [0..446, BLOCK..PARTITION * BLOCK] {
            Arc::make_mut(&mut image.bytes)[left.clone()].copy_from_slice(&old.bytes[left]);
        }
        image
    }

    /// Another file has been written to the cluster that starts with this block of ours.
    pub fn sharing_a_cluster(mut self, index: usize) -> Self {
        for &place in &self.places[index..][..self.format.cluster_blocks] {
            let block = &mut Arc::make_mut(&mut self.bytes)[place * BLOCK..][..BLOCK];
            block.copy_from_slice(&b"Lab notes, p. 1\n".repeat(BLOCK / 16));
            self.shared.push(place);
        }
        self
    }

    pub fn disk(&self) -> Disk {
        Disk { image: self.bytes.clone(), written: BTreeMap::new() }
    }

    pub fn fragments(&self) -> usize {
        self.places.chunk_by(|&place, &next| place + 1 == next).count()
    }

    /// The block that starts the volume.
    pub fn start(&self) -> usize {
        self.format.start()
    }

    pub fn save_file(&self, disk: &Disk) -> Vec<u8> {
        self.places.iter().flat_map(|&place| disk.block(place)).copied().collect()
    }

    pub fn saves(&self, disk: &Disk) -> (Saved, Health) {
        sd::read_file(&self.save_file(disk))
    }

    #[track_caller]
    pub fn assert_only_the_file_was_written(&self, disk: &Disk) {
        let is_ours = |place| self.places.contains(place) && !self.shared.contains(place);
        let strays: Vec<_> = disk.written.keys().filter(|&place| !is_ours(place)).collect();
        assert!(strays.is_empty(), "blocks {strays:?} are not the file's");
    }

    #[track_caller]
    pub fn assert_unharmed(&self, disk: &Disk) {
        self.assert_only_the_file_was_written(disk);
        let mut volume = tempfile::NamedTempFile::new().unwrap();
        volume.as_file().set_len((self.format.volume_blocks() * BLOCK) as u64).unwrap();
        // All that is in use lies near the start.
        let in_use = self.start()..self.start() + 4096.min(self.format.volume_blocks());
        let bytes: Vec<_> = in_use.map(|place| disk.block(place)).collect();
        volume.write_all(&bytes.concat()).unwrap();
        output(dosfstools("fsck.vfat").arg("-n").arg(volume.path()));
    }
}

/// On FAT32 a new file goes after the last one made, unless the volume has forgotten where that is.
fn forget_the_next_free_cluster(volume: &Path, format: Format) {
    if format.fat == 32 {
        let mut volume = File::options().write(true).open(volume).unwrap();
        volume.seek(SeekFrom::Start(BLOCK as u64 + 492)).unwrap();
        volume.write_all(&2u32.to_le_bytes()).unwrap();
    }
}

fn partition_table(format: Format) -> Vec<u8> {
    let mut bytes = vec![0; format.start() * BLOCK];
    if format.has_partitions {
        bytes[450] = if format.fat == 32 { 0x0C } else { 0x06 };
        bytes[454..458].copy_from_slice(&(PARTITION as u32).to_le_bytes());
        bytes[458..462].copy_from_slice(&(format.volume_blocks() as u32).to_le_bytes());
        bytes[510..512].copy_from_slice(&[0x55, 0xAA]);
    }
    bytes
}
