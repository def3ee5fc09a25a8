//! A program written against every public item of the release at commit 567ab57. It must go on
//! compiling and passing as it stands: never edit it. A later release gets a file of its own.
//!
//! It holds a release to what is promised, so not to the wording of a sentence, nor to the board
//! or the puzzle that a seed gives.

#![cfg(feature = "alloc")]

/// Named so that `cargo test core` runs it.
mod core_as_released_in_567ab57 {
    use std::borrow::BorrowMut;
    use std::collections::HashSet;
    use std::convert::Infallible;
    use std::error::Error;
    use std::fmt::{Debug, Display};
    use std::hash::Hash;
    use std::panic::{RefUnwindSafe, UnwindSafe};
    use std::task::Poll;

    use mines_core::app::{
        App, BoardScene, Input, Key, Painter, Pointer, Reading, Tone, TooLargeToShow,
    };
    use mines_core::deal::{
        Deal, DealError, Grade, GradedDealer, ParseDealError, ParseGradeError, next_seed,
        start_cell,
    };
    use mines_core::embedded_graphics::geometry::{self, OriginDimensions, Point};
    use mines_core::embedded_graphics::pixelcolor::Rgb666;
    use mines_core::embedded_graphics::prelude::{DrawTarget, Pixel};
    use mines_core::embedded_graphics::primitives::Rectangle;
    use mines_core::embedded_storage::nor_flash::{
        ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash,
    };
    use mines_core::review::{Finding, Kind, Review, Think, judge, look_back};
    use mines_core::rules::{
        Board, BoardError, Cell, Layout, Measures, Move, ParseSizeError, Position, Shape, Size,
        State, tile,
    };
    use mines_core::solver::{
        BestGuess, FirstDig, GuessReason, Hint, Impossible, Knowledge, Odds, SolveError, Solver,
    };
    use mines_core::store::{CAPACITY, Ending, Health, PastGame, Record, Saved, Tally};
    use mines_core::teach::{
        Answer, Bound, Goal, Lesson, ParseLessonError, Proof, Puzzle, PuzzleMaker, Step,
    };
    use mines_core::{Fixed, HEIGHT, Heap, Memory, WIDTH, classic};

    trait Plain: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
    impl<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Plain for T {}

    fn is_plain<T: Plain>() {}
    fn is_copy<T: Plain + Copy>() {}
    fn is_comparable<T: Plain + PartialEq>() {}
    fn is_eq<T: Plain + Eq>() {}
    fn is_value<T: Plain + Copy + Eq>() {}
    fn is_ordered<T: Ord + Hash>() {}
    fn is_error<T: Plain + Copy + Eq + Error + 'static>() {}
    fn is_movable<T: Debug + Send + Sync + Unpin>() {}
    fn has_default<T: Default>() {}

    /// What code that is generic over the memory may rely on.
    fn with_any_memory<M: Memory>() {
        fn is_clone<T: Clone + Debug>() {}
        fn is_same<T: Clone + Debug + PartialEq>() {}
        fn is_copied<T: Copy + Debug>() {}
        is_clone::<(Solver<M>, Review<M>)>();
        is_same::<(M, Board<M>, Layout<M>, Hint<M>, Proof<M>)>();
        is_copied::<(M, Odds<'_, M>, Step<'_, M>)>();
        has_default::<Solver<M>>();
    }

    fn with_this_memory<M: Memory + Plain>()
    where
        (Solver<M>, Review<M>, Board<M>, Layout<M>, Hint<M>, Proof<M>): Plain,
    {
        with_any_memory::<M>();
    }

