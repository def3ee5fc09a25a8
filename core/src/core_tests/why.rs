//! `Why` on the handheld, over whole games. The rig checks that every sentence fits its caption.

use std::vec::Vec;

use super::at;
use super::rig::Rig;
use crate::Heap;
use crate::logic::deal::Deal;
use crate::logic::rules::{Cell, Layout, Size};

#[derive(Debug, Default)]
struct Seen {
    steps: u32,
    enlarged: u32,
    counts: u32,
    trials: u32,
    bolder_guesses: u32,
}

fn is_visible(rig: &Rig, cell: Cell) -> bool {
    rig.scene().visible.contains((cell.x as i32, cell.y as i32).into())
}

fn read_the_hint(rig: &mut Rig, seen: &mut Seen) {
    rig.press("Hint, Hint");
    seen.counts += u32::from(rig.text().contains("mine total"));
    seen.trials += u32::from(rig.text().contains("break a number"));
    seen.bolder_guesses += u32::from(rig.text().contains("better try"));
    if rig.has_button("Why") {
        rig.press("Why");
    }
    while rig.has_button("Close") {
        let scene = rig.scene();
        seen.steps += 1;
        if scene.cell >= 20 && !rig.has_button("Hide") {
            seen.enlarged += 1;
            let mut around = scene.clues().flat_map(|clue| scene.size.shape().neighbours(clue));
            assert!(around.all(|cell| is_visible(rig, cell)), "{}", rig.text());
        }
        if rig.has_button("Zoom") {
            rig.press("Zoom, Zoom");
        }
        rig.press("Why");
    }
}

/// It peeks where it must guess, so that every game reaches its end.
fn play(size: Size, mines: Vec<Cell>, flags: bool, seen: &mut Seen) {
    let mut rig = Rig::new();
    let layout = Layout::<Heap>::new(size.shape(), mines).unwrap();
    rig.app.play_board(&layout, Some(at(3, 3))).unwrap();
    while !rig.state().is_over() {
        read_the_hint(&mut rig, seen);
        let (mut safe, mines): (Vec<_>, Vec<_>) =
            (rig.scene().safe().collect(), rig.scene().mines().collect());
        if rig.has_button("Hide") {
            rig.press("Hide");
        }
        let covered = rig.covered(true);
        mines
            .iter()
            .filter(|mine| flags && covered.contains(mine))
            .for_each(|&mine| rig.flag(mine));
        if safe.is_empty() {
            safe.push(rig.covered(false)[0]);
        }
        for cell in safe {
            if rig.covered(false).contains(&cell) {
                rig.tap(cell);
            }
        }
    }
}

#[test]
fn every_step_fits_and_shows_all_around_its_number() {
    let largest = Size::new(30, 20, 124).unwrap();
    for (size, games) in [(Size::HARD, 30), (Size::EXPERT, 6), (largest, 12)] {
        let mut seen = Seen::default();
        for seed in 0..games {
            let mines = Deal::SafeStart.mines(size, at(3, 3), seed).unwrap();
            play(size, mines, seed % 2 == 0, &mut seen);
        }
        let ring = [at(2, 1), at(5, 2), at(4, 5), at(1, 4)];
        let far = size.shape().cells().filter(|cell| cell.x > 6 || cell.y > 6);
        play(size, ring.into_iter().chain(far.take(14)).collect(), true, &mut seen);
        assert!(seen.counts > 0 && seen.trials > 0 && seen.bolder_guesses > 0, "{size}: {seen:?}");
        assert!(seen.enlarged * 10 > seen.steps * 9, "{size}: {seen:?}");
    }
}
