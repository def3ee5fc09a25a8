//! A layout being played: digging, flagging, chording, and who has won.

use super::tile::{self, FLAG, MINE, REVEALED, UNREVEALED};
use super::{BoardError, Cell, DIRECTIONS, Layout, Position, Shape};
use crate::logic::memory::{List, MAX_CELLS, Memory};

/// Something a player does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Opens a covered cell without a flag. A zero opens its neighbours in turn, except flags.
    Dig(Cell),
    /// Puts a flag on a covered cell, or takes it off.
    Flag(Cell),
    /// On a number with exactly that many flags around it, digs its other neighbours.
    Chord(Cell),
}

impl Move {
    /// The cell acted on.
    pub fn cell(self) -> Cell {
        let (Self::Dig(cell) | Self::Flag(cell) | Self::Chord(cell)) = self;
        cell
    }
}

/// How far a game has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// No cell is open.
    Ready,
    /// Some safe cells are open, and no mine.
    Playing,
    /// Every safe cell is open, and no mine.
    Won,
    /// A mine is open.
    Lost,
}

impl State {
    /// Whether the game is won or lost.
    pub fn is_over(self) -> bool {
        matches!(self, Self::Won | Self::Lost)
    }
}

/// The speed players' measures of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// Groups of joined zeros.
    pub openings: usize,
    /// 3BV: the openings, plus the numbers that touch no zero.
    pub bbbv: usize,
    /// The part of the 3BV that is open.
    pub solved_bbbv: usize,
}

/// A layout and the tiles a player sees on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Board<M: Memory> {
    layout: Layout<M>,
    tiles: M::List<u8, MAX_CELLS>,
    opened: usize,
    flags: usize,
    exploded: Option<Cell>,
}

impl<M: Memory> Board<M> {
    /// A board with every cell covered. Fails if the memory is too small.
    pub fn new(layout: Layout<M>) -> Result<Self, BoardError> {
        let mut tiles: M::List<u8, MAX_CELLS> = Default::default();
        tiles.refill(layout.shape().area(), UNREVEALED).map_err(|_| BoardError::TooLarge)?;
        Ok(Self { layout, tiles, opened: 0, flags: 0, exploded: None })
    }

    /// A board with no mines that has a position's tiles, only to be shown.
    #[cfg(feature = "alloc")]
    pub(crate) fn showing(position: Position<'_>) -> Result<Self, BoardError> {
        let mut board = Self::new(Layout::new(position.size.shape(), [])?)?;
        board.tiles.copy_from_slice(position.tiles);
        board.flags = position.tiles.iter().filter(|&&tile| tile == FLAG).count();
        Ok(board)
    }

    /// Makes a move, and says whether it changed anything. Off the board nothing does. Moves
    /// still work once the game is over: stopping is up to the caller.
    pub fn apply(&mut self, action: Move) -> bool {
        match action {
            _ if !self.shape().contains(action.cell()) => false,
            Move::Flag(cell) => self.toggle_flag(cell),
            _ => {
                let targets = self.targets(action);
                for &cell in &targets {
                    self.dig(cell);
                }
                !targets.is_empty()
            }
        }
    }

    /// Whether [`Board::apply`] would change anything.
    pub fn would_change(&self, action: Move) -> bool {
        match action {
            Move::Flag(cell) => matches!(self.tile(cell), Some(UNREVEALED | FLAG)),
            _ => !self.targets(action).is_empty(),
        }
    }

    /// The cells that a move would dig, cascades aside.
    pub(crate) fn targets(&self, action: Move) -> heapless::Vec<Cell, 8> {
        self.position().targets(action)
    }

    fn toggle_flag(&mut self, cell: Cell) -> bool {
        let index = self.shape().index(cell);
        (self.tiles[index], self.flags) = match self.tiles[index] {
            UNREVEALED => (FLAG, self.flags + 1),
            FLAG => (UNREVEALED, self.flags - 1),
            _ => return false,
        };
        true
    }

    fn dig(&mut self, cell: Cell) {
        let index = self.shape().index(cell);
        if self.tiles[index] != UNREVEALED {
            return;
        }
        match self.layout.number(index) {
            Some(0) => self.cascade(cell),
            Some(number) => self.open(index, REVEALED[usize::from(number)]),
            None => {
                self.tiles[index] = MINE;
                self.exploded = self.exploded.or(Some(cell));
            }
        }
    }

    fn open(&mut self, index: usize, tile: u8) {
        self.tiles[index] = tile;
        self.opened += 1;
    }

