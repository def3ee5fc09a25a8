//! A proof or a trial as a person sees it: a few pictures, each with its sentences.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::plain::{MOST_LIT, write_one_of_many, write_plain_mines};
use super::proof::Mark;
use super::rest::write_result;
use super::search::Side;
use super::sentence::Sentence;
use super::words::Naming;
use super::{Bound, Proof, Trial};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

/// What a picture shows on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(hidden)]
pub enum Tag {
    /// A number that the sentences speak of.
    Lit,
    /// A number that a supposition makes impossible.
    Broken,
    Safe,
    Mine,
    /// With its letter, from 0 for A.
    Group(u8),
    SupposedSafe,
    SupposedMine,
}

/// Is told each tag of a picture. A later one on a cell takes the place of an earlier.
pub type Tagging<'a> = &'a mut dyn FnMut(Cell, Tag);

/// One picture with its sentences.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct Slide<'a, M: Memory> {
    story: Story<'a, M>,
    /// From 0, and how many there are.
    pub place: usize,
    pub count: usize,
}

#[derive(Clone, Copy, Debug)]
enum Story<'a, M: Memory> {
    /// All the mines that one number gives away, together.
    PlainMines(&'a Proof<M>),
    Fact(&'a Proof<M>, usize),
    /// A fact once more, for what it decides now that its group is exact.
    Again(&'a Proof<M>, usize),
    /// All that the facts have decided, the second time too.
    Result(&'a Proof<M>),
    Trial(&'a Trial<M>),
}

impl<M: Memory> Proof<M> {
    #[doc(hidden)]
    pub fn slide(&self, place: usize) -> Option<Slide<'_, M>> {
        let last = self.facts.len() - 1;
        let facts = (0..=last).filter(move |&fact| fact == last || !self.facts[fact].is_plain());
        let has_plain_mines = self.plain_mines > 0 || facts.clone().count() <= last;
        let retold = (0..=last).rev().filter(|&fact| self.is_retold(fact));
        let mut stories = (has_plain_mines.then_some(Story::PlainMines(self)).into_iter())
            .chain(facts.map(|fact| Story::Fact(self, fact)))
            .chain(retold.map(|fact| Story::Again(self, fact)))
            .chain(
                (self.retold != 0 || self.has_a_letter(Group::of(last)))
                    .then_some(Story::Result(self)),
            );
        let story = stories.nth(place)?;
        Some(Slide { story, place, count: place + 1 + stories.count() })
    }

    /// The cells that are decided once `fact` has been told.
    fn tag_decided(&self, fact: usize, tag: Tagging<'_>) {
        for (cell, mark) in self.marks() {
            if matches!(mark, Mark::Plain | Mark::BesideAGiver) {
                tag(cell, Tag::Mine);
            }
        }
        for (earlier, decided) in
            self.facts[..=fact].iter().enumerate().filter(|(_, it)| it.decides())
        {
            let shown = if decided.bound() == Bound::Safe { Tag::Safe } else { Tag::Mine };
            self.cells_of(Group::of(earlier)).for_each(|cell| tag(cell, shown));
        }
    }

    /// All that is decided once the facts from the last down to `first` have been told again.
    fn tag_retold(&self, first: usize, tag: Tagging<'_>) {
        self.tag_decided(self.facts.len() - 1, tag);
        for (fact, told) in self.facts.iter().enumerate().skip(first) {
            let shown = if told.side == Side::AtMost { Tag::Safe } else { Tag::Mine };
            self.rest_of(fact).for_each(|cell| tag(cell, shown));
        }
    }

    /// Many lit numbers would be too much to check, so then one stands for all.
    pub(super) fn one_of_many_givers(&self) -> Option<Cell> {
        self.marked(Mark::Giver).nth(MOST_LIT).and(self.marked(Mark::Giver).next())
    }

    /// A fact's number, and the flags that it counts.
    fn light(&self, fact: usize, tag: Tagging<'_>) {
        let own = &self.facts[fact];
        self.marked(Mark::Given)
            .filter(|&flag| own.sees(flag))
            .for_each(|flag| tag(flag, Tag::Mine));
        if own.number.is_some() {
            tag(own.centre, Tag::Lit);
        }
    }

    /// Those that a fact speaks of, and any others that there is room for. Mines keep their letter
    /// only while they are being proved, or a reader would take them for known already.
    fn tag_groups(&self, fact: usize, is_proving: bool, tag: Tagging<'_>) {
        let own = &self.facts[fact];
        let stays = |group: Group| {
            // Afterwards, an earlier group could hide a verdict. Spare cells have none yet.
            let is_wanted = is_proving || (group.is_spare && own.uses >> group.fact & 1 == 1);
            is_wanted && own.number.is_some() && self.has_room_for(group, fact)
        };
        let is_open =
            |group: &Group| !self.facts[group.fact].decides() || (is_proving && group.fact == fact);
        for group in self.groups().take_while(|group| group.fact <= fact).filter(is_open) {
            if self.speaks_of(fact, group) || stays(group) {
                let letter = Tag::Group(self.letter(group));
                self.cells_of(group).for_each(|cell| tag(cell, letter));
            }
        }
    }

    /// Whether an earlier group can stay in a fact's picture: whole, and out of its clue's way.
    fn has_room_for(&self, group: Group, fact: usize) -> bool {
        let is_taken = |cell| {
            let later = self.groups().skip_while(|&other| other != group).skip(1);
            self.facts[fact].sees(cell)
                || later
                    .take_while(|other| other.fact <= fact)
                    .any(|other| self.is_in_group(other, cell))
                || (group.fact + 1..fact).any(|other| self.is_in(other, cell))
        };
        !self.cells_of(group).any(is_taken)
    }
}

impl<M: Memory> Trial<M> {
    pub fn slide(&self, place: usize) -> Option<Slide<'_, M>> {
        let count = self.slides();
        (place < count).then_some(Slide { story: Story::Trial(self), place, count })
    }
}

impl<M: Memory> Slide<'_, M> {
    pub fn tag(&self, tag: Tagging<'_>) {
        match self.story {
            Story::PlainMines(proof) => {
                for (cell, mark) in proof.marks() {
                    let is_beside = |near| proof.mark(near) == Mark::Giver;
                    if mark != Mark::Giver && proof.shape().neighbours(cell).any(is_beside) {
                        tag(cell, Tag::Mine);
                    }
                }
                match proof.one_of_many_givers() {
                    Some(giver) => tag(giver, Tag::Lit),
                    None => proof.marked(Mark::Giver).for_each(|cell| tag(cell, Tag::Lit)),
                }
            }
            Story::Fact(proof, fact) => {
                proof.tag_decided(fact, tag);
                proof.tag_groups(fact, true, tag);
                proof.light(fact, tag);
            }
            Story::Again(proof, fact) => {
                proof.tag_retold(fact, tag);
                proof.tag_groups(fact, false, tag);
                proof.light(fact, tag);
            }
            Story::Result(proof) => proof.tag_retold(0, tag),
            Story::Trial(trial) => trial.tag(self.place, tag),
        }
    }

    /// A cell that the sentences call the framed one.
    pub fn framed(&self) -> Option<Cell> {
        match self.story {
            Story::Fact(proof, fact) => proof.partner(fact).map(|(number, _)| number),
            Story::Trial(trial) => trial.framed(self.place),
            _ => None,
        }
    }

    /// The mines still to find, if the sentences count the whole board's.
    pub fn mines_left(&self) -> Option<u32> {
        match self.story {
            Story::Fact(proof, fact) if proof.facts[fact].number.is_none() => {
                Some(Sentence { proof, fact, names: None }.need())
            }
            _ => None,
        }
    }

    pub fn write(&self, f: &mut Formatter<'_>, names: Naming<'_>) -> fmt::Result {
        match self.story {
            Story::PlainMines(proof) => {
                let numbers = proof.marked(Mark::Giver).count();
                match proof.one_of_many_givers() {
                    Some(giver) => write_one_of_many(f, proof, giver, names),
                    None => write_plain_mines(f, numbers, &|tag| self.tag(tag), names),
                }
            }
            Story::Fact(proof, fact) => Sentence { proof, fact, names }.write(f),
            Story::Again(proof, fact) => Sentence { proof, fact, names }.write_again(f),
            Story::Result(proof) => write_result(f, proof, &|tag| self.tag(tag), names),
            Story::Trial(trial) => trial.write(f, self.place, names),
        }
    }
}

impl<M: Memory> fmt::Display for Slide<'_, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, None)
    }
}
