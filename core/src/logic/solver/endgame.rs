//! Perfect play when few layouts are left: lists them, and finds the dig that wins the most.
//!
//! A layout is a word with a bit for each unknown cell. Each level of recursion uses up a cell, so
//! the depth is at most 32.

use super::Solver;
use super::clues::{Clues, Content, directions};
use super::layouts::Layouts;
use crate::logic::memory::Memory;

const MOST_CELLS: usize = u32::BITS as usize;
const MOST_LAYOUTS: usize = 512;
const REMEMBERED: usize = 512;
/// The low bits of a remembered word hold the wins, and the rest a hash of the set.
const WINS_MASK: u32 = 2 * MOST_LAYOUTS as u32 - 1;
/// The device's instructions, as fitted on Expert games.
const WORK_PER_LISTING_STEP: i32 = 160;
const WORK_PER_SET: i32 = 560;
const WORK_PER_LAYOUT: i32 = 90;
const WORK_PER_DIG: i32 = 290;
const WORK_PER_SORTING_STEP: i32 = 13;

type Set = heapless::Vec<u32, MOST_LAYOUTS>;

struct Endgame {
    /// For each cell: its spot, the directions of its clues, and its neighbours' bits.
    spots: heapless::Vec<usize, MOST_CELLS>,
    clues: [u8; MOST_CELLS],
    around: [u32; MOST_CELLS],
    remembered: [u32; REMEMBERED],
    work: i32,
}

impl<M: Memory> Solver<M> {
    /// The cell that wins in the most layouts, and the safest of those. `None` if there are too
    /// many layouts, the `work` runs out, or no cell is live. The certain cells must have been
    /// settled.
    #[inline(never)]
    pub(super) fn best_in_endgame(&mut self, layouts: Layouts, work: &mut i32) -> Option<usize> {
        let clues = &mut self.clues;
        if clues.unknown_cells as usize > MOST_CELLS || !layouts.are_at_most(MOST_LAYOUTS as u32) {
            return None;
        }
        let mut endgame = Endgame {
            spots: heapless::Vec::new(),
            clues: [0; _],
            around: [0; _],
            remembered: [0; _],
            work: *work,
        };
        endgame.find_cells(clues);
        let mut set = Set::new();
        endgame.list(clues, &mut set, 0, 0, clues.size.mines() - clues.known_mines);
        let (_, cell) = endgame.best_dig(&mut set, 0);
        *work = endgame.work;
        endgame.spots.get(cell).copied().filter(|_| endgame.work > 0)
    }
}

impl Endgame {
    /// Takes the cells in the order of the sweep, and the interior last, so that listing meets few
    /// dead ends.
    fn find_cells<M: Memory>(&mut self, clues: &Clues<M>) {
        let turn = |spot: usize| clues.spots[spot].link.wrapping_sub(1);
        for spot in 0..clues.spots.len() {
            if clues.spots[spot].kind == Content::Unknown {
                let place = self.spots.iter().take_while(|&&old| turn(old) <= turn(spot)).count();
                self.spots.insert(place, spot).ok();
            }
        }
        for (cell, &spot) in self.spots.iter().enumerate() {
            for direction in 0..8 {
                let is_clue = clues.spots[clues.neighbour(spot, direction)].kind == Content::Clue;
                self.clues[cell] |= u8::from(is_clue) << direction;
            }
            for (other, &other_spot) in self.spots.iter().enumerate() {
                self.around[cell] |= u32::from(clues.touch(spot, other_spot)) << other;
            }
        }
    }

    /// Adds every way to put `left` more mines in the cells from `cell` on.
    fn list<M: Memory>(
        &mut self,
        clues: &mut Clues<M>,
        set: &mut Set,
        cell: usize,
        layout: u32,
        left: u32,
    ) {
        self.work -= WORK_PER_LISTING_STEP;
        if self.work <= 0 || left as usize > self.spots.len() - cell {
            return;
        }
        if cell == self.spots.len() {
            set.push(layout).ok();
            return;
        }
        for mines in 0..left.min(1) + 1 {
            if self.count_in(clues, cell, -1, -(mines as i8)) {
                self.list(clues, set, cell + 1, layout | mines << cell, left - mines);
            }
            self.count_in(clues, cell, 1, mines as i8);
        }
    }

