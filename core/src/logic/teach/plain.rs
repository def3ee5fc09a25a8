//! The sentences for mines that one number gives away.

use core::fmt::{self, Formatter};

use super::Proof;
use super::proof::Mark;
use super::slide::{Tag, Tagging};
use super::words::{Naming, plural, write_cells, write_clue};
use crate::logic::memory::Memory;
use crate::logic::rules::Cell;

/// The numbers that a proof's picture of such mines lights at once.
pub(super) const MOST_LIT: usize = 6;

const NO_CELL_TO_SPARE: &str = " touches only as many covered cells as it needs mines, so ";

/// A step's own sentence.
pub(super) fn write_plain_mine(
    f: &mut Formatter<'_>,
    giver_and_mine: Option<(Cell, Cell)>,
    names: Naming<'_>,
) -> fmt::Result {
    let (Some(name), Some((giver, mine))) = (names, giver_and_mine) else {
        return write!(f, "This number{NO_CELL_TO_SPARE}each is a mine.");
    };
    f.write_str("The number at ")?;
    name(f, giver)?;
    f.write_str(NO_CELL_TO_SPARE)?;
    name(f, mine)?;
    f.write_str(" is a mine.")
}

/// For a picture that lights all its numbers.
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
    write_tagged(f, " at ", Tag::Lit, tags, names)?;
    f.write_str(NO_CELL_TO_SPARE)?;
    f.write_str("each is a mine")?;
    write_tagged(f, ": ", Tag::Mine, tags, names)?;
    f.write_str(".")
}

/// The cells that a picture tags so, after `before`. Nothing if there are none.
fn write_tagged(
    f: &mut Formatter<'_>,
    mut before: &str,
    wanted: Tag,
    tags: &dyn Fn(Tagging<'_>),
    names: Naming<'_>,
) -> fmt::Result {
    let mut result = Ok(());
    tags(&mut |cell, tag| {
        if let Some(name) = names.filter(|_| tag == wanted) {
            result = result.and_then(|()| f.write_str(before)).and_then(|()| name(f, cell));
            before = ", ";
        }
    });
    result
}

/// For a picture in which one lit number stands for all.
pub(super) fn write_one_of_many<M: Memory>(
    f: &mut Formatter<'_>,
    proof: &Proof<M>,
    giver: Cell,
    names: Naming<'_>,
) -> fmt::Result {
    let is_a_mine = |&cell: &Cell| !matches!(proof.mark(cell), Mark::None | Mark::Giver);
    let mines = proof.shape().neighbours(giver).filter(is_a_mine).count() as u32;
    f.write_str("First we mark the easy mines. ")?;
    write_clue(f, 'T', (giver, mines), names)?;
    let verdict = if mines == 1 { "that is a mine" } else { "they are mines" };
    write!(f, " touches only {mines} covered cell{}, so {verdict}. ", plural(mines))?;
    f.write_str("Other numbers give the rest away like that")?;
    if names.is_some() {
        f.write_str(". They are all on ")?;
        let plain = proof.marks().filter(|(_, it)| matches!(it, Mark::Plain | Mark::BesideAGiver));
        write_cells(f, &mut plain.map(|(cell, _)| cell), names)?;
    }
    f.write_str(".")
}
