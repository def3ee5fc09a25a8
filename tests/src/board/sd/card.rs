//! An SD card, from its pins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{BLOCK, CYCLES_PER_MS};
use crate::person::Dice;

const ADDRESS: u32 = 0x5A3C_0000;
const POWERS_UP_IN_MS: u64 = 40;

/// What a card stores: an image that many tests share, and the blocks written over it.
#[derive(Clone)]
pub struct Disk {
    pub image: Arc<Vec<u8>>,
    pub written: BTreeMap<usize, Vec<u8>>,
}

impl Disk {
    pub fn block(&self, place: usize) -> &[u8] {
        self.written.get(&place).map_or(&self.image[place * BLOCK..][..BLOCK], Vec::as_slice)
    }

    /// Breaks off a write. Each byte is then old, new or noise.
    pub fn tear(&mut self, place: usize, new: &[u8], dice: &mut Dice) {
        let torn = self.block(place).iter().zip(new).map(|(&old, &new)| {
            let noise = dice.below(256) as u8;
            dice.pick(&[old, new, noise]).unwrap()
        });
        let torn = torn.collect();
        self.written.insert(place, torn);
    }

    pub fn blocks(&self) -> usize {
        self.image.len() / BLOCK
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// Addressed in bytes, and does not know command 8.
    Old,
    /// Addressed in bytes.
    Standard,
    HighCapacity,
}

#[derive(Clone, Debug, PartialEq)]
enum State {
    /// It has had no clock pulses.
    Asleep,
    AwaitingReset,
    /// Until that cycle.
    Resetting(u64),
    /// With the cycle at which it has powered up, once it has been asked to.
    Idle(Option<u64>),
    Ready,
    Identified,
    StandingBy,
    Selected,
    Sending(usize),
    Receiving(usize),
    /// A block and its bytes, until that cycle.
    Programming(usize, Vec<u8>, u64),
}

#[derive(Clone)]
pub struct Card {
    pub disk: Disk,
    pub kind: Kind,
    /// The time to find a block, and to program one.
    pub find_us: u64,
    pub busy_ms: u64,
    /// It misses every command until it has had a clock for this long after a reset.
    pub reset_ms: u64,
    /// The power fails during the write of this number, from 1.
    pub cut_at: Option<u32>,
    /// It answers each write with an error.
    pub is_worn: bool,
    /// It never sends these blocks, until they have been written.
    pub unreadable: Vec<usize>,
    /// The writes that it began, and those that it lost power in.
    pub writes: u32,
    pub tears: u32,
    state: State,
    knows_the_host: bool,
    application_is_next: bool,
}

impl Card {
    pub fn new(disk: Disk, kind: Kind) -> Self {
        Self {
            disk,
            kind,
            find_us: 300,
            busy_ms: 3,
            reset_ms: 2,
            cut_at: None,
            is_worn: false,
            unreadable: Vec::new(),
            writes: 0,
            tears: 0,
            state: State::Asleep,
            knows_the_host: false,
            application_is_next: false,
        }
    }

    /// As it is after losing power at that cycle.
    pub fn unpowered(mut self, now: u64) -> Self {
        self.is_programming(now);
        if let State::Programming(place, new, _) = std::mem::replace(&mut self.state, State::Asleep)
        {
            self.disk.tear(place, &new, &mut Dice::new(now));
            self.tears += 1;
        }
        Self { cut_at: None, ..self }
    }

    pub(super) fn is_programming(&mut self, now: u64) -> bool {
        let State::Programming(place, bytes, until) = &mut self.state else { return false };
        if now < *until {
            return true;
        }
        self.disk.written.insert(*place, std::mem::take(bytes));
        self.unreadable.retain(|other| other != place);
        self.state = State::Selected;
        false
    }

    pub(super) fn wake(&mut self) {
        if self.state == State::Asleep {
            self.state = State::AwaitingReset;
        }
    }

