//! Analyse. The page edits a [`sketch`] on its own thread, and the worker [studies](study) it, so
//! that no position can freeze the page.

mod blame;
pub mod sketch;
pub mod study;
#[cfg(test)]
mod tests;
pub mod why;
mod words;

use anyhow::Result;
use mines_core::activity::{Face, Look};
use mines_core::rules::{Cell, Position, Shape, Size, tile};
use mines_formats::position::Grid;
use mines_web_screen::picture::{BoardState, Picture};
use mines_web_screen::sight;

/// A position of a size that the page takes. It may be impossible.
#[derive(Clone, Debug, PartialEq)]
struct Draft {
    size: Size,
    /// A known tile for each cell.
    tiles: Vec<u8>,
}

impl Draft {
    fn covered(size: Size) -> Self {
        Self { size, tiles: vec![tile::UNREVEALED; size.shape().area()] }
    }

    /// Without a mine total, it gets the usual one for its shape.
    fn of(grid: Grid) -> Result<Self> {
        let Grid { shape, tiles, mines } = grid;
        crate::check_fit(shape)?;
        let size = Size::new(shape.width(), shape.height(), mines.unwrap_or(usual_total(shape)))?;
        Position::new(size, &tiles)?;
        Ok(Self { size, tiles })
    }

    fn position(&self) -> Position<'_> {
        Position::new(self.size, &self.tiles).expect("a draft has only known tiles")
    }

    fn index_of(&self, cell: Cell) -> u32 {
        cell.y * self.size.shape().width() + cell.x
    }

    fn cell_at(&self, index: u32) -> Option<Cell> {
        let shape = self.size.shape();
        Some(Cell::new(index % shape.width(), index / shape.width()))
            .filter(|&it| shape.contains(it))
    }

    fn is_blank(&self) -> bool {
        self.tiles.iter().all(|&shown| shown == tile::UNREVEALED)
    }

    /// The tiles alone. A mine here is only known, and has not gone off.
    fn looks(&self) -> Vec<Look> {
        let face = |shown| if shown == tile::MINE { Face::Mine } else { Face::of(shown) };
        self.tiles.iter().map(|&shown| Look::plain(face(shown))).collect()
    }

    fn picture(&self, looks: &[Look]) -> Picture {
        sight::of_looks(self.size.shape(), BoardState::Playing, looks)
    }
}

/// The address of a position, if the page takes it.
pub(crate) fn link_to(grid: Grid) -> Result<String> {
    let link = grid.link();
    Draft::of(grid).map(|_| link)
}

fn usual_total(shape: Shape) -> u32 {
    let named = [Size::EASY, Size::BEGINNER, Size::INTERMEDIATE, Size::EXPERT];
    let size = named.into_iter().find(|size| size.shape() == shape);
    size.map_or((shape.area() as u32).div_ceil(6), Size::mines)
}
