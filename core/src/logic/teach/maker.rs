//! Makes puzzles in bounded steps, by playing small boards until one is stuck in the right way.

use core::task::Poll;

use super::chart::bits;
use super::puzzle::{Cells, PUZZLE_CELLS};
use super::{Lesson, Puzzle};
use crate::logic::deal::{Deal, Dealer, Field, Grade};
use crate::logic::memory::Memory;
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Cell, Shape, Size, tile};
use crate::logic::solver::Solver;

/// A step plays one board, and gives it up after it has been stuck this often.
const STALLS_PER_BOARD: u32 = 8;
/// Positions with fewer cells on show are too much alike.
const FEWEST_SHOWN: u32 = 17;

/// Makes one [`Puzzle`]. The same lesson and seed give the same puzzle on every machine.
#[derive(Clone, Debug)]
pub struct PuzzleMaker {
    lesson: Lesson,
    rng: Rng,
}

impl PuzzleMaker {
    /// Prepares to make the puzzle of a seed.
    pub fn new(lesson: Lesson, seed: u64) -> Self {
        Self { lesson, rng: Rng::new(seed, Stream::Puzzles) }
    }

    /// Prepares to make the lesson's worked example, a puzzle that was chosen for being plain.
    pub fn example(lesson: Lesson) -> Self {
        const SEEDS: [u8; Lesson::ALL.len()] =
            [37, 57, 204, 126, 48, 176, 35, 6, 242, 72, 180, 129];
        Self::new(lesson, SEEDS[lesson as usize].into())
    }

    /// Does a little work, with `solver` as scratch. After a puzzle it goes on to another.
    pub fn step<M: Memory>(&mut self, solver: &mut Solver<M>) -> Poll<Puzzle> {
        self.try_a_board(solver).map_or(Poll::Pending, Poll::Ready)
    }

    /// Steps until there is a puzzle.
    pub fn finish<M: Memory>(mut self, solver: &mut Solver<M>) -> Puzzle {
        loop {
            if let Poll::Ready(puzzle) = self.step(solver) {
                return puzzle;
            }
        }
    }

    fn try_a_board<M: Memory>(&mut self, solver: &mut Solver<M>) -> Option<Puzzle> {
        // Each size is one at which the pattern is common, and little else is in sight.
        let (width, height, fewest_mines) = match self.lesson {
            Lesson::AllMines | Lesson::AllSafe => (6, 5, 5),
            Lesson::Reduction | Lesson::Counting | Lesson::Guessing => (6, 6, 7),
            Lesson::OneOne
            | Lesson::OneTwo
            | Lesson::OneTwoOne
            | Lesson::Holes
            | Lesson::Triangles => (7, 7, 9),
            Lesson::ThreeNumbers => (6, 6, 8),
            Lesson::Chains => (7, 7, 12),
        };
        let size = Size::preset(width, height, fewest_mines + self.rng.below(3));
        let start = self.any_cell(size.shape());
        let mut dealer = Dealer::<u32>::new(size, Deal::SafeStart, start, self.rng.seed()).ok()?;
        dealer.scatter();
        self.play(&mut dealer.field, solver)
    }

    fn any_cell(&mut self, shape: Shape) -> Cell {
        shape.cell(self.rng.below(shape.area() as u32) as usize)
    }

    /// Plays with less logic than the lesson's, and looks at each position where that is stuck.
    fn play<M: Memory>(
        &mut self,
        field: &mut Field<u32>,
        solver: &mut Solver<M>,
    ) -> Option<Puzzle> {
        let lesson = self.lesson;
        let pattern = if lesson == Lesson::OneTwoOne { Lesson::OneTwo } else { lesson };
        for _ in 0..STALLS_PER_BOARD {
            let mut may_suit = true;
            let cleared = match lesson.grade() {
                Some(Grade::Singles) => field.solve_by_singles(),
                Some(Grade::Pairs) => loop {
                    may_suit = false;
                    let cleared = field.solve_by_singles();
                    let mut is_other = |pair| {
                        let is_pattern = Lesson::of_pair(pair) == pattern;
                        may_suit |= is_pattern;
                        !is_pattern
                    };
                    if cleared || !field.try_any_pairs(&mut is_other) {
                        break cleared;
                    }
                },
                Some(Grade::Chains) => {
                    let cleared = field.solve();
                    let fewest = if lesson == Lesson::Chains { 4 } else { 3 };
                    may_suit = !cleared && shows_enough(field) && numbers_in_play(field) >= fewest;
                    cleared || may_suit && field.solve_by_any_pairs()
                }
                _ => field.solve_by_any_pairs(),
            };
            if cleared {
                break;
            }
            let verdict = if may_suit && shows_enough(field) {
                let mut puzzle = self.read(field);
                if self.lesson == Lesson::AllSafe {
                    self.cover_some(&mut puzzle);
                }
                puzzle.examine(solver).map(|()| puzzle)
            } else {
                Err(None)
            };
            let cell = match verdict {
                Ok(puzzle) => return Some(puzzle),
                // Little is left once a near miss is played out.
                Err(Some(_)) if lesson == Lesson::Chains => break,
                Err(Some(cell)) if self.lesson != Lesson::AllSafe => cell,
                Err(_) => field.lucky_dig(&mut self.rng)?,
            };
            field.decide(cell.y as usize + 1, 1 << cell.x);
        }
        None
    }

