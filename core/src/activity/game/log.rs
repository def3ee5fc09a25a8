//! The moves of a game with their times, one word each, exactly as they are saved.

use crate::logic::memory::LOG_CAPACITY;
use crate::logic::rules::{Move, Shape};

// A word is `kind` (2 bits), the cell's index (10) and the milliseconds since the last word (20).
// A `WAIT` word has no cell and uses all 30 bits for time.
const KIND_SHIFT: u32 = 30;
const CELL_SHIFT: u32 = 20;
const WAIT: u32 = 3;
const LONGEST_GAP: u32 = (1 << CELL_SHIFT) - 1;
/// The clock stops here, after 12 days of play.
pub(crate) const LONGEST_GAME_MS: u32 = (1 << KIND_SHIFT) - 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct MoveLog {
    pub words: heapless::Vec<u32, LOG_CAPACITY>,
}

impl MoveLog {
    pub fn is_full(&self) -> bool {
        self.words.len() + 2 > LOG_CAPACITY
    }

    /// Adds a move on the board at `time_ms`, unless the log is full.
    pub fn push(&mut self, shape: Shape, time_ms: u32, action: Move) {
        let mut gap = time_ms.saturating_sub(self.end_ms());
        if gap > LONGEST_GAP {
            self.words.push(WAIT << KIND_SHIFT | core::mem::take(&mut gap)).ok();
        }
        let kind = match action {
            Move::Dig(_) => 0,
            Move::Flag(_) => 1,
            Move::Chord(_) => 2,
        };
        let cell = shape.index(action.cell()) as u32;
        self.words.push(kind << KIND_SHIFT | cell << CELL_SHIFT | gap).ok();
    }

    fn end_ms(&self) -> u32 {
        self.words.iter().fold(0, |time: u32, &word| time.saturating_add(gap(word)))
    }

    /// Each move with the time on the clock.
    pub fn moves(&self, shape: Shape) -> impl Iterator<Item = (u32, Move)> + Clone {
        let mut time = 0u32;
        self.words.iter().filter_map(move |&word| {
            time = time.saturating_add(gap(word));
            let cell = shape.cell((word >> CELL_SHIFT & 0x3FF) as usize);
            let action = match word >> KIND_SHIFT {
                0 => Move::Dig(cell),
                1 => Move::Flag(cell),
                2 => Move::Chord(cell),
                _ => return None,
            };
            Some((time, action))
        })
    }
}

fn gap(word: u32) -> u32 {
    word & if word >> KIND_SHIFT == WAIT { LONGEST_GAME_MS } else { LONGEST_GAP }
}
