//! Times, rates and names, as the screen shows them.

use core::fmt::{Display, from_fn};

use crate::activity::history::Ending;
use crate::logic::deal::{Deal, Grade};
use crate::logic::rules::Size;

/// `m:ss`, or hours and minutes once that no longer fits.
pub(crate) fn clock(ms: u32) -> impl Display {
    let (minutes, seconds) = (ms / 60_000, ms / 1000 % 60);
    from_fn(move |f| match minutes {
        ..100 => write!(f, "{minutes}:{seconds:02}"),
        100..6000 => write!(f, "{}h{:02}", minutes / 60, minutes % 60),
        _ => write!(f, "{}h", minutes / 60),
    })
}

/// The clock with hundredths, while they matter.
pub(crate) fn precise_time(ms: u32) -> impl Display {
    from_fn(move |f| match ms {
        ..6_000_000 => write!(f, "{}.{:02}", clock(ms), ms % 1000 / 10),
        _ => clock(ms).fmt(f),
    })
}

/// 3BV/s from its thousandths.
pub(crate) fn speed(thousandths: Option<u32>) -> impl Display {
    or_dash(thousandths.map(|speed| {
        from_fn(move |f| match speed {
            ..100_000 => write!(f, "{}.{:02}", speed / 1000, speed % 1000 / 10),
            _ => write!(f, "{}", speed / 1000),
        })
    }))
}

pub(crate) fn or_dash(value: Option<impl Display>) -> impl Display {
    from_fn(move |f| value.as_ref().map_or(&"-" as &dyn Display, |value| value).fmt(f))
}

/// A count in at most five figures, so that it fits its box.
pub(crate) fn count(count: u32) -> impl Display {
    from_fn(move |f| match count {
        ..100_000 => write!(f, "{count}"),
        100_000..10_000_000 => write!(f, "{}k", count / 1000),
        _ => write!(f, "{}M", count / 1_000_000),
    })
}

pub(crate) fn shape(size: Size) -> impl Display {
    from_fn(move |f| write!(f, "{}×{}", size.shape().width(), size.shape().height()))
}

pub(crate) fn board(size: Size) -> impl Display {
    let plural = if size.mines() == 1 { "" } else { "s" };
    from_fn(move |f| write!(f, "{}, {} mine{plural}", shape(size), size.mines()))
}

/// Its name, or for a custom size its measures.
pub(crate) fn size_title(size: Size) -> impl Display {
    from_fn(move |f| match size.name() {
        Some(name) => f.write_str(name),
        None => board(size).fmt(f),
    })
}

pub(crate) fn size_name(size: Size) -> &'static str {
    size.name().unwrap_or("Custom")
}

/// What a loss came from, and the letters that make that plural.
pub(crate) fn cause(ending: Ending) -> (&'static str, &'static str) {
    match ending {
        Ending::Won => ("", ""),
        Ending::Mine => ("provable mine", "s"),
        Ending::WrongFlag => ("wrong flag", "s"),
        Ending::NeedlessGuess => ("needless guess", "es"),
        Ending::ForcedGuess => ("forced guess", "es"),
        Ending::UnavoidableGuess => ("true 50/50", "s"),
        Ending::Forfeited => ("left unfinished", ""),
        Ending::NotJudged => ("not judged", ""),
    }
}

pub(crate) fn deal_name(deal: Option<Deal>) -> &'static str {
    match deal {
        Some(Deal::NoGuess) => "No-guess",
        Some(Deal::SafeStart) => "Safe start",
        Some(Deal::Classic) => "Classic",
        None => "Loaded",
    }
}

/// In one line of the settings.
pub(crate) fn deal_meaning(deal: Option<Deal>) -> &'static str {
    match deal {
        Some(Deal::NoGuess) => "Mines are laid so that logic alone can win.",
        Some(Deal::SafeStart) => "Random mines, but the first dig is safe.",
        Some(Deal::Classic) => "Random mines: even the first dig may lose.",
        None => "The mines are those of an ID or a file.",
    }
}

pub(crate) fn grade_name(grade: Grade) -> &'static str {
    match grade {
        Grade::Singles => "Singles",
        Grade::Pairs => "Pairs",
        Grade::Chains => "Chains",
        Grade::Counting => "Counting",
    }
}

pub(crate) fn grade_meaning(grade: Option<Grade>) -> &'static str {
    match grade {
        None => "Boards come as they are dealt.",
        Some(Grade::Singles) => "One number at a time is always enough.",
        Some(Grade::Pairs) => "Somewhere you must read two numbers together.",
        Some(Grade::Chains) => "Somewhere you must read three or more numbers together.",
        Some(Grade::Counting) => "Somewhere you must count the mines that are left.",
    }
}
