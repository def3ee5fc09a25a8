//! A shape with a number of mines, and the sizes that have names.

use core::fmt;
use core::str::FromStr;

use super::{BoardError, Shape};

pub(crate) const PRESETS: [(&str, Size); 5] = [
    ("Easy", Size::EASY),
    ("Hard", Size::HARD),
    ("Beginner", Size::BEGINNER),
    ("Intermediate", Size::INTERMEDIATE),
    ("Expert", Size::EXPERT),
];

/// A shape and a number of mines that fits in it. As text: a name such as `easy`, or `30x16n99`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub(super) shape: Shape,
    pub(super) mines: u32,
}

impl Size {
    /// 7x7 with 12 mines.
    pub const EASY: Self = Self::preset(7, 7, 12);
    /// 9x9 with 18 mines.
    pub const HARD: Self = Self::preset(9, 9, 18);
    /// 9x9 with 10 mines.
    pub const BEGINNER: Self = Self::preset(9, 9, 10);
    /// 16x16 with 40 mines.
    pub const INTERMEDIATE: Self = Self::preset(16, 16, 40);
    /// 30x16 with 99 mines.
    pub const EXPERT: Self = Self::preset(30, 16, 99);

    pub(crate) const fn preset(width: u32, height: u32, mines: u32) -> Self {
        Self { shape: Shape { width, height }, mines }
    }

    /// Fails if a side is 0 or the mines do not fit.
    pub fn new(width: u32, height: u32, mines: u32) -> Result<Self, BoardError> {
        let shape = Shape::new(width, height)?;
        if mines as usize > shape.area() {
            return Err(BoardError::TooManyMines { mines, cells: shape.area() });
        }
        Ok(Self { shape, mines })
    }

    /// The width and height.
    pub const fn shape(self) -> Shape {
        self.shape
    }

    /// The number of mines.
    pub const fn mines(self) -> u32 {
        self.mines
    }

    /// `Easy`, `Hard`, `Beginner`, `Intermediate` or `Expert`, if this is one of them.
    pub fn name(self) -> Option<&'static str> {
        PRESETS.iter().find(|(_, size)| *size == self).map(|(name, _)| *name)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}n{}", self.shape, self.mines)
    }
}

/// Why a text is not a [`Size`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseSizeError {
    /// Neither a name nor `WxHnM`.
    #[error("use easy, hard, beginner, intermediate, expert, or WxHnM such as 30x16n99")]
    Malformed,
    /// Well formed, but no such board exists.
    #[error(transparent)]
    Impossible(#[from] BoardError),
}

impl FromStr for Size {
    type Err = ParseSizeError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if let Some((_, size)) = PRESETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(*size);
        }
        let numbers = || {
            let (width, rest) = text.split_once(['x', 'X'])?;
            let (height, mines) = rest.split_once(['n', 'N'])?;
            Some((width.parse().ok()?, height.parse().ok()?, mines.parse().ok()?))
        };
        let (width, height, mines) = numbers().ok_or(ParseSizeError::Malformed)?;
        Ok(Self::new(width, height, mines)?)
    }
}
