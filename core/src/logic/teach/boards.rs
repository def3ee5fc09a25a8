//! The boards that each lesson begins with: the smallest that show its rule, each with one
//! sentence and one thing to do. A test proves what each claims.

use super::puzzle::{Cells, PUZZLE_CELLS};
use super::{Lesson, Puzzle, Tag};
use crate::logic::memory::Memory;
use crate::logic::rules::{Cell, Shape, Size, tile};
use crate::logic::solver::Solver;

/// A board that teaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(hidden)]
pub struct Example {
    /// Rows, parted by spaces: a digit is open, `.` covered, `*` a covered mine and `F` a flag.
    pub(crate) rows: &'static str,
    /// For the same cells: `!` a lit number, `c` one to chord, `A` to `C` a group, `d` a cell to
    /// dig, `o` one that is also framed, `f` one to flag, and `m` a mine that is sketched.
    pub(crate) marks: &'static str,
    pub sentence: &'static str,
}

const fn board(rows: &'static str, marks: &'static str, sentence: &'static str) -> Example {
    Example { rows, marks, sentence }
}

/// Digging, flagging and chording, for someone who has never played.
#[doc(hidden)]
pub static FIRST_STEPS: [Example; 3] = [
    board(
        "F.. .1. ...",
        ".o. .!. ...",
        "Covered cells may hide mines. A number counts the mines in the 8 cells around it. This 1's mine is under the flag, so the other 7 are safe.",
    ),
    board(
        "01*. 012. 001*",
        "..f. .!.. ....",
        "White cells are open and safe. The lit 1 touches just one covered cell, so that is its mine. Digging a mine loses the game, so we flag it.",
    ),
    board(
        "F.. 11. ...",
        ".dd .cd ddd",
        "The lit 1 has its flag, so you can dig all its other cells at once. That is a chord. Open every safe cell, and you win.",
    ),
];

