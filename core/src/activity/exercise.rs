//! A position with its answers: a lesson's puzzle, or a moment of a replay.

use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Move, Shape};
use crate::logic::solver::{FirstDig, Knowledge, Odds};
use crate::logic::teach::{Answer, Goal, Lesson, Puzzle, Truth};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spot {
    Asked(Truth),
    /// Rightly dug. It stays covered: its number would prove more than is asked, and a move that
    /// followed from that would be called wrong.
    Dug,
}

/// Judges answers by what the position proves, and never by where the mines happen to lie.
#[derive(Clone, Debug)]
pub struct Exercise<M: Memory> {
    shape: Shape,
    spots: M::List<Spot, MAX_CELLS>,
    /// No cell is safe, so the answer is a cell with the least risk.
    must_guess: bool,
}

impl<M: Memory> Exercise<M> {
    #[inline(always)] // So that the device builds it in place.
    pub fn of_puzzle(puzzle: &Puzzle) -> Self {
        let must_guess = puzzle.lesson() == Lesson::Guessing;
        Self::new(puzzle.position().size().shape(), must_guess, &|cell| puzzle.truth(cell))
    }

    /// Of any position, with its odds. Its flags may be wrong, so their cells are asked about too.
    #[inline(always)]
    pub fn of_position(knowledge: Knowledge<'_>, odds: Odds<'_, M>) -> Self {
        let shape = knowledge.position.size().shape();
        // As bits, chances order as they should, and spare the device its slow floating point.
        let risk = |cell| match knowledge.first_dig {
            FirstDig::SafeAnywhere => Some(0),
            FirstDig::SafeAt(start) if start == cell => Some(0),
            _ => odds.chance(cell).map(f64::to_bits),
        };
        let least = shape.cells().filter_map(risk).min().unwrap_or(0);
        Self::new(shape, least > 0, &|cell| match risk(cell) {
            None => Truth::Settled,
            Some(0) => Truth::Safe,
            Some(risk) if risk == 1f64.to_bits() => Truth::Mine,
            Some(risk) if least > 0 && Odds::<M>::are_alike(risk, least) => Truth::Safest,
            Some(_) => Truth::Unsure,
        })
    }

    fn new(shape: Shape, must_guess: bool, truth: &dyn Fn(Cell) -> Truth) -> Self {
        let mut exercise = Self { shape, spots: Default::default(), must_guess };
        for cell in shape.cells() {
            // The position is in the same memory, so it fits.
            exercise.spots.try_push(Spot::Asked(truth(cell))).ok();
        }
        exercise
    }

    pub fn must_guess(&self) -> bool {
        self.must_guess
    }

    /// Stops asking about a cell if it is a sure mine, and says whether it is.
    #[cfg(feature = "alloc")]
    pub(super) fn give_mine(&mut self, cell: Cell) -> bool {
        let spot = &mut self.spots[self.shape.index(cell)];
        let is_sure = *spot == Spot::Asked(Truth::Mine);
        if is_sure {
            *spot = Spot::Asked(Truth::Settled);
        }
        is_sure
    }

    /// Has flags judged although no cell is safe.
    #[cfg(feature = "alloc")]
    pub(super) fn ask_for_mines(&mut self) {
        self.must_guess = false;
    }

    /// What a dig or a flag is worth. `None` if it answers nothing that is still asked.
    pub fn judge(&self, action: Move) -> Option<Answer> {
        let cell = Some(action.cell()).filter(|&cell| self.shape.contains(cell))?;
        match self.spots[self.shape.index(cell)] {
            Spot::Asked(truth) => truth.judge(action, self.must_guess),
            Spot::Dug => None,
        }
    }

    /// Judges a dig or a flag. If it is right, that cell is no longer asked about.
    pub fn answer(&mut self, action: Move) -> Option<Answer> {
        let answer = self.judge(action)?;
        if answer == Answer::Right {
            self.spots[self.shape.index(action.cell())] = match action {
                Move::Dig(_) => Spot::Dug,
                _ => Spot::Asked(Truth::Settled),
            };
        }
        Some(answer)
    }

    fn indices(&self, wanted: Spot) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(move |&index| self.spots[index] == wanted)
    }

    pub(super) fn dug(&self) -> impl Iterator<Item = Cell> {
        self.indices(Spot::Dug).map(|index| self.shape.cell(index))
    }

    fn cells(&self, truth: Truth) -> impl Iterator<Item = Cell> {
        self.indices(Spot::Asked(truth)).map(|index| self.shape.cell(index))
    }

    pub fn digs_left(&self) -> impl Iterator<Item = Cell> {
        self.cells(Truth::Safe)
    }

    pub fn flags_left(&self) -> impl Iterator<Item = Cell> {
        self.cells(Truth::Mine)
    }

    /// Something still to find. `None` once all is found, or if nothing is sure.
    pub fn goal(&self) -> Option<Goal> {
        self.digs_left().next().map(Goal::Safe).or(self.flags_left().next().map(Goal::Mine))
    }
}
