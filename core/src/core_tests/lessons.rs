//! The lessons' page: its buttons, its captions and its saves. The rules are in `activities`.

use std::vec::Vec;

use super::at;
use super::play::easy;
use super::rig::Rig;
use crate::Heap;
use crate::logic::deal::Grade;
use crate::logic::rules::{Cell, Position, tile};
use crate::logic::solver::Solver;
use crate::logic::teach::Lesson;

/// The covered cells of the puzzle on screen, each with its chance of a mine.
fn chances(rig: &Rig) -> Vec<(Cell, f64)> {
    let (size, tiles): (_, Vec<_>) = (rig.scene().size, rig.scene().tiles().collect());
    let mut solver = Solver::<Heap>::default();
    let odds = solver.odds(Position::new(size, &tiles).unwrap()).unwrap();
    let covered = size.shape().cells().zip(&tiles).filter(|(_, shown)| **shown == tile::UNREVEALED);
    covered.map(|(cell, _)| (cell, odds.chance(cell).unwrap())).collect()
}

fn cells_with(rig: &Rig, wanted: impl Fn(f64) -> bool) -> Vec<Cell> {
    chances(rig).into_iter().filter(|(_, chance)| wanted(*chance)).map(|(cell, _)| cell).collect()
}

fn press_and_wait(rig: &mut Rig, labels: &str) {
    rig.press(labels);
    while rig.app.board_scene().is_none() || rig.text().contains("Making") {
        rig.wait(10);
    }
}

fn at_a_puzzle(lesson: Lesson) -> Rig {
    let mut rig = easy();
    press_and_wait(&mut rig, &std::format!("Menu, Learn, {}", lesson.title()));
    press_and_wait(&mut rig, "Skip");
    rig
}

/// By the screen alone, with the solver for a mind.
fn solve(rig: &mut Rig) {
    if rig.text().contains("least likely") {
        let (cell, _) = chances(rig).into_iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
        rig.tap(cell);
        return;
    }
    let safe = cells_with(rig, |chance| chance == 0.0);
    for mine in cells_with(rig, |chance| chance == 1.0) {
        if rig.text().contains("To flag") {
            rig.hold(rig.pixel(mine), 500);
            rig.feed(crate::handheld::app::Input::Lift);
        }
    }
    while rig.text().contains("that is a chord") {
        let number = rig.scene().clues().next().unwrap();
        rig.tap(number);
    }
    safe.into_iter().for_each(|cell| rig.tap(cell));
}

#[test]
fn every_lesson_is_played_through_and_leaves_the_game_alone() {
    let mut rig = easy();
    rig.press("Menu, Learn");
    let before = rig.stored();
    assert!(!rig.has_button("Drill"));
    press_and_wait(&mut rig, "All mines");
    for &lesson in Lesson::ALL {
        rig.assert_says(lesson.examples()[0].sentence);
        rig.press("Example");
        while rig.has_button("Close") {
            rig.press("Why");
        }
        press_and_wait(&mut rig, "Try it");
        for run in 1..5 {
            solve(&mut rig);
            rig.assert_says(&std::format!("{run} in a row"));
            assert_eq!(rig.stored().profile.kept.mastery.run(lesson), run);
            press_and_wait(&mut rig, "Next");
        }
        solve(&mut rig);
        rig.assert_says("Mastered");
        let mut playing = rig.fork();
        playing.press("Play");
        playing.assert_says("counts as a loss");
        playing.tap(at(3, 3));
        playing.wait(2000);
        assert_eq!(playing.stored().profile.kept.in_hand.unwrap().setup().grade, lesson.grade());
        press_and_wait(&mut rig, "Next lesson");
    }
    let mut techniques = std::collections::BTreeSet::new();
    for _ in 0..12 {
        solve(&mut rig);
        rig.assert_says("The technique was");
        techniques.insert(rig.text());
        press_and_wait(&mut rig, "Next");
    }
    assert!(techniques.len() > 4, "the drill mixes them");
    rig.press("Back");
    assert_eq!(rig.text().matches("Mastered").count(), 12);
    let after = rig.stored();
    assert_eq!(
        (&after.kept().in_hand, &after.kept().stats),
        (&before.kept().in_hand, &before.kept().stats)
    );
}

