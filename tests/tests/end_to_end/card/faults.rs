//! Whatever goes wrong, nothing outside the file is written and play goes on.

use mines_tests::board::CYCLES_PER_MS;
use mines_tests::card_image::{BLOCK, Format, new_save_file};
use mines_tests::person::Dice;

use super::*;

/// A card that has a copy of `SAVES`, and a chip that has gone on from there without it.
fn chip_ahead_of_its_card(image: &Image) -> (Flash, Card) {
    let (chip, card) = switched_off(at_the_menu(chip_with(SAVES), card(image)));
    let mut board = Board::boot(chip);
    board.wait(AT_THE_MENU_MS);
    // Easy, and a dig, which forfeits the game in hand.
    board.tap(60, 120);
    board.tap(110, 140);
    board.switch_off();
    (board.flash(), card)
}

#[test]
fn a_cut_at_every_write_leaves_the_old_state_or_the_new_and_saving_recovers() {
    let scattered = Image::new(Format { is_fragmented: true, ..Format::FAT32 });
    let whole = Image::new(Format::FAT16);
    for (image, (chip, mut card)) in [
        (&whole, chip_ahead_of_its_card(&whole)),
        (&scattered, (chip_with(SAVES), card(&scattered))),
    ] {
        let (old, new) = (image.saves(&card.disk).0, in_flash(&chip));
        assert!(old != new);
        // Each run begins with the tears of all before it.
        let mut has_the_new = false;
        for write in 1.. {
            card.cut_at = Some(card.writes + write);
            let mut board = at_the_menu(chip.clone(), card);
            let was_cut = board.is_off();
            card = board.take_card();
            image.assert_unharmed(&card.disk);
            let found = restored_from(&card);
            has_the_new |= !was_cut || found == new;
            assert!(found == *if has_the_new { &new } else { &old }, "write {write}");
            if !was_cut {
                assert!(write > 5 && card.tears == write - 1);
                break;
            }
        }
    }
}

#[test]
fn a_card_pulled_or_swapped_at_any_moment_is_unharmed_and_so_is_the_next() {
    let image = Image::new(Format::FAT16);
    // Where the first card has the file, this one has coursework.
    let other = Image::holding(Format::FAT16, None);
    assert!(other.disk().block(image.places[0]).starts_with(b"motor"));
    let (chip, card) = chip_ahead_of_its_card(&image);
    let (old, new) = (image.saves(&card.disk).0, in_flash(&chip));
    let commands = at_the_menu(chip.clone(), card.clone()).chip().slot.commands.clone();
    let (mut dice, mut tears) = (Dice::new(1), 0);
    for run in 0..60 {
        // The writes come last, and get most of the runs.
        let among = if run % 4 == 0 { commands.len() } else { 25 };
        let after = commands[commands.len() - 1 - dice.below(among as u32) as usize];
        let at = after + u64::from(dice.below(2 * CYCLES_PER_MS as u32));
        let next = (run % 3 > 0).then(|| super::card(&other));
        let mut board = Board::boot(chip.clone()).with_card(card.clone());
        board.chip_mut().slot.change = Some((at, next));
        board.chip_mut().slot.switch_is_stuck = run % 3 == 2;
        board.wait(at / CYCLES_PER_MS + 1300);

        let pulled = board.chip_mut().slot.taken_out.remove(0);
        image.assert_unharmed(&pulled.disk);
        let found = image.saves(&pulled.disk).0;
        assert!(found == old || found == new, "run {run}");
        tears += pulled.tears;
        assert!(board.change_card(Some(pulled)).is_none_or(|other| other.writes == 0), "run {run}");
        if run % 3 < 2 {
            board.wait(1500);
            assert!(image.saves(&board.take_card().disk).0 == new, "run {run}");
        }
    }
    assert!(tears >= 10, "{tears}");
}

