//! What release 567ab57 stored opens whole. The files in `567ab57` are never edited.
//!
//! That release's `App` wrote `saves.bin` and `MINES.SAV` side by side, over four sittings that
//! left no setting at its default but the deal. `contents.txt` is the [`listing`] of what it read
//! back from them, and the JSON files are what its `mines stats` and `mines history` printed.

mod listing;

/// Named so that `cargo test core` runs it.
mod core_opens_the_saves_of_567ab57 {
    use mines_core::app::{App, Input, Reading};
    use mines_core::deal::Grade;
    use mines_core::embedded_graphics::geometry::Point;
    use mines_core::rules::State;
    use mines_core::sd;
    use mines_core::store::{CAPACITY, Ending, Health, Saved};
    use mines_ram_flash::RamFlash;

    use crate::listing;

    const FLASH: &[u8] = include_bytes!("567ab57/saves.bin");
    const CARD: &[u8] = include_bytes!("567ab57/MINES.SAV");
    const CONTENTS: &str = include_str!("567ab57/contents.txt");

    /// The game in hand is Hard, of the grade chains, and has had a hint.
    const IN_HAND: [&str; 9] = [
        "1  F 1000",
        "124  3100",
        "12 4FF111",
        "F2122211 ",
        "11000113 ",
        "222123   ",
        "FF2F2FF5 ",
        "22212223 ",
        "00000001 ",
    ];
    const LEFT_TO_DIG: [[i32; 2]; 5] = [[2, 0], [4, 0], [8, 4], [7, 5], [8, 8]];

    struct Device {
        app: Box<App>,
        flash: RamFlash<()>,
        now_ms: u64,
    }

    impl Device {
        fn at_the_menu() -> Self {
            let (mut app, mut flash) = (Box::new(App::new(1)), RamFlash::new(FLASH, CAPACITY));
            assert_eq!(app.load(&mut flash), Health::Sound);
            let mut device = Self { app, flash, now_ms: 3000 };
            device.feed(Input::Tick);
            device
        }

        fn feed(&mut self, input: Input) {
            self.now_ms += 50;
            self.app.update(input, self.now_ms);
            self.app.persist(&mut self.flash);
        }

        fn tap(&mut self, pixel: Point) {
            self.feed(Input::Stylus(pixel));
            self.feed(Input::Lift);
        }

        fn button(&self, label: &str) -> Point {
            self.app.buttons().find(|(other, _)| *other == label).expect(label).1.center()
        }

        fn after(labels: &[&str]) -> Self {
            let mut device = Self::at_the_menu();
            labels.iter().for_each(|label| device.tap(device.button(label)));
            device
        }

        #[track_caller]
        fn assert_shows(&self, wanted: &[&str]) {
            let texts: Vec<_> = self.app.texts().collect();
            assert!(texts.windows(wanted.len()).any(|run| run == wanted), "{texts:?}");
        }

        fn switched_off(mut self) -> Saved {
            self.feed(Input::Power);
            sound(Saved::read(&mut self.flash))
        }
    }

    #[track_caller]
    fn sound((saved, health): (Saved, Health)) -> Saved {
        assert_eq!(health, Health::Sound);
        saved
    }

    fn in_flash() -> Saved {
        sound(Saved::read(&mut RamFlash::<()>::new(FLASH, CAPACITY)))
    }

    #[test]
    fn every_result_and_the_last_game_are_there() {
        assert_eq!(listing::lines(&in_flash()), CONTENTS.lines().collect::<Vec<_>>());
    }

    #[test]
    fn the_card_holds_all_that_the_flash_does() {
        assert!(sound(sd::read_file(CARD)) == in_flash());
    }

    /// No public item tells a setting, but choosing the one in force changes nothing.
    #[test]
    fn the_settings_are_there() {
        for (way, stored, other) in [
            (&["Settings"][..], "No-guess", "Classic"),
            (&["Settings"], "Hide mines", "Show mines"),
            (&["Settings"], "Long", "Medium"),
            (&["Settings"], "Off", "On"),
            (&["Settings"], "Dark", "Light"),
            (&["Settings", "Grade"], "Chains", "Any"),
            (&["Settings", "Controls"], "Hold to flag", "Tap only"),
            (&["Settings", "Controls"], "Mouse", "Stylus"),
        ] {
            let choosing = |label| Device::after(&[way, &[label]].concat()).switched_off();
            assert!(choosing(stored) == in_flash() && choosing(other) != in_flash(), "{stored}");
        }
        let custom = Device::after(&["More", "Custom"]);
        for measure in [["Width", "13"], ["Height", "11"], ["Mines", "25"]] {
            custom.assert_shows(&measure);
        }
        let zoomed = Device::after(&["More", "Expert"]);
        assert!(zoomed.app.board_scene().unwrap().visible.size.width < 30);
    }

    /// It is that of a panel that is mirrored from left to right.
    #[test]
    fn the_calibration_is_there() {
        let mut device = Device::at_the_menu();
        let Point { x, y } = device.button("Settings");
        let backwards = |at: i32, length: i32| ((4095 - at * 4095 / length) as u16) << 4;
        for _ in 0..5 {
            device.feed(Input::Panel(Reading { x: backwards(x, 320), y: backwards(y, 240) }));
        }
        device.feed(Input::Lift);
        assert_eq!(device.app.screen_name(), "settings");
    }

    #[test]
    fn the_lessons_are_there() {
        let learn = Device::after(&["Learn"]);
        learn.assert_shows(&["All mines", "Mastered"]);
        learn.assert_shows(&["1-1", "Mastered"]);
        learn.assert_shows(&["1-2", "3 of 5 in a row"]);
        learn.assert_shows(&["Chains", "1 of 5 in a row"]);
        assert_eq!(learn.app.texts().filter(|&text| text == "Mastered").count(), 2);
    }

    #[test]
    fn the_game_in_hand_goes_on_and_its_help_is_remembered() {
        let mut device = Device::after(&["Continue"]);
        device.assert_shows(&["0:56"]);
        let scene = device.app.board_scene().unwrap();
        assert!(scene.tiles().eq(IN_HAND.concat().bytes()));
        let (origin, side) = (scene.origin, scene.cell as i32);
        for cell in LEFT_TO_DIG {
            device.tap(origin + Point::from(cell) * side + Point::new_equal(side / 2));
        }
        assert_eq!(device.app.board_scene().unwrap().state, State::Won);

        let (before, after) = (in_flash(), device.switched_off());
        let (game, earlier) = after.history().split_last().unwrap();
        assert!(earlier.ends_with(&before.history()[1..]));
        assert_eq!((game.ending, game.grade), (Ending::Won, Some(Grade::Chains)));
        assert!(game.assisted && game.clicks == 36 && game.time_ms / 1000 == 56, "{game:?}");
        let is_its_row = |size, grade| size == Some(game.size) && grade == game.grade;
        let tally = after.graded_tallies().iter().find(|row| is_its_row(row.size, row.grade));
        let tally = tally.unwrap();
        assert_eq!((tally.wins, tally.losses, tally.streak), (2, 1, 1));
        assert!(tally.best_times_ms().eq([69_372]));
    }
}
