//! What the losses of the whole history came from, and the lesson that would have saved the most.

use core::fmt::{self, Display};

use super::cause;
use crate::activity::history::{Ending, History};
use crate::activity::profile::Profile;
use crate::logic::memory::Memory;

/// Every cause of a loss. What the player can mend comes first.
pub const CAUSES: [Ending; 7] = [
    Ending::Mine,
    Ending::WrongFlag,
    Ending::NeedlessGuess,
    Ending::ForcedGuess,
    Ending::UnavoidableGuess,
    Ending::Forfeited,
    Ending::NotJudged,
];
/// Two lines have room for this many, and a sum of the rest.
const CAUSES_NAMED: usize = 3;

pub fn losses(profile: &Profile<impl Memory>) -> impl Display {
    fmt::from_fn(|f| describe(f, profile.history()))
}

fn describe(f: &mut fmt::Formatter<'_>, history: &History) -> fmt::Result {
    let (mut counts, mut unnamed) = ([0u32; CAUSES.len()], 0);
    for game in history.games() {
        if let Some(place) = CAUSES.iter().position(|&cause| cause == game.ending) {
            counts[place] += 1;
            unnamed += 1;
        }
    }
    if unnamed == 0 {
        return f.write_str("No recent losses. Well swept.");
    }
    let mut before = "Losses: ";
    for _ in 0..CAUSES_NAMED {
        let mut most = 0;
        for place in 0..CAUSES.len() {
            if counts[place] > counts[most] {
                most = place;
            }
        }
        let (count, (name, plural)) = (counts[most], cause(CAUSES[most]));
        if count > 0 {
            write!(f, "{before}{count} {name}{}", if count > 1 { plural } else { "" })?;
        }
        (counts[most], unnamed, before) = (0, unnamed - count, ", ");
    }
    if unnamed > 0 {
        write!(f, ", {unnamed} more")?;
    }
    match history.best_lesson() {
        Some((lesson, saved)) => {
            write!(f, ".\nThe lesson \"{}\" could have saved {saved}.", lesson.title())
        }
        None => f.write_str("."),
    }
}
