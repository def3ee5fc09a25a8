//! One game, measured against its own pace.

use std::collections::BTreeMap;

use mines_core::Heap;
use mines_core::rules::{Board, Cell};
use mines_core::solver::Solver;
use mines_core::teach::Lesson;
use mines_formats::Document;

use super::clicks::Clicks;
use super::moves::{self, Timed};
use super::usual;

/// A hesitation is worth a look if it is at least this long, and half as long as the usual time.
const NOTABLE_MS: u32 = 300;

/// Where one game's time and clicks went.
#[derive(Clone, Debug, PartialEq)]
pub struct GamePace {
    /// False if the player had help or had seen the board, so that its pauses say little.
    pub is_fair: bool,
    /// Every move that opened something, but the first and a fatal one.
    pub moves: Vec<Timed>,
    pub(super) clicks: Clicks,
}

/// A move that took clearly longer than usual. It displays as two sentences.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hesitation {
    /// Its place among the replay's clicks.
    pub click: usize,
    /// The first click of the pause.
    pub since_click: usize,
    /// The time on the clock at the end of the pause.
    pub time_ms: i64,
    /// The cell that needed the technique.
    pub cell: Cell,
    /// The click that dug or flagged that cell.
    pub cell_click: usize,
    /// Never single numbers.
    pub technique: Lesson,
    /// The time since the last move that opened something.
    pub pause_ms: u32,
    /// What this player takes for the same distance and flags.
    pub usual_ms: u32,
}

/// What one pattern cost in a game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Charge {
    /// Never single numbers or guessing.
    pub technique: Lesson,
    /// The moves that needed it.
    pub moves: u32,
    /// Those that are among [`GamePace::hesitations`].
    pub slow: u32,
    /// All their time beyond the usual.
    pub lost_ms: u32,
    /// Their usual times, summed.
    pub usual_ms: u32,
}

impl GamePace {
    /// `None` for a board without moves, or a replay that may have been misread.
    pub fn of(document: &Document, solver: &mut Solver<Heap>) -> Option<Self> {
        let replay = document.replay.as_ref().filter(|replay| replay.mismatch.is_none())?;
        let board = Board::new(document.layout.clone()).ok()?;
        let clicks = Clicks::of(board.clone(), replay)?;
        let mut moves = moves::timed(board, &replay.clicks, solver);
        usual::fill_in(&mut moves);
        let is_fair = !replay.seen_before && replay.conditions.assisted != Some(true);
        Some(Self { is_fair, moves, clicks })
    }

    /// The moves that are worth a stop in a replay, in order.
    pub fn hesitations(&self) -> impl Iterator<Item = Hesitation> {
        self.moves.iter().filter_map(Hesitation::of)
    }

    /// Each pattern that the game needed, in the order of the lessons.
    pub fn by_technique(&self) -> Vec<Charge> {
        let mut charges = BTreeMap::new();
        for it in &self.moves {
            let pattern = it.technique.filter(|&technique| is_a_pattern(technique));
            let Some((technique, usual_ms)) = pattern.zip(it.usual_ms) else { continue };
            let none = Charge { technique, moves: 0, slow: 0, lost_ms: 0, usual_ms: 0 };
            let charge = charges.entry(technique).or_insert(none);
            charge.moves += 1;
            charge.slow += u32::from(Hesitation::of(it).is_some());
            charge.lost_ms = charge.lost_ms.saturating_add(it.lost_ms());
            charge.usual_ms = charge.usual_ms.saturating_add(usual_ms);
        }
        charges.into_values().collect()
    }
}

/// Whether a drill can make it quicker. Single numbers set the pace, and a guess is no pattern.
pub(super) fn is_a_pattern(technique: Lesson) -> bool {
    technique > Lesson::AllSafe && technique != Lesson::Guessing
}

impl Hesitation {
    pub(super) fn of(it: &Timed) -> Option<Self> {
        let &Timed { click, since_click, time_ms, cell, cell_click, pause_ms, .. } = it;
        let (technique, usual_ms) = (it.technique?, it.usual_ms?);
        (!it.is_single() && it.lost_ms() >= NOTABLE_MS.max(usual_ms / 2)).then_some(Self {
            click,
            since_click,
            time_ms,
            cell,
            cell_click,
            technique,
            pause_ms,
            usual_ms,
        })
    }

    /// The time beyond the usual.
    pub fn lost_ms(&self) -> u32 {
        self.pause_ms.saturating_sub(self.usual_ms)
    }
}
