//! Writes a game as other programs record it. It shares no code with the readers that it tests.

#![allow(missing_docs)]

mod avf;
mod evf;
mod mvf;
mod rmv;

pub use evf::evfs;
pub use mvf::Ending;

/// What the mouse does, numbered as in EVF.
pub mod code {
    pub const MOVE: u8 = 1;
    pub const LEFT_DOWN: u8 = 2;
    pub const LEFT_UP: u8 = 3;
    pub const RIGHT_DOWN: u8 = 4;
    pub const RIGHT_UP: u8 = 5;
    pub const MIDDLE_DOWN: u8 = 6;
    pub const MIDDLE_UP: u8 = 7;
}

use code::*;

#[derive(Clone, Copy, Debug)]
pub struct Event {
    /// Some formats keep only hundredths.
    pub ms: u32,
    pub code: u8,
    /// In pixels, 16 to a cell.
    pub x: u16,
    pub y: u16,
}

#[derive(Clone, Debug)]
pub struct Game {
    pub width: u8,
    pub height: u8,
    /// As `[x, y]` from 0.
    pub mines: Vec<[u8; 2]>,
    /// The first two are the press and release of the first dig.
    pub events: Vec<Event>,
    /// Only RMV has a place for these.
    pub early_flags: Vec<[u8; 2]>,
    pub player: Vec<u8>,
    /// Only EVF has a place for this.
    pub program: &'static str,
    pub marks: bool,
    /// 0 is standard, 1 a board seen before, 2 cheat and 3 density.
    pub mode: u8,
    /// What the file says of the game, rightly or not.
    pub won: bool,
    pub time_ms: u32,
    pub bbbv: u16,
}

impl Game {
    /// 8x8 with column 2 mined, and the corners at the right. Each side of the wall is one
    /// opening, and the left one is dug.
    pub fn begun() -> Self {
        let mut game = Self {
            width: 8,
            height: 8,
            mines: (0..8).map(|y| [2, y]).chain([[7, 0], [7, 7]]).collect(),
            events: Vec::new(),
            early_flags: Vec::new(),
            player: b"Ann".into(),
            program: "Another program",
            marks: false,
            mode: 0,
            won: false,
            time_ms: 0,
            bbbv: 2,
        };
        game.add(0, &[LEFT_DOWN, LEFT_UP], [0, 1]);
        game
    }

    /// The same board, won in 2.57 s after a flag and a chord of each kind.
    pub fn example() -> Self {
        let mut game = Self::begun();
        game.add(100, &[MOVE], [1, 1]);
        game.add(500, &[RIGHT_DOWN, RIGHT_UP], [2, 0]);
        game.add(1200, &[LEFT_DOWN, RIGHT_DOWN, RIGHT_UP, LEFT_UP], [1, 0]);
        game.add(1900, &[MIDDLE_DOWN, MIDDLE_UP], [1, 6]);
        game.add(2000, &[MOVE, MOVE], [4, 4]);
        game.add(2570, &[LEFT_DOWN, LEFT_UP], [5, 4]);
        game.won = true;
        game
    }

    /// Adds events in the middle of a cell, and moves the stated time on to them.
    pub fn add(&mut self, ms: u32, codes: &[u8], cell: [u8; 2]) {
        let [x, y] = cell.map(|at| 16 * u16::from(at) + 8);
        self.events.extend(codes.iter().map(|&code| Event { ms, code, x, y }));
        self.time_ms = ms;
    }

    /// The game in each version of each format, named by both.
    pub fn in_every_format(&self) -> Vec<(&'static str, Vec<u8>)> {
        vec![
            ("AVF 0.52", self.avf(52)),
            ("AVF of FreeSweeper", self.avf(0)),
            ("RMV 1", self.rmv(1)),
            ("RMV 2", self.rmv(2)),
            ("MVF 0.97", self.mvf(b'5')),
            ("MVF 0.97 variant", self.mvf(b'8')),
            ("MVF 2006", self.mvf(b'6')),
            ("MVF 2007", self.mvf(b'7')),
            ("MVF 0.96", self.early_mvf(Ending::V096)),
            ("MVF 0.76", self.early_mvf(Ending::V076)),
            ("MVF 0.75", self.early_mvf(Ending::Nameless)),
            ("EVF 0", self.evf(0)),
            ("EVF 1", self.evf(1)),
            ("EVF 2", self.evf(2)),
            ("EVF 3", self.evf(3)),
            ("EVF 4", self.evf(4)),
        ]
    }

    /// The width, the height, the count of mines, and each as x and y counted from `first`.
    fn board(&self, first: u8) -> Vec<u8> {
        let mut bytes = vec![self.width, self.height];
        bytes.extend(number(self.mines.len(), 2));
        bytes.extend(self.mines.as_flattened().iter().map(|at| at + first));
        bytes
    }
}

/// High byte first.
fn number(value: impl TryInto<u64>, bytes: usize) -> Vec<u8> {
    let value: u64 = value.try_into().ok().expect("the number is not negative");
    value.to_be_bytes()[8 - bytes..].into()
}
