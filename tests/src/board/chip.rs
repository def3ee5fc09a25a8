//! The K60's peripherals, and what is wired to them.

use std::collections::{HashMap, VecDeque};

use super::CYCLES_PER_MS;
use super::flash::{SAVES, SECTOR};
use super::panel::Panel;
use super::sd::{self, Slot};
use super::stylus::Stylus;
use super::timing::{ALL_ON, CONTROLS, INVALIDATE};

const B: usize = 1;
const C: usize = 2;
const D: usize = 3;
const WR: u32 = 1 << 17;
const TOUCH_SELECT: u32 = 1 << 20;
const LATCH: u32 = 1 << 13;
const BUTTON: u32 = 1 << 12;
/// The pins of ports B, C and D that the panel needs driven.
const PANEL_PINS: [u32; 3] = [0x7_0308, 0xF_F0F8, 0x1D];
const SIM: u32 = 0x4004_8000;
/// Ten bits at 57600 baud.
const BYTE_CYCLES: u64 = 10 * 1000 * CYCLES_PER_MS / 57_600;

/// For each 4 KiB page of registers that has a gate: its name, the gate's register, and its bit.
fn gate(page: u32) -> Option<(&'static str, u32, u32)> {
    Some(match page {
        0x400EB => ("UART5", 0x28, 11),
        0x400A0 => ("RNGB", 0x30, 0),
        0x400AC => ("SPI2", 0x30, 12),
        0x400B1 => ("SDHC", 0x30, 17),
        0x40049..=0x4004D => ("a port", 0x38, page - 0x40049 + 9),
        0x40037 => ("PIT", 0x3C, 23),
        0x4003B => ("ADC0", 0x3C, 27),
        _ => return None,
    })
}

/// A fault of the board, to see what the firmware or the model makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sabotage {
    /// This pin of port C never leaves its reset function.
    DeadPin(u32),
    /// This bit of SIM_SCGC3 cannot be set.
    StuckGate(u32),
    PllNeverLocks,
    DeadTimer,
    DeadRng,
    WornFlash,
    LowBattery,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Silicon {
    /// Revision 0, whose flash cache and prefetch the firmware has to switch off.
    First,
    Later,
}

/// The work of one pass of the main loop that drew something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    /// From the end of the touch poll to the last write to the panel.
    pub instructions: u64,
    /// The same in cycles, on a timed board.
    pub cycles: u64,
    /// What they would be with no flash cache or prefetch, as on the first silicon.
    pub uncached_cycles: u64,
    /// Cycles spent meanwhile on waiting for a device, such as the flash. Neither count has them.
    pub waited: u64,
    /// From the first write to the panel to the last.
    pub drawing: u64,
    pub strobes: u64,
    /// The cycle of the first write.
    pub first_write: u64,
}

pub struct Chip {
    pub instructions: u64,
    /// On a timed board, the cycles beyond one an instruction: as the chip is, and uncached.
    pub stalls: [u64; 2],
    pub silicon: Silicon,
    /// Cycles of waiting that were not executed.
    skipped: u64,
    pub panel: Panel,
    pub stylus: Stylus,
    pub slot: Slot,
    pub sabotage: Option<Sabotage>,
    pub fault: Option<String>,
    pub off_at: Option<u64>,
    pub frames: Vec<Frame>,
    pub tones: Vec<(u16, u16)>,
    /// The cycle of each flash erase.
    pub erases: Vec<u64>,
    /// The fewest cycles that WR has been low, and high. Exact only if instructions are traced.
    pub shortest_phases: [u64; 2],
    /// The probe's requests, and what it measured: a kind and the instructions.
    pub requests: VecDeque<u32>,
    pub measured: Vec<(u32, u64)>,
    /// Whether the last access was one of a run of waits, where the CPU can be stopped.
    pub is_waiting: bool,
    registers: HashMap<u32, u32>,
    gates: [u32; 0x11],
    outputs: [u32; 5],
    directions: [u32; 5],
    as_gpio: [u32; 5],
    last_edge: u64,
    /// The counts at the last touch poll, and the instructions at the first write after it.
    frame_start: ([u64; 4], Option<u64>),
    waits: (u64, u64),
    sent: Vec<u8>,
    /// When the UART has room for another byte.
    room_at: u64,
    mailbox_opened: u64,
    random: u32,
}

/// A change to flash for the CPU's memory: an address, and a word to program or else an erase.
pub type FlashCommand = (usize, Option<u32>);

