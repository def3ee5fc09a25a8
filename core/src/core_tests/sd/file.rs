//! The file's blocks: torn, foreign, out of order, and of other versions.

use std::vec::Vec;

use proptest::prelude::*;

use super::super::migration::{VERSION_1_FULL, VERSION_2};
use super::super::rig::Rig;
use super::super::{flash, seeded};
use super::slot::seal;
use super::{File, player, wins};
use crate::activity::game::{Game, Setup};
use crate::activity::stats::Tally;
use crate::handheld::sd::Standing;
use crate::handheld::sd::{self, BLOCKS, Trouble};
use crate::handheld::store::{Health, Saved};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::LOG_CAPACITY;
use crate::logic::rules::{Move, Size};

const FOREIGN: sd::Block = [0x2020_2020; _];

/// The blocks of the copy that a new file gets last.
fn in_use(file: &File) -> Vec<usize> {
    (0..BLOCKS / 2).filter(|&index| file.blocks[index][5] != 0).collect()
}

/// The file may never be renewed. It has both copies, and blocks that were added to them.
#[test]
fn a_version_1_file_opens_whole() {
    let mut file = File::new();
    let words = include_bytes!("version-1.sav").as_chunks().0.iter();
    for (place, &word) in file.blocks.iter_mut().flatten().zip(words) {
        *place = u32::from_le_bytes(word);
    }
    let mut rig = Rig::with_card(flash(&[]), &file, 2);
    rig.assert_in_step();
    let (saved, earlier) = (rig.stored(), Saved::read(&mut flash(VERSION_2)).0);
    assert_eq!(
        (saved.profile.kept.settings, saved.profile.kept.mastery),
        (earlier.kept().settings, earlier.kept().mastery)
    );
    assert!(saved.history().len() == 4 && saved.history().starts_with(earlier.history()));
    assert_eq!((wins(&saved), saved.last_game().unwrap().size()), (2, Size::EASY));
    rig.press("Continue");
    rig.assert_says("17|0:03");
    assert!(rig.rows().starts_with("...F..... ......... ....112.. ...1102.. ...1001.."));
}

#[test]
fn a_tear_at_any_write_leaves_the_old_state_or_the_new_and_saving_recovers() {
    for fragment in [BLOCKS, 4, 1] {
        let mut rig = Rig::on(flash(VERSION_1_FULL));
        let mut file = File::in_fragments_of(fragment);
        let mut tears = 0;
        // Each round writes both copies.
        for _ in 0..4 {
            let (old, new) = (file.read().0, rig.stored());
            let mut has_the_new = false;
            for writes in 0.. {
                rig.insert(&file);
                // Each write is followed by a read.
                rig.slot().pulled_after = Some(2 * writes);
                rig.wait(1500);
                let is_whole = rig.slot().is_in_use();
                file = rig.eject();
                let found = file.read().0;
                has_the_new |= is_whole || found == new;
                assert!(found == *if has_the_new { &new } else { &old });
                if is_whole {
                    break;
                }
                tears += 1;
            }
            rig.win_easy();
        }
        // In fragments, the very first block to be written had none to vouch for it.
        let lost = file.own_blocks().iter().filter(|&&own| !own).count() - 1;
        assert!(tears > 20 && lost == usize::from(fragment < BLOCKS), "{tears}, {lost}");
    }
}

#[test]
fn tears_at_ever_earlier_writes_do_not_add_up() {
    let (mut rig, mut file) = (Rig::on(flash(VERSION_1_FULL)), File::new());
    for writes in (0..6).rev() {
        rig.insert(&file);
        rig.slot().pulled_after = Some(2 * writes);
        rig.wait(1500);
        assert!(!rig.slot().is_in_use());
        file = rig.eject();
        assert_eq!(file.read().1, Health::Sound, "one block at most is torn");
    }
}

