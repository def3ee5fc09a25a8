//! The coach's advice as the page shows it. Every figure comes with a moment to open.

use mines_core::activity::words;
use mines_core::rules::tile;
use mines_core::teach::Lesson;
use mines_trainer::pace::{self, Advice, Cost, Moment, Trend, Wasted, seconds};
use mines_web_screen::picture::{BoardState, Face, Look, Picture, Role};
use serde::Serialize;
use tsify::Tsify;

use crate::charts::{Plot, Point, Times};
use crate::{counted, grouped};

/// What the chosen games come to.
#[derive(Serialize, Tsify)]
pub struct PaceAdvice {
    headline: String,
    /// Sentences under the headline.
    evidence: Vec<String>,
    practise: Option<PaceLesson>,
    moments: Vec<PaceMoment>,
    moments_text: &'static str,
    costs: Vec<PaceCost>,
    costs_text: &'static str,
    trend: Option<Times>,
    clicks_text: Option<String>,
    wastes: Vec<PaceWaste>,
}

#[derive(Serialize, Tsify)]
struct PaceLesson {
    name: &'static str,
    title: &'static str,
    idea: &'static str,
}

/// The moment just before a click of a game.
#[derive(Serialize, Tsify)]
struct Cited {
    key: String,
    click: u32,
}

#[derive(Serialize, Tsify)]
struct PaceMoment {
    cited: Cited,
    picture: Picture,
    /// For a reader who cannot see the picture.
    label: String,
    title: String,
    text: String,
}

#[derive(Serialize, Tsify)]
struct PaceCost {
    title: &'static str,
    moves: String,
    pause: String,
    usual: String,
    lost: String,
    is_named: bool,
    slowest: Option<Cited>,
}

#[derive(Serialize, Tsify)]
struct PaceWaste {
    title: &'static str,
    meaning: &'static str,
    count: String,
    cited: Cited,
}

pub fn of(advice: &Advice, are_replays: bool) -> PaceAdvice {
    let lesson = |it: Lesson| PaceLesson { name: it.name(), title: it.title(), idea: it.idea() };
    let waste = |it: &Wasted| PaceWaste {
        title: it.waste.title(),
        meaning: it.waste.meaning(),
        count: format!("{} a game", advice.a_game(it.count)),
        cited: Cited { key: it.game.clone(), click: it.click as u32 },
    };
    let costs = advice.costs.iter().filter(|_| advice.timed_games > 0);
    PaceAdvice {
        headline: advice.headline(),
        evidence: [advice.evidence()].into_iter().chain(advice.left_out_text()).collect(),
        practise: advice.practise.map(lesson),
        moments: advice.moments.iter().map(moment).collect(),
        moments_text: match advice
            .moments
            .iter()
            .any(|it| it.hesitation.technique == Lesson::Guessing)
        {
            true => {
                "A tick is safe, a diamond is a mine, and a question mark a guess. Open one to see it in its game."
            }
            false => {
                "The marked cell took the time: a tick is safe, and a diamond is a mine. Open one to see it in its game."
            }
        },
        costs: costs.map(|it| cost(it, advice)).collect(),
        costs_text: pace::HESITATION,
        trend: advice
            .practise
            .zip(advice.trend.as_ref())
            .map(|(it, trend)| chart(it, trend, are_replays)),
        clicks_text: (advice.games > 0).then(|| advice.clicks_text()),
        wastes: advice.wastes.iter().map(waste).collect(),
    }
}

fn cited(moment: &Moment) -> Cited {
    Cited { key: moment.game.clone(), click: moment.hesitation.click as u32 }
}

fn moment(moment: &Moment) -> PaceMoment {
    let Moment { hesitation, picture, .. } = moment;
    let (role, state) = match hesitation.technique {
        Lesson::Guessing => (Role::Guess, "a guess"),
        _ if hesitation.cell_click == hesitation.click => (Role::Safe, "safe"),
        _ => (Role::Mine, "a mine"),
    };
    let look = |(index, &shown): (usize, &u8)| match tile::number(shown) {
        value @ Some(_) => Look { value, ..Look::plain(Face::Open) },
        None if shown == tile::FLAG => Look::plain(Face::Flag),
        None if index == picture.index_of(hesitation.cell) => {
            Look { role, ..Look::plain(Face::Covered) }
        }
        None => Look::plain(Face::Covered),
    };
    let looks = picture.tiles.iter().enumerate().map(look);
    let (cell, time) = (
        words::cell_name(hesitation.cell),
        (hesitation.time_ms - i64::from(hesitation.pause_ms)).try_into().unwrap_or(0),
    );
    PaceMoment {
        cited: cited(moment),
        picture: Picture::new(
            picture.shape.width(),
            picture.shape.height(),
            BoardState::Playing,
            looks,
        ),
        label: format!("The board around {cell}, which is {state}"),
        title: format!("{} at {cell}, from {}", hesitation.technique.title(), words::clock(time)),
        text: hesitation.length(),
    }
}

fn cost(cost: &Cost, advice: &Advice) -> PaceCost {
    PaceCost {
        title: pace::technique_title(cost.technique),
        moves: counted(cost.moves.try_into().unwrap_or(u32::MAX), "move", "moves"),
        pause: seconds(cost.median_ms),
        usual: cost.usual_ms.map_or("–".into(), seconds),
        lost: cost.lost_text(),
        is_named: advice.practise == Some(cost.technique),
        slowest: cost.slowest.as_ref().map(cited),
    }
}

fn chart(technique: Lesson, trend: &Trend, are_replays: bool) -> Times {
    let most = trend.stretches.iter().filter_map(|stretch| stretch.lost_ms).max().unwrap_or(0);
    let top = most.max(1).next_multiple_of(if most < 2000 { 200 } else { 2000 });
    let (mut points, mut games) = (Vec::new(), 0);
    for stretch in &trend.stretches {
        let first = games + 1;
        games += stretch.games;
        points.extend(stretch.lost_ms.map(|lost| Point {
            height: lost as f32 / top as f32,
            label: format!("Games {first} to {games}: {}", seconds(lost)),
            stands_out: false,
        }));
    }
    let ticks = [top, top / 2, 0].map(seconds).into();
    let plot =
        Plot { points, ticks, ends: ["First game".into(), format!("Game {}", grouped(games))] };
    Times {
        title: format!("{} over time", technique.title()),
        plot: Some(plot),
        text: format!(
            "{trend}{}",
            if are_replays { " Replays count in the order of their import." } else { "" }
        ),
    }
}
