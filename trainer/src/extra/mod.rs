//! Two lessons that only the browser has: playing with fewer clicks, and choosing a guess.

mod boards;
mod guess;
#[cfg(test)]
mod tests;
mod view;

use boards::{Aim, Sheet};
pub use boards::{COURSES, Course};
use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Move, Size, State, tile};
pub use view::View;

use crate::puzzle::tiles::Tiles;

impl Sheet {
    fn letters(&self) -> impl Iterator<Item = (Cell, u8)> + Clone {
        let rows = (0..).zip(self.rows.split('/'));
        rows.flat_map(|(y, row)| (0..).zip(row.bytes()).map(move |(x, it)| (Cell::new(x, y), it)))
    }

    fn cells(&self, letters: &'static [u8]) -> impl Iterator<Item = Cell> + Clone {
        self.letters().filter(|(_, letter)| letters.contains(letter)).map(|(cell, _)| cell)
    }

    fn tiles(&self) -> Tiles {
        let mines = match self.aim {
            Aim::Clicks(_) => self.cells(b"mF").count() as u32,
            Aim::Guess(mines, _) => mines,
        };
        let (corner, _) = self.letters().last().unwrap_or_default();
        let size = Size::new(corner.x + 1, corner.y + 1, mines).expect("a lesson's mines fit");
        let mut letters = self.letters();
        Tiles::new(size, |_| match letters.next() {
            Some((_, letter @ (b'0'..=b'8' | tile::FLAG))) => letter,
            _ => tile::UNREVEALED,
        })
    }

    /// With these moves made. Only a board of clicks says where its mines are.
    fn board(&self, moves: &[Move]) -> Board<Heap> {
        let layout = Layout::new(self.tiles().shape(), self.cells(b"mF"));
        let mut board = layout.and_then(Board::new).expect("a lesson's mines fit");
        let given = self.cells(b"012345678").map(Move::Dig).chain(self.cells(b"F").map(Move::Flag));
        given.chain(moves.iter().copied()).for_each(|action| _ = board.apply(action));
        board
    }

    /// The fewest clicks, or each right guess.
    fn solution(&self) -> Vec<Move> {
        let Aim::Clicks(clicks) = self.aim else {
            return self.cells(b"o").map(Move::Dig).collect();
        };
        let read = |click: &[u8]| {
            let cell = Cell::new((click[1] - b'A').into(), (click[2] - b'1').into());
            match click[0] {
                b'f' => Move::Flag(cell),
                b'c' => Move::Chord(cell),
                _ => Move::Dig(cell),
            }
        };
        clicks.split(' ').map(str::as_bytes).map(read).collect()
    }
}

/// How a board of a lesson stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It takes moves.
    Asking,
    /// It was done as well as it can be.
    Right,
    /// It was done, but not so well.
    Wrong,
    /// The player asked for the solution.
    Shown,
    /// The last board is behind.
    Over,
}

/// One go through a lesson.
pub struct Visit {
    course: &'static Course,
    place: usize,
    moves: Vec<Move>,
    stage: Stage,
}

impl Visit {
    /// At the first board of the lesson with that name.
    pub fn new(name: &str) -> Option<Self> {
        let course = const { &COURSES }.iter().find(|course| course.name == name)?;
        Some(Self { course, place: 0, moves: Vec::new(), stage: Stage::Asking })
    }

    fn sheet(&self) -> &'static Sheet {
        &self.course.boards[self.place]
    }

    /// The lesson's heading.
    pub fn title(&self) -> &'static str {
        self.course.title
    }

    /// The board's place from 1, and how many there are.
    pub fn place(&self) -> (usize, usize) {
        (self.place + 1, self.course.boards.len())
    }

    /// How the board stands.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Makes a move. A dig on a number is a chord. The error says why it did nothing, if that could
    /// puzzle the player; such a click is not counted.
    pub fn play(&mut self, action: Move) -> Result<(), &'static str> {
        let (sheet, cell) = (self.sheet(), action.cell());
        let tiles = sheet.tiles();
        if self.stage != Stage::Asking || !tiles.shape().contains(cell) {
            return Ok(());
        }
        let verdict = |is_right| if is_right { Stage::Right } else { Stage::Wrong };
        if let Aim::Guess(..) = sheet.aim {
            if action != Move::Dig(cell) || tiles[cell] != tile::UNREVEALED {
                return Err("Dig the covered cell that you would guess.");
            }
            self.moves.push(action);
            self.stage = verdict(sheet.solution().contains(&action));
            return Ok(());
        }
        let mut board = sheet.board(&self.moves);
        let is_number = board.tile(cell).and_then(tile::number).is_some();
        let action =
            if is_number && action == Move::Dig(cell) { Move::Chord(cell) } else { action };
        if !board.apply(action) {
            let is_covered = |near| board.tile(near) == Some(tile::UNREVEALED);
            return match is_number && tiles.shape().neighbours(cell).any(is_covered) {
                true => Err("A chord works once the number touches just that many flags."),
                false => Ok(()),
            };
        }
        self.moves.push(action);
        if board.state().is_over() {
            let is_few = self.moves.len() <= sheet.solution().len();
            self.stage = verdict(board.state() == State::Won && is_few);
        }
        Ok(())
    }

    /// Puts the board back as it was set. Once the lesson is over, that is its first.
    pub fn try_again(&mut self) {
        if self.stage == Stage::Over {
            self.place = 0;
        }
        self.moves.clear();
        self.stage = Stage::Asking;
    }

    /// Shows the solution.
    pub fn give_up(&mut self) {
        self.moves.clear();
        self.stage = Stage::Shown;
    }

    /// Goes to the next board, or to the end.
    pub fn go_on(&mut self) {
        if self.place + 1 == self.course.boards.len() {
            self.stage = Stage::Over;
        } else {
            self.place += 1;
            self.try_again();
        }
    }
}
