//! The SD slot: the SDHC controller, polled a block at a time, and the card's switch.

mod card;

pub use card::{Card, Disk, Kind};

use super::CYCLES_PER_MS;

pub const REGISTERS: u32 = 0x400B_1000;
pub const SWITCH_PIN: u32 = 1 << 6;

/// Unless all are set, the card has no clock between commands.
const NO_GATING: u32 = 0b111;
const CLOCK_ON: u32 = 1 << 3;
const COMMAND_DONE: u32 = 1;
const TRANSFER_DONE: u32 = 1 << 1;
const COMMAND_TIMEOUT: u32 = 1 << 16;
const DATA_CRC: u32 = 1 << 21;
/// The control registers of PTE0 to PTE5, when they lead to the card.
pub const CONNECTED: [u32; 6] = [0x443, 0x443, 0x440, 0x443, 0x443, 0x443];
const BLOCK: usize = 512;

#[derive(Default)]
enum Transfer {
    #[default]
    None,
    /// The block is all in the buffer at that cycle, and this much of it is left there.
    Reading(u64, Vec<u8>),
    Writing(Vec<u8>),
    Programming,
    /// It holds the data lines until they are reset.
    Stuck,
}

#[derive(Default)]
pub struct Slot {
    pub card: Option<Card>,
    /// The cycle at which the card is taken out, and what takes its place at once.
    pub change: Option<(u64, Option<Card>)>,
    pub taken_out: Vec<Card>,
    /// The switch says that a card is in, whatever happens.
    pub switch_is_stuck: bool,
    /// The controller never finishes anything.
    pub is_dead: bool,
    /// The cycle of each command.
    pub commands: Vec<u64>,
    /// The switch has moved since its flag was cleared.
    pub has_moved: bool,
    registers: [u32; 0x12],
    /// When the command under way ends, and with which flags.
    command: Option<(u64, u32)>,
    transfer: Transfer,
}

/// Indices of `registers`.
const BLKATTR: usize = 1;
const CMDARG: usize = 2;
const RSP0: usize = 4;
const SYSCTL: usize = 0xB;
const IRQSTAT: usize = 0xC;
const IRQSTATEN: usize = 0xD;

impl Slot {
    pub fn senses_a_card(&self) -> bool {
        self.card.is_some() || self.switch_is_stuck
    }

    /// Whether the power has failed during a write, as the card was told it would.
    pub fn is_cut(&self) -> bool {
        self.card.as_ref().is_some_and(|card| card.cut_at == Some(card.writes))
    }

    pub fn advance(&mut self, now: u64) {
        if let Some((at, next)) = self.change.take_if(|(at, _)| *at <= now) {
            self.advance(at);
            self.taken_out.extend(self.card.take().map(|card| card.unpowered(at)));
            self.card = next;
            self.has_moved |= !self.switch_is_stuck;
        }
        if let Some((_, flags)) = self.command.take_if(|(at, _)| *at <= now && !self.is_dead) {
            self.signal(flags);
        }
        // A card that was pulled out looks finished too.
        let is_busy = self.card.as_mut().is_some_and(|card| card.is_programming(now));
        if matches!(self.transfer, Transfer::Programming) && !is_busy {
            self.transfer = Transfer::None;
            self.signal(TRANSFER_DONE);
        }
    }

    fn signal(&mut self, flags: u32) {
        self.registers[IRQSTAT] |= flags & self.registers[IRQSTATEN];
    }

    /// Of the CPU, for one of the card's.
    fn cycles_in_a_clock(&self) -> u64 {
        let control = u64::from(self.registers[SYSCTL]);
        2 * (control >> 8 & 0xFF) * ((control >> 4 & 0xF) + 1)
    }

    pub fn read(&mut self, offset: u32, now: u64) -> Result<u32, String> {
        self.advance(now);
        Ok(match offset {
            0x20 => return self.take_word(now),
            0x24 => {
                let data = match &self.transfer {
                    Transfer::None => 0,
                    Transfer::Reading(at, _) if *at <= now => 0x802,
                    Transfer::Writing(_) => 0x406,
                    _ => 0x6,
                };
                u32::from(self.command.is_some()) | data | 8
            }
            _ => *self.registers.get(offset as usize / 4).ok_or("no such SDHC register")?,
        })
    }

