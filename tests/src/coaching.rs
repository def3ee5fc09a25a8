//! The figures of the best guess and of the review.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

use mines_core::deal::Deal;
use mines_core::review::{Kind, look_back};
use mines_core::rules::{Board, Cell, Layout, Move, Size, State};
use mines_core::solver::{FirstDig, SolveError, Solver};
use mines_core::{Fixed, Heap};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::board::{self, Flash};
use crate::build::{image, program};
use crate::figures::{Figure, Limit, figure};
use crate::games::opened;

/// The requests of `proteus-fw/examples/coach.rs`.
const REQUEST_GUESS: u32 = 1;
const REQUEST_REVIEW: u32 = 2;
/// The instructions that may pass between two looks at the power button.
const LONGEST_STEP: f64 = 12e6;
/// The games of the benchmark.
const GUESSED: u64 = 2000;
const REVIEWED: u64 = 300;
/// The two ways to start that published win rates use.
const CLASSIC: (Deal, Cell) = (Deal::Classic, Cell::new(0, 0));
const MODERN: (Deal, Cell) = (Deal::SafeStart, Cell::new(3, 3));

/// The section of the benchmark. `instructions` counts those of a command.
pub fn figures(instructions: fn(&Command) -> f64) -> Vec<Figure> {
    let wins = |name, (deal, start), least| {
        let name = format!("Expert wins of 200,000 from {name}, %");
        figure(name, win_rate(deal, start, 200_000), Limit::AtLeast(least))
    };
    let mut figures =
        vec![wins("a safe corner", CLASSIC, 40.5), wins("an opening at (3,3)", MODERN, 54.0)];
    figures.extend(guessing_on_the_device(GUESSED));
    figures.extend(reviewing_on_the_device(REVIEWED));
    figures.extend(judging_a_sealed_region_on_the_device());
    figures.extend(reviewing_files(instructions));
    figures
}

/// Digs every provably safe cell, and the best guess when there is none, to the end of the game.
/// `watch` sees each position that needed a guess.
fn play_best_guesses(
    board: &mut Board<Heap>,
    solver: &mut Solver<Fixed>,
    mut watch: impl FnMut(&Board<Heap>),
) -> Result<(), SolveError> {
    while !board.state().is_over() {
        let odds = solver.odds(board.position())?;
        let mut cells: Vec<_> =
            board.shape().cells().filter(|&cell| odds.chance(cell) == Some(0.0)).collect();
        if cells.is_empty() {
            watch(board);
            cells.push(solver.best_guess(board.position())?.expect("a guess is left"));
        }
        for cell in cells {
            board.apply(Move::Dig(cell));
        }
    }
    Ok(())
}

/// The percentage won of the first Expert `games` that survive a dig at `start`.
fn win_rate(deal: Deal, start: Cell, games: usize) -> f64 {
    const SHARES: usize = 2;
    let wins = |share: usize| {
        let mut solver = Solver::default();
        let seeds = (share as u64..).step_by(SHARES);
        let boards = seeds.map(|seed| opened(Size::EXPERT, deal, start, seed));
        let mut wins = 0;
        for mut board in boards.filter(|board| board.state() != State::Lost).take(games / SHARES) {
            // A game that is too complex stays unfinished, and so counts as lost.
            play_best_guesses(&mut board, &mut solver, |_| {}).ok();
            wins += u32::from(board.state() == State::Won);
        }
        wins
    };
    let won: u32 = thread::scope(|scope| {
        let workers: Vec<_> = (0..SHARES).map(|share| scope.spawn(move || wins(share))).collect();
        workers.into_iter().map(|worker| worker.join().unwrap()).sum()
    });
    100.0 * f64::from(won) / games as f64
}

/// Runs requests on the emulated board. Returns each measurement's instructions, and the stack
/// used in KiB.
fn probe(requests: Vec<u32>) -> (Vec<u64>, f64) {
    let mut board = board::Board::boot(Flash::loaded_with(&image("coach.srec")));
    let patience_ms = 1000 * requests.len() as u64;
    board.chip_mut().requests = requests.into();
    board.wait(patience_ms);
    assert!(board.is_off() && board.chip().requests.is_empty(), "the probe did not finish");
    let counts = board.chip().measured.iter().map(|(_, count)| *count).collect();
    (counts, board.peak_stack() as f64 / 1024.0)
}

