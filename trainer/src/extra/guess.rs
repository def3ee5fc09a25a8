//! The odds of a tiny position, and its best play, from every layout that fits.

use std::collections::BTreeMap;

use mines_core::rules::{Cell, tile};

use crate::puzzle::tiles::Tiles;

/// A layout has a bit for each covered cell.
pub(super) struct Layouts {
    pub covered: Vec<Cell>,
    pub all: Vec<u32>,
}

impl Layouts {
    /// The flags are right, and few cells are covered.
    pub fn of(tiles: &Tiles) -> Self {
        let shape = tiles.shape();
        let covered = shape.cells().filter(|&cell| tiles[cell] == tile::UNREVEALED).collect();
        let mut layouts = Self { covered, all: Vec::new() };
        let is_flag = |cell: &Cell| tiles[*cell] == tile::FLAG;
        let left = tiles.position().size().mines() - shape.cells().filter(is_flag).count() as u32;
        let meets = |layout: u32, cell: Cell| {
            let flags = shape.neighbours(cell).filter(is_flag).count() as u32;
            tiles
                .number(cell)
                .is_none_or(|it| u32::from(it) == flags + layouts.around(cell, layout))
        };
        let fits = |&layout: &u32| {
            layout.count_ones() == left && shape.cells().all(|it| meets(layout, it))
        };
        layouts.all = (0..1 << layouts.covered.len()).filter(fits).collect();
        layouts
    }

    /// The mines without a flag that touch a cell.
    pub fn around(&self, cell: Cell, layout: u32) -> u32 {
        let near = (0..).zip(&self.covered).filter(|(_, other)| cell.distance(**other) == 1);
        near.map(|(bit, _)| layout >> bit & 1).sum()
    }

    /// In how many layouts the covered cell at `place` is a mine.
    pub fn mines_on(&self, place: usize) -> usize {
        self.all.iter().filter(|layout| *layout >> place & 1 == 1).count()
    }

    /// How many layouts are won by digging there, and then playing as well as can be.
    pub fn wins_from(&self, place: usize) -> usize {
        self.outcomes(&self.all, place).iter().map(|left| self.wins(left)).sum()
    }

    /// The layouts that survive a dig, by the number that it shows.
    fn outcomes(&self, layouts: &[u32], place: usize) -> Vec<Vec<u32>> {
        let mut by_number = BTreeMap::<_, Vec<_>>::new();
        for &layout in layouts.iter().filter(|layout| *layout >> place & 1 == 0) {
            by_number.entry(self.around(self.covered[place], layout)).or_default().push(layout);
        }
        by_number.into_values().collect()
    }

    fn wins(&self, layouts: &[u32]) -> usize {
        let digs = (0..self.covered.len()).map(|place| self.outcomes(layouts, place));
        let telling = digs.filter(|outcomes| !outcomes.is_empty() && outcomes[0] != layouts);
        telling.map(|outcomes| outcomes.iter().map(|left| self.wins(left)).sum()).max().unwrap_or(1)
    }
}
