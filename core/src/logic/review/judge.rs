//! The verdict on one move.

use super::{Finding, Kind};
use crate::logic::memory::Memory;
use crate::logic::rules::{Board, Cell, Move, Position, tile};
use crate::logic::solver::{FirstDig, Knowledge, Solver};
use crate::logic::teach::{Goal, Lesson};

/// Judges a dig or a chord by what the player knows. `None` if it is provably safe or digs nothing.
pub fn judge<M: Memory>(
    solver: &mut Solver<M>,
    knowledge: Knowledge<'_>,
    action: Move,
) -> Option<Finding> {
    let mut finding = weigh(solver, knowledge, action)?;
    name_technique(solver, knowledge.position, &mut finding);
    Some(finding)
}

/// As [`judge`], with what only the mines can tell: that a flag is wrong, and which flag makes a
/// chord fatal. The `earlier` moves, with their times, say when that one was placed.
pub fn look_back<M: Memory>(
    solver: &mut Solver<M>,
    before: &Board<M>,
    first_dig: FirstDig,
    action: Move,
    earlier: impl IntoIterator<Item = (u32, Move)>,
) -> Option<Finding> {
    let mut finding = weigh_with_hindsight(solver, before, first_dig, action)?;
    if let Move::Chord(number) = action {
        let is_wrong =
            |&cell: &Cell| before.tile(cell) == Some(tile::FLAG) && !before.layout().is_mine(cell);
        finding.wrong_flag = before.shape().neighbours(number).find(is_wrong);
    }
    name_technique(solver, before.position(), &mut finding);
    if let Some(flag) = finding.wrong_flag {
        let placings = earlier.into_iter().filter(|(_, action)| *action == Move::Flag(flag));
        finding.flagged_ms = placings.last().map(|(time_ms, _)| time_ms);
        if finding.kind == Kind::Mine && finding.missed.is_none() {
            finding.missed = Some(Goal::Safe(flag));
            name_technique(solver, before.position(), &mut finding);
        }
    }
    Some(finding)
}

/// The kind and the risks of [`look_back`], which cost far less than the technique.
pub(super) fn weigh_with_hindsight<M: Memory>(
    solver: &mut Solver<M>,
    before: &Board<M>,
    first_dig: FirstDig,
    action: Move,
) -> Option<Finding> {
    let (cell, is_mine) = (action.cell(), before.layout().is_mine(action.cell()));
    if action == Move::Flag(cell) {
        let is_wrong = before.tile(cell) == Some(tile::UNREVEALED) && !is_mine;
        let missed = Some(Goal::Safe(cell));
        return is_wrong.then(|| Finding { missed, ..Finding::new(Kind::WrongFlag, action) });
    }
    // Files do not say whether the first dig was kept safe. If it hit a mine, it was not.
    let was_kept =
        !is_mine || ![FirstDig::SafeAnywhere, FirstDig::SafeAt(cell)].contains(&first_dig);
    let first_dig = if was_kept { first_dig } else { FirstDig::Chance };
    weigh(solver, Knowledge::new(before.position(), first_dig), action)
}

fn weigh<M: Memory>(
    solver: &mut Solver<M>,
    knowledge: Knowledge<'_>,
    action: Move,
) -> Option<Finding> {
    let Knowledge { position, first_dig } = knowledge;
    let cells = position.targets(action);
    let first = *cells.first()?;
    match first_dig {
        FirstDig::SafeAnywhere => return None,
        FirstDig::SafeAt(start) => {
            return (first != start).then(|| off_the_start(position, action, start));
        }
        FirstDig::Made | FirstDig::Chance => {}
    }
    let Ok(stake) = solver.stake(position, &cells) else {
        return Some(Finding::new(Kind::NotJudged, action));
    };
    let stake = stake?;
    let least_risk = stake.safest.map(|(_, risk)| risk);
    let (kind, missed) = if stake.risk == 1.0 {
        (Kind::Mine, Some(Goal::Mine(stake.cell)))
    } else if stake.sealed.is_some() {
        (Kind::UnavoidableGuess, None)
    } else if least_risk == Some(0.0) {
        (Kind::NeedlessGuess, Some(Goal::SafeNear(stake.cell)))
    } else {
        (Kind::ForcedGuess, None)
    };
    Some(Finding {
        cell: stake.cell,
        risk: Some(stake.risk),
        least_risk,
        safest: stake.safest.map(|(cell, _)| cell),
        sealed: stake.sealed,
        missed,
        technique: missed.is_none().then_some(Lesson::Guessing),
        ..Finding::new(kind, action)
    })
}

/// A first dig away from the marked start, of which only the start was known to be safe.
fn off_the_start(position: Position<'_>, action: Move, start: Cell) -> Finding {
    let (mines, others) = (position.size.mines(), position.tiles.len() as u32 - 1);
    let kind = if mines < others { Kind::NeedlessGuess } else { Kind::Mine };
    Finding {
        risk: Some(f64::from(mines.min(others)) / f64::from(others.max(1))),
        least_risk: Some(0.0),
        safest: Some(start),
        ..Finding::new(kind, action)
    }
}

pub(super) fn name_technique<M: Memory>(
    solver: &mut Solver<M>,
    position: Position<'_>,
    finding: &mut Finding,
) {
    let Some(goal) = finding.missed else { return };
    finding.technique = solver.technique(position, goal).ok().filter(|it| *it != Lesson::Guessing);
    // A wrong flag may have been a guess, and a chord may be doomed with no one cell certain.
    if finding.technique.is_none() && finding.kind != Kind::NeedlessGuess {
        finding.missed = None;
    }
}
