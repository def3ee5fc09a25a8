//! The game on a flash that notes every operation, for the tests of power cuts and wear.

use embedded_graphics::geometry::{Point, Size};
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use mines_core::app::{App, Input};
use mines_core::rules::Cell;
use mines_core::store::{CAPACITY, Health, Saved};

const SECTOR: usize = 2048;

/// Bytes to stand at an offset: a programmed word or an erased sector.
pub struct Operation {
    pub offset: usize,
    pub bytes: Vec<u8>,
}

pub struct NotedFlash {
    pub bytes: Vec<u8>,
    pub operations: Vec<Operation>,
    pub erases: [u32; CAPACITY / SECTOR],
}

impl NotedFlash {
    pub fn holding(bytes: Vec<u8>) -> Self {
        Self { bytes, operations: Vec::new(), erases: [0; _] }
    }

    pub fn blank() -> Self {
        Self::holding(vec![0xFF; CAPACITY])
    }

    pub fn saved(&mut self) -> (Saved, Health) {
        Saved::read(self)
    }

    pub fn perform(&mut self, operation: &Operation) {
        self.bytes[operation.offset..][..operation.bytes.len()].copy_from_slice(&operation.bytes);
    }

    fn note(&mut self, offset: u32, bytes: Vec<u8>) -> Result<(), NorFlashErrorKind> {
        let operation = Operation { offset: offset as usize, bytes };
        self.perform(&operation);
        self.operations.push(operation);
        Ok(())
    }
}

impl ErrorType for NotedFlash {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for NotedFlash {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        bytes.copy_from_slice(&self.bytes[offset as usize..][..bytes.len()]);
        Ok(())
    }

    fn capacity(&self) -> usize {
        CAPACITY
    }
}

impl NorFlash for NotedFlash {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        assert_eq!((to - from) as usize, SECTOR);
        self.erases[from as usize / SECTOR] += 1;
        self.note(from, vec![0xFF; SECTOR])
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        assert_eq!(self.bytes[offset as usize..][..bytes.len()], [0xFF; 4], "programmed twice");
        self.note(offset, bytes.into())
    }
}

/// Plays without drawing. `on_save` sees the flash after each step that changed it.
pub struct Session<'a> {
    app: Box<App>,
    pub flash: NotedFlash,
    now: u64,
    on_save: &'a mut dyn FnMut(&mut NotedFlash),
}

impl<'a> Session<'a> {
    /// At the menu.
    pub fn boot(mut flash: NotedFlash, on_save: &'a mut dyn FnMut(&mut NotedFlash)) -> Self {
        let mut app = Box::new(App::new(1));
        assert_eq!(app.load(&mut flash), Health::Sound);
        let mut session = Self { app, flash, now: 0, on_save };
        session.feed(Input::Tick, 3000);
        session
    }

    fn feed(&mut self, input: Input, after_ms: u64) {
        self.now += after_ms;
        self.app.update(input, self.now);
        self.app.persist(&mut self.flash);
        if !self.flash.operations.is_empty() {
            (self.on_save)(&mut self.flash);
            self.flash.operations.clear();
        }
    }

    fn tap(&mut self, point: Point, after_ms: u64) {
        self.feed(Input::Stylus(point), after_ms);
        self.feed(Input::Lift, 0);
    }

    pub fn press(&mut self, labels: &[&str]) {
        for wanted in labels {
            let (_, area) = self.app.buttons().find(|(label, _)| label == wanted).unwrap();
            self.tap(area.center(), 100);
        }
    }

    pub fn rest(&mut self) {
        (0..200).for_each(|_| self.feed(Input::Tick, 10));
    }

    /// Flags every mine and digs every safe cell of the game on screen, or ends on the last mine.
    pub fn play(&mut self, wins: bool, ms_per_move: u64) {
        let scene = self.app.board_scene().unwrap();
        let (origin, side, shape) = (scene.origin, scene.cell, scene.size.shape());
        let pixel = |cell: Cell| origin + Size::new(cell.x, cell.y) * side;
        self.tap(pixel(Cell::new(3, 3)), 0);
        while self.app.board().is_none() {
            self.feed(Input::Tick, 10);
        }
        let layout = self.app.board().unwrap().0.clone();
        for mine in layout.mines().skip(1) {
            self.feed(Input::Flag(pixel(mine)), ms_per_move);
        }
        for (index, cell) in
            shape.cells().enumerate().filter(|(_, cell)| layout.is_mine(*cell) != wins)
        {
            if self.app.board_scene().unwrap().tiles().nth(index) == Some(b' ') {
                self.tap(pixel(cell), ms_per_move);
            }
        }
        assert!(self.app.board_scene().unwrap().state.is_over());
    }
}

/// The games until some sector has been erased 10,000 times, at the rate that `games` slow wins
/// on Expert wear the flash: every mine flagged, and a move every 1.5 s.
pub fn games_until_worn_out(games: u32) -> f64 {
    let ignore = &mut |_: &mut NotedFlash| {};
    let mut session = Session::boot(NotedFlash::blank(), ignore);
    session.press(&["More", "Expert"]);
    for _ in 0..games {
        session.play(true, 1500);
        session.rest();
        session.press(&["Again"]);
    }
    // One more than was seen, so that a round just short of its erase is not missed.
    10_000.0 * f64::from(games) / f64::from(session.flash.erases.iter().max().unwrap() + 1)
}