impl Chip {
    pub fn new() -> Self {
        Self {
            instructions: 0,
            stalls: [0; _],
            silicon: Silicon::Later,
            skipped: 0,
            panel: Panel::new(),
            stylus: Stylus::default(),
            slot: Slot::default(),
            sabotage: None,
            fault: None,
            off_at: None,
            frames: Vec::new(),
            tones: Vec::new(),
            erases: Vec::new(),
            shortest_phases: [u64::MAX; 2],
            requests: VecDeque::new(),
            measured: Vec::new(),
            is_waiting: false,
            registers: HashMap::from([
                (0x4005_2000, 0x1D3),
                (0x4006_4000, 0x04),
                (CONTROLS[0], ALL_ON),
                (CONTROLS[1], ALL_ON),
            ]),
            gates: [0; _],
            outputs: [0; _],
            directions: [0; _],
            as_gpio: [0; _],
            last_edge: 0,
            frame_start: ([0; _], None),
            waits: (0, 0),
            sent: Vec::new(),
            room_at: 0,
            mailbox_opened: 0,
            random: 1,
        }
    }

    pub fn now(&self) -> u64 {
        self.instructions + self.stalls[0] + self.skipped
    }

    /// The running totals of a frame's first four fields.
    fn counts(&self) -> [u64; 4] {
        let [cycles, uncached] = self.stalls.map(|stalls| self.instructions + stalls);
        [self.instructions, cycles, uncached, self.skipped]
    }

    pub fn skip(&mut self, cycles: u64) {
        self.skipped += cycles;
    }

    pub fn fail(&mut self, fault: String) {
        self.fault.get_or_insert(fault);
    }

    fn register(&self, address: u32) -> u32 {
        self.registers.get(&address).copied().unwrap_or(0)
    }

    pub fn press_power_button(&mut self) {
        if self.register(0x4004_C030) == 0x000A_0103 {
            self.registers.insert(0x4004_C0A0, BUTTON);
        }
    }

    fn levels(&self, port: usize) -> u32 {
        self.outputs[port] & self.directions[port] & self.as_gpio[port]
    }

    fn check_gate(&mut self, address: u32) {
        if let Some((name, register, bit)) = gate(address >> 12)
            && self.gates[register as usize / 4] >> bit & 1 == 0
        {
            self.fail(format!("bus fault: {name} was used while its clock gate was shut"));
        }
    }

    pub fn read(&mut self, address: u32) -> u32 {
        self.check_gate(address);
        let is = |sabotage| self.sabotage == Some(sabotage);
        match address {
            0x4001_F004 => self.register(address) & !INVALIDATE,
            0x4003_7104 => self.read_timer(),
            0x4004_8024 => u32::from(self.silicon == Silicon::Later) << 12,
            0x4006_4006 => {
                let (c1, pll) = (self.register(0x4006_4000), self.register(0x4006_4005) >> 6 & 1);
                let source = if c1 >> 6 == 0 { 3 * pll } else { c1 >> 6 };
                (pll & u32::from(!is(Sabotage::PllNeverLocks))) << 6
                    | pll << 5
                    | (c1 & 4) << 2
                    | source << 2
            }
            0x4004_8028..=0x4004_8040 => self.gates[(address - SIM) as usize / 4],
            0x400F_F000.. if address % 0x40 == 0x14 => {
                self.directions[(address & 0xFFF) as usize / 0x40]
            }
            0x4004_D0A0 | 0x400F_F110 => self.read_card_switch(address == 0x4004_D0A0),
            sd::REGISTERS..0x400B_2000 => {
                let value = self.slot.read(address - sd::REGISTERS, self.now());
                value.map_err(|fault| self.fail(fault)).unwrap_or(0)
            }
            0x400A_C02C => 0x8002_0000,
            0x400E_B004 => 0xC0 * u32::from(self.now() >= self.room_at),
            0x400A_000C => 0x100 * u32::from(!is(Sabotage::DeadRng)),
            0x400A_0014 => {
                self.random = self.random.wrapping_mul(747_796_405).wrapping_add(1);
                self.random
            }
            0x4003_B000 => 0x80,
            0x4003_B010 => [0xE000, 0xB000][usize::from(is(Sabotage::LowBattery))],
            0x4002_0000 => 0x80 | u32::from(is(Sabotage::WornFlash)),
            _ => self.register(address),
        }
    }

