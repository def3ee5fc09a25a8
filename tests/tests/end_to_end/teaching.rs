//! Grades and puzzles against their definitions, worked out by trying every arrangement.

use std::collections::{BTreeMap, HashSet};

use mines_core::deal::{Deal, Grade, start_cell};
use mines_core::rules::{Cell, Layout, Shape, Size, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Lesson, PuzzleMaker};
use mines_core::{Fixed, Heap};
use mines_tests::teaching;

/// Undecided cells, by their place in reading order, and the mines among them.
type Clue = (Vec<usize>, i32);

/// What a player knows: the numbers, the undecided cells, and the mines left in them.
struct Known {
    clues: Vec<Clue>,
    undecided: Clue,
}

fn place(shape: Shape, cell: Cell) -> usize {
    (cell.y * shape.width() + cell.x) as usize
}

impl Known {
    fn new(size: Size, tiles: &[u8]) -> Self {
        let shape = size.shape();
        let among = |places: Vec<usize>, mines: i32| {
            let flags = places.iter().filter(|&&at| tiles[at] == tile::FLAG).count() as i32;
            (
                places.into_iter().filter(|&at| tiles[at] == tile::UNREVEALED).collect(),
                mines - flags,
            )
        };
        let clue = |cell| {
            let number = tile::number(tiles[place(shape, cell)])?;
            let around = shape.neighbours(cell).map(|other| place(shape, other));
            Some(among(around.collect(), number.into())).filter(|clue: &Clue| !clue.0.is_empty())
        };
        Self {
            clues: shape.cells().filter_map(clue).collect(),
            undecided: among((0..tiles.len()).collect(), size.mines() as i32),
        }
    }

    /// The cells that a grade decides, each with whether it is a mine.
    fn decided(&self, grade: Grade) -> BTreeMap<usize, bool> {
        let mut decided = BTreeMap::new();
        let mut note = |chances: BTreeMap<usize, f64>| {
            let certain = chances.into_iter().filter(|(_, chance)| [0.0, 1.0].contains(chance));
            decided.extend(certain.map(|(at, chance)| (at, chance == 1.0)));
        };
        match grade {
            Grade::Singles => {
                for (cells, mines) in self.clues.iter().chain([&self.undecided]) {
                    let share = f64::from(*mines) / cells.len() as f64;
                    note(cells.iter().map(|&at| (at, share)).collect());
                }
            }
            Grade::Pairs => {
                for (index, one) in self.clues.iter().enumerate() {
                    let overlaps = |other: &&Clue| other.0.iter().any(|at| one.0.contains(at));
                    for other in self.clues[..index].iter().filter(overlaps) {
                        note(chances(&[one.clone(), other.clone()], None));
                    }
                }
            }
            Grade::Chains => note(chances(&self.clues, None)),
            _ => note(chances(&self.clues, Some(&self.undecided))),
        }
        decided
    }

    fn lowest_that_decides(&self) -> Option<(Grade, BTreeMap<usize, bool>)> {
        let mut tries = Grade::ALL.iter().map(|&grade| (grade, self.decided(grade)));
        tries.find(|(_, decided)| !decided.is_empty())
    }
}

/// Each cell's share of the arrangements that fit some clues, and the total if there is one.
fn chances(clues: &[Clue], total: Option<&Clue>) -> BTreeMap<usize, f64> {
    fn each(
        cells: &[usize],
        clues: &mut [(Clue, i32)],
        mines: &mut Vec<usize>,
        visit: &mut dyn FnMut(&[usize]),
    ) {
        let Some((&cell, rest)) = cells.split_first() else { return visit(mines) };
        for mine in [0, 1] {
            let change = |clues: &mut [(Clue, i32)], sign: i32| {
                let mut fits = true;
                for ((_, need), room) in clues.iter_mut().filter(|(clue, _)| clue.0.contains(&cell))
                {
                    *need -= sign * mine;
                    *room -= sign;
                    fits &= (0..=*room).contains(need);
                }
                fits
            };
            if change(clues, 1) {
                mines.extend((mine == 1).then_some(cell));
                each(rest, clues, mines, visit);
                mines.truncate(mines.len() - mine as usize);
            }
            change(clues, -1);
        }
    }
    let mut seen = HashSet::new();
    let frontier: Vec<_> =
        clues.iter().flat_map(|clue| clue.0.clone()).filter(|at| seen.insert(*at)).collect();
    let interior: Vec<_> =
        total.iter().flat_map(|all| all.0.clone()).filter(|at| !seen.contains(at)).collect();
    let mut mined: BTreeMap<_, _> = frontier.iter().chain(&interior).map(|&at| (at, 0.0)).collect();
    let (mut all, room) = (0.0, interior.len() as i32);
    let mut clues: Vec<_> = clues.iter().map(|clue| (clue.clone(), clue.0.len() as i32)).collect();
    each(&frontier, &mut clues, &mut Vec::new(), &mut |mines| {
        let left = total.map_or(0, |all| all.1 - mines.len() as i32);
        if (0..=room).contains(&left) {
            let ways: f64 = (0..left).map(|k| f64::from(room - k) / f64::from(k + 1)).product();
            all += ways;
            mines.iter().for_each(|at| *mined.get_mut(at).unwrap() += ways);
            let share = f64::from(left) / f64::from(room);
            interior.iter().for_each(|at| *mined.get_mut(at).unwrap() += ways * share);
        }
    });
    mined.into_iter().map(|(at, ways)| (at, ways / all)).collect()
}

