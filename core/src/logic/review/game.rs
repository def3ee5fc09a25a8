//! A whole game, judged one move at a time.

use super::judge::{look_back, weigh_with_hindsight};
#[cfg(feature = "alloc")]
use super::large::Large;
use super::{Finding, Kind, Think};
use crate::logic::memory::{LOG_CAPACITY, List, MAX_CELLS, Memory};
use crate::logic::rules::{Board, Cell, Move, State};
use crate::logic::solver::{FirstDig, Solver};
use crate::logic::teach::{Goal, Lesson};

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
    #[cfg(feature = "alloc")]
    large: Option<alloc::boxed::Box<Large<M>>>,
}

impl<M: Memory> Review<M> {
    /// Starts from `board`, on which no move to be judged has been made.
    #[inline(always)] // Built in place, to spare the device's stack.
    pub fn new(board: Board<M>, first_dig: FirstDig) -> Self {
        Self {
            #[cfg(feature = "alloc")]
            large: Large::of(&board),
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
                #[cfg(feature = "alloc")]
                if let Some(large) = &mut self.large {
                    large.keep(self.steps, &self.board, finding);
                }
            }
            self.apply(action);
        }
        // Fixed memory has room for the longest game that the handheld records.
        self.marks.try_push(mark).ok();
        self.steps += 1;
    }

    #[inline(always)]
    fn apply(&mut self, action: Move) {
        #[cfg(feature = "alloc")]
        if let Some(large) = &mut self.large {
            return large.apply(&mut self.board, action);
        }
        self.board.apply(action);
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
        #[cfg(feature = "alloc")]
        if let Some(verdict) =
            self.large.as_mut().and_then(|it| it.weigh(solver, &self.board, action))
        {
            return verdict;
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
            let technique = self.simplest_technique(solver, near);
            self.thinks.truncate(THINKS_KEPT - 1);
            self.thinks.insert(place, Think { index: self.steps, length_ms, technique }).ok();
        }
    }

    #[inline(always)]
    fn simplest_technique(&self, solver: &mut Solver<M>, near: Cell) -> Option<Lesson> {
        #[cfg(feature = "alloc")]
        if let Some(lesson) = self.large.as_ref().and_then(|large| large.plain_technique()) {
            return Some(lesson);
        }
        solver.technique(self.board.position(), Goal::SafeNear(near)).ok()
    }

    /// As [`look_back`] at move `index`, but from what the review of a large board has kept.
    #[inline(always)]
    #[cfg_attr(not(feature = "alloc"), expect(unused_variables))]
    pub(crate) fn look_back(
        &self,
        index: usize,
        solver: &mut Solver<M>,
        (before, first_dig): (&Board<M>, FirstDig),
        action: Move,
        earlier: impl IntoIterator<Item = (u32, Move)>,
    ) -> Option<Finding> {
        #[cfg(feature = "alloc")]
        if let Some(large) = &self.large {
            self.marks.get(index).copied()??;
            if let Some(mut finding) = large.finding(index) {
                if finding.technique.is_none() {
                    super::judge::name_technique(solver, before.position(), &mut finding);
                }
                return Some(finding);
            }
        }
        look_back(solver, before, first_dig, action, earlier)
    }

    /// A needless guess on a large board, if only the solver could add its technique.
    #[cfg(feature = "alloc")]
    pub(crate) fn unnamed_guess(&self, index: usize) -> Option<Finding> {
        let finding = self.large.as_ref()?.finding(index)?;
        (finding.kind == Kind::NeedlessGuess && finding.technique.is_none()).then_some(finding)
    }

    /// The moves judged so far.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// How the game stands after them.
    pub fn state(&self) -> State {
        self.board.state()
    }

    /// What was found at a move, counted from 0. [`look_back`] gives the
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
