//! Joins thousands of parts through the mine total, at a cost of the logarithm of their number.
//!
//! Let every cell hold a mine at some fixed density. Layouts with the true total are then still
//! equally likely, whatever the density. At the one that makes that total likely, the parts' counts
//! become bell curves, whose far tails can be cut off. A tree keeps the curve of each run of parts.

use alloc::vec;
use alloc::vec::Vec;

/// The shares that are cut off, and the least share of the true total. Their ratio bounds the error.
const NEGLIGIBLE: f64 = 1e-16;
const LIKELY: f64 = 1e-5;

/// A weight for each number of mines from `first` on.
#[derive(Clone, Debug, Default)]
pub(super) struct Spread {
    pub first: usize,
    pub shares: Vec<f64>,
}

impl Spread {
    /// Surely no mine.
    pub fn nothing() -> Self {
        Self { first: 0, shares: vec![1.0] }
    }

    /// Each further mine weighs `odds` times as much, and the shares add up to 1.
    fn tilted(mut self, odds: f64) -> Self {
        let (mut weight, mut sum) = (1.0, 0.0);
        for share in &mut self.shares {
            *share *= weight;
            sum += *share;
            weight *= odds;
        }
        self.shares.iter_mut().for_each(|share| *share /= sum);
        self
    }

    /// Of `cells` that no clue sees.
    fn interior(cells: usize, odds: f64) -> Self {
        let ratio = |mines: usize| (cells - mines) as f64 / (mines + 1) as f64 * odds;
        let likeliest = (cells as f64 * odds / (1.0 + odds)) as usize;
        let (mut first, mut share) = (likeliest, 1.0);
        while first > 0 && share > NEGLIGIBLE {
            first -= 1;
            share /= ratio(first);
        }
        let mut shares = Vec::new();
        while share > NEGLIGIBLE || first + shares.len() <= likeliest {
            let mines = first + shares.len();
            shares.push(share);
            share *= ratio(mines);
        }
        Self { first, shares }.tilted(1.0)
    }

    fn plus(&self, other: &Self) -> Self {
        let mut sums = vec![0.0; self.shares.len() + other.shares.len()];
        for (mines, share) in self.shares.iter().enumerate() {
            for (sum, theirs) in sums[mines..].iter_mut().zip(&other.shares) {
                *sum += share * theirs;
            }
        }
        while sums.pop_if(|sum| *sum < NEGLIGIBLE).is_some() {}
        let cut = sums.iter().take_while(|sum| **sum < NEGLIGIBLE).count();
        Self { first: self.first + other.first + cut, shares: sums[cut..].to_vec() }
    }

    /// The share of `mines` in the sum of the two.
    fn plus_at(&self, other: &Self, mines: usize) -> f64 {
        let mut sum = 0.0;
        for (own, share) in self.shares.iter().enumerate() {
            let theirs = mines.wrapping_sub(self.first + own + other.first);
            sum += other.shares.get(theirs).map_or(0.0, |theirs| share * theirs);
        }
        sum
    }
}

#[derive(Clone, Debug)]
pub(super) struct Balance {
    /// The arrangements of the part in each slot. The slots number a power of two.
    counts: Vec<Spread>,
    /// Node `n` joins nodes `2n` and `2n + 1`, and the last half are the slots. An empty one is out
    /// of date.
    nodes: Vec<Spread>,
    /// A cell's odds of a mine at the supposed density.
    odds: f64,
}

impl Balance {
    pub fn new() -> Self {
        Self { counts: vec![Spread::nothing()], nodes: Vec::new(), odds: 1.0 }
    }

    pub fn set(&mut self, slot: usize, counts: Spread) {
        if slot >= self.counts.len() {
            self.counts.resize(2 * self.counts.len(), Spread::nothing());
            self.nodes.clear();
        }
        self.counts[slot] = counts;
        let mut node = self.counts.len() + slot;
        while node > 0 && node < self.nodes.len() {
            self.nodes[node].shares.clear();
            node /= 2;
        }
    }

    /// For each number of mines in a slot, from its fewest: how many ways there are, in proportion,
    /// to place the rest of the `left` in the other slots and in the `interior` cells.
    pub fn weights(&mut self, slot: usize, interior: usize, left: usize) -> Option<Vec<f64>> {
        self.weights_if_likely(slot, interior, left).or_else(|| {
            self.find_the_density(interior, left);
            self.weights_if_likely(slot, interior, left)
        })
    }

    fn weights_if_likely(&mut self, slot: usize, interior: usize, left: usize) -> Option<Vec<f64>> {
        self.nodes.resize(2 * self.counts.len(), Spread::default());
        let (mut others, mut node) = (Spread::nothing(), self.counts.len() + slot);
        while node > 1 {
            self.bring_up_to_date(node ^ 1);
            others = others.plus(&self.nodes[node ^ 1]);
            node /= 2;
        }
        let interior = Spread::interior(interior, self.odds);
        let mut weights = self.counts[slot].clone().tilted(self.odds);
        let mut likelihood = 0.0;
        for (more, share) in weights.shares.iter_mut().enumerate() {
            let rest = others.plus_at(&interior, left.wrapping_sub(weights.first + more));
            likelihood += *share * rest;
            *share = rest;
        }
        (likelihood >= LIKELY).then(|| weights.tilted(self.odds).shares)
    }

    fn bring_up_to_date(&mut self, node: usize) {
        if !self.nodes[node].shares.is_empty() {
            return;
        }
        self.nodes[node] = match node.checked_sub(self.counts.len()) {
            Some(slot) => self.counts[slot].clone().tilted(self.odds),
            None => {
                self.bring_up_to_date(2 * node);
                self.bring_up_to_date(2 * node + 1);
                self.nodes[2 * node].plus(&self.nodes[2 * node + 1])
            }
        };
    }

    /// By halving: the one at which `left` mines are to be expected.
    fn find_the_density(&mut self, interior: usize, left: usize) {
        let (mut density, mut step) = (0.5, 0.25);
        while step > 1e-6 {
            self.odds = density / (1.0 - density);
            let mut expected = interior as f64 * density;
            for counts in &self.counts {
                for (more, share) in counts.clone().tilted(self.odds).shares.iter().enumerate() {
                    expected += (counts.first + more) as f64 * share;
                }
            }
            density += if expected < left as f64 { step } else { -step };
            step /= 2.0;
        }
        self.nodes.clear();
    }
}
