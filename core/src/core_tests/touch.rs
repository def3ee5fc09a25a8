use std::vec::Vec;

use embedded_graphics::geometry::Point;
use proptest::prelude::*;

use super::rig::Rig;
use super::{at, seeded};
use crate::handheld::app::Input;
use crate::handheld::view::Aim;
use crate::logic::rules::Cell;

/// An Expert-sized board of stripes, on which a safe dig opens one cell and no more.
pub fn stripes() -> Rig {
    Rig::playing(&std::format!("{} ", "*..".repeat(10)).repeat(16))
}

fn highlighted(rig: &Rig) -> Option<(Cell, Aim)> {
    let shape = rig.scene().size.shape();
    shape
        .cells()
        .zip(&rig.app.view().picture.looks)
        .find(|(_, look)| look.aim() != Aim::None)
        .map(|(cell, look)| (cell, look.aim()))
}

fn touched(rig: &Rig) -> Vec<(Cell, u8)> {
    let game = rig.stored().profile.kept.in_hand.unwrap();
    game.record
        .moves()
        .map(|(_, action)| action.cell())
        .map(|cell| (cell, game.board.tile(cell).unwrap()))
        .collect()
}

fn lift(mut rig: Rig) -> Vec<(Cell, u8)> {
    rig.feed(Input::Lift);
    rig.feed(Input::Power);
    touched(&rig)
}

#[test]
fn a_hold_shows_a_sign_and_flags_on_release() {
    let mut rig = stripes();
    rig.hold(rig.pixel(at(4, 4)), 390);
    assert_eq!(highlighted(&rig), Some((at(4, 4), Aim::Over)));
    rig.wait(20);
    assert_eq!(highlighted(&rig), Some((at(4, 4), Aim::Held)));
    assert!(!rig.rows().contains('F'));
    assert_eq!(lift(rig), [(at(4, 4), b'F')]);
}

#[test]
fn the_hold_time_is_a_setting() {
    let mut rig = stripes();
    rig.press("Menu, Settings, Long, Back, Continue");
    rig.hold(rig.pixel(at(4, 4)), 600);
    assert_eq!(lift(rig), [(at(4, 4), b'3')]);
}

#[test]
fn the_switch_makes_a_tap_flag() {
    let mut rig = stripes();
    rig.press("Flag");
    rig.hold(rig.pixel(at(4, 4)), 50);
    assert_eq!(lift(rig), [(at(4, 4), b'F')]);
}

#[test]
fn sliding_aims_and_never_flags() {
    let mut rig = stripes();
    rig.hold(rig.pixel(at(3, 4)), 50);
    rig.hold(rig.pixel(at(4, 4)), 1000);
    assert_eq!(lift(rig), [(at(4, 4), b'3')]);
}

#[test]
fn a_flag_that_shows_is_carried_along_and_never_digs() {
    let mut rig = stripes();
    rig.hold(rig.pixel(at(4, 4)), 600);
    rig.hold(rig.pixel(at(3, 4)), 300);
    assert_eq!(highlighted(&rig), Some((at(3, 4), Aim::Held)));
    assert_eq!(lift(rig), [(at(3, 4), b'F')]);
}

#[test]
fn a_wobble_into_the_next_cell_does_not_spoil_a_hold() {
    for before_ms in [200, 600] {
        let mut rig = stripes();
        let mine = rig.pixel(at(3, 4));
        rig.hold(mine, before_ms);
        rig.hold(mine + Point::new(8, 0), 60);
        rig.hold(mine, 600);
        assert_eq!(lift(rig), [(at(3, 4), b'F')]);
    }
}

#[test]
fn with_odds_on_only_a_quick_tap_digs() {
    for (path, digs) in [
        (&[(4, 150)][..], true),
        (&[(4, 300)], false),
        (&[(4, 900)], false),
        (&[(5, 50), (4, 50)], false),
    ] {
        let mut rig = stripes();
        rig.tap(at(10, 10));
        rig.press("Odds");
        path.iter().for_each(|&(x, ms)| rig.hold(rig.pixel(at(x, 4)), ms));
        rig.assert_says("Chance of a mine here");
        assert_eq!(lift(rig).len(), 1 + usize::from(digs), "{path:?}");
    }
}