#[test]
fn once_a_block_vouches_for_the_places_any_torn_one_is_ours_again() {
    let (_, file) = Rig::with_card(flash(VERSION_2), &File::in_fragments_of(1), 1).switch_off();
    for index in 0..BLOCKS - 1 {
        let mut torn = file.clone();
        torn.blocks[index][3..].fill(FOREIGN[0]);
        assert!(torn.own_blocks()[index], "{index}");
    }
}

#[test]
fn a_small_file_that_shares_a_cluster_with_ours_is_stepped_over() {
    let (kept, used) = player(1, 1);
    let mut of_our_name = FOREIGN;
    of_our_name[0] = used.blocks[0][0];
    let mut of_a_few_bytes = used.blocks[97];
    of_a_few_bytes[0] = FOREIGN[0];
    let strangers = [FOREIGN, [0; _], [u32::MAX; _], [1; _], of_our_name, of_a_few_bytes];
    for (mut file, stranger) in [File::new(), used]
        .iter()
        .flat_map(|file| strangers.map(|stranger| (file.clone(), stranger)))
    {
        for part in [1..2, 96..100] {
            file.blocks[part].fill(stranger);
        }
        let mut rig = Rig::with_card(kept.clone(), &file, 2);
        rig.win_easy();
        let (_, file) = rig.switch_off();
        assert!(file.blocks[1] == stranger && file.blocks[96..100] == [stranger; 4]);
        assert_eq!(wins(&Rig::with_card(flash(&[]), &file, 3).stored()), 2);
    }
}

#[test]
fn a_block_that_a_damaged_chain_leads_to_is_never_ours() {
    for fragment in [BLOCKS, 4, 1] {
        let blank = File::in_fragments_of(fragment);
        let (_, used) = Rig::with_card(flash(VERSION_2), &blank, 1).switch_off();
        for (file, index) in
            [&blank, &used].into_iter().flat_map(|f| (0..BLOCKS).map(move |i| (f, i)))
        {
            // Far away, or in the gap just after the fragment before.
            let next_door = file.places[index.saturating_sub(1)] + 1;
            for place in [9000, next_door].into_iter().filter(|place| !file.places.contains(place))
            {
                let mut astray = file.clone();
                (astray.places[index], astray.blocks[index]) = (place, FOREIGN);
                assert!(!astray.own_blocks()[index], "{index} in fragments of {fragment}");
            }
        }
        // Part of the file was given to another, and its chain looks as it did.
        for part in [0..97, 20..25, BLOCKS - 2..BLOCKS] {
            let mut taken_over = used.clone();
            taken_over.blocks[part.clone()].fill(FOREIGN);
            assert!(!taken_over.own_blocks()[part].contains(&true));
        }
    }
}

#[test]
fn a_file_that_is_foreign_mixed_up_or_newer_is_left_alone() {
    type Change = fn(&mut File);
    let changes: [(Change, _, _); 5] = [
        (|file| file.blocks.fill(FOREIGN), Trouble::Damaged, Health::Failed),
        (|file| file.blocks[150..].fill(FOREIGN), Trouble::Damaged, Health::Damaged),
        (|file| file.blocks.swap(80, 81), Trouble::Damaged, Health::Damaged),
        (|file| file.blocks[80][2] += 1, Trouble::Damaged, Health::Damaged),
        (|file| file.blocks[80][1] += 1, Trouble::Newer, Health::Newer),
    ];
    let (kept, file) = player(1, 1);
    for (change, trouble, health) in changes {
        let mut file = file.clone();
        change(&mut file);
        seal(&mut file.blocks[80]);
        assert_eq!(file.read().1, health);
        for flash in [kept.clone(), flash(&[])] {
            let mut rig = Rig::with_card(flash, &file, 2);
            let restored = wins(&rig.stored());
            assert!(restored == 1 || health != Health::Damaged, "what is whole still comes back");
            rig.win_easy();
            assert_eq!(rig.standing(), Standing::Trouble(trouble));
            assert!(wins(&rig.stored()) == restored + 1 && rig.switch_off().1 == file);
        }
    }
}