static ALL_MINES: [Example; 2] = [
    board(
        "01*. 012. 001*",
        "..f. .!.. ....",
        "The lit 1 touches just one covered cell. That is its mine.",
    ),
    board("**.. 22.*", "ff.. !...", "The lit 2 touches just two covered cells. Both are mines."),
];
static ALL_SAFE: [Example; 2] = [
    board("F..* 11..", ".dd. .!d.", "The lit 1 has its flag, so its other cells are safe."),
    board(
        "FF.. 22.* ....",
        "..d. .cd. ddd.",
        "The lit 2 has both its flags, so a chord digs all its other cells at once.",
    ),
];
static ONE_ONE: [Example; 2] = [
    board(
        ".*..* 1111.",
        "AAd.. !!...",
        "The left lit 1 has its mine in one of the 2 cells called A. The right lit 1 touches both, so that is its mine too. Its other cell is safe.",
    ),
    board(
        "1. 1* 1. 1. .*",
        "!A !A .d .. ..",
        "The upper lit 1 has its mine in A. The lower touches all of A, so that is its mine too, and its third cell is safe.",
    ),
];
static ONE_TWO: [Example; 2] = [
    board(
        ".*.**. .122..",
        ".AAf.. .!!...",
        "The lit 1 allows only one mine in A. The lit 2 needs another, and has just one cell left for it.",
    ),
    board(
        ".*.F*. .122..",
        "dAA... d!!...",
        "The lit 2 has one flag, so its other mine is in A. That is the 1's mine too, so the 1's other cells are safe.",
    ),
];
static REDUCTION: [Example; 2] = [
    board(
        ".*..*. 22112. F1001*",
        "AAd... !!.... ......",
        "The left lit 2 has one flag, so its other mine is in A. The right lit 2 touches that flag and all of A, so has both mines. Its last cell is safe.",
    ),
    board(
        ".*..*. 11112. 00001*",
        "AAd... !!.... ......",
        "Now the same board without that flag and its mine. Both 2s become 1s, which share their mine in A. So read a 2 with one flag as a 1.",
    ),
];
static ONE_TWO_ONE: [Example; 6] = [
    board(
        ".*.*. 11211",
        ".AAf. .!!..",
        "The lit 1 allows only one mine in A. The 2 needs two, so its cell outside A is a mine.",
    ),
    board(
        ".*.*. 11211",
        ".fAA. ..!!.",
        "We took your flag off, to try from the right. The lit 1 allows only one mine in A. The 2 needs two, so its cell outside A is a mine.",
    ),
    board(
        ".F.F. 11211",
        "d.d.d .!!!.",
        "Here are both flags. The lit 1-2-1 has a mine over each lit 1. All three lit numbers now have their mines, so their other cells are safe.",
    ),
    board(
        "..**.. .1221.",
        ".AAf.. .!!...",
        "Now a 1-2-2-1. The lit 1 allows only one mine in A, so the lit 2's cell outside A is a mine.",
    ),
    board(
        "..**.. .1221.",
        "..fAA. ...!!.",
        "We took your flag off, to try from the right. The lit 1 allows one mine in A, so the lit 2's cell outside A is a mine.",
    ),
    board(
        "..FF.. .1221.",
        "dd..dd d!..!d",
        "Here are both flags. The 1-2-2-1 has a mine over each 2. Each lit 1 now has its mine, so its other cells are safe.",
    ),
];
static HOLES: [Example; 1] = [board(
    "*.... .*1.* *212*",
    ".ddd. .A!A. ..!..",
    "The upper 1 lies between two covered cells, called A. The lower 1 has its mine in A, so that is the upper 1's mine too. The cells above it are safe.",
)];
static TRIANGLES: [Example; 1] = [board(
    ".*.. 11.. 1... *..*",
    "AAd. !!d. .Ad. ....",
    "The left lit 1 has its mine in A. The right lit 1 touches all three A cells, so that is its mine too, and its other cells are safe.",
)];
static COUNTING: [Example; 1] = [board(
    ".*.** 1...2",
    "AAdBB !AdB!",
    "By the lit numbers, A holds 1 mine and B holds 2. That is 1 + 2 = 3, all the mines of this board. So the other cells are safe.",
)];
static THREE_NUMBERS: [Example; 2] = [
    board(
        "1*. .2. .*1",
        "!Ad A!B dB!",
        "The top 1 has its mine in A. The bottom 1 has its own in B. That is both mines of the 2, so its other cells are safe.",
    ),
    board(
        "1** .4. **1",
        "!Af A!B fB!",
        "A holds 1 and B holds 1. The 4 needs 4 - 1 - 1 = 2 more, and has just two cells left.",
    ),
];
static CHAINS: [Example; 2] = [
    board(
        "11 *. 22 .* 11 ..",
        "!. AA !. BB !. dd",
        "The top lit 1 has its mine in A. The lit 2 touches just A and B, so B holds 2 - 1 = 1. The lower 1 touches all of B, so its other cells are safe.",
    ),
    board(
        "11 *. 22 .* 22 *. 11 ..",
        "!. AA !. BB !. CC !. dd",
        "As before, A holds 1, and the upper 2 leaves 1 for B. The lower 2 leaves 2 - 1 = 1 for C. The last 1 touches all of C: its other cells are safe.",
    ),
];
static GUESSING: [Example; 7] = [
    board(
        "1*.1* 1..1.",
        "!AB!B .AB.B",
        "Nothing is sure. By the lit 1s, A has 1 mine in 2 cells, so each has a 50% chance of a mine. B has 1 in 4 cells, so each has a 25% chance.",
    ),
    board(
        "*1. 12. ..*",
        "m!. !.. ..m",
        "This board has 2 mines. Let us count the ways they could lie. Way 1, as sketched: both 1s share a mine, and the 2 has its other in the far corner.",
    ),
    board(
        ".1* 12. *..",
        ".!m !.. m..",
        "Or each 1 has a mine of its own, in one of the 2 cells that the other 1 does not touch. That makes 2 x 2 = 4 more ways. This is way 2.",
    ),
    board(".1* 12. .*.", ".!m !.. .m.", "Way 3: the left 1's mine moves to the right."),
    board(".1. 12* .*.", ".!. !.m .m.", "Way 4: the top 1's mine moves down."),
    board(".1. 12* *..", ".!. !.m m..", "Way 5, the last: the left 1's mine moves back."),
    board(
        ".1* 12. *..",
        "A.. ... ..B",
        "Only 1 of those 5 ways had mines on A and B, so each has a 20% chance of a mine. Each other cell had a mine in 2 of the 5, or 40%.",
    ),
];

