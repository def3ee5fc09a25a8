//! A position that owns its tiles.

use std::ops::{Index, IndexMut};

use mines_core::rules::{Cell, Position, Shape, Size, tile};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Tiles {
    size: Size,
    tiles: Vec<u8>,
}

impl Tiles {
    pub fn new(size: Size, tile: impl FnMut(Cell) -> u8) -> Self {
        Self { size, tiles: size.shape().cells().map(tile).collect() }
    }

    pub fn position(&self) -> Position<'_> {
        Position::new(self.size, &self.tiles).expect("there is a tile for each cell")
    }

    pub fn shape(&self) -> Shape {
        self.size.shape()
    }

    pub fn number(&self, cell: Cell) -> Option<u8> {
        tile::number(self[cell])
    }

    /// Whether a number has just that many unopened neighbours, this cell among them.
    pub fn is_plain_mine(&self, cell: Cell) -> bool {
        let around = |cell| self.shape().neighbours(cell);
        let unopened = |clue| around(clue).filter(|&near| self.number(near).is_none()).count();
        self.number(cell).is_none()
            && around(cell)
                .any(|clue| self.number(clue).is_some_and(|it| unopened(clue) == usize::from(it)))
    }

    pub fn with_flags(&self, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut flagged = self.clone();
        cells.into_iter().for_each(|cell| flagged[cell] = tile::FLAG);
        flagged
    }

    pub fn turned(&self, way: u8) -> Self {
        let (shape, mut turned) = (self.shape(), self.clone());
        if way & 4 != 0 {
            turned.size = Size::new(shape.height(), shape.width(), self.size.mines())
                .expect("the area is the same");
        }
        shape.cells().for_each(|cell| turned[turn(shape, cell, way)] = self[cell]);
        turned
    }

    fn place(&self, cell: Cell) -> usize {
        self.shape().index(cell)
    }
}

impl From<Position<'_>> for Tiles {
    fn from(position: Position<'_>) -> Self {
        Self { size: position.size(), tiles: position.tiles().into() }
    }
}

impl Index<Cell> for Tiles {
    type Output = u8;

    fn index(&self, cell: Cell) -> &u8 {
        &self.tiles[self.place(cell)]
    }
}

impl IndexMut<Cell> for Tiles {
    fn index_mut(&mut self, cell: Cell) -> &mut u8 {
        let place = self.place(cell);
        &mut self.tiles[place]
    }
}

/// The bits of `way` mirror the columns, mirror the rows, and swap the two.
pub(super) fn turn(shape: Shape, cell: Cell, way: u8) -> Cell {
    let x = if way & 1 == 0 { cell.x } else { shape.width() - 1 - cell.x };
    let y = if way & 2 == 0 { cell.y } else { shape.height() - 1 - cell.y };
    if way & 4 == 0 { Cell::new(x, y) } else { Cell::new(y, x) }
}
