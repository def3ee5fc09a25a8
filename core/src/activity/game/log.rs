//! The moves of a game with their times, one word each, exactly as the handheld saves them.

use crate::logic::memory::{Full, LOG_CAPACITY, List, MAX_CELLS, Memory};
use crate::logic::rules::{Move, Shape};

// A word is `kind` (2 bits), the cell's index, and the milliseconds since the last word. A `WAIT`
// word has no cell and uses all 30 bits for time.
const KIND_SHIFT: u32 = 30;
const WAIT: u32 = 3;
/// The bits of an index in the saves. A board too large for the saves takes more from the time.
const SAVED_CELL_BITS: u32 = 10;
const _: () = assert!(MAX_CELLS <= 1 << SAVED_CELL_BITS);
/// The clock stops here, after 12 days of play.
pub(crate) const LONGEST_GAME_MS: u32 = (1 << KIND_SHIFT) - 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct MoveLog<M: Memory> {
    words: M::List<u32, LOG_CAPACITY>,
    gap_bits: u32,
    /// The sum of all the gaps.
    end_ms: u32,
}

impl<M: Memory> MoveLog<M> {
    #[inline(always)]
    pub fn new(shape: Shape) -> Self {
        let cell_bits = shape.area().next_power_of_two().trailing_zeros().max(SAVED_CELL_BITS);
        Self { words: Default::default(), gap_bits: KIND_SHIFT - cell_bits, end_ms: 0 }
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn is_full(&self) -> bool {
        self.words.len() + 2 > M::LOG_LIMIT
    }

    /// Adds a move on the board at `time_ms`, unless the log is full.
    pub fn push(&mut self, shape: Shape, time_ms: u32, action: Move) {
        let mut gap = time_ms.min(LONGEST_GAME_MS).saturating_sub(self.end_ms);
        if gap >> self.gap_bits > 0 {
            self.extend(&[WAIT << KIND_SHIFT | core::mem::take(&mut gap)]).ok();
        }
        let kind = match action {
            Move::Dig(_) => 0,
            Move::Flag(_) => 1,
            Move::Chord(_) => 2,
        };
        let cell = shape.index(action.cell()) as u32;
        self.extend(&[kind << KIND_SHIFT | cell << self.gap_bits | gap]).ok();
    }

    pub fn extend(&mut self, words: &[u32]) -> Result<(), Full> {
        self.words.try_extend(words)?;
        self.end_ms = self.time_after(self.end_ms, words);
        Ok(())
    }

    pub fn truncate(&mut self, words: usize) {
        self.words.truncate(words);
        self.end_ms = self.time_after(0, &self.words);
    }

    fn time_after(&self, start_ms: u32, words: &[u32]) -> u32 {
        words.iter().fold(start_ms, |time, &word| time.saturating_add(gap(word, self.gap_bits)))
    }

    /// Each move with the time on the clock.
    pub fn moves(&self, shape: Shape) -> impl Iterator<Item = (u32, Move)> + Clone {
        let (mut time, gap_bits) = (0u32, self.gap_bits);
        self.words.iter().filter_map(move |&word| {
            time = time.saturating_add(gap(word, gap_bits));
            let cell = shape.cell(((word & LONGEST_GAME_MS) >> gap_bits) as usize);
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

fn gap(word: u32, gap_bits: u32) -> u32 {
    word & if word >> KIND_SHIFT == WAIT { LONGEST_GAME_MS } else { (1 << gap_bits) - 1 }
}