impl Lesson {
    /// Its boards in order.
    #[doc(hidden)]
    pub fn examples(self) -> &'static [Example] {
        match self {
            Self::AllMines => &ALL_MINES,
            Self::AllSafe => &ALL_SAFE,
            Self::OneOne => &ONE_ONE,
            Self::OneTwo => &ONE_TWO,
            Self::Reduction => &REDUCTION,
            Self::OneTwoOne => &ONE_TWO_ONE,
            Self::Holes => &HOLES,
            Self::Triangles => &TRIANGLES,
            Self::Counting => &COUNTING,
            Self::ThreeNumbers => &THREE_NUMBERS,
            Self::Chains => &CHAINS,
            Self::Guessing => &GUESSING,
        }
    }
}

fn signs(picture: &str) -> impl Iterator<Item = u8> {
    picture.bytes().filter(|&sign| sign != b' ')
}

impl Example {
    pub fn size(&self) -> Size {
        let width = self.rows.bytes().take_while(|&sign| sign != b' ').count() as u32;
        let mines = signs(self.rows).filter(|sign| b"*F".contains(sign)).count() as u32;
        Size::preset(width, signs(self.rows).count() as u32 / width, mines)
    }

    /// The tile of each cell, row by row.
    pub fn tiles(&self) -> impl Iterator<Item = u8> {
        signs(self.rows).map(|sign| if b".*".contains(&sign) { tile::UNREVEALED } else { sign })
    }

    fn marks(&self) -> impl Iterator<Item = (Cell, u8)> {
        let shape: Shape = self.size().shape();
        signs(self.marks).enumerate().map(move |(index, sign)| (shape.cell(index), sign))
    }

    #[inline(never)]
    fn marked(&self, wanted: &'static [u8]) -> impl Iterator<Item = Cell> {
        self.marks().filter(|(_, sign)| wanted.contains(sign)).map(|(cell, _)| cell)
    }

    pub fn to_dig(&self) -> impl Iterator<Item = Cell> {
        self.marked(b"do")
    }

    pub fn to_flag(&self) -> impl Iterator<Item = Cell> {
        self.marked(b"f")
    }

    pub fn to_chord(&self) -> Option<Cell> {
        self.marked(b"c").next()
    }

    pub fn framed(&self) -> Option<Cell> {
        self.marked(b"o").next()
    }

    /// Whether it shows one way that the mines could lie, and asks for nothing.
    pub fn is_a_sketch(&self) -> bool {
        self.marked(b"m").next().is_some()
    }

    /// Its lit numbers, its groups and its sketched mines.
    pub fn tags(&self) -> impl Iterator<Item = (Cell, Tag)> {
        self.marks().filter_map(|(cell, sign)| match sign {
            b'!' | b'c' => Some((cell, Tag::Lit)),
            b'A'..=b'C' => Some((cell, Tag::Group(sign - b'A'))),
            b'm' => Some((cell, Tag::SupposedMine)),
            _ => None,
        })
    }

    /// With all that can be proved of it, and not only what it asks for.
    pub(crate) fn puzzle<M: Memory>(&self, lesson: Lesson, solver: &mut Solver<M>) -> Puzzle {
        let (mut tiles, mut mines): (_, Cells) = ([tile::UNREVEALED; PUZZLE_CELLS], 0);
        for (index, (shown, sign)) in self.tiles().zip(signs(self.rows)).enumerate() {
            // The solver trusts no flag, but a lesson vouches for its own.
            tiles[index] = if shown == tile::FLAG { tile::MINE } else { shown };
            mines |= Cells::from(b"*F".contains(&sign)) << index;
        }
        let mut puzzle =
            Puzzle { lesson, size: self.size(), tiles, mines, safe: 0, sure: 0, safest: 0 };
        // It need not suit the lesson as a puzzle must.
        let _suits = puzzle.find_answers(solver);
        puzzle
    }
}