fn plain_grade(layout: &Layout<Heap>, start: Cell) -> Option<Grade> {
    let shape = layout.shape();
    let shown = |cell| match shape.neighbours(cell).filter(|&other| layout.is_mine(other)).count() {
        _ if layout.is_mine(cell) => tile::FLAG,
        count => tile::REVEALED[count],
    };
    let truth: Vec<_> = shape.cells().map(shown).collect();
    let (mut tiles, mut needed) = (vec![tile::UNREVEALED; truth.len()], Grade::Singles);
    tiles[place(shape, start)] = truth[place(shape, start)];
    while tiles.iter().zip(&truth).any(|(seen, truth)| seen != truth && *truth != tile::FLAG) {
        let (grade, decided) = Known::new(layout.size(), &tiles).lowest_that_decides()?;
        needed = needed.max(grade);
        for (at, is_mine) in decided {
            assert_eq!(is_mine, truth[at] == tile::FLAG);
            tiles[at] = truth[at];
        }
    }
    Some(needed)
}

#[test]
fn a_plain_grader_agrees_on_dealt_boards() {
    let mut solver = Solver::<Heap>::default();
    let mut guesses = 0;
    for (size, boards) in
        [(Size::EASY, 300), (Size::HARD, 200), (Size::BEGINNER, 100), (Size::INTERMEDIATE, 20)]
    {
        for seed in 0..boards {
            let start = start_cell(size.shape(), seed);
            for wanted in Grade::ALL.iter().copied().map(Some).chain([None]) {
                let mines = match wanted {
                    Some(grade) => grade.mines(size, start, seed),
                    None => Deal::SafeStart.mines(size, start, seed),
                };
                let layout = Layout::new(size.shape(), mines.unwrap()).unwrap();
                let grade = plain_grade(&layout, start);
                assert!(layout.size() == size && !layout.is_mine(start));
                assert!(wanted.is_none() || grade == wanted, "{size} {seed} {wanted:?}: {grade:?}");
                assert_eq!(Grade::of(&layout, start, &mut solver), Ok(grade), "{size} {seed}");
                guesses += u32::from(grade.is_none());
            }
        }
    }
    assert!(guesses > 100, "{guesses}");
}

#[test]
fn brute_force_agrees_on_a_thousand_puzzles_of_each_lesson() {
    let mut solver = Solver::<Fixed>::default();
    for &lesson in Lesson::ALL {
        let mut different = HashSet::new();
        for seed in 0..1000 {
            let puzzle = PuzzleMaker::new(lesson, seed).finish(&mut solver);
            let (size, tiles) = (puzzle.position().size(), puzzle.position().tiles());
            assert!(size.shape().width().max(size.shape().height()) <= 7);
            different.insert(tiles.to_vec());
            let lowest = Known::new(size, tiles).lowest_that_decides().map(|(grade, _)| grade);
            assert_eq!(lowest, lesson.grade(), "{lesson} {seed}");

            // With the flags taken off, so that they too must be proved.
            let cover = |&shown: &u8| if shown == tile::FLAG { tile::UNREVEALED } else { shown };
            let bare = Known::new(size, &tiles.iter().map(cover).collect::<Vec<_>>());
            let chances = chances(&bare.clues, Some(&bare.undecided));
            assert!(chances.iter().all(|(&at, &chance)| tiles[at] != tile::FLAG || chance == 1.0));
            let at_chance = |wanted: f64| -> Vec<usize> {
                let found = chances.iter().filter(|(_, chance)| (*chance - wanted).abs() < 1e-12);
                found.map(|(&at, _)| at).filter(|&at| tiles[at] != tile::FLAG).collect()
            };
            let least = chances.values().copied().fold(1.0, f64::min);
            let safest = if lesson == Lesson::Guessing { at_chance(least) } else { Vec::new() };
            let places = |cells: Vec<Cell>| {
                Vec::from_iter(cells.into_iter().map(|cell| place(size.shape(), cell)))
            };
            let given =
                [puzzle.safe().collect(), puzzle.sure().collect(), puzzle.safest().collect()];
            assert_eq!(
                given.map(places),
                [at_chance(0.0), at_chance(1.0), safest],
                "{lesson} {seed}"
            );
        }
        assert!(different.len() >= 900, "{lesson}: {}", different.len());
    }
}

#[test]
fn the_figures_hold_on_a_small_sample() {
    let figures = [
        teaching::reasons(300),
        teaching::graded_bbbv(60),
        teaching::hints(1),
        teaching::graded_deals(2),
        teaching::puzzles(3),
    ];
    mines_tests::figures::assert_hold(figures.into_iter().flatten().collect());
}