    /// Its flag, or else its level.
    fn read_card_switch(&mut self, flag: bool) -> u32 {
        self.slot.advance(self.now());
        if self.register(0x4004_D018) >> 8 != 0x0B01 {
            self.fail("the card's switch is not an input that flags both edges".into());
        }
        sd::SWITCH_PIN
            * u32::from(if flag { self.slot.has_moved } else { !self.slot.senses_a_card() })
    }

    fn card_pins(&self) -> [u32; 6] {
        std::array::from_fn(|pin| self.register(0x4004_D000 + 4 * pin as u32))
    }

    pub fn card_is_connected(&self) -> bool {
        self.card_pins() == sd::CONNECTED
    }

    fn write_sd_controller(&mut self, offset: u32, value: u32) {
        if let Err(fault) = self.slot.write(offset, value, self.now(), self.card_pins()) {
            self.fail(fault);
        }
        if self.slot.is_cut() {
            self.off_at = Some(self.now());
        }
    }

    /// Reads that follow each other closely are a wait, which is hurried along in growing steps.
    fn read_timer(&mut self) -> u32 {
        let (last, run) = self.waits;
        let run = if self.instructions - last < 150 { run + 1 } else { 0 };
        self.waits = (self.instructions, run);
        self.is_waiting = run > 2;
        if self.sabotage == Some(Sabotage::DeadTimer) {
            return 0;
        }
        if run > 1 {
            self.skipped += (22 << run.min(9)).min(CYCLES_PER_MS / 10);
        }
        if self.register(0x4005_2000) & 1 == 1 || self.levels(D) & LATCH == 0 {
            self.fail("the watchdog is running, or the power latch is not set".into());
        }
        let runs = self.register(0x4003_7108) & 1 == 1;
        if runs { !(self.now() / 2) as u32 } else { 0 }
    }

    pub fn write(&mut self, address: u32, value: u32) -> Option<FlashCommand> {
        self.waits.0 = 0;
        if address >> 12 == 0x400FF {
            self.write_port((address & 0xFFF) as usize / 0x40, address % 0x40, value);
            return None;
        }
        self.check_gate(address);
        match address {
            0x4004_8028..=0x4004_8040 => {
                let stuck = match (self.sabotage, address - SIM) {
                    (Some(Sabotage::StuckGate(bit)), 0x30) => 1 << bit,
                    _ => 0,
                };
                self.gates[(address - SIM) as usize / 4] = value & !stuck;
            }
            0x4004_C0A0 => _ = self.registers.insert(address, self.register(address) & !value),
            0x4004_D0A0 => {
                self.slot.advance(self.now());
                self.slot.has_moved &= value & sd::SWITCH_PIN == 0;
            }
            sd::REGISTERS..0x400B_2000 => self.write_sd_controller(address - sd::REGISTERS, value),
            0x4005_2000 if self.register(0x4005_200E) != 0xD928 => {
                self.fail("the watchdog was not unlocked".into())
            }
            0x400A_C034 => self.exchange(value as u8),
            0x400E_B007 => self.send_to_propeller(value as u8),
            0x4002_0000 if value & 0x80 != 0 => return self.launch_flash_command(),
            0x4004_9000..0x4004_E000 => {
                let (port, pin) = ((address >> 12) as usize - 0x40049, (address & 0xFFF) / 4);
                let works = (port, self.sabotage) != (C, Some(Sabotage::DeadPin(pin)));
                self.as_gpio[port] = self.as_gpio[port] & !(1 << pin)
                    | u32::from(value >> 8 & 7 == 1 && works) << pin;
                self.registers.insert(address, value);
            }
            _ => _ = self.registers.insert(address, value),
        }
        None
    }

    fn write_port(&mut self, port: usize, offset: u32, value: u32) {
        let before = self.levels(port);
        match offset {
            0x04 => self.outputs[port] |= value,
            0x08 => self.outputs[port] &= !value,
            0x0C => self.outputs[port] ^= value,
            0x14 => self.directions[port] = value,
            _ => self.fail(format!("port register {offset:#x} was written; only masks are safe")),
        }
        let changed = before ^ self.levels(port);
        if port == D && changed & before & LATCH != 0 {
            self.off_at = Some(self.now());
        }
        if port == B && changed & TOUCH_SELECT != 0 {
            self.stylus.deselect();
            self.frame_start = (self.counts(), None);
        }
        if port == B && changed & WR != 0 && self.levels(C) & 8 == 0 {
            self.move_strobe(before & WR == 0);
        }
    }

