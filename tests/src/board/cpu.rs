//! The Cortex-M4 and its memory, on Unicorn.

use unicorn_engine::{Arch, ArmCpuModel, HookType, Mode, Prot, RegisterARM, UcHookId, Unicorn};

use super::CYCLES_PER_MS;
use super::chip::{Chip, Silicon};
use super::flash::{COLD_CODE, Flash, SECTOR};
use super::stopwatch::{SLOTS, Stopwatch, slot};
use super::timing::decode;

const VECTORS: u64 = 0xC000;
/// The stack grows down to the start of RAM.
const RAM_START: u64 = 0x1FFF_0000;
/// RAM starts as this, so that the deepest stack can be found afterwards.
const UNTOUCHED: u8 = 0xA5;
/// Firmware that never waits is stopped this long after it should have been.
const OVERRUN: u64 = 500 * CYCLES_PER_MS;
const THUMB_STATE: u64 = 1 << 24;

struct Machine {
    chip: Chip,
    until: u64,
    resume_at: u64,
    /// By `slot`: the size and instruction count of the block that starts there.
    blocks: Vec<(u16, u16)>,
    traced: bool,
    stopwatch: Option<Stopwatch>,
    load_hook: Option<UcHookId>,
}

pub struct Board(Unicorn<'static, Machine>);

impl Board {
    pub fn boot(flash: Flash) -> Self {
        let machine = Machine {
            chip: Chip::new(),
            until: 0,
            resume_at: 0,
            blocks: vec![(0, 0); SLOTS],
            traced: false,
            stopwatch: None,
            load_hook: None,
        };
        let mut cpu =
            Unicorn::new_with_data(Arch::ARM, Mode::THUMB | Mode::MCLASS, machine).unwrap();
        cpu.ctl_set_cpu_model(ArmCpuModel::CORTEX_M4 as i32).unwrap();
        cpu.mem_map(0, flash.0.len() as u64, Prot::READ | Prot::EXEC).unwrap();
        cpu.mem_write(0, &flash.0).unwrap();
        cpu.mem_map(RAM_START, 0x2_0000, Prot::ALL).unwrap();
        cpu.mem_write(RAM_START, &[UNTOUCHED; 0x2_0000]).unwrap();
        for (base, size) in [(0x4000_0000, 0x10_0000), (0xE000_E000, 0x1000)] {
            let read = move |cpu: &mut Unicorn<'_, Machine>, offset, _| {
                cpu.get_data_mut().chip.read((base + offset) as u32).into()
            };
            let write = move |cpu: &mut Unicorn<'_, Machine>, offset, _, value| {
                write_register(cpu, (base + offset) as u32, value as u32)
            };
            cpu.mmio_map(base, size, Some(read), Some(write)).unwrap();
        }
        let receive =
            |cpu: &mut Unicorn<'_, Machine>, _, _| cpu.get_data_mut().chip.read_mailbox().into();
        let send = |cpu: &mut Unicorn<'_, Machine>, _, _, kind| {
            cpu.get_data_mut().chip.write_mailbox(kind as u32)
        };
        cpu.mmio_map(0x6000_0000, 0x1000, Some(receive), Some(send)).unwrap();
        cpu.add_block_hook(1, 0, enter_block).unwrap();

        let mut board = Self(cpu);
        board.0.reg_write(RegisterARM::SP, board.vector(0)).unwrap();
        board.0.get_data_mut().resume_at = board.vector(1);
        board
    }

    fn vector(&self, number: u64) -> u64 {
        u32::from_le_bytes(
            self.0.mem_read_as_vec(VECTORS + 4 * number, 4).unwrap().try_into().unwrap(),
        )
        .into()
    }

    /// Counts each instruction as it runs, and not block by block. Slower, but times every strobe.
    pub fn trace(&mut self) {
        self.0.get_data_mut().traced = true;
        self.0.add_code_hook(1, 0, |cpu, _, _| cpu.get_data_mut().chip.instructions += 1).unwrap();
    }

    /// Has time pass by the model of real cycles, which is slower. The board must not have run yet.
    pub fn timed(mut self, silicon: Silicon) -> Self {
        let machine = self.0.get_data_mut();
        assert_eq!(machine.chip.instructions, 0, "the firmware has already set the flash up");
        (machine.chip.silicon, machine.stopwatch) = (silicon, Some(Stopwatch::new()));
        self.watch_flash_loads();
        self
    }

    /// Leaves a stretch of a timed board's run at one cycle an instruction, to save the tests' time.
    pub fn untimed(&mut self, play: impl FnOnce(&mut Self)) {
        let machine = self.0.get_data_mut();
        let (stopwatch, hook) = (machine.stopwatch.take(), machine.load_hook.take());
        self.0.remove_hook(hook.expect("the board is timed")).unwrap();
        self.forget_translations();
        play(self);
        self.0.get_data_mut().stopwatch = stopwatch;
        self.watch_flash_loads();
    }

    /// Unicorn builds code and hooks into what it has translated.
    fn forget_translations(&mut self) {
        self.0.ctl_flush_tb().unwrap();
        self.0.ctl_flush_tlb().unwrap();
    }

    fn watch_flash_loads(&mut self) {
        let load = |cpu: &mut Unicorn<'_, Machine>, _, address, _, _| {
            if let Some(stopwatch) = &mut cpu.get_data_mut().stopwatch {
                stopwatch.pass.flash_loads.push(address as u32);
            }
            // To call this hook inside an IT block, Unicorn writes the block's state to EPSR. Left
            // there, it would make the next block's instructions conditional.
            cpu.reg_write(RegisterARM::EPSR, THUMB_STATE).is_ok()
        };
        let hook = self.0.add_mem_hook(HookType::MEM_READ, 0, 0x7_FFFF, load).unwrap();
        self.0.get_data_mut().load_hook = Some(hook);
        self.forget_translations();
    }

    pub fn chip(&self) -> &Chip {
        &self.0.get_data().chip
    }

    pub fn chip_mut(&mut self) -> &mut Chip {
        &mut self.0.get_data_mut().chip
    }

    /// Runs for that long, or until the board is off.
    pub fn try_wait(&mut self, ms: u64) -> Result<(), String> {
        let machine = self.0.get_data_mut();
        machine.until = machine.chip.now() + ms * CYCLES_PER_MS;
        machine.chip.is_waiting = false;
        let start = machine.resume_at | 1;
        if machine.chip.off_at.is_none()
            && let Err(error) = self.0.emu_start(start, u64::MAX, 0, 0)
        {
            let at = self.0.get_data().resume_at;
            self.chip_mut().fail(format!("{error:?} near {at:#x}"));
        }
        self.chip().fault.clone().map_or(Ok(()), Err)
    }

    #[track_caller]
    pub fn wait(&mut self, ms: u64) {
        self.try_wait(ms).unwrap();
    }

    /// Enters the hard fault handler, as a bad access would.
    pub fn raise_hard_fault(&mut self) {
        self.0.reg_write(RegisterARM::LR, 0xFFFF_FFF9).unwrap();
        self.0.get_data_mut().resume_at = self.vector(3);
    }

    /// Puts the stack pointer where the fault of an overflow leaves it: below RAM.
    pub fn use_up_the_stack(&mut self) {
        self.0.reg_write(RegisterARM::SP, RAM_START - 32).unwrap();
    }

    /// Fills all of RAM with undefined instructions, as a wild pointer might.
    pub fn ruin_ram(&mut self) {
        self.0.mem_write(RAM_START, &[0xDE; 0x2_0000]).unwrap();
        self.forget_translations();
    }

    /// From now on, stops at any fetch or read of the cold code.
    pub fn forbid_cold_code(&mut self) {
        self.0.mem_protect(COLD_CODE.start as u64, COLD_CODE.len() as u64, Prot::NONE).unwrap();
        self.forget_translations();
    }

    pub fn flash(&self) -> Flash {
        Flash(self.0.mem_read_as_vec(0, 0x8_0000).unwrap())
    }

    /// The most bytes of stack used so far.
    pub fn peak_stack(&self) -> usize {
        let stack =
            self.0.mem_read_as_vec(RAM_START, (self.vector(0) - RAM_START) as usize).unwrap();
        stack.into_iter().skip_while(|&byte| byte == UNTOUCHED).count()
    }
}

