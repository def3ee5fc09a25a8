//! The resistive panel's controller, which speaks the protocol of a MAX11800, and its filtering.
//!
//! - It is polled. Bit 1 of register 0 says "touched", and stays set once more after a lift.
//! - A measurement needs all three of its waits, or some panels answer all ones.
//! - Each result word is 12 bits of position over a tag: 00 valid, 10 lifted, 11 still measuring.
//! - A press begins with two samples that agree, and ends after three polls that find nothing.

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::{Operation, SpiDevice};
use mines_core::app::{Input, Reading};

const STATUS: u8 = 0x00;
const OPERATING_MODE: u8 = 0x0B;
/// Registers 0x01 to 0x0B, as the vendor sets them.
const SET_UP: [u8; 11] = [0x67, 0x00, 0xA0, 0x50, 0x20, 0x20, 0x77, 0x00, 0x00, 0x00, 0x04];
const TOUCHED: u8 = 0x02;
const MEASURE: u8 = 0xE0;
const READ_RESULTS: u8 = 0xA5;

const TAG_INVALID: u16 = 0b10;
const TAG_LIFTED: u16 = 0b10;
const ALL_ONES: u16 = 4095;
/// Samples closer than this many raw counts agree.
const AGREEMENT: u16 = 100;
const EMPTY_POLLS_IN_A_LIFT: u8 = 3;
/// What the tags mean is unconfirmed on this board. If this many samples in a row agree while
/// tagged invalid, and none was ever tagged valid, the tags are ignored from then on.
const DOUBTS_ABOUT_TAGS: u8 = 20;

pub(crate) struct Touch<S, D> {
    spi: S,
    delay: D,
    filter: Filter,
}

impl<S: SpiDevice, D: DelayNs> Touch<S, D> {
    /// Also says whether the controller answered as expected. It is polled either way.
    pub fn new(spi: S, delay: D) -> (Self, bool) {
        let mut touch = Self { spi, delay, filter: Filter::default() };
        let written = (1..)
            .zip(SET_UP)
            .try_for_each(|(register, value)| touch.spi.write(&[register << 1, value]));
        let present =
            written.is_ok() && touch.register(OPERATING_MODE).ok() == SET_UP.last().copied();
        // Flush a touch made before anyone was polling.
        touch.sample().ok();
        (touch, present)
    }

    /// Call it every 10 ms. It takes 4 ms while the stylus is down, and twice that at first.
    pub fn poll(&mut self) -> Input {
        let mut input = self.poll_once();
        if self.filter.awaits_confirmation() {
            input = self.poll_once();
        }
        input
    }

    fn poll_once(&mut self) -> Input {
        match self.sample() {
            Ok(sample) => self.filter.feed(sample),
            // A touch that the bus broke off must not count as a lift.
            Err(_) if self.filter.down => Input::Interrupt,
            Err(_) => Input::Tick,
        }
    }

    fn register(&mut self, register: u8) -> Result<u8, S::Error> {
        let mut value = [0];
        self.spi.transaction(&mut [
            Operation::Write(&[register << 1 | 1]),
            Operation::Read(&mut value),
        ])?;
        Ok(value[0])
    }

    fn sample(&mut self) -> Result<Option<Reading>, S::Error> {
        if self.register(STATUS)? & TOUCHED == 0 {
            return Ok(None);
        }
        self.spi.transaction(&mut [Operation::Write(&[MEASURE]), Operation::DelayNs(2_000_000)])?;
        self.delay.delay_ms(1);
        let mut bytes = [0; 4];
        self.spi.transaction(&mut [
            Operation::Write(&[READ_RESULTS]),
            Operation::DelayNs(1_000_000),
            Operation::Read(&mut bytes),
        ])?;
        let [x_high, x_low, y_high, y_low] = bytes;
        Ok(Some(Reading {
            x: u16::from_be_bytes([x_high, x_low]),
            y: u16::from_be_bytes([y_high, y_low]),
        }))
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tags {
    #[default]
    Unproven,
    Trusted,
    Ignored,
}

/// Finds presses and lifts. Steadying the position within a press is the core's job.
#[derive(Default)]
pub(crate) struct Filter {
    down: bool,
    previous: Option<Reading>,
    empty_polls: u8,
    tags: Tags,
    doubts: u8,
}

impl Filter {
    fn awaits_confirmation(&self) -> bool {
        !self.down && self.previous.is_some_and(|reading| self.is_valid(reading))
    }

    fn is_valid(&self, Reading { x, y }: Reading) -> bool {
        self.tags == Tags::Ignored || (x | y) & TAG_INVALID == 0
    }

    pub fn feed(&mut self, sample: Option<Reading>) -> Input {
        let previous = core::mem::replace(&mut self.previous, sample);
        let Some(reading) = sample else { return self.nothing_there() };
        if reading.x >> 4 == ALL_ONES || reading.y >> 4 == ALL_ONES {
            self.previous = None;
            return Input::Tick;
        }
        let near = |a: u16, b: u16| (a >> 4).abs_diff(b >> 4) < AGREEMENT;
        let agreeing =
            previous.filter(|other| near(other.x, reading.x) && near(other.y, reading.y));
        if !self.is_valid(reading) {
            self.doubts = if agreeing.is_some() { self.doubts.saturating_add(1) } else { 0 };
            if self.tags == Tags::Unproven && self.doubts >= DOUBTS_ABOUT_TAGS {
                self.tags = Tags::Ignored;
            }
            return if reading.x & 3 == TAG_LIFTED { self.nothing_there() } else { Input::Tick };
        }
        self.down |= agreeing.is_some_and(|other| self.is_valid(other));
        if !self.down {
            return Input::Tick;
        }
        if self.tags == Tags::Unproven {
            self.tags = Tags::Trusted;
        }
        self.empty_polls = 0;
        Input::Panel(reading)
    }

    fn nothing_there(&mut self) -> Input {
        self.empty_polls = self.empty_polls.saturating_add(1);
        let lifted = self.empty_polls >= EMPTY_POLLS_IN_A_LIFT && core::mem::take(&mut self.down);
        if lifted { Input::Lift } else { Input::Tick }
    }
}
