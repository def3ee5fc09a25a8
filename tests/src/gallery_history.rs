//! Pictures of the statistics and the history, as games add up.

use mines_core::rules::{Cell, State, tile};

use crate::person::{Dice, Handheld, flash};
use crate::picture::Picture;

/// Each with its name.
pub fn pictures(theme: &str) -> Vec<(String, Picture)> {
    let (mut handheld, mut dice) = (Handheld::switch_on(flash(&[]), 1), Dice::new(1));
    let mut pictures = Vec::new();
    handheld.wait(3000);
    handheld.press(&["Settings", theme, "Back"]);
    for games in 0..=50 {
        if games > 0 {
            handheld.press(if games % 10 == 7 { &["Easy"] } else { &["More", "Beginner"] });
            let loses = games == 3 || (games > 1 && dice.one_in(3));
            play(&mut handheld, &mut dice, 2400 - 25 * games, loses);
            handheld.press(&["Menu"]);
        }
        if ![0, 1, 5, 50].contains(&games) {
            continue;
        }
        handheld.press(&["Statistics"]);
        pictures.push((format!("chart-of-{games}"), handheld.picture()));
        if games == 50 {
            handheld.press(&["Speed"]);
            pictures.push(("chart-of-speed".into(), handheld.picture()));
            handheld.press(&["History"]);
            pictures.push(("history".into(), handheld.picture()));
        } else {
            handheld.tap((0, 0).into());
        }
    }
    pictures
}

/// Digs at random, with a think of up to `think_ms` each time. A loser's third dig is a mine.
fn play(handheld: &mut Handheld, dice: &mut Dice, think_ms: u32, loses: bool) {
    handheld.tap(handheld.area_of(Cell::new(3, 3)).center());
    handheld.wait(500);
    let layout = handheld.app.board().expect("the mines are laid").0.clone();
    let mut digs = 1;
    while handheld.glance().1 == Some(State::Playing) {
        digs += 1;
        let covered = layout.shape().cells().zip(handheld.tiles());
        let cells: Vec<_> = covered
            .filter(|&(cell, shown)| {
                shown == tile::UNREVEALED && layout.is_mine(cell) == (loses && digs == 3)
            })
            .map(|(cell, _)| cell)
            .collect();
        handheld.wait((think_ms + dice.below(think_ms)).into());
        handheld.tap(handheld.area_of(dice.pick(&cells).expect("a cell is left")).center());
    }
}
