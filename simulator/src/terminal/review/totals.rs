//! The summary across several games.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use mines_core::rules::State;
use mines_core::teach::Lesson;

use super::game::Game;
use super::text::list_counts;

#[derive(Default)]
pub struct Totals {
    /// Games that are left out of all the other counts.
    unjudged: u32,
    games: u32,
    won: u32,
    lost: u32,
    /// Those that show a player who knows single numbers.
    fluent: u32,
    /// By the name of their kind: all findings, and those that lost a game.
    findings: BTreeMap<&'static str, u32>,
    fatal: BTreeMap<&'static str, u32>,
    /// For each technique: the games that it would have saved, and the times it was missed.
    missed: BTreeMap<Lesson, (u32, u32)>,
}

impl Totals {
    pub fn of_an_unjudged_game() -> Self {
        Self { unjudged: 1, ..Self::default() }
    }

    pub fn of(game: &Game) -> Self {
        let mut own = Self {
            games: 1,
            won: u32::from(game.review.state() == State::Won),
            lost: u32::from(game.review.state() == State::Lost),
            fluent: u32::from(game.shows_single_numbers()),
            ..Self::default()
        };
        for (_, stop) in game.stops() {
            let Some(finding) = stop.finding else { continue };
            *own.findings.entry(finding.kind.name()).or_default() += 1;
            *own.fatal.entry(finding.kind.name()).or_default() += u32::from(stop.is_fatal);
            if let (Some(_), Some(lesson)) = (finding.missed, finding.technique) {
                own.add_missed(lesson, (stop.is_fatal.into(), 1));
            }
        }
        own
    }

    pub fn add(&mut self, other: Self) {
        self.unjudged += other.unjudged;
        self.games += other.games;
        self.won += other.won;
        self.lost += other.lost;
        self.fluent += other.fluent;
        for (own, more) in [(&mut self.findings, other.findings), (&mut self.fatal, other.fatal)] {
            more.into_iter().for_each(|(kind, count)| *own.entry(kind).or_default() += count);
        }
        other.missed.into_iter().for_each(|(lesson, cost)| self.add_missed(lesson, cost));
    }

    fn add_missed(&mut self, lesson: Lesson, (games, times): (u32, u32)) {
        let cost = self.missed.entry(lesson).or_default();
        *cost = (cost.0 + games, cost.1 + times);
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
        let is_fluent = 2 * self.fluent >= games;
        let is_to_learn = |(lesson, _): &(&Lesson, _)| !is_fluent || **lesson > Lesson::AllSafe;
        let mut missed: Vec<_> = self.missed.iter().filter(is_to_learn).collect();
        missed.sort_by_key(|(_, cost)| Reverse(**cost));
        if let Some((costliest, _)) = missed.first() {
            writeln!(out, "\n  Technique      Missed  Games lost")?;
            for (lesson, (games, times)) in &missed {
                writeln!(out, "  {lesson:13}{times:8}{games:12}")?;
            }
            writeln!(out, "\n  To practise first: mines puzzle {costliest}")?;
        }
        if is_fluent {
            writeln!(out, "\n  To see where the time and the clicks went, add --pace.")?;
        }
        Ok(())
    }
}
