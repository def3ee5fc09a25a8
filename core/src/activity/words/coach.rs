//! A review's messages, in words.

use core::fmt::{self, Display};

use super::cell_name;
use crate::activity::coach::{CoachMessage, Remark, Stop};
use crate::logic::memory::Memory;
use crate::logic::review::{Kind, Review};
use crate::logic::rules::State;
use crate::logic::solver::Percent;

impl<M: Memory> CoachMessage<'_, M> {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Stop(_) => "Your move",
            Self::Moves(Some(_)) => "BOOM",
            _ => "",
        }
    }

    pub fn with_names(self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Stop(stop) => {
                let cell = stop.attempt.map_or(stop.action.cell(), |(cell, _)| cell);
                write!(f, "{}. {stop}", cell_name(cell))
            }
            Self::Moves(Some(verdict)) => write!(f, "{}. {verdict}", cell_name(verdict.cell)),
            _ => self.fmt(f),
        })
    }
}

impl<M: Memory> Display for CoachMessage<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reviewing { percent } => write!(f, "Reviewing the game: {percent}%"),
            Self::Summary(review) => write_summary(f, review),
            Self::Unjudged => f.write_str(
                "These moves do not give the result that the file states, so none is judged.",
            ),
            Self::Stop(stop) => stop.fmt(f),
            Self::Moves(verdict) => verdict.map_or(Ok(()), |verdict| verdict.fmt(f)),
        }
    }
}

impl Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.attempt, &self.finding, &self.think) {
            (Some((_, Percent(0))), ..) => {
                return f.write_str("Right: that cell was provably safe.");
            }
            (Some((_, risk)), ..) => write!(f, "That cell had a {risk} chance of a mine.")?,
            (None, Some(finding), _) => finding.fmt(f)?,
            (None, None, Some(think)) => think.fmt(f)?,
            (None, None, None) => {}
        }
        f.write_str(if self.has_a_safe_cell() { " Can you tap a safe cell?" } else { "" })
    }
}

impl Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match (self.state, self.kind) {
            (State::Won, _) => "YOU WIN",
            (State::Lost, Some(Kind::Mine)) => "BOOM, on a provable mine",
            (State::Lost, Some(Kind::ForcedGuess)) => "BOOM, on a forced guess",
            (State::Lost, Some(Kind::NeedlessGuess)) => "BOOM, on a needless guess",
            (State::Lost, Some(Kind::UnavoidableGuess)) => "BOOM, an unavoidable guess",
            (State::Lost, _) => "BOOM",
            (_, Some(Kind::ForcedGuess)) => "A forced guess",
            (_, Some(Kind::NeedlessGuess)) => "A needless guess",
            (_, Some(Kind::UnavoidableGuess)) => "An unavoidable guess",
            (_, Some(Kind::WrongFlag)) => "A wrong flag",
            (_, Some(Kind::LongThink)) => "After a long think",
            (_, Some(Kind::NotJudged)) => "Not judged",
            (_, Some(Kind::Mine) | None) => "",
        })
    }
}

fn write_summary<M: Memory>(f: &mut fmt::Formatter<'_>, review: &Review<M>) -> fmt::Result {
    let guesses = [
        (Kind::NeedlessGuess, "needless"),
        (Kind::ForcedGuess, "forced"),
        (Kind::UnavoidableGuess, "unavoidable"),
    ];
    let mut guessed = false;
    for (kind, name) in guesses {
        if review.count(kind) > 0 {
            write!(f, "{}{} {name}", if guessed { ", " } else { "Guesses: " }, review.count(kind))?;
            guessed = true;
        }
    }
    if guessed {
        write!(f, ". Survival: {}.", Percent::of(review.survival()))?;
    } else {
        f.write_str("No guess.")?;
    }
    for (kind, name) in [
        (Kind::Mine, "Sure mines dug"),
        (Kind::WrongFlag, "Wrong flags"),
        (Kind::NotJudged, "Not judged"),
    ] {
        if review.count(kind) > 0 {
            write!(f, " {name}: {}.", review.count(kind))?;
        }
    }
    for (place, think) in review.thinks().iter().enumerate() {
        write!(f, "{}{} s", if place == 0 { " Thinks: " } else { ", " }, think.length_ms / 1000)?;
        if let Some(lesson) = think.technique {
            write!(f, " ({lesson})")?;
        }
    }
    Ok(())
}