    fn take_word(&mut self, now: u64) -> Result<u32, String> {
        let Transfer::Reading(ready_at, left) = &mut self.transfer else {
            return Err("the SDHC's data port was read with no read under way".into());
        };
        if now < *ready_at {
            return Err("the SDHC's data port was read before it was ready".into());
        }
        let word = u32::from_le_bytes(left.drain(..4).as_slice().try_into().unwrap());
        if left.is_empty() {
            self.transfer = Transfer::None;
            self.signal(TRANSFER_DONE);
        }
        Ok(word)
    }

    /// `pins` are the control registers of PTE0 to PTE5.
    pub fn write(
        &mut self,
        offset: u32,
        value: u32,
        now: u64,
        pins: [u32; 6],
    ) -> Result<(), String> {
        self.advance(now);
        match offset {
            0x0C if pins != CONNECTED => {
                return Err("an SD command was sent while the card's pins were not set up".into());
            }
            0x0C => return self.send_command(value, now),
            0x20 => return self.put_word(value, now),
            0x2C => return self.control(value, pins[2] != 0),
            0x30 => self.registers[IRQSTAT] &= !value,
            0xC0 => {}
            _ => *self.registers.get_mut(offset as usize / 4).ok_or("no such register")? = value,
        }
        Ok(())
    }

    fn control(&mut self, value: u32, is_on_the_pin: bool) -> Result<(), String> {
        let resets_all = value & 1 << 24 != 0;
        if is_on_the_pin && (resets_all || (value ^ self.registers[SYSCTL]) & 0xFFF0 != 0) {
            return Err("the card's clock was glitched by a reset or a new divider".into());
        }
        if resets_all {
            self.registers = [0; _];
        }
        if value & 7 << 24 != 0 {
            (self.command, self.transfer) = (None, Transfer::None);
        }
        if let Some(card) = self.card.as_mut().filter(|_| value & 1 << 27 != 0 && is_on_the_pin) {
            card.wake();
        }
        self.registers[SYSCTL] = value & if self.is_dead { u32::MAX } else { 0xF_FFFF };
        Ok(())
    }

    fn send_command(&mut self, kind: u32, now: u64) -> Result<(), String> {
        if self.command.is_some() || !matches!(self.transfer, Transfer::None) {
            return Err("an SD command overlaps another, or a block".into());
        }
        if self.registers[SYSCTL] & CLOCK_ON == 0 || self.registers[BLKATTR] != 0x1_0200 {
            return Err("an SD command was sent with no clock, or no block length".into());
        }
        self.commands.push(now);
        let clock = self.cycles_in_a_clock();
        let (index, khz) = (kind >> 24, CYCLES_PER_MS / clock.max(1));
        let clock_runs_on = self.registers[SYSCTL] & NO_GATING == NO_GATING;
        let reply = match &mut self.card {
            Some(card) => card.obey(index, self.registers[CMDARG], khz, clock_runs_on, now)?,
            None => None,
        };
        let times_out = reply.is_none() && kind >> 16 & 3 != 0;
        let ends_at = now + 120 * clock;
        self.command = Some((ends_at, COMMAND_DONE | if times_out { COMMAND_TIMEOUT } else { 0 }));
        // A long reply arrives without its low byte.
        let reply = reply.unwrap_or(0) >> if kind >> 16 & 3 == 1 { 8 } else { 0 };
        for word in 0..4 {
            self.registers[RSP0 + word] = (reply >> (32 * word)) as u32;
        }
        self.transfer = match (index, &mut self.card) {
            (17 | 24, _) if times_out => Transfer::Stuck,
            (17, Some(card)) => {
                let found_at = ends_at + card.find_us * CYCLES_PER_MS / 1000;
                let ready_at = found_at + 8 * BLOCK as u64 * clock;
                card.send().map_or(Transfer::Stuck, |bytes| Transfer::Reading(ready_at, bytes))
            }
            (24, _) => Transfer::Writing(Vec::new()),
            _ => Transfer::None,
        };
        Ok(())
    }

    fn put_word(&mut self, word: u32, now: u64) -> Result<(), String> {
        let Transfer::Writing(bytes) = &mut self.transfer else {
            return Err("the SDHC's data port was written with no write under way".into());
        };
        bytes.extend(word.to_le_bytes());
        if bytes.len() == BLOCK {
            let (bytes, sent_at) =
                (std::mem::take(bytes), now + 8 * BLOCK as u64 * self.cycles_in_a_clock());
            self.transfer = Transfer::Programming;
            if !self.card.as_mut().is_some_and(|card| card.receive(bytes, sent_at)) {
                self.transfer = Transfer::Stuck;
                self.signal(DATA_CRC);
            }
        }
        Ok(())
    }
}