    fn read(&self, field: &Field<u32>) -> Puzzle {
        let (lesson, mut tiles) = (self.lesson, [tile::UNREVEALED; PUZZLE_CELLS]);
        let known_mine = if lesson == Lesson::AllMines { tile::UNREVEALED } else { tile::FLAG };
        field.show(&mut tiles, known_mine);
        let mut mines = 0;
        for row in field.rows().rev() {
            mines = mines << field.shape.width() | Cells::from(field.mines[row]);
        }
        let size = Size::preset(field.shape.width(), field.shape.height(), mines.count_ones());
        Puzzle { lesson, size, tiles, mines, safe: 0, sure: 0, safest: 0 }
    }

    /// Covers again the numbers around some cell, except those that a zero would open.
    fn cover_some(&mut self, puzzle: &mut Puzzle) {
        let (shape, centre) = (puzzle.size.shape(), self.any_cell(puzzle.size.shape()));
        for cell in shape.neighbours(centre) {
            let is_zero = |cell| puzzle.tiles[shape.index(cell)] == tile::REVEALED[0];
            let is_number = tile::number(puzzle.tiles[shape.index(cell)]).is_some_and(|n| n > 0);
            if is_number && !shape.neighbours(cell).any(is_zero) {
                puzzle.tiles[shape.index(cell)] = tile::UNREVEALED;
            }
        }
    }
}

fn shows_enough(field: &Field<u32>) -> bool {
    let covered: u32 = field.rows().map(|row| field.undecided[row].count_ones()).sum();
    field.shape.area() as u32 - covered >= FEWEST_SHOWN
}

/// How many different numbers could join in a proof, at a small part of the solver's cost.
///
/// A number can give *at least* only if each of its safe cells is in a group with *at most* from
/// another, and the other way round for its mines. Numbers that cannot are struck off in turn.
fn numbers_in_play(field: &Field<u32>) -> u32 {
    /// Eight bits to a row, so the square around a cell never wraps onto the board.
    const SQUARE: u64 = 0x07_07_07u64.rotate_right(9);
    let as_word =
        |rows: &[u32]| rows[1..8].iter().rev().fold(0, |word, &row| word << 8 | u64::from(row));
    let (undecided, mines) = (as_word(&field.undecided), as_word(&field.mines));
    let mut numbers = heapless::Vec::<u64, 32>::new();
    for row in field.rows() {
        for x in bits(field.clues[row]) {
            let cells = SQUARE.rotate_left(8 * (row as u32 - 1) + x) & undecided;
            if !numbers.contains(&cells) {
                numbers.push(cells).ok();
            }
        }
    }
    let everyone = ((1u64 << numbers.len()) - 1) as u32;
    // The two sides take turns: `giving` is on trial, and needs `others` for its `needy` cells.
    let (mut giving, mut others, mut needy) = (everyone, everyone, mines);
    let mut calm_rounds = 0;
    while calm_rounds < 2 {
        let (mut once, mut twice) = (0, 0);
        for index in bits(others) {
            twice |= once & numbers[index as usize];
            once |= numbers[index as usize];
        }
        calm_rounds += 1;
        for index in bits(giving) {
            let helped = if others >> index & 1 == 1 { twice } else { once };
            if numbers[index as usize] & needy & !helped != 0 {
                giving ^= 1 << index;
                calm_rounds = 0;
            }
        }
        core::mem::swap(&mut giving, &mut others);
        needy = !needy;
    }
    (giving | others).count_ones()
}
