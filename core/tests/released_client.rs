//! A program written against every public item of the release at commit 387539e. It must go on
//! compiling and passing as it stands: never edit it. A later release gets a file of its own.

#![cfg(feature = "alloc")]

/// Named so that `cargo test core` runs it.
mod core_as_released {
    use std::collections::HashSet;
    use std::convert::Infallible;
    use std::error::Error;
    use std::fmt::Debug;

    use embedded_graphics::pixelcolor::Rgb666;
    use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Point};
    use embedded_graphics::primitives::Rectangle;
    use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
    use mines_core::app::{App, BoardScene, Input, Key, Painter, Reading, Tone, TooLargeToShow};
    use mines_core::deal::{Deal, DealError, ParseDealError, next_seed, start_cell};
    use mines_core::rules::{
        Board, BoardError, Cell, Layout, Measures, Move, ParseSizeError, Position, Shape, Size,
        State, tile,
    };
    use mines_core::solver::{Hint, Impossible, Odds, SolveError, Solver};
    use mines_core::store::{CAPACITY, Health, Record, Saved, Tally};
    use mines_core::{Fixed, HEIGHT, Heap, Memory, WIDTH, classic};

    fn is_shared<T: Clone + Debug + Send + Sync + Unpin>() {}
    fn is_comparable<T: Clone + Debug + PartialEq + Send + Sync>() {}
    fn is_value<T: Copy + Debug + Eq + Send + Sync>() {}
    fn is_error<T: Copy + Eq + Error + Send + Sync + 'static>() {}
    fn is_copy<T: Copy + Debug>() {}
    fn has_default<T: Default>() {}

    /// These need only compile.
    const _: fn() = || {
        is_shared::<(App, Painter, Solver<Fixed>, Solver<Heap>)>();
        is_comparable::<(Board<Fixed>, Layout<Heap>, Hint<Fixed>, classic::Board, Saved, Record)>();
        is_comparable::<(Input, Tally, Fixed, Heap)>();
        is_copy::<(Input, Tally, Fixed, Heap, BoardScene<'_>, Odds<'_, Heap>)>();
        is_value::<(Cell, Shape, Size, Move, State, Measures, Position<'_>)>();
        is_value::<(Key, Tone, Reading, Deal, Health)>();
        is_error::<BoardError>();
        is_error::<ParseSizeError>();
        is_error::<ParseDealError>();
        is_error::<DealError>();
        is_error::<SolveError>();
        is_error::<Impossible>();
        is_error::<TooLargeToShow>();
        is_error::<classic::Error>();
        has_default::<(Cell, Measures, Reading, Painter, Saved, Solver<Fixed>)>();
    };

    /// 4x1, with a mine on the third cell.
    fn row<M: Memory>() -> Layout<M> {
        Layout::new(Shape::new(4, 1).unwrap(), [Cell::new(2, 0)]).unwrap()
    }

    #[test]
    fn rules() {
        let (cell, shape) = (Cell { x: 1, y: 0 }, Shape::new(4, 1).unwrap());
        assert_eq!((cell.to_string(), shape.to_string()), ("column 2, row 1".into(), "4x1".into()));
        assert_eq!((shape.width(), shape.height(), shape.area()), (4u32, 1u32, 4usize));
        assert!(shape.contains(cell) && shape.neighbours(cell).clone().count() == 2);
        assert_eq!(shape.cells().clone().collect::<HashSet<Cell>>().len(), 4);

        const MINES: u32 = Size::EASY.mines() + Size::HARD.shape().width();
        let named = [Size::EASY, Size::HARD, Size::BEGINNER, Size::INTERMEDIATE, Size::EXPERT];
        assert_eq!((MINES, named.map(Size::mines)), (21, [12, 18, 10, 40, 99]));
        assert_eq!(Size::new(30, 16, 99).unwrap().name(), Some("Expert"));
        assert_eq!("expert".parse::<Size>().unwrap().to_string(), "30x16n99");
        assert_eq!("big".parse::<Size>(), Err(ParseSizeError::Malformed));
        assert_eq!("0x1n0".parse::<Size>(), Err(ParseSizeError::Impossible(BoardError::Empty)));
        assert_eq!(
            ParseSizeError::from(BoardError::Empty),
            ParseSizeError::Impossible(BoardError::Empty)
        );
        assert_eq!(
            Size::new(1, 1, 2),
            Err(BoardError::TooManyMines { mines: 2u32, cells: 1usize })
        );
        let far = Cell::new(9, 9);
        assert_eq!(Layout::<Heap>::new(shape, [far]), Err(BoardError::MineOffBoard(far)));
        assert_eq!(Layout::<Heap>::new(shape, [cell; 2]), Err(BoardError::DuplicateMine(cell)));
        assert_eq!(
            Layout::<Fixed>::new(Shape::new(99, 99).unwrap(), []),
            Err(BoardError::TooLarge)
        );

        let mut board = Board::<Fixed>::new(row()).unwrap();
        let mine = Cell::new(2, 0);
        assert!(board.layout().is_mine(mine) && board.layout().mines().clone().eq([mine]));
        assert_eq!(
            (board.layout().size().mines(), board.layout().shape(), board.shape()),
            (1, shape, shape)
        );
        assert!(board.apply(Move::Dig(Cell::default())) && board.apply(Move::Flag(mine)));
        assert!(!board.would_change(Move::Chord(cell)));
        assert_eq!(board.tiles(), [tile::REVEALED[0], b'1', tile::FLAG, tile::UNREVEALED]);
        assert_eq!(
            (board.tile(cell).and_then(tile::number), board.flags(), tile::MINE),
            (Some(1), 1, b'*')
        );
        let Measures { openings, bbbv, solved_bbbv, .. } = board.measures();
        assert_eq!([openings, bbbv, solved_bbbv], [1usize, 2, 1]);
        let is_over = match board.state() {
            State::Ready | State::Playing => false,
            State::Won | State::Lost => true,
        };
        assert!(!is_over && !board.state().is_over());
        let (Move::Dig(at) | Move::Flag(at) | Move::Chord(at)) = Move::Dig(cell);
        assert_eq!(Move::Dig(cell).cell(), at);
        let position = board.position();
        assert_eq!(Position::new(position.size(), position.tiles()), Ok(position));
        assert_eq!(Position::new(position.size(), b"?"), Err(BoardError::BadTiles));
    }

    #[test]
    fn classic() {
        let mut board = classic::Board::new(3, 1, &[(3, 1)]).unwrap();
        assert_eq!((board.width(), board.height()), (3, 1));
        assert_eq!(board.tiles(), [classic::UNREVEALED; 3]);
        assert_eq!((board.flag(3, 1), board.reveal(1, 1)), (Ok(true), Ok(true)));
        assert_eq!(board.tiles(), [classic::REVEALED[0], classic::REVEALED[1], classic::FLAG]);
        assert!(board.game_won() && !board.game_lost() && classic::MINE == b'*');
        assert_eq!(board.reveal(0, 1), Err(classic::Error::OffBoard(0, 1)));
        assert_eq!(classic::Board::new(0, 1, &[]), Err(classic::Error::Board(BoardError::Empty)));
        assert_eq!(
            classic::Error::from(BoardError::Empty),
            classic::Error::Board(BoardError::Empty)
        );
    }

    #[test]
    fn deal() {
        let (seed, shape): (u64, _) = (next_seed(1), Size::EASY.shape());
        let start = start_cell(shape, seed);
        for deal in [Deal::NoGuess, Deal::SafeStart, Deal::Classic] {
            assert_eq!(deal.to_string().parse(), Ok(deal));
            let mines: Vec<Cell> = deal.mines(Size::EASY, start, seed).unwrap();
            assert_eq!(mines.len(), 12);
        }
        assert!(matches!("fair".parse::<Deal>(), Err(ParseDealError { .. })));
        let error =
            |size: &str, start| Deal::NoGuess.mines(size.parse().unwrap(), start, 1).unwrap_err();
        let (corner, far) = (Cell::new(0, 0), Cell::new(9, 9));
        assert_eq!(
            error("7x7n44", Cell::new(3, 3)),
            DealError::TooDense("7x7n44".parse().unwrap())
        );
        assert_eq!(error("1x1n1", corner), DealError::NoSafeCell);
        assert_eq!(error("256x1n1", corner), DealError::TooLarge);
        assert_eq!(error("easy", far), DealError::StartOffBoard(far));
    }

    fn solve<M: Memory>() {
        let mut solver = Solver::<M>::default();
        let size = Size::new(4, 1, 1).unwrap();
        let position = Position::new(size, b"01  ").unwrap();
        let odds: Odds<'_, M> = solver.odds(position).unwrap();
        assert_eq!([1, 2, 3].map(|x| odds.chance(Cell::new(x, 0))), [None, Some(1f64), Some(0.0)]);
        let hint: Hint<M> = solver.hint(position, Cell::default()).unwrap();
        assert!(hint.safe().eq([Cell::new(3, 0)]) && hint.mines().all(|mine| mine.x == 2));
        assert!(hint.clues().all(|clue| clue.x == 1) && hint.guess().is_none());
        assert!(!hint.corrects_a_flag() && !hint.to_string().is_empty());
        assert!(
            Hint::<M>::first_tap(size.shape(), Cell::default())
                .unwrap()
                .safe()
                .eq([Cell::default()])
        );

        let reason = match solver.odds(Position::new(size, b"02  ").unwrap()).unwrap_err() {
            SolveError::Impossible(reason) => Some(reason),
            SolveError::TooComplex | SolveError::TooLarge => None,
            _ => None,
        };
        assert_eq!(reason, Some(Impossible::NoRoom(Cell::new(1, 0))));
    }

    #[test]
    fn solver() {
        solve::<Fixed>();
        solve::<Heap>();
        let cell = Cell::default();
        for reason in [
            Impossible::Overfilled(cell),
            Impossible::Contradiction(cell),
            Impossible::TooFewMines { total: 1u32, fewest: 2u32 },
            Impossible::TooManyMines { total: 2, most: 1u32 },
            Impossible::NoArrangement { total: 1 },
        ] {
            assert_eq!(SolveError::from(reason), SolveError::Impossible(reason));
        }
    }

    /// A front end's display and storage, which this file must not take from elsewhere.
    struct Hardware {
        pixels: i32,
        flash: Vec<u8>,
    }

    impl OriginDimensions for Hardware {
        fn size(&self) -> embedded_graphics::geometry::Size {
            (WIDTH as u32, HEIGHT as u32).into()
        }
    }

    impl DrawTarget for Hardware {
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

    impl ErrorType for Hardware {
        type Error = NorFlashErrorKind;
    }

    impl ReadNorFlash for Hardware {
        const READ_SIZE: usize = 4;

        fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
            bytes.copy_from_slice(&self.flash[offset as usize..][..bytes.len()]);
            Ok(())
        }

        fn capacity(&self) -> usize {
            self.flash.len()
        }
    }

    impl NorFlash for Hardware {
        const WRITE_SIZE: usize = 4;
        const ERASE_SIZE: usize = 2048;

        fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
            self.flash[from as usize..to as usize].fill(0xFF);
            Ok(())
        }

        fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
            self.flash[offset as usize..][..bytes.len()].copy_from_slice(bytes);
            Ok(())
        }
    }

    #[test]
    fn app_and_store() {
        let mut hardware = Hardware { pixels: 0, flash: vec![0xFF; 61_440] };
        let (mut app, mut painter) = (App::new(1u64), Painter::default());
        assert_eq!((app.load(&mut hardware), CAPACITY), (Health::Sound, 61_440));
        app.override_deal(Deal::Classic);
        app.switch_off_when_idle();
        app.stir(7u32);
        app.update(Input::Tick, 3000u64);
        assert_eq!(app.paint(&mut painter, &mut hardware), Ok(true));
        assert_eq!((hardware.pixels, app.screen_name()), (WIDTH * HEIGHT, "menu"));
        let buttons: Vec<(&'static str, Rectangle)> = app.buttons().collect();
        for label in ["Easy", "Hard", "More", "Rules", "Statistics", "Settings", "Credits"] {
            assert!(buttons.iter().any(|(other, _)| *other == label), "{label}");
        }
        app.tell("Hello");
        app.update(Input::BatteryLow(false), 3000);
        assert!(app.texts().any(|text| text == "Hello"));
        let keys = [
            Key::Left,
            Key::Right,
            Key::Up,
            Key::Down,
            Key::Tab,
            Key::Backspace,
            Key::Letter('x'),
            Key::Escape,
        ];
        let others = [
            Input::Panel(Reading { x: 0u16, y: 0u16 }),
            Input::Interrupt,
            Input::Lift,
            Input::Hidden,
        ];
        keys.map(Input::Key).into_iter().chain(others).for_each(|input| app.update(input, 3000));

        let wide = Layout::<Heap>::new(Shape::new(31, 1).unwrap(), []).unwrap();
        let refusal: Result<(), TooLargeToShow> = app.play_board(&wide, None);
        assert!(refusal.is_err());
        let start = Cell::new(0, 0);
        app.play_board(&row::<Heap>(), Some(start)).unwrap();
        assert_eq!(app.board(), Some((&row::<Fixed>(), Some(start))));
        app.update(Input::Key(Key::Letter('h')), 3100);
        app.update(Input::Key(Key::Letter('h')), 3200);
        let scene = app.board_scene().unwrap();
        let BoardScene { origin, cell, size, state, hinted, .. } = scene;
        assert_eq!((size.mines(), state, hinted, scene.guess()), (1, State::Playing, true, None));
        assert!(scene.tiles().eq(*b"01  ") && scene.safe().eq([Cell::new(3, 0)]));
        assert!(scene.mines().all(|mine| mine.x == 2) && scene.clues().all(|clue| clue.x == 1));
        let pixel = |x: u32| origin + Point::new((x * cell + 2) as i32, 2);
        for input in
            [Input::Flag(pixel(2)), Input::Chord(pixel(1)), Input::Stylus(pixel(3)), Input::Lift]
        {
            app.update(input, 3300);
            app.persist(&mut hardware);
        }
        let Tone { hz, ms } = app.next_tone().unwrap();
        assert!(Tone { hz, ms } != Tone { hz: 0u16, ms: 0u16 } && app.is_busy());

        let (saved, health) = Saved::read(&mut hardware);
        let tally: Tally = saved.tallies()[0];
        let Tally { size, deal, wins, losses, streak, best_streak, .. } = tally;
        assert_eq!(
            (health, deal, [wins, losses, streak, best_streak]),
            (Health::Sound, None, [1u32, 0, 0, 0])
        );
        assert_eq!((tally.best_times_ms().next(), tally.best_speed()), (None::<u32>, None::<u32>));
        let record: &Record = saved.last_game().unwrap();
        assert!(size == Some(record.size()) && record.mines().eq([Cell::new(2, 0)]));
        assert_eq!(record.moves().clone().next(), Some((0u32, Move::Dig(start))));

        app.watch_replay(&row::<Fixed>(), record.moves()).unwrap();
        assert_eq!(app.screen_name(), "replay");
        app.update(Input::Key(Key::Enter), 3400);
        [Health::Damaged, Health::Newer, Health::Failed]
            .into_iter()
            .for_each(|health| app.report(health));
        app.update(Input::Power, 3500);
        assert!(app.is_off());
    }
}
