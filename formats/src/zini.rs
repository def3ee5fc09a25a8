//! ZiNi: the clicks of a greedy player who knows the mines, and may flag and chord.
//!
//! A unit is one point of 3BV: an opening, or a lone number, which touches no zero. A chord's gain
//! is the unsolved units that it reaches, less the dig, the flags and the chord that it takes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use mines_core::Heap;
use mines_core::rules::Layout;

/// The clicks that clear a board, if each chord is made where it saves the most.
pub fn zini(layout: &Layout<Heap>) -> u32 {
    let mut player = Greedy::new(layout);
    let mut next_unit = 0;
    loop {
        if let Some(place) = player.best_chord() {
            player.chord(place);
            continue;
        }
        let is_unsolved =
            |spot: &Spot| matches!(spot.kind, Kind::Zero | Kind::Lone) && !spot.is_done;
        let Some(skipped) = player.spots[next_unit..].iter().position(is_unsolved) else {
            return player.clicks;
        };
        next_unit += skipped;
        player.clicks += 1;
        player.open(next_unit);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Beside,
    Mine,
    Zero,
    /// A number that touches a zero.
    Border,
    Lone,
}

#[derive(Clone, Copy)]
struct Spot {
    kind: Kind,
    /// Only a number's has a meaning.
    gain: i8,
    /// Open, or flagged if it is a mine.
    is_done: bool,
    /// The last walk over an opening that came here, from 1.
    walk: u32,
}

/// A place counts the cells column by column, which is the order among equals. There is a rim
/// around the board, so that every cell has eight neighbours.
struct Greedy {
    spots: Vec<Spot>,
    column: usize,
    /// Each number that gains 0 or more is here with its gain, or with a higher one that it once had.
    gains: BinaryHeap<(i8, Reverse<usize>)>,
    walks: u32,
    clicks: u32,
}

impl Greedy {
    fn new(layout: &Layout<Heap>) -> Self {
        let (width, height) = (layout.shape().width() as usize, layout.shape().height() as usize);
        let column = height + 2;
        let rim = Spot { kind: Kind::Beside, gain: -2, is_done: false, walk: 0 };
        let spots = vec![rim; (width + 2) * column];
        let mut it = Self { spots, column, gains: BinaryHeap::new(), walks: 0, clicks: 0 };
        for x in 1..=width {
            it.spots[x * column + 1..][..height].fill(Spot { kind: Kind::Zero, ..rim });
        }
        for mine in layout.mines() {
            let place = (mine.x as usize + 1) * column + mine.y as usize + 1;
            it.spots[place].kind = Kind::Mine;
            for near in it.block(place) {
                let spot = &mut it.spots[near];
                spot.gain -= 1;
                if spot.kind == Kind::Zero {
                    spot.kind = Kind::Lone;
                }
            }
        }
        for place in 0..it.spots.len() {
            if it.spots[place].kind == Kind::Zero && it.spots[place].walk == 0 {
                for border in it.walk(place, false) {
                    it.spots[border].kind = Kind::Border;
                    it.spots[border].gain += 1;
                }
            }
        }
        for place in 0..it.spots.len() {
            if it.spots[place].kind == Kind::Lone {
                it.block(place).into_iter().for_each(|near| it.spots[near].gain += 1);
            }
        }
        (0..it.spots.len()).for_each(|place| it.offer(place));
        it
    }

    /// A cell and its neighbours.
    fn block(&self, place: usize) -> [usize; 9] {
        let (left, right) = (place - self.column, place + self.column);
        [left - 1, left, left + 1, place - 1, place, place + 1, right - 1, right, right + 1]
    }

    /// Goes over the zeros of an opening, perhaps to open them, and gives each number at its edge.
    fn walk(&mut self, zero: usize, opens: bool) -> Vec<usize> {
        self.walks += 1;
        let (mut waiting, mut border) = (vec![zero], Vec::new());
        while let Some(place) = waiting.pop() {
            self.spots[place].is_done = opens;
            for near in self.block(place) {
                let spot = &mut self.spots[near];
                if std::mem::replace(&mut spot.walk, self.walks) != self.walks {
                    match spot.kind {
                        Kind::Zero => waiting.push(near),
                        Kind::Border | Kind::Lone => border.push(near),
                        Kind::Beside | Kind::Mine => {}
                    }
                }
            }
        }
        border
    }

    /// Call it whenever a gain may have risen.
    fn offer(&mut self, place: usize) {
        let Spot { kind, gain, .. } = self.spots[place];
        if gain >= 0 && matches!(kind, Kind::Border | Kind::Lone) {
            self.gains.push((gain, Reverse(place)));
        }
    }

    fn best_chord(&mut self) -> Option<usize> {
        loop {
            let (gain, Reverse(place)) = self.gains.pop()?;
            if self.spots[place].gain == gain {
                return Some(place);
            }
            self.offer(place);
        }
    }

    fn chord(&mut self, place: usize) {
        self.clicks += 1 + u32::from(!self.spots[place].is_done);
        for near in self.block(place) {
            let Spot { kind, is_done, .. } = self.spots[near];
            self.clicks += u32::from(kind == Kind::Mine && !is_done);
            self.open(near);
        }
    }

    /// Opens a safe cell with its cascade, or flags a mine.
    fn open(&mut self, place: usize) {
        if std::mem::replace(&mut self.spots[place].is_done, true) {
            return;
        }
        match self.spots[place].kind {
            Kind::Beside => {}
            Kind::Mine => {
                for near in self.block(place) {
                    self.spots[near].gain += 1;
                    self.offer(near);
                }
            }
            Kind::Zero => {
                for border in self.walk(place, true) {
                    self.spots[border].gain -= 1;
                    self.open(border);
                }
            }
            kind @ (Kind::Border | Kind::Lone) => {
                if kind == Kind::Lone {
                    self.block(place).into_iter().for_each(|near| self.spots[near].gain -= 1);
                }
                self.spots[place].gain += 1;
                self.offer(place);
            }
        }
    }
}