    /// The reply to a command, if there is one.
    pub(super) fn obey(
        &mut self,
        index: u32,
        argument: u32,
        khz: u64,
        clock_runs_on: bool,
        now: u64,
    ) -> Result<Option<u128>, String> {
        if matches!(self.state, State::Resetting(until) if until <= now) {
            self.state = State::Idle(None);
        }
        let is_identifying =
            matches!(self.state, State::Idle(_) | State::Ready | State::Identified);
        if khz > if is_identifying { 400 } else { 25_000 } {
            return Err(format!("the card's clock is {khz} kHz while it is {:?}", self.state));
        }
        let is_an_application = std::mem::replace(&mut self.application_is_next, index == 55);
        let (state, reply) = match (index, self.state.clone()) {
            (_, State::Programming(..)) => return Err("a command broke into a write".into()),
            // It has just been put in, and the firmware may not know yet.
            (_, State::Asleep) | (1.., State::AwaitingReset | State::Resetting(_)) => {
                return Ok(None);
            }
            (0, _) => {
                let stalls = self.reset_ms > 0 && !clock_runs_on;
                let until = if stalls { u64::MAX } else { now + self.reset_ms * CYCLES_PER_MS };
                (self.state, self.knows_the_host) = (State::Resetting(until), false);
                return Ok(None);
            }
            (8, State::Idle(_)) if self.kind == Kind::Old => return Ok(None),
            (8, idle @ State::Idle(_)) => {
                self.knows_the_host = true;
                (idle, argument.into())
            }
            (55, idle @ State::Idle(_)) => (idle, 0x120),
            (41, State::Idle(ready_at)) if is_an_application => {
                self.power_up(argument, ready_at, now)
            }
            (2, State::Ready) => (State::Identified, 1 << 100),
            (3, State::Identified) => (State::StandingBy, (ADDRESS | 0x500).into()),
            (9, State::StandingBy) if argument == ADDRESS => {
                (State::StandingBy, self.description())
            }
            (7, State::StandingBy) if argument == ADDRESS => (State::Selected, 0x700),
            (13, State::Selected) if argument == ADDRESS => (State::Selected, 0x900),
            (16, State::Selected) if argument == 512 => (State::Selected, 0x900),
            (17, State::Selected) => (State::Sending(self.place(argument)?), 0x900),
            (24, State::Selected) if self.is_worn => {
                self.writes += 1;
                (State::Selected, 1 << 19 | 0x900)
            }
            (24, State::Selected) => (State::Receiving(self.place(argument)?), 0x900),
            (_, state) => {
                return Err(format!("SD command {index} with {argument:#x} while {state:?}"));
            }
        };
        self.state = state;
        Ok(Some(reply))
    }

    fn power_up(&self, offer: u32, ready_at: Option<u64>, now: u64) -> (State, u128) {
        let is_large = self.kind == Kind::HighCapacity;
        let suits =
            offer & 0x30_0000 != 0 && (!is_large || self.knows_the_host && offer >> 30 == 1);
        match ready_at {
            Some(at) if at <= now && suits => {
                (State::Ready, 0x80FF_8000 | u128::from(is_large) << 30)
            }
            _ => (State::Idle(ready_at.or(Some(now + POWERS_UP_IN_MS * CYCLES_PER_MS))), 0xFF_8000),
        }
    }

    /// The CSD register, as far as it gives the size.
    fn description(&self) -> u128 {
        let blocks = self.disk.blocks() as u128;
        match self.kind {
            Kind::HighCapacity => 1 << 126 | (blocks / 1024 - 1) << 48,
            _ => 9 << 80 | (blocks / 512 - 1) << 62 | 7 << 47,
        }
    }

    fn place(&self, argument: u32) -> Result<usize, String> {
        let unit = if self.kind == Kind::HighCapacity { 1 } else { BLOCK };
        let (place, rest) = (argument as usize / unit, argument as usize % unit);
        if rest != 0 || place >= self.disk.blocks() {
            return Err(format!("{argument:#x} is no address on this card"));
        }
        Ok(place)
    }

    pub(super) fn send(&mut self) -> Option<Vec<u8>> {
        let State::Sending(place) = std::mem::replace(&mut self.state, State::Selected) else {
            unreachable!("the card has just accepted a read");
        };
        (!self.unreadable.contains(&place)).then(|| self.disk.block(place).into())
    }

    /// False if it expected no block.
    pub(super) fn receive(&mut self, bytes: Vec<u8>, at: u64) -> bool {
        let State::Receiving(place) = self.state else { return false };
        self.state = State::Programming(place, bytes, at + self.busy_ms * CYCLES_PER_MS);
        self.writes += 1;
        true
    }
}
