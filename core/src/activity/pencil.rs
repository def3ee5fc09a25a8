//! Trying a thought out: marks that suppose a cell a mine or safe, and what follows from them.

use alloc::vec::Vec;

use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Position};
use crate::logic::teach::{Tag, Tagging, Trial};

#[derive(Clone, Debug)]
pub struct Pencil<M: Memory> {
    /// Each cell, and whether it is supposed a mine.
    pub(super) marks: Vec<(Cell, bool)>,
    /// Marks alone tell the player nothing. Following them out does.
    pub(super) follows: bool,
    pub(super) trial: Option<Trial<M>>,
}

impl<M: Memory> Pencil<M> {
    pub(super) fn new() -> Self {
        Self { marks: Vec::new(), follows: false, trial: None }
    }

    /// A covered cell becomes a supposed mine, then safe, and then has no mark.
    pub(super) fn turn(&mut self, cell: Cell, position: Position<'_>) {
        if !position.size().shape().contains(cell) || position.number(cell).is_some() {
            return;
        }
        match self.marks.iter().position(|&(marked, _)| marked == cell) {
            None => self.marks.push((cell, true)),
            Some(place) if self.marks[place].1 => self.marks[place].1 = false,
            Some(place) => _ = self.marks.remove(place),
        }
        if self.follows {
            self.follow(position);
        }
    }

    pub(super) fn follow(&mut self, position: Position<'_>) {
        self.follows = true;
        self.trial = Trial::follow(position, &self.marks);
    }

    pub(super) fn tag(&self, tag: Tagging<'_>) {
        match &self.trial {
            Some(trial) => trial.tag_all(tag),
            None => self.marks.iter().for_each(|&(cell, is_mine)| {
                tag(cell, if is_mine { Tag::SupposedMine } else { Tag::SupposedSafe })
            }),
        }
    }

    /// The cells that the player has marked.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.marks.iter().map(|&(cell, _)| cell)
    }
}
