//! The figures of proofs, graded deals and puzzles. The device's come from
//! `proteus-fw/examples/teach.rs`.

use mines_core::deal::{Deal, Grade, start_cell};
use mines_core::rules::{Board as Game, Cell, Layout, Move, Position, Size, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Lesson, Trial};
use mines_core::{Fixed, Heap};

use crate::board::{Board, Flash};
use crate::build::image;
use crate::figures::{Figure, Limit, figure};
use crate::games::opened;

const REQUEST_GAME: u32 = 1;
const REQUEST_DEAL: u32 = 2;
const REQUEST_PUZZLE: u32 = 3;
const PART: u32 = 1;
const LAST_PART: u32 = 2;
const ARRANGEMENT: u32 = 3;

const NAMED_SIZES: [Size; 5] =
    [Size::EASY, Size::HARD, Size::BEGINNER, Size::INTERMEDIATE, Size::EXPERT];
/// The power button must answer within 200 ms, and an erase can take 114 of them.
const LONGEST_STEP: f64 = 3e6;

/// Every figure, from `samples` puzzles of each lesson, and games and deals in proportion.
pub fn figures(samples: u32) -> Vec<Figure> {
    let mut figures = reasons(5 * samples);
    figures.extend(hints(samples / 10));
    figures.extend(graded_bbbv(2 * samples));
    figures.extend(graded_deals(samples / 3));
    figures.extend(puzzles(samples));
    figures
}

/// Flags and digs what single numbers show, until they show nothing.
fn play_single_numbers(game: &mut Game<Heap>) {
    let shape = game.shape();
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for cell in shape.cells() {
            let Some(number) = game.tile(cell).and_then(tile::number) else { continue };
            let is_covered = |cell: &Cell| game.tile(*cell).and_then(tile::number).is_none();
            let covered: Vec<_> = shape.neighbours(cell).filter(is_covered).collect();
            for &mine in covered.iter().filter(|_| covered.len() == usize::from(number)) {
                changed |= game.would_change(Move::Dig(mine)) && game.apply(Move::Flag(mine));
            }
            changed |= game.apply(Move::Chord(cell));
        }
    }
}

/// What explains a hint.
#[derive(Clone, Copy, PartialEq)]
enum Told {
    Steps(usize),
    Trial,
    Not,
}

fn told(solver: &mut Solver<Fixed>, position: Position<'_>, near: Cell) -> Told {
    match solver.hint_with_proof(position, near) {
        Ok((_, Some(proof))) => Told::Steps(proof.steps().len()),
        Ok((hint, None)) => {
            let mut trial = None;
            Trial::of_hint(&mut trial, position, &hint);
            trial.map_or(Told::Not, |_| Told::Trial)
        }
        Err(_) => Told::Not,
    }
}

/// Positions with a safe cell that no single number shows: with the mines flagged that single
/// numbers do show, and with no flags.
pub fn reasons(games: u32) -> Vec<Figure> {
    let (mut solver, mut figures) = (Solver::<Fixed>::default(), Vec::new());
    for size in [Size::HARD, Size::INTERMEDIATE, Size::EXPERT] {
        let (mut flagged, mut bare) = (Vec::new(), Vec::new());
        for seed in 0..games.into() {
            let start = start_cell(size.shape(), seed);
            let mut game = opened(size, Deal::SafeStart, start, seed);
            play_single_numbers(&mut game);
            while !game.state().is_over() {
                let Ok((hint, _)) = solver.hint_with_proof(game.position(), start) else {
                    flagged.push(Told::Not);
                    bare.push(Told::Not);
                    break;
                };
                if hint.safe().next().is_some() {
                    flagged.push(told(&mut solver, game.position(), start));
                    let tiles = String::from_utf8_lossy(game.tiles()).replace('F', " ");
                    let position = Position::new(size, tiles.as_bytes()).unwrap();
                    bare.push(told(&mut solver, position, start));
                }
                hint.safe().chain(hint.guess()).for_each(|cell| _ = game.apply(Move::Dig(cell)));
                play_single_numbers(&mut game);
            }
        }
        for (player, all, in_steps) in
            [("flags", flagged, Limit::AtLeast(98.0)), ("no flags", bare, Limit::None)]
        {
            let share = |counts: fn(Told) -> bool| {
                100.0 * all.iter().filter(|told| counts(**told)).count() as f64 / all.len() as f64
            };
            let name = format!("{}, {player}", size.name().unwrap());
            let any = format!("{name}: of {} positions, told by steps or a trial, %", all.len());
            figures.extend([
                figure(any, share(|it| it != Told::Not), Limit::AtLeast(99.5)),
                figure(
                    format!("{name}: by steps"),
                    share(|it| matches!(it, Told::Steps(_))),
                    in_steps,
                ),
                figure(
                    format!("{name}: within four steps"),
                    share(|it| matches!(it, Told::Steps(..=4))),
                    if player == "flags" { Limit::AtLeast(95.0) } else { Limit::None },
                ),
            ]);
        }
    }
    figures
}

