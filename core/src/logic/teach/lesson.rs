//! The techniques, in the order they are taught.

use core::fmt;
use core::str::FromStr;

use crate::logic::deal::Grade;

/// A technique, and the lesson that teaches it. They order as they are taught.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Lesson {
    /// `all-mines`: a number with just that many covered cells.
    AllMines,
    /// `all-safe`: a number that has its mines.
    AllSafe,
    /// `1-1`: two equal numbers, the cells of one lying within the other's.
    OneOne,
    /// `1-2`: the cells that two numbers share cannot hold all the mines of the larger.
    OneTwo,
    /// `reduction`: one of those two, once known mines are subtracted.
    Reduction,
    /// `1-2-1`: that row of numbers, or 1-2-2-1, along a wall.
    OneTwoOne,
    /// `holes`: a number in a dent, which shares the cells on its two sides.
    Holes,
    /// `triangles`: adjacent numbers that share three cells or more.
    Triangles,
    /// `counting`: the mine total.
    Counting,
    /// `three-numbers`: three numbers together.
    ThreeNumbers,
    /// `chains`: four numbers or more together.
    Chains,
    /// `guessing`: nothing is provable, so the odds decide.
    Guessing,
}

impl Lesson {
    /// Every lesson, in order.
    pub const ALL: &[Self] = &[
        Self::AllMines,
        Self::AllSafe,
        Self::OneOne,
        Self::OneTwo,
        Self::Reduction,
        Self::OneTwoOne,
        Self::Holes,
        Self::Triangles,
        Self::Counting,
        Self::ThreeNumbers,
        Self::Chains,
        Self::Guessing,
    ];

    /// The word that it displays as and is parsed from, such as `all-mines`.
    pub fn name(self) -> &'static str {
        match self {
            Self::AllMines => "all-mines",
            Self::AllSafe => "all-safe",
            Self::OneOne => "1-1",
            Self::OneTwo => "1-2",
            Self::Reduction => "reduction",
            Self::OneTwoOne => "1-2-1",
            Self::Holes => "holes",
            Self::Triangles => "triangles",
            Self::Counting => "counting",
            Self::ThreeNumbers => "three-numbers",
            Self::Chains => "chains",
            Self::Guessing => "guessing",
        }
    }

    /// Its heading, such as `All mines`.
    pub fn title(self) -> &'static str {
        match self {
            Self::AllMines => "All mines",
            Self::AllSafe => "All safe",
            Self::OneOne | Self::OneTwo | Self::OneTwoOne => self.name(),
            Self::Reduction => "Reduction",
            Self::Holes => "Holes",
            Self::Triangles => "Triangles",
            Self::Counting => "Counting",
            Self::ThreeNumbers => "Three numbers",
            Self::Chains => "Chains",
            Self::Guessing => "Guessing",
        }
    }

    /// The technique in a sentence or two for a beginner: at most 150 characters of ASCII.
    pub fn idea(self) -> &'static str {
        match self {
            Self::AllMines => {
                "A number counts the mines in the cells it touches, corners too. If it touches just that many covered cells, all are mines: flag them."
            }
            Self::AllSafe => {
                "Once all of a number's mines are flagged, its other cells are safe. Dig them one by one, or tap the number to dig them all: that is a chord."
            }
            Self::OneOne => {
                "If a second 1 touches every covered cell of a first 1, the two share one mine. So the second 1's other cells are safe."
            }
            Self::OneTwo => {
                "The cells that a 2 shares with a 1 hold one mine at most. If the 2 has just one other cell, that is a mine, and the 1's other cells are safe."
            }
            Self::Reduction => {
                "Take away the known mines that a number touches: a 3 with two such mines acts as a 1. Then look for a 1-1 or a 1-2."
            }
            Self::OneTwoOne => {
                "When each 2 touches just three covered cells in a row, 1-2-1 has a mine over each 1, and 1-2-2-1 over each 2. It works in any direction."
            }
            Self::Holes => {
                "A hole is a number between two covered cells. If those two are known to hold all the hole's mines, the hole's other cells are safe."
            }
            Self::Triangles => {
                "A triangle is three covered cells that two numbers both touch; four work too. If they hold all of a number's mines, its other cells are safe."
            }
            Self::Counting => {
                "Near the end, count the mines left. If separate groups of cells need them all, every other cell is safe."
            }
            Self::ThreeNumbers => {
                "If a number touches all of two separate groups, subtract their mines from it. What is left lies in its other cells."
            }
            Self::Chains => {
                "Work out how many mines a group of cells holds, and use that on the next number. Go on, number by number, until a cell is decided."
            }
            Self::Guessing => {
                "When nothing is sure, dig where a mine is least likely. It can still be a mine, but less often."
            }
        }
    }

    /// The grade of board that calls for it; `None` for guessing, which no graded board needs.
    pub fn grade(self) -> Option<Grade> {
        match self {
            Self::AllMines | Self::AllSafe => Some(Grade::Singles),
            Self::OneOne
            | Self::OneTwo
            | Self::Reduction
            | Self::OneTwoOne
            | Self::Holes
            | Self::Triangles => Some(Grade::Pairs),
            Self::ThreeNumbers | Self::Chains => Some(Grade::Chains),
            Self::Counting => Some(Grade::Counting),
            Self::Guessing => None,
        }
    }
}

impl fmt::Display for Lesson {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A text is not the name of a [`Lesson`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "use all-mines, all-safe, 1-1, 1-2, reduction, 1-2-1, holes, triangles, counting, \
     three-numbers, chains or guessing"
)]
#[non_exhaustive]
pub struct ParseLessonError;

impl FromStr for Lesson {
    type Err = ParseLessonError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |lesson: &Self| lesson.name().eq_ignore_ascii_case(text.trim());
        Self::ALL.iter().copied().find(named).ok_or(ParseLessonError)
    }
}
