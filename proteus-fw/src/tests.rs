//! The drivers' logic on the host. The emulated board in `tests/` runs them for real.

use std::cell::RefCell;
use std::vec::Vec;

use embedded_graphics::pixelcolor::Rgb666;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_storage::nor_flash::NorFlash;
use mines_core::app::{Input, Reading, Tone};

use crate::chip::{Chip, Register};
use crate::flash::SaveFlash;
use crate::lcd::{self, Lcd, Strobe};
use crate::spi::Spi;
use crate::time::Timer;
use crate::touch::{Filter, Touch};
use crate::{battery, buzzer, rng, startup};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Access {
    Write(u32, u32),
    Strobe,
    FourPixels([Rgb666; 4]),
    FlashCommand,
}

/// A chip on which every register reads the same, for ever.
pub struct Stuck(u32, RefCell<Vec<Access>>);

impl Stuck {
    pub fn at(level: u32) -> Self {
        Self(level, RefCell::default())
    }

    fn count(&self, wanted: impl Fn(&Access) -> bool) -> usize {
        self.1.borrow().iter().filter(|access| wanted(access)).count()
    }
}

impl Chip for &Stuck {
    fn read(self, _: Register<u32>) -> u32 {
        self.0
    }

    fn write(self, register: Register<u32>, value: u32) {
        self.1.borrow_mut().push(Access::Write(register.address(), value));
    }

    fn read8(self, _: Register<u8>) -> u8 {
        self.0 as u8
    }

    fn write8(self, register: Register<u8>, value: u8) {
        self.write(Register::at(register.address()), value.into());
    }

    fn strobe<const BUSY: u32>(self, _: Strobe) {
        self.1.borrow_mut().push(Access::Strobe);
    }

    fn send_four(self, _: u32, colours: [Rgb666; 4]) -> u32 {
        self.1.borrow_mut().push(Access::FourPixels(colours));
        colours[3].into_storage()
    }

    fn write_from_ram<const N: usize>(self, writes: [(Register<u32>, u32); N]) {
        writes.into_iter().for_each(|(register, value)| self.write(register, value));
    }

    fn run_flash_command(self) {
        self.1.borrow_mut().push(Access::FlashCommand);
    }
}

#[test]
fn every_wait_ends_on_dead_hardware() {
    let chip = &Stuck::at(0);
    let timer = Timer::start(chip);
    assert!(!startup::start(chip));
    assert_eq!(rng::Rng::start(chip).word(), None);
    assert_eq!(battery::Battery::new(chip).poll(0), None);
    assert!(SaveFlash(chip).write(0, &[0; 4]).is_err());
    let (mut touch, present) = Touch::new(Spi::new(chip, timer), timer);
    assert_eq!((present, touch.poll()), (false, Input::Tick));
}

#[test]
fn the_first_silicon_runs_without_its_flash_cache() {
    let block_0_writes = |level| {
        let chip = Stuck::at(level);
        startup::start(&chip);
        chip.count(|access| *access == Access::Write(0x4001_F004, level & !0x1F))
    };
    assert_eq!([0x001F, 0x101F].map(block_0_writes), [1, 0]);
}

#[test]
fn flash_outside_the_saves_is_never_addressed() {
    let chip = &Stuck::at(0x80);
    for offset in [0xF000, 0xF800, 0u32.wrapping_sub(0x7_0000), u32::MAX - 2047] {
        assert!(SaveFlash(chip).write(offset, &[0; 4]).is_err());
        assert!(SaveFlash(chip).erase(offset, offset.wrapping_add(2048)).is_err());
    }
    assert_eq!(chip.count(|_| true), 0);
    assert!(SaveFlash(chip).write(0xEFFC, &[0x80, 0, 0, 0]).is_ok());
    assert_eq!(chip.count(|access| *access == Access::Write(0x4002_0004, 0x0607_EFFC)), 1);
    assert!(
        SaveFlash(chip).write(0, &[1, 2, 3, 4]).is_err(),
        "a word that reads back wrong is an error"
    );
}

#[test]
fn colours_reach_the_vendors_pins() {
    let pins =
        [Rgb666::RED, Rgb666::GREEN, Rgb666::BLUE].map(|colour| lcd::pins(colour.into_storage()));
    assert_eq!(pins, [[0, 0xC_0000, 0x1D], [0, 0x3_F000, 0], [0x300, 0xF0, 0]]);
    assert_eq!([lcd::pins(1)[0], lcd::pins(2)[0]], [1 << 9, 1 << 8]);
}

fn area(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
    Rectangle::new(Point::new(x, y), Size::new(width, height))
}

