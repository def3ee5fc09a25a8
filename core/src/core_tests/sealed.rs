//! Sealed regions as pictures, and against their definition by brute force.

use std::collections::BTreeSet;
use std::string::{String, ToString};
use std::vec::Vec;

use super::guess::{around, bit, layouts_of};
use super::{at, grid};
use crate::logic::deal::Deal;
use crate::logic::memory::{Fixed, Heap, Memory};
use crate::logic::review::{Finding, Kind, judge};
use crate::logic::rng::{Rng, Stream};
use crate::logic::rules::{Board, Cell, Layout, Move, Position, Size, tile};
use crate::logic::solver::{FirstDig, Knowledge, Percent, Solver};

fn dig<M: Memory>(solver: &mut Solver<M>, position: Position<'_>, cell: Cell) -> Option<Finding> {
    judge(solver, Knowledge::new(position, FirstDig::Made), Move::Dig(cell))
}

/// In the picture `*` is a covered mine, `.` a covered safe cell, and `o` an open one.
fn finding(picture: &str, cell: Cell) -> Finding {
    let (shape, cells) = grid(picture);
    let mines = super::layout(picture);
    let tile = |cell: Cell| match cells[shape.index(cell)] {
        b'o' => tile::REVEALED[shape.neighbours(cell).filter(|&near| mines.is_mine(near)).count()],
        _ => tile::UNREVEALED,
    };
    let tiles: Vec<_> = shape.cells().map(tile).collect();
    let position = Position::new(mines.size(), &tiles).unwrap();
    dig(&mut Solver::<Fixed>::default(), position, cell).unwrap()
}

fn verdict(picture: &str, cell: Cell) -> String {
    finding(picture, cell).to_string()
}

const FIFTY_FIFTY: &str = "An unavoidable 50/50: nothing could ever have settled it.";

#[test]
fn a_box_is_a_fifty_fifty_whether_or_not_a_safe_cell_is_left() {
    for picture in ["*.*ooo .*oooo *o*ooo ooooo.", "*.*ooo .*oooo *o*ooo oooooo"] {
        for cell in [at(0, 0), at(1, 0), at(0, 1), at(1, 1)] {
            assert_eq!(verdict(picture, cell), FIFTY_FIFTY, "{picture}");
        }
    }
}

#[test]
fn a_region_with_more_than_two_arrangements_is_no_fifty_fifty() {
    let sentence = "An unavoidable guess at 33% risk: no other dig could have helped.";
    assert_eq!(verdict("*..*ooo ****ooo ooooooo oooooo.", at(0, 0)), sentence);
    let sentence = "An unavoidable guess at 50% risk: no other dig could have helped.";
    assert_eq!(verdict("*.*oo .**oo ***oo ooooo oooo.", at(0, 0)), sentence);
}

#[test]
fn a_riskier_cell_than_its_region_offered_is_no_bad_luck() {
    // Four cells share one mine, and the two beside them another. Each group could tell of the other.
    let picture = "*...*.*oo *****o*oo ooooooooo oooooooo.";
    let (risky, best) = (finding(picture, at(4, 0)), finding(picture, at(0, 0)));
    let sentence = "A guess here was unavoidable, but this cell had 50% risk and another only 25%.";
    assert_eq!((&*risky.to_string(), best.kind), (sentence, Kind::UnavoidableGuess));
    assert!(best.was_as_safe_as_any() && !risky.was_as_safe_as_any());
}

#[test]
fn a_safe_cell_unseals_a_region_only_if_its_number_could_tell() {
    assert_eq!(verdict("*.ooo .oooo", at(0, 0)), FIFTY_FIFTY);
    assert_eq!(finding("*.*ooo .*.ooo *o*ooo oooooo", at(0, 0)).kind, Kind::NeedlessGuess);
}

#[test]
fn the_total_unseals_a_box_once_the_mines_elsewhere_can_be_counted() {
    // The safe cell on the right counts the mines above it, and the box holds the rest.
    let picture = "*.*oo*.* .*ooo*.* *o*ooooo oooooooo";
    assert_eq!(finding(picture, at(1, 1)).kind, Kind::NeedlessGuess);
}

#[test]
fn a_pair_that_a_sealed_one_could_settle_should_wait_for_it() {
    // The upright pair sees one cell of the level pair, which sees both of its.
    let picture = "o**.*oo o.*o*oo ***oooo ooooooo oooooo.";
    assert_eq!(verdict(picture, at(1, 0)), FIFTY_FIFTY);
    assert_eq!(finding(picture, at(2, 0)).kind, Kind::NeedlessGuess);
}

#[test]
fn all_that_is_left_of_a_board_is_a_forced_guess() {
    let sentence = "A forced guess at 33% risk, and no cell was safer.";
    assert_eq!(verdict("*..*ooo ****ooo ooooooo", at(0, 0)), sentence);
}