#[test]
fn a_hint_adds_nothing_to_the_run_and_a_run_outlasts_power_off() {
    let mut rig = at_a_puzzle(Lesson::AllSafe);
    rig.press("Hint, Close");
    solve(&mut rig);
    assert_eq!(rig.stored().profile.kept.mastery.run(Lesson::AllSafe), 0);
    press_and_wait(&mut rig, "Next");
    solve(&mut rig);
    press_and_wait(&mut rig, "Next");
    rig.tap(cells_with(&rig, |chance| chance == 0.0)[0]);
    rig.assert_says("this time chord");
    let mut rig = rig.after_a_cut();
    rig.press("Learn");
    rig.assert_says("All safe|1 of 5");
}

/// The rig checks that every sentence fits its caption.
#[test]
fn why_walks_every_proof_forwards_and_back_on_every_kind_of_layout() {
    let largest = "More, Custom, Width +5, Width +5, Width +5, Width +5, Height +5, Height +5, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Mines +10, Play";
    for (labels, grade) in [
        ("Hard", Grade::Counting),
        ("More, Expert", Grade::Chains),
        (largest, Grade::Pairs),
        ("More, Intermediate, Zoom", Grade::Chains),
    ] {
        let mut rig = Rig::new();
        rig.app.override_grade(grade);
        rig.press(labels);
        rig.tap(at(5, 5));
        rig.wait(3000);
        let mut longest = 0;
        while !rig.state().is_over() {
            rig.press("Hint, Hint");
            let (answer, safe) = (rig.text(), rig.scene().safe().collect::<Vec<_>>());
            let mut sentences = Vec::new();
            while rig.has_button("Why") && !rig.text().contains("Done") {
                rig.press("Why");
                sentences.push(rig.text());
                assert!(!rig.text().contains("left 1"));
            }
            longest = longest.max(sentences.len());
            for sentence in sentences.iter().rev().skip(1) {
                rig.press("Previous");
                assert_eq!(&rig.text(), sentence);
            }
            if !sentences.is_empty() {
                rig.press("Close");
                assert_eq!(
                    rig.text().split('|').skip(2).collect::<Vec<_>>(),
                    answer.split('|').skip(2).collect::<Vec<_>>()
                );
            }
            if rig.has_button("Hide") {
                rig.press("Hide");
            }
            let visible = rig.scene().visible;
            rig.tap(
                *safe
                    .iter()
                    .find(|cell| visible.contains((cell.x as i32, cell.y as i32).into()))
                    .unwrap(),
            );
        }
        assert!(longest >= 2, "{labels}: the longest proof had {longest} steps");
        assert_eq!(rig.state(), crate::logic::rules::State::Won);
    }
}

#[test]
fn a_hint_leads_to_its_lesson_and_back() {
    let mut rig = Rig::playing("*..* .... ....");
    rig.tap(at(0, 2));
    let before = rig.rows();
    rig.press("Hint, Hint");
    rig.assert_says("Related lesson: 1-1.");
    press_and_wait(&mut rig, "Why, Lesson");
    rig.assert_says(Lesson::OneOne.examples()[0].sentence);
    rig.press("Back");
    assert_eq!((rig.app.screen_name(), rig.rows()), ("game", before));
}

/// The rig checks that every sentence fits its caption.
#[test]
fn every_wrong_answer_is_shown_and_saved() {
    let mut rig = at_a_puzzle(Lesson::OneTwo);
    solve(&mut rig);
    press_and_wait(&mut rig, "Next");
    for (cell, chance) in chances(&rig) {
        let (mut dug, mut flagged) = (rig.fork(), rig.fork());
        dug.tap(cell);
        flagged.flag(cell);
        for (mut rig, right_chance) in [(dug, 0.0), (flagged, 1.0)] {
            if chance != right_chance {
                rig.assert_says("Not quite");
                assert_eq!(rig.has_button("Why"), chance % 1.0 == 0.0);
                assert_eq!(rig.stored().profile.kept.mastery.run(Lesson::OneTwo), 0);
                rig.press("Solution");
                assert!(rig.scene().safe().count() > 0);
                rig.press("Why");
                while rig.has_button("Close") {
                    rig.press("Why");
                }
                rig.press("Try again");
                solve(&mut rig);
                rig.assert_says("a second try");
            }
        }
    }
    let mut rig = at_a_puzzle(Lesson::Guessing);
    let (riskiest, _) = chances(&rig).into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    rig.tap(riskiest);
    rig.assert_says("Not the safest|Each covered cell");
}