#[test]
fn a_window_is_sent_only_as_far_as_it_changes_and_areas_are_clipped() {
    let chip = &Stuck::at(0);
    let mut lcd = Lcd::new(chip, &mut Timer::start(chip));
    let mut strobes = |area| {
        chip.1.take();
        let Ok(()) = lcd.fill_solid(&area, Rgb666::RED);
        chip.count(|access| *access == Access::Strobe)
    };
    assert_eq!(strobes(area(5, 5, 10, 10)), 5 + 5 + 1 + 100);
    assert_eq!(strobes(area(5, 5, 10, 10)), 1 + 100, "the same area");
    assert_eq!(strobes(area(5, 15, 10, 3)), 30, "just below");
    assert_eq!(strobes(area(15, 5, 3, 3)), 5 + 1 + 9, "beside");
    assert_eq!(strobes(area(-4, 238, 10, 10)), 5 + 5 + 1 + 6 * 2);
    assert_eq!(strobes(area(320, 0, u32::MAX, 10)), 0);
}

#[test]
fn colours_go_four_at_a_time_and_never_outside_their_area() {
    let chip = &Stuck::at(0);
    let mut lcd = Lcd::new(chip, &mut Timer::start(chip));
    let colours = [1, 2, 3, 4, 5, 6, 7].map(|blue| Rgb666::new(0, 0, blue));
    let mut sent = |area, colours: &[Rgb666]| {
        chip.1.take();
        let Ok(()) = lcd.fill_contiguous(&area, colours.iter().copied());
        let is_pixel = |access: &Access| !matches!(access, Access::Write(..));
        chip.1.take().into_iter().filter(is_pixel).collect::<Vec<_>>()
    };
    sent(area(0, 0, 1, 1), &colours[..1]);
    // The first strobe after the four is the end of the fourth.
    let four = Access::FourPixels([colours[0], colours[1], colours[2], colours[3]]);
    let six = [four, Access::Strobe, Access::Strobe, Access::Strobe];
    assert_eq!(sent(area(0, 1, 1, 6), &colours[..6]), six);
    assert_eq!(sent(area(0, 7, 1, 2), &colours), [Access::Strobe; 2], "too many colours");
    assert_eq!(sent(area(0, 9, 1, 5), &colours[..3]), [Access::Strobe; 3], "too few");
    assert_eq!(sent(area(320, 0, 1, 7), &colours), []);
}

#[test]
fn no_tone_holds_a_byte_that_could_start_a_motor() {
    assert_eq!(
        buzzer::frame(Tone { hz: 1000, ms: 200 }),
        [0x7F, 0x0A, 0x03, 0xE8, 0x00, 0xC8, 0xFF]
    );
    for value in 0..=u16::MAX {
        let frame = buzzer::frame(Tone { hz: value, ms: value.swap_bytes() });
        assert!(
            frame[2..6].iter().all(|byte| ![0x01, 0x05, 0x06, 0x08, 0x7F, 0xFF].contains(byte)),
            "{frame:x?}"
        );
        assert_ne!(frame[4..6], [0, 0], "a length of 0 never ends");
    }
}

#[test]
fn a_tone_is_sent_whole_in_one_call_and_a_dead_line_is_given_up() {
    let bytes_sent = |status| {
        let chip = &Stuck::at(status);
        buzzer::Buzzer::new(chip).pump(3000, || Some(Tone { hz: 1000, ms: 200 }));
        chip.count(|access| matches!(access, Access::Write(0x400E_B007, _)))
    };
    assert_eq!([0x80, 0].map(bytes_sent), [7, 0]);
}

/// Samples as letters: `a` and `b` are two places, `.` no touch, `l` a stale report tagged lifted,
/// `m` one still measuring, `1` all ones. In the answer `P` is a position and `L` the lift.
fn filtered(samples: &str) -> std::string::String {
    let mut filter = Filter::default();
    let answer = |letter| {
        let word = |raw: u16, tag: u16| Some(Reading { x: raw << 4 | tag, y: raw << 4 | tag });
        match filter.feed(match letter {
            'a' => word(1000, 0),
            'b' => word(3000, 0),
            'l' => word(1000, 0b10),
            'm' => word(1000, 0b11),
            '1' => word(4095, 0),
            _ => None,
        }) {
            Input::Panel(_) => 'P',
            Input::Lift => 'L',
            _ => '-',
        }
    };
    samples.chars().map(answer).collect()
}

#[test]
fn a_press_takes_two_samples_that_agree() {
    assert_eq!(filtered("a.abaa"), "-----P");
    assert_eq!(filtered("la...11ma"), "---------");
}

#[test]
fn a_press_outlasts_noise_and_ends_after_three_empty_polls() {
    assert_eq!(filtered("aa..ab1mmmal...."), "-P--PP----P--L--");
}

#[test]
fn tags_are_ignored_only_if_they_have_never_been_right() {
    assert!(filtered(&"l".repeat(30)).ends_with('P'));
    assert!(filtered(&std::format!("aa{}", "l".repeat(30))).ends_with('-'));
}
