use std::collections::BTreeSet;
use std::vec::Vec;

use embedded_graphics::geometry::Point;

use super::flash;
use super::rig::Rig;
use super::{at, layout};
use crate::handheld::app::{App, Input, Key, Reading};
use crate::handheld::calibration::TARGETS;
use crate::logic::rules::{Size, State};

const NOWHERE: Point = Point::new(2, 120);

#[test]
fn the_title_lasts_until_its_time_or_a_lift() {
    let mut rig = Rig::boot(flash(&[]), 1);
    rig.wait(2000);
    assert_eq!(rig.app.screen_name(), "title");
    rig.wait(1000);
    assert!(
        ["Rules", "Easy", "Hard", "Statistics", "Credits"]
            .iter()
            .all(|label| rig.has_button(label))
    );

    let mut rig = Rig::boot(flash(&[]), 1);
    rig.hold(NOWHERE, 300);
    assert_eq!(rig.app.screen_name(), "title");
    rig.feed(Input::Lift);
    assert_eq!(rig.app.screen_name(), "menu");
}

#[test]
fn a_button_acts_on_release_and_only_under_the_stylus() {
    let mut rig = Rig::new();
    let easy = rig.app.buttons().find(|(label, _)| *label == "Easy").unwrap().1.center();
    rig.hold(easy, 500);
    assert_eq!(rig.app.screen_name(), "menu");
    rig.hold(easy + Point::new(100, 0), 100);
    rig.feed(Input::Lift);
    assert_eq!(rig.app.screen_name(), "menu");
}

#[test]
fn a_touch_turns_the_rules_and_leaves_statistics_and_credits() {
    let mut rig = Rig::new();
    rig.press("Rules");
    for page in ["Page 1", "Page 2", "Page 3"] {
        rig.assert_says(page);
        rig.tap_at(NOWHERE);
    }
    for (label, words) in [("Statistics", "Easy|Wins|0|Losses|0"), ("Credits", "CS 136")] {
        rig.press(label);
        rig.assert_says(words);
        rig.tap_at(NOWHERE);
        assert_eq!(rig.app.screen_name(), "menu");
    }
}

#[test]
fn impossible_custom_sizes_cannot_be_entered() {
    let mut rig = Rig::new();
    rig.press("More, Custom");
    let mut exhaust = |labels: [&str; 3]| {
        for label in labels {
            while rig.has_button(label) {
                rig.press(label);
            }
        }
        rig.stored().profile.kept.settings.custom
    };
    assert_eq!(exhaust(["Width +5", "Height +5", "Mines +10"]), Size::preset(30, 20, 599));
    assert_eq!(exhaust(["Width -5", "Height -5", "Mines +1"]), Size::preset(2, 2, 3));
    assert_eq!(exhaust(["Width -1", "Height -1", "Mines -10"]), Size::preset(2, 2, 1));
}

#[test]
fn a_game_number_gives_everyone_the_same_board() {
    let play = |seed, settings: &str| {
        let mut rig = Rig::boot(flash(&[]), seed);
        rig.wait(2600);
        rig.press(settings);
        rig.press("More, Game number, 4, 2, 9, Delete, Play");
        let start = crate::logic::deal::start_cell(Size::EASY.shape(), 42);
        rig.tap(at((start.x + 1) % 7, start.y));
        assert_eq!(rig.state(), State::Ready);
        rig.assert_says("starts at the marked cell");
        rig.tap(start);
        rig.app.board().unwrap().0.clone()
    };
    assert_eq!(play(1, "Settings, Back"), play(2, "Settings, Classic, Back"));
}

#[test]
fn the_keypad_stops_at_nine_digits() {
    let mut rig = Rig::new();
    rig.press("More, Game number");
    rig.keys(&[Key::Letter('9'); 12]);
    rig.assert_says("|999999999|");
    rig.keys(&[Key::Enter]);
    rig.assert_says("No.|999999999");
}

/// Tab reaches every button, and Enter does what a tap does, on every screen that leads to.
#[test]
fn the_keyboard_reaches_every_button() {
    let looks = |rig: &Rig| (rig.app.screen_name(), rig.app.buttons().collect::<Vec<_>>());
    let mut lost = super::play::easy();
    lost.lose();
    lost.wait(1000);
    let mut undealt = Rig::new();
    undealt.press("More, Custom, Width -5, Height -5, Mines +10, Mines +10, Play");
    undealt.tap(at(3, 3));
    undealt.wait(3000);
    let (mut waiting, mut seen) = (std::vec![lost, undealt], Vec::new());
    while let Some(mut rig) = waiting.pop() {
        rig.wait(10);
        if seen.contains(&looks(&rig)) {
            continue;
        }
        seen.push(looks(&rig));
        for (place, (label, area)) in rig.app.buttons().enumerate() {
            let (mut by_keys, mut by_stylus) = (rig.fork(), rig.fork());
            by_keys.keys(&std::vec![Key::Tab; place + 1]);
            by_keys.keys(&[Key::Enter]);
            by_stylus.hold(area.center(), 0);
            by_stylus.feed(Input::Lift);
            assert_eq!(
                (looks(&by_keys), by_keys.text()),
                (looks(&by_stylus), by_stylus.text()),
                "{label}"
            );
            assert_eq!(by_keys.app.saved(), by_stylus.app.saved(), "{label}");
            waiting.push(by_stylus);
        }
    }
    let screens: BTreeSet<_> = seen.iter().map(|(name, _)| *name).collect();
    assert!(screens.len() >= 15, "only {screens:?}");
}