#[test]
fn blocks_that_cannot_be_read_count_as_torn() {
    let image = Image::new(Format::FAT16);
    let (chip, mut card) = switched_off(at_the_menu(chip_with(SAVES), card(&image)));
    card.unreadable = image.places[1..4].into();
    let mut board = at_the_menu(chip_with(&[]), card);
    board.wait(5000);
    assert!(in_flash(&board.flash()) == in_flash(&chip));
    board.tap(60, 120);
    board.tap(110, 140);
    let (chip, card) = switched_off(board);
    assert!(card.unreadable.is_empty() && image.saves(&card.disk).0 == in_flash(&chip));
}

#[test]
fn an_old_boot_sector_or_a_shared_cluster_leads_no_write_astray() {
    for image in [Image::partitioned_later(), Image::new(Format::FAT16).sharing_a_cluster(100)] {
        let (chip, card) = switched_off(at_the_menu(chip_with(SAVES), card(&image)));
        image.assert_unharmed(&card.disk);
        assert!(restored_from(&card) == in_flash(&chip));
    }
}

#[test]
fn a_card_that_is_slow_to_reset_starts() {
    let image = Image::new(Format::FAT16);
    for (kind, reset_ms) in [(Kind::HighCapacity, 2), (Kind::HighCapacity, 80), (Kind::Old, 80)] {
        let mut card = Card::new(image.disk(), kind);
        card.reset_ms = reset_ms;
        let (chip, card) = switched_off(at_the_menu(chip_with(SAVES), card));
        assert!(image.saves(&card.disk).0 == in_flash(&chip), "{kind:?}, {reset_ms} ms");
    }
}

/// Where things lie in an image of `Format::FAT32`, whose clusters are one block each.
struct Fat32<'a> {
    image: &'a Image,
    bytes: Vec<u8>,
}

impl<'a> Fat32<'a> {
    fn of(image: &'a Image) -> Self {
        // All that is damaged lies near the start.
        Self { image, bytes: image.bytes[..4096 * BLOCK].to_vec() }
    }

    fn boot(&self, offset: usize) -> usize {
        self.image.start() * BLOCK + offset
    }

    fn word(&self, at: usize) -> u32 {
        u32::from_le_bytes(self.bytes[at..][..4].try_into().unwrap())
    }

    fn put(&mut self, at: usize, bytes: &[u8]) {
        self.bytes[at..][..bytes.len()].copy_from_slice(bytes);
    }

    /// The offset of a file's entry in the top folder.
    fn entry(&self, name: &[u8; 11]) -> usize {
        self.bytes.chunks(32).position(|entry| entry.starts_with(name)).unwrap() * 32
    }

    fn cluster(&self, name: &[u8; 11], index: u32) -> u32 {
        (self.word(self.entry(name) + 26) & 0xFFFF) + index
    }

    fn ours(&self, index: u32) -> u32 {
        self.cluster(b"MINES   SAV", index)
    }

    fn theirs(&self, index: u32) -> u32 {
        self.cluster(b"ROBOT   CPP", index)
    }

    fn link(&mut self, cluster: u32, next: u32) {
        let reserved = self.word(self.boot(14)) as u16 as usize;
        self.put(self.boot(reserved * BLOCK + 4 * cluster as usize), &next.to_le_bytes());
    }

    fn card(self) -> Card {
        let mut card = card(self.image);
        card.disk.image = [&self.bytes, &self.image.bytes[self.bytes.len()..]].concat().into();
        card
    }
}

