//! A simulated speed player: seeded, unsteady, and perhaps slow at one pattern.
//!
//! Its timing is on purpose not the coach's model: travel follows Fitts's law over the straight
//! line, the noise grows with the pause, each game has its own form, and it drifts off at times.

use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Move, Size, State, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};
use mines_formats::{Document, Replay};
use rand_core::Rng as _;
use rand_pcg::Pcg32;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed.wrapping_mul(0x9E37_79B9_7F4A_7C15), 7))
    }

    /// Between 0 and 1.
    pub fn share(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    /// A factor around 1, whose logarithm is normal.
    fn wobble(&mut self, spread: f64) -> f64 {
        let normal =
            (-2.0 * self.share().ln()).sqrt() * (std::f64::consts::TAU * self.share()).cos();
        (spread * normal).exp()
    }

    pub fn shuffled(&mut self, cells: impl Iterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<_> = cells.collect();
        cells.sort_by_cached_key(|_| self.0.next_u32());
        cells
    }

    /// The top left corner is an opening.
    pub fn layout(&mut self, size: Size) -> Layout<Heap> {
        let cells = self.shuffled(size.shape().cells().filter(|cell| cell.x.max(cell.y) > 1));
        Layout::new(size.shape(), cells.into_iter().take(size.mines() as usize)).unwrap()
    }
}

/// A won game without its times: each click, with the technique that it needed.
pub struct Route {
    layout: Layout<Heap>,
    clicks: Vec<(Move, Lesson)>,
}

impl Route {
    /// Takes the nearest provable cell, and guesses luckily where there is none.
    pub fn new(size: Size, uses_flags: bool, dice: &mut Dice) -> Self {
        let (layout, solver) = (dice.layout(size), &mut Solver::<Heap>::default());
        let mut board = Board::new(layout.clone()).unwrap();
        let mut clicks = vec![(Move::Dig(Cell::new(0, 0)), Lesson::AllSafe)];
        board.apply(clicks[0].0);
        while board.state() == State::Playing {
            let at = clicks[clicks.len() - 1].0.cell();
            let odds = solver.odds(board.position()).unwrap();
            let is_open_to_it = |&cell: &Cell| {
                board.tile(cell) == Some(tile::UNREVEALED)
                    && (!layout.is_mine(cell) || uses_flags && odds.chance(cell) == Some(1.0))
            };
            let effort = |&cell: &Cell| {
                (!matches!(odds.chance(cell), Some(0.0 | 1.0)), (100.0 * way(at, cell)) as u32)
            };
            let cell = size.shape().cells().filter(is_open_to_it).min_by_key(effort).unwrap();
            let (action, goal) = match layout.is_mine(cell) {
                true => (Move::Flag(cell), Goal::Mine(cell)),
                false => (Move::Dig(cell), Goal::Safe(cell)),
            };
            clicks.push((action, solver.technique(board.position(), goal).unwrap()));
            board.apply(action);
        }
        Self { layout, clicks }
    }
}

fn way(from: Cell, to: Cell) -> f64 {
    f64::from(from.x.abs_diff(to.x)).hypot(f64::from(from.y.abs_diff(to.y)))
}

pub struct Player {
    /// The pattern that it is slow at, and the milliseconds that this typically adds.
    pub slow_at: Option<(Lesson, f64)>,
    click_ms: f64,
    travel_ms: f64,
    unsteadiness: f64,
    dice: Dice,
}

impl Player {
    pub fn new(seed: u64, slow_at: Option<(Lesson, f64)>) -> Self {
        let mut dice = Dice::new(seed);
        let (click_ms, travel_ms) = (60.0 + 200.0 * dice.share(), 100.0 + 200.0 * dice.share());
        Self { slow_at, click_ms, travel_ms, unsteadiness: 0.2 + 0.25 * dice.share(), dice }
    }

    pub fn play(&mut self, route: &Route) -> Document {
        let (form, start) = (self.dice.wobble(0.1), route.clicks[0].0);
        let (mut clicks, mut time) = (vec![(0, start)], 0.0);
        for pair in route.clicks.windows(2) {
            let ((last, _), (action, technique)) = (pair[0], pair[1]);
            let travel = self.travel_ms * (1.0 + way(last.cell(), action.cell())).log2();
            let thought = self.slow_at.filter(|(it, _)| *it == technique).map_or(0.0, |it| it.1);
            time += form * (self.click_ms + travel + thought) * self.dice.wobble(self.unsteadiness);
            if self.dice.share() < 0.01 {
                time += 4000.0 * self.dice.share();
            }
            clicks.push((time as i64, action));
        }
        let replay = Replay { clicks, end_ms: time as i64, ..Replay::default() };
        Document { layout: route.layout.clone(), start: Some(start.cell()), replay: Some(replay) }
    }
}
