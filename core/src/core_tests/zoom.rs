use embedded_graphics::geometry::Point;
use embedded_graphics::primitives::Rectangle;

use super::at;
use super::rig::Rig;
use super::touch::stripes;
use crate::handheld::app::{Input, Key};
use crate::logic::rules::{Cell, State};

fn zoomed() -> Rig {
    let mut rig = stripes();
    rig.tap(at(16, 8));
    rig.press("Zoom");
    rig
}

fn first(rig: &Rig) -> (i32, i32) {
    rig.scene().visible.top_left.into()
}

fn shows(rig: &Rig, cell: Cell) -> bool {
    rig.scene().visible.contains(Point::new(cell.x as i32, cell.y as i32))
}

#[test]
fn zoom_shows_large_cells_around_the_last_move_and_is_remembered() {
    let mut rig = zoomed();
    assert_eq!(
        (rig.scene().cell, rig.scene().visible),
        (20, Rectangle::new((11, 3).into(), (10, 10).into()))
    );
    assert_eq!(rig.rows().len(), 31 * 16 - 1);
    rig.tap(at(20, 12));
    assert_eq!(rig.rows().split(' ').nth(12).unwrap().as_bytes()[20], b'3');
    rig.power_cycle();
    rig.press("Continue");
    assert!(rig.scene().cell == 20 && shows(&rig, at(20, 12)));
    rig.press("Menu, Easy");
    assert!(rig.scene().cell == 28 && !rig.has_button("Zoom"));
    rig.press("Menu, Continue, Zoom");
    assert_eq!((rig.scene().cell, rig.scene().visible.size), (10, (30, 16).into()));
}

#[test]
fn a_drag_pans_and_never_digs_or_flags() {
    // Slow, quick, after a hold, and there and back.
    let drags: [(u64, &[i32]); 4] = [
        (50, &[5, 10, 15, 20, 30, 40, 40, 40]),
        (0, &[13, 26, 40, 41]),
        (800, &[40; 5]),
        (50, &[40, 40, 40, 0, 0, 0]),
    ];
    for (ms, path) in drags {
        let mut rig = zoomed();
        let (before, from) = (rig.rows(), rig.pixel(at(17, 9)));
        rig.hold(from, ms);
        for &pixels in path {
            rig.now += 10;
            rig.feed(Input::Stylus(from - Point::new(pixels, pixels / 2)));
        }
        rig.feed(Input::Lift);
        let moved = if path.ends_with(&[0]) { (11, 3) } else { (13, 4) };
        assert_eq!((first(&rig), rig.rows()), (moved, before), "{path:?}");
    }
}

#[test]
fn a_tap_on_the_map_jumps_there() {
    let mut rig = zoomed();
    let (map, before) = (rig.app.view().map.unwrap(), rig.rows());
    for (corner, expected) in [(at(29, 15), (20, 6)), (at(0, 0), (0, 0))] {
        rig.tap_at(map.rect_of(corner).centre());
        assert_eq!((first(&rig), rig.rows()), (expected, before.clone()));
    }
}

#[test]
fn the_view_follows_the_cursor_a_hint_and_a_fatal_move() {
    let mut rig = zoomed();
    rig.keys(&[Key::Right; 12]);
    assert!(shows(&rig, at(27, 8)) && shows(&rig, at(28, 8)));
    rig.tap_at(rig.app.view().map.unwrap().rect_of(at(0, 0)).centre());
    rig.keys(&[Key::Enter]);
    assert!(rig.state() == State::Playing && shows(&rig, at(27, 8)), "no key digs out of sight");

    let mut rig = Rig::new();
    rig.press("More, Expert");
    rig.tap(at(28, 14));
    rig.press("Zoom");
    let look_away =
        |rig: &mut Rig| rig.tap_at(rig.app.view().map.unwrap().rect_of(at(0, 0)).centre());
    look_away(&mut rig);
    rig.press("Hint, Hint");
    assert!(rig.scene().safe().chain(rig.scene().clues()).all(|cell| shows(&rig, cell)));
    rig.press("Zoom");
    let mine = rig.covered(true)[0];
    rig.lose();
    rig.press("Zoom");
    rig.wait(1000);
    assert!(shows(&rig, mine));
    rig.press("Replay");
    assert!(rig.scene().cell == 20 && shows(&rig, at(28, 14)));
    rig.wait(5000);
    assert!(shows(&rig, mine));
}

#[test]
fn a_number_that_touches_unopened_cells_out_of_view_is_pale() {
    let mut rig = zoomed();
    rig.tap(at(11, 8));
    let is_pale = |x: usize| rig.app.view().picture.looks[8 * 30 + x].is_pale();
    assert_eq!([is_pale(11), is_pale(16)], [true, false]);
}

#[test]
fn zoom_is_mentioned_once() {
    let mut rig = Rig::new();
    rig.press("Hard");
    assert!(!rig.text().contains("Zoom"));
    rig.press("Menu, More, Expert");
    rig.assert_says("Zoom");
    rig.power_cycle();
    rig.press("More, Intermediate");
    assert!(!rig.text().contains("Zoom"));
}

#[test]
fn the_wheel_zooms_around_the_pointer() {
    let mut rig = stripes();
    rig.feed(Input::ZoomIn(rig.pixel(at(24, 5))));
    assert_eq!((rig.scene().cell, first(&rig)), (20, (19, 0)));
    rig.feed(Input::ZoomOut);
    assert_eq!(rig.scene().cell, 10);
}

#[test]
fn a_notice_on_the_largest_board_takes_no_tap() {
    let largest = || Rig::playing(&std::format!("{} ", "*..".repeat(10)).repeat(20));
    for row in [0, 19] {
        let mut rig = largest();
        rig.assert_says("Zoom");
        assert_eq!(rig.scene().visible.size, (30, 20).into());
        rig.tap(at(4, row));
        assert_eq!(rig.state(), State::Playing);
    }
    let mut rig = largest();
    rig.press("Zoom");
    assert_eq!(rig.scene().cell, 20);
    let mut rig = largest();
    rig.wait(6100);
    assert!(!rig.text().contains("Zoom"), "it does not hide the buttons for long");
}
