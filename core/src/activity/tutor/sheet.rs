//! The puzzle on show, and what a lesson marks on it.

use crate::activity::exercise::Exercise;
use crate::logic::bits::BitSet;
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, Cell, Move};
use crate::logic::solver::{FirstDig, Knowledge, Solver};
use crate::logic::teach::{Answer, Example, Goal, Puzzle, Tag, Tagging};

#[derive(Clone, Debug)]
pub(super) struct Sheet<M: Memory> {
    pub puzzle: Puzzle,
    /// If it is one of the boards that a lesson begins with. It then asks for only some answers.
    pub example: Option<&'static Example>,
    pub board: Board<M>,
    pub exercise: Exercise<M>,
    /// A hint was taken, or this is a second try.
    pub was_helped: bool,
    /// Its safe cells have been opened, to show what they were hiding.
    pub is_solved: bool,
}

impl<M: Memory> Sheet<M> {
    #[inline(always)] // So that the device builds it in place.
    pub fn new(
        puzzle: Puzzle,
        example: Option<&'static Example>,
        was_helped: bool,
    ) -> Option<Self> {
        let (board, exercise) = (puzzle.board().ok()?, Exercise::of_puzzle(&puzzle));
        Some(Self { puzzle, example, board, exercise, was_helped, is_solved: false })
    }

    pub fn knowledge(&self) -> Knowledge<'_> {
        Knowledge { position: self.puzzle.position(), first_dig: FirstDig::Made }
    }

    fn asks_for(&self, cell: Cell) -> bool {
        self.example
            .is_none_or(|example| example.to_dig().chain(example.to_flag()).any(|it| it == cell))
    }

    pub fn digs_left(&self) -> impl Iterator<Item = Cell> {
        self.exercise.digs_left().filter(|&cell| self.asks_for(cell))
    }

    pub fn flags_left(&self) -> impl Iterator<Item = Cell> {
        self.exercise.flags_left().filter(|&cell| self.asks_for(cell))
    }

    /// Something still to find. An example's mine is what its rule is about.
    #[inline(never)]
    pub fn goal(&self) -> Option<Goal> {
        let mine = self.flags_left().next().map(Goal::Mine);
        match self.example {
            // Its first safe cells may also follow from a number that is not lit.
            Some(_) => mine.or(self.digs_left().last().map(Goal::Safe)),
            None => self.digs_left().next().map(Goal::Safe).or(mine),
        }
    }

    pub fn reveal(&mut self) {
        self.is_solved = true;
        for cell in self.puzzle.safe() {
            if self.asks_for(cell) {
                self.board.apply(Move::Dig(cell));
            }
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mistake {
    pub action: Move,
    pub answer: Answer,
    /// If nothing is certain of the cell, an arrangement that has it the other way.
    mines: BitSet<2>,
}

impl Mistake {
    pub fn new<M: Memory>(
        action: Move,
        answer: Answer,
        puzzle: &Puzzle,
        solver: &mut Solver<M>,
    ) -> Self {
        let mut mines = BitSet::default();
        if answer == Answer::Unproved
            && let Ok(Some(cells)) =
                puzzle.arrangement(action.cell(), matches!(action, Move::Dig(_)), solver)
        {
            cells.for_each(|mine| mines.insert(puzzle.position().size().shape().index(mine)));
        }
        Self { action, answer, mines }
    }
}

/// What a lesson marks on its board.
#[derive(Clone, Copy)]
pub(in crate::activity) struct Lead<'a, M: Memory> {
    pub(super) sheet: &'a Sheet<M>,
    pub(super) shows: Shows<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Shows<'a> {
    Progress,
    /// With an example's lit numbers and groups.
    Task,
    Mistake(&'a Mistake),
    Solution,
}

impl<M: Memory> Lead<'_, M> {
    pub fn tag(&self, tag: Tagging<'_>) {
        let Sheet { board, exercise, example, is_solved, .. } = self.sheet;
        match self.shows {
            Shows::Task => {
                example.iter().flat_map(|it| it.tags()).for_each(|(cell, shown)| tag(cell, shown))
            }
            Shows::Mistake(mistake) if mistake.answer == Answer::Unproved => {
                // Only the numbers that touch the cell matter, and only their mines.
                let (shape, cell) = (board.shape(), mistake.action.cell());
                let mut sketch = |cell| {
                    if mistake.mines.contains(shape.index(cell))
                        && board.would_change(Move::Dig(cell))
                    {
                        tag(cell, Tag::SupposedMine);
                    }
                };
                let numbers =
                    || shape.neighbours(cell).filter(|&near| board.number(near).is_some());
                numbers()
                    .flat_map(|number| shape.neighbours(number))
                    .chain([cell])
                    .for_each(&mut sketch);
                numbers().for_each(|number| tag(number, Tag::Lit));
            }
            Shows::Solution => {
                self.sheet.digs_left().for_each(|cell| tag(cell, Tag::Safe));
                self.sheet.flags_left().for_each(|cell| tag(cell, Tag::Mine));
            }
            Shows::Progress | Shows::Mistake(_) => {}
        }
        exercise.dug().filter(|_| !is_solved).for_each(|cell| tag(cell, Tag::Safe));
    }
}
