//! A trial: suppose something of a cell, follow what single numbers then force, and see one break.
//!
//! Flags count as covered cells, so a wrong one misleads no trial.

mod telling;

use crate::logic::memory::{List, MAX_CELLS, Memory};
use crate::logic::rules::{Cell, Position, Size};

const MOST_MOVES: usize = 128;
/// The safe cells that are tried, of which the shortest trial is kept.
const MOST_CANDIDATES: usize = 6;
/// On a board too large for the handheld, a trial stays this near its cell.
const REACH: u32 = 8;
/// Stands for the mine total, in the place of a number's index.
const TOTAL: u16 = u16::MAX;

/// What has decided a cell: from `FIRST_MOVE` on, the place of a move.
type Decider = u8;
const UNDECIDED: Decider = 0;
const SUPPOSED_SAFE: Decider = 1;
const SUPPOSED_MINE: Decider = 2;
const FIRST_MOVE: Decider = 3;

/// One clue decides all of its cells that were undecided.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Move {
    clue: u16,
    /// The number on the clue, if it is one.
    number: u8,
    mines: bool,
}

/// A clue that cannot be met.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Break {
    clue: u16,
    needs: u32,
    /// The mines that it has if they are too many, or else the most that it could have.
    has: u32,
}

/// What follows from suppositions.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct Trial<M: Memory> {
    size: Size,
    /// The first cell of which something is supposed.
    cell: Cell,
    deciders: M::List<Decider, MAX_CELLS>,
    moves: heapless::Vec<Move, MOST_MOVES>,
    /// The moves at the start that hold whatever is supposed: mines that one number gives away.
    plain_moves: usize,
    broken: Option<Break>,
}

/// One link of a trial: given all before it, the clue alone decides the cells.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Consequence<'a, M: Memory> {
    trial: &'a Trial<M>,
    place: usize,
}

impl<M: Memory> Consequence<'_, M> {
    /// A number, or `None` for the mine total.
    pub fn clue(self) -> Option<Cell> {
        self.trial.cell_of(self.trial.moves[self.place].clue)
    }

    /// Whether the cells are all mines, and not all safe.
    pub fn are_mines(self) -> bool {
        self.trial.moves[self.place].mines
    }

    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let deciders = self.trial.deciders.iter().enumerate();
        let own = deciders
            .filter(move |(_, by)| usize::from(**by) == usize::from(FIRST_MOVE) + self.place);
        own.map(move |(index, _)| self.trial.size.shape().cell(index))
    }
}

impl<M: Memory> Trial<M> {
    /// Finds a short trial that shows one of the `safe` cells to be so, in `slot`.
    #[inline(never)] // Built in place, to spare the device's stack.
    pub fn find_into(
        slot: &mut Option<Self>,
        position: Position<'_>,
        safe: &mut dyn Iterator<Item = Cell>,
    ) {
        let trial = slot.insert(Self::empty(position.size));
        let mut best: Option<(usize, Cell)> = None;
        for cell in safe.take(MOST_CANDIDATES) {
            if trial.refutes(position, cell) {
                let length = trial.moves.len() - trial.plain_moves;
                best = best.filter(|&(shortest, _)| shortest <= length).or(Some((length, cell)));
                // A count makes every move matter, and is slow to shorten.
                if trial.counts() {
                    break;
                }
            }
        }
        if !best.is_some_and(|(_, cell)| {
            cell == trial.cell && trial.broken.is_some() || trial.refutes(position, cell)
        }) {
            *slot = None;
        }
    }

    /// All that follows from supposing each of these cells a mine, or not. `None` without any.
    #[cfg(feature = "alloc")]
    pub fn follow(position: Position<'_>, suppositions: &[(Cell, bool)]) -> Option<Self> {
        let mut trial = Self::empty(position.size);
        trial.run(position, suppositions)?;
        if trial.broken.is_some() {
            trial.shorten(position, suppositions);
        }
        Some(trial)
    }

