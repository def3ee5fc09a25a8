//! Large boards on the heap, and the limits of each memory.

use std::vec::Vec;

use super::Player;
use crate::activity::game::{Record, Setup};
use crate::activity::{Coach, Context, Phase, Play, Refusal, Role};
use crate::core_tests::rig::Rig;
use crate::core_tests::{at, layout};
use crate::logic::deal::{Deal, Grade};
use crate::logic::memory::{Fixed, Heap, Memory};
use crate::logic::rules::{Layout, Move, Shape, Size};

#[test]
fn a_game_of_100x100_is_won_on_the_heap() {
    let (mut player, size) = (Player::<Heap>::with_seed(1), Size::preset(100, 100, 1500));
    player.begin(size).does("dig J10, wait 90000");
    let hinted = player.clone().does("hint, hint").marked(Role::Safe);
    assert!(!hinted.is_empty() && hinted.iter().all(|cell| player.covered(false).contains(cell)));
    player.wins().is_told("New best time");
    assert_eq!(player.tally().best_times_ms().collect::<Vec<_>>(), [90_000]);
    assert!(player.profile.history().games().is_empty(), "it holds only the handheld's sizes");
    let rows = player.rows();
    player.does("review").acts("seek", at(u32::MAX, 0)).unwrap();
    assert_eq!(player.is_told("1:30|YOU WIN").rows(), rows);
}

#[test]
fn a_game_of_255x255_is_reviewed_on_the_heap() {
    // A wall of mines shuts off the last column.
    let shape = Shape::new(255, 255).unwrap();
    let layout = Layout::<Heap>::new(shape, (0..255).map(|y| at(253, y))).unwrap();
    let moves = [(0, Move::Dig(at(0, 0))), (100_000, Move::Dig(at(253, 254)))];
    let record = Record::of_moves(Setup::loaded(&layout, None).unwrap(), moves).unwrap();
    assert!(record.moves().eq(moves));

    let mut player = Player::<Heap>::with_seed(1);
    player.coach = Coach::of(record, &mut Context::new(&mut player.profile, &mut player.solver));
    player.does("wait 0").is_told("No guess. Sure mines dug: 1. Thinks: 100 s");
    player.does("next").is_told("provably a mine");
    player.acts("try", at(254, 254)).unwrap();
    player.is_told("Right");
}

#[test]
fn each_memory_refuses_what_it_cannot_hold() {
    fn check<M: Memory>(sides: [(u32, u32); 2], refusal: Refusal) {
        for (width, height) in sides {
            let setup = Setup::<M>::dealt(Size::preset(width, height, 1), Deal::Classic, None, 0);
            assert_eq!(Record::of_moves(setup.clone(), []), None);
            assert_eq!(Player::with_seed(1).set_up(setup).err(), Some(refusal));
        }
    }
    check::<Fixed>([(31, 1), (1, 21)], Refusal::TooLarge { width: 30, height: 20 });
    check::<Heap>([(256, 1), (1, 256)], Refusal::TooLarge { width: 255, height: 255 });

    let (mut app, wide) = (Rig::new().app, layout(&".".repeat(31)));
    assert!(app.play_board(&wide, None).is_err() && app.watch_replay(&wide, []).is_err());
}

#[track_caller]
fn check_deals<M: Memory>(sizes: &[&str]) {
    let plain = Deal::ALL.map(|deal| (deal, None));
    let graded = Grade::ALL.iter().map(|&grade| (Deal::NoGuess, Some(grade)));
    for size in sizes.iter().map(|size| size.parse().unwrap()) {
        for (seed, (deal, grade)) in (0..).zip(plain.into_iter().chain(graded.clone())) {
            let (mut player, start) = (Player::<M>::with_seed(0), at(3, 3));
            player.set_up(Setup::dealt(size, deal, grade, seed)).unwrap().does("dig D4");
            let dealt = match player.status().phase {
                Phase::NoDeal(error) => Err(error),
                _ => Ok(Play::peek(&player.profile).unwrap().0.mines().collect()),
            };
            let expected = match grade {
                Some(grade) => grade.mines(size, start, seed),
                None => deal.mines(size, start, seed),
            };
            assert!(expected.is_ok() && dealt == expected, "{size} {deal} {grade:?}");
        }
    }
}

#[test]
fn a_game_deals_in_steps_what_the_library_deals() {
    check_deals::<Fixed>(&["easy", "30x20n120"]);
    check_deals::<Heap>(&["easy", "30x20n120"]);
}

/// Past the handheld's limits, at the widest row of one word, and past that.
#[test]
fn a_wide_game_deals_in_steps_what_the_library_deals() {
    check_deals::<Heap>(&["31x6n36", "6x21n25", "32x6n38", "33x6n40", "6x40n48"]);
}
