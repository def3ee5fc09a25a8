//! ZiNi: the clicks of a greedy player who knows the mines, and may flag and chord.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mines_core::Heap;
use mines_core::rules::{Cell, Layout, Shape};

/// The clicks that clear a board, if each chord is made where it saves the most.
pub fn zini(layout: &Layout<Heap>) -> u32 {
    let mut player = Greedy::new(layout);
    let mut next_unit = 0;
    loop {
        if let Some(place) = player.best_chord() {
            player.chord(place);
            continue;
        }
        let is_unsolved = |spot: &Spot| spot.unit.is_some() && !spot.is_done;
        let Some(skipped) = player.spots[next_unit..].iter().position(is_unsolved) else {
            return player.clicks;
        };
        next_unit += skipped;
        player.clicks += 1;
        player.open(next_unit);
    }
}

struct Spot {
    /// `None` for a mine.
    number: Option<usize>,
    /// The point of 3BV that opening it solves. The zeros of an opening share one.
    unit: Option<usize>,
    /// Open, or flagged if it is a mine.
    is_done: bool,
}

/// A place counts the cells column by column, which is the order among equals.
struct Greedy {
    shape: Shape,
    spots: Vec<Spot>,
    /// Gains as they were at some time. One that no longer holds is passed over.
    gains: BinaryHeap<(usize, Reverse<usize>)>,
    /// The places whose gain may have changed.
    stale: Vec<usize>,
    clicks: u32,
}

fn cell_at(shape: Shape, place: usize) -> Cell {
    Cell::new(place as u32 / shape.height(), place as u32 % shape.height())
}

fn around(shape: Shape, place: usize) -> impl Iterator<Item = usize> {
    let place_of = move |cell: Cell| (cell.x * shape.height() + cell.y) as usize;
    shape.neighbours(cell_at(shape, place)).map(place_of)
}

impl Greedy {
    fn new(layout: &Layout<Heap>) -> Self {
        let shape = layout.shape();
        let is_mine = |place: &usize| layout.is_mine(cell_at(shape, *place));
        let spot = |place| Spot {
            number: (!is_mine(&place)).then(|| around(shape, place).filter(is_mine).count()),
            unit: None,
            is_done: false,
        };
        let mut spots: Vec<_> = (0..shape.area()).map(spot).collect();
        for place in 0..spots.len() {
            let is_zero = spots[place].number == Some(0);
            let borders_a_zero = around(shape, place).any(|near| spots[near].number == Some(0));
            if spots[place].number.is_none() || (borders_a_zero && !is_zero) {
                continue;
            }
            let mut waiting = vec![place];
            while let Some(at) = waiting.pop() {
                if spots[at].unit.is_none() {
                    spots[at].unit = Some(place);
                    waiting.extend(around(shape, at).filter(|&it| spots[it].number == Some(0)));
                }
            }
        }
        let stale = (0..spots.len()).collect();
        Self { shape, spots, gains: BinaryHeap::new(), stale, clicks: 0 }
    }

    /// The clicks that a chord here saves. `None` if it would cost some.
    fn gain(&self, place: usize) -> Option<usize> {
        self.spots[place].number?;
        let (mut units, mut cost) = (Vec::new(), 1 + usize::from(!self.spots[place].is_done));
        let near = around(self.shape, place).chain([place]).map(|at| &self.spots[at]);
        for spot in near.filter(|spot| !spot.is_done) {
            cost += usize::from(spot.number.is_none());
            units.extend(spot.unit.filter(|unit| !units.contains(unit)));
        }
        units.len().checked_sub(cost)
    }

    fn best_chord(&mut self) -> Option<usize> {
        self.stale.sort_unstable();
        self.stale.dedup();
        while let Some(place) = self.stale.pop() {
            self.gains.extend(self.gain(place).map(|gain| (gain, Reverse(place))));
        }
        loop {
            let (gain, Reverse(place)) = self.gains.pop()?;
            if self.gain(place) == Some(gain) {
                return Some(place);
            }
        }
    }

    fn chord(&mut self, place: usize) {
        self.clicks += 1 + u32::from(!self.spots[place].is_done);
        for at in around(self.shape, place).chain([place]) {
            let spot = &self.spots[at];
            self.clicks += u32::from(spot.number.is_none() && !spot.is_done);
            self.open(at);
        }
    }

    /// Opens a safe cell with its cascade, or flags a mine.
    fn open(&mut self, place: usize) {
        let mut waiting = vec![place];
        while let Some(at) = waiting.pop() {
            if std::mem::replace(&mut self.spots[at].is_done, true) {
                continue;
            }
            self.stale.extend(around(self.shape, at).chain([at]));
            if self.spots[at].number == Some(0) {
                waiting.extend(around(self.shape, at));
            }
        }
    }
}