    /// The cell of which a mine is supposed.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    pub fn consequences(&self) -> impl Iterator<Item = Consequence<'_, M>> {
        (0..self.moves.len()).map(|place| Consequence { trial: self, place })
    }

    /// `None` if nothing breaks, and else the number that does, or `None` for the mine total.
    pub fn broken(&self) -> Option<Option<Cell>> {
        self.broken.map(|broken| self.cell_of(broken.clue))
    }

    #[inline(always)]
    fn empty(size: Size) -> Self {
        let (cell, deciders, moves) = Default::default();
        Self { size, cell, deciders, moves, plain_moves: 0, broken: None }
    }

    fn cell_of(&self, clue: u16) -> Option<Cell> {
        (clue != TOTAL).then(|| self.size.shape().cell(clue.into()))
    }

    /// Whether the mine total has a part in it.
    fn counts(&self) -> bool {
        self.broken() == Some(None) || self.moves.iter().any(|it| it.clue == TOTAL)
    }

    fn refutes(&mut self, position: Position<'_>, cell: Cell) -> bool {
        let is_refuted = self.run(position, &[(cell, true)]).is_some() && self.broken.is_some();
        if is_refuted {
            self.shorten(position, &[(cell, true)]);
        }
        is_refuted
    }

    fn start_over(&mut self, suppositions: &[(Cell, bool)]) -> Option<()> {
        let shape = self.size.shape();
        self.deciders.refill(shape.area(), UNDECIDED).ok()?;
        for &(cell, is_mine) in suppositions {
            self.deciders[shape.index(cell)] = if is_mine { SUPPOSED_MINE } else { SUPPOSED_SAFE };
        }
        Some(())
    }

    /// Follows the suppositions until a clue breaks, or nothing more follows.
    fn run(&mut self, position: Position<'_>, suppositions: &[(Cell, bool)]) -> Option<()> {
        let shape = self.size.shape();
        (self.cell, self.broken) = (suppositions.first()?.0, None);
        self.moves.clear();
        self.start_over(suppositions).filter(|()| shape.area() < TOTAL.into())?;
        let (centre, is_small) = (self.cell, shape.area() <= MAX_CELLS);
        let numbers = || {
            let near = shape.cells().filter(move |cell| is_small || cell.distance(centre) <= REACH);
            near.filter(move |&cell| position.number(cell).is_some())
        };
        for cell in numbers() {
            let unopened = || position.unopened_around(cell);
            if position.number(cell) == Some(unopened().count() as u8)
                && unopened().all(|near| self.deciders[shape.index(near)] != SUPPOSED_SAFE)
            {
                self.read(position, shape.index(cell) as u16);
            }
        }
        self.plain_moves = self.moves.len();
        // Only a number that touches what the suppositions have decided has anything new to say.
        let is_news = |by: Decider, plain: usize| {
            by != UNDECIDED
                && !(usize::from(FIRST_MOVE)..usize::from(FIRST_MOVE) + plain).contains(&by.into())
        };
        loop {
            let before = self.moves.len();
            for cell in numbers() {
                let mut around = position.unopened_around(cell);
                if self.broken.is_none()
                    && around
                        .any(|near| is_news(self.deciders[shape.index(near)], self.plain_moves))
                {
                    self.read(position, shape.index(cell) as u16);
                }
            }
            if self.broken.is_none() && self.moves.len() == before {
                self.read(position, TOTAL);
            }
            if self.broken.is_some() || self.moves.len() == before {
                return Some(());
            }
        }
    }

    /// Notes that a clue is broken, or else makes the move that it forces.
    fn read(&mut self, position: Position<'_>, clue: u16) {
        match self.weigh(position, clue) {
            Err(broken) => self.broken = Some(broken),
            Ok(Some(forced)) if self.moves.push(forced).is_ok() => {
                self.make(position, self.moves.len() - 1)
            }
            Ok(_) => {}
        }
    }

    /// The indices of a clue's unopened cells.
    fn seen_by<'a>(
        &self,
        position: Position<'a>,
        clue: u16,
    ) -> impl Iterator<Item = usize> + use<'a, M> {
        let (shape, number) = (self.size.shape(), self.cell_of(clue));
        let around = number.into_iter().flat_map(move |cell| position.unopened_around(cell));
        let all = shape.cells().take(if number.is_some() { 0 } else { usize::MAX });
        around
            .chain(all.filter(move |&cell| position.number(cell).is_none()))
            .map(move |cell| shape.index(cell))
    }

    fn is_a_mine(&self, by: Decider) -> bool {
        by == SUPPOSED_MINE
            || by.checked_sub(FIRST_MOVE).is_some_and(|place| self.moves[usize::from(place)].mines)
    }

    #[inline(never)]
    fn weigh(&self, position: Position<'_>, clue: u16) -> Result<Option<Move>, Break> {
        let number = self.cell_of(clue).and_then(|cell| position.number(cell));
        let needs = number.map_or(self.size.mines(), u32::from);
        let (mut mines, mut undecided) = (0, 0);
        for index in self.seen_by(position, clue) {
            mines += u32::from(self.is_a_mine(self.deciders[index]));
            undecided += u32::from(self.deciders[index] == UNDECIDED);
        }
        if mines > needs || mines + undecided < needs {
            return Err(Break {
                clue,
                needs,
                has: if mines > needs { mines } else { mines + undecided },
            });
        }
        let is_forced = undecided > 0 && (mines == needs || mines + undecided == needs);
        Ok(is_forced.then_some(Move { clue, number: number.unwrap_or(0), mines: mines < needs }))
    }

    #[inline(never)]
    fn make(&mut self, position: Position<'_>, place: usize) {
        for index in self.seen_by(position, self.moves[place].clue) {
            if self.deciders[index] == UNDECIDED {
                self.deciders[index] = FIRST_MOVE + place as u8;
            }
        }
    }

    /// Drops each move without which the same clue still breaks.
    fn shorten(&mut self, position: Position<'_>, suppositions: &[(Cell, bool)]) {
        for place in (0..self.moves.len()).rev() {
            let dropped = self.moves.remove(place);
            if self.is_out_of_reach(dropped, place) || self.replay(position, suppositions).is_some()
            {
                self.plain_moves -= usize::from(place < self.plain_moves);
            } else {
                self.moves.insert(place, dropped).ok();
            }
        }
        self.broken = self.replay(position, suppositions);
    }

    /// Whether no clue from `place` on sees a cell of that move, which spares a replay.
    fn is_out_of_reach(&self, dropped: Move, place: usize) -> bool {
        let Some(cell) = self.cell_of(dropped.clue) else { return false };
        let later =
            self.moves[place..].iter().map(|it| it.clue).chain(self.broken.map(|it| it.clue));
        later
            .into_iter()
            .all(|clue| self.cell_of(clue).is_some_and(|other| other.distance(cell) > 2))
    }

    /// Makes the moves again. Gives the break, if each is still forced and it still comes.
    fn replay(&mut self, position: Position<'_>, suppositions: &[(Cell, bool)]) -> Option<Break> {
        self.start_over(suppositions)?;
        for place in 0..self.moves.len() {
            let own = self.moves[place];
            (self.weigh(position, own.clue) == Ok(Some(own)))
                .then(|| self.make(position, place))?;
        }
        self.weigh(position, self.broken?.clue).err()
    }
}
