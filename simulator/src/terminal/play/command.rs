//! What a line typed during a game means.

use mines_core::rules::{Cell, Move, Shape};

use crate::exit::excerpt;

/// No board has more, so a longer list was not meant as a move.
const MOST_CELLS: usize = (super::LONGEST_SIDE * super::LONGEST_SIDE) as usize;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verb {
    Reveal,
    Flag,
    Chord,
}

impl Verb {
    fn named(word: &str) -> Option<Self> {
        match word {
            "r" | "reveal" | "dig" => Some(Self::Reveal),
            "f" | "flag" => Some(Self::Flag),
            "c" | "chord" => Some(Self::Chord),
            _ => None,
        }
    }

    fn on(self, cell: Cell) -> Move {
        match self {
            Self::Reveal => Move::Dig(cell),
            Self::Flag => Move::Flag(cell),
            Self::Chord => Move::Chord(cell),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// One verb on each of the cells, in the order typed.
    Moves(Vec<Move>),
    /// A verb whose cell is to follow on the next line.
    Verb(Verb),
    Hint,
    Help,
}

pub fn cell_name(cell: Cell) -> String {
    mines_core::activity::words::cell_name(cell).to_string()
}

/// `line` is trimmed and in lower case. Cells on their own get the `waiting` verb, or are revealed.
pub fn parse(line: &str, waiting: Option<Verb>, shape: Shape) -> Result<Command, String> {
    let (letters, rest) =
        line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()));
    let (verb, cells) = match (letters, Verb::named(letters)) {
        ("hint", _) if rest.is_empty() => return Ok(Command::Hint),
        _ if ["help", "?"].contains(&line) => return Ok(Command::Help),
        (_, Some(verb)) if rest.is_empty() => return Ok(Command::Verb(verb)),
        // A row straight after the letter makes it a column: F3 is a cell.
        (_, Some(verb))
            if !rest.starts_with(|c: char| c.is_ascii_digit())
                && (waiting.is_none() || coordinates(rest).is_some()) =>
        {
            (verb, rest)
        }
        _ => match letters.get(..1).and_then(Verb::named).filter(|_| letters.len() == 2) {
            Some(verb) => (verb, &line[1..]),
            None => (waiting.unwrap_or(Verb::Reveal), line),
        },
    };
    let places = coordinates(cells).ok_or_else(|| {
        format!("{} is not a move. Type r B3 to reveal, f B3 to flag, or help.", excerpt(line))
    })?;
    let cell = |&(column, row): &(u32, u32)| Cell::new(column.wrapping_sub(1), row.wrapping_sub(1));
    if !places.iter().all(|place| shape.contains(cell(place))) {
        let which = if places.len() == 1 { "That cell" } else { "One of those cells" };
        let last = cell_name(Cell::new(shape.width() - 1, shape.height() - 1));
        return Err(format!("{which} is off the board, which runs from A1 to {last}."));
    }
    Ok(Command::Moves(places.iter().map(|place| verb.on(cell(place))).collect()))
}

/// The columns and rows, counted from 1, of one or more cells such as `b3`, `b 3`, `2 3` or `(2,3)`.
fn coordinates(text: &str) -> Option<Vec<(u32, u32)>> {
    let mut places = Vec::new();
    let mut rest = text.trim_matches(is_separator);
    while let Some(first) = rest.bytes().next() {
        let (column, after_column) = match first {
            b'a'..=b'z' => (u32::from(first - b'a') + 1, &rest[1..]),
            _ => leading_number(rest)?,
        };
        let (row, after_row) = leading_number(after_column.trim_start_matches(is_separator))?;
        places.push((column, row));
        if places.len() > MOST_CELLS {
            return None;
        }
        rest = after_row.trim_start_matches(is_separator);
    }
    (!places.is_empty()).then_some(places)
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || "(),;".contains(letter)
}

/// The number that `text` starts with, and what follows it.
fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (digits.parse().unwrap_or(u32::MAX), rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(line: &str, waiting: Option<Verb>) -> Result<Command, String> {
        parse(line, waiting, Shape::new(9, 12).unwrap())
    }

    #[test]
    fn every_way_to_type_a_move() {
        let b3 = Cell::new(1, 2);
        for line in ["r b3", "b3", "b 3", "r 2 3", "r   b 3", "rb3", "reveal (2,3)", "2 3", "r\tb3"]
        {
            assert_eq!(parsed(line, None), Ok(Command::Moves(vec![Move::Dig(b3)])), "{line}");
        }
        for (line, waiting) in
            [("f b3", None), ("fb3", None), ("b3", Some(Verb::Flag)), ("f 2 3", Some(Verb::Reveal))]
        {
            assert_eq!(parsed(line, waiting), Ok(Command::Moves(vec![Move::Flag(b3)])), "{line}");
        }
    }

    #[test]
    fn one_verb_serves_several_cells() {
        let cells = [Cell::new(1, 2), Cell::new(5, 9)];
        for line in ["b3 f10", "r b3, f10", "rb3f10", "r 2 3 6 10", "(2,3); (6,10)", "b 3 f 10"] {
            assert_eq!(
                parsed(line, None),
                Ok(Command::Moves(cells.map(Move::Dig).into())),
                "{line}"
            );
        }
        for (line, waiting) in [("f b3 f10", None), ("b3 f10", Some(Verb::Flag))] {
            assert_eq!(parsed(line, waiting), Ok(Command::Moves(cells.map(Move::Flag).into())));
        }
    }

    #[test]
    fn column_f_is_not_the_verb() {
        let f10 = Cell::new(5, 9);
        assert_eq!(parsed("f10", None), Ok(Command::Moves(vec![Move::Dig(f10)])));
        assert_eq!(parsed("f f10", None), Ok(Command::Moves(vec![Move::Flag(f10)])));
        assert_eq!(parsed("f 10", Some(Verb::Flag)), Ok(Command::Moves(vec![Move::Flag(f10)])));
        assert!(parsed("f 10", None).is_err(), "half a flag move must not dig");
    }

    #[test]
    fn bad_moves_say_why() {
        for line in ["j1", "a13", "a0", "0 1", "a99999999999", "a1 j1"] {
            assert!(parsed(line, None).unwrap_err().contains("A1 to I12"), "{line}");
        }
        for line in ["r b", "é3", "3", "r -1 2", "b3 4", "f b3 r b4"] {
            assert!(parsed(line, None).unwrap_err().contains("not a move"), "{line}");
        }
    }
}
