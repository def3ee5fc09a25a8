//! Decides whether a position makes a good puzzle for its lesson.

use super::chart::Givens;
use super::puzzle::Cells;
use super::search::{Means, Search};
use super::{Goal, Lesson, Puzzle};
use crate::logic::deal::Grade;
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, tile};
use crate::logic::solver::Solver;

/// The most cells that a puzzle asks for.
const MOST_ANSWERS: u32 = 6;
/// The most covered cells of a puzzle in which all of them count.
const MOST_COUNTED: u32 = 12;
/// How much riskier than the safest cells all the others are, in `guessing`.
const CLEAR_MARGIN: f64 = 0.08;
const BY_MANY_NUMBERS: &[(Means, u8)] = &[(Means::Numbers, 4), (Means::Numbers, 6)];

impl Puzzle {
    /// Fills in the answers, if the position suits its lesson. If not, the error may name a cell
    /// that is in the way, to be played before the next try.
    pub(super) fn examine<M: Memory>(
        &mut self,
        solver: &mut Solver<M>,
    ) -> Result<(), Option<Cell>> {
        if self.lesson.grade() == Some(Grade::Chains) {
            self.check_the_way_in(solver)?;
        }
        self.find_answers(solver).ok_or(None)?;
        if self.lesson != Lesson::Guessing {
            self.needs_just_its_lesson(solver)?;
        }
        if (self.safe | self.sure).count_ones() > MOST_ANSWERS { Err(None) } else { Ok(()) }
    }

    /// Turns down most positions for three numbers or more without the cost of the total.
    #[inline(never)]
    fn check_the_way_in<M: Memory>(&self, solver: &mut Solver<M>) -> Result<(), Option<Cell>> {
        let odds = solver.odds_without_total(self.position()).map_err(|_| None)?;
        let is_safe = |cell: &Cell| odds.chance(*cell).map(f64::to_bits) == Some(0);
        let cell = self.list(self.covered()).find(is_safe).ok_or(None)?;
        let mut search = Search::new(self.position());
        search.chart.fill(&odds, true, Givens::Flags, None).map_err(|_| None)?;
        let technique = search.simplest(Goal::Safe(cell), BY_MANY_NUMBERS);
        if technique == Some(self.lesson) { Ok(()) } else { Err(Some(cell)) }
    }

    /// The covered cells without a flag.
    fn covered(&self) -> Cells {
        let tiles = self.position().tiles.iter().rev();
        tiles.fold(0, |cells, &tile| cells << 1 | Cells::from(tile == tile::UNREVEALED))
    }

    /// Fills in the answers. `None` if they do not suit the lesson.
    pub(super) fn find_answers<M: Memory>(&mut self, solver: &mut Solver<M>) -> Option<()> {
        let shape = self.size.shape();
        let covered = self.covered().count_ones();
        if matches!(self.lesson, Lesson::Counting | Lesson::Guessing) && covered > MOST_COUNTED {
            return None;
        }
        let odds = solver.odds(self.position()).ok()?;
        // As bits, chances keep their order and spare the device its slow comparisons.
        let chance = |index| odds.chance(shape.cell(index)).map_or(0, f64::to_bits);
        let (certain, mut lowest) = (1f64.to_bits(), u64::MAX);
        for index in 0..shape.area() {
            match self.tiles[index] {
                tile::FLAG if chance(index) != certain => return None,
                tile::UNREVEALED => {
                    let chance = chance(index);
                    self.safe |= Cells::from(chance == 0) << index;
                    self.sure |= Cells::from(chance == certain) << index;
                    lowest = lowest.min(chance);
                }
                _ => {}
            }
        }
        let suits = match self.lesson {
            Lesson::Guessing => {
                let lowest = f64::from_bits(lowest);
                let [equal, clearly_more] =
                    [1e-9, CLEAR_MARGIN].map(|gap| (lowest + gap).to_bits());
                for index in (0..shape.area()).filter(|&at| self.tiles[at] == tile::UNREVEALED) {
                    self.safest |= Cells::from(chance(index) < equal) << index;
                    if (equal..clearly_more).contains(&chance(index)) {
                        return None;
                    }
                }
                self.safe | self.sure == 0 && 2 * self.safest.count_ones() <= covered
            }
            Lesson::AllMines => self.safe == 0 && self.sure != 0,
            Lesson::AllSafe => self.safe.count_ones() >= 2 && self.sure == 0,
            _ => self.safe != 0,
        };
        suits.then_some(())
    }

    /// Checks that the simplest proof of each answer is by the lesson's technique, and short.
    #[inline(never)]
    fn needs_just_its_lesson<M: Memory>(&self, solver: &mut Solver<M>) -> Result<(), Option<Cell>> {
        let rounds: &[(Means, u8)] = match self.lesson.grade() {
            Some(Grade::Singles) => &[(Means::Singles, 1)],
            Some(Grade::Pairs) => &[(Means::Numbers, 2), (Means::Numbers, 4)],
            Some(Grade::Chains) => BY_MANY_NUMBERS,
            _ => &[
                (Means::NumbersAndTotal, 2),
                (Means::NumbersAndTotal, 3),
                (Means::NumbersAndTotal, 4),
            ],
        };
        // A count can be the shortest way to a cell that the numbers decide too.
        if self.lesson == Lesson::Counting {
            let odds = solver.odds_without_total(self.position()).map_err(|_| None)?;
            for cell in self.list(self.safe | self.sure) {
                if matches!(odds.chance(cell), Some(0.0 | 1.0)) {
                    return Err(Some(cell));
                }
            }
        }
        let mut search = Search::new(self.position());
        search.load(solver, Givens::Flags, None).map_err(|_| None)?;
        for cell in self.list(self.safe | self.sure) {
            let is_safe = self.safe >> self.size.shape().index(cell) & 1 == 1;
            let goal = if is_safe { Goal::Safe(cell) } else { Goal::Mine(cell) };
            if search.simplest(goal, rounds) != Some(self.lesson) {
                return Err(Some(cell));
            }
        }
        Ok(())
    }
}
