use std::boxed::Box;

use embedded_graphics::geometry::Point;
use proptest::prelude::*;

use super::rig::{Glass, Rig};
use super::{at, seeded};
use crate::Heap;
use crate::handheld::app::{Input, Key, Painter};
use crate::handheld::view::layout::{Arrangement, CaptionPlace, STRIP};
use crate::handheld::view::{Drawing, Font, Rect};
use crate::logic::deal::Deal;
use crate::logic::rules::{Layout, Shape, Size};

#[derive(Clone, Debug)]
pub enum Step {
    Button(prop::sample::Index),
    Tap(Point),
    Hold(Point, u64),
    Lift,
    /// Digs a safe cell, so that games get somewhere.
    SafeDig(prop::sample::Index),
    Key(Key),
    Wait(u64),
    Load(u32, u32, u64),
    Other(Input),
}

pub fn step() -> impl Strategy<Value = Step> {
    let point = || (-5..325, -5..245).prop_map(Point::from);
    let keys = [Key::Left, Key::Right, Key::Up, Key::Down, Key::Enter, Key::Tab, Key::Escape];
    let keys: std::vec::Vec<_> =
        keys.into_iter().chain("fchhhhoprtu7zzwwwnl".chars().map(Key::Letter)).collect();
    prop_oneof![
        8 => any::<prop::sample::Index>().prop_map(Step::Button),
        4 => point().prop_map(Step::Tap),
        2 => (point(), 0..500u64).prop_map(|(point, ms)| Step::Hold(point, ms)),
        2 => Just(Step::Lift),
        4 => any::<prop::sample::Index>().prop_map(Step::SafeDig),
        6 => prop::sample::select(keys).prop_map(Step::Key),
        2 => (0..1200u64).prop_map(Step::Wait),
        1 => (1..=30u32, 1..=20u32, any::<u64>()).prop_map(|(width, height, seed)| Step::Load(width, height, seed)),
        1 => prop_oneof![point().prop_map(Input::Flag), point().prop_map(Input::Chord), point().prop_map(Input::MouseChord), point().prop_map(Input::Hover), point().prop_map(Input::ZoomIn), Just(Input::Interrupt), any::<bool>().prop_map(Input::BatteryLow)].prop_map(Step::Other),
    ]
}

pub fn perform(rig: &mut Rig, step: Step) {
    match step {
        Step::Button(index) => {
            let buttons: std::vec::Vec<_> =
                rig.app.buttons().map(|(_, area)| area.center()).collect();
            rig.tap_at(if buttons.is_empty() { Point::zero() } else { *index.get(&buttons) });
        }
        Step::Tap(point) => rig.tap_at(point),
        Step::Hold(point, ms) => rig.hold(point, ms),
        Step::Lift => rig.feed(Input::Lift),
        Step::SafeDig(index) if rig.app.board().is_some() && !rig.covered(false).is_empty() => {
            rig.tap(*index.get(&rig.covered(false)))
        }
        Step::SafeDig(_) => {}
        Step::Key(key) => rig.keys(&[key]),
        Step::Wait(ms) => rig.wait(ms),
        Step::Load(width, height, seed) => {
            let size = Size::preset(width, height, width * height / 6);
            let mines = Deal::Classic.mines(size, at(0, 0), seed).unwrap();
            rig.app.play_board(&Layout::<Heap>::new(size.shape(), mines).unwrap(), None).unwrap();
            rig.feed(Input::Tick);
        }
        Step::Other(input) => rig.feed(input),
    }
}