    /// Adds to what a cell's clues have and need, and says whether they can still be met.
    fn count_in<M: Memory>(&self, clues: &mut Clues<M>, cell: usize, cells: i8, mines: i8) -> bool {
        let mut fits = true;
        for direction in directions(self.clues[cell]) {
            let clue = clues.neighbour(self.spots[cell], direction);
            let clue = &mut clues.spots[clue];
            clue.unknown = clue.unknown.wrapping_add_signed(cells);
            clue.need += mines;
            fits &= clue.need as u8 <= clue.unknown;
        }
        fits
    }

    /// The layouts of `set` that perfect play wins. The `dead` cells are known to tell nothing.
    fn wins(&mut self, set: &mut [u32], dead: u32) -> usize {
        if set.len() == 1 {
            return 1;
        }
        // A sum, as the order of a set changes.
        let hash = set.iter().fold(0u32, |sum, &layout| sum.wrapping_add(scramble(layout)));
        let (place, tag) = (hash as usize % REMEMBERED, hash & !WINS_MASK);
        let known = self.remembered[place];
        if known & !WINS_MASK == tag && known != 0 {
            return (known & WINS_MASK) as usize;
        }
        let (wins, _) = self.best_dig(set, dead);
        self.remembered[place] = tag | wins as u32;
        wins
    }

    /// The most wins, and the cell that gives them. With no live cell, only one layout can be won.
    fn best_dig(&mut self, set: &mut [u32], mut dead: u32) -> (usize, usize) {
        self.work -= WORK_PER_SET + WORK_PER_LAYOUT * set.len() as i32;
        let (mut somewhere, mut everywhere) = (0, u32::MAX);
        for layout in set.iter() {
            somewhere |= layout;
            everywhere &= layout;
        }
        let uncertain = somewhere & !everywhere;
        let mut mined = [0u16; MOST_CELLS];
        for layout in set.iter() {
            bits(layout & uncertain).for_each(|cell| mined[cell] += 1);
        }
        let mut untried = 0;
        for cell in 0..self.spots.len() {
            untried |= u32::from(self.around[cell] & uncertain != 0) << cell;
        }
        untried &= !(dead | everywhere);

        let mut best = (1, MOST_CELLS);
        while let Some(cell) = bits(untried).min_by_key(|&cell| mined[cell]) {
            untried ^= 1 << cell;
            let safe = set.len() - usize::from(mined[cell]);
            if safe <= best.0 || self.work <= 0 {
                break;
            }
            self.work -= WORK_PER_DIG + WORK_PER_SORTING_STEP * set.len() as i32;
            let Some(wins) = self.wins_after(set, cell, best.0, dead) else {
                dead |= 1 << cell;
                continue;
            };
            if wins > best.0 {
                best = (wins, cell);
            }
            if safe == set.len() {
                // Digging a safe cell never does harm.
                break;
            }
        }
        best
    }

    /// The wins after digging a cell, or no more than `bar` once they cannot pass it. `None` if
    /// the cell is dead.
    fn wins_after(&mut self, set: &mut [u32], cell: usize, bar: usize, dead: u32) -> Option<usize> {
        let safe = bring_forward(set, 1 << cell, 0);
        let (mut rest, mut wins) = (&mut set[..safe], 0);
        while !rest.is_empty() && wins + rest.len() > bar {
            self.work -= WORK_PER_SORTING_STEP * rest.len() as i32;
            let around = self.around[cell];
            let alike = bring_forward(rest, around, (rest[0] & around).count_ones());
            if alike == safe {
                return None;
            }
            let (part, later) = rest.split_at_mut(alike);
            wins += self.wins(part, dead | 1 << cell);
            rest = later;
        }
        Some(wins)
    }
}

/// Moves the layouts with just that many `mines` in `cells` to the front, and counts them.
fn bring_forward(set: &mut [u32], cells: u32, mines: u32) -> usize {
    let mut count = 0;
    for index in 0..set.len() {
        if (set[index] & cells).count_ones() == mines {
            set.swap(index, count);
            count += 1;
        }
    }
    count
}

fn bits(mut word: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(bit)
    })
}

/// Spreads each bit of a layout over the word, by multiplying with odd constants.
fn scramble(layout: u32) -> u32 {
    let word = (layout ^ layout >> 15).wrapping_mul(0x9E37_79B1);
    let word = (word ^ word >> 13).wrapping_mul(0x85EB_CA77);
    word ^ word >> 16
}
