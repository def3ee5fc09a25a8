//! The summary across several games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use mines_core::Heap;
use mines_core::rules::State;
use mines_core::solver::Solver;
use mines_core::teach::Lesson;

use super::game::Game;
use super::text::list_counts;

#[derive(Default)]
pub struct Totals {
    /// Games that are left out of all the other counts.
    pub unjudged: u32,
    games: u32,
    won: u32,
    lost: u32,
    /// By the name of their kind: all findings, and those that lost a game.
    findings: BTreeMap<&'static str, u32>,
    fatal: BTreeMap<&'static str, u32>,
    /// For each technique: the games that it would have saved, and the times it was missed.
    missed: BTreeMap<Lesson, (u32, u32)>,
}

impl Totals {
    pub fn add(&mut self, game: &Game, solver: &mut Solver<Heap>) -> Result<()> {
        self.games += 1;
        self.won += u32::from(game.review.state() == State::Won);
        self.lost += u32::from(game.review.state() == State::Lost);
        game.walk(solver, |moment, _| {
            let Some(finding) = moment.finding else { return Ok(()) };
            *self.findings.entry(finding.kind.name()).or_default() += 1;
            *self.fatal.entry(finding.kind.name()).or_default() += u32::from(moment.is_fatal);
            if let (Some(_), Some(lesson)) = (finding.missed, finding.technique) {
                let (games, times) = self.missed.entry(lesson).or_default();
                *games += u32::from(moment.is_fatal);
                *times += 1;
            }
            Ok(())
        })
    }

    /// Writes nothing if there was no game.
    pub fn write(&self, out: &mut dyn Write) -> Result<()> {
        match self.unjudged {
            0 => {}
            1 => writeln!(out, "Not judged: 1 game whose events do not give its stated outcome.")?,
            many => writeln!(
                out,
                "Not judged: {many} games whose events do not give their stated outcome."
            )?,
        }
        let Self { games, won, lost, .. } = *self;
        if games == 0 {
            return Ok(());
        }
        let plural = if games == 1 { "" } else { "s" };
        write!(out, "Across {games} game{plural}: {won} won, {lost} lost")?;
        match games - won - lost {
            0 => writeln!(out, ".")?,
            unfinished => writeln!(out, ", {unfinished} unfinished.")?,
        }
        for (title, counts) in [("In all", &self.findings), ("The losses came from", &self.fatal)] {
            if let Some(list) = list_counts(|kind| counts.get(kind.name()).copied().unwrap_or(0)) {
                writeln!(out, "  {title}: {list}.")?;
            }
        }
        let mut missed: Vec<_> = self.missed.iter().collect();
        missed.sort_by_key(|(_, cost)| Reverse(**cost));
        if let Some((costliest, _)) = missed.first() {
            writeln!(out, "\n  Technique      Missed  Games lost")?;
            for (lesson, (games, times)) in &missed {
                writeln!(out, "  {lesson:13}{times:8}{games:12}")?;
            }
            writeln!(out, "\n  To practise first: mines puzzle {costliest}")?;
        }
        Ok(())
    }
}