fn percentile(counts: &[u64], percent: usize) -> f64 {
    let mut sorted = counts.to_vec();
    sorted.sort_unstable();
    sorted[(sorted.len() * percent).div_ceil(100) - 1] as f64
}

/// Every guess of some Expert games, from a corner and from an opening by turns.
pub fn guessing_on_the_device(games: u64) -> Vec<Figure> {
    let (mut solver, mut requests) = (Solver::default(), Vec::new());
    for seed in 0..games {
        let (deal, start) = [CLASSIC, MODERN][seed as usize % 2];
        let mut board = opened(Size::EXPERT, deal, start, seed);
        let played = play_best_guesses(&mut board, &mut solver, |board| {
            requests.push(REQUEST_GUESS);
            requests.extend(board.tiles().iter().copied().map(u32::from));
        });
        // A position that is too complex has no guess to measure.
        played.ok();
    }
    let (counts, stack) = probe(requests);
    let median = format!("Expert best guess, median of {}, instructions", counts.len());
    vec![
        figure(median, percentile(&counts, 50), Limit::AtMost(1.55e6).only_if(games >= GUESSED)),
        figure("Expert best guess, worst", percentile(&counts, 100), Limit::AtMost(LONGEST_STEP)),
        figure("Its stack, KiB", stack, Limit::AtMost(8.3)),
    ]
}

/// An Expert game with its times, by someone lucky enough to win it whatever it takes. They dig
/// each cell singly and flag every mine; one move in 20 is a blind dig, and one in 50 a wrong flag.
fn careless_game(seed: u64) -> (Layout<Heap>, Vec<(u32, Move)>) {
    let (deal, start) = MODERN;
    let mut board = opened(Size::EXPERT, deal, start, seed);
    let (mut rng, mut solver) = (Pcg32::seed_from_u64(seed), Solver::<Heap>::default());
    let (mut moves, mut time_ms) = (vec![(0, Move::Dig(start))], 0);
    while board.state() != State::Won {
        let odds = solver.odds(board.position()).unwrap();
        let covered = board.shape().cells().filter(|&cell| board.would_change(Move::Dig(cell)));
        let (mines, clear): (Vec<_>, Vec<_>) =
            covered.partition(|&cell| board.layout().is_mine(cell));
        let risk = |cell: &Cell| odds.chance(*cell).unwrap().to_bits();
        let any = clear[rng.next_u32() as usize % clear.len()];
        let sure = mines.into_iter().find(|mine| odds.chance(*mine) == Some(1.0));
        let next = match (rng.next_u32() % 100, sure) {
            (0..5, _) => vec![Move::Dig(any)],
            (5..7, _) => vec![Move::Flag(any); 2],
            (_, Some(mine)) => vec![Move::Flag(mine)],
            _ => vec![Move::Dig(clear.into_iter().min_by_key(risk).unwrap())],
        };
        for action in next {
            time_ms += 300 + rng.next_u32() % 5000;
            board.apply(action);
            moves.push((time_ms, action));
        }
    }
    (board.layout().clone(), moves)
}

fn review_request(layout: &Layout<Heap>, moves: &[(u32, Move)]) -> Vec<u32> {
    let mut request = vec![REQUEST_REVIEW];
    request.extend(layout.mines().flat_map(|mine| [mine.x, mine.y]));
    for &(time_ms, action) in moves {
        let cell = action.cell();
        request.extend([time_ms, u32::from(action == Move::Flag(cell)), cell.x, cell.y]);
    }
    request
}

