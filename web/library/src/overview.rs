//! All of the Games page that comes from the summary.

use mines_core::activity::words::{self, or_dash, precise_time};
use mines_core::rules::Size;
use mines_core::store::Tally;
use mines_formats::log::{Group, Summary};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

use crate::charts::{self, Losses, Times, Wins};
use crate::styles::{self, StyleRow};
use crate::{capitalised, counted, grouped, percent};

/// The Games page for one size, or for all.
#[derive(Serialize, Tsify)]
pub struct Overview {
    /// In the place of all else, while the log has no game.
    welcome: Option<&'static str>,
    /// The sizes that have been played, if there is a choice.
    sizes: Vec<Choice>,
    size: String,
    /// The lists to choose from, with `own` first.
    lists: Vec<List>,
    /// Empty if no game of this size has counted.
    headline: Vec<Figure>,
    wins: Wins,
    times: Times,
    losses: Losses,
    records: Vec<Record>,
    records_text: &'static str,
    /// The records with flags and without.
    styles: Vec<StyleRow>,
    styles_text: &'static str,
    /// The deals and grades that the records name, each with its meaning.
    terms: Vec<(&'static str, &'static str)>,
    files_text: [&'static str; 2],
    /// Of entries that are kept but cannot be read.
    notices: Vec<String>,
}

#[derive(Serialize, Tsify)]
struct Choice {
    value: String,
    label: String,
}

#[derive(Serialize, Tsify)]
struct List {
    value: &'static str,
    label: &'static str,
    /// What it says while it is empty.
    empty: &'static str,
}

#[derive(Serialize, Tsify)]
struct Figure {
    label: &'static str,
    value: String,
}

#[derive(Serialize, Tsify)]
#[serde(rename = "RecordRow")]
struct Record {
    size: String,
    /// The deal or the grade.
    deal: &'static str,
    wins: String,
    time: String,
    speed: String,
    streak: String,
    /// Of the fastest game.
    key: Option<String>,
}

const WELCOME: &str = "Every game that you finish is kept here, move by move, with your records \
    and what your losses came from. It all stays in this browser.";

const FILES: [&str; 2] = [
    "Drop files anywhere, paste them, or press Import: replays and boards from other \
     Minesweepers, an export, or a Proteus's MINES.SAV or saves.bin.",
    "Export saves all your games in one file, as a backup or for another device.",
];

const LISTS: [List; 5] = [
    List { value: "own", label: "Played", empty: "Finish a game in Play, and it will be here." },
    List { value: "won", label: "Won", empty: "Your wins will be here. Beginner is the gentlest." },
    List {
        value: "lost",
        label: "Lost",
        empty: "No losses. Any will be here, each with its cause.",
    },
    List {
        value: "practice",
        label: "Practice",
        empty: "Retry a board or take back a move, and that game will be here. \
                Practice never counts in your figures.",
    },
    List {
        value: "replays",
        label: "Replays",
        empty: "Import a replay from another Minesweeper, and it will be here to review. \
                Replays never count in your figures.",
    },
];

/// `size` is `all`, `custom` or a size's name. Any other is taken for `all`.
#[wasm_bindgen]
pub fn overview(summary: &str, size: &str) -> Result<Ts<Overview>, JsError> {
    let summary = Summary::decode(summary).unwrap_or_default();
    let group = Group::named(size).unwrap_or(Group::ALL);
    let has_games = summary.trend(Group::ALL).games + summary.practice + summary.replays > 0;
    let rows = rows_of(&summary, group);
    let overview = Overview {
        welcome: (!has_games).then_some(WELCOME),
        sizes: sizes(&summary, group),
        size: group.to_string(),
        lists: LISTS.into(),
        headline: headline(&summary, group, &rows),
        wins: charts::wins(summary.trend(group)),
        times: charts::times(&summary, group),
        losses: charts::losses(summary.trend(group)),
        records: rows.iter().filter_map(|row| record(&summary, row)).collect(),
        records_text: records_text(&rows),
        styles: rows.iter().filter_map(|row| styles::row(&summary, row, term(row).0)).collect(),
        styles_text: styles::TEXT,
        terms: terms(&rows),
        files_text: FILES,
        notices: notices(&summary),
    };
    Ok(overview.into_ts()?)
}

fn sizes(summary: &Summary, chosen: Group) -> Vec<Choice> {
    let offered = Group::each().filter(|&group| group == chosen || summary.trend(group).games > 0);
    let choice = |value: String| Choice { label: capitalised(&value), value };
    let sizes: Vec<_> = offered.map(|group| choice(group.to_string())).collect();
    if sizes.len() > 2 || chosen != Group::ALL { sizes } else { Vec::new() }
}

/// In the order of the sizes.
fn rows_of(summary: &Summary, group: Group) -> Vec<Tally> {
    let is_in = |size| group == Group::ALL || group == Group::of(size);
    let mut rows = summary.tallies.rows().to_vec();
    rows.retain(|row| row.size.is_some_and(is_in));
    rows.sort_by_key(|row| {
        let place = |size: Size| (Group::of(size), size.shape().area(), size.mines());
        (row.size.map(place), row.deal.map(|deal| deal as u8), row.grade)
    });
    rows
}

fn headline(summary: &Summary, group: Group, rows: &[Tally]) -> Vec<Figure> {
    let trend = summary.trend(group);
    if trend.games == 0 {
        return Vec::new();
    }
    let is_one_size = rows.iter().all(|row| row.size == rows[0].size);
    let last = if is_one_size {
        let best = rows.iter().flat_map(Tally::best_times_ms).min();
        Figure { label: "Best time", value: or_dash(best.map(precise_time)).to_string() }
    } else {
        let best = rows.iter().map(|row| row.best_streak).max();
        Figure { label: "Best streak", value: grouped(best.unwrap_or(0)) }
    };
    vec![
        Figure { label: "Played", value: grouped(trend.games) },
        Figure { label: "Won", value: percent(trend.wins.iter().sum(), trend.games) },
        last,
    ]
}

/// Nothing for a row that has set no record.
fn record(summary: &Summary, row: &Tally) -> Option<Record> {
    Some(Record {
        size: words::size_title(row.size?).to_string(),
        deal: term(row).0,
        wins: format!("won {} of {}", grouped(row.wins), grouped(row.wins + row.losses)),
        time: precise_time(row.best_times_ms().next()?).to_string(),
        speed: words::speed(row.best_speed()).to_string(),
        streak: grouped(row.best_streak),
        key: summary.fastest_key(row).map(String::from),
    })
}

fn records_text(rows: &[Tally]) -> &'static str {
    if rows.iter().any(|row| row.best_streak > 0) {
        "Your best without help. 3BV is the fewest digs that clear a board, so 3BV/s is your \
         speed. A streak is wins in a row."
    } else {
        "Win a new board without a hint or the odds, and your best time will be here."
    }
}

fn term(row: &Tally) -> (&'static str, &'static str) {
    match row.grade {
        Some(grade) => (words::grade_name(grade), words::grade_meaning(row.grade)),
        None => (words::deal_name(row.deal), words::deal_meaning(row.deal)),
    }
}

fn terms(rows: &[Tally]) -> Vec<(&'static str, &'static str)> {
    let mut terms = Vec::new();
    for term in rows.iter().filter(|row| row.best_streak > 0).map(term) {
        if !terms.contains(&term) {
            terms.push(term);
        }
    }
    terms
}

fn notices(summary: &Summary) -> Vec<String> {
    let notice = |count: u32, what: &str, advice: &str| {
        let (entries, it) =
            if count == 1 { ("entry is", "It is") } else { ("entries are", "They are") };
        let start = counted(count, entries, entries);
        (count > 0)
            .then(|| format!("{start} {what}. {it} kept and exported, but not shown.{advice}"))
    };
    let newer = notice(summary.newer, "from a newer version", " Reload while online to update.");
    newer.into_iter().chain(notice(summary.damaged, "damaged", "")).collect()
}