#[test]
fn damaged_tables_cause_no_write_outside_the_file_and_no_hang() {
    use Trouble::{Damaged, ForeignFormat, NoFile, ReadOnly};
    const OURS: &[u8; 11] = b"MINES   SAV";
    type Damage = fn(&mut Fat32<'_>);
    let cases: [(&str, Damage, Option<Trouble>); 16] = [
        ("a looping chain", |fat| fat.link(fat.ours(50), fat.ours(10)), Some(Damaged)),
        ("a short chain", |fat| fat.link(fat.ours(50), 0x0FFF_FFFF), Some(Damaged)),
        ("a free cluster", |fat| fat.link(fat.ours(50), 0), Some(Damaged)),
        ("a cluster off the card", |fat| fat.link(fat.ours(50), 0x00FF_0000), Some(Damaged)),
        ("into another file", |fat| fat.link(fat.ours(50), fat.theirs(0)), Some(Damaged)),
        // That file has 247 clusters, so the chain is as long as ours should be.
        ("into its end", |fat| fat.link(fat.ours(91), fat.theirs(147)), Some(Damaged)),
        (
            "through another file, just where the first write goes",
            |fat| {
                fat.link(fat.ours(95), fat.theirs(7));
                fat.link(fat.theirs(7), fat.ours(97));
            },
            None,
        ),
        (
            "an entry that leads to another file",
            |fat| fat.put(fat.entry(OURS) + 26, &(fat.theirs(55) as u16).to_le_bytes()),
            Some(Damaged),
        ),
        ("a wrong length", |fat| fat.put(fat.entry(OURS) + 28, &[1]), Some(Damaged)),
        ("a looping folder", |fat| fat.link(2, 2), Some(Damaged)),
        ("a deleted file", |fat| fat.put(fat.entry(OURS), &[0xE5]), Some(NoFile)),
        ("a read-only file", |fat| fat.put(fat.entry(OURS) + 11, &[0x21]), Some(ReadOnly)),
        ("clusters of no size", |fat| fat.put(fat.boot(13), &[0]), Some(ForeignFormat)),
        ("a partition off the card", |fat| fat.put(457, &[0xFF]), Some(ForeignFormat)),
        ("a partition that ends early", |fat| fat.put(458, &[0, 6, 0]), Some(Damaged)),
        ("exFAT", |fat| fat.put(fat.boot(3), b"EXFAT   \0\0\0\0\0"), Some(ForeignFormat)),
    ];
    let image = Image::new(Format::FAT32);
    for (name, damage, trouble) in cases {
        let mut fat = Fat32::of(&image);
        damage(&mut fat);
        let mut board = at_the_menu(chip_with(SAVES), fat.card());
        if name == "a looping folder" {
            board.wait(6000);
        }
        println!("{name}");
        trouble.inspect(|&trouble| assert_tells_of(&mut board, trouble));
        let (_, card) = switched_off(board);
        image.assert_only_the_file_was_written(&card.disk);
        assert_eq!(card.writes > 0, trouble.is_none(), "{name}");
    }
}

#[test]
fn with_a_card_that_is_no_use_play_goes_on() {
    let usual = Image::new(Format::FAT16);
    let foreign_file = vec![b'x'; new_save_file().len()];
    let mut worn = card(&usual);
    worn.is_worn = true;
    for (card, trouble, most_writes) in [
        (card(&Image::holding(Format::FAT32, None)), Trouble::NoFile, 0),
        (card(&Image::holding(Format::FAT16, Some(&foreign_file))), Trouble::Damaged, 0),
        (card(&Image::new(Format { fat: 12, ..Format::FAT16 })), Trouble::ForeignFormat, 0),
        (worn, Trouble::Failing, 4),
    ] {
        let mut board = at_the_menu(chip_with(SAVES), card);
        board.wait(3000);
        assert_tells_of(&mut board, trouble);
        let (_, card) = switched_off(board);
        assert!(card.writes == most_writes && card.disk.written.is_empty(), "{trouble:?}");
    }

    let mut board = Board::boot(chip_with(SAVES)).with_card(card(&usual));
    board.chip_mut().slot.is_dead = true;
    board.wait(AT_THE_MENU_MS);
    assert_tells_of(&mut board, Trouble::Failing);
    assert!(board.chip().card_is_connected(), "the card's lines float");
}