    /// A depth-first walk with no stack: until a zero is finished, its tile holds the direction
    /// it was entered by, which is both the way back and the place to go on from.
    fn cascade(&mut self, start: Cell) {
        let shape = self.shape();
        let (mut at, mut direction) = (start, 0);
        self.open(shape.index(start), REVEALED[0]);
        while at != start || direction < DIRECTIONS.len() {
            let Some(&(dx, dy)) = DIRECTIONS.get(direction) else {
                let entered = core::mem::replace(&mut self.tiles[shape.index(at)], REVEALED[0]);
                let back = DIRECTIONS[7 - usize::from(entered)];
                at = shape.step(at, back).unwrap_or(start);
                direction = usize::from(entered) + 1;
                continue;
            };
            direction += 1;
            let Some(next) = shape.step(at, (dx, dy)) else { continue };
            let index = shape.index(next);
            if self.tiles[index] != UNREVEALED {
                continue;
            }
            match self.layout.number(index) {
                Some(number @ 1..) => self.open(index, REVEALED[usize::from(number)]),
                _ => {
                    self.open(index, direction as u8 - 1);
                    at = next;
                    direction = 0;
                }
            }
        }
    }

    /// Covers every cell again.
    pub(crate) fn reset(&mut self) {
        self.tiles.fill(UNREVEALED);
        self.opened = 0;
        self.flags = 0;
        self.exploded = None;
    }

    /// How far the game has come.
    pub fn state(&self) -> State {
        let safe = self.shape().area() - self.layout.size().mines() as usize;
        match self.opened {
            _ if self.exploded.is_some() => State::Lost,
            opened if opened == safe => State::Won,
            0 => State::Ready,
            _ => State::Playing,
        }
    }

    /// The mines.
    pub fn layout(&self) -> &Layout<M> {
        &self.layout
    }

    /// The width and height.
    pub fn shape(&self) -> Shape {
        self.layout.shape()
    }

    /// One [`tile`] byte for each cell, row by row.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The [`tile`] on a cell; `None` off the board.
    pub fn tile(&self, cell: Cell) -> Option<u8> {
        self.shape().contains(cell).then(|| self.tiles[self.shape().index(cell)])
    }

    /// The number on an open cell.
    pub(crate) fn number(&self, cell: Cell) -> Option<u8> {
        self.tile(cell).and_then(tile::number)
    }

    /// The neighbours that are covered and have no flag.
    pub(crate) fn covered_around(&self, cell: Cell) -> heapless::Vec<Cell, 8> {
        self.shape().neighbours(cell).filter(|&near| self.tile(near) == Some(UNREVEALED)).collect()
    }

    /// Those neighbours, if the cell is a number with just that many unopened ones.
    pub(crate) fn sure_mines_around(&self, cell: Cell) -> heapless::Vec<Cell, 8> {
        let unopened = self.shape().neighbours(cell).filter(|&near| self.number(near).is_none());
        if self.number(cell) == Some(unopened.count() as u8) {
            self.covered_around(cell)
        } else {
            heapless::Vec::new()
        }
    }

    /// The number of flags placed.
    pub fn flags(&self) -> usize {
        self.flags
    }

    /// The number of safe cells that are open.
    #[cfg(feature = "alloc")]
    pub(crate) fn opened(&self) -> usize {
        self.opened
    }

    /// The first mine that was dug.
    pub(crate) fn exploded(&self) -> Option<Cell> {
        self.exploded
    }

    /// What the player sees.
    pub fn position(&self) -> Position<'_> {
        Position { size: self.layout.size(), tiles: &self.tiles }
    }

    /// Counts openings and 3BV, by clearing a copy of the board in the fewest digs.
    pub fn measures(&self) -> Measures {
        let mut copy = self.clone();
        copy.reset();
        let mut openings = |open: bool| {
            let mut count = 0;
            for (index, &shown) in self.tiles.iter().enumerate() {
                if copy.tiles[index] == UNREVEALED
                    && self.layout.number(index) == Some(0)
                    && tile::number(shown).is_some() == open
                {
                    copy.dig(self.shape().cell(index));
                    count += 1;
                }
            }
            count
        };
        // Unfinished openings go first, so that one covered zero is enough to spoil an opening.
        let (unsolved_openings, solved_openings) = (openings(false), openings(true));
        // Each safe cell that no opening reached takes a dig of its own.
        let (mut singles, mut solved_singles) = (0, 0);
        for (index, &shown) in self.tiles.iter().enumerate() {
            if copy.tiles[index] == UNREVEALED && self.layout.number(index).is_some() {
                singles += 1;
                solved_singles += usize::from(tile::number(shown).is_some());
            }
        }
        let openings = unsolved_openings + solved_openings;
        Measures {
            openings,
            bbbv: openings + singles,
            solved_bbbv: solved_openings + solved_singles,
        }
    }
}
