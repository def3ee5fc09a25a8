//! Orders the frontier for counting: splits it into independent parts, merges cells that touch
//! the same clues into groups, and walks each part so that few clues are half filled at once.

use super::clues::{Clues, Content, directions};
use super::table::{NEED_BITS, NeedBits, Table, Transition};
use super::{Impossible, SolveError};
use crate::logic::memory::Memory;

/// A clue's `link` from when it is chosen until it gets a slot; after that, the slot plus 1.
const WAITING: u16 = u16::MAX;
/// The place of each direction in a 5x5 window; two of them added stay inside it.
const WINDOW_PLACE: [u32; 8] = [0, 1, 2, 5, 7, 10, 11, 12];

/// The places along the frontier that a sweep is started from before it counts as too complex.
pub(super) const ATTEMPTS: usize = 4;

/// A half-filled clue.
#[derive(Clone, Copy, Default)]
struct OpenClue {
    clue: u32,
    field: NeedBits,
    /// Its cells that are in no group yet.
    left: u8,
    /// The number of groups before it was opened.
    opened: u16,
}

/// The half-filled clues, each at half its field's offset: fields are two bits wide at least.
struct Slots {
    slots: [OpenClue; NEED_BITS as usize / 2],
    /// A bit for each slot in use, and for each bit of the state that is.
    used: u32,
    used_bits: u64,
}

/// A cell about to join a group.
#[derive(Clone, Copy, Default)]
struct Member {
    spot: usize,
    /// The directions of its clues from itself, and their places around the clue being finished.
    clues: u8,
    places: u32,
}

impl<M: Memory> Table<M> {
    /// Fills the table with every way to satisfy the `chosen` clues, or else all of them.
    pub(super) fn sweep(
        &mut self,
        clues: &mut Clues<M>,
        chosen: Option<&[u32]>,
    ) -> Result<(), SolveError> {
        let mut attempts = (0..ATTEMPTS).map(|attempt| self.sweep_from(clues, chosen, attempt));
        attempts
            .find(|result| *result != Err(SolveError::TooComplex))
            .unwrap_or(Err(SolveError::TooComplex))
    }

    /// One attempt at a sweep.
    pub(super) fn sweep_from(
        &mut self,
        clues: &mut Clues<M>,
        chosen: Option<&[u32]>,
        attempt: usize,
    ) -> Result<(), SolveError> {
        if self.clear() {
            clues.spots.iter_mut().for_each(|spot| spot.link = 0);
        }
        let count = chosen.map_or(clues.active.len(), <[u32]>::len);
        let nth = |clues: &Clues<M>, index: usize| chosen.unwrap_or(&clues.active)[index] as usize;
        for index in 0..count {
            let clue = nth(clues, index);
            clues.spots[clue].link = WAITING;
        }
        let first = count * attempt / ATTEMPTS;
        for index in (first..count).chain(0..first) {
            let clue = nth(clues, index);
            if clues.spots[clue].link == WAITING {
                self.sweep_part(clues, clue)?;
            }
        }
        Ok(())
    }

    fn sweep_part(&mut self, clues: &mut Clues<M>, first: usize) -> Result<(), SolveError> {
        self.begin_part()?;
        let mut slots = Slots { slots: Default::default(), used: 0, used_bits: 0 };
        let mut next = Some(first);
        while let Some(clue) = next {
            self.finish_clue(clues, &mut slots, clue)?;
            next = slots.next_to_finish();
        }
        self.end_part()
    }

    /// Adds the remaining cells of one clue, group by group.
    fn finish_clue(
        &mut self,
        clues: &mut Clues<M>,
        slots: &mut Slots,
        clue: usize,
    ) -> Result<(), SolveError> {
        let mut members = [Member::default(); 8];
        let mut count = 0;
        for direction in directions(clues.spots[clue].around) {
            let spot = clues.neighbour(clue, direction);
            if clues.spots[spot].link == 0 {
                members[count] = Member::new(clues, spot, direction);
                count += 1;
            }
        }
        for index in 0..count {
            let leader = members[index];
            if clues.spots[leader.spot].link != 0 {
                continue;
            }
            let mut size = 0;
            for member in members[index..count].iter().filter(|m| m.places == leader.places) {
                clues.spots[member.spot].link = self.next_group_link();
                size += 1;
            }
            if !self.add_group(slots.step(clues, leader, size, self.next_group_link())?)? {
                return Err(Impossible::Contradiction(clues.cell_of(clue)).into());
            }
        }
        Ok(())
    }
}

impl Member {
    fn new<M: Memory>(clues: &Clues<M>, spot: usize, from_clue: usize) -> Self {
        let mut member = Self { spot, clues: 0, places: 0 };
        for (direction, place) in WINDOW_PLACE.iter().enumerate() {
            let other = &clues.spots[clues.neighbour(spot, direction)];
            if other.kind == Content::Clue && other.link != 0 {
                member.clues |= 1 << direction;
                member.places |= 1 << place;
            }
        }
        member.places <<= WINDOW_PLACE[from_clue];
        member
    }
}

impl Slots {
    /// What a group of `size` cells like `member` does to the half-filled clues.
    fn step<M: Memory>(
        &mut self,
        clues: &mut Clues<M>,
        member: Member,
        size: u8,
        group: u16,
    ) -> Result<Transition, SolveError> {
        let mut step = Transition::new(size);
        let (mut finished, mut finished_bits) = (0, 0);
        for direction in directions(member.clues) {
            let clue = clues.neighbour(member.spot, direction);
            let spot = &mut clues.spots[clue];
            let need = spot.need as u8;
            if spot.link == WAITING {
                let field =
                    NeedBits::find_room(need, self.used_bits).ok_or(SolveError::TooComplex)?;
                let index = field.offset / 2;
                self.slots[usize::from(index)] =
                    OpenClue { clue: clue as u32, field, left: spot.unknown, opened: group };
                self.used |= 1 << index;
                self.used_bits |= field.bits();
                spot.link = u16::from(index) + 1;
                step.open(field, need);
            }
            let index = usize::from(spot.link - 1);
            let slot = &mut self.slots[index];
            slot.left -= size;
            step.touch(slot.field, need, slot.left);
            if slot.left == 0 {
                finished |= 1 << index;
                finished_bits |= slot.field.bits();
            }
        }
        self.used ^= finished;
        self.used_bits ^= finished_bits;
        Ok(step)
    }

    /// Prefers a clue that is nearly finished, but leaves none waiting for long.
    fn next_to_finish(&self) -> Option<usize> {
        let span = (u32::BITS - self.used.leading_zeros()) as usize;
        let half_filled = self.slots[..span].iter().filter(|slot| slot.left > 0);
        let next = half_filled.min_by_key(|slot| u32::from(slot.opened) + u32::from(slot.left));
        next.map(|slot| slot.clue as usize)
    }
}