fn write_register(cpu: &mut Unicorn<'_, Machine>, address: u32, value: u32) {
    if let Some(stopwatch) = &mut cpu.get_data_mut().stopwatch {
        stopwatch.note_write(address, value);
    }
    let Some((at, word)) = cpu.get_data_mut().chip.write(address, value) else { return };
    let bytes = word.map_or(vec![0xFF; SECTOR], |word| word.to_le_bytes().into());
    if word.is_some() && cpu.mem_read_as_vec(at as u64, 4).unwrap() != [0xFF; 4] {
        cpu.get_data_mut().chip.fail(format!("the word at {at:#x} was programmed twice"));
    }
    if cpu.get_data().resume_at < RAM_START {
        cpu.get_data_mut().chip.fail("a flash command was launched from flash".into());
    }
    cpu.mem_write(at as u64, &bytes).unwrap();
}

fn enter_block(cpu: &mut Unicorn<'_, Machine>, address: u64, size: u32) {
    let machine = cpu.get_data_mut();
    machine.resume_at = address;
    let chip = &mut machine.chip;
    // Stopping inside an IT block would lose its state; just after a wait's read there is none.
    let may_stop = std::mem::take(&mut chip.is_waiting);
    if chip.now() >= machine.until + if may_stop { 0 } else { OVERRUN }
        || chip.off_at.is_some()
        || chip.fault.is_some()
    {
        return cpu.emu_stop().unwrap();
    }
    if machine.traced {
        return;
    }
    if machine.stopwatch.is_some() {
        return time_block(cpu, address as u32, size);
    }
    let slot = slot(address as u32);
    if u32::from(machine.blocks[slot].0) != size {
        let count = decode(&cpu.mem_read_as_vec(address, size as usize).unwrap()).count();
        cpu.get_data_mut().blocks[slot] = (size as u16, count as u16);
    }
    let machine = cpu.get_data_mut();
    machine.chip.instructions += u64::from(machine.blocks[slot].1);
}

fn time_block(cpu: &mut Unicorn<'_, Machine>, address: u32, size: u32) {
    let is_new = cpu.get_data().stopwatch.as_ref().is_some_and(|watch| !watch.knows(address, size));
    let code = is_new.then(|| cpu.mem_read_as_vec(address.into(), size as usize).unwrap());
    let Machine { chip, stopwatch: Some(stopwatch), .. } = cpu.get_data_mut() else { return };
    if let Some(code) = code {
        stopwatch.learn(address, &code);
    }
    let (instructions, stalls) = stopwatch.enter(address);
    chip.instructions += instructions;
    chip.stalls = [0, 1].map(|pipeline| chip.stalls[pipeline] + stalls[pipeline]);
}
