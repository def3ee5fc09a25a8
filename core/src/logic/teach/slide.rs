//! A proof or a trial as a person sees it: a few pictures, each with its sentences.

use core::fmt::{self, Formatter};

use super::groups::Group;
use super::proof::Mark;
use super::search::Side;
use super::words::{NO_CELL_TO_SPARE, Naming, Sentence};
use super::{Bound, Proof, Trial, rest};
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
    /// The last fact shows that this one's group holds exactly its bound.
    Exactly(&'a Proof<M>, usize),
    /// What else that decides.
    Rest(&'a Proof<M>),
    Trial(&'a Trial<M>),
}

impl<M: Memory> Proof<M> {
    #[doc(hidden)]
    pub fn slide(&self, place: usize) -> Option<Slide<'_, M>> {
        let last = self.facts.len() - 1;
        let facts = (0..=last).filter(move |&fact| fact == last || !self.facts[fact].is_plain());
        let has_plain_mines = self.plain_mines > 0 || facts.clone().count() <= last;
        let mut stories = (has_plain_mines.then_some(Story::PlainMines(self)).into_iter())
            .chain(facts.map(|fact| Story::Fact(self, fact)))
            .chain(self.only_fact_with_a_rest().map(|fact| Story::Exactly(self, fact)))
            .chain(self.facts_with_a_rest().next().map(|_| Story::Rest(self)));
        let story = stories.nth(place)?;
        Some(Slide { story, place, count: place + 1 + stories.count() })
    }

    /// The cells that are decided once `fact` has been told. Of flags, only those that `lit` counts.
    fn tag_decided(&self, fact: usize, lit: usize, tag: Tagging<'_>) {
        let own = &self.facts[lit];
        for (cell, mark) in self.marks() {
            if matches!(mark, Mark::Plain | Mark::BesideAGiver)
                || (mark == Mark::Given && own.sees(cell))
            {
                tag(cell, Tag::Mine);
            }
        }
        for (earlier, decided) in
            self.facts[..=fact].iter().enumerate().filter(|(_, it)| it.decides())
        {
            let shown = if decided.bound() == Bound::Safe { Tag::Safe } else { Tag::Mine };
            self.cells_of(Group::of(earlier)).for_each(|cell| tag(cell, shown));
            // Its sentence counts its spare cells too.
            if shown == Tag::Mine {
                self.cells_of(Group::spare_to(earlier)).for_each(|cell| tag(cell, shown));
            }
        }
    }

    fn light(&self, fact: usize, tag: Tagging<'_>) {
        if self.facts[fact].number.is_some() {
            tag(self.facts[fact].centre, Tag::Lit);
        }
    }

    fn tag_groups(&self, fact: usize, tag: Tagging<'_>) {
        for group in self.groups().take_while(|group| group.fact <= fact) {
            if self.speaks_of(fact, group)
                || (self.facts[fact].number.is_some() && self.has_room_for(group, fact))
            {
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
                    if mark == Mark::Giver {
                        tag(cell, Tag::Lit);
                    } else if proof.shape().neighbours(cell).any(is_beside) {
                        tag(cell, Tag::Mine);
                    }
                }
            }
            Story::Fact(proof, fact) => {
                proof.tag_decided(fact, fact, tag);
                proof.tag_groups(fact, tag);
                proof.light(fact, tag);
            }
            Story::Exactly(proof, fact) => {
                let last = proof.facts.len() - 1;
                proof.tag_decided(last, last, tag);
                proof.tag_groups(fact, tag);
                proof.light(last, tag);
            }
            Story::Rest(proof) => {
                let last = proof.facts.len() - 1;
                let told = proof.only_fact_with_a_rest().unwrap_or(last);
                proof.tag_decided(last, told, tag);
                proof.tag_groups(told, tag);
                for fact in proof.facts_with_a_rest() {
                    let is_safe = proof.facts[fact].side == Side::AtMost;
                    let shown = if is_safe { Tag::Safe } else { Tag::Mine };
                    proof.rest_of(fact).for_each(|cell| tag(cell, shown));
                    proof.light(fact, tag);
                }
            }
            Story::Trial(trial) => trial.tag(self.place, tag),
        }
    }

    /// A cell that the sentences call the framed one.
    pub fn framed(&self) -> Option<Cell> {
        match self.story {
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
                write_plain_mines(f, proof.marked(Mark::Giver).count(), &|tag| self.tag(tag), names)
            }
            Story::Fact(proof, fact) => Sentence { proof, fact, names }.write(f),
            Story::Exactly(proof, fact) => rest::write_exactly(f, proof, fact, names),
            Story::Rest(proof) => rest::write(f, proof, names),
            Story::Trial(trial) => trial.write(f, self.place, names),
        }
    }
}

pub(super) fn write_plain_mines(
    f: &mut Formatter<'_>,
    numbers: usize,
    tags: &dyn Fn(Tagging<'_>),
    names: Naming<'_>,
) -> fmt::Result {
    if names.is_none() {
        let mut mines = 0;
        tags(&mut |_, tag| mines += u32::from(tag == Tag::Mine));
        return match (numbers, mines) {
            (1, 1) => f.write_str("The lit 1 touches only 1 covered cell, so that is a mine. We mark it."),
            (1, _) => write!(
                f,
                "The lit {mines} touches only {mines} covered cells, so they are mines. We mark them."
            ),
            _ => f.write_str(
                "First we mark the easy mines. Each lit number touches exactly as many covered cells as it shows, so all those cells are mines.",
            ),
        };
    }
    f.write_str(if numbers == 1 { "The number" } else { "Each number" })?;
    let list = |f: &mut Formatter<'_>, mut before: &str, wanted: Tag| {
        let mut result = Ok(());
        tags(&mut |cell, tag| {
            if let Some(name) = names.filter(|_| tag == wanted) {
                result = result.and_then(|()| f.write_str(before)).and_then(|()| name(f, cell));
                before = ", ";
            }
        });
        result
    };
    list(f, " at ", Tag::Lit)?;
    f.write_str(NO_CELL_TO_SPARE)?;
    f.write_str("each is a mine")?;
    list(f, ": ", Tag::Mine)?;
    f.write_str(".")
}

impl<M: Memory> fmt::Display for Slide<'_, M> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.write(f, None)
    }
}
