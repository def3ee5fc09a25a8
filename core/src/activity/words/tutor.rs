//! A lesson's messages, in words.

use core::fmt::{self, Display};

use super::cell_name;
use crate::activity::settings::Pointer;
use crate::activity::tutor::{Task, Todo, TutorMessage};
use crate::logic::rules::Move;
use crate::logic::solver::Percent;
use crate::logic::teach::{Lesson, Tag};

pub const FIRST_STEPS: &str = "First steps";

pub(super) fn how_to_flag(pointer: Pointer) -> &'static str {
    match pointer {
        Pointer::Mouse => "click it with the right button.",
        Pointer::Stylus => "press and hold it until a flag shows, then lift.",
    }
}

impl TutorMessage {
    pub fn title(&self) -> &'static str {
        match *self {
            Self::Making => "",
            Self::Example(lesson, _) | Self::Sketched(lesson, _) => lesson.title(),
            Self::Guided { lesson, .. } => lesson.map_or(FIRST_STEPS, Lesson::title),
            Self::FirstStepsDone => "You can play",
            Self::Solution(_) => "Solution",
            Self::Solving { lesson, .. } => lesson.map_or("Drill", Lesson::title),
            Self::Right { .. } | Self::Followed { .. } => "Right",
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
            Self::Guided { example, .. } | Self::Sketched(_, example) => {
                for (cell, tag) in example.tags() {
                    write!(f, "{} is ", cell_name(cell))?;
                    match tag {
                        Tag::Group(letter) => write!(f, "in group {}. ", char::from(b'A' + letter)),
                        Tag::SupposedMine => f.write_str("sketched as a mine. "),
                        _ => f.write_str("lit. "),
                    }?;
                }
                if let Self::Guided { todo: Todo::DigFramed(cell), .. } = self {
                    write!(f, "{} is framed. ", cell_name(cell))?;
                }
                self.fmt(f)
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
            Self::Guided { example, todo, pointer, mines_left, .. } => {
                write!(f, "{}\n\n", example.sentence)?;
                write_todo(f, todo, pointer)?;
                return mines_left.map_or(Ok(()), |count| write!(f, "\n\nMines left: {count}"));
            }
            Self::Sketched(_, example) => example.sentence,
            Self::Followed { lesson, least_risk, is_the_last } => {
                if least_risk.is_some() {
                    f.write_str(
                        "Each cell now shows its chance of a mine. You chose the framed one. ",
                    )?;
                }
                if !is_the_last {
                    return f.write_str("On to the next one.");
                }
                f.write_str(lesson.idea())?;
                " Puzzles are next."
            }
            Self::FirstStepsDone => {
                "Dig, flag and chord: those are all the moves. You can also flag with the flag button and a tap. Play a real board, or go on to a lesson."
            }
            Self::Solution(None) => {
                "Each ticked cell is safe, and each marked one is a mine. Why shows the proof."
            }
            Self::Example(Lesson::Guessing, least_risk)
            | Self::Riskier { least_risk }
            | Self::Solution(least_risk @ Some(_)) => {
                return write_odds(f, least_risk);
            }
            Self::Example(..) => {
                "That is the proof. Why goes through it again. Now try one yourself."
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
                    None if was_helped => {
                        "With a hint or a second try, it does not add to your run."
                    }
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
                "That was a guess. Suppose the mines lie as sketched. Each lit number still fits, and the framed cell is safe."
            }
            Self::Wrong { .. } => {
                "That was a guess. Suppose the mines lie as sketched. Each lit number still fits, and the framed cell is a mine."
            }
        };
        f.write_str(rest)
    }
}

fn write_todo(f: &mut fmt::Formatter<'_>, todo: Todo, pointer: Pointer) -> fmt::Result {
    let tap = if pointer == Pointer::Mouse { "Click" } else { "Tap" };
    match todo {
        Todo::DigFramed(_) => write!(f, "{tap} the cell above the 1 to dig it."),
        Todo::Dig(1) => write!(f, "{tap} the safe cell."),
        Todo::Dig(count) => write!(f, "{tap} the {count} safe cells."),
        Todo::Flag(1) => write!(f, "Flag the mine: {}", how_to_flag(pointer)),
        Todo::Flag(_) => write!(f, "Flag each mine: {}", how_to_flag(pointer)),
        Todo::Chord(_) => write!(f, "{tap} the lit number itself."),
        Todo::Guess => write!(f, "{tap} a cell with the lower risk."),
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
            Self::Flag(pointer) => return write!(f, "Flag each sure mine: {}", how_to_flag(*pointer)),
            Self::Dig => "Find a number that has all its flags. Tap each of its other cells to dig it.",
            Self::DigAndFlag => "Dig what is safe, and flag what is sure. Leave the rest.",
        })
    }
}