#[track_caller]
fn assert_well_drawn(rig: &mut Rig) {
    let mut fresh = Glass::new();
    let Ok(_) = rig.app.paint(&mut Painter::default(), &mut fresh);
    assert_eq!(fresh.written, fresh.pixels.len(), "a repaint sends each pixel once");
    let name = rig.app.screen_name();
    assert!(
        rig.display.as_ref().unwrap().1.pixels == fresh.pixels,
        "{name} differs from a full repaint"
    );
    for (label, area) in rig.app.buttons() {
        let rect = Rect::new(
            area.top_left.x,
            area.top_left.y,
            area.size.width as i32,
            area.size.height as i32,
        );
        assert!(
            rect.height() >= 28 && rect.width() >= 28 && Rect::SCREEN.encloses(rect),
            "{label} on {name}"
        );
    }
    let texts = rig
        .app
        .view()
        .picture
        .items
        .iter()
        .filter(|item| matches!(item.drawing, Drawing::Text { .. }));
    assert!(
        texts.into_iter().all(|item| Rect::SCREEN.encloses(item.rect())),
        "text runs off {name}"
    );
}

proptest! {
    #![proptest_config(seeded(24))]

    /// The rig also checks each frame's size, and that nothing is drawn off screen or left out.
    #[test]
    fn any_touches_leave_what_a_full_repaint_would(steps in prop::collection::vec(step(), 90)) {
        let mut rig = Rig::new();
        rig.display = Some((Box::default(), Glass::new()));
        rig.feed(Input::Tick);
        for step in steps {
            perform(&mut rig, step);
            assert_well_drawn(&mut rig);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_touches_leave_what_the_next_boot_finds(steps in prop::collection::vec(step(), 300)) {
        let mut rig = Rig::new();
        steps.into_iter().for_each(|step| perform(&mut rig, step));
        rig.feed(Input::Power);
        super::saves::assert_stored_whole(&rig);
    }
}

#[test]
fn digging_one_cell_draws_one_cell() {
    let mut rig = Rig::playing(&"*..*..* ".repeat(7));
    rig.display = Some((Box::default(), Glass::new()));
    rig.tap(at(1, 1));
    rig.tap(at(1, 3));
    assert_eq!(rig.display.unwrap().1.written, 28 * 28);
}

#[test]
fn every_board_lies_on_screen_and_clear_of_its_card() {
    for (width, height, replay) in (0..1200).map(|n| (n % 30 + 1, n / 30 % 20 + 1, n >= 600)) {
        let Arrangement { grid, caption } =
            Arrangement::new(Shape::new(width, height).unwrap(), replay);
        assert!(grid.cell >= 10 && Rect::SCREEN.encloses(grid.bounds()), "{width}x{height}");
        match caption {
            CaptionPlace::Beside(rect) => assert!(!rect.overlaps(grid.bounds())),
            CaptionPlace::Strip => assert!(!STRIP.overlaps(grid.bounds())),
            CaptionPlace::Over => assert!(height > 16),
        }
    }
}

#[test]
fn no_letter_reaches_outside_its_line() {
    for font in [Font::Small, Font::Body, Font::Bold, Font::Heading, Font::Display] {
        for letter in (' '..='~').chain(['×', '·']) {
            let (glyph, (above, below)) = (font.glyph(letter), font.reach());
            let line = Rect::new(-1, -above, i32::from(glyph.advance) + 2, above + below);
            let ink = glyph.bounds(Point::zero());
            assert!(
                ink.is_empty() || line.encloses(ink),
                "{letter} in {font:?}: {ink:?} outside {line:?}"
            );
        }
    }
}

#[test]
#[should_panic(expected = "cannot show")]
fn a_character_without_a_glyph_fails_the_tests() {
    let mut rig = Rig::new();
    rig.app.tell("Caf\u{E9}");
    rig.feed(Input::Tick);
}

#[test]
fn a_painter_given_a_second_app_paints_that() {
    let (mut painter, mut glass, mut fresh) = (Painter::default(), Glass::new(), Glass::new());
    let [mut first, mut second] = ["Rules", "Credits"].map(|label| {
        let mut rig = Rig::new();
        rig.press(label);
        rig.app
    });
    let Ok(_) = first.paint(&mut painter, &mut glass);
    let Ok(_) = second.paint(&mut painter, &mut glass);
    let Ok(_) = second.paint(&mut Painter::default(), &mut fresh);
    assert!(glass.pixels == fresh.pixels);
}
