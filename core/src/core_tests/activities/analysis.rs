//! Help on a bare position, and what that costs the game in hand.

use super::{Player, cell};
use crate::activity::profile::Due;
use crate::activity::{Advice, Analysis, HelpAction};
use crate::logic::memory::Heap;
use crate::logic::rules::{Position, Size, tile};
use crate::logic::solver::Solver;
use crate::logic::teach::Goal;

#[test]
fn a_bare_position_has_proofs() {
    let position = Position::new(Size::new(5, 1, 2).unwrap(), b"1 1  ").unwrap();
    let (mut analysis, solver) = (Analysis::new(position).unwrap(), &mut Solver::default());
    assert!(!analysis.offers(HelpAction::Why).is_open());
    analysis.prove(Goal::Safe(cell("D1")), solver);
    analysis.act(HelpAction::Why, solver);
    assert!(matches!(analysis.sight().advice(), Some(Advice::Step(_))));
    assert_eq!(analysis.sight().position(), position);
}

/// An Expert game after so many safe digs.
fn under_way(seed: u64, digs: usize) -> Player<Heap> {
    let mut player = Player::<Heap>::with_seed(seed);
    player.begin(Size::EXPERT).does("dig H8");
    for _ in 0..digs {
        player.acts("dig", player.covered(false)[0]).unwrap();
    }
    player.profile.take_unsaved();
    player
}

#[test]
fn to_study_the_game_in_hand_is_help_and_any_other_position_is_not() {
    let shape = Size::EXPERT.shape();
    let now = under_way(1, 30).tiles();
    let mut with_a_slip = now.clone();
    *with_a_slip.iter_mut().find(|tile| **tile == b'1').unwrap() = b'2';
    for tiles in [now, with_a_slip, under_way(1, 0).tiles()] {
        let mut player = under_way(1, 30);
        // The game stays in hand behind a new board.
        player.begin(Size::EASY).profile.take_unsaved();
        assert!(player.profile.note_studied(shape, &tiles));
        assert_eq!(player.profile.take_unsaved().due, Some(Due::BeforeHelp));
        assert!(player.profile.record_in_hand().unwrap().is_assisted());
        assert!(!player.profile.note_studied(shape, &tiles));
    }

    let mut player = under_way(1, 30);
    let one_number = player.tiles().iter().position(|&tile| tile == b'1').unwrap();
    let mut begun = [tile::UNREVEALED; 480];
    assert!(!player.profile.note_studied(shape, &begun));
    begun[one_number] = b'1';
    assert!(!player.profile.note_studied(shape, &begun));
    for seed in 2..40 {
        assert!(!player.profile.note_studied(shape, &under_way(seed, seed as usize).tiles()));
    }
    assert_eq!(player.profile.take_unsaved().due, None);
}