/// A guess in the largest region that is searched: 32 cells of Expert, with two mines, behind
/// a wall of mines. All else is open, but for one safe cell under a flag.
pub fn judging_a_sealed_region_on_the_device() -> Vec<Figure> {
    let shape = Size::EXPERT.shape();
    let is_inside = |cell: &Cell| cell.x < 8 && cell.y < 4;
    let is_mine = |cell: &Cell| {
        let is_wall = cell.x <= 8 && cell.y <= 4 && !is_inside(cell);
        is_wall || matches!((cell.x, cell.y), (0..2, 0) | (0..24, 9) | (_, 12 | 15))
    };
    let layout = Layout::<Heap>::new(shape, shape.cells().filter(is_mine)).unwrap();
    let (flag, guess) = (Move::Flag(Cell::new(29, 0)), Move::Dig(Cell::new(7, 3)));
    let safe = shape.cells().filter(|cell| !is_mine(cell));
    let outside = safe.clone().filter(|cell| !is_inside(cell)).map(Move::Dig);
    let plan = [flag].into_iter().chain(outside).chain([guess, flag]).chain(safe.map(Move::Dig));
    let (mut board, mut moves, mut guess_at) = (Board::new(layout.clone()).unwrap(), vec![], None);
    for action in plan {
        if action == guess && guess_at.is_none() {
            let finding = look_back(&mut Solver::default(), &board, FirstDig::Made, guess, []);
            assert_eq!(finding.map(|finding| finding.kind), Some(Kind::UnavoidableGuess));
            guess_at = Some(moves.len());
        }
        if board.apply(action) {
            moves.push((0, action));
        }
    }

    let (steps, stack) = probe(review_request(&layout, &moves));
    let name = "Judging a guess in a sealed region of 32 cells, instructions";
    vec![
        figure(name, steps[guess_at.unwrap()] as f64, Limit::AtMost(7.4e6)),
        figure("Its stack, the review included, KiB", stack, Limit::AtMost(10.5)),
    ]
}

pub fn reviewing_on_the_device(games: u64) -> Vec<Figure> {
    let (mut requests, mut lengths) = (Vec::new(), Vec::new());
    for (layout, moves) in (0..games).map(careless_game) {
        requests.extend(review_request(&layout, &moves));
        lengths.push(moves.len());
    }
    let (steps, stack) = probe(requests);
    let mut rest = steps.iter();
    let totals: Vec<u64> = lengths.iter().map(|&moves| rest.by_ref().take(moves).sum()).collect();
    let median = format!("Reviewing a whole Expert game, median of {games}, instructions");
    vec![
        figure(median, percentile(&totals, 50), Limit::AtMost(15.1e6).only_if(games >= REVIEWED)),
        figure("The same, p99", percentile(&totals, 99), Limit::AtMost(32.8e6)),
        figure("Its longest step", percentile(&steps, 100), Limit::AtMost(7.7e6)),
        figure("Its stack, the review included, KiB", stack, Limit::AtMost(10.5)),
    ]
}

fn rawvf(layout: &Layout<Heap>, moves: &[(u32, Move)]) -> String {
    let mut text = "RawVF_Version: Rev6\nWidth: 30\nHeight: 16\nMines: 99\nBoard:".to_owned();
    for cell in layout.shape().cells() {
        text += if cell.x == 0 { "\n" } else { "" };
        text += if layout.is_mine(cell) { "*" } else { "0" };
    }
    text += "\nEvents:\n";
    for &(time_ms, action) in moves {
        let Cell { x, y } = action.cell();
        let place = format!("{} {} ({} {})", x + 1, y + 1, 16 * x + 8, 16 * y + 8);
        for event in if matches!(action, Move::Flag(_)) { ["rc", "rr"] } else { ["lc", "lr"] } {
            text += &format!("{:.3} {event} {place}\n", f64::from(time_ms) / 1000.0);
        }
    }
    text
}

/// The most memory that `mines review` has held after these files, in KiB.
fn peak_memory(files: &[PathBuf]) -> f64 {
    // A last file on standard input keeps the program waiting while Linux is asked.
    let mut command = program("mines");
    command.args(["review", "--json"]).args(files).arg("-");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
    assert_eq!(lines.take(files.len()).count(), files.len());
    let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
    peak.trim_end_matches("kB").trim().parse().unwrap()
}

fn reviewing_files(instructions: fn(&Command) -> f64) -> Vec<Figure> {
    let folder = tempfile::tempdir().unwrap();
    let write = |seed| {
        let (path, (layout, moves)) =
            (folder.path().join(format!("{seed}.rawvf")), careless_game(seed));
        fs::write(&path, rawvf(&layout, &moves)).unwrap();
        path
    };
    let all: Vec<_> = (0..1000).map(write).collect();
    let tenth = &all[..100];
    let cost = |files| instructions(program("mines").args(["review", "--json"]).args(files));
    let (few, many) = (cost(tenth), cost(&all));
    let memory = peak_memory(tenth);
    vec![
        figure(
            "`mines review --json` of 1,000 replays, instructions each",
            many / 1000.0,
            Limit::AtMost(20e6),
        ),
        figure("Times the cost of 100", many / few, Limit::AtMost(11.0)),
        figure("Peak memory with 100, KiB", memory, Limit::None),
        figure("With 1,000", peak_memory(&all), Limit::AtMost(memory + 1024.0)),
    ]
}
