use mines_core::deal::{Deal, start_cell};
use mines_core::rules::{Cell, Layout, Position, Size, State, tile};
use mines_core::solver::{SolveError, Solver};
use mines_core::{Fixed, Heap, classic};
use mines_tests::build::root;
use mines_tests::games::{follow_hints, opened};
use mines_tests::positions;
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// For each cell, in how many layouts it is a mine; and the number of layouts. Only the `heeded`
/// numbers count, and the mine total only if `with_total`.
fn brute_force(
    position: Position<'_>,
    heeded: impl Fn(Cell) -> bool,
    with_total: bool,
) -> (Vec<u32>, u32) {
    let (shape, tiles) = (position.size().shape(), position.tiles());
    let bit = |cell: Cell| 1u32 << (cell.y * shape.width() + cell.x);
    let cells = || shape.cells().zip(tiles.iter().map(|&shown| tile::number(shown)));
    let covered: u32 =
        cells().filter(|(_, number)| number.is_none()).map(|(cell, _)| bit(cell)).sum();
    let clues: Vec<(u32, u8)> = cells()
        .filter_map(|(cell, number)| {
            Some((shape.neighbours(cell).map(bit).sum(), number.filter(|_| heeded(cell))?))
        })
        .collect();
    let subsets =
        std::iter::successors(Some(covered), |&mines| (mines != 0).then(|| (mines - 1) & covered));
    let (mut counts, mut layouts) = (vec![0; tiles.len()], 0);
    for mines in
        subsets.filter(|mines| !with_total || mines.count_ones() == position.size().mines())
    {
        if clues.iter().all(|&(around, number)| (mines & around).count_ones() == u32::from(number))
        {
            layouts += 1;
            counts.iter_mut().enumerate().for_each(|(index, count)| *count += mines >> index & 1);
        }
    }
    (counts, layouts)
}

/// Any safe cells may be open, some cells are flagged at random, and one in six has a wrong
/// number or total.
fn random_position(rng: &mut Pcg32) -> (Size, Vec<u8>) {
    let mut below = |bound: u32| rng.next_u32() % bound;
    let (width, height) = [(5, 4), (4, 5), (7, 3), (10, 2), (3, 3), (14, 1)][below(6) as usize];
    let (shape, density) = (Size::new(width, height, 0).unwrap().shape(), 2 + below(5));
    let layout = Layout::<Heap>::new(shape, shape.cells().filter(|_| below(density) == 0)).unwrap();
    let look = |cell| match below(12) {
        0..5 if !layout.is_mine(cell) => {
            tile::REVEALED[shape.neighbours(cell).filter(|&other| layout.is_mine(other)).count()]
        }
        11 => tile::FLAG,
        _ => tile::UNREVEALED,
    };
    let (mut tiles, mut mines): (Vec<_>, _) =
        (shape.cells().map(look).collect(), layout.size().mines());
    match below(12) {
        0 => tiles[below(width * height) as usize] = tile::REVEALED[below(4) as usize],
        1 => mines = below(width * height),
        _ => {}
    }
    (Size::new(width, height, mines).unwrap(), tiles)
}

