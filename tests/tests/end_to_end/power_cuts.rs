use mines_core::app::Input;
use mines_core::rules::Cell;
use mines_core::store::{CAPACITY, Health, Saved};
use mines_tests::board::{Board, Flash};
use mines_tests::build::{image, root};
use mines_tests::figures::repeat;
use mines_tests::person::{Handheld, flash};
use mines_tests::player::Player;

use super::board::assert_shows_the_same;

fn saved(bytes: &[u8]) -> (Saved, Health) {
    Saved::read(&mut flash(bytes))
}

/// Flags all mines but one, and digs every safe cell or else that mine. `after_move` sees the
/// handheld after each.
fn play(handheld: &mut Handheld, wins: bool, after_move: &mut dyn FnMut(&mut Handheld)) {
    handheld.tap(handheld.area_of(Cell::new(3, 3)).center());
    after_move(handheld);
    while handheld.app.board().is_none() {
        handheld.wait(10);
    }
    let layout = handheld.app.board().unwrap().0.clone();
    for mine in layout.mines().skip(1) {
        handheld.feed(Input::Flag(handheld.area_of(mine).center()));
        after_move(handheld);
    }
    for (index, cell) in layout.shape().cells().enumerate() {
        if layout.is_mine(cell) != wins && handheld.tiles()[index] == b' ' {
            handheld.tap(handheld.area_of(cell).center());
            after_move(handheld);
        }
    }
}

/// Goes on from a cut, and checks that what is played then is kept too.
fn resume(bytes: &[u8]) {
    let wins = |bytes: &[u8]| saved(bytes).0.tallies().iter().map(|row| row.wins).sum::<u32>();
    let mut handheld = Handheld::switch_on(flash(bytes), 1);
    handheld.wait(3000);
    handheld.press(&["Easy"]);
    play(&mut handheld, true, &mut |handheld| handheld.wait(100));
    handheld.wait(2000);
    let after = &handheld.flash.bytes;
    assert_eq!((wins(after), saved(after).1), (wins(bytes) + 1, Health::Sound));
}

/// Follows a handheld's flash, and tears each of its operations in turn.
struct Cutter {
    bytes: Vec<u8>,
    cuts: u64,
}

impl Cutter {
    /// Lets time pass, an update at a time, so that no two saves are taken for one.
    fn wait(&mut self, handheld: &mut Handheld, ms: u64) {
        let end = handheld.now + ms;
        self.catch_up(handheld);
        while handheld.now < end {
            handheld.tick(end);
            self.catch_up(handheld);
        }
    }

    fn press(&mut self, handheld: &mut Handheld, labels: &[&str]) {
        for label in labels {
            handheld.tap(handheld.button(label).unwrap().center());
            self.wait(handheld, 100);
        }
    }

    fn catch_up(&mut self, handheld: &mut Handheld) {
        let operations = std::mem::take(&mut handheld.flash.backing.operations);
        if operations.is_empty() {
            return;
        }
        let (old, new) = (saved(&self.bytes), saved(&handheld.flash.bytes));
        assert_eq!(new.1, Health::Sound);
        for operation in operations {
            let mut torn = self.bytes.clone();
            operation.tear(&mut torn[operation.offset..], self.cuts);
            let found = saved(&torn);
            assert!(found == old || found == new, "a mixture at {:#x}", operation.offset);
            self.cuts += 1;
            let is_header = operation.offset % (CAPACITY / 2) < 32;
            if is_header || operation.is_erase() || self.cuts.is_multiple_of(23) {
                resume(&torn);
            }
            self.bytes[operation.offset..][..operation.bytes.len()]
                .copy_from_slice(&operation.bytes);
        }
    }
}