#[test]
fn holding_a_number_flags_its_sure_mines_if_asked_to_and_never_chords() {
    for setting in ["Tap only", "Hold to flag"] {
        let mut rig = Rig::playing("..*... ...... *....*");
        rig.press(&std::format!("Menu, Settings, Controls, {setting}, Back, Back, Continue"));
        rig.tap(at(0, 0));
        rig.hold(rig.pixel(at(1, 0)), 600);
        rig.feed(Input::Lift);
        assert_eq!(rig.rows(), "01.... 12.... ......", "its mine could be in either cell");
        rig.tap(at(2, 1));
        rig.hold(rig.pixel(at(1, 0)), 600);
        rig.feed(Input::Lift);
        assert_eq!(rig.rows().starts_with("01F"), setting == "Hold to flag");
    }
    let mut rig = stripes();
    rig.tap(at(4, 4));
    (3..6).for_each(|y| rig.flag(at(3, y)));
    let before = rig.rows();
    rig.hold(rig.pixel(at(4, 4)), 600);
    rig.feed(Input::Lift);
    assert_eq!(rig.rows(), before);
}

#[test]
fn sliding_off_the_board_cancels() {
    let mut rig = stripes();
    rig.hold(rig.pixel(at(4, 0)), 50);
    rig.hold(Point::new(55, 20), 50);
    assert_eq!(highlighted(&rig), None);
    assert_eq!(lift(rig), []);
}

#[test]
fn an_interrupted_touch_does_nothing() {
    for (interruption, ms) in
        [(Input::Interrupt, 50), (Input::Interrupt, 600), (Input::Power, 50), (Input::Hidden, 50)]
    {
        let mut rig = stripes();
        rig.hold(rig.pixel(at(4, 4)), ms);
        rig.feed(interruption);
        rig.wait(50);
        assert_eq!(lift(rig), []);
    }
}

#[test]
fn the_magnifier_keeps_clear_of_the_stylus_and_the_hand() {
    let mut rig = stripes();
    for cell in rig.scene().size.shape().cells() {
        let point = rig.pixel(cell);
        rig.feed(Input::Stylus(point));
        let tiles = rig
            .app
            .view()
            .picture
            .items
            .iter()
            .filter(|item| matches!(item.drawing, crate::handheld::view::Drawing::Tile { .. }));
        let glass =
            tiles.map(|item| item.rect()).reduce(crate::handheld::view::Rect::union).unwrap();
        assert!(!glass.inset(-15).contains(point) && glass.top < point.y, "{cell}");
        rig.feed(Input::Interrupt);
        rig.feed(Input::Lift);
    }
}

/// Feeds samples 10 ms apart, where `None` is a dropped one.
fn feed_samples(rig: &mut Rig, samples: impl IntoIterator<Item = Option<Point>>) {
    for sample in samples {
        rig.now += 10;
        rig.feed(sample.map_or(Input::Tick, Input::Stylus));
    }
}

fn noise(reach: i32) -> impl Strategy<Value = Point> {
    (-reach..=reach, -reach..=reach).prop_map(Point::from)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_noisy_touch_lands_where_it_was_aimed(
        (x, y) in (0..30u32, 0..16u32),
        jitter in prop::collection::vec(prop::option::weighted(0.8, noise(3)), 1..90),
        wild in noise(150),
    ) {
        let mut rig = stripes();
        let aim = rig.pixel(at(x, y));
        let samples = jitter.into_iter().map(|offset| Some(aim + offset?));
        feed_samples(&mut rig, [Some(aim)].into_iter().chain(samples).chain([Some(aim + wild), None, None, None]));
        prop_assert_eq!(lift(rig).iter().map(|(cell, _)| *cell).collect::<Vec<_>>(), [at(x, y)]);
    }

    #[test]
    fn no_move_lands_on_a_cell_that_was_not_highlighted(
        path in prop::collection::vec((noise(14), 1..8usize, any::<bool>()), 1..12),
        wild in noise(150),
    ) {
        let mut rig = stripes();
        let mut point = rig.pixel(at(15, 3));
        feed_samples(&mut rig, [Some(point)]);
        for (step, samples, dropped) in path {
            point += step;
            feed_samples(&mut rig, (0..samples).map(|index| Some(point).filter(|_| !(dropped && index == 1))));
        }
        feed_samples(&mut rig, [Some(point)]);
        let shown = highlighted(&rig).map(|(cell, _)| cell);
        feed_samples(&mut rig, [Some(point + wild), None, None]);
        let last = highlighted(&rig).map(|(cell, _)| cell);
        prop_assert!(last == shown || wild.abs().x.max(wild.abs().y) <= 14);
        prop_assert_eq!(lift(rig).first().map(|(cell, _)| *cell), last);
    }
}
