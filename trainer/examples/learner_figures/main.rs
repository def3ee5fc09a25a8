//! How well the trainer serves simulated learners. It prints a table, and fails if a figure misses.

mod pupil;

use std::collections::HashMap;
use std::process::ExitCode;

use mines_core::Heap;
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use mines_trainer::learner::{
    Answer, Learner, Maker, Plan, Posed, Session, Stamp, Standing, Studies, Turn,
};
use pupil::{Dice, Pupil, middle};

const LEARNERS: u32 = 1000;
const PUZZLES_A_DAY: u32 = 30;
const MOST_PUZZLES: u32 = 5000;
const PUZZLE_MS: i64 = 20_000;
const DAY_MS: i64 = 86_400_000;

/// Real puzzles, each made once and then drawn again.
#[derive(Default)]
struct Stock {
    solver: Box<Solver<Heap>>,
    made: HashMap<(u32, Option<Lesson>, u64), Posed>,
}

impl Maker for Stock {
    fn near(&mut self, rating: u32, technique: Option<Lesson>, seed: u64) -> Posed {
        let rating = (rating + 25) / 50 * 50;
        let seed = seed % if technique.is_some() { 4 } else { 16 };
        let make = || self.solver.near(rating, technique, u64::from(rating) + seed);
        self.made.entry((rating, technique, seed)).or_insert_with(make).clone()
    }

    fn turned(&mut self, posed: &Posed, seed: u64) -> Option<Posed> {
        self.solver.turned(posed, seed)
    }

    /// A pupil plays no games.
    fn game_needing(&mut self, _: Lesson, _: u64) -> Option<u32> {
        None
    }
}

/// A pupil at the trainer. All that the trainer learns of them goes through lines of the log.
struct Desk {
    pupil: Pupil,
    learner: Learner,
    now: i64,
    puzzles: u32,
    /// How often each technique was named as the weakest.
    named: [u32; Lesson::ALL.len()],
}

impl Desk {
    /// `wins` are games without moves, which say nothing of any technique.
    fn new(pupil: Pupil, wins: u32) -> Self {
        let mut learner = Learner::default();
        let win = r#"{"type":"game","date":"1970-01-01T00:00:00Z","outcome":"won"}"#;
        (0..wins).for_each(|_| learner.add_line(win, 0));
        Self { pupil, learner, now: DAY_MS, puzzles: 0, named: Default::default() }
    }

    fn train(&mut self, plan: &Plan, stock: &mut Stock, dice: &mut Dice, until: fn(&Self) -> bool) {
        let (studies, mut session) = (Studies::default(), None);
        while !until(self) {
            let standing = Standing::new(&self.learner, &studies, self.now);
            let sitting = session
                .get_or_insert_with(|| Session::new(plan.clone(), None, &standing, dice.seed()));
            match sitting.next(&standing, stock) {
                Turn::End { .. } => session = None,
                Turn::Lesson { lesson, .. } => _ = lesson.parse().map(|it| self.pupil.reads(it)),
                Turn::Puzzle { puzzle, .. } => {
                    let right = self.pupil.solves(technique(&puzzle), puzzle.rating, dice);
                    let answer = Answer { right, helped: false, time_ms: PUZZLE_MS as u32 };
                    let stamp = Stamp { now: self.now, key: dice.seed() };
                    let line = sitting.answer(answer, &standing, stamp).line;
                    self.learner.add_line(&line.expect("an answer is logged"), self.now);
                    let weakest = Standing::new(&self.learner, &studies, self.now).weakest();
                    weakest.into_iter().for_each(|lesson| self.named[lesson as usize] += 1);
                    self.count_a_puzzle();
                }
            }
        }
    }

    fn count_a_puzzle(&mut self) {
        self.puzzles += 1;
        self.now += PUZZLE_MS;
        if self.puzzles.is_multiple_of(PUZZLES_A_DAY) {
            self.now += DAY_MS;
            self.pupil.sleeps();
        }
    }

    fn is_done(&self) -> bool {
        self.pupil.knows_all() || self.puzzles >= MOST_PUZZLES
    }
}

fn technique(puzzle: &Posed) -> Lesson {
    puzzle.lesson.parse().expect("a puzzle names its technique")
}

