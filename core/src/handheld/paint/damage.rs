//! What differs between two pictures: whole cells on the board, and rectangles off it.

use heapless::Vec;

use crate::handheld::view::{Grid, Picture, Rect};
use crate::logic::memory::MAX_HEIGHT;
use crate::logic::rules::Cell;

/// A set of cells: for each row, a bit for each column.
#[derive(Clone, Copy, Default)]
pub(super) struct CellSet(pub [u32; MAX_HEIGHT as usize]);

impl CellSet {
    pub fn first(&self) -> Option<Cell> {
        let y = self.0.iter().position(|&row| row != 0)?;
        Some(Cell::new(self.0[y].trailing_zeros(), y as u32))
    }

    /// False if the cell was not in the set.
    #[inline(always)]
    pub fn remove(&mut self, Cell { x, y }: Cell) -> bool {
        let Some(row) = self.0.get_mut(y as usize) else { return false };
        core::mem::replace(row, *row & !(1 << x)) != *row
    }

    pub fn add(&mut self, grid: Grid, rect: Rect) {
        if let Some((first, last)) = grid.span(rect) {
            let columns = (2 << last.x) - (1 << first.x);
            self.0[first.y as usize..=last.y as usize].iter_mut().for_each(|row| *row |= columns);
        }
    }
}

#[derive(Default)]
pub(super) struct Damage {
    /// These never overlap, so no pixel is sent twice.
    pub rects: Vec<Rect, 40>,
    pub cells: CellSet,
}

impl Damage {
    pub fn between(old: &Picture, new: &Picture) -> Self {
        let mut damage = Self::default();
        let frame =
            |picture: &Picture| picture.grid.map(|grid| (grid.shape, grid.cell, grid.bounds()));
        if (old.name, old.theme, frame(old)) == (new.name, new.theme, frame(new)) {
            damage.add_changed_items(old, new);
            damage.add_changed_cells(old, new);
        } else {
            damage.add(Rect::SCREEN);
        }
        if let Some(grid) = new.grid {
            damage.rects.iter().for_each(|&rect| damage.cells.add(grid, rect));
        }
        damage
    }

    /// Items are matched in order, so that those left alone are still stacked as they were.
    fn add_changed_items(&mut self, old: &Picture, new: &Picture) {
        let mut unmatched = &old.items[..];
        for item in &new.items {
            match unmatched.iter().position(|other| new.matches(item, old, other)) {
                Some(found) => {
                    unmatched[..found].iter().for_each(|gone| self.add(gone.rect()));
                    unmatched = &unmatched[found + 1..];
                }
                None => self.add(item.rect()),
            }
        }
        unmatched.iter().for_each(|gone| self.add(gone.rect()));
    }

    fn add_changed_cells(&mut self, old: &Picture, new: &Picture) {
        let Some(grid) = new.grid else { return };
        if old.grid != new.grid {
            self.cells.add(grid, grid.bounds());
            return;
        }
        let columns = grid.first.x as usize..grid.last().x as usize + 1;
        for y in grid.first.y as usize..grid.last().y as usize + 1 {
            let row = y * grid.shape.width() as usize;
            let cells = row + columns.start..row + columns.end;
            let looks = old.looks[cells.clone()].iter().zip(&new.looks[cells]);
            for (x, (old, new)) in columns.clone().zip(looks) {
                if old != new {
                    self.cells.0[y] |= 1 << x;
                }
            }
        }
    }

    fn add(&mut self, rect: Rect) {
        let mut rect = rect.intersection(Rect::SCREEN);
        if rect.is_empty() {
            return;
        }
        while let Some(index) = self
            .rects
            .iter()
            .position(|other| other.overlaps(rect))
            .or(self.rects.is_full().then_some(0))
        {
            rect = rect.union(self.rects.swap_remove(index));
        }
        self.rects.push(rect).ok();
    }
}