    /// These need only compile.
    const _: fn() = || {
        with_this_memory::<Fixed>();
        with_this_memory::<Heap>();
        is_plain::<(App, App<Solver<Fixed>>, Painter, GradedDealer, PuzzleMaker)>();
        is_movable::<App<&mut Solver<Fixed>>>();
        is_comparable::<(classic::Board, Saved, Record, PastGame)>();
        is_comparable::<(Input, Tally, BestGuess, Finding)>();
        is_copy::<(Input, Tally, BestGuess, Finding, BoardScene<'_>)>();
        is_copy::<(Odds<'_, Fixed>, Odds<'_, Heap>, Step<'_, Fixed>, Step<'_, Heap>)>();
        is_eq::<Puzzle>();
        is_value::<(Cell, Shape, Size, Move, State, Measures, Position<'_>, Deal, Grade)>();
        is_value::<(Key, Tone, Reading, Pointer, Health, Ending, Kind, Think)>();
        is_value::<(FirstDig, Knowledge<'_>, GuessReason, Lesson, Goal, Bound, Answer)>();
        is_ordered::<(Grade, Lesson)>();
        is_error::<BoardError>();
        is_error::<ParseSizeError>();
        is_error::<ParseDealError>();
        is_error::<ParseGradeError>();
        is_error::<ParseLessonError>();
        is_error::<DealError>();
        is_error::<SolveError>();
        is_error::<Impossible>();
        is_error::<TooLargeToShow>();
        is_error::<classic::Error>();
        has_default::<(Cell, Measures, Reading, Painter, Saved)>();
    };

    const CORNER: Cell = Cell::new(0, 0);

    #[track_caller]
    fn assert_speaks(words: impl Display) {
        assert!(words.to_string().contains(char::is_alphabetic));
    }

    fn cells(list: &[(u32, u32)]) -> Vec<Cell> {
        list.iter().map(|&(x, y)| Cell::new(x, y)).collect()
    }

    fn layout<M: Memory>(width: u32, height: u32, mines: &[(u32, u32)]) -> Layout<M> {
        Layout::new(Shape::new(width, height).unwrap(), cells(mines)).unwrap()
    }

    fn position<'a>(size: &str, tiles: &'a [u8]) -> Position<'a> {
        Position::new(size.parse().unwrap(), tiles).unwrap()
    }

    #[test]
    fn sizes_and_cells() {
        const SHAPE: Shape = Size::EXPERT.shape();
        const FIGURES: (u32, u32, usize, u32) =
            (SHAPE.width(), SHAPE.height(), SHAPE.area(), Size::EXPERT.mines());
        assert_eq!((FIGURES, SHAPE.to_string()), ((30, 16, 480, 99), "30x16".into()));
        let Cell { x, y } = Cell { x: 1u32, y: 0u32 };
        assert_eq!(Cell::new(x, y).to_string(), "column 2, row 1");
        assert!(SHAPE.contains(Cell::default()) && !SHAPE.contains(Cell::new(30, 0)));
        assert_eq!(SHAPE.neighbours(CORNER).clone().count(), 3);
        assert_eq!(SHAPE.cells().clone().collect::<HashSet<Cell>>().len(), 480);

        let named = [Size::EASY, Size::HARD, Size::BEGINNER, Size::INTERMEDIATE, Size::EXPERT];
        let texts = ["7x7n12", "9x9n18", "9x9n10", "16x16n40", "30x16n99"];
        assert_eq!(named.map(|size| size.to_string()), texts);
        let name: Option<&'static str> = Size::new(7u32, 7u32, 12u32).unwrap().name();
        assert_eq!((name, "easy".parse()), (Some("Easy"), Ok(Size::EASY)));
        assert_eq!("big".parse::<Size>(), Err(ParseSizeError::Malformed));
        let empty = ParseSizeError::Impossible(BoardError::Empty);
        assert_eq!(("0x1n0".parse::<Size>(), BoardError::Empty.into()), (Err(empty), empty));
        let crowded = BoardError::TooManyMines { mines: 2u32, cells: 1usize };
        assert_eq!(Size::new(1, 1, 2), Err(crowded));
    }

    fn play<M: Memory>() {
        let (shape, mine, far) = (Shape::new(4, 1).unwrap(), Cell::new(2, 0), Cell::new(9, 9));
        assert_eq!(Layout::<M>::new(shape, [far]), Err(BoardError::MineOffBoard(far)));
        assert_eq!(Layout::<M>::new(shape, [mine; 2]), Err(BoardError::DuplicateMine(mine)));
        let mut board: Board<M> = Board::new(layout(4, 1, &[(2, 0)])).unwrap();
        let laid: &Layout<M> = board.layout();
        assert!(laid.is_mine(mine) && laid.mines().clone().eq([mine]));
        assert_eq!((laid.size().mines(), laid.shape(), board.shape()), (1, shape, shape));
        assert!(board.apply(Move::Dig(CORNER)) && board.apply(Move::Flag(mine)));
        assert!(!board.would_change(Move::Chord(CORNER)));
        assert_eq!(board.tiles(), [tile::REVEALED[0], b'1', tile::FLAG, tile::UNREVEALED]);
        assert_eq!((board.tile(CORNER).and_then(tile::number), board.flags()), (Some(0u8), 1usize));
        let Measures { openings, bbbv, solved_bbbv, .. } = board.measures();
        assert_eq!([openings, bbbv, solved_bbbv], [1usize, 2, 1]);
        let seen: Position<'_> = board.position();
        assert_eq!(Position::new(seen.size(), seen.tiles()), Ok(seen));
        assert_eq!(Position::new(seen.size(), b"?"), Err(BoardError::BadTiles));

        let (Move::Dig(at) | Move::Flag(at) | Move::Chord(at)) = Move::Flag(mine);
        assert!(board.apply(Move::Flag(at)) && board.apply(Move::Dig(Move::Chord(at).cell())));
        let is_over = match board.state() {
            State::Ready | State::Playing => false,
            State::Won | State::Lost => true,
        };
        assert!(is_over && board.state().is_over() && board.tile(mine) == Some(tile::MINE));
    }

    #[test]
    fn rules() {
        play::<Fixed>();
        play::<Heap>();
        assert_eq!((Fixed, Heap), (Fixed {}, Heap {}));
        let large = Shape::new(99, 99).unwrap();
        assert_eq!(Layout::<Fixed>::new(large, []), Err(BoardError::TooLarge));
        assert_eq!(Layout::<Heap>::new(large, []).unwrap().shape(), large);
    }

    #[test]
    fn classic() {
        let mut board = classic::Board::new(3u32, 1u32, &[(3u32, 1u32)]).unwrap();
        assert_eq!((board.width(), board.height()), (3u32, 1u32));
        assert_eq!(board.tiles(), [classic::UNREVEALED; 3]);
        assert_eq!((board.flag(3, 1), board.reveal(1, 1)), (Ok(true), Ok(true)));
        assert_eq!(board.tiles(), [classic::REVEALED[0], classic::REVEALED[1], classic::FLAG]);
        assert!(board.game_won() && !board.game_lost() && classic::MINE == b'*');
        assert_eq!(board.reveal(0, 1), Err(classic::Error::OffBoard(0, 1)));
        let empty = classic::Error::Board(BoardError::Empty);
        assert_eq!((classic::Board::new(0, 1, &[]), BoardError::Empty.into()), (Err(empty), empty));
    }

    #[test]
    fn deals() {
        let seed: u64 = next_seed(1u64);
        let start: Cell = start_cell(Size::EASY.shape(), seed);
        let deals = [Deal::NoGuess, Deal::SafeStart, Deal::Classic];
        assert_eq!(deals.map(|deal| deal.to_string()), ["no-guess", "safe-start", "classic"]);
        for deal in deals {
            assert_eq!(deal.to_string().parse(), Ok(deal));
            let mines: Vec<Cell> = deal.mines(Size::EASY, start, seed).unwrap();
            assert_eq!(mines.len(), 12);
        }
        assert!(matches!("fair".parse::<Deal>(), Err(ParseDealError { .. })));
        let error = |size: &str, start| Deal::NoGuess.mines(size.parse().unwrap(), start, 1);
        let (dense, far) = ("7x7n44".parse().unwrap(), Cell::new(9, 9));
        assert_eq!(error("7x7n44", Cell::new(3, 3)), Err(DealError::TooDense(dense)));
        assert_eq!(error("1x1n1", CORNER), Err(DealError::NoSafeCell));
        assert_eq!(error("256x1n1", CORNER), Err(DealError::TooLarge));
        assert_eq!(error("easy", far), Err(DealError::StartOffBoard(far)));
    }

    #[test]
    fn grades() {
        const ALL: &[Grade] = Grade::ALL;
        let grades = [Grade::Singles, Grade::Pairs, Grade::Chains, Grade::Counting];
        let names: [&'static str; 4] = grades.map(Grade::name);
        assert!(names == ["singles", "pairs", "chains", "counting"] && grades.is_sorted());
        assert!(matches!("hard".parse::<Grade>(), Err(ParseGradeError { .. })));

        let (start, mut solver) = (Cell::new(3, 3), Solver::<Fixed>::default());
        for grade in grades {
            assert!(ALL.contains(&grade) && grade.to_string().parse() == Ok(grade));
            let mut dealer = GradedDealer::new(Size::EASY, grade, start, 1u64).unwrap();
            while dealer.step(&mut solver) == Poll::<Result<(), DealError>>::Pending {}
            assert!(dealer.start() == start && dealer.percent_done() <= 100u32);
            let mines: Vec<Cell> = grade.mines(Size::EASY, start, 1u64).unwrap();
            assert!(dealer.mines().eq(mines));
            let dealt = Layout::<Heap>::new(Size::EASY.shape(), dealer.mines()).unwrap();
            let found: Result<_, SolveError> = Grade::of(&dealt, start, &mut Solver::default());
            assert_eq!(found, Ok(Some(grade)));
        }
        assert_eq!(Grade::of(&layout(4, 1, &[(0, 0)]), CORNER, &mut solver), Ok(None));
        let tiny = "3x1n1".parse().unwrap();
        let refusal = DealError::NoneOfGrade(tiny, Grade::Chains);
        assert_eq!(Grade::Chains.mines(tiny, CORNER, 1), Err(refusal));
    }

    fn solve<M: Memory>() {
        let mut solver = Solver::<M>::default();
        let plain = position("4x1n1", b"01  ");
        let odds: Odds<'_, M> = solver.odds(plain).unwrap();
        assert_eq!([1, 2, 3].map(|x| odds.chance(Cell::new(x, 0))), [None, Some(1f64), Some(0.0)]);
        let hint: Hint<M> = solver.hint(plain, CORNER).unwrap();
        assert!(hint.safe().eq([Cell::new(3, 0)]) && hint.mines().all(|mine| mine.x == 2));
        assert!(hint.clues().all(|clue| clue.x == 1) && hint.guess().is_none());
        assert!(!hint.corrects_a_flag());
        assert_speaks(hint);
        let first: Result<Hint<M>, SolveError> = Hint::first_tap(plain.size().shape(), CORNER);
        assert!(first.unwrap().safe().eq([CORNER]));
        assert_eq!((solver.best_guess(plain), solver.weigh_guesses(plain)), (Ok(None), Ok(None)));

        let sealed = position("6x2n3", b" 11    11   ");
        let guess: BestGuess = solver.weigh_guesses(sealed).unwrap().unwrap();
        let BestGuess { cell, risk, reason, safest, least_risk, .. } = guess;
        assert_eq!((cell.x, reason), (0, GuessReason::Unavoidable));
        assert!((risk - 0.5f64).abs() < 1e-9 && (0f64..risk).contains(&least_risk));
        assert!(safest != cell && solver.best_guess(sealed) == Ok(Some(cell)));
        assert_speaks(guess);
        let others = [GuessReason::Safest, GuessReason::TellsMore, GuessReason::SaferIsDead];
        assert!(!others.contains(&reason));

        let no_room = SolveError::Impossible(Impossible::NoRoom(Cell::new(1, 0)));
        assert_eq!(solver.odds(position("4x1n1", b"02  ")).unwrap_err(), no_room);
        let long = position("256x1n1", &[tile::UNREVEALED; 256]);
        assert_eq!(solver.odds(long).unwrap_err(), SolveError::TooLarge);
    }

    #[test]
    fn solver() {
        solve::<Fixed>();
        solve::<Heap>();
        assert_speaks(SolveError::TooComplex);
        for reason in [
            Impossible::Overfilled(CORNER),
            Impossible::Contradiction(CORNER),
            Impossible::TooFewMines { total: 1u32, fewest: 2u32 },
            Impossible::TooManyMines { total: 2u32, most: 1u32 },
            Impossible::NoArrangement { total: 1u32 },
        ] {
            assert_eq!(SolveError::from(reason), SolveError::Impossible(reason));
        }
    }

    fn prove<M: Memory>() {
        let mut solver = Solver::<M>::default();
        let (wall, [left, middle, right]) =
            (position("3x2n1", b"   111"), [0, 1, 2].map(|x| Cell::new(x, 0)));
        let proof: Proof<M> = solver.prove(wall, Goal::Safe(right)).unwrap().unwrap();
        assert_eq!((proof.technique(), proof.given().next()), (Lesson::OneOne, None::<Cell>));
        let (first, last): (Step<'_, M>, Step<'_, M>) =
            (proof.steps().next().unwrap(), proof.conclusion());
        assert_eq!([proof.steps().len(), first.index(), last.index()], [2usize, 0, 1]);
        assert_eq!(proof.steps().next_back().map(Step::index), Some(1));
        assert!(first.cells().eq([left, middle]) && last.cells().eq([right]));
        assert_eq!([first.clue(), last.clue()], [0, 1].map(|x| Some(Cell::new(x, 1))));
        assert_eq!([first.least(), last.least(), last.most()], [1u32, 0, 0]);
        assert!([Bound::Exactly(1), Bound::AtLeast(1)].contains(&first.bound()));
        assert!(last.bound() == Bound::Safe && last.uses().map(Step::index).eq([0]));
        assert!(last.outlines(right) && last.shades(left) && !last.counts_given(middle));
        assert!(last.with_names(|cell: Cell| format!("<{}>", cell.x)).to_string().contains("<2>"));
        assert_speaks(last);

        let mine = solver.prove(wall, Goal::Mine(middle)).unwrap().unwrap();
        assert_eq!(mine.conclusion().bound(), Bound::Mines);
        assert_eq!(solver.prove(wall, Goal::Mine(left)), Ok(None));
        assert_eq!(solver.technique(wall, Goal::SafeNear(left)), Ok(Lesson::OneOne));
        let (hint, proof): (Hint<M>, Option<Proof<M>>) =
            solver.hint_with_proof(wall, left).unwrap();
        assert!(hint.safe().any(|cell| proof.as_ref().unwrap().conclusion().outlines(cell)));
    }

    #[test]
    fn proofs() {
        prove::<Fixed>();
        prove::<Heap>();
        assert!(Bound::AtMost(7u32).to_string().contains('7'));
    }

    #[test]
    fn lessons() {
        const ALL: &[Lesson] = Lesson::ALL;
        let lessons = [
            (Lesson::AllMines, "all-mines"),
            (Lesson::AllSafe, "all-safe"),
            (Lesson::OneOne, "1-1"),
            (Lesson::OneTwo, "1-2"),
            (Lesson::Reduction, "reduction"),
            (Lesson::OneTwoOne, "1-2-1"),
            (Lesson::Holes, "holes"),
            (Lesson::Triangles, "triangles"),
            (Lesson::Counting, "counting"),
            (Lesson::ThreeNumbers, "three-numbers"),
            (Lesson::Chains, "chains"),
            (Lesson::Guessing, "guessing"),
        ];
        for (lesson, name) in lessons {
            let words: [&'static str; 3] = [lesson.name(), lesson.title(), lesson.idea()];
            assert!(words[0] == name && !words.contains(&"") && ALL.contains(&lesson));
            assert_eq!((lesson.to_string(), name.parse()), (name.into(), Ok(lesson)));
        }
        assert!(ALL.is_sorted() && Lesson::AllMines < Lesson::Guessing);
        assert_eq!((Lesson::OneOne.grade(), Lesson::Guessing.grade()), (Some(Grade::Pairs), None));
        assert!(matches!("luck".parse::<Lesson>(), Err(ParseLessonError { .. })));
    }

    fn practise<M: Memory + 'static>() {
        fn owned(cells: impl Iterator<Item = Cell> + 'static) -> Vec<Cell> {
            cells.collect()
        }
        let mut solver = Solver::<M>::default();
        let mut maker = PuzzleMaker::new(Lesson::OneTwo, 7u64);
        let whole: Puzzle = maker.clone().finish(&mut solver);
        let puzzle = loop {
            if let Poll::Ready(puzzle) = maker.step(&mut solver) {
                break puzzle;
            }
        };
        assert!(puzzle == whole && puzzle.lesson() == Lesson::OneTwo);
        let (safe, sure) = (owned(puzzle.safe()), owned(puzzle.sure()));
        let board: Board<M> = puzzle.board::<M>().unwrap();
        assert!(board.position() == puzzle.position() && owned(puzzle.safest()).is_empty());
        assert!(sure.iter().all(|&mine| board.layout().is_mine(mine)));
        assert!(solver.prove(puzzle.position(), puzzle.goal().unwrap()).unwrap().is_some());
        assert_eq!(puzzle.judge(Move::Dig(safe[0])), Some(Answer::Right));
        assert_eq!(puzzle.judge(Move::Flag(safe[0])), Some(Answer::Disproved(Goal::Safe(safe[0]))));
        assert!(puzzle.arrangement::<M>(safe[0], true, &mut solver).unwrap().is_none());
        let mines = owned(puzzle.arrangement(safe[0], false, &mut solver).unwrap().unwrap());
        assert_eq!(mines.len() as u32, puzzle.position().size().mines());

        let guess = PuzzleMaker::example(Lesson::Guessing).finish(&mut solver);
        let shape = guess.position().size().shape();
        let answers: Vec<_> = shape.cells().map(|cell| guess.judge(Move::Dig(cell))).collect();
        assert!(answers.contains(&Some(Answer::Riskier)) && guess.goal().is_none());
        assert_eq!(guess.judge(Move::Dig(owned(guess.safest())[0])), Some(Answer::Right));
        assert_ne!(Answer::Unproved, Answer::Riskier);
    }

    #[test]
    fn puzzles() {
        practise::<Fixed>();
        practise::<Heap>();
    }

    /// The two cells on the left are a 50/50, and the last column is safe by the total.
    fn review<M: Memory>() {
        let mut board: Board<M> = Board::new(layout(8, 2, &[(0, 0), (6, 0)])).unwrap();
        let (mut solver, start, wrong) = (Solver::<M>::default(), Cell::new(3, 0), Cell::new(0, 1));
        let mut verdict = |promise| {
            let knowledge: Knowledge<'_> = Knowledge::new(board.position(), promise);
            judge::<M>(&mut solver, knowledge, Move::Dig(CORNER)).map(|finding| finding.kind)
        };
        assert_eq!(verdict(FirstDig::SafeAnywhere), None);
        assert_eq!(verdict(FirstDig::SafeAt(start)), Some(Kind::NeedlessGuess));
        assert_eq!(verdict(FirstDig::Chance), Some(Kind::ForcedGuess));

        let chord = Move::Chord(Cell::new(1, 0));
        let moves = [(0u32, Move::Dig(start)), (3000, Move::Flag(wrong)), (3500, chord)];
        let mut review: Review<M> = Review::new(board.clone(), FirstDig::SafeAnywhere);
        moves.into_iter().for_each(|(time_ms, action)| review.step(&mut solver, time_ms, action));
        assert_eq!((review.steps(), review.state()), (3usize, State::Lost));
        let marks = [None, Some(Kind::WrongFlag), Some(Kind::UnavoidableGuess)];
        assert_eq!([0usize, 1, 2].map(|index| review.mark(index)), marks);
        assert_eq!((review.count(Kind::LongThink), review.survival()), (1u32, 0.5f64));
        let thinks: &[Think] = review.thinks();
        let Think { index, length_ms, technique, .. } = thinks[0];
        assert_eq!((index, length_ms, technique), (1usize, 3000u32, Some(Lesson::Counting)));
        assert_speaks(thinks[0]);

        assert!(board.apply(moves[0].1) && board.apply(moves[1].1));
        let finding: Finding =
            look_back::<M>(&mut solver, &board, FirstDig::Made, chord, moves).unwrap();
        let Finding { kind, action, cell, risk, least_risk, safest, .. } = finding;
        assert_eq!((kind, action, cell), (Kind::UnavoidableGuess, chord, CORNER));
        assert_eq!((risk, least_risk), (Some(0.5f64), Some(0f64)));
        assert_eq!(safest.map(|cell: Cell| cell.x), Some(7));
        let Finding { missed, technique, wrong_flag, flagged_ms, .. } = finding;
        assert_eq!((missed, technique), (None::<Goal>, Some(Lesson::Guessing)));
        assert_eq!((wrong_flag, flagged_ms), (Some(wrong), Some(3000u32)));
        assert_speaks(finding);
    }

    #[test]
    fn reviews() {
        review::<Fixed>();
        review::<Heap>();
        for (kind, name) in [
            (Kind::Mine, "mine"),
            (Kind::NeedlessGuess, "needless-guess"),
            (Kind::ForcedGuess, "forced-guess"),
            (Kind::UnavoidableGuess, "unavoidable-guess"),
            (Kind::WrongFlag, "wrong-flag"),
            (Kind::LongThink, "long-think"),
            (Kind::NotJudged, "not-judged"),
        ] {
            let word: &'static str = kind.name();
            assert_eq!((word, kind.is_guess()), (name, name.ends_with("guess")));
        }
    }

    /// A front end's display, which this file must not take from elsewhere.
    struct Screen {
        pixels: i32,
    }

    impl OriginDimensions for Screen {
        fn size(&self) -> geometry::Size {
            (WIDTH as u32, HEIGHT as u32).into()
        }
    }

    impl DrawTarget for Screen {
        type Color = Rgb666;
        type Error = Infallible;

        fn draw_iter<I: IntoIterator<Item = Pixel<Rgb666>>>(
            &mut self,
            pixels: I,
        ) -> Result<(), Infallible> {
            self.pixels += pixels.into_iter().count() as i32;
            Ok(())
        }
    }

    struct Flash(Vec<u8>);

    /// Storage that can only be read.
    struct Rom<'a>(&'a [u8]);

    impl ErrorType for Rom<'_> {
        type Error = NorFlashErrorKind;
    }

