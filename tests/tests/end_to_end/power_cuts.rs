use mines_core::store::Health;
use mines_tests::storage::{NotedFlash, Operation, Session, games_until_worn_out};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// The flash with only some of an operation's bits changed: nearly none, half, or nearly all.
fn torn(flash: &NotedFlash, operation: &Operation, rng: &mut Pcg32) -> NotedFlash {
    let (mut torn, kind) = (NotedFlash::holding(flash.bytes.clone()), rng.next_u32() % 3);
    for (old, new) in torn.bytes[operation.offset..].iter_mut().zip(&operation.bytes) {
        let [a, b, c, d] = rng.next_u32().to_le_bytes();
        *old ^= (*old ^ new) & [a & b & c & d, a, a | b | c | d][kind as usize];
    }
    torn
}

/// Goes on from a cut, and checks that what is played then is kept too.
fn resume(mut flash: NotedFlash) {
    let wins = |flash: &mut NotedFlash| {
        let (saved, health) = flash.saved();
        (saved.tallies().iter().map(|tally| tally.wins).sum::<u32>(), health)
    };
    let (before, ignore) = (wins(&mut flash).0, &mut |_: &mut NotedFlash| {});
    let mut session = Session::boot(flash, ignore);
    session.press(&["Easy"]);
    session.play(true, 100);
    session.rest();
    assert_eq!(wins(&mut session.flash), (before + 1, Health::Sound));
}

#[test]
fn a_cut_in_any_operation_leaves_the_old_state_or_the_new() {
    let (mut follower, mut rng, mut cuts) = (NotedFlash::blank(), Pcg32::seed_from_u64(1), 0u32);
    let mut old = follower.saved();
    let cut_everywhere = &mut |flash: &mut NotedFlash| {
        let new = flash.saved();
        assert_eq!(new.1, Health::Sound);
        let is_move = flash
            .operations
            .iter()
            .any(|operation| operation.offset % (flash.bytes.len() / 2) < 32);
        for operation in &flash.operations {
            let mut cut = torn(&follower, operation, &mut rng);
            let found = cut.saved();
            assert!(
                found == old || found == new,
                "a mixture after a cut at {:#x}",
                operation.offset
            );
            cuts += 1;
            if is_move || operation.bytes.len() > 4 || cuts.is_multiple_of(23) {
                resume(cut);
            }
            follower.perform(operation);
        }
        old = new;
    };
    let mut session = Session::boot(NotedFlash::blank(), cut_everywhere);
    for round in 0.. {
        let size: &[&str] =
            [&["Easy"][..], &["More", "Expert"], &["Hard"], &["More", "Intermediate"]][round % 4];
        session.press(size);
        session.play(round % 3 != 0, 700);
        session.press(if round % 3 == 0 { &["Take back", "Menu"] } else { &["Menu"] });
        session.press(&["Settings", ["Dark", "Light"][round % 2], "Back"]);
        session.rest();
        if session.flash.erases[0] == 2 {
            break;
        }
    }
    assert!(cuts > 20_000, "only {cuts} cuts");
}

#[test]
fn wear_allows_a_hundred_thousand_games() {
    let games = games_until_worn_out(500);
    assert!(games >= 100_000.0, "{games}");
}
