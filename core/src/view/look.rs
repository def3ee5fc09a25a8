//! Everything that affects a tile's pixels. The painter gets no game, so nothing can go stale.

use crate::rules::tile;
use crate::solver::{Percent, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Face {
    Covered,
    Start,
    Odds(Percent),
    Flag,
    WrongFlag,
    Open(u8),
    Mine,
    Exploded,
}

impl Face {
    #[inline]
    pub fn of(tile: u8) -> Self {
        match tile {
            tile::UNREVEALED => Self::Covered,
            tile::FLAG => Self::Flag,
            tile::MINE => Self::Exploded,
            digit => Self::Open(digit - b'0'),
        }
    }

    pub fn tile(self) -> u8 {
        match self {
            Self::Covered | Self::Start | Self::Odds(_) => tile::UNREVEALED,
            Self::Flag | Self::WrongFlag => tile::FLAG,
            Self::Open(number) => b'0' + number,
            Self::Mine | Self::Exploded => tile::MINE,
        }
    }
}

/// What the stylus or the keyboard's cursor is doing to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    None,
    Over,
    /// Held long enough: lifting will place or remove a flag.
    Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Look {
    pub face: Face,
    pub role: Role,
    pub aim: Aim,
}

impl Look {
    pub const fn plain(face: Face) -> Self {
        Self { face, role: Role::None, aim: Aim::None }
    }

    /// A number that only equal looks share, which is quicker to compare.
    #[inline]
    pub fn key(self) -> u16 {
        let face = match self.face {
            Face::Odds(Percent(percent)) => percent,
            Face::Open(number) => 101 + number,
            Face::Covered => 110,
            Face::Start => 111,
            Face::Flag => 112,
            Face::WrongFlag => 113,
            Face::Mine => 114,
            Face::Exploded => 115,
        };
        u16::from(face) << 8 | (self.role as u16) << 2 | self.aim as u16
    }
}