/// How far the mean 3BV of a grade lies from that of the ungraded deal, at the worst named size.
pub fn graded_bbbv(boards: u32) -> Vec<Figure> {
    let total = |size: Size, grade: Option<Grade>| {
        let bbbv = |seed: u64| {
            let start = start_cell(size.shape(), seed);
            let mines = match grade {
                Some(grade) => grade.mines(size, start, seed),
                None => Deal::NoGuess.mines(size, start, seed),
            };
            let layout = Layout::<Heap>::new(size.shape(), mines.unwrap()).unwrap();
            Game::new(layout).unwrap().measures().bbbv as f64
        };
        (0..boards.into()).map(bbbv).sum::<f64>()
    };
    let furthest = |&grade: &Grade| {
        let gaps =
            NAMED_SIZES.map(|size| (total(size, Some(grade)) / total(size, None) - 1.0).abs());
        let name = format!("`{grade}`: mean 3BV from the ungraded deal's, at the worst size, %");
        figure(name, 100.0 * gaps.into_iter().fold(0.0, f64::max), Limit::AtMost(20.0))
    };
    Grade::ALL.iter().map(furthest).collect()
}

/// What the probe measured: whole jobs in rising order, and the worst of everything else.
#[derive(Default)]
struct Run {
    jobs: Vec<f64>,
    step: f64,
    arrangement: f64,
    stack: f64,
}

impl Run {
    fn of(requests: impl Iterator<Item = u32>) -> Self {
        let mut board = Board::boot(Flash::loaded_with(&image("teach.srec")));
        board.chip_mut().requests = requests.collect();
        board.wait(100_000_000);
        assert!(board.is_off() && board.chip().requests.is_empty(), "the probe did not finish");
        let (mut run, mut job) = (Self::default(), 0.0);
        for &(kind, count) in &board.chip().measured {
            let count = count as f64;
            match kind {
                ARRANGEMENT => run.arrangement = run.arrangement.max(count),
                PART | LAST_PART => {
                    run.step = run.step.max(count);
                    job += count;
                }
                _ => panic!("the probe sent {kind}"),
            }
            if kind == LAST_PART {
                run.jobs.push(std::mem::take(&mut job));
            }
        }
        run.stack = board.peak_stack() as f64 / 1024.0;
        run.jobs.sort_by(f64::total_cmp);
        run
    }

    fn percentile(&self, percent: usize) -> f64 {
        self.jobs[(self.jobs.len() * percent).div_ceil(100) - 1]
    }
}

fn words(size: Size) -> [u32; 3] {
    [size.shape().width(), size.shape().height(), size.mines()]
}

/// Every hint of safe-start Expert games, with its proof and their words.
pub fn hints(games: u32) -> Vec<Figure> {
    let (size, mut figures) = (Size::EXPERT, Vec::new());
    for (player, flags) in [("flags", 1), ("no flags", 0)] {
        let run = Run::of((0..games.into()).flat_map(|seed| {
            let start = start_cell(size.shape(), seed);
            let mines = Deal::SafeStart.mines(size, start, seed).unwrap();
            let mines = mines.into_iter().flat_map(|mine| [mine.x, mine.y]);
            [REQUEST_GAME, start.x, start.y, flags].into_iter().chain(words(size)).chain(mines)
        }));
        let name = format!("Expert hint with its proof, {player}");
        let median = format!("{name}: median of {}, instructions", run.jobs.len());
        figures.push(figure(median, run.percentile(50), Limit::None));
        figures.push(figure(format!("{name}: p99"), run.percentile(99), Limit::AtMost(8.8e6)));
        figures.push(figure(format!("{name}: worst"), run.step, Limit::AtMost(17.6e6)));
        figures.push(figure(format!("{name}: stack, with the board, KiB"), run.stack, Limit::None));
    }
    figures
}

pub fn graded_deals(deals: u32) -> Vec<Figure> {
    let (mut figures, mut step) = (Vec::new(), 0.0);
    for (place, &grade) in (0..).zip(Grade::ALL) {
        let runs = NAMED_SIZES.map(|size| {
            let [width, height, mines] = words(size);
            let request = |seed| [REQUEST_DEAL, width, height, mines, place, seed];
            (size.name().unwrap(), Run::of((0..deals).flat_map(request)))
        });
        let p99 = if grade <= Grade::Pairs { 9e6 } else { 176e6 };
        for (name, percent, limit) in [("median", 50, 44e6), ("p99", 99, p99)] {
            let counts = runs.iter().map(|(size, run)| (size, run.percentile(percent)));
            let (size, count) = counts.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
            let name = format!("`{grade}` deal: {name} at the costliest size, {size}");
            figures.push(figure(name, count, Limit::AtMost(limit)));
        }
        step = runs.iter().map(|(_, run)| run.step).fold(step, f64::max);
    }
    figures.push(figure("Longest step of a deal", step, Limit::AtMost(LONGEST_STEP)));
    figures
}

pub fn puzzles(count: u32) -> Vec<Figure> {
    let (mut figures, mut step, mut arrangement) = (Vec::new(), 0.0, 0.0);
    for (place, lesson) in (0..).zip(Lesson::ALL) {
        let run = Run::of((0..count).flat_map(|seed| [REQUEST_PUZZLE, place, seed]));
        let name = format!("`{lesson}` puzzle: p99");
        figures.push(figure(name, run.percentile(99), Limit::AtMost(18e6)));
        step = run.step.max(step);
        arrangement = run.arrangement.max(arrangement);
    }
    figures.push(figure("Longest step of a puzzle", step, Limit::AtMost(LONGEST_STEP)));
    figures.push(figure(
        "Longest search for an arrangement",
        arrangement,
        Limit::AtMost(LONGEST_STEP),
    ));
    figures
}
