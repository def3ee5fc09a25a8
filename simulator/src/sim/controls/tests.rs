use mines_core::app::Pointer;
use mines_core::rules::{Move, State};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use sdl2::mouse::MouseButton;

use super::*;
use crate::formats::{self, tatham};

/// 4x4 with mines at D1 and C4, and A1 open. D2, D3 and D4 are left to dig.
const BOARD: &str = "4x4:0,0,u1002";

struct Hand {
    controls: Controls,
    /// When the next event is stamped, and how much later the game gets to it.
    stamp_ms: u64,
    delay_ms: u64,
}

impl Hand {
    fn on(board: &str, clock_ms: u64) -> Self {
        let mut device = Device::new(1, None).unwrap();
        device.app.override_pointer(Pointer::Mouse);
        device.play(&tatham::read(board).unwrap()).unwrap();
        Self { controls: Controls::new(device, clock_ms), stamp_ms: clock_ms, delay_ms: 0 }
    }

    /// Steps such as `lc D2` (left down) or `rr D2` (right up), as RAWVF has them, or `ctrl down`.
    fn perform(&mut self, steps: &str) {
        for step in steps.split(", ") {
            self.stamp_ms += 100;
            let event = self.event(step);
            self.controls.take(event, self.stamp_ms + self.delay_ms, Rect::new(0, 0, 320, 240));
        }
    }

    fn event(&self, step: &str) -> Event {
        let (timestamp, window_id, which, clicks) = (self.stamp_ms as u32, 1, 0, 1);
        let (keycode, scancode, repeat) = (Some(Keycode::LCTRL), None, false);
        let [button, way, _, column, row] = *step.as_bytes() else {
            return if step == "ctrl down" {
                Event::KeyDown { timestamp, window_id, keycode, scancode, keymod: CTRL, repeat }
            } else {
                Event::KeyUp { timestamp, window_id, keycode, scancode, keymod: Mod::NOMOD, repeat }
            };
        };
        let board = self.controls.device.app.board_scene().unwrap();
        let cell = Point::new((column - b'A').into(), (row - b'1').into());
        let Point { x, y } = board.origin + cell * board.cell as i32 + Point::new(5, 5);
        let mouse_btn = match button {
            b'l' => MouseButton::Left,
            b'm' => MouseButton::Middle,
            _ => MouseButton::Right,
        };
        if way == b'c' {
            Event::MouseButtonDown { timestamp, window_id, which, mouse_btn, clicks, x, y }
        } else {
            Event::MouseButtonUp { timestamp, window_id, which, mouse_btn, clicks, x, y }
        }
    }

    /// The moves of the finished game, after the dig that opened its start.
    fn moves(&self) -> Vec<(u32, Move)> {
        self.controls.device.app.last_game().expect("the game is over").moves().skip(1).collect()
    }
}

#[track_caller]
fn assert_clicks(steps: &str, expected: &str) {
    let mut hand = Hand::on(BOARD, 0);
    hand.perform(steps);
    let name = |(_, action): (u32, Move)| {
        let (kind, cell) = match action {
            Move::Dig(cell) => ("dig", cell),
            Move::Flag(cell) => ("flag", cell),
            _ => ("chord", action.cell()),
        };
        format!("{kind} {}{}", char::from(b'A' + cell.x as u8), cell.y + 1)
    };
    assert_eq!(hand.moves().into_iter().map(name).collect::<Vec<_>>().join(", "), expected);
}

#[test]
fn a_chord_is_one_click_whichever_button_goes_first() {
    for chord in ["rc C3, lc C3, lr C3", "rc C3, lc C3, rr C3", "lc C3, rc C3, lr C3"] {
        assert_clicks(&format!("rc C4, rr C4, {chord}"), "flag C4, chord C3");
    }
}

#[test]
fn right_clicks_under_a_held_left_button_chord_and_never_flag() {
    assert_clicks(
        "lc C2, rc C2, rr C2, rc D2, rr D2, lr D2, lc D1, lr D1",
        "chord C2, chord D2, dig D1",
    );
}

#[test]
fn a_right_click_on_a_number_counts_and_flags_nothing_where_it_ends() {
    assert_clicks("rc C2, rr D2, lc D1, lr D1", "flag C2, dig D1");
}

#[test]
fn a_release_without_its_press_is_no_click() {
    assert_clicks("lr D2, mr C2, rr D2, lc D1, lr D1", "dig D1");
}

#[test]
fn ctrl_and_a_click_flag_even_if_ctrl_goes_up_first() {
    assert_clicks(
        "ctrl down, lc C4, lr C4, lc D2, ctrl up, lr D2, lc D1, lr D1",
        "flag C4, flag D2, dig D1",
    );
}

#[test]
fn a_move_has_the_time_of_its_stamp_however_late_it_is_taken() {
    // The second clock outgrows a stamp's 32 bits in the middle of the game.
    for clock_ms in [7, u64::from(u32::MAX) - 300] {
        let mut hand = Hand::on(BOARD, clock_ms);
        for (delay_ms, cell) in [(0, "D2"), (900, "D3"), (750, "D4")] {
            hand.delay_ms = delay_ms;
            hand.perform(&format!("lc {cell}, lr {cell}"));
        }
        let times: Vec<_> = hand.moves().into_iter().map(|(time, _)| time).collect();
        assert_eq!(times, [0, 200, 400]);
    }
}

/// The same steps as a replay of `BOARD`, which begins with the dig of A1.
fn as_rawvf(steps: &[String]) -> String {
    let mut text = String::from(
        "RawVF_Version: Rev5\nWidth: 4\nHeight: 4\nMines: 2\nMarks: Off\n\
         Board:\n000*\n0000\n0000\n00*0\nEvents:\n0.00 lc 1 1 (8 8)\n0.00 lr 1 1 (8 8)\n",
    );
    for step in steps {
        let [.., column, row] = *step.as_bytes() else { unreachable!() };
        let (x, y) = (u32::from(column - b'A'), u32::from(row - b'1'));
        let (pixel_x, pixel_y) = (16 * x + 8, 16 * y + 8);
        text += &format!("0.00 {} {} {} ({pixel_x} {pixel_y})\n", &step[..2], x + 1, y + 1);
    }
    text
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    /// No flag is placed, since a left click on a number would then chord here and not in a file.
    #[test]
    fn any_buttons_give_as_many_clicks_as_their_replay(
        toggles in prop::collection::vec((0..3usize, 0..3usize), 1..14),
    ) {
        let (mut is_down, mut steps) = ([false; 3], Vec::new());
        let releases = (0..3).map(|button| (button, 0, true));
        let toggles = toggles.into_iter().map(|(button, cell)| (button, cell, false));
        for (button, cell, only_if_down) in toggles.chain(releases) {
            if is_down[button] || !only_if_down {
                is_down[button] ^= true;
                let way = if is_down[button] { 'c' } else { 'r' };
                steps.push(format!("{}{way} {}", ["l", "m", "r"][button], ["A1", "C2", "C3"][cell]));
            }
        }
        steps.extend(["lc D1".into(), "lr D1".into()]);

        let mut hand = Hand::on(BOARD, 0);
        hand.perform(&steps.join(", "));
        let document = formats::parse(as_rawvf(&steps).as_bytes()).unwrap();
        let replay = document.replay.unwrap();
        prop_assert_eq!(replay.summary(&document.layout).unwrap().state, State::Lost);
        prop_assert_eq!(hand.moves().len() + 1, replay.clicks.len(), "{:?}", steps);
    }
}