#[test]
fn a_change_of_a_later_release_is_neither_restored_nor_written_over() {
    let (_, mut file) = Rig::with_card(flash(VERSION_2), &File::new(), 1).switch_off();
    let used = in_use(&file);
    let last = &mut file.blocks[used[used.len() - 1]];
    last[34] = last[34] & !0xFF | 0x7F;
    seal(last);
    assert_eq!(file.read().1, Health::Newer);
    let mut rig = Rig::with_card(flash(&[]), &file, 2);
    assert!(*rig.app.saved() == Saved::default());
    rig.win_easy();
    assert_eq!(rig.standing(), Standing::Trouble(Trouble::Newer));
    assert!(rig.switch_off().1 == file);
}

#[test]
fn a_lost_copy_leaves_the_other_one_save_behind() {
    let (_, file) = player(2, 1);
    let mut found = [0..BLOCKS / 2, BLOCKS / 2..BLOCKS].map(|half| {
        let mut file = file.clone();
        file.blocks[half].fill([u32::MAX; _]);
        wins(&Rig::with_card(flash(&[]), &file, 2).stored())
    });
    found.sort();
    assert_eq!(found, [1, 2]);
}

#[test]
fn the_largest_state_fits_a_copy_with_blocks_to_spare() {
    let mut rig = Rig::playing(&std::format!("{} ", "*..".repeat(10)).repeat(20));
    rig.lose();
    rig.press("Menu");
    let saved = &mut rig.app.keeper().saved;
    let lost = saved.history()[0].clone();
    (0..50).for_each(|_| saved.profile.kept.history.push(lost.clone()));
    for (mines, grade) in (1..=40).flat_map(|mines| [(mines, None), (mines, Some(Grade::Pairs))]) {
        let size = Some(Size::preset(20, 20, mines));
        saved.profile.kept.stats.put(Tally { grade, ..Tally::new(size, Some(Deal::NoGuess)) });
    }
    let setup = Setup { start: None, ..saved.kept().in_hand.as_ref().unwrap().setup().clone() };
    for revision in [8, 9] {
        let game = Game::begin(&mut saved.profile.kept.in_hand, revision, setup.clone()).unwrap();
        while game.record.log.words().len() < LOG_CAPACITY - 2 {
            game.play(Move::Flag(super::at(0, 0)));
        }
        if revision == 8 {
            saved.profile.kept.last.keep(&game.record);
        }
    }
    assert_eq!(saved.profile.kept.stats.rows.len(), 72);
    rig.app.profile().save_at_once();
    rig.insert(&File::new());
    rig.wait(18_000);
    rig.assert_in_step();
    assert!((60..=72).contains(&in_use(rig.file()).len()), "{}", in_use(rig.file()).len());
}

#[test]
fn a_file_cut_short_is_read_as_far_as_it_goes() {
    let bytes = player(1, 1).1.bytes();
    let read = |length| sd::read_file(&bytes[..length]);
    assert_eq!([0, 511].map(|length| read(length).1), [Health::Failed; 2]);
    for length in [bytes.len() * 3 / 4, bytes.len() - 1] {
        assert_eq!((wins(&read(length).0), read(length).1), (1, Health::Damaged));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// A checksum catches accidents, so this mends the chain of them to reach the checks behind it.
    #[test]
    fn nonsense_under_right_checksums_loads(
        changes in prop::collection::vec((any::<usize>(), 4..127usize, any::<u32>(), 0..32), 1..4),
    ) {
        let (_, mut file) = Rig::with_card(flash(VERSION_2), &File::new(), 1).switch_off();
        let used = in_use(&file);
        for (block, word, noise, shift) in changes {
            file.blocks[used[block % used.len()]][word] ^= noise >> shift;
        }
        let mut previous = 1;
        for index in used {
            file.blocks[index][5] = previous;
            seal(&mut file.blocks[index]);
            previous = file.blocks[index][127];
        }
        let mut rig = Rig::with_card(flash(&[]), &file, 2);
        rig.press("Easy, Menu");
        rig.wait(500);
        super::super::saves::assert_stored_whole(&rig);
    }
}
