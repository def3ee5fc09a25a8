//! Brute force and a plain grader, which share nothing with the solver. Neither trusts a flag.

use std::collections::BTreeSet;

use mines_core::deal::Grade;
use mines_core::rules::Cell;

type Cells = BTreeSet<usize>;

pub struct Plain {
    width: usize,
    tiles: Vec<u8>,
    mines: usize,
    /// Each number's unopened neighbours, and the mines among them.
    clues: Vec<(Cells, usize)>,
    /// The cells that a number touches, each soon after those that it shares a number with.
    border: Vec<usize>,
}

impl Plain {
    pub fn new(rows: &str, mines: u32) -> Self {
        let width = rows.find('/').unwrap_or(rows.len());
        let tiles = rows.replace('/', "").into_bytes();
        let touch = |a: usize, b: usize| {
            (a % width).abs_diff(b % width) <= 1 && (a / width).abs_diff(b / width) <= 1
        };
        let (open, closed): (Vec<_>, Vec<_>) =
            (0..tiles.len()).partition(|&at| tiles[at].is_ascii_digit());
        let clue = |&at: &usize| {
            let cells = closed.iter().copied().filter(|&other| touch(at, other));
            (cells.collect(), usize::from(tiles[at] - b'0'))
        };
        let clues: Vec<(Cells, usize)> = open.iter().map(clue).collect();
        assert!(clues.iter().all(|(cells, need)| cells.len() >= *need), "{rows}");
        let (mut waiting, mut border) = (clues.clone(), Vec::new());
        while let Some(next) = (0..waiting.len()).min_by_key(|&at| waiting[at].0.len()) {
            let (cells, _) = waiting.swap_remove(next);
            waiting.iter_mut().for_each(|(others, _)| others.retain(|it| !cells.contains(it)));
            border.extend(cells);
        }
        Self { width, tiles, mines: mines as usize, clues, border }
    }

    /// Shows `visit` each way to lay mines on the border that meets every number.
    fn lay(&self, visit: &mut dyn FnMut(&[bool])) {
        /// `room` has the mines and the safe cells that each number can still take.
        fn go(
            seen_by: &[Vec<usize>],
            room: &mut [[i32; 2]],
            laid: &mut Vec<bool>,
            visit: &mut dyn FnMut(&[bool]),
        ) {
            let Some(clues) = seen_by.get(laid.len()) else { return visit(laid) };
            for side in [0, 1] {
                if clues.iter().all(|&clue| room[clue][side] > 0) {
                    clues.iter().for_each(|&clue| room[clue][side] -= 1);
                    laid.push(side == 0);
                    go(seen_by, room, laid, visit);
                    laid.pop();
                    clues.iter().for_each(|&clue| room[clue][side] += 1);
                }
            }
        }
        let seeing =
            |cell| (0..self.clues.len()).filter(move |&at| self.clues[at].0.contains(cell));
        let seen_by: Vec<_> = self.border.iter().map(|cell| seeing(cell).collect()).collect();
        let room = |(cells, need): &(Cells, usize)| [*need as i32, (cells.len() - need) as i32];
        go(&seen_by, &mut self.clues.iter().map(room).collect::<Vec<_>>(), &mut Vec::new(), visit);
    }

    /// Each unopened cell in reading order, with whether it has a flag and its chance of a mine.
    pub fn chances(&self) -> Vec<(Cell, bool, f64)> {
        let closed = || (0..self.tiles.len()).filter(|&at| !self.tiles[at].is_ascii_digit());
        let inside = closed().count() - self.border.len();
        let ways = |mines| (0..mines).fold(1.0, |it, k| it * (inside - k) as f64 / (k + 1) as f64);
        let ways: Vec<f64> = (0..=inside).map(ways).collect();
        // The weight of the layouts without a mine and with one, and last those of a cell inside.
        let mut weights = vec![[0.0; 2]; self.border.len() + 1];
        self.lay(&mut |laid| {
            let left = self.mines.checked_sub(laid.iter().filter(|it| **it).count());
            let Some(left) = left.filter(|left| *left <= inside) else { return };
            for (weight, &is_mine) in weights.iter_mut().zip(laid) {
                weight[usize::from(is_mine)] += ways[left];
            }
            weights[laid.len()][0] += ways[left] * (inside - left) as f64;
            weights[laid.len()][1] += ways[left] * left as f64;
        });
        let chance = |at: usize| {
            let place = self.border.iter().position(|it| *it == at);
            let [safe, mine] = weights[place.unwrap_or(self.border.len())];
            let cell = Cell::new((at % self.width) as u32, (at / self.width) as u32);
            (cell, self.tiles[at] == b'F', mine / (safe + mine))
        };
        closed().map(chance).collect()
    }

    /// The safe cells, the sure mines without a flag, and if nothing is safe the safest cells.
    /// `None` if a flag is no sure mine.
    pub fn answers(&self) -> Option<[Vec<Cell>; 3]> {
        let (flags, covered): (Vec<_>, Vec<_>) = self.chances().into_iter().partition(|it| it.1);
        let least = covered.iter().fold(1.0, |least, it| it.2.min(least));
        let those = |wanted: &dyn Fn(f64) -> bool| {
            covered.iter().filter(|it| wanted(it.2)).map(|it| it.0).collect()
        };
        flags.iter().all(|it| it.2 == 1.0).then(|| {
            let safest = those(&|chance| least > 0.0 && chance < least + 1e-9);
            [those(&|chance| chance == 0.0), those(&|chance| chance == 1.0), safest]
        })
    }

    /// The least logic that finds a safe cell, in a position that has one.
    pub fn grade(&self) -> Grade {
        let mut known = Cells::new();
        for grade in [Grade::Singles, Grade::Pairs] {
            loop {
                let (safe, mines) = self.deduce(&known, grade);
                if safe {
                    return grade;
                }
                if mines.is_empty() {
                    break;
                }
                known.extend(mines);
            }
        }
        let mut was_a_mine = vec![false; self.border.len()];
        self.lay(&mut |laid| was_a_mine.iter_mut().zip(laid).for_each(|(was, is)| *was |= is));
        if was_a_mine.contains(&false) { Grade::Chains } else { Grade::Counting }
    }

    /// Whether a cell is safe, and more mines, from one or two numbers and the `known` mines.
    fn deduce(&self, known: &Cells, grade: Grade) -> (bool, Cells) {
        let reduced = |(cells, need): &(Cells, usize)| {
            (cells - known, need - cells.intersection(known).count())
        };
        let clues: Vec<_> = self.clues.iter().map(reduced).filter(|it| !it.0.is_empty()).collect();
        let (mut safe, mut mines) = (known.len() == self.mines, Cells::new());
        for (cells, need) in &clues {
            safe |= *need == 0;
            mines.extend(cells.iter().filter(|_| cells.len() == *need));
            let others =
                clues.iter().filter(|it| grade == Grade::Pairs && !it.0.is_disjoint(cells));
            for (other, less) in others {
                if *need == less + (cells - other).len() {
                    mines.extend(cells - other);
                    safe |= !other.is_subset(cells);
                }
            }
        }
        (safe, mines)
    }
}
