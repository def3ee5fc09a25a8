//! Counts the arrangements of mines in each part of the frontier, by dynamic programming.
//!
//! After each group there is a layer of entries, one for each state: what the half-filled clues
//! still need, and the mines used. A state is packed in one word, and putting `k` mines in a group
//! adds a constant to it. So layers stay sorted, and merging replaces hashing.

use core::ops::Range;

use super::SolveError;
use crate::logic::memory::{FIXED_ENTRIES, List, Memory};

/// The low bits of a state hold the needs, and the rest the mines used.
pub(super) const NEED_BITS: u32 = 52;
/// The most mines in one part; what lies above is left free so that no state reaches `END`.
const MINES_LIMIT: u32 = 4000;
const END: u64 = u64::MAX;

/// `WAYS[n][k]`: the ways to choose `k` cells of `n`.
const WAYS: [[f64; 9]; 9] = {
    let mut ways = [[0.0; 9]; 9];
    let mut index = 0;
    while index < 81 {
        let (n, k) = (index / 9, index % 9);
        ways[n][k] = match (n, k) {
            (_, 0) => 1.0,
            (0, _) => 0.0,
            _ => ways[n - 1][k - 1] + ways[n - 1][k],
        };
        index += 1;
    }
    ways
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Entry {
    state: u64,
    /// The ways to reach the state; after the backward pass, the ways to go on from it.
    pub weight: f64,
}

impl Entry {
    pub fn with_mines(mines: u32, weight: f64) -> Self {
        Self { state: u64::from(mines) << NEED_BITS, weight }
    }

    pub fn mines(self) -> u32 {
        (self.state >> NEED_BITS) as u32
    }
}

/// The bits of a state that hold one clue's need, topped by a guard bit that is set when the
/// need leaves its range.
#[derive(Clone, Copy, Default)]
pub(super) struct NeedBits {
    pub offset: u8,
    /// The largest value below the guard.
    full: u8,
}

impl NeedBits {
    /// The lowest field that holds `need`, at most 7, and is clear of `used`.
    pub fn find_room(need: u8, used: u64) -> Option<Self> {
        let free = !used & ((1 << NEED_BITS) - 1);
        let two = free & free >> 1;
        let (full, starts) = match need {
            ..=1 => (1, two),
            2..=3 => (3, two & free >> 2),
            _ => (7, two & two >> 2),
        };
        (starts != 0).then(|| Self { offset: starts.trailing_zeros() as u8, full })
    }

    pub fn bits(self) -> u64 {
        u64::from(2 * self.full + 1) << self.offset
    }
}

/// What one group does to a state.
#[derive(Clone, Copy)]
pub(super) struct Transition {
    size: u8,
    /// The most mines that its clues allow, which also keeps a need from passing its guard.
    most: u8,
    opened: u64,
    per_mine: u64,
    /// Added to a state, this sets the guard of a clue that needs more than it has cells left.
    slack: u64,
    guards: u64,
}

impl Transition {
    pub fn new(size: u8) -> Self {
        Self { size, most: size, opened: 0, per_mine: 1 << NEED_BITS, slack: 0, guards: 0 }
    }

    pub fn open(&mut self, field: NeedBits, need: u8) {
        self.opened += u64::from(need) << field.offset;
    }

    pub fn touch(&mut self, field: NeedBits, need: u8, cells_left: u8) {
        self.most = self.most.min(need);
        self.per_mine -= 1 << field.offset;
        self.slack += u64::from(field.full.saturating_sub(cells_left)) << field.offset;
        self.guards |= u64::from(field.full + 1) << field.offset;
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Group {
    opened: u64,
    per_mine: u64,
    /// Where the layer before this group starts.
    layer: u32,
    pub size: u8,
    most: u8,
    /// The chance of a mine in each of its cells, after the backward pass.
    pub chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Part {
    groups: (u16, u16),
    last_layer: (u32, u32),
    /// Where the combined counts of the parts before this one start.
    pub before: u32,
}

impl Part {
    /// The entries that count its arrangements, by rising number of mines.
    pub fn totals(self) -> Range<usize> {
        self.last_layer.0 as usize..self.last_layer.1 as usize
    }
}

#[derive(Clone, Debug)]
pub(super) struct Table<M: Memory> {
    pub entries: M::List<Entry, FIXED_ENTRIES>,
    pub groups: M::List<Group, 128>,
    pub parts: M::List<Part, 40>,
    /// Room for one part's weights while its counts are still needed.
    pub own_weights: M::List<f64, 32>,
    /// Where the newest layer starts.
    layer: usize,
    /// Whether a sweep has left links in the spots.
    pub linked: bool,
}

impl<M: Memory> Table<M> {
    pub fn new() -> Self {
        Self {
            entries: Default::default(),
            groups: Default::default(),
            parts: Default::default(),
            own_weights: Default::default(),
            layer: 0,
            linked: false,
        }
    }

    /// Empties the table for a sweep, and says whether the last one's links must be wiped.
    pub fn clear(&mut self) -> bool {
        self.entries.clear();
        self.groups.clear();
        self.parts.clear();
        core::mem::replace(&mut self.linked, true)
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) -> Result<(), SolveError> {
        if self.entries.len() >= M::ENTRY_LIMIT {
            return Err(SolveError::TooComplex);
        }
        Ok(self.entries.try_push(entry)?)
    }

    pub fn begin_part(&mut self) -> Result<(), SolveError> {
        self.layer = self.entries.len();
        self.push(Entry::with_mines(0, 1.0))
    }

    pub fn end_part(&mut self) -> Result<(), SolveError> {
        let first_group = self.parts.last().map_or(0, |part| part.groups.1);
        Ok(self.parts.try_push(Part {
            groups: (first_group, self.groups.len() as u16),
            last_layer: (self.layer as u32, self.entries.len() as u32),
            before: 0,
        })?)
    }

    pub fn next_group_link(&self) -> u16 {
        self.groups.len() as u16 + 1
    }

    /// Adds the layer after a group. False if no arrangement is left.
    pub fn add_group(&mut self, step: Transition) -> Result<bool, SolveError> {
        let Transition { size, most, opened, per_mine, slack, guards } = step;
        let (start, end) = (self.layer, self.entries.len());
        if self.entries[end - 1].mines() > MINES_LIMIT {
            return Err(SolveError::TooComplex);
        }
        self.groups.try_push(Group {
            opened,
            per_mine,
            layer: start as u32,
            size,
            most,
            chance: 0.0,
        })?;
        self.layer = end;

        // One sorted stream for each number of mines in the group: its next entry and state.
        let advance = |entries: &[Entry], mut at: usize, shift: u64| {
            for entry in &entries[at..end] {
                let state = entry.state.wrapping_add(shift);
                if (state | state.wrapping_add(slack)) & guards == 0 {
                    return (at, state);
                }
                at += 1;
            }
            (at, END)
        };
        let mut streams = [(0, END); 9];
        let streams = &mut streams[..=usize::from(most)];
        let (mut shift, mut state) = (opened, END);
        for stream in streams.iter_mut() {
            *stream = advance(&self.entries, start, shift);
            state = state.min(stream.1);
            shift += per_mine;
        }
        while state != END {
            let (mut shift, mut next_state, mut weight) = (opened, END, 0.0);
            for (stream, ways) in streams.iter_mut().zip(&WAYS[usize::from(size)]) {
                if stream.1 == state {
                    weight += ways * self.entries[stream.0].weight;
                    *stream = advance(&self.entries, stream.0 + 1, shift);
                }
                next_state = next_state.min(stream.1);
                shift += per_mine;
            }
            self.push(Entry { state, weight })?;
            state = next_state;
        }
        Ok(self.entries.len() > end)
    }

    /// Finds each group's chance, given the weight of each of the part's totals.
    pub fn sweep_back(&mut self, part: Part) -> Result<(), SolveError> {
        let mut after = part.totals();
        let groups = usize::from(part.groups.0)..usize::from(part.groups.1);
        for group in self.groups[groups].iter_mut().rev() {
            let (earlier, later) = self.entries[..after.end].split_at_mut(after.start);
            let size = usize::from(group.size);
            // For each number of mines: a place in the later layer, and the arrangements met.
            let mut streams = [(0, 0.0); 9];
            let streams = &mut streams[..=usize::from(group.most)];
            for entry in &mut earlier[group.layer as usize..] {
                let (mut state, mut onward) = (entry.state + group.opened, 0.0);
                for ((at, met), ways) in streams.iter_mut().zip(&WAYS[size]) {
                    while later.get(*at).is_some_and(|next| next.state < state) {
                        *at += 1;
                    }
                    if let Some(next) = later.get(*at).filter(|next| next.state == state) {
                        let weight = ways * next.weight;
                        onward += weight;
                        *met += weight * entry.weight;
                    }
                    state += group.per_mine;
                }
                entry.weight = onward;
            }
            let (mut mined, mut clear) = (0.0, 0.0);
            for (mines, (_, met)) in streams.iter().enumerate() {
                // Choosing one of n is n: the table spares the device a conversion.
                mined += met * WAYS[mines][1];
                clear += met * WAYS[size - mines][1];
            }
            group.chance = chance(mined, clear)?;
            after = group.layer as usize..after.start;
        }
        Ok(())
    }
}

/// Exactly 0 or 1 only where a count is zero: certainty never comes from rounding.
pub(super) fn chance(mined: f64, clear: f64) -> Result<f64, SolveError> {
    let all = mined + clear;
    if !all.is_finite() {
        Err(SolveError::TooComplex)
    } else if mined == 0.0 {
        Ok(0.0)
    } else if clear == 0.0 {
        Ok(1.0)
    } else {
        Ok((mined / all).clamp(f64::MIN_POSITIVE, 1.0 - f64::EPSILON))
    }
}