/// They solve 15% to 45% of the weak technique's puzzles at first, and 80% or more of the others.
/// Says whether it was named within 30 puzzles, and whether more often than any other.
fn weak_one_is_named(wins: u32, stock: &mut Stock, dice: &mut Dice) -> [bool; 2] {
    let weak = dice.lesson();
    let pupil = Pupil::new(dice, |lesson, dice| {
        let (low, high) = if lesson == weak { (-290.0, -30.0) } else { (280.0, 650.0) };
        f64::from(middle(lesson)) + dice.between(low, high)
    });
    let mut desk = Desk::new(pupil, wins);
    desk.train(&Plan::Round, stock, dice, |desk| desk.puzzles == 30);
    let named = |lesson: Lesson| desk.named[lesson as usize];
    [named(weak) > 0, Lesson::ALL.iter().all(|&other| other == weak || named(other) < named(weak))]
}

/// The truth is the rating at which they solve half of the puzzles, after those fifty.
fn rating_is_near(stock: &mut Stock, dice: &mut Dice) -> bool {
    let level = dice.between(700.0, 2200.0);
    let mut desk = Desk::new(Pupil::new(dice, |_, dice| level + dice.normal(100.0)), 0);
    desk.train(&Plan::Rated, stock, dice, |desk| desk.puzzles == 50);
    let mut solves_half = |rating: u32| {
        let puzzles = (0..16).map(|seed| stock.near(rating, None, seed));
        puzzles.map(|it| desk.pupil.chance(technique(&it), rating)).sum::<f64>() >= 8.0
    };
    let truth = 590 + 20 * (600..=2400).step_by(20).filter(|&it| solves_half(it)).count() as u32;
    desk.learner.rating().is_some_and(|rating| rating.abs_diff(truth) <= 150)
}

/// With the trainer and in a random order. There, each technique's lesson comes with its first puzzle.
fn puzzles_to_know_all(stock: &mut Stock, dice: &mut Dice) -> [u32; 2] {
    let level = dice.between(700.0, 1900.0);
    let pupil =
        Pupil::new(dice, |lesson, dice| level.midpoint(middle(lesson).into()) + dice.normal(200.0));
    let [mut trained, mut random] = [pupil.clone(), pupil].map(|pupil| Desk::new(pupil, 0));
    trained.train(&Plan::Round, stock, dice, Desk::is_done);
    while !random.is_done() {
        let lesson = dice.lesson();
        let puzzle = stock.near(middle(lesson), Some(lesson), dice.seed());
        random.pupil.reads(lesson);
        random.pupil.solves(lesson, puzzle.rating, dice);
        random.count_a_puzzle();
    }
    [trained.puzzles, random.puzzles]
}

fn main() -> ExitCode {
    let seed = std::env::args().nth(1).and_then(|seed| seed.parse::<u32>().ok()).unwrap_or(0);
    let (stock, dice) = (&mut Stock::default(), &mut Dice(u64::from(seed) << 32));
    let share = |count: usize| count as f64 * 100.0 / f64::from(LEARNERS);
    let [players, strangers] =
        [(5, "after five wins"), (0, "from an empty log")].map(|(wins, who)| {
            let runs: Vec<_> =
                (0..LEARNERS).map(|_| weak_one_is_named(wins, stock, dice)).collect();
            let [named, most] = [0, 1].map(|at| share(runs.iter().filter(|run| run[at]).count()));
            (
                format!(
                    "One weak technique is named within 30 puzzles, {who} (most often: {most:.1}%)"
                ),
                named,
            )
        });
    let rated = share((0..LEARNERS).filter(|_| rating_is_near(stock, dice)).count());
    let runs: Vec<_> = (0..LEARNERS / 10).map(|_| puzzles_to_know_all(stock, dice)).collect();
    let [trained, random] =
        [0, 1].map(|at| runs.iter().map(|run| run[at]).sum::<u32>() / runs.len() as u32);
    let saved = 100.0 * (1.0 - f64::from(trained) / f64::from(random));
    let fewer = format!("Fewer puzzles until all is known: {trained}, against {random} at random");
    let rows = [
        (&*players.0, players.1, 80.0),
        (&strangers.0, strangers.1, 80.0),
        ("The rating after 50 puzzles is within 150 of the truth", rated, 80.0),
        (&fewer, saved, 25.0),
    ];
    println!("| Simulated learners | Measured | Must reach |\n|---|---|---|");
    for (name, value, target) in rows {
        let verdict = if value < target { ": MISSED" } else { "" };
        println!("| {name} | {value:.1}% | {target}%{verdict} |");
    }
    ExitCode::from(u8::from(rows.iter().any(|(_, value, target)| value < target)))
}
