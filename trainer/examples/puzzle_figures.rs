//! Rated puzzles against brute force and a plain grader, and the time that one takes natively.

#[path = "../src/puzzle/tests/plain.rs"]
mod plain;

use std::process::ExitCode;
use std::time::Instant;

use mines_core::deal::Grade;
use mines_core::solver::Solver;
use mines_trainer::puzzle::{NEAR, Problem, RATINGS};
use plain::Plain;

const PUZZLES: usize = 1000;
/// A quarter of what the browser may take, which leaves room for wasm that is built for size.
const MOST_MS: f64 = 25.0;

fn main() -> ExitCode {
    let (solver, mut is_met) = (&mut Solver::default(), true);
    println!(
        "| Rating | Confirmed | Singles | Pairs | Chains | Counting | Median | p99 | Must reach |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    for rating in RATINGS.step_by(300) {
        let (mut times, mut grades, mut confirmed) = (Vec::new(), [0; 4], 0);
        for seed in 0..PUZZLES {
            let start = Instant::now();
            let problem = Problem::near(rating, None, seed as u64, solver);
            times.push(start.elapsed().as_secs_f64() * 1000.0);
            let problem = problem.turned(seed as u8);
            let plain = Plain::new(&problem.rows(), problem.mines());
            let is_right = plain.answers() == Some([problem.safe, problem.sure, problem.safest]);
            confirmed += usize::from(is_right && problem.rating.abs_diff(rating) <= NEAR);
            let grade = plain.grade();
            grades[Grade::ALL.iter().take_while(|it| **it != grade).count()] += 1;
        }
        times.sort_by(f64::total_cmp);
        let [singles, pairs, chains, counting] = grades.map(|count| 100 * count / PUZZLES);
        let (logic, has_logic) = match rating {
            600 => ("; mostly singles", singles > 50),
            1200 => ("; mostly pairs", pairs > 50),
            1800 => ("; mostly more than pairs", chains + counting > 50),
            2400 => ("; 95% chains or counting", chains + counting >= 95),
            _ => ("", true),
        };
        let (median, p99) = (times[PUZZLES / 2], times[PUZZLES * 99 / 100]);
        is_met &= confirmed == PUZZLES && has_logic && p99 <= MOST_MS;
        println!(
            "| {rating} | {confirmed} of {PUZZLES} | {singles}% | {pairs}% | {chains}% | {counting}% \
             | {median:.1} ms | {p99:.1} ms | All; {MOST_MS} ms{logic} |"
        );
    }
    ExitCode::from(u8::from(!is_met))
}
