//! Where boards and the solver keep their lists: in fixed arrays, or on the heap.

use core::fmt::Debug;
use core::ops::DerefMut;

use super::solver::Solver;

/// The widest board of the handheld.
pub(crate) const MAX_WIDTH: u32 = 30;
/// The tallest board of the handheld.
pub(crate) const MAX_HEIGHT: u32 = 20;
pub(crate) const MAX_CELLS: usize = (MAX_WIDTH * MAX_HEIGHT) as usize;

/// The moves of a game. Any position can be set up in two moves a cell, so a log that has been
/// condensed always has room.
pub(crate) const LOG_CAPACITY: usize = 2 * MAX_CELLS + 80;

/// A choice of storage: [`Fixed`], or `Heap` with the `alloc` feature. Its items are private, so it
/// is not for other crates to implement.
pub trait Memory: Copy + Debug + PartialEq {
    /// A list that holds `N` items in fixed memory, and any number on the heap.
    #[doc(hidden)]
    type List<T: Copy + Debug + PartialEq, const N: usize>: List<T>;

    /// The solver's work limit, in table entries.
    #[doc(hidden)]
    const ENTRY_LIMIT: usize;

    /// The width and height of the largest game.
    #[doc(hidden)]
    const LARGEST_GAME: (u32, u32);

    /// The words in a game's log, before it is condensed.
    #[doc(hidden)]
    const LOG_LIMIT: usize;

    /// Lends a solver with the handheld's work limit, which shapes a graded deal.
    #[doc(hidden)]
    fn with_fixed_solver<T>(
        solver: &mut Solver<Self>,
        work: impl FnOnce(&mut Solver<Fixed>) -> T,
    ) -> T;
}

/// No heap: boards of up to 30x20.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fixed;

/// The heap: boards of any size that fits in memory.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heap;

pub(crate) const FIXED_ENTRIES: usize = 1280;

impl Memory for Fixed {
    type List<T: Copy + Debug + PartialEq, const N: usize> = heapless::Vec<T, N>;
    const ENTRY_LIMIT: usize = FIXED_ENTRIES;
    const LARGEST_GAME: (u32, u32) = (MAX_WIDTH, MAX_HEIGHT);
    const LOG_LIMIT: usize = LOG_CAPACITY;

    fn with_fixed_solver<T>(
        solver: &mut Solver<Self>,
        work: impl FnOnce(&mut Solver<Fixed>) -> T,
    ) -> T {
        work(solver)
    }
}

#[cfg(feature = "alloc")]
impl Memory for Heap {
    type List<T: Copy + Debug + PartialEq, const N: usize> = alloc::vec::Vec<T>;
    const ENTRY_LIMIT: usize = 1_000_000;
    const LARGEST_GAME: (u32, u32) = (255, 255);
    const LOG_LIMIT: usize = usize::MAX;

    fn with_fixed_solver<T>(_: &mut Solver<Self>, work: impl FnOnce(&mut Solver<Fixed>) -> T) -> T {
        work(&mut Solver::default())
    }
}

/// A list has no room.
#[derive(Clone, Copy, Debug)]
pub struct Full;

/// What fixed and growing lists have in common.
pub trait List<T>: DerefMut<Target = [T]> + Clone + Debug + PartialEq + Default {
    fn try_push(&mut self, item: T) -> Result<(), Full>;
    fn try_extend(&mut self, items: &[T]) -> Result<(), Full>;
    fn try_resize(&mut self, len: usize, item: T) -> Result<(), Full>;
    fn truncate(&mut self, len: usize);

    fn clear(&mut self) {
        self.truncate(0);
    }

    fn refill(&mut self, len: usize, item: T) -> Result<(), Full> {
        self.clear();
        self.try_resize(len, item)
    }
}

impl<T: Copy + Debug + PartialEq, const N: usize> List<T> for heapless::Vec<T, N> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), Full> {
        self.push(item).map_err(|_| Full)
    }

    fn try_extend(&mut self, items: &[T]) -> Result<(), Full> {
        self.extend_from_slice(items).map_err(|_| Full)
    }

    fn try_resize(&mut self, len: usize, item: T) -> Result<(), Full> {
        self.resize(len, item).map_err(|_| Full)
    }

    fn truncate(&mut self, len: usize) {
        heapless::Vec::truncate(self, len);
    }
}

#[cfg(feature = "alloc")]
impl<T: Copy + Debug + PartialEq> List<T> for alloc::vec::Vec<T> {
    #[inline]
    fn try_push(&mut self, item: T) -> Result<(), Full> {
        self.push(item);
        Ok(())
    }

    fn try_extend(&mut self, items: &[T]) -> Result<(), Full> {
        self.extend_from_slice(items);
        Ok(())
    }

    fn try_resize(&mut self, len: usize, item: T) -> Result<(), Full> {
        self.try_reserve(len.saturating_sub(self.len())).map_err(|_| Full)?;
        self.resize(len, item);
        Ok(())
    }

    fn truncate(&mut self, len: usize) {
        alloc::vec::Vec::truncate(self, len);
    }
}
