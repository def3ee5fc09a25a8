//! The clicks that did nothing, and the flags and chords that did not pay.
//!
//! A flag or a chord is blamed only for what showed at the time: never for an opening that the
//! player could not foresee, nor for a game that ended before it could pay.

use std::collections::HashMap;

use mines_core::Heap;
use mines_core::rules::{Board, Cell, Layout, Move, State, tile};
use mines_formats::{Replay, Worth};

use super::technique::{dug_by, left_to_open};

/// A way to spend a click for nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Waste {
    /// A chord that opened nothing.
    EmptyChord,
    /// A dig on an open cell, on a flag or beside the board.
    EmptyDig,
    /// A right click that changed nothing.
    EmptyFlag,
    /// A flag that was taken off, or put on again.
    Reflag,
    /// A right flag that no chord used, and that had no good chord in sight.
    IdleFlag,
    /// A chord that, with the flags placed for it alone, took more clicks than digging its cells.
    DearChord,
}

impl Waste {
    /// What the coach holds against one of a replay's clicks, if anything.
    pub fn of_click(layout: &Layout<Heap>, replay: &Replay, click: usize) -> Option<Self> {
        let board = Board::new(layout.clone()).ok().filter(|_| replay.mismatch.is_none())?;
        let blamed = Clicks::of(board, replay)?.blamed;
        blamed.into_iter().find(|&(at, ..)| at == click).map(|(.., waste)| waste)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Clicks {
    pub all: u32,
    /// Those that were not effective, a fatal one too.
    pub wasted: u32,
    pub zini: u32,
    pub is_won: bool,
    /// Each with its place among the replay's clicks and its time, in order.
    pub blamed: Vec<(usize, i64, Waste)>,
}

struct Flag {
    click: usize,
    /// The numbers beside it that then had two cells or more to open, so that a chord could pay.
    hopes: Vec<Cell>,
    chords: u32,
}

struct Chord {
    click: usize,
    number: Cell,
    flags: Vec<Cell>,
    dug: usize,
}

impl Clicks {
    pub fn of(mut board: Board<Heap>, replay: &Replay) -> Option<Self> {
        let worths = replay.worth(board.layout()).ok()?;
        let count = |worth| worths.iter().filter(|it| **it == worth).count() as u32;
        let (mut blamed, mut flags, mut chords) = (Vec::new(), HashMap::new(), Vec::new());
        let mut flag_clicks = HashMap::<Cell, u32>::new();
        for &(_, action) in &replay.clicks {
            if let Move::Flag(cell) = action {
                *flag_clicks.entry(cell).or_default() += 1;
            }
        }
        for (click, (&(_, action), &worth)) in replay.clicks.iter().zip(&worths).enumerate() {
            let (position, around) = (board.position(), board.shape().neighbours(action.cell()));
            match (worth, action) {
                (Worth::Effective, Move::Flag(cell)) => {
                    let hopes = around.filter(|&it| left_to_open(position, it) >= 2).collect();
                    flags.insert(cell, Flag { click, hopes, chords: 0 });
                }
                (Worth::Effective, Move::Chord(number)) => {
                    let flags = around.filter(|&it| board.tile(it) == Some(tile::FLAG)).collect();
                    chords.push(Chord {
                        click,
                        number,
                        flags,
                        dug: dug_by(position, action).len(),
                    });
                }
                _ => {}
            }
            let changed = board.apply(action);
            // Only the hidden mines tell a wrong flag that stayed from a right one.
            let is_a_flag_that_stayed =
                changed && matches!(action, Move::Flag(cell) if flag_clicks[&cell] == 1);
            if worth == Worth::Wasted && board.state() != State::Lost && !is_a_flag_that_stayed {
                let waste = match action {
                    Move::Chord(_) => Waste::EmptyChord,
                    Move::Dig(_) => Waste::EmptyDig,
                    Move::Flag(_) if changed => Waste::Reflag,
                    Move::Flag(_) => Waste::EmptyFlag,
                };
                blamed.push((click, waste));
            }
        }
        blamed.extend(unpaid(flags, &chords, &board));
        blamed.sort_unstable();
        Some(Self {
            all: count(Worth::Effective) + count(Worth::Wasted),
            wasted: count(Worth::Wasted),
            zini: mines_formats::zini(board.layout()),
            is_won: board.state() == State::Won,
            blamed: blamed
                .into_iter()
                .map(|(at, waste)| (at, replay.clicks[at].0, waste))
                .collect(),
        })
    }
}

fn unpaid(
    mut flags: HashMap<Cell, Flag>,
    chords: &[Chord],
    end: &Board<Heap>,
) -> Vec<(usize, Waste)> {
    for cell in chords.iter().flat_map(|chord| &chord.flags) {
        flags.entry(*cell).and_modify(|flag| flag.chords += 1);
    }
    flags.retain(|&cell, _| !could_yet_pay(end, cell));
    let is_dear = |chord: &&Chord| {
        let is_its_own =
            |flag: &&Flag| flag.chords == 1 && flag.hopes.iter().all(|&it| it == chord.number);
        let own = chord.flags.iter().filter_map(|cell| flags.get(cell)).filter(is_its_own);
        1 + own.count() > chord.dug
    };
    let idle = flags.values().filter(|flag| flag.chords == 0 && flag.hopes.is_empty());
    let dear = chords.iter().filter(is_dear).map(|chord| (chord.click, Waste::DearChord));
    idle.map(|flag| (flag.click, Waste::IdleFlag)).chain(dear).collect()
}

/// Whether the game ended before the cells around a flag were done.
fn could_yet_pay(end: &Board<Heap>, flag: Cell) -> bool {
    let is_undone = |cell: Cell| {
        left_to_open(end.position(), cell) > 0 || end.tile(cell) == Some(tile::UNREVEALED)
    };
    end.state() != State::Won && end.shape().neighbours(flag).any(is_undone)
}
