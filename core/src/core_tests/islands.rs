//! Positions of thousands of small parts, whose counts are far beyond an `f64`.

use std::vec;
use std::vec::Vec;

use super::at;
use crate::Heap;
use crate::logic::rules::{Position, Size};
use crate::logic::solver::{Impossible, SolveError, Solver};

const SIDE: usize = 255;
/// Each island is two ones that share three cells, and have five more each.
const ACROSS: usize = 51;
const DOWN: usize = 40;
const ISLANDS: u32 = (ACROSS * DOWN) as u32;
const INTERIOR: u32 = (SIDE * SIDE) as u32 - 15 * ISLANDS;

/// The chances of a shared cell, of a one's own cell, and of the interior.
fn chances(mines: u32) -> Result<[f64; 3], SolveError> {
    let mut tiles = vec![b' '; SIDE * SIDE];
    for island in 0..ACROSS * DOWN {
        let left = (3 * (island / ACROSS) + 1) * SIDE + 5 * (island % ACROSS) + 1;
        tiles[left] = b'1';
        tiles[left + 2] = b'1';
    }
    let size = Size::new(SIDE as u32, SIDE as u32, mines).unwrap();
    let mut solver = Solver::<Heap>::default();
    let odds = solver.odds(Position::new(size, &tiles).unwrap())?;
    Ok([at(127, 61), at(0, 0), at(254, 254)].map(|cell| odds.chance(cell).unwrap()))
}

/// The same by formula: an island holds one mine in 3 ways, or two in 25.
fn expected(mines: u32) -> [f64; 3] {
    let (islands, interior) = (f64::from(ISLANDS), f64::from(INTERIOR));
    let spare = f64::from(mines - ISLANDS);
    let mut logs = vec![0.0];
    for doubles in (0..ISLANDS).map(f64::from) {
        let (inside, choices) = (spare - doubles, (islands - doubles) / (doubles + 1.0));
        let ratio = choices * 25.0 / 3.0 * inside / (interior - inside + 1.0);
        logs.push(logs[logs.len() - 1] + ratio.ln());
    }
    let largest = logs.iter().copied().fold(0.0, f64::max);
    let weights: Vec<f64> = logs.iter().map(|log| (log - largest).exp()).collect();
    let weighted = weights.iter().enumerate().map(|(doubles, weight)| doubles as f64 * weight);
    let doubles = weighted.sum::<f64>() / weights.iter().sum::<f64>();
    [(1.0 - doubles / islands) / 3.0, doubles / islands / 5.0, (spare - doubles) / interior]
}

#[test]
fn thousands_of_parts_have_exact_odds() {
    for mines in [4500, 13_000] {
        for (own, exact) in chances(mines).unwrap().into_iter().zip(expected(mines)) {
            assert!((own - exact).abs() < 1e-10, "{mines} mines: {own}, not {exact}");
        }
    }
}

#[test]
fn certainty_among_thousands_of_parts_is_never_from_rounding() {
    assert_eq!(chances(ISLANDS).unwrap()[1..], [0.0, 0.0]);
    assert!(chances(ISLANDS + 1).unwrap().iter().all(|&chance| chance > 0.0));
    let too_few = Impossible::TooFewMines { total: ISLANDS - 1, fewest: ISLANDS };
    assert_eq!(chances(ISLANDS - 1), Err(too_few.into()));
}