/// The sealed regions that hold no smaller one, found by trying every set of uncertain cells.
/// All that is left of a board counts only if it is a 50/50.
pub(super) fn sealed_regions(position: Position<'_>, layouts: &[u32]) -> Vec<u32> {
    let shape = position.size().shape();
    let always = layouts.iter().fold(u32::MAX, |all, layout| all & layout);
    let uncertain = layouts.iter().fold(0, |any, layout| any | layout) & !always;
    // The mines in `cells` are as many in every layout that has none on `dug`.
    let tells_nothing = |dug: u32, cells: u32| {
        let survived = layouts.iter().filter(|&&layout| layout & dug == 0);
        let mut counts = survived.map(|layout| (layout & cells).count_ones());
        counts.next().is_none_or(|first| counts.all(|count| count == first))
    };
    let is_sealed = |&region: &u32| {
        let mut elsewhere = shape.cells().filter(|&cell| bit(shape, cell) & region == 0);
        tells_nothing(0, region)
            && elsewhere.all(|cell| tells_nothing(bit(shape, cell), around(shape, cell) & region))
    };
    let sets = std::iter::successors(Some(uncertain), |set| Some(set.checked_sub(1)? & uncertain));
    let sealed: Vec<_> = sets.filter(|&set| set != 0).filter(is_sealed).collect();

    let covered = position.tiles().iter().filter(|&&shown| tile::number(shown).is_none()).count();
    let left = covered as u32 - always.count_ones();
    let holds_another = |region| sealed.iter().any(|&part| part != region && part & !region == 0);
    let counts = |&region: &u32| region.count_ones() < left || layouts.len() == 2;
    sealed.iter().copied().filter(|&region| !holds_another(region)).filter(counts).collect()
}

/// Judges a dig on every cell, and notes the sorts of sealed region that it met.
fn check_every_dig(board: &Board<Heap>, met: &mut BTreeSet<(&'static str, bool)>) {
    let (shape, position) = (board.shape(), board.position());
    let layouts = layouts_of(position);
    let regions = sealed_regions(position, &layouts);
    let mined = |cell| layouts.iter().filter(|&&layout| layout & bit(shape, cell) != 0).count();
    let percent = |mined: usize| Percent::of(mined as f64 / layouts.len() as f64);
    let mut solver = Solver::<Fixed>::default();
    for cell in shape.cells() {
        let Some(found) = dig(&mut solver, position, cell) else { continue };
        let context =
            || std::format!("{cell:?} in {}", super::picture(shape, board.tiles().iter().copied()));
        let region = regions.iter().find(|&&region| region & bit(shape, cell) != 0);
        assert_eq!(found.kind == Kind::UnavoidableGuess, region.is_some(), "{}", context());
        let Some(&region) = region else { continue };

        let ways = layouts.iter().map(|layout| layout & region).collect::<BTreeSet<_>>().len();
        let inside = shape.cells().filter(|&cell| bit(shape, cell) & region != 0);
        let (risk, least) = (percent(mined(cell)), percent(inside.map(mined).min().unwrap()));
        let (sort, words) = match ways {
            2 if region.count_ones() == 2 => ("pair", FIFTY_FIFTY.into()),
            2 => ("larger 50/50", FIFTY_FIFTY.into()),
            _ if risk == least => ("safest", "no other dig could have helped".into()),
            _ => ("riskier", std::format!("another only {least}")),
        };
        let sentence = found.to_string();
        assert!(sentence.contains(&words) && sentence.len() <= 90, "{sentence} {}", context());
        assert_eq!(found.was_as_safe_as_any(), risk == least, "{}", context());
        met.insert((sort, found.least_risk == Some(0.0)));
    }
}

#[test]
fn a_guess_is_unavoidable_just_where_the_definition_says() {
    let mut met = BTreeSet::new();
    for seed in 0..1200 {
        let sizes = ["4x4n5", "5x4n7", "6x3n7", "5x5n10", "9x2n6", "6x5n11"];
        let size: Size = sizes[seed as usize % sizes.len()].parse().unwrap();
        let (shape, mut rng) = (size.shape(), Rng::new(seed, Stream::Start));
        let mines = Deal::Classic.mines(size, at(0, 0), seed).unwrap();
        let mut board = Board::new(Layout::new(shape, mines).unwrap()).unwrap();
        while !board.state().is_over() {
            let cell = Cell::new(rng.below(shape.width()), rng.below(shape.height()));
            let has_changed = !board.layout().is_mine(cell) && board.apply(Move::Dig(cell));
            let covered = board.tiles().iter().filter(|&&shown| shown == tile::UNREVEALED).count();
            if has_changed && covered <= 14 {
                check_every_dig(&board, &mut met);
            }
        }
    }
    // Each of the four sorts, with and without a safe cell elsewhere.
    assert_eq!(met.len(), 8, "only {met:?} came up");
}
