//! Answers, runs and mastery.

use std::vec::Vec;

use super::Player;
use crate::activity::{Face, Refusal, Role};
use crate::logic::rules::{Cell, tile};
use crate::logic::teach::Lesson;

pub fn at_a_puzzle(lesson: Lesson) -> Player {
    let mut player = Player::new();
    player.learns(Some(lesson)).is_told(lesson.examples()[0].sentence).does("skip");
    player
}

/// The covered cells, each with its chance of a mine, from the least to the greatest.
pub fn chances(player: &Player) -> Vec<(Cell, f64)> {
    let (position, mut solver) = (player.sight().position(), player.solver.clone());
    let odds = solver.odds(position).unwrap();
    let cells = position.size().shape().cells().zip(position.tiles());
    let covered = cells.filter(|(_, shown)| **shown == tile::UNREVEALED);
    let mut chances: Vec<_> = covered.map(|(cell, _)| (cell, odds.chance(cell).unwrap())).collect();
    chances.sort_by(|a, b| a.1.total_cmp(&b.1));
    chances
}

fn solve(player: &mut Player) {
    for (cell, chance) in chances(player) {
        if chance % 1.0 == 0.0 && player.sight().takes_moves {
            player.acts(if chance == 0.0 { "dig" } else { "flag" }, cell).unwrap();
        }
    }
}

fn run(player: &Player, lesson: Lesson) -> u8 {
    player.profile.mastery().run(lesson)
}

#[test]
fn a_wrong_answer_shows_why_and_ends_the_run() {
    let mut player = at_a_puzzle(Lesson::OneTwo);
    solve(&mut player);
    assert_eq!(run(player.does("next"), Lesson::OneTwo), 1);
    let chances = chances(&player);
    let (safe, mine) = (chances[0].0, chances[chances.len() - 1].0);
    let (unsure, _) = *chances.iter().find(|(_, chance)| chance % 1.0 > 0.0).unwrap();
    let answered = |verb, cell| {
        let mut player = player.clone();
        player.acts(verb, cell).unwrap();
        assert_eq!(run(&player, Lesson::OneTwo), 0);
        player
    };

    let mut dug = answered("dig", mine);
    let slides = dug.is_told("sure to be a mine").does("why").sight().step().unwrap().count;
    for _ in 1..slides {
        dug.does("why");
    }
    assert!(dug.marked(Role::Mine).contains(&mine));
    answered("flag", safe).is_told("sure to be safe");

    for verb in ["dig", "flag"] {
        let mut wrong = answered(verb, unsure);
        let sketched = wrong.is_told("Suppose").showing(Face::SupposedMine);
        let (tiles, shape) = (wrong.tiles(), wrong.sight().shape());
        let is_mine =
            |cell: &Cell| sketched.contains(cell) || tiles[shape.index(*cell)] == tile::FLAG;
        assert_eq!(is_mine(&unsure), verb == "dig");
        assert_eq!(wrong.showing(Face::Mine), []);
        for number in wrong.marked(Role::Clue) {
            let around = shape.neighbours(number).filter(is_mine).count();
            assert_eq!(wrong.sight().number(number), Some(around as u8));
        }
    }
}

#[test]
fn a_hint_adds_nothing_to_the_run_and_every_second_all_safe_is_a_chord() {
    let mut player = at_a_puzzle(Lesson::AllSafe);
    solve(player.does("hint, close"));
    assert_eq!(run(player.is_told("does not add"), Lesson::AllSafe), 0);
    solve(player.does("next"));
    assert_eq!(run(player.does("next"), Lesson::AllSafe), 1);
    assert_eq!(player.acts("dig", chances(&player)[0].0), Err(Refusal::ChordInstead));
}

#[test]
fn guessing_shows_the_odds_either_way() {
    let player = at_a_puzzle(Lesson::Guessing);
    let chances = chances(&player);
    let (safest, riskiest) = (chances[0].0, chances[chances.len() - 1].0);
    for (cell, title) in [(safest, "Right|"), (riskiest, "Not the safest|")] {
        let mut player = player.clone();
        assert_eq!(player.acts("flag", cell), Err(Refusal::NoSureMine));
        player.acts("dig", cell).unwrap();
        player
            .is_told(title)
            .is_told("Each covered cell shows its chance of a mine. The lowest is");
        assert!(player.sight().odds_of(cell).is_some());
    }
}

#[test]
fn five_in_a_row_master_a_lesson_for_good_and_lead_to_a_real_board() {
    let mut player = at_a_puzzle(Lesson::OneOne);
    for _ in 0..4 {
        solve(&mut player);
        assert_eq!(player.tries("real board"), Err(Refusal::NotOffered));
        player.does("next");
    }
    solve(&mut player);
    let mut playing = player.is_told("Mastered").clone();
    assert_eq!(playing.does("real board").status().grade, Lesson::OneOne.grade());

    let safe = chances(player.does("next"))[0].0;
    player.acts("flag", safe).unwrap();
    assert!(player.is_told("Not quite").profile.mastery().is_mastered(Lesson::OneOne));
    solve(player.learns(None));
    player.is_told("The technique was 1-1");
}