#[test]
fn a_cut_in_any_operation_leaves_the_old_state_or_the_new() {
    let handheld = &mut Handheld::switch_on(flash(&[]), 1);
    handheld.keeps_operations = true;
    let mut cutter = Cutter { bytes: handheld.flash.bytes.clone(), cuts: 0 };
    cutter.wait(handheld, 3000);
    let sizes = [&["Easy"][..], &["More", "Expert"], &["Hard"], &["More", "Intermediate"]];
    for round in 0.. {
        cutter.press(handheld, sizes[round % 4]);
        play(handheld, round % 3 != 0, &mut |handheld| cutter.wait(handheld, 700));
        cutter.press(handheld, if round % 3 == 0 { &["Take back", "Menu"] } else { &["Menu"] });
        cutter.press(handheld, &["Settings", ["Dark", "Light"][round % 2], "Back"]);
        cutter.wait(handheld, 2000);
        if handheld.flash.backing.erases.get(&0) == Some(&2) {
            break;
        }
    }
    assert!(cutter.cuts > 20_000, "only {} cuts", cutter.cuts);
}

fn board_with(saves: &[u8]) -> Board {
    let mut flash = Flash::loaded_with(&image("CODE.S19"));
    flash.saves()[..saves.len()].copy_from_slice(saves);
    Board::boot(flash)
}

/// Saves with a win, and an Expert game whose clock has run until the bank is low on room.
fn saves_due_to_move() -> Vec<u8> {
    let mut handheld = Handheld::switch_on(flash(&[]), 1);
    handheld.wait(3000);
    handheld.press(&["More", "Expert"]);
    play(&mut handheld, true, &mut |_| {});
    handheld.press(&["Again"]);
    handheld.tap(handheld.area_of(Cell::new(3, 3)).center());
    let mut before = Vec::new();
    while handheld.flash.bytes[CAPACITY / 2 + 32] == 0xFF {
        if handheld.flash.bytes != before {
            before = handheld.flash.bytes.clone();
        }
        handheld.now += 60_000;
        handheld.feed(Input::Tick);
    }
    before
}

#[test]
fn the_real_image_moves_between_banks_during_a_think_and_survives_a_cut_in_that() {
    let saves = saves_due_to_move();
    let continue_at = {
        let mut handheld = Handheld::switch_on(flash(&saves), 1);
        handheld.wait(3000);
        handheld.button("Continue").unwrap().center()
    };
    let think = |saves: &[u8]| {
        let mut board = board_with(saves);
        board.wait(600);
        board.tap(5, 5);
        board.tap(continue_at.x as u32, continue_at.y as u32);
        assert!(board.flash().saves()[..CAPACITY / 2] == saves[..CAPACITY / 2]);
        board.wait(3600);
        let mut states = vec![board.flash().saves().to_vec()];
        while states.last().unwrap()[CAPACITY / 2..][..4] != *b"MINE" {
            assert!(states.len() < 500, "the move does not end");
            board.wait(5);
            states.push(board.flash().saves().to_vec());
        }
        states.dedup();
        states
    };
    let what_is_kept = |bytes: &[u8]| {
        let mut handheld = Handheld::switch_on(flash(bytes), 1);
        handheld.wait(3000);
        handheld.press(&["Continue"]);
        let (saved, _) = saved(bytes);
        (handheld.tiles(), saved.tallies().to_vec(), saved.last_game().cloned())
    };
    let states = think(&saves);
    assert!(states.len() > 4, "the move took several steps");
    let after_a_cut = think(&states[states.len() / 2]);
    assert!(
        states.iter().chain(&after_a_cut).all(|state| what_is_kept(state) == what_is_kept(&saves))
    );
}

#[test]
fn the_simulator_and_the_real_image_play_on_from_version_1_saves() {
    let saves =
        flash(&std::fs::read(root().join("core/src/core_tests/version-1-full.bin")).unwrap()).bytes;
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("saves.bin"), &saves).unwrap();
    let mut player = Player::new(&["--data-dir", folder.path().to_str().unwrap()]);
    player.step("wait 3600");
    let mut board = board_with(&saves);
    repeat(&mut board, &std::mem::take(&mut player.log));
    assert_eq!(saved(board.flash().saves()), saved(&saves));
    assert_eq!(board.flash().saves()[CAPACITY / 2 + 4], 2, "it has migrated");

    player.press(&["Continue", "Hint", "Hint"]);
    player.tap(player.hinted("safe")[0]);
    player.shot("played");
    assert_shows_the_same(&mut board, &player.finish());
}
