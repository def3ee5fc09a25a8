//! The parts that all sentences of proofs and trials share: plurals, lists and the names of cells.

use core::fmt::{self, Formatter};

use crate::logic::rules::Cell;

/// How to write a cell's name. `None` where there is a picture.
pub type Naming<'a> = Option<&'a dyn Fn(&mut Formatter<'_>, Cell) -> fmt::Result>;

/// The ending of a noun for `count` things.
pub(super) fn plural(count: u32) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// What comes before an item of a list.
pub(super) fn joint(place: usize, count: usize) -> &'static str {
    match place {
        0 => "",
        _ if place + 1 == count => " and ",
        _ => ", ",
    }
}

/// Such as "B3, B4 and C4". Nothing where there is a picture.
pub(super) fn write_cells(
    f: &mut Formatter<'_>,
    cells: &mut dyn Iterator<Item = Cell>,
    names: Naming<'_>,
) -> fmt::Result {
    let Some(name) = names else { return Ok(()) };
    let (mut cells, mut before) = (cells.peekable(), "");
    while let Some(cell) = cells.next() {
        f.write_str(if cells.peek().is_none() && !before.is_empty() { " and " } else { before })?;
        name(f, cell)?;
        before = ", ";
    }
    Ok(())
}

/// "this 2", or "the 2 at B3". `first` is the first letter.
pub(super) fn write_clue(
    f: &mut Formatter<'_>,
    first: char,
    (cell, number): (Cell, u32),
    names: Naming<'_>,
) -> fmt::Result {
    let Some(name) = names else { return write!(f, "{first}his {number}") };
    write!(f, "{first}he {number} at ")?;
    name(f, cell)
}
