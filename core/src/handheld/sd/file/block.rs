//! One block of the file. Each says by itself that it is ours, and where it belongs.

use core::ops::Range;

use crate::activity::game::Game;
use crate::activity::profile::Profile;
use crate::handheld::sd::lineage::{Kinship, Lineage};
use crate::handheld::store::Saved;
use crate::handheld::store::checksum::Checksum;
use crate::handheld::store::codes::{halves, split};

/// The 512 bytes of a card's block, as words with their low byte first.
pub type Block = [u32; 128];

/// The blocks of the file.
pub const BLOCKS: usize = 2 * COPY_BLOCKS;
/// Its length.
pub const FILE_BYTES: usize = BLOCKS * size_of::<Block>();
pub(super) const COPY_BLOCKS: usize = 96;

pub(super) const MAGIC: u32 = u32::from_le_bytes(*b"MSAV");
pub(super) const VERSION: u32 = 1;
/// What the first block of a copy has in place of the checksum of the one before.
pub(super) const START: u32 = 1;

/// Where each word lies.
pub(super) mod at {
    use super::Range;

    pub const MAGIC: usize = 0;
    pub const VERSION: usize = 1;
    /// Chosen when the file is made, to tell its blocks from another such file's.
    pub const FILE: usize = 2;
    pub const INDEX: usize = 3;
    /// The checksum of where all blocks lay on the card.
    pub const PLACES: usize = 4;
    pub const PREVIOUS: usize = 5;
    /// Rises with each whole state, and is 0 in a block that ends none.
    pub const GENERATION: usize = 6;
    pub const LENGTH: usize = 7;
    pub const GAMES: usize = 8;
    /// Those mastered, and in the high half 1 if a game is under way.
    pub const LESSONS: usize = 9;
    pub const SAVES: usize = 10;
    pub const MARKS: Range<usize> = 11..28;
    /// A bit for each block that was known to be ours, in those places.
    pub const OWN: Range<usize> = 28..34;
    pub const CHANGES: Range<usize> = 34..CHECKSUM;
    pub const CHECKSUM: usize = 127;
}

pub(super) fn checksum(words: &[u32]) -> u32 {
    let mut digest = Checksum::new();
    words.iter().for_each(|word| digest.update(&word.to_le_bytes()));
    digest.finalize()
}

/// Whether some version of this game wrote all of it.
pub(super) fn is_whole(block: &Block) -> bool {
    block[at::MAGIC] == MAGIC && block[at::CHECKSUM] == checksum(&block[..at::CHECKSUM])
}

/// The words that a block has from the day its file is made.
pub(super) type Head = [u32; at::PLACES];

/// Whether a block that is not whole still bears the head that it should have.
///
/// A write leaves the head as it was, so a tear spares much of it. Zeros are common in other files,
/// so some of the bytes that are left must be of the name, and some of the file's random number.
pub(super) fn looks_torn(head: &Head, file: u32, index: usize) -> bool {
    const FEWEST_BYTES_LEFT: u32 = 6;
    let (mut left, mut telling) = (0, [false; at::PLACES]);
    for (word, expected) in [MAGIC, VERSION, file, index as u32].into_iter().enumerate() {
        for shift in [0, 8, 16, 24] {
            let byte = (expected >> shift) as u8;
            if byte == (head[word] >> shift) as u8 {
                left += 1;
                telling[word] |= byte != 0;
            }
        }
    }
    left >= FEWEST_BYTES_LEFT && telling[at::MAGIC] && telling[at::FILE]
}

/// What a player can tell two states apart by.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Summary {
    pub games: u32,
    pub lessons: u16,
    pub has_a_game_under_way: bool,
}

impl Summary {
    pub fn of(profile: &Profile) -> Self {
        let mut games = 0u32;
        for tally in profile.stats().split().0 {
            games = games.saturating_add(tally.wins).saturating_add(tally.losses);
        }
        Self {
            games,
            lessons: profile.mastery().mastered().count() as u16,
            has_a_game_under_way: profile.kept.in_hand.as_ref().is_some_and(Game::is_under_way),
        }
    }
}

/// What is known of a state without reading it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Label {
    pub summary: Summary,
    pub lineage: Lineage,
}

impl Label {
    /// How another state stands to this one.
    ///
    /// An earlier release kept its marks through a reset. So whatever they say, a state with fewer
    /// games never replaces one with more.
    pub fn kinship_of(&self, other: &Self) -> Kinship {
        let (games, others) = (self.summary.games, other.summary.games);
        match other.lineage.compared_with(&self.lineage) {
            Kinship::Older if others <= games => Kinship::Older,
            Kinship::Same if others == games => Kinship::Same,
            Kinship::Newer if others >= games => Kinship::Newer,
            _ => Kinship::Apart,
        }
    }

    pub(super) fn read(block: &Block) -> Self {
        let mut lineage = Lineage { saves: block[at::SAVES], ..Lineage::default() };
        lineage.marks.copy_from_slice(&block[at::MARKS]);
        let (games, (lessons, under_way)) = (block[at::GAMES], split(block[at::LESSONS]));
        Self { summary: Summary { games, lessons, has_a_game_under_way: under_way != 0 }, lineage }
    }

    pub(super) fn write(saved: &Saved, block: &mut Block) {
        let summary = Summary::of(&saved.profile);
        block[at::GAMES] = summary.games;
        block[at::LESSONS] = halves(summary.lessons, summary.has_a_game_under_way.into());
        block[at::SAVES] = saved.lineage.saves;
        block[at::MARKS].copy_from_slice(&saved.lineage.marks);
    }
}