#[test]
fn odds_and_hints_equal_brute_force() {
    let (mut rng, mut solver) = (Pcg32::seed_from_u64(1), Solver::<Fixed>::default());
    let mut kinds = std::collections::BTreeSet::new();
    for _ in 0..12_000 {
        let (size, tiles) = random_position(&mut rng);
        let (position, shape) = (Position::new(size, &tiles).unwrap(), size.shape());
        let (shown, (counts, layouts)) =
            (positions::line(position), brute_force(position, |_| true, true));
        let odds = match solver.odds(position) {
            Err(SolveError::Impossible(_)) if layouts == 0 => continue,
            odds => odds.expect(&shown),
        };
        let index = |cell: Cell| (cell.y * shape.width() + cell.x) as usize;
        let covered: Vec<_> =
            shape.cells().filter(|&cell| tile::number(tiles[index(cell)]).is_none()).collect();
        for &cell in &covered {
            let (own, exact) =
                (odds.chance(cell).unwrap(), f64::from(counts[index(cell)]) / f64::from(layouts));
            assert!(
                (own - exact).abs() < 1e-12 && (own.fract() == 0.0) == (exact.fract() == 0.0),
                "{shown}"
            );
        }

        let hint = solver.hint(position, Cell::default()).expect(&shown);
        let text = hint.to_string();
        let safe: Vec<_> = covered.iter().filter(|&&cell| counts[index(cell)] == 0).collect();
        assert_eq!(hint.safe().next().is_some(), !safe.is_empty(), "{shown}");
        assert_eq!(
            hint.corrects_a_flag(),
            safe.iter().any(|&&cell| tiles[index(cell)] == tile::FLAG),
            "{shown}"
        );
        assert!(
            hint.safe().all(|cell| safe.contains(&&cell))
                && hint.mines().all(|cell| counts[index(cell)] == layouts),
            "{shown}"
        );
        let lowest = covered
            .iter()
            .map(|&cell| counts[index(cell)])
            .min()
            .filter(|&count| 0 < count && count < layouts);
        assert_eq!(hint.guess().map(|cell| counts[index(cell)]), lowest, "{shown}");

        // What a hint marks must be enough to prove it, and it counts mines only when it must.
        let counts_mines = text.contains("Count the mines");
        if !tiles.contains(&tile::FLAG) {
            let clues: Vec<_> = hint.clues().collect();
            let (local, _) =
                brute_force(position, |cell| counts_mines || clues.contains(&cell), false);
            let proven = |cell: Cell| local[index(cell)] == 0;
            assert!(
                if counts_mines {
                    !covered.iter().copied().any(proven)
                } else {
                    hint.safe().all(proven)
                },
                "{text} {shown}"
            );
        }
        kinds.extend(
            [
                "wrong",
                "already",
                "has just",
                "They fill",
                "mine must",
                "at least",
                "every way",
                "Count",
                "guess",
            ]
            .into_iter()
            .filter(|kind| text.contains(kind)),
        );
    }
    assert_eq!(kinds.len(), 9, "only {kinds:?} came up");
}

#[test]
fn odds_match_the_reference_positions() {
    let (samples, mut solver) =
        (positions::read(&root().join("tests/data/positions.jsonl")), Solver::<Heap>::default());
    assert_eq!(samples.len(), 60);
    for sample in samples {
        let (name, shape) = (sample.json["name"].to_string(), sample.position().size().shape());
        match solver.odds(sample.position()) {
            Err(SolveError::TooComplex) if name.contains("lattice") => {}
            result if sample.json["probabilities"].is_null() => {
                assert!(matches!(result, Err(SolveError::Impossible(_))), "{name}")
            }
            odds => {
                let odds = odds.expect(&name);
                let error = positions::largest_error(
                    shape.cells().map(|cell| odds.chance(cell)),
                    &sample.json["probabilities"],
                );
                assert!(error < 1e-9, "{name} is off by {error}");
            }
        }
    }
}

#[test]
fn hints_alone_clear_no_guess_boards() {
    let mut solver = Solver::<Fixed>::default();
    for (size, games) in [
        ("easy", 1500),
        ("hard", 1500),
        ("9x9n35", 500),
        ("16x16n99", 300),
        ("expert", 1000),
        ("30x16n170", 200),
        ("30x20n130", 100),
    ] {
        let size: Size = size.parse().unwrap();
        for seed in 0..games {
            let mut board = opened(size, Deal::NoGuess, start_cell(size.shape(), seed), seed);
            assert_eq!(
                (follow_hints(&mut board, &mut solver, |_| {}), board.state()),
                (Ok(0), State::Won),
                "{size}, seed {seed}"
            );
        }
    }
}

#[test]
fn the_devices_memory_is_enough_for_a_thousand_expert_games() {
    let (mut solver, mut for_odds) = (Solver::<Fixed>::default(), Solver::<Fixed>::default());
    let mut complete = 0;
    for seed in 0..1000 {
        let mut board =
            opened(Size::EXPERT, Deal::SafeStart, start_cell(Size::EXPERT.shape(), seed), seed);
        let played = follow_hints(&mut board, &mut solver, |board| {
            assert!(for_odds.odds(board.position()).is_ok(), "seed {seed}")
        });
        complete += u32::from(played.is_ok());
    }
    assert_eq!(complete, 1000);
}

#[test]
fn a_classic_cascade_of_sixteen_million_tiles() {
    let mut board = classic::Board::new(4000, 4000, &[(4000, 1)]).unwrap();
    assert_eq!((board.reveal(1, 4000), board.game_won()), (Ok(true), true));
}
