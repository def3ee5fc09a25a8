//! Positions to solve, each with its answers and a rating.

mod hunt;
mod rating;
mod table;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tiles;

pub use hunt::NEAR;
use mines_core::Heap;
use mines_core::rules::{BoardError, Cell, Position, Size, tile};
use mines_core::solver::{SolveError, Solver};
use mines_core::teach::{Goal, Lesson, Puzzle};
use mines_formats::position::{self, Grid};
use rating::Effort;
pub use rating::{RATINGS, ratings_of};
use tiles::Tiles;

/// Chances that are closer than this differ by rounding only.
const ROUNDING: f64 = 1e-9;

/// What a problem asks for. One right move solves it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    /// Dig any cell that is provably safe.
    Dig,
    /// None is, so flag any that is provably a mine.
    Flag,
    /// Dig any cell with the least risk.
    Guess,
}

impl Task {
    /// What to tell the player.
    pub fn text(self) -> &'static str {
        match self {
            Self::Dig => "Find a cell that must be safe.",
            Self::Flag => "Find a cell that must be a mine.",
            Self::Guess => "No cell is sure to be safe. Find the safest.",
        }
    }
}

/// Why a position is no problem.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ProblemError {
    /// The text is not rows of cells.
    #[error("{0}")]
    Rows(String),
    /// The mines do not fit.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The position is impossible, or too complex.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// Every cell is open or flagged.
    #[error("nothing is left to find in this position")]
    Finished,
}

/// A position to solve. Its flags are provable mines, and its answers are in reading order.
#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    tiles: Tiles,
    /// That of the easiest proof.
    pub technique: Lesson,
    /// Within [`RATINGS`].
    pub rating: u32,
    /// Every provably safe cell.
    pub safe: Vec<Cell>,
    /// Every provable mine without a flag.
    pub sure: Vec<Cell>,
    /// If the task is to guess, the cells least likely to be a mine.
    pub safest: Vec<Cell>,
}

impl Problem {
    /// Works out the answers and the rating. Flags that cannot be proved are taken off.
    pub fn of(position: Position<'_>, solver: &mut Solver<Heap>) -> Result<Self, ProblemError> {
        let mut problem = Self::unrated(position.into(), solver)?;
        problem.rate(solver)?;
        Ok(problem)
    }

    /// As [`Problem::of`], from rows with `/` between them.
    pub fn read(rows: &str, mines: u32, solver: &mut Solver<Heap>) -> Result<Self, ProblemError> {
        let Grid { shape, tiles, .. } = Grid::read(&rows.replace('/', "\n"))
            .map_err(|error| ProblemError::Rows(format!("{error:#}")))?;
        Self::of(Position::new(Size::new(shape.width(), shape.height(), mines)?, &tiles)?, solver)
    }

    /// A lesson's puzzle, with a rating.
    pub fn of_puzzle(puzzle: &Puzzle, solver: &mut Solver<Heap>) -> Self {
        let mut problem = Self {
            tiles: puzzle.position().into(),
            technique: puzzle.lesson(),
            rating: *ratings_of(puzzle.lesson()).start(),
            safe: puzzle.safe().collect(),
            sure: puzzle.sure().collect(),
            safest: puzzle.safest().collect(),
        };
        if let Ok(effort) = Effort::of(&problem, solver) {
            problem.rating = Effort { technique: puzzle.lesson(), ..effort }.rating();
        }
        problem
    }

    /// The answers alone. It has the safest cells only if nothing at all is sure.
    fn unrated(mut tiles: Tiles, solver: &mut Solver<Heap>) -> Result<Self, ProblemError> {
        let odds = solver.odds(tiles.position())?;
        let mut covered = Vec::new();
        for cell in tiles.shape().cells() {
            let Some(chance) = odds.chance(cell) else { continue };
            if tiles[cell] == tile::FLAG && chance < 1.0 {
                tiles[cell] = tile::UNREVEALED;
            }
            if tiles[cell] == tile::UNREVEALED {
                covered.push((cell, chance));
            }
        }
        let least = covered.iter().map(|it| it.1).reduce(f64::min).ok_or(ProblemError::Finished)?;
        let those = |wanted: &dyn Fn(f64) -> bool| -> Vec<Cell> {
            covered.iter().filter(|it| wanted(it.1)).map(|it| it.0).collect()
        };
        let (safe, sure) = (those(&|chance| chance == 0.0), those(&|chance| chance == 1.0));
        let must_guess = safe.is_empty() && sure.is_empty();
        let safest = those(&|chance| must_guess && chance < least + ROUNDING);
        Ok(Self { tiles, technique: Lesson::Guessing, rating: 0, safe, sure, safest })
    }

    /// Says whether there is a proof to show.
    fn rate(&mut self, solver: &mut Solver<Heap>) -> Result<bool, SolveError> {
        let effort = Effort::of(self, solver)?;
        (self.technique, self.rating) = (effort.technique, effort.rating());
        Ok(effort.is_proved)
    }

    /// The same position as a question of where to guess, once its sure mines are flagged.
    pub(crate) fn as_guess(&self, solver: &mut Solver<Heap>) -> Result<Self, ProblemError> {
        Self::of(self.tiles.with_flags(self.sure.iter().copied()).position(), solver)
    }

    /// The tiles and the mine total.
    pub fn position(&self) -> Position<'_> {
        self.tiles.position()
    }

    pub(crate) fn tiles(&self) -> &Tiles {
        &self.tiles
    }

    /// The mine total, flagged ones included.
    pub fn mines(&self) -> u32 {
        self.position().size().mines()
    }

    /// The rows with `/` between them, and a dot for a covered cell.
    pub fn rows(&self) -> String {
        position::rows(self.tiles.shape(), self.position().tiles(), '/')
    }

    /// What it asks for.
    pub fn task(&self) -> Task {
        match (self.safe.is_empty(), self.safest.is_empty()) {
            (false, _) => Task::Dig,
            (true, true) => Task::Flag,
            (true, false) => Task::Guess,
        }
    }

    /// The cells that solve it.
    pub fn answers(&self) -> &[Cell] {
        match self.task() {
            Task::Dig => &self.safe,
            Task::Flag => &self.sure,
            Task::Guess => &self.safest,
        }
    }

    /// What to prove. `None` if the task is to guess.
    pub fn goal(&self) -> Option<Goal> {
        let shape = self.tiles.shape();
        match self.task() {
            Task::Dig => Some(Goal::SafeNear(Cell::new(shape.width() / 2, shape.height() / 2))),
            Task::Flag => {
                let plain = self.sure.iter().find(|&&cell| self.tiles.is_plain_mine(cell));
                plain.or(self.sure.first()).copied().map(Goal::Mine)
            }
            Task::Guess => None,
        }
    }

    /// Turned or mirrored in one of eight ways. 0 leaves it as it is, and from 4 on the width and
    /// the height change places.
    pub fn turned(&self, way: u8) -> Self {
        let turn = |cells: &[Cell]| {
            let mut cells: Vec<_> = cells.iter().map(|&cell| self.turned_cell(cell, way)).collect();
            cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
            cells
        };
        Self {
            tiles: self.tiles.turned(way),
            safe: turn(&self.safe),
            sure: turn(&self.sure),
            safest: turn(&self.safest),
            ..*self
        }
    }

    /// Where one of its cells lies in [`Problem::turned`].
    pub fn turned_cell(&self, cell: Cell, way: u8) -> Cell {
        tiles::turn(self.tiles.shape(), cell, way)
    }
}
