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
    /// Covered, and in a lettered group.
    Grouped(Member),
    /// Covered, and only supposed to be so.
    SupposedMine,
    SupposedSafe,
}

/// A cell of a lettered group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Member {
    /// From 0 for A.
    pub letter: u8,
    /// A bit for each side on which the group goes on: left, above, right and below.
    pub joins: u8,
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
            Self::Flag | Self::WrongFlag => tile::FLAG,
            Self::Open(number) => b'0' + number,
            Self::Mine | Self::Exploded => tile::MINE,
            _ => tile::UNREVEALED,
        }
    }
}

/// A face and its marks in two bytes, as the device keeps two for each cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(2))]
pub struct Look {
    /// Up to 100 a percentage, from `OPEN` a number, from `PLAIN` a place in `PLAIN_FACES`, and
    /// from `GROUPED` the joins and the low bits of a letter.
    face: u8,
    /// From the lowest bit: the role, three bits that are the front end's own, and the high bits
    /// of a letter.
    pub(crate) marks: u8,
}

const OPEN: u8 = 101;
const PLAIN: u8 = 110;
const GROUPED: u8 = 128;
static PLAIN_FACES: [Face; 8] = [
    Face::Covered,
    Face::Start,
    Face::Flag,
    Face::WrongFlag,
    Face::Mine,
    Face::Exploded,
    Face::SupposedMine,
    Face::SupposedSafe,
];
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
            Face::SupposedMine => PLAIN + 6,
            Face::SupposedSafe => PLAIN + 7,
            Face::Grouped(Member { letter, joins }) => {
                return Self { face: GROUPED | (letter & 7) << 4 | joins, marks: letter >> 3 << 6 };
            }
        };
        Self { face, marks: 0 }
    }

    #[inline(always)]
    pub fn has_face(self, face: Face) -> bool {
        self.face == Self::plain(face).face
    }

    #[inline(always)]
    pub(super) fn is_grouped(self) -> bool {
        self.face >= GROUPED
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
            PLAIN..GROUPED => PLAIN_FACES[usize::from(self.face - PLAIN)],
            GROUPED.. => Face::Grouped(Member {
                letter: self.face >> 4 & 7 | self.marks >> 6 << 3,
                joins: self.face & 15,
            }),
        }
    }

    pub fn role(self) -> Role {
        Role::numbered(self.marks & ROLE_BITS)
    }

    #[inline(always)]
    pub fn with_role(self, role: Role) -> Self {
        Self { marks: self.marks & !ROLE_BITS | role as u8, ..self }
    }
}