    fn move_strobe(&mut self, rose: bool) {
        let now = self.now();
        let phase = &mut self.shortest_phases[usize::from(!rose)];
        *phase = (*phase).min(now - std::mem::replace(&mut self.last_edge, now));
        if !rose {
            return;
        }
        let undriven = [B, C, D]
            .map(|port| PANEL_PINS[port - B] & !(self.directions[port] & self.as_gpio[port]));
        if undriven != [0; 3] {
            return self.fail(format!(
                "the panel was written while pins {undriven:x?} of B, C and D were not driven"
            ));
        }
        if let Err(fault) = self.panel.latch([B, C, D].map(|port| self.levels(port)), now) {
            self.fail(fault);
        }
        if self.frame_start.1.is_none() {
            self.frames.push(Frame { first_write: now, ..Frame::default() });
        }
        let (polled, first) =
            (self.frame_start.0, *self.frame_start.1.get_or_insert(self.instructions));
        let counts = self.counts();
        if let Some(frame) = self.frames.last_mut() {
            [frame.instructions, frame.cycles, frame.uncached_cycles, frame.waited] =
                std::array::from_fn(|count| counts[count] - polled[count]);
            frame.drawing = self.instructions - first;
            frame.strobes += 1;
        }
    }

    fn exchange(&mut self, byte: u8) {
        let wired = (21..24).all(|pin| self.register(0x4004_A000 + 4 * pin) == 0x200);
        if !wired || self.register(0x400A_C00C) != 0x3E00_0005 {
            self.fail("SPI2 is not on its pins, or not in mode 3 at 687.5 kHz".into());
        }
        self.skipped += 8 * 128;
        let selected = self.levels(B) & TOUCH_SELECT == 0;
        let reply = if selected { self.stylus.exchange(byte, self.now()) } else { 0 };
        self.registers.insert(0x400A_C038, reply.into());
    }

    fn send_to_propeller(&mut self, byte: u8) {
        let on_pll = self.read(0x4006_4006) & 0x4C == 0x4C;
        let room_at = self.room_at;
        self.room_at = self.now() + BYTE_CYCLES;
        if self.now() < room_at {
            self.fail("a byte was sent before the UART had room".into());
        } else if !self.sent.is_empty() && self.now() > room_at + BYTE_CYCLES {
            self.fail("a tone's bytes were not sent together".into());
        }
        self.sent.push(byte);
        match self.sent[..] {
            _ if !on_pll || self.register(0x400E_B001) != 0x2F => {
                self.fail("a byte left at the wrong baud rate".into())
            }
            [0x7F, 0x0A, a, b, c, d, 0xFF] => {
                self.tones.push((u16::from_be_bytes([a, b]), u16::from_be_bytes([c, d])));
                self.sent.clear();
            }
            [0x7F] | [0x7F, 0x0A] => {}
            [0x7F, 0x0A, ..] if self.sent.len() < 7 && ![0x7F, 0xFF].contains(&byte) => {}
            _ => self.fail(format!("the Propeller was sent {:02x?}, which is no tone", self.sent)),
        }
    }

    fn launch_flash_command(&mut self) -> Option<FlashCommand> {
        let (command, data) = (self.register(0x4002_0004), self.register(0x4002_0008));
        let address = command as usize & 0xFF_FFFF;
        // These are the worst times, so that a limit that holds here holds on every chip.
        let (word, microseconds) = match command >> 24 {
            0x06 if SAVES.contains(&address) && address.is_multiple_of(4) => (Some(data), 145),
            0x09 if SAVES.contains(&address) && address.is_multiple_of(SECTOR) => (None, 114_000),
            _ => {
                self.fail(format!("flash command {command:#010x} is outside the saves"));
                return None;
            }
        };
        self.erases.extend(word.is_none().then_some(self.now()));
        self.skipped += microseconds * CYCLES_PER_MS / 1000;
        Some((address, word)).filter(|_| self.sabotage != Some(Sabotage::WornFlash))
    }

    pub fn read_mailbox(&mut self) -> u32 {
        self.requests.pop_front().unwrap_or_else(|| {
            self.off_at = Some(self.now());
            0
        })
    }

    pub fn write_mailbox(&mut self, kind: u32) {
        let opened = std::mem::replace(&mut self.mailbox_opened, self.instructions);
        self.measured.extend((kind != 0).then_some((kind, self.instructions - opened)));
    }
}
