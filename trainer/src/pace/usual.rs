//! A player's own pace in one game: the median pause before a single number, as a sum of a base, a
//! time for each cell travelled, and a time for each flag.

use super::moves::Timed;

/// A pointer gathers speed, so the cells beyond these have a time of their own.
const NEAR: u32 = 5;
/// With fewer single numbers, a game has no pace.
const FEWEST_MOVES: usize = 8;
/// A longer pause is a break, and no hesitation.
const LONGEST_PAUSE_MS: u32 = 60_000;
const ROUNDS: usize = 20;
/// Misses smaller than this weigh no more, which keeps the weights finite.
const BLUR_MS: f64 = 5.0;

/// The base, the near cells, the far cells and the flags.
type Terms = [f64; 4];

/// Where a game does not show otherwise, a far cell takes as long as a near one, and a flag as long
/// as a dig. Both err towards a slow pace, and so against finding a hesitation.
const ASSUMED: [Terms; 2] = [[0.0, 2.0, -2.0, 0.0], [0.5, 0.0, 0.0, -0.5]];

/// Gives each move its usual time, if the game has a pace.
pub(super) fn fill_in(moves: &mut [Timed]) {
    let is_no_break = |it: &Timed| it.pause_ms <= LONGEST_PAUSE_MS;
    let singles = moves.iter().filter(|it| it.is_single() && is_no_break(it));
    let mut rows: Vec<_> = singles.map(|it| (terms(it), f64::from(it.pause_ms))).collect();
    if rows.len() < FEWEST_MOVES {
        return;
    }
    rows.extend(ASSUMED.map(|terms| (terms, 0.0)));
    let times = fit(&rows);
    for it in moves.iter_mut().filter(|it| is_no_break(it)) {
        it.usual_ms = Some(dot(&times, &terms(it)).round().max(1.0) as u32);
    }
}

fn terms(it: &Timed) -> Terms {
    [1, it.distance.min(NEAR), it.distance.saturating_sub(NEAR), it.flags].map(f64::from)
}

fn dot(one: &Terms, other: &Terms) -> f64 {
    one.iter().zip(other).map(|(a, b)| a * b).sum()
}

/// The times, none below 0, with the least absolute error, so that long thinks do not pull them.
/// Each round is least squares, in which a row weighs less the further the last round missed it.
fn fit(rows: &[(Terms, f64)]) -> Terms {
    let mut times = [0.0; 4];
    for round in 0..ROUNDS {
        let (mut products, mut sums) = ([[0.0; 4]; 4], [0.0; 4]);
        for (terms, pause) in rows {
            let miss = if round == 0 { 0.0 } else { pause - dot(&times, terms) };
            let weight = 1.0 / miss.abs().max(BLUR_MS);
            for ((row, sum), term) in products.iter_mut().zip(&mut sums).zip(terms) {
                *sum += weight * term * pause;
                row.iter_mut().zip(terms).for_each(|(it, other)| *it += weight * term * other);
            }
        }
        for at in (0..4).cycle().take(4 * ROUNDS) {
            let change = (sums[at] - dot(&products[at], &times)) / products[at][at];
            times[at] = (times[at] + change).max(0.0);
        }
    }
    times
}
