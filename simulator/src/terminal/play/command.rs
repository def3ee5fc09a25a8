//! What a line typed during a game means.

use mines_core::rules::{Cell, Move, Shape};

use crate::exit::excerpt;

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Move(Move),
    /// A verb whose cell is to follow on the next line.
    Verb(Verb),
    Hint,
    Help,
}

pub fn cell_name(cell: Cell) -> String {
    format!("{}{}", char::from(b'A' + cell.x as u8), cell.y + 1)
}

/// `line` is trimmed and in lower case. A cell on its own gets the `waiting` verb, or is revealed.
pub fn parse(line: &str, waiting: Option<Verb>, shape: Shape) -> Result<Command, String> {
    let (letters, rest) =
        line.split_at(line.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(line.len()));
    let (verb, cell) = match (letters, Verb::named(letters)) {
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
    let (column, row) = coordinates(cell).ok_or_else(|| {
        format!("{} is not a move. Type r B3 to reveal, f B3 to flag, or help.", excerpt(line))
    })?;
    let cell = Cell::new(column.wrapping_sub(1), row.wrapping_sub(1));
    if !shape.contains(cell) {
        let last = Cell::new(shape.width() - 1, shape.height() - 1);
        return Err(format!(
            "That cell is off the board, which runs from A1 to {}.",
            cell_name(last)
        ));
    }
    Ok(Command::Move(verb.on(cell)))
}

/// The column and row, counted from 1, of `b3`, `b 3`, `2 3` or `(2,3)`.
fn coordinates(text: &str) -> Option<(u32, u32)> {
    let is_separator = |letter: char| letter.is_whitespace() || "(),".contains(letter);
    let text = text.trim_matches(is_separator);
    let number = |text: &str| {
        let digits = text.trim_matches(is_separator);
        (!digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit()))
            .then(|| digits.parse().unwrap_or(u32::MAX))
    };
    match text.bytes().next()? {
        letter @ b'a'..=b'z' => Some((u32::from(letter - b'a') + 1, number(&text[1..])?)),
        _ => {
            text.split_once(is_separator).and_then(|(column, row)| number(column).zip(number(row)))
        }
    }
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
            assert_eq!(parsed(line, None), Ok(Command::Move(Move::Dig(b3))), "{line}");
        }
        for (line, waiting) in
            [("f b3", None), ("fb3", None), ("b3", Some(Verb::Flag)), ("f 2 3", Some(Verb::Reveal))]
        {
            assert_eq!(parsed(line, waiting), Ok(Command::Move(Move::Flag(b3))), "{line}");
        }
    }

    #[test]
    fn column_f_is_not_the_verb() {
        let f10 = Cell::new(5, 9);
        assert_eq!(parsed("f10", None), Ok(Command::Move(Move::Dig(f10))));
        assert_eq!(parsed("f f10", None), Ok(Command::Move(Move::Flag(f10))));
        assert_eq!(parsed("f 10", Some(Verb::Flag)), Ok(Command::Move(Move::Flag(f10))));
        assert!(parsed("f 10", None).is_err(), "half a flag move must not dig");
    }

    #[test]
    fn bad_moves_say_why() {
        for line in ["j1", "a13", "a0", "0 1", "a99999999999"] {
            assert!(parsed(line, None).unwrap_err().contains("A1 to I12"), "{line}");
        }
        for line in ["r b", "é3", "3", "r -1 2", "b3 b4"] {
            assert!(parsed(line, None).unwrap_err().contains("not a move"), "{line}");
        }
    }
}
