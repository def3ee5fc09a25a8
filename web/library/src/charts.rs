//! The charts of wins, times and losses. Heights are shares of a chart's own height, from 0 to 1.

use mines_core::activity::words::{self, clock, precise_time};
use mines_core::store::Ending;
use mines_core::teach::Lesson;
use mines_formats::log::{CAUSES, Group, Summary, Trend};
use serde::Serialize;
use tsify::Tsify;

use crate::{capitalised, counted, grouped, percent};

/// The share of games won, from the first game to the last.
#[derive(Serialize, Tsify)]
pub struct Wins {
    /// Nothing while there is too little to draw.
    plot: Option<Plot>,
    text: String,
}

/// The last winning times of one size.
#[derive(Serialize, Tsify)]
pub struct Times {
    pub(crate) title: String,
    pub(crate) plot: Option<Plot>,
    pub(crate) text: String,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Plot {
    pub points: Vec<Point>,
    /// Evenly spaced, from the top down.
    pub ticks: Vec<String>,
    /// The left end and the right one.
    pub ends: [String; 2],
}

#[derive(Serialize, Tsify)]
pub(crate) struct Point {
    pub height: f32,
    pub label: String,
    /// A span that is not full yet, or the fastest time.
    pub stands_out: bool,
}

/// What the losses came from.
#[derive(Serialize, Tsify)]
pub struct Losses {
    /// The most common first.
    causes: Vec<Cause>,
    /// What shows in the place of causes, or else the advice that goes with `lesson`.
    text: Option<String>,
    lesson: Option<&'static str>,
}

#[derive(Serialize, Tsify)]
struct Cause {
    name: String,
    meaning: &'static str,
    count: String,
    /// Against the most common.
    length: f32,
    is_avoidable: bool,
}

pub(crate) fn wins(trend: &Trend) -> Wins {
    let &Trend { games, span, .. } = trend;
    if games < 2 * span {
        let more = counted(2 * span - games, "more game", "more games");
        let text = format!("After {more}, this will show how your share of wins changes.");
        return Wins { plot: None, text };
    }
    let point = |(place, &won): (u32, &u32)| {
        let (before, played) = (place * span, span.min(games - place * span));
        let (first, last) = (grouped(before + 1), grouped(before + played));
        let label = format!("Games {first} to {last}: won {won} of {played}");
        Point { height: won as f32 / played as f32, label, stands_out: played < span }
    };
    let plot = Plot {
        points: (0..).zip(&trend.wins).map(point).collect(),
        ticks: ["100%", "50%", "0%"].map(String::from).into(),
        ends: ["First game".into(), format!("Game {}", grouped(games))],
    };
    let newest = (games / span - 1) as usize;
    let [first, last] = [0, newest].map(|place| percent(trend.wins[place], span));
    let span = grouped(span);
    let text = format!(
        "Each bar is {span} games. You won {first} in the first, and {last} in the last full one."
    );
    Wins { plot: Some(plot), text }
}

pub(crate) fn times(summary: &Summary, chosen: Group) -> Times {
    let without = |text: &str| Times { title: "Times".into(), plot: None, text: text.into() };
    if chosen == Group::CUSTOM {
        return without("Custom boards differ too much to share a chart. Each has its own record.");
    }
    // Times of different sizes cannot be compared, so the size played most stands for all.
    let named = Group::each().filter(|&group| group != Group::ALL && group != Group::CUSTOM);
    let drawable = named
        .filter(|&group| chosen == Group::ALL || chosen == group)
        .filter(|&group| summary.trend(group).times_ms.len() >= 2);
    let Some(group) = drawable.max_by_key(|&group| summary.trend(group).games) else {
        return without("Win twice on one size without help, and your times will be drawn here.");
    };
    let times = &summary.trend(group).times_ms;
    let mut sorted = times.clone();
    sorted.sort_unstable();
    let (fastest, slowest) = (sorted[0], sorted[sorted.len() - 1]);
    let (bottom, step) = scale(fastest, slowest);
    let point = |&time: &u32| Point {
        height: (u64::from(time) - bottom) as f32 / (2 * step) as f32,
        label: precise_time(time).to_string(),
        stands_out: time == fastest,
    };
    let tick =
        |steps: u64| clock((bottom + steps * step).try_into().unwrap_or(u32::MAX)).to_string();
    let plot = Plot {
        points: times.iter().map(point).collect(),
        ticks: [2, 1, 0].map(tick).into(),
        ends: ["Older".into(), "Newest".into()],
    };
    let text = format!(
        "Your last {} wins without help. The ring marks the fastest, {}.",
        times.len(),
        precise_time(fastest)
    );
    Times { title: format!("Times on {}", capitalised(&group.to_string())), plot: Some(plot), text }
}

/// The bottom of an axis that holds both times in two round steps, and that step.
fn scale(fastest: u32, slowest: u32) -> (u64, u64) {
    let seconds = [1, 2, 5, 10, 15, 20, 30].into_iter().chain((0..).map(|power| 60 << power));
    let scales =
        seconds.map(|step| step * 1000).map(|step| (u64::from(fastest) / step * step, step));
    scales
        .into_iter()
        .find(|(bottom, step)| bottom + 2 * step >= u64::from(slowest))
        .unwrap_or((0, 1))
}

pub(crate) fn losses(trend: &Trend) -> Losses {
    let mut causes: Vec<_> = CAUSES.into_iter().zip(trend.causes).collect();
    causes.retain(|&(_, count)| count > 0);
    causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let Some(&(_, most)) = causes.first() else {
        let text =
            "No losses yet. When you lose, this will say whether logic could have saved you.";
        return Losses { causes: Vec::new(), text: Some(text.into()), lesson: None };
    };
    let cause = |(ending, count)| Cause {
        name: capitalised(words::cause(ending).0),
        meaning: meaning(ending),
        count: grouped(count),
        length: count as f32 / most as f32,
        is_avoidable: matches!(ending, Ending::Mine | Ending::WrongFlag | Ending::NeedlessGuess),
    };
    // Of equals, the first that is taught.
    let lessons = Lesson::ALL.iter().zip(trend.lessons).rev();
    let best = lessons.filter(|&(_, saved)| saved > 0).max_by_key(|&(_, saved)| saved);
    let advice = |(lesson, saved): (&Lesson, u32)| {
        let saved = counted(saved, "game", "games");
        format!("The lesson “{}” could have saved {saved}.", lesson.title())
    };
    Losses {
        causes: causes.into_iter().map(cause).collect(),
        text: best.map(advice),
        lesson: best.map(|(lesson, _)| lesson.name()),
    }
}

fn meaning(ending: Ending) -> &'static str {
    match ending {
        Ending::Mine => "The numbers showed that it was a mine.",
        Ending::WrongFlag => "You opened around a number, trusting a flag on a safe cell.",
        Ending::NeedlessGuess => "You guessed while another cell was sure to be safe.",
        Ending::ForcedGuess => "No cell was sure to be safe.",
        Ending::UnavoidableGuess => "Nothing could ever have settled it.",
        Ending::Forfeited => "You began another game.",
        _ => "The position was too complex to judge.",
    }
}
