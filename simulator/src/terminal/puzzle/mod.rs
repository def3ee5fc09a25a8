//! `mines puzzle`.

mod own;
mod sheet;

use std::ffi::OsString;
use std::io::Write;

use anyhow::{Result, bail};
use mines_core::deal::next_seed;
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson, PuzzleMaker};
use mines_trainer::puzzle::{NEAR, Problem, RATINGS, ratings_of};

use crate::exit::Usage;

#[derive(clap::Args)]
pub struct Arguments {
    /// all-mines, all-safe, 1-1, 1-2, reduction, 1-2-1, holes, triangles, counting, three-numbers, chains or guessing
    #[arg(required_unless_present_any = ["rating", "from"])]
    lesson: Option<Lesson>,
    /// Positions from play within 150 of this rating, from 600 to 2400
    #[arg(long, value_name = "N", value_parser = rating, allow_negative_numbers = true)]
    rating: Option<u32>,
    /// The mistakes in these replays, sets of them, or folders; - is standard input
    #[arg(long, value_name = "REPLAY", num_args = 1.., conflicts_with_all = ["lesson", "rating", "seed"])]
    from: Vec<OsString>,
    /// How many puzzles [default: 1, or all the mistakes]
    #[arg(long, value_name = "N")]
    count: Option<u64>,
    /// Seeds the generator
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Print JSON, one puzzle a line
    #[arg(long)]
    json: bool,
}

fn rating(text: &str) -> Result<u32, String> {
    let rating = text.parse().ok().filter(|rating| RATINGS.contains(rating));
    rating.ok_or(format!(
        "a rating is a whole number from {} to {}",
        RATINGS.start(),
        RATINGS.end()
    ))
}

pub fn run(arguments: Arguments, out: &mut dyn Write) -> Result<()> {
    let Arguments { lesson, rating, from, count, seed, json } = arguments;
    if !from.is_empty() {
        return own::run(&from, count.unwrap_or(u64::MAX), json, out);
    }
    if let Some((lesson, rating)) = lesson.zip(rating) {
        let (least, most) = ratings_of(lesson).into_inner();
        if !(least..=most).contains(&rating) {
            let range = format!("{lesson} puzzles are rated from {least} to {most}");
            bail!(Usage(format!("{range}; ask for such a rating, or leave out the lesson")));
        }
    }
    let first = seed.unwrap_or_else(crate::fresh_seed);
    // The answers make each puzzle again, so that a long sheet takes no more memory.
    let puzzles = || (1..=count.unwrap_or(1)).zip(make(lesson, rating, first));
    if json {
        return puzzles()
            .try_for_each(|(_, (it, _))| sheet::write_json(out, Default::default(), &it));
    }
    let rated = rating.map(|rating| format!("Puzzles rated near {rating}"));
    let title: Vec<_> = lesson.map(Lesson::title).into_iter().chain(rated.as_deref()).collect();
    writeln!(out, "{} (seed {first})\n", title.join(": "))?;
    let idea =
        lesson.map_or("A rating comes from the easiest proof, not from people.", Lesson::idea);
    let task = match lesson {
        Some(Lesson::Guessing) => "In each puzzle, find the covered cell that is safest to dig.",
        Some(Lesson::AllMines) => "In each puzzle, find every cell that must be a mine.",
        _ if rating.is_some() => "In each puzzle, find a cell that must be safe.",
        _ => "In each puzzle, find every cell that must be safe or must be a mine.",
    };
    writeln!(out, "{}\n\n{task}\n{}", super::wrapped(idea, sheet::COLUMNS), sheet::KEY)?;
    for (number, (puzzle, _)) in puzzles() {
        let about = rating.map(|_| format!("Rated {}.", puzzle.rating));
        sheet::write_question(out, number, &puzzle, about.as_deref())?;
    }
    writeln!(out, "\nAnswers")?;
    let solver = &mut Solver::default();
    puzzles()
        .try_for_each(|(number, (it, goal))| sheet::write_answer(out, number, &it, goal, solver))
}

/// Endless puzzles, each with what its answer proves.
fn make(
    lesson: Option<Lesson>,
    rating: Option<u32>,
    first: u64,
) -> impl Iterator<Item = (Problem, Option<Goal>)> {
    let mut solver = Solver::default();
    let seeds = std::iter::successors(Some(first), |&seed| Some(next_seed(seed)));
    seeds.filter_map(move |seed| {
        let Some(rating) = rating else {
            let puzzle = PuzzleMaker::new(lesson?, seed).finish(&mut solver);
            return Some((Problem::of_puzzle(&puzzle, &mut solver), puzzle.goal()));
        };
        let problem = Problem::near(rating, lesson, seed, &mut solver);
        let goal = problem.goal();
        (problem.rating.abs_diff(rating) <= NEAR).then_some((problem, goal))
    })
}
