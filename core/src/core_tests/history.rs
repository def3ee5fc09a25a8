//! The last games: their saving and their screens. The causes are in `activities`.

use std::vec::Vec;

use super::migration::VERSION_1_FULL;
use super::play::easy;
use super::rig::Rig;
use super::saves::assert_stored_whole;
use super::{at, flash, layout};
use crate::activity::history::{CAPACITY, Ending, History, PastGame};
use crate::handheld::app::{Input, Key};
use crate::handheld::store::{Health, Journal, Saved, Urgency};
use crate::logic::rules::{Cell, Size};
use crate::logic::teach::Lesson;

/// Opened at its bottom left, it shows 1-2-1 along a wall.
const WALL: &str = ".*.*. ..... .....";

fn endings(saved: &Saved) -> Vec<Ending> {
    saved.history().iter().map(|game| game.ending).collect()
}

fn open(rig: &mut Rig, mines: &str, start: Cell) {
    rig.app.play_board(&layout(mines), Some(start)).unwrap();
    rig.wait(10);
}

/// A handheld whose saves hold these changes to a game that was won.
fn with_games(changes: impl Iterator<Item = impl Fn(&mut PastGame)>) -> Rig {
    let mut rig = easy();
    rig.win();
    let (mut journal, mut saved) = (Journal::default(), Saved::default());
    journal.mount(&mut rig.flash, &mut saved);
    let won = saved.history()[0].clone();
    for change in changes {
        let mut game = won.clone();
        change(&mut game);
        saved.profile.kept.history.push(game);
    }
    journal.save(&mut rig.flash, &saved, Urgency::Result);
    rig.after_a_cut()
}

#[test]
fn a_verdict_does_not_delay_the_result_and_is_never_lost() {
    let mut rig = Rig::new();
    open(&mut rig, WALL, at(0, 2));
    rig.lose();
    assert_eq!(endings(&rig.stored()), [Ending::NotJudged], "it is saved with the result");
    let afterwards: [fn(&mut Rig); 4] = [
        |rig| *rig = rig.after_a_cut(),
        |rig| rig.power_cycle(),
        |rig| rig.keys(&[Key::F2]),
        |rig| {
            rig.press("Take back");
            rig.win();
        },
    ];
    for then in afterwards {
        let mut rig = rig.fork();
        then(&mut rig);
        assert_eq!(endings(&rig.stored()), [Ending::Mine]);
    }
}

#[test]
fn a_forfeit_is_kept_and_practice_is_not() {
    let mut rig = easy();
    let mines = rig.covered(true);
    rig.press("Menu, Hard");
    rig.tap(at(4, 4));
    rig.win();
    rig.press("Retry");
    rig.win();
    let saved = rig.stored();
    assert_eq!(endings(&saved), [Ending::Forfeited, Ending::Won]);
    let [left, won] = saved.history() else { unreachable!() };
    assert!(left.mines().eq(mines.clone()) && left.solved_bbbv < left.bbbv);
    assert_eq!((won.size, won.start(), won.solved_bbbv), (Size::HARD, Some(at(4, 4)), won.bbbv));

    rig.power_cycle();
    rig.press("Statistics, History");
    rig.assert_says("Lost: left unfinished");
    rig.press("Play 2");
    assert_eq!((rig.covered(true), rig.app.board().unwrap().1), (mines, Some(at(3, 3))));
    rig.win();
    rig.assert_says("Practice");
    assert_eq!((rig.stored().history(), rig.totals(Size::EASY)), (saved.history(), (0, 1)));
}

#[test]
fn the_last_fifty_outlast_moves_between_banks_and_rows_that_run_out() {
    let (mut rig, mut sizes) = (Rig::new(), Vec::new());
    while rig.erases() < 20 {
        let mines = 1 + sizes.len() % 90;
        let cells = "*".repeat(mines) + &".".repeat(600 - mines);
        let rows: Vec<_> = (0..20).map(|row| &cells[30 * row..][..30]).collect();
        rig.app.play_board(&layout(&rows.join(" ")), None).unwrap();
        rig.lose();
        rig.wait(if sizes.len() % 3 == 0 { 1500 } else { 0 });
        sizes.push(Size::preset(30, 20, mines as u32));
        assert_stored_whole(&rig);
    }
    let kept: Vec<_> = rig.stored().history().iter().map(|game| game.size).collect();
    assert_eq!(kept, sizes[sizes.len() - CAPACITY..]);
}

#[test]
fn an_old_save_has_no_history_and_reset_clears_it() {
    let mut rig = Rig::on(flash(VERSION_1_FULL));
    rig.press("Statistics");
    assert!(rig.stored().history().is_empty() && !rig.has_button("History"));

    let mut rig = easy();
    rig.lose();
    rig.press("Menu, Statistics, Reset, Erase");
    assert_eq!(rig.stored().profile.kept.history, History::default());
    rig.keys(&[Key::F2]);
    rig.tap(at(3, 3));
    rig.win();
    assert_eq!(endings(&rig.stored()), [Ending::Won]);
}

#[test]
fn an_impossible_game_is_left_out() {
    let changes: [fn(&mut PastGame); 4] = [
        |game| game.start = Some(49),
        |game| game.solved_bbbv = 5000,
        |game| game.mines.0[0] ^= 1,
        |game| game.size = Size::preset(31, 2, 12),
    ];
    for change in changes {
        let rig = with_games([change].into_iter());
        assert_eq!((rig.health, rig.stored().history().len()), (Health::Damaged, 1));
    }
}

#[test]
fn statistics_open_on_the_size_played_last() {
    let mut rig = easy();
    rig.win();
    rig.press("Menu, More, Expert");
    rig.tap(at(9, 9));
    rig.wait(1000);
    rig.lose();
    rig.press("Menu, Statistics");
    rig.assert_says("Expert|Recent wins: 0 of 1 (0%)");
    rig.assert_says("Easy|Wins|1|Losses|0");
    rig.press("Details");
    rig.assert_says("Expert");
}

#[test]
fn the_longest_words_and_numbers_fit() {
    use Ending::{ForcedGuess, Forfeited, Mine, NeedlessGuess, UnavoidableGuess, Won};
    for (second, third) in [(UnavoidableGuess, Mine), (Mine, Forfeited), (ForcedGuess, Forfeited)] {
        let endings = [NeedlessGuess, second, third, Ending::NotJudged];
        let mut rig = with_games((0..CAPACITY).map(|index| {
            move |game: &mut PastGame| {
                game.size = Size::preset(30, 20, 200);
                game.mines.0 = core::array::from_fn(|word| if word < 10 { 0xF_FFFF } else { 0 });
                game.start = None;
                game.ending = if index < 44 { endings[index % 4] } else { Won };
                game.lesson = (index < 12).then_some(Lesson::ThreeNumbers);
                game.time_ms = [0, 1, 5_999_999][index % 3];
            }
        }));
        rig.press("Statistics");
        rig.assert_says("Recent wins: 6 of 25 (24%)|99:59.99");
        rig.assert_says("11 needless guesses");
        rig.assert_says("11 more.\nThe lesson \"Three numbers\" could have saved 12.");
        rig.press("Lesson");
        rig.wait(500);
        assert_eq!(rig.app.screen_name(), "lesson");
        rig.assert_says("Three numbers");
        rig.keys(&[Key::Escape]);
        rig.press("Speed, Time, History");
        while rig.has_button("Next") {
            rig.press("Next");
        }
        rig.assert_says("46-50 of 50");
        rig.feed(Input::Key(Key::Escape));
        assert_eq!(rig.app.screen_name(), "statistics");
    }
}
