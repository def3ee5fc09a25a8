//! A whole game, judged one move at a time.

use super::judge::weigh_with_hindsight;
use super::{Finding, Kind, Think};
use crate::logic::memory::{LOG_CAPACITY, List, MAX_CELLS, Memory};
use crate::logic::rules::{Board, Cell, Move, State};
use crate::logic::solver::{FirstDig, Solver};
use crate::logic::teach::Goal;

/// A pause is a long think if it lasts this long, and is among the game's longest few.
const SHORTEST_THINK_MS: u32 = 2000;
const THINKS_KEPT: usize = 3;

/// A mark for each move of a game, and their sum. Give it the moves in order with
/// [`Review::step`]; it can be read at any time.
#[derive(Clone, Debug)]
pub struct Review<M: Memory> {
    board: Board<M>,
    first_dig: FirstDig,
    /// What was once provably safe stays so, which spares the solver most digs.
    known_safe: M::List<bool, MAX_CELLS>,
    marks: M::List<Option<Kind>, LOG_CAPACITY>,
    steps: usize,
    counts: [u32; Kind::COUNT],
    survival: f64,
    thinks: heapless::Vec<Think, THINKS_KEPT>,
    /// When the board last changed.
    changed_ms: Option<u32>,
}

impl<M: Memory> Review<M> {
    /// Starts from `board`, on which no move to be judged has been made.
    #[inline(always)] // Built in place, to spare the device's stack.
    pub fn new(board: Board<M>, first_dig: FirstDig) -> Self {
        Self {
            board,
            first_dig,
            known_safe: Default::default(),
            marks: Default::default(),
            steps: 0,
            counts: [0; _],
            survival: 1.0,
            thinks: heapless::Vec::new(),
            changed_ms: None,
        }
    }

    /// Judges the next move and makes it. The work is at most that of one hint, one set of odds
    /// and a capped search for a sealed region, and usually far less.
    pub fn step(&mut self, solver: &mut Solver<M>, time_ms: u32, action: Move) {
        let mut mark = None;
        if !self.board.state().is_over() && self.board.would_change(action) {
            self.note_think(solver, time_ms, action.cell());
            if let Some(finding) = self.weigh(solver, action) {
                mark = Some(finding.kind);
                self.counts[finding.kind as usize] += 1;
                if let (true, Some(risk)) = (finding.kind.is_guess(), finding.risk) {
                    self.survival *= 1.0 - risk;
                }
            }
            self.board.apply(action);
        }
        // Fixed memory has room for the longest game that the handheld records.
        self.marks.try_push(mark).ok();
        self.steps += 1;
    }

    fn weigh(&mut self, solver: &mut Solver<M>, action: Move) -> Option<Finding> {
        let (cells, shape) = (self.board.targets(action), self.board.shape());
        // Flags and first digs are judged without the solver.
        let asks_the_solver = !cells.is_empty()
            && self.board.state() == State::Playing
            && self.known_safe.try_resize(shape.area(), false).is_ok();
        if asks_the_solver && cells.iter().all(|&cell| self.known_safe[shape.index(cell)]) {
            return None;
        }
        let finding = weigh_with_hindsight(solver, &self.board, self.first_dig, action);
        if asks_the_solver && finding.is_none() {
            solver.note_safe_cells(&mut self.known_safe);
        }
        finding
    }

    fn note_think(&mut self, solver: &mut Solver<M>, time_ms: u32, near: Cell) {
        let Some(since) = self.changed_ms.replace(time_ms) else { return };
        let length_ms = time_ms.saturating_sub(since);
        let place = self.thinks.iter().take_while(|think| think.length_ms >= length_ms).count();
        if length_ms >= SHORTEST_THINK_MS
            && place < THINKS_KEPT
            && self.board.state() == State::Playing
        {
            let technique = solver.technique(self.board.position(), Goal::SafeNear(near)).ok();
            self.thinks.truncate(THINKS_KEPT - 1);
            self.thinks.insert(place, Think { index: self.steps, length_ms, technique }).ok();
        }
    }

    /// The moves judged so far.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// How the game stands after them.
    pub fn state(&self) -> State {
        self.board.state()
    }

    /// What was found at a move, counted from 0. [`look_back`](super::look_back) gives the
    /// details. A long think shows only where the move itself has no other mark.
    pub fn mark(&self, index: usize) -> Option<Kind> {
        let ended_a_think = self.thinks.iter().any(|think| think.index == index);
        let own = self.marks.get(index).copied().flatten();
        own.or(ended_a_think.then_some(Kind::LongThink))
    }

    /// The findings of one kind.
    pub fn count(&self, kind: Kind) -> u32 {
        match kind {
            Kind::LongThink => self.thinks.len() as u32,
            _ => self.counts[kind as usize],
        }
    }

    /// The chance of surviving all the guesses. A provable mine is no guess.
    pub fn survival(&self) -> f64 {
        self.survival
    }

    /// The three longest pauses of two seconds or more, longest first.
    pub fn thinks(&self) -> &[Think] {
        &self.thinks
    }
}