    impl ReadNorFlash for Rom<'_> {
        const READ_SIZE: usize = 4;

        fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
            bytes.copy_from_slice(&self.0[offset as usize..][..bytes.len()]);
            Ok(())
        }

        fn capacity(&self) -> usize {
            self.0.len()
        }
    }

    impl ErrorType for Flash {
        type Error = NorFlashErrorKind;
    }

    impl ReadNorFlash for Flash {
        const READ_SIZE: usize = 4;

        fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
            Rom(&self.0).read(offset, bytes)
        }

        fn capacity(&self) -> usize {
            self.0.len()
        }
    }

    impl NorFlash for Flash {
        const WRITE_SIZE: usize = 4;
        const ERASE_SIZE: usize = 2048;

        fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
            self.0[from as usize..to as usize].fill(0xFF);
            Ok(())
        }

        fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
            self.0[offset as usize..][..bytes.len()].copy_from_slice(bytes);
            Ok(())
        }
    }

    /// A front end, for either place that the solver may lie in.
    struct Device<S> {
        app: App<S>,
        flash: Flash,
        now_ms: u64,
    }

    impl<S: BorrowMut<Solver<Fixed>>> Device<S> {
        fn at_the_menu(mut app: App<S>) -> Self {
            let flash = Flash(vec![0xFF; 61_440]);
            assert_eq!((app.load(&mut Rom(&flash.0)), CAPACITY), (Health::Sound, 61_440usize));
            let mut device = Self { app, flash, now_ms: 3000 };
            device.feed([Input::Tick]);
            device
        }

        fn feed(&mut self, inputs: impl IntoIterator<Item = Input>) {
            for input in inputs {
                self.now_ms += 100;
                self.app.update(input, self.now_ms);
                self.app.persist(&mut self.flash);
            }
        }

        fn settle(&mut self) {
            self.feed([Input::Tick; 30]);
        }

        fn tap(&mut self, pixel: Point) {
            self.feed([Input::Stylus(pixel), Input::Lift]);
        }

        #[track_caller]
        fn press(&mut self, label: &str) {
            let button = self.app.buttons().find(|(other, _)| *other == label);
            self.tap(button.expect(label).1.center());
        }

        fn saved(&self) -> Saved {
            let (saved, health): (Saved, Health) = Saved::read(&mut Rom(&self.flash.0));
            assert_eq!(health, Health::Sound);
            saved
        }
    }

    /// What is on screen can be read with no bound on the solver.
    impl<S> Device<S> {
        fn shows(&self) -> (&'static str, Vec<&str>, Vec<(&'static str, Rectangle)>) {
            (self.app.screen_name(), self.app.texts().collect(), self.app.buttons().collect())
        }

        fn board(&self) -> Option<(&Layout<Fixed>, Option<Cell>)> {
            self.app.board()
        }

        fn last_game(&self) -> Option<&Record> {
            self.app.last_game()
        }

        fn scene(&self) -> BoardScene<'_> {
            self.app.board_scene().unwrap()
        }

        fn pixel(&self, Cell { x, y }: Cell) -> Point {
            let (origin, side): (Point, u32) = (self.scene().origin, self.scene().cell);
            origin + Point::new((x * side + side / 2) as i32, (y * side + side / 2) as i32)
        }
    }

    #[test]
    fn the_app_paints_and_takes_every_input() {
        let mut device: Device<Solver<Fixed>> = Device::at_the_menu(App::new(1u64));
        let (mut painter, mut screen) = (Painter::default(), Screen { pixels: 0 });
        assert_eq!(device.app.paint::<Screen>(&mut painter, &mut screen), Ok(true));
        assert_eq!(device.app.paint(&mut painter, &mut screen), Ok(false));
        let (name, _, buttons) = device.shows();
        assert_eq!((screen.pixels, name), (WIDTH * HEIGHT, "menu"));
        for label in ["Easy", "Hard", "More", "Learn", "Rules", "Statistics", "Settings", "Credits"]
        {
            assert!(buttons.iter().any(|(other, _)| *other == label), "{label}");
        }
        device.app.stir(7u32);
        device.app.tell("Hello");
        device.feed([Input::BatteryLow(false)]);
        assert!(device.shows().1.contains(&"Hello"));
        let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Tab, Key::Backspace];
        device.feed(keys.map(Input::Key));
        let Reading { x, y } = Reading { x: 0u16, y: 0u16 };
        device.feed([Input::Panel(Reading { x, y }), Input::Interrupt, Input::Lift]);

        let wide: Layout<Heap> = layout(31, 1, &[]);
        let refusal: Result<(), TooLargeToShow> = device.app.play_board(&wide, None);
        assert!(refusal.is_err() && device.app.watch_replay(&wide, []) == refusal);
        device.app.play_board(&layout::<Heap>(30, 16, &[(1, 0), (5, 5)]), None).unwrap();
        device.app.override_pointer(Pointer::Mouse);
        let (whole, pixel) = (device.scene().cell, device.pixel(CORNER));
        assert_eq!(device.scene().visible, Rectangle::new(Point::zero(), (30, 16).into()));
        device.feed([Input::Hover(pixel), Input::ZoomIn(pixel)]);
        assert!(device.scene().cell > whole);
        device.feed([Input::ZoomOut, Input::Mouse(pixel), Input::Lift]);
        device.feed([Input::Flag(device.pixel(Cell::new(1, 0)))]);
        device.feed([Input::MouseChord(pixel), Input::Lift]);
        assert!(device.scene().tiles().skip(30).take(3).eq(*b"11 "));
        device.feed([Input::Chord(device.pixel(Cell::new(1, 1)))]);
        assert!(device.scene().tiles().skip(30).take(3).eq(*b"111"));
        device.app.override_pointer(Pointer::Stylus);

        device.app.play_board(&layout::<Fixed>(4, 1, &[(2, 0)]), None).unwrap();
        device.tap(device.pixel(CORNER));
        device.feed([Input::Hidden]);
        assert_eq!(device.shows().0, "paused");
        device.feed([Input::Key(Key::F2)]);
        assert_eq!(device.scene().state, State::Ready);
        device.feed([Input::Key(Key::Enter), Input::Key(Key::Escape)]);
        for health in [Health::Damaged, Health::Newer, Health::Failed] {
            device.app.report(health);
        }
        assert!(device.shows().1.contains(&"NOT SAVING") && !device.app.is_off());
        device.feed([Input::Power]);
        assert!(device.app.is_off());
    }

    #[test]
    fn a_game_with_help_is_kept_and_replayed() {
        let mut solver = Solver::default();
        let mut device: Device<&mut Solver<Fixed>> =
            Device::at_the_menu(App::with_solver(1u64, &mut solver));
        let (row, mine, safe) =
            (layout::<Fixed>(4, 1, &[(2, 0)]), Cell::new(2, 0), Cell::new(3, 0));
        device.app.play_board(&row, Some(CORNER)).unwrap();
        assert_eq!((device.board(), device.last_game()), (Some((&row, Some(CORNER))), None));
        device.feed([Input::Key(Key::Letter('h')); 2]);
        let scene = device.scene();
        let BoardScene { size, state, hinted, .. } = scene;
        assert_eq!((size, state, hinted, scene.guess()), (row.size(), State::Playing, true, None));
        assert!(scene.tiles().eq(*b"01  ") && scene.safe().eq([safe]));
        assert!(scene.mines().all(|cell| cell == mine) && scene.clues().all(|clue| clue.x == 1));
        device.tap(device.pixel(safe));
        let Tone { hz, ms } = device.app.next_tone().unwrap();
        assert!(Tone { hz, ms } != Tone { hz: 0u16, ms: 0u16 } && device.app.is_busy());

        let saved = device.saved();
        let &[Tally { size, deal, grade, wins, losses, streak, best_streak, .. }] = saved.tallies()
        else {
            panic!("one size was played");
        };
        assert_eq!((size, deal, grade), (Some(row.size()), None::<Deal>, None::<Grade>));
        assert_eq!([wins, losses, streak, best_streak], [1u32, 0, 0, 0]);
        let history: &[PastGame] = saved.history();
        let PastGame { size, deal, grade, ending, lesson, assisted, .. } = history[0];
        assert_eq!((size, deal, grade), (row.size(), None::<Deal>, None::<Grade>));
        assert_eq!((ending, lesson, assisted), (Ending::Won, None::<Lesson>, true));
        assert!(history[0].mines().eq([mine]) && history[0].start() == Some(CORNER));

        let record: &Record = saved.last_game().unwrap();
        assert!(record.size() == size && record.mines().eq([mine]) && !record.is_practice());
        assert_eq!((record.start(), record.clicks_left_out()), (Some(CORNER), 0u32));
        assert!(record.moves().clone().eq([(0u32, Move::Dig(CORNER)), (0, Move::Dig(safe))]));
        assert!(device.last_game().unwrap().moves().eq(record.moves()));
        device.app.watch_replay(&row, record.moves()).unwrap();
        assert_eq!(device.shows().0, "replay");
    }

    #[test]
    fn a_graded_win_sets_records() {
        let mut device = Device::at_the_menu(App::new(1));
        device.app.override_deal(Deal::Classic);
        device.app.override_grade(Grade::Pairs);
        device.press("Easy");
        device.tap(device.pixel(Cell::new(3, 3)));
        device.settle();
        let dealt = device.app.board().unwrap().0.clone();
        for (index, cell) in dealt.shape().cells().enumerate() {
            if !dealt.is_mine(cell) && device.scene().tiles().nth(index) == Some(tile::UNREVEALED) {
                device.tap(device.pixel(cell));
            }
        }
        let saved = device.saved();
        let (tally, game): (Tally, &PastGame) = (saved.graded_tallies()[0], &saved.history()[0]);
        assert_eq!((tally.grade, tally.wins, tally.best_streak), (Some(Grade::Pairs), 1, 1));
        assert_eq!((game.deal, game.grade), (Some(Deal::NoGuess), Some(Grade::Pairs)));
        let figures: (u32, u32, u16, u16) =
            (game.time_ms, game.clicks, game.bbbv, game.solved_bbbv);
        let (time_ms, clicks, bbbv, solved_bbbv) = figures;
        assert!(time_ms > 0 && clicks >= bbbv.into() && solved_bbbv == bbbv);
        let best_times: Box<dyn Iterator<Item = u32> + 'static> = Box::new(tally.best_times_ms());
        assert!(best_times.eq([time_ms]));
        assert!(game.speed() > Some(0u32) && tally.best_speed() == game.speed());

        device.app.switch_off_when_idle();
        device.now_ms += 16 * 60_000;
        device.settle();
        assert!(device.app.is_off());
    }

    #[test]
    fn a_loss_gets_its_cause() {
        let mut device = Device::at_the_menu(App::new(1));
        device.app.play_board(&layout::<Fixed>(4, 1, &[(2, 0)]), Some(CORNER)).unwrap();
        device.tap(device.pixel(Cell::new(2, 0)));
        let mut saved = device.saved();
        saved.judge_last_loss(&mut Solver::<Fixed>::default());
        let PastGame { ending, lesson, .. } = saved.history()[0];
        assert_eq!((ending, lesson), (Ending::Mine, Some(Lesson::AllMines)));
        for (ending, name) in [
            (Ending::Won, "won"),
            (Ending::Mine, "mine"),
            (Ending::WrongFlag, "wrong-flag"),
            (Ending::NeedlessGuess, "needless-guess"),
            (Ending::ForcedGuess, "forced-guess"),
            (Ending::UnavoidableGuess, "unavoidable-guess"),
            (Ending::Forfeited, "forfeited"),
            (Ending::NotJudged, "not-judged"),
        ] {
            let word: &'static str = ending.name();
            assert_eq!(word, name);
        }
    }
}
