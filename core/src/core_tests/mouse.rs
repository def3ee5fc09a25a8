use embedded_graphics::geometry::Point;

use super::at;
use super::rig::Rig;
use super::touch::stripes;
use crate::handheld::app::{Input, Pointer};
use crate::handheld::view::{Aim, Drawing};

fn tile(rig: &Rig, x: usize, y: usize) -> u8 {
    rig.scene().tiles().nth(30 * y + x).unwrap()
}

fn with_a_mouse() -> Rig {
    let mut rig = stripes();
    rig.app.override_pointer(Pointer::Mouse);
    rig
}

#[test]
fn a_click_acts_under_the_release_whatever_the_setting() {
    for mut rig in [stripes(), with_a_mouse()] {
        let (mine, safe) = (rig.pixel(at(3, 4)), rig.pixel(at(4, 4)) - Point::new(5, 0));
        [Input::Mouse(mine), Input::Mouse(safe), Input::Lift]
            .into_iter()
            .for_each(|input| rig.feed(input));
        assert_eq!([tile(&rig, 3, 4), tile(&rig, 4, 4)], *b" 3");
    }
}

#[test]
fn a_mouse_has_no_hold_and_no_magnifier() {
    let mut rig = with_a_mouse();
    rig.hold(rig.pixel(at(4, 4)), 2000);
    let items = &rig.app.view().picture.items;
    assert!(!items.iter().any(|item| matches!(item.drawing, Drawing::Tile { .. })));
    rig.feed(Input::Lift);
    assert_eq!(tile(&rig, 4, 4), b'3');
    assert_eq!(
        rig.stored().profile.kept.settings.pointer,
        Pointer::Stylus,
        "an override is not saved"
    );
}

#[test]
fn a_chord_presses_its_neighbours_in_and_acts_at_the_release() {
    let mut rig = with_a_mouse();
    rig.tap(at(4, 4));
    (3..6).for_each(|y| rig.flag(at(3, y)));
    let number = rig.pixel(at(4, 4));
    for input in [Input::Mouse(number), Input::MouseChord(number)] {
        let mut rig = rig.fork();
        rig.feed(input);
        let looks = &rig.app.view().picture.looks;
        assert_eq!(looks.iter().filter(|look| look.aim() == Aim::Pressed).count(), 5);
        assert_eq!(tile(&rig, 5, 4), b' ');
        rig.feed(Input::Lift);
        assert_eq!(tile(&rig, 5, 4), b'3');
    }
}

#[test]
fn odds_show_under_the_pointer() {
    for (mut rig, shows) in [(stripes(), false), (with_a_mouse(), true)] {
        rig.tap(at(4, 4));
        rig.press("Odds");
        rig.feed(Input::Hover(rig.pixel(at(5, 4))));
        assert_eq!(rig.text().contains("Chance of a mine here: 38%"), shows, "{}", rig.text());
    }
}
