//! Names the technique of a proof: that of its hardest deduction.
//!
//! A deduction is a step that decides its cells, with the undecided groups that it rests on.

use super::Lesson;
use super::chart::{Chart, Mask, bits};
use super::search::{Link, Side};
use crate::logic::deal::Pair;
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

/// The three cells above a number, below it, to its left and to its right.
const WALLS: [Mask; 4] = [0b111, 0b111 << 10, 0b1_00001_00001, 0b1_00001_00001 << 2];

pub(super) fn technique<M: Memory>(chart: &Chart<'_, M>, links: &[Link]) -> Lesson {
    let mut undecided = 0u32;
    let mut hardest = Lesson::AllMines;
    for (index, link) in links.iter().enumerate() {
        if link.by_total {
            return Lesson::Counting;
        }
        if chart.other_than(link.side.decided(), link.centre, link.mask) != 0 {
            undecided |= 1 << index;
            continue;
        }
        let mut parts = 1u32 << index;
        for earlier in (0..=index).rev() {
            if parts >> earlier & 1 == 1 {
                parts |= u32::from(links[earlier].uses) & undecided;
            }
        }
        let centre = |part: u32| links[part as usize].centre;
        let is_new = |&part: &u32| bits(parts).find(|&at| centre(at) == centre(part)) == Some(part);
        hardest = hardest.max(match bits(parts).filter(is_new).count() {
            1 if link.side == Side::AtLeast => Lesson::AllMines,
            1 => Lesson::AllSafe,
            2 => {
                let source = &links[parts.trailing_zeros() as usize];
                let known = u32::from(link.uses | source.uses) & !undecided;
                let uses_mines = bits(known).any(|at| links[at as usize].side == Side::AtLeast);
                pair(chart, source, link, uses_mines)
            }
            3 => Lesson::ThreeNumbers,
            _ => Lesson::Chains,
        });
    }
    hardest
}

/// `source` bounds the cells that it shares with `last`, which decides some of its own.
fn pair<M: Memory>(chart: &Chart<'_, M>, source: &Link, last: &Link, uses_mines: bool) -> Lesson {
    let (a, b) = (chart.cell(source.centre), chart.cell(last.centre));
    let number = |cell| u32::from(chart.number_on(cell).unwrap_or(0));
    let mut shared = bits(source.mask).map(|bit| chart.cell(chart.beside(source.centre, bit)));
    let has_flags = chart.need(source.centre) != number(a) || chart.need(last.centre) != number(b);
    let lesson = Lesson::of_pair(Pair {
        clues: [a, b],
        shared: [shared.next(), shared.next(), shared.next()],
        touches_known_mines: uses_mines || has_flags,
        needs_the_same: number(a) == number(b),
    });
    let (one, two) = if number(a) < number(b) { (a, b) } else { (b, a) };
    let is_one_two = lesson == Lesson::OneTwo && (number(one), number(two)) == (1, 2);
    if is_one_two && side_by_side(a, b) && starts_one_two_one(chart, one, two) {
        return Lesson::OneTwoOne;
    }
    lesson
}

impl Lesson {
    /// The pattern of two numbers, as far as they alone show it.
    pub(super) fn of_pair(pair: Pair) -> Self {
        let side_by_side = side_by_side(pair.clues[0], pair.clues[1]);
        match pair.shared {
            [_, _, Some(_)] if side_by_side => Self::Triangles,
            [Some(one), Some(other), None] if side_by_side && one.distance(other) == 2 => {
                Self::Holes
            }
            _ if pair.touches_known_mines => Self::Reduction,
            _ if pair.needs_the_same => Self::OneOne,
            _ => Self::OneTwo,
        }
    }
}

fn side_by_side(a: Cell, b: Cell) -> bool {
    a.x.abs_diff(b.x) + a.y.abs_diff(b.y) == 1
}

/// Whether a 1 and the 2 beside it go on as 1-2-1 or 1-2-2-1, along a wall and with no flags.
fn starts_one_two_one<M: Memory>(chart: &Chart<'_, M>, one: Cell, two: Cell) -> bool {
    let (from, to) = (chart.spot(one), chart.spot(two));
    let wall = chart.cells_of(to);
    let is_on_wall = |spot: usize, number: u8| {
        chart.number_on(chart.cell(spot)) == Some(number)
            && chart.need(spot) == u32::from(number)
            && chart.cells_of(spot) & !wall == 0
    };
    let third = 2 * to - from;
    WALLS.contains(&wall)
        && (is_on_wall(third, 1) || is_on_wall(third, 2) && is_on_wall(2 * third - to, 1))
}
