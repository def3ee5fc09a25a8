//! How much logic a board takes.

use core::fmt;
use core::str::FromStr;

/// The least logic that opens every safe cell of a board from its start cell.
///
/// The player opens each cell that is proved safe, and remembers each proved mine. A grade proves
/// a cell if it is the same in every arrangement of mines that fits what the grade looks at. Each
/// grade includes those before it. As text: `singles`, `pairs`, `chains` or `counting`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grade {
    /// One number alone, or the mines left alone: none, or as many as the undecided cells.
    Singles,
    /// Any two numbers together, adjacent or not.
    Pairs,
    /// All the numbers together.
    Chains,
    /// All the numbers and the mine total.
    Counting,
}

impl Grade {
    /// Every grade, from the lowest.
    pub const ALL: &[Self] = &[Self::Singles, Self::Pairs, Self::Chains, Self::Counting];

    /// The word that it displays as.
    pub fn name(self) -> &'static str {
        match self {
            Self::Singles => "singles",
            Self::Pairs => "pairs",
            Self::Chains => "chains",
            Self::Counting => "counting",
        }
    }
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A text is not the name of a [`Grade`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("use singles, pairs, chains or counting")]
#[non_exhaustive]
pub struct ParseGradeError;

impl FromStr for Grade {
    type Err = ParseGradeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |grade: &Self| grade.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or(ParseGradeError)
    }
}
