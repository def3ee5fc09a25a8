//! The names of sizes, deals, grades and causes, and what they mean.

use core::fmt::{Display, from_fn};

use crate::activity::history::Ending;
use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::{Cell, Size};

pub const BBBV_MEANING: &str = "3BV is the fewest digs that clear the board. Efficiency is 3BV for every 100 taps that you made.";
pub const GRADES_MEANING: &str = "A grade is the hardest logic that a board needs. Graded boards are always no-guess, and keep their own records.";

/// Such as `B3`. After `Z` the columns go on with `AA`, as in a spreadsheet.
pub fn cell_name(cell: Cell) -> impl Display {
    from_fn(move |f| {
        let letter = |place: u32| char::from(b'A' + (place % 26) as u8);
        if let Some(first) = (cell.x / 26).checked_sub(1) {
            write!(f, "{}", letter(first))?;
        }
        write!(f, "{}{}", letter(cell.x), cell.y + 1)
    })
}

pub fn shape(size: Size) -> impl Display {
    from_fn(move |f| write!(f, "{}×{}", size.shape().width(), size.shape().height()))
}

pub fn board(size: Size) -> impl Display {
    let plural = if size.mines() == 1 { "" } else { "s" };
    from_fn(move |f| write!(f, "{}, {} mine{plural}", shape(size), size.mines()))
}

pub fn density(size: Size) -> impl Display {
    let percent = (size.mines() * 200 / size.shape().area() as u32).div_ceil(2).clamp(1, 99);
    from_fn(move |f| write!(f, "{percent}% of the cells are mines. Expert has 21%."))
}

/// Its name, or for a custom size its measures.
pub fn size_title(size: Size) -> impl Display {
    from_fn(move |f| match size.name() {
        Some(name) => f.write_str(name),
        None => board(size).fmt(f),
    })
}

pub fn size_name(size: Size) -> &'static str {
    size.name().unwrap_or("Custom")
}

/// What a loss came from, and the letters that make that plural.
pub fn cause(ending: Ending) -> (&'static str, &'static str) {
    match ending {
        Ending::Won => ("", ""),
        Ending::Mine => ("provable mine", "s"),
        Ending::WrongFlag => ("wrong flag", "s"),
        Ending::NeedlessGuess => ("needless guess", "es"),
        Ending::ForcedGuess => ("forced guess", "es"),
        Ending::UnavoidableGuess => ("unavoidable", ""),
        Ending::Forfeited => ("left unfinished", ""),
        Ending::NotJudged => ("not judged", ""),
    }
}

pub fn deal_name(deal: Option<Deal>) -> &'static str {
    match deal {
        Some(Deal::NoGuess) => "No-guess",
        Some(Deal::SafeStart) => "Safe start",
        Some(Deal::Classic) => "Classic",
        #[cfg(feature = "alloc")]
        Some(Deal::SafeCell) => "Safe cell",
        None => "Loaded",
    }
}

/// In one line of the settings.
pub fn deal_meaning(deal: Option<Deal>) -> &'static str {
    match deal {
        Some(Deal::NoGuess) => "Mines are laid so that logic alone can win.",
        Some(Deal::SafeStart) => "Random mines, but the first dig is safe.",
        Some(Deal::Classic) => "Random mines: even the first dig may lose.",
        #[cfg(feature = "alloc")]
        Some(Deal::SafeCell) => {
            "As in ranked play: the first dig is safe, but may open just one cell."
        }
        None => "The mines are those of an ID or a file.",
    }
}

pub fn grade_name(grade: Grade) -> &'static str {
    match grade {
        Grade::Singles => "Singles",
        Grade::Pairs => "Pairs",
        Grade::Chains => "Chains",
        Grade::Counting => "Counting",
    }
}

pub fn grade_meaning(grade: Option<Grade>) -> &'static str {
    match grade {
        None => "Boards come as they are dealt.",
        Some(Grade::Singles) => "One number at a time is always enough.",
        Some(Grade::Pairs) => "Somewhere you must read two numbers together.",
        Some(Grade::Chains) => "Somewhere you must read three or more numbers together.",
        Some(Grade::Counting) => "Somewhere you must count the mines that are left.",
    }
}

/// How a game's mines were laid, in a sentence or two.
pub fn deal_explained(deal: Option<Deal>, grade: Option<Grade>) -> impl Display {
    from_fn(move |f| match grade {
        Some(grade) => write!(f, "The grade is {grade}. {}", grade_meaning(Some(grade))),
        None => write!(f, "The deal is {}. {}", deal_name(deal), deal_meaning(deal)),
    })
}
