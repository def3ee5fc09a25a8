//! A game's review for a reader: each finding with its board and its proof, then the summary.

use std::io::Write;

use anyhow::Result;
use mines_core::activity::Stop;
use mines_core::review::{Finding, Kind};
use mines_core::rules::{Cell, Move, Position, tile};
use mines_core::solver::Solver;
use mines_core::teach::{Goal, Lesson};
use mines_core::{Fixed, Heap, Memory};

use super::game::{COUNTED, Game};
use super::picture::{self, Mark};
use crate::terminal::game_time;
use crate::terminal::reasoning::Reasoning;

/// On a board beyond the handheld's, only so many findings are drawn, besides a fatal move.
const MOST_DRAWN: usize = 50;

pub fn name(cell: Cell) -> String {
    format!("({},{})", cell.x + 1, cell.y + 1)
}

pub fn seconds(ms: i64) -> String {
    format!("{}.{} s", ms.max(0) / 1000, ms.max(0) / 100 % 10)
}

pub fn write(
    out: &mut dyn Write,
    game: &Game,
    solver: &mut Solver<Heap>,
    with_findings: bool,
) -> Result<()> {
    let (size, review) = (game.size, &game.review);
    let board = size.name().map_or_else(|| size.to_string(), String::from);
    writeln!(out, "{board}, {} after {}.", game.outcome(), game_time(game.end_ms))?;
    if with_findings && (0..review.steps()).any(|index| review.mark(index).is_some()) {
        writeln!(
            out,
            "Cells are (column,row), counted from 1. A board is shown as it was before the move."
        )?;
        write_findings(out, game, solver)?;
        writeln!(out, "\nSummary")?;
    }
    match list_counts(|kind| review.count(kind)) {
        Some(counts) => writeln!(out, "  {counts}.")?,
        None => writeln!(out, "  No guess and no wrong flag.")?,
    }
    if review.survival() < 1.0 {
        let percent = (100.0 * review.survival()).min(99.9);
        let chance = if percent < 0.1 { "under 0.1".into() } else { format!("{percent:.1}") };
        writeln!(out, "  The chance of surviving every guess was {chance}%.")?;
    }
    for think in review.thinks() {
        writeln!(out, "  At {}: {think}", seconds(game.time_ms(think.index)))?;
    }
    Ok(())
}

/// Such as "2 needless guesses, 1 wrong flag"; `None` if every count is 0.
pub fn list_counts(count: impl Fn(Kind) -> u32) -> Option<String> {
    let phrase = |(kind, one, many)| match count(kind) {
        0 => None,
        1 => Some(format!("1 {one}")),
        count => Some(format!("{count} {many}")),
    };
    let phrases: Vec<_> = COUNTED.into_iter().filter_map(phrase).collect();
    (!phrases.is_empty()).then(|| phrases.join(", "))
}

fn write_findings(out: &mut dyn Write, game: &Game, solver: &mut Solver<Heap>) -> Result<()> {
    let (width, height) = Fixed::LARGEST_GAME;
    let is_large = game.size.shape().area() > (width * height) as usize;
    let known = if game.shows_single_numbers() { Some(Lesson::AllSafe) } else { None };
    let mut count = 0;
    game.walk(|time_ms, stop, before| {
        count += 1;
        if is_large && count > MOST_DRAWN && !stop.is_fatal {
            if count == MOST_DRAWN + 1 {
                writeln!(out, "\nFrom here on the findings are listed without their boards.")?;
            }
            write!(out, "{}:", heading(time_ms, stop))?;
            stop.think.iter().try_for_each(|think| write!(out, " {think}"))?;
            stop.finding.iter().try_for_each(|finding| write!(out, " {finding}"))?;
            return Ok(writeln!(out)?);
        }
        writeln!(out, "\n{}", heading(time_ms, stop))?;
        write_moment(out, stop, before, solver)?;
        let technique =
            stop.finding.and_then(|it| it.technique).or(stop.think.and_then(|it| it.technique));
        if let Some(lesson) = technique.filter(|&it| Some(it) > known && it != Lesson::Guessing) {
            writeln!(out, "  To practise: mines puzzle {lesson}")?;
        }
        Ok(())
    })
}

fn heading(time_ms: i64, stop: &Stop) -> String {
    let (verb, cell) = match stop.action {
        Move::Dig(cell) => ("dig", cell),
        Move::Flag(cell) => ("flag", cell),
        Move::Chord(cell) => ("chord", cell),
    };
    let ending = if stop.is_fatal { ", which lost the game" } else { "" };
    format!("At {}: {verb} {}{ending}", seconds(time_ms), name(cell))
}

fn write_moment(
    out: &mut dyn Write,
    stop: &Stop,
    before: Position<'_>,
    solver: &mut Solver<Heap>,
) -> Result<()> {
    let &Stop { action, think, finding, .. } = stop;
    let cell = action.cell();
    if let Some(think) = think {
        writeln!(out, "  {think}")?;
    }
    let mut marks = vec![(cell, Mark::Move)];
    if let Move::Chord(_) = action {
        let is_covered = |&other: &Cell| picture::tile_at(before, other) == tile::UNREVEALED;
        let dug = before.size().shape().neighbours(cell).filter(is_covered);
        marks = dug.map(|other| (other, Mark::Chord)).collect();
    }
    if let Some(finding) = finding {
        writeln!(out, "  {finding}")?;
        if let Move::Chord(_) = action {
            write_chords_kind(out, &finding)?;
        }
        marks.extend(finding.wrong_flag.map(|flag| (flag, Mark::WrongFlag)));
    }

    let goal = finding.and_then(|it| it.missed).or(think.map(|_| Goal::SafeNear(cell)));
    let reasoning = goal.map(|goal| Reasoning::find(solver, before, goal)).unwrap_or_default();
    marks.extend(reasoning.safe().into_iter().map(|safe| (safe, Mark::Safe)));
    if let Some(finding) = finding
        && reasoning.is_empty()
        && finding.kind != Kind::UnavoidableGuess
    {
        let mark = if finding.least_risk == Some(0.0) { Mark::Safe } else { Mark::Safest };
        marks.extend(finding.safest.map(|safest| (safest, mark)));
    }
    picture::write(out, before, &marks)?;
    Ok(reasoning.write_with_heading(out, name)?)
}

/// The sentence of a chord speaks of its flags, and leaves the kind unsaid.
fn write_chords_kind(out: &mut dyn Write, chord: &Finding) -> Result<()> {
    let kind = match chord.kind {
        Kind::Mine => "It was sure to hit a mine.",
        Kind::NeedlessGuess => "That was a needless guess: another cell was provably safe.",
        Kind::ForcedGuess => "That was a forced guess: no cell was provably safe.",
        Kind::UnavoidableGuess => "That was an unavoidable guess.",
        _ => return Ok(()),
    };
    Ok(writeln!(out, "  {kind}")?)
}