#[test]
fn the_arrows_move_the_focus_and_escape_goes_back() {
    let mut rig = Rig::new();
    rig.keys(&[Key::Down, Key::Right, Key::Enter]);
    assert_eq!(rig.scene().size, Size::HARD);
    rig.keys(&[Key::Tab, Key::Tab, Key::Enter]);
    assert_eq!(rig.app.screen_name(), "paused");
    rig.keys(&[Key::Escape, Key::Escape]);
    assert_eq!(rig.app.screen_name(), "menu");
}

#[test]
fn what_is_on_screen_is_known_without_an_update() {
    let mut app = App::new(1);
    assert_eq!((app.screen_name(), app.texts().next()), ("title", Some("MINESWEEPER")));
    app.update(Input::Tick, 3000);
    let mut played = super::play::easy();
    played.power_cycle();
    app.load(&mut played.flash);
    assert!(app.buttons().any(|(label, _)| label == "Continue"));
    app.tell("Hello");
    assert!(app.texts().any(|text| text == "Hello"));
}

#[test]
fn the_keyboard_plays_a_game() {
    let mut rig = Rig::playing("*.. ... ..*");
    rig.keys(&[Key::Enter]);
    assert_eq!(rig.state(), State::Ready, "the first key only shows the cursor");
    rig.keys(&[
        Key::Enter,
        Key::Up,
        Key::Up,
        Key::Left,
        Key::Letter('f'),
        Key::Down,
        Key::Down,
        Key::Right,
        Key::Right,
    ]);
    rig.keys(&[Key::Letter('f'), Key::Up, Key::Left, Key::Enter]);
    assert_eq!((rig.rows().as_str(), rig.state()), ("F10 121 01F", State::Won));
}

#[test]
fn a_board_too_large_for_the_screen_is_refused() {
    let error = Rig::new().app.play_board(&layout(&".".repeat(31)), None).unwrap_err();
    assert_eq!(
        std::format!("{error}"),
        "a 31x1 board does not fit the screen, which holds up to 30x20"
    );
}

#[test]
fn only_the_device_switches_off_when_idle() {
    let mut rig = Rig::new();
    rig.wait(1_000_000);
    assert!(!rig.app.is_off());
    rig.tap_at(NOWHERE);
    rig.app.switch_off_when_idle();
    rig.wait(899_000);
    assert!(!rig.app.is_off());
    rig.wait(1000);
    assert!(rig.app.is_off());
}

#[test]
fn the_battery_warning_shows_only_when_low() {
    let mut rig = Rig::new();
    assert!(!rig.text().contains("Battery"));
    rig.feed(Input::BatteryLow(true));
    rig.assert_says("Battery low");
}

/// A panel that is turned, mirrored and squeezed.
fn touch_askew(rig: &mut Rig, pixel: Point, ms: u64) {
    for _ in 0..ms / 10 {
        rig.now += 10;
        rig.feed(Input::Panel(Reading::from_raw(Point::new(
            3700 - 13 * pixel.y,
            500 + 10 * pixel.x,
        ))));
    }
    rig.feed(Input::Lift);
}

#[test]
fn calibration_is_reached_and_works_with_touch_far_off() {
    let mut rig = Rig::boot(flash(&[]), 1);
    touch_askew(&mut rig, NOWHERE, 3000);
    assert_eq!(rig.app.screen_name(), "calibration");
    touch_askew(&mut rig, TARGETS[0], 50);
    rig.assert_says("Raw x 3336, y 780");
    TARGETS[1..].iter().for_each(|&target| touch_askew(&mut rig, target, 50));
    rig.power_cycle();
    let credits = rig.app.buttons().find(|(label, _)| *label == "Credits").unwrap().1.center();
    touch_askew(&mut rig, credits, 50);
    assert_eq!(rig.app.screen_name(), "credits");
}

#[test]
fn a_nonsensical_calibration_is_rejected() {
    let [a, b, c, d] = TARGETS;
    for touches in [[a; 4], [a, b, c, d - Point::new(30, 0)], [a, b, d, c]] {
        let mut rig = Rig::new();
        rig.press("Settings, Calibrate");
        touches.into_iter().for_each(|point| rig.tap_at(point));
        rig.assert_says("do not add up");
        assert_eq!(rig.stored().calibration, None);
    }
}

#[test]
fn an_ideal_reading_is_its_own_pixel() {
    for pixel in (0..320).map(|x| Point::new(x, x * 3 / 4)) {
        assert_eq!(Reading::ideal(pixel).pixel(None), pixel);
    }
}

#[test]
fn another_game_of_the_same_size_is_one_step_away() {
    let ways: [fn(&mut Rig); 4] = [
        |rig| rig.keys(&[Key::F2]),
        |rig| rig.press("Pause, Again"),
        |rig| rig.press("Menu, Again"),
        |rig| {
            rig.press("Menu, Settings");
            rig.keys(&[Key::F2]);
        },
    ];
    for again in ways {
        let mut rig = Rig::new();
        rig.press("More, Intermediate");
        rig.tap(at(8, 8));
        again(&mut rig);
        assert_eq!((rig.scene().size, rig.state()), (Size::INTERMEDIATE, State::Ready));
        rig.press("Menu, Continue");
        assert_eq!(rig.state(), State::Playing, "the old game is not lost by it");
    }
}

#[test]
fn a_newcomer_is_shown_where_to_start_and_what_the_words_mean() {
    let mut rig = Rig::new();
    rig.assert_says("Start with the gentlest game");
    rig.press("Beginner, Explain");
    rig.assert_says("logic alone can win");
    rig.tap(at(4, 4));
    rig.win();
    rig.press("Explain");
    rig.assert_says("3BV is the fewest digs");
    rig.press("Menu, Settings, Classic");
    rig.assert_says("even the first dig may lose");
}
