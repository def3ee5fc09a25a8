//! A lesson's messages, in words.

use core::fmt::{self, Display};

use super::cell_name;
use crate::activity::settings::Pointer;
use crate::activity::tutor::{Task, TutorMessage};
use crate::logic::rules::Move;
use crate::logic::solver::Percent;
use crate::logic::teach::Lesson;

impl TutorMessage {
    pub fn title(&self) -> &'static str {
        match *self {
            Self::Making => "",
            Self::Idea(lesson) | Self::Example(lesson, _) => lesson.title(),
            Self::Solving { lesson, .. } => lesson.map_or("Drill", Lesson::title),
            Self::Right { .. } => "Right",
            Self::Mastered { .. } => "Mastered",
            Self::Riskier { .. } => "Not the safest",
            Self::Wrong { .. } => "Not quite",
        }
    }

    pub fn with_names(self) -> impl Display {
        fmt::from_fn(move |f| match self {
            Self::Solving { task: Task::Chord(number), .. } => {
                write!(f, "The lit number is {}. {self}", cell_name(number))
            }
            Self::Wrong { action, .. } => {
                write!(f, "The framed cell is {}. {self}", cell_name(action.cell()))
            }
            _ => self.fmt(f),
        })
    }
}

impl Display for TutorMessage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rest = match *self {
            Self::Making => "Making a puzzle",
            Self::Idea(lesson) => lesson.idea(),
            Self::Example(Lesson::Guessing, least_risk) | Self::Riskier { least_risk } => {
                return write_odds(f, least_risk);
            }
            Self::Example(..) => {
                "That is the whole proof. Why goes through it again. Now try one yourself."
            }
            Self::Solving { task, digs_left, flags_left, mines_left, .. } => {
                writeln!(f, "{task}")?;
                let some = |count: u32| (count > 0).then_some(count);
                let counts = [
                    ("To dig", some(digs_left)),
                    ("To flag", some(flags_left)),
                    ("Mines left", mines_left),
                ];
                for (name, count) in counts {
                    count.map_or(Ok(()), |count| write!(f, "\n{name}: {count}"))?;
                }
                ""
            }
            Self::Right { least_risk, technique, was_helped, run } => {
                if least_risk.is_some() {
                    write_odds(f, least_risk)?;
                    f.write_str("\n\n")?;
                }
                match technique {
                    Some(lesson) => return write!(f, "The technique was {}.", lesson.title()),
                    None if was_helped => "With a hint, it does not add to your run.",
                    None => return write!(f, "{} in a row, of the five you need.", u32::from(run)),
                }
            }
            Self::Mastered { .. } => {
                "Five in a row. Now use it: play a real board that needs this kind of thinking."
            }
            Self::Wrong { action: Move::Flag(_), is_disproved: true } => {
                "The framed cell is sure to be safe, so it takes no flag. Why shows the proof."
            }
            Self::Wrong { is_disproved: true, .. } => {
                "The framed cell is sure to be a mine. Why shows the proof."
            }
            Self::Wrong { action: Move::Flag(_), .. } => {
                "That was a guess. The mines shown fit every number too, and they leave the framed cell safe."
            }
            Self::Wrong { .. } => {
                "That was a guess. The mines shown fit every number too, and one is on the framed cell."
            }
        };
        f.write_str(rest)
    }
}

fn write_odds(f: &mut fmt::Formatter<'_>, least_risk: Option<Percent>) -> fmt::Result {
    f.write_str("Each covered cell shows its chance of a mine. The lowest is ")?;
    least_risk.map_or(Ok(()), |risk| write!(f, "{risk}."))
}

impl Display for Task {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Guess => "Nothing is sure. Dig the cell that is least likely to be a mine.",
            Self::Chord(_) => "The lit number has all its flags. Tap the number: that is a chord, and digs all its other cells.",
            Self::Flag(Pointer::Mouse) => "Flag each sure mine: click it with the right button.",
            Self::Flag(Pointer::Stylus) => "Flag each sure mine: rest on the cell until a flag shows, then lift.",
            Self::Dig => "Find a number that has all its flags. Tap each of its other cells to dig it.",
            Self::DigAndFlag => "Dig what is safe, and flag what is sure. Leave the rest.",
        })
    }
}
