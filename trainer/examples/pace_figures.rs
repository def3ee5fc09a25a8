//! Measures the coach for speed and the review of a large game, and fails if either misses a target.

#[path = "../src/pace/tests/player.rs"]
mod player;

use std::process::ExitCode;
use std::time::Instant;

use mines_core::Heap;
use mines_core::activity::game::{Record, Setup};
use mines_core::activity::{self, Context, Profile};
use mines_core::review::Kind;
use mines_core::rules::{Cell, Move, Size, State};
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use mines_trainer::pace::{Coach, GamePace};
use player::{Dice, Player, Route};

const PLAYERS: u64 = 100;
const GAMES: usize = 30;
const SLOW_BY_MS: f64 = 500.0;
const PATTERNS: [Lesson; 5] =
    [Lesson::Reduction, Lesson::OneOne, Lesson::OneTwo, Lesson::Holes, Lesson::Triangles];

/// What was measured, its value, its target, and whether that was reached.
type Row = (String, String, &'static str, bool);

fn main() -> ExitCode {
    let [expert, beginner] = [Size::EXPERT, Size::BEGINNER].map(routes);
    // This comes first, as the process's peak memory never falls.
    let mut rows = growth(&expert);
    rows.push(naming("with one slow pattern, Expert", &expert, &PATTERNS));
    rows.push(naming("with no slow pattern, Expert", &expert, &[]));
    rows.push(naming("with no slow pattern, Beginner", &beginner, &[]));
    rows.push(large_review());
    println!("| | Measured | Must reach |\n|---|--:|--:|");
    for (what, value, target, is_met) in &rows {
        println!("| {what} | {value}{} | {target} |", if *is_met { "" } else { " MISSED" });
    }
    if rows.iter().all(|row| row.3) { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// First those played without flags, and then as many with them.
fn routes(size: Size) -> Vec<Route> {
    let dice = &mut Dice::new(0);
    (0..200).map(|index| Route::new(size, index >= 100, dice)).collect()
}

fn coach<'a>(player: &mut Player, routes: impl Iterator<Item = &'a Route>) -> Option<Lesson> {
    let (mut coach, solver) = (Coach::default(), &mut Solver::default());
    for route in routes {
        let game = GamePace::of(&player.play(route), solver).expect("it has moves");
        coach.add(&game, "a game");
    }
    coach.advice().practise
}

fn naming(who: &str, routes: &[Route], patterns: &[Lesson]) -> Row {
    let is_right = |&seed: &u64| {
        let slow_at = patterns.iter().copied().cycle().nth(seed as usize);
        let own = routes.chunks(routes.len() / 2).nth(seed as usize % 2).expect("two halves");
        let games = own.iter().cycle().skip(seed as usize * 7).take(GAMES);
        coach(&mut Player::new(seed, slow_at.map(|it| (it, SLOW_BY_MS))), games) == slow_at
    };
    let right = (0..PLAYERS).filter(is_right).count() as u64;
    let what = format!("The coach is right about a simulated player {who}, {GAMES} games");
    let (least, target) = if patterns.is_empty() { (95, "95%") } else { (90, "90%") };
    (what, format!("{right} of {PLAYERS}"), target, 100 * right >= least * PLAYERS)
}

fn growth(routes: &[Route]) -> Vec<Row> {
    let run = |games: usize| {
        let seconds = |_| {
            let began = Instant::now();
            coach(&mut Player::new(0, None), routes.iter().step_by(2).cycle().take(games));
            began.elapsed().as_secs_f64()
        };
        ((0..3).map(seconds).fold(f64::MAX, f64::min), peak_kib())
    };
    let (few, many) = (run(100), run(1000));
    let times = many.0 / few.0;
    let cost = format!("{times:.1} times, {:.1} s", many.0);
    let mut rows = vec![(
        "The cost of 1,000 Expert games, against 100".into(),
        cost,
        "11 times",
        times <= 11.0,
    )];
    if let Some(more) = many.1.zip(few.1).map(|(many, few)| many.saturating_sub(few)) {
        rows.push((
            "Their peak memory, beyond that of 100".into(),
            format!("{more} KiB"),
            "512 KiB",
            more <= 512,
        ));
    }
    rows
}

/// Only Linux tells.
fn peak_kib() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    peak.trim_end_matches("kB").trim().parse().ok()
}

/// Every safe cell of a 160x160 board is dug, in no order.
fn large_review() -> Row {
    let (size, dice) = (Size::new(160, 160, 5120).expect("the mines fit"), &mut Dice::new(0));
    let layout = dice.layout(size);
    let safe = dice.shuffled(size.shape().cells().filter(|&cell| !layout.is_mine(cell)));
    let digs = (0..).step_by(25).zip([Cell::new(0, 0)].into_iter().chain(safe).map(Move::Dig));
    let record = Setup::<Heap>::loaded(&layout, None).and_then(|it| Record::of_moves(it, digs));

    let (mut profile, mut solver, began) = (Profile::new(0), Solver::default(), Instant::now());
    let cx = &mut Context::new(&mut profile, &mut solver);
    let mut coach = record.and_then(|it| activity::Coach::of(it, cx)).expect("the board fits");
    coach.finish_review(cx);
    let (findings, seconds) = (coach.stops(cx).len(), began.elapsed().as_secs_f64());
    let review = coach.whole_review().expect("it is finished");
    let what = format!(
        "The review of {} scattered digs on 160x160: {findings} findings, {} of them too complex",
        review.steps(),
        review.count(Kind::NotJudged)
    );
    (what, format!("{seconds:.1} s"), "5 s", seconds <= 5.0 && review.state() == State::Won)
}
