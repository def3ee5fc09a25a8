//! Problems against brute force and a plain grader.

pub(crate) mod plain;

use mines_core::deal::Grade;
use mines_core::teach::PuzzleMaker;
use plain::Plain;

use super::*;

#[track_caller]
pub(crate) fn confirm(problem: &Problem) {
    let rows = problem.rows();
    let [safe, sure, safest] = Plain::new(&rows, problem.mines()).answers().expect(&rows);
    assert_eq!((&problem.safe, &problem.sure), (&safe, &sure), "{rows}");
    if problem.task() == Task::Guess {
        assert_eq!(problem.safest, safest, "{rows}");
    }
    assert!(!problem.answers().is_empty() && RATINGS.contains(&problem.rating), "{rows}");
}

#[test]
fn rated_problems_are_right_and_need_more_logic_as_the_rating_rises() {
    let solver = &mut Solver::default();
    let mut shares = Vec::new();
    for rating in RATINGS.step_by(100) {
        let mut grades = Vec::new();
        for seed in 0..if rating < 2000 || rating == 2400 { 100 } else { 25 } {
            let problem = Problem::near(rating, None, seed + u64::from(rating) * 100, solver);
            assert!(problem.rating.abs_diff(rating) <= NEAR && problem.task() == Task::Dig);
            assert!(problem.position().tiles().len() <= 144);
            assert_eq!(
                Problem::read(&problem.rows(), problem.mines(), solver),
                Ok(problem.clone())
            );
            confirm(&problem.turned(seed as u8));
            grades.push(Plain::new(&problem.rows(), problem.mines()).grade());
        }
        let count = |wanted: &[Grade]| grades.iter().filter(|it| wanted.contains(it)).count();
        match rating {
            600 => shares.push(count(&[Grade::Singles])),
            1200 => shares.push(count(&[Grade::Pairs])),
            1800 | 2400 => shares.push(count(&[Grade::Chains, Grade::Counting])),
            _ => {}
        }
    }
    assert!(shares.len() == 4 && shares.iter().all(|&share| share >= 90), "{shares:?}");
}

#[test]
fn each_technique_comes_when_asked_for_and_its_lesson_is_rated_like_it() {
    let solver = &mut Solver::default();
    for &lesson in Lesson::ALL {
        let (least, most) = ratings_of(lesson).into_inner();
        for seed in 0..16 {
            let problem = Problem::near(seed as u32 * 200, Some(lesson), seed, solver);
            let of_lesson =
                Problem::of_puzzle(&PuzzleMaker::new(lesson, seed).finish(solver), solver);
            for problem in [problem, of_lesson] {
                assert_eq!(problem.technique, lesson);
                let is_a_plain_count = lesson == Lesson::Counting && problem.rating < 1300;
                assert!(is_a_plain_count || (least..=most + 350).contains(&problem.rating));
                confirm(&problem.turned(seed as u8));
            }
        }
    }
}

#[test]
fn there_are_eight_ways_to_turn_one_and_its_answers_turn_too() {
    let problem = Problem::read("..../111./0011", 2, &mut Solver::default());
    assert!(problem.is_ok_and(|problem| problem.turned(0) == problem));
    let problem = Problem::near(1200, None, 1, &mut Solver::default());
    let ways: std::collections::BTreeSet<_> = (0..16).map(|it| problem.turned(it).rows()).collect();
    assert_eq!(ways.len(), 8);
    let answer = problem.turned_cell(problem.safe[0], 5);
    assert!(problem.turned(5).answers().contains(&answer));
}

#[test]
fn reading_drops_unprovable_flags_and_names_what_is_wrong() {
    let read = |rows, mines| Problem::read(rows, mines, &mut Solver::default());
    let guess = read("F./11", 1).unwrap();
    assert_eq!((&*guess.rows(), guess.task()), ("../11", Task::Guess));
    assert_eq!(read("1.", 1).unwrap().task(), Task::Flag);
    for (rows, mines, cause) in [
        ("", 1, "no rows"),
        ("1./1", 1, "the row has 1 cells"),
        ("1é", 1, "is not a cell"),
        ("1.", 9, "9 mines do not fit"),
        ("8.", 1, "impossible"),
        ("1F", 1, "nothing is left"),
    ] {
        let error = read(rows, mines).unwrap_err().to_string();
        assert!(error.contains(cause), "{rows}: {error}");
    }
}
