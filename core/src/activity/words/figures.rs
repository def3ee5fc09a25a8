//! Times, rates and counts. They are cut, never rounded up.

use core::fmt::{Display, from_fn};

/// `m:ss`, or hours and minutes once that no longer fits.
pub fn clock(ms: u32) -> impl Display {
    let (minutes, seconds) = (ms / 60_000, ms / 1000 % 60);
    from_fn(move |f| match minutes {
        ..100 => write!(f, "{minutes}:{seconds:02}"),
        100..6000 => write!(f, "{}h{:02}", minutes / 60, minutes % 60),
        _ => write!(f, "{}h", minutes / 60),
    })
}

/// The clock with hundredths, while they matter.
pub fn precise_time(ms: u32) -> impl Display {
    from_fn(move |f| match ms {
        ..6_000_000 => write!(f, "{}.{:02}", clock(ms), ms % 1000 / 10),
        _ => clock(ms).fmt(f),
    })
}

/// 3BV/s from its thousandths.
pub fn speed(thousandths: Option<u32>) -> impl Display {
    or_dash(thousandths.map(|speed| {
        from_fn(move |f| match speed {
            ..100_000 => write!(f, "{}.{:02}", speed / 1000, speed % 1000 / 10),
            _ => write!(f, "{}", speed / 1000),
        })
    }))
}

pub fn or_dash(value: Option<impl Display>) -> impl Display {
    from_fn(move |f| value.as_ref().map_or(&"-" as &dyn Display, |value| value).fmt(f))
}

/// A count in at most five figures, so that it fits its box.
pub fn count(count: u32) -> impl Display {
    from_fn(move |f| match count {
        ..100_000 => write!(f, "{count}"),
        100_000..10_000_000 => write!(f, "{}k", count / 1000),
        _ => write!(f, "{}M", count / 1_000_000),
    })
}
