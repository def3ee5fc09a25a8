//! What one cell shows.

use crate::logic::rules::tile;
use crate::logic::solver::{Percent, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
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

/// What a step of a proof calls a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    None,
    /// The step is about it.
    Outlined,
    /// An earlier step is about it, which this one uses.
    Shaded,
}

/// A face and its marks in two bytes, as the device keeps two for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(2))]
pub struct Look {
    /// Up to 100 a percentage, from `OPEN` a number, and from `PLAIN` a place in `PLAIN_FACES`.
    face: u8,
    /// From the lowest bit: the role, three bits that are the front end's own, and the part.
    pub(crate) marks: u8,
}

const OPEN: u8 = 101;
const PLAIN: u8 = 110;
static PLAIN_FACES: [Face; 6] =
    [Face::Covered, Face::Start, Face::Flag, Face::WrongFlag, Face::Mine, Face::Exploded];
const ROLE_BITS: u8 = 0x07;

impl Look {
    #[inline(always)]
    pub const fn plain(face: Face) -> Self {
        let face = match face {
            Face::Odds(Percent(percent)) => percent,
            Face::Open(number) => OPEN + number,
            Face::Covered => PLAIN,
            Face::Start => PLAIN + 1,
            Face::Flag => PLAIN + 2,
            Face::WrongFlag => PLAIN + 3,
            Face::Mine => PLAIN + 4,
            Face::Exploded => PLAIN + 5,
        };
        Self { face, marks: 0 }
    }

    #[inline(always)]
    pub fn has_face(self, face: Face) -> bool {
        self.face == Self::plain(face).face
    }

    /// A number that only equal faces share.
    #[inline(always)]
    pub fn face_code(self) -> u8 {
        self.face
    }

    pub fn face(self) -> Face {
        match self.face {
            ..OPEN => Face::Odds(Percent(self.face)),
            OPEN..PLAIN => Face::Open(self.face - OPEN),
            PLAIN.. => PLAIN_FACES[usize::from(self.face - PLAIN)],
        }
    }

    pub fn role(self) -> Role {
        Role::numbered(self.marks & ROLE_BITS)
    }

    #[inline(always)]
    pub fn with_role(self, role: Role) -> Self {
        Self { marks: self.marks & !ROLE_BITS | role as u8, ..self }
    }

    pub fn with_part(self, part: Part) -> Self {
        Self { marks: self.marks | (part as u8) << 6, ..self }
    }

    pub fn part(self) -> Part {
        match self.marks >> 6 {
            0 => Part::None,
            1 => Part::Outlined,
            _ => Part::Shaded,
        }
    }
}
