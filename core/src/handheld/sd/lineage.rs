//! Tells whether one saved state grew out of another, so that a copy never replaces results that
//! it lacks.
//!
//! Each deed, such as a first dig or a result, gives the state a new random mark. A state
//! remembers the earlier marks that a copy of it is likely to have.

use core::ops::Range;

/// The marks that the last few sittings began with. Another device may have stayed at one.
const AT_STARTS: Range<usize> = 1..9;
/// The last marks that a card was given. It may stay at one for any number of sittings.
const ON_CARDS: Range<usize> = 9..17;
/// The mark before any deed, which every state grew out of.
const NONE: u32 = 0;

/// The state's own mark, and then the earlier ones.
pub(crate) type Marks = [u32; ON_CARDS.end];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Lineage {
    pub marks: Marks,
    /// Counts the saves, which orders states that differ only in moves or settings.
    pub saves: u32,
}

/// How a state stands to another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kinship {
    Same,
    Older,
    Newer,
    /// Each may hold deeds that the other lacks.
    Apart,
}

impl Lineage {
    pub fn mark(&self) -> u32 {
        self.marks[0]
    }

    pub fn has_deeds(&self) -> bool {
        self.mark() != NONE
    }

    pub fn add_deed(&mut self, noise: u32) {
        self.marks[0] = noise.max(NONE + 1);
    }

    pub fn remember_as_a_start(&mut self) {
        self.remember(AT_STARTS);
    }

    pub fn remember_as_on_a_card(&mut self) {
        self.remember(ON_CARDS);
    }

    /// For a state that lacks what its ancestors had. It then replaces none of them unasked.
    pub fn disown_the_past(&mut self) {
        self.marks[1..].fill(NONE);
    }

    /// For a state that may lack some of what its own mark stands for. It gives way to a copy with
    /// that mark, and nothing that grows out of it replaces one unasked.
    pub fn note_damage(&mut self) {
        self.disown_the_past();
        if self.has_deeds() {
            self.add_deed(after_damage(self.mark()));
        }
    }

    fn remember(&mut self, list: Range<usize>) {
        let mut mark = self.mark();
        if self.marks[list.start] != mark {
            self.marks[list].iter_mut().for_each(|place| core::mem::swap(place, &mut mark));
        }
    }

    fn grew_out_of(&self, other: &Self) -> bool {
        let covers = |mark| mark == other.mark() || after_damage(mark) == other.mark();
        !other.has_deeds() || self.marks.iter().any(|&mark| mark != NONE && covers(mark))
    }

    pub fn compared_with(&self, other: &Self) -> Kinship {
        match (self.grew_out_of(other), other.grew_out_of(self)) {
            (true, true) if self.saves == other.saves => Kinship::Same,
            (true, true) if self.saves < other.saves => Kinship::Older,
            (true, _) => Kinship::Newer,
            (false, true) => Kinship::Older,
            (false, false) => Kinship::Apart,
        }
    }
}

/// The mark of what is left of a state with this one.
fn after_damage(mark: u32) -> u32 {
    mark.wrapping_add(1)
}
