//! The mouse as a live front end drives it.

use crate::mouse::Button::*;
use crate::mouse::{Click, Mouse, Under};

#[test]
fn what_is_held_is_what_letting_go_does() {
    let cases = [
        (&[Left][..], Under::Covered, false, Click::Dig),
        (&[Left], Under::Open, false, Click::Dig),
        (&[Left], Under::Open, true, Click::Chord),
        (&[Left], Under::Covered, true, Click::Dig),
        (&[Left], Under::Nothing, true, Click::Dig),
        (&[ShiftLeft], Under::Open, false, Click::Chord),
        (&[Middle], Under::Open, false, Click::Chord),
        (&[Left, Right], Under::Covered, false, Click::Chord),
        (&[Right, Left], Under::Open, false, Click::Chord),
        (&[Right, Left], Under::Open, true, Click::Chord),
    ];
    for (buttons, under, super_click, click) in cases {
        let mut mouse = Mouse::default();
        mouse.super_click = super_click;
        for &button in buttons {
            assert_eq!(mouse.press(button, under), None, "{buttons:?}");
        }
        assert_eq!(mouse.held(under), Some(click), "{buttons:?}");
        assert_eq!(mouse.release(buttons[0], under), Some(click), "{buttons:?}");
        assert_eq!(mouse.held(under), None, "{buttons:?}");
        for &button in &buttons[1..] {
            assert_eq!(mouse.release(button, under), None, "{buttons:?}");
        }
    }
}

#[test]
fn a_right_click_counts_once_and_flags_only_where_it_began() {
    let mut mouse = Mouse::default();
    assert_eq!(mouse.press(Right, Under::Covered), Some(Click::Flag));
    assert_eq!(mouse.held(Under::Covered), None);
    assert_eq!(mouse.release(Right, Under::Covered), None);
    assert_eq!(mouse.press(Right, Under::Open), None);
    assert_eq!(mouse.release(Right, Under::Covered), Some(Click::WastedFlag));
}

#[test]
fn each_right_click_under_a_held_left_button_is_a_chord() {
    let mut mouse = Mouse::default();
    mouse.press(Left, Under::Open);
    for _ in 0..2 {
        assert_eq!(mouse.press(Right, Under::Covered), None);
        assert_eq!(mouse.release(Right, Under::Open), Some(Click::Chord));
    }
    assert_eq!(mouse.release(Left, Under::Covered), None);
}

#[test]
fn cancelling_keeps_only_the_setting() {
    let mut fresh = Mouse::default();
    fresh.super_click = true;
    let mut mouse = fresh;
    mouse.press(Left, Under::Covered);
    assert!(mouse.is_down(Left));
    mouse.cancel();
    assert_eq!(mouse, fresh);
}
