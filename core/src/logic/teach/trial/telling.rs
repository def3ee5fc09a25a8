//! A trial's pictures and sentences.

use core::fmt::{self, Formatter};

use super::{Break, Consequence, FIRST_MOVE, SUPPOSED_MINE, SUPPOSED_SAFE, Trial};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;
use crate::logic::teach::plain::write_plain_mines;
use crate::logic::teach::slide::{Tag, Tagging};
use crate::logic::teach::words::{Naming, plural, write_cells, write_clue};

/// What one picture of a trial tells.
#[derive(PartialEq)]
enum Scene {
    PlainMines,
    Supposition,
    Move(usize),
    Break,
}

impl<M: Memory> Trial<M> {
    pub(in crate::logic::teach) fn slides(&self) -> usize {
        usize::from(self.plain_moves > 0) + self.moves.len() - self.plain_moves + 2
    }

    fn scene(&self, slide: usize) -> Scene {
        match slide.checked_sub(usize::from(self.plain_moves > 0)) {
            None => Scene::PlainMines,
            Some(0) => Scene::Supposition,
            Some(later) if self.plain_moves + later <= self.moves.len() => {
                Scene::Move(self.plain_moves + later - 1)
            }
            Some(_) => Scene::Break,
        }
    }

    pub(in crate::logic::teach) fn framed(&self, slide: usize) -> Option<Cell> {
        (self.scene(slide) != Scene::PlainMines).then_some(self.cell)
    }

    /// The suppositions, and what that many moves have decided.
    fn tag_cells(&self, moves: usize, with_suppositions: bool, tag: Tagging<'_>) {
        for (index, &by) in self.deciders.iter().enumerate() {
            let shown = match (by, by.checked_sub(FIRST_MOVE).map(usize::from)) {
                (_, Some(place)) if place < self.plain_moves => Tag::Mine,
                (_, Some(place)) if place >= moves => continue,
                (SUPPOSED_MINE | SUPPOSED_SAFE, _) if !with_suppositions => continue,
                (SUPPOSED_MINE | SUPPOSED_SAFE | FIRST_MOVE.., _) if self.is_a_mine(by) => {
                    Tag::SupposedMine
                }
                (SUPPOSED_SAFE | FIRST_MOVE.., _) => Tag::SupposedSafe,
                _ => continue,
            };
            tag(self.size.shape().cell(index), shown);
        }
    }

    pub(in crate::logic::teach) fn tag(&self, slide: usize, tag: Tagging<'_>) {
        let (moves, lit) = match self.scene(slide) {
            Scene::PlainMines => (0, 0..self.plain_moves),
            Scene::Supposition => (0, 0..0),
            Scene::Move(place) => (place + 1, place..place + 1),
            Scene::Break => return self.tag_all(tag),
        };
        self.tag_cells(moves, self.scene(slide) != Scene::PlainMines, tag);
        for cell in self.moves[lit].iter().filter_map(|it| self.cell_of(it.clue)) {
            tag(cell, Tag::Lit);
        }
    }

    /// All of it in one picture. Plain mines show only where it has counted them.
    pub fn tag_all(&self, tag: Tagging<'_>) {
        let clues = || {
            self.moves[self.plain_moves..]
                .iter()
                .map(|it| it.clue)
                .chain(self.broken.map(|it| it.clue))
        };
        self.tag_cells(self.moves.len(), true, &mut |cell, shown| {
            let sees_it = |clue| self.cell_of(clue).is_none_or(|number| number.distance(cell) <= 2);
            if shown != Tag::Mine || clues().any(sees_it) {
                tag(cell, shown);
            }
        });
        if let Some(Some(number)) = self.broken() {
            tag(number, Tag::Broken);
        }
    }

    pub(in crate::logic::teach) fn write(
        &self,
        f: &mut Formatter<'_>,
        slide: usize,
        names: Naming<'_>,
    ) -> fmt::Result {
        let write_cell = |f: &mut Formatter<'_>| match names {
            Some(name) => name(f, self.cell),
            None => f.write_str("the framed cell"),
        };
        match self.scene(slide) {
            Scene::PlainMines => {
                write_plain_mines(f, self.plain_moves, &|tag| self.tag(slide, tag), names)
            }
            Scene::Supposition => {
                f.write_str("Suppose that ")?;
                write_cell(f)?;
                f.write_str(" were a mine. We follow what that would mean, until a number breaks.")
            }
            Scene::Move(place) => Consequence { trial: self, place }.write(f, names),
            Scene::Break => {
                self.write_break(f, names)?;
                f.write_str(" That cannot be, so ")?;
                write_cell(f)?;
                f.write_str(" is no mine: it is safe.")
            }
        }
    }

    /// Nothing if no clue breaks.
    pub fn write_break(&self, f: &mut Formatter<'_>, names: Naming<'_>) -> fmt::Result {
        let Some(Break { clue, needs, has }) = self.broken else { return Ok(()) };
        f.write_str("Then ")?;
        let number = self.cell_of(clue);
        match number {
            Some(cell) => write_clue(f, 't', (cell, needs), names)?,
            None => write!(f, "the board, which has {needs} mine{},", plural(needs))?,
        }
        let verb = match (has > needs, number) {
            (true, Some(_)) => "touch",
            (true, None) => "hold",
            (false, _) => "have room for only",
        };
        write!(f, " would {verb} {has} mine{}.", plural(has))
    }
}

impl<M: Memory> Consequence<'_, M> {
    pub fn write(self, f: &mut Formatter<'_>, names: Naming<'_>) -> fmt::Result {
        let own = self.trial.moves[self.place];
        let is_plain = self.place < self.trial.plain_moves;
        f.write_str(if is_plain { "In any case, " } else { "Then " })?;
        match self.clue() {
            Some(cell) => write_clue(f, 't', (cell, own.number.into()), names)?,
            None => write!(f, "the board, which has {} in all,", self.trial.size.mines())?,
        }
        let is_one = self.cells().nth(1).is_none();
        f.write_str(match (own.mines, is_plain) {
            (true, true) => " needs every cell that it touches, so ",
            (true, false) => " would need every cell that it has left, so ",
            (false, _) if own.number == 1 => " would have its mine, so ",
            (false, _) => " would have all its mines, so ",
        })?;
        write_cells(f, &mut self.cells(), names)?;
        if names.is_none() {
            f.write_str(if is_one { "its last cell" } else { "its other cells" })?;
        }
        f.write_str(match (is_plain, is_one) {
            (true, true) => " is",
            (true, false) => " are",
            (false, _) => " would be",
        })?;
        f.write_str(match (own.mines, is_one) {
            (true, true) => " a mine.",
            (true, false) => " mines.",
            (false, _) => " safe.",
        })
    }
}
