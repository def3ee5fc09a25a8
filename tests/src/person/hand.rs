//! Chance, and a hand that neither aims true nor keeps still.

use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;
use mines_core::rules::Cell;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(bound)) >> 32) as u32
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len() as u32) as usize).copied()
    }

    /// Above 0 and below 1.
    pub fn fraction(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    /// An error on each axis with this standard deviation, by Box and Muller's method.
    fn scatter(&mut self, deviation: f64) -> [f64; 2] {
        let distance = deviation * (-2.0 * self.fraction().ln()).sqrt();
        let (sine, cosine) = (std::f64::consts::TAU * self.fraction()).sin_cos();
        [distance * cosine, distance * sine]
    }
}

/// Standard deviations in pixels: of where a touch lands, and of each sample around that place.
#[derive(Clone, Copy, Debug)]
pub struct Hand {
    pub aim: f64,
    pub jitter: f64,
}

impl Hand {
    /// A drag of a third of a second, which rests for a moment at either end.
    pub fn drag(self, dice: &mut Dice, from: Point, by: Point) -> Vec<Point> {
        let samples = self.samples(dice, Rectangle::with_center(from, (1, 1).into()), 340);
        let along = |index: i32| by * (index - 8).clamp(0, 18) / 18;
        (0..).zip(samples).map(|(index, sample)| sample + along(index)).collect()
    }

    /// A touch aimed at the middle of `target`, as one sample every 10 ms.
    pub fn samples(self, dice: &mut Dice, target: Rectangle, ms: u64) -> Vec<Point> {
        let [miss_x, miss_y] = dice.scatter(self.aim);
        let x = f64::from(target.top_left.x) + f64::from(target.size.width) / 2.0 + miss_x;
        let y = f64::from(target.top_left.y) + f64::from(target.size.height) / 2.0 + miss_y;
        let sample = |_| {
            let [shake_x, shake_y] = dice.scatter(self.jitter);
            Point::new((x + shake_x).floor() as i32, (y + shake_y).floor() as i32)
        };
        (0..ms / 10).map(sample).collect()
    }
}

/// Where to drag from, and by how much, to bring a cell nearer to the middle of a view. `None` if
/// it is in view. Both are in pixels, given the side of a cell and the board's origin.
pub fn drag_towards(
    cell: Cell,
    visible: Rectangle,
    origin: Point,
    side: u32,
) -> Option<(Point, Point)> {
    let (cell, side) = (Point::new(cell.x as i32, cell.y as i32), side as i32);
    if visible.contains(cell) || side < 20 {
        return None;
    }
    let most = Point::new_equal(4);
    let by = (visible.center() - cell).component_min(most).component_max(-most);
    Some((origin + visible.center() * side + Point::new_equal(side / 2), by * side))
}
